//! The declarative syntax of ops: static steps, and the interpreter that parses and prints by them.

mod custom;
pub mod directives;
mod parse;
mod print;
mod resolve;
#[doc(hidden)]
pub mod steps;

pub use custom::*;

use super::{Deduction, OpDef, Part};
use crate::Context;
use steps::Step;

/// An op's `assemblyFormat`, as the generator compiled it.
pub struct OpFormat {
    steps: &'static [Step],
    deductions: &'static [(Part, Deduction)],
    listed: &'static [u16],
    directives: &'static [(&'static str, Option<Directive>)],
    infers_results: bool,
    /// Whether any of the above may wait for a hook.
    has_hooks: bool,
    has_prop_dict: bool,
}

/// Makes an [`OpFormat`] of its steps, which may use the names of `steps::names`.
#[doc(hidden)]
#[macro_export]
macro_rules! __op_format {
    ($($step:expr),*) => { $crate::ods::OpFormat::new({ use $crate::ods::steps::names::*; &[$($step),*] }) };
}
pub use __op_format as op_format;

#[doc(hidden)]
impl OpFormat {
    pub const fn new(steps: &'static [Step]) -> Self {
        Self {
            steps,
            deductions: &[],
            listed: &[],
            directives: &[],
            infers_results: false,
            has_hooks: false,
            has_prop_dict: false,
        }
    }

    /// With the ways to find the types that are not written. Each depends only on written and earlier ones.
    pub const fn deducing(mut self, deductions: &'static [(Part, Deduction)]) -> Self {
        let mut rest = deductions;
        while let [(_, first), others @ ..] = rest {
            self.has_hooks |= !matches!(first, Deduction::Same(_) | Deduction::Elements(_));
            rest = others;
        }
        Self { deductions, ..self }
    }

    /// With the slots that `attr-dict` shows, sorted by name.
    pub const fn listing(self, listed: &'static [u16]) -> Self {
        Self { listed, ..self }
    }

    /// With the slots that `prop-dict` shows, sorted by name.
    pub const fn listing_properties(self, listed: &'static [u16]) -> Self {
        Self { listed, has_prop_dict: true, ..self }
    }

    /// With the custom directives that its steps refer to.
    pub const fn using(self, directives: &'static [(&'static str, Option<Directive>)]) -> Self {
        Self { directives, has_hooks: true, ..self }
    }

    /// With slots whose syntax is a hook.
    pub const fn hooked(self) -> Self {
        Self { has_hooks: true, ..self }
    }

    /// With the result types left to the op's hook.
    pub const fn inferring(self) -> Self {
        Self { infers_results: true, has_hooks: true, ..self }
    }
}

impl OpFormat {
    /// Whether all the hooks that the format needs are implemented.
    #[inline]
    pub fn is_usable(&self, ctx: &Context, def: &OpDef) -> bool {
        !self.has_hooks || self.missing_hook(ctx, def).is_none()
    }

    /// A hook that the format lacks, in the two parts of a phrase: what it is, and what it is for.
    fn missing_hook(&self, ctx: &Context, def: &OpDef) -> Option<(&'static str, &'static str)> {
        if let Some((name, _)) = self.directives.iter().find(|(_, hook)| hook.is_none()) {
            return Some(("the hook `CustomDirective` for", name));
        }
        if let Some(slot) = def.attributes.iter().find(|slot| slot.storage.lacks_hook()) {
            return Some(("the hook `ParameterSyntax` for the property", slot.name));
        }
        if self.infers_results && def.hooks.infer.is_none() {
            return Some(("the hook `InferResultTypes` for", def.name));
        }
        let is_incomplete = |(_, deduction): &(Part, Deduction)| match deduction {
            Deduction::Fixed(expr) | Deduction::Transform(_, expr) => !expr.is_complete(ctx),
            Deduction::Same(_) | Deduction::Elements(_) => false,
        };
        self.deductions
            .iter()
            .any(is_incomplete)
            .then_some(("the hooks and dialects that build the unwritten types of", def.name))
    }

    fn directive(&self, index: u16) -> Directive {
        self.directives[usize::from(index)].1.expect("only a usable format is run")
    }
}
