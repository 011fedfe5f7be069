//! Values other than `!` operators.

use smallvec::SmallVec;

use super::{Lowerer, Mode};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::eval::{Fit, Op, Typed};
use crate::tablegen::heap::{DagItem, Val};
use crate::tablegen::limits;
use crate::tablegen::shape::{ShapeId, Ty};
use crate::tablegen::syntax::ast::{ClassRef, DagArg, Expr, ExprKind, Name, Range, Type};
use crate::tablegen::syntax::token::Operator;

impl Lowerer {
    pub(super) fn value(&mut self, expr: &Expr) -> Typed {
        self.value_in(expr, Mode::Value)
    }

    pub(super) fn value_in(&mut self, expr: &Expr, mode: Mode) -> Typed {
        let span = expr.span;
        match &expr.kind {
            &ExprKind::Literal(val) => Typed { val, ty: self.ev.type_of(val), span },
            &ExprKind::Name(sym) => self.name(sym, span, mode),
            ExprKind::Strings(pieces) => Typed { val: self.ev.join(pieces, span), ty: Ty::String, span },
            ExprKind::Bits(items) => self.bits(items, span),
            ExprKind::List(items, element) => self.list(items, *element, span),
            ExprKind::Dag(items) => self.dag(items, span),
            ExprKind::Instance(class) => self.instance(class, span),
            ExprKind::Operator(operator, ty, operands) => self.operator(*operator, *ty, operands, span),
            ExprKind::Paste(pieces) => self.paste(pieces, mode, span),
            ExprKind::Field(record, name) => self.access(record, *name, mode, span),
            ExprKind::BitSlice(value, ranges) => self.bit_slice(value, ranges, mode, span),
            ExprKind::ListElement(list, index) => {
                let (list, index) = (self.value_in(list, mode), self.value(index));
                let element = self.element_type(list, "what is indexed");
                if let Ty::List(_) = index.ty {
                    let operands = [list.val, self.index_range(index, None)];
                    return self.apply(Op::ListSlice, &operands, list.ty, span);
                }
                let operands = [list.val, self.expect(index, Ty::Int, "an index")];
                self.apply(Op::ListElement, &operands, element, span)
            }
            ExprKind::ListSlice(list, ranges) => {
                let list = self.value_in(list, mode);
                self.element_type(list, "what is sliced");
                let operands = [list.val, self.indices(ranges, span).val];
                self.apply(Op::ListSlice, &operands, list.ty, span)
            }
        }
    }

    /// `op` on the top of the stack from `base` on, giving a `ty`.
    pub(super) fn finish(&mut self, op: Op, base: usize, ty: Ty, span: Span) -> Typed {
        let val = self.ev.operation(op, ty, base, span);
        self.typed(val, ty, span)
    }

    pub(super) fn apply(&mut self, op: Op, operands: &[Val], ty: Ty, span: Span) -> Typed {
        let base = self.ev.stack.len();
        self.ev.stack.extend_from_slice(operands);
        self.finish(op, base, ty, span)
    }

    /// A known value may tell more than the static type `ty` does.
    pub(super) fn typed(&mut self, val: Val, ty: Ty, span: Span) -> Typed {
        let ty = match (val, ty) {
            (Val::Error, _) => Ty::Any,
            (Val::Record(_), _) | (Val::Bit(_) | Val::Bits(_) | Val::Int(_), Ty::Number) => {
                self.ev.type_of(val)
            }
            _ => ty,
        };
        Typed { val, ty, span }
    }

    /// Checks that `value` can be read as a `ty`, without converting it.
    pub(super) fn expect(&mut self, value: Typed, ty: Ty, place: impl std::fmt::Display) -> Val {
        if self.ev.fit(value.ty, ty) != Fit::No {
            return value.val;
        }
        self.ev.coerce_or_report(value, ty, |_| place.to_string())
    }

    pub(super) fn mismatch(&mut self, value: Typed, place: impl std::fmt::Display, wanted: &str) -> Typed {
        self.fail(self.ev.mismatch(value, &place.to_string(), wanted))
    }

    pub(super) fn element_type(&mut self, list: Typed, place: impl std::fmt::Display) -> Ty {
        self.ev.element_type(list.ty).unwrap_or_else(|| self.mismatch(list, place, "a list").ty)
    }

    /// Widens `ty` to hold `next` too.
    pub(super) fn widen(&mut self, ty: &mut Ty, next: Typed, place: impl std::fmt::Display) -> Val {
        let Some(common) = self.ev.common_type(*ty, next.ty) else {
            let wanted = if ty.is_record() {
                "a record".into()
            } else {
                format!("of type `{}`", self.ev.type_name(*ty))
            };
            return self.mismatch(next, place, &format!("{wanted} like the one before")).val;
        };
        *ty = common;
        next.val
    }

    fn list(&mut self, items: &[Expr], element: Option<&Type>, span: Span) -> Typed {
        let declared = element.map(|ty| self.ty(ty));
        let (base, mut element) = (self.ev.stack.len(), declared.unwrap_or(Ty::Any));
        for item in items {
            let item = self.value(item);
            let val = match declared {
                Some(ty) => self.ev.coerce_or_report(item, ty, |_| "an element of this list".into()),
                None => self.widen(&mut element, item, "an element of this list"),
            };
            self.ev.stack.push(val);
        }
        let ty = self.list_type(element, span);
        self.finish(Op::List, base, ty, span)
    }

    fn bits(&mut self, items: &[Expr], span: Span) -> Typed {
        let (base, mut width, mut is_width_known) = (self.ev.stack.len(), 0, true);
        for item in items {
            let item = self.value(item);
            let ty = if matches!(item.ty, Ty::Bits(_) | Ty::Number) { item.ty } else { Ty::Bit };
            let val = self.ev.coerce_or_report(item, ty, |_| "an element of `{ }`".into());
            self.ev.stack.push(val);
            width += if let Ty::Bits(several) = ty { several as usize } else { 1 };
            is_width_known &= ty != Ty::Number;
        }
        if width > limits::BITS {
            self.ev.refuse(span, "this has more bits than", limits::BITS);
        }
        self.finish(Op::Bits, base, if is_width_known { Ty::Bits(width as u32) } else { Ty::Number }, span)
    }

    fn dag(&mut self, items: &[DagArg], span: Span) -> Typed {
        let items = items.iter().map(|item| DagItem {
            value: self.value(&item.value).val,
            name: item.name,
            span: item.span,
        });
        let items: SmallVec<[DagItem; 8]> = items.collect();
        let val = match self.ev.new_dag(&items, span) {
            Val::Dag(template) if items.iter().any(|item| item.value.is_expr()) => {
                self.ev.leaf(Op::Dag(template), span)
            }
            constant => constant,
        };
        Typed { val, ty: Ty::Dag, span }
    }

    fn instance(&mut self, class_ref: &ClassRef, span: Span) -> Typed {
        let base = self.ev.stack.len();
        let Some(class) = self.class_with_args(class_ref) else {
            return self.typed(Val::Error, Ty::Any, span);
        };
        if self.class != Some(class) {
            let instance = self.finish(Op::Instance(class), base, Ty::Class(class), span);
            if let (Some(index), Val::Record(record)) = (&mut self.ev.index, instance.val) {
                index.instances.push((class_ref.name.span, record));
            }
            return instance;
        }
        // The class is not complete yet.
        self.outermost_read = 0;
        Typed { val: self.ev.node(Op::Instance(class), Ty::Any, base, span), ty: Ty::Class(class), span }
    }

    fn paste(&mut self, pieces: &[Expr], mode: Mode, span: Span) -> Typed {
        let first = self.value_in(&pieces[0], mode);
        let (base, is_list) = (self.ev.stack.len(), matches!(first.ty, Ty::List(_)));
        let mut ty = if is_list { first.ty } else { Ty::String };
        for (index, piece) in pieces.iter().enumerate() {
            let mode = if is_list { Mode::Value } else { Mode::Text };
            let piece = if index == 0 { first } else { self.value_in(piece, mode) };
            let val = match piece.ty {
                _ if is_list => self.widen(&mut ty, piece, "what `#` joins to a list"),
                _ if first.val == Val::Error => Val::Error,
                _ => self.stringify(piece),
            };
            self.ev.stack.push(val);
        }
        self.finish(
            Op::Operator(if is_list { Operator::ListConcat } else { Operator::StrConcat }),
            base,
            ty,
            span,
        )
    }

    fn stringify(&mut self, value: Typed) -> Val {
        match value.ty {
            Ty::String => value.val,
            Ty::List(_) | Ty::Dag => {
                self.mismatch(value, "what `#` joins to a string", "a string, a number or a record").val
            }
            _ => self.apply(Op::Operator(Operator::Cast), &[value.val], Ty::String, value.span).val,
        }
    }

    fn access(&mut self, base: &Expr, name: Name, mode: Mode, span: Span) -> Typed {
        let record = self.value_in(base, mode);
        let ty = match record.val {
            Val::Error => return record,
            Val::Record(id) => self.ev.record_shape(id).field_type(name.sym),
            _ => self.ev.field_type(record.ty, name.sym),
        };
        if let Some(ty) = ty {
            if self.ev.index.is_some() {
                let mut shapes = self.shapes_of(record).into_iter();
                let owner = shapes.find(|&shape| self.ev.shape(shape).position(name.sym).is_some());
                owner.into_iter().for_each(|shape| self.ev.note_field(shape, name));
            }
            return self.apply(Op::Access(name.sym), &[record.val], ty, span);
        }
        match (record.val, record.ty) {
            (_, Ty::Any) if self.ev.report.errors > 0 => {}
            (Val::Record(id), _) if !self.ev.out.get(id).is_anonymous() => {
                let owner = format!("`{}`", self.ev.quote(record.val));
                self.ev.no_such_field(name, &owner, &[self.ev.out.records[id.index()].shape]);
            }
            (_, ty) if ty.is_record() => {
                let shapes = self.shapes_of(record);
                self.ev.no_such_field(name, &format!("`{}`", self.ev.type_name(ty)), &shapes);
            }
            _ => {
                let mut error = self.ev.mismatch(record, "what stands before `.`", "a record");
                if mode == Mode::Text && matches!(base.kind, ExprKind::Name(_)) {
                    error = error
                        .help("after `#`, the name of a record stands for its own text; use `!strconcat`");
                }
                self.ev.error(error);
            }
        }
        self.typed(Val::Error, Ty::Any, span)
    }

    /// The shapes that have the fields which a record is known to have.
    fn shapes_of(&self, record: Typed) -> Vec<ShapeId> {
        match record.val {
            Val::Record(id) => vec![self.ev.out.records[id.index()].shape],
            _ => {
                self.ev.classes_of(&record.ty).iter().map(|it| self.ev.classes[it.0 as usize].shape).collect()
            }
        }
    }

    fn bit_slice(&mut self, value: &Expr, ranges: &[Range], mode: Mode, span: Span) -> Typed {
        let value = self.value_in(value, mode);
        let width = match value.ty {
            Ty::Bits(width) => width,
            Ty::Int => 64,
            Ty::Number | Ty::Any => u32::MAX,
            _ => return self.mismatch(value, "what stands before `{`", "`bits` or an `int`"),
        };
        let Some(positions) = self.bit_positions(ranges) else {
            return self.typed(Val::Error, Ty::Any, span);
        };
        if let Some(beyond) = positions.iter().find(|&&position| position >= width) {
            return self.fail(Diagnostic::error(
                span,
                format!("there is no bit {beyond} in a value of {width} bits"),
            ));
        }
        let operands: Vec<Val> =
            [value.val].into_iter().chain(positions.iter().map(|&at| Val::Int(at as i32))).collect();
        self.apply(Op::BitSlice, &operands, Ty::Bits(positions.len() as u32), span)
    }

    /// The positions that `ranges` name, from the last written.
    pub(super) fn bit_positions(&mut self, ranges: &[Range]) -> Option<Vec<u32>> {
        let [first, ..] = ranges else { return Some(Vec::new()) };
        let span = first.first.span;
        let positions = match self.indices(ranges, span).val {
            Val::Error => return None,
            Val::List(list) => {
                self.ev.out.heap.list(list).iter().rev().map(as_position).collect::<Option<Vec<_>>>()
            }
            _ => None,
        };
        let positions = positions.filter(|positions| positions.len() <= limits::BITS);
        if positions.is_none() {
            self.ev.fail(span, format!("the positions of bits must be constants from 0 to {}", limits::BITS));
        }
        positions
    }

    /// The `list<int>` that indices, ranges and lists of indices make up.
    pub(super) fn indices(&mut self, ranges: &[Range], span: Span) -> Typed {
        let (base, ty) = (self.ev.stack.len(), self.ev.list_type(Ty::Int));
        for range in ranges {
            let first = self.value(&range.first);
            let part = self.index_range(first, range.last.as_ref());
            self.ev.stack.push(part);
        }
        self.finish(Op::Operator(Operator::ListConcat), base, ty, span)
    }

    pub(super) fn index_range(&mut self, first: Typed, last: Option<&Expr>) -> Val {
        let ty = self.ev.list_type(Ty::Int);
        if let (Ty::List(_), None) = (first.ty, last) {
            return self.expect(first, ty, "a list of indices");
        }
        let start = self.expect(first, Ty::Int, "an index");
        let (end, span) = last.map_or((start, first.span), |last| {
            let last = self.value(last);
            (self.expect(last, Ty::Int, "the end of a range"), first.span.to(last.span))
        });
        self.apply(Op::Inclusive, &[start, end], ty, span).val
    }
}

fn as_position(index: &Val) -> Option<u32> {
    let Val::Int(index) = *index else { return None };
    u32::try_from(index).ok()
}
