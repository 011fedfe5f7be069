//! The declarative syntax of ops: static steps, and the interpreter that parses and prints by them.

mod custom;
pub mod directives;
mod parse;
mod print;
mod resolve;

pub use custom::*;

pub(crate) use parse::FormatParser;
pub(crate) use print::FormatPrinter;

use easy_ext::ext;

use crate::Context;
use crate::context::linked::Directive;
use crate::ods::{
    Arity, BuiltinDirective, BuiltinTrait, Deduction, Evaluate, FormatDirective, Item, OpDef, OpFormat, Part,
    Store, Trait,
};
use directives::{DimensionList, DynamicIndexList};

#[ext(FormatHooks)]
pub(crate) impl OpFormat {
    /// Whether all the hooks that the format needs are implemented.
    #[inline]
    fn is_usable(&self, ctx: &Context, def: &OpDef) -> bool {
        !self.has_hooks || self.missing_hook(ctx, def).is_none()
    }

    /// A hook that the format lacks, in the two parts of a phrase: what it is, and what it is for.
    fn missing_hook(&self, ctx: &Context, def: &OpDef) -> Option<(&'static str, &'static str)> {
        let missing = |it: &FormatDirective| {
            if let FormatDirective::Hook(name, None) = *it { Some(name) } else { None }
        };
        if let Some(name) = self.directives.iter().find_map(missing) {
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

    fn directive(&self, index: usize) -> Directive {
        match self.directives[index] {
            FormatDirective::Builtin(BuiltinDirective::DynamicIndexList) => DynamicIndexList::CODE,
            FormatDirective::Builtin(BuiltinDirective::DimensionList) => DimensionList::CODE,
            FormatDirective::Builtin(BuiltinDirective::SymbolName) => directives::SYMBOL_NAME,
            FormatDirective::Builtin(BuiltinDirective::SymbolVisibility) => directives::VISIBILITY,
            FormatDirective::Builtin(BuiltinDirective::OptionalVisibilityKeyword) => {
                directives::OPTIONAL_VISIBILITY
            }
            FormatDirective::Hook(_, code) => code.expect("only a usable format is run"),
        }
    }
}

/// How many members an item has. One that is not a group counts as variadic.
#[inline]
pub(super) fn arity_of(def: &OpDef, item: Item) -> Arity {
    let (groups, index) = match item {
        Item::Operand(index) | Item::OperandType(index) => (def.operands, index),
        Item::ResultType(index) => (def.results, index),
        Item::Region(index) => (def.regions, index),
        Item::Successor(index) => (def.successors, index),
        _ => return Arity::Variadic,
    };
    groups[index].arity
}

pub(super) fn has_trait(def: &OpDef, wanted: BuiltinTrait) -> bool {
    def.traits.iter().any(|it| matches!(it, Trait::Builtin(it) if *it == wanted))
}
