//! The operations that take evaluated operands: numbers, lists and records here, strings and dags beside.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{Evaluator, Fit, Node, Op, plural};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::heap::{ListData, ListId, Origin, Run, StrId, Val};
use crate::tablegen::shape::Ty;
use crate::tablegen::syntax::token::Operator;
use crate::tablegen::{RecordId, limits};

impl Evaluator {
    /// Does `node` on the top of the stack, from `base` on.
    pub(super) fn apply(&mut self, node: &Node, base: usize) -> Val {
        let span = node.span;
        let result = match (node.op, &self.stack[base..]) {
            (Op::Access(name), &[Val::Record(record)]) => self.field_of(record, name, span),
            (Op::Instance(class), _) => self.instance(class, base, span),
            (Op::List, _) => Some(self.finish_list(base, span)),
            (Op::Operator(Operator::StrConcat), _) => self.concat_strings(base, span),
            (Op::Operator(operator), _) => self.operate(operator, node, base),
            (Op::Convert, &[Val::Stuck(..)]) if !matches!(node.ty, Ty::Bits(_)) => None,
            (Op::Convert, &[value]) => self.convert(value, node.ty, span),
            (Op::Bits, _) => self.join_bits(base, span),
            (Op::BitSlice, _) => self.slice_bits(base, span),
            (Op::SetBits, _) => self.set_bits(node, base),
            (Op::ListElement, &[Val::List(list), index]) => self.element(list, index),
            (Op::ListSlice, &[Val::List(list), Val::List(indices)]) => self.slice_list(list, indices, span),
            (Op::Inclusive, &[first, last]) => self.inclusive(first, last, span),
            _ => None,
        };
        match result {
            Some(value) => value,
            None => {
                let operands = self.stack.split_off(base);
                self.stuck(node, &operands)
            }
        }
    }

    /// `None` if the operands are not such as the operator can work on.
    fn operate(&mut self, operator: Operator, node: &Node, base: usize) -> Option<Val> {
        use Operator::*;
        let (span, heap) = (node.span, &self.out.heap);
        let truth = |holds: bool| Val::Int(holds as i32);
        Some(match (operator, &self.stack[base..]) {
            (Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl, &[first, ref others @ ..]) => {
                let mut result = heap.as_int(first)?;
                for &other in others {
                    match arithmetic(operator, result, heap.as_int(other)?) {
                        Ok(next) => result = next,
                        Err(why) => return Some(self.fail(span, why)),
                    }
                }
                self.out.heap.new_int(result)
            }
            (Not, &[value]) => truth(heap.as_int(value)? == 0),
            (LogTwo, &[value]) => match heap.as_int(value)?.checked_ilog2() {
                Some(log) => Val::Int(log as i32),
                None => self.fail(span, "`!logtwo` needs a number above zero"),
            },
            (Eq | Ne | Lt | Le | Gt | Ge, &[a, b]) => {
                let order = self.compare(a, b)?;
                Val::Bit(match operator {
                    Eq => order.is_eq(),
                    Ne => order.is_ne(),
                    Lt => order.is_lt(),
                    Le => order.is_le(),
                    Gt => order.is_gt(),
                    _ => order.is_ge(),
                } as u32)
            }
            (Size | Empty, &[value]) => {
                let size = match value {
                    Val::List(list) => heap.list(list).len(),
                    Val::Str(text) => heap.str(text).len(),
                    Val::Dag(dag) => heap.dag(dag).len() - 1,
                    _ => return None,
                };
                if operator == Size { Val::Int(size as i32) } else { truth(size == 0) }
            }
            (Initialized | Isa | Cast, &[Val::Stuck(..)]) | (Isa, &[Val::Unset]) => return None,
            (Initialized, &[value]) => truth(value != Val::Unset),
            (Isa, &[value]) => {
                let ty = self.type_of(value);
                truth(self.fit(ty, node.ty) != Fit::No)
            }
            (Cast, &[value]) => self.cast(value, node.ty, span)?,
            (Exists, &[Val::Str(name)]) => {
                truth(self.record_named(name).is_some_and(|id| self.is_of_type(id, node.ty)))
            }
            (Instances, pattern) => self.instances_of(node.ty, pattern.first().copied(), span)?,
            (Subst, &[from @ Val::Record(_), to @ Val::Record(_), value @ Val::Record(_)]) => {
                if value == from { to } else { value }
            }
            (Head | Tail | ListConcat | ListFlatten | ListRemove | ListSplat | Range, _) => {
                self.operate_on_lists(operator, base, span)?
            }
            (Find | Interleave | Match | Repr | Subst | Substr | ToLower | ToUpper, _) => {
                self.operate_on_strings(operator, base, span)?
            }
            _ => self.operate_on_dags(operator, node, base)?,
        })
    }

    fn operate_on_lists(&mut self, operator: Operator, base: usize, span: Span) -> Option<Val> {
        use Operator::*;
        let heap = &self.out.heap;
        Some(match (operator, &self.stack[base..]) {
            (Head | Tail, &[Val::List(list)]) if heap.list(list).is_empty() => {
                self.fail(span, format!("`{operator}` needs a list with an element, but this one is empty"))
            }
            (Head, &[Val::List(list)]) => heap.list(list)[0],
            (Tail, &[Val::List(list)]) => {
                let ListData { items, mut extent } = heap.lists[list.0 as usize];
                if extent.is_stuck {
                    let rest = heap.list(list)[1..].to_vec();
                    return Some(self.new_list(&rest, span));
                }
                extent.nodes -= heap.extent(heap.list(list)[0]).nodes;
                let items = Run { start: items.start + 1, len: items.len - 1 };
                Val::List(self.out.heap.push_list(ListData { items, extent }))
            }
            (ListConcat, lists) => self.concat_lists(as_lists(lists)?, span),
            (ListFlatten, &[Val::List(outer)]) if !matches!(heap.list(outer), [Val::List(_), ..]) => {
                Val::List(outer)
            }
            (ListFlatten, &[Val::List(outer)]) => self.concat_lists(as_lists(heap.list(outer))?, span),
            (ListRemove, &[Val::List(list), Val::List(unwanted)]) => {
                let work = heap.list(list).len() as u64 * heap.list(unwanted).len() as u64;
                self.steps += work / 4;
                if self.steps > limits::STEPS {
                    return Some(self.too_much_work(span));
                }
                let is_unwanted = |item| {
                    heap.list(unwanted)
                        .iter()
                        .any(|&other| self.compare(item, other) == Some(Ordering::Equal))
                };
                let kept: Vec<Val> =
                    heap.list(list).iter().copied().filter(|&item| !is_unwanted(item)).collect();
                self.new_list(&kept, span)
            }
            (ListSplat, &[value, count]) => match usize::try_from(heap.as_int(count)?) {
                Err(_) => self.fail(span, "the count of `!listsplat` cannot be negative"),
                Ok(count) if count > limits::ELEMENTS => self.too_many_elements(span),
                Ok(count) => self.new_list(&vec![value; count], span),
            },
            (Range, &[Val::List(list)]) => self.range(0, heap.list(list).len() as i128, 1, span),
            (Range, &[end]) => self.range(0, heap.as_int(end)?.into(), 1, span),
            (Range, &[start, end, ref step @ ..]) => {
                let step = step.first().map_or(Some(1), |&step| heap.as_int(step))?;
                self.range(heap.as_int(start)?.into(), heap.as_int(end)?.into(), step.into(), span)
            }
            _ => return None,
        })
    }

    fn concat_lists(&mut self, lists: SmallVec<[ListId; 8]>, span: Span) -> Val {
        let total: usize = lists.iter().map(|&list| self.out.heap.list(list).len()).sum();
        if total > limits::ELEMENTS {
            return self.too_many_elements(span);
        }
        self.steps += lists.len() as u64;
        let joined = self.out.heap.join_lists(&lists);
        self.bounded(Val::List(joined), span)
    }

    fn range(&mut self, start: i128, end: i128, step: i128, span: Span) -> Val {
        if step == 0 {
            return self.fail(span, "the step of `!range` cannot be zero");
        }
        let count = ((end - start + step - step.signum()) / step).max(0);
        if count > limits::ELEMENTS as i128 {
            return self.too_many_elements(span);
        }
        let items: Vec<Val> =
            (0..count).map(|at| self.out.heap.new_int((start + at * step) as i64)).collect();
        self.new_list(&items, span)
    }

    fn inclusive(&mut self, first: Val, last: Val, span: Span) -> Option<Val> {
        let (first, last) = (self.out.heap.as_int(first)?.into(), i128::from(self.out.heap.as_int(last)?));
        let step = if first <= last { 1 } else { -1 };
        Some(self.range(first, last + step, step, span))
    }

    fn element(&mut self, list: ListId, index: Val) -> Option<Val> {
        let (items, index) = (self.out.heap.list(list), self.out.heap.as_int(index)?);
        let item = usize::try_from(index).ok().and_then(|index| items.get(index)).copied();
        if item.is_none() {
            self.report.reason =
                Some(format!("there is no index {index} in a list of {}", plural(items.len(), "element")));
        }
        item
    }

    fn slice_list(&mut self, list: ListId, indices: ListId, span: Span) -> Option<Val> {
        let mut items = self.out.heap.list(indices).to_vec();
        for item in &mut items {
            *item = self.element(list, *item)?;
        }
        Some(self.new_list(&items, span))
    }

    fn compare(&self, a: Val, b: Val) -> Option<Ordering> {
        let heap = &self.out.heap;
        match (a, b) {
            (Val::Str(a), Val::Str(b)) => Some(heap.str(a).cmp(heap.str(b))),
            (Val::Record(a), Val::Record(b)) => Some(a.cmp(&b)),
            _ => Some(heap.as_int(a)?.cmp(&heap.as_int(b)?)),
        }
    }

    fn cast(&mut self, value: Val, ty: Ty, span: Span) -> Option<Val> {
        match (value, ty) {
            (Val::Str(_) | Val::Unset, Ty::String) => Some(value),
            (_, Ty::String) => self.as_string(value, span).map(Val::Str),
            (Val::Str(name), Ty::Class(_) | Ty::Classes(_)) => Some(self.find_record(name, ty, span)),
            _ => self.convert(value, ty, span),
        }
    }

    /// A string as it is, the name of a record or the digits of a number.
    pub(super) fn as_string(&mut self, value: Val, span: Span) -> Option<StrId> {
        Some(match value {
            Val::Str(text) => text,
            Val::Record(id) => self.name_of(id, span),
            _ => {
                let number = self.out.heap.as_int(value)?;
                self.out.heap.new_str(itoa::Buffer::new().format(number), Origin::Computed(span), false)
            }
        })
    }

    pub fn record_named(&self, name: StrId) -> Option<RecordId> {
        self.out.def(self.out.heap.str(name)).map(|record| record.id())
    }

    pub(super) fn is_of_type(&self, record: RecordId, ty: Ty) -> bool {
        self.fit(self.record_shape(record).ty, ty) == Fit::AsIs
    }

    fn find_record(&mut self, name: StrId, ty: Ty, span: Span) -> Val {
        let text = self.out.heap.str(name);
        match self.record_named(name) {
            Some(id) if self.is_of_type(id, ty) => Val::Record(id),
            Some(_) => {
                self.fail(span, format!("the record `{text}` is not of type `{}`", self.type_name(ty)))
            }
            None if self.is_lost(text) => Val::Error,
            None => {
                let candidates =
                    self.out.defs().filter(|def| self.is_of_type(def.id(), ty)).map(|def| def.name());
                self.error(
                    Diagnostic::error(span, format!("there is no record named `{text}`"))
                        .suggest(text, candidates),
                )
            }
        }
    }
}

fn as_lists(values: &[Val]) -> Option<SmallVec<[ListId; 8]>> {
    values.iter().map(|value| if let Val::List(list) = value { Some(*list) } else { None }).collect()
}

fn arithmetic(operator: Operator, a: i64, b: i64) -> Result<i64, &'static str> {
    Ok(match operator {
        Operator::Add => a.wrapping_add(b),
        Operator::Sub => a.wrapping_sub(b),
        Operator::Mul => a.wrapping_mul(b),
        Operator::And => a & b,
        Operator::Or => a | b,
        Operator::Xor => a ^ b,
        Operator::Div if b == 0 => return Err("division by zero"),
        Operator::Div => a.checked_div(b).ok_or("the result of a division does not fit in 64 bits")?,
        _ if !(0..64).contains(&b) => return Err("a shift must be by 0 to 63 bits"),
        Operator::Shl => a << b,
        Operator::Sra => a >> b,
        _ => (a as u64 >> b) as i64,
    })
}
