//! The types of the schema, as the compiler holds them.

pub use odsgen_schema::{
    Access, Answer, Argument, Arity, BuiltinClass, BuiltinDirective, BuiltinTrait, Class, Clause, ClosureId,
    Code, CommonType, Constraint, ConstraintId, Conversion, CppScalar, Deduction, DefName, Definitions,
    DialectHooks, EffectKind, ElementType, EnumDef, Expr, Flags, FormatDirective, Func, FunctionId, Home,
    HookId, HookKind, Index, IndexOp, InterfaceMethod, InterfaceUse, Item, ListedEffect, LoopKind, Number,
    OpClass, OpDef, OpFormat, OpHooks, Operator, ParamArgument, ParamDefault, ParamField, ParamGroup,
    ParamStep, ParamSyntax, ParametricDef, Part, Place, Presence, RuleDef, RuleStep, ScalarForm,
    ScalarFunction, ScalarKind, ScalarStep, SharedId, Sign, Sizing, Sort, Spelling, Step, Storage, Tensor,
    Trait, Widths,
};
