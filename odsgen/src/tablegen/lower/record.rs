//! Classes, the bodies of records, and template parameters and arguments.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Lowerer;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::eval::{Body, Check, Class, Let, Op, Param, Typed, plural};
use crate::tablegen::heap::Val;
use crate::tablegen::shape::{ClassId, FieldDecl, Ty};
use crate::tablegen::syntax::ast::{
    self, Assignment, ClassRef, Declaration, Expr, ExprKind, Item, Name, Template,
};
use crate::tablegen::syntax::token::NAME;

impl Lowerer {
    pub(super) fn define_class(&mut self, template: &Template, items: &[Item]) {
        let Some(class) = self.declare_class(template.name) else { return };
        let (index, faults) = (class.0 as usize, self.ev.report.faults);
        (self.class, self.body) = (Some(class), Some(Body::default()));
        self.scoped(|this| {
            let name = this.ev.leaf(Op::RecordName, template.name.span);
            this.bind(Name { sym: NAME, span: template.name.span }, name, Ty::String, |_| {});
            this.ev.classes[index].params = this.params(template.params);
            this.parents(template.parents);
            this.ev.classes[index].shape = this.with_body(|this, body| this.ev.name_shape(body, class));
            this.items(items);
        });
        let body = self.finish_body(faults);
        self.ev.retain(&body, template.name.span);
        (self.class, self.ev.classes[index].body) = (None, body.into());
    }

    /// A class with nothing in it is a forward declaration, and may be defined again.
    fn declare_class(&mut self, name: Name) -> Option<ClassId> {
        if let Some(class) = self.ev.out.class_by_name.get(name.sym) {
            let first = &self.ev.classes[class.0 as usize];
            if first.body.is_empty() && self.ev.class_shape(class).classes.len() == 1 {
                let announced = std::mem::replace(&mut self.ev.classes[class.0 as usize].span, name.span);
                if let Some(index) = &mut self.ev.index {
                    index.complete(announced, name.span);
                }
                return Some(class);
            }
            self.redefined("a class", name, first.span);
            return None;
        }
        let (class, mut body) = (ClassId(self.ev.classes.len() as u32), Body::default());
        let shape = self.ev.name_shape(&mut body, class);
        self.ev.classes.push(Class { span: name.span, params: Rc::default(), shape, body: body.into() });
        self.ev.out.class_names.push(name.sym);
        self.ev.out.class_by_name.replace(name.sym, Some(class));
        Some(class)
    }

    pub(super) fn def_body(&mut self, parents: &[ClassRef], items: &[Item]) -> Body {
        let faults = self.ev.report.faults;
        self.body = Some(Body::default());
        self.parents(parents);
        self.items(items);
        self.finish_body(faults)
    }

    /// The body that was begun when there had been this many `faults`.
    fn finish_body(&mut self, faults: usize) -> Body {
        let mut body = self.body.take().unwrap_or_default();
        body.is_flawed |= self.ev.report.faults > faults;
        body
    }

    fn with_body<T>(&mut self, change: impl FnOnce(&mut Self, &mut Body) -> T) -> T {
        let mut body = self.body.take().unwrap_or_default();
        let result = change(self, &mut body);
        self.body = Some(body);
        result
    }

    /// A new variable of the record or, outside one, of the statement. Returns its slot and its reader.
    pub(super) fn add_variable(&mut self, initial: Val, name: Name) -> (u32, Val) {
        let (slot, op): (u32, fn(u32) -> Op) = match &mut self.body {
            Some(body) => (body.add_slot(initial), Op::Local),
            None => {
                self.slots.push(initial);
                (self.slots.len() as u32 - 1, Op::Outer)
            }
        };
        (slot, self.ev.leaf(op(slot), name.span))
    }

    pub(super) fn params(&mut self, declarations: &[Declaration]) -> Rc<[Param]> {
        let lower = |&Declaration { name, ref ty, ref value, .. }| {
            let ty = self.ty(ty);
            let default = value.as_ref().map_or(Val::Unset, |value| {
                let value = self.value(value);
                self.ev.coerce_or_report(value, ty, |ev| {
                    format!("the default of `{}`", ev.out.symbols.name(name.sym))
                })
            });
            let (_, reader) = self.add_variable(default, name);
            self.bind(name, reader, ty, |_| {});
            Param {
                name,
                ty,
                has_default: value
                    .as_ref()
                    .is_some_and(|value| !matches!(value.kind, ExprKind::Literal(Val::Unset))),
            }
        };
        declarations.iter().map(lower).collect()
    }

    fn parents(&mut self, parents: &[ClassRef]) {
        for parent in parents {
            let base = self.ev.stack.len();
            let class = self.class_with_args(parent);
            let args: SmallVec<[Val; 16]> = self.ev.stack.drain(base..).collect();
            self.with_body(|this, body| match class {
                Some(class) if this.class == Some(class) => {
                    this.ev.fail(parent.name.span, "a class cannot derive from itself");
                }
                Some(class) => this.ev.inherit(body, class, &args, parent.name.span),
                None => body.is_broken = true,
            });
        }
    }

    /// Finds a class, and pushes an argument for each of its parameters.
    pub(super) fn class_with_args(&mut self, class_ref: &ClassRef) -> Option<ClassId> {
        let Some(class) = self.class(class_ref.name) else {
            for arg in class_ref.args {
                self.value(&arg.value);
            }
            return None;
        };
        let Class { params, span, .. } = &self.ev.classes[class.0 as usize];
        self.push_args(class_ref, &Rc::clone(params), *span);
        Some(class)
    }

    /// Pushes an argument for each of `params`: [`Val::Absent`] where the default is to be taken.
    pub(super) fn push_args(&mut self, ClassRef { name, args }: &ClassRef, params: &[Param], defined: Span) {
        let base = self.ev.stack.len();
        self.ev.stack.resize(base + params.len(), Val::Absent);
        let (mut has_named, mut is_confused) = (false, false);
        for (position, arg) in args.iter().enumerate() {
            let value = self.value(&arg.value);
            has_named |= arg.name.is_some();
            let index = match arg.name {
                Some(given) => params.iter().position(|param| param.name.sym == given.sym),
                None => (position < params.len() && !has_named).then_some(position),
            };
            if let Some(index) = index.filter(|index| matches!(self.ev.stack[base + index], Val::Absent)) {
                let Param { name: param, ty, .. } = params[index];
                if let Some(given) = arg.name {
                    self.ev.note_use(given.span, param.span);
                }
                self.ev.stack[base + index] = self.ev.coerce(value, ty).unwrap_or_else(|| {
                    let place =
                        format!("the argument `{}` of `{}`", self.text(param.sym), self.text(name.sym));
                    let error = self.ev.wrong_type(value, &place, ty);
                    self.ev.error(error.label(param.span, "the parameter is declared here"))
                });
            } else if !std::mem::replace(&mut is_confused, true) {
                let (class, takes) = (self.text(name.sym), plural(params.len(), "argument"));
                let error = match arg.name.map(|given| (given.span, self.text(given.sym))) {
                    Some((span, given)) if index.is_some() => {
                        Diagnostic::error(span, format!("`{given}` is given twice"))
                    }
                    Some((span, given)) => {
                        Diagnostic::error(span, format!("`{class}` has no parameter `{given}`"))
                            .suggest(given, params.iter().map(|param| self.text(param.name.sym)))
                    }
                    None if has_named => {
                        Diagnostic::error(value.span, "after a named argument, all must be named")
                    }
                    None => {
                        Diagnostic::error(value.span, format!("`{class}` takes {takes}, not {}", args.len()))
                    }
                };
                self.ev.error(error.label(defined, "defined here"));
            }
        }
        for (index, param) in params.iter().enumerate() {
            if !param.has_default && matches!(self.ev.stack[base + index], Val::Absent) {
                self.ev.stack[base + index] = Val::Error;
                if !std::mem::replace(&mut is_confused, true) {
                    let (class, ty) = (self.text(name.sym), self.ev.type_name(param.ty));
                    let message = format!(
                        "`{class}` needs the argument `{}`, of type `{ty}`",
                        self.text(param.name.sym)
                    );
                    self.ev.error(
                        Diagnostic::error(name.span, message).label(param.name.span, "this has no default"),
                    );
                }
            }
        }
    }

    /// The enclosing `let`s, and then the items, which override them.
    fn items(&mut self, items: &[Item]) {
        if let Some(body) = &mut self.body {
            for assignment in &self.lets {
                self.ev.assign(body, assignment);
            }
        }
        self.scoped(|this| items.iter().for_each(|item| this.item(item)));
    }

    fn item(&mut self, item: &Item) {
        match item {
            &Item::Field(Declaration { is_lenient, ref ty, name, ref value }) => {
                let field = FieldDecl { name: name.sym, ty: self.ty(ty), lenient: is_lenient };
                if name.sym == NAME {
                    self.ev.fail(name.span, "`NAME` is reserved for the name of the record");
                    return;
                }
                self.with_body(|this, body| this.ev.declare(body, field, name.span));
                if let Some(value) = value {
                    let assignment = Let { name, bits: Vec::new(), value: self.value(value) };
                    self.with_body(|this, body| this.ev.assign(body, &assignment));
                }
            }
            Item::Let(assignment) => {
                if let Some(assignment) = self.assignment(assignment) {
                    self.with_body(|this, body| this.ev.assign(body, &assignment));
                }
            }
            Item::Defvar(name, value) => {
                if self
                    .body
                    .as_ref()
                    .is_some_and(|body| self.ev.shape(body.shape).position(name.sym).is_some())
                {
                    self.ev
                        .fail(name.span, format!("there is already a field named `{}`", self.text(name.sym)));
                }
                self.local_variable(*name, value);
            }
            Item::Check(check) => {
                let check = self.check(check);
                self.with_body(|_, body| body.checks.push(check));
            }
        }
    }

    /// A `defvar` in a record or a compiled statement. Returns its slot and expression, unless it is constant.
    pub(super) fn local_variable(&mut self, name: Name, value: &Expr) -> Option<(u32, Val)> {
        self.has_read_name = false;
        let Typed { val, ty, .. } = self.value(value);
        let (reads_name, hides_fields) = (self.has_read_name, self.body.is_some());
        let variable = val.is_expr().then(|| self.add_variable(val, name));
        self.bind(name, variable.map_or(val, |(_, reader)| reader), ty, |binding| {
            (binding.reads_name, binding.hides_fields, binding.is_defvar) = (reads_name, hides_fields, true);
        });
        variable.map(|(slot, _)| (slot, val))
    }

    pub(super) fn assignment(&mut self, Assignment { name, bits, value }: &Assignment) -> Option<Let> {
        let (bits, value) = (self.bit_positions(bits), self.value(value));
        Some(Let { name: *name, bits: bits?, value })
    }

    pub(super) fn check(&mut self, check: &ast::Check) -> Check {
        let condition = check.condition.as_ref().map(|condition| {
            let condition = self.value(condition);
            self.expect(condition, Ty::Int, "the condition of an `assert`")
        });
        let span = check.condition.as_ref().unwrap_or(&check.message).span;
        Check { condition, message: self.value(&check.message).val, frame: 0, span }
    }
}
