//! The names under which values and blocks are printed. They are those that MLIR gives.

use std::fmt::Write;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::op_syntax::OpSyntax;
use crate::{Block, Context, Op, Printer, Region, Value};

/// The name of a value.
#[derive(Clone, Copy, PartialEq)]
enum Name {
    /// It is outside what was named.
    Unknown,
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
            Self::Number(number) => (number as u32) << 2 | 1,
            Self::Word(index) => (index as u32) << 2 | 2,
            Self::Member(offset) => (offset as u32) << 2 | 3,
        }
    }

    #[inline]
    fn unpack(bits: u32) -> Self {
        let payload = (bits >> 2) as usize;
        match bits & 3 {
            0 => Self::Unknown,
            1 => Self::Number(payload),
            2 => Self::Word(payload),
            _ => Self::Member(payload),
        }
    }
}

/// Strings laid end to end.
struct Words {
    text: String,
    bounds: Vec<usize>,
}

impl Words {
    #[inline]
    fn get(&self, index: usize) -> &str {
        &self.text[self.bounds[index]..self.bounds[index + 1]]
    }
}

/// The names of all values and blocks in an op.
pub(super) struct Names {
    values: Vec<u32>,
    words: Words,
    /// The position of each block in its region, from 1.
    blocks: Vec<u32>,
}

impl Names {
    /// The generic form asks no op for names, and uses no number twice.
    pub(super) fn new(ctx: &Context, root: Op, is_generic: bool) -> Names {
        let words = Words { text: String::new(), bounds: vec![0] };
        let names =
            Names { values: vec![0; ctx.ir.value_count() + 1], words, blocks: vec![0; ctx.ir.block_count()] };
        let (next, taken, scope) = Default::default();
        let mut namer = Namer { ctx, is_generic, names, next, taken, scope };
        namer.name_results(root);
        let mut pending: Vec<_> =
            root.regions(ctx).iter().map(|&region| (region, namer.next, namer.scope.len())).collect();
        let mut nested = Vec::new();
        while let Some((region, next, scope)) = pending.pop() {
            namer.leave_scopes(scope);
            if !is_generic {
                namer.next = next;
            }
            namer.name_region(region, &mut nested);
            pending.extend(nested.drain(..).map(|region| (region, namer.next, namer.scope.len())));
        }
        namer.names
    }

    /// Names that need no walk over the IR: each value and block goes by its index.
    pub(super) fn anonymous() -> Names {
        Names {
            values: Vec::new(),
            words: Words { text: String::new(), bounds: Vec::new() },
            blocks: Vec::new(),
        }
    }

    pub(super) fn is_anonymous(&self) -> bool {
        self.values.is_empty()
    }

    #[inline]
    fn of(&self, index: usize) -> Name {
        self.values.get(index).map_or(Name::Unknown, |&bits| Name::unpack(bits))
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
        self.blocks.get(block.index()).map_or(Some(block.index() as u32), |number| number.checked_sub(1))
    }
}

#[derive(Clone, Copy, Default)]
struct Counters {
    number: usize,
    argument: usize,
    conflict: usize,
}

/// Names a whole region before those inside it, which go on from where it ended.
struct Namer<'c> {
    ctx: &'c Context,
    is_generic: bool,
    names: Names,
    next: Counters,
    /// The words of this region and those around it, with their hashes.
    taken: HashTable<(u64, usize)>,
    /// The same, in the order in which they were taken.
    scope: Vec<(u64, usize)>,
}

impl Namer<'_> {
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
            self.names.blocks[block.index()] = position as u32 + 1;
            for &argument in block.arguments(ctx) {
                match self.names.of(argument.index()) {
                    Name::Unknown if position == 0 => {
                        self.names.words.text.push_str("arg");
                        self.names.words.text.push_str(itoa::Buffer::new().format(self.next.argument));
                        self.next.argument += 1;
                        self.give_word(argument);
                    }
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
        if self.names.of(first.index()) == Name::Unknown {
            self.give_number(first);
        }
        let mut head = first.index();
        for index in others.iter().map(|result| result.index()) {
            match self.names.of(index) {
                Name::Unknown => self.names.values[index] = Name::Member(index - head).pack(),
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
                push_identifier(&mut self.names.words.text, name);
                self.give_word(value);
            }
        });
    }

    #[inline]
    fn give_number(&mut self, value: Value) {
        self.names.values[value.index()] = Name::Number(self.next.number).pack();
        self.next.number += 1;
    }

    /// Names a value with the text that follows the last word, adding a suffix if that is taken.
    fn give_word(&mut self, value: Value) {
        let words = &mut self.names.words;
        let (index, stem_end) = (words.bounds.len() - 1, words.text.len());
        let hash = loop {
            let word = &words.text[words.bounds[index]..];
            let hash = FxBuildHasher.hash_one(word);
            if self.taken.find(hash, |&(_, other)| words.get(other) == word).is_none() {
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
        self.names.values[value.index()] = Name::Word(index).pack();
    }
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
