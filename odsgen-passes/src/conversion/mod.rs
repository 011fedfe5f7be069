//! Dialect conversion: rewriting until only legal ops and types are left.
//!
//! The IR keeps its types consistent throughout. Where a converted value meets a user that is not converted yet,
//! or the reverse, an unrealized cast stands between them. In the end the casts that undo each other go, and
//! materialisations take the place of the others. Nothing is rolled back.

mod casts;
mod driver;
mod retype;
mod rewriter;
mod signatures;
mod target;
mod types;

use odsgen_ir::prelude::*;
use odsgen_ir::rewrite::Rule;

pub use casts::reconcile_unrealized_casts;
pub use rewriter::ConversionRewriter;
pub use target::Target;
pub use types::TypeConverter;

/// A target, a type converter, and the patterns that lead to them.
pub struct Conversion<'c> {
    target: Target<'c>,
    types: TypeConverter<'c>,
    patterns: Vec<ConversionPattern<'c>>,
    converts_signatures: bool,
}

/// One pattern of a [`Conversion`].
pub struct ConversionPattern<'c> {
    name: &'static str,
    /// Its answer holds for all ops of one name.
    accepts: Box<Filter<'c>>,
    rewrite: Box<Rewrite<'c>>,
    benefit: i32,
    is_recursive: bool,
}

type Filter<'c> = dyn Fn(Op, &Context) -> bool + 'c;
type Rewrite<'c> = dyn Fn(Op, &mut ConversionRewriter) -> Option<()> + 'c;

impl ConversionPattern<'_> {
    /// Sets its benefit, which is 1 at first. Patterns are tried from the highest, then in the order of adding.
    pub fn benefit(&mut self, benefit: i32) -> &mut Self {
        self.benefit = benefit;
        self
    }

    /// Sets what errors call it. By default, the path of its function.
    pub fn named(&mut self, name: &'static str) -> &mut Self {
        self.name = name;
        self
    }

    /// Lets it apply to ops that came of its own work. It must make them simpler.
    pub fn recursive(&mut self) -> &mut Self {
        self.is_recursive = true;
        self
    }
}

impl<'c> Conversion<'c> {
    /// A conversion without patterns.
    pub fn new(target: Target<'c>, types: TypeConverter<'c>) -> Self {
        Self { target, types, patterns: Vec::new(), converts_signatures: false }
    }

    /// Adds a pattern for each op that is a `T` and is not legal. It converts the op and gives `Some(())`, or
    /// changes nothing and gives `None`.
    ///
    /// Its second argument is the op as it would be with converted operands, for reading those by their names.
    /// It does not apply if an operand becomes several values or none: see [`Self::add_one_to_many`].
    pub fn add<T, F>(&mut self, rewrite: F) -> &mut ConversionPattern<'c>
    where
        T: Handle<Base = Op>,
        F: Fn(T, T, &mut ConversionRewriter) -> Option<()> + 'c,
    {
        self.push(std::any::type_name::<F>(), Op::is::<T>, move |op, rw| {
            let state = rw.converted_state(op)?;
            if state.operands[..] == *op.operands(rw) {
                return rewrite(op.cast(rw)?, op.cast(rw)?, rw);
            }
            let converted = Op::new(rw, &state);
            let outcome =
                op.cast(rw).zip(converted.cast(rw)).and_then(|(op, converted)| rewrite(op, converted, rw));
            converted.erase(rw);
            outcome
        })
    }

    /// Adds a pattern that reads its operands through [`ConversionRewriter::values`].
    pub fn add_one_to_many<T, F>(&mut self, rewrite: F) -> &mut ConversionPattern<'c>
    where
        T: Handle<Base = Op>,
        F: Fn(T, &mut ConversionRewriter) -> Option<()> + 'c,
    {
        self.push(std::any::type_name::<F>(), Op::is::<T>, move |op, rw| rewrite(op.cast(rw)?, rw))
    }

    /// Adds declarative rules, which see each op as it is. What they make is converted in its turn.
    pub fn add_rules(&mut self, rules: &[&'static Rule]) {
        for &rule in rules {
            self.push_rule(rule, move |op, rw| rule.apply(op, rw));
        }
    }

    /// Adds declarative rules, which see each op with converted operands and result types.
    pub fn add_converted_rules(&mut self, rules: &[&'static Rule]) {
        for &rule in rules {
            self.push_rule(rule, move |op, rw| rw.apply_converted(rule, op));
        }
    }

    /// Converts the types that functions, calls, returns, branches and ops with `RegionBranch` pass on, in
    /// place. Such an op is then legal only with those types converted, unless the target names it.
    pub fn convert_signatures(&mut self) {
        self.converts_signatures = true;
    }

    /// Converts what it can in `root`. Fails if an op that the target calls illegal is left.
    pub fn apply_partial(&self, root: impl Into<Op>, ctx: &mut Context) -> Result<()> {
        driver::run(self, driver::Mode::Partial, root.into(), ctx)
    }

    /// Converts all in `root`. Fails if an op is left that the target does not call legal.
    pub fn apply_full(&self, root: impl Into<Op>, ctx: &mut Context) -> Result<()> {
        driver::run(self, driver::Mode::Full, root.into(), ctx)
    }

    fn push_rule(
        &mut self,
        rule: &'static Rule,
        rewrite: impl Fn(Op, &mut ConversionRewriter) -> Option<()> + 'c,
    ) {
        self.push(rule.name, |op, ctx| op.name(ctx) == rule.root, rewrite).benefit(rule.benefit);
    }

    fn push(
        &mut self,
        name: &'static str,
        accepts: impl Fn(Op, &Context) -> bool + 'c,
        rewrite: impl Fn(Op, &mut ConversionRewriter) -> Option<()> + 'c,
    ) -> &mut ConversionPattern<'c> {
        let (index, accepts, rewrite) = (self.patterns.len(), Box::new(accepts), Box::new(rewrite));
        self.patterns.push(ConversionPattern { name, accepts, rewrite, benefit: 1, is_recursive: false });
        &mut self.patterns[index]
    }
}
