//! A [`Storage`] as a descriptor.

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
            Storage::Hooked(value, hook) => {
                format!("Hooked({}, {})", self.storage(value), self.hook_text(*hook))
            }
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
