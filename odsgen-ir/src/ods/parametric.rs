//! The types and attributes that dialects define.

use std::borrow::Cow;

use easy_ext::ext;

use super::handle::{Declared, Defined};
use super::{
    Concrete, Constraint, ConstraintChecks, Evaluate, FromAttr, Literal, ParamDefault, ParamStep,
    ParamSyntax, Parameter, ParametricDef, Storage, Store, param_hooks,
};
use crate::{Attr, AttrKind, Context, Diagnostic, Instance, Opaque, Result, Type, TypeKind};

#[ext(ParameterValues)]
pub(crate) impl Parameter {
    fn default_value(&self, ctx: &Context) -> Option<Attr> {
        match self.default {
            ParamDefault::Required | ParamDefault::Absent => None,
            ParamDefault::Zero => self.storage.zero(ctx),
            ParamDefault::Value(value) => self.storage.store(ctx, value.literal(ctx)?),
        }
    }

    /// What `value` should have been, if it is not that.
    fn fault(&self, ctx: &Context, value: Attr) -> Option<Cow<'static, str>> {
        if !self.storage.accepts(ctx, value) {
            return Some(self.storage.describe().into());
        }
        let constraint = self.constraint?;
        breaks(ctx, self.storage, constraint, value).then_some(constraint.summary.into())
    }
}

fn breaks(ctx: &Context, storage: &Storage, constraint: &'static Constraint, value: Attr) -> bool {
    let (elements, ty) = (value.as_array(ctx), value.as_type(ctx));
    match storage {
        Storage::Hooked(kept, _) => breaks(ctx, kept, constraint, value),
        Storage::List(element) if elements.is_some() => {
            elements.into_iter().flatten().any(|&it| breaks(ctx, element, constraint, it))
        }
        Storage::Type | Storage::DialectType(_) => {
            ty.is_some_and(|ty| constraint.check_type(ctx, ty).fails())
        }
        #[rustfmt::skip]
        Storage::Any | Storage::Untyped | Storage::Typed(_) | Storage::Unit | Storage::Bool
        | Storage::Int(..) | Storage::Index | Storage::WideInt | Storage::F32 | Storage::F64
        | Storage::Str | Storage::SymbolName | Storage::SymbolRef | Storage::AffineMap
        | Storage::BareAffineMap | Storage::IntegerSet | Storage::QualifiedType(_)
        | Storage::DialectAttr(_) | Storage::Enum(..) | Storage::EnumAttr(..) | Storage::Either(..)
        | Storage::Tagged(..) | Storage::Dense(_) | Storage::Tensor(..) | Storage::Array(_)
        | Storage::Bracketed(_) | Storage::List(_) | Storage::Flag | Storage::Optional(_)
        | Storage::Foreign(_) => constraint.check_attr(ctx, value).fails(),
    }
}

/// A type or an attribute, where one piece of code serves both.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum TypeOrAttr {
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
}

impl TypeOrAttr {
    #[inline]
    pub(crate) fn instance(self, ctx: &Context) -> Option<&Instance> {
        match self {
            Self::Type(ty) => ty.as_instance(ctx),
            Self::Attr(attr) => attr.as_instance(ctx),
        }
    }

    pub(crate) fn opaque(self, ctx: &Context) -> Option<&Opaque> {
        match self {
            Self::Type(ty) => ty.as_opaque(ctx),
            Self::Attr(attr) => attr.as_opaque(ctx),
        }
    }
}

/// [`Type`] or [`Attr`].
pub trait OfSort: Copy + Into<TypeOrAttr> {
    /// The type or attribute, which must be of this sort.
    #[doc(hidden)]
    fn of(it: TypeOrAttr) -> Self;
    #[doc(hidden)]
    fn from_instance(ctx: &Context, instance: Instance) -> Self;
    #[doc(hidden)]
    fn from_text(ctx: &Context, text: Opaque) -> Self;
}

macro_rules! sorts {
    ($($sort:ident $kind:ident |$text:ident| $opaque:expr;)*) => {$(
        impl From<$sort> for TypeOrAttr {
            #[inline]
            fn from(it: $sort) -> Self {
                Self::$sort(it)
            }
        }

        impl OfSort for $sort {
            #[inline]
            fn of(it: TypeOrAttr) -> Self {
                let TypeOrAttr::$sort(it) = it else { panic!("a type and an attribute were confused") };
                it
            }

            fn from_instance(ctx: &Context, instance: Instance) -> Self {
                Self::get(ctx, $kind::Dialect(instance))
            }

            fn from_text(ctx: &Context, $text: Opaque) -> Self {
                Self::get(ctx, $opaque)
            }
        }
    )*};
}
sorts! {
    Type TypeKind |text| TypeKind::Opaque(text);
    Attr AttrKind |text| AttrKind::Opaque { text, ty: Type::NONE };
}

#[ext(Instances)]
pub(crate) impl ParametricDef {
    /// Whether a hook of its syntax is missing, so that its instances are opaque, and kept as written.
    fn keeps_text(&self) -> bool {
        match self.syntax {
            ParamSyntax::Hook(hook) => hook.is_none() && !self.mnemonic.is_empty(),
            ParamSyntax::Format(steps) => !param_hooks::is_usable(self, steps),
        }
    }

    /// The type or attribute with these parameters, one for each that is declared, once it has verified.
    fn get<S: OfSort>(&'static self, ctx: &Context, values: &mut [Literal]) -> Result<S> {
        if self.keeps_text() {
            return match values.is_empty() {
                true => Ok(S::from_text(ctx, Opaque::new(ctx, self.dialect, self.mnemonic))),
                false => Err(Diagnostic::new(format!(
                    "{} can only be parsed, since a hook of its syntax is missing",
                    self.title()
                ))),
            };
        }
        if values.len() != self.parameters.len() {
            return Err(Diagnostic::new(format!(
                "{} takes {} parameters",
                self.title(),
                self.parameters.len()
            )));
        }
        let stored = self
            .parameters
            .iter()
            .zip(values)
            .map(|(it, value)| it.storage.store(ctx, std::mem::take(value)));
        self.instantiate(ctx, stored.collect())
    }

    /// The attribute whose parameters are all at their defaults, or else zero or empty.
    fn empty_attr(&'static self, ctx: &Context) -> Option<Attr> {
        let empty =
            |it: &Parameter| if it.is_required() { it.storage.zero(ctx) } else { it.default_value(ctx) };
        let params: Box<[_]> = self.parameters.iter().map(empty).collect();
        match self.syntax {
            _ if !self.keeps_text() => self.instantiate(ctx, params).ok(),
            // What is missing is not needed when it stands in groups that are left out.
            ParamSyntax::Format(steps)
                if steps.iter().all(|step| matches!(step, ParamStep::Literal(..) | ParamStep::Group(_))) =>
            {
                Some(Attr::from_text(ctx, Opaque::of_format(ctx, self, steps, &params)))
            }
            _ => None,
        }
    }

    fn instantiate<S: OfSort>(&'static self, ctx: &Context, mut params: Box<[Option<Attr>]>) -> Result<S> {
        for (parameter, value) in self.parameters.iter().zip(&mut params) {
            let fault = match *value {
                Some(value) => parameter
                    .fault(ctx, value)
                    .map(|it| format!("must be {it}, not `{}`", value.display(ctx))),
                None if parameter.is_required() => Some("is missing".to_owned()),
                None => {
                    *value = parameter.default_value(ctx);
                    None
                }
            };
            if let Some(fault) = fault {
                return Err(Diagnostic::new(format!(
                    "the parameter `{}` of {} {fault}",
                    parameter.name,
                    self.title()
                )));
            }
        }
        let it = S::from_instance(ctx, Instance { def: self, params });
        for predicate in self.predicates {
            let verdict = match it.into() {
                TypeOrAttr::Type(ty) => predicate.check_type(ctx, ty),
                TypeOrAttr::Attr(attr) => predicate.check_attr(ctx, attr),
            };
            if verdict.fails() {
                return Err(Diagnostic::new(format!("{} requires that {}", self.title(), predicate.summary)));
            }
        }
        for (arguments, check) in self.trait_checks {
            check.map_or(Ok(()), |check| check(it.into(), ctx, arguments))?;
        }
        self.verifier.map_or(Ok(()), |verify| verify(ctx, it.into()))?;
        Ok(it)
    }

    /// How messages name it.
    fn title(&self) -> String {
        format!("`{}.{}`", self.dialect, if self.mnemonic.is_empty() { self.class() } else { self.mnemonic })
    }
}

/// The handle of a `TypeDef` or `AttrDef`.
pub trait Parametric: Concrete<Base: OfSort> {
    /// Its descriptor.
    fn def() -> &'static ParametricDef;
}

#[diagnostic::do_not_recommend]
impl<T: Declared<Target: OfSort + Defined<Def = ParametricDef>>> Parametric for T {
    #[inline]
    fn def() -> &'static ParametricDef {
        T::DESCRIPTOR
    }
}

#[diagnostic::do_not_recommend]
impl<T: Parametric> From<T> for Literal {
    #[inline]
    fn from(handle: T) -> Self {
        match handle.base().into() {
            TypeOrAttr::Type(ty) => Self::Type(ty),
            TypeOrAttr::Attr(attr) => Self::Attr(attr),
        }
    }
}

#[diagnostic::do_not_recommend]
impl<'c, T: Parametric<Base: FromAttr<'c>>> FromAttr<'c> for T {
    #[inline]
    fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self> {
        T::cast_from(ctx, FromAttr::from_attr(ctx, attr)?)
    }
}

/// The body of a generated `get_checked`.
#[inline]
pub fn checked_instance<T: Parametric>(ctx: &Context, values: &mut [Literal]) -> Result<T> {
    T::def().get(ctx, values).map(T::wrap)
}

/// The body of a generated `get`.
#[inline]
#[track_caller]
pub fn instance<T: Parametric>(ctx: &Context, values: &mut [Literal]) -> T {
    match checked_instance(ctx, values) {
        Ok(it) => it,
        Err(error) => panic!("{}", error.message()),
    }
}

/// The Rust value of a parameter, if it has one. Panics if the instance is kept as text.
#[inline]
#[track_caller]
pub fn optional_parameter<'c, T: FromAttr<'c>>(ctx: &'c Context, of: TypeOrAttr, index: usize) -> Option<T> {
    let instance = of.instance(ctx).expect("this is kept as text, since a hook of its syntax is missing");
    T::from_attr(ctx, instance.params[index]?)
}

/// The Rust value of a parameter that is required or has a default.
#[inline]
#[track_caller]
pub fn parameter<'c, T: FromAttr<'c>>(ctx: &'c Context, of: TypeOrAttr, index: usize) -> T {
    optional_parameter(ctx, of, index).expect("an instance has verified, so it has each of its parameters")
}
