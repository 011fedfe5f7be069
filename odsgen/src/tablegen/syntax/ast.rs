//! The syntax tree of one statement. Names are not resolved yet.

use super::token::Operator;
use crate::source::Span;
use crate::tablegen::heap::{StrId, Val};
use crate::tablegen::symbol::Sym;

#[derive(Clone, Copy)]
pub struct Name {
    pub sym: Sym,
    pub span: Span,
}

#[derive(Clone)]
pub enum Type {
    Bit,
    Int,
    String,
    Dag,
    Bits(Val, Span),
    List(Box<Type>),
    Named(Name),
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Literal(Val),
    Name(Sym),
    /// Strings written one after another.
    Strings(Vec<StrId>),
    Bits(Vec<Expr>),
    List(Vec<Expr>, Option<Box<Type>>),
    /// The operator, then the arguments.
    Dag(Vec<DagArg>),
    Instance(ClassRef),
    /// The operands of `!cond` are its conditions and values in turn.
    Operator(Operator, Option<Box<Type>>, Vec<Expr>),
    Paste(Vec<Expr>),
    Field(Box<Expr>, Name),
    BitSlice(Box<Expr>, Vec<Range>),
    ListSlice(Box<Expr>, Vec<Range>),
    ListElement(Box<Expr>, Box<Expr>),
}

pub struct DagArg {
    pub value: Expr,
    pub name: Option<StrId>,
    pub span: Span,
}

/// `first`, `first...last` or `first-last`.
pub struct Range {
    pub first: Expr,
    pub last: Option<Expr>,
}

pub struct ClassRef {
    pub name: Name,
    pub args: Vec<Argument>,
}

pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

/// A field or a template parameter.
pub struct Declaration {
    pub is_lenient: bool,
    pub ty: Type,
    pub name: Name,
    pub value: Option<Expr>,
}

pub struct Assignment {
    pub name: Name,
    pub bits: Vec<Range>,
    pub value: Expr,
}

/// An `assert`, or with no condition a `dump`.
pub struct Check {
    pub condition: Option<Expr>,
    pub message: Expr,
}

pub enum Item {
    Field(Declaration),
    Let(Assignment),
    Defvar(Name, Expr),
    Check(Check),
}

/// What a `class` or `multiclass` has before its body.
pub struct Template {
    pub name: Name,
    pub params: Vec<Declaration>,
    pub parents: Vec<ClassRef>,
}

/// What a `def` or `defm` has before its body.
pub struct Head {
    pub name: Option<Expr>,
    pub parents: Vec<ClassRef>,
    /// The name, or failing that the keyword.
    pub span: Span,
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub enum StatementKind {
    Class(Template, Vec<Item>),
    Multiclass(Template, Vec<Statement>),
    Def(Head, Vec<Item>),
    Defm(Head),
    Defset(Type, Name, Vec<Statement>),
    Deftype(Name, Type),
    Defvar(Name, Expr),
    Foreach(Name, Vec<Range>, Vec<Statement>),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Let(Vec<Assignment>, Vec<Statement>),
    Check(Check),
}
