//! The builtin functions that make types and attributes.

use super::func::Call;
use super::ranges::MAX_REPEAT;
use super::{Halt, List, Outcome, Require, Val};
use crate::{Attr, AttrList, Context, Int, Opaque, Shape, Signedness, Type, TypeKind, TypeList};

impl Call<'_, '_> {
    pub fn types(self, index: usize) -> Outcome<TypeList> {
        elements(self.ctx, self.get(index)?, |it| it.as_type(self.ctx).require())
    }

    /// The second argument, as attributes of a type.
    pub fn numbers(self, ty: Type) -> Outcome<AttrList> {
        elements(self.ctx, self.get(1)?, |it| number(self.ctx, ty, &it))
    }

    pub fn integer_type(self) -> Outcome<Type> {
        let all = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
        Ok(Type::integer(self.ctx, self.count(0)?, *all.get(self.count::<usize>(1)?).require()?))
    }

    pub fn vector_type(self) -> Outcome<Type> {
        let ctx = self.ctx;
        let scalable: Vec<_> = elements(ctx, self.get(2)?, |it| Ok(it.plain(ctx).is_true()))?;
        Ok(Type::scalable_vector(ctx, &shape_of(ctx, self.get(0)?)?, &scalable, self.ty(1)?))
    }

    pub fn tensor_type(self) -> Outcome<Type> {
        let (ctx, element, encoding) = (self.ctx, self.ty(1)?, self.get(2)?.as_attr());
        Ok(match self.get(0)? {
            Val::Null => Type::unranked_tensor(ctx, element),
            shape => Type::encoded_tensor(ctx, &shape_of(ctx, shape)?, element, encoding),
        })
    }

    pub fn memref_type(self) -> Outcome<Type> {
        let (ctx, element, layout, space) = (self.ctx, self.ty(1)?, self.get(2)?.as_attr(), self.get(3)?);
        let space = space.as_attr().or_else(|| number(ctx, Type::I64, space).ok());
        Ok(match self.get(0)? {
            Val::Null => Type::unranked_memref(ctx, element, space),
            shape => Type::memref_with(ctx, &shape_of(ctx, shape)?, element, layout, space),
        })
    }

    pub fn opaque_type(self) -> Outcome<Type> {
        Ok(Type::get(self.ctx, TypeKind::Opaque(Opaque::new(self.ctx, self.text(0)?, self.text(1)?))))
    }

    pub fn dense_array(self) -> Outcome<Attr> {
        Attr::dense_array_from_attrs(self.ctx, self.ty(0)?, &self.numbers(self.ty(0)?)?).require()
    }

    pub fn dense_elements(self) -> Outcome<Attr> {
        let values = self.numbers(self.ty(0)?.element_type(self.ctx).require()?)?;
        Attr::dense_from_attrs(self.ctx, self.ty(0)?, &values).require()
    }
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
        Some(List::Splat(_, count)) if count > MAX_REPEAT => Err(Halt::Invalid),
        Some(list) => list.iter(ctx).map(convert).collect(),
        None => std::iter::once(list.clone()).map(convert).collect(),
    }
}

/// A plain integer is extended with zeros to a type that is wider than 64 bits, unless that is signed.
pub(super) fn number<'c>(ctx: &'c Context, ty: Type, value: &Val<'c>) -> Outcome<Attr> {
    let attr = value.as_attr();
    if let Some(attr) = attr.filter(|attr| attr.ty(ctx) == Some(ty)) {
        return Ok(attr);
    }
    if ty.is_float(ctx) {
        return Ok(Attr::float(ctx, ty, value.as_float(ctx).require()?));
    }
    let is_signed = ty.integer_storage(ctx).require()?.1 == Signedness::Signed;
    let bits = match attr.and_then(|attr| attr.as_int(ctx)) {
        Some(bits) => bits.clone(),
        None => Int::from(value.as_int(ctx).require()?).wrapped(64, is_signed),
    };
    Ok(Attr::wide_int(ctx, ty, bits))
}

pub(super) fn to_attr<'c>(ctx: &'c Context, value: &Val<'c>) -> Outcome<Attr> {
    Ok(match *value {
        Val::Attr(attr) => attr,
        Val::Bool(truth) => Attr::bool(truth),
        Val::Str(text) => Attr::string(ctx, text),
        Val::Type(ty) => Attr::from_type(ctx, ty),
        Val::List(_) => Attr::array(ctx, &elements::<_, AttrList>(ctx, value, |it| to_attr(ctx, &it))?),
        _ => return Err(Halt::Invalid),
    })
}
