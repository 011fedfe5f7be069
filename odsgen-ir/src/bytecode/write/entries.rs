//! The tables of attributes and types. An entry gets its number after its parts.

use std::io;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Append, BUILTIN, Grouped, Numbers, Output, Writer};
use crate::attrs::Source;
use crate::bytecode::format::{Section, attr};
use crate::bytecode::wire;
use crate::ods::{BytecodeWriter, Encoding, ParameterValues, Sort, TypeOrAttr};
use crate::text::FileName;
use crate::{Attr, AttrKind, FileLoc, Ident, Instance, Loc, Printer, Type, pages, with_stack};

#[derive(Default)]
struct Table {
    numbers: Numbers,
    sizes: Grouped,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Entries {
    attrs: Table,
    types: Table,
    /// The strings without a type, by their text. Names are written as these, but are no attributes here.
    names: Numbers,
    /// The positions in sources, which are no attributes either. Most come in their order, and need no hashing.
    ascending: Vec<(Loc, u32)>,
    scattered: FxHashMap<Loc, u32>,
    /// Those that bytecode has listed are dense.
    listed: Numbers,
    latest_source: Option<Arc<Source>>,
}

impl<'c> Writer<'c> {
    pub(super) fn write_entries(&mut self, out: &mut Output) -> io::Result<()> {
        let (Entries { attrs, types, .. }, mut counts) = (&mut self.entries, Vec::new());
        counts.size(attrs.sizes.len);
        counts.size(types.sizes.len);
        out.section(Section::EntrySizes, &[&counts, attrs.sizes.finish(), types.sizes.finish()])?;
        out.section(Section::Entries, &[&attrs.bytes, &types.bytes])
    }

    #[inline]
    pub(super) fn type_number(&mut self, ty: Type) -> usize {
        self.entries.types.numbers.get(ty.index()).unwrap_or_else(|| self.add(ty.into()))
    }

    #[inline]
    pub(super) fn attr_number(&mut self, attr: Attr) -> usize {
        self.entries.attrs.numbers.get(attr.index()).unwrap_or_else(|| self.add(attr.into()))
    }

    #[inline]
    pub(super) fn name_number(&mut self, name: Ident) -> usize {
        self.entries.names.get(name.index()).unwrap_or_else(|| {
            let string = self.string_number(name);
            let number = self.add_numbers(&[attr::STRING as usize, string]);
            self.entries.names.set(name.index(), number)
        })
    }

    #[inline]
    pub(super) fn loc_number(&mut self, loc: Loc) -> usize {
        let Some(offset) = loc.offset() else { return self.attr_number(loc.to_attr(self.ctx)) };
        let Entries { ascending, scattered, listed, latest_source, .. } = &mut self.entries;
        let source = self.ctx.interner.sources.near(latest_source, offset);
        if let Some(number) = listed.get(offset) {
            return number;
        }
        let is_listed = source.is_listed();
        let is_next = ascending.last().is_none_or(|last| last.0.offset() < Some(offset));
        if !is_listed && !is_next {
            let known = ascending.binary_search_by_key(&Some(offset), |it| it.0.offset());
            if let Some(&number) = known.ok().map(|at| &ascending[at].1).or_else(|| scattered.get(&loc)) {
                return number as usize;
            }
        }
        let FileLoc { file, line, column, .. } = source.resolve(offset);
        let file = self.name_number(file);
        let number = self.add_numbers(&[attr::POINT_LOC as usize, file, line as usize, column as usize]);
        match is_next {
            _ if is_listed => _ = self.entries.listed.set(offset, number),
            true => self.entries.ascending.push((loc, number as u32)),
            false => _ = self.entries.scattered.insert(loc, number as u32),
        }
        number
    }

    /// Adds a builtin attribute that is these numbers.
    #[inline(always)]
    fn add_numbers<const N: usize>(&mut self, numbers: &[usize; N]) -> usize {
        let Table { sizes, bytes, .. } = &mut self.entries.attrs;
        let start = bytes.len();
        pages::reserve(bytes, size_of_val(numbers));
        for &number in numbers {
            bytes.size(number);
        }
        sizes.push(BUILTIN, bytes.len() - start, true)
    }

    #[inline(never)]
    fn add(&mut self, it: TypeOrAttr) -> usize {
        let (ctx, start) = (self.ctx, self.scratch.len());
        if let TypeOrAttr::Attr(attr) = it
            && let AttrKind::String { value, ty: Type::NONE } = *attr.kind(ctx)
        {
            let number = self.name_number(value);
            return self.entries.attrs.numbers.set(attr.index(), number);
        }
        let dialect =
            it.instance(ctx).map(|it| it.def.dialect).or_else(|| Some(it.opaque(ctx)?.dialect.as_str(ctx)));
        // The data of a large constant follows what is encoded, and is copied only once.
        let tail = with_stack(|| match (dialect, it) {
            (Some(dialect), _) => self.dialect_entry(dialect, it).then_some(&[][..]),
            (None, TypeOrAttr::Attr(attr)) => self.builtin_attr(attr),
            (None, TypeOrAttr::Type(ty)) => self.builtin_type(ty).map(|()| &[][..]),
        });
        if tail.is_none() {
            self.text(it);
        }
        let dialect = dialect.map_or(BUILTIN, |name| self.dialect_number(name.as_bytes()));
        let (table, index) = match it {
            TypeOrAttr::Attr(attr) => (&mut self.entries.attrs, attr.index()),
            TypeOrAttr::Type(ty) => (&mut self.entries.types, ty.index()),
        };
        let before = table.bytes.len();
        table.bytes.extend_from_slice(&self.scratch[start..]);
        table.bytes.extend_from_slice(tail.unwrap_or_default());
        self.scratch.truncate(start);
        table.numbers.set(index, table.sizes.push(dialect, table.bytes.len() - before, tail.is_some()))
    }

    fn text(&mut self, it: TypeOrAttr) {
        let ctx = self.ctx;
        let text = Printer::apart(ctx, it, |name, p| match name {
            FileName::Distinct(attr) => p.print_int(self.attr_number(attr)),
            FileName::Resource(resource) => {
                let number = self.resource_number(resource);
                p.print_keyword_or_string(self.resources.name(number).as_bytes(ctx));
            }
        });
        match text {
            Some(text) if !text.contains(&0) => self.scratch.extend(text.into_iter().chain([0])),
            Some(_) => self.fail("the text of a type or an attribute holds a null character"),
            None => self.fail("the text of a type or an attribute is longer than the limit of 1 GiB"),
        }
    }

    /// Uses the first declared encoding that can say it, or else the dialect's hook. Says whether one could.
    fn dialect_entry(&mut self, dialect: &'c str, it: TypeOrAttr) -> bool {
        let (ctx, start) = (self.ctx, self.scratch.len());
        let sort = if matches!(it, TypeOrAttr::Type(_)) { Sort::Type } else { Sort::Attr };
        for part in ctx.parts_of(dialect) {
            let defs = if sort == Sort::Type { part.types } else { part.attrs };
            for encoding in part.encodings.iter().filter(|it| it.sort == sort) {
                let instance = it.instance(ctx).filter(|it| std::ptr::eq(it.def, defs[encoding.def]));
                if instance.and_then(|instance| self.declared(encoding, instance)).is_some() {
                    return true;
                }
                self.scratch.truncate(start);
            }
            let is_written = part.hooks.encoding.is_some_and(|hook| match it {
                TypeOrAttr::Attr(attr) => (hook.write_attr)(attr, self),
                TypeOrAttr::Type(ty) => (hook.write_type)(ty, self),
            });
            if is_written {
                return true;
            }
            self.scratch.truncate(start);
        }
        false
    }

    fn declared(&mut self, encoding: &Encoding, Instance { def, params }: &Instance) -> Option<()> {
        let is_kept = |index: usize| {
            encoding.members.iter().any(|member| member.0 == index)
                || params[index] == def.parameters[index].default_value(self.ctx)
        };
        (0..params.len()).all(is_kept).then(|| self.varint(encoding.code))?;
        let mut members = encoding.members.iter();
        members.try_for_each(|&(index, wire)| {
            wire::write(self, wire, def.parameters[index].storage, params[index])
        })
    }
}
