//! Lambdas, and the algorithms that take them.

use super::operators::choose;
use super::predicates::INNER;
use super::simplify::Simplify;
use super::{CppType, Translated, Translator, Typed, Untranslatable, Want};
use crate::cpp::{Node, Path, Statement};
use crate::model::{CppScalar, Expr, Func};

/// What the `return`s of a lambda give.
#[derive(Clone, Copy)]
struct Returns<'a, 'r> {
    class: Option<&'a Typed<'r>>,
    want: Want,
}

impl<'r> Translator<'_, 'r> {
    /// The algorithms that take a list, or an iterator and the end, and a function.
    pub(super) fn higher_order(&mut self, name: &str, nodes: &[Node]) -> Option<Translated<'r>> {
        let ([list, end @ .., function], "all_of" | "any_of" | "none_of" | "map_range" | "count_if") =
            (nodes, name)
        else {
            return None;
        };
        let mut translate = || {
            let list = self.node(list, Want::Any)?;
            let element = list.element();
            let is_named = element.ty == CppType::Foreign("NamedAttribute".to_owned());
            if is_named || self.nodes(end)?.iter().any(|end| end.expr != Expr::List(Vec::new())) {
                return Err(Untranslatable);
            }
            let want = if name == "map_range" { Want::Any } else { Want::Truth };
            let body = self.lambda(function, &[element.read(Expr::Subject)], want)?;
            let each = |body| Expr::Each(Box::new([list.expr.clone(), body]));
            let map = |body| Expr::Map(Box::new([list.expr.clone(), body]));
            Ok(match name {
                "all_of" => Typed::bool(each(body.expr)),
                "any_of" => Typed::bool(each(body.expr.negated()).negated()),
                "none_of" => Typed::bool(each(body.expr.negated())),
                "count_if" => {
                    let count = Expr::call(Func::Count, [map(body.expr.negated()), Expr::Bool(false)]);
                    Typed::number(count, CppScalar::INT64)
                }
                _ => Typed::list(map(body.expr.clone()), &body),
            })
        };
        Some(translate())
    }

    /// Translates the body of a lambda, with one variable for each of `arguments`, which say how to read it.
    fn lambda(&mut self, lambda: &Node, arguments: &[Typed<'r>], want: Want) -> Translated<'r> {
        let outer = self.variables.len();
        let body = match lambda {
            Node::Lambda(parameters, result, body) if parameters.len() == arguments.len() => {
                for ((ty, name), argument) in parameters.iter().zip(arguments) {
                    let variable = self.initialized(ty, argument.clone())?;
                    self.variables.push(((*name).to_owned(), variable));
                }
                let class = result.as_ref().and_then(|ty| self.declared(ty));
                let returns = match class.as_ref().map(|it| (it.scalar(), &it.ty)) {
                    Some((Some(CppScalar::Bool), _)) if want == Want::Truth => Returns { class: None, want },
                    Some((Some(_), _) | (_, CppType::Optional(_))) => {
                        Returns { class: class.as_ref(), want: Want::Any }
                    }
                    _ => Returns { class: None, want },
                };
                self.statements(body, None, returns)
            }
            // A function's name stands for a lambda that calls it.
            Node::Name(_) if arguments.len() == 1 => {
                let element = Node::Name(Path { segments: vec![INNER], template: Vec::new() });
                self.variables.push((INNER.to_owned(), arguments[0].clone()));
                self.call(lambda, &[element], want)
            }
            _ => Err(Untranslatable),
        };
        self.variables.truncate(outer);
        body.map(|body| body.wanted(want))
    }

    fn initialized(&mut self, ty: &Path, value: Typed<'r>) -> Translated<'r> {
        match self.declared(ty) {
            Some(class) => value.converted(&class),
            None => Ok(value),
        }
    }

    /// Translates a lambda that is called where it is written.
    pub(super) fn called_lambda(&mut self, lambda: &Node, arguments: &[Node], want: Want) -> Translated<'r> {
        let outer = self.variables.len();
        let mut values = Vec::new();
        for argument in arguments {
            self.descend()?;
            // Each argument is evaluated inside the bindings of those before it.
            values.push(self.node(argument, Want::Any)?);
            self.variables.push((String::new(), Typed::unknown()));
        }
        self.variables.truncate(outer);
        let variables: Vec<_> = values.iter().map(|it| it.like(Expr::Subject)).collect();
        let body = self.lambda(lambda, &variables, want)?;
        let class = body.like(Expr::Null);
        Ok(class.like(values.into_iter().rfold(body.expr, |body, value| value.expr.bound_in(body))))
    }

    /// The value that the statements return. A branch must return, unless it is empty and `after` follows it.
    fn statements(
        &mut self,
        statements: &[Statement],
        after: Option<&[Statement]>,
        returns: Returns<'_, 'r>,
    ) -> Translated<'r> {
        self.descend()?;
        match (statements, after) {
            ([], Some(after)) => self.statements(after, None, returns),
            ([], None) => Err(Untranslatable),
            ([Statement::Return(value), ..], _) => {
                let value = self.node(value, returns.want)?;
                match returns.class {
                    Some(class) => value.converted(class),
                    None => Ok(value),
                }
            }
            ([Statement::Declare(ty, name, value), rest @ ..], _) => {
                let value = self.node(value, Want::Any)?;
                // A handle keeps the class of its first value, which may say more than its declaration.
                let declared = self.initialized(ty, value.clone())?;
                let is_value = declared.scalar().is_some()
                    || matches!(declared.ty, CppType::List(_) | CppType::Optional(_));
                let value = if is_value { declared } else { value };
                self.variables.push(((*name).to_owned(), value.like(Expr::Subject)));
                let body = self.statements(rest, None, returns)?;
                self.variables.pop();
                Ok(body.like(Expr::Null).like(value.expr.bound_in(body.expr)))
            }
            ([Statement::If(condition, then, otherwise), rest @ ..], _) => {
                let condition = self.node(condition, Want::Truth)?.expr;
                let then = self.statements(then, None, returns)?;
                choose(condition, then, self.statements(otherwise, Some(rest), returns)?)
            }
        }
    }
}
