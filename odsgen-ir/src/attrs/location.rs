//! Locations: where an op or a block argument came from.

use smallvec::SmallVec;

use crate::{Attr, AttrKind, Context, Ident, OptionalAttr};

/// A location.
///
/// A position in parsed text is only an offset, so that a million ops cost no million attributes. It equals the
/// same position made by [`Loc::file`] only after both have gone through [`Loc::to_attr`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loc(u32);

/// Set in a [`Loc`] that is an offset into the sources; clear in one that is the index of an attribute.
const POSITION: u32 = 1 << 31;

/// A point or a range in a file. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileLoc {
    /// The name of the file.
    pub file: Ident,
    /// The first line.
    pub line: u32,
    /// The first column.
    pub column: u32,
    /// The last line.
    pub end_line: u32,
    /// The last column.
    pub end_column: u32,
}

impl FileLoc {
    /// A single point.
    pub fn point(file: Ident, line: u32, column: u32) -> FileLoc {
        FileLoc { file, line, column, end_line: line, end_column: column }
    }
}

/// What a [`Loc`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant's syntax shows its fields")]
pub enum LocKind {
    /// `unknown`
    Unknown,
    /// `"file":1:2`, `"file":1:2 to 3:4`
    File(FileLoc),
    /// `"name"(child)`
    Name { name: Ident, child: Loc },
    /// `callsite(callee at caller)`
    CallSite { callee: Loc, caller: Loc },
    /// `fused<metadata>[locs]`
    Fused { locs: SmallVec<[Loc; 4]>, metadata: Option<Attr> },
}

impl Loc {
    /// `loc(unknown)`
    pub const UNKNOWN: Loc = Loc(0);

    /// The position `offset` in the context's sources, if there is room for it.
    #[inline]
    pub(crate) fn from_offset(offset: usize) -> Option<Loc> {
        (offset < POSITION as usize).then_some(Loc(offset as u32 | POSITION))
    }

    fn from_attr(attr: Attr) -> Loc {
        Loc(attr.index() as u32)
    }

    fn intern(ctx: &Context, kind: LocKind) -> Loc {
        Loc::from_attr(Attr::get(ctx, AttrKind::Loc(kind)))
    }

    fn interned(self, ctx: &Context) -> Loc {
        Loc::from_attr(self.to_attr(ctx))
    }

    /// `loc("file":line:column)`
    pub fn file(ctx: &Context, file: &str, line: u32, column: u32) -> Loc {
        Loc::range(ctx, FileLoc::point(Ident::new(ctx, file), line, column))
    }

    /// A point or a range in a file.
    pub fn range(ctx: &Context, range: FileLoc) -> Loc {
        Loc::intern(ctx, LocKind::File(range))
    }

    /// `loc("name"(child))`
    pub fn named(ctx: &Context, name: Ident, child: Loc) -> Loc {
        Loc::intern(ctx, LocKind::Name { name, child: child.interned(ctx) })
    }

    /// `loc(callsite(callee at caller))`
    pub fn call_site(ctx: &Context, callee: Loc, caller: Loc) -> Loc {
        Loc::intern(ctx, LocKind::CallSite { callee: callee.interned(ctx), caller: caller.interned(ctx) })
    }

    /// `loc(fused<metadata>[locs])`. Unknown and repeated parts are dropped, parts that are fused under the same
    /// metadata are flattened, and a lone part without metadata stands for itself.
    pub fn fused(ctx: &Context, locs: &[Loc], metadata: impl OptionalAttr) -> Loc {
        let metadata = metadata.into_option();
        let mut parts = SmallVec::<[Loc; 4]>::new();
        for loc in locs {
            match loc.kind(ctx) {
                LocKind::Fused { locs, metadata: inner } if *inner == metadata => {
                    parts.extend_from_slice(locs)
                }
                LocKind::Unknown => {}
                _ => parts.push(loc.interned(ctx)),
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        parts.retain(|part| seen.insert(*part));
        if parts.is_empty() {
            parts.push(Loc::UNKNOWN);
        }
        match parts[..] {
            [only] if metadata.is_none() => only,
            _ => Loc::intern(ctx, LocKind::Fused { locs: parts, metadata }),
        }
    }

    /// This location as an attribute.
    pub fn to_attr(self, ctx: &Context) -> Attr {
        match self.position(ctx) {
            Some(point) => Attr::get(ctx, AttrKind::Loc(LocKind::File(point))),
            None => Attr::at(ctx, self.0 as usize),
        }
    }

    fn position(self, ctx: &Context) -> Option<FileLoc> {
        self.offset().map(|offset| ctx.interner.sources.resolve(offset))
    }

    /// Its offset in the context's sources, unless it is an attribute.
    #[inline]
    pub(crate) fn offset(self) -> Option<usize> {
        (self.0 & POSITION != 0).then_some((self.0 & !POSITION) as usize)
    }

    /// What this location is.
    pub fn kind(self, ctx: &Context) -> &LocKind {
        match self.to_attr(ctx).kind(ctx) {
            AttrKind::Loc(kind) => kind,
            _ => panic!("this location belongs to another context"),
        }
    }

    /// The first place in a file that this location mentions.
    pub fn file_loc(self, ctx: &Context) -> Option<FileLoc> {
        let mut pending = vec![self];
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(loc) = pending.pop() {
            match loc.kind(ctx) {
                LocKind::File(range) => return Some(*range),
                _ if !seen.insert(loc) => {}
                LocKind::Unknown => {}
                LocKind::Name { child, .. } => pending.push(*child),
                LocKind::CallSite { callee, caller } => pending.extend([*caller, *callee]),
                LocKind::Fused { locs, .. } => pending.extend(locs.iter().rev()),
            }
        }
        None
    }
}

impl Attr {
    /// The location that this attribute is.
    pub fn as_loc(self, ctx: &Context) -> Option<Loc> {
        matches!(self.kind(ctx), AttrKind::Loc(_)).then(|| Loc::from_attr(self))
    }
}
