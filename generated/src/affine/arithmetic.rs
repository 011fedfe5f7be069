//! The ops that compute indices.

use odsgen_ir::DYNAMIC;

use super::canonical::misused_symbol;
use super::compose::recompose;
use super::operands::{Split, parse_applied_map, print_applied};
use super::scope::check_count;
use super::*;

/// `#map(%dims)[%symbols]`
macro_rules! map_syntax {
    ($($op:ty: $split:ident),*) => {$(
        impl CustomSyntax for $op {
            fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
                parse_map_op(p, state, Split::$split)
            }

            fn print(self, p: &mut OpPrinter) {
                let ctx = p.ctx;
                p.write(" ");
                print_applied(p, *self, "map", self.map(ctx).dims, self.operands(ctx));
                p.print_attr_dict(self, &["map"]);
            }
        }
    )*};
}
map_syntax!(AffineApplyOp: Checked, AffineMinOp: Free, AffineMaxOp: Free);

fn parse_map_op(p: &mut OpParser, state: &mut OpState, split: Split) -> Result<()> {
    let map = parse_applied_map(p, state, split)?;
    state.set_attr(p.ctx, "map", map);
    state.result_types.push(Type::INDEX);
    p.parse_attr_dict(state)
}

impl Verify for AffineApplyOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (map, operands) = (self.map(ctx), self.map_operands(ctx));
        check_count(*self, ctx, operands, map.input_count(), "its map")?;
        if map.results.len() != 1 {
            return Err(self.error(ctx, format!("needs a map with one result, not {}", map.results.len())));
        }
        match misused_symbol(ctx, *self, map) {
            Some(symbol) => Err(self
                .error(ctx, "cannot use a value that changes with an affine loop as a symbol")
                .note_at(ctx, symbol.loc(ctx), "the value is defined here")),
            None => Ok(()),
        }
    }
}

impl Fold for AffineApplyOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        fold_map_op(*self, ctx, self.map(ctx), |values| values.first().copied())
    }
}

impl Verify for AffineMinOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        verify_choice(*self, ctx, self.map(ctx))
    }
}

impl Fold for AffineMinOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        fold_map_op(*self, ctx, self.map(ctx), |values| values.iter().copied().min())
    }
}

impl Verify for AffineMaxOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        verify_choice(*self, ctx, self.map(ctx))
    }
}

impl Fold for AffineMaxOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        fold_map_op(*self, ctx, self.map(ctx), |values| values.iter().copied().max())
    }
}

fn verify_choice(op: Op, ctx: &Context, map: &AffineMap) -> Result<()> {
    ensure!(!map.results.is_empty(), op.error(ctx, "needs a map with at least one result"));
    check_count(op, ctx, op.operands(ctx), map.input_count(), "its map")
}

/// Gives an operand or a constant if the op comes to one, and otherwise brings it nearer to its composed form.
fn fold_map_op(op: Op, ctx: &Context, map: &AffineMap, choose: fn(&[i64]) -> Option<i64>) -> Option<Folded> {
    let operands = op.operands(ctx);
    if operands.len() != map.input_count() {
        return None;
    }
    let is_uniform = map.results.iter().all(|result| *result == map.results[0]);
    match map.results.first()? {
        input @ (AffineExpr::Dim(_) | AffineExpr::Symbol(_)) if is_uniform => {
            Some(operands[map.input_position(input)].into())
        }
        _ => {
            let constants: Option<Vec<_>> = operands.iter().map(|it| it.constant_i64(ctx)).collect();
            match constants.and_then(|inputs| choose(&map.evaluate(&inputs)?)) {
                Some(value) => Some(Attr::int(ctx, Type::INDEX, value).into()),
                None => recompose(op, ctx, map, operands),
            }
        }
    }
}

impl AffineDelinearizeIndexOp {
    /// The radix of each digit. That of the first may be left out.
    pub fn mixed_basis(self, ctx: &Context) -> MixedList<'_> {
        MixedList { constants: self.static_basis(ctx), values: self.dynamic_basis(ctx) }
    }
}

impl AffineLinearizeIndexOp {
    /// The radix of each digit. That of the first may be left out.
    pub fn mixed_basis(self, ctx: &Context) -> MixedList<'_> {
        MixedList { constants: self.static_basis(ctx), values: self.dynamic_basis(ctx) }
    }
}

impl Verify for AffineDelinearizeIndexOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        verify_basis(*self, ctx, self.mixed_basis(ctx), self.multi_index(ctx).len())?;
        match self.static_basis(ctx).iter().find(|&&radix| radix <= 0 && radix != DYNAMIC) {
            Some(radix) => Err(self.error(ctx, format!("needs a positive basis, but it holds {radix}"))),
            None => Ok(()),
        }
    }
}

impl Verify for AffineLinearizeIndexOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        verify_basis(*self, ctx, self.mixed_basis(ctx), self.multi_index(ctx).len())
    }
}

fn verify_basis(op: Op, ctx: &Context, basis: MixedList, digits: usize) -> Result<()> {
    let length = basis.constants.len();
    if digits != length && digits != length + 1 {
        let message =
            format!("has a basis of {length}, so it needs {length} or {} indices, not {digits}", length + 1);
        return Err(op.error(ctx, message));
    }
    basis.verify(op, ctx, "entries of the basis", length)
}
