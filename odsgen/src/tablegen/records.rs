//! Evaluated records, as back ends read them.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::heap::{Heap, Val};
use super::shape::{ClassId, Shape, ShapeId};
use super::symbol::{Sym, SymMap, Symbols};
use super::{Dag, List, Text, Value};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// A record without the borrow of its [`Records`]. Ids follow the order of definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub(super) u32);

impl RecordId {
    /// A dense number, for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct RecordData {
    pub name: Sym,
    pub span: Span,
    pub shape: ShapeId,
    /// Where the fields start in [`Records::values`].
    pub values: u32,
    /// Where the fields start in [`Records::field_spans`].
    pub field_spans: u32,
    pub is_anonymous: bool,
    pub is_withdrawn: bool,
}

/// Every record that some TableGen source defines.
#[derive(Default)]
pub struct Records {
    pub(super) heap: Heap,
    pub(super) symbols: Symbols,
    pub(super) records: Vec<RecordData>,
    pub(super) values: Vec<Val>,
    pub(super) field_spans: Vec<Span>,
    pub(super) shapes: Vec<Shape>,
    pub(super) class_names: Vec<Sym>,
    pub(super) class_by_name: SymMap<ClassId>,
    pub(super) def_by_name: SymMap<RecordId>,
    pub(super) notes: Vec<Diagnostic>,
    /// The names that an error may have kept from being defined.
    pub(super) lost_names: rustc_hash::FxHashSet<String>,
    pub(super) file_starts: Vec<u32>,
    /// The places that have changed records since they were evaluated, with those records.
    pub(super) edits: rustc_hash::FxHashMap<Span, Vec<RecordId>>,
}

impl Records {
    /// Every record, anonymous ones too, in source order.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        (0..self.records.len() as u32).map(|index| self.get(RecordId(index)))
    }

    /// The records that derive from `class`, in source order.
    pub fn derived_from<'r>(&'r self, class: &str) -> impl Iterator<Item = Record<'r>> + Clone + use<'r> {
        let class = self.class(class);
        let derives = |shape: &Shape| class.is_some_and(|class| shape.has_class(class));
        let shapes: Vec<bool> = self.shapes.iter().map(derives).collect();
        self.defs().filter(move |record| shapes[record.data().shape.0 as usize] && !record.is_withdrawn())
    }

    /// The record with this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        Some(self.get(self.def_by_name.get(self.symbols.get(name)?)?))
    }

    /// The record with this id.
    pub fn get(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }

    /// The names of all the classes, in source order.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.class_names.iter().map(|&name| self.symbols.name(name))
    }

    /// What `dump` statements printed.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    pub(super) fn class(&self, name: &str) -> Option<ClassId> {
        self.class_by_name.get(self.symbols.get(name)?)
    }

    pub(super) fn class_name(&self, class: ClassId) -> &str {
        self.symbols.name(self.class_names[class.0 as usize])
    }

    pub(super) fn same_file(&self, a: Span, b: Span) -> bool {
        let file = |span: Span| self.file_starts.partition_point(|&start| start <= span.start);
        file(a) == file(b)
    }
}

/// A `def`, or an anonymous instance of a class.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    records: &'r Records,
    id: RecordId,
}

impl<'r> Record<'r> {
    pub(super) fn data(self) -> &'r RecordData {
        &self.records.records[self.id.0 as usize]
    }

    pub(super) fn shape(self) -> &'r Shape {
        &self.records.shapes[self.data().shape.0 as usize]
    }

    /// The id, which [`Records::get`] turns back into the record.
    pub fn id(self) -> RecordId {
        self.id
    }

    /// The name, which is `anonymous_N` if the source gives none.
    pub fn name(self) -> &'r str {
        self.records.symbols.name(self.data().name)
    }

    /// Whether the source gives no name.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// The name in the `def` or outermost `defm`, or the first `Class<...>` that made the record.
    pub fn span(self) -> Span {
        self.data().span
    }

    /// Whether the record derives from `class`.
    pub fn is_a(self, class: &str) -> bool {
        self.records.class(class).is_some_and(|class| self.shape().has_class(class))
    }

    /// The names of all the record's classes, each after its own parents.
    pub fn classes(self) -> impl ExactSizeIterator<Item = &'r str> + DoubleEndedIterator + Clone {
        self.shape().classes.iter().map(move |&class| self.records.class_name(class))
    }

    /// Every field with its name, in order of declaration.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (&'r str, Value<'r>)> {
        let fields = self.shape().fields.iter().enumerate();
        fields.map(move |(index, field)| (self.records.symbols.name(field.name), self.value_at(index)))
    }

    pub(super) fn position(self, name: &str) -> Option<usize> {
        self.shape().position(self.records.symbols.get(name)?)
    }

    fn value_at(self, index: usize) -> Value<'r> {
        Value { records: self.records, val: self.records.values[self.data().values as usize + index] }
    }

    /// The value of a field, if the record has that field.
    pub fn field(self, name: &str) -> Option<Value<'r>> {
        Some(self.value_at(self.position(name)?))
    }

    /// The name in the `let` or declaration that set a field. If that is in another file than the
    /// record, as a base class usually is, or there is no such field, the record's own span.
    pub fn field_span(self, name: &str) -> Span {
        self.position(name)
            .map(|index| self.records.field_spans[self.data().field_spans as usize + index])
            .filter(|&span| {
                self.records.same_file(span, self.span()) || self.records.edits.contains_key(&span)
            })
            .unwrap_or(self.span())
    }

    /// A `string` or `code` field with its source positions, if it is set.
    pub fn text(self, name: &str) -> Option<Text<'r>> {
        self.field(name)?.as_text()
    }

    /// A `string` or `code` field; empty if it is unset or missing.
    pub fn str(self, name: &str) -> &'r str {
        self.text(name).map_or("", Text::as_str)
    }

    /// An `int` field, if it is set.
    pub fn int(self, name: &str) -> Option<i64> {
        self.field(name)?.as_int()
    }

    /// A `bit` field; false if it is unset or missing.
    pub fn bit(self, name: &str) -> bool {
        self.int(name).is_some_and(|number| number != 0)
    }

    /// A field that holds a record, if it is set.
    pub fn record(self, name: &str) -> Option<Record<'r>> {
        self.field(name)?.as_record()
    }

    /// The elements of a `list` field; none if it is unset or missing.
    pub fn list(self, name: &str) -> List<'r> {
        let empty = List { records: self.records, items: [].iter() };
        self.field(name).and_then(Value::as_list).unwrap_or(empty)
    }

    /// The records in a `list` field; none if it is unset or missing.
    pub fn records(self, name: &str) -> impl DoubleEndedIterator<Item = Record<'r>> + Clone + use<'r> {
        self.list(name).filter_map(Value::as_record)
    }

    /// A `dag` field, if it is set.
    pub fn dag(self, name: &str) -> Option<Dag<'r>> {
        self.field(name)?.as_dag()
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
