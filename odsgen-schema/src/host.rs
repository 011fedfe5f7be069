//! The types in which the compiler's values keep their text, their children, and their references.
//!
//! Declarations name these as `host::Text` and so on. A runtime has a module with the same names.

/// A string.
pub type Text = String;
/// A list.
pub type List<T> = Vec<T>;
/// One child.
pub type Ref<T> = Box<T>;

/// A constraint, which many definitions may share.
pub type Constraint = crate::ConstraintId;
/// A predicate that several expressions share.
pub type Shared = crate::SharedId;
/// A format, which many ops may share.
pub type Format = crate::FormatId;
/// A function that comprehensions call.
pub type ScalarFunction = crate::FunctionId;
/// An enum of any dialect.
pub type Enum = std::sync::Arc<crate::EnumDef>;
/// A type or attribute of any dialect.
pub type Def = crate::DefName;
/// An interface that a definition has.
pub type Interface = crate::InterfaceUse;
/// The hooks of one op.
pub type OpHooks = crate::OpHooks;
/// The hooks of a dialect.
pub type DialectHooks = crate::DialectHooks;

/// A function that an expression calls.
pub type Function = crate::Code;
/// Rust that makes a value.
pub type Value = crate::Code;
/// A `custom<>` directive of ops.
pub type Directive = crate::Code;
/// The check of an op's native trait.
pub type TraitCheck = crate::Code;
/// The syntax of a type or attribute.
pub type ParametricSyntax = crate::Code;
/// The syntax of a parameter or property.
pub type ParameterSyntax = crate::Code;
/// A `custom<>` directive of types and attributes.
pub type ParameterDirective = crate::Code;
/// The verifier of a type or attribute.
pub type ParameterCheck = crate::Code;
/// The check of a type's or attribute's native trait.
pub type InstanceCheck = crate::Code;
/// What names a type or attribute at the top of a file.
pub type Alias = crate::Code;
/// Native code in a rewrite rule.
pub type NativeCall = crate::Code;
