//! The syntax tree of one statement. Names are not resolved yet.
//!
//! The nodes live in an arena, for `'t`, and are freed all at once.

use super::token::Operator;
use crate::source::Span;
use crate::tablegen::heap::{StrId, Val};
use crate::tablegen::symbol::Sym;

#[derive(Clone, Copy)]
pub struct Name {
    pub sym: Sym,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Type<'t> {
    Bit,
    Int,
    String,
    Dag,
    Bits(Val, Span),
    List(&'t Type<'t>),
    Named(Name),
}

#[derive(Clone, Copy)]
pub struct Expr<'t> {
    pub kind: ExprKind<'t>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum ExprKind<'t> {
    Literal(Val),
    Name(Sym),
    /// Strings written one after another.
    Strings(&'t [StrId]),
    Bits(&'t [Expr<'t>]),
    List(&'t [Expr<'t>], Option<&'t Type<'t>>),
    /// The operator, then the arguments.
    Dag(&'t [DagArg<'t>]),
    Instance(ClassRef<'t>),
    /// The operands of `!cond` are its conditions and values in turn.
    Operator(Operator, Option<&'t Type<'t>>, &'t [Expr<'t>]),
    Paste(&'t [Expr<'t>]),
    Field(&'t Expr<'t>, Name),
    BitSlice(&'t Expr<'t>, &'t [Range<'t>]),
    ListSlice(&'t Expr<'t>, &'t [Range<'t>]),
    ListElement(&'t Expr<'t>, &'t Expr<'t>),
}

#[derive(Clone, Copy)]
pub struct DagArg<'t> {
    pub value: Expr<'t>,
    pub name: Option<StrId>,
    pub span: Span,
}

/// `first`, `first...last` or `first-last`.
#[derive(Clone, Copy)]
pub struct Range<'t> {
    pub first: Expr<'t>,
    pub last: Option<Expr<'t>>,
}

#[derive(Clone, Copy)]
pub struct ClassRef<'t> {
    pub name: Name,
    pub args: &'t [Argument<'t>],
}

pub struct Argument<'t> {
    pub name: Option<Name>,
    pub value: Expr<'t>,
}

/// A field or a template parameter.
pub struct Declaration<'t> {
    pub is_lenient: bool,
    pub ty: Type<'t>,
    pub name: Name,
    pub value: Option<Expr<'t>>,
}

pub struct Assignment<'t> {
    pub name: Name,
    pub bits: &'t [Range<'t>],
    pub value: Expr<'t>,
}

/// An `assert`, or with no condition a `dump`.
pub struct Check<'t> {
    pub condition: Option<Expr<'t>>,
    pub message: Expr<'t>,
}

pub enum Item<'t> {
    Field(Declaration<'t>),
    Let(Assignment<'t>),
    Defvar(Name, Expr<'t>),
    Check(Check<'t>),
}

/// What a `class` or `multiclass` has before its body.
pub struct Template<'t> {
    pub name: Name,
    pub params: &'t [Declaration<'t>],
    pub parents: &'t [ClassRef<'t>],
}

/// What a `def` or `defm` has before its body.
pub struct Head<'t> {
    pub name: Option<Expr<'t>>,
    pub parents: &'t [ClassRef<'t>],
    /// The name, or failing that the keyword.
    pub span: Span,
}

pub struct Statement<'t> {
    pub kind: StatementKind<'t>,
    pub span: Span,
}

pub enum StatementKind<'t> {
    Class(Template<'t>, &'t [Item<'t>]),
    Multiclass(Template<'t>, &'t [Statement<'t>]),
    Def(Head<'t>, &'t [Item<'t>]),
    Defm(Head<'t>),
    Defset(Type<'t>, Name, &'t [Statement<'t>]),
    Deftype(Name, Type<'t>),
    Defvar(Name, Expr<'t>),
    Foreach(Name, &'t [Range<'t>], &'t [Statement<'t>]),
    If(Expr<'t>, &'t [Statement<'t>], &'t [Statement<'t>]),
    Let(&'t [Assignment<'t>], &'t [Statement<'t>]),
    Check(Check<'t>),
}
