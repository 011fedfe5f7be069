//! The builtin functions on attributes, ops, values, regions and blocks.

use super::func::Call;
use super::{Halt, List, Outcome, Require, Val};
use crate::ods::SlotDefaults;
use crate::{AffineExpr, AffineMap, Attr, AttrKind, DYNAMIC, Op, Value};

impl<'c> Call<'_, 'c> {
    pub fn plain(self) -> Outcome<Val<'c>> {
        match self.get(0)? {
            Val::Attr(attr) if attr.as_opaque(self.ctx).is_some() => Err(Halt::Unknown),
            value => Ok(value.plain(self.ctx)),
        }
    }

    /// The attribute of a number stands for its `APInt` or `APFloat`.
    pub fn content(self) -> Outcome<Val<'c>> {
        let is_wide = self.is_ap_int(0) && self.attr(0)?.as_bool(self.ctx).is_none();
        if is_wide || self.ap_float(0).is_some() { self.get(0).cloned() } else { self.plain() }
    }

    pub fn parameter(self) -> Outcome<Option<Attr>> {
        let instance = match self.ty(0) {
            Ok(ty) => ty.as_instance(self.ctx),
            Err(_) => self.attr(0)?.as_instance(self.ctx),
        };
        instance.ok_or(Halt::Unknown)?.params.get(self.count::<usize>(1)?).copied().require()
    }

    pub fn slot_or_default(self) -> Outcome<Attr> {
        let (ctx, op, index) = (self.ctx, self.op()?, self.count::<usize>(1)?);
        let slot = op.def(ctx).and_then(|def| def.attributes.get(index)).require()?;
        op.slots(ctx).get(index).copied().flatten().or_else(|| slot.default(ctx)).ok_or(Halt::Unknown)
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

    /// The map of a memref's layout, in which each dynamic number is a symbol. A dialect's is in its own code.
    pub fn layout_map(self) -> Outcome<Attr> {
        let (strides, offset) = match self.attr(0)?.kind(self.ctx) {
            AttrKind::AffineMap(_) => return self.attr(0),
            AttrKind::Strided { strides, offset } => (strides, *offset),
            _ => return Err(Halt::Unknown),
        };
        let mut symbols = 0;
        let mut term = |number: i64| {
            symbols += u32::from(number == DYNAMIC);
            if number == DYNAMIC { AffineExpr::Symbol(symbols - 1) } else { number.into() }
        };
        let start = term(offset);
        let sum =
            (0..).zip(strides).fold(start, |sum, (dim, &stride)| sum + AffineExpr::Dim(dim) * term(stride));
        Ok(Attr::affine_map(self.ctx, AffineMap::new(strides.len() as u32, symbols, [sum])))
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
            // The text of an affine expression stands for it, so that they can be counted and compared.
            _ => self.map()?.results.iter().map(|it| Attr::string(self.ctx, &it.to_string())).collect(),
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
