//! Constraints, and the cache of their verdicts.

use std::sync::atomic::{AtomicU64, Ordering};

use easy_ext::ext;

use super::eval::Scope;
use super::{Halt, Val};
use crate::ods::{Constraint, Expr};
use crate::{Attr, Block, Context, Op, Region, Type};

/// Whether something meets a constraint.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
    /// It does.
    Holds,
    /// It does not.
    Fails,
    /// Only a missing hook could tell.
    Unknown,
}

impl Verdict {
    /// Whether it is a reason to reject the IR.
    #[inline]
    pub fn fails(self) -> bool {
        self == Self::Fails
    }
}

/// The verdicts of a constraint.
#[ext(ConstraintChecks)]
pub impl Constraint {
    /// Checks a type.
    #[inline]
    fn check_type(&'static self, ctx: &Context, ty: Type) -> Verdict {
        self.check_interned(ctx, None, Interned::Type(ty))
    }

    /// Checks the type of an operand or result of `op`, which the predicate may name.
    #[inline]
    fn check_type_in(&'static self, ctx: &Context, op: Op, ty: Type) -> Verdict {
        self.check_interned(ctx, Some(op), Interned::Type(ty))
    }

    /// Checks an attribute or a property.
    #[inline]
    fn check_attr(&'static self, ctx: &Context, attr: Attr) -> Verdict {
        self.check_interned(ctx, None, Interned::Attr(attr))
    }

    /// Checks an attribute or a property of `op`, which the predicate may name.
    #[inline]
    fn check_attr_in(&'static self, ctx: &Context, op: Op, attr: Attr) -> Verdict {
        self.check_interned(ctx, Some(op), Interned::Attr(attr))
    }

    /// Checks a region.
    fn check_region(&self, ctx: &Context, region: Region) -> Verdict {
        self.check(ctx, region.parent_op(ctx), &Val::Region(region)).0
    }

    /// Checks a successor.
    fn check_block(&self, ctx: &Context, block: Block) -> Verdict {
        self.check(ctx, None, &Val::Block(block)).0
    }

    /// Checks an op.
    fn check_op(&self, ctx: &Context, op: Op) -> Verdict {
        self.check(ctx, Some(op), &Val::Op(op)).0
    }
}

#[ext(Evaluation)]
impl Constraint {
    /// The verdict, and whether it depends on the op.
    fn check<'c>(&self, ctx: &'c Context, op: Option<Op>, subject: &Val<'c>) -> (Verdict, bool) {
        if matches!(self.predicate, Expr::Bool(true)) {
            return (Verdict::Holds, false);
        }
        Scope::run(ctx, op, subject, |scope| match scope.truth(self.predicate) {
            Ok(true) => Verdict::Holds,
            Ok(false) | Err(Halt::Invalid) => Verdict::Fails,
            Err(Halt::Unknown) => Verdict::Unknown,
        })
    }

    #[inline]
    fn check_interned(&'static self, ctx: &Context, op: Option<Op>, subject: Interned) -> Verdict {
        let entry = ctx.verdicts.entry(self, subject);
        entry.and_then(Entry::get).unwrap_or_else(|| self.check_and_remember(ctx, op, subject, entry))
    }

    #[inline(never)]
    fn check_and_remember(
        &self,
        ctx: &Context,
        op: Option<Op>,
        subject: Interned,
        entry: Option<Entry>,
    ) -> Verdict {
        let subject = match subject {
            Interned::Type(ty) => Val::Type(ty),
            Interned::Attr(attr) => Val::Attr(attr),
        };
        let (verdict, depends_on_op) = self.check(ctx, op, &subject);
        if let Some(entry) = entry.filter(|_| !depends_on_op) {
            entry.set(verdict);
        }
        verdict
    }
}

#[derive(Clone, Copy)]
enum Interned {
    Type(Type),
    Attr(Attr),
}

/// Recent verdicts on types and attributes, one word each, so that threads share them without a lock.
///
/// A word holds a constraint's address, the high bits of the subject's index, and the verdict. Its
/// place in the table gives the low bits of the index, so a match is exact.
pub(crate) struct VerdictCache(Box<[AtomicU64; 1 << PLACE_BITS]>);

const PLACE_BITS: u32 = 12;
const VERDICT_BITS: u32 = 2;
const INDEX_BITS: u32 = 16;
const ADDRESS_BITS: u32 = u64::BITS - INDEX_BITS - VERDICT_BITS;

#[derive(Clone, Copy)]
struct Entry<'a> {
    word: &'a AtomicU64,
    key: u64,
}

impl Default for VerdictCache {
    fn default() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; 1 << PLACE_BITS]))
    }
}

impl VerdictCache {
    /// Forgets all verdicts, which a new dialect may change.
    pub fn clear(&mut self) {
        self.0.fill_with(AtomicU64::default);
    }

    /// The place of a verdict, unless its key does not fit in a word.
    #[inline]
    fn entry(&self, constraint: &'static Constraint, subject: Interned) -> Option<Entry<'_>> {
        let address = (std::ptr::from_ref(constraint).addr() / align_of::<Constraint>()) as u64;
        let index = match subject {
            Interned::Type(ty) => (ty.index() as u64) << 1,
            Interned::Attr(attr) => (attr.index() as u64) << 1 | 1,
        };
        let scatter = address.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - PLACE_BITS);
        let word = &self.0[((scatter ^ index) % (1 << PLACE_BITS)) as usize];
        let fits = address >> ADDRESS_BITS == 0 && index >> (PLACE_BITS + INDEX_BITS) == 0;
        fits.then_some(Entry { word, key: address << INDEX_BITS | index >> PLACE_BITS })
    }
}

impl Entry<'_> {
    #[inline]
    fn get(self) -> Option<Verdict> {
        match self.word.load(Ordering::Relaxed) ^ self.key << VERDICT_BITS {
            0 => Some(Verdict::Holds),
            1 => Some(Verdict::Fails),
            2 => Some(Verdict::Unknown),
            _ => None,
        }
    }

    fn set(self, verdict: Verdict) {
        self.word.store(self.key << VERDICT_BITS | verdict as u64, Ordering::Relaxed);
    }
}
