//! Calls of functions and methods.

use std::mem;

use super::operators::{binary, comparable_lists};
use super::simplify::Simplify;
use super::{CppType, Translated, Translator, Typed, Untranslatable, Want};
use crate::cpp::table::{self, Gives, Rule};
use crate::cpp::{self, Node, Path};
use crate::model::{CppScalar, Expr, Func, Kind, Operator};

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
                match (*name, &arguments[..]) {
                    ("wide", [value]) => Ok(Typed::of(value.expr.clone(), CppType::Wide)),
                    ("range", [value]) => Ok(Typed::list(value.expr.clone(), &value.element())),
                    ("convert", [class, value]) => value.clone().converted(class),
                    _ => self.rule(lookup(&format!("${name}"), &arguments).ok_or(Untranslatable)?, arguments),
                }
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
        let mut arguments = match (name.as_str(), nodes) {
            // What is compared with a type is a type.
            ("equal_to", [left, right]) => {
                let right = self.node(right, Want::Any)?;
                vec![self.node(left, if right.kind == Kind::Type { Want::Type } else { Want::Any })?, right]
            }
            ("bool", [operand]) => vec![self.node(operand, Want::Truth)?],
            _ => self.nodes(nodes)?,
        };
        if let ("min" | "max" | "equal_to" | "not_equal_to", [ty]) = (name.as_str(), &path.template[..])
            && let Some(class) = self.declared(ty).filter(|it| it.scalar().is_some())
        {
            arguments = arguments.into_iter().map(|it| it.converted(&class)).collect::<Result<_, _>>()?;
        }
        if let ("getElementTypeOrSelf", [only]) = (name.as_str(), &mut arguments[..]) {
            *only = only.as_attribute().clone();
        }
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
        if let Some(rule) = lookup(known, &arguments) {
            return self.rule(rule, arguments);
        }
        if let Some(built) =
            self.static_member(path, &arguments).map(Ok).or_else(|| self.construct(path, &arguments))
        {
            return built;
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
        let is_attribute_method =
            matches!(name, "getType" | "getValue" | "getValueAsDouble" | "getInt" | "getSInt" | "getUInt");
        let receiver = match (&receiver.ty, name) {
            _ if receiver.attr.is_some() && (is_attribute_method || receiver.scalar().is_some()) => {
                receiver.as_attribute().clone()
            }
            // `optional->method()`
            (CppType::Optional(_), _) if !matches!(name, "has_value" | "value" | "value_or") => {
                receiver.dereferenced()
            }
            _ => receiver,
        };
        if arguments.is_empty() {
            let own = if self.arguments.is_none() { self.accessor(&receiver, name) } else { None };
            match (own, name, receiver.kind) {
                (Some(own), ..) => return own,
                (_, "getContext" | "getLoc", _) => return Ok(Typed::new(Expr::Null, Kind::Context)),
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
        let (key, origin) = (format!(".{name}"), receiver.ty.clone());
        arguments.insert(0, receiver);
        let rule = match &origin {
            CppType::Def(def) if !Self::is_shaped(*def) && arguments[0].kind != Kind::Value => {
                table::common_method(&key, arguments.len())
            }
            CppType::Foreign(_) if self.arguments.is_none() => table::common_method(&key, arguments.len()),
            _ => lookup(&key, &arguments),
        };
        match (rule, &method.template[..]) {
            (Some(rule), [_]) if matches!(name, "getDefiningOp" | "getAttrOfType" | "getAs") => {
                let found = self.rule(rule, arguments)?;
                self.cast("dyn_cast", &method.template, &found).unwrap_or(Ok(found))
            }
            (Some(rule), [class, ..])
                if matches!(name, "getValues" | "getSplatValue" | "getAsRange" | "getAsValueRange") =>
            {
                let (list, element) =
                    (self.rule(rule, arguments)?.expr, self.declared(class).ok_or(Untranslatable)?);
                let list = Typed::list(list, &element);
                match name {
                    _ if matches!(element.ty, CppType::Foreign(_)) && element.kind == Kind::Any => {
                        Err(Untranslatable)
                    }
                    "getSplatValue" => Ok(list.at(Expr::Int(0))),
                    "getAsValueRange" => {
                        let get = Path { segments: vec!["getValue"], template: Vec::new() };
                        let value =
                            self.known_method(element.like(Expr::Variable(0)), &get, Vec::new(), Want::Any)?;
                        Ok(Typed::list(Expr::Map(Box::new([list.expr, value.expr.clone()])), &value))
                    }
                    _ => Ok(list),
                }
            }
            (Some(rule), _) => self.rule(rule, arguments),
            (None, _) => {
                let class = match &origin {
                    CppType::Def(def) => format!("{}::", def.str("cppClassName")),
                    CppType::Foreign(class) => format!("{class}::"),
                    _ => String::new(),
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
            return match (built, lookup(&get.relative(), &arguments)) {
                (Some(built), _) => Ok(built),
                (None, Some(rule)) => self.rule(rule, arguments),
                (None, None) => Ok(self.hook(&self.hook_name(&get), arguments, want)),
            };
        }
        let key = format!("Builder::{name}");
        match (name.strip_prefix("get").and_then(table::single_type), lookup(&key, &arguments)) {
            (Some(constant), _) => Ok(Typed::new(Expr::Type(constant), Kind::Type)),
            (None, Some(rule)) => self.rule(rule, arguments),
            (None, None) => Ok(self.hook(&key, arguments, want)),
        }
    }

    fn rule(&mut self, rule: Rule, arguments: Vec<Typed<'r>>) -> Translated<'r> {
        match rule {
            Rule::Native(func, gives) => native(func, gives, arguments),
            Rule::Cpp(code) => self.expand(code, arguments),
            Rule::Hook => Err(Untranslatable),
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
        body.map(|body| Typed { expr: subject.then(body.expr), attr: None, ..body })
    }
}

fn lookup(name: &str, arguments: &[Typed]) -> Option<Rule> {
    let types: Vec<_> = arguments.iter().map(Typed::argument).collect();
    cpp::overload(name, &types)
        .or_else(|| table::function(name, types.len()))
        .filter(|it| !matches!(it, Rule::Hook))
}

/// A function of the runtime. Those that compare elements are given numbers of the type that C++ compares.
fn native<'r>(func: Func, gives: Gives, mut arguments: Vec<Typed<'r>>) -> Translated<'r> {
    let element = arguments.first().map_or_else(Typed::unknown, Typed::element);
    match (func, &mut arguments[..], element.scalar()) {
        (Func::Contains | Func::Count | Func::IsSorted | Func::AllEqual | Func::FromRepeat, ..)
            if element.ty == CppType::Wide =>
        {
            return Err(Untranslatable);
        }
        (Func::FromRepeat, [_, end], _) if end.expr != Expr::List(Vec::new()) => return Err(Untranslatable),
        (Func::Contains | Func::Count, [list, wanted], Some(_)) if wanted.scalar().is_some() => {
            let [all, one] = comparable_lists(list.clone(), Typed::braced(vec![wanted.clone()]))?;
            (*list, *wanted) = (all, wanted.clone().converted(&one.element())?);
        }
        (Func::IsSorted, [list], Some(CppScalar::UINT64)) => {
            let top = || Typed::number(Expr::Int(i64::MIN), CppScalar::UINT64);
            *list = list.clone().mapped(|it| binary(Operator::BitXor, it.clone(), top()).unwrap_or(it));
        }
        (Func::IsSorted, [list], Some(ty)) => *list = list.clone().with_numbers(ty),
        _ => {}
    }
    let class = Typed::given(Expr::Null, gives, arguments.first());
    Ok(class.like(Expr::apply(func, arguments.into_iter().map(|it| it.expr).collect())))
}
