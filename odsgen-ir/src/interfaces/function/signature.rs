//! Editing the signature of a function. Its calls and its returns are left to the caller.

use super::{ARG_ATTRS, DynFunctionLike, FUNCTION_TYPE, RES_ATTRS, dictionaries};
use crate::ods::Handle;
use crate::{Attr, Context, Op, Result, Type, Value};

/// A type in a new signature, with the position in the old one whose attributes it takes.
type Entry = (Type, Option<usize>);

fn unchanged(types: &[Type]) -> Vec<Entry> {
    types.iter().enumerate().map(|(index, &ty)| (ty, Some(index))).collect()
}

impl DynFunctionLike {
    /// Sets the types of its arguments and results. Each comes with the old position whose attributes it takes.
    /// The body does not change. Fails if its type [cannot say](super::FunctionLike::type_with) that signature.
    pub fn set_signature(self, ctx: &mut Context, arguments: &[Entry], results: &[Entry]) -> Result<()> {
        let op = self.base();
        let [inputs, outputs] =
            [arguments, results].map(|list| list.iter().map(|it| it.0).collect::<Vec<_>>());
        let ty = self.type_with(ctx, &inputs, &outputs);
        let ty = ty.ok_or_else(|| op.error(ctx, "has a type that cannot take this signature"))?;
        op.set_attr(ctx, FUNCTION_TYPE, Attr::from_type(ctx, ty));
        remap_attrs(op, ctx, ARG_ATTRS, arguments.iter().map(|it| it.1));
        remap_attrs(op, ctx, RES_ATTRS, results.iter().map(|it| it.1));
        Ok(())
    }

    /// Inserts an argument, and gives its value if there is a body.
    pub fn insert_argument(
        self,
        ctx: &mut Context,
        index: usize,
        ty: impl Into<Type>,
    ) -> Result<Option<Value>> {
        let ty = ty.into();
        let mut arguments = unchanged(self.argument_types(ctx));
        arguments.insert(index, (ty, None));
        self.set_signature(ctx, &arguments, &unchanged(self.return_types(ctx)))?;
        let (entry, loc) = (self.callable_region(ctx).and_then(|body| body.entry(ctx)), self.loc(ctx));
        Ok(entry.map(|entry| entry.insert_argument(ctx, index, ty, loc)))
    }

    /// Erases the arguments whose positions `is_chosen` accepts. Fails, and changes nothing, if one is used.
    pub fn erase_arguments(self, ctx: &mut Context, is_chosen: impl Fn(usize) -> bool) -> Result<()> {
        let entry = self.callable_region(ctx).and_then(|body| body.entry(ctx));
        let values = entry.map_or(&[][..], |entry| entry.arguments(ctx));
        let chosen: Vec<_> = (0..values.len()).filter(|&index| is_chosen(index)).collect();
        if let Some(index) = chosen.iter().find(|&&index| !values[index].is_unused(ctx)) {
            return Err(self.error(ctx, format!("cannot lose argument #{index}, which is used")));
        }
        let mut arguments = unchanged(self.argument_types(ctx));
        arguments.retain(|it| !it.1.is_some_and(&is_chosen));
        self.set_signature(ctx, &arguments, &unchanged(self.return_types(ctx)))?;
        entry.inspect(|entry| chosen.iter().rev().for_each(|&index| entry.erase_argument(ctx, index)));
        Ok(())
    }

    /// Inserts a result.
    pub fn insert_result(self, ctx: &mut Context, index: usize, ty: impl Into<Type>) -> Result<()> {
        let mut results = unchanged(self.return_types(ctx));
        results.insert(index, (ty.into(), None));
        self.set_signature(ctx, &unchanged(self.argument_types(ctx)), &results)
    }

    /// Erases the results whose positions `is_chosen` accepts.
    pub fn erase_results(self, ctx: &mut Context, is_chosen: impl Fn(usize) -> bool) -> Result<()> {
        let mut results = unchanged(self.return_types(ctx));
        results.retain(|it| !it.1.is_some_and(&is_chosen));
        self.set_signature(ctx, &unchanged(self.argument_types(ctx)), &results)
    }
}

/// Rearranges the [`ARG_ATTRS`] or [`RES_ATTRS`] of a function or a call. `origins` has the old position, if any,
/// of each new entry.
pub fn remap_attrs(op: Op, ctx: &mut Context, name: &str, origins: impl Iterator<Item = Option<usize>>) {
    let Some(old) = dictionaries(op, ctx, name) else { return };
    let empty = Attr::dictionary(ctx, &[]);
    let new: Vec<_> =
        origins.map(|origin| origin.and_then(|at| old.get(at).copied()).unwrap_or(empty)).collect();
    if new.iter().all(|&it| it == empty) {
        op.remove_attr(ctx, name);
    } else {
        op.set_attr(ctx, name, Attr::array(ctx, &new));
    }
}
