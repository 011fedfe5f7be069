//! Lists the fields that change what MLIR's generated C++ does, and that nothing else here reads.
//!
//! The test `fields` has a table of every field of the base classes, and holds it against the records.

use rustc_hash::FxHashSet;

use super::Reader;
use super::rust_code::{Syntax, is_rust};
use super::storage_cpp::short_name;
use crate::source::{SourceMap, Span};
use crate::tablegen::{Record, Text};

/// How to tell that a definition sets a field.
#[derive(Clone, Copy)]
enum Set {
    /// It has text that is not a base class's.
    Text,
    /// It has such text, or some that is joined to a base class's.
    Joined,
    /// It has such text, and this other field is empty.
    TextWithout(&'static str),
    /// It has such text, which is not Rust.
    Cpp,
    /// It has such text, which names no class that every type or attribute is of.
    BaseClass,
    /// It is a bit with this value.
    Bit(bool),
    /// It is a number above zero, a record, or a list of something.
    Given,
}

const AS_STORED: &str = "accessors have what is stored";
const BY_PARAMETERS: &str = "instances are equal if their parameters are the same";
const BY_NAME: &str = "bytecode holds the op's properties by name, and not as MLIR encodes them";

/// A field, how to tell that it is set, and what holds in its place.
type Row = (&'static str, Set, &'static str);

/// The fields of each class.
#[rustfmt::skip]
const UNREAD: &[(&str, &[Row])] = &[
    ("AttrOrTypeDef", &[
        ("cppBaseClassName", Set::BaseClass, "it is not of that class"),
        ("genAccessors", Set::Bit(false), "it has accessors all the same"),
        ("genStorageClass", Set::Bit(false), BY_PARAMETERS),
        ("hasStorageCustomConstructor", Set::Bit(true), "parameters are kept as they are given"),
    ]),
    ("AttrOrTypeParameter", &[
        ("comparator", Set::Text, BY_PARAMETERS),
        ("convertFromStorage", Set::Text, "the parameter is kept as it is parsed"),
    ]),
    ("CppDeprecated", &[("odsCppDeprecated", Set::Text, "its uses get no warning")]),
    ("Deprecated", &[("odsDeprecated", Set::Text, "its uses get no warning")]),
    ("Dialect", &[
        ("dependentDialects", Set::Given, "only those under `[dialects]` in `odsgen.toml` are registered with it"),
        ("hasNonDefaultDestructor", Set::Bit(true), "a dialect has no state"),
    ]),
    ("EnumAttrInfo", &[
        ("parameterParser", Set::Text, "a case is read by its name"),
        ("parameterPrinter", Set::Text, "a case is written by its name"),
    ]),
    ("NativeTrait", &[
        ("extraConcreteClassDeclaration", Set::Cpp, "its C++ adds nothing to handles"),
        ("extraConcreteClassDefinition", Set::Cpp, "its C++ adds nothing to handles"),
    ]),
    ("Op", &[
        ("opDocGroup", Set::Given, "the reference has no groups"),
        ("useCustomPropertiesEncoding", Set::Bit(true), BY_NAME),
    ]),
    ("Property", &[
        ("assignToStorage", Set::Text, AS_STORED),
        ("convertFromStorage", Set::Text, AS_STORED),
        ("hashProperty", Set::Text, "it is hashed as an attribute"),
        ("readFromMlirBytecode", Set::Joined, BY_NAME),
        ("storageTypeValueOverride", Set::TextWithout("defaultValue"), "it starts as zero or empty"),
        ("writeToMlirBytecode", Set::Joined, BY_NAME),
    ]),
    ("Variadic", &[("minSize", Set::Given, "any number of values verifies")]),
];

/// How much of some code a definition must have written for it to count as its own.
#[derive(Clone, Copy)]
pub(super) enum Share {
    /// The code around whatever is pasted into it.
    Frame,
    /// That, or a piece that it has joined to a base class's code.
    Piece,
    /// Its beginning, in a field that no base class starts with a pasted name.
    Start,
}

/// The text of a field, unless a base class made it. Those paste the names that definitions give into their own code.
pub(super) fn own_text<'r>(
    sources: &SourceMap,
    record: Record<'r>,
    field: &str,
    share: Share,
) -> Option<Text<'r>> {
    let text = record.text(field).filter(|text| !text.as_str().trim().is_empty())?;
    let is_own = |at: usize| !sources.is_library(text.span_of(at..at + 1));
    let mut placeholders = text.as_str().match_indices('$').map(|(at, _)| at);
    let has_own_ends = || is_own(0) && is_own(text.as_str().len() - 1);
    let has_share = match share {
        Share::Frame => placeholders.next().is_some_and(is_own) || has_own_ends(),
        Share::Piece => placeholders.any(is_own) || has_own_ends(),
        Share::Start => is_own(0),
    };
    has_share.then_some(text)
}

/// Goes through the dialect's definitions, and all that they are made of.
pub(super) fn list_unread(reader: &mut Reader) {
    let Some(dialect) = reader.dialect else { return };
    let own =
        |class, field| reader.records.derived_from(class).filter(move |it| it.record(field) == Some(dialect));
    let definitions: Vec<_> =
        [dialect].into_iter().chain(own("AttrOrTypeDef", "dialect")).chain(own("Op", "opDialect")).collect();
    let (mut seen, mut listed) = (FxHashSet::default(), FxHashSet::default());
    for definition in definitions {
        let mut open = vec![definition];
        while let Some(record) = open.pop() {
            if !seen.insert(record) {
                continue;
            }
            let rows = UNREAD.iter().filter(|(class, _)| record.is_a(class)).flat_map(|(_, rows)| *rows);
            for &(field, set, instead) in rows {
                // A wrapper has the text of what it wraps.
                let Some(span) =
                    setting(reader.sources, record, field, set).filter(|at| listed.insert((*at, field)))
                else {
                    continue;
                };
                let name = if record.is_anonymous() { definition.name() } else { record.name() };
                reader.report.omit(span, format!("`{field}` in `{name}`, so {instead}"));
            }
            // A type or attribute is gone through with its own dialect.
            open.extend(parts(record).filter(|part| !part.is_a("AttrOrTypeDef")));
        }
    }
}

/// Where a field is set, if it is.
fn setting(sources: &SourceMap, record: Record, field: &str, set: Set) -> Option<Span> {
    let text = || own_text(sources, record, field, Share::Frame);
    let is_set = match set {
        Set::Text => return text().map(Text::span),
        Set::Joined => return own_text(sources, record, field, Share::Piece).map(Text::span),
        Set::TextWithout(other) => return text().filter(|_| record.str(other).is_empty()).map(Text::span),
        Set::Cpp => return text().filter(|it| !is_rust(it.as_str(), Syntax::Items)).map(Text::span),
        Set::BaseClass => {
            let is_special = |it: &Text| !matches!(short_name(it.as_str()), "Type" | "Attribute");
            return text().filter(is_special).map(Text::span);
        }
        Set::Bit(value) => record.field(field).is_some() && record.bit(field) == value,
        Set::Given => {
            record.int(field) > Some(0) || record.record(field).is_some() || record.list(field).len() > 0
        }
    };
    is_set.then(|| record.field_span(field))
}

fn parts(record: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    let dags = ["arguments", "results", "parameters"].into_iter().filter_map(move |field| record.dag(field));
    let wrapped = ["constraint", "baseAttr", "baseProperty", "elementProperty", "enum"];
    (dags.flat_map(|dag| dag.args()).filter_map(|arg| arg.value.as_record()))
        .chain(wrapped.into_iter().filter_map(move |field| record.record(field)))
        .chain(record.records("traits"))
}
