//! What the compiler knows of expressions, beyond what the runtime needs.

use super::Expr;

crate::rust::opaque_debug!(Closure);

/// A predicate that more than one expression may use.
#[derive(Debug)]
pub struct SharedExpr {
    /// The predicate, which has no free variable.
    pub expr: Expr,
    /// Whether it was asked for more than once.
    pub is_reused: bool,
}

/// A Rust closure in a definition.
pub struct Closure {
    /// The closure. In a rule, each of its parameters has a type.
    pub code: syn::ExprClosure,
    /// How it is called.
    pub role: ClosureRole,
}

/// What a [`Closure`] takes and gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ClosureRole {
    /// It makes a value of the context.
    Value,
    /// It takes the context and a subject of this kind.
    Function(Kind),
    /// It takes the context or the builder, and what a rule has bound.
    Native(Gives),
}

/// What a closure in a rule gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gives {
    /// Nothing.
    Unit,
    /// Something that converts to a `Bound`.
    Any,
    /// An `Option` of this many things, as a tuple unless there is one.
    Matched(usize),
}

/// What is known of a value before run time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Nothing.
    Any,
    /// It is a truth value, a number or a string.
    Scalar,
    /// It is a list.
    List,
    /// It is an optional property, which is kept as a list of one value or none.
    Optional,
    /// It is a type, or the types of a variadic group.
    Type,
    /// It is an attribute.
    Attr,
    /// It is an SSA value.
    Value,
    /// It is an op.
    Op,
    /// It is a region.
    Region,
    /// It is a block.
    Block,
    /// It is a context, builder or location, which translated code does without.
    Context,
}
