//! Declarative rewrite rules, as data that is interpreted.

use smallvec::SmallVec;

use super::{Bound, Patterns, Rewriter};
use crate::ods::{
    Arity, Constraint, ConstraintChecks, Draft, Evaluate, Group, Handle, Literal, Part, Place, Presence,
    RuleDef, RuleStep as Step, Val, Verdict,
};
use crate::{Attr, Context, Diagnostic, Ident, Loc, LocKind, Op, Result, Value, ods};

/// A `Pat` or `Pattern` of a definition.
pub struct Rule(RuleDef);

impl std::ops::Deref for Rule {
    type Target = RuleDef;

    fn deref(&self) -> &RuleDef {
        &self.0
    }
}

/// Beyond this, a fused location gives way to its first part, or a chain of rewrites would take quadratic space.
const MAX_FUSED: usize = 16;

impl Rule {
    #[doc(hidden)]
    pub const fn new(def: RuleDef) -> Self {
        Self(def)
    }

    /// Rewrites `op` if the rule applies, as a pattern does. The rewriter must be just before `op`.
    pub fn apply(&self, op: impl Handle<Base = Op>, rw: &mut Rewriter) -> Option<()> {
        (op.base().name(rw) == self.root).then(|| self.apply_to_root(op.base(), rw))?
    }

    fn apply_to_root(&self, root: Op, rw: &mut Rewriter) -> Option<()> {
        let mut run = Run { root, places: SmallVec::new() };
        run.places.push(Bound::Op(root));
        run.steps(self.matching, rw)?;
        // Native code may do what cannot be undone.
        self.rewriting.iter().all(|step| !matches!(step, Step::Call(None, _))).then_some(())?;
        let (previous, loc) = (root.previous_op(rw), rw.loc());
        let outcome = run.steps(self.rewriting, rw);
        rw.set_loc(loc);
        while outcome.is_none()
            && let Some(made) = root.previous_op(rw).filter(|&it| Some(it) != previous && it.is_unused(rw))
        {
            made.erase(rw);
        }
        outcome
    }

    /// An op that must define some operand of the root.
    fn feeder(&self) -> Option<&'static str> {
        let name = |step: &Step| if let Step::Definition(_, name) = *step { Some(name) } else { None };
        self.matching.iter().find_map(name).filter(|name| !name.is_empty())
    }

    /// Fails if the rule would make an op that the context does not know.
    pub(super) fn check_registered(&self, ctx: &Context) -> Result<()> {
        let is_missing = |step: &Step| match *step {
            Step::Create(name, _) if ctx.op_def(name).is_none() => Some(name),
            _ => None,
        };
        self.rewriting.iter().find_map(is_missing).map_or(Ok(()), |op| {
            Err(Diagnostic::new(format!("the rule `{}` makes `{op}`, which is not registered", self.name))
                .note("register the dialect of that op with the context"))
        })
    }
}

impl Patterns<'_> {
    /// Adds declarative rules, such as the `rules::ALL` that is generated for a file.
    pub fn add_rules(&mut self, rules: &[&'static Rule]) {
        for &rule in rules {
            let accepts = |op: Op, ctx: &Context| op.name(ctx) == rule.root;
            self.push(rule.name, accepts, |op, rw| rule.apply_to_root(op, rw)).benefit(rule.benefit).feeder =
                rule.feeder();
        }
        self.rules.extend(rules);
    }
}

impl Context {
    /// Makes declarative rules part of [canonicalisation](Patterns::canonical), each once.
    pub fn add_canonical_rules(&mut self, rules: &[&'static Rule]) {
        for &rule in rules {
            if !self.canonical_rules.iter().any(|&known| std::ptr::eq(known, rule)) {
                self.canonical_rules.push(rule);
            }
        }
    }
}

struct Run {
    root: Op,
    places: SmallVec<[Bound; 16]>,
}

impl std::ops::Index<Place> for Run {
    type Output = Bound;

    fn index(&self, place: Place) -> &Bound {
        &self.places[place]
    }
}

impl Run {
    fn steps(&mut self, steps: &[Step], rw: &mut Rewriter) -> Option<()> {
        for (index, step) in steps.iter().enumerate() {
            let bound = self.step(step, rw)?;
            self.places.push(bound);
            if let Step::Either(first, second) = *step {
                let known = self.places.len();
                if self.steps(&steps[index + 1..], rw).is_some() {
                    break;
                }
                self.places.truncate(known);
                self.places.swap(first, second);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn step(&self, step: &Step, rw: &mut Rewriter) -> Option<Bound> {
        let require = |condition: bool| condition.then_some(Bound::NONE);
        match *step {
            Step::Part(op, part) => part_of(self[op].get(rw)?, part, rw),
            Step::Results(op) => Some(self[op].get::<Op>(rw)?.results(rw).into()),
            Step::Definition(value, name) => {
                // An op can use itself in a graph region.
                let op = self[value].get::<Value>(rw)?.defining_op(rw).filter(|&op| op != self.root)?;
                (name.is_empty() || op.def(rw)?.name == name).then_some(Bound::Op(op))
            }
            Step::Constant(value) => self[value].get::<Value>(rw)?.constant(rw).map(Bound::from),
            Step::Sized(list, length) => {
                require(matches!(&self[list], Bound::List(items) if items.len() == length))
            }
            Step::Element(list, index) => match &self[list] {
                Bound::List(items) => items.get(index).cloned(),
                Bound::Data(Literal::List(items)) => items.get(index).cloned().map(Bound::Data),
                other => other.values(rw)?.get(index).map(|&value| value.into()),
            },
            Step::Either(..) => Some(Bound::NONE),
            Step::Equal(first, second) => {
                require(self[first].to_val(rw).equals(&self[second].to_val(rw), rw))
            }
            Step::Meets(subject, constraint) => require(meets(&self[subject], constraint, rw)),
            Step::IsTrue(truth) => require(self[truth].to_val(rw).is_true()),
            Step::List(items) => Some(Bound::List(self.all(items).cloned().collect())),
            Step::Evaluate(expr, subject, variables) => {
                let variables: SmallVec<[_; 4]> = self.all(variables).map(|it| it.to_val(rw)).collect();
                Bound::from_val(rw, &expr.evaluate_with(rw, self[subject].to_val(rw), &variables))
            }
            Step::Call(native, arguments) => {
                native?(rw, &self.all(arguments).cloned().collect::<SmallVec<[_; 4]>>())
            }
            Step::Locate(text, parts) => {
                let loc = fuse(
                    text,
                    &self.all(parts).filter_map(|it| it.loc(rw)).collect::<SmallVec<[_; 4]>>(),
                    rw,
                );
                rw.set_loc(loc);
                Some(Bound::NONE)
            }
            Step::Create(name, parts) => self.create(name, parts, rw).map(Bound::Op),
            Step::Replace(values) => {
                let values = Bound::List(self.all(values).cloned().collect()).values(rw)?;
                let is_own = |value: &Value| value.defining_op(rw) == Some(self.root);
                require(values.len() == self.root.results(rw).len() && !values.iter().any(is_own))
                    .inspect(|_| rw.replace_op(self.root, &values))
            }
        }
    }

    fn all<'s>(&'s self, places: &'s [Place]) -> impl Iterator<Item = &'s Bound> {
        places.iter().map(|&place| &self[place])
    }

    fn create(&self, name: &str, parts: &[(Part, Place)], rw: &mut Rewriter) -> Option<Op> {
        let def = rw.op_def(name)?;
        let mut draft = Draft::<Op>::new(def);
        let mut result_types = Vec::new();
        for &(part, place) in parts {
            draft = match (part, &self[place]) {
                (Part::Operand(index), bound) => {
                    let values = bound.values(rw).filter(|it| fits(def.operands, index, it.len()))?;
                    draft.operands(index, &values)
                }
                (Part::Result(index), bound) => {
                    let types = bound.types(rw).filter(|it| fits(def.results, index, it.len()))?;
                    result_types.extend_from_slice(&types);
                    draft.result_types(index, &types)
                }
                (Part::Attr(index), bound @ Bound::Data(data)) => {
                    let presence = def.attributes.get(index)?.presence;
                    if bound.is_none() && matches!(presence, Presence::Required | Presence::Filled(_)) {
                        return None;
                    }
                    draft.value(index, data.clone())
                }
                (Part::Attr(_), _) => return None,
            };
        }
        let op = draft.insert(rw).ok()?;
        if !result_types.is_empty() {
            op.set_result_types(rw, &result_types);
        }
        Some(op)
    }
}

fn fits(groups: &[Group], index: usize, count: usize) -> bool {
    groups.get(index).is_some_and(|group| match group.arity {
        Arity::One => count == 1,
        Arity::Optional => count <= 1,
        Arity::Variadic | Arity::Nested(_) => true,
    })
}

#[inline]
fn part_of(op: Op, part: Part, ctx: &Context) -> Option<Bound> {
    let def = op.def(ctx)?;
    let group = match part {
        Part::Operand(index) => def.operands.get(index)?,
        Part::Result(index) => def.results.get(index)?,
        Part::Attr(index) => return Some(ods::attr_or_default(ctx, op, index).into()),
    };
    let values = ods::part_values(ctx, op, part);
    Some(match group.arity {
        Arity::One | Arity::Optional => values.first().copied().into(),
        Arity::Variadic | Arity::Nested(_) => values.into(),
    })
}

/// Unlike a verifier, a rule takes no chance on a missing hook.
fn meets(subject: &Bound, constraint: &'static Constraint, ctx: &Context) -> bool {
    match subject {
        Bound::Value(value) => constraint.check_type(ctx, value.ty(ctx)) == Verdict::Holds,
        Bound::Data(Literal::Attr(attr)) => constraint.check_attr(ctx, *attr) == Verdict::Holds,
        Bound::List(items) => items.iter().all(|item| meets(item, constraint, ctx)),
        _ => matches!(constraint.predicate.evaluate(ctx, subject.to_val(ctx)), Val::Bool(true)),
    }
}

fn fuse(text: &str, parts: &[Loc], ctx: &Context) -> Loc {
    if parts.is_empty() && !text.is_empty() {
        return Loc::named(ctx, Ident::new(ctx, text), Loc::UNKNOWN);
    }
    let fused = Loc::fused(ctx, parts, (!text.is_empty()).then(|| Attr::string(ctx, text)));
    match fused.kind(ctx) {
        LocKind::Fused { locs, .. } if locs.len() > MAX_FUSED => parts[0],
        _ => fused,
    }
}
