//! What ops do to memory, and whether they may run ahead of need.

use smallvec::{SmallVec, smallvec};

use super::{DynParallelCombining, DynSymbolUser};
pub use crate::ods::EffectKind;
use crate::ods::{Flags, ListedEffect, Part, Trait};
use crate::{Attr, Context, Op, Value, interface, ods};

/// One thing that an op does to memory.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// What it does that to; `None` if it may be anything in the resource.
    pub target: Option<EffectTarget>,
    /// The memory that it acts in. Effects in different resources do not conflict.
    pub resource: &'static str,
    /// Its place in the order of the op's effects.
    pub stage: i64,
    /// Whether it touches all of its target.
    pub is_full: bool,
}

/// What an [`Effect`] acts on.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum EffectTarget {
    /// The memory behind a value.
    Value(Value),
    /// The memory behind a symbol reference.
    Symbol(Attr),
}

impl Effect {
    /// An effect on any part of `DefaultResource`.
    pub const fn new(kind: EffectKind) -> Self {
        Self { kind, target: None, resource: "DefaultResource", stage: 0, is_full: false }
    }

    /// The same on the memory behind a value.
    pub const fn on(self, value: Value) -> Self {
        Self { target: Some(EffectTarget::Value(value)), ..self }
    }

    /// The same in another resource.
    pub const fn resource(self, resource: &'static str) -> Self {
        Self { resource, ..self }
    }

    /// The same at another stage.
    pub const fn stage(self, stage: i64) -> Self {
        Self { stage, ..self }
    }

    /// The same on all of its target.
    pub const fn full(self) -> Self {
        Self { is_full: true, ..self }
    }
}

interface! {
    /// An op whose effects are computed, not listed in its definition. Passes ask [`Op::effects`], which knows both.
    pub trait MemoryEffects for Op {
        /// Reports each effect of the op itself.
        fn memory_effects(self, ctx: &Context, effect: &mut dyn FnMut(Effect));
    }
    pub struct DynMemoryEffects(Op) = "mlir::MemoryEffectOpInterface" as MemoryEffectsOpInterface;
}

/// Whether an op may run where its results would not have been asked for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Speculatability {
    /// It may fail to return, or have undefined behaviour.
    No,
    /// It may.
    Yes,
    /// It may if all the ops in its regions may.
    IfNestedOpsAre,
}

interface! {
    /// An op that can be speculated in some cases only. Passes ask [`Op::is_speculatable`].
    pub trait Speculatable for Op {
        /// Whether this one can.
        fn speculatability(self, ctx: &Context) -> Speculatability;
    }
    pub struct DynSpeculatable(Op) = "mlir::ConditionallySpeculatable" as ConditionallySpeculatable;
}

/// The effects of one op.
pub type Effects = SmallVec<[Effect; 2]>;

impl Op {
    /// What the op does to memory, with the ops inside it, whatever it declares of itself.
    /// `None` if that is not known, and so may be anything.
    pub fn effects(self, ctx: &Context) -> Option<Effects> {
        let mut effects = Effects::new();
        holds_throughout(self, ctx, |op| own_effects(op, ctx, &mut effects)).then_some(effects)
    }

    /// Whether the op is known to leave memory alone, and not to read it.
    pub fn is_effect_free(self, ctx: &Context) -> bool {
        let mut effects = Effects::new();
        holds_throughout(self, ctx, |op| own_effects(op, ctx, &mut effects).filter(|_| effects.is_empty()))
    }

    /// Whether the op always returns, and has no undefined behaviour.
    pub fn is_speculatable(self, ctx: &Context) -> bool {
        holds_throughout(self, ctx, |op| match speculatability(op, ctx) {
            Speculatability::No => None,
            Speculatability::Yes => Some(Nested::Undeclared),
            Speculatability::IfNestedOpsAre => Some(Nested::Declared),
        })
    }

    /// Whether the op can be moved to wherever its operands are available.
    pub fn is_pure(self, ctx: &Context) -> bool {
        self.is_speculatable(ctx) && self.is_effect_free(ctx)
    }

    /// [`Self::is_pure`] in constant time, for a caller that knows whether all ops inside it are.
    pub fn is_pure_given(self, ctx: &Context, nested_ops_are: bool) -> bool {
        let mut effects = Effects::new();
        let is_speculatable = match speculatability(self, ctx) {
            Speculatability::No => false,
            Speculatability::Yes => true,
            Speculatability::IfNestedOpsAre => nested_ops_are,
        };
        is_speculatable
            && own_effects(self, ctx, &mut effects).is_some()
            && effects.is_empty()
            && (nested_ops_are || self.regions(ctx).is_empty())
    }

    /// Whether the op may mean something else in another region, as one that gives the position in a loop does.
    ///
    /// That is so if it needs a certain parent, or has one that [changes it](Flags::CHANGES_NESTED_OPS). It is also so
    /// if it, or an op inside it, makes a value from nothing but its place: with no operands or regions, and neither
    /// as a constant nor from a symbol.
    pub fn depends_on_place(self, ctx: &Context) -> bool {
        let has_no_input = |op: Op| {
            op.operands(ctx).is_empty()
                && op.regions(ctx).is_empty()
                && !op.results(ctx).is_empty()
                && !op.has_flag(ctx, Flags::CONSTANT_LIKE)
                && !op.is::<DynSymbolUser>(ctx)
        };
        self.def(ctx).is_some_and(|def| def.traits.iter().any(|it| matches!(it, Trait::HasParent(_))))
            || self.parent_op(ctx).is_some_and(|parent| parent.has_flag(ctx, Flags::CHANGES_NESTED_OPS))
            || if self.regions(ctx).is_empty() {
                has_no_input(self)
            } else {
                self.walk(ctx).any(has_no_input)
            }
    }

    /// Whether erasing the op changes nothing: its results are unused, and it [could go](Self::is_dead_if_unused).
    pub fn is_trivially_dead(self, ctx: &Context) -> bool {
        self.is_unused(ctx) && self.is_dead_if_unused(ctx)
    }

    /// Whether the op is no terminator or symbol, and at most reads, or acts on what it allocates itself.
    pub fn is_dead_if_unused(self, ctx: &Context) -> bool {
        self.needed_for(ctx, |_| false).is_none()
    }

    /// What keeps the op from being [dead if unused](Self::is_dead_if_unused): itself, or an op inside it.
    /// It looks no further into an op that `is_needed`.
    pub(crate) fn needed_for(self, ctx: &Context, is_needed: impl Fn(Op) -> bool) -> Option<Op> {
        if self.has_flag(ctx, Flags::TERMINATOR) || self.has_flag(ctx, Flags::SYMBOL) {
            return Some(self);
        }
        first_exception(self, ctx, |op| {
            let mut effects = Effects::new();
            let nested = own_effects(op, ctx, &mut effects).filter(|_| !is_needed(op))?;
            let allocates =
                |target| effects.iter().any(|it| it.kind == EffectKind::Allocate && it.target == target);
            let is_unseen = |effect: &Effect| match effect.target {
                _ if effect.kind == EffectKind::Read => true,
                Some(EffectTarget::Value(value)) => {
                    value.defining_op(ctx) == Some(op) && allocates(effect.target)
                }
                _ => false,
            };
            effects.iter().all(is_unseen).then_some(nested)
        })
    }
}

/// Whether an op says that the ops inside it count as part of it. They do anyway, since it may run them.
enum Nested {
    Declared,
    /// Its author had no reason to describe the ops that only hand values back to it, so those are passed over.
    Undeclared,
}

/// Whether `test` gives `Some` for the op, and for all those inside it that count.
fn holds_throughout(root: Op, ctx: &Context, test: impl FnMut(Op) -> Option<Nested>) -> bool {
    first_exception(root, ctx, test).is_none()
}

fn first_exception(root: Op, ctx: &Context, mut test: impl FnMut(Op) -> Option<Nested>) -> Option<Op> {
    if root.regions(ctx).is_empty() {
        return test(root).is_none().then_some(root);
    }
    let hands_back = |op: &Op| {
        op.regions(ctx).is_empty() && op.has_flag(ctx, Flags::TERMINATOR)
            || op.is::<DynParallelCombining>(ctx)
    };
    let mut pending: SmallVec<[Op; 8]> = smallvec![root];
    while let Some(op) = pending.pop() {
        let Some(nested) = test(op) else { return Some(op) };
        let inside = op.regions(ctx).iter().flat_map(|region| region.ops(ctx)).rev();
        match nested {
            _ if op.regions(ctx).is_empty() => {}
            Nested::Declared => pending.extend(inside),
            Nested::Undeclared => pending.extend(inside.filter(|op| !hands_back(op))),
        }
    }
    None
}

fn own_effects(op: Op, ctx: &Context, effects: &mut Effects) -> Option<Nested> {
    let is_recursive = op.has_flag(ctx, Flags::RECURSIVE_MEMORY_EFFECTS);
    if let Some(listed) = op.def(ctx).and_then(|def| def.effects) {
        for &ListedEffect { kind, on: part, resource, stage, is_full } in listed {
            let effect = Effect { kind, target: None, resource, stage, is_full };
            let values = match part {
                Some(Part::Operand(group)) => ods::operands(ctx, op, group),
                Some(Part::Result(group)) => ods::results(ctx, op, group),
                Some(Part::Attr(slot)) => {
                    let symbol = op.slots(ctx)[slot].map(EffectTarget::Symbol);
                    effects.extend(symbol.map(|_| Effect { target: symbol, ..effect }));
                    continue;
                }
                None => {
                    effects.push(effect);
                    continue;
                }
            };
            effects.extend(values.iter().map(|&value| effect.on(value)));
        }
    } else if let Some(computed) = op.cast::<DynMemoryEffects>(ctx) {
        computed.memory_effects(ctx, &mut |effect| effects.push(effect));
    } else if !is_recursive || op.implements(ctx, <DynMemoryEffects as super::Interface>::NAME) {
        return None;
    }
    Some(if is_recursive { Nested::Declared } else { Nested::Undeclared })
}

fn speculatability(op: Op, ctx: &Context) -> Speculatability {
    if op.has_flag(ctx, Flags::ALWAYS_SPECULATABLE) {
        Speculatability::Yes
    } else if op.has_flag(ctx, Flags::RECURSIVELY_SPECULATABLE) {
        Speculatability::IfNestedOpsAre
    } else {
        op.cast::<DynSpeculatable>(ctx).map_or(Speculatability::No, |it| it.speculatability(ctx))
    }
}
