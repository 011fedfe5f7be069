//! Makes sure that what a declarative format prints reads back as the same IR.
//!
//! Most formats cannot be misread, which [`doubts`] proves once for each. An op, type or attribute whose format is
//! in doubt is printed aside and read back by the real parser, in a [`trial`]. If that gives anything else, it
//! is printed in the generic form.

mod doubts;
mod tokens;
mod trial;

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::ods::{OpDef, OpFormat, ParamSyntax, Storage, TypeOrAttr};
use crate::text::op_format::FormatPrinter;
use crate::{Attr, AttrKind, Context, Instance, Op, OpPrinter, Printer, Type};
pub(super) use doubts::Doubts;
pub(super) use trial::Verdicts;

/// How an instance of a dialect's type or attribute is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// By its syntax.
    Own,
    /// The same, with the parameters that are at their defaults too.
    Explicit,
    /// `"mnemonic"{name = value}`
    Generic,
}

/// What a context has found out about its formats.
#[derive(Default)]
pub(crate) struct ReadBack {
    /// By the address of the definition.
    doubts: Mutex<FxHashMap<usize, Doubts>>,
    /// By the instance, and whether aliases are printed.
    forms: Mutex<FxHashMap<(TypeOrAttr, bool), Form>>,
    /// Idle contexts for trials, since reading changes a context and printing must not.
    spare: Mutex<Vec<Context>>,
    is_spare: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Printer<'_> {
    #[inline]
    fn doubts<T>(&mut self, def: &'static T, find: impl FnOnce() -> Doubts) -> Doubts {
        let (key, shared) = (std::ptr::from_ref(def).addr(), &self.ctx.read_back.doubts);
        match self.doubts.get(&key) {
            Some(&known) => known,
            None => *self.doubts.entry(key).or_insert(*lock(shared).entry(key).or_insert_with(find)),
        }
    }

    /// The shortest form in which an instance reads back.
    pub(crate) fn form_of(&mut self, it: TypeOrAttr, Instance { def, params }: &Instance) -> Form {
        let ctx = self.ctx;
        if self.spells_out {
            return Form::Generic;
        }
        let ParamSyntax::Format(steps) = def.syntax else { return Form::Own };
        let doubts = self.doubts(*def, || Doubts::of_instances(ctx, def, steps));
        let values = def.parameters.iter().map(|it| it.storage).zip(params);
        if !(doubts.always || doubts.concern(ctx, values)) || ctx.read_back.is_spare {
            return Form::Own;
        }
        let key = (it, self.has_aliases());
        let known = lock(&ctx.read_back.forms).get(&key).copied();
        known.unwrap_or_else(|| {
            let mut forms = [Form::Own, Form::Explicit].into_iter();
            let form = forms.find(|&form| self.instance_reads_back(it, form)).unwrap_or(Form::Generic);
            lock(&ctx.read_back.forms).insert(key, form);
            form
        })
    }
}

impl OpPrinter<'_> {
    /// Whether a verified op reads back from the text that its format gives it.
    #[inline]
    pub(super) fn reads_back(&mut self, op: Op, def: &'static OpDef, format: &'static OpFormat) -> bool {
        let ctx = self.ctx;
        let doubts = self.doubts(def, || Doubts::of_ops(ctx, def, format));
        if format.infers_results && !has_inferred_types(ctx, op, def) || !format.can_print(ctx, op) {
            return false;
        }
        let is_in_doubt = doubts.always
            || doubts.concern(ctx, def.attributes.iter().map(|it| it.storage).zip(op.slots(ctx)))
            || doubts.with_unequal_types && !has_one_type(ctx, op)
            || doubts.with_empty_region && op.regions(ctx).iter().any(|region| region.is_empty(ctx))
            || !format.suits_directives(def, ctx, op);
        !is_in_doubt || ctx.read_back.is_spare || self.op_reads_back(op, def, format)
    }
}

/// The hook may accept other types than it infers.
fn has_inferred_types(ctx: &Context, op: Op, def: &OpDef) -> bool {
    let inferred = def.hooks.infer.and_then(|hook| (hook.infer)(op, ctx).ok());
    inferred.is_some_and(|types| op.result_types(ctx).eq(types))
}

#[inline]
fn has_one_type(ctx: &Context, op: Op) -> bool {
    let Some((first, others)) = op.results(ctx).split_first() else { return true };
    let ty = first.ty(ctx);
    op.operands(ctx).iter().chain(others).all(|it| it.ty(ctx) == ty)
}

impl Doubts {
    /// Whether any of these values is one that the doubts are about.
    #[inline]
    fn concern<'v>(
        self,
        ctx: &Context,
        values: impl Iterator<Item = (&'v Storage, &'v Option<Attr>)>,
    ) -> bool {
        (self.with_unusual_attr || self.with_typed_attr)
            && values.filter_map(|(storage, value)| Some((storage, (*value)?))).any(|(storage, value)| {
                self.with_unusual_attr && doubts::takes_any_attr(storage) && !is_usual(ctx, value)
                    || self.with_typed_attr && loses_type(ctx, storage, value)
            })
    }
}

/// Whether an attribute starts with one of `Tokens::usual_attr`, and ends whatever follows.
fn is_usual(ctx: &Context, attr: Attr) -> bool {
    use AttrKind::*;
    matches!(
        attr.kind(ctx),
        Integer { .. } | Float(_) | DenseElements(_) | DenseArray(_) | Array(_) | SymbolRef { .. } | Unit
    )
}

/// Whether a value has a type that its bare text leaves out, and that the parser would not supply.
fn loses_type(ctx: &Context, storage: &Storage, value: Attr) -> bool {
    match storage {
        Storage::Untyped | Storage::Str | Storage::SymbolName => {
            value.ty(ctx).is_some_and(|ty| ty != Type::NONE)
        }
        Storage::WideInt => value.ty(ctx) != Some(Type::I64),
        Storage::Tagged(_, inner) => loses_type(ctx, inner, value),
        Storage::List(inner) | Storage::Bracketed(inner) | Storage::Optional(inner) => {
            value.as_array(ctx).unwrap_or_default().iter().any(|&it| loses_type(ctx, inner, it))
        }
        _ => false,
    }
}
