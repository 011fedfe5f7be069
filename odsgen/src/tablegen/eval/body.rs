//! The compiled form of a class or `def`, and how inheriting and `let` build it.

use std::rc::Rc;

use super::{Evaluator, Op, Slot, Typed};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::heap::Val;
use crate::tablegen::limits;
use crate::tablegen::shape::{ClassId, FieldDecl, Shape, ShapeId, Ty};
use crate::tablegen::syntax::ast::Name;

pub struct Class {
    pub span: Span,
    pub params: Rc<[Param]>,
    /// While the class is being defined, this grows and `body` is still the empty one.
    pub shape: ShapeId,
    pub body: Rc<Body>,
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: Name,
    pub ty: Ty,
    pub has_default: bool,
}

/// An `assert`, or with no condition a `dump`.
#[derive(Clone, Copy)]
pub struct Check {
    pub condition: Option<Val>,
    pub message: Val,
    pub frame: u32,
    pub span: Span,
}

/// `let name{bits} = value`
#[derive(Clone)]
pub struct Let {
    pub name: Name,
    /// The positions to set, from the value's least significant bit; none for the whole field.
    pub bits: Vec<u32>,
    pub value: Typed,
}

/// A class or `def` with everything that it inherits, flattened.
#[derive(Clone, Default)]
pub struct Body {
    pub shape: ShapeId,
    pub(super) fields: Vec<Slot>,
    /// One frame for each class: the own variables, starting with the template arguments, with the
    /// frames of the parents among them.
    pub(super) frames: Vec<Slot>,
    pub checks: Vec<Check>,
    /// Where the spans of the fields start in `Records::field_spans`.
    pub(super) field_spans: u32,
    /// The shape and the spans are shared with a parent until they change.
    owns_shape: bool,
    owns_spans: bool,
    /// A parent is missing after an error, so nothing is known of the fields.
    pub is_broken: bool,
    /// It has had an error, so its records are not what their author meant.
    pub is_flawed: bool,
}

impl Body {
    /// Adds a variable of the body's own frame.
    pub fn add_slot(&mut self, val: Val) -> u32 {
        self.frames.push(Slot { val, frame: 0 });
        self.frames.len() as u32 - 1
    }

    /// A copy that can be changed without changing this one.
    pub(super) fn fork(&self) -> Body {
        Body { owns_shape: false, owns_spans: false, ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.frames.is_empty() && self.checks.is_empty()
    }
}

impl Evaluator {
    /// The shape of `body`, which from now on only it has.
    fn own_shape(&mut self, body: &mut Body) -> &mut Shape {
        if !std::mem::replace(&mut body.owns_shape, true) {
            let shape = self.shape(body.shape).clone();
            self.other_bytes +=
                size_of::<Shape>() + size_of_val(&shape.fields[..]) + size_of_val(&shape.classes[..]);
            self.out.shapes.push(shape);
            body.shape = ShapeId(self.out.shapes.len() as u32 - 1);
        }
        &mut self.out.shapes[body.shape.0 as usize]
    }

    /// Makes `body` that of `class`, and returns the shape that its fields will be added to.
    pub fn name_shape(&mut self, body: &mut Body, class: ClassId) -> ShapeId {
        let shape = self.own_shape(body);
        shape.ty = Ty::Class(class);
        shape.classes.push(class);
        body.shape
    }

    /// Counts a body that is kept, against the limit on memory.
    pub fn retain(&mut self, body: &Body, span: Span) {
        self.other_bytes +=
            size_of_val(&body.fields[..]) + size_of_val(&body.frames[..]) + size_of_val(&body.checks[..]);
        self.has_room(span);
    }

    /// Sets a field, or adds one if `index` is the next. Only one body is built at a time, so its
    /// spans can grow at the end of the arena.
    fn store(&mut self, body: &mut Body, index: usize, slot: Slot, span: Span) {
        let spans = &mut self.out.field_spans;
        if !std::mem::replace(&mut body.owns_spans, true) {
            let shared = std::mem::replace(&mut body.field_spans, spans.len() as u32) as usize;
            spans.extend_from_within(shared..shared + body.fields.len());
        }
        if index == body.fields.len() {
            body.fields.push(slot);
            spans.push(span);
        } else {
            body.fields[index] = slot;
            spans[body.field_spans as usize + index] = span;
        }
    }

    /// Makes `class` a parent of `body`. An argument that is [`Val::Absent`] takes its default.
    pub fn inherit(&mut self, body: &mut Body, class: ClassId, args: &[Val], span: Span) {
        let parent = Rc::clone(&self.classes[class.0 as usize].body);
        let (own, inherited) = (self.shape(body.shape), self.shape(parent.shape));
        if own.has_class(class) {
            self.fail(span, format!("this already derives from `{}`", self.out.class_name(class)));
            return;
        }
        if own.classes.len() + inherited.classes.len() > limits::ANCESTORS {
            self.refuse(span, "this has more base classes than", limits::ANCESTORS);
            return;
        }
        let base = body.frames.len() as u32;
        let shifted = |slot: &Slot| Slot { val: slot.val, frame: slot.frame + base };
        let extend = |slots: &mut Vec<Slot>, inherited: &[Slot]| match base {
            0 => slots.extend_from_slice(inherited),
            _ => slots.extend(inherited.iter().map(shifted)),
        };
        extend(&mut body.frames, &parent.frames);
        for (slot, &val) in body.frames[base as usize..].iter_mut().zip(args) {
            if !matches!(val, Val::Absent) {
                *slot = Slot { val, frame: 0 };
            }
        }
        body.checks.extend(parent.checks.iter().map(|check| Check { frame: check.frame + base, ..*check }));
        body.is_broken |= parent.is_broken;
        body.is_flawed |= parent.is_flawed;
        if body.shape == ShapeId::default() {
            extend(&mut body.fields, &parent.fields);
            (body.shape, body.field_spans) = (parent.shape, parent.field_spans);
            return;
        }
        self.merge_shapes(body, parent.shape);
        for (from, slot) in parent.fields.iter().enumerate() {
            let FieldDecl { name, ty, .. } = self.shape(parent.shape).fields[from];
            let Some(index) = self.shape(body.shape).position(name) else { continue };
            let (mut slot, wanted) = (shifted(slot), self.shape(body.shape).fields[index].ty);
            if ty != wanted {
                let value = Typed { val: slot.val, ty, span };
                let place = |this: &Self| format!("the inherited field `{}`", this.out.symbols.name(name));
                slot.val = self.coerce_or_report(value, wanted, place);
            }
            self.store(body, index, slot, self.out.field_spans[parent.field_spans as usize + from]);
        }
    }

    fn merge_shapes(&mut self, body: &mut Body, parent: ShapeId) {
        let key = (body.shape, parent);
        if let Some(&merged) = self.merged_shapes.get(&key) {
            (body.shape, body.owns_shape) = (merged, false);
            return;
        }
        let parent = self.shape(parent).clone();
        let classes = [self.classes_of(&self.shape(body.shape).ty), self.classes_of(&parent.ty)].concat();
        let ty = self.record_type(classes);
        let shape = self.own_shape(body);
        shape.ty = ty;
        shape.classes.extend(parent.classes);
        for field in parent.fields {
            if shape.position(field.name).is_none() {
                shape.push(field);
            }
        }
        self.merged_shapes.insert(key, body.shape);
        body.owns_shape = false;
    }

    /// Adds an unset field. One that is already there keeps its type, and loses its value.
    pub fn declare(&mut self, body: &mut Body, field: FieldDecl, span: Span) {
        let index = self.shape(body.shape).position(field.name).unwrap_or_else(|| {
            self.own_shape(body).push(field);
            body.fields.len()
        });
        self.note_field(body.shape, Name { sym: field.name, span });
        let unset = self.convert(Val::Unset, self.shape(body.shape).fields[index].ty, span);
        self.store(body, index, Slot { val: unset.unwrap_or(Val::Unset), frame: 0 }, span);
    }

    pub fn assign(&mut self, body: &mut Body, assignment: &Let) {
        let Let { name, ref bits, value } = *assignment;
        let shape = self.shape(body.shape);
        let Some(index) = shape.position(name.sym) else {
            if !body.is_broken {
                self.no_such_field(name, "this record", &[body.shape]);
            }
            return;
        };
        let ty = shape.fields[index].ty;
        self.note_field(body.shape, name);
        let place = |this: &Self| format!("the field `{}`", this.out.symbols.name(name.sym));
        let val = if !bits.is_empty() {
            self.assign_bits(body, index, assignment)
        } else if self.plain_field(value.val) == Some(name.sym) {
            self.fail(value.span, format!("{} cannot be set to itself", place(self)))
        } else {
            self.coerce_or_report(value, ty, place)
        };
        self.store(body, index, Slot { val, frame: 0 }, name.span);
    }

    fn assign_bits(&mut self, body: &mut Body, index: usize, Let { name, bits, value }: &Let) -> Val {
        let text = self.out.symbols.name(name.sym);
        let Ty::Bits(width) = self.shape(body.shape).fields[index].ty else {
            return self.fail(
                name.span,
                format!("the field `{text}` is not of a `bits` type, so it is set as a whole"),
            );
        };
        let mut is_set = vec![false; width as usize];
        for &bit in bits {
            match is_set.get_mut(bit as usize).map(|is_set| std::mem::replace(is_set, true)) {
                Some(false) => {}
                Some(true) => return self.fail(name.span, format!("this sets bit {bit} of `{text}` twice")),
                None => {
                    return self
                        .fail(name.span, format!("`{text}` has no bit {bit}: it is a `bits<{width}>`"));
                }
            }
        }
        let new =
            self.coerce_or_report(*value, Ty::Bits(bits.len() as u32), |_| "the value of these bits".into());
        let mut old = body.fields[index].val;
        if old.is_expr() {
            body.frames.push(body.fields[index]);
            old = self.leaf(Op::Local(body.frames.len() as u32 - 1), name.span);
        }
        let base = self.stack.len();
        self.stack.extend([old, new].into_iter().chain(bits.iter().map(|&bit| Val::Int(bit as i32))));
        self.operation(Op::SetBits, Ty::Any, base, name.span)
    }

    pub fn coerce_or_report(&mut self, value: Typed, ty: Ty, place: impl FnOnce(&Self) -> String) -> Val {
        self.coerce(value, ty).unwrap_or_else(|| {
            let error = self.wrong_type(value, &place(self), ty);
            self.error(error)
        })
    }

    pub fn no_such_field(&mut self, name: Name, owner: &str, shapes: &[ShapeId]) -> Val {
        let text = self.out.symbols.name(name.sym);
        let fields = shapes.iter().flat_map(|&shape| &self.shape(shape).fields);
        let error = Diagnostic::error(name.span, format!("{owner} has no field `{text}`"))
            .suggest(text, fields.map(|field| self.out.symbols.name(field.name)));
        self.error(error)
    }
}
