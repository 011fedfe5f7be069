//! The descriptor of a type or attribute.

use super::{Code, Emitter, Quoted, put};
use crate::model::{ParamDefault, ParamSyntax, Parameter, Parametric};

impl Emitter<'_> {
    pub(super) fn parametric_def(&self, code: &mut Code, def: &Parametric) {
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
            ParamSyntax::Hook(hook) => {
                put!(code, "syntax: rt::ParamSyntax::Hook({}),", self.hook_text(*hook))
            }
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
            .map(|(id, arguments)| format!("({}, {})", Quoted(arguments), self.hook_text(*id)));
        super::op_def::field(code, "trait_checks", checks);
        let interfaces = self.interface_entries(name, &def.extras);
        if !interfaces.is_empty() {
            code.list("interfaces: &[", interfaces, "],");
        }
        if let Some(hook) = def.verifier {
            put!(code, "verifier: {},", self.hook_text(hook));
        }
        if def.has_mnemonic_alias {
            put!(code, "has_mnemonic_alias: true,");
        }
        // In MLIR a dialect's C++ may give any of them an alias, so the hook is always looked for.
        let alias = def
            .alias
            .map_or_else(|| format!("rt::AliasHook::<{name}>::OPTIONAL"), |hook| self.hook_text(hook));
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
