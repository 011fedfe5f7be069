//! Values as eight-byte handles, and the arenas behind them. Nothing is ever freed.

use std::ops::Range;

use super::RecordId;
use crate::source::Span;

/// A value, or an expression that has yet to give one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Val {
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
pub enum Stuck {
    Field,
    FieldBit,
    Operation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DagId(pub u32);

/// A run of consecutive entries in an arena.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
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
pub struct StrData {
    pub bytes: Run,
    pub origin: Origin,
    /// Written as `[{ }]`, or joined from something that was.
    pub is_code: bool,
}

/// Where the bytes of a string were written.
#[derive(Clone, Copy)]
pub enum Origin {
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
pub struct Extent {
    pub nodes: u32,
    pub depth: u16,
    /// Whether some part is [`Val::Stuck`].
    pub is_stuck: bool,
}

#[derive(Clone, Copy)]
pub struct ListData {
    pub items: Run,
    pub extent: Extent,
}

/// The operator or an argument of a dag.
#[derive(Clone, Copy)]
pub struct DagItem {
    pub value: Val,
    pub name: Option<StrId>,
    pub span: Span,
}

#[derive(Default)]
pub struct Heap {
    pub bytes: String,
    /// How many bytes are free after the long strings that end at these offsets.
    room: rustc_hash::FxHashMap<u32, u32>,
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

    pub fn new_int(&mut self, number: i64) -> Val {
        if number as i32 as i64 == number {
            return Val::Int(number as i32);
        }
        self.longs.push(number);
        Val::Long(self.longs.len() as u32 - 1)
    }

    pub fn new_str(&mut self, text: &str, origin: Origin, is_code: bool) -> StrId {
        let start = self.bytes.len();
        self.bytes.push_str(text);
        self.push_str(StrData { bytes: Run::between(start, self.bytes.len()), origin, is_code })
    }

    pub fn push_str(&mut self, string: StrData) -> StrId {
        self.strings.push(string);
        StrId(self.strings.len() as u32 - 1)
    }

    /// Some bytes of `whole`, which are not copied.
    pub fn slice(&mut self, whole: StrId, range: Range<usize>) -> StrId {
        let string = self.strings[whole.0 as usize];
        let bytes = Run { start: string.bytes.start + range.start as u32, len: range.len() as u32 };
        self.push_str(StrData { bytes, origin: Origin::Slice(whole, range.start as u32), ..string })
    }

    /// Joins one or more strings. Bytes that are already in place at the end of the arena are not
    /// copied, so that appending again and again takes linear time.
    pub fn join(&mut self, pieces: &[StrId]) -> StrId {
        let start = self.strings[pieces[0].0 as usize].bytes.start;
        let (mut bytes, mut is_code) = (Run { start, len: 0 }, false);
        for piece in pieces {
            let piece = self.strings[piece.0 as usize];
            is_code |= piece.is_code;
            if piece.bytes.start != bytes.start + bytes.len && piece.bytes.len > 0 {
                bytes.start = self.append(bytes, piece.bytes);
            }
            bytes.len += piece.bytes.len;
        }
        let origin = Origin::Joined(Run { start: self.pieces.len() as u32, len: pieces.len() as u32 });
        self.pieces.extend_from_slice(pieces);
        self.push_str(StrData { bytes, origin, is_code })
    }

    /// Puts `tail` after `head`, which may have to move, and gives the start of both.
    fn append(&mut self, mut head: Run, tail: Run) -> u32 {
        /// A string this long is given room when it moves, so that a fold that keeps adding to it takes linear time.
        const LONG: u32 = 4096;
        let mut room =
            if head.len >= LONG { self.room.remove(&(head.start + head.len)).unwrap_or(0) } else { 0 };
        if room < tail.len {
            let moves = head.range().end != self.bytes.len();
            if moves {
                let start = self.bytes.len() as u32;
                self.bytes.extend_from_within(head.range());
                head.start = start;
            }
            if !moves || head.len < LONG {
                self.bytes.extend_from_within(tail.range());
                return head.start;
            }
            room = head.len / 2 + tail.len;
            self.bytes.push_str(&" ".repeat(room as usize));
        }
        let (end, text) = (head.range().end, self.bytes[tail.range()].to_owned());
        self.bytes.replace_range(end..end + text.len(), &text);
        self.room.insert(end as u32 + tail.len, room - tail.len);
        head.start
    }

    pub fn new_list(&mut self, items: &[Val]) -> ListId {
        let mut extent = Extent::default();
        for &item in items {
            extent.add(self.extent(item));
        }
        let run = Run { start: self.items.len() as u32, len: items.len() as u32 };
        self.items.extend_from_slice(items);
        self.push_list(ListData { items: run, extent })
    }

    pub fn push_list(&mut self, list: ListData) -> ListId {
        self.lists.push(list);
        ListId(self.lists.len() as u32 - 1)
    }

    /// Joins one or more lists, in place where it can, as [`Heap::join`] does.
    pub fn join_lists(&mut self, lists: &[ListId]) -> ListId {
        let mut joined = self.lists[lists[0].0 as usize];
        for list in &lists[1..] {
            let ListData { items, extent } = self.lists[list.0 as usize];
            if joined.items.len == 0 {
                joined.items.start = items.start;
            } else if items.start != joined.items.start + joined.items.len && items.len > 0 {
                if joined.items.range().end != self.items.len() {
                    let start = self.items.len() as u32;
                    self.items.extend_from_within(joined.items.range());
                    joined.items.start = start;
                }
                self.items.extend_from_within(items.range());
            }
            joined.items.len += items.len;
            joined.extent.add(extent);
        }
        self.push_list(joined)
    }

    /// Makes a dag of the entries of [`Heap::dag_items`] from `start` on.
    pub fn finish_dag(&mut self, start: usize) -> DagId {
        let mut extent = Extent::default();
        for item in &self.dag_items[start..] {
            extent.add(self.extent(item.value));
        }
        self.dags.push(ListData { items: Run::between(start, self.dag_items.len()), extent });
        DagId(self.dags.len() as u32 - 1)
    }

    /// The extent of `value` itself, which is one more than that of its contents.
    pub fn extent(&self, value: Val) -> Extent {
        let contents = match value {
            Val::List(id) | Val::Bits(id) => self.lists[id.0 as usize].extent,
            Val::Dag(id) => self.dags[id.0 as usize].extent,
            _ => return Extent { nodes: 1, depth: 0, is_stuck: matches!(value, Val::Stuck(..)) },
        };
        Extent {
            nodes: contents.nodes.saturating_add(1),
            depth: contents.depth.saturating_add(1),
            ..contents
        }
    }

    /// The bytes in use.
    pub fn size(&self) -> usize {
        self.bytes.len()
            + size_of_val(&self.strings[..])
            + size_of_val(&self.pieces[..])
            + size_of_val(&self.longs[..])
            + size_of_val(&self.lists[..])
            + size_of_val(&self.items[..])
            + size_of_val(&self.dags[..])
            + size_of_val(&self.dag_items[..])
    }
}

impl Extent {
    fn add(&mut self, part: Extent) {
        self.nodes = self.nodes.saturating_add(part.nodes);
        self.is_stuck |= part.is_stuck;
        if part.depth > self.depth {
            self.depth = part.depth;
        }
    }
}

impl Val {
    pub fn is_stuck_operation(self) -> bool {
        matches!(self, Val::Stuck(Stuck::Operation, _))
    }

    pub fn is_expr(self) -> bool {
        matches!(self, Val::Expr(_))
    }
}
