//! Constraints, and the expressions that C++ in definitions is translated to.

use super::{DefRef, HookId};

/// A position in [`Model::constraints`](super::Model::constraints).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConstraintId(pub usize);

/// What a type, attribute, property, region, successor or op must be.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Constraint {
    /// The requirement in words, on one line.
    pub summary: String,
    /// The requirement on the [`Expr::Subject`].
    pub predicate: Expr,
}

/// A predicate that more than one expression may use.
#[derive(Debug)]
pub struct SharedExpr {
    /// The predicate, which has no free variable.
    pub expr: Expr,
    /// Whether it was asked for more than once.
    pub is_reused: bool,
}

/// The model of `odsgen_ir::ods::Expr`, whose variants these follow.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expr {
    /// No value.
    Null,
    /// A truth value.
    Bool(bool),
    /// An integer or an enum.
    Int(i64),
    /// The bits of an `f64`.
    Float(u64),
    /// A string.
    Str(String),
    /// The constant of `odsgen_ir::Type` with this name.
    Type(&'static str),
    /// A list of values.
    List(Vec<Expr>),
    /// `$_self`
    Subject,
    /// The variable of the innermost binding, or of the one this many further out.
    Variable(usize),
    /// `$_op`
    Op,
    /// An operand group of the op.
    Operand(usize),
    /// A result group of the op.
    Result(usize),
    /// A slot of the op.
    Slot(usize),
    /// A region of the op, or its variadic ones.
    Region(usize),
    /// A successor of the op, or its variadic ones.
    Successor(usize),
    /// Whether the subject is one of these constants of `odsgen_ir::Type`.
    Among(Vec<&'static str>),
    /// Whether the subject is of a class.
    Is(Class),
    /// The subject, which must be of a class.
    As(Class),
    /// `&&`
    All(Vec<Expr>),
    /// `||`
    Any(Vec<Expr>),
    /// `!`
    Not(Box<Expr>),
    /// A condition, and the values for when it holds and when it does not.
    If(Box<[Expr; 3]>),
    /// The second, with the first as its subject.
    With(Box<[Expr; 2]>),
    /// The second, with the first bound to a variable.
    Let(Box<[Expr; 2]>),
    /// Whether the second holds with each element of the first bound to a variable.
    Each(Box<[Expr; 2]>),
    /// The list of the second's values with each element of the first bound to a variable.
    Map(Box<[Expr; 2]>),
    /// A function of the runtime.
    Call(Func, Vec<Expr>),
    /// A generated type or attribute with these parameters.
    Get(Kind, DefRef, Vec<Expr>),
    /// A function that the user writes.
    Hook(HookId, Vec<Expr>),
    /// A Rust closure of the context and the subject, which is of this kind.
    RustFunction(Kind, String),
    /// A Rust closure of the context.
    RustValue(String),
    /// The expression at this position in [`Model::shared_exprs`](super::Model::shared_exprs).
    Shared {
        /// Its position.
        index: usize,
        /// Whether it calls a hook.
        calls_hook: bool,
    },
}

/// The variant of `odsgen_ir::ods::Func` with this name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Func(pub &'static str);

/// What `isa<>` may ask for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Class {
    /// This variant of `odsgen_ir::ods::Class`.
    Builtin(&'static str),
    /// A generated type or attribute.
    Def {
        /// The name of its dialect.
        dialect: String,
        /// Its qualified C++ class.
        cpp_name: String,
    },
    /// The op with this name in the IR.
    Op(String),
    /// The ops that have this constant of `odsgen_ir::ods::Flags`.
    Flag(&'static str),
    /// What implements the interface with this C++ name.
    Interface(String),
    /// The types and attributes that have the trait with this C++ name.
    Trait(String),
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

impl Expr {
    /// The expressions directly inside this one.
    pub fn children(&self) -> &[Expr] {
        match self {
            Self::List(items) | Self::All(items) | Self::Any(items) => items,
            Self::Call(_, arguments) | Self::Get(_, _, arguments) | Self::Hook(_, arguments) => arguments,
            Self::Not(operand) => std::slice::from_ref(operand),
            Self::If(parts) => &parts[..],
            Self::With(parts) | Self::Let(parts) | Self::Each(parts) | Self::Map(parts) => &parts[..],
            _ => &[],
        }
    }

    /// Whether it calls a function that the user writes.
    pub fn calls_hook(&self) -> bool {
        matches!(self, Self::Hook(..) | Self::Shared { calls_hook: true, .. })
            || self.children().iter().any(Self::calls_hook)
    }
}
