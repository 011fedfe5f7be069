//! Whatever gets its name only once the whole text is known: aliases, distinct numbers and resource names.
//!
//! Each use leaves a mark in the buffer, and finishing replaces the marks, so the IR is walked only once.
//! A mark is a byte that UTF-8 never has, a [`Use`], and an index in five six-bit digits.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Printer;
use super::attrs::Elide;
use crate::text::parametric::InstanceSyntax;
use crate::{Attr, AttrKind, Context, FileLoc, Loc, LocKind, Resource, Type, TypeKind, pages, with_stack};

const MARK: u8 = 0xFF;
const MARK_LENGTH: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Alias,
    /// A location whose alias may be defined after the ops.
    Deferred,
    /// Writes nothing, but has the alias defined.
    Unused,
    /// Writes nothing, but counts as the first use of a deferred alias.
    Announced,
    Distinct,
    Resource,
}

#[derive(Default)]
pub(super) struct Aliases {
    pub enabled: bool,
    /// Whether the contents of resources follow the text.
    pub has_resources: bool,
    entries: Vec<Entry>,
    /// While a definition is printed, the depth of the deepest part so far.
    pub depth: Option<u32>,
    /// The entry for each candidate asked about; a type is there as a type attribute.
    by_attr: FxHashMap<Attr, Option<u32>>,
    pub resources: Vec<Resource>,
    resource_indices: FxHashMap<Resource, usize>,
    /// Parts of the buffer whose aliases count as first used at a later offset.
    postponed: Vec<(Range<usize>, usize)>,
}

struct Entry {
    attr: Attr,
    sigil: char,
    stem: Cow<'static, str>,
    definition: Box<[u8]>,
    /// How many types and attributes lead down to the deepest alias in this one, both included.
    depth: u32,
    name: String,
    is_ranked: bool,
    is_deferred: bool,
}

fn push_mark(text: &mut Vec<u8>, kind: Use, index: usize) {
    text.extend([MARK, 0x80 | kind as u8]);
    text.extend([24, 18, 12, 6, 0].map(|shift| 0x80 | (index >> shift) as u8 & 0x3F));
}

/// Splits `text` into stretches of plain text, each with the mark that ends it.
fn pieces(mut text: &[u8]) -> impl Iterator<Item = (&[u8], Option<(Use, usize)>)> {
    std::iter::from_fn(move || {
        let Some(at) = memchr::memchr(MARK, text) else {
            return (!text.is_empty()).then(|| (std::mem::take(&mut text), None));
        };
        let (plain, mark) = (&text[..at], &text[at..at + MARK_LENGTH]);
        text = &text[at + MARK_LENGTH..];
        let kind = [Use::Alias, Use::Deferred, Use::Unused, Use::Announced, Use::Distinct, Use::Resource]
            [usize::from(mark[1] & 0x7F)];
        Some((
            plain,
            Some((kind, mark[2..].iter().fold(0, |index, digit| index << 6 | usize::from(digit & 0x3F)))),
        ))
    })
}

fn alias_uses(text: &[u8]) -> impl Iterator<Item = (Use, usize)> {
    pieces(text)
        .filter_map(|(_, mark)| mark)
        .filter(|(kind, _)| !matches!(kind, Use::Distinct | Use::Resource))
}

impl Printer<'_> {
    /// Prints one type or attribute, which is a level deeper than any alias inside it.
    #[inline]
    pub(crate) fn one_level(&mut self, print: impl FnOnce(&mut Self)) {
        if self.out.len() > self.limit {
            return self.write("...");
        }
        let siblings = self.aliases.depth.as_mut().map(std::mem::take);
        print(self);
        if let (Some(siblings), Some(depth)) = (siblings, &mut self.aliases.depth) {
            *depth = siblings.max(*depth + u32::from(*depth > 0));
        }
    }

    fn mark(&mut self, kind: Use, index: usize) {
        if let (Use::Alias, Some(depth)) = (kind, &mut self.aliases.depth) {
            *depth = self.aliases.entries[index].depth.max(*depth);
        }
        push_mark(&mut self.out, kind, index);
    }

    /// Writes the alias of `attr`, if it has one.
    #[inline]
    pub(crate) fn print_attr_alias(&mut self, attr: Attr) -> bool {
        let ctx = self.ctx;
        let stem = match attr.kind(ctx) {
            AttrKind::AffineMap(_) => "map",
            AttrKind::IntegerSet(_) => "set",
            AttrKind::Loc(_) => "loc",
            AttrKind::Distinct { referenced, .. } if *referenced != Attr::UNIT => "distinct",
            AttrKind::Dialect(instance) => {
                return self.print_as_alias(attr, || instance.def.attr_alias(ctx, attr));
            }
            AttrKind::Opaque { text, .. } => {
                return self.print_as_alias(attr, || text.mnemonic_alias(ctx, Context::attr_def));
            }
            _ => return false,
        };
        self.print_as_alias(attr, || Some(stem.into()))
    }

    /// Writes the alias of `ty`, if it has one.
    pub(crate) fn print_type_alias(&mut self, ty: Type) -> bool {
        let stem = match ty.kind(self.ctx) {
            _ if !self.aliases.enabled => None,
            TypeKind::Tuple(types) if types.len() > 16 => Some("tuple".into()),
            TypeKind::Dialect(instance) => instance.def.type_alias(self.ctx, ty),
            TypeKind::Opaque(text) => text.mnemonic_alias(self.ctx, Context::type_def),
            _ => None,
        };
        stem.is_some() && self.print_as_alias(Attr::from_type(self.ctx, ty), || stem)
    }

    pub(super) fn print_as_alias(
        &mut self,
        attr: Attr,
        stem: impl FnOnce() -> Option<Cow<'static, str>>,
    ) -> bool {
        self.entry(attr, stem).map(|index| self.mark(Use::Alias, index)).is_some()
    }

    pub(super) fn mark_loc(&mut self, kind: Use, loc: Loc) -> bool {
        self.entry(loc.to_attr(self.ctx), || Some("loc".into())).map(|index| self.mark(kind, index)).is_some()
    }

    /// Numbers the alias of an op's location before those inside the op, though it is written after them.
    pub(crate) fn announce_loc(&mut self, loc: Loc) {
        self.mark_loc(Use::Announced, loc);
    }

    pub(super) fn print_distinct_number(&mut self, distinct: Attr) {
        self.mark(Use::Distinct, distinct.index());
    }

    pub(super) fn print_resource_name(&mut self, resource: &Resource) {
        let index = self.aliases.resource_index(resource);
        self.mark(Use::Resource, index);
    }

    /// Whether printing anything that is interned could leave a mark. If not, text is final as soon as it is written.
    pub(crate) fn may_mark(ctx: &Context) -> bool {
        let mut p = Printer::with_aliases(ctx);
        (0..ctx.interner.types.len()).any(|index| p.print_type_alias(Type::at(ctx, index)))
            || (0..ctx.interner.attrs.len()).map(|index| Attr::at(ctx, index)).any(|attr| {
                match attr.kind(ctx) {
                    AttrKind::Distinct { .. } | AttrKind::DenseResource { .. } => true,
                    // Every context has the first, and every file the second. Written out, they mean the same.
                    AttrKind::Loc(LocKind::Unknown | LocKind::File(FileLoc { line: 0, .. })) => false,
                    _ => p.print_attr_alias(attr),
                }
            })
    }

    /// A printer for a part of this one's text, to be given to [`Self::join`].
    pub(crate) fn fork(&self) -> Self {
        let aliases = Aliases { enabled: self.aliases.enabled, ..Aliases::default() };
        Printer {
            indentation: self.indentation,
            limit: self.limit,
            limits: self.limits,
            aliases,
            ..Printer::new(self.ctx)
        }
    }

    /// Appends what a fork has written, as if this had written it.
    pub(crate) fn join(&mut self, fork: Self) {
        let (start, aliases) = (self.out.len(), &mut self.aliases);
        let resources: Vec<_> = fork.aliases.resources.iter().map(|it| aliases.resource_index(it)).collect();
        let translate = |text: &[u8], entries: &[usize], out: &mut Vec<u8>| {
            for (plain, mark) in pieces(text) {
                out.extend_from_slice(plain);
                match mark {
                    Some((Use::Distinct, attr)) => push_mark(out, Use::Distinct, attr),
                    Some((Use::Resource, index)) => push_mark(out, Use::Resource, resources[index]),
                    Some((kind, index)) => push_mark(out, kind, entries[index]),
                    None => {}
                }
            }
        };
        // A definition uses only entries that come before it.
        let mut entries = Vec::new();
        for entry in fork.aliases.entries {
            let index = aliases.by_attr.entry(entry.attr).or_default().get_or_insert_with(|| {
                let mut definition = Vec::new();
                translate(&entry.definition, &entries, &mut definition);
                aliases.entries.push(Entry { definition: definition.into(), ..entry });
                aliases.entries.len() as u32 - 1
            });
            entries.push(*index as usize);
        }
        pages::reserve(&mut self.out, fork.out.len());
        translate(&fork.out, &entries, &mut self.out);
        let shifted =
            |(range, until): (Range<usize>, usize)| (start + range.start..start + range.end, start + until);
        aliases.postponed.extend(fork.aliases.postponed.into_iter().map(shifted));
    }

    /// Numbers the aliases in `range` of what was written as if they were first used here. The generic form
    /// numbers those of an op's attributes after those of its regions and types.
    pub(crate) fn postpone_aliases(&mut self, range: Range<usize>) {
        if !self.aliases.entries.is_empty() && memchr::memchr(MARK, &self.out[range.clone()]).is_some() {
            self.aliases.postponed.push((range, self.out.len()));
        }
    }

    fn entry(&mut self, attr: Attr, stem: impl FnOnce() -> Option<Cow<'static, str>>) -> Option<usize> {
        if !self.aliases.enabled {
            return None;
        }
        if let Some(known) = self.aliases.by_attr.get(&attr) {
            return known.map(|index| index as usize);
        }
        let index = stem().map(|stem| self.define(attr, stem));
        self.aliases.by_attr.insert(attr, index.map(|index| index as u32));
        index
    }

    fn define(&mut self, attr: Attr, stem: Cow<'static, str>) -> usize {
        let (start, indentation) = (self.out.len(), std::mem::take(&mut self.indentation));
        let (ty, outer_depth) = (attr.as_type(self.ctx), self.aliases.depth.replace(0));
        match ty {
            Some(ty) => self.one_level(|p| p.print_type_in_full(ty)),
            None => self.one_level(|p| p.print_attr_in_full(attr, Elide::Never)),
        }
        self.indentation = indentation;
        let depth = std::mem::replace(&mut self.aliases.depth, outer_depth).unwrap_or(0).max(1);
        let definition: Box<[u8]> = self.out.drain(start..).as_slice().into();
        let entries = &mut self.aliases.entries;
        let sigil = if ty.is_some() { '!' } else { '#' };
        let (stem, name) = (sanitized(stem), String::new());
        entries.push(Entry {
            attr,
            sigil,
            stem,
            definition,
            depth,
            name,
            is_ranked: false,
            is_deferred: true,
        });
        entries.len() - 1
    }

    /// Writes the finished text to `sink`.
    pub(crate) fn finish_to(mut self, sink: &mut dyn Write) -> io::Result<()> {
        let body = std::mem::take(&mut self.out);
        // Each alias cuts the text, and the pieces are too small to write one by one.
        let sink = &mut io::BufWriter::with_capacity(body.len().min(1 << 17), sink);
        let order = self.aliases.name_all(&body);
        let resource_names = self.name_resources();
        let mut writer = MarkWriter {
            sink,
            aliases: &self.aliases,
            resource_names: &resource_names,
            distinct: FxHashMap::default(),
        };
        writer.definitions(&order, false)?;
        writer.text(&body)?;
        writer.definitions(&order, true)?;
        if self.aliases.has_resources {
            self.print_resources(&resource_names);
        }
        sink.write_all(&self.out).and_then(|()| sink.flush())
    }
}

/// What has a name that means something only in its own file.
#[cfg(feature = "bytecode")]
pub(crate) enum FileName<'r> {
    Distinct(Attr),
    Resource(&'r Resource),
}

#[cfg(feature = "bytecode")]
impl<'a> Printer<'a> {
    /// The text of a type or an attribute apart from its file, whose names `name` prints. `None` beyond 1 GiB.
    pub(crate) fn apart(
        ctx: &'a Context,
        it: crate::ods::TypeOrAttr,
        mut name: impl FnMut(FileName, &mut Self),
    ) -> Option<Vec<u8>> {
        let mut p = Printer { limit: 1 << 30, ..Printer::new(ctx) };
        match it {
            crate::ods::TypeOrAttr::Type(ty) => p.print_type(ty),
            crate::ods::TypeOrAttr::Attr(attr) => p.print_attr(attr),
        }
        let marked = Some(std::mem::take(&mut p.out)).filter(|text| text.len() <= p.limit)?;
        let resources = std::mem::take(&mut p.aliases.resources);
        for (plain, mark) in pieces(&marked) {
            p.out.extend_from_slice(plain);
            match mark {
                Some((Use::Distinct, index)) => name(FileName::Distinct(Attr::at(ctx, index)), &mut p),
                Some((Use::Resource, index)) => name(FileName::Resource(&resources[index]), &mut p),
                _ => {}
            }
        }
        Some(p.out)
    }
}

/// A stem that lexes as an alias, and that a number can follow without ambiguity.
fn sanitized(stem: Cow<'static, str>) -> Cow<'static, str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "$_-".contains(c);
    let is_digit = |c: char| c.is_ascii_digit();
    let prefix = if stem.is_empty() || stem.starts_with(is_digit) { "_" } else { "" };
    let suffix = if stem.ends_with(is_digit) { "_" } else { "" };
    if prefix.is_empty() && suffix.is_empty() && stem.chars().all(is_allowed) {
        return stem;
    }
    format!("{prefix}{}{suffix}", stem.replace(|c| !is_allowed(c), "_")).into()
}

impl Aliases {
    fn resource_index(&mut self, resource: &Resource) -> usize {
        *self.resource_indices.entry(resource.clone()).or_insert_with(|| {
            self.resources.push(resource.clone());
            self.resources.len() - 1
        })
    }

    /// Names the aliases that `body` uses, and gives them in the order of their definitions: shallow ones first,
    /// then types before attributes, then by stem, then by first use.
    fn name_all(&mut self, body: &[u8]) -> Vec<usize> {
        let mut order = Vec::new();
        if self.entries.is_empty() {
            return order;
        }
        for range in self.ranges_in_order_of_use(body.len()) {
            for (kind, index) in alias_uses(&body[range]) {
                self.rank(index, matches!(kind, Use::Deferred | Use::Announced), &mut order);
            }
        }
        order.sort_by_key(|&index| {
            let entry = &self.entries[index];
            (entry.depth, entry.sigil, &entry.stem)
        });
        let mut counts = FxHashMap::<Cow<str>, usize>::default();
        for &index in &order {
            let Entry { sigil, stem, name, .. } = &mut self.entries[index];
            let count = counts.entry(stem.clone()).or_default();
            *name = if *count == 0 { format!("{sigil}{stem}") } else { format!("{sigil}{stem}{count}") };
            *count += 1;
        }
        order
    }

    fn ranges_in_order_of_use(&self, length: usize) -> Vec<Range<usize>> {
        let mut holes: Vec<_> = self.postponed.iter().map(|(range, _)| range.clone()).collect();
        holes.sort_by_key(|hole| hole.start);
        let mut holes = holes.into_iter().peekable();
        let (mut ranges, mut at) = (Vec::new(), 0);
        for (postponed, until) in self.postponed.iter().cloned().chain([(0..0, length)]) {
            while let Some(hole) = holes.next_if(|hole| hole.start < until) {
                ranges.push(at..hole.start.max(at));
                at = hole.end.max(at);
            }
            ranges.extend([at..until.max(at), postponed]);
            at = until.max(at);
        }
        ranges
    }

    fn rank(&mut self, index: usize, deferred: bool, order: &mut Vec<usize>) {
        let entry = &mut self.entries[index];
        if entry.is_ranked && (deferred || !entry.is_deferred) {
            return;
        }
        if !std::mem::replace(&mut entry.is_ranked, true) {
            order.push(index);
        }
        entry.is_deferred = deferred;
        let definition = std::mem::take(&mut entry.definition);
        for (_, inner) in alias_uses(&definition) {
            with_stack(|| self.rank(inner, deferred, order));
        }
        self.entries[index].definition = definition;
    }
}

/// Copies text to a sink, replacing its marks.
struct MarkWriter<'a> {
    sink: &'a mut dyn Write,
    aliases: &'a Aliases,
    resource_names: &'a [Vec<u8>],
    distinct: FxHashMap<usize, usize>,
}

impl MarkWriter<'_> {
    fn definitions(&mut self, order: &[usize], deferred: bool) -> io::Result<()> {
        let entries = order.iter().map(|&index| &self.aliases.entries[index]);
        for entry in entries.filter(|entry| entry.is_deferred == deferred) {
            write!(self.sink, "{} = ", entry.name)?;
            self.text(&entry.definition)?;
            self.sink.write_all(b"\n")?;
        }
        Ok(())
    }

    fn text(&mut self, text: &[u8]) -> io::Result<()> {
        for (plain, mark) in pieces(text) {
            self.sink.write_all(plain)?;
            match mark {
                Some((Use::Alias | Use::Deferred, index)) => {
                    self.sink.write_all(self.aliases.entries[index].name.as_bytes())?
                }
                Some((Use::Resource, index)) => self.sink.write_all(&self.resource_names[index])?,
                Some((Use::Distinct, attr)) => {
                    let next = self.distinct.len();
                    write!(self.sink, "{}", self.distinct.entry(attr).or_insert(next))?;
                }
                Some((Use::Unused | Use::Announced, _)) | None => {}
            }
        }
        Ok(())
    }
}
