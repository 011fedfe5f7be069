//! `custom<Name>(..)`: a piece of an op's format that is written by hand.

use easy_ext::ext;

use crate::ods::{FromAttr, Item, Lists, Literal, Storage, Store};
use crate::text::storage::StorageText;
use crate::{Attr, Block, Context, Parser, Printer, Region, Result, Type, UnresolvedOperand, Value};

/// What an argument of a custom directive is.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum ArgKind {
    /// An operand group.
    Operands,
    /// The types of operands or results.
    Types,
    /// An attribute or a property.
    Attr,
    /// A region group.
    Regions,
    /// A successor group.
    Successors,
    /// `attr-dict` or `prop-dict`.
    Entries,
    /// A string.
    #[default]
    Text,
}

/// One argument of a directive that is parsing. The directive fills the field for its [`ArgKind`], which
/// for a `ref(..)` is filled already.
#[derive(Default)]
pub struct ParseArg {
    /// What the format passes here.
    pub kind: ArgKind,
    /// The operands of a group.
    pub operands: Vec<UnresolvedOperand>,
    /// The types of a group.
    pub types: Vec<Type>,
    /// An attribute or a property. See also [`Self::set`].
    pub attr: Option<Attr>,
    /// The regions of a group. One that is left out is empty.
    pub regions: Vec<Region>,
    /// The successors of a group.
    pub successors: Vec<Block>,
    /// The entries of a dictionary.
    pub entries: Vec<(String, Attr)>,
    /// A string of the format.
    pub text: &'static str,
    pub(super) storage: Option<&'static Storage>,
    /// Where in `operands` each list of a `VariadicOfVariadic` ends.
    pub(super) ends: Vec<usize>,
}

impl ParseArg {
    /// Makes it as new, but keeps the room of its lists.
    pub(super) fn clear(&mut self) {
        let Self { kind, operands, types, attr, regions, successors, entries, text, storage, ends } = self;
        (*kind, *attr, *text, *storage) = Default::default();
        operands.clear();
        types.clear();
        regions.clear();
        successors.clear();
        entries.clear();
        ends.clear();
    }

    /// Sets an attribute or a property from a Rust value, as the op's setter would.
    pub fn set(&mut self, ctx: &Context, value: impl Into<Literal>) {
        self.attr = self.storage.unwrap_or(&Storage::Any).store(ctx, value.into());
    }

    /// The attribute or property as a Rust value, if it is there and of that kind.
    pub fn get<'c, T: FromAttr<'c>>(&self, ctx: &'c Context) -> Option<T> {
        T::from_attr(ctx, self.attr?)
    }

    /// Reads the attribute or property as a format would: stripped, or as a bare enum or number.
    pub fn parse_attr(&mut self, p: &mut Parser) -> Result<()> {
        self.attr = Some(self.storage.unwrap_or(&Storage::Any).parse(p)?);
        Ok(())
    }

    /// Makes the operands since the last call one list of a `VariadicOfVariadic`.
    pub fn end_list(&mut self) {
        self.ends.push(self.operands.len());
    }
}

/// One argument of a directive that is printing. Only the field for its [`ArgKind`] is filled.
#[derive(Default)]
pub struct PrintArg<'c> {
    /// What the format passes here.
    pub kind: ArgKind,
    /// The operands of a group, or the operands or results whose [`Self::types`] are meant.
    pub values: &'c [Value],
    /// An attribute or a property, if the op has it.
    pub attr: Option<Attr>,
    /// The regions of a group.
    pub regions: &'c [Region],
    /// The successors of a group.
    pub successors: &'c [Block],
    /// The entries that the dictionary would show.
    pub entries: Vec<(&'c str, Attr)>,
    /// A string of the format.
    pub text: &'static str,
    pub(super) storage: Option<&'static Storage>,
    pub(super) lists: Option<Lists<'c>>,
}

impl<'c> PrintArg<'c> {
    /// The attribute or property as a Rust value, if it is there and of that kind.
    pub fn get<T: FromAttr<'c>>(&self, ctx: &'c Context) -> Option<T> {
        T::from_attr(ctx, self.attr?)
    }

    /// Writes what [`ParseArg::parse_attr`] reads, or nothing if the op lacks the attribute.
    pub fn print_attr(&self, p: &mut Printer) {
        if let Some(attr) = self.attr {
            self.storage.unwrap_or(&Storage::Any).print(p, attr);
        }
    }

    /// The types of the values.
    pub fn types(&self, ctx: &'c Context) -> impl ExactSizeIterator<Item = Type> + use<'c> {
        self.values.iter().map(move |value| value.ty(ctx))
    }

    /// The values of a `VariadicOfVariadic`, list by list.
    pub fn lists(&self) -> impl Iterator<Item = &'c [Value]> + use<'c> {
        self.lists.clone().into_iter().flatten()
    }
}

#[ext(ItemKind)]
pub(crate) impl Item {
    fn kind(self) -> ArgKind {
        match self {
            Self::Operand(_) | Self::Operands => ArgKind::Operands,
            Self::OperandType(_) | Self::ResultType(_) | Self::OperandTypes | Self::ResultTypes => {
                ArgKind::Types
            }
            Self::Slot(_) => ArgKind::Attr,
            Self::Region(_) | Self::Regions => ArgKind::Regions,
            Self::Successor(_) | Self::Successors => ArgKind::Successors,
            Self::AttrDict | Self::KeywordAttrDict | Self::PropDict => ArgKind::Entries,
        }
    }
}
