//! The traits of interfaces, their impls, and their entries in descriptors.

use super::{Code, Emitter, Quoted, commas, put};
use crate::Hooks;
use crate::model::{Effect, Extras, Implementation, Interface, Method};

impl Emitter<'_> {
    pub(super) fn interfaces(&self, code: &mut Code) {
        for interface in &self.model.interfaces {
            code.blank();
            declare(code, interface, &self.free_name(format!("{}Ext", interface.path.name)));
        }
    }

    /// The items of a descriptor's `interfaces`.
    pub fn interface_entries<'a>(
        &'a self,
        owner: &'a str,
        extras: &'a Extras,
    ) -> impl ExactSizeIterator<Item = String> {
        extras.interfaces.iter().map(move |it| match it {
            Implementation::Named(name) => format!("rt::InterfaceImpl::named({})", Quoted(name)),
            Implementation::Effects(effects) if effects.is_empty() => {
                "rt::InterfaceImpl::NO_EFFECTS".to_owned()
            }
            Implementation::Effects(effects) => {
                format!(
                    "rt::InterfaceImpl::effects(&rt::ListedEffects(&[{}]))",
                    commas(effects.iter().map(effect))
                )
            }
            Implementation::Hook(interface, id) if self.hooks == Hooks::Required => {
                let hook = &self.model.hooks[id.0];
                let message =
                    format!("`{owner}` declares an interface, so it needs the hook `{}`", hook.interface);
                let methods: Vec<_> = hook.methods.iter().map(|method| format!("`{method}`")).collect();
                // rustc reads braces in its messages as placeholders.
                let note = format!("write {}", methods.join(" and ")).replace('{', "{{").replace('}', "}}");
                let handle = interface.handle();
                format!(
                    "rt::required!({owner}: {interface}, {handle}, {}, {})",
                    Quoted(&message),
                    Quoted(&note)
                )
            }
            Implementation::Generated { interface, .. } | Implementation::Hook(interface, _) => {
                let is_certain = matches!(it, Implementation::Generated { awaits, .. } if awaits.is_empty());
                match is_certain || self.hooks == Hooks::Required {
                    true => format!("rt::InterfaceImpl::of::<{}, {owner}>()", interface.handle()),
                    false => format!("rt::InterfaceProbe::<{}, {owner}>::IMPL", interface.handle()),
                }
            }
        })
    }

    pub(super) fn interface_impls(&self, code: &mut Code, owner: &str, extras: &Extras) {
        for it in &extras.interfaces {
            let Implementation::Generated { interface, methods, awaits } = it else { continue };
            // A bound with no generic in it must hold; one that binds a lifetime may fail.
            let bounds = commas(awaits.iter().map(|base| format!("for<'a> {owner}: {base}")));
            let bounds = if bounds.is_empty() { bounds } else { format!(" where {bounds}") };
            if methods.is_empty() {
                put!(code, "impl {interface} for {owner}{bounds} {{}}");
                continue;
            }
            put!(code, "#[allow(unused_variables)] impl {interface} for {owner}{bounds} {{");
            for method in methods {
                put!(code, "{} {{ {} }}", method.signature(), method.body.as_deref().unwrap_or_default());
            }
            put!(code, "}}");
        }
    }
}

fn declare(code: &mut Code, interface: &Interface, extension: &str) {
    let (name, handle) = (&interface.path.name, interface.path.handle());
    let subject = format!("ir::{:?}", interface.subject);
    put!(code, "ir::interface! {{");
    code.doc(&interface.doc);
    let colon = if interface.bases.is_empty() { "" } else { ": " };
    put!(code, "pub trait {name} for {subject}{colon}{} {{", commas(&interface.bases));
    let (functions, methods): (Vec<_>, Vec<_>) = interface.methods.iter().partition(|it| it.is_static);
    methods.into_iter().for_each(|it| method(code, it));
    put!(code, "}}");
    if !functions.is_empty() {
        put!(code, "static {{");
        functions.into_iter().for_each(|it| method(code, it));
        put!(code, "}}");
    }
    let parent = interface.bases.first().map_or(subject, |base| base.handle());
    put!(code, "pub struct {handle}({parent}) = {};", Quoted(&interface.cpp_name));
    if interface.verify.is_some() {
        let stage = if interface.verifies_regions { "verify_regions" } else { "verify" };
        put!(code, "{stage} = {handle}::__verify;");
    }
    put!(code, "}}");
    if let Some(body) = &interface.verify {
        put!(code, "impl {handle} {{");
        code.function("fn __verify(self, ctx: &ir::Context) -> ir::Result<()>", body);
        put!(code, "}}");
    }
    code.rust_items(&handle, &interface.handle_items);
    if !interface.shared_methods.is_empty() {
        code.doc_line(&format!("What comes with [`{name}`]."));
        put!(code, "pub trait {extension}: {name} {{");
        interface.shared_methods.iter().for_each(|item| code.rust(item));
        put!(code, "}}");
        put!(code, "impl<__T: {name}> {extension} for __T {{}}");
    }
}

fn method(code: &mut Code, method: &Method) {
    code.doc_text(if method.description.is_empty() {
        "A method of the interface."
    } else {
        &method.description
    });
    match &method.body {
        Some(body) => code.function(&method.signature(), body),
        None => put!(code, "{};", method.signature()),
    }
}

fn effect(effect: &Effect) -> String {
    let mut text = format!("rt::Effect::new(rt::EffectKind::{})", effect.kind);
    text.extend(effect.resource.as_ref().map(|name| format!(".resource({})", Quoted(name))));
    text.extend((effect.stage != 0).then(|| format!(".stage({})", effect.stage)));
    text.extend(effect.is_full.then_some(".full()"));
    match effect.on {
        Some(part) => format!("({text}, rt::Option::Some({}))", super::op_def::part(part)),
        None => format!("({text}, rt::Option::None)"),
    }
}
