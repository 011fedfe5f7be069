//! Runs the statements that define records: `def`, `defm`, `foreach` and `if`.

use std::rc::Rc;

use super::{Activation, Body, Check, Env, Evaluator, Let, Param, Slot};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::heap::Val;
use crate::tablegen::shape::{ClassId, ShapeId};
use crate::tablegen::{RecordId, limits};

/// A compiled statement.
pub enum Step {
    Def { name: Option<Val>, body: Body, span: Span },
    Defm(Defm),
    Defvar { slot: u32, value: Val },
    Foreach { slot: u32, list: Val, steps: Vec<Step>, span: Span },
    If { condition: Val, then: Vec<Step>, otherwise: Vec<Step>, span: Span },
    Check(Check),
}

pub struct Defm {
    pub name: Val,
    /// Whether a fresh name is to be appended to `name`.
    pub is_anonymous: bool,
    pub multiclasses: Vec<(Rc<Multiclass>, Vec<Val>)>,
    pub extension: Extension,
    pub span: Span,
}

/// What a `defm` adds to each record that it makes.
#[derive(Clone, Default)]
pub struct Extension {
    pub mixins: Vec<Mixin>,
    pub lets: Vec<Let>,
}

/// A class after the multiclasses of a `defm`.
#[derive(Clone)]
pub struct Mixin {
    pub class: ClassId,
    pub args: Vec<Val>,
    pub span: Span,
}

pub struct Multiclass {
    pub span: Span,
    pub params: Rc<[Param]>,
    /// The initial variables: `NAME`, the parameters with their defaults, then the others.
    pub slots: Vec<Val>,
    pub steps: Vec<Step>,
}

impl Evaluator {
    /// Runs `steps` with their own variables, which start as `slots`.
    pub fn run(&mut self, steps: &[Step], slots: &[Val]) {
        self.run_with(steps, slots, Env::default(), &[]);
    }

    /// As [`Evaluator::run`], where `args` are expressions of `caller` that replace the first slots.
    fn run_with(&mut self, steps: &[Step], slots: &[Val], caller: Env, args: &[Val]) {
        let (start, activation) = (self.slots.len() as u32, self.activations.len() as u32);
        self.steps += slots.len() as u64;
        self.slots.extend(slots.iter().enumerate().map(|(index, &val)| match args.get(index) {
            None | Some(Val::Absent) => Slot { val, frame: activation },
            Some(&val) => Slot { val, frame: caller.activation },
        }));
        let shape = ShapeId::default();
        self.activations.push(Activation {
            record: None,
            shape,
            fields: start,
            frames: start,
            outer: activation,
        });
        self.run_steps(steps, Env { activation, frame: start });
        self.activations.pop();
        self.slots.truncate(start as usize);
    }

    fn run_steps(&mut self, steps: &[Step], env: Env) {
        self.depth += 1;
        self.steps += 1 + steps.len() as u64;
        for step in steps {
            if self.report.is_halted {
                break;
            }
            match *step {
                Step::Def { name, ref body, span } => self.def(name, body, span, env),
                Step::Defm(ref defm) => self.defm(defm, env),
                Step::Defvar { slot, value } => self.set_variable(slot, value, env),
                Step::Foreach { slot, list, ref steps, span } => self.foreach(slot, list, steps, span, env),
                Step::If { condition, ref then, ref otherwise, span } => {
                    let condition = self.eval(condition, env);
                    match self.out.heap.as_int(condition) {
                        Some(number) => self.run_steps(if number != 0 { then } else { otherwise }, env),
                        None => self.lose_defs(condition, "the condition of this `if`", span),
                    }
                }
                Step::Check(ref check) => self.check(check, env),
            }
        }
        self.depth -= 1;
    }

    fn set_variable(&mut self, slot: u32, val: Val, env: Env) {
        self.slots[(env.frame + slot) as usize] = Slot { val, frame: env.activation };
    }

    fn lose_defs(&mut self, value: Val, what: &str, span: Span) {
        self.report.has_lost_defs = true;
        self.unresolved(value, what, span);
    }

    fn may_go_on(&mut self, span: Span) -> bool {
        if self.steps > limits::STEPS || self.depth >= limits::RECURSION {
            self.too_much_work(span);
        }
        !self.report.is_halted
    }

    fn foreach(&mut self, slot: u32, list: Val, steps: &[Step], span: Span, env: Env) {
        let list = match self.eval(list, env) {
            Val::List(list) => list,
            other => return self.lose_defs(other, "the list of this `foreach`", span),
        };
        for index in self.out.heap.lists[list.0 as usize].items.range() {
            if !self.may_go_on(span) {
                break;
            }
            self.set_variable(slot, self.out.heap.items[index], env);
            self.run_steps(steps, env);
        }
    }

    fn defm(&mut self, defm: &Defm, env: Env) {
        let mut name = match self.eval(defm.name, env) {
            Val::Str(name) => name,
            other => return self.lose_defs(other, "the name of this `defm`", defm.span),
        };
        if defm.is_anonymous {
            let fresh = self.anonymous_name();
            let fresh = self.symbol_text(fresh, defm.span);
            name = self.out.heap.join(&[name, fresh]);
        }
        let outer_extensions = self.extensions.len();
        if !(defm.extension.mixins.is_empty() && defm.extension.lets.is_empty()) {
            let mut extension = defm.extension.clone();
            let args = extension.mixins.iter_mut().flat_map(|mixin| &mut mixin.args);
            for value in args.chain(extension.lets.iter_mut().map(|assignment| &mut assignment.value.val)) {
                *value = self.eval(*value, env);
            }
            self.extensions.push(extension.into());
        }
        self.report.sites.push(defm.span);
        for (multiclass, args) in &defm.multiclasses {
            if self.may_go_on(defm.span) {
                let args = [&[Val::Str(name)], &args[..]].concat();
                self.run_with(&multiclass.steps, &multiclass.slots, env, &args);
            }
        }
        self.report.sites.pop();
        self.extensions.truncate(outer_extensions);
    }

    fn def(&mut self, name: Option<Val>, body: &Body, own_span: Span, env: Env) {
        let span = self.report.sites.first().copied().unwrap_or(own_span);
        let sym = match name.map(|name| self.eval(name, env)) {
            None => self.anonymous_name(),
            Some(Val::Str(name)) => self.out.symbols.intern(self.out.heap.str(name)),
            Some(other) => return self.lose_defs(other, "the name of this `def`", own_span),
        };
        if let Some(first) = self.out.def_by_name.get(sym).map(|id| self.out.get(id)) {
            let error =
                Diagnostic::error(span, format!("there is already a record named `{}`", first.name()));
            let caption = if first.span() == span {
                "this gives that name more than once"
            } else {
                "first defined here"
            };
            self.error(error.label(first.span(), caption));
            return;
        }
        let faults = self.report.faults;
        let extended = (!self.extensions.is_empty()).then(|| self.extend(body));
        let body = extended.as_ref().unwrap_or(body);
        let Some(record) = self.new_record(sym, name.is_none(), body, span) else {
            self.out.lost_names.insert(self.out.symbols.name(sym).into());
            return;
        };
        self.instantiate(record, body, self.stack.len(), env.activation);
        // A misspelt `let` leaves the field that it meant unset.
        if !body.is_flawed && self.report.has_stuck_values() {
            self.require_values(record);
        }
        self.out.records[record.index()].is_withdrawn |= self.report.faults > faults;
        for index in 0..self.defsets.len() {
            let ty = self.defsets[index].0;
            if self.is_of_type(record, ty) {
                self.defsets[index].1.push(Val::Record(record));
            } else {
                let (name, ty) = (self.out.get(record).name(), self.type_name(ty));
                self.fail(span, format!("`{name}` is not of type `{ty}`, as the enclosing `defset` needs"));
            }
        }
    }

    /// `body` with what the enclosing `defm`s add to it, innermost first.
    fn extend(&mut self, body: &Body) -> Body {
        let mut body = body.fork();
        for index in (0..self.extensions.len()).rev() {
            let extension = Rc::clone(&self.extensions[index]);
            for mixin in &extension.mixins {
                self.inherit(&mut body, mixin.class, &mixin.args, mixin.span);
            }
            for assignment in &extension.lets {
                self.assign(&mut body, assignment);
            }
        }
        body
    }

    /// Reports the first field of a `def` that is stuck. Single bits may refer to unset fields.
    fn require_values(&mut self, record: RecordId) {
        let (record, heap) = (self.out.get(record), &self.out.heap);
        let is_stuck = |value: Val| match value {
            Val::Bits(bits) => heap.list(bits).iter().any(|bit| bit.is_stuck_operation()),
            _ => heap.extent(value).is_stuck,
        };
        let fields = record.shape().fields.iter().zip(record.fields());
        let stuck = fields.into_iter().find(|(field, (_, value))| !field.lenient && is_stuck(value.val));
        if let Some((_, (name, value))) = stuck {
            let (val, span) = (value.val, record.span());
            self.unresolved(val, &format!("the field `{name}` of `{}`", record.name()), span);
        }
    }
}
