//! Operators, names and lambdas.

use super::predicates::{INNER, MAX_DEPTH};
use super::simplify::Simplify;
use super::{Translated, Translator, Typed, Untranslatable, Want};
use crate::cpp::{Binary, Node, Path, Statement, Unary, table};
use crate::model::{Expr, Func, Kind};

impl<'r> Translator<'_, 'r> {
    pub(super) fn node(&mut self, node: &Node, want: Want) -> Translated<'r> {
        let depth = self.depth;
        self.descend()?;
        let translated = match node {
            Node::Int(value) => Typed::scalar(Expr::Int(*value)),
            Node::Float(value) => Typed::scalar(Expr::Float(value.to_bits())),
            Node::Str(value) => Typed::scalar(Expr::Str(value.clone())),
            Node::Placeholder(name) => self.placeholder(name)?,
            Node::Name(path) => self.name(path),
            Node::List(items) => {
                Typed::new(Expr::List(self.nodes(items)?.into_iter().map(|it| it.expr).collect()), Kind::List)
            }
            Node::Call(callee, arguments) => self.call(callee, arguments, want)?,
            Node::Member(receiver, field) => self.property_field(receiver, field).ok_or(Untranslatable)?,
            Node::Index(list, index) => {
                let operands = [self.node(list, Want::Any)?.expr, self.node(index, Want::Any)?.expr];
                Typed::new(Expr::call(Func::At, operands), Kind::Any)
            }
            Node::Unary(operator, operand) => self.unary(*operator, operand)?,
            Node::Chain(first, links) => self.chain(first, links)?,
            Node::Conditional(parts) => {
                let condition = self.node(&parts[0], Want::Truth)?.expr;
                choose(condition, self.node(&parts[1], want)?, self.node(&parts[2], want)?)
            }
            Node::Lambda(..) => return Err(Untranslatable),
        };
        self.depth = depth;
        Ok(translated)
    }

    fn descend(&mut self) -> Result<(), Untranslatable> {
        self.depth += 1;
        if self.depth < MAX_DEPTH { Ok(()) } else { Err(Untranslatable) }
    }

    /// Translates arguments, less the contexts among them.
    pub(super) fn nodes(&mut self, nodes: &[Node]) -> Result<Vec<Typed<'r>>, Untranslatable> {
        let translated = nodes.iter().map(|node| self.node(node, Want::Any));
        translated.filter(|it| !matches!(it, Ok(Typed { kind: Kind::Context, .. }))).collect()
    }

    fn placeholder(&mut self, name: &str) -> Translated<'r> {
        if let Some(arguments) = &self.arguments {
            return name
                .parse()
                .ok()
                .and_then(|index: usize| arguments.get(index).cloned())
                .ok_or(Untranslatable);
        }
        // The arguments of code in a rewrite rule.
        if name.starts_with(|c: char| c.is_ascii_digit())
            && let Some(argument) = self.variable(&Path { segments: vec![name], template: Vec::new() })
        {
            return Ok(argument);
        }
        Ok(match name {
            "_self" | "_storage" => self.subject.clone(),
            "_op" => Typed::new(Expr::Op, Kind::Op),
            "_ctxt" | "_builder" | "_loc" => Typed::new(Expr::Null, Kind::Context),
            INNER => Typed::scalar(self.predicate(self.inner.ok_or(Untranslatable)?)),
            _ => self.named_part(name),
        })
    }

    fn name(&mut self, path: &Path) -> Typed<'r> {
        if let Some(variable) = self.variable(path) {
            return variable;
        }
        let name = path.relative();
        let last_two = || path.segments[path.segments.len().saturating_sub(2)..].join("::");
        match table::constant(&name).or_else(|| table::constant(&last_two())).or_else(|| self.enum_case(path))
        {
            Some(Expr::Null) => Typed::new(Expr::Null, Kind::Any),
            Some(value) => Typed::scalar(value),
            None if name == "this" => Typed::new(Expr::Op, Kind::Op),
            None if name == "ctx" => {
                self.reject_context_name(path.name());
                Typed::new(Expr::Null, Kind::Context)
            }
            None => {
                self.reject_unknown_case(path);
                self.hook(&self.hook_name(path), Vec::new(), Want::Any)
            }
        }
    }

    pub(super) fn variable(&mut self, path: &Path) -> Option<Typed<'r>> {
        let mut outwards = self.variables.iter().rev().enumerate();
        let (index, (_, class)) = outwards.find(|(_, (name, _))| path.segments == [name.as_str()])?;
        self.is_open = true;
        // The elements of an array property are attributes.
        let variable = Expr::Variable(index);
        Some(class.like(if class.kind == Kind::Scalar {
            Expr::call(Func::Plain, [variable])
        } else {
            variable
        }))
    }

    fn unary(&mut self, operator: Unary, operand: &Node) -> Translated<'r> {
        let operand = self.node(operand, if operator == Unary::Not { Want::Truth } else { Want::Any })?;
        Ok(match (operator, operand.kind) {
            (Unary::Not, Kind::Optional) => return self.expand("$0.empty()", vec![operand]),
            (Unary::Not, _) => Typed::scalar(operand.expr.negated()),
            (Unary::Negate, _) => Typed::scalar(Expr::call(Func::Mul, [Expr::Int(-1), operand.expr])),
            (Unary::Complement, _) => Typed::scalar(Expr::call(Func::BitXor, [operand.expr, Expr::Int(-1)])),
            (Unary::Dereference, Kind::Optional) => Typed::new(
                Expr::call(Func::Plain, [Expr::call(Func::At, [operand.expr, Expr::Int(0)])]),
                Kind::Any,
            ),
            (Unary::Dereference, Kind::Any | Kind::Scalar) => {
                operand.like(Expr::call(Func::Plain, [operand.expr.clone()]))
            }
            (Unary::Dereference | Unary::Identity, _) => operand,
        })
    }

    fn chain(&mut self, first: &Node, links: &[(Binary, Node)]) -> Translated<'r> {
        let is_logical = |operator| matches!(operator, Binary::And | Binary::Or);
        let mut left = self.node(first, if is_logical(links[0].0) { Want::Truth } else { Want::Any })?;
        for (operator, right) in links {
            if is_logical(*operator) {
                let right = self.node(right, Want::Truth)?;
                left = Typed::scalar(Expr::junction(*operator == Binary::And, [left.expr, right.expr]));
                continue;
            }
            let right = self.node(right, if left.kind == Kind::Type { Want::Type } else { Want::Any })?;
            left = Typed::scalar(Expr::call(function_of(*operator), [left.expr, right.expr]));
            if !left.expr.is_constant() {
                self.descend()?;
            }
        }
        Ok(left)
    }

    /// Translates the body of a lambda, with one variable for each of `arguments`.
    pub(super) fn lambda(&mut self, lambda: &Node, arguments: &[Typed<'r>], want: Want) -> Translated<'r> {
        let outer = self.variables.len();
        let body = match lambda {
            Node::Lambda(parameters, body) if parameters.len() == arguments.len() => {
                for ((ty, name), argument) in parameters.iter().zip(arguments) {
                    let class = self.declared(ty).unwrap_or_else(|| argument.like(Expr::Null));
                    self.variables.push(((*name).to_owned(), class));
                }
                self.statements(body, None, want)
            }
            // A function's name stands for a lambda that calls it.
            Node::Name(_) if arguments.len() == 1 => {
                let element = Node::Name(Path { segments: vec![INNER], template: Vec::new() });
                self.variables.push((INNER.to_owned(), arguments[0].like(Expr::Null)));
                self.call(lambda, &[element], want)
            }
            _ => Err(Untranslatable),
        };
        self.variables.truncate(outer);
        body
    }

    /// Translates a lambda that is called where it is written.
    pub(super) fn called_lambda(&mut self, lambda: &Node, arguments: &[Node], want: Want) -> Translated<'r> {
        let outer = self.variables.len();
        let mut values = Vec::new();
        for argument in arguments {
            self.descend()?;
            // Each argument is evaluated inside the bindings of those before it.
            values.push(self.node(argument, Want::Any)?);
            self.variables.push((String::new(), Typed::scalar(Expr::Null)));
        }
        self.variables.truncate(outer);
        let body = self.lambda(lambda, &values, want)?;
        let class = body.like(Expr::Null);
        Ok(class.like(values.into_iter().rfold(body.expr, |body, value| value.expr.bound_in(body))))
    }

    /// The value that the statements return. A branch must return, unless it is empty and `after` follows it.
    fn statements(
        &mut self,
        statements: &[Statement],
        after: Option<&[Statement]>,
        want: Want,
    ) -> Translated<'r> {
        self.descend()?;
        match (statements, after) {
            ([], Some(after)) => self.statements(after, None, want),
            ([], None) => Err(Untranslatable),
            ([Statement::Return(value), ..], _) => self.node(value, want),
            ([Statement::Declare(name, value), rest @ ..], _) => {
                let value = self.node(value, Want::Any)?;
                self.variables.push(((*name).to_owned(), value.like(Expr::Null)));
                let body = self.statements(rest, None, want)?;
                self.variables.pop();
                Ok(body.like(Expr::Null).like(value.expr.bound_in(body.expr)))
            }
            ([Statement::If(condition, then, otherwise), rest @ ..], _) => {
                let condition = self.node(condition, Want::Truth)?.expr;
                let then = self.statements(then, None, want)?;
                Ok(choose(condition, then, self.statements(otherwise, Some(rest), want)?))
            }
        }
    }
}

fn choose<'r>(condition: Expr, then: Typed<'r>, otherwise: Typed<'r>) -> Typed<'r> {
    let class = if then.kind == Kind::Any { &otherwise } else { &then }.like(Expr::Null);
    class.like(Expr::conditional(condition, then.expr, otherwise.expr))
}

fn function_of(operator: Binary) -> Func {
    match operator {
        Binary::Or | Binary::BitOr => Func::BitOr,
        Binary::And | Binary::BitAnd => Func::BitAnd,
        Binary::BitXor => Func::BitXor,
        Binary::Eq => Func::Eq,
        Binary::Ne => Func::Ne,
        Binary::Lt => Func::Lt,
        Binary::Le => Func::Le,
        Binary::Gt => Func::Gt,
        Binary::Ge => Func::Ge,
        Binary::Shl => Func::Shl,
        Binary::Shr => Func::Shr,
        Binary::Add => Func::Add,
        Binary::Sub => Func::Sub,
        Binary::Mul => Func::Mul,
        Binary::Div => Func::Div,
        Binary::Rem => Func::Rem,
    }
}
