//! Keeps apart the C++ classes that would share a name in the one module that is generated.

use rustc_hash::FxHashMap;

use super::storage_cpp::segments;
use super::{Reader, naming, op, storage_cpp};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// For each Rust name, the qualified C++ class that has it.
pub(super) type ClassNames = FxHashMap<String, String>;

impl Reader<'_> {
    /// Takes a name for a struct, enum or trait of the generated module; it is an error if it is taken.
    pub fn claim_item_name(&mut self, name: &str, span: Span) {
        if let Some(first) = self.model.item_names.insert(name.to_owned(), span) {
            self.report.error(
                Diagnostic::error(span, format!("two definitions would both be called `{name}` in Rust"))
                    .label(first, "the other one")
                    .help("rename one of them"),
            );
        }
    }

    /// `wanted`, unless another class has it: then the innermost namespace comes first. Two definitions of one
    /// class get one name, which is an error when they claim it.
    pub(super) fn class_name(&mut self, wanted: String, cpp_name: &str) -> String {
        let names = &mut self.class_names;
        let is_taken = |name: &str| names.get(name).is_some_and(|holder| holder != cpp_name);
        let mut name = wanted;
        if is_taken(&name) {
            name.insert_str(0, &naming::item(segments(cpp_name).nth_back(1).unwrap_or("global")));
        }
        while is_taken(&name) {
            name.push('_');
        }
        if !names.contains_key(&name) {
            names.insert(name.clone(), cpp_name.to_owned());
        }
        name
    }
}

/// Gives the dialect's types, attributes, ops and enums the first choice of names.
pub(super) fn reserve_class_names(reader: &mut Reader) {
    for def in
        reader.records.derived_from("AttrOrTypeDef").filter(|it| it.record("dialect") == reader.dialect)
    {
        reader.class_names.insert(naming::item(def.str("cppClassName")), storage_cpp::cpp_name(def));
    }
    for def in reader.records.derived_from("Op").filter(|it| it.record("opDialect") == reader.dialect) {
        let name = naming::op_item(naming::op_class(def.name()));
        reader.class_names.entry(name).or_insert_with(|| op::cpp_name(def));
    }
    let Some(dialect) = reader.dialect else { return };
    for info in
        reader.records.derived_from("EnumInfo").filter(|&it| super::enums::is_directly_in(it, dialect))
    {
        let name = naming::enum_item(info.str("className"));
        reader.class_names.entry(name).or_insert_with(|| storage_cpp::cpp_name(info));
    }
}
