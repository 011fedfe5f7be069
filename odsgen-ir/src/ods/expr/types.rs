//! The builtin functions that take types apart and change them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::class::Members;
use super::make::{checked, shape_of};
use super::{Halt, List, Outcome, Require, Val};
use crate::ods::type_traits::{broadcast_shape, shapes_are_compatible};
use crate::ods::{BuiltinClass, Class, Func, Instances};
use crate::{Attr, Context, FloatFormat, Type, TypeKind};

pub(super) fn call<'c>(func: Func, ctx: &'c Context, arguments: &[Val<'c>]) -> Outcome<Val<'c>> {
    let (first, rest) = arguments.split_first().require()?;
    let ty = match (func, first) {
        (Func::TypeOf, Val::List(List::Values(values))) => return Ok(List::TypesOf(values).into()),
        (Func::TypeOf, Val::List(list)) => return list.iter(ctx).map(|it| call(func, ctx, &[it])).collect(),
        // Nothing is asked of the type of an optional operand that is not there.
        (Func::TypeOf | Func::ElementTypeOrSelf, Val::Null) => return Err(Halt::Unknown),
        (_, Val::Type(ty)) => *ty,
        (_, Val::Value(value)) => value.ty(ctx),
        (_, Val::Attr(attr)) => attr.as_type(ctx).map_or_else(|| type_of(ctx, *attr), Ok)?,
        _ => return Err(Halt::Invalid),
    };
    let other = || rest.first().and_then(|it| it.as_type(ctx)).require();
    Ok(match (func, ty.kind(ctx)) {
        // `getTypes` of a tuple type.
        (Func::TypeOf, TypeKind::Tuple(types)) if matches!(first, Val::Type(_)) => List::Types(types).into(),
        (Func::TypeOf, _) => ty.into(),
        (Func::ClassOf, TypeKind::Dialect(instance)) => instance.def.cpp_name.into(),
        (Func::ClassOf, TypeKind::Float(format)) => format.name().into(),
        (Func::ClassOf, kind) => FxBuildHasher.hash_one(std::mem::discriminant(kind)).cast_signed().into(),
        (Func::Signedness, _) => ty.as_integer(ctx).map(|(_, signedness)| signedness as i64).into(),
        (Func::BitWidth | Func::Inputs, TypeKind::Dialect(_) | TypeKind::Opaque(_)) => {
            return Err(Halt::Unknown);
        }
        (Func::BitWidth, _) => {
            ty.integer_storage(ctx).map(|(width, _)| width).or(ty.bit_width(ctx)).require()?.into()
        }
        (Func::ElementType, TypeKind::Complex(part)) => (*part).into(),
        (Func::ElementType, _) => element_type(ctx, ty)?.into(),
        (Func::ElementTypeOrSelf, TypeKind::Dialect(_) | TypeKind::Opaque(_))
            if Class::Builtin(BuiltinClass::Shaped).has(ctx, &ty.into())? =>
        {
            element_type(ctx, ty)?.into()
        }
        (Func::ElementTypeOrSelf, _) => ty.element_type_or_self(ctx).into(),
        (Func::Shape, _) => shape(ctx, ty)?.into(),
        (Func::HasRank, TypeKind::Dialect(_) | TypeKind::Opaque(_)) => shape(ctx, ty).map(|_| true)?.into(),
        (Func::HasRank, _) => ty.shape(ctx).is_some().into(),
        (Func::ElementCount, _) => {
            let size = |size: Val<'c>| size.as_int(ctx).filter(|&size| size >= 0);
            shape(ctx, ty)?
                .iter(ctx)
                .try_fold(1i64, |count, it| count.checked_mul(size(it)?))
                .require()?
                .into()
        }
        (Func::ScalableDims, _) => List::Bools(ty.scalable_dims(ctx)).into(),
        (Func::Encoding, _) => ty.encoding(ctx).into(),
        (Func::MemorySpace, _) => ty.memory_space(ctx).into(),
        (Func::Layout, _) => ty.layout(ctx).into(),
        (Func::Strides, _) => match ty.strides_and_offset(ctx) {
            Some((strides, _)) => strides.into_iter().collect(),
            // The strides of a dialect's layout are in its own code.
            None if ty.layout(ctx).is_some_and(|it| it.as_affine_map(ctx).is_none()) => {
                return Err(Halt::Unknown);
            }
            None => Val::Null,
        },
        (Func::Inputs, TypeKind::Function { inputs, .. }) => List::Types(inputs).into(),
        (Func::Flattened, _) => flattened(ctx, ty).into(),
        (
            Func::With | Func::WithElementType | Func::ScaleElement,
            TypeKind::Dialect(_) | TypeKind::Opaque(_),
        ) => {
            return Err(Halt::Unknown);
        }
        (Func::With | Func::WithElementType, _) => match other() {
            Ok(element) => checked(ctx, ty.with_element_type(ctx, element))?,
            Err(_) => checked(ctx, ty.with_shape(ctx, &shape_of(ctx, rest.first().require()?)?).require()?)?,
        },
        (Func::ScaleElement, _) => {
            let scale = rest.first().and_then(|it| u32::try_from(it.as_int(ctx)?).ok()).require()?;
            let scaled = scale_width(ctx, element_type(ctx, ty)?, scale);
            scaled.map(|element| ty.with_element_type(ctx, element)).into()
        }
        (Func::Broadcast, _) => broadcast(ctx, ty, other()?).into(),
        (Func::CompatibleShapes, _) => {
            let other = other()?;

            let shapes = ty.shape(ctx).zip(other.shape(ctx));
            let dims_fit = shapes.is_none_or(|(a, b)| shapes_are_compatible(a, b));
            (ty.is_shaped(ctx) == other.is_shaped(ctx) && dims_fit).into()
        }
        _ => return Err(Halt::Invalid),
    })
}

fn type_of(ctx: &Context, attr: Attr) -> Outcome<Type> {
    match (attr.as_instance(ctx), attr.as_dense_array(ctx)) {
        (Some(instance), _) => instance.def.self_type(ctx, &instance.params).ok_or(Halt::Unknown),
        (_, Some(array)) => Ok(Type::tensor(ctx, &[array.len(ctx) as i64], array.element_type())),
        _ => attr.ty(ctx).require(),
    }
}

/// The parameter in which a dialect's shaped type keeps what a builtin one has.
fn parameter<'c>(ctx: &'c Context, ty: Type, names: &[&str]) -> Outcome<Val<'c>> {
    match ty.kind(ctx) {
        TypeKind::Dialect(instance) => {
            let index =
                names.iter().find_map(|name| instance.def.parameter_index(name)).ok_or(Halt::Unknown)?;
            Ok(instance.params[index].into())
        }
        TypeKind::Opaque(_) => Err(Halt::Unknown),
        _ => Err(Halt::Invalid),
    }
}

fn element_type(ctx: &Context, ty: Type) -> Outcome<Type> {
    match ty.element_type(ctx) {
        Some(element) => Ok(element),
        None => parameter(ctx, ty, &["elementType", "element_type"])?.as_type(ctx).ok_or(Halt::Unknown),
    }
}

fn shape(ctx: &Context, ty: Type) -> Outcome<List<'_>> {
    match ty.shape(ctx) {
        Some(shape) => Ok(List::Ints(shape)),
        None => parameter(ctx, ty, &["shape"])?.as_list(ctx).ok_or(Halt::Unknown),
    }
}

fn flattened(ctx: &Context, ty: Type) -> Vec<Type> {
    let (mut leaves, mut pending) = (Vec::new(), vec![ty]);
    while let Some(next) = pending.pop() {
        match next.as_tuple(ctx) {
            Some(members) => pending.extend(members.iter().rev()),
            None => leaves.push(next),
        }
    }
    leaves
}

fn scale_width(ctx: &Context, element: Type, scale: u32) -> Option<Type> {
    match (element.kind(ctx), scale) {
        (_, 0) => None,
        (&TypeKind::Integer { width, signedness }, _) => {
            let width = width.checked_mul(scale).filter(|&width| width <= Type::MAX_INTEGER_WIDTH)?;
            Some(Type::integer(ctx, width, signedness))
        }
        (TypeKind::Float(FloatFormat::F16 | FloatFormat::BF16), 2) => Some(Type::F32),
        (TypeKind::Float(FloatFormat::F16 | FloatFormat::BF16), 4)
        | (TypeKind::Float(FloatFormat::F32), 2) => Some(Type::F64),
        _ => None,
    }
}

/// The type that both broadcast to.
fn broadcast(ctx: &Context, a: Type, b: Type) -> Option<Type> {
    let element = Some(a.element_type_or_self(ctx)).filter(|&it| it == b.element_type_or_self(ctx))?;
    let (is_vector, is_tensor) = (a.is_vector(ctx) || b.is_vector(ctx), a.is_tensor(ctx) || b.is_tensor(ctx));
    if is_vector == is_tensor {
        return (!is_vector).then_some(element);
    }
    if [a, b].iter().any(|ty| ty.is_tensor(ctx) && ty.shape(ctx).is_none()) {
        return Some(Type::unranked_tensor(ctx, element));
    }
    let shape = broadcast_shape(a.shape(ctx).unwrap_or_default(), b.shape(ctx).unwrap_or_default())?;
    Some(if is_vector { Type::vector(ctx, &shape, element) } else { Type::tensor(ctx, &shape, element) })
}
