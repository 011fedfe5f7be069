//! `linalg.transpose` and `linalg.broadcast`, which move elements and compute nothing.

use odsgen_ir::prelude::*;

use super::{
    BroadcastOp, TransposeOp, add_block, all_but, check_counts, interned, only_yields, parallel_loops,
    parse_head, print_head, rank,
};

fn parse(p: &mut OpParser, state: &mut OpState, name: &str) -> Result<()> {
    let (start, counts) = (p.offset(), parse_head(p, state, Some(name))?);
    check_counts(p, start, counts, [1, 1])?;
    add_block(p.ctx, state, input_element);
    Ok(())
}

pub(super) fn input_element(_: &mut Builder, elements: &[Value]) -> Vec<Value> {
    elements[..1].to_vec()
}

fn yields_input(ctx: &Context, region: Region) -> bool {
    region.ops(ctx).all(|op| only_yields(ctx, op, &region.arguments(ctx)[..1]))
}

impl Structured for TransposeOp {
    fn operand_maps(self, ctx: &Context) -> &[Attr] {
        let positions = self.permutation(ctx).iter().map(|&it| it as u32);
        let inverse = AffineMap::projection(rank(ctx, self.init(ctx)), positions).inverse_permutation();
        interned(ctx, inverse.into_iter().chain([AffineMap::identity(rank(ctx, self.init(ctx)))]))
    }

    fn loop_kinds(self, ctx: &Context) -> LoopKinds {
        parallel_loops(rank(ctx, self.init(ctx)))
    }
}

/// Its maps need this.
impl Verify for TransposeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let mut sorted = self.permutation(ctx).to_vec();
        sorted.sort_unstable();
        if sorted.into_iter().eq(0..rank(ctx, self.init(ctx)).into()) {
            return Ok(());
        }
        Err(self.error(ctx, "needs each dimension of its output once in `permutation`"))
    }
}

impl CustomSyntax for TransposeOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        parse(p, state, "permutation")
    }

    fn can_print(self, ctx: &Context) -> bool {
        yields_input(ctx, self.region(ctx))
    }

    fn print(self, p: &mut OpPrinter) {
        print_head(p, *self, Some(("permutation", self.permutation(p.ctx))));
    }
}

impl Structured for BroadcastOp {
    fn operand_maps(self, ctx: &Context) -> &[Attr] {
        let loops = rank(ctx, self.init(ctx));
        interned(ctx, [all_but(loops, self.dimensions(ctx)), AffineMap::identity(loops)])
    }

    fn loop_kinds(self, ctx: &Context) -> LoopKinds {
        parallel_loops(rank(ctx, self.init(ctx)))
    }
}

impl CustomSyntax for BroadcastOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        parse(p, state, "dimensions")
    }

    fn can_print(self, ctx: &Context) -> bool {
        yields_input(ctx, self.region(ctx))
    }

    fn print(self, p: &mut OpPrinter) {
        print_head(p, *self, Some(("dimensions", self.dimensions(p.ctx))));
    }
}
