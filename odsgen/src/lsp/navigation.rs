//! From a name to its declaration and its other uses, and the outline of a file.

use std::collections::BTreeSet;

use lsp_types::{DocumentSymbol, SymbolKind};
use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::position::range_of;
use crate::source::Span;
use crate::tablegen::{Declaration, Declared};

/// A name under the cursor.
pub struct Found {
    pub at: Span,
    /// Several, if a class's format serves definitions that each declare the name.
    pub declarations: Vec<Span>,
}

impl Analysis {
    /// The name that has `point` inside it or at an end, or whose `$` does.
    pub fn name_at(&self, point: Span) -> Option<Found> {
        let is_at_sigil = self.sources.text(Span { end: point.end + 1, ..point }) == "$";
        let point = if is_at_sigil { Span { start: point.start + 1, end: point.end + 1 } } else { point };
        let names = || {
            let declared = self.index.declarations.iter().map(|it| (it.name, it.name));
            declared.chain(self.index.uses.iter().map(|it| (it.at, it.of)))
        };
        let at = names().map(|it| it.0).filter(|at| at.contains(point)).min_by_key(|at| at.end - at.start)?;
        let declarations: BTreeSet<_> = names().filter(|it| it.0 == at).map(|it| it.1).collect();
        Some(Found { at, declarations: declarations.into_iter().collect() })
    }

    pub fn definitions(&self, point: Span) -> Vec<Span> {
        match self.index.includes.iter().find(|(name, _)| name.contains(point)) {
            Some(&(_, file)) => vec![self.sources.files()[file].span_of(0..0)],
            None => self.name_at(point).map(|it| it.declarations).unwrap_or_default(),
        }
    }

    /// Every place that is tied to one of `names` through uses, those included.
    pub fn occurrences(&self, names: impl IntoIterator<Item = Span>) -> BTreeSet<Span> {
        let mut ties: FxHashMap<Span, Vec<Span>> = FxHashMap::default();
        for it in &self.index.uses {
            ties.entry(it.at).or_default().push(it.of);
            ties.entry(it.of).or_default().push(it.at);
        }
        let (mut open, mut found) = (Vec::from_iter(names), BTreeSet::new());
        while let Some(name) = open.pop() {
            found.insert(name);
            open.extend(ties.remove(&name).into_iter().flatten());
        }
        found
    }

    /// The first declaration at `name`.
    pub fn declaration(&self, name: Span) -> Option<&Declaration> {
        self.index.declarations.iter().find(|it| it.name == name)
    }

    /// The statements that declare something, each with the fields, parts and statements inside it.
    pub fn outline(&self) -> Vec<DocumentSymbol> {
        let shown =
            self.index.declarations.iter().filter(|it| it.kind != Declared::Local && self.is_here(it.whole));
        let mut shown: Vec<_> = shown.collect();
        shown.sort_by_key(|it| (it.whole.start, std::cmp::Reverse(it.whole.end)));
        shown.dedup_by_key(|it| it.name);
        self.symbols_within(self.file().span(), &mut shown.as_slice())
    }

    fn symbols_within(&self, outer: Span, rest: &mut &[&Declaration]) -> Vec<DocumentSymbol> {
        let mut symbols = Vec::new();
        while let Some((it, after)) = rest.split_first().filter(|(it, _)| outer.contains(it.whole)) {
            *rest = after;
            #[expect(deprecated, reason = "the struct has no default")]
            symbols.push(DocumentSymbol {
                name: self.sources.text(it.name).into(),
                detail: None,
                kind: match it.kind {
                    Declared::Class | Declared::Multiclass => SymbolKind::CLASS,
                    Declared::Def => SymbolKind::STRUCT,
                    Declared::Global | Declared::Local => SymbolKind::VARIABLE,
                    Declared::Alias => SymbolKind::TYPE_PARAMETER,
                    Declared::Field | Declared::Part => SymbolKind::FIELD,
                },
                tags: None,
                deprecated: None,
                range: range_of(self.file(), it.whole),
                selection_range: range_of(self.file(), it.name),
                children: Some(self.symbols_within(it.whole, rest)),
            });
        }
        symbols
    }
}
