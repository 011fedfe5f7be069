//! The model of a type or attribute that a dialect defines.

use super::{ConstraintId, Doc, Extras, HookId, Name, ParamDefault, ParamField, ParamSyntax, Sort, Storage};
use crate::source::Span;

/// A `TypeDef` or `AttrDef` record.
#[derive(Debug, Default)]
pub struct Parametric {
    /// Which of the two it is.
    pub sort: Sort,
    /// The word after the dialect's name; empty if there is none.
    pub mnemonic: String,
    /// The name of its struct, such as `PairType`.
    pub rust_name: String,
    /// Its qualified C++ class, without leading colons.
    pub cpp_name: String,
    /// What it says of itself.
    pub doc: Doc,
    /// Where it is defined.
    pub span: Span,
    /// Its parameters.
    pub parameters: Vec<Parameter>,
    /// The parameter that is the attribute's own type.
    pub self_type: Option<usize>,
    /// The parameters that are its shape and its element type, if it is a shaped type that needs no code for those.
    pub shaped_by: Option<(usize, usize)>,
    /// What follows the mnemonic.
    pub syntax: ParamSyntax,
    /// Its `assemblyFormat` on one line, for documentation; empty if it has none.
    pub format_text: String,
    /// Its traits and interfaces as the definition lists them, for documentation.
    pub trait_names: Vec<String>,
    /// The predicates among its traits.
    pub predicates: Vec<ConstraintId>,
    /// The C++ names of its native traits.
    pub traits: Vec<String>,
    /// The hook and the template arguments of each native trait that MLIR does not define.
    pub trait_hooks: Vec<(HookId, String)>,
    /// The `VerifyParameters` hook.
    pub verifier: Option<HookId>,
    /// The `Alias` hook, if the definition declares `getAlias`.
    pub alias: Option<HookId>,
    /// Whether its mnemonic is its alias.
    pub has_mnemonic_alias: bool,
    /// Its interfaces, builders and Rust items.
    pub extras: Extras,
}

/// One parameter of a [`Parametric`].
#[derive(Debug)]
pub struct Parameter {
    /// Its name.
    pub name: Name,
    /// How Rust values map to it.
    pub storage: Storage,
    /// What it must be, beyond what its storage demands.
    pub constraint: Option<ConstraintId>,
    /// What it is when it is not given.
    pub default: ParamDefault,
    /// What the definition says of it.
    pub summary: String,
}

impl Parametric {
    /// The hooks without which its instances are kept as text.
    pub fn syntax_hooks(&self) -> Vec<HookId> {
        let mut hooks: Vec<_> = self.parameters.iter().filter_map(|it| it.storage.hook()).collect();
        match &self.syntax {
            ParamSyntax::Hook(code) => hooks.extend(code.hook()),
            ParamSyntax::Format(steps) => {
                for step in steps {
                    step.any_field(&mut |field| {
                        if let ParamField::Custom(code, _) = field {
                            hooks.extend(code.hook());
                        }
                        false
                    });
                }
            }
        }
        hooks
    }
}

impl Parameter {
    /// Whether it may be left out.
    pub fn is_optional(&self) -> bool {
        !matches!(self.default, ParamDefault::Required)
    }

    /// Whether it may have no value, as when its default is a hook that is not implemented.
    pub fn may_be_absent(&self) -> bool {
        match &self.default {
            ParamDefault::Required | ParamDefault::Zero => false,
            ParamDefault::Absent => true,
            ParamDefault::Value(value) => value.calls_hook(),
        }
    }
}
