//! Applies the patterns of a conversion: to ops in the order of the text, and at once to what a pattern makes.

use std::cmp::Reverse;

use odsgen_ir::OpName;
use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

use super::casts::{erase_unused, reconcile};
use super::rewriter::Casts;
use super::signatures::Passed;
use super::{Conversion, ConversionRewriter};

/// How many rewrites in a row may lead to one op. Only recursive patterns can come near it.
const MAX_GENERATIONS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Partial,
    Full,
}

#[derive(Clone, Copy, PartialEq)]
enum Legality {
    Legal,
    /// The target does not say.
    Open,
    Illegal,
}

/// A way to convert an op.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Pattern(usize),
    Signature,
    Fold,
}

/// Whether an op was converted, or else the reason, if one was given.
type Outcome = Result<(), Option<String>>;

/// One rewrite, with the one that made the op which it rewrote.
struct Origin {
    way: Way,
    name: OpName,
    earlier: Option<usize>,
    generation: usize,
}

struct Driver<'d, 'c> {
    conversion: &'d Conversion<'c>,
    mode: Mode,
    root: Op,
    casts: Casts,
    by_name: FxHashMap<OpName, Vec<Way>>,
    origins: Vec<Origin>,
    /// The last of `origins` that made or changed each op.
    origin_of: FxHashMap<Op, usize>,
    /// Why each pattern did not convert an op.
    refusals: FxHashMap<Op, Vec<(Way, Option<String>)>>,
}

pub(super) fn run(conversion: &Conversion, mode: Mode, root: Op, ctx: &mut Context) -> Result<()> {
    let (casts, by_name, origins, origin_of, refusals) = Default::default();
    let mut driver = Driver { conversion, mode, root, casts, by_name, origins, origin_of, refusals };
    let start = ctx.now();
    // A pattern may change ops other than its own, so only a sweep without a rewrite is the last.
    while driver.sweep(ctx)? {}
    let casts: Vec<_> = ctx.ops_made_since(start).filter(|op| driver.casts.all.contains(op)).collect();
    reconcile(ctx, &casts);
    if let Some(op) = driver.subjects(ctx).into_iter().find(|&op| driver.must_go(op, ctx)) {
        return Err(driver.failure(op, ctx));
    }
    casts.into_iter().try_for_each(|cast| driver.materialize(cast, ctx))
}

impl Driver<'_, '_> {
    /// The ops that the conversion concerns, in the order of the text.
    fn subjects(&self, ctx: &Context) -> Vec<Op> {
        if self.root.is_erased(ctx) {
            return Vec::new();
        }
        let (mut found, mut walk) = (Vec::new(), self.root.walk(ctx));
        while let Some(op) = walk.next() {
            if self.conversion.target.is_opaque(op, ctx) {
                walk.skip_regions();
            } else if !self.casts.all.contains(&op) {
                found.push(op);
            }
        }
        found
    }

    fn legality(&self, op: Op, ctx: &Context) -> Legality {
        let Conversion { target, types, converts_signatures, .. } = self.conversion;
        match target.is_legal(op, ctx, types) {
            Some(true) if target.names(op, ctx) => Legality::Legal,
            Some(false) => Legality::Illegal,
            _ if *converts_signatures && self.is_unconverted(op, ctx) => Legality::Illegal,
            Some(true) => Legality::Legal,
            None => Legality::Open,
        }
    }

    fn is_unconverted(&self, op: Op, ctx: &Context) -> bool {
        let types = &self.conversion.types;
        Passed::by(op, ctx, types).is_some_and(|passed| !passed.are_converted(op, ctx, types))
    }

    fn must_go(&self, op: Op, ctx: &Context) -> bool {
        match self.legality(op, ctx) {
            Legality::Legal => false,
            Legality::Open => self.mode == Mode::Full && op != self.root,
            Legality::Illegal => true,
        }
    }

    /// Whether it rewrote anything.
    fn sweep(&mut self, ctx: &mut Context) -> Result<bool> {
        let (mut pending, before) = (self.subjects(ctx), self.origins.len());
        pending.reverse();
        while let Some(op) = pending.pop() {
            if op.is_erased(ctx) || op != self.root && op.parent_block(ctx).is_none() {
                continue;
            }
            let (name, loc, start) = (op.kind(ctx), op.loc(ctx), ctx.now());
            let Some(way) = self.convert(op, ctx)? else { continue };
            let earlier = self.origin_of.get(&op).copied();
            let generation = earlier.map_or(1, |it| self.origins[it].generation + 1);
            if generation > MAX_GENERATIONS {
                let message =
                    format!("converting `{}` has not ended after {MAX_GENERATIONS} steps", name.as_str(ctx));
                return Err(
                    Diagnostic::error(ctx, loc, message).note(format!("the last was {}", self.describe(way)))
                );
            }
            if way == Way::Signature && self.is_unconverted(op, ctx) {
                return Err(op.error(ctx, "has been given types that the type converter would convert again"));
            }
            let made = ctx.ops_made_since(start).rev().filter(|it| !self.casts.all.contains(it));
            for next in made.chain([op]).filter(|it| !it.is_erased(ctx)) {
                self.origin_of.insert(next, self.origins.len());
                pending.push(next);
            }
            self.origins.push(Origin { way, name, earlier, generation });
        }
        Ok(self.origins.len() > before)
    }

    /// The rewrites that led to an op, the latest first.
    fn lineage(&self, op: Op) -> impl Iterator<Item = &Origin> {
        let latest = self.origin_of.get(&op).map(|&it| &self.origins[it]);
        std::iter::successors(latest, |origin| Some(&self.origins[origin.earlier?]))
    }

    /// Rewrites an op once, unless it is legal, and says how.
    fn convert(&mut self, op: Op, ctx: &mut Context) -> Result<Option<Way>> {
        let (legality, patterns) = (self.legality(op, ctx), &self.conversion.patterns);
        if legality == Legality::Legal || self.conversion.target.shelters(op, ctx) {
            return Ok(None);
        }
        let ways = self.by_name.entry(op.kind(ctx)).or_insert_with(|| {
            let mut chosen: Vec<_> =
                (0..patterns.len()).filter(|&it| (patterns[it].accepts)(op, ctx)).collect();
            chosen.sort_by_key(|&it| Reverse(patterns[it].benefit));
            chosen.into_iter().map(Way::Pattern).collect()
        });
        let mut ways = ways.clone();
        // An op that is to go keeps its types, for the patterns that a later sweep may try on it.
        let may_stay = !self.conversion.target.forbids(op, ctx);
        ways.extend((self.conversion.converts_signatures && may_stay).then_some(Way::Signature));
        ways.extend((op != self.root && self.must_go(op, ctx)).then_some(Way::Fold));
        let mut refusals = Vec::new();
        for way in ways {
            let is_repeat =
                |it: usize| !patterns[it].is_recursive && self.lineage(op).any(|origin| origin.way == way);
            let outcome = match way {
                Way::Pattern(index) if is_repeat(index) => {
                    Err(Some("the op came of it, and it is not `recursive`".into()))
                }
                _ => self.attempt(way, op, ctx)?,
            };
            match outcome {
                Ok(()) => return Ok(Some(way)),
                Err(None) if !matches!(way, Way::Pattern(_)) => {}
                Err(reason) => refusals.push((way, reason)),
            }
        }
        if !refusals.is_empty() {
            self.refusals.insert(op, refusals);
        }
        Ok(None)
    }

    fn rewrite(&mut self, way: Way, op: Op, ctx: &mut Context) -> Outcome {
        let types = &self.conversion.types;
        let builder =
            if op.parent_block(ctx).is_some() { Builder::before(ctx, op) } else { Builder::new(ctx) };
        let mut rw = ConversionRewriter { builder, types, casts: &mut self.casts, refusal: None };
        let outcome = match way {
            Way::Pattern(index) => (self.conversion.patterns[index].rewrite)(op, &mut rw),
            Way::Signature => Passed::by(op, &rw, types)
                .filter(|passed| !passed.are_converted(op, &rw, types))
                .and_then(|passed| rw.retype(op, &passed)),
            Way::Fold => {
                rw.fold_op(op);
                op.is_erased(&rw).then_some(())
            }
        };
        outcome.ok_or(rw.refusal)
    }

    /// Rewrites an op, and erases what that leaves over.
    fn attempt(&mut self, way: Way, op: Op, ctx: &mut Context) -> Result<Outcome> {
        let (start, name, loc) = (ctx.now(), op.kind(ctx), op.loc(ctx));
        let mut casts: Vec<_> = op.operands(ctx).iter().filter_map(|value| value.defining_op(ctx)).collect();
        let (outcome, has_edited) = ctx.watch_edits(|ctx| self.rewrite(way, op, ctx));
        if outcome.is_err() && matches!(way, Way::Pattern(_)) && (has_edited || op.is_erased(ctx)) {
            let (pattern, name) = (self.describe(way), name.as_str(ctx));
            let message = format!("{pattern} changed the IR at `{name}`, and then gave `None`");
            return Err(Diagnostic::error(ctx, loc, message)
                .note("make every check before the first change, or give `Some(())`"));
        }
        let made: Vec<_> = ctx.ops_made_since(start).collect();
        if outcome.is_err() {
            for &op in made.iter().rev() {
                if !op.is_erased(ctx) && op.is_unused(ctx) {
                    op.erase(ctx);
                }
            }
        }
        // An unused cast would keep a later pattern from erasing what it casts.
        casts.extend(made);
        erase_unused(ctx, casts, |op| self.casts.all.contains(&op));
        Ok(outcome)
    }

    fn describe(&self, way: Way) -> String {
        match way {
            Way::Pattern(index) => format!("the pattern `{}`", self.conversion.patterns[index].name),
            Way::Signature => "the conversion of signatures".to_owned(),
            Way::Fold => "a fold".to_owned(),
        }
    }

    fn failure(&self, op: Op, ctx: &Context) -> Diagnostic {
        let mut error = op.error(ctx, "is not legal, and could not be converted");
        let refusals = self.refusals.get(&op).map_or(&[][..], |it| it);
        if refusals.is_empty() {
            error = error.note("there is no pattern for it");
        }
        for (way, reason) in refusals {
            let reason = reason.as_ref().map_or(String::new(), |reason| format!(": {reason}"));
            error = error.note(format!("{} did not apply{reason}", self.describe(*way)));
        }
        self.lineage(op).take(8).fold(error, |error, origin| {
            error.note(format!("it came of `{}`, by {}", origin.name.as_str(ctx), self.describe(origin.way)))
        })
    }

    fn materialize(&self, cast: Op, ctx: &mut Context) -> Result<()> {
        if cast.is_erased(ctx) {
            return Ok(());
        }
        let (inputs, types) = (cast.operands(ctx).to_vec(), Vec::from_iter(cast.result_types(ctx)));
        let b = &mut Builder::before(ctx, cast);
        let fault = match self.conversion.types.materialize(b, &inputs, &types) {
            Some(values) if values.iter().map(|value| value.ty(b)).eq(types.iter().copied()) => {
                b.replace_op(cast, &values);
                return Ok(());
            }
            Some(_) => "the materialisation gave other types",
            None if self.must_go(cast, b) => "there is no materialisation for that",
            None => return Ok(()),
        };
        let list =
            |types: &[Type]| types.iter().map(|ty| ty.display(b).to_string()).collect::<Vec<_>>().join(", ");
        let (from, to) = (list(&Vec::from_iter(cast.operand_types(b))), list(&types));
        let error =
            Diagnostic::error(b, cast.loc(b), format!("`({from})` must become `({to})` here, but {fault}"));
        let user = cast.results(b).iter().flat_map(|result| result.users(b)).next();
        Err(user
            .into_iter()
            .fold(error, |error, it| error.note_at(b, it.loc(b), format!("`{}` needs it", it.name(b)))))
    }
}
