//! The names that fit at the cursor. The editor narrows them down as the user types.

use std::path::Path;

use indexmap::IndexMap;
use lsp_types::{CompletionItem, CompletionItemKind as Kind, CompletionTextEdit, TextEdit};

use super::analysis::Analysis;
use super::cursor::{Cursor, Wanted, is_word_byte};
use super::parts;
use super::position::range_of;
use crate::format_syntax::directive_names;
use crate::front_end::is_tc;
use crate::source::Span;
use crate::tablegen::{Declared, Operator, Record};
use crate::tc;

/// Each label once, with its kind and a line about it.
#[derive(Default)]
struct Offers(IndexMap<String, (Kind, String)>);

impl Offers {
    fn add<S: Into<String>>(&mut self, kind: Kind, labels: impl IntoIterator<Item = S>) {
        labels.into_iter().for_each(|label| _ = self.0.entry(label.into()).or_insert((kind, String::new())));
    }

    fn add_records<'r>(&mut self, records: impl Iterator<Item = Record<'r>>) {
        let named = records.filter(|it| !it.is_anonymous());
        self.0.extend(named.map(|it| (it.name().into(), (Kind::CONSTANT, it.str("summary").trim().into()))));
    }
}

impl Analysis {
    pub fn completions(&self, point: Span) -> Vec<CompletionItem> {
        let (file, mut offers) = (self.file(), Offers::default());
        let offset = file.range_of(point).start;
        let typed = if is_tc(file.path()) {
            self.offer_in_comprehension(offset, &mut offers);
            offset - file.text()[..offset].bytes().rev().take_while(is_word_byte).count()..offset
        } else {
            let cursor = Cursor::new(file.text(), offset);
            self.offer(&cursor, point, &mut offers);
            cursor.typed
        };
        let range = range_of(file, file.span_of(typed));
        let items = offers.0.into_iter().map(|(label, (kind, detail))| CompletionItem {
            kind: Some(kind),
            detail: Some(detail).filter(|it| !it.is_empty()),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, label.clone()))),
            label,
            ..Default::default()
        });
        items.collect()
    }

    fn offer(&self, cursor: &Cursor, point: Span, offers: &mut Offers) {
        let (records, statement) = (&self.records, self.file().span_of(cursor.statement.clone()));
        let declared = |kind, within: Option<Span>| {
            let all = self.index.declarations.iter().filter(move |it| it.kind == kind);
            all.filter(move |it| within.is_none_or(|outer| outer.contains(it.name)))
                .map(|it| self.sources.text(it.name))
        };
        let fields =
            |parents: &[&str]| Vec::from_iter(parents.iter().flat_map(|it| self.index.fields(records, it)));
        // What is defined further down cannot be named yet.
        let defs = || records.defs().filter(|it| !self.is_here(it.span()) || it.span().end < point.start);
        match cursor.wanted {
            Wanted::Nothing => {}
            Wanted::Path => self.offer_paths(&self.file().text()[cursor.typed.clone()], offers),
            Wanted::FormatElement => {
                offers.add(
                    Kind::VARIABLE,
                    self.parts_around(cursor).into_iter().map(|name| format!("${name}")),
                );
                offers.add(Kind::KEYWORD, directive_names());
            }
            Wanted::Field => {
                let known = fields(&cursor.parents);
                offers.add(Kind::FIELD, if known.is_empty() { fields(&["Op"]) } else { known });
            }
            Wanted::Class => offers.add(Kind::CLASS, records.classes()),
            Wanted::Multiclass => {
                offers.add(Kind::CLASS, declared(Declared::Multiclass, None).chain(records.classes()));
            }
            Wanted::Operator => offers.add(Kind::FUNCTION, Operator::NAMES.iter().copied()),
            Wanted::Trait => {
                let is_trait = |name: &str| name == "Trait" || name == "Interface";
                offers.add_records(defs().filter(|it| it.classes().any(is_trait)));
                offers.add(
                    Kind::CLASS,
                    records.classes().filter(|it| self.index.ancestors(records, it).any(is_trait)),
                );
            }
            Wanted::Value => {
                offers.add(
                    Kind::VARIABLE,
                    declared(Declared::Local, Some(statement)).chain(declared(Declared::Global, None)),
                );
                offers.add(Kind::FIELD, fields(&cursor.parents));
                offers.add_records(defs());
                offers.add(Kind::CLASS, records.classes());
            }
        }
    }

    /// The parts of the definition at the cursor. Until it parses, only its text and that of its classes tell them.
    fn parts_around<'a>(&'a self, cursor: &Cursor<'a>) -> Vec<&'a str> {
        let statement = self.file().span_of(cursor.statement.clone());
        let own = self.records.defs().filter(|it| statement.contains(it.span()));
        let evaluated = own.flat_map(parts::of).map(|(name, _)| name.as_str());
        let ancestors: Vec<_> =
            cursor.parents.iter().flat_map(|it| self.index.ancestors(&self.records, it)).collect();
        let classes = self.index.declarations.iter().filter(|it| {
            it.kind == Declared::Class
                && ancestors.contains(&self.sources.text(it.name))
                && !self.sources.is_library(it.name)
        });
        let inherited =
            classes.map(|it| self.sources.text(it.whole)).flat_map(|it| Cursor::new(it, it.len()).parts);
        cursor.parts.iter().copied().chain(evaluated).chain(inherited).collect()
    }

    /// The files and folders that go on from the last `/` of `typed`.
    fn offer_paths(&self, typed: &str, offers: &mut Offers) {
        let within = &typed[..typed.rfind('/').map_or(0, |at| at + 1)];
        let beside = self.job.file.parent();
        for folder in self.options.includes.iter().map(|it| it.as_path()).chain([Path::new("")]).chain(beside)
        {
            for entry in self.sources.on_disk(&folder.join(within)).read_dir().into_iter().flatten().flatten()
            {
                match (entry.file_name().to_string_lossy(), entry.path().is_dir()) {
                    (name, true) if !name.starts_with('.') => {
                        offers.add(Kind::FOLDER, [format!("{within}{name}/")])
                    }
                    (name, false) if name.ends_with(".td") => {
                        offers.add(Kind::FILE, [format!("{within}{name}")])
                    }
                    _ => {}
                }
            }
        }
        offers
            .add(Kind::FILE, odsgen_defs::paths().filter(|it| it.starts_with(within) && it.ends_with(".td")));
    }

    fn offer_in_comprehension(&self, offset: usize, offers: &mut Offers) {
        let before = &self.file().text()[..offset];
        let own = &before[before.rfind("def ").unwrap_or(0)..];
        let declared = own.split_inclusive(':').filter_map(|it| {
            it.strip_suffix(':')?
                .trim_end_matches([' ', '?'])
                .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
        });
        offers.add(Kind::VARIABLE, declared.filter(|it| !it.is_empty()));
        offers.add(Kind::FUNCTION, self.records.derived_from("ScalarFunction").map(|it| it.str("name")));
        offers.add(Kind::KEYWORD, tc::TYPES.iter().map(|it| it.common.name()));
    }
}
