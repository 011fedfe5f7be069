//! Resolves the references in definitions. The schema's [`Link`] does the rest, so no variant is named here.

use std::collections::HashMap;
use std::sync::OnceLock;

use odsgen_ir::__private as rt;
use odsgen_schema::{
    ConstraintId, DefName, Definitions, EnumDef, FormatId, FunctionId, Home, InterfaceUse, Link, Owned,
    SharedId, Sort, Tables,
};

/// The descriptors of one set of files.
pub struct Linked {
    pub dialect: &'static rt::DialectDef,
    pub canonical_rules: Vec<&'static rt::Rule>,
    /// Types and attributes may name each other in a circle, so these references are filled in last.
    late: HashMap<DefName, &'static rt::LateDef>,
}

impl Linked {
    pub fn new(definitions: &Definitions) -> Self {
        let mut linker = Linker { tables: &definitions.tables, known: Known::default() };
        let dialect = leak(definitions.dialect.link(&mut linker));
        let canonical = definitions.rules.iter().filter(|rule| rule.is_canonical);
        let canonical_rules = canonical.map(|rule| leak(rt::Rule::new(rule.link(&mut linker)))).collect();
        let linked = Self { dialect, canonical_rules, late: linker.known.late };
        linked.resolve(&[dialect]);
        linked
    }

    /// Fills in the references to the types and attributes of these dialects.
    pub fn resolve(&self, dialects: &[&'static rt::DialectDef]) {
        for (name, late) in self.late.iter().filter(|(_, late)| late.def.get().is_none()) {
            let parts = dialects.iter().filter(|dialect| dialect.name == name.dialect);
            let mut defs =
                parts.flat_map(|dialect| if name.sort == Sort::Type { dialect.types } else { dialect.attrs });
            if let Some(&def) = defs.find(|def| def.class() == name.class) {
                late.def.get_or_init(|| def);
            }
        }
    }
}

struct Linker<'d> {
    tables: &'d Tables,
    known: Known,
}

/// What has been linked, so that it is shared as it is in generated code.
#[derive(Default)]
struct Known {
    constraints: HashMap<usize, &'static rt::Constraint>,
    shared: HashMap<usize, &'static rt::Expr>,
    formats: HashMap<usize, &'static rt::OpFormat>,
    functions: HashMap<usize, &'static rt::ScalarFunction>,
    enums: HashMap<String, &'static rt::EnumDef>,
    late: HashMap<DefName, &'static rt::LateDef>,
}

impl Linker<'_> {
    fn once<K: Eq + std::hash::Hash, T>(
        &mut self,
        known: fn(&mut Known) -> &mut HashMap<K, &'static T>,
        key: K,
        value: &impl Link<rt::Linked, T>,
    ) -> &'static T {
        if let Some(&linked) = known(&mut self.known).get(&key) {
            return linked;
        }
        let linked = leak(value.link(self));
        known(&mut self.known).insert(key, linked);
        linked
    }
}

impl odsgen_schema::Linker<rt::Linked> for Linker<'_> {
    fn constraint(&mut self, ConstraintId(index): ConstraintId) -> &'static rt::Constraint {
        self.once(|known| &mut known.constraints, index, &self.tables.constraints[index])
    }

    fn shared(&mut self, SharedId { index, .. }: SharedId) -> &'static rt::Expr {
        self.once(|known| &mut known.shared, index, &self.tables.shared[index])
    }

    fn format(&mut self, FormatId(index): FormatId) -> &'static rt::OpFormat {
        self.once(|known| &mut known.formats, index, &self.tables.formats[index])
    }

    fn scalar_function(&mut self, FunctionId(index): FunctionId) -> &'static rt::ScalarFunction {
        self.once(|known| &mut known.functions, index, &self.tables.functions[index])
    }

    fn enumeration(&mut self, def: &EnumDef<Owned>) -> &'static rt::EnumDef {
        self.once(|known| &mut known.enums, def.cpp_name.clone(), def)
    }

    fn def(&mut self, name: &DefName) -> rt::DefRef {
        if name.home == Home::Unknown {
            return rt::DefRef::Named(name.qualified().leak());
        }
        rt::DefRef::Late(self.known.late.entry(name.clone()).or_insert_with(|| {
            let (dialect, mnemonic) = (name.dialect.clone().leak(), name.mnemonic.clone().leak());
            leak(rt::LateDef { dialect, mnemonic, def: OnceLock::new() })
        }))
    }

    fn interface(&mut self, interface: &InterfaceUse) -> rt::InterfaceImpl {
        let name = interface.cpp_name.clone().leak();
        match interface.answers.link(self) {
            Some(answers) => rt::InterfaceImpl::answered(name, answers),
            None => rt::InterfaceImpl::named(name),
        }
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
