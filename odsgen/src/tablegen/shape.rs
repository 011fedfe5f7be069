//! Types, and the shapes that records with the same classes and fields share.

use rustc_hash::FxHashMap;

use super::symbol::Sym;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub u32);

/// The default is the shape with no classes and no fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShapeId(pub u32);

/// The type of an expression or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// Fits everything: the type of `?`, of the elements of `[]`, and of what had an error.
    Any,
    Bit,
    Bits(u32),
    Int,
    /// Any of `bit`, `bits` and `int`, as from an `!if` whose arms differ.
    Number,
    String,
    Dag,
    /// A list of the interned element type.
    List(u32),
    Class(ClassId),
    /// A record of all the classes in an interned set, which has any size but one.
    Classes(u32),
}

#[derive(Clone, Copy)]
pub struct FieldDecl {
    pub name: Sym,
    pub ty: Ty,
    /// Declared with the `field` keyword, so it may stay unresolved.
    pub lenient: bool,
}

/// The classes and the fields of a record, without the values.
#[derive(Clone)]
pub struct Shape {
    pub fields: Vec<FieldDecl>,
    /// Every class, each after its own parents.
    pub classes: Vec<ClassId>,
    /// The type of a record of this shape.
    pub ty: Ty,
    /// Positions of the fields after the first [`SCANNED`].
    overflow: FxHashMap<Sym, u32>,
}

/// Up to this many fields, a scan is faster than a hash table.
const SCANNED: usize = 64;

impl Shape {
    pub fn new(ty: Ty) -> Self {
        Shape { fields: Vec::new(), classes: Vec::new(), ty, overflow: FxHashMap::default() }
    }

    pub fn position(&self, name: Sym) -> Option<usize> {
        // A plain loop, because macros are built unoptimised.
        let fields = self.fields.as_slice();
        let scanned = if fields.len() < SCANNED { fields.len() } else { SCANNED };
        let mut index = 0;
        while index < scanned {
            if fields[index].name.0 == name.0 {
                return Some(index);
            }
            index += 1;
        }
        if scanned < SCANNED { None } else { self.overflow.get(&name).map(|&index| index as usize) }
    }

    pub fn field_type(&self, name: Sym) -> Option<Ty> {
        Some(self.fields[self.position(name)?].ty)
    }

    pub fn has_class(&self, class: ClassId) -> bool {
        let mut rest = self.classes.as_slice();
        while let [before @ .., last] = rest {
            if last.0 == class.0 {
                return true;
            }
            rest = before;
        }
        false
    }

    pub fn push(&mut self, field: FieldDecl) {
        if self.fields.len() >= SCANNED {
            self.overflow.insert(field.name, self.fields.len() as u32);
        }
        self.fields.push(field);
    }
}
