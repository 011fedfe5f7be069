//! Most checks of an op ask only about its signature: its types and its slots. Programs repeat few signatures many
//! times, so the verifier makes those checks once for each.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::interfaces::DynSymbolUser;
use crate::ods::dispatch::{Check, Declares};
use crate::ods::{BuiltinTrait, Expr, Flags, Func, Needless, OpChecks, OpDef, Trait};
use crate::{Context, Op, Result};

/// How many words a signature may have to be kept. With these, an entry fills one line of the cache.
const WORDS: usize = 12;

/// A table has a place for one in this many ops of the context, within these bounds.
const OPS_PER_PLACE: usize = 32;
const PLACES: RangeInclusive<usize> = 64..=1 << 13;

/// The definition of an op, and as words its counts, its types and its slots.
#[derive(Clone, Copy, Default)]
struct Signature {
    def: usize,
    words: [u32; WORDS],
}

/// What the verifier has to do for an op.
#[derive(Clone, Copy, Default)]
pub(super) struct Agenda {
    pub needless: Needless,
    pub uses_symbols: bool,
}

impl Agenda {
    /// For the ops with the definition of `op`, once another of the same signature has verified.
    fn of(ctx: &Context, op: Op, def: &OpDef) -> Self {
        let values = def.operands.iter().chain(def.results).map(|it| it.constraint);
        let mut constraints = values.chain(def.attributes.iter().map(|it| it.constraint));
        let decided = def.traits.iter().zip(0..u16::BITS).filter(|(it, _)| is_decided(it));
        let mut edges = def.regions.iter().chain(def.successors);
        let checks = || op.interfaces(ctx).iter().map(|it| it.check());
        let needless = Needless {
            signature: !constraints.any(|it| looks_further(it.predicate, false)),
            traits: decided.fold(0, |bits, (_, index)| bits | 1 << index),
            edges: edges.all(|it| matches!(it.constraint.predicate, Expr::Bool(true))),
            interfaces: !checks().any(|it| matches!(it, Check::Op(_))),
            after_regions: def.hooks.verify_regions.is_none()
                && !def.flags.has(Flags::SYMBOL_TABLE)
                && !checks().any(|it| matches!(it, Check::Regions(_))),
        };
        Self { needless, uses_symbols: op.is::<DynSymbolUser>(ctx) }
    }
}

/// Recent signatures of ops that have verified.
#[derive(Default)]
pub(crate) struct Signatures {
    recent: Vec<(Signature, Agenda)>,
    /// By the address of the definition.
    agendas: FxHashMap<usize, Agenda>,
}

/// The tables that no verifier is using. A new dialect or interface may change verdicts, and so empties this.
#[derive(Default)]
pub(crate) struct IdleSignatures(Mutex<Vec<Signatures>>);

impl IdleSignatures {
    /// Lends a table to one thread.
    pub(super) fn lend<R>(&self, ctx: &Context, verify: impl FnOnce(&mut Signatures) -> R) -> R {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let idle = lock().pop();
        let mut table = idle.unwrap_or_default();
        let places =
            (ctx.ir.op_count() / OPS_PER_PLACE).next_power_of_two().clamp(*PLACES.start(), *PLACES.end());
        if table.recent.len() < places {
            table.recent = vec![Default::default(); places];
        }
        let outcome = verify(&mut table);
        lock().push(table);
        outcome
    }
}

impl Signatures {
    /// Makes the checks of [`OpChecks::verify`] that no earlier op has settled. `edges` counts regions and successors.
    #[inline]
    pub(super) fn verify(
        &mut self,
        ctx: &Context,
        op: Op,
        def: &'static OpDef,
        edges: [usize; 2],
    ) -> Result<Agenda> {
        let signature = Signature::of(ctx, op, def, edges, self.recent.len());
        match signature.as_ref().map(|(signature, place)| (signature, &self.recent[*place])) {
            Some((signature, &(ref recent, agenda))) if recent.equals(signature) => {
                def.verify(ctx, op, agenda.needless).map(|()| agenda)
            }
            _ => self.verify_new(ctx, op, def, signature.as_ref()),
        }
    }

    #[inline(never)]
    fn verify_new(
        &mut self,
        ctx: &Context,
        op: Op,
        def: &'static OpDef,
        signature: Option<&(Signature, usize)>,
    ) -> Result<Agenda> {
        let agenda = *self.agendas.entry(address(def)).or_insert_with(|| Agenda::of(ctx, op, def));
        def.verify(ctx, op, Needless { signature: false, traits: 0, ..agenda.needless })?;
        if let Some(&(signature, place)) = signature.filter(|_| agenda.needless.signature) {
            self.recent[place] = (signature, agenda);
        }
        Ok(agenda)
    }
}

fn address(def: &OpDef) -> usize {
    std::ptr::from_ref(def).addr()
}

impl Signature {
    /// A derived comparison would call `memcmp`.
    #[inline]
    fn equals(&self, other: &Self) -> bool {
        let difference = self.words.iter().zip(&other.words).fold(0, |bits, (a, b)| bits | (a ^ b));
        (self.def, difference) == (other.def, 0)
    }

    /// The signature with its place among a power of two, unless it is too long.
    #[inline]
    fn of(
        ctx: &Context,
        op: Op,
        def: &'static OpDef,
        [regions, successors]: [usize; 2],
        places: usize,
    ) -> Option<(Self, usize)> {
        let (operands, results, slots) = (op.operands(ctx), op.results(ctx), op.slots(ctx));
        if operands.len() + results.len() + slots.len() >= WORDS || regions | successors > 0xFF {
            return None;
        }
        let (mut words, mut count, mut hash) = ([0; WORDS], 0, address(def) as u64);
        let mut add = |word: usize| {
            words[count] = word as u32;
            (count, hash) = (count + 1, hash.rotate_left(17) ^ word as u64);
        };
        add(operands.len() << 24 | results.len() << 16 | regions << 8 | successors);
        operands.iter().for_each(|it| add(it.ty(ctx).index()));
        results.iter().for_each(|it| add(it.ty(ctx).index()));
        slots.iter().for_each(|it| add(it.map_or(0, |attr| attr.index() + 1)));
        let place = hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
        Some((Self { def: address(def), words }, place as usize & (places - 1)))
    }
}

fn is_decided(it: &Trait) -> bool {
    use BuiltinTrait::*;
    match it {
        Trait::Builtin(it) => matches!(
            it,
            Elementwise
                | OperandsAreFloatLike
                | OperandsAreSignlessIntegerLike
                | ResultsAreBoolLike
                | ResultsAreFloatLike
                | ResultsAreSignlessIntegerLike
                | ResultsBroadcastableShape
                | SameOperandsAndResultElementType
                | SameOperandsAndResultRank
                | SameOperandsAndResultShape
                | SameOperandsAndResultType
                | SameOperandsElementType
                | SameOperandsShape
                | SameTypeOperands
        ),
        Trait::SameTypes(_) => true,
        Trait::Predicate(constraint) => !looks_further(constraint.predicate, true),
        Trait::HasParent(_) | Trait::ImplicitTerminator(_) | Trait::Native(..) => false,
    }
}

/// Whether an expression may get hold of the op, or of a value, region or block.
fn looks_further(expr: &Expr, is_about_op: bool) -> bool {
    match expr {
        Expr::Op | Expr::Operand(_) | Expr::Result(_) | Expr::Region(_) | Expr::Successor(_) => true,
        Expr::Subject | Expr::Is(_) | Expr::As(_) => is_about_op,
        Expr::Call(Func::TypeOf | Func::ElementTypeOrSelf | Func::Len, [values]) if names_values(values) => {
            false
        }
        Expr::With([subject, body]) => looks_further(subject, is_about_op) || looks_further(body, false),
        Expr::Shared(expr) => looks_further(expr, is_about_op),
        _ => expr.children().iter().any(|it| looks_further(it, is_about_op)),
    }
}

/// Whether an expression picks operands or results by their position.
fn names_values(expr: &Expr) -> bool {
    match expr {
        Expr::Operand(_) | Expr::Result(_) | Expr::Call(Func::Operands | Func::Results, [Expr::Op]) => true,
        Expr::Call(Func::At, [list, Expr::Int(_)]) => names_values(list),
        _ => false,
    }
}
