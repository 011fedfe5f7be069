//! The types and attributes that dialects define.

use std::borrow::Cow;

use easy_ext::ext;

use super::{
    Concrete, Constraint, DefRef, FromAttr, Literal, ParamDefault, ParamStep, ParamSyntax, Parameter,
    ParametricDef, Storage, param_format,
};
use crate::ods::ConstraintChecks;
use crate::ods::Evaluate;
use crate::ods::StorageText;
use crate::ods::Store;
use crate::{Attr, AttrKind, Context, Diagnostic, Instance, Opaque, Parser, Printer, Result, Type, TypeKind};

/// The `Alias` hook on an untyped instance.
pub type AliasFn = fn(&Context, TypeOrAttr) -> Option<Cow<'static, str>>;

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
    match (storage, value.kind(ctx)) {
        (Storage::Hooked(kept, _), _) => breaks(ctx, kept, constraint, value),
        (Storage::List(element), AttrKind::Array(values)) => {
            values.iter().any(|&it| breaks(ctx, element, constraint, it))
        }
        (Storage::Type | Storage::DialectType(_), &AttrKind::Type(ty)) => {
            constraint.check_type(ctx, ty).fails()
        }
        _ => constraint.check_attr(ctx, value).fails(),
    }
}

/// A type or an attribute, where one piece of code serves both.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TypeOrAttr {
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
}

impl TypeOrAttr {
    #[inline]
    pub(super) fn instance(self, ctx: &Context) -> Option<&Instance> {
        match self {
            Self::Type(ty) => ty.as_instance(ctx),
            Self::Attr(attr) => attr.as_instance(ctx),
        }
    }

    pub(super) fn opaque(self, ctx: &Context) -> Option<&Opaque> {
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
            ParamSyntax::Format(steps) => !param_format::is_usable(self, steps),
        }
    }

    /// The type of an attribute with these parameters, if the definition gives it one.
    fn self_type(&self, ctx: &Context, params: &[Option<Attr>]) -> Option<Type> {
        params[self.own_type?]?.as_type(ctx)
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
                let mut p = Printer::new(ctx);
                p.write(self.mnemonic);
                param_format::print(self, steps, &mut p, &params);
                Some(Attr::from_text(ctx, Opaque::new(ctx, self.dialect, &p.finish())))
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

    /// Reads what follows the mnemonic of a type.
    fn parse_type(&'static self, p: &mut Parser) -> Result<Type> {
        self.parse(p, None)
    }

    /// Reads what follows the mnemonic of an attribute, given the type that is written after it.
    fn parse_attr(&'static self, p: &mut Parser, ty: Option<Type>) -> Result<Attr> {
        self.parse(p, ty)
    }

    fn parse<S: OfSort>(&'static self, p: &mut Parser, ty: Option<Type>) -> Result<S> {
        let start = p.offset();
        let parsed = match self.syntax {
            ParamSyntax::Hook(Some(hook)) => (hook.parse)(p, ty).map(S::of),
            ParamSyntax::Format(steps) if !self.keeps_text() => {
                let mut params: Box<[_]> = vec![None; self.parameters.len()].into();
                if let Some((index, ty)) = self.own_type.zip(ty) {
                    params[index] = Some(Attr::from_type(p.ctx, ty));
                }
                param_format::parse(self, steps, p, &mut params)?;
                self.instantiate(p.ctx, params)
            }
            _ => Err(Diagnostic::new(format!("the syntax of {} is not known", self.title()))),
        };
        parsed.map_err(|error| p.locate(start, error))
    }

    /// Writes what follows the mnemonic of a type of this definition.
    fn print_type(&'static self, p: &mut Printer, ty: Type) {
        self.print(p, ty.into());
    }

    /// Writes what follows the mnemonic of an attribute of this definition, but for its type.
    fn print_attr(&'static self, p: &mut Printer, attr: Attr) {
        self.print(p, attr.into());
    }

    fn print(&'static self, p: &mut Printer, it: TypeOrAttr) {
        let Some(instance) = it.instance(p.ctx) else { return };
        match self.syntax {
            ParamSyntax::Hook(Some(hook)) => (hook.print)(it, p),
            ParamSyntax::Format(steps) => param_format::print(self, steps, p, &instance.params),
            // With no mnemonic and no syntax, it can still be shown in full.
            ParamSyntax::Hook(None) => {
                p.write(self.class());
                p.print_list("<", ">", &instance.params, |p, value| {
                    p.print_attr(value.unwrap_or(Attr::UNIT))
                });
            }
        }
    }

    /// The name under which a type of this definition is printed at the top of the file.
    fn type_alias(&self, ctx: &Context, ty: Type) -> Option<Cow<'static, str>> {
        self.alias_of(ctx, ty.into())
    }

    /// The name under which an attribute of this definition is printed at the top of the file.
    fn attr_alias(&self, ctx: &Context, attr: Attr) -> Option<Cow<'static, str>> {
        self.alias_of(ctx, attr.into())
    }

    fn alias_of(&self, ctx: &Context, it: TypeOrAttr) -> Option<Cow<'static, str>> {
        self.alias
            .and_then(|alias| alias(ctx, it))
            .or(self.has_mnemonic_alias.then_some(self.mnemonic.into()))
    }

    /// How messages name it.
    fn title(&self) -> String {
        format!("`{}.{}`", self.dialect, if self.mnemonic.is_empty() { self.class() } else { self.mnemonic })
    }
}

impl Opaque {
    /// The alias of text whose definition asks for its mnemonic as one. The hook needs parameters, so it is not asked.
    pub(crate) fn mnemonic_alias(
        &self,
        ctx: &Context,
        lookup: fn(&Context, &str) -> Option<&'static ParametricDef>,
    ) -> Option<Cow<'static, str>> {
        let dialect = Some(self.dialect.as_str(ctx)).filter(|dialect| ctx.has_dialect(dialect))?;
        let def = lookup(ctx, &[dialect, self.mnemonic(ctx)].join("."))?;
        def.has_mnemonic_alias.then_some(def.mnemonic.into())
    }
}

/// The handle of a `TypeDef` or `AttrDef`.
pub trait Parametric: Concrete<Base: OfSort> {
    /// Its descriptor.
    fn def() -> &'static ParametricDef;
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

/// Implements what the handle of each type and attribute has.
#[doc(hidden)]
#[macro_export]
macro_rules! __parametric {
    ($name:ident, $base:ty, $def:ident) => {
        $crate::__private::handle!($name, $base, |ctx, it| $crate::__private::is_instance(
            ctx,
            it.into(),
            &$def
        ));
        impl $crate::__private::Parametric for $name {
            #[inline]
            fn def() -> &'static $crate::__private::ParametricDef {
                &$def
            }
        }
        impl ::core::convert::From<$name> for $crate::__private::Literal {
            #[inline]
            fn from(handle: $name) -> Self {
                handle.base.into()
            }
        }
        impl $crate::__private::FromAttr<'_> for $name {
            #[inline]
            fn from_attr(ctx: &$crate::Context, attr: $crate::Attr) -> ::core::option::Option<Self> {
                $crate::__private::Handle::cast_from(ctx, $crate::__private::FromAttr::from_attr(ctx, attr)?)
            }
        }
    };
}
pub use __parametric as parametric;

#[doc(hidden)]
#[inline]
pub fn is_instance(ctx: &Context, it: TypeOrAttr, def: &'static ParametricDef) -> bool {
    DefRef::Local(def).describes(ctx, it)
}
