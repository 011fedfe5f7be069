//! Where each name is declared and used, for editors. It is only kept on request.

use rustc_hash::FxHashMap;

use super::RecordId;
use super::eval::Evaluator;
use super::shape::ShapeId;
use super::symbol::Sym;
use super::syntax::ast::Name;
#[cfg(feature = "lsp")]
use super::{Records, shape::Shape};
use crate::source::Span;

#[derive(Default)]
pub(crate) struct Index {
    pub declarations: Vec<Declaration>,
    pub uses: Vec<Use>,
    /// The class's name in each `Class<...>` whose record is known where it is written.
    pub instances: Vec<(Span, RecordId)>,
    /// The quoted name in each `include`, and its file's position among the sources.
    pub includes: Vec<(Span, usize)>,
    fields: FxHashMap<(ShapeId, Sym), Span>,
    pub(super) aliases: FxHashMap<Sym, Span>,
    pub(super) class_shapes: Vec<ShapeId>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "lsp"), expect(dead_code))]
pub(crate) struct Declaration {
    pub kind: Declared,
    pub name: Span,
    /// The whole statement, for those that an outline shows; otherwise the name.
    pub whole: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Declared {
    Class,
    Multiclass,
    Def,
    /// A `defvar` or `defset` of the top level.
    Global,
    Alias,
    Field,
    /// A template parameter, a loop's variable or an inner `defvar`.
    Local,
    /// An operand, result, attribute, region, successor or parameter.
    Part,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "lsp"), expect(dead_code))]
pub(crate) struct Use {
    pub at: Span,
    /// The [`Declaration::name`].
    pub of: Span,
}

impl Index {
    pub fn declare(&mut self, kind: Declared, name: Span, whole: Span) {
        self.declarations.push(Declaration { kind, name, whole });
    }

    /// Makes `new` the place of what a forward declaration at `old` announced.
    pub(super) fn complete(&mut self, old: Span, new: Span) {
        self.declarations.retain(|it| it.name != old);
        self.uses.iter_mut().filter(|it| it.of == old).for_each(|it| it.of = new);
        self.uses.push(Use { at: old, of: new });
    }
}

#[cfg(feature = "lsp")]
impl Index {
    /// The fields of the class with this name.
    pub fn fields<'r>(&self, records: &'r Records, class: &str) -> impl Iterator<Item = &'r str> + use<'r> {
        self.shape(records, class)
            .into_iter()
            .flat_map(|it| &it.fields)
            .map(|it| records.symbols.name(it.name))
    }

    /// A class and all that it derives from.
    pub fn ancestors<'r>(
        &self,
        records: &'r Records,
        class: &str,
    ) -> impl Iterator<Item = &'r str> + use<'r> {
        self.shape(records, class).into_iter().flat_map(|it| &it.classes).map(|&it| records.class_name(it))
    }

    fn shape<'r>(&self, records: &'r Records, class: &str) -> Option<&'r Shape> {
        records.shapes.get(self.class_shapes.get(records.class(class)?.0 as usize)?.0 as usize)
    }
}

impl Evaluator {
    pub fn note_declaration(&mut self, kind: Declared, name: Span, whole: Span) {
        if let Some(index) = &mut self.index {
            index.declare(kind, name, whole);
        }
    }

    pub fn note_use(&mut self, at: Span, of: Span) {
        if let Some(index) = &mut self.index {
            index.uses.push(Use { at, of });
        }
    }

    /// Notes a name as a field of `shape`. The first class that has it declares it, or else this does.
    pub fn note_field(&mut self, shape: ShapeId, name: Name) {
        let Some(index) = &mut self.index else { return };
        let classes = self.out.shapes[shape.0 as usize].classes.iter();
        let mut owners =
            classes.filter_map(|class| Some(self.classes.get(class.0 as usize)?.shape)).chain([shape]);
        match owners.find_map(|owner| index.fields.get(&(owner, name.sym))) {
            Some(&of) => index.uses.push(Use { at: name.span, of }),
            None => {
                index.fields.insert((shape, name.sym), name.span);
                index.declare(Declared::Field, name.span, name.span);
            }
        }
    }
}
