//! Most checks of an op ask only about its signature: its types and its slots. Programs repeat few signatures many
//! times, so the verifier makes those checks once for each.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{BuiltinTrait, Expr, Func, OpDef, Trait};
use crate::{Context, Op};

/// How many types and slots a signature may have to be kept. With these, an entry fills one line of the cache.
const WORDS: usize = 12;
const PLACE_BITS: u32 = 10;

/// The definition, types and slots of an op.
#[derive(Clone, Copy, Default)]
pub(crate) struct Signature {
    def: usize,
    operands: u16,
    results: u16,
    words: [u32; WORDS],
}

/// The traits of a definition that a signature decides, as a bit for each of the first ones.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decided(u32);

impl Decided {
    #[inline]
    pub fn has(self, index: usize) -> bool {
        self.0.checked_shr(index as u32).is_some_and(|bits| bits & 1 == 1)
    }

    /// `None` if even the constraint of an operand, a result or a slot looks further.
    fn of(def: &OpDef) -> Option<Self> {
        let groups = def.operands.iter().chain(def.results).map(|it| it.constraint);
        let mut constraints = groups.chain(def.attributes.iter().map(|it| it.constraint));
        let decided = def.traits.iter().zip(0..u32::BITS).filter(|(it, _)| is_decided(it));
        let bits = decided.fold(0, |bits, (_, index)| bits | 1 << index);
        (!constraints.any(|it| looks_further(it.predicate, false))).then_some(Self(bits))
    }
}

/// Recent signatures of ops that have verified.
pub(crate) struct Signatures {
    recent: Vec<(Signature, Decided)>,
    /// By the address of the definition.
    decided: FxHashMap<usize, Option<Decided>>,
}

/// The tables that no verifier is using. A new dialect may change verdicts, and so empties this.
#[derive(Default)]
pub(crate) struct IdleSignatures(Mutex<Vec<Signatures>>);

impl IdleSignatures {
    /// Lends a table to one thread.
    pub fn lend<R>(&self, verify: impl FnOnce(&mut Signatures) -> R) -> R {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let idle = lock().pop();
        let mut table = idle.unwrap_or_else(|| Signatures {
            recent: vec![Default::default(); 1 << PLACE_BITS],
            decided: FxHashMap::default(),
        });
        let outcome = verify(&mut table);
        lock().push(table);
        outcome
    }
}

impl Signatures {
    /// Runs `verify`, which is told what an earlier op of the same signature has settled.
    #[inline]
    pub fn check(
        &mut self,
        ctx: &Context,
        op: Op,
        def: &'static OpDef,
        verify: impl FnOnce(Option<Decided>) -> crate::Result<()>,
    ) -> crate::Result<()> {
        let Some((signature, place)) = Signature::of(ctx, op, def) else { return verify(None) };
        let (recent, decided) = &self.recent[place];
        if recent.equals(&signature) {
            return verify(Some(*decided));
        }
        verify(None)?;
        if let Some(decided) = *self.decided.entry(signature.def).or_insert_with(|| Decided::of(def)) {
            self.recent[place] = (signature, decided);
        }
        Ok(())
    }
}

impl Signature {
    /// A derived comparison would call `memcmp`.
    #[inline]
    fn equals(&self, other: &Self) -> bool {
        let difference = self.words.iter().zip(&other.words).fold(0, |bits, (a, b)| bits | (a ^ b));
        (self.def, self.operands, self.results, difference) == (other.def, other.operands, other.results, 0)
    }

    /// The signature with its place in a table, unless it is too long.
    #[inline]
    fn of(ctx: &Context, op: Op, def: &'static OpDef) -> Option<(Self, usize)> {
        let (operands, results, slots) = (op.operands(ctx), op.results(ctx), op.slots(ctx));
        if operands.len() + results.len() + slots.len() > WORDS {
            return None;
        }
        let def = std::ptr::from_ref(def).addr();
        let (mut words, mut count, mut hash) = ([0; WORDS], 0, def as u64);
        let mut add = |word: usize| {
            words[count] = word as u32;
            (count, hash) = (count + 1, hash.rotate_left(17) ^ word as u64);
        };
        operands.iter().for_each(|it| add(it.ty(ctx).index()));
        results.iter().for_each(|it| add(it.ty(ctx).index()));
        slots.iter().for_each(|it| add(it.map_or(0, |attr| attr.index() + 1)));
        let place = hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - PLACE_BITS);
        Some((
            Self { def, operands: operands.len() as u16, results: results.len() as u16, words },
            place as usize,
        ))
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
