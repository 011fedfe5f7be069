//! The Rust types through which users see what is stored.

use rustc_hash::FxHashMap;
use syn::{Type, parse_quote};

use super::{DefName, EnumDef, Model, Parameter, Sign, Storage};
use crate::rust::{self, ty};

/// The Rust paths of what a [`Storage`] names.
#[derive(Debug, Default)]
pub struct Paths {
    /// The handle of each type and attribute that can be reached.
    pub defs: FxHashMap<DefName, String>,
    /// The type of each enum, by its qualified C++ name.
    pub enums: FxHashMap<String, String>,
    /// The type that the options give for a C++ type, by the name in [`Storage::Foreign`].
    pub types: FxHashMap<String, String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Getter,
    Argument,
    /// An element of an argument that is a slice.
    Element,
}

impl Model {
    /// The type that a getter gives. What it borrows from the context has the lifetime `'c`.
    pub fn getter_type(&self, storage: &Storage) -> Type {
        self.rust_type(storage, Use::Getter)
    }

    /// The type that a setter or builder takes, which converts into a `Literal`.
    pub fn argument_type(&self, storage: &Storage) -> Type {
        self.rust_type(storage, Use::Argument)
    }

    /// The type that the getter of a parameter gives.
    pub fn parameter_type(&self, parameter: &Parameter) -> Type {
        let value = self.getter_type(&parameter.storage);
        if parameter.may_be_absent() { rust::option(value) } else { value }
    }

    /// The handle of a type or attribute, if it can be reached.
    pub fn handle_type(&self, def: &DefName) -> Option<Type> {
        self.paths.defs.get(def).map(|path| ty(path))
    }

    /// The type of an enum.
    pub fn enum_type(&self, of: &EnumDef) -> Type {
        ty(&self.paths.enums[&of.cpp_name])
    }

    fn rust_type(&self, storage: &Storage, usage: Use) -> Type {
        use odsgen_schema::Storage as S;
        let lifetime = || (usage == Use::Getter).then(|| rust::lifetime("c"));
        let borrowed = |target| rust::borrowed(lifetime(), target);
        let large = |name| if usage == Use::Element { ty(name) } else { borrowed(ty(name)) };
        match storage {
            S::Any | S::Untyped | S::Typed(_) | S::Foreign(None) => ty("ir::Attr"),
            S::Unit | S::Bool | S::Flag => ty("bool"),
            S::Int(_, Sign::Size) => ty("usize"),
            S::Int(width, sign) => {
                let letter = if matches!(sign, Sign::Unsigned | Sign::CppUnsigned) { 'u' } else { 'i' };
                ty(&format!("{letter}{}", width.next_power_of_two().max(8)))
            }
            S::Index => ty("i64"),
            S::F32 => ty("f32"),
            S::F64 => ty("f64"),
            S::Str | S::SymbolName | S::SymbolRef => borrowed(ty("str")),
            S::WideInt => large("ir::Int"),
            S::AffineMap | S::BareAffineMap => large("ir::AffineMap"),
            S::IntegerSet => large("ir::IntegerSet"),
            S::Type => ty("ir::Type"),
            S::DialectType(def) | S::QualifiedType(def) => {
                self.handle_type(def).unwrap_or_else(|| ty("ir::Type"))
            }
            S::DialectAttr(def) => self.handle_type(def).unwrap_or_else(|| ty("ir::Attr")),
            S::Enum(of, _) | S::EnumAttr(of, ..) => self.enum_type(of),
            S::Foreign(Some(cpp)) => ty(&self.paths.types[cpp]),
            S::Either(value, _) | S::Tagged(_, value) | S::Hooked(value, _) => self.rust_type(value, usage),
            S::Tensor(element, shape) => {
                let element = self.rust_type(element, usage);
                let length = proc_macro2::Literal::i64_unsuffixed(shape.iter().product());
                parse_quote!([#element; #length])
            }
            S::Optional(value) => rust::option(self.rust_type(value, usage)),
            S::Dense(element) | S::Array(element) | S::Bracketed(element) | S::List(element) => {
                let is_dense =
                    matches!(storage, S::Dense(_)) || matches!(storage, S::List(_)) && element.is_scalar();
                let element =
                    self.rust_type(element, if usage == Use::Getter { usage } else { Use::Element });
                if usage != Use::Getter || is_dense || rust::show(&element) == "ir::Attr" {
                    borrowed(rust::slice(element))
                } else {
                    rust::generic("rt::Elements", lifetime(), element)
                }
            }
        }
    }
}
