//! Reads interfaces: those that the dialect defines, and those that its definitions use.

mod answer;
mod builtin;
mod effects;
mod implement;
mod method;

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use self::method::Declared;
use super::extras::{Member, Owner};
use super::rust_code::{Item, Syntax};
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

impl<'r> Reader<'r> {
    /// Reads the interfaces that the dialect defines. The others are read when they are first used.
    pub(super) fn read_interfaces(&mut self) {
        let is_definition = |it: &Record| !it.is_a("DeclareInterfaceMethods") && !it.is_a("DialectInterface");
        for record in self.records.derived_from("Interface").filter(is_definition) {
            let first = *self.interfaces.records.entry(cpp_name(record)).or_insert(record);
            if first != record && !record.is_anonymous() && self.sources.is_input(record.span()) {
                let error = Diagnostic::error(
                    record.span(),
                    format!("two interfaces are called `{}`", class(record)),
                );
                self.error(error.label(first.span(), "the other one"));
            }
        }
        for record in self.interfaces.records.values().copied().collect::<Vec<_>>() {
            if self.is_defined_here(record) && self.check_trait_count(record) {
                self.turn_to(Some(record));
                self.require_name(record, "cppInterfaceName", "the name of an interface");
                self.interface(record);
            }
        }
        for record in self.records.derived_from("DialectInterface") {
            if self.sources.is_input(record.span()) {
                self.omit(record.span(), format!("the dialect interface `{}`", record.name()));
            }
        }
    }

    fn is_defined_here(&self, record: Record) -> bool {
        let namespace = namespace(record);
        self.sources.is_input(record.span())
            || namespace.is_empty()
            || namespace != "mlir" && namespace == self.model.dialect.cpp_namespace
    }

    fn home(&mut self, record: Record<'r>, cpp_name: &str) -> Home {
        if let Some(path) = self.configured_type(cpp_name) {
            return InterfacePath::parse(path).map(Home::Elsewhere).unwrap_or_else(|| {
                let message = format!("`{path}`, given for this interface, is not the path of a trait");
                self.error(Diagnostic::error(record.span(), message));
                Home::Nowhere
            });
        }
        if self.is_defined_here(record) {
            return Home::Here;
        }
        if self.options.dialects.is_empty() || namespace(record) == "mlir" {
            return Home::Nowhere;
        }
        let mut owners =
            self.records.derived_from("Dialect").filter(|it| namespace(*it) == namespace(record));
        owners.find_map(|owner| Module::parse(self.dialect_path(owner)?)).map_or(Home::Nowhere, |module| {
            Home::Elsewhere(InterfacePath { module, name: ident(&trait_name(record)) })
        })
    }

    /// The interface that a trait of a definition stands for.
    fn interface(&mut self, used: Record<'r>) -> Rc<Known> {
        if let Some(known) = self.interfaces.known.get(&used) {
            return known.clone();
        }
        let cpp_name = cpp_name(used);
        // This is what an interface that inherits from its own class sees.
        self.interfaces.known.insert(used, Rc::new(Known { cpp_name: cpp_name.clone(), ..Known::default() }));
        let known = match self.interfaces.records.get(&cpp_name) {
            Some(&record) if record != used => self.interface(record),
            _ => Rc::new(self.define_interface(used, cpp_name)),
        };
        self.interfaces.known.insert(used, known.clone());
        known
    }

    fn define_interface(&mut self, record: Record<'r>, cpp_name: String) -> Known {
        let mut bases = Vec::new();
        for base in record.records("baseInterfaces") {
            if subject(base) != subject(record) {
                let message = format!("`{}` cannot inherit from `{}`", record.name(), base.name());
                let error = Diagnostic::error(record.span(), message).label(base.span(), "defined here");
                self.error(error.note("one is for ops, types or attributes, and the other is not"));
            }
            bases.push(self.interface(base));
        }
        let mut known = Known { cpp_name, bases, ..Known::default() };
        if builtin::fill(&mut known) {
            return known;
        }
        known.has_check = super::rust_code::is_rust(record.str("verify"), Syntax::Body);
        let home = self.home(record, &known.cpp_name);
        let omitted = self.model.omitted.len();
        known.methods = self.interface_methods(record, home != Home::Nowhere);
        if let Home::Elsewhere(path) = home {
            self.model.omitted.truncate(omitted);
            return Known { path: Some(path), ..known };
        }
        let interface = self.interface_model(record, &known);
        let has_code = interface.verify.is_some() || !interface.handle_items.associated.is_empty();
        if home == Home::Here || has_code || !interface.methods.is_empty() {
            self.claim_item_name(&interface.path.name.to_string(), record.span());
            self.claim_item_name(&interface.path.handle_name().to_string(), record.span());
            known.path = Some(interface.path.clone());
            self.model.interfaces.push(interface);
        }
        known
    }

    fn interface_model(&mut self, record: Record<'r>, known: &Known) -> Interface {
        let path = InterfacePath {
            module: Module::default(),
            name: ident(&self.class_name(trait_name(record), &known.cpp_name)),
        };
        let handle = path.handle_name().to_string();
        let members =
            known.methods.iter().map(|it| (it.method.name.to_string(), (Member::Generated, it.span)));
        let mut owner = Owner { record, name: &handle, op: None, members: members.collect() };
        let mut handle_items = RustItems::default();
        let shared = self.rust_items(record, "extraSharedClassDeclaration", "Self");
        let for_implementors = self.rust_items(record, "extraTraitClassDeclaration", "Self");
        let shared_methods = shared.iter().chain(&for_implementors).filter_map(Item::provided).collect();
        let for_handle = self.rust_items(record, "extraClassDeclaration", &handle);
        let beside = for_implementors.into_iter().filter(|item| item.associated().is_none());
        self.add_items(
            &mut owner,
            shared.into_iter().chain(for_handle).chain(beside).collect(),
            &mut handle_items,
        );
        if !record.str("extraClassOf").trim().is_empty() {
            self.omit(record.field_span("extraClassOf"), format!("`extraClassOf` of `{}`", record.name()));
        }
        Interface {
            path,
            cpp_name: known.cpp_name.clone(),
            doc: self.doc(record),
            subject: subject(record),
            bases: known.bases.iter().filter_map(|base| base.path.clone()).collect(),
            methods: known.methods.iter().map(|it| it.method.clone()).collect(),
            verify: self.rust_field(record, "verify", Syntax::Body).and_then(|text| self.rust(text)),
            verifies_regions: record.bit("verifyWithRegions"),
            handle_items,
            shared_methods,
        }
    }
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
