//! The verifier: the rules that hold for all IR, and around them those that each op's definition declares.

mod dialect_attrs;
mod dominance;
mod notes;
mod signatures;
mod types;

pub use dominance::Dominance;
pub(crate) use notes::Notes;
pub(crate) use signatures::IdleSignatures;
use signatures::{Agenda, Signatures};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::interfaces::DynSymbolUser;
use crate::ods::{Flags, OpChecks, OpDef, is_graph_region, is_made_by_parent};
use crate::verify::dialect_attrs::AttrChecks;
use crate::{
    Block, Context, Diagnostic, Op, Region, Result, SymbolTables, Value, interfaces, parallel, with_stack,
};

impl Op {
    /// Checks this op and all inside it, and gives the first error.
    pub fn verify(self, ctx: &Context) -> Result<()> {
        self.verify_all(ctx).into_iter().next().map_or(Ok(()), Err)
    }

    /// Like [`Self::verify`], but gives the first error of each isolated op, such as a function.
    pub fn verify_all(self, ctx: &Context) -> Vec<Diagnostic> {
        self.verify_except(ctx, &|_| false)
    }

    /// Like [`Self::verify_all`], where some isolated ops are known to verify on their own. Only their references
    /// to symbols are checked.
    pub fn verify_except(self, ctx: &Context, is_verified: &(dyn Fn(Op) -> bool + Sync)) -> Vec<Diagnostic> {
        let _notes = ctx.notes.keep();
        ctx.signatures.lend(ctx, |signatures| {
            let mut verifier = Verifier::inside(ctx, signatures, self);
            (verifier.may_fork, verifier.is_verified) = (true, is_verified);
            let outcome = ctx.emitted.in_order_of_place(|| verifier.op(self));
            verifier.errors.extend(outcome.err());
            verifier.errors
        })
    }
}

/// Searching is quickest for this many levels, and a table keeps deeper IR linear.
const SEARCHED_LEVELS: usize = 16;

/// Where the verifier stands in one of the regions that it is in.
#[derive(Clone, Copy)]
struct Level {
    region: Option<Region>,
    block: Block,
    op: Op,
    /// Whether a value must be defined before it is used.
    is_ordered: bool,
    is_reachable: bool,
    /// The outermost level whose values can be used here.
    horizon: usize,
}

struct Verifier<'c> {
    ctx: &'c Context,
    signatures: &'c mut Signatures,
    levels: Vec<Level>,
    /// The position among the levels of each region that is past [`SEARCHED_LEVELS`].
    deep_regions: FxHashMap<Region, usize>,
    dominance: Dominance,
    symbols: SymbolTables,
    /// The ops whose references are to be checked when their symbol table is done.
    symbol_users: Vec<Op>,
    /// The errors of isolated ops, after which others are still checked.
    errors: Vec<Diagnostic>,
    may_fork: bool,
    is_verified: &'c (dyn Fn(Op) -> bool + Sync),
}

impl<'c> Verifier<'c> {
    fn at(ctx: &'c Context, signatures: &'c mut Signatures, levels: Vec<Level>) -> Self {
        let (dominance, symbols, symbol_users, errors) = Default::default();
        let deep = levels.iter().zip(0..).skip(SEARCHED_LEVELS);
        let deep_regions = deep.filter_map(|(level, depth)| Some((level.region?, depth))).collect();
        let (may_fork, is_verified) = (false, &|_| false);
        Self {
            ctx,
            signatures,
            levels,
            deep_regions,
            dominance,
            symbols,
            symbol_users,
            errors,
            may_fork,
            is_verified,
        }
    }

    /// A verifier that has made its way down to `op`.
    fn inside(ctx: &'c Context, signatures: &'c mut Signatures, op: Op) -> Self {
        let mut verifier = Self::at(ctx, signatures, Vec::with_capacity(SEARCHED_LEVELS));
        for op in op.ancestors(ctx).collect::<Vec<_>>().into_iter().rev() {
            if let Some(block) = op.parent_block(ctx) {
                verifier.enter(
                    block,
                    op,
                    block.parent_region(ctx).is_none_or(|region| !region.is_graph(ctx)),
                );
            }
        }
        verifier
    }

    fn enter(&mut self, block: Block, op: Op, is_ordered: bool) {
        let ctx = self.ctx;
        let is_isolated =
            block.parent_op(ctx).is_some_and(|parent| parent.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE));
        let horizon =
            self.levels.last().filter(|_| !is_isolated).map_or(self.levels.len(), |outer| outer.horizon);
        let is_reachable = self.dominance.is_reachable(ctx, block);
        if self.levels.len() >= SEARCHED_LEVELS {
            self.deep_regions.extend(block.parent_region(ctx).map(|region| (region, self.levels.len())));
        }
        self.levels.push(Level {
            region: block.parent_region(ctx),
            block,
            op,
            is_ordered,
            is_reachable,
            horizon,
        });
    }

    fn leave(&mut self) {
        let region = self.levels.pop().and_then(|level| level.region);
        if let Some(region) = region.filter(|_| self.levels.len() >= SEARCHED_LEVELS) {
            self.deep_regions.remove(&region);
        }
    }

    /// The level that is in the region of `block`.
    fn depth_of(&self, block: Block) -> Option<usize> {
        let region = block.parent_region(self.ctx);
        let mut searched = self.levels.iter().take(SEARCHED_LEVELS);
        searched
            .rposition(|level| level.block == block || region.is_some() && level.region == region)
            .or_else(|| self.deep_regions.get(&region?).copied())
    }

    fn op(&mut self, op: Op) -> Result<()> {
        let ctx = self.ctx;
        let (def, regions, successors) = (op.def(ctx), op.regions(ctx), op.successors(ctx));
        if let Some(level) = self.levels.last_mut() {
            level.op = op;
            for (index, &operand) in op.operands(ctx).iter().enumerate() {
                self.operand(op, index, operand)?;
            }
        }
        if (def.is_some_and(|def| def.flags.has(Flags::TERMINATOR)) || !successors.is_empty())
            && op.next_op(ctx).is_some()
        {
            return Err(op.error(ctx, "ends a block, but other ops follow it"));
        }
        if let Some(index) = successors.iter().position(|it| it.parent_region(ctx) != op.parent_region(ctx)) {
            return Err(op.error(ctx, format_args!("has a block of another region as successor #{index}")));
        }
        let agenda = match def {
            Some(def) => self.signatures.verify(ctx, op, def, [regions.len(), successors.len()])?,
            None if ctx.allows_unregistered() || is_made_by_parent(ctx, op) => Agenda::default(),
            None => return Err(op.error(ctx, "is not registered, and the context allows only ops that are")),
        };
        ctx.attr_checkers().iter().try_for_each(|dialect| dialect.check_attrs(ctx, op))?;
        if agenda.uses_symbols {
            self.symbol_users.push(op);
        }
        if regions.is_empty() && agenda.needless.after_regions {
            return Ok(());
        }
        self.inside_of(op, def, regions, agenda)
    }

    /// Checks the regions of an op, and then what relies on them.
    #[inline(never)]
    fn inside_of(
        &mut self,
        op: Op,
        def: Option<&'static OpDef>,
        regions: &[Region],
        agenda: Agenda,
    ) -> Result<()> {
        let (ctx, errors, first_user) = (self.ctx, self.errors.len(), self.symbol_users.len());
        // Asked first, since the walk that follows then finds the ops in the cache.
        let names = op.has_flag(ctx, Flags::SYMBOL_TABLE).then(|| self.symbols.check_names(ctx, op));
        for (index, &region) in regions.iter().enumerate() {
            self.region(op, index, region)?;
        }
        let Some(def) = def.filter(|_| self.errors.len() == errors) else { return Ok(()) };
        if let Some(names) = names {
            self.symbol_table(op, names, first_user)?;
        }
        if agenda.needless.after_regions { Ok(()) } else { def.verify_regions(ctx, op) }
    }

    #[inline]
    fn operand(&mut self, user: Op, index: usize, value: Value) -> Result<()> {
        let ctx = self.ctx;
        let here = &self.levels[self.levels.len() - 1];
        let block = value.parent_block(ctx);
        // Nearly all values come from earlier in the block.
        if block == Some(here.block) && value.defining_op(ctx).is_none_or(|it| it.is_before(ctx, user)) {
            return Ok(());
        }
        let here = *here;
        let depth = match block {
            Some(block) if block == here.block => Some(self.levels.len() - 1),
            Some(block) => self.depth_of(block),
            None => None,
        };
        let fault = match depth.zip(block) {
            None => "is defined in no region around it",
            Some((depth, _)) if depth < here.horizon => {
                "is defined outside an op that is isolated from above"
            }
            _ if !here.is_reachable => return Ok(()),
            Some((depth, block)) if block == self.levels[depth].block => {
                let Level { op, is_ordered, .. } = self.levels[depth];
                if !is_ordered || value.defining_op(ctx).is_none_or(|source| source.is_before(ctx, op)) {
                    return Ok(());
                }
                "is not yet defined here"
            }
            Some((depth, block)) if self.dominance.block_dominates(ctx, block, self.levels[depth].block) => {
                return Ok(());
            }
            Some(_) => "is not defined on every path that leads here",
        };
        let error = user.error(ctx, format_args!("cannot use operand #{index}, which {fault}"));
        Err(error.note_at(ctx, value.loc(ctx), "it is defined here"))
    }

    fn region(&mut self, op: Op, index: usize, region: Region) -> Result<()> {
        let ctx = self.ctx;
        let Some(entry) = region.entry(ctx) else { return Ok(()) };
        if let Some((branch, _)) = entry.branches(ctx).next() {
            return Err(branch.error(ctx, "branches to the first block of a region, which nothing may"));
        }
        let is_single = region.has_one_block(ctx);
        let is_graph = op.def(ctx).map_or(is_single, |def| is_graph_region(def, index));
        if is_graph && !is_single {
            return Err(
                op.error(ctx, format_args!("has more than one block in region #{index}, which is a graph"))
            );
        }
        for (position, block) in region.blocks(ctx).enumerate() {
            if block.terminator(ctx).is_none() && !(is_single && op.may_have_flag(ctx, Flags::NO_TERMINATOR))
            {
                return Err(match block.last_op(ctx) {
                    Some(last) => last.error(ctx, "is last in a block that must end with a terminator"),
                    None => op.error(
                        ctx,
                        format_args!(
                            "needs a terminator in block #{position} of region #{index}, which is empty"
                        ),
                    ),
                });
            }
            if let Some(first) = block.first_op(ctx) {
                self.enter(block, first, !is_graph);
                let outcome = with_stack(|| self.block(block));
                self.leave();
                outcome?;
            }
        }
        Ok(())
    }

    /// Isolated ops come last and each on its own, since nothing in one depends on another.
    fn block(&mut self, block: Block) -> Result<()> {
        let (ctx, mut isolated) = (self.ctx, SmallVec::<[Op; 4]>::new());
        for op in block.ops(ctx) {
            if op.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE) {
                isolated.push(op);
            } else {
                self.op(op)?;
            }
        }
        if isolated.len() > 1 && std::mem::take(&mut self.may_fork) && parallel::pays(ctx) {
            let (levels, is_verified) = (self.levels.clone(), self.is_verified);
            let verify = |ops: &[Op]| {
                ctx.prefetch(ops.iter().copied());
                ctx.signatures.lend(ctx, |signatures| {
                    let mut fork = Verifier { is_verified, ..Verifier::at(ctx, signatures, levels.clone()) };
                    fork.isolated(ops);
                    (fork.errors, fork.symbol_users)
                })
            };
            parallel::in_order(
                ctx.threads(),
                &isolated,
                || &verify,
                |(errors, users)| {
                    self.errors.extend(errors);
                    self.symbol_users.extend(users);
                },
            );
        } else {
            self.isolated(&isolated);
        }
        Ok(())
    }

    fn isolated(&mut self, ops: &[Op]) {
        for &op in ops {
            if (self.is_verified)(op) {
                self.find_symbol_users(op);
            } else if let Err(error) = self.op(op) {
                self.errors.push(error);
            }
        }
    }

    fn find_symbol_users(&mut self, root: Op) {
        let (ctx, mut walk) = (self.ctx, root.walk(self.ctx));
        while let Some(op) = walk.next() {
            self.symbol_users.extend(op.is::<DynSymbolUser>(ctx).then_some(op));
            if op.has_flag(ctx, Flags::SYMBOL_TABLE) {
                walk.skip_regions();
            }
        }
    }

    fn symbol_table(&mut self, table: Op, names: Result<()>, first_user: usize) -> Result<()> {
        let ctx = self.ctx;
        if !matches!(table.regions(ctx), [region] if region.has_one_block(ctx)) {
            return Err(table.error(ctx, "is a symbol table, so it needs exactly one region, of one block"));
        }
        names?;
        self.symbol_users
            .drain(first_user..)
            .try_for_each(|user| interfaces::verify_symbol_uses(user, ctx, &mut self.symbols))
    }
}
