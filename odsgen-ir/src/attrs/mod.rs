//! Attributes: the [`Attr`] handle, what it stands for, and how to make and query one.

mod buffer;
mod dense;
mod float;
mod int;
mod location;
mod resource;
mod sources;

use std::sync::atomic::Ordering;

use smallvec::SmallVec;

pub use buffer::{Buffer, Element, SharedBytes};
pub(crate) use dense::unpack_bits;
pub use dense::{DenseArray, DenseElements};
pub use float::Float;
pub use int::Int;
pub use location::{FileLoc, Loc, LocKind};
pub use resource::{Blob, Resource};
pub(crate) use resource::{KeptResource, KeptValue};
pub(crate) use sources::Sources;
#[cfg(feature = "bytecode")]
pub(crate) use sources::{Point, Source};

use crate::intern::interned_handle;
use crate::{AffineMap, Context, Ident, Instance, IntegerSet, Opaque, Type};

interned_handle! {
    /// An interned attribute. Two attributes are equal exactly when their handles are.
    Attr
}

/// A list of attributes, inline while it is short.
pub type AttrList = SmallVec<[Attr; 4]>;

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key.
    pub name: Ident,
    /// The value.
    pub value: Attr,
}

impl NamedAttr {
    /// The entry `name = value`.
    pub fn new(ctx: &Context, name: &str, value: impl Into<Attr>) -> NamedAttr {
        let value = value.into();
        NamedAttr { name: Ident::new(ctx, name), value }
    }
}

/// What an [`Attr`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant's syntax shows its fields")]
pub enum AttrKind {
    /// `unit`
    Unit,
    /// `value : ty`. The value is negative only if the type is not unsigned; `true` is 1 of type `i1`.
    Integer { ty: Type, value: Int },
    /// `1.5 : f32`
    Float(Float),
    /// `"value" : ty`, where the type is nearly always `none` and left out.
    String { value: Ident, ty: Type },
    /// A type.
    Type(Type),
    /// `[a, b]`
    Array(AttrList),
    /// `{a = 1, b}`, sorted by name.
    Dictionary(SmallVec<[NamedAttr; 2]>),
    /// `@root::@nested`
    SymbolRef { root: Ident, nested: SmallVec<[Ident; 4]> },
    /// `affine_map<(d0) -> (d0)>`
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSet(IntegerSet),
    /// `strided<[strides], offset: offset>`
    Strided { strides: SmallVec<[i64; 2]>, offset: i64 },
    /// `array<i32: 1, 2>`
    DenseArray(DenseArray),
    /// `dense<[1, 2]> : tensor<2xi32>`
    DenseElements(DenseElements),
    /// `dense<["a", "b"]> : ty`. A splat has one value.
    DenseStrings { ty: Type, values: Box<[Ident]> },
    /// `dense_resource<resource> : ty`
    DenseResource { ty: Type, resource: Resource },
    /// `sparse<indices, values> : ty`, where both parts are dense attributes.
    SparseElements { ty: Type, indices: Attr, values: Attr },
    /// `distinct[0]<referenced>`, equal only to itself.
    Distinct { id: u32, referenced: Attr },
    /// `loc(...)`
    Loc(LocKind),
    /// An attribute that a registered dialect defines.
    Dialect(Instance),
    /// An attribute known only by its text, and the type after it (`none` if there was none).
    Opaque { text: Opaque, ty: Type },
}

/// The attributes that every context starts with, in the order that the constants of [`Attr`] count on.
pub(crate) fn predefined() -> [AttrKind; 5] {
    let boolean = |value: i64| AttrKind::Integer { ty: Type::I1, value: value.into() };
    [
        AttrKind::Loc(LocKind::Unknown),
        AttrKind::Unit,
        boolean(0),
        boolean(1),
        AttrKind::Dictionary(SmallVec::new()),
    ]
}

/// Declares accessors that give a part of one kind of attribute.
macro_rules! accessors {
    ($($(#[$doc:meta])* $name:ident -> $result:ty { $pattern:pat => $value:expr })*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self, ctx: &Context) -> Option<$result> {
            match self.kind(ctx) {
                $pattern => Some($value),
                _ => None,
            }
        }
    )*};
}

impl Attr {
    /// `unit`
    pub const UNIT: Attr = Attr::from_index(1);
    /// `false`
    pub const FALSE: Attr = Attr::from_index(2);
    /// `true`
    pub const TRUE: Attr = Attr::from_index(3);
    /// `{}`
    pub const EMPTY_DICTIONARY: Attr = Attr::from_index(4);

    /// Interns `kind`. An integer wraps around to fit its type, and a dictionary is sorted, the last entry of
    /// each name winning.
    pub fn get(ctx: &Context, mut kind: AttrKind) -> Attr {
        match &mut kind {
            AttrKind::Integer { ty, value } => value.wrap_to(ctx, *ty),
            AttrKind::Dictionary(entries) if entries.len() > 1 => {
                entries.reverse();
                entries.sort_by_key(|entry| entry.name.as_bytes(ctx));
                entries.dedup_by_key(|entry| entry.name);
            }
            AttrKind::DenseStrings { values, .. }
                if values.len() > 1 && values.iter().all(|v| *v == values[0]) =>
            {
                *values = [values[0]].into();
            }
            _ => {}
        }
        Attr::at(ctx, ctx.interner.attrs.intern(kind))
    }

    /// The one with this [`Self::index`].
    #[inline]
    pub(crate) fn at(ctx: &Context, index: usize) -> Attr {
        Attr::owned(ctx.interner.attrs.owner_at(ctx, index), index)
    }

    /// What this attribute is.
    #[inline]
    pub fn kind(self, ctx: &Context) -> &AttrKind {
        &ctx.interner.attrs[self.index_in(ctx)]
    }

    /// `true` or `false`.
    pub const fn bool(value: bool) -> Attr {
        if value { Attr::TRUE } else { Attr::FALSE }
    }

    /// An integer of an integer or index type, wrapped around to fit it.
    pub fn int(ctx: &Context, ty: Type, value: i64) -> Attr {
        Attr::wide_int(ctx, ty, value)
    }

    /// Like [`Attr::int`], for values of any size.
    pub fn wide_int(ctx: &Context, ty: Type, value: impl Into<Int>) -> Attr {
        Attr::get(ctx, AttrKind::Integer { ty, value: value.into() })
    }

    /// The float of type `ty` that is nearest to `value`.
    ///
    /// # Panics
    /// If `ty` is not a float type.
    pub fn float(ctx: &Context, ty: Type, value: f64) -> Attr {
        let format = ty.as_float(ctx).expect("a float attribute needs a float type");
        Attr::get(ctx, AttrKind::Float(Float::from_f64(format, value)))
    }

    /// A string.
    pub fn string(ctx: &Context, value: &str) -> Attr {
        Attr::from_ident(ctx, Ident::new(ctx, value))
    }

    /// A string that is already interned.
    pub fn from_ident(ctx: &Context, value: Ident) -> Attr {
        Attr::get(ctx, AttrKind::String { value, ty: Type::NONE })
    }

    /// A type as an attribute.
    pub fn from_type(ctx: &Context, ty: impl Into<Type>) -> Attr {
        let ty = ty.into();
        Attr::get(ctx, AttrKind::Type(ty))
    }

    /// `[elements]`
    pub fn array(ctx: &Context, elements: &[Attr]) -> Attr {
        Attr::get(ctx, AttrKind::Array(AttrList::from_slice(elements)))
    }

    /// `{entries}`, given in any order.
    pub fn dictionary(ctx: &Context, entries: &[NamedAttr]) -> Attr {
        Attr::get(ctx, AttrKind::Dictionary(SmallVec::from_slice(entries)))
    }

    /// `@name`
    pub fn symbol_ref(ctx: &Context, name: &str) -> Attr {
        Attr::nested_symbol_ref(ctx, Ident::new(ctx, name), &[])
    }

    /// `@root::@nested`
    pub fn nested_symbol_ref(ctx: &Context, root: Ident, nested: &[Ident]) -> Attr {
        Attr::get(ctx, AttrKind::SymbolRef { root, nested: SmallVec::from_slice(nested) })
    }

    /// `affine_map<map>`
    pub fn affine_map(ctx: &Context, map: AffineMap) -> Attr {
        Attr::get(ctx, AttrKind::AffineMap(map))
    }

    /// `affine_set<set>`
    pub fn integer_set(ctx: &Context, set: IntegerSet) -> Attr {
        Attr::get(ctx, AttrKind::IntegerSet(set))
    }

    /// `strided<[strides], offset: offset>`
    pub fn strided(ctx: &Context, strides: &[i64], offset: i64) -> Attr {
        Attr::get(ctx, AttrKind::Strided { strides: SmallVec::from_slice(strides), offset })
    }

    /// A new attribute, unequal to every other, that refers to `referenced`.
    pub fn distinct(ctx: &Context, referenced: Attr) -> Attr {
        let id = ctx.interner.distinct_count.fetch_add(1, Ordering::Relaxed);
        Attr::get(ctx, AttrKind::Distinct { id, referenced })
    }

    accessors! {
        /// The value of an integer of any width.
        as_int -> &Int { AttrKind::Integer { value, .. } => value }
        /// The exact value of a float.
        as_float -> Float { AttrKind::Float(value) => *value }
        /// The interned contents of a string.
        as_ident -> Ident { AttrKind::String { value, .. } => *value }
        /// The type that a type attribute holds.
        as_type -> Type { AttrKind::Type(ty) => *ty }
        /// The elements of an array.
        as_array -> &[Attr] { AttrKind::Array(elements) => elements }
        /// The entries of a dictionary, sorted by name.
        as_dictionary -> &[NamedAttr] { AttrKind::Dictionary(entries) => entries }
        /// The root and the nested names of a symbol reference.
        as_symbol_ref -> (Ident, &[Ident]) { AttrKind::SymbolRef { root, nested } => (*root, nested) }
        /// An affine map.
        as_affine_map -> &AffineMap { AttrKind::AffineMap(map) => map }
        /// An integer set.
        as_integer_set -> &IntegerSet { AttrKind::IntegerSet(set) => set }
        /// A dense array of any element type.
        as_dense_array -> &DenseArray { AttrKind::DenseArray(array) => array }
        /// Dense elements that are numbers.
        as_dense_elements -> &DenseElements { AttrKind::DenseElements(elements) => elements }
        /// The definition and parameters of a registered dialect's attribute.
        as_instance -> &Instance { AttrKind::Dialect(instance) => instance }
        /// The text of an attribute that is known by nothing else.
        as_opaque -> &Opaque { AttrKind::Opaque { text, .. } => text }
    }

    /// The value of `true` or `false`.
    pub fn as_bool(self, _ctx: &Context) -> Option<bool> {
        (self == Attr::TRUE || self == Attr::FALSE).then_some(self == Attr::TRUE)
    }

    /// The value of an integer, if it fits.
    #[inline]
    pub fn as_i64(self, ctx: &Context) -> Option<i64> {
        self.as_int(ctx)?.to_i64()
    }

    /// The bits of an integer read as unsigned, if they fit: 255 for `-1 : i8`.
    pub fn as_u64(self, ctx: &Context) -> Option<u64> {
        let AttrKind::Integer { ty, value } = self.kind(ctx) else { return None };
        value.wrapped(ty.integer_storage(ctx)?.0, false).to_i128()?.try_into().ok()
    }

    /// The value of a float, rounded if its format is wider.
    pub fn as_f64(self, ctx: &Context) -> Option<f64> {
        self.as_float(ctx).map(Float::to_f64)
    }

    /// The contents of a string.
    pub fn as_str(self, ctx: &Context) -> Option<&str> {
        self.as_ident(ctx).map(|value| value.as_str(ctx))
    }

    /// The name in a symbol reference that is not nested.
    pub fn as_flat_symbol_ref(self, ctx: &Context) -> Option<Ident> {
        self.as_symbol_ref(ctx).and_then(|(root, nested)| nested.is_empty().then_some(root))
    }

    /// The value of `name` in a dictionary.
    pub fn lookup(self, ctx: &Context, name: &str) -> Option<Attr> {
        let entries = self.as_dictionary(ctx)?;
        let found = entries.binary_search_by_key(&name.as_bytes(), |entry| entry.name.as_bytes(ctx));
        found.ok().map(|index| entries[index].value)
    }

    /// The type of a builtin attribute that has one: a number, a string (`none` by default), or elements.
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        match self.kind(ctx) {
            AttrKind::Integer { ty, .. }
            | AttrKind::String { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::SparseElements { ty, .. }
            | AttrKind::Opaque { ty, .. } => Some(*ty),
            AttrKind::Float(value) => Some(Type::float(value.format())),
            AttrKind::DenseElements(elements) => Some(elements.ty()),
            AttrKind::Dialect(instance) => instance.params[instance.def.own_type?]?.as_type(ctx),
            _ => None,
        }
    }

    /// Whether this holds the elements of a shaped type: `dense`, `dense_resource` or `sparse`.
    pub fn is_elements(self, ctx: &Context) -> bool {
        matches!(
            self.kind(ctx),
            AttrKind::DenseElements(_)
                | AttrKind::DenseStrings { .. }
                | AttrKind::DenseResource { .. }
                | AttrKind::SparseElements { .. }
        )
    }
}

/// An argument that may be left out: `None`, an `Option<Attr>`, or any attribute's handle as it is.
pub trait OptionalAttr {
    /// The attribute, if there is one.
    fn into_option(self) -> Option<Attr>;
}

impl OptionalAttr for Option<Attr> {
    fn into_option(self) -> Option<Attr> {
        self
    }
}

impl<T: Into<Attr>> OptionalAttr for T {
    fn into_option(self) -> Option<Attr> {
        Some(self.into())
    }
}
