//! The types in which descriptors keep their parts, under the names that the schema's declarations use.

use super::{Context, linked};
use crate::ods::{DefRef, InterfaceImpl, Literal};
use crate::schema;

pub type Text = &'static str;
pub type List<T> = &'static [T];
pub type Ref<T> = &'static T;

pub type Constraint = &'static schema::Constraint;
pub type Shared = &'static schema::Expr;
pub type Format = &'static schema::OpFormat;
pub type ScalarFunction = &'static schema::ScalarFunction;
pub type Enum = &'static schema::EnumDef;
pub type Def = DefRef;
pub type Interface = InterfaceImpl;
pub type OpHooks = &'static linked::OpHooks;
pub type DialectHooks = &'static linked::DialectHooks;

// Code that nobody wrote is `None`.
pub type Function = Option<linked::Native>;
pub type Value = Option<fn(&Context) -> Literal>;
pub type Directive = Option<linked::Directive>;
pub type TraitCheck = Option<linked::TraitCheck>;
pub type ParametricSyntax = Option<linked::HandWritten>;
pub type ParameterSyntax = Option<linked::ParameterText>;
pub type ParameterDirective = Option<linked::DirectiveText>;
pub type ParameterCheck = Option<linked::ParameterCheck>;
pub type InstanceCheck = Option<linked::InstanceCheck>;
pub type Alias = Option<linked::AliasFn>;
pub type NativeCall = Option<linked::RuleCall>;
