//! The values of fields, as back ends read them.

use std::fmt;

use super::heap::{DagId, DagItem, Val};
use super::{Record, Records, Text};
use crate::source::Span;

/// The value of a field, a list element or a dag argument. It displays as TableGen source.
#[derive(Clone, Copy)]
pub struct Value<'r> {
    pub(super) records: &'r Records,
    pub(super) val: Val,
}

impl<'r> Value<'r> {
    /// Whether it is `?`.
    pub fn is_unset(self) -> bool {
        matches!(self.val, Val::Unset)
    }

    /// An `int`, or the number that a `bit` or fully known `bits` stand for.
    pub fn as_int(self) -> Option<i64> {
        self.records.heap.as_int(self.val)
    }

    /// A `bit`, or whether a number is other than zero.
    pub fn as_bit(self) -> Option<bool> {
        self.as_int().map(|number| number != 0)
    }

    /// A `string` or `code`.
    pub fn as_text(self) -> Option<Text<'r>> {
        let Val::Str(id) = self.val else { return None };
        Some(Text { records: self.records, id })
    }

    /// A record.
    pub fn as_record(self) -> Option<Record<'r>> {
        let Val::Record(id) = self.val else { return None };
        Some(self.records.get(id))
    }

    /// The elements of a `list`, or `bits` from the least significant.
    pub fn as_list(self) -> Option<List<'r>> {
        let (Val::List(id) | Val::Bits(id)) = self.val else { return None };
        Some(List { records: self.records, items: self.records.heap.list(id).iter() })
    }

    /// A `dag`.
    pub fn as_dag(self) -> Option<Dag<'r>> {
        let Val::Dag(id) = self.val else { return None };
        Some(Dag { records: self.records, id })
    }
}

/// An iterator over the elements of a list.
#[derive(Clone)]
pub struct List<'r> {
    pub(super) records: &'r Records,
    pub(super) items: std::slice::Iter<'r, Val>,
}

impl<'r> Iterator for List<'r> {
    type Item = Value<'r>;

    fn next(&mut self) -> Option<Value<'r>> {
        Some(Value { records: self.records, val: *self.items.next()? })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.items.size_hint()
    }
}

impl DoubleEndedIterator for List<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        Some(Value { records: self.records, val: *self.items.next_back()? })
    }
}

impl ExactSizeIterator for List<'_> {}

/// An operator with arguments, such as `(ins I32:$lhs, I32:$rhs)`.
#[derive(Clone, Copy)]
pub struct Dag<'r> {
    records: &'r Records,
    id: DagId,
}

/// An argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
pub struct DagArg<'r> {
    /// The value, which is unset in a lone `$name`.
    pub value: Value<'r>,
    /// The name, without its `$`.
    pub name: Option<Text<'r>>,
    span: Span,
}

impl DagArg<'_> {
    /// Where the argument was written, with its name.
    pub fn span(&self) -> Span {
        self.span
    }
}

impl<'r> Dag<'r> {
    /// The operator, which is a record unless it is unset.
    pub fn operator(self) -> Value<'r> {
        self.head().value
    }

    /// The operator with its span and its name, as in `(AddOp:$sum ...)`.
    pub fn head(self) -> DagArg<'r> {
        self.arg(&self.records.heap.dag(self.id)[0])
    }

    /// The arguments.
    pub fn args(self) -> impl ExactSizeIterator<Item = DagArg<'r>> + DoubleEndedIterator + Clone + 'r {
        self.records.heap.dag(self.id)[1..].iter().map(move |item| self.arg(item))
    }

    fn arg(self, item: &DagItem) -> DagArg<'r> {
        let records = self.records;
        let name = item.name.map(|id| Text { records, id });
        DagArg { value: Value { records, val: item.value }, name, span: item.span }
    }
}

fn write_separated<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    items: impl Iterator<Item = T>,
) -> fmt::Result {
    items.enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (records, heap) = (self.records, &self.records.heap);
        match self.val {
            Val::Bit(_) | Val::Int(_) | Val::Long(_) => write!(f, "{}", self.as_int().unwrap_or(0)),
            Val::Str(id) if (Text { records, id }).is_code() => write!(f, "[{{{}}}]", heap.str(id)),
            Val::Str(id) => write!(f, "\"{}\"", heap.str(id)),
            Val::Bits(_) => {
                f.write_str("{ ")?;
                write_separated(f, self.as_list().into_iter().flatten().rev())?;
                f.write_str(" }")
            }
            Val::List(_) => {
                f.write_str("[")?;
                write_separated(f, self.as_list().into_iter().flatten())?;
                f.write_str("]")
            }
            Val::Dag(id) => Dag { records, id }.fmt(f),
            Val::Record(id) => f.write_str(records.get(id).name()),
            Val::Stuck(_, text) => f.write_str(heap.str(text)),
            Val::Unset | Val::Error | Val::Expr(_) | Val::Absent => f.write_str("?"),
        }
    }
}

impl fmt::Display for DagArg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        self.name.map_or(Ok(()), |name| write!(f, ":${name}"))
    }
}

impl fmt::Display for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}{}", self.head(), if self.args().len() == 0 { "" } else { " " })?;
        write_separated(f, self.args())?;
        f.write_str(")")
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
