//! Changes to records that have been evaluated. Fields that were computed from a changed one stay as they are.

use std::ops::Range;

use super::heap::{DagItem, Origin, StrId, Val};
use super::records::RecordData;
use super::shape::{FieldDecl, ShapeId, Ty};
use super::{Dag, DagArg, Record, RecordId, Records, Text, Value};
use crate::source::Span;

/// A change to one record. It borrows nothing, so it can be worked out by reading the records that it will change.
pub(crate) struct Edit {
    pub record: RecordId,
    pub change: Change,
    /// Where it is asked for.
    pub span: Span,
}

pub(crate) enum Change {
    /// Sets a field, which is added if the record lacks it.
    Set(String, NewValue),
    /// Takes the classes and fields of another record.
    Become(RecordId),
    /// Takes it out of [`Records::derived_from`]. Fields that hold it still do.
    Withdraw,
}

pub(crate) struct NewValue(Content);

enum Content {
    Kept(Val),
    Records(Vec<RecordId>),
    Text(Vec<Piece>),
    Dag(Vec<DagItem>),
}

/// Part of a new string. One that comes from the source keeps its position there.
#[derive(Clone)]
pub(crate) struct Piece(Source);

#[derive(Clone)]
enum Source {
    Slice(StrId, Range<usize>),
    Literal(&'static str),
}

impl Piece {
    pub fn of(text: Text, range: Range<usize>) -> Self {
        Self(Source::Slice(text.id, range))
    }

    pub fn whole(text: Text) -> Self {
        Self::of(text, 0..text.as_str().len())
    }

    pub fn literal(text: &'static str) -> Self {
        Self(Source::Literal(text))
    }
}

impl NewValue {
    pub const UNSET: Self = Self(Content::Kept(Val::Unset));
    pub const FALSE: Self = Self(Content::Kept(Val::Bit(0)));

    pub fn of(value: Value) -> Self {
        Self(Content::Kept(value.val))
    }

    pub fn records<'r>(records: impl IntoIterator<Item = Record<'r>>) -> Self {
        Self(Content::Records(records.into_iter().map(Record::id).collect()))
    }

    pub fn text(pieces: Vec<Piece>) -> Self {
        Self(Content::Text(pieces))
    }

    /// A dag with the operator of `like`.
    pub fn dag<'r>(like: Dag<'r>, arguments: impl Iterator<Item = DagArg<'r>>) -> Self {
        let item =
            |it: DagArg| DagItem { value: it.value.val, name: it.name.map(|it| it.id), span: it.span() };
        Self(Content::Dag(std::iter::once(like.head()).chain(arguments).map(item).collect()))
    }
}

impl Record<'_> {
    /// Whether both have this field, with one type.
    pub(crate) fn shares_field(self, other: Record, name: &str) -> bool {
        let ty = |it: Record| Some(it.shape().fields[it.position(name)?].ty);
        ty(self).is_some() && ty(self) == ty(other)
    }

    /// Whether an overlay has left it out, or an error has touched it.
    pub fn is_withdrawn(self) -> bool {
        self.data().is_withdrawn
    }
}

impl Records {
    pub(crate) fn edit(&mut self, Edit { record, change, span }: Edit) {
        self.edits.entry(span).or_default().push(record);
        match change {
            Change::Set(field, value) => {
                let value = self.make(value, span);
                self.set(record, &field, value, span);
            }
            Change::Become(other) => {
                let RecordData { shape, values, field_spans, .. } = self.records[other.index()];
                let data = &mut self.records[record.index()];
                *data = RecordData { shape, values, field_spans, ..*data };
            }
            Change::Withdraw => self.records[record.index()].is_withdrawn = true,
        }
    }

    /// The records that were changed from places for which `is_wanted` holds, in source order.
    pub(crate) fn edited_from(&self, is_wanted: impl Fn(Span) -> bool) -> impl Iterator<Item = Record<'_>> {
        let wanted = self.edits.iter().filter(|(span, _)| is_wanted(**span));
        let ids: std::collections::BTreeSet<_> = wanted.flat_map(|(_, ids)| ids).collect();
        ids.into_iter().map(|&id| self.get(id))
    }

    fn make(&mut self, NewValue(content): NewValue, span: Span) -> Val {
        let heap = &mut self.heap;
        match content {
            Content::Kept(value) => value,
            Content::Records(ids) => {
                Val::List(heap.new_list(&ids.into_iter().map(Val::Record).collect::<Vec<_>>()))
            }
            Content::Text(pieces) => {
                let pieces = pieces.into_iter().chain([Piece::literal("")]).map(|piece| match piece.0 {
                    Source::Slice(whole, range) => heap.slice(whole, range),
                    Source::Literal(text) => heap.new_str(text, Origin::Computed(span), false),
                });
                let pieces: Vec<_> = pieces.collect();
                Val::Str(heap.join(&pieces))
            }
            Content::Dag(items) => {
                let start = heap.dag_items.len();
                heap.dag_items.extend(items);
                Val::Dag(heap.finish_dag(start))
            }
        }
    }

    /// Records may share their runs of values and spans, so this one gets runs of its own.
    fn set(&mut self, record: RecordId, field: &str, value: Val, span: Span) {
        let (name, data) = (self.symbols.intern(field), &mut self.records[record.index()]);
        let shape = &self.shapes[data.shape.0 as usize];
        let (count, position) = (shape.fields.len(), shape.position(name));
        let (values, spans) = (self.values.len(), self.field_spans.len());
        self.values.extend_from_within(data.values as usize..data.values as usize + count);
        self.field_spans.extend_from_within(data.field_spans as usize..data.field_spans as usize + count);
        (data.values, data.field_spans) = (values as u32, spans as u32);
        if let Some(position) = position {
            (self.values[values + position], self.field_spans[spans + position]) = (value, span);
            return;
        }
        let mut shape = shape.clone();
        shape.push(FieldDecl { name, ty: Ty::Any, lenient: false });
        data.shape = ShapeId(self.shapes.len() as u32);
        self.shapes.push(shape);
        self.values.push(value);
        self.field_spans.push(span);
    }
}
