//! Sets of patterns.

use std::cmp::Reverse;

use super::{DriverOptions, Rewriter, Rule};
use crate::ir::Mark;
use crate::ods::Handle;
use crate::{Context, Diagnostic, Op, OpName, Result};

/// Patterns to apply together.
#[derive(Default)]
pub struct Patterns<'p> {
    patterns: Vec<Pattern<'p>>,
    pub(super) rules: Vec<&'static Rule>,
    pub(super) limit: Option<usize>,
    /// How [`Self::apply`] goes about its work.
    pub options: DriverOptions,
}

/// One member of [`Patterns`].
pub struct Pattern<'p> {
    /// Its answer holds for all ops of one name.
    accepts: Box<Filter<'p>>,
    pub(super) rewrite: Box<Rewrite<'p>>,
    pub(super) name: &'static str,
    benefit: i32,
    /// An op that must define some operand. Looking for it first rules out most ops cheaply.
    pub(super) feeder: Option<&'static str>,
}

/// A pattern for some op, with its feeder.
pub(super) type Candidate<'a, 'p> = (&'a Pattern<'p>, Option<OpName>);

type Filter<'p> = dyn Fn(Op, &Context) -> bool + 'p;
type Rewrite<'p> = dyn Fn(Op, &mut Rewriter) -> Option<()> + 'p;

impl Pattern<'_> {
    /// Sets its benefit, which is 1 at first. Patterns are tried from the highest, then in the order of their set.
    pub fn benefit(&mut self, benefit: i32) -> &mut Self {
        self.benefit = benefit;
        self
    }

    /// Whether it has rewritten `op`. One that declines may leave nothing behind but dead ops, which are erased.
    /// `mark` is the present moment, and is kept so.
    pub(super) fn try_on(&self, op: Op, mark: &mut Mark, ctx: &mut Context) -> Result<bool> {
        let (name, loc) = (op.kind(ctx), op.loc(ctx));
        if (self.rewrite)(op, &mut Rewriter::before(ctx, op)).is_some() {
            return Ok(true);
        }
        let before = std::mem::replace(mark, ctx.mark());
        if before == *mark {
            return Ok(false);
        }
        if erase_leftovers(before, ctx) {
            *mark = ctx.mark();
            return Ok(false);
        }
        let message = format!(
            "the pattern `{}` changed the IR at `{}`, and then gave `None`",
            self.name,
            name.as_str(ctx)
        );
        Err(Diagnostic::error(ctx, loc, message)
            .note("make every check before the first change, or give `Some(())`"))
    }
}

/// Erases the dead ops that were made since `mark`, and says whether the IR is then as it was.
fn erase_leftovers(mark: Mark, ctx: &mut Context) -> bool {
    let Some(made) = ctx.only_made_since(mark) else { return false };
    let is_left = |op: &Op, ctx: &Context| !op.is_erased(ctx) && op.parent_block(ctx).is_some();
    for op in made.clone().rev() {
        if is_left(&op, ctx) && op.is_trivially_dead(ctx) {
            op.erase(ctx);
        }
    }
    !made.into_iter().any(|op| is_left(&op, ctx))
}

impl<'p> Patterns<'p> {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The patterns that the registered dialects and their ops declare canonical.
    pub fn canonical(ctx: &Context) -> Self {
        let mut patterns = Self::new();
        let hook = |op: Op, ctx: &Context| op.def(ctx)?.hooks.canonicalize;
        patterns.push(
            "Canonicalize",
            move |op, ctx| hook(op, ctx).is_some(),
            move |op, rw| hook(op, rw)?(op, rw),
        );
        patterns.add_rules(&ctx.canonical_rules);
        for dialect in ctx.dialects() {
            dialect.hooks.canonical_patterns.inspect(|add| add(&mut patterns));
        }
        patterns
    }

    /// Adds a pattern for each op that is a `T`: a generated op, the handle of an interface, or [`Op`].
    ///
    /// The pattern changes the IR and gives `Some(())`, or changes nothing and gives `None`. New ops go before
    /// the matched one, and get its location.
    pub fn add<T, F>(&mut self, rewrite: F) -> &mut Pattern<'p>
    where
        T: Handle<Base = Op>,
        F: Fn(T, &mut Rewriter) -> Option<()> + 'p,
    {
        self.push(std::any::type_name::<F>(), Op::is::<T>, move |op, rw| rewrite(op.cast(rw)?, rw))
    }

    pub(super) fn push(
        &mut self,
        name: &'static str,
        accepts: impl Fn(Op, &Context) -> bool + 'p,
        rewrite: impl Fn(Op, &mut Rewriter) -> Option<()> + 'p,
    ) -> &mut Pattern<'p> {
        let index = self.patterns.len();
        self.patterns.push(Pattern {
            accepts: Box::new(accepts),
            rewrite: Box::new(rewrite),
            name,
            benefit: 1,
            feeder: None,
        });
        &mut self.patterns[index]
    }

    /// The name of each pattern: that of its rule, or the path of its function.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.patterns.iter().map(|pattern| pattern.name)
    }

    /// Keeps the patterns whose [names](Self::names) `is_kept` accepts.
    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.patterns.retain(|pattern| is_kept(pattern.name));
    }

    /// Sets how many rewrites [`Self::apply`] may make. By default, 10,000 and 32 for each op that it starts with.
    pub fn limit_rewrites(&mut self, limit: usize) {
        self.limit = Some(limit);
    }

    /// Folds ops and applies the patterns inside `root`, until nothing changes.
    ///
    /// On the way it erases dead ops, unreachable blocks and needless block arguments, and keeps one of each
    /// constant at the start of its isolated region. It fails if the [limit](Self::limit_rewrites) is reached.
    pub fn apply(&self, root: impl Into<Op>, ctx: &mut Context) -> Result<()> {
        let root = root.into();
        self.rules.iter().try_for_each(|rule| rule.check_registered(ctx))?;
        super::greedy::run(self, root, ctx)
    }

    /// The patterns for ops like this one, in the order in which to try them.
    pub(super) fn for_op(&self, op: Op, ctx: &Context) -> Vec<Candidate<'_, 'p>> {
        let accepting = self.patterns.iter().filter(|it| (it.accepts)(op, ctx));
        let mut chosen: Vec<_> =
            accepting.map(|it| (it, it.feeder.map(|name| OpName::new(ctx, name)))).collect();
        chosen.sort_by_key(|(pattern, _)| Reverse(pattern.benefit));
        chosen
    }
}
