//! The types of the schema, as the compiler holds them.

pub use odsgen_schema::{
    Answer, Arity, BuiltinClass, BuiltinDirective, BuiltinTrait, ClosureId, Code, CommonType, ConstraintId,
    CppScalar, DefName, Definitions, DialectHooks, EffectKind, ElementType, Flags, Func, FunctionId, Home,
    HookId, HookKind, IndexOp, InterfaceMethod, InterfaceUse, Item, LoopKind, Number, OpHooks, Operator,
    Part, Place, ScalarKind, SharedId, Sign, Sizing, Sort, Spelling, Widths,
};

macro_rules! owned {
    ($($name:ident)*) => {$(
        #[doc = concat!("[`odsgen_schema::", stringify!($name), "`], with parts of its own.")]
        pub type $name = odsgen_schema::$name<odsgen_schema::Owned>;
    )*};
}

owned! {
    Access Argument Class Clause Constraint Conversion Deduction EnumDef Expr FormatDirective Index ListedEffect
    OpClass OpDef OpFormat ParamArgument ParamDefault ParamField ParamGroup ParamStep ParamSyntax ParametricDef Presence
    RuleDef RuleStep ScalarForm ScalarFunction ScalarStep Step Storage Tensor Trait
}
