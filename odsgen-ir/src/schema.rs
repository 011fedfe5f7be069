//! The types of [`odsgen_schema`], as this runtime holds them.

use odsgen_schema::Static;
pub use odsgen_schema::{
    Arity, BuiltinClass, BuiltinDirective, BuiltinTrait, CommonType, CppScalar, EffectKind, ElementType,
    Flags, Func, IndexOp, Item, LoopKind, Operator, Part, Place, ScalarKind, Sign, Sizing, Sort, Spelling,
    Widths,
};

use crate::context::linked::Linked;

macro_rules! hosted {
    ($($name:ident),* $(,)?) => {$(
        #[doc = concat!("[`odsgen_schema::", stringify!($name), "`] in this runtime.")]
        pub type $name = odsgen_schema::$name<Static<Linked>>;
    )*};
}

hosted! {
    Access, Argument, Class, Clause, Comprehension, Constraint, Conversion, Deduction, DialectDef, Encoding, EnumDef, Expr,
    FormatDirective, Group, Index, ListedEffect, OpClass, OpDef, OpFormat, ParamArgument, ParamDefault,
    ParamField, ParamGroup, ParamStep, ParamSyntax, Parameter, ParametricDef, Presence, RuleDef, RuleStep,
    ScalarForm, ScalarFunction, ScalarStep, Slot, Step, Storage, Tensor, Trait, Wire,
}
