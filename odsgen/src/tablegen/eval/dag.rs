//! The operators on dags.

use super::{Evaluator, Fit, Node, plural};
use crate::source::Span;
use crate::tablegen::heap::{DagId, DagItem, StrId, Val};
use crate::tablegen::limits;
use crate::tablegen::shape::Ty;
use crate::tablegen::syntax::token::Operator;

/// A name, or `?` for none.
fn as_name(value: Val) -> Option<Option<StrId>> {
    match value {
        Val::Str(name) => Some(Some(name)),
        Val::Unset => Some(None),
        _ => None,
    }
}

impl Evaluator {
    pub(super) fn operate_on_dags(&mut self, operator: Operator, node: &Node, base: usize) -> Option<Val> {
        use Operator::*;
        let span = node.span;
        let (dag, operands) = match (operator, &self.stack[base..]) {
            (Con, _) => return self.concat_dags(base, span),
            (Dag, &[head, values, names]) => return self.zip_dag(head, values, names, span),
            (_, &[Val::Dag(dag), ref rest @ ..]) => (dag, [rest.first().copied(), rest.last().copied()]),
            _ => return None,
        };
        let position = match operator {
            GetDagArg | GetDagName | SetDagArg | SetDagName => match self.position_in(dag, operands[0]?)? {
                Ok(position) => position,
                Err(why) => return Some(self.fail(span, why)),
            },
            _ => 0,
        };
        let mut item = self.out.heap.dag(dag)[position];
        match operator {
            GetDagName | GetDagOpName => return Some(item.name.map_or(Val::Unset, Val::Str)),
            GetDagArg | GetDagOp => return Some(self.typed_item(operator, item.value, node.ty, span)),
            SetDagArg => item.value = operands[1]?,
            SetDagOp => (item.value, item.name) = (operands[1]?, None),
            _ => item.name = as_name(operands[1]?)?,
        }
        let mut items = self.out.heap.dag(dag).to_vec();
        items[position] = item;
        Some(self.new_dag(&items, span))
    }

    fn typed_item(&mut self, operator: Operator, value: Val, ty: Ty, span: Span) -> Val {
        let found = self.type_of(value);
        match self.fit(found, ty) {
            Fit::No if operator == Operator::GetDagArg => Val::Unset,
            Fit::No => self.fail(
                span,
                format!("the operator `{}` is not of type `{}`", self.quote(value), self.type_name(ty)),
            ),
            _ => self.convert(value, ty, span).unwrap_or(value),
        }
    }

    /// Where the argument with this index or name is among the items, which start with the operator.
    fn position_in(&mut self, dag: DagId, key: Val) -> Option<Result<usize, String>> {
        let heap = &self.out.heap;
        let args = &heap.dag(dag)[1..];
        let index = if let Val::Str(key) = key {
            self.steps += args.len() as u64;
            let key = heap.str(key);
            let index = args.iter().position(|arg| arg.name.is_some_and(|name| heap.str(name) == key));
            index.ok_or_else(|| format!("the dag has no argument named `{key}`"))
        } else {
            let key = heap.as_int(key)?;
            let index = usize::try_from(key).ok().filter(|&index| index < args.len());
            index.ok_or_else(|| {
                format!("there is no index {key} in a dag of {}", plural(args.len(), "argument"))
            })
        };
        Some(index.map(|index| index + 1))
    }

    fn concat_dags(&mut self, base: usize, span: Span) -> Option<Val> {
        let mut items: Vec<DagItem> = Vec::new();
        for index in base..self.stack.len() {
            let Val::Dag(dag) = self.stack[index] else { return None };
            let (head, args) = self.out.heap.dag(dag).split_first()?;
            match items.first_mut() {
                None => items.push(*head),
                Some(first) => {
                    first.name = first.name.or(head.name);
                    if first.value == Val::Unset {
                        first.value = head.value;
                    } else if head.value != Val::Unset && head.value != first.value {
                        let (first, other) = (self.quote(first.value), self.quote(head.value));
                        let message = format!(
                            "`!con` needs dags with one operator, but these have `{first}` and `{other}`"
                        );
                        return Some(self.fail(span, message));
                    }
                }
            }
            items.extend_from_slice(args);
            if items.len() > limits::ELEMENTS {
                return Some(self.too_many_elements(span));
            }
        }
        Some(self.new_dag(&items, span))
    }

    /// `!dag`, where either list may be `?`.
    fn zip_dag(&mut self, head: Val, values: Val, names: Val, span: Span) -> Option<Val> {
        let heap = &self.out.heap;
        let (values, names) = match (values, names) {
            (Val::List(values), Val::List(names)) if heap.list(values).len() == heap.list(names).len() => {
                (heap.list(values), heap.list(names))
            }
            (Val::List(values), Val::Unset) => (heap.list(values), &[][..]),
            (Val::Unset, Val::List(names)) => (&[][..], heap.list(names)),
            _ => return None,
        };
        let mut items = vec![DagItem { value: head, name: None, span }];
        for index in 0..values.len().max(names.len()) {
            let at = |list: &[Val]| list.get(index).copied().unwrap_or(Val::Unset);
            items.push(DagItem { value: at(values), name: as_name(at(names))?, span });
        }
        Some(self.new_dag(&items, span))
    }
}
