//! Reads the passes that the input files declare.

mod option;

use rustc_hash::FxHashMap;

use super::doc::{one_line, read_doc};
use super::storage_cpp::segments;
use super::{Reader, naming, op};
use crate::diagnostic::Diagnostic;
use crate::model::{Anchor, HookKind, HookTarget, Module, Pass, PassField};
use crate::source::Span;
use crate::tablegen::{Record, Text};

/// Names that must differ, each with its place.
#[derive(Default)]
struct Names(FxHashMap<String, Span>);

impl Names {
    fn claim(&mut self, reader: &mut Reader, name: &str, span: Span, what: &str) {
        if let Some(first) = self.0.insert(name.to_owned(), span) {
            let error = Diagnostic::error(span, format!("two {what} are called `{name}`"));
            reader.report.error(error.label(first, "the other one"));
        }
    }
}

pub(super) fn read_passes(reader: &mut Reader) {
    let (mut arguments, sources) = (Names::default(), reader.sources);
    for record in reader.records.derived_from("PassBase").filter(|it| sources.is_input(it.span())) {
        reader.report.turn_to(Some(record));
        check_argument(reader, record, "a pass");
        arguments.claim(reader, record.str("argument"), text_span(record, "argument"), "passes");
        let pass = read_pass(reader, record);
        reader.model.passes.push(pass);
    }
    reader.report.turn_to(None);
}

fn text_span(record: Record, field: &str) -> Span {
    record.text(field).map_or(record.span(), Text::span)
}

/// A pipeline has to be able to spell the name.
fn check_argument(reader: &mut Reader, record: Record, what: &str) {
    let name = record.str("argument");
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(|it| it.is_alphanumeric() || "-_.".contains(it))
    {
        let error = Diagnostic::error(text_span(record, "argument"), format!("`{name}` cannot name {what}"));
        reader.report.error(error.help("use letters and digits, with `-`, `_` or `.` between them"));
    }
}

fn read_pass<'r>(reader: &mut Reader<'r>, record: Record<'r>) -> Pass {
    let (rust_name, argument) = (naming::item(record.name()), record.str("argument").to_owned());
    reader.claim_item_name(&rust_name, record.span());
    if !record.str("constructor").trim().is_empty() {
        reader.report.omit(record.field_span("constructor"), format!("the C++ constructor of `{argument}`"));
    }
    let (mut fields, mut flags, mut labels) = <(Names, Names, Names)>::default();
    let mut field = |reader: &mut Reader, it: Record, names: &mut Names, key: &str, what: &str| {
        let (rust_name, name) = (naming::method(it.str("cppName")), it.str(key).to_owned());
        fields.claim(reader, &rust_name, text_span(it, "cppName"), "fields of this pass");
        names.claim(reader, &name, text_span(it, key), what);
        PassField { rust_name, name, help: one_line(it.str("description")) }
    };
    let options = record.records("options").map(|it| {
        check_argument(reader, it, "an option");
        let field = field(reader, it, &mut flags, "argument", "options");
        option::read_option(reader, it, field, &rust_name)
    });
    let options = options.collect();
    let statistics =
        record.records("statistics").map(|it| field(reader, it, &mut labels, "name", "statistics"));
    let statistics = statistics.collect();
    let dialects =
        record.list("dependentDialects").filter_map(|it| dependency(reader, it.as_text()?, &argument));
    let dialects = dialects.collect();
    let (target, reason) = (HookTarget::Handle(rust_name.clone()), format!("the pass `{argument}`"));
    let hook = reader.hook(HookKind::RunPass, target, reason, record.span());
    let (doc, anchor) = (read_doc(reader, record), anchor(reader, record));
    Pass { rust_name, argument, doc, anchor, dialects, options, statistics, hook }
}

/// The op or the interface is the template argument of the base class.
fn anchor(reader: &Reader, record: Record) -> Anchor {
    let (base, argument) = record.str("baseClass").split_once('<').unwrap_or_default();
    let class = argument.trim_end_matches('>').trim().trim_start_matches("::");
    if class.is_empty() {
        Anchor::Any
    } else if base.ends_with("InterfacePass") {
        Anchor::Interface(class.to_owned())
    } else {
        let named = reader.records.def(class).filter(|it| it.is_a("Op"));
        Anchor::Op(named.map_or_else(|| class.to_owned(), op::op_name))
    }
}

/// The module of a dialect, given by its name or its C++ class. Files of passes seldom include its record, so the
/// class may have to tell the name: `memref::MemRefDialect` does so twice.
fn dependency(reader: &mut Reader, written: Text, pass: &str) -> Option<Module> {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let mut parts = segments(written.as_str()).rev();
    let (class, namespace) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let record = reader.records.derived_from("Dialect").find(|it| it.str("cppClassName") == class);
    let names = match record {
        Some(record) => vec![record.str("name")],
        None => vec![class.trim_end_matches("Dialect"), namespace],
    };
    let own = reader.dialect.map(|it| (it.str("name"), "self"));
    let others = reader.options.dialects.iter().map(|(name, path)| (name.as_str(), path.as_str()));
    let known: Vec<_> = own.into_iter().chain(others).collect();
    let found = names.iter().find_map(|name| known.iter().find(|it| plain(it.0) == plain(name)));
    if found.is_none() && plain(names[0]) != "builtin" {
        let what = format!("registering `{}` for `{pass}`: `dialects` gives it no path", written.as_str());
        reader.report.omit(written.span(), what);
    }
    Module::parse(found?.1)
}
