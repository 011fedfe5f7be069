//! Literals, names and chains of operators.

use super::operators::{binary, choose, unary};
use super::predicates::{INNER, MAX_DEPTH};
use super::simplify::Simplify;
use super::{CppType, Translated, Translator, Typed, Untranslatable, Want};
use crate::cpp::{Binary, Node, Path, Unary, table};
use crate::model::{Expr, Kind};

impl<'r> Translator<'_, 'r> {
    pub(super) fn node(&mut self, node: &Node, want: Want) -> Translated<'r> {
        let depth = self.depth;
        self.descend()?;
        let translated = match node {
            Node::Int(value, ty) => Typed::number(Expr::Int(*value), *ty),
            Node::Float(value, ty) => Typed::number(Expr::Float(value.to_bits()), *ty),
            Node::Str(value) => Typed::of(Expr::Str(value.clone()), CppType::Text),
            Node::Placeholder(name) => self.placeholder(name)?,
            Node::Name(path) => self.name(path),
            Node::List(items) => Typed::braced(self.nodes(items)?),
            Node::Call(callee, arguments) => self.call(callee, arguments, want)?,
            Node::Member(receiver, field) => self.property_field(receiver, field).ok_or(Untranslatable)?,
            Node::Index(list, index) => {
                let list = self.node(list, Want::Any)?;
                list.at(self.node(index, Want::Any)?.expr)
            }
            Node::Unary(operator, operand) => unary(
                *operator,
                self.node(operand, if *operator == Unary::Not { Want::Truth } else { Want::Any })?,
            )?,
            Node::Chain(first, links) => self.chain(first, links, want)?,
            Node::Conditional(parts) => {
                let condition = self.node(&parts[0], Want::Truth)?.expr;
                choose(condition, self.node(&parts[1], want)?, self.node(&parts[2], want)?)?
            }
            Node::Lambda(..) => return Err(Untranslatable),
        };
        self.depth = depth;
        Ok(translated.wanted(want))
    }

    pub(super) fn descend(&mut self) -> Result<(), Untranslatable> {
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
            INNER => Typed::bool(self.predicate(self.inner.ok_or(Untranslatable)?)),
            _ => self.named_value(name)?,
        })
    }

    fn name(&mut self, path: &Path) -> Typed<'r> {
        if let Some(variable) = self.variable(path) {
            return variable;
        }
        let name = path.relative();
        let last_two = || path.segments[path.segments.len().saturating_sub(2)..].join("::");
        let constant = table::constant(&name).or_else(|| table::constant(&last_two()));
        match constant.map(|(value, ty)| Typed::number(value, ty)).or_else(|| self.enum_case(path)) {
            Some(value) => value,
            None if matches!(name.as_str(), "nullptr" | "nullopt" | "NULL") => Typed::unknown(),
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
        let variable = class.like(Expr::Variable(index).then(class.expr.clone()));
        Some(Typed {
            attr: class.attr.as_ref().map(|attr| attr.like(Expr::Variable(index)).into()),
            ..variable
        })
    }

    fn chain(&mut self, first: &Node, links: &[(Binary, Node)], want: Want) -> Translated<'r> {
        let is_logical = |operator| matches!(operator, Binary::And | Binary::Or);
        let mut left = self.node(first, if is_logical(links[0].0) { Want::Truth } else { Want::Any })?;
        for (operator, right) in links {
            let Binary::Strict(operator) = *operator else {
                let right = self.node(right, Want::Truth)?;
                let junction = Expr::junction(*operator == Binary::And, [left.truth(), right.expr]);
                left = Typed::bool(if want == Want::Truth { junction } else { junction.negated().negated() });
                continue;
            };
            let right = self.node(right, if left.kind == Kind::Type { Want::Type } else { Want::Any })?;
            left = binary(operator, left, right)?;
            if !left.expr.is_constant() {
                self.descend()?;
            }
        }
        Ok(left)
    }
}

impl Typed<'_> {
    /// In a condition, an optional is whether it has a value.
    pub(super) fn wanted(self, want: Want) -> Self {
        if want == Want::Truth && matches!(self.ty, CppType::Optional(_)) {
            Self::bool(self.truth())
        } else {
            self
        }
    }
}
