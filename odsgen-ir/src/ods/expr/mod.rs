//! Predicates, type builders and default values, as data that is interpreted.
//!
//! Evaluation never panics. What C++ would crash on, such as a failed cast or an index out of range,
//! fails the whole predicate, and what a missing hook would have decided is unknown.

mod ap_float;
mod ap_int;
mod arithmetic;
mod builtin_class;
mod class;
mod constraint;
mod entities;
mod eval;
mod func;
pub(crate) mod index;
mod list;
mod make;
mod ranges;
mod types;
mod val;

pub(crate) use constraint::VerdictCache;
pub use constraint::{ConstraintChecks, Verdict};
pub use list::List;
pub use val::{FromVal, Val};

use easy_ext::ext;

use super::{Expr, Literal, Sort};
use crate::{Context, Type};
use eval::Scope;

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

#[ext(Evaluate)]
pub(crate) impl Expr {
    /// The value for a subject, or [`Val::Unknown`] if there is none.
    fn evaluate<'c>(&self, ctx: &'c Context, subject: Val<'c>) -> Val<'c> {
        Scope::run(ctx, None, &subject, |scope| scope.value(self)).0.unwrap_or(Val::Unknown)
    }

    /// Like [`Self::evaluate`], inside a binding of each of `variables`.
    fn evaluate_with<'c>(&self, ctx: &'c Context, subject: Val<'c>, variables: &[Val<'c>]) -> Val<'c> {
        Scope::run(ctx, None, &subject, |scope| scope.value_with(self, variables)).0.unwrap_or(Val::Unknown)
    }

    /// The type that a builder call gives, or that a transform makes of `subject`.
    #[inline]
    fn build_type<'c>(&self, ctx: &'c Context, subject: Val<'c>) -> Option<Type> {
        match *self {
            Self::Type(ty) => Some(ty.into()),
            _ => self.evaluate(ctx, subject).as_type(ctx),
        }
    }

    /// The type, or the list of types, that a transform makes of `subject`.
    fn build_types<'c>(&self, ctx: &'c Context, subject: Val<'c>) -> Option<crate::TypeList> {
        let value = self.evaluate(ctx, subject);
        match value.as_type(ctx) {
            Some(ty) => Some(smallvec::smallvec![ty]),
            None => value.as_list(ctx)?.iter(ctx).map(|element| element.as_type(ctx)).collect(),
        }
    }

    /// The value of a default.
    fn literal(&self, ctx: &Context) -> Option<Literal> {
        match self {
            Self::Rust(make) => make.map(|make| make(ctx)),
            _ => self.evaluate(ctx, Val::Null).to_literal(ctx),
        }
    }

    /// Whether every hook that it calls is there, and every type and attribute that it builds can be built.
    fn is_complete(&self, ctx: &Context) -> bool {
        let is_there = match *self {
            Self::Hook(function, _) => function.is_some(),
            Self::Rust(make) => make.is_some(),
            Self::Get(Sort::Type, def, _) => def.resolve(|name| ctx.type_def(name)).is_some(),
            Self::Get(Sort::Attr, def, _) => def.resolve(|name| ctx.attr_def(name)).is_some(),
            Self::Shared(expr) => expr.is_complete(ctx),
            #[rustfmt::skip]
            Self::Null | Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Str(_)
            | Self::Type(_) | Self::List(_) | Self::Subject | Self::Variable(_) | Self::Op
            | Self::Operand(_) | Self::Result(_) | Self::Slot(_) | Self::Region(_)
            | Self::Successor(_) | Self::Among(_) | Self::Is(_) | Self::As(_) | Self::All(_)
            | Self::Any(_) | Self::Not(_) | Self::If(_) | Self::With(_) | Self::Let(_)
            | Self::Each(_) | Self::Map(_) | Self::Call(..) | Self::AffineMaps(..) => true,
        };
        is_there && self.children().iter().all(|child| child.is_complete(ctx))
    }
}
