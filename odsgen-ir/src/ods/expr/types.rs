//! The builtin functions that take types apart and change them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::class::Members;
use super::func::Call;
use super::make::shape_of;
use super::{Halt, List, Outcome, Require, Val};
use crate::ods::{BuiltinClass, Class, broadcast_shape};
use crate::{AffineMap, Attr, Context, FloatFormat, Type, TypeKind};

impl<'c> Call<'_, 'c> {
    /// The type that the first argument is or has.
    pub fn typed(self) -> Outcome<Type> {
        match *self.get(0)? {
            Val::Type(ty) => Ok(ty),
            Val::Value(value) => Ok(value.ty(self.ctx)),
            Val::Attr(attr) => attr.as_type(self.ctx).map_or_else(|| type_of(self.ctx, attr), Ok),
            _ => Err(Halt::Invalid),
        }
    }

    /// [`Self::typed`], for a function whose meaning for a dialect's type is in that dialect's code.
    pub fn builtin_type(self) -> Outcome<Type> {
        Some(self.typed()?).filter(|&ty| is_builtin(self.ctx, ty)).ok_or(Halt::Unknown)
    }

    /// Nothing is asked of the type of an optional operand that is not there.
    fn present_type(self) -> Outcome<Type> {
        if matches!(self.get(0)?, Val::Null) { Err(Halt::Unknown) } else { self.typed() }
    }

    pub fn type_of(self) -> Outcome<Val<'c>> {
        let ctx = self.ctx;
        match self.get(0)? {
            Val::List(List::Values(values)) => Ok(List::TypesOf(values).into()),
            Val::List(list) => list.iter(ctx).map(|it| Call { ctx, arguments: &[it] }.type_of()).collect(),
            // `getTypes` of a tuple type.
            &Val::Type(ty) => Ok(ty.as_tuple(ctx).map_or(ty.into(), |types| List::Types(types).into())),
            _ => self.present_type().map(Val::Type),
        }
    }

    pub fn class_of(self) -> Outcome<Val<'c>> {
        Ok(match self.typed()?.kind(self.ctx) {
            TypeKind::Dialect(instance) => instance.def.cpp_name.into(),
            TypeKind::Float(format) => format.name().into(),
            kind => FxBuildHasher.hash_one(std::mem::discriminant(kind)).cast_signed().into(),
        })
    }

    pub fn bit_width(self) -> Outcome<u32> {
        let ty = self.builtin_type()?;
        ty.integer_storage(self.ctx).map(|(width, _)| width).or(ty.bit_width(self.ctx)).require()
    }

    pub fn element_type(self) -> Outcome<Type> {
        let ty = self.typed()?;
        ty.as_complex(self.ctx).map_or_else(|| element_type(self.ctx, ty), Ok)
    }

    pub fn element_type_or_self(self) -> Outcome<Type> {
        let (ctx, ty) = (self.ctx, self.present_type()?);
        if !is_builtin(ctx, ty) && Class::Builtin(BuiltinClass::Shaped).has(ctx, &ty.into())? {
            return element_type(ctx, ty);
        }
        Ok(ty.element_type_or_self(ctx))
    }

    pub fn shape(self) -> Outcome<List<'c>> {
        let ty = self.typed()?;
        match ty.shape(self.ctx) {
            Some(shape) => Ok(List::Ints(shape)),
            None => parameter(self.ctx, ty, &["shape"])?.as_list(self.ctx).ok_or(Halt::Unknown),
        }
    }

    pub fn has_rank(self) -> Outcome<bool> {
        let ty = self.typed()?;
        if is_builtin(self.ctx, ty) { Ok(ty.shape(self.ctx).is_some()) } else { self.shape().map(|_| true) }
    }

    pub fn element_count(self) -> Outcome<i64> {
        let size = |size: Val<'c>| size.as_int(self.ctx).filter(|&size| size >= 0);
        self.shape()?.iter(self.ctx).try_fold(1i64, |count, it| count.checked_mul(size(it)?)).require()
    }

    /// A memref that keeps no layout has the identity.
    pub fn layout(self) -> Outcome<Attr> {
        let identity = || Ok(Attr::affine_map(self.ctx, AffineMap::identity(self.shape()?.len() as u32)));
        self.typed()?.layout(self.ctx).map_or_else(identity, Ok)
    }

    /// Of two types, or of two lists of sizes.
    pub fn compatible_shapes(self) -> Outcome<bool> {
        let ctx = self.ctx;
        let tensor = |index| Ok(Type::tensor(ctx, &shape_of(ctx, self.get(index)?)?, Type::I1));
        Ok(match self.typed() {
            Ok(ty) => ty.has_compatible_shape(ctx, self.ty(1)?),
            Err(_) => tensor(0)?.has_compatible_shape(ctx, tensor(1)?),
        })
    }

    pub fn strides(self) -> Outcome<Val<'c>> {
        let (ctx, ty) = (self.ctx, self.typed()?);
        match ty.strides_and_offset(ctx) {
            Some((strides, _)) => Ok(strides.into_iter().collect()),
            // The strides of a dialect's layout are in its own code.
            None if ty.layout(ctx).is_some_and(|it| it.as_affine_map(ctx).is_none()) => Err(Halt::Unknown),
            None => Ok(Val::Null),
        }
    }

    pub fn flattened(self) -> Outcome<Vec<Type>> {
        let (mut leaves, mut pending) = (Vec::new(), vec![self.typed()?]);
        while let Some(next) = pending.pop() {
            match next.as_tuple(self.ctx) {
                Some(members) => pending.extend(members.iter().rev()),
                None => leaves.push(next),
            }
        }
        Ok(leaves)
    }

    /// The type with the second argument as its element type, or as its shape.
    pub fn changed_type(self) -> Outcome<Type> {
        let (ctx, ty) = (self.ctx, self.builtin_type()?);
        match self.ty(1) {
            Ok(element) => Ok(ty.with_element_type(ctx, element)),
            Err(_) => ty.with_shape(ctx, &shape_of(ctx, self.get(1)?)?).require(),
        }
    }

    pub fn scale_element(self) -> Outcome<Option<Type>> {
        let (ctx, ty, scale) = (self.ctx, self.builtin_type()?, self.count(1)?);
        Ok(scale_width(ctx, element_type(ctx, ty)?, scale).map(|element| ty.with_element_type(ctx, element)))
    }

    pub fn broadcast(self) -> Outcome<Option<Type>> {
        Ok(broadcast(self.ctx, self.typed()?, self.ty(1)?))
    }
}

fn is_builtin(ctx: &Context, ty: Type) -> bool {
    !matches!(ty.kind(ctx), TypeKind::Dialect(_) | TypeKind::Opaque(_))
}

fn type_of(ctx: &Context, attr: Attr) -> Outcome<Type> {
    match (attr.as_instance(ctx), attr.as_dense_array(ctx)) {
        (Some(_), _) => attr.ty(ctx).ok_or(Halt::Unknown),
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
