//! Transfers between memories. MLIR keeps their maps among the discardable attributes, and the maps say where
//! each memref stands among the operands, so no definition can name the groups.

use super::operands::Subscripted;
use super::scope::check_roles;
use super::*;

const START_MAPS: [&str; 3] = ["src_map", "dst_map", "tag_map"];
const WAIT_MAPS: [&str; 1] = ["tag_map"];

impl AffineDmaStartOp {
    /// The source, the destination and the tag, then the number of elements and any stride and run length.
    /// Fails if the op is not valid.
    pub fn parts(self, ctx: &Context) -> Result<(Vec<Access<'_>>, &[Value])> {
        split(*self, ctx, &START_MAPS)
    }
}

impl AffineDmaWaitOp {
    /// The tag, then the number of elements. Fails if the op is not valid.
    pub fn parts(self, ctx: &Context) -> Result<(Vec<Access<'_>>, &[Value])> {
        split(*self, ctx, &WAIT_MAPS)
    }
}

/// The access of each map, and the operands that are left.
fn split<'c>(op: Op, ctx: &'c Context, maps: &[&str]) -> Result<(Vec<Access<'c>>, &'c [Value])> {
    let mut rest = op.operands(ctx);
    let access = |name: &&str| {
        let map = op.attr(ctx, name).and_then(|attr| attr.as_affine_map(ctx));
        let map = map.ok_or_else(|| op.error(ctx, format!("needs an affine map as `{name}`")))?;
        match rest.split_off(..=map.input_count()) {
            Some(&[memref, ref indices @ ..])
                if memref.ty(ctx).is_memref(ctx) && memref.ty(ctx).rank(ctx).is_some() =>
            {
                Ok(Access { memref, map, indices })
            }
            _ => Err(op.error(ctx, format!("needs a ranked memref, then the operands of `{name}`"))),
        }
    };
    Ok((maps.iter().map(access).collect::<Result<_>>()?, rest))
}

macro_rules! dma_hooks {
    ($op:ty, $maps:expr, $counts:pat, $rule:literal) => {
        /// `%memref[..], .., %count : types`
        impl CustomSyntax for $op {
            fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
                parse_dma(p, state, &$maps)
            }

            fn print(self, p: &mut OpPrinter) {
                print_dma(p, *self, &$maps);
            }

            fn can_print(self, ctx: &Context) -> bool {
                let Ok((accesses, counts)) = self.parts(ctx) else { return false };
                self.attrs(ctx).len() == accesses.len()
                    && accesses.iter().all(|access| access.can_print(ctx))
                    && counts.iter().all(|count| count.ty(ctx) == Type::INDEX)
            }
        }

        impl Verify for $op {
            fn verify(self, ctx: &Context) -> Result<()> {
                let (accesses, counts) = self.parts(ctx)?;
                ensure!(matches!(counts.len(), $counts), self.error(ctx, $rule));
                accesses.iter().try_for_each(|it| check_roles(*self, ctx, it.indices, it.indices.len()))
            }
        }
    };
}
dma_hooks!(
    AffineDmaStartOp,
    START_MAPS,
    1 | 3,
    "needs a number of elements, then both or neither of a stride and a run length"
);
dma_hooks!(AffineDmaWaitOp, WAIT_MAPS, 1, "needs a number of elements as its last operand");

fn parse_dma(p: &mut OpParser, state: &mut OpState, maps: &[&str]) -> Result<()> {
    let access = |_| Subscripted::parse(p).and_then(|access| p.expect(",").map(|()| access));
    let accesses: Vec<_> = maps.iter().map(access).collect::<Result<_>>()?;
    let mut counts = vec![p.parse_operand()?];
    // As in MLIR, the number of elements may have a comma and nothing after it.
    if p.eat(",") {
        p.parse_operand_list(&mut counts)?;
    }
    for (index, (access, name)) in accesses.into_iter().zip(maps).enumerate() {
        p.expect(if index == 0 { ":" } else { "," })?;
        access.parse_type(p, state, name)?;
    }
    p.resolve_operands_as(&counts, Type::INDEX, &mut state.operands)
}

fn print_dma(p: &mut OpPrinter, op: Op, maps: &[&str]) {
    let (accesses, counts) = split(op, p.ctx, maps).expect("only ops that have verified are printed");
    for access in &accesses {
        access.print(p);
        p.write(",");
    }
    p.print_operands_in(" ", counts, " : ");
    p.print_types_of(&accesses.iter().map(|access| access.memref).collect::<Vec<_>>());
}
