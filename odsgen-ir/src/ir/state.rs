//! The parts of an op that is yet to be made.

use smallvec::SmallVec;

use crate::schema::OpDef;
use crate::{Attr, Block, Context, Ident, Loc, NamedAttr, Region, Type, Value};

/// Which op something is. Registered ops are equal when they have one definition.
#[derive(Clone, Copy)]
pub enum OpName {
    /// One with a definition.
    Registered(&'static OpDef),
    /// One known by name only.
    Unregistered(Ident),
}

impl OpName {
    /// The op that the context knows by this name, or else an unregistered one.
    pub fn new(ctx: &Context, name: &str) -> Self {
        ctx.op_def(name).map_or_else(|| Self::Unregistered(Ident::new(ctx, name)), Self::Registered)
    }

    /// The definition, if there is one.
    #[inline]
    pub fn def(self) -> Option<&'static OpDef> {
        if let Self::Registered(def) = self { Some(def) } else { None }
    }

    /// The name, such as `arith.addi`.
    pub fn as_str(self, ctx: &Context) -> &str {
        match self {
            Self::Registered(def) => def.name,
            Self::Unregistered(name) => name.as_str(ctx),
        }
    }

    fn identity(self) -> Result<*const OpDef, Ident> {
        match self {
            Self::Registered(def) => Ok(def),
            Self::Unregistered(name) => Err(name),
        }
    }
}

impl PartialEq for OpName {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for OpName {}

impl std::hash::Hash for OpName {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

/// Everything that an op is made from. For a typical op it allocates nothing.
#[derive(Clone)]
pub struct OpState {
    /// Which op it is.
    pub name: OpName,
    /// Its location.
    pub loc: Loc,
    /// Its operands.
    pub operands: SmallVec<[Value; 4]>,
    /// The types of its results.
    pub result_types: SmallVec<[Type; 4]>,
    /// Its successors.
    pub successors: SmallVec<[Block; 4]>,
    /// Its regions, which belong to no op yet.
    pub regions: SmallVec<[Region; 4]>,
    /// Its inherent attributes and properties, one for each slot of its definition.
    pub slots: SmallVec<[Option<Attr>; 4]>,
    /// Attributes by name. One that has a slot's name goes to that slot; of two with one name, the last wins.
    pub attrs: SmallVec<[NamedAttr; 2]>,
    /// What an unregistered op has between `<` and `>`.
    pub unregistered_properties: Option<Attr>,
    /// Set by an op's syntax to have the parser ask the op's hook for its result types.
    pub infer_results: bool,
}

impl OpState {
    /// An op with nothing in it yet.
    #[inline]
    pub fn new(name: OpName, loc: Loc) -> Self {
        Self {
            name,
            loc,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
            slots: match name.def().map_or(0, |def| def.attributes.len()) {
                count @ ..=4 => SmallVec::from_buf_and_len([None; 4], count),
                count => SmallVec::from_elem(None, count),
            },
            attrs: SmallVec::new(),
            unregistered_properties: None,
            infer_results: false,
        }
    }

    /// An op of this definition, with nothing in it yet.
    #[inline]
    pub fn of(def: &'static OpDef, loc: Loc) -> Self {
        Self::new(OpName::Registered(def), loc)
    }

    /// An op of this name, registered or not, with nothing in it yet.
    pub fn named(ctx: &Context, name: &str, loc: Loc) -> Self {
        Self::new(OpName::new(ctx, name), loc)
    }

    /// Its definition; `None` if it is unregistered.
    #[inline]
    pub fn def(&self) -> Option<&'static OpDef> {
        self.name.def()
    }

    /// The attribute with this name, in a slot or not.
    #[inline]
    pub fn attr(&self, ctx: &Context, name: &str) -> Option<Attr> {
        let named = self.attrs.iter().rfind(|entry| entry.name.as_str(ctx) == name);
        named.map(|entry| entry.value).or_else(|| self.slots[self.def()?.slot_index(name)?])
    }

    /// Sets the attribute with this name, in its slot if it has one.
    #[inline(always)]
    pub fn set_attr(&mut self, ctx: &Context, name: &str, value: impl Into<Attr>) {
        let value = value.into();
        if !self.attrs.is_empty() {
            self.remove_named(ctx, name);
        }
        match self.def().and_then(|def| def.slot_index(name)) {
            Some(index) => self.slots[index] = Some(value),
            None => self.attrs.push(NamedAttr::new(ctx, name, value)),
        }
    }

    /// Removes the attribute with this name, and returns it.
    pub fn remove_attr(&mut self, ctx: &Context, name: &str) -> Option<Attr> {
        let old = self.attr(ctx, name)?;
        self.remove_named(ctx, name);
        if let Some(index) = self.def().and_then(|def| def.slot_index(name)) {
            self.slots[index] = None;
        }
        Some(old)
    }

    fn remove_named(&mut self, ctx: &Context, name: &str) {
        self.attrs.retain(|entry| entry.name.as_str(ctx) != name);
    }
}
