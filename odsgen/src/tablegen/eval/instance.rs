//! Makes a record from a [`Body`], and reads the fields and variables of records in the making.

use std::hash::Hasher;
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::{Activation, Body, Check, Env, Evaluator};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Span;
use crate::tablegen::heap::{Heap, Origin, Run, StrId, Stuck, Val};
use crate::tablegen::records::RecordData;
use crate::tablegen::shape::{ClassId, Ty};
use crate::tablegen::symbol::Sym;
use crate::tablegen::{RecordId, limits};

/// `Class<args>` names the same record wherever it is written.
pub struct Instance {
    hash: u64,
    class: ClassId,
    /// In `Heap::items`.
    args: Run,
    record: RecordId,
}

/// The `values` of a record whose fields are still in slots.
const UNFINISHED: u32 = u32::MAX;

impl Evaluator {
    /// `class<...>`, with its arguments on the stack from `base` on. `None` if one is stuck.
    pub(super) fn instance(&mut self, class: ClassId, base: usize, span: Span) -> Option<Val> {
        let (heap, args) = (&self.out.heap, &self.stack[base..]);
        if self.report.has_stuck_values() && args.iter().any(|&arg| heap.extent(arg).is_stuck) {
            return None;
        }
        let mut hasher = FxHasher::default();
        hasher.write_u32(class.0);
        hash_all(heap, args, &mut hasher, &mut self.steps);
        let hash = hasher.finish();
        let is_same = |known: &Instance| {
            known.hash == hash
                && known.class == class
                && all_same(heap, &heap.items[known.args.range()], args)
        };
        if let Some(known) = self.instances.find(hash, is_same) {
            return Some(Val::Record(known.record));
        }
        let body = Rc::clone(&self.classes[class.0 as usize].body);
        let name = self.anonymous_name();
        let Some(record) = self.new_record(name, true, &body, span) else { return Some(Val::Error) };
        let args = Run { start: self.out.heap.items.len() as u32, len: (self.stack.len() - base) as u32 };
        self.out.heap.items.extend_from_slice(&self.stack[base..]);
        self.instances.insert_unique(hash, Instance { hash, class, args, record }, |known| known.hash);
        self.instantiate(record, &body, base, 0);
        Some(Val::Record(record))
    }

    pub(super) fn anonymous_name(&mut self) -> Sym {
        loop {
            self.anonymous_text.clear();
            self.anonymous_text.extend(["anonymous_", itoa::Buffer::new().format(self.anonymous_names)]);
            let name = self.out.symbols.intern(&self.anonymous_text);
            self.anonymous_names += 1;
            if self.out.def_by_name.get(name).is_none() {
                return name;
            }
        }
    }

    /// Gives a record its name before its fields, which may refer to it.
    pub(super) fn new_record(
        &mut self,
        name: Sym,
        is_anonymous: bool,
        body: &Body,
        span: Span,
    ) -> Option<RecordId> {
        if self.out.records.len() >= limits::RECORDS {
            self.refuse(span, "there are more records than", limits::RECORDS);
        }
        if !self.has_room(span) || body.is_broken {
            return None;
        }
        let id = RecordId(self.out.records.len() as u32);
        let Body { shape, field_spans, .. } = *body;
        self.out.records.push(RecordData {
            name,
            span,
            shape,
            values: UNFINISHED,
            field_spans,
            is_anonymous,
            is_withdrawn: false,
        });
        self.out.def_by_name.replace(name, Some(id));
        Some(id)
    }

    pub(super) fn is_finished(&self, record: RecordId) -> bool {
        self.out.records[record.index()].values != UNFINISHED
    }

    /// Evaluates the fields and checks of `record`. Its template arguments are the stack from `base` on.
    pub(super) fn instantiate(&mut self, record: RecordId, body: &Body, base: usize, outer: u32) {
        let span = self.out.records[record.index()].span;
        let (fields, faults) = (self.slots.len(), self.report.faults);
        let frames = fields + body.fields.len();
        self.slots.extend_from_slice(&body.fields);
        self.slots.extend_from_slice(&body.frames);
        self.steps += (self.slots.len() - fields) as u64 / 4;
        for (slot, &arg) in self.slots[frames..].iter_mut().zip(&self.stack[base..]) {
            if !matches!(arg, Val::Absent) {
                slot.val = arg;
            }
        }
        let activation = self.activations.len() as u32;
        let (shape, record_id) = (body.shape, Some(record));
        self.activations.push(Activation {
            record: record_id,
            shape,
            fields: fields as u32,
            frames: frames as u32,
            outer,
        });
        self.report.sites.push(span);

        let mut slot = fields;
        while slot < frames {
            if let Val::Expr(_) = self.slots[slot].val {
                self.force(slot, activation, span);
            }
            slot += 1;
        }
        for check in &body.checks {
            self.check(check, Env { activation, frame: frames as u32 + check.frame });
        }
        let data = &mut self.out.records[record.index()];
        data.values = self.out.values.len() as u32;
        data.is_withdrawn = body.is_flawed || self.report.faults > faults;
        self.out.values.extend(self.slots[fields..frames].iter().map(|slot| match slot.val {
            Val::Stuck(Stuck::FieldBit, _) => Val::Unset,
            value => value,
        }));

        self.report.sites.pop();
        self.activations.pop();
        self.slots.truncate(fields);
    }

    /// The value of a record's slot, which is computed the first time it is needed.
    pub(super) fn force(&mut self, slot: usize, activation: u32, span: Span) -> Val {
        let pending = self.slots[slot];
        match pending.val {
            Val::Expr(expr) => {
                self.slots[slot].val = Val::Absent;
                let frame = self.activations[activation as usize].frames + pending.frame;
                let mut value = self.eval_node(expr, Env { activation, frame });
                if let Val::Bits(_) = value {
                    value = self.resolve_own_bits(slot, value, span);
                }
                self.slots[slot].val = value;
                value
            }
            Val::Absent => self.fail(span, "this value depends on itself"),
            value => value,
        }
    }

    pub(super) fn outer_variable(&mut self, slot: u32, env: Env) -> Val {
        let outer = self.activations[env.activation as usize].outer;
        let slot = (self.activations[outer as usize].frames + slot) as usize;
        let pending = self.slots[slot];
        let value = self.eval(pending.val, Env { activation: pending.frame, frame: 0 });
        self.slots[slot].val = value;
        value
    }

    /// A field as another field of the same record sees it: what is unset stays a reference.
    pub(super) fn own_field(&mut self, name: Sym, activation: u32, span: Span) -> Val {
        let Activation { shape, fields, .. } = self.activations[activation as usize];
        let Some(index) = self.shape(shape).position(name) else { return Val::Error };
        let slot = fields as usize + index;
        let value = match self.slots[slot].val {
            Val::Absent => Val::Absent,
            _ => self.force(slot, activation, span),
        };
        match value {
            Val::Unset | Val::Absent => {}
            Val::Bits(bits) if self.out.heap.list(bits).contains(&Val::Unset) => {}
            known => return known,
        }
        let text = self.out.symbols.name(name).to_owned();
        let reference = self.new_stuck(Stuck::Field, &text, &[], span);
        let Ty::Bits(width) = self.shape(shape).fields[index].ty else { return reference };
        let references = match self.own_bits.get(&slot) {
            Some(&known) => known,
            None => self.stuck_bits(reference, width, span),
        };
        match (value, references) {
            (Val::Bits(bits), Val::Bits(references)) => {
                let pairs = self.out.heap.list(bits).iter().zip(self.out.heap.list(references));
                let bits: Vec<Val> =
                    pairs.map(|(&bit, &named)| if bit == Val::Unset { named } else { bit }).collect();
                self.new_bits(&bits, span)
            }
            _ => *self.own_bits.entry(slot).or_insert(references),
        }
    }

    /// Lets one bit of a field be set to another, as in `let Inst{3} = Inst{4}`.
    fn resolve_own_bits(&mut self, slot: usize, value: Val, span: Span) -> Val {
        let (Val::Bits(bits), Some(Val::Bits(references))) = (value, self.own_bits.remove(&slot)) else {
            return value;
        };
        let (bits, references) = (self.out.heap.list(bits), self.out.heap.list(references));
        self.steps += (bits.len() * bits.len()) as u64 / 16;
        let source = |bit: &Val| {
            bits.get(references.iter().position(|other| other == bit)?).filter(|bit| **bit != Val::Unset)
        };
        let resolved: Vec<Val> = bits.iter().map(|bit| *source(bit).unwrap_or(bit)).collect();
        self.new_bits(&resolved, span)
    }

    /// `record.name`. `None` if the field has no value to give.
    pub(super) fn field_of(&mut self, record: RecordId, name: Sym, span: Span) -> Option<Val> {
        let data = self.out.records[record.index()];
        let index = self.shape(data.shape).position(name)?;
        if data.values != UNFINISHED {
            return Some(self.out.values[data.values as usize + index]);
        }
        let activation = self.activations.iter().rposition(|activation| activation.record == Some(record))?;
        Some(self.force(self.activations[activation].fields as usize + index, activation as u32, span))
    }

    pub(super) fn record_name(&mut self, env: Env) -> Val {
        let Some(record) = self.activations[env.activation as usize].record else { return Val::Error };
        Val::Str(self.name_of(record, self.out.records[record.index()].span))
    }

    pub(super) fn name_of(&mut self, record: RecordId, span: Span) -> StrId {
        self.symbol_text(self.out.records[record.index()].name, span)
    }

    pub fn symbol_text(&mut self, sym: Sym, span: Span) -> StrId {
        self.out.heap.new_str(self.out.symbols.name(sym), Origin::Computed(span), false)
    }

    pub(super) fn check(&mut self, check: &Check, env: Env) {
        if let Some(condition) = check.condition {
            let condition = self.eval(condition, env);
            match self.out.heap.as_int(condition) {
                Some(0) => {}
                Some(_) => return,
                None => return self.unresolved(condition, "the condition of this `assert`", check.span),
            }
        }
        let message = match self.eval(check.message, env) {
            Val::Error => return,
            Val::Str(text) => self.out.heap.str(text).chars().take(limits::MESSAGE_CHARS).collect(),
            Val::Record(record) => self.describe(record),
            other => self.quote(other),
        };
        self.error(match check.condition {
            Some(_) => Diagnostic::error(check.span, format!("assertion failed: {message}"))
                .label(check.span, "this is false"),
            None => Diagnostic::new(Severity::Note, check.span, message),
        });
    }
}

fn hash_all(heap: &Heap, values: &[Val], hasher: &mut FxHasher, steps: &mut u64) {
    for &value in values {
        *steps += 1;
        match value {
            Val::Str(text) => {
                *steps += u64::from(heap.strings[text.0 as usize].bytes.len / 64);
                hasher.write(heap.str(text).as_bytes());
            }
            Val::Record(id) => hasher.write_u32(id.0),
            Val::List(list) | Val::Bits(list) => hash_all(heap, heap.list(list), hasher, steps),
            Val::Dag(dag) => {
                for item in heap.dag(dag) {
                    hash_all(heap, &[item.value, item.name.map_or(Val::Unset, Val::Str)], hasher, steps);
                }
            }
            other => hasher.write_i64(heap.as_int(other).unwrap_or(-7)),
        }
    }
    hasher.write_usize(values.len());
}

fn all_same(heap: &Heap, a: &[Val], b: &[Val]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| same(heap, a, b))
}

/// Whether two values are equal but for where they were written.
fn same(heap: &Heap, a: Val, b: Val) -> bool {
    let is_code = |text: StrId| heap.strings[text.0 as usize].is_code;
    match (a, b) {
        _ if a == b => true,
        (Val::Str(a), Val::Str(b)) => heap.str(a) == heap.str(b) && is_code(a) == is_code(b),
        (Val::Long(_), Val::Long(_)) => heap.as_int(a) == heap.as_int(b),
        (Val::List(a), Val::List(b)) | (Val::Bits(a), Val::Bits(b)) => {
            all_same(heap, heap.list(a), heap.list(b))
        }
        (Val::Dag(a), Val::Dag(b)) => {
            let (a, b) = (heap.dag(a), heap.dag(b));
            let name = |name: Option<StrId>| name.map(|name| heap.str(name));
            a.len() == b.len()
                && a.iter().zip(b).all(|(a, b)| same(heap, a.value, b.value) && name(a.name) == name(b.name))
        }
        _ => false,
    }
}
