//! Predicates, type builders and default values, as data that is interpreted.
//!
//! Evaluation never panics. What C++ would crash on, such as a failed cast or an index out of range,
//! fails the whole predicate, and what a missing hook would have decided is unknown.

mod class;
mod constraint;
mod eval;
mod func;
mod hooks;
mod list;
mod make;
mod types;
mod val;

pub use class::Class;
pub(crate) use constraint::VerdictCache;
pub use constraint::{Constraint, Verdict};
pub use func::Func;
pub use hooks::*;
pub use list::List;
pub use val::{FromVal, Val};

use super::{DefRef, Literal};
use crate::{Context, Type};
use eval::Scope;

/// An expression of a definition.
#[derive(Clone, Copy)]
pub enum Expr {
    /// No value.
    Null,
    /// A truth value.
    Bool(bool),
    /// An integer or an enum.
    Int(i64),
    /// A float.
    Float(f64),
    /// A string.
    Str(&'static str),
    /// A type that every context has.
    Type(Type),
    /// A list of integers.
    Ints(&'static [i64]),
    /// A list of values.
    List(&'static [Expr]),
    /// What the expression is about: `$_self`.
    Subject,
    /// The variable of the innermost binding, or of the one this many further out.
    Variable(u32),
    /// The op being verified.
    Op,
    /// An operand group of the op: a value, null, or a list if it is variadic.
    Operand(u16),
    /// A result group of the op, likewise.
    Result(u16),
    /// The attribute in a slot of the op, or null.
    Slot(u16),
    /// A region of the op, or the list of its variadic ones.
    Region(u16),
    /// A successor of the op, or the list of its variadic ones.
    Successor(u16),
    /// Whether the subject is one of these types.
    Among(&'static [Type]),
    /// Whether the subject is of a class.
    Is(Class),
    /// The subject, which must be of a class.
    As(Class),
    /// Whether all hold.
    All(&'static [Expr]),
    /// Whether any holds.
    Any(&'static [Expr]),
    /// Whether it does not hold.
    Not(&'static Expr),
    /// A condition, and the values for when it holds and when it does not.
    If(&'static [Expr; 3]),
    /// The second, with the first as its subject.
    With(&'static [Expr; 2]),
    /// The second, with the first bound to a variable.
    Let(&'static [Expr; 2]),
    /// Whether the second holds with each element of the first bound to a variable.
    Each(&'static [Expr; 2]),
    /// The list of the second's values with each element of the first bound to a variable.
    Map(&'static [Expr; 2]),
    /// A builtin function.
    Call(Func, &'static [Expr]),
    /// A generated type with these parameters.
    GetType(&'static DefRef, &'static [Expr]),
    /// A generated attribute with these parameters.
    GetAttr(&'static DefRef, &'static [Expr]),
    /// A function that the user wrote; its value is unknown if they did not.
    Hook(Option<Native>, &'static [Expr]),
    /// A value that Rust in the definition makes.
    Rust(fn(&Context) -> Literal),
    /// An expression that others use too.
    Shared(&'static Expr),
}

/// Why an expression has no value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Halt {
    /// It depends on a missing hook, or on a type or attribute that is kept as text.
    Unknown,
    /// It makes no sense for this IR.
    Invalid,
}

type Outcome<T> = Result<T, Halt>;

/// Makes a missing value [`Halt::Invalid`].
trait Require<T> {
    fn require(self) -> Outcome<T>;
}

impl<T> Require<T> for Option<T> {
    #[inline]
    fn require(self) -> Outcome<T> {
        self.ok_or(Halt::Invalid)
    }
}

impl Expr {
    /// The value for a subject, or [`Val::Unknown`] if there is none.
    pub fn evaluate<'c>(&self, ctx: &'c Context, subject: Val<'c>) -> Val<'c> {
        Scope::run(ctx, None, &subject, |scope| scope.value(self)).0.unwrap_or(Val::Unknown)
    }

    /// Like [`Self::evaluate`], inside a binding of each of `variables`.
    pub(crate) fn evaluate_with<'c>(
        &self,
        ctx: &'c Context,
        subject: Val<'c>,
        variables: &[Val<'c>],
    ) -> Val<'c> {
        Scope::run(ctx, None, &subject, |scope| scope.value_with(self, variables)).0.unwrap_or(Val::Unknown)
    }

    /// The type that a builder call gives, or that a transform makes of `subject`.
    #[inline]
    pub fn build_type<'c>(&self, ctx: &'c Context, subject: Val<'c>) -> Option<Type> {
        match *self {
            Self::Type(ty) => Some(ty),
            _ => self.evaluate(ctx, subject).as_type(ctx),
        }
    }

    /// The type, or the list of types, that a transform makes of `subject`.
    pub fn build_types<'c>(&self, ctx: &'c Context, subject: Val<'c>) -> Option<crate::TypeList> {
        let value = self.evaluate(ctx, subject);
        match value.as_type(ctx) {
            Some(ty) => Some(smallvec::smallvec![ty]),
            None => value.as_list(ctx)?.iter(ctx).map(|element| element.as_type(ctx)).collect(),
        }
    }

    /// The value of a default.
    pub fn literal(&self, ctx: &Context) -> Option<Literal> {
        match self {
            Self::Rust(make) => Some(make(ctx)),
            _ => self.evaluate(ctx, Val::Null).to_literal(ctx),
        }
    }

    /// Whether every hook that it calls is there, and every type and attribute that it builds can be built.
    pub fn is_complete(&self, ctx: &Context) -> bool {
        let children: &[Expr] = match *self {
            Self::Hook(None, _) => return false,
            Self::GetType(def, _) if def.resolve(|name| ctx.type_def(name)).is_none() => return false,
            Self::GetAttr(def, _) if def.resolve(|name| ctx.attr_def(name)).is_none() => return false,
            Self::List(items) | Self::All(items) | Self::Any(items) | Self::Call(_, items) => items,
            Self::GetType(_, items) | Self::GetAttr(_, items) | Self::Hook(_, items) => items,
            Self::Not(inner) | Self::Shared(inner) => std::slice::from_ref(inner),
            Self::If(parts) => parts,
            Self::With(parts) | Self::Let(parts) | Self::Each(parts) | Self::Map(parts) => parts,
            _ => &[],
        };
        children.iter().all(|child| child.is_complete(ctx))
    }
}
