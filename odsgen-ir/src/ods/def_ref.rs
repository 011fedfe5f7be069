//! How a descriptor refers to the definition of a type or attribute.

use std::sync::OnceLock;

use super::{Instances, Parametric, ParametricDef};
use crate::{Attr, Context, Type};

/// The definition of a type or attribute.
#[derive(Clone, Copy)]
pub enum DefRef {
    /// One of the same module.
    Local(&'static ParametricDef),
    /// One of another module.
    Linked(fn() -> &'static ParametricDef),
    /// One that is looked up by `dialect.mnemonic`, and need not be registered.
    Named(&'static str),
    /// One of a dialect that is loaded at run time.
    Late(&'static LateDef),
}

/// A definition that may be referred to before it is made. Until then it is looked up by its name.
pub struct LateDef {
    /// The name of its dialect.
    pub dialect: &'static str,
    /// The word after that.
    pub mnemonic: &'static str,
    /// The definition, once it is made.
    pub def: OnceLock<&'static ParametricDef>,
}

/// The handle of a linked dialect's type or attribute, or the untyped one that stands in for it.
pub trait MaybeParametric {
    /// Its descriptor, if it has one.
    const DEF: Option<fn() -> &'static ParametricDef> = None;
}

impl<T: Parametric> MaybeParametric for T {
    const DEF: Option<fn() -> &'static ParametricDef> = Some(T::def);
}

impl MaybeParametric for Type {}
impl MaybeParametric for Attr {}

impl DefRef {
    /// The definition of a handle. For a stand-in, it is the one called `name`.
    pub const fn of<T: MaybeParametric>(name: &'static str) -> Self {
        match T::DEF {
            Some(def) => Self::Linked(def),
            None => Self::Named(name),
        }
    }

    /// The dialect and the mnemonic.
    pub(crate) fn name(self) -> (&'static str, &'static str) {
        match self {
            Self::Local(def) => (def.dialect, def.mnemonic),
            Self::Linked(def) => Self::Local(def()).name(),
            Self::Named(name) => name.split_once('.').unwrap_or((name, "")),
            Self::Late(late) => (late.dialect, late.mnemonic),
        }
    }

    /// The definition, if it is known and its instances have parameters rather than text.
    pub(crate) fn resolve(
        self,
        by_name: impl FnOnce(&str) -> Option<&'static ParametricDef>,
    ) -> Option<&'static ParametricDef> {
        self.find(by_name).filter(|def| !def.keeps_text())
    }

    pub(crate) fn find(
        self,
        by_name: impl FnOnce(&str) -> Option<&'static ParametricDef>,
    ) -> Option<&'static ParametricDef> {
        match self {
            Self::Local(def) => Some(def),
            Self::Linked(def) => Some(def()),
            Self::Named(name) => by_name(name),
            Self::Late(late) => {
                late.def.get().copied().or_else(|| by_name(&[late.dialect, late.mnemonic].join(".")))
            }
        }
    }

    /// Whether it may be of this definition. One with no mnemonic may be any text of its dialect.
    pub(super) fn may_describe(self, ctx: &Context, it: super::TypeOrAttr) -> bool {
        self.describes(ctx, it)
            || it.opaque(ctx).is_some_and(|text| self.name() == (text.dialect.as_str(ctx), ""))
    }

    pub(crate) fn describes(self, ctx: &Context, it: super::TypeOrAttr) -> bool {
        match (self, it.instance(ctx)) {
            (Self::Local(def), Some(instance)) => std::ptr::eq(def, instance.def),
            (Self::Linked(def), Some(instance)) => std::ptr::eq(def(), instance.def),
            (Self::Late(late), Some(_)) if late.def.get().is_some() => {
                late.def.get().is_some_and(|def| Self::Local(def).describes(ctx, it))
            }
            (Self::Named(_) | Self::Late(_), Some(instance)) => {
                self.name() == (instance.def.dialect, instance.def.mnemonic)
            }
            (_, None) => it
                .opaque(ctx)
                .is_some_and(|text| self.name() == (text.dialect.as_str(ctx), text.mnemonic(ctx))),
        }
    }
}
