//! The builtin functions that make types and attributes.

use super::{Halt, Outcome, Require, Val};
use crate::ods::Func;
use crate::{
    AffineMap, Attr, AttrKind, AttrList, Context, LocKind, Opaque, Shape, Signedness, Type, TypeKind,
    TypeList,
};

pub(super) fn call<'c>(func: Func, ctx: &'c Context, arguments: &[Val<'c>]) -> Outcome<Val<'c>> {
    let ty = |value: &Val| value.as_type(ctx).require();
    let types = |list: &Val<'c>| elements::<_, TypeList>(ctx, list, |it| ty(&it));
    let numbers =
        |element: Type, list: &Val<'c>| elements::<_, AttrList>(ctx, list, |it| number(ctx, element, &it));
    let count = |value: &Val<'c>| value.as_int(ctx).and_then(|it| u32::try_from(it).ok()).require();
    let made = match (func, arguments) {
        (Func::IntegerType, [width, signedness]) => {
            let all = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
            Type::integer(ctx, count(width)?, *all.get(count(signedness)? as usize).require()?)
        }
        (Func::VectorType, [shape, element, scalable]) => {
            let scalable: Vec<_> = elements(ctx, scalable, |it| Ok(it.plain(ctx).is_true()))?;
            Type::scalable_vector(ctx, &shape_of(ctx, shape)?, &scalable, ty(element)?)
        }
        (Func::TensorType, [Val::Null, element, _]) => Type::unranked_tensor(ctx, ty(element)?),
        (Func::TensorType, [shape, element, encoding]) => {
            Type::encoded_tensor(ctx, &shape_of(ctx, shape)?, ty(element)?, encoding.as_attr())
        }
        (Func::MemRefType, [shape, element, layout, space]) => {
            let space = space.as_attr().or_else(|| number(ctx, Type::I64, space).ok());
            match shape {
                Val::Null => Type::unranked_memref(ctx, ty(element)?, space),
                _ => Type::memref_with(ctx, &shape_of(ctx, shape)?, ty(element)?, layout.as_attr(), space),
            }
        }
        (Func::ComplexType, [part]) => Type::complex(ctx, ty(part)?),
        (Func::TupleType, [members]) => Type::tuple(ctx, &types(members)?),
        (Func::FunctionType, [inputs, results]) => Type::function(ctx, &types(inputs)?, &types(results)?),
        (Func::OpaqueType, [dialect, body]) => {
            let text = Opaque::new(ctx, dialect.as_str(ctx).require()?, body.as_str(ctx).require()?);
            return Ok(Type::get(ctx, TypeKind::Opaque(text)).into());
        }

        (Func::ToAttr, [value]) => return Ok(to_attr(ctx, value)?.into()),
        (Func::NumberAttr, [of, value]) => return Ok(number(ctx, ty(of)?, value)?.into()),
        (Func::NumbersAttr, [of, list]) => return Ok(Attr::array(ctx, &numbers(ty(of)?, list)?).into()),
        (Func::UnitAttr, []) => return Ok(Attr::UNIT.into()),
        (Func::UnknownLoc, []) => return Ok(Attr::get(ctx, AttrKind::Loc(LocKind::Unknown)).into()),
        (Func::EmptyDictionary, []) => return Ok(Attr::EMPTY_DICTIONARY.into()),
        (Func::SymbolRefAttr, [name]) => return Ok(Attr::symbol_ref(ctx, name.as_str(ctx).require()?).into()),
        (Func::IdentityMap, [dims]) => {
            return Ok(Attr::affine_map(ctx, AffineMap::identity(count(dims)?)).into());
        }
        (Func::DenseArrayAttr, [of, list]) => {
            return Ok(Attr::dense_array_from_attrs(ctx, ty(of)?, &numbers(ty(of)?, list)?)
                .require()?
                .into());
        }
        (Func::DenseElementsAttr, [of, list]) => {
            let values = numbers(ty(of)?.element_type(ctx).require()?, list)?;
            return Ok(Attr::dense_from_attrs(ctx, ty(of)?, &values).require()?.into());
        }
        _ => return Err(Halt::Invalid),
    };
    checked(ctx, made)
}

/// A type that was made from the IR's own, and so may not be a valid one.
pub(super) fn checked<'c>(ctx: &Context, ty: Type) -> Outcome<Val<'c>> {
    ty.check(ctx).ok().require().map(|()| ty.into())
}

pub(super) fn shape_of<'c>(ctx: &'c Context, list: &Val<'c>) -> Outcome<Shape> {
    elements(ctx, list, |size| size.as_int(ctx).require())
}

/// Converts the elements of a list. As in C++, a single value is a list of one.
fn elements<'c, T, C: FromIterator<T>>(
    ctx: &'c Context,
    list: &Val<'c>,
    convert: impl Fn(Val<'c>) -> Outcome<T>,
) -> Outcome<C> {
    match list.as_list(ctx).filter(|_| !matches!(list, Val::Type(_))) {
        Some(list) => list.iter(ctx).map(convert).collect(),
        None => std::iter::once(list.clone()).map(convert).collect(),
    }
}

fn number<'c>(ctx: &'c Context, ty: Type, value: &Val<'c>) -> Outcome<Attr> {
    if ty.is_float(ctx) {
        return Ok(Attr::float(ctx, ty, value.as_float(ctx).require()?));
    }
    ty.integer_storage(ctx).require()?;
    Ok(Attr::int(ctx, ty, value.as_int(ctx).require()?))
}

fn to_attr<'c>(ctx: &'c Context, value: &Val<'c>) -> Outcome<Attr> {
    Ok(match *value {
        Val::Attr(attr) => attr,
        Val::Bool(truth) => Attr::bool(truth),
        Val::Str(text) => Attr::string(ctx, text),
        Val::Type(ty) => Attr::from_type(ctx, ty),
        Val::List(_) => Attr::array(ctx, &elements::<_, AttrList>(ctx, value, |it| to_attr(ctx, &it))?),
        _ => return Err(Halt::Invalid),
    })
}
