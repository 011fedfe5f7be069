//! Lists, most of which borrow from the IR.

use std::ops::Range;
use std::rc::Rc;

use super::{Outcome, Val};
use crate::{Attr, AttrKind, Context, Type, TypeKind, Value};

/// The elements of a [`Val`].
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant is named after what it holds")]
pub enum List<'c> {
    Bools(&'c [bool]),
    Int32s(&'c [i32]),
    Ints(&'c [i64]),
    Types(&'c [Type]),
    Attrs(&'c [Attr]),
    Values(&'c [Value]),
    /// The types of these values.
    TypesOf(&'c [Value]),
    /// One type, this many times.
    Repeated(Type, usize),
    /// One value, this many times, which may be more than memory holds.
    Splat(Rc<Val<'c>>, usize),
    Owned(Rc<[Val<'c>]>),
}

/// Evaluates `$borrowed` with the slice of whichever variant it is.
macro_rules! with_slice {
    ($list:expr, |$items:ident, $variant:pat_param| $borrowed:expr, $($rest:tt)*) => {
        match $list {
            List::Bools($items) => { let $variant = List::Bools; $borrowed }
            List::Int32s($items) => { let $variant = List::Int32s; $borrowed }
            List::Ints($items) => { let $variant = List::Ints; $borrowed }
            List::Types($items) => { let $variant = List::Types; $borrowed }
            List::Attrs($items) => { let $variant = List::Attrs; $borrowed }
            List::Values($items) => { let $variant = List::Values; $borrowed }
            $($rest)*
        }
    };
}

impl<'c> List<'c> {
    pub(super) fn of(ctx: &'c Context, value: &Val<'c>) -> Option<Self> {
        let collected: Val = match *value {
            Val::List(ref list) => return Some(list.clone()),
            Val::Str(text) => text.bytes().map(u32::from).collect(),
            Val::Region(region) => region.blocks(ctx).collect(),
            Val::Block(block) => block.ops(ctx).collect(),
            Val::Type(ty) => {
                return if let TypeKind::Tuple(types) = ty.kind(ctx) {
                    Some(Self::Types(types))
                } else {
                    None
                };
            }
            Val::Attr(attr) => match attr.kind(ctx) {
                AttrKind::Array(elements) => return Some(Self::Attrs(elements)),
                AttrKind::DenseArray(array) => {
                    match attr.as_slice(ctx).map(Self::Ints).or_else(|| attr.as_slice(ctx).map(Self::Int32s))
                    {
                        Some(borrowed) => return Some(borrowed),
                        None => array.values(ctx).map(|it| Val::Attr(it).plain(ctx)).collect(),
                    }
                }
                AttrKind::DenseElements(elements) => match elements.splat_value(ctx) {
                    Some(only) => return Some(Self::Splat(Rc::new(only.into()), elements.len(ctx))),
                    None => elements.values(ctx).collect(),
                },
                AttrKind::Dictionary(entries) => entries.iter().map(|entry| entry.value).collect(),
                AttrKind::String { value, .. } => {
                    value.as_bytes(ctx).iter().map(|&byte| u32::from(byte)).collect()
                }
                _ => return None,
            },
            _ => return None,
        };
        Self::of(ctx, &collected)
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        with_slice!(self, |items, _| items.len(), Self::TypesOf(items) => items.len(), Self::Repeated(_, count) | Self::Splat(_, count) => *count, Self::Owned(items) => items.len())
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at `index`.
    pub fn get(&self, ctx: &Context, index: usize) -> Option<Val<'c>> {
        with_slice!(self, |items, _| items.get(index).map(|&item| item.into()),
            Self::TypesOf(items) => items.get(index).map(|value| value.ty(ctx).into()),
            &Self::Repeated(ty, count) => (index < count).then(|| ty.into()),
            Self::Splat(only, count) => (index < *count).then(|| Val::clone(only)),
            Self::Owned(items) => items.get(index).cloned(),
        )
    }

    /// The elements.
    pub fn iter<'a>(&self, ctx: &'a Context) -> impl Iterator<Item = Val<'c>> + use<'a, 'c> {
        let list = self.clone();
        (0..).map_while(move |index| list.get(ctx, index))
    }

    /// Enough of it to show every element, and every pair of neighbours.
    pub(super) fn sample(&self) -> Self {
        match self {
            Self::Splat(only, count) => Self::Splat(only.clone(), (*count).min(2)),
            _ => self.clone(),
        }
    }

    pub(super) fn map(
        &self,
        ctx: &Context,
        change: impl Fn(Val<'c>) -> Outcome<Val<'c>>,
    ) -> Outcome<Val<'c>> {
        match self {
            Self::Splat(only, count @ 1..) => {
                Ok(Self::Splat(Rc::new(change(Val::clone(only))?), *count).into())
            }
            _ => self.iter(ctx).map(change).collect(),
        }
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Option<Self> {
        with_slice!(self, |items, variant| items.get(range).map(variant),
            Self::TypesOf(items) => items.get(range).map(Self::TypesOf),
            &Self::Repeated(ty, count) => (range.end <= count).then(|| Self::Repeated(ty, range.len())),
            Self::Splat(only, count) => (range.end <= *count).then(|| Self::Splat(only.clone(), range.len())),
            Self::Owned(items) => items.get(range).map(|items| Self::Owned(items.into())),
        )
    }
}
