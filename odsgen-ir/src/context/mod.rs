//! The context: the one owner of all IR, types, attributes and registered dialects.
//!
//! This is the only module that looks up to later layers. Every handle needs the context, which holds the state
//! of all layers. Every op, type and attribute points to its descriptor, which holds hooks for all layers.

mod access;
pub(crate) mod host;
pub(crate) mod linked;
pub(crate) mod named_types;
pub(crate) mod own_shapes;

use std::num::NonZero;
use std::sync::Arc;

pub use access::AsContext;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::intern::Interner;
use crate::ir::Arenas;
use crate::ods::{DefaultCache, Implied, SlotDefaults, VerdictCache};
use crate::schema::{DialectDef, OpDef, ParametricDef, Slot};
use crate::{Attr, builtin, comprehension};

/// Owns everything that handles refer to. A handle means something only to the context that made it.
pub struct Context {
    pub(crate) interner: Arc<Interner>,
    pub(crate) ir: Arenas,
    /// Those of all texts so far.
    pub(crate) kept_resources: Vec<crate::attrs::KeptResource>,
    /// The versions that bytecode has given for dialects with no hook, to be written again.
    #[cfg_attr(not(feature = "bytecode"), expect(dead_code))]
    pub(crate) kept_versions: FxHashMap<crate::Ident, Vec<u8>>,
    pub(crate) verdicts: VerdictCache,
    pub(crate) signatures: crate::verify::IdleSignatures,
    pub(crate) defaults: DefaultCache,
    pub(crate) canonical_rules: Vec<&'static crate::rewrite::Rule>,
    pub(crate) notes: crate::verify::Notes,
    /// All interfaces of each op that has been given one from outside its definition.
    pub(crate) attached: FxHashMap<crate::OpName, Vec<crate::ods::InterfaceImpl>>,
    /// The values that count as constants during [`Context::assuming`].
    pub(crate) assumed: FxHashMap<crate::Value, Attr>,
    pub(crate) emitted: crate::diagnostic::Emitted,
    pub(crate) read_back: crate::text::ReadBack,
    pub(crate) named_types: named_types::NamedTypes,
    registry: Registry,
    /// `None` leaves it to the machine.
    pub(crate) threads: Option<NonZero<usize>>,
    allows_unregistered: bool,
}

#[derive(Clone, Default)]
struct Registry {
    /// In the order of their registration.
    parts: Vec<&'static DialectDef>,
    /// Those of them to which later ones give way.
    exclusive: Vec<Exclusive>,
    dialects: FxHashSet<&'static str>,
    attr_checkers: Vec<&'static DialectDef>,
    ops: FxHashMap<&'static [u8], &'static OpDef>,
    types: FxHashMap<String, &'static ParametricDef>,
    attrs: FxHashMap<String, &'static ParametricDef>,
}

#[derive(Clone)]
struct Exclusive {
    dialect: &'static DialectDef,
    /// The op, type or attribute over which a later dialect was left out.
    contested: Option<String>,
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl Context {
    /// A context that knows the builtin dialect only.
    pub fn new() -> Self {
        let (interner, ir, verdicts, defaults, notes, read_back, registry) = Default::default();
        let mut ctx = Self {
            interner,
            ir,
            verdicts,
            signatures: Default::default(),
            defaults,
            notes,
            read_back,
            named_types: Default::default(),
            registry,
            attached: FxHashMap::default(),
            assumed: FxHashMap::default(),
            canonical_rules: Vec::new(),
            emitted: Default::default(),
            kept_resources: Vec::new(),
            kept_versions: FxHashMap::default(),
            threads: None,
            allows_unregistered: false,
        };
        ctx.register(&builtin::DIALECT);
        ctx
    }

    /// A context for one thread, with the same types, attributes and dialects, and the IR that is frozen in this.
    pub(crate) fn fork(&self) -> Self {
        Self {
            interner: self.interner.clone(),
            ir: self.ir.sibling(),
            kept_resources: Vec::new(),
            kept_versions: FxHashMap::default(),
            verdicts: Default::default(),
            signatures: Default::default(),
            defaults: self.defaults.clone(),
            canonical_rules: self.canonical_rules.clone(),
            notes: Default::default(),
            read_back: Default::default(),
            attached: self.attached.clone(),
            assumed: FxHashMap::default(),
            emitted: Default::default(),
            named_types: self.named_types.fork(),
            registry: self.registry.clone(),
            threads: NonZero::new(1),
            allows_unregistered: self.allows_unregistered,
        }
    }

    /// Like [`Self::fork`], with no IR.
    pub(crate) fn fork_empty(&self) -> Self {
        Self { ir: Arenas::default(), ..self.fork() }
    }

    /// Makes the ops, types and attributes of `dialect` known, and returns whether it was new.
    ///
    /// Several definitions may add to one dialect. Of two with one name, the first stays.
    pub fn register(&mut self, dialect: &'static DialectDef) -> bool {
        let registry = &mut self.registry;
        if registry.parts.iter().any(|&part| std::ptr::eq(part, dialect)) {
            return false;
        }
        for exclusive in &mut registry.exclusive {
            if let Some(name) = shared_name(exclusive.dialect, dialect) {
                exclusive.contested = Some(name);
                return false;
            }
        }
        registry.parts.push(dialect);
        registry.dialects.insert(dialect.name);
        registry.attr_checkers.extend(dialect.hooks.checks_attrs().then_some(dialect));
        registry.ops.reserve(dialect.ops.len());
        for &op in dialect.ops {
            registry.ops.entry(op.name.as_bytes()).or_insert(op);
            self.defaults.register(op);
        }
        for (table, defs) in [(&mut registry.types, dialect.types), (&mut registry.attrs, dialect.attrs)] {
            for &def in defs {
                table.entry([def.dialect, def.mnemonic].join(".")).or_insert(def);
            }
        }
        self.verdicts.clear();
        self.signatures = Default::default();
        self.read_back = Default::default();
        true
    }

    /// Like [`Self::register`], for a dialect that must be used as it is. It fails if one of its ops, types or
    /// attributes is registered already, and a later dialect that has any of them is left out whole.
    #[doc(hidden)]
    pub fn register_exclusively(&mut self, dialect: &'static DialectDef) -> crate::Result<()> {
        let mut others = self.registry.parts.iter().filter(|&&part| !std::ptr::eq(part, dialect));
        if let Some(name) = others.find_map(|part| shared_name(part, dialect)) {
            return Err(crate::Diagnostic::new(format!("`{name}` is defined twice"))
                .note("a loaded dialect cannot take the place of one that is registered before it"));
        }
        if !dialect.name.is_empty() && self.register(dialect) {
            self.registry.exclusive.push(Exclusive { dialect, contested: None });
        }
        Ok(())
    }

    /// If a later dialect has given way to this exclusive one, an op, type or attribute that both define.
    #[doc(hidden)]
    pub fn contested_name(&self, dialect: &DialectDef) -> Option<&str> {
        self.registry.exclusive.iter().find(|it| std::ptr::eq(it.dialect, dialect))?.contested.as_deref()
    }

    /// Whether a dialect of this name is registered.
    pub fn has_dialect(&self, name: &str) -> bool {
        self.registry.dialects.contains(name)
    }

    /// Everything that was registered, in that order.
    pub fn dialects(&self) -> &[&'static DialectDef] {
        &self.registry.parts
    }

    /// Those of them that have this name.
    #[cfg(feature = "bytecode")]
    pub(crate) fn parts_of(&self, name: &str) -> impl Iterator<Item = &'static DialectDef> {
        self.registry.parts.iter().copied().filter(move |part| part.name == name)
    }

    /// The dialects that check attributes with their prefix.
    #[inline]
    pub(crate) fn attr_checkers(&self) -> &[&'static DialectDef] {
        &self.registry.attr_checkers
    }

    /// All registered ops, in the order of their registration.
    pub fn op_defs(&self) -> impl Iterator<Item = &'static OpDef> + Clone {
        self.registry.parts.iter().flat_map(|part| part.ops).copied()
    }

    /// The op with a name such as `arith.addi`.
    #[inline]
    pub fn op_def(&self, name: &str) -> Option<&'static OpDef> {
        self.op_def_by_bytes(name.as_bytes())
    }

    #[inline]
    pub(crate) fn op_def_by_bytes(&self, name: &[u8]) -> Option<&'static OpDef> {
        self.registry.ops.get(name).copied()
    }

    /// The type with a name such as `gpu.async.token`, without the `!`.
    pub fn type_def(&self, name: &str) -> Option<&'static ParametricDef> {
        self.registry.types.get(name).copied()
    }

    /// The attribute with a name such as `arith.fastmath`, without the `#`.
    pub fn attr_def(&self, name: &str) -> Option<&'static ParametricDef> {
        self.registry.attrs.get(name).copied()
    }

    /// Sets whether ops, types and attributes that no registered dialect defines are kept as written. By
    /// default they are errors.
    pub fn allow_unregistered(&mut self, allow: bool) {
        self.allows_unregistered = allow;
    }

    /// Sets how many threads may read, verify, print and run passes. With 0, the default, there is one for each core, up to 8.
    pub fn set_threads(&mut self, count: usize) {
        self.threads = NonZero::new(count);
    }

    /// Whether what no registered dialect defines is accepted.
    pub fn allows_unregistered(&self) -> bool {
        self.allows_unregistered
    }
}

/// An op, type or attribute that both define.
fn shared_name(one: &DialectDef, other: &DialectDef) -> Option<String> {
    let names = |part: &DialectDef| {
        let named = |sigil, defs: &'static [&'static ParametricDef]| {
            let written = defs.iter().filter(|def| !def.mnemonic.is_empty());
            written.map(move |def| format!("{sigil}{}.{}", def.dialect, def.mnemonic))
        };
        part.ops
            .iter()
            .map(|op| op.name.to_owned())
            .chain(named('!', part.types))
            .chain(named('#', part.attrs))
    };
    let taken: FxHashSet<_> = (one.name == other.name).then(|| names(one).collect())?;
    names(other).find(|name| taken.contains(name))
}

impl Context {
    /// What a slot holds in a new op. A default is an expression, which a later layer interprets.
    #[inline]
    pub(crate) fn slot_value(&self, slot: &'static Slot, given: Option<Attr>) -> Option<Attr> {
        slot.complete(self, given)
    }
}

/// The code that an op has by its definition alone.
#[inline]
pub(crate) fn implied(def: &OpDef) -> Option<&'static Implied> {
    def.comprehension.map(|_| &comprehension::IMPLIED)
}

/// The syntax that an op has by its definition alone, unless that is a format.
#[inline]
pub(crate) fn implied_syntax(def: &OpDef) -> Option<&'static linked::Syntax> {
    match def.flags.has(odsgen_schema::Flags::FUNCTION_SYNTAX) {
        true => Some(&crate::interfaces::function::SYNTAX),
        false => implied(def).map(|implied| &implied.syntax),
    }
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Context>();
};
