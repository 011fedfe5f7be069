//! Conversions between types, and the operations on single bits.

use super::{Evaluator, Fit, Node, Op, Typed};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::heap::{Stuck, Val};
use crate::tablegen::shape::Ty;

impl Evaluator {
    /// `value` as a `ty`, now if it is known and otherwise by an expression. `None` if it cannot be one.
    pub fn coerce(&mut self, value: Typed, ty: Ty) -> Option<Val> {
        let fit = self.fit(value.ty, ty);
        match value.val {
            // Even what is typed as `bits` may be a single `?`, which has to be spread.
            _ if fit == Fit::AsIs && !matches!(ty, Ty::Bits(_)) => Some(value.val),
            Val::Expr(_) | Val::Stuck(..) if fit == Fit::No => None,
            Val::Expr(_) | Val::Stuck(..) => {
                self.stack.push(value.val);
                Some(self.operation(Op::Convert, ty, self.stack.len() - 1, value.span))
            }
            known => self.convert(known, ty, value.span),
        }
    }

    /// The error for a `value` that is not what `place` needs.
    pub fn mismatch(&self, value: Typed, place: &str, wanted: &str) -> Diagnostic {
        let found = match value.val {
            Val::Int(_) | Val::Long(_) => format!("the number {}", self.quote(value.val)),
            Val::Record(id) if !self.out.get(id).is_anonymous() => {
                format!("the record `{}`, of type `{}`", self.quote(value.val), self.type_name(value.ty))
            }
            _ => format!("of type `{}`", self.type_name(value.ty)),
        };
        Diagnostic::error(value.span, format!("{place} must be {wanted}, but this is {found}"))
    }

    /// [`Evaluator::mismatch`] for one wanted type, with a hint where strings and records are mixed up.
    pub fn wrong_type(&mut self, mut value: Typed, place: &str, ty: Ty) -> Diagnostic {
        let mut wanted = ty;
        let mut place = place.to_owned();
        if let (Val::List(list), Some(element)) = (value.val, self.element_type(ty)) {
            let items = self.out.heap.list(list).to_vec();
            if let Some(at) = items.iter().position(|&item| self.convert(item, element, value.span).is_none())
            {
                value = Typed { val: items[at], ty: self.type_of(items[at]), span: value.span };
                (wanted, place) = (element, format!("element {at} of {place}"));
            }
        }
        let error = self.mismatch(value, &place, &format!("of type `{}`", self.type_name(wanted)));
        match value.val {
            Val::Str(text) if wanted.is_record() && self.out.def(self.out.heap.str(text)).is_some() => {
                error.help("remove the quotes to name the record")
            }
            Val::Record(_) if wanted == Ty::String => error.help("write a string in double quotes"),
            _ if self.element_type(wanted).is_some_and(|element| self.fit(value.ty, element) != Fit::No) => {
                error.help("put it in `[ ]` to make a list")
            }
            _ => error,
        }
    }

    pub(super) fn convert(&mut self, value: Val, ty: Ty, span: Span) -> Option<Val> {
        let heap = &mut self.out.heap;
        match (value, ty) {
            (Val::Unset, Ty::Bits(width)) => Some(self.new_bits(&vec![Val::Unset; width as usize], span)),
            (Val::Stuck(..), Ty::Bits(width)) => Some(self.stuck_bits(value, width, span)),
            (Val::Error | Val::Unset | Val::Stuck(..), _) | (_, Ty::Any) => Some(value),
            (Val::Str(_), Ty::String) | (Val::Dag(_), Ty::Dag) | (Val::Bit(_), Ty::Bit) => Some(value),
            (Val::Int(_) | Val::Long(_), Ty::Int) => Some(value),
            (Val::Bit(_) | Val::Bits(_) | Val::Int(_) | Val::Long(_), Ty::Number) => Some(value),
            (Val::Int(bit @ (0 | 1)), Ty::Bit) => Some(Val::Bit(bit as u32)),
            (Val::Bits(bits), Ty::Bit) => <[Val; 1]>::try_from(heap.list(bits)).ok().map(|[bit]| bit),
            (Val::Bits(bits), Ty::Bits(width)) => (heap.list(bits).len() == width as usize).then_some(value),
            (Val::Bit(_) | Val::Bits(_), Ty::Int) => heap.as_int(value).map(|number| heap.new_int(number)),
            (Val::Bit(_) | Val::Int(_) | Val::Long(_), Ty::Bits(width)) => {
                let number = heap.as_int(value)?;
                let fits = width >= 64 || number >> width == 0 || (width > 0 && number >> (width - 1) == -1);
                let bits: Vec<Val> = (0..width).map(|at| bit_of(number, at)).collect();
                fits.then(|| self.new_bits(&bits, span))
            }
            (Val::List(list), Ty::List(_)) => {
                let (element, items) = (self.element_type(ty)?, self.out.heap.lists[list.0 as usize].items);
                self.steps += u64::from(items.len);
                let mut changed: Option<Vec<Val>> = None;
                for (at, index) in items.range().enumerate() {
                    let item = self.out.heap.items[index];
                    let converted = self.convert(item, element, span)?;
                    if converted != item {
                        changed.get_or_insert_with(|| self.out.heap.list(list).to_vec())[at] = converted;
                    }
                }
                Some(changed.map_or(value, |items| self.new_list(&items, span)))
            }
            (Val::Record(id), _) => (self.fit(self.record_shape(id).ty, ty) == Fit::AsIs).then_some(value),
            _ => None,
        }
    }

    pub(super) fn new_bits(&mut self, bits: &[Val], span: Span) -> Val {
        match self.new_list(bits, span) {
            Val::List(list) => Val::Bits(list),
            error => error,
        }
    }

    /// `{a, b}`, where each operand is one bit or several.
    pub(super) fn join_bits(&mut self, base: usize, span: Span) -> Option<Val> {
        let mut bits = Vec::new();
        for index in (base..self.stack.len()).rev() {
            match self.stack[index] {
                Val::Bits(several) => bits.extend_from_slice(self.out.heap.list(several)),
                one => bits.push(self.convert(one, Ty::Bit, span)?),
            }
        }
        Some(self.new_bits(&bits, span))
    }

    /// `value{positions}`, with the positions from the least significant bit of the result.
    pub(super) fn slice_bits(&mut self, base: usize, span: Span) -> Option<Val> {
        let (heap, value) = (&self.out.heap, self.stack[base]);
        let bits = self.stack[base + 1..].iter().map(|&position| {
            let position = heap.as_int(position)? as usize;
            match value {
                Val::Bits(bits) => heap.list(bits).get(position).copied(),
                Val::Unset => Some(Val::Unset),
                _ => Some(bit_of(heap.as_int(value)?, position as u32)),
            }
        });
        let bits: Vec<Val> = bits.collect::<Option<_>>()?;
        Some(self.new_bits(&bits, span))
    }

    /// `let field{positions} = new`
    pub(super) fn set_bits(&mut self, node: &Node, base: usize) -> Option<Val> {
        let heap = &self.out.heap;
        let [Val::Bits(old), Val::Bits(new), ref positions @ ..] = self.stack[base..] else { return None };
        let mut bits = heap.list(old).to_vec();
        for (&position, &bit) in positions.iter().zip(heap.list(new)) {
            *bits.get_mut(heap.as_int(position)? as usize)? = bit;
        }
        Some(self.new_bits(&bits, node.span))
    }

    /// The bits of a stuck `value`, each of them stuck.
    pub(super) fn stuck_bits(&mut self, value: Val, width: u32, span: Span) -> Val {
        let whole = self.quote(value);
        let kind =
            if matches!(value, Val::Stuck(Stuck::Field, _)) { Stuck::FieldBit } else { Stuck::Operation };
        let bits: Vec<Val> =
            (0..width).map(|at| self.new_stuck(kind, &format!("{whole}{{{at}}}"), &[value], span)).collect();
        self.new_bits(&bits, span)
    }
}

fn bit_of(number: i64, position: u32) -> Val {
    Val::Bit((number >> position.min(63)) as u32 & 1)
}
