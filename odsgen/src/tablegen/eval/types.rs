//! How types relate: which fits where, and what two have in common.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Evaluator;
use crate::tablegen::RecordId;
use crate::tablegen::heap::Val;
use crate::tablegen::shape::{ClassId, Shape, ShapeId, Ty};
use crate::tablegen::symbol::Sym;

#[derive(Default)]
pub struct Types {
    elements: IndexSet<Ty, FxBuildHasher>,
    class_sets: IndexSet<Vec<ClassId>, FxBuildHasher>,
    common: FxHashMap<(Ty, Ty), Ty>,
}

/// Whether values of one type can be used as another.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    AsIs,
    /// After a conversion, which may fail for some values.
    Converted,
    No,
}

impl Ty {
    pub fn is_number(self) -> bool {
        matches!(self, Ty::Bit | Ty::Bits(_) | Ty::Int | Ty::Number)
    }

    pub fn is_record(self) -> bool {
        matches!(self, Ty::Class(_) | Ty::Classes(_))
    }
}

impl Evaluator {
    pub fn list_type(&mut self, element: Ty) -> Ty {
        Ty::List(self.types.elements.insert_full(element).0 as u32)
    }

    pub fn element_type(&self, list: Ty) -> Option<Ty> {
        match list {
            Ty::List(id) => Some(self.types.elements[id as usize]),
            Ty::Any => Some(Ty::Any),
            _ => None,
        }
    }

    /// The type of records that derive from all of `classes`.
    pub fn record_type(&mut self, mut classes: Vec<ClassId>) -> Ty {
        classes.sort_unstable();
        classes.dedup();
        let all = classes.clone();
        classes.retain(|&class| !all.iter().any(|&other| other != class && self.is_subclass(other, class)));
        match classes[..] {
            [class] => Ty::Class(class),
            _ => Ty::Classes(self.types.class_sets.insert_full(classes).0 as u32),
        }
    }

    pub fn classes_of<'a>(&'a self, ty: &'a Ty) -> &'a [ClassId] {
        match ty {
            Ty::Class(class) => std::slice::from_ref(class),
            Ty::Classes(set) => &self.types.class_sets[*set as usize],
            _ => &[],
        }
    }

    pub fn shape(&self, id: ShapeId) -> &Shape {
        &self.out.shapes[id.0 as usize]
    }

    pub fn record_shape(&self, id: RecordId) -> &Shape {
        self.shape(self.out.records[id.index()].shape)
    }

    pub fn class_shape(&self, class: ClassId) -> &Shape {
        self.shape(self.classes[class.0 as usize].shape)
    }

    fn is_subclass(&self, class: ClassId, base: ClassId) -> bool {
        class.0 == base.0 || self.class_shape(class).has_class(base)
    }

    fn derives(&self, ty: Ty, base: ClassId) -> bool {
        self.classes_of(&ty).iter().any(|&class| self.is_subclass(class, base))
    }

    pub fn field_type(&self, ty: Ty, name: Sym) -> Option<Ty> {
        self.classes_of(&ty).iter().find_map(|&class| self.class_shape(class).field_type(name))
    }

    pub fn fit(&self, from: Ty, to: Ty) -> Fit {
        let as_is_if = |fits| if fits { Fit::AsIs } else { Fit::No };
        match (from, to) {
            (Ty::String, Ty::String) | (_, Ty::Any) => Fit::AsIs,
            (Ty::Class(class), Ty::Class(base)) => as_is_if(self.is_subclass(class, base)),
            _ if from == to => Fit::AsIs,
            (Ty::Any, _) => Fit::Converted,
            (Ty::List(from), Ty::List(to)) => {
                self.fit(self.types.elements[from as usize], self.types.elements[to as usize])
            }
            (Ty::Bit, Ty::Bits(width)) | (Ty::Bits(width), Ty::Bit) if width != 1 => Fit::No,
            (Ty::Bits(_), Ty::Bits(_)) => Fit::No,
            _ if from.is_number() && to.is_number() => Fit::Converted,
            _ if from.is_record() && to.is_record() => {
                as_is_if(self.classes_of(&to).iter().all(|&base| self.derives(from, base)))
            }
            _ => Fit::No,
        }
    }

    /// The narrowest type that holds the values of both.
    pub fn common_type(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        match (a, b) {
            _ if a == b => Some(a),
            (Ty::Any, other) | (other, Ty::Any) => Some(other),
            (Ty::List(_), Ty::List(_)) => {
                let element = self.common_type(self.element_type(a)?, self.element_type(b)?)?;
                Some(self.list_type(element))
            }
            _ if a.is_number() && b.is_number() => Some(Ty::Number),
            _ if a.is_record() && b.is_record() => Some(self.common_classes(a, b)),
            _ => None,
        }
    }

    fn common_classes(&mut self, a: Ty, b: Ty) -> Ty {
        if self.fit(b, a) == Fit::AsIs {
            return a;
        }
        if let Some(&known) = self.types.common.get(&(a, b)) {
            return known;
        }
        let ancestors = self.classes_of(&a).iter().flat_map(|&class| &self.class_shape(class).classes);
        let common = self.record_type(ancestors.copied().filter(|&base| self.derives(b, base)).collect());
        self.types.common.insert((a, b), common);
        common
    }

    /// The type that `value` shows by itself.
    pub fn type_of(&mut self, value: Val) -> Ty {
        match value {
            Val::Bit(_) => Ty::Bit,
            Val::Int(_) | Val::Long(_) => Ty::Int,
            Val::Str(_) => Ty::String,
            Val::Bits(bits) => Ty::Bits(self.out.heap.list(bits).len() as u32),
            Val::Dag(_) => Ty::Dag,
            Val::Record(id) => self.record_shape(id).ty,
            Val::List(list) => {
                let mut element = Ty::Any;
                for index in self.out.heap.lists[list.0 as usize].items.range() {
                    self.steps += 1;
                    let next = self.type_of(self.out.heap.items[index]);
                    element = self.common_type(element, next).unwrap_or(element);
                }
                self.list_type(element)
            }
            _ => Ty::Any,
        }
    }

    /// `ty` as it is written in TableGen.
    pub fn type_name(&self, mut ty: Ty) -> String {
        let mut lists = 0;
        let innermost = loop {
            break match ty {
                Ty::List(element) => {
                    (ty, lists) = (self.types.elements[element as usize], lists + 1);
                    continue;
                }
                Ty::Any => "?".into(),
                Ty::Bit => "bit".into(),
                Ty::Bits(width) => format!("bits<{width}>"),
                Ty::Int | Ty::Number => "int".into(),
                Ty::String => "string".into(),
                Ty::Dag => "dag".into(),
                Ty::Class(class) => self.out.class_name(class).into(),
                Ty::Classes(_) => {
                    let names: Vec<_> =
                        self.classes_of(&ty).iter().map(|&class| self.out.class_name(class)).collect();
                    if names.is_empty() { "record".into() } else { names.join(" + ") }
                }
            };
        };
        format!("{}{innermost}{}", "list<".repeat(lists), ">".repeat(lists))
    }
}
