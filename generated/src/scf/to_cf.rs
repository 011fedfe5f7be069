//! Lowers the dialect to blocks and branches.

use super::*;
use crate::arith::{self, CmpIPredicate};
use crate::cf::{BranchOp, CondBranchOp, SwitchOp};

/// [`to_cf`] as `--convert-scf-to-cf`.
pub const TO_CF: Pass = Pass::new("convert-scf-to-cf", "Lower scf ops to blocks and branches", to_cf);

/// Replaces each op of this dialect inside `root`. Parallel loops become ones that run in order. Fails at an
/// `scf.forall` on tensors.
pub fn to_cf(root: Op, ctx: &mut Context) -> Result<()> {
    // Outer ops first, so that each body is still one block; and later ops first, so that no op moves often.
    for op in root.post_order(ctx).into_iter().rev().skip(1) {
        if op.is_erased(ctx) || op.regions(ctx).is_empty() {
            continue;
        }
        let b = &mut Builder::before(ctx, op);
        b.set_loc(op.loc(b));
        if let Some(op) = op.cast(b) {
            lower_for(b, op);
        } else if let Some(op) = op.cast(b) {
            lower_if(b, op);
        } else if let Some(op) = op.cast(b) {
            lower_while(b, op);
        } else if let Some(op) = op.cast(b) {
            lower_switch(b, op);
        } else if let Some(op) = op.cast(b) {
            lower_parallel(b, op);
        } else if let Some(op) = op.cast(b) {
            lower_forall(b, op)?;
        } else if op.is::<ExecuteRegionOp>(b) {
            let gap = Gap::open(b, op);
            let entry = gap.inline_arm(b, op.region(b, 0), gap.exit);
            b.create(BranchOp::build(&[], entry));
            gap.close(b, gap.exit);
        }
    }
    Ok(())
}

/// The place of an op, between the block that held it and a new one with the ops after it.
#[derive(Clone, Copy)]
struct Gap {
    op: Op,
    exit: Block,
}

impl Gap {
    /// Leaves the builder at the end of the block before the gap.
    fn open(b: &mut Builder, op: Op) -> Gap {
        let start = op.parent_block(b).expect("the op is inside the root");
        let exit = start.split_before(b, op);
        b.set_insertion_point(InsertionPoint::End(start));
        Gap { op, exit }
    }

    /// Moves the blocks of a region into the gap, and gives the first. An empty region gives the exit.
    fn inline(self, b: &mut Builder, region: Region) -> Block {
        let entry = region.entry(b).unwrap_or(self.exit);
        let around = self.exit.parent_region(b).expect("the op is inside the root");
        region.move_blocks_to(b, around, Some(self.exit));
        entry
    }

    /// Like [`Self::inline`], with a branch to `next` for each `scf.yield`.
    fn inline_arm(self, b: &mut Builder, region: Region, next: Block) -> Block {
        let ends = region.blocks(b).filter_map(|block| block.terminator(b)?.cast::<YieldOp>(b));
        for end in ends.collect::<Vec<_>>() {
            b.at(InsertionPoint::Before(*end), |b| {
                b.replace_op_with_new(end, BranchOp::build(end.results(b), next))
            });
        }
        self.inline(b, region)
    }

    /// Replaces the op by new arguments of `join`, where its arms meet.
    fn close(self, b: &mut Builder, join: Block) {
        let (types, loc) = (Vec::from_iter(self.op.result_types(b)), b.loc());
        let results: Vec<_> = types.into_iter().map(|ty| join.add_argument(b, ty, loc)).collect();
        b.replace_op(self.op, &results);
    }
}

/// The terminator of a region that is one block.
fn end_of(ctx: &Context, region: Region) -> Op {
    region.entry(ctx).and_then(|block| block.terminator(ctx)).expect("the op has verified")
}

fn lower_for(b: &mut Builder, op: ForOp) {
    let (gap, end) = (Gap::open(b, *op), end_of(b, op.region(b)));
    // The body's block keeps its arguments and becomes the test.
    let test = gap.inline(b, op.region(b));
    let first = test.first_op(b).unwrap_or(end);
    let (body, counter) = (test.split_before(b, first), test.argument(b, 0));
    b.create(BranchOp::build(&[&[op.lower_bound(b)], op.init_args(b)].concat(), test));

    b.set_insertion_point(InsertionPoint::End(test));
    let predicate = if op.unsigned_cmp(b) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let goes_on = b.create(arith::CmpIOp::build(predicate, counter, op.upper_bound(b))).result(b);
    b.create(CondBranchOp::build(goes_on, &[], &[], body, gap.exit));

    b.set_insertion_point(InsertionPoint::Before(end));
    let next = b.create(arith::AddIOp::build(counter, op.step(b))).result(b);
    b.replace_op_with_new(end, BranchOp::build(&[&[next], end.operands(b)].concat(), test));
    let results = test.arguments(b)[1..].to_vec();
    b.replace_op(op, &results);
}

fn lower_if(b: &mut Builder, op: IfOp) {
    let gap = Gap::open(b, *op);
    let join = if op.results(b).is_empty() { gap.exit } else { Block::new(b, &[], Loc::UNKNOWN) };
    let [then, otherwise] = [op.then_region(b), op.else_region(b)].map(|arm| gap.inline_arm(b, arm, join));
    b.create(CondBranchOp::build(op.condition(b), &[], &[], then, otherwise));
    if join != gap.exit {
        join.move_before(b, gap.exit);
        b.at_end_of(join, |b| b.create(BranchOp::build(&[], gap.exit)));
    }
    gap.close(b, join);
}

fn lower_while(b: &mut Builder, op: WhileOp) {
    let (gap, test) = (Gap::open(b, *op), end_of(b, op.before(b)));
    let before = gap.inline(b, op.before(b));
    let after = gap.inline_arm(b, op.after(b), before);
    b.create(BranchOp::build(op.inits(b), before));
    let (condition, forwarded) = (test.operand(b, 0), test.operands(b)[1..].to_vec());
    b.set_insertion_point(InsertionPoint::Before(test));
    b.replace_op_with_new(test, CondBranchOp::build(condition, &forwarded, &[], after, gap.exit));
    b.replace_op(op, &forwarded);
}

fn lower_switch(b: &mut Builder, op: IndexSwitchOp) {
    let gap = Gap::open(b, *op);
    let arms = op.case_regions(b).to_vec();
    let arms: Vec<_> = arms.into_iter().map(|arm| gap.inline_arm(b, arm, gap.exit)).collect();
    let default = gap.inline_arm(b, op.default_region(b), gap.exit);
    // A narrower flag would confuse indices that differ in their high bits.
    let flag = b.create(arith::IndexCastOp::build(Type::I64, op.arg(b))).out(b);
    let mut draft = SwitchOp::build(flag, &[], &vec![&[][..]; arms.len()], default, &arms);
    if !arms.is_empty() {
        let values = Attr::dense(b, Type::vector(b, &[arms.len() as i64], Type::I64), op.cases(b));
        draft = draft.case_values(values.expect("the type is made for them"));
    }
    b.create(draft);
    gap.close(b, gap.exit);
}

fn lower_parallel(b: &mut Builder, op: ParallelOp) {
    let lists = [op.lower_bound(b), op.upper_bound(b), op.step(b)].map(<[Value]>::to_vec);
    let inits = op.init_vals(b).to_vec();
    run_in_order(b, *op, lists, &inits, |b, reduce, carried| {
        let reductions = Vec::from_iter(reduce.regions(b).iter().copied().zip(reduce.operands(b).to_vec()));
        let combine = |((region, share), &total): ((Region, Value), _)| {
            let block = region.ensure_entry(b);
            b.inline_body(block, &[total, share])[0]
        };
        reductions.into_iter().zip(carried).map(combine).collect()
    });
}

fn lower_forall(b: &mut Builder, op: ForallOp) -> Result<()> {
    ensure!(op.outputs(b).is_empty(), op.error(b, "must work on memrefs, not tensors, to become branches"));
    let lists = op.mixed_bounds(b).map(|list| Vec::from_iter(list.iter()));
    let lists = lists.map(|list| list.into_iter().map(|it| arith::index_value(b, it)).collect());
    run_in_order(b, *op, lists, &[], |_, _, _| Vec::new());
    Ok(())
}

/// Lowers a parallel loop as a nest of `scf.for`. `finish` gets the body's terminator and the carried values, and
/// gives those of the next iteration.
fn run_in_order(
    b: &mut Builder,
    op: Op,
    [lower, upper, step]: [Vec<Value>; 3],
    inits: &[Value],
    finish: impl FnOnce(&mut Builder, Op, &[Value]) -> Vec<Value>,
) {
    let bounds: Vec<_> = (0..lower.len()).map(|dim| [lower[dim], upper[dim], step[dim]]).collect();
    let (region, mut loops) = (op.region(b, 0), Vec::new());
    let results = for_nest(b, &bounds, inits, |b, counters, carried| {
        loops.extend(counters.iter().filter_map(|it| it.parent_block(b)?.parent_op(b)?.cast::<ForOp>(b)));
        let (end, body) = (end_of(b, region), region.ensure_entry(b));
        b.inline_block(body, counters);
        let next = finish(b, end, carried);
        b.erase_op(end);
        next
    });
    b.replace_op(op, &results);
    loops.into_iter().for_each(|nested| lower_for(b, nested));
}
