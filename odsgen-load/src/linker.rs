//! Resolves the references in definitions.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use odsgen_ir::__private as rt;
use odsgen_schema::{
    ConstraintId, DefName, Definitions, DialectHooks, EnumDef, FormatId, FunctionId, Home, InterfaceUse,
    Link, OpHooks, SharedId, Sort, Tables,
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

pub struct Linker<'d> {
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
        value: &impl Link<Self, T>,
    ) -> &'static T {
        if let Some(&linked) = known(&mut self.known).get(&key) {
            return linked;
        }
        let linked = leak(value.link(self));
        known(&mut self.known).insert(key, linked);
        linked
    }
}

macro_rules! references {
    ($($from:ty => $to:ty: |$it:pat_param, $linker:pat_param| $value:expr;)*) => {$(
        impl Link<Linker<'_>, $to> for $from {
            fn link(&self, $linker: &mut Linker) -> $to {
                let $it = self;
                $value
            }
        }
    )*};
}

references! {
    ConstraintId => &'static rt::Constraint:
        |&ConstraintId(index), linker| linker.once(|it| &mut it.constraints, index, &linker.tables.constraints[index]);
    SharedId => &'static rt::Expr:
        |&SharedId { index, .. }, linker| linker.once(|it| &mut it.shared, index, &linker.tables.shared[index]);
    FormatId => &'static rt::OpFormat:
        |&FormatId(index), linker| linker.once(|it| &mut it.formats, index, &linker.tables.formats[index]);
    FunctionId => &'static rt::ScalarFunction:
        |&FunctionId(index), linker| linker.once(|it| &mut it.functions, index, &linker.tables.functions[index]);
    Arc<EnumDef> => &'static rt::EnumDef: |def, linker| linker.once(|it| &mut it.enums, def.cpp_name.clone(), &**def);
    DefName => rt::DefRef: |name, linker| linker.def(name);
    InterfaceUse => rt::InterfaceImpl: |interface, linker| linker.interface(interface);
    OpHooks => &'static rt::OpHooks: |_, _| &rt::OpHooks::NONE;
    DialectHooks => &'static rt::DialectHooks: |_, _| &rt::DialectHooks::NONE;
}

impl Linker<'_> {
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
