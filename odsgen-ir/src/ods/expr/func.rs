//! The builtin functions of expressions. Those on types are in [`types`], and constructors in [`make`].

use std::cmp::Ordering;

use easy_ext::ext;

use super::val::{enum_case, narrow, saturate};
use super::{Halt, List, Outcome, Require, Val, eval, make, types};
use crate::ods::Func;
use crate::{AttrKind, Context, TypeKind};

/// The IR chooses how often a value is repeated, and no op has more operands than this.
const MAX_REPEAT: usize = 1 << 24;

#[ext(Calls)]
pub(super) impl Func {
    fn call<'c>(self, ctx: &'c Context, arguments: &[Val<'c>]) -> Outcome<Val<'c>> {
        let group = match self as u8 {
            index if index < Self::Len as u8 => Self::number,
            index if index < Self::Plain as u8 => Self::list,
            index if index < Self::Part as u8 => Self::attribute,
            index if index < Self::TypeOf as u8 => Self::entity,
            index if index < Self::IntegerType as u8 => types::call,
            _ => make::call,
        };
        group(self, ctx, arguments)
    }

    fn number<'c>(self, ctx: &'c Context, arguments: &[Val<'c>]) -> Outcome<Val<'c>> {
        let (left, right) = match arguments {
            [only] => return self.bits(ctx, only).require(),
            [left, right] => (left, right),
            _ => return Err(Halt::Invalid),
        };
        // An absent optional is less than any value.
        let order = |test: fn(Ordering) -> bool| match (left, right) {
            (Val::Null, _) | (_, Val::Null) => {
                test(matches!(right, Val::Null).cmp(&matches!(left, Val::Null)))
            }
            _ => left.compare(right, ctx).is_some_and(test),
        };
        Ok(Val::Bool(match self {
            Self::Eq => left.equals(right, ctx),
            Self::Ne => !left.equals(right, ctx),
            Self::Lt => order(Ordering::is_lt),
            Self::Le => order(Ordering::is_le),
            Self::Gt => order(Ordering::is_gt),
            Self::Ge => order(Ordering::is_ge),
            _ => return self.arithmetic(ctx, left, right).require(),
        }))
    }

    fn arithmetic<'c>(self, ctx: &'c Context, left: &Val<'c>, right: &Val<'c>) -> Option<Val<'c>> {
        let Some((a, b)) = left.as_int(ctx).zip(right.as_int(ctx)) else {
            let (a, b) = left.as_float(ctx).zip(right.as_float(ctx))?;
            return Some(Val::Float(match self {
                Self::Add => a + b,
                Self::Sub => a - b,
                Self::Mul => a * b,
                Self::Div => a / b,
                _ => return None,
            }));
        };
        Some(Val::Int(match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::Div => a.checked_div(b)?,
            Self::Rem => a.checked_rem(b)?,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::BitAnd => a & b,
            Self::Shl => a.checked_shl(b.try_into().ok()?)?,
            Self::Shr => a.checked_shr(b.try_into().ok()?)?,
            _ => return None,
        }))
    }

    /// The functions of `APInt`, which read the bits of an integer attribute whatever its signedness.
    fn bits<'c>(self, ctx: &'c Context, value: &Val<'c>) -> Option<Val<'c>> {
        let attr = value.as_attr().map(|attr| enum_case(ctx, attr).unwrap_or(attr));
        let Some(AttrKind::Integer { ty, value }) = attr.map(|attr| attr.kind(ctx)) else {
            return Some(match (self, value.plain(ctx)) {
                (Self::IsPowerOfTwo, plain) => Val::Bool(plain.as_int(ctx)?.count_ones() == 1),
                (_, plain) => plain,
            });
        };
        let bits = value.wrapped(ty.integer_storage(ctx)?.0, self == Self::Signed);
        Some(match self {
            Self::Signed => saturate(&bits).into(),
            Self::Unsigned => narrow(&bits).into(),
            _ => Val::Bool(bits.to_big().magnitude().count_ones() == 1),
        })
    }

    fn list<'c>(self, ctx: &'c Context, arguments: &[Val<'c>]) -> Outcome<Val<'c>> {
        let index = |value: &Val<'c>| value.as_int(ctx).and_then(|it| usize::try_from(it).ok()).require();
        let (first, rest) = arguments.split_first().require()?;
        match (self, first, rest) {
            (Self::Len, Val::Region(region), _) => return Ok(region.blocks(ctx).count().into()),
            (Self::Len, Val::Attr(attr), _) if attr.is_elements(ctx) => {
                return types::call(Self::ElementCount, ctx, arguments);
            }
            (Self::Contains, Val::Attr(attr), _) if attr.as_dictionary(ctx).is_some() => {
                return Ok(Self::Lookup.attribute(ctx, arguments)?.is_true().into());
            }
            (Self::Contains, _, [part]) => {
                if let Some((text, part)) = first.as_str(ctx).zip(part.as_str(ctx)) {
                    return Ok(text.contains(part).into());
                }
            }
            (Self::Repeat, count, [element]) => {
                let count = Some(index(count)?).filter(|&count| count <= MAX_REPEAT).require()?;
                return Ok(match *element {
                    Val::Type(ty) => List::Repeated(ty, count).into(),
                    _ => std::iter::repeat_n(element.clone(), count).collect(),
                });
            }
            _ => {}
        }
        let list = first.as_list(ctx).require()?;
        let items = || list.iter(ctx);
        let mut pairs = items().zip(items().skip(1));
        let place = |at: &Val<'c>| Some(index(at)?).filter(|&at| at < list.len()).require();
        Ok(match (self, rest) {
            (Self::Len, []) => list.len().into(),
            (Self::At, [at]) => list.get(ctx, index(at)?).require()?,
            (Self::Slice, [start, count]) => {
                let start = index(start)?;
                list.slice(start..start.saturating_add(index(count)?)).require()?.into()
            }
            (Self::Contains, [wanted]) => items().any(|it| it.equals(wanted, ctx)).into(),
            (Self::Count, [wanted]) => items().filter(|it| it.equals(wanted, ctx)).count().into(),
            (Self::IsSorted, []) => pairs.all(|(a, b)| a.compare(&b, ctx) != Some(Ordering::Greater)).into(),
            (Self::AllEqual, []) => pairs.all(|(a, b)| a.equals(&b, ctx)).into(),
            (Self::FromRepeat, _) => {
                let start = pairs.position(|(a, b)| a.equals(&b, ctx)).unwrap_or(list.len());
                list.slice(start..list.len()).into()
            }
            (Self::Replace, [at, new]) => {
                let at = place(at)?;
                items().take(at).chain([new.clone()]).chain(items().skip(at + 1)).collect()
            }
            (Self::Remove, [at]) => {
                let at = place(at)?;
                items().take(at).chain(items().skip(at + 1)).collect()
            }
            _ => return Err(Halt::Invalid),
        })
    }

    fn attribute<'c>(self, ctx: &'c Context, arguments: &[Val<'c>]) -> Outcome<Val<'c>> {
        Ok(match (self, arguments) {
            // An integer attribute stands for its `APInt`, which has a width.
            (Self::Content, [Val::Attr(attr)])
                if attr.as_int(ctx).is_some() && attr.as_bool(ctx).is_none() =>
            {
                (*attr).into()
            }
            (Self::Plain | Self::Content, [Val::Attr(attr)]) if attr.as_opaque(ctx).is_some() => {
                return Err(Halt::Unknown);
            }
            (Self::Plain | Self::Content, [value]) => value.plain(ctx),
            (Self::Parameter, [owner, index]) => {
                let instance = match owner.as_type(ctx) {
                    Some(ty) => ty.as_instance(ctx),
                    None => owner.as_attr().require()?.as_instance(ctx),
                };
                let (instance, index) =
                    (instance.ok_or(Halt::Unknown)?, index.as_int(ctx).require()? as usize);
                (*instance.params.get(index).require()?).into()
            }
            (Self::Lookup, [Val::Op(op), name]) => op.attr(ctx, name.as_str(ctx).require()?).into(),
            (Self::Lookup, [Val::Attr(attr), name]) => attr.lookup(ctx, name.as_str(ctx).require()?).into(),
            // A memref has no layout if it is the identity.
            (Self::IsIdentity, [Val::Null]) => true.into(),
            (Self::IsIdentity, [Val::Attr(attr)]) => {
                attr.as_affine_map(ctx).is_some_and(|map| map.is_identity()).into()
            }
            (_, [Val::Attr(attr)]) => match (self, attr.kind(ctx)) {
                (Self::IsPermutation, AttrKind::AffineMap(map)) => map.is_permutation().into(),
                (Self::IsProjection, AttrKind::AffineMap(map)) => map.is_projected_permutation().into(),
                (Self::DimCount, AttrKind::AffineMap(map)) => map.dims.into(),
                (Self::DimCount, AttrKind::IntegerSet(set)) => set.dims.into(),
                (Self::SymbolCount, AttrKind::AffineMap(map)) => map.symbols.into(),
                (Self::SymbolCount, AttrKind::IntegerSet(set)) => set.symbols.into(),
                _ => return Err(Halt::Invalid),
            },
            _ => return Err(Halt::Invalid),
        })
    }

    fn entity<'c>(self, ctx: &'c Context, arguments: &[Val<'c>]) -> Outcome<Val<'c>> {
        let values = |values| Val::List(List::Values(values));
        Ok(match (self, arguments) {
            (Self::Part, &[Val::Op(op), Val::Str(name)]) => eval::named_part(ctx, op, name).require()?,
            (Self::Operands, [Val::Op(op)]) => values(op.operands(ctx)),
            (Self::Results, [Val::Op(op)]) => values(op.results(ctx)),
            (Self::Results, [other]) => match (other.as_type(ctx).map(|ty| ty.kind(ctx)), other.as_attr()) {
                (Some(TypeKind::Function { results, .. }), _) => List::Types(results).into(),
                // Affine expressions are not values, but they can be counted.
                (_, attr) => {
                    attr.require()?.as_affine_map(ctx).require()?.results.iter().map(|_| Val::Null).collect()
                }
            },
            (Self::Regions, [Val::Op(op)]) => op.regions(ctx).iter().copied().collect(),
            (Self::Successors, [Val::Op(op)]) => op.successors(ctx).iter().copied().collect(),
            (Self::Arguments, [Val::Block(block)]) => values(block.arguments(ctx)),
            (Self::Arguments, [Val::Region(region)]) => {
                values(region.blocks(ctx).next().map_or(&[], |it| it.arguments(ctx)))
            }
            (Self::ParentOp, [Val::Op(op)]) => op.parent_op(ctx).into(),
            (Self::ParentOp, [Val::Region(region)]) => region.parent_op(ctx).into(),
            (Self::ParentOp, [Val::Block(block)]) => block.parent_op(ctx).into(),
            (Self::DefiningOp, [Val::Value(value)]) => value.defining_op(ctx).into(),
            (Self::Users, [Val::Value(value)]) => value.users(ctx).collect(),
            (Self::Users, [Val::Op(op)]) => {
                op.results(ctx).iter().flat_map(|value| value.users(ctx)).collect()
            }
            (Self::Name, [Val::Op(op)]) => op.name(ctx).into(),
            _ => return Err(Halt::Invalid),
        })
    }
}
