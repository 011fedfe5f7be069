//! The builtin functions of expressions: what each one does, in one table.

use std::cmp::Ordering;

use super::make::checked;
use super::{Halt, List, Outcome, Require, Val};
use crate::ods::Func;
use crate::{AffineMap, Attr, Context, Loc, Op, Type};

/// The arguments of a function. One that is missing or of the wrong kind makes the call [`Halt::Invalid`].
#[derive(Clone, Copy)]
pub(super) struct Call<'a, 'c> {
    pub ctx: &'c Context,
    pub arguments: &'a [Val<'c>],
}

pub(super) fn call<'c>(func: Func, ctx: &'c Context, arguments: &[Val<'c>]) -> Outcome<Val<'c>> {
    let it = Call { ctx, arguments };
    Ok(match func {
        Func::Eq => it.get(0)?.equals(it.get(1)?, ctx).into(),
        Func::Ne => (!it.get(0)?.equals(it.get(1)?, ctx)).into(),
        Func::Present => Some(it.get(0)?).filter(|it| !matches!(it, Val::Null)).require()?.clone(),

        Func::Compute(operator, ty) => it.compute(operator, ty)?,
        Func::Convert(from, to) => from.convert(it.number(0)?, to).require()?.into(),
        Func::Negate => it.negate()?,
        Func::IsNegative => it.is_negative()?.into(),
        Func::Simplest => it.simplest()?,

        Func::Bits(operator, is_signed) => it.compute_bits(operator, is_signed)?,
        Func::Resize(is_signed) => it.resize(is_signed)?,
        Func::Signed => it.extended(true)?.into(),
        Func::Unsigned => it.extended(false)?.into(),
        Func::ActiveBits => it.magnitude()?.bits().cast_signed().into(),
        Func::OneBits => it.magnitude()?.count_ones().cast_signed().into(),

        Func::Len => it.len()?,
        Func::At => it.list(0)?.get(ctx, it.count(1)?).require()?,
        Func::Slice => it.slice()?,
        Func::Contains => it.contains()?.into(),
        Func::Count => it.count_matches()?.into(),
        Func::IsSorted => it.neighbours()?.all(|(a, b)| a.compare(&b, ctx) != Some(Ordering::Greater)).into(),
        Func::AllEqual => it.neighbours()?.all(|(a, b)| a.equals(&b, ctx)).into(),
        Func::FromRepeat => it.tail_from_repeat()?,
        Func::Repeat => it.repeat()?,
        Func::Replace => it.splice(Some(it.get(2)?.clone()))?,
        Func::Remove => it.splice(None)?,

        Func::Plain => it.plain()?,
        Func::Content => it.content()?,
        Func::Parameter => it.parameter()?.into(),
        Func::Lookup => it.lookup()?.into(),
        Func::AffineMap => it.layout_map()?.into(),
        Func::IsIdentity => it.map()?.is_identity().into(),
        Func::IsPermutation => it.map()?.is_permutation().into(),
        Func::IsProjection => it.map()?.is_projected_permutation().into(),
        Func::DimCount => it.dims_and_symbols()?.0.into(),
        Func::SymbolCount => it.dims_and_symbols()?.1.into(),

        Func::Part => super::eval::named_part(ctx, it.op()?, it.text(1)?).require()?,
        Func::SlotOrDefault => it.slot_or_default()?.into(),
        Func::Operands => List::Values(it.op()?.operands(ctx)).into(),
        Func::Results => it.results()?,
        Func::Regions => it.op()?.regions(ctx).iter().copied().collect(),
        Func::Successors => it.op()?.successors(ctx).iter().copied().collect(),
        Func::Arguments => List::Values(it.block_arguments()?).into(),
        Func::ParentOp => it.parent_op()?.into(),
        Func::DefiningOp => it.value()?.defining_op(ctx).into(),
        Func::Users => it.users()?,
        Func::Name => it.op()?.name(ctx).into(),

        Func::TypeOf => it.type_of()?,
        Func::ClassOf => it.class_of()?,
        Func::Signedness => it.typed()?.as_integer(ctx).map(|(_, signedness)| signedness as i64).into(),
        Func::BitWidth => it.bit_width()?.into(),
        Func::ElementType => it.element_type()?.into(),
        Func::ElementTypeOrSelf => it.element_type_or_self()?.into(),
        Func::Shape if it.typed()?.is_shaped(ctx) && !it.has_rank()? => List::Ints(&[]).into(),
        Func::Shape => it.shape()?.into(),
        Func::Rank => it.shape()?.len().into(),
        Func::HasRank => it.has_rank()?.into(),
        Func::ElementCount => it.element_count()?.into(),
        Func::ScalableDims => List::Bools(it.typed()?.scalable_dims(ctx)).into(),
        Func::Encoding => it.typed()?.encoding(ctx).into(),
        Func::MemorySpace => it.typed()?.memory_space(ctx).into(),
        Func::Layout => it.layout()?.into(),
        Func::Strides => it.strides()?,
        Func::Inputs => List::Types(it.builtin_type()?.as_function(ctx).require()?.0).into(),
        Func::Flattened => it.flattened()?.into(),
        Func::With | Func::WithElementType => checked(ctx, it.changed_type()?)?,
        Func::ScaleElement => it.scale_element()?.into(),
        Func::Broadcast => it.broadcast()?.into(),
        Func::CompatibleShapes => it.compatible_shapes()?.into(),

        Func::IntegerType => checked(ctx, it.integer_type()?)?,
        Func::VectorType => checked(ctx, it.vector_type()?)?,
        Func::TensorType => checked(ctx, it.tensor_type()?)?,
        Func::MemRefType => checked(ctx, it.memref_type()?)?,
        Func::ComplexType => checked(ctx, Type::complex(ctx, it.ty(0)?))?,
        Func::TupleType => Type::tuple(ctx, &it.types(0)?).into(),
        Func::FunctionType => Type::function(ctx, &it.types(0)?, &it.types(1)?).into(),
        Func::OpaqueType => it.opaque_type()?.into(),
        Func::ToAttr => super::make::to_attr(ctx, it.get(0)?)?.into(),
        Func::StringAttr => Attr::string(ctx, it.text(0)?).into(),
        Func::NumberAttr => super::make::number(ctx, it.ty(0)?, it.get(1)?)?.into(),
        Func::NumbersAttr => Attr::array(ctx, &it.numbers(it.ty(0)?)?).into(),
        Func::UnitAttr => Attr::UNIT.into(),
        Func::UnknownLoc => Loc::UNKNOWN.to_attr(ctx).into(),
        Func::EmptyDictionary => Attr::EMPTY_DICTIONARY.into(),
        Func::SymbolRefAttr => Attr::symbol_ref(ctx, it.text(0)?).into(),
        Func::DenseArrayAttr => it.dense_array()?.into(),
        Func::DenseElementsAttr => it.dense_elements()?.into(),
        Func::IdentityMap => Attr::affine_map(ctx, AffineMap::identity(it.count(0)?)).into(),
    })
}

impl<'a, 'c> Call<'a, 'c> {
    pub fn get(self, index: usize) -> Outcome<&'a Val<'c>> {
        self.arguments.get(index).ok_or(Halt::Invalid)
    }

    pub fn int(self, index: usize) -> Outcome<i64> {
        self.get(index)?.as_int(self.ctx).require()
    }

    pub fn count<T: TryFrom<i64>>(self, index: usize) -> Outcome<T> {
        self.int(index)?.try_into().ok().require()
    }

    pub fn text(self, index: usize) -> Outcome<&'c str> {
        self.get(index)?.as_str(self.ctx).require()
    }

    pub fn ty(self, index: usize) -> Outcome<Type> {
        self.get(index)?.as_type(self.ctx).require()
    }

    pub fn attr(self, index: usize) -> Outcome<Attr> {
        self.get(index)?.as_attr().require()
    }

    pub fn list(self, index: usize) -> Outcome<List<'c>> {
        self.get(index)?.as_list(self.ctx).require()
    }

    pub fn op(self) -> Outcome<Op> {
        if let Val::Op(op) = *self.get(0)? { Ok(op) } else { Err(Halt::Invalid) }
    }
}
