//! Decides who implements each interface of an op, type or attribute: the generator, or the user.

use std::rc::Rc;

use quote::quote;
use syn::{Expr, parse_quote};

use super::Known;
use super::effects::MEMORY_EFFECTS;
use super::method::Declared;
use crate::model::{HookTarget, HookTrait, Implementation, InterfacePath, Method, Prototype};
use crate::ods::Reader;
use crate::ods::extras::{CLASS_CODE, Member, Owner};
use crate::ods::rust_code::Tokens;
use crate::rust;
use crate::tablegen::Record;

/// An interface of one definition.
struct Use<'r> {
    interface: Rc<Known>,
    /// Whether it is in a `DeclareOpInterfaceMethods` or its kin.
    is_declared: bool,
    /// The methods that those list.
    overridden: Vec<&'r str>,
}

impl<'r> Reader<'r> {
    pub(in crate::ods) fn implementations(
        &mut self,
        owner: &Owner<'_, 'r>,
        traits: &[Record<'r>],
    ) -> Vec<Implementation> {
        let mut uses = Vec::new();
        for &it in traits.iter().filter(|it| it.is_a("InterfaceTrait")) {
            let overridden =
                it.list("alwaysOverriddenMethods").filter_map(|name| Some(name.as_text()?.as_str()));
            let overridden: Vec<_> = overridden.collect();
            add_use(&mut uses, &self.interface(it), it.is_a("DeclareInterfaceMethods"), &overridden);
        }
        let effects = owner.op.and_then(|op| self.listed_effects(owner.record, op, traits));
        uses.retain(|it| effects.is_none() || it.interface.cpp_name != MEMORY_EFFECTS);
        let mut implementations: Vec<_> = effects.map(Implementation::Effects).into_iter().collect();
        for it in &uses {
            let implementation = match &it.interface.path {
                Some(path) if !is_answered_by_flag(owner, &it.interface) => {
                    self.implementation(owner, it, path, &implementations)
                }
                _ => Implementation::Named(it.interface.cpp_name.clone()),
            };
            implementations.push(implementation);
        }
        implementations
    }

    fn implementation(
        &mut self,
        owner: &Owner,
        it: &Use,
        path: &InterfacePath,
        earlier: &[Implementation],
    ) -> Implementation {
        let (mut answers, mut to_write, mut is_hook) = (Vec::new(), Vec::new(), false);
        let class_code = CLASS_CODE.map(|field| owner.record.str(field));
        for declared in &it.interface.methods {
            let answer = answer(owner, declared).or_else(|| convention(owner, it, &declared.method));
            let is_needed = declared.method.body.is_none()
                || it.overridden.contains(&declared.cpp_name.as_str())
                || class_code.iter().any(|cpp| defines(cpp, &declared.cpp_name));
            is_hook |= is_needed && answer.is_none();
            if is_needed || answer.is_some() {
                to_write.push(declared);
            }
            answers.extend(answer.map(|body| (&declared.method, body)));
        }
        if !is_hook {
            let is_base =
                |base: &InterfacePath| it.interface.bases.iter().any(|it| it.path.as_ref() == Some(base));
            let awaits = earlier.iter().filter_map(|other| match other {
                Implementation::Hook(base, _) => Some(base),
                Implementation::Generated { interface, awaits, .. } if !awaits.is_empty() => Some(interface),
                _ => None,
            });
            let awaits = awaits.filter(|base| is_base(base)).cloned().collect();
            let methods = answers
                .into_iter()
                .map(|(method, body)| Method { body: Some(rust::block_of(body)), ..method.clone() })
                .collect();
            return Implementation::Generated { interface: path.clone(), methods, awaits };
        }
        let signatures: Vec<_> = to_write
            .iter()
            .map(|it| {
                it.stub
                    .get_or_init(|| Prototype::Interface(Rc::new(it.method.unqualified_signature())))
                    .clone()
            })
            .collect();
        let class = it.interface.cpp_name.rsplit("::").next().unwrap_or_default();
        let hook = self.hook(
            HookTrait::Interface(path.clone()),
            HookTarget::Handle(owner.name.to_owned()),
            &signatures,
            format!("`{class}` of `{}`", owner.op.map_or(owner.name, |op| &op.name)),
            owner.record.span(),
        );
        Implementation::Hook(path.clone(), hook)
    }
}

/// Adds an interface once, after its bases. Declaring it declares their methods too.
fn add_use<'r>(uses: &mut Vec<Use<'r>>, interface: &Rc<Known>, is_declared: bool, overridden: &[&'r str]) {
    let find = |uses: &[Use]| uses.iter().position(|it| it.interface.cpp_name == interface.cpp_name);
    let adds_nothing = |it: &Use| {
        it.is_declared >= is_declared && overridden.iter().all(|name| it.overridden.contains(name))
    };
    if find(uses).is_some_and(|index| adds_nothing(&uses[index])) {
        return;
    }
    for base in &interface.bases {
        add_use(uses, base, is_declared, overridden);
    }
    let index = find(uses).unwrap_or_else(|| {
        uses.push(Use { interface: interface.clone(), is_declared, overridden: Vec::new() });
        uses.len() - 1
    });
    uses[index].is_declared |= is_declared;
    uses[index].overridden.extend(overridden);
}

fn has_flag(owner: &Owner, flag: &str) -> bool {
    owner.op.is_some_and(|op| op.flags.contains(&flag))
}

fn is_answered_by_flag(owner: &Owner, interface: &Known) -> bool {
    interface.cpp_name == "mlir::ConditionallySpeculatable"
        && (has_flag(owner, "ALWAYS_SPECULATABLE") || has_flag(owner, "RECURSIVELY_SPECULATABLE"))
}

/// A call to the handle's own method of that name, as C++ would find it.
fn answer(owner: &Owner, declared: &Declared) -> Option<Expr> {
    let Method { name, is_static, parameters, returns, .. } = &declared.method;
    [Some(&name.to_string()), declared.forwards_to.as_ref()].into_iter().flatten().find_map(|name| {
        let (member, _) = owner.members.get(name)?;
        let name = rust::ident(name);
        let (receiver, arguments) =
            ((!is_static).then(|| quote!(self,)), parameters.iter().map(|(name, _)| name));
        let call = quote!(Self::#name(#receiver #(#arguments),*));
        match member {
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
        }
    })
}

/// The methods of the runtime's interfaces that follow from the rest of a definition.
fn convention(owner: &Owner, it: &Use, method: &Method) -> Option<Expr> {
    let op = owner.op?;
    let has_builtin_signature = || {
        let mut arguments = owner.record.dag("arguments")?.args();
        let attribute =
            arguments.find(|arg| arg.name.is_some_and(|name| name.as_str() == "function_type"))?;
        Some(attribute.value.as_record()?.str("returnType").trim_start_matches("::") == "mlir::FunctionType")
    };
    match it.interface.cpp_name.as_str() {
        "mlir::RegionBranchTerminatorOpInterface" if has_flag(owner, "RETURN_LIKE") => {
            Some(parse_quote!(self.base.operands(ctx)))
        }
        "mlir::FunctionOpInterface" if method.name == "is_declaration" => {
            let cpp: String = Tokens(owner.record.str(CLASS_CODE[0])).collect();
            let is_bodiless = || parse_quote!(ir::interfaces::Callable::callable_region(self, ctx).is_none());
            cpp.contains("isDeclaration(){returnisExternal();}").then(is_bodiless)
        }
        "mlir::CallableOpInterface"
            if !it.is_declared && op.regions.len() == 1 && has_builtin_signature()? =>
        {
            let name = &method.name;
            Some(parse_quote!(ir::interfaces::function::#name(self.base, ctx)))
        }
        _ => None,
    }
}

/// Whether C++ declares a method, and so overrides the interface's default: a type stands before its name.
fn defines(cpp: &str, method: &str) -> bool {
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
