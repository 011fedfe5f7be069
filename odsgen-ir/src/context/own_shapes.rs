//! The shapes of a dialect's own types, which are two of their parameters or else what `Shaped` says.

use crate::interfaces::DynShaped;
use crate::ods::{Literal, Store};
use crate::{Attr, Context, Instance, Type, TypeKind};

pub(crate) fn element_type(ctx: &Context, ty: Type, instance: &Instance) -> Option<Type> {
    match instance.def.shaped_by {
        Some((_, element)) => instance.params[element]?.as_type(ctx),
        None => Some(ty.cast::<DynShaped>(ctx)?.element_type(ctx)),
    }
}

pub(crate) fn shape<'c>(ctx: &'c Context, ty: Type, instance: &Instance) -> Option<&'c [i64]> {
    match instance.def.shaped_by {
        Some((shape, _)) => instance.params[shape]?.as_slice(ctx),
        None => Some(ty.cast::<DynShaped>(ctx).filter(|it| it.has_rank(ctx))?.shape(ctx)),
    }
}

/// `None` unless `ty` is a shaped type of a dialect's.
pub(crate) fn clone_with(ctx: &Context, ty: Type, sizes: Option<&[i64]>, new: Type) -> Option<Type> {
    let instance = ty.as_instance(ctx)?;
    let Some((shape, element)) = instance.def.shaped_by else {
        return Some(ty.cast::<DynShaped>(ctx)?.clone_with(ctx, sizes, new));
    };
    let mut instance = instance.clone();
    instance.params[element] = Some(Attr::from_type(ctx, new));
    if let Some(sizes) = sizes {
        instance.params[shape] = instance.def.parameters[shape].storage.store(ctx, Literal::from(sizes));
    }
    Some(Type::get(ctx, TypeKind::Dialect(instance)))
}
