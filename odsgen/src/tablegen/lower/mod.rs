//! Resolves names and checks types, turning syntax into what the evaluator runs. Whatever does not
//! depend on a variable is evaluated here and now.

mod operator;
mod record;
mod statement;
mod value;

use std::rc::Rc;

use super::eval::{Body, Evaluator, Let, Multiclass, Op, Typed};
use super::heap::Val;
use super::shape::{ClassId, Ty};
use super::symbol::{Sym, SymMap};
use super::syntax::ast::{Name, Type};
use super::syntax::token::{NAME, Operator};
use super::{Declared, limits};
use crate::diagnostic::{Diagnostic, Fix};
use crate::source::{Span, embedded_file_with};

#[derive(Default)]
pub struct Lowerer {
    pub ev: Evaluator,
    /// Top-level `defvar`s and `defset`s.
    globals: SymMap<Typed>,
    aliases: SymMap<Ty>,
    multiclass_by_name: SymMap<u32>,
    multiclasses: Vec<Rc<Multiclass>>,

    bindings: SymMap<Binding>,
    /// What each open binding hides.
    hidden: Vec<(Sym, Option<Binding>)>,
    /// Where the innermost scope starts in `hidden`; `None` at the top level.
    scope: Option<usize>,
    /// The enclosing `let ... in`, outermost first.
    lets: Vec<Let>,
    /// The initial variables of the multiclass or top-level statement.
    slots: Vec<Val>,
    /// `NAME`, in a multiclass.
    multiclass_name: Option<Val>,
    /// The class or `def` being built.
    body: Option<Body>,
    class: Option<ClassId>,
    /// The name of that `def`, if it is known already.
    own_name: Option<Name>,

    /// The number of open variables of `!foreach`, `!filter` and `!foldl`.
    loop_depth: u32,
    /// The outermost variable read since this was reset. Those of loops are their depth plus one,
    /// and everything else that can vary is zero.
    outermost_read: u32,
    /// Whether `NAME` has been read since this was reset.
    has_read_name: bool,
}

#[derive(Clone, Copy)]
struct Binding {
    val: Val,
    ty: Ty,
    /// The name where it is bound.
    span: Span,
    /// The binding's index in [`Lowerer::hidden`].
    position: u32,
    /// As in [`Lowerer::outermost_read`].
    level: u32,
    hides_fields: bool,
    reads_name: bool,
    is_defvar: bool,
}

/// How a name that is not a variable or a field is read.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// As a record or a global variable.
    Value,
    /// As its own text: in the name of a `def`, and after `#`.
    Text,
}

impl Lowerer {
    pub fn new() -> Self {
        Lowerer { ev: Evaluator::new(), ..Default::default() }
    }

    fn text(&self, sym: Sym) -> &str {
        self.ev.out.symbols.name(sym)
    }

    fn fail(&mut self, error: Diagnostic) -> Typed {
        let span = error.span;
        Typed { val: self.ev.error(error), ty: Ty::Any, span }
    }

    fn redefined(&mut self, what: &str, name: Name, first: Span) {
        let error =
            Diagnostic::error(name.span, format!("there is already {what} named `{}`", self.text(name.sym)));
        self.ev.error(error.label(first, "first defined here"));
    }

    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.hidden.len();
        let outer = self.scope.replace(start);
        let result = inside(self);
        for (sym, binding) in self.hidden.drain(start..).rev() {
            self.bindings.replace(sym, binding);
        }
        self.scope = outer;
        result
    }

    /// Binds `name` until the end of the scope.
    fn bind(&mut self, name: Name, val: Val, ty: Ty, adjust: impl FnOnce(&mut Binding)) {
        let position = self.hidden.len() as u32;
        let mut binding = Binding {
            val,
            ty,
            span: name.span,
            position,
            level: 0,
            hides_fields: false,
            reads_name: false,
            is_defvar: false,
        };
        adjust(&mut binding);
        if name.sym != NAME {
            self.ev.note_declaration(Declared::Local, name.span, name.span);
        }
        let hidden = self.bindings.replace(name.sym, Some(binding));
        if let Some(first) = hidden.filter(|first| Some(first.position as usize) >= self.scope) {
            self.redefined("a variable", name, first.span);
        }
        self.hidden.push((name.sym, hidden));
    }

    fn name(&mut self, sym: Sym, span: Span, mode: Mode) -> Typed {
        let binding = self.bindings.get(sym);
        if !matches!(binding, Some(Binding { hides_fields: true, .. }))
            && let Some(body) = &self.body
            && let Some(ty) = self.ev.shape(body.shape).field_type(sym)
        {
            self.outermost_read = 0;
            self.ev.note_field(body.shape, Name { sym, span });
            return Typed { val: self.ev.leaf(Op::Field(sym), span), ty, span };
        }
        let (val, ty, level) = if let Some(binding) = binding {
            self.has_read_name |= binding.reads_name;
            if sym != NAME {
                self.ev.note_use(span, binding.span);
            }
            (binding.val, binding.ty, binding.level)
        } else if mode == Mode::Text {
            return Typed { val: Val::Str(self.ev.symbol_text(sym, span)), ty: Ty::String, span };
        } else if let Some(global) = self.globals.get(sym) {
            self.ev.note_use(span, global.span);
            (global.val, global.ty, 0)
        } else if let Some(record) = self.ev.out.def_by_name.get(sym) {
            self.ev.note_use(span, self.ev.out.records[record.index()].span);
            return Typed { val: Val::Record(record), ty: self.ev.record_shape(record).ty, span };
        } else if let (Some(body), Some(own)) = (&self.body, self.own_name.filter(|own| own.sym == sym)) {
            self.ev.note_use(span, own.span);
            let (ty, name) = (self.ev.shape(body.shape).ty, self.ev.symbol_text(sym, span));
            self.ev.stack.push(Val::Str(name));
            (self.ev.node(Op::Operator(Operator::Cast), ty, self.ev.stack.len() - 1, span), ty, 0)
        } else {
            return self.unknown_name(Name { sym, span });
        };
        if val.is_expr() && level < self.outermost_read {
            self.outermost_read = level;
        }
        Typed { val, ty, span }
    }

    fn unknown_name(&mut self, name: Name) -> Typed {
        let text = self.text(name.sym);
        if self.ev.is_lost(text) || self.body.as_ref().is_some_and(|body| body.is_broken) {
            return Typed { val: Val::Error, ty: Ty::Any, span: name.span };
        }
        let error = if let Some(class) = self.ev.out.class_by_name.get(name.sym) {
            let has_params = self.ev.classes[class.0 as usize].params.iter().any(|param| !param.has_default);
            Diagnostic::error(name.span, format!("`{text}` is a class, but a value is needed here")).help(
                format!("write `{text}<{}>` for an instance of it", if has_params { "..." } else { "" }),
            )
        } else {
            let fields =
                self.body.iter().flat_map(|body| &self.ev.shape(body.shape).fields).map(|field| field.name);
            let known = self
                .bindings
                .keys()
                .chain(fields)
                .chain(self.globals.keys())
                .chain(self.ev.out.def_by_name.keys());
            let error =
                Diagnostic::error(name.span, format!("there is no record or variable named `{text}`"));
            match embedded_file_with("def", text) {
                Some(path) => add_include(error, path),
                None => error.suggest(text, known.map(|sym| self.text(sym))),
            }
        };
        self.fail(error)
    }

    /// `None` if there is no such class, or it had an error.
    fn class(&mut self, name: Name) -> Option<ClassId> {
        if let Some(class) = self.ev.out.class_by_name.get(name.sym) {
            self.ev.note_use(name.span, self.ev.classes[class.0 as usize].span);
            return (!self.ev.classes[class.0 as usize].body.is_broken).then_some(class);
        }
        let text = self.text(name.sym);
        if self.ev.is_lost_class(text) {
            self.ev.report.faults += 1;
            return None;
        }
        let error = Diagnostic::error(name.span, format!("there is no class named `{text}`"));
        self.ev.error(if self.multiclass_by_name.get(name.sym).is_some() {
            error.help(format!("`{text}` is a multiclass, which `defm` instantiates"))
        } else if self.ev.out.def_by_name.get(name.sym).is_some() {
            error.help(format!("`{text}` is a record: it takes no arguments, and nothing can derive from it"))
        } else if let Some(path) = embedded_file_with("class", text) {
            add_include(error, path)
        } else {
            error.suggest(text, self.ev.out.classes())
        });
        None
    }

    fn ty(&mut self, ty: &Type) -> Ty {
        match *ty {
            Type::Bit => Ty::Bit,
            Type::Int => Ty::Int,
            Type::String => Ty::String,
            Type::Dag => Ty::Dag,
            Type::Bits(Val::Int(width), _) if (0..=limits::BITS as i32).contains(&width) => {
                Ty::Bits(width as u32)
            }
            Type::Bits(_, span) => {
                self.fail(Diagnostic::error(
                    span,
                    format!("the width of `bits` must be from 0 to {}", limits::BITS),
                ))
                .ty
            }
            Type::List(element) => {
                let element = self.ty(element);
                self.list_type(element, self.ev.report.statement)
            }
            Type::Named(name) => {
                if let Some(&alias) = self.ev.index.as_ref().and_then(|index| index.aliases.get(&name.sym)) {
                    self.ev.note_use(name.span, alias);
                }
                self.aliases.get(name.sym).unwrap_or_else(|| self.class(name).map_or(Ty::Any, Ty::Class))
            }
        }
    }

    /// Through variables and aliases, types can nest deeper than the source does.
    fn list_type(&mut self, element: Ty, span: Span) -> Ty {
        let nested =
            std::iter::successors(Some(element), |&ty| self.ev.element_type(ty).filter(|_| ty != Ty::Any));
        if matches!(element, Ty::List(_)) && nested.count() > limits::NESTING {
            self.ev.refuse(span, "this type nests deeper than", limits::NESTING);
            return Ty::Any;
        }
        self.ev.list_type(element)
    }
}

fn add_include(error: Diagnostic, path: &'static str) -> Diagnostic {
    error.help(format!("add `include \"{path}\"` above, which defines it")).fix(Fix::Include(path))
}
