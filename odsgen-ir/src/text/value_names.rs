//! The names under which values and blocks are printed. They are those that MLIR gives.

use std::fmt::Write;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU32, Ordering};

use bytemuck::zeroed_vec;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::op_syntax::OpSyntax;
use crate::{Block, Context, Op, Printer, Region, Value, parallel};

/// How the names of the arguments of a region start.
const ARGUMENT: &str = "arg";

/// The name of a value.
#[derive(Clone, Copy, PartialEq)]
enum Name {
    /// It is outside what was named.
    Unknown,
    /// `%arg12`
    Argument(usize),
    /// `%12`
    Number(usize),
    /// `%cst`, as the index of the word.
    Word(usize),
    /// `%12#3`: it shares the name of the result that many places before it.
    Member(usize),
}

impl Name {
    fn pack(self) -> u32 {
        match self {
            Self::Unknown => 0,
            Self::Argument(number) => (number as u32 + 1) << 2,
            Self::Number(number) => (number as u32) << 2 | 1,
            Self::Word(index) => (index as u32) << 2 | 2,
            Self::Member(offset) => (offset as u32) << 2 | 3,
        }
    }

    #[inline]
    fn unpack(bits: u32) -> Self {
        let payload = (bits >> 2) as usize;
        match bits & 3 {
            0 => payload.checked_sub(1).map_or(Self::Unknown, Self::Argument),
            1 => Self::Number(payload),
            2 => Self::Word(payload),
            _ => Self::Member(payload),
        }
    }
}

/// Strings laid end to end.
#[derive(Clone)]
struct Words {
    text: String,
    bounds: Vec<usize>,
}

impl Words {
    fn new() -> Self {
        Self { text: String::new(), bounds: vec![0] }
    }

    fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Takes away all but the first `kept`.
    fn split_off(&mut self, kept: usize) -> Self {
        let start = self.bounds[kept];
        let bounds = self.bounds[kept..].iter().map(|bound| bound - start).collect();
        self.bounds.truncate(kept + 1);
        Self { text: self.text.split_off(start), bounds }
    }

    fn append(&mut self, other: Self) {
        self.bounds.extend(other.bounds[1..].iter().map(|bound| bound + self.text.len()));
        self.text.push_str(&other.text);
    }

    #[inline]
    fn get(&self, index: usize) -> &str {
        &self.text[self.bounds[index]..self.bounds[index + 1]]
    }
}

/// What each value and block is called, by its index. Threads fill in those of different regions.
#[derive(Default)]
struct Table {
    values: Vec<AtomicU32>,
    /// The position of each block in its region, from 1.
    blocks: Vec<AtomicU32>,
}

impl Table {
    #[inline]
    fn of(&self, index: usize) -> Name {
        self.values.get(index).map_or(Name::Unknown, |bits| Name::unpack(bits.load(Ordering::Relaxed)))
    }

    #[inline]
    fn set(&self, index: usize, name: Name) {
        self.values[index].store(name.pack(), Ordering::Relaxed);
    }
}

/// The names of all values and blocks in an op.
pub(super) struct Names {
    table: Table,
    words: Words,
}

impl Names {
    /// The generic form asks no op for names, and uses no number twice.
    pub(super) fn new(ctx: &Context, root: Op, is_generic: bool) -> Names {
        // Zeroed memory costs nothing until it is used, which matters for a small op among many.
        let table =
            Table { values: zeroed_vec(ctx.ir.value_count() + 1), blocks: zeroed_vec(ctx.ir.block_count()) };
        let (next, taken, scope, worded, has_argument_word) = Default::default();
        let mut namer = Namer {
            ctx,
            is_generic,
            table: &table,
            words: Words::new(),
            worded,
            next,
            taken,
            scope,
            has_argument_word,
        };
        namer.name_results(root);
        namer.name_regions(root.regions(ctx), !is_generic && parallel::pays(ctx));
        let words = namer.words;
        Names { table, words }
    }

    /// Names that need no walk over the IR: each value and block goes by its index.
    pub(super) fn anonymous() -> Names {
        Names { table: Table::default(), words: Words::new() }
    }

    pub(super) fn is_anonymous(&self) -> bool {
        self.table.values.is_empty()
    }

    #[inline]
    fn of(&self, index: usize) -> Name {
        self.table.of(index)
    }

    /// Whether a result shares its name with the one before it.
    #[inline]
    pub(super) fn continues_group(&self, value: Value) -> bool {
        matches!(self.of(value.index()), Name::Member(_))
    }

    /// Writes the name of a value that starts a group, or stands alone.
    #[inline]
    pub(super) fn write_group(&self, p: &mut Printer, first: Value) {
        p.write("%");
        match self.of(first.index()) {
            Name::Number(number) => p.print_int(number as u32),
            Name::Argument(number) => {
                p.write(ARGUMENT);
                p.print_int(number as u32);
            }
            Name::Word(index) => p.write(self.words.get(index)),
            Name::Unknown if self.is_anonymous() => write!(p, "v{}", first.index()),
            Name::Unknown | Name::Member(_) => p.write("<outside>"),
        }
    }

    /// Writes a value as an operand.
    #[inline]
    pub(super) fn write_value(&self, p: &mut Printer, value: Value) {
        let offset = if let Name::Member(offset) = self.of(value.index()) { offset } else { 0 };
        self.write_group(p, value.plus(-(offset as isize)));
        if offset > 0 || self.of(value.index() + 1) == Name::Member(1) {
            write!(p, "#{offset}");
        }
    }

    /// The number of a block, unless it is outside what was named.
    pub(super) fn block_number(&self, block: Block) -> Option<u32> {
        let number = self.table.blocks.get(block.index());
        number.map_or(Some(block.index() as u32), |number| number.load(Ordering::Relaxed).checked_sub(1))
    }
}

#[derive(Clone, Copy, Default)]
struct Counters {
    number: usize,
    argument: usize,
    conflict: usize,
}

/// Names a whole region before those inside it, which go on from where it ended.
#[derive(Clone)]
struct Namer<'c> {
    ctx: &'c Context,
    is_generic: bool,
    table: &'c Table,
    words: Words,
    /// The value that each word was given to.
    worded: Vec<Value>,
    next: Counters,
    /// The words of this region and those around it, with their hashes.
    taken: HashTable<(u64, usize)>,
    /// The same, in the order in which they were taken.
    scope: Vec<(u64, usize)>,
    /// Whether an op has ever asked for a name like that of an argument. Until then, those need no table.
    has_argument_word: bool,
}

/// Threads are worth starting for this many regions side by side.
const MANY_REGIONS: usize = 256;

impl Namer<'_> {
    /// Names these regions of the ops that were named last, and all inside them.
    fn name_regions(&mut self, regions: &[Region], may_fork: bool) {
        let mut pending: Vec<_> =
            regions.iter().map(|&region| (region, self.next, self.scope.len())).collect();
        let mut nested = Vec::new();
        while let Some((region, next, scope)) = pending.pop() {
            self.leave_scopes(scope);
            if !self.is_generic {
                self.next = next;
            }
            self.name_region(region, &mut nested);
            if may_fork && nested.len() >= MANY_REGIONS.max(self.words.len() / 64) {
                self.name_side_by_side(&nested);
            } else {
                pending.extend(nested.iter().map(|&region| (region, self.next, self.scope.len())));
            }
            nested.clear();
        }
    }

    /// No region's names depend on those of its neighbours. Only the numbers of their words do.
    fn name_side_by_side(&mut self, regions: &[Region]) {
        let (outer, known) = (self.clone(), self.words.len());
        let new_worker = || {
            let (mut namer, outer) = (outer.clone(), &outer);
            move |regions: &[Region]| {
                outer.ctx.prefetch(regions.iter().filter_map(|region| region.parent_op(outer.ctx)));
                namer.name_regions(regions, false);
                namer.leave_scopes(outer.scope.len());
                namer.next = outer.next;
                (namer.words.split_off(known), namer.worded.split_off(known))
            }
        };
        parallel::in_order(self.ctx.threads(), regions, new_worker, |(words, worded)| {
            for (value, offset) in worded.iter().zip(0..) {
                // A hook may have named it again.
                if self.table.of(value.index()) == Name::Word(known + offset) {
                    self.table.set(value.index(), Name::Word(self.words.len() + offset));
                }
            }
            self.words.append(words);
            self.worded.extend(worded);
        });
    }

    fn leave_scopes(&mut self, kept: usize) {
        for word in self.scope.drain(kept..) {
            if let Ok(entry) = self.taken.find_entry(word.0, |&other| other == word) {
                entry.remove();
            }
        }
    }

    fn name_region(&mut self, region: Region, nested: &mut Vec<Region>) {
        let ctx = self.ctx;
        if let Some(parent) = region.parent_op(ctx) {
            self.ask(parent, |value| {
                value.defining_op(ctx).is_none() && value.parent_region(ctx) == Some(region)
            });
        }
        for (position, block) in region.blocks(ctx).enumerate() {
            self.table.blocks[block.index()].store(position as u32 + 1, Ordering::Relaxed);
            for &argument in block.arguments(ctx) {
                match self.table.of(argument.index()) {
                    Name::Unknown if position == 0 => self.name_argument(argument),
                    Name::Unknown => self.give_number(argument),
                    _ => {}
                }
            }
            for op in block.ops(ctx) {
                self.name_results(op);
                nested.extend(op.regions(ctx));
            }
        }
    }

    #[inline]
    fn name_results(&mut self, op: Op) {
        let ctx = self.ctx;
        let Some((&first, others)) = op.results(ctx).split_first() else { return };
        self.ask(op, |value| value.defining_op(ctx) == Some(op));
        if self.table.of(first.index()) == Name::Unknown {
            self.give_number(first);
        }
        let mut head = first.index();
        for index in others.iter().map(|result| result.index()) {
            match self.table.of(index) {
                Name::Unknown => self.table.set(index, Name::Member(index - head)),
                _ => head = index,
            }
        }
    }

    /// Takes the names that an op's definition has for the values that are now due.
    #[inline]
    fn ask(&mut self, op: Op, is_due: impl Fn(Value) -> bool) {
        let Some(def) = op.def(self.ctx).filter(|def| !self.is_generic && def.names_values()) else { return };
        def.name_values(self.ctx, op, &mut |value, name| {
            if !is_due(value) {
            } else if name.is_empty() {
                self.give_number(value);
            } else {
                push_identifier(&mut self.words.text, name);
                self.give_word(value);
            }
        });
    }

    #[inline]
    fn give_number(&mut self, value: Value) {
        self.table.set(value.index(), Name::Number(self.next.number));
        self.next.number += 1;
    }

    fn name_argument(&mut self, argument: Value) {
        if self.has_argument_word {
            _ = write!(self.words.text, "{ARGUMENT}{}", self.next.argument);
            self.give_word(argument);
        } else {
            self.table.set(argument.index(), Name::Argument(self.next.argument));
        }
        self.next.argument += 1;
    }

    /// Names a value with the text that follows the last word, adding a suffix if that is taken.
    fn give_word(&mut self, value: Value) {
        let words = &mut self.words;
        let (index, stem_end) = (words.len(), words.text.len());
        let hash = loop {
            let word = &words.text[words.bounds[index]..];
            let hash = FxBuildHasher.hash_one(word);
            let argument = argument_number(word);
            self.has_argument_word |= argument.is_some();
            if argument.is_none_or(|number| number >= self.next.argument)
                && self.taken.find(hash, |&(_, other)| words.get(other) == word).is_none()
            {
                break hash;
            }
            words.text.truncate(stem_end);
            words.text.push('_');
            words.text.push_str(itoa::Buffer::new().format(self.next.conflict));
            self.next.conflict += 1;
        };
        words.bounds.push(words.text.len());
        self.taken.insert_unique(hash, (hash, index), |&(hash, _)| hash);
        self.scope.push((hash, index));
        self.worded.push(value);
        self.table.set(value.index(), Name::Word(index));
    }
}

/// The number of the argument whose name this would be.
fn argument_number(word: &str) -> Option<usize> {
    let digits = word.strip_prefix(ARGUMENT)?;
    digits.parse().ok().filter(|&number| itoa::Buffer::new().format::<usize>(number) == digits)
}

/// Appends `name` in a form that can follow `%`, and that cannot be taken for a number.
fn push_identifier(out: &mut String, name: &str) {
    let start = out.len();
    for byte in name.bytes() {
        match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'$' | b'.' | b'_' | b'-' => out.push(char::from(byte)),
            b' ' => out.push('_'),
            _ => _ = write!(out, "{byte:X}"),
        }
    }
    if out[start..].starts_with(|first: char| first.is_ascii_digit()) {
        out.insert(start, '_');
    }
}
