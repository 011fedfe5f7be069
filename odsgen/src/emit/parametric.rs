//! The handle and the descriptor of a type or attribute.

use super::{Code, Emitter, Quoted, commas, put};
use crate::model::{ParamDefault, ParamSyntax, Parameter, Parametric, Sort, Subject};
use crate::{facts, markdown};

impl Emitter<'_> {
    pub(super) fn parametric(&self, code: &mut Code, def: &Parametric) {
        let name = &def.rust_name;
        let (base, subject) = match def.sort {
            Sort::Type => ("ir::Type", Subject::Type),
            Sort::Attr => ("ir::Attr", Subject::Attr),
        };
        code.blank();
        let dialect = &self.model.dialect.name;
        let about = [facts::parametric_syntax(dialect, def), facts::traits(&def.trait_names)];
        code.doc_definition(facts::parametric_name(dialect, def).as_deref(), &def.doc, &about);
        put!(code, "#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)] pub struct {name} {{ base: {base} }}");
        put!(code, "rt::parametric!({name}, {base}, DEF_{name});");
        self.parametric_def(code, def);
        put!(code, "impl {name} {{");
        let bounds = self.syntax_bounds(def);
        constructors(code, def, &bounds);
        for (index, parameter) in def.parameters.iter().enumerate() {
            getter(code, parameter, index, &bounds);
        }
        put!(code, "}}");
        self.extras(code, name, subject, &def.extras);
    }

    /// An instance that is kept as text has no parameters, so using them is a compile error that names the
    /// missing hook. The `for` keeps rustc from checking the bound until then.
    fn syntax_bounds(&self, def: &Parametric) -> String {
        let hooks = def.syntax_hooks();
        // The definition's own Rust may use them, and must compile without hooks.
        let has_rust = !def.extras.items.associated.is_empty() || !def.extras.builders.is_empty();
        if self.hooks == crate::Hooks::Required || hooks.is_empty() || def.parameters.is_empty() || has_rust {
            return String::new();
        }
        let hooks = hooks.iter().map(|id| &self.model.hooks[id.0]);
        format!(
            " where {}",
            commas(hooks.map(|it| format!("for<'h> {}: ir::hooks::{}", it.target, it.interface)))
        )
    }

    fn parametric_def(&self, code: &mut Code, def: &Parametric) {
        let name = &def.rust_name;
        put!(code, "static DEF_{name}: rt::ParametricDef = rt::ParametricDef {{");
        let (dialect, mnemonic) = (Quoted(&self.model.dialect.name), Quoted(&def.mnemonic));
        put!(code, "dialect: {dialect}, mnemonic: {mnemonic}, cpp_name: {},", Quoted(&def.cpp_name));
        if !def.parameters.is_empty() {
            code.list("parameters: &[", def.parameters.iter().map(|it| self.parameter(it)), "],");
        }
        if let Some(index) = def.self_type {
            put!(code, "own_type: rt::Option::Some({index}),");
        }
        match &def.syntax {
            ParamSyntax::Unknown => put!(code, "syntax: rt::ParamSyntax::Hook(rt::Option::None),"),
            ParamSyntax::Hook(hook) => put!(code, "syntax: rt::ParamSyntax::Hook({}),", self.hook(*hook)),
            ParamSyntax::Format(steps) if steps.is_empty() => {}
            ParamSyntax::Format(steps) => {
                code.list(
                    "syntax: rt::ParamSyntax::Format(&[",
                    steps.iter().map(|step| self.param_step(step)),
                    "]),",
                );
            }
        }
        if !def.predicates.is_empty() {
            code.list("predicates: &[", def.predicates.iter().map(|&it| self.constraint(it)), "],");
        }
        if !def.traits.is_empty() {
            code.list("traits: &[", def.traits.iter().map(|it| Quoted(it)), "],");
        }
        let checks = def
            .trait_hooks
            .iter()
            .map(|(id, arguments)| format!("({}, {})", Quoted(arguments), self.hook(*id)));
        super::op_def::field(code, "trait_checks", checks);
        let interfaces = self.interface_entries(name, &def.extras);
        if interfaces.len() > 0 {
            code.list("interfaces: &[", interfaces, "],");
        }
        if let Some(hook) = def.verifier {
            put!(code, "verifier: {},", self.hook(hook));
        }
        if def.has_mnemonic_alias {
            put!(code, "has_mnemonic_alias: true,");
        }
        // In MLIR a dialect's C++ may give any of them an alias, so the hook is always looked for.
        let alias =
            def.alias.map_or_else(|| format!("rt::AliasHook::<{name}>::OPTIONAL"), |hook| self.hook(hook));
        put!(code, "alias: {alias}, ..rt::ParametricDef::EMPTY");
        put!(code, "}};");
    }

    fn parameter(&self, parameter: &Parameter) -> String {
        let mut text = format!(
            "rt::Parameter::new({}, {})",
            Quoted(&parameter.name.ods),
            self.storage(&parameter.storage)
        );
        if let Some(constraint) = parameter.constraint {
            text += &format!(".meeting({})", self.constraint(constraint));
        }
        match &parameter.default {
            ParamDefault::Required => text,
            ParamDefault::Value(value) => {
                format!("{text}.or(rt::ParamDefault::Value(&{}))", self.expr(value))
            }
            other => format!("{text}.or(rt::ParamDefault::{other:?})"),
        }
    }
}

fn constructors(code: &mut Code, def: &Parametric, bounds: &str) {
    let arguments: String = def
        .parameters
        .iter()
        .map(|it| format!(", {}: {}", it.name.rust, it.wrap(it.storage.argument_type())))
        .collect();
    let values = commas(def.parameters.iter().map(|it| format!("{}.into()", it.name.rust)));
    let (noun, get) = (def.sort.noun(), def.extras.default_builder("get"));
    let can_fail = !def.parameters.is_empty() || def.verifier.is_some();
    code.doc_line(&format!(
        "The {noun}{}",
        if can_fail { " with these parameters. Panics unless they are valid." } else { "." }
    ));
    put!(
        code,
        "#[inline] #[track_caller] {get}(ctx: &ir::Context{arguments}) -> Self{bounds} {{ rt::instance(ctx, &mut [{values}]) }}"
    );
    if can_fail {
        let get = def.extras.default_builder("get_checked");
        code.doc_line(&format!("The {noun} with these parameters, or why they are not valid."));
        put!(
            code,
            "#[inline] {get}(ctx: &ir::Context{arguments}) -> ir::Result<Self> {{ rt::checked_instance(ctx, &mut [{values}]) }}"
        );
    }
}

fn getter(code: &mut Code, parameter: &Parameter, index: usize, bounds: &str) {
    let (name, ty) = (&parameter.name.rust, parameter.getter_type());
    let (lifetime, borrow) = if parameter.storage.borrows() { ("<'c>", "&'c ") } else { ("", "&") };
    let function = if parameter.may_be_absent() { "optional_parameter" } else { "parameter" };
    let colon = if parameter.summary.is_empty() { "." } else { ": " };
    code.doc_line(&format!("The parameter `{name}`{colon}{}", markdown::inline(&parameter.summary)));
    put!(
        code,
        "#[inline] pub fn {name}{lifetime}(self, ctx: {borrow}ir::Context) -> {ty}{bounds} {{ rt::{function}(ctx, self.base.into(), {index}) }}"
    );
}

impl Parameter {
    /// The Rust type that its getter gives.
    pub fn getter_type(&self) -> String {
        self.wrap(self.storage.getter_type())
    }

    fn wrap(&self, ty: String) -> String {
        if self.may_be_absent() { format!("rt::Option<{ty}>") } else { ty }
    }
}
