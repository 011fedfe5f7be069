//! The builtin functions on attributes, ops, values, regions and blocks.

use super::func::Call;
use super::{Halt, List, Outcome, Require, Val};
use crate::{AffineMap, Attr, AttrKind, Op, Value};

impl<'c> Call<'_, 'c> {
    pub fn plain(self) -> Outcome<Val<'c>> {
        match self.get(0)? {
            Val::Attr(attr) if attr.as_opaque(self.ctx).is_some() => Err(Halt::Unknown),
            value => Ok(value.plain(self.ctx)),
        }
    }

    /// An integer attribute stands for its `APInt`, which has a width.
    pub fn content(self) -> Outcome<Val<'c>> {
        match self.attr(0) {
            Ok(attr) if attr.as_int(self.ctx).is_some() && attr.as_bool(self.ctx).is_none() => {
                Ok(attr.into())
            }
            _ => self.plain(),
        }
    }

    pub fn parameter(self) -> Outcome<Option<Attr>> {
        let instance = match self.ty(0) {
            Ok(ty) => ty.as_instance(self.ctx),
            Err(_) => self.attr(0)?.as_instance(self.ctx),
        };
        instance.ok_or(Halt::Unknown)?.params.get(self.count::<usize>(1)?).copied().require()
    }

    pub fn lookup(self) -> Outcome<Option<Attr>> {
        Ok(match self.get(0)? {
            Val::Op(op) => op.attr(self.ctx, self.text(1)?),
            _ => self.attr(0)?.lookup(self.ctx, self.text(1)?),
        })
    }

    pub fn map(self) -> Outcome<&'c AffineMap> {
        self.attr(0)?.as_affine_map(self.ctx).require()
    }

    pub fn dims_and_symbols(self) -> Outcome<(u32, u32)> {
        match self.attr(0)?.kind(self.ctx) {
            AttrKind::AffineMap(map) => Ok((map.dims, map.symbols)),
            AttrKind::IntegerSet(set) => Ok((set.dims, set.symbols)),
            _ => Err(Halt::Invalid),
        }
    }

    pub fn results(self) -> Outcome<Val<'c>> {
        Ok(match (self.get(0)?, self.ty(0).ok().and_then(|ty| ty.as_function(self.ctx))) {
            (Val::Op(op), _) => List::Values(op.results(self.ctx)).into(),
            (_, Some((_, results))) => List::Types(results).into(),
            // Affine expressions are not values, but they can be counted.
            _ => self.map()?.results.iter().map(|_| Val::Null).collect(),
        })
    }

    pub fn block_arguments(self) -> Outcome<&'c [Value]> {
        match self.get(0)? {
            Val::Block(block) => Ok(block.arguments(self.ctx)),
            Val::Region(region) => Ok(region.arguments(self.ctx)),
            _ => Err(Halt::Invalid),
        }
    }

    pub fn parent_op(self) -> Outcome<Option<Op>> {
        match self.get(0)? {
            Val::Op(op) => Ok(op.parent_op(self.ctx)),
            Val::Region(region) => Ok(region.parent_op(self.ctx)),
            Val::Block(block) => Ok(block.parent_op(self.ctx)),
            _ => Err(Halt::Invalid),
        }
    }

    pub fn value(self) -> Outcome<Value> {
        if let Val::Value(value) = *self.get(0)? { Ok(value) } else { Err(Halt::Invalid) }
    }

    pub fn users(self) -> Outcome<Val<'c>> {
        Ok(match self.get(0)? {
            Val::Op(op) => op.results(self.ctx).iter().flat_map(|value| value.users(self.ctx)).collect(),
            _ => self.value()?.users(self.ctx).collect(),
        })
    }
}
