//! Values as eight-byte handles, and the arenas behind them. Nothing is ever freed.

use std::ops::Range;

use super::RecordId;
use crate::source::Span;

/// A value, or an expression that has yet to give one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Val {
    Unset,
    Bit(u32),
    Int(i32),
    /// An integer too wide for `Int`, in [`Heap::longs`].
    Long(u32),
    Str(StrId),
    /// The bits are a list, with the least significant first.
    Bits(ListId),
    List(ListId),
    Dag(DagId),
    Record(RecordId),
    /// An expression that reads a field with no value. It holds the expression's text.
    Stuck(Stuck, StrId),
    /// Stands for what an error, which has been reported, kept from being computed.
    Error,
    /// Not evaluated yet. Finished records hold none.
    Expr(u32),
    /// In a slot, under evaluation. As an argument, not given.
    Absent,
}

/// What kind of expression is stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stuck {
    Field,
    FieldBit,
    Operation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StrId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ListId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DagId(pub u32);

/// A run of consecutive entries in an arena.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub start: u32,
    pub len: u32,
}

impl Run {
    pub fn between(start: usize, end: usize) -> Run {
        Run { start: start as u32, len: (end - start) as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct StrData {
    pub bytes: Run,
    pub origin: Origin,
    /// Written as `[{ }]`, or joined from something that was.
    pub is_code: bool,
}

/// Where the bytes of a string were written.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// Byte for byte in the source, from this offset.
    Verbatim(u32),
    /// Computed by the expression here.
    Computed(Span),
    /// The strings in this run of [`Heap::pieces`], joined.
    Joined(Run),
    /// Part of another string, from this offset.
    Slice(StrId, u32),
}

/// The size of a value as a tree, in which shared parts count each time.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub nodes: u32,
    pub depth: u16,
    /// Whether some part is [`Val::Stuck`].
    pub is_stuck: bool,
}

#[derive(Clone, Copy)]
pub(super) struct ListData {
    pub items: Run,
    pub extent: Extent,
}

/// The operator or an argument of a dag.
#[derive(Clone, Copy)]
pub(super) struct DagItem {
    pub value: Val,
    pub name: Option<StrId>,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Heap {
    pub bytes: String,
    pub strings: Vec<StrData>,
    pub pieces: Vec<StrId>,
    pub longs: Vec<i64>,
    pub lists: Vec<ListData>,
    pub items: Vec<Val>,
    /// Runs of [`Heap::dag_items`], each starting with the operator.
    pub dags: Vec<ListData>,
    pub dag_items: Vec<DagItem>,
}

impl Heap {
    pub fn str(&self, id: StrId) -> &str {
        &self.bytes[self.strings[id.0 as usize].bytes.range()]
    }

    pub fn list(&self, id: ListId) -> &[Val] {
        &self.items[self.lists[id.0 as usize].items.range()]
    }

    /// The operator, then the arguments.
    pub fn dag(&self, id: DagId) -> &[DagItem] {
        &self.dag_items[self.dags[id.0 as usize].items.range()]
    }

    /// The number that an `int`, a `bit` or fully known `bits` stand for.
    pub fn as_int(&self, value: Val) -> Option<i64> {
        match value {
            Val::Int(small) => Some(small as i64),
            Val::Bit(bit) => Some(bit as i64),
            Val::Long(index) => Some(self.longs[index as usize]),
            Val::Bits(bits) => self.list(bits).iter().rev().try_fold(0i64, |high, bit| match bit {
                Val::Bit(bit) => Some(high << 1 | *bit as i64),
                _ => None,
            }),
            _ => None,
        }
    }
}
