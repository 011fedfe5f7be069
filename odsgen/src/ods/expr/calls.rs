//! Calls of functions and methods.

use std::mem;

use super::simplify::Simplify;
use super::{Origin, Translated, Translator, Typed, Untranslatable, Want};
use crate::cpp::table::{self, Rule};
use crate::cpp::{self, Node, Path};
use crate::model::{Expr, Func, Kind};

/// An argument that a rule repeats may have this many nodes, so that nested rules cannot grow without bound.
const MAX_REPEATED_SIZE: usize = 500;

impl<'r> Translator<'_, 'r> {
    pub(super) fn call(&mut self, callee: &Node, arguments: &[Node], want: Want) -> Translated<'r> {
        match callee {
            Node::Lambda(..) => self.called_lambda(callee, arguments, want),
            Node::Name(path) => self.function(path, arguments, want),
            Node::Member(receiver, method) => {
                let receiver = self.node(receiver, Want::Any)?;
                self.method(receiver, method, arguments, want)
            }
            Node::Placeholder(name) if self.arguments.is_some() => {
                let arguments = self.nodes(arguments)?;
                self.rule(
                    table::function(&format!("${name}"), arguments.len()).ok_or(Untranslatable)?,
                    arguments,
                )
            }
            // A function object, as in `std::equal_to<>()(a, b)`.
            Node::Call(class, none) if none.is_empty() => self.call(class, arguments, want),
            _ => Err(Untranslatable),
        }
    }

    fn function(&mut self, path: &Path, nodes: &[Node], want: Want) -> Translated<'r> {
        let name = path.relative();
        if let Some(translated) = self.higher_order(&name, nodes) {
            return translated;
        }
        let arguments = match (name.as_str(), nodes) {
            // What is compared with a type is a type.
            ("equal_to", [left, right]) => {
                let right = self.node(right, Want::Any)?;
                vec![self.node(left, if right.kind == Kind::Type { Want::Type } else { Want::Any })?, right]
            }
            ("bool", [operand]) => vec![self.node(operand, Want::Truth)?],
            _ => self.nodes(nodes)?,
        };
        if let [operand] = &arguments[..]
            && let Some(translated) = self.cast(&name, &path.template, operand)
        {
            return translated;
        }
        if self.arguments.is_none()
            && let Some(built) = self.generated_get(path, &arguments)?
        {
            return Ok(built);
        }
        // An enum's own functions are in its namespace.
        let known = if path.name().starts_with("bitEnumContains") { path.name() } else { &name };
        if let Some(rule) = table::function(known, arguments.len()) {
            return self.rule(rule, arguments);
        }
        if let Some(built) = self.static_member(path, &arguments).or_else(|| self.construct(path, &arguments))
        {
            return Ok(built);
        }
        // In the traits of an op, its own methods need no receiver.
        if self.op.is_some() && path.segments.len() == 1 {
            let is_known = table::function(&format!(".{name}"), arguments.len() + 1).is_some();
            if nodes.is_empty() || is_known {
                return self.known_method(Typed::new(Expr::Op, Kind::Op), path, arguments, want);
            }
        }
        Ok(self.hook(&self.hook_name(path), arguments, want))
    }

    /// The algorithms that take a list, or two iterators, and a function.
    fn higher_order(&mut self, name: &str, nodes: &[Node]) -> Option<Translated<'r>> {
        let ([list, function] | [list, _, function]) = nodes else { return None };
        matches!(name, "all_of" | "any_of" | "none_of" | "map_range" | "count_if").then(|| {
            let list = self.node(list, Want::Any)?.expr;
            let want = if name == "map_range" { Want::Any } else { Want::Truth };
            let body = self.lambda(function, &[Typed::new(Expr::Null, Kind::Any)], want)?.expr;
            let each = |body| Expr::Each(Box::new([list.clone(), body]));
            let map = |body| Expr::Map(Box::new([list.clone(), body]));
            Ok(match name {
                "all_of" => Typed::scalar(each(body)),
                "any_of" => Typed::scalar(each(body.negated()).negated()),
                "none_of" => Typed::scalar(each(body.negated())),
                "count_if" => {
                    Typed::scalar(Expr::call(Func::Count, [map(body.negated()), Expr::Bool(false)]))
                }
                _ => Typed::new(map(body), Kind::List),
            })
        })
    }

    fn method(&mut self, receiver: Typed<'r>, method: &Path, nodes: &[Node], want: Want) -> Translated<'r> {
        let mut arguments = self.nodes(nodes)?;
        // `{}` is an absent optional here, and an empty shape anywhere else.
        if method.name() == "cloneWith"
            && let Some(shape) = arguments.first_mut().filter(|it| it.expr == Expr::List(Vec::new()))
        {
            shape.expr = Expr::Null;
        }
        self.known_method(receiver, method, arguments, want)
    }

    fn known_method(
        &mut self,
        receiver: Typed<'r>,
        method: &Path,
        mut arguments: Vec<Typed<'r>>,
        want: Want,
    ) -> Translated<'r> {
        let name = method.name();
        if arguments.is_empty() {
            let own = if self.arguments.is_none() { self.accessor(&receiver, name) } else { None };
            match (own, name, receiver.kind) {
                (Some(own), ..) => return Ok(own),
                (_, "getContext" | "getLoc", _) => return Ok(Typed::new(Expr::Null, Kind::Context)),
                (_, "has_value", Kind::Optional) => return self.expand("!$0.empty()", vec![receiver]),
                (_, "getType", Kind::Op) => {
                    return self.expand("$0.getResult(0).getType()", vec![receiver]);
                }
                _ => {}
            }
            if let Some(translated) = self.cast(name, &method.template, &receiver) {
                return translated;
            }
        }
        if receiver.kind == Kind::Context {
            return self.builder_method(method, arguments, want);
        }
        let (key, origin) = (format!(".{name}"), receiver.origin.clone());
        arguments.insert(0, receiver);
        let rule = match &origin {
            Origin::Def(def) if !Self::is_shaped(*def) && arguments[0].kind != Kind::Value => {
                table::common_method(&key, arguments.len())
            }
            Origin::Foreign(_) if self.arguments.is_none() => table::common_method(&key, arguments.len()),
            _ => table::function(&key, arguments.len()),
        };
        match (rule, &method.template[..]) {
            (Some(rule), [_]) if matches!(name, "getDefiningOp" | "getAttrOfType" | "getAs") => {
                let found = self.rule(rule, arguments)?;
                self.cast("dyn_cast", &method.template, &found).unwrap_or(Ok(found))
            }
            (Some(rule), _) => self.rule(rule, arguments),
            (None, _) => {
                let class = match &origin {
                    Origin::Builtin => String::new(),
                    Origin::Def(def) => format!("{}::", def.str("cppClassName")),
                    Origin::Foreign(class) => format!("{class}::"),
                };
                Ok(self.hook(&format!("{class}{}", self.hook_name(method)), arguments, want))
            }
        }
    }

    fn builder_method(&mut self, method: &Path, arguments: Vec<Typed<'r>>, want: Want) -> Translated<'r> {
        let name = method.name();
        if let ("getType" | "getAttr", [class]) = (name, &method.template[..]) {
            let get = Path { segments: [&class.segments[..], &["get"]].concat(), template: Vec::new() };
            let built =
                self.generated_get(&get, &arguments)?.or_else(|| self.static_member(&get, &arguments));
            return match (built, table::function(&get.relative(), arguments.len())) {
                (Some(built), _) => Ok(built),
                (None, Some(rule)) => self.rule(rule, arguments),
                (None, None) => Ok(self.hook(&self.hook_name(&get), arguments, want)),
            };
        }
        let key = format!("Builder::{name}");
        match (name.strip_prefix("get").and_then(table::single_type), table::function(&key, arguments.len()))
        {
            (Some(constant), _) => Ok(Typed::new(Expr::Type(constant), Kind::Type)),
            (None, Some(rule)) => self.rule(rule, arguments),
            (None, None) => Ok(self.hook(&key, arguments, want)),
        }
    }

    fn rule(&mut self, rule: Rule, arguments: Vec<Typed<'r>>) -> Translated<'r> {
        match rule {
            Rule::Native(func, kind) => {
                Ok(Typed::new(Expr::apply(func, arguments.into_iter().map(|it| it.expr).collect()), kind))
            }
            Rule::Cpp(code) => self.expand(code, arguments),
        }
    }

    /// Translates C++ of our own, in which `$0`, `$1`... are the arguments.
    pub(super) fn expand(&mut self, code: &str, mut arguments: Vec<Typed<'r>>) -> Translated<'r> {
        // A receiver that the rule repeats is evaluated once, as its subject.
        let mut subject = Expr::Subject;
        if let [first, rest @ ..] = &mut arguments[..]
            && !first.expr.children().is_empty()
            && !first.expr.is_constant()
            && code.matches("$0").count() > 1
            && rest.iter().all(|it| it.expr.is_constant())
        {
            mem::swap(&mut subject, &mut first.expr);
        }
        if arguments.iter().any(|it| it.expr.size() > MAX_REPEATED_SIZE) {
            return Err(Untranslatable);
        }
        let outer = self.arguments.replace(arguments);
        let body = cpp::parse(code).ok_or(Untranslatable).and_then(|node| self.node(&node, Want::Any));
        self.arguments = outer;
        body.map(|body| Typed { expr: subject.then(body.expr), ..body })
    }
}
