//! What the syntax of an op can read: operands, arguments, successors and attribute dictionaries.

use std::ops::{Deref, DerefMut};

use super::parser::TrailingLoc;
use super::read_op::current_name;
use super::scopes::{Forward, Group, Key, Keys, Label, Labels, ValueScope};
use crate::{Attr, Block, Diagnostic, Loc, OpState, Parser, Result, TokenKind, Type, Value};

/// Reads ops. It is a [`Parser`] too, so it also reads tokens, types and attributes.
pub struct OpParser<'a> {
    pub(super) parser: Parser<'a>,
    pub(super) keys: Keys<'a>,
    pub(super) values: ValueScope,
    pub(super) labels: Labels,
    /// The block whose arguments stand in for values that are used before their definition.
    pub(super) stand_ins: Block,
    /// Each stand-in with its value. They are swapped at the end, when no unfinished op can hold one.
    pub(super) replacements: Vec<(Value, Value)>,
    /// Locations whose aliases are defined further on, with the offsets of their text.
    pub(super) late_locs: Vec<(super::read_op::Located, usize)>,
    /// The dialect whose prefix may be left out here.
    pub(super) default_dialect: &'static str,
    pub(super) known_properties: super::read_op::KnownProperties,
    /// Those of the last directive, whose room the next one uses.
    pub(super) spare_arguments: Vec<super::ParseArg>,
    /// How much of a block is read before threads help.
    pub(super) patience: usize,
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}

/// `%name` or `%name#number`, before its type is known.
#[derive(Clone, Copy, Debug)]
pub struct UnresolvedOperand {
    pub(super) key: Key,
    pub(super) offset: u32,
    pub(super) number: u32,
}

impl UnresolvedOperand {
    /// Where it is in the text, for [`Parser::error_at`].
    pub fn offset(self) -> usize {
        self.offset as usize
    }
}

/// A name for an argument of a region's first block, declared in the syntax of the op.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// The name.
    pub name: UnresolvedOperand,
    /// The type.
    pub ty: Type,
    /// The dictionary after the type.
    pub attrs: Option<Attr>,
    pub(super) loc: Option<TrailingLoc>,
}

impl Argument {
    /// An argument whose type the syntax gives elsewhere, or not at all.
    pub fn new(name: UnresolvedOperand, ty: Type) -> Self {
        Self { name, ty, attrs: None, loc: None }
    }
}

impl OpParser<'_> {
    /// Whether `%name` comes next.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.peek_kind() == TokenKind::Percent
    }

    /// Reads the name in a definition, which has no result number.
    #[inline(always)]
    pub fn parse_value_name(&mut self) -> Result<UnresolvedOperand> {
        if !self.at_operand() {
            return Err(self.expected("a value such as `%0`"));
        }
        let key = self.keys.of(&self.parser.peek()[1..]);
        let name = UnresolvedOperand { key, offset: self.offset() as u32, number: 0 };
        self.bump();
        Ok(name)
    }

    /// Reads `%name` or `%name#number`.
    #[inline(always)]
    pub fn parse_operand(&mut self) -> Result<UnresolvedOperand> {
        let mut operand = self.parse_value_name()?;
        if self.at_hash() && self.peek()[1..].starts_with(|first: char| first.is_ascii_digit()) {
            operand.number = self.peek()[1..].parse().map_err(|_| self.expected("the number of a result"))?;
            self.bump();
        }
        Ok(operand)
    }

    /// Reads an operand if one comes next.
    pub fn parse_optional_operand(&mut self) -> Result<Option<UnresolvedOperand>> {
        self.at_operand().then(|| self.parse_operand()).transpose()
    }

    /// Reads any number of operands, separated by commas, into `operands`.
    #[inline]
    pub fn parse_operand_list(&mut self, operands: &mut impl Extend<UnresolvedOperand>) -> Result<()> {
        let mut has_more = self.at_operand();
        while has_more {
            operands.extend([self.parse_operand()?]);
            has_more = self.eat(",");
        }
        Ok(())
    }

    /// Reads a list of operands between two tokens, such as `(` and `)`.
    pub fn parse_operands_in(&mut self, open: &str, close: &str) -> Result<Vec<UnresolvedOperand>> {
        let mut operands = Vec::new();
        self.expect(open)?;
        self.parse_operand_list(&mut operands)?;
        self.expect(close).map(|()| operands)
    }

    /// The value that an operand names, which must be of type `ty`. It may be defined further on.
    #[inline]
    pub fn resolve_operand(&mut self, operand: UnresolvedOperand, ty: impl Into<Type>) -> Result<Value> {
        let ty = ty.into();
        match self.values.get(operand.key) {
            Some(group) => self.member(group, operand.number, ty, operand.offset()),
            None => self.forward_reference(operand, ty),
        }
    }

    /// Resolves each operand with the type in the same position, into `values`.
    #[inline]
    pub fn resolve_operands(
        &mut self,
        operands: &[UnresolvedOperand],
        types: &[Type],
        values: &mut impl Extend<Value>,
    ) -> Result<()> {
        if operands.len() != types.len() {
            let offset = operands.first().map_or(self.offset(), |first| first.offset());
            let message = format!(
                "each operand needs one type, but the counts are {} and {}",
                operands.len(),
                types.len()
            );
            return Err(self.error_at(offset, message));
        }
        operands
            .iter()
            .zip(types)
            .try_for_each(|(&operand, &ty)| self.resolve_operand(operand, ty).map(|it| values.extend([it])))
    }

    /// Resolves operands that all have one type, into `values`.
    pub fn resolve_operands_as(
        &mut self,
        operands: &[UnresolvedOperand],
        ty: Type,
        values: &mut impl Extend<Value>,
    ) -> Result<()> {
        operands
            .iter()
            .try_for_each(|&operand| self.resolve_operand(operand, ty).map(|it| values.extend([it])))
    }

    #[inline]
    fn member(&self, group: Group, number: u32, ty: Type, offset: usize) -> Result<Value> {
        match group.member(number) {
            Some(value) if value.ty(self.ctx) == ty => Ok(value),
            Some(value) => Err(self.mistyped(value, ty, offset, "it is defined here")),
            None => {
                let message = format!(
                    "`{}` has no result #{number}: its last is #{}",
                    self.token_at(offset),
                    group.count - 1
                );
                Err(self.error_at(offset, message).note_at(
                    self.ctx,
                    group.first.loc(self.ctx),
                    "it is defined here",
                ))
            }
        }
    }

    #[cold]
    fn mistyped(&self, value: Value, ty: Type, offset: usize, note: &str) -> Diagnostic {
        let name = self.token_at(offset);
        let ctx = &*self.ctx;
        let message = format!(
            "`{name}` is used as `{}`, but its type is `{}`",
            ty.display(ctx),
            value.ty(ctx).display(ctx)
        );
        self.error_at(offset, message).note_at(ctx, value.loc(ctx), note)
    }

    #[cold]
    fn forward_reference(&mut self, operand: UnresolvedOperand, ty: Type) -> Result<Value> {
        let (offset, stand_ins) = (operand.offset(), self.stand_ins);
        let loc = self.loc_at(offset);
        let uses = self.values.forward.entry(operand.key).or_default();
        let make = || Forward { stand_in: stand_ins.add_argument(self.parser.ctx, ty, loc), offset };
        let value = uses.entry(operand.number).or_insert_with(make).stand_in;
        if value.ty(self.ctx) == ty {
            Ok(value)
        } else {
            Err(self.mistyped(value, ty, offset, "this use says so"))
        }
    }

    /// Gives a name to values.
    #[inline]
    pub(super) fn define(&mut self, name: UnresolvedOperand, group: Group) -> Result<()> {
        if let Err(earlier) = self.values.define(name.key, group) {
            let message = format!("`{}` is defined again", self.token_at(name.offset()));
            let error = self.error_at(name.offset(), message);
            return Err(error.note_at(self.ctx, earlier.first.loc(self.ctx), "it is first defined here"));
        }
        if self.values.forward.is_empty() { Ok(()) } else { self.settle_forward_references(name.key, group) }
    }

    fn settle_forward_references(&mut self, key: Key, group: Group) -> Result<()> {
        let mut uses: Vec<_> = self.values.forward.remove(&key).into_iter().flatten().collect();
        uses.sort_by_key(|(_, forward)| forward.offset);
        for (number, Forward { stand_in, offset }) in uses {
            let ty = stand_in.ty(self.ctx);
            let value = self.member(group, number, ty, offset)?;
            self.replacements.push((stand_in, value));
        }
        Ok(())
    }

    /// Reads `%name: type`, then any location.
    pub fn parse_argument(&mut self) -> Result<Argument> {
        self.argument(false)
    }

    /// Reads `%name: type`, then any dictionary and location.
    pub fn parse_argument_with_attrs(&mut self) -> Result<Argument> {
        self.argument(true)
    }

    /// Reads `%name`, then any location, as an argument of type `ty`.
    pub fn parse_untyped_argument(&mut self, ty: impl Into<Type>) -> Result<Argument> {
        let ty = ty.into();
        let name = self.parse_value_name()?;
        Ok(Argument { loc: self.parse_trailing_loc()?, ..Argument::new(name, ty) })
    }

    fn argument(&mut self, takes_attrs: bool) -> Result<Argument> {
        let name = self.parse_value_name()?;
        self.expect(":")?;
        let ty = self.parse_type()?;
        let attrs = (takes_attrs && self.at("{")).then(|| self.parse_attr()).transpose()?;
        Ok(Argument { name, ty, attrs, loc: self.parse_trailing_loc()? })
    }

    /// Reads a `loc(...)` if one comes next, for a place that keeps none.
    pub(crate) fn skip_loc(&mut self) -> Result<()> {
        self.parse_trailing_loc().map(drop)
    }

    /// Whether `^name` comes next.
    pub fn at_successor(&self) -> bool {
        self.peek_kind() == TokenKind::Caret
    }

    /// Reads `^name`. The block may be defined further on in the region.
    pub fn parse_successor(&mut self) -> Result<Block> {
        if !self.at_successor() {
            return Err(self.expected("a block such as `^bb1`"));
        }
        let (key, offset) = (self.keys.of(&self.parser.peek()[1..]), self.offset());
        self.bump();
        let make = || Label { block: Block::new(self.parser.ctx, &[], Loc::UNKNOWN), offset };
        Ok(self.labels.entry(key).or_insert_with(make).block)
    }

    /// Reads `^name`, then any `(%a, %b : type, type)`, whose values go to `values`.
    pub fn parse_successor_with_operands(&mut self, values: &mut impl Extend<Value>) -> Result<Block> {
        let block = self.parse_successor()?;
        if self.eat("(") {
            self.parse_typed_operands(values)?;
            self.expect(")")?;
        }
        Ok(block)
    }

    /// Reads `%a, %b : type, type` into `values`, or nothing if no operand comes next.
    pub fn parse_typed_operands(&mut self, values: &mut impl Extend<Value>) -> Result<()> {
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        self.parse_operand_list(&mut operands)?;
        if !operands.is_empty() {
            self.expect(":")?;
            self.parse_type_list(&mut types)?;
        }
        self.resolve_operands(&operands, &types, values)
    }

    /// Reads `{name = value, ...}` if it comes next, into the attributes of `state`.
    #[inline]
    pub fn parse_attr_dict(&mut self, state: &mut OpState) -> Result<()> {
        if self.at("{") { self.attr_dict(state) } else { Ok(()) }
    }

    /// Reads `attributes {name = value, ...}` if it comes next, into the attributes of `state`.
    pub fn parse_attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result<()> {
        if self.eat("attributes") { self.attr_dict(state) } else { Ok(()) }
    }

    fn attr_dict(&mut self, state: &mut OpState) -> Result<()> {
        let offset = self.offset();
        let entries = self.parse_dictionary_entries()?;
        let is_first = state.attrs.is_empty();
        for entry in entries {
            let name = entry.name.as_str(self.ctx);
            let is_taken = match state.def().and_then(|def| def.slot_index(current_name(name))) {
                Some(index) => {
                    state.slots[index].replace(entry.value).is_some_and(|earlier| earlier != entry.value)
                }
                None => {
                    let is_taken = !is_first && state.attrs.iter().any(|earlier| earlier.name == entry.name);
                    state.attrs.push(entry);
                    is_taken
                }
            };
            if is_taken {
                return Err(
                    self.error_at(offset, format!("this dictionary has `{name}`, which the op already has"))
                );
            }
        }
        Ok(())
    }
}
