//! Statements. Those at the top level take effect at once; the others become [`Step`]s.

use std::rc::Rc;

use super::{Lowerer, Mode};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::Declared;
use crate::tablegen::eval::{Defm, Extension, Mixin, Multiclass, Op, Step, Typed};
use crate::tablegen::heap::Val;
use crate::tablegen::shape::Ty;
use crate::tablegen::syntax::ast::{
    Assignment, ClassRef, Expr, Head, Item, Name, Range, Statement, StatementKind as Kind, Template, Type,
};
use crate::tablegen::syntax::token::{NAME, Operator};

impl Lowerer {
    pub fn top_level(&mut self, statement: &Statement) {
        if self.ev.report.is_halted {
            return;
        }
        self.ev.report.statement = statement.span;
        self.slots.clear();
        match &statement.kind {
            Kind::Class(template, items) => self.define_class(template, items),
            Kind::Multiclass(template, statements) => self.define_multiclass(template, statements),
            Kind::Defset(ty, name, statements) => self.defset(ty, *name, statements),
            Kind::Deftype(name, ty) => self.deftype(*name, ty),
            Kind::Defvar(name, value) => {
                let value = self.value(value);
                match self.scope {
                    Some(_) => self.bind(*name, value.val, value.ty, |_| {}),
                    None => self.define_global(*name, value),
                }
            }
            Kind::Let(assignments, statements) => {
                self.with_lets(assignments, |this| statements.iter().for_each(|inner| this.top_level(inner)));
            }
            _ => {
                let mut steps = Vec::new();
                self.statement(statement, &mut steps);
                return self.ev.run(&steps, &self.slots);
            }
        }
        self.note_statement(statement);
    }

    fn note_statement(&mut self, statement: &Statement) {
        let (kind, name) = match &statement.kind {
            Kind::Class(template, _) => (Declared::Class, template.name.span),
            Kind::Multiclass(template, _) => (Declared::Multiclass, template.name.span),
            Kind::Def(head, _) | Kind::Defm(head) if head.name.is_some() => (Declared::Def, head.span),
            Kind::Defvar(name, _) if self.scope.is_none() => (Declared::Global, name.span),
            Kind::Defset(_, name, _) => (Declared::Global, name.span),
            Kind::Deftype(name, _) => (Declared::Alias, name.span),
            _ => return,
        };
        self.ev.note_declaration(kind, name, statement.span);
    }

    fn statement(&mut self, statement: &Statement, steps: &mut Vec<Step>) {
        self.note_statement(statement);
        match &statement.kind {
            _ if self.ev.report.is_halted => {}
            Kind::Def(head, items) => steps.push(self.def(head, items)),
            Kind::Defm(head) => steps.push(Step::Defm(self.defm(head))),
            Kind::Defvar(name, value) => {
                steps.extend(
                    self.local_variable(*name, value).map(|(slot, value)| Step::Defvar { slot, value }),
                );
            }
            Kind::Foreach(variable, over, statements) => {
                steps.push(self.foreach(*variable, over, statements))
            }
            Kind::If(condition, then, otherwise) => {
                let (span, condition) = (condition.span, self.value(condition));
                let condition = self.expect(condition, Ty::Int, "the condition of an `if`");
                steps.push(Step::If {
                    condition,
                    then: self.block(then),
                    otherwise: self.block(otherwise),
                    span,
                });
            }
            Kind::Let(assignments, statements) => {
                self.with_lets(assignments, |this| {
                    statements.iter().for_each(|inner| this.statement(inner, steps))
                });
            }
            Kind::Check(check) => steps.push(Step::Check(self.check(check))),
            Kind::Class(Template { name, .. }, _)
            | Kind::Multiclass(Template { name, .. }, _)
            | Kind::Defset(_, name, _)
            | Kind::Deftype(name, _) => {
                let name_text = self.text(name.sym);
                self.ev.fail(
                    name.span,
                    format!("`{name_text}` cannot be defined inside a `multiclass`, `foreach` or `if`"),
                );
            }
        }
    }

    fn block(&mut self, statements: &[Statement]) -> Vec<Step> {
        let mut steps = Vec::new();
        self.scoped(|this| statements.iter().for_each(|statement| this.statement(statement, &mut steps)));
        steps
    }

    fn with_lets(&mut self, assignments: &[Assignment], inside: impl FnOnce(&mut Self)) {
        let outer = self.lets.len();
        for assignment in assignments {
            let assignment = self.assignment(assignment);
            self.lets.extend(assignment);
        }
        self.scoped(inside);
        self.lets.truncate(outer);
    }

    fn define_global(&mut self, name: Name, value: Typed) {
        let record = self.ev.out.def_by_name.get(name.sym).map(|id| self.ev.out.get(id).span());
        match self.globals.get(name.sym).map(|first| first.span).or(record) {
            Some(first) => self.redefined("a record or variable", name, first),
            None => {
                self.globals.replace(name.sym, Some(Typed { span: name.span, ..value }));
            }
        }
    }

    fn defset(&mut self, ty: &Type, name: Name, statements: &[Statement]) {
        let ty = self.ty(ty);
        let element = self.ev.element_type(ty).unwrap_or_else(|| {
            self.fail(Diagnostic::error(name.span, "the type of a `defset` must be a list of records")).ty
        });
        self.ev.defsets.push((element, Vec::new()));
        statements.iter().for_each(|statement| self.top_level(statement));
        let (_, members) = self.ev.defsets.pop().unwrap_or((ty, Vec::new()));
        let val = self.ev.new_list(&members, name.span);
        self.define_global(name, Typed { val, ty, span: name.span });
    }

    fn deftype(&mut self, name: Name, ty: &Type) {
        let ty = self.ty(ty);
        if let Some(index) = &mut self.ev.index {
            index.aliases.insert(name.sym, name.span);
        }
        if ty.is_record() {
            self.ev.fail(name.span, "a `deftype` cannot stand for a class");
        }
        if self.aliases.replace(name.sym, Some(ty)).is_some()
            || self.ev.out.class_by_name.get(name.sym).is_some()
        {
            self.ev.fail(name.span, format!("there is already a type named `{}`", self.text(name.sym)));
        }
    }

    fn define_multiclass(&mut self, Template { name, params, parents }: &Template, statements: &[Statement]) {
        let (params, steps) = self.scoped(|this| {
            let implicit = Name { sym: NAME, span: name.span };
            let (_, own_name) = this.add_variable(Val::Unset, implicit);
            this.bind(implicit, own_name, Ty::String, |binding| binding.reads_name = true);
            this.multiclass_name = Some(own_name);
            let params = this.params(params);
            let multiclasses =
                parents.iter().filter_map(|parent| this.multiclass_with_args(parent)).collect();
            let extension = Extension::default();
            let inherited =
                Defm { name: own_name, is_anonymous: false, multiclasses, extension, span: name.span };
            let mut steps = if parents.is_empty() { Vec::new() } else { vec![Step::Defm(inherited)] };
            steps.extend(this.block(statements));
            (params, steps)
        });
        self.multiclass_name = None;
        if let Some(first) = self.multiclass_by_name.get(name.sym) {
            return self.redefined("a multiclass", *name, self.multiclasses[first as usize].span);
        }
        self.multiclass_by_name.replace(name.sym, Some(self.multiclasses.len() as u32));
        self.multiclasses.push(Rc::new(Multiclass {
            span: name.span,
            params,
            slots: std::mem::take(&mut self.slots),
            steps,
        }));
    }

    fn multiclass_with_args(&mut self, parent: &ClassRef) -> Option<(Rc<Multiclass>, Vec<Val>)> {
        let Some(index) = self.multiclass_by_name.get(parent.name.sym) else {
            self.ev.report.has_lost_defs = true;
            let text = self.text(parent.name.sym);
            if self.ev.is_lost_class(text) {
                return None;
            }
            let error = Diagnostic::error(parent.name.span, format!("there is no multiclass named `{text}`"));
            self.ev.error(match self.ev.out.class_by_name.get(parent.name.sym) {
                Some(_) => error.help(format!("`{text}` is a class, which `def` instantiates")),
                None => error.suggest(text, self.multiclass_by_name.keys().map(|sym| self.text(sym))),
            });
            return None;
        };
        let (multiclass, base) = (Rc::clone(&self.multiclasses[index as usize]), self.ev.stack.len());
        self.ev.note_use(parent.name.span, multiclass.span);
        self.push_args(parent, &multiclass.params, multiclass.span);
        Some((multiclass, self.ev.stack.split_off(base)))
    }

    /// In a multiclass, a name that does not mention `NAME` starts with it.
    fn record_name(&mut self, name: &Expr) -> Val {
        self.has_read_name = false;
        let name = self.value_in(name, Mode::Text);
        let text = self.expect(name, Ty::String, "the name of a record");
        match self.multiclass_name {
            Some(prefix) if !self.has_read_name => {
                self.apply(Op::Operator(Operator::StrConcat), &[prefix, text], Ty::String, name.span).val
            }
            _ => text,
        }
    }

    fn def(&mut self, head: &Head, items: &[Item]) -> Step {
        let name = head.name.as_ref().map(|name| self.record_name(name)).filter(|name| *name != Val::Unset);
        self.own_name = match name {
            Some(Val::Str(name)) => {
                self.ev.out.symbols.get(self.ev.out.heap.str(name)).map(|sym| Name { sym, span: head.span })
            }
            _ => None,
        };
        let body = self.def_body(head.parents, items);
        self.own_name = None;
        if self.scope.is_some() {
            self.ev.retain(&body, head.span);
        }
        Step::Def { name, body, span: head.span }
    }

    fn defm(&mut self, Head { name, parents, span }: &Head) -> Defm {
        let (is_anonymous, span) = (name.is_none(), *span);
        let name = match name {
            Some(name) => self.record_name(name),
            None => self.multiclass_name.unwrap_or_else(|| self.ev.join(&[], span)),
        };
        if parents.is_empty() {
            self.ev.fail(span, "a `defm` needs `:` and a multiclass");
        }
        let (mut multiclasses, mut extension) =
            (Vec::new(), Extension { mixins: Vec::new(), lets: self.lets.clone() });
        for (index, parent) in parents.iter().enumerate() {
            let is_class = self.ev.out.class_by_name.get(parent.name.sym).is_some();
            if index == 0 || (extension.mixins.is_empty() && !is_class) {
                multiclasses.extend(self.multiclass_with_args(parent));
                continue;
            }
            let base = self.ev.stack.len();
            if let Some(class) = self.class_with_args(parent) {
                extension.mixins.push(Mixin {
                    class,
                    args: self.ev.stack.split_off(base),
                    span: parent.name.span,
                });
            }
        }
        Defm { name, is_anonymous, multiclasses, extension, span }
    }

    fn foreach(&mut self, variable: Name, over: &[Range], statements: &[Statement]) -> Step {
        let span: Span = over[0].first.span;
        let (list, element) = match over {
            [Range { first, last }] => match self.value(first) {
                Typed { val, ty: ty @ (Ty::List(_) | Ty::Any), .. } if last.is_none() => {
                    (val, self.ev.element_type(ty).unwrap_or(Ty::Any))
                }
                first if first.ty.is_number() => (self.index_range(first, last.as_ref()), Ty::Int),
                other => (self.mismatch(other, "what `foreach` runs over", "a list or a range").val, Ty::Any),
            },
            _ => (self.indices(over, span).val, Ty::Int),
        };
        self.scoped(|this| {
            let (slot, reader) = this.add_variable(Val::Unset, variable);
            this.bind(variable, reader, element, |_| {});
            Step::Foreach { slot, list, steps: this.block(statements), span }
        })
    }
}
