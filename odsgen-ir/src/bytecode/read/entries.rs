//! The table of attributes and types, each of which is decoded when it is first used.

use std::mem;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Cursor, Reader, checked, fault};
use crate::attrs::Point;
use crate::bytecode::format::attr;
use crate::bytecode::wire;
use crate::ods::{Instances, OfSort, ParametricDef, Sort, TypeOrAttr};
use crate::text::InstanceSyntax;
use crate::{
    Attr, Context, Diagnostic, Ident, Loc, MAX_NESTING, Parser, Result, Type, ensure, pages, with_stack,
};

/// How much longer than the file an entry may be with its parts written out. Without a limit, a few entries that
/// each use the one before twice would take years to print.
const MAX_EXPANSION: u64 = 1 << 30;

/// Names, and the types of numbers, are levels here but not in text. So whatever text can say is within this.
const MAX_DEPTH: u32 = 2 * MAX_NESTING;

/// How deep an entry nests and how long it is, with all its parts.
#[derive(Clone, Copy, Default)]
struct Extent {
    depth: u32,
    length: u64,
}

#[derive(Clone, Copy)]
enum State {
    Open,
    Decoded(TypeOrAttr, Extent),
}

#[derive(Default)]
pub struct Entries {
    /// The attributes come first, and the types after them.
    attr_count: usize,
    /// The offset of each entry, and of the end of the last. The lowest bit is set if the one before is not text.
    bounds: Arc<Vec<u64>>,
    /// The first entry of each run that is of one dialect, and that dialect.
    runs: Vec<(usize, usize)>,
    /// For each entry, 0 or one more than its place in `states`. Most are locations of ops, which have no state.
    places: Vec<u32>,
    states: Vec<State>,
    /// The dialect of the entry that is being decoded.
    pub dialect: usize,
    is_decoding: bool,
    /// That of the parts of this entry so far.
    parts: Extent,
    /// How many entries are being decoded, one inside another, but for the parts of locations.
    open: u32,
    /// How many parts fused locations have taken over from those inside them.
    pub merged_locs: usize,
    /// The attributes that are places in files, and the offset in the context's sources at which they start.
    points: Arc<Vec<Option<Point>>>,
    first_point: usize,
}

impl Entries {
    /// The same table, of which nothing has been decoded.
    pub fn fork(&self) -> Self {
        let Self { attr_count, first_point, .. } = *self;
        let (bounds, runs, points) = (self.bounds.clone(), self.runs.clone(), self.points.clone());
        Self {
            attr_count,
            bounds,
            runs,
            places: vec![0; self.places.len()],
            points,
            first_point,
            ..Self::default()
        }
    }

    /// Counts what makes the text of the entry that is being decoded longer.
    pub fn add_length(&mut self, length: usize) {
        self.parts.length = self.parts.length.saturating_add(length as u64);
    }

    #[inline(always)]
    fn state(&self, entry: usize) -> Option<&State> {
        self.states.get((self.places[entry] as usize).wrapping_sub(1))
    }

    fn dialect_of(&self, entry: usize) -> usize {
        self.runs[self.runs.partition_point(|run| run.0 <= entry) - 1].1
    }
}

fn too_deep() -> Diagnostic {
    fault(format_args!("this is nested deeper than the limit of {MAX_DEPTH} levels"))
}

/// Whether it is printed as an alias wherever it is used, so that sharing it costs no text.
fn has_alias(ctx: &Context, it: TypeOrAttr) -> bool {
    matches!(it, TypeOrAttr::Attr(attr) if attr.as_loc(ctx).is_some())
        || it.instance(ctx).is_some_and(|instance| instance.def.alias_of(ctx, it).is_some())
}

impl<'a> Reader<'a> {
    pub(super) fn entry_table(&mut self, contents: Cursor<'a>) -> Result<()> {
        let (attrs, types) = (self.at.count()?, self.at.count()?);
        let (count, entries) = (attrs + types, &mut self.entries);
        ensure!(count < u32::MAX as usize, fault("there are too many types and attributes"));
        let mut end = contents.offset as u64;
        let mut bounds = Vec::new();
        pages::reserve(&mut bounds, count + 1);
        bounds.push(end << 1);
        while self.at.left() > 0 {
            entries.runs.push((bounds.len() - 1, self.at.index("dialect", self.dialects.len())?));
            for _ in 0..self.at.count()? {
                let (size, is_encoded) = self.at.flagged()?;
                end += size;
                ensure!(end <= contents.end as u64, fault("a type or an attribute ends after its section"));
                bounds.push(end << 1 | u64::from(is_encoded));
            }
        }
        let found = bounds.len() - 1;
        ensure!(found == count, fault(format_args!("expected {count} types and attributes, found {found}")));
        (entries.attr_count, entries.places, entries.bounds) = (attrs, vec![0; count], bounds.into());
        Ok(())
    }

    /// A place in a file becomes no attribute when it is the location of an op, as there may be millions.
    pub(super) fn list_points(&mut self) {
        let (count, mut latest_file, mut run) = (self.entries.attr_count, None, 0);
        let point = |entry| {
            // Going through the runs in step is quicker than a search for each entry.
            while self.entries.runs.get(run + 1).is_some_and(|next| next.0 <= entry) {
                run += 1;
            }
            let bytes = self.after_code_in(self.entries.runs[run].1, entry, attr::POINT_LOC)?;
            self.point_in(bytes, &mut latest_file)
        };
        let mut points = Vec::new();
        pages::reserve(&mut points, count);
        points.extend((0..count).map(point));
        self.entries.points = points.into();
        self.entries.first_point = self.ctx.interner.sources.list(self.entries.points.clone());
    }

    /// The bytes of an entry, and whether they are an encoding and not text.
    #[inline]
    fn bytes_of(&self, entry: usize) -> (Cursor<'a>, bool) {
        let (start, end) = (self.entries.bounds[entry], self.entries.bounds[entry + 1]);
        (Cursor { file: self.at.file, offset: (start >> 1) as usize, end: (end >> 1) as usize }, end & 1 == 1)
    }

    #[inline(always)]
    pub(super) fn attr_at(&mut self, index: u64) -> Result<Attr> {
        self.entry(checked("attribute", index, self.entries.attr_count)?, 1).map(Attr::of)
    }

    #[inline(always)]
    pub(super) fn type_at(&mut self, index: u64) -> Result<Type> {
        let Entries { attr_count, ref places, .. } = self.entries;
        self.entry(attr_count + checked("type", index, places.len() - attr_count)?, 1).map(Type::of)
    }

    /// The location of an op or an argument.
    #[inline]
    pub(super) fn own_loc(&mut self) -> Result<Loc> {
        let entry = self.at.index("attribute", self.entries.attr_count)?;
        let point =
            self.entries.points[entry].and_then(|_| Loc::from_offset(self.entries.first_point + entry));
        point.map_or_else(|| self.loc_at(entry), Ok)
    }

    /// The bytes of a builtin attribute after its code, if it has that code.
    fn after_code(&self, entry: usize, code: u64) -> Option<Cursor<'a>> {
        self.after_code_in(self.entries.dialect_of(entry), entry, code)
    }

    #[inline(always)]
    fn after_code_in(&self, dialect: usize, entry: usize, code: u64) -> Option<Cursor<'a>> {
        let (mut bytes, is_encoded) = self.bytes_of(entry);
        // The entry may be another dialect's, so no error is made of it.
        let has_code = is_encoded && bytes.left() > 0 && u64::from(bytes.byte().ok()?) == code << 1 | 1;
        (has_code && self.dialects[dialect].is_builtin).then_some(bytes)
    }

    /// `None` if the entry is anything but a sound point, for the usual way to decode it or to refuse it.
    #[inline]
    fn point_in(&mut self, mut bytes: Cursor, latest_file: &mut Option<(u64, Ident)>) -> Option<Point> {
        let (number, line, column) = (bytes.varint().ok()?, bytes.varint().ok()?, bytes.varint().ok()?);
        if latest_file.is_none_or(|latest| latest.0 != number) {
            let name = checked("attribute", number, self.entries.attr_count).ok()?;
            let mut name = self.after_code(name, attr::STRING)?;
            let string = name.varint().ok().filter(|_| name.left() == 0)?;
            *latest_file = Some((number, self.string_at(string).ok()?));
        }
        let point =
            Point { file: (*latest_file)?.1, line: line.try_into().ok()?, column: column.try_into().ok()? };
        (bytes.left() == 0).then_some(point)
    }

    /// A location inside another, which may nest to any depth.
    pub(super) fn inner_loc(&mut self) -> Result<Loc> {
        let entry = self.at.index("attribute", self.entries.attr_count)?;
        self.loc_at(entry)
    }

    fn loc_at(&mut self, entry: usize) -> Result<Loc> {
        let attr = Attr::of(self.entry(entry, 0)?);
        attr.as_loc(self.ctx).ok_or_else(|| self.expected("a location", attr))
    }

    #[cold]
    pub(super) fn expected(&self, what: &str, found: Attr) -> Diagnostic {
        fault(format_args!("expected {what}, found `{}`", found.display(self.ctx)))
    }

    /// An entry that has been decoded.
    #[inline(always)]
    fn known(&self, entry: usize) -> Option<TypeOrAttr> {
        match self.entries.state(entry)? {
            &State::Decoded(value, _) => Some(value),
            State::Open => None,
        }
    }

    /// An entry that an op uses, or that is `levels` below the one that is being decoded.
    #[inline(always)]
    fn entry(&mut self, entry: usize, levels: u32) -> Result<TypeOrAttr> {
        match self.known(entry) {
            Some(value) if !self.entries.is_decoding => Ok(value),
            _ => self.part(entry, levels),
        }
    }

    #[inline(never)]
    fn part(&mut self, entry: usize, levels: u32) -> Result<TypeOrAttr> {
        let (value, extent) = match self.entries.state(entry) {
            Some(&State::Decoded(value, extent)) => (value, extent),
            Some(State::Open) => return Err(fault("a type or an attribute is a part of itself")),
            None => self.decode(entry, levels)?,
        };
        let parts = &mut self.entries.parts;
        parts.depth = parts.depth.max(extent.depth + levels);
        parts.length = parts.length.saturating_add(extent.length);
        // A hook may make text of each part as it goes.
        if self.entries.is_decoding {
            self.check_extent()?;
        }
        Ok(value)
    }

    pub(super) fn check_extent(&self) -> Result<()> {
        let Extent { depth, length } = self.entries.parts;
        ensure!(depth <= MAX_DEPTH, too_deep());
        let is_short = length <= MAX_EXPANSION + self.at.file.len() as u64;
        ensure!(is_short, fault("this expands to more than the limit of 1 GiB of text"));
        Ok(())
    }

    fn decode(&mut self, entry: usize, levels: u32) -> Result<(TypeOrAttr, Extent)> {
        let ((bytes, is_encoded), entries) = (self.bytes_of(entry), &mut self.entries);
        let sort = if entry < entries.attr_count { Sort::Attr } else { Sort::Type };
        let (place, dialect) = (entries.states.len(), entries.dialect_of(entry));
        entries.states.push(State::Open);
        entries.places[entry] = place as u32 + 1;
        entries.open += levels;
        ensure!(entries.open <= MAX_DEPTH, too_deep());
        let outer = (mem::take(&mut entries.parts), mem::replace(&mut entries.dialect, dialect));
        let was_decoding = mem::replace(&mut entries.is_decoding, true);

        let value = with_stack(|| {
            self.within(bytes, |r| {
                let value = match (is_encoded, r.dialects[dialect].is_builtin, sort) {
                    (false, ..) => r.text(sort)?,
                    (true, true, Sort::Attr) => r.builtin_attr()?.into(),
                    (true, true, Sort::Type) => r.builtin_type()?.into(),
                    (true, false, _) => r.dialect_entry(sort)?,
                };
                r.check_extent().map(|()| value)
            })
        })?;

        let entries = &mut self.entries;
        let Extent { depth, length } = entries.parts;
        let length = if has_alias(self.ctx, value) { 1 } else { length + bytes.left() as u64 };
        (entries.parts, entries.dialect) = outer;
        entries.is_decoding = was_decoding;
        entries.open -= levels;
        entries.states[place] = State::Decoded(value, Extent { depth, length });
        Ok((value, Extent { depth, length }))
    }

    fn text(&mut self, sort: Sort) -> Result<TypeOrAttr> {
        let start = self.at;
        let text = crate::decode(self.at.terminated()?.to_vec());
        let mut distinct = FxHashMap::default();
        for after in text.split("distinct[").skip(1).take(if self.is_ours { usize::MAX } else { 0 }) {
            // It may also stand in a string.
            let number = after.split(']').next().and_then(|digits| digits.parse().ok());
            if let Some(number) = number.filter(|&number| self.is_distinct(number)) {
                distinct.insert(number as u64, self.attr_at(number as u64)?);
            }
        }
        let resources = &mut self.resources.by_name;
        let parsed = Parser::parse_all(self.ctx, &text, |p| {
            p.with_names(distinct, resources, |p| match sort {
                Sort::Attr => p.parse_attr().map(TypeOrAttr::Attr),
                Sort::Type => p.parse_type().map(TypeOrAttr::Type),
            })
        });
        let (value, depth) = parsed.map_err(|error| {
            self.at = start;
            error.note(format!("the {} is `{text}`", sort.noun()))
        })?;
        self.entries.parts.depth += depth;
        Ok(value)
    }

    /// Whether an entry before the one that is being read is a distinct attribute.
    fn is_distinct(&mut self, entry: usize) -> bool {
        entry < self.entries.attr_count
            && self.after_code(entry, attr::DISTINCT).is_some_and(|bytes| bytes.end < self.at.offset)
    }

    /// An entry in an encoding that its dialect declares, or that its hook reads.
    fn dialect_entry(&mut self, sort: Sort) -> Result<TypeOrAttr> {
        let (start, dialect) = (self.at, self.dialects[self.entries.dialect].name);
        let code = self.at.varint().ok();
        let declared = self.ctx.parts_of(dialect.as_str(self.ctx)).find_map(|part| {
            let encoding = part.encodings.iter().find(|it| it.sort == sort && Some(it.code) == code)?;
            Some((encoding.members, if sort == Sort::Type { part.types } else { part.attrs }[encoding.def]))
        });
        if let Some((members, def)) = declared.filter(|(_, def)| !def.keeps_text()) {
            let mut params: Box<[_]> = vec![None; def.parameters.len()].into();
            for &(index, wire) in members {
                params[index] = wire::read(self, wire, def.parameters[index].storage)?;
            }
            return match sort {
                Sort::Attr => def.instantiate(self.ctx, params).map(TypeOrAttr::Attr),
                Sort::Type => def.instantiate(self.ctx, params).map(TypeOrAttr::Type),
            };
        }
        self.at = start;
        let read = match (crate::bytecode::encoding_hook(self.ctx, dialect), sort) {
            (None, _) => None,
            (Some(hook), Sort::Attr) => (hook.read_attr)(self)?.map(TypeOrAttr::Attr),
            (Some(hook), Sort::Type) => (hook.read_type)(self)?.map(TypeOrAttr::Type),
        };
        read.ok_or_else(|| {
            self.at = start;
            unknown_encoding(self.ctx, dialect.as_str(self.ctx), sort, declared.map(|it| it.1))
        })
    }
}

fn unknown_encoding(ctx: &Context, dialect: &str, sort: Sort, def: Option<&ParametricDef>) -> Diagnostic {
    let noun = sort.noun();
    let error =
        fault(format_args!("the dialect `{dialect}` encodes this {noun} in a way that is not known here"));
    match def {
        Some(def) => {
            error.note(format!("{} is only kept as text, as a hook of its syntax is missing", def.title()))
        }
        None if !ctx.has_dialect(dialect) => {
            error.about_lack_in(dialect).note(format!("`{dialect}` is not registered"))
        }
        None => error.note("the text of the same module needs no encoding"),
    }
}
