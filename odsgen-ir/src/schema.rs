//! The types of [`odsgen_schema`], as this runtime holds them.

pub use odsgen_schema::{
    Arity, BuiltinClass, BuiltinDirective, BuiltinTrait, CommonType, EffectKind, ElementType, Flags, Func,
    IndexOp, Item, LoopKind, Part, Place, ScalarKind, Sign, Sizing, Sort, Spelling, Widths,
};
use odsgen_schema::{Blank, Runtime, Static};

use crate::interfaces::InterfaceImpl;
use crate::ods::{self, DefRef, DialectHooks, Literal, OpHooks};
use crate::{Context, rewrite};

/// This runtime, whose descriptors hold pointers to the code of their hooks.
pub enum Linked {}

impl Runtime for Linked {
    type Def = DefRef;
    type Interface = InterfaceImpl;
    type OpHooks = &'static OpHooks;
    type DialectHooks = &'static DialectHooks;
    type Function = ods::Native;
    type Value = fn(&Context) -> Literal;
    type Directive = ods::Directive;
    type TraitCheck = ods::TraitCheck;
    type ParametricSyntax = ods::HandWritten;
    type ParameterSyntax = ods::ParameterText;
    type ParameterDirective = ods::DirectiveText;
    type ParameterCheck = fn(&Context, ods::TypeOrAttr) -> crate::Result<()>;
    type InstanceCheck = ods::InstanceCheck;
    type Alias = ods::AliasFn;
    type NativeCall = rewrite::Native;
}

impl Blank for &'static OpHooks {
    const BLANK: Self = &OpHooks::NONE;
}

impl Blank for &'static DialectHooks {
    const BLANK: Self = &DialectHooks::NONE;
}

macro_rules! hosted {
    ($($name:ident),* $(,)?) => {$(
        #[doc = concat!("[`odsgen_schema::", stringify!($name), "`] in this runtime.")]
        pub type $name = odsgen_schema::$name<Static<Linked>>;
    )*};
}

hosted! {
    Access, Argument, Class, Clause, Comprehension, Constraint, Deduction, DialectDef, EnumDef, Expr,
    FormatDirective, Group, Index, ListedEffect, OpClass, OpDef, OpFormat, ParamArgument, ParamDefault,
    ParamField, ParamGroup, ParamStep, ParamSyntax, Parameter, ParametricDef, Presence, RuleDef, RuleStep,
    ScalarForm, ScalarFunction, ScalarStep, Slot, Step, Storage, Tensor, Trait,
}
