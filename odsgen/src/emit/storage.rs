//! A [`Storage`] as a descriptor, and as the Rust type that users see.

use super::{Emitter, Quoted};
use crate::model::{DefRef, EnumRef, Sign, Storage};

impl Emitter<'_> {
    /// An expression of type `&'static rt::Storage`, for use in a static.
    pub fn storage(&self, storage: &Storage) -> String {
        let variant = match storage {
            Storage::Foreign(_) => "Any".to_owned(),
            Storage::Typed(ty) => format!("Typed(&{})", self.expr(ty)),
            Storage::Int(width, Sign::Size) => return self.storage(&Storage::Int(*width, Sign::Unsigned)),
            Storage::Int(width, sign) => format!("Int({width}, ir::Signedness::{sign:?})"),
            Storage::DialectType { def, qualified: false } => format!("DialectType({})", def_ref(def)),
            Storage::DialectType { def, qualified: true } => format!("QualifiedType({})", def_ref(def)),
            Storage::DialectAttr(def) => format!("DialectAttr({})", def_ref(def)),
            Storage::Enum(of, spelling) => format!("Enum({}, rt::Spelling::{spelling:?})", enum_def(of)),
            Storage::EnumAttr(of, def, [before, after]) => {
                format!(
                    "EnumAttr({}, {}, &[{}, {}])",
                    enum_def(of),
                    def_ref(def),
                    Quoted(before),
                    Quoted(after)
                )
            }
            Storage::Either(kept, other) => {
                format!("Either({}, {})", self.storage(kept), self.storage(other))
            }
            Storage::Tagged(tag, value) => format!("Tagged({}, {})", Quoted(tag), self.storage(value)),
            Storage::Dense(element) => format!("Dense({})", self.storage(element)),
            Storage::Tensor(element, shape) => format!("Tensor({}, &{shape:?})", self.storage(element)),
            Storage::Array(element) => format!("Array({})", self.storage(element)),
            Storage::Bracketed(element) => format!("Bracketed({})", self.storage(element)),
            Storage::List(element) => format!("List({})", self.storage(element)),
            Storage::Optional { value, wrapped: false } => format!("Optional({})", self.storage(value)),
            Storage::Optional { value, wrapped: true } => {
                format!("Optional(&rt::Storage::Tagged(\"some\", {}))", self.storage(value))
            }
            Storage::Hooked(value, hook) => format!("Hooked({}, {})", self.storage(value), self.hook(*hook)),
            plain => format!("{plain:?}"),
        };
        format!("&rt::Storage::{variant}")
    }
}

fn enum_def(of: &EnumRef) -> String {
    format!("<{} as rt::Enum>::DEF", of.path)
}

pub(super) fn def_ref(def: &DefRef) -> String {
    match &def.handle {
        Some(name) if !name.contains("::") => format!("rt::DefRef::Local(&DEF_{name})"),
        Some(path) => format!("rt::DefRef::Linked(<{path} as rt::Parametric>::def)"),
        None => format!("rt::DefRef::Named({})", Quoted(&format!("{}.{}", def.dialect, def.mnemonic))),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Getter,
    Argument,
    /// An element of an argument that is a slice.
    Element,
}

impl Storage {
    /// The Rust type that a getter gives. What it borrows from the context has the lifetime `'c`.
    pub fn getter_type(&self) -> String {
        self.rust_type(Use::Getter)
    }

    /// The Rust type that a setter or builder takes, which converts into a `Literal`.
    pub fn argument_type(&self) -> String {
        self.rust_type(Use::Argument)
    }

    /// Whether [`Self::getter_type`] has a lifetime.
    pub fn borrows(&self) -> bool {
        self.getter_type().contains("'c")
    }

    fn rust_type(&self, usage: Use) -> String {
        let borrow = if usage == Use::Getter { "&'c " } else { "&" };
        let handle = |def: &DefRef, base: &str| def.handle.clone().unwrap_or_else(|| base.to_owned());
        let value = |name| format!("{}{name}", if usage == Use::Element { "" } else { borrow });
        match self {
            Self::Any | Self::Untyped | Self::Typed(_) | Self::Foreign(None) => "ir::Attr".to_owned(),
            Self::Unit | Self::Bool | Self::Flag => "bool".to_owned(),
            Self::Int(_, Sign::Size) => "usize".into(),
            Self::Int(width, sign) => {
                format!(
                    "{}{}",
                    if *sign == Sign::Unsigned { 'u' } else { 'i' },
                    width.next_power_of_two().max(8)
                )
            }
            Self::Index => "i64".to_owned(),
            Self::F32 => "f32".to_owned(),
            Self::F64 => "f64".to_owned(),
            Self::Str | Self::SymbolName | Self::SymbolRef => format!("{borrow}str"),
            Self::WideInt => value("ir::Int"),
            Self::AffineMap | Self::BareAffineMap => value("ir::AffineMap"),
            Self::IntegerSet => value("ir::IntegerSet"),
            Self::Type => "ir::Type".to_owned(),
            Self::DialectType { def, .. } => handle(def, "ir::Type"),
            Self::DialectAttr(def) => handle(def, "ir::Attr"),
            Self::Enum(of, _) | Self::EnumAttr(of, ..) => of.path.clone(),
            Self::Foreign(Some(path)) => path.clone(),
            Self::Either(value, _) | Self::Tagged(_, value) | Self::Hooked(value, _) => {
                value.rust_type(usage)
            }
            Self::Tensor(element, shape) => {
                format!("[{}; {}]", element.rust_type(usage), shape.iter().product::<i64>())
            }
            Self::Optional { value, .. } => format!("rt::Option<{}>", value.rust_type(usage)),
            Self::Dense(element) | Self::Array(element) | Self::Bracketed(element) | Self::List(element) => {
                let is_dense =
                    matches!(self, Self::Dense(_)) || matches!(self, Self::List(_)) && element.is_scalar();
                match element.rust_type(if usage == Use::Getter { usage } else { Use::Element }) {
                    element if usage != Use::Getter || is_dense || element == "ir::Attr" => {
                        format!("{borrow}[{element}]")
                    }
                    element => format!("rt::Elements<'c, {element}>"),
                }
            }
        }
    }
}
