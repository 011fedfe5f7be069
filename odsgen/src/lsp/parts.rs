//! Adds the names that only ODS gives a meaning to the index: the `$names` of a definition's parts, the ops
//! that traits name, and the targets of overlays. All stand inside strings.

use std::cell::LazyCell;
use std::ops::Range;

use nom::Offset;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::is_word_byte;
use super::traits::{Traits, own_getters};
use crate::ods::{cpp_name, naming};
use crate::source::{SourceMap, Span};
use crate::tablegen::{DagArg, Declared, Index, Lexeme, Record, Records, Text, Use, lexemes};

/// The dags that name the parts of ops, types and attributes.
const LISTS: [&str; 5] = ["arguments", "results", "regions", "successors", "parameters"];

/// How a use writes the name that it stands for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spelling {
    #[default]
    Plain,
    /// An op's C++ class.
    OpClass,
    Getter,
    AttrGetter,
}

impl Spelling {
    pub fn of(self, name: &str) -> String {
        match self {
            Spelling::Plain => name.into(),
            Spelling::OpClass => naming::op_class(name).into(),
            Spelling::Getter => format!("get{}", naming::cpp_accessor(name)),
            Spelling::AttrGetter => Spelling::Getter.of(name) + "Attr",
        }
    }
}

pub fn of(record: Record<'_>) -> impl Iterator<Item = (Text<'_>, DagArg<'_>)> {
    let lists = LISTS.into_iter().filter_map(move |field| record.dag(field));
    lists.flat_map(|dag| dag.args()).filter_map(|part| Some((part.name?, part)))
}

/// The records that have parts, but for those among the base files.
pub fn owners<'r>(records: &'r Records, sources: &'r SourceMap) -> impl Iterator<Item = Record<'r>> {
    records.defs().filter(|it| (it.is_a("Op") || it.is_a("AttrOrTypeDef")) && !sources.is_library(it.span()))
}

/// Returns the uses that are not [`Spelling::Plain`].
pub fn index(records: &Records, sources: &SourceMap, index: &mut Index) -> FxHashMap<Span, Spelling> {
    let mut spellings = FxHashMap::default();
    let ops = LazyCell::new(|| FxHashMap::from_iter(records.derived_from("Op").map(|it| (cpp_name(it), it))));
    let statements: FxHashMap<_, _> = index.declarations.iter().map(|it| (it.name, it.whole)).collect();
    let mut declared: FxHashSet<_> = statements.keys().copied().collect();
    let classes = index.declarations.iter().filter(|it| it.kind == Declared::Class);
    let classes: FxHashMap<_, _> = classes.map(|it| (sources.text(it.name), *it)).collect();
    let outer = index.declarations.iter().filter(|it| it.whole != it.name && !sources.is_library(it.name));
    let outer = Vec::from_iter(outer.copied());
    for record in owners(records, sources) {
        // A name that was computed is not written anywhere.
        let written = of(record).map(|(name, _)| (name.as_str(), name.span()));
        let parts: FxHashMap<_, _> = written.filter(|&(name, span)| sources.text(span) == name).collect();
        parts
            .values()
            .filter(|it| declared.insert(**it))
            .for_each(|&it| index.declare(Declared::Part, it, it));
        let own_classes = record.classes().filter_map(|it| Some(classes.get(it)?.whole));
        let own =
            own_classes.filter(|it| !sources.is_library(*it)).chain(statements.get(&record.span()).copied());
        let own = OwnText::new(own.collect(), sources);
        let traits = Traits::of(record);
        // Equal traits are one record, with the places of the first, which may be another op's.
        let is_in_shared_trait = |at: &Span| {
            outer.iter().any(|it| it.whole.contains(*at) && own.words.contains(sources.text(it.name)))
        };
        let in_code = |find: fn(&str) -> Vec<Range<usize>>| {
            let code = traits
                .code()
                .flat_map(move |it| find(it.as_str()).into_iter().map(move |name| it.span_of(name)));
            code.filter(|it| !sources.is_library(*it))
        };

        let labels = Vec::from_iter(traits.labels().map(Text::span));
        let listed = own.strings.iter().filter(|it| it.is_in_head && it.is_listed).map(|it| it.contents);
        let mut places = Vec::from_iter(listed.filter(|it| !labels.contains(it)));
        places.extend(own.strings.iter().flat_map(|it| it.find(variables, sources)));
        places.extend(
            in_code(variables).filter(|it| parts.contains_key(sources.text(*it)) && is_in_shared_trait(it)),
        );
        if let Some(format) = record.text("assemblyFormat") {
            places.extend(variables(format.as_str()).into_iter().map(|range| format.span_of(range)));
        }
        let uses = places.into_iter().filter_map(|at| Some(Use { at, of: *parts.get(sources.text(at))? }));
        index.uses.extend(uses.filter(|it| !sources.is_library(it.at)));

        let mut add_if_spelt = |at: Span, spelling: Spelling, name: &str, of: Span| {
            if spelling.of(name) == sources.text(at) {
                index.uses.push(Use { at, of });
                spellings.insert(at, spelling);
            }
        };
        let getters =
            own.strings.iter().filter(|it| it.is_in_head).flat_map(|it| it.find(own_getters, sources));
        for at in getters.chain(in_code(own_getters).filter(is_in_shared_trait)) {
            for (name, &of) in &parts {
                add_if_spelt(at, Spelling::Getter, name, of);
                add_if_spelt(at, Spelling::AttrGetter, name, of);
            }
        }
        for (class, first) in traits.classes().filter(|_| record.is_a("Op")) {
            let Some(op) = naming::meanings(class, &cpp_name(record)).find_map(|it| ops.get(&it)) else {
                continue;
            };
            let length = naming::op_class(op.name()).len() as u32;
            let written = own.strings.iter().map(|it| it.contents).filter(|it| sources.text(*it) == class);
            let written = written.map(|it| Span { start: it.end - length, ..it });
            for at in written.chain(Some(first).filter(is_in_shared_trait)) {
                add_if_spelt(at, Spelling::OpClass, op.name(), op.span());
            }
        }
    }
    let amendments = records.derived_from("OverlayAmendment");
    for text in amendments.flat_map(|it| [it.text("targets"), it.text("except")]).flatten() {
        for name in text.as_str().split_whitespace() {
            let start = text.as_str().offset(name);
            let of = records.def(name).map(Record::span).or_else(|| Some(classes.get(name)?.name));
            index.uses.extend(of.map(|of| Use { at: text.span_of(start..start + name.len()), of }));
        }
    }
    spellings
}

/// The names after each `$`.
fn variables(text: &str) -> Vec<Range<usize>> {
    let name = |start: usize| start..start + text[start..].bytes().take_while(is_word_byte).count();
    text.match_indices('$').map(move |(at, _)| name(at + 1)).collect()
}

/// What is written in a definition and in the user's classes that it derives from.
#[derive(Default)]
struct OwnText<'s> {
    words: FxHashSet<&'s str>,
    /// All but prose.
    strings: Vec<Literal>,
}

struct Literal {
    contents: Span,
    /// Traits stand in a list before the body, and take the names of parts as whole strings.
    is_in_head: bool,
    is_listed: bool,
}

impl Literal {
    fn find(&self, names: fn(&str) -> Vec<Range<usize>>, sources: &SourceMap) -> impl Iterator<Item = Span> {
        names(sources.text(self.contents)).into_iter().map(|it| within(self.contents, it))
    }
}

fn within(outer: Span, bytes: Range<usize>) -> Span {
    Span { start: outer.start + bytes.start as u32, end: outer.start + bytes.end as u32 }
}

impl<'s> OwnText<'s> {
    fn new(statements: Vec<Span>, sources: &'s SourceMap) -> Self {
        let mut own = OwnText::default();
        for statement in statements {
            let (mut open_lists, mut is_in_head, mut is_prose) = (0usize, true, false);
            let text = sources.text(statement);
            for (lexeme, bytes) in lexemes(text) {
                match lexeme {
                    Lexeme::Word => {
                        is_prose |= matches!(&text[bytes.clone()], "summary" | "description");
                        own.words.insert(&text[bytes]);
                    }
                    Lexeme::Punct(b'{') => is_in_head = false,
                    Lexeme::Punct(b';') => is_prose = false,
                    Lexeme::Punct(b'[') => open_lists += 1,
                    Lexeme::Punct(b']') => open_lists = open_lists.saturating_sub(1),
                    Lexeme::String { .. } | Lexeme::Code if !is_prose => own.strings.push(Literal {
                        contents: within(statement, bytes.start + 1..bytes.end - 1),
                        is_in_head,
                        is_listed: open_lists > 0,
                    }),
                    _ => {}
                }
            }
        }
        own
    }
}
