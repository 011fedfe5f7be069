//! Reads interfaces: those that the dialect defines, and those that its definitions use.

mod answer;
mod builtin;
pub(super) mod effects;
pub(super) mod implement;
mod method;
pub(super) mod shaped;

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use self::method::Declared;
use self::method::interface_methods;
use super::doc::read_doc;
use super::extras::{Member, Owner};
use super::extras::{add_items, rust_field, rust_items};
use super::op_traits::INTERFACE_CHECKS;
use super::rust_code::signature::parse_rust;
use super::rust_code::{Item, Language, Syntax, language};
use super::trait_checks::check_trait_count;
use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::model::{Interface, InterfacePath, Module, RustItems, Subject};
use crate::rust::ident;
use crate::tablegen::Record;

/// What is remembered of interfaces during one reading.
#[derive(Default)]
pub(crate) struct Interfaces<'r> {
    /// The defining records, by C++ class. `DeclareOpInterfaceMethods` copies only some of their fields.
    records: IndexMap<String, Record<'r>>,
    known: FxHashMap<Record<'r>, Rc<Known>>,
    /// Whether a signature has named a class that a dialect with other files may see differently.
    pub has_doubt: bool,
}

/// An interface, as those who implement it see it.
#[derive(Default)]
struct Known {
    cpp_name: String,
    /// `None` if it has no trait.
    path: Option<InterfacePath>,
    bases: Vec<Rc<Known>>,
    methods: Vec<Declared>,
    /// Whether the runtime has its trait.
    is_builtin: bool,
    /// Whether Rust checks what implements it.
    has_check: bool,
    /// Whether its trait may have other methods than these, so that no impl can be generated.
    is_uncertain: bool,
}

/// Who generates the trait of an interface.
#[derive(PartialEq)]
enum Home {
    /// This dialect defines it.
    Here,
    /// Another crate does, at this path.
    Elsewhere(InterfacePath),
    /// Nobody does, so this dialect gets as much of it as needs no C++.
    Nowhere,
}

/// Reads the interfaces that the dialect defines. The others are read when they are first used.
pub(super) fn read_interfaces(reader: &mut Reader) {
    let is_definition = |it: &Record| !it.is_a("DeclareInterfaceMethods") && !it.is_a("DialectInterface");
    for record in reader.records.derived_from("Interface").filter(is_definition) {
        let first = *reader.interfaces.records.entry(cpp_name(record)).or_insert(record);
        if first != record && !record.is_anonymous() && reader.sources.is_input(record.span()) {
            let error =
                Diagnostic::error(record.span(), format!("two interfaces are called `{}`", class(record)));
            reader.report.error(error.label(first.span(), "the other one"));
        }
    }
    for record in reader.interfaces.records.values().copied().collect::<Vec<_>>() {
        if is_defined_here(reader, record) && check_trait_count(&mut reader.report, record) {
            reader.report.turn_to(Some(record));
            reader.report.require_name(record, "cppInterfaceName", "the name of an interface");
            known_interface(reader, record);
        }
    }
    for record in reader.records.derived_from("DialectInterface") {
        if reader.sources.is_input(record.span()) {
            reader.report.omit(record.span(), format!("the dialect interface `{}`", record.name()));
        }
    }
}

fn is_defined_here(reader: &Reader, record: Record) -> bool {
    let namespace = namespace(record);
    reader.sources.is_input(record.span())
        || namespace.is_empty()
        || namespace != "mlir" && namespace == reader.model.dialect.cpp_namespace
}

fn find_home<'r>(reader: &mut Reader<'r>, record: Record<'r>, cpp_name: &str) -> Home {
    if let Some(path) = reader.configured_type(cpp_name) {
        return InterfacePath::parse(path).map(Home::Elsewhere).unwrap_or_else(|| {
            let message = format!("`{path}`, given for this interface, is not the path of a trait");
            reader.report.error(Diagnostic::error(record.span(), message));
            Home::Nowhere
        });
    }
    if let Some(module) = Module::parse(record.str(crate::overlay::REUSED_FROM)) {
        return Home::Elsewhere(InterfacePath { module, name: ident(&trait_name(record)) });
    }
    if is_defined_here(reader, record) {
        return Home::Here;
    }
    if reader.options.dialects.is_empty() || namespace(record) == "mlir" {
        return Home::Nowhere;
    }
    let mut owners = reader.records.derived_from("Dialect").filter(|it| namespace(*it) == namespace(record));
    owners.find_map(|owner| Module::parse(reader.dialect_path(owner)?)).map_or(Home::Nowhere, |module| {
        Home::Elsewhere(InterfacePath { module, name: ident(&trait_name(record)) })
    })
}

/// The Rust for a value of the interface with this C++ name: its handle, or else what implements it.
pub(super) fn interface_type(reader: &mut Reader, written: &str) -> Option<String> {
    let scope = reader.scope;
    let scopes = std::iter::once(scope).chain(scope.rmatch_indices("::").map(|(end, _)| &scope[..end]));
    let mut names = scopes.chain(["", "mlir"]).map(|scope| naming::qualified(scope, written));
    let (cpp_name, record) =
        names.find_map(|name| Some((name.clone(), *reader.interfaces.records.get(&name)?)))?;
    let mut known = Known { cpp_name, ..Known::default() };
    let path = match builtin::fill(&mut known) {
        true => known.path,
        false => match find_home(reader, record, &known.cpp_name) {
            Home::Here => Some(local_path(reader, record, &known.cpp_name)),
            Home::Elsewhere(path) => Some(path),
            Home::Nowhere => None,
        },
    };
    let untyped = match subject(record) {
        Subject::Op => "ir::Op",
        Subject::Type => "ir::Type",
        Subject::Attr => "ir::Attr",
    };
    Some(path.map_or(untyped.to_owned(), |path| crate::rust::show(&path.handle())))
}

fn local_path(reader: &mut Reader, record: Record, cpp_name: &str) -> InterfacePath {
    InterfacePath { module: Module::default(), name: ident(&reader.class_name(trait_name(record), cpp_name)) }
}

/// The interface that a trait of a definition stands for.
fn known_interface<'r>(reader: &mut Reader<'r>, used: Record<'r>) -> Rc<Known> {
    if let Some(known) = reader.interfaces.known.get(&used) {
        return known.clone();
    }
    let cpp_name = cpp_name(used);
    // This is what an interface that inherits from its own class sees.
    reader.interfaces.known.insert(used, Rc::new(Known { cpp_name: cpp_name.clone(), ..Known::default() }));
    let known = match reader.interfaces.records.get(&cpp_name) {
        Some(&record) if record != used => known_interface(reader, record),
        _ => Rc::new(define_interface(reader, used, cpp_name)),
    };
    reader.interfaces.known.insert(used, known.clone());
    known
}

fn define_interface<'r>(reader: &mut Reader<'r>, record: Record<'r>, cpp_name: String) -> Known {
    let mut bases = Vec::new();
    for base in record.records("baseInterfaces") {
        if subject(base) != subject(record) {
            let message = format!("`{}` cannot inherit from `{}`", record.name(), base.name());
            let error = Diagnostic::error(record.span(), message).label(base.span(), "defined here");
            reader.report.error(error.note("one is for ops, types or attributes, and the other is not"));
        }
        bases.push(known_interface(reader, base));
    }
    let mut known = Known { cpp_name, bases, ..Known::default() };
    if builtin::fill(&mut known) {
        return known;
    }
    known.has_check =
        matches!(language(record.str("verify"), Syntax::Body), Language::Rust | Language::Either);
    let home = find_home(reader, record, &known.cpp_name);
    let omitted = reader.report.omitted.len();
    reader.interfaces.has_doubt = false;
    known.methods = interface_methods(reader, record, home != Home::Nowhere);
    if let Home::Elsewhere(path) = home {
        reader.report.omitted.truncate(omitted);
        let is_uncertain = reader.interfaces.has_doubt && reader.configured_type(&known.cpp_name).is_none();
        if reader.configured_type(&known.cpp_name).is_none() {
            reader.model.linked_interfaces.push(path.clone());
        }
        return Known { path: Some(path), is_uncertain, ..known };
    }
    let interface = interface_model(reader, record, &known);
    let has_code = interface.verify.is_some() || !interface.handle_items.associated.is_empty();
    if home == Home::Here || has_code || !interface.methods.is_empty() {
        reader.claim_item_name(&interface.path.name.to_string(), record.span());
        reader.claim_item_name(&interface.path.handle_name().to_string(), record.span());
        known.path = Some(interface.path.clone());
        reader.model.interfaces.push(interface);
    }
    known
}

fn interface_model<'r>(reader: &mut Reader<'r>, record: Record<'r>, known: &Known) -> Interface {
    let path = local_path(reader, record, &known.cpp_name);
    let handle = path.handle_name().to_string();
    let members = known.methods.iter().map(|it| (it.method.name.to_string(), (Member::Generated, it.span)));
    let mut owner =
        Owner { record, name: &handle, op: None, is_shaped_by_parameters: false, members: members.collect() };
    let mut handle_items = RustItems::default();
    let shared = rust_items(&mut reader.report, record, "extraSharedClassDeclaration", "Self");
    let for_implementors = rust_items(&mut reader.report, record, "extraTraitClassDeclaration", "Self");
    let shared_methods = shared.iter().chain(&for_implementors).filter_map(Item::provided).collect();
    let for_handle = rust_items(&mut reader.report, record, "extraClassDeclaration", &handle);
    let beside = for_implementors.into_iter().filter(|item| item.associated().is_none());
    add_items(
        reader,
        &mut owner,
        shared.into_iter().chain(for_handle).chain(beside).collect(),
        &mut handle_items,
    );
    if !record.str("extraClassOf").trim().is_empty() {
        reader
            .report
            .omit(record.field_span("extraClassOf"), format!("`extraClassOf` of `{}`", record.name()));
    }
    Interface {
        path,
        cpp_name: known.cpp_name.clone(),
        doc: read_doc(reader, record),
        subject: subject(record),
        bases: known.bases.iter().filter_map(|base| base.path.clone()).collect(),
        methods: known.methods.iter().map(|it| it.method.clone()).collect(),
        verify: (!is_verified_by_runtime(&known.cpp_name))
            .then(|| rust_field(&mut reader.report, record, "verify", Syntax::Body))
            .flatten()
            .and_then(|text| parse_rust(&mut reader.report, text)),
        verifies_regions: record.bit("verifyWithRegions"),
        handle_items,
        shared_methods,
    }
}

fn is_verified_by_runtime(cpp_name: &str) -> bool {
    INTERFACE_CHECKS.iter().any(|(class, _)| cpp_name.strip_prefix("mlir::") == Some(class))
}

fn subject(interface: Record) -> Subject {
    match () {
        () if interface.is_a("TypeInterface") => Subject::Type,
        () if interface.is_a("AttrInterface") => Subject::Attr,
        () => Subject::Op,
    }
}

fn namespace(record: Record<'_>) -> &str {
    record.str("cppNamespace").trim_start_matches("::")
}

/// A bare `InterfaceTrait` has no class of its own, and names that of an interface.
fn class(record: Record<'_>) -> &str {
    if record.is_a("Interface") {
        record.str("cppInterfaceName")
    } else {
        record.str("trait").trim_end_matches("::Trait")
    }
}

fn cpp_name(record: Record) -> String {
    naming::qualified(namespace(record), class(record))
}

fn trait_name(record: Record) -> String {
    naming::item(class(record))
}
