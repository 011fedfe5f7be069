//! The methods of an interface that a definition answers by itself.

use quote::quote;
use syn::{Expr, parse_quote};

use super::Known;
use super::method::Declared;
use crate::cpp::{self, Node};
use crate::model::{Answer, Flags, InterfaceMethod, Method, Op};
use crate::ods::extras::{CLASS_CODE, Member, Owner};
use crate::ods::naming;
use crate::ods::rust_code::Tokens;
use crate::rust;

/// An interface of one definition, whose methods are to be answered.
pub(super) struct Question<'a, 'r> {
    pub owner: &'a Owner<'a, 'r>,
    pub interface: &'a Known,
    /// Whether it is in a `DeclareOpInterfaceMethods` or its kin.
    pub is_declared: bool,
    /// Whether the definition has `StructuredOpInterface`.
    pub is_structured: bool,
}

/// The answer to one method.
pub(super) struct Answered {
    pub body: Expr,
    /// The same as data, unless it is the definition's own Rust.
    pub data: Option<(InterfaceMethod, Answer)>,
}

impl Question<'_, '_> {
    pub fn answer(&self, declared: &Declared) -> Option<Answered> {
        let name = &declared.method.name;
        let method = InterfaceMethod::named(&name.to_string()).filter(|_| self.interface.is_builtin);
        if let Some((body, member)) = own_method(self.owner, declared) {
            let getter = || self.owner.op.filter(|_| matches!(member, Member::Getter(_)));
            let data = method.and_then(|method| Some((method, part_named(getter()?, &name.to_string())?)));
            return Some(Answered { body, data });
        }
        let (method, op) = (method?, self.owner.op?);
        let answer = self.convention(method, op)?;
        let body = match answer {
            Answer::Part(part) => {
                let getter = rust::ident(&op.name_of(part).rust);
                parse_quote!(Self::#getter(self, ctx))
            }
            _ if method == InterfaceMethod::MemoryEffects => {
                parse_quote!(rt::usual::#name(self.base, ctx, effect))
            }
            _ => parse_quote!(rt::usual::#name(self.base, ctx)),
        };
        Some(Answered { body, data: Some((method, answer)) })
    }

    /// The answer that follows from the rest of an op's definition.
    fn convention(&self, method: InterfaceMethod, op: &Op) -> Option<Answer> {
        use InterfaceMethod::*;
        let record = self.owner.record;
        let is_usual = match method {
            ForwardedOperands => op.flags.has(Flags::RETURN_LIKE),
            CallableRegion | ArgumentTypes | ReturnTypes => {
                let mut arguments = record.dag("arguments")?.args();
                let signature =
                    arguments.find(|it| it.name.is_some_and(|name| name.as_str() == "function_type"))?;
                let class = signature.value.as_record()?.str("returnType").trim_start_matches("::");
                !self.is_declared && op.regions.len() == 1 && class == "mlir::FunctionType"
            }
            IsDeclaration => {
                let result =
                    CLASS_CODE.iter().find_map(|field| returned_by(record.str(field), "isDeclaration"))?;
                asks_for_no_body(&cpp::parse(result)?, op)
            }
            MemoryEffects | Speculatability => self.is_structured,
            OperandMaps | LoopKinds => record.bit("hasComprehension"),
            DpsInits => return part_named(op, "outputs").filter(|_| self.is_structured),
            LoopRegions | Inits | RegionIterArgs | YieldedValues | UpdatedDestinations | ViewSource
            | ViewDest => false,
        };
        is_usual.then_some(Answer::Usual)
    }
}

/// What the getter with this Rust name gives.
fn part_named(op: &Op, getter: &str) -> Option<Answer> {
    let part = op.parts().find(|&part| op.name_of(part).rust == getter).map(Answer::Part);
    part.or_else(|| op.regions.iter().position(|it| it.name.rust == getter).map(Answer::Regions))
}

/// Whether C++ is `isExternal()`, or asks whether the op's one region is empty.
fn asks_for_no_body(node: &Node, op: &Op) -> bool {
    let is_body = |getter: &str| {
        let name = naming::method(getter.strip_prefix("get").unwrap_or_default());
        op.regions.len() == 1 && (name == "function_body" || name == op.regions[0].name.rust)
    };
    match method_called(node) {
        Some((None, "isExternal" | "empty")) => true,
        Some((Some(receiver), "empty")) => {
            matches!(method_called(receiver), Some((None, getter)) if is_body(getter))
        }
        _ => false,
    }
}

/// The receiver, unless that is `this`, and the name of a method that is called with no arguments.
fn method_called<'n>(node: &'n Node) -> Option<(Option<&'n Node<'n>>, &'n str)> {
    let Node::Call(callee, arguments) = node else { return None };
    match &**callee {
        _ if !arguments.is_empty() => None,
        Node::Name(method) => Some((None, method.name())),
        Node::Member(receiver, method) => {
            let is_this = matches!(&**receiver, Node::Name(name) if name.name() == "this");
            Some(((!is_this).then_some(receiver), method.name()))
        }
        _ => None,
    }
}

/// The expression that a method of a C++ class returns, if it takes nothing and its body is that one statement.
pub(super) fn returned_by<'c>(class: &'c str, method: &str) -> Option<&'c str> {
    let mut tokens = Tokens(class);
    while tokens.any(|token| token == method) {
        let mut head = tokens.by_ref().filter(|token| *token != "const");
        if ["(", ")", "{", "return"].iter().all(|wanted| head.next() == Some(wanted)) {
            return tokens.0.split_once(';').map(|(result, _)| result);
        }
    }
    None
}

/// A call to the handle's own method of that name, as C++ would find it, and that method.
fn own_method<'o>(owner: &'o Owner, declared: &Declared) -> Option<(Expr, &'o Member)> {
    let Method { name, is_static, parameters, returns, .. } = &declared.method;
    [Some(&name.to_string()), declared.forwards_to.as_ref()].into_iter().flatten().find_map(|name| {
        let (member, _) = owner.members.get(name)?;
        let name = rust::ident(name);
        let (receiver, arguments) =
            ((!is_static).then(|| quote!(self,)), parameters.iter().map(|(name, _)| name));
        let call = quote!(Self::#name(#receiver #(#arguments),*));
        let body = match member {
            Member::Written => Some(parse_quote!(#call)),
            Member::Getter(ty) if !is_static && matches!(&parameters[..], [(only, _)] if only == "ctx") => {
                if rust::is_same_type(ty, returns) {
                    Some(parse_quote!(#call))
                } else if rust::target_of(ty).is_some_and(|it| rust::is_same_type(it, returns)) {
                    Some(parse_quote!(::core::clone::Clone::clone(#call)))
                } else {
                    // C++ reads a signless attribute with either sign.
                    rust::is_named(returns, &rust::integers_like(ty)?)
                        .then(|| parse_quote!(#call as #returns))
                }
            }
            Member::Getter(_) | Member::Generated => None,
        };
        Some((body?, member))
    })
}

/// Whether C++ declares a method, and so overrides the interface's default: a type stands before its name.
pub(super) fn defines(cpp: &str, method: &str) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    cpp.contains(method)
        && cpp.match_indices(method).any(|(at, _)| {
            let (before, line) = (cpp[..at].trim_end(), cpp[..at].rsplit('\n').next().unwrap_or_default());
            let follows_type =
                before.ends_with(['*', '&', '>']) || before.len() < at && before.ends_with(is_word);
            follows_type
                && !["return", "->", "&&"].iter().any(|other| before.ends_with(other))
                && !line.contains("//")
                && cpp[at + method.len()..].trim_start().starts_with('(')
        })
}
