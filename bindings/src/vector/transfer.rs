//! The syntax of `vector.transfer_read` and `vector.transfer_write`.

use odsgen_ir::prelude::*;

use super::{
    TransferReadOp, TransferWriteOp, dimensions, parse_further_operand, parse_two_types, vector_type,
};

const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

/// The types of a transfer, from which the rest of it follows.
#[derive(Clone, Copy)]
struct Transfer {
    base: Type,
    vector: Type,
}

impl Transfer {
    fn of(ctx: &Context, base: Value, vector: Value) -> Self {
        Self { base: base.ty(ctx), vector: vector.ty(ctx) }
    }

    /// The map to the last dimensions of the base, if it has enough of them.
    fn minor_map(self, ctx: &Context) -> Option<AffineMap> {
        let rank = self.base.rank(ctx)? as u32;
        let inner = dimensions(ctx, self.base.element_type(ctx)?).map_or(0, |inner| inner.len());
        let moved = self.vector.rank(ctx)?.checked_sub(inner)? as u32;
        Some(AffineMap::projection(rank, rank.checked_sub(moved)?..rank))
    }

    /// A mask has the dimensions that are not broadcast, in the order of the base.
    fn mask_type(self, ctx: &Context, map: &AffineMap) -> Option<Type> {
        let all = dimensions(ctx, self.vector).filter(|all| all.len() == map.results.len())?;
        let mut kept: Vec<_> =
            map.results.iter().zip(all).filter_map(|(at, it)| Some((at.as_dim()?, it))).collect();
        kept.sort_unstable();
        kept.extend(kept.is_empty().then_some((0, (1, false))));
        Some(vector_type(ctx, kept.into_iter().map(|it| it.1), Type::I1))
    }

    /// Gives the attributes that were left out, and adds any mask to the operands. The types began at `start`.
    fn complete(
        self,
        p: &mut OpParser,
        state: &mut OpState,
        mask: Option<UnresolvedOperand>,
        start: usize,
    ) -> Result<()> {
        let ctx = &*p.ctx;
        if !self.has_syntax(ctx) {
            return Err(p.error_at(start, "expected a vector, and a memref or tensor that has a rank"));
        }
        let is_one_element = self.base.rank(ctx) == Some(0) && self.vector.shape(ctx) == Some(&[1]);
        let map = match state.attr(ctx, MAP) {
            Some(given) => given.as_affine_map(ctx).cloned(),
            None if is_one_element => Some(AffineMap::constant(0)),
            None => self.minor_map(ctx),
        };
        let map =
            map.ok_or_else(|| p.error_at(start, "these types need an affine map as `permutation_map`"))?;
        if state.attr(ctx, IN_BOUNDS).is_none() {
            state.set_attr(ctx, IN_BOUNDS, unknown_bounds(ctx, &map));
        }
        let mask_type = self.mask_type(ctx, &map);
        state.set_attr(ctx, MAP, Attr::affine_map(ctx, map));
        if let Some(mask) = mask {
            let fault = "a mask needs a `permutation_map` with a result for each dimension of the vector";
            let ty = mask_type.ok_or_else(|| p.error_at(mask.offset(), fault))?;
            state.operands.push(p.resolve_operand(mask, ty)?);
        }
        Ok(())
    }

    fn has_syntax(self, ctx: &Context) -> bool {
        self.vector.is_vector(ctx) && structured::is_indexed(ctx, self.base) && self.base.rank(ctx).is_some()
    }

    fn can_print(self, ctx: &Context, map: &AffineMap, mask: Option<Value>) -> bool {
        self.has_syntax(ctx) && mask.is_none_or(|mask| Some(mask.ty(ctx)) == self.mask_type(ctx, map))
    }

    /// Writes `(, %mask)? attr-dict : `.
    fn print_middle(self, p: &mut OpPrinter, op: Op, map: &AffineMap, mask: Option<Value>) {
        let ctx = p.ctx;
        mask.into_iter().for_each(|mask| p.print_operands_in(", ", &[mask], ""));
        let is_minor = self.minor_map(ctx).as_ref() == Some(map);
        let is_unbounded = op.attr(ctx, IN_BOUNDS) == Some(unknown_bounds(ctx, map));
        let elided = [is_minor.then_some(MAP), is_unbounded.then_some(IN_BOUNDS)];
        p.print_attr_dict(op, &elided.into_iter().flatten().collect::<Vec<_>>());
        p.write(" : ");
    }
}

fn unknown_bounds(ctx: &Context, map: &AffineMap) -> Attr {
    Attr::array(ctx, &vec![Attr::FALSE; map.results.len()])
}

/// `%base[%indices], %padding (, %mask)? attr-dict : type, vector`
impl CustomSyntax for TransferReadOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (source, indices) = (p.parse_operand()?, p.parse_operands_in("[", "]")?);
        p.expect(",")?;
        let (padding, mask) = (p.parse_operand()?, parse_further_operand(p)?);
        p.parse_attr_dict(state)?;
        let (start, [base, vector]) = (p.offset(), parse_two_types(p)?);
        state.operands.push(p.resolve_operand(source, base)?);
        p.resolve_operands_as(&indices, Type::INDEX, &mut state.operands)?;
        state.operands.push(p.resolve_operand(padding, base.element_type_or_self(p.ctx))?);
        state.set_operand_segments(p.ctx, &[1, indices.len(), 1, mask.iter().len()]);
        state.result_types.push(vector);
        Transfer { base, vector }.complete(p, state, mask, start)
    }

    fn can_print(self, ctx: &Context) -> bool {
        let types = Transfer::of(ctx, self.base(ctx), self.vector(ctx));
        types.can_print(ctx, self.permutation_map(ctx), self.mask(ctx))
            && types.base.element_type(ctx) == Some(self.padding(ctx).ty(ctx))
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let (base, vector) = (self.base(ctx), self.vector(ctx));
        p.print_operands_in(" ", &[base], "");
        p.print_operands_in("[", self.indices(ctx), "], ");
        p.print_operand(self.padding(ctx));
        Transfer::of(ctx, base, vector).print_middle(p, *self, self.permutation_map(ctx), self.mask(ctx));
        p.print_types_of(&[base, vector]);
    }
}

/// `%vector, %base[%indices] (, %mask)? attr-dict : vector, type`
impl CustomSyntax for TransferWriteOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let value = p.parse_operand()?;
        p.expect(",")?;
        let (target, indices, mask) =
            (p.parse_operand()?, p.parse_operands_in("[", "]")?, parse_further_operand(p)?);
        p.parse_attr_dict(state)?;
        let (start, [vector, base]) = (p.offset(), parse_two_types(p)?);
        p.resolve_operands(&[value, target], &[vector, base], &mut state.operands)?;
        p.resolve_operands_as(&indices, Type::INDEX, &mut state.operands)?;
        state.set_operand_segments(p.ctx, &[1, 1, indices.len(), mask.iter().len()]);
        state.result_types.extend(base.is_tensor(p.ctx).then_some(base));
        Transfer { base, vector }.complete(p, state, mask, start)
    }

    fn can_print(self, ctx: &Context) -> bool {
        let types = Transfer::of(ctx, self.base(ctx), self.value_to_store(ctx));
        types.can_print(ctx, self.permutation_map(ctx), self.mask(ctx))
            && self.result_types(ctx).eq(types.base.is_tensor(ctx).then_some(types.base))
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let (vector, base) = (self.value_to_store(ctx), self.base(ctx));
        p.print_operands_in(" ", &[vector, base], "");
        p.print_operands_in("[", self.indices(ctx), "]");
        Transfer::of(ctx, base, vector).print_middle(p, *self, self.permutation_map(ctx), self.mask(ctx));
        p.print_types_of(&[vector, base]);
    }
}
