//! Records that another front end asks for. They are checked and evaluated as written ones are, and their
//! spans lie in that front end's files.

use bumpalo::Bump;

use super::heap::{Origin, StrId, Val};
use super::syntax::ast::{
    Argument, Assignment, ClassRef, DagArg, Expr, ExprKind, Head, Item, Name, Statement, StatementKind,
};
use super::{RecordId, Records};
use crate::source::Span;

/// `def name : class<arguments> { let field = value; ... }`
pub(crate) struct Definition {
    pub name: String,
    pub class: &'static str,
    pub arguments: Vec<Term>,
    pub fields: Vec<(&'static str, Term)>,
    pub span: Span,
}

/// A value in a [`Definition`].
pub(crate) enum Term {
    Int(i64),
    Str(String),
    Record(RecordId),
    /// The record with this name.
    Named(String),
    /// `class<arguments>`
    Instance(&'static str, Vec<Term>),
    List(Vec<Term>),
    /// The name of the operator, and the arguments.
    Dag(&'static str, Vec<NamedTerm>),
}

/// `value:$name`
pub(crate) struct NamedTerm {
    pub value: Term,
    pub name: String,
    pub span: Span,
}

impl Definition {
    pub(super) fn statement<'t>(&self, records: &mut Records, arena: &'t Bump) -> Statement<'t> {
        let (mut tree, span) = (Tree { records, arena }, self.span);
        let name = Some(Expr { kind: ExprKind::Literal(Val::Str(tree.text(&self.name, span))), span });
        let parents = std::slice::from_ref(arena.alloc(tree.class(self.class, &self.arguments, span)));
        let items = arena.alloc_slice_fill_iter(self.fields.iter().map(|(field, value)| {
            Item::Let(Assignment { name: tree.name(field, span), bits: &[], value: tree.expr(value, span) })
        }));
        Statement { kind: StatementKind::Def(Head { name, parents, span }, items), span }
    }
}

/// Builds the nodes of a syntax tree.
struct Tree<'r, 't> {
    records: &'r mut Records,
    arena: &'t Bump,
}

impl<'t> Tree<'_, 't> {
    fn name(&mut self, name: &str, span: Span) -> Name {
        Name { sym: self.records.symbols.intern(name), span }
    }

    fn text(&mut self, text: &str, span: Span) -> StrId {
        self.records.heap.new_str(text, Origin::Computed(span), false)
    }

    fn class(&mut self, class: &str, arguments: &[Term], span: Span) -> ClassRef<'t> {
        let (arena, name) = (self.arena, self.name(class, span));
        let arguments = arguments.iter().map(|term| Argument { name: None, value: self.expr(term, span) });
        ClassRef { name, args: arena.alloc_slice_fill_iter(arguments) }
    }

    fn expr(&mut self, term: &Term, span: Span) -> Expr<'t> {
        let arena = self.arena;
        let kind = match term {
            Term::Int(number) => ExprKind::Literal(self.records.heap.new_int(*number)),
            Term::Str(text) => ExprKind::Literal(Val::Str(self.text(text, span))),
            Term::Record(id) => ExprKind::Literal(Val::Record(*id)),
            Term::Named(name) => ExprKind::Name(self.name(name, span).sym),
            Term::Instance(class, arguments) => ExprKind::Instance(self.class(class, arguments, span)),
            Term::List(items) => {
                ExprKind::List(arena.alloc_slice_fill_iter(items.iter().map(|it| self.expr(it, span))), None)
            }
            Term::Dag(operator, arguments) => {
                let value = self.expr(&Term::Named((*operator).to_owned()), span);
                let mut items = vec![DagArg { value, name: None, span }];
                items.extend(arguments.iter().map(|&NamedTerm { ref value, ref name, span }| DagArg {
                    value: self.expr(value, span),
                    name: Some(self.text(name, span)),
                    span,
                }));
                ExprKind::Dag(arena.alloc_slice_copy(&items))
            }
        };
        Expr { kind, span }
    }
}
