//! Writes a file. All that ops refer to is numbered when it is first used.

mod attrs;
mod bytes;
mod entries;
mod ops;
mod properties;
mod resources;
mod structure;
mod types;

use std::io::{self, Write};

use bytes::{Append, Grouped, Numbers};
use rustc_hash::FxHashMap;

use super::format::{MAGIC, PRODUCER, Section, version};
use crate::ods::BytecodeWriter;
use crate::{Attr, Context, Ident, Op, Type};

/// The number of the builtin dialect, which is given first.
const BUILTIN: usize = 0;

struct Writer<'c> {
    ctx: &'c Context,
    /// The entries and properties that are being encoded, each after the one that it is a part of.
    scratch: Vec<u8>,
    strings: Vec<Ident>,
    string_numbers: Numbers,
    dialects: Vec<&'c [u8]>,
    dialect_numbers: FxHashMap<&'c [u8], usize>,
    entries: entries::Entries,
    properties: properties::Properties,
    resources: resources::Resources,
    body: ops::Body,
    /// Why there will be no file.
    fault: Option<String>,
}

pub fn file(ctx: &Context, root: Op, sink: &mut dyn Write) -> io::Result<()> {
    let mut w = Writer {
        ctx,
        scratch: Vec::new(),
        strings: Vec::new(),
        string_numbers: Numbers::default(),
        dialects: Vec::new(),
        dialect_numbers: FxHashMap::default(),
        entries: Default::default(),
        properties: Default::default(),
        resources: Default::default(),
        body: Default::default(),
        fault: None,
    };
    w.dialect_number(b"builtin");
    w.top_level(root);
    if let Some(fault) = w.fault {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, fault));
    }

    let mut header = MAGIC.to_vec();
    header.varint(version::LATEST);
    header.extend([PRODUCER, env!("CARGO_PKG_VERSION"), "\0"].concat().bytes());
    let mut out = Output { sink: io::BufWriter::new(sink), offset: 0 };
    out.write(&header)?;
    // Each of these may add to the tables that follow it.
    w.write_resources(&mut out)?;
    out.section(Section::Dialects, &[&w.dialect_table()])?;
    w.write_entries(&mut out)?;
    out.section(Section::Ops, &[&w.body.bytes])?;
    w.write_properties(&mut out)?;
    out.section(Section::Strings, &[&w.string_table()])?;
    out.sink.flush()
}

struct Output<'w> {
    sink: io::BufWriter<&'w mut dyn Write>,
    offset: usize,
}

impl Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.offset += bytes.len();
        self.sink.write_all(bytes)
    }

    fn section(&mut self, section: Section, parts: &[&[u8]]) -> io::Result<()> {
        let mut header = vec![section as u8];
        header.size(parts.iter().map(|part| part.len()).sum());
        self.write(&header)?;
        parts.iter().try_for_each(|part| self.write(part))
    }
}

impl<'c> Writer<'c> {
    #[cold]
    fn fail(&mut self, message: impl std::fmt::Display) {
        self.fault.get_or_insert_with(|| message.to_string());
    }

    fn string_number(&mut self, text: Ident) -> usize {
        self.string_numbers.get(text.index()).unwrap_or_else(|| {
            self.strings.push(text);
            self.string_numbers.set(text.index(), self.strings.len() - 1)
        })
    }

    fn dialect_number(&mut self, name: &'c [u8]) -> usize {
        *self.dialect_numbers.entry(name).or_insert_with(|| {
            self.dialects.push(name);
            self.dialects.len() - 1
        })
    }

    fn string_table(&self) -> Vec<u8> {
        let (strings, mut table) = (self.strings.iter().map(|it| it.as_bytes(self.ctx)), Vec::new());
        table.size(strings.len());
        strings.clone().rev().for_each(|string| table.size(string.len() + 1));
        for string in strings {
            table.extend_from_slice(string);
            table.push(0);
        }
        table
    }

    fn dialect_table(&mut self) -> Vec<u8> {
        let (ctx, mut table) = (self.ctx, Vec::new());
        table.size(self.dialects.len());
        for name in self.dialects.clone() {
            let name = Ident::from_bytes(ctx, name);
            let mut version = Vec::new();
            match super::encoding_hook(ctx, name) {
                Some(hook) => (hook.version)().iter().for_each(|&number| version.varint(number)),
                None => version.extend(ctx.kept_versions.get(&name).into_iter().flatten()),
            }
            table.flagged(self.string_number(name), !version.is_empty());
            if !version.is_empty() {
                table.push(Section::DialectVersion as u8);
                table.size(version.len());
                table.extend(version);
            }
        }
        table.size(self.body.name_table.len);
        table.extend(self.body.name_table.finish());
        table
    }

    /// A count, and that many items.
    fn list<T: Copy>(&mut self, items: &[T], mut item: impl FnMut(&mut Self, T)) {
        self.scratch.size(items.len());
        items.iter().for_each(|&it| item(self, it));
    }
}

impl<'c> BytecodeWriter<'c> for Writer<'c> {
    fn context(&self) -> &'c Context {
        self.ctx
    }

    fn byte(&mut self, value: u8) {
        self.scratch.push(value);
    }

    fn varint(&mut self, value: u64) {
        self.scratch.varint(value);
    }

    fn blob(&mut self, bytes: &[u8]) {
        self.scratch.size(bytes.len());
        self.scratch.extend_from_slice(bytes);
    }

    fn string(&mut self, text: Ident) {
        let number = self.string_number(text);
        self.scratch.size(number);
    }

    fn ty(&mut self, ty: Type) {
        let number = self.type_number(ty);
        self.scratch.size(number);
    }

    #[inline]
    fn attr(&mut self, attr: Attr) {
        let number = self.attr_number(attr);
        self.scratch.size(number);
    }

    #[inline]
    fn optional_attr(&mut self, attr: Option<Attr>) {
        let number = attr.map_or(0, |attr| self.attr_number(attr));
        self.scratch.flagged(number, attr.is_some());
    }
}
