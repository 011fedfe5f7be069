//! Parses an op by the steps of its format.

use easy_ext::ext;
use smallvec::SmallVec;

use super::ParseArg;
use super::resolve::Parsed;
use crate::ods::segments::sizes_attr;
use crate::ods::{
    Argument, Arity, BuiltinTrait, Clause, ImplicitTerminator, Item, OpDef, OpFormat, Step, Storage, Store,
};
use crate::text::op_format::{FormatHooks, ItemKind, arity_of, has_trait};
use crate::text::parser::search;
use crate::text::storage::StorageText;
use crate::{NamedAttr, OpParser, OpState, Region, Result, TokenKind};

#[ext(FormatParser)]
pub(crate) impl OpFormat {
    /// Reads what follows the name of an op into `state`.
    fn parse(&self, def: &'static OpDef, p: &mut OpParser, state: &mut OpState) -> Result<()> {
        if self.has_hooks
            && let Some((hook, target)) = self.missing_hook(p.ctx, def)
        {
            let (name, advice) = (def.name, "provide that, or use the generic form");
            return Err(p.error(format!("the syntax of `{name}` needs {hook} `{target}`: {advice}")));
        }
        let mut parsing = Parsing { format: self, def, state, parsed: Parsed::new(def), has_ended: false };
        let read = |p: &mut OpParser, is_again| {
            if is_again {
                *parsing.state = OpState::new(parsing.state.name, parsing.state.loc);
                (parsing.parsed, parsing.has_ended) = (Parsed::new(def), false);
            }
            parsing.steps(p, self.steps)
        };
        search(p, |p| &mut p.parser, read)?;
        for group in def.operands {
            // Lists in a part of the format that is absent.
            if let Arity::Nested(slot) = group.arity {
                parsing.state.slots[slot].get_or_insert_with(|| sizes_attr(p.ctx, &[]));
            }
        }
        parsing.parsed.resolve(self, def, p, parsing.state)
    }
}

struct Parsing<'f> {
    format: &'f OpFormat,
    def: &'static OpDef,
    state: &'f mut OpState,
    parsed: Parsed,
    /// Whether the text that is left belongs to the next op.
    has_ended: bool,
}

/// Runs `test`, and takes back whatever tokens it took.
fn peek<'a>(p: &mut OpParser<'a>, test: impl FnOnce(&mut OpParser<'a>) -> bool) -> bool {
    let start = p.save();
    let outcome = test(p);
    p.restore(start);
    outcome
}

/// Reads as many members as `arity` allows and the text has. A comma before anything else is left alone.
#[inline]
fn list<'a>(
    p: &mut OpParser<'a>,
    arity: Arity,
    starts: impl Fn(&mut OpParser<'a>) -> bool,
    mut member: impl FnMut(&mut OpParser<'a>) -> Result<()>,
) -> Result<()> {
    if arity != Arity::One && !(starts(p) && p.choose()) {
        return Ok(());
    }
    member(p)?;
    while !matches!(arity, Arity::One | Arity::Optional) && p.at(",") {
        let comma = p.save();
        if !(p.eat(",") && starts(p) && p.choose()) {
            p.restore(comma);
            break;
        }
        member(p)?;
    }
    Ok(())
}

/// Whether the text goes on with `%a, %b:2 =`, with `"name"(`, or with the label of a block.
fn starts_op_or_block(p: &mut OpParser) -> bool {
    if p.at_operand() {
        loop {
            p.bump();
            if p.eat(":") {
                if !p.at_number() {
                    return false;
                }
                p.bump();
            }
            if !(p.eat(",") && p.at_operand()) {
                return p.at("=");
            }
        }
    }
    let is_label = p.peek_kind() == TokenKind::Caret;
    (is_label || p.at_string()) && {
        p.bump();
        p.at("(") || is_label && p.at(":")
    }
}

/// Whether the text goes on with `{`, and then not with an entry of a dictionary.
fn starts_region(p: &mut OpParser) -> bool {
    p.at("{")
        && !peek(p, |p| {
            p.bump();
            let is_key = p.at_string() || p.peek_keyword().is_some_and(|name| p.op_called(name).is_none());
            p.bump();
            is_key && matches!(p.peek(), "=" | "," | "}")
        })
}

impl Parsing<'_> {
    fn steps(&mut self, p: &mut OpParser, steps: &[Step]) -> Result<()> {
        for step in steps {
            match *step {
                Step::Space | Step::Newline => {}
                Step::Token(text) => p.expect(text)?,
                // Single operands and types are most of all text.
                Step::Plain(item @ Item::Operand(_)) if self.arity(item) == Arity::One => {
                    let operand = p.parse_operand()?;
                    self.parsed.set_operand(item, operand);
                }
                Step::Plain(item @ (Item::OperandType(_) | Item::ResultType(_)))
                    if self.arity(item) == Arity::One =>
                {
                    let ty = p.parse_type()?;
                    self.parsed.set_type(item, ty);
                }
                Step::Plain(Item::AttrDict) if !(p.at("{") && p.choose()) => {}
                Step::Plain(item) => self.item(p, item)?,
                Step::Qualified(index) => self.item(p, Item::Slot(index))?,
                Step::Stripped(item, storage) => {
                    let ty = storage.parse_type(p)?;
                    self.parsed.set_type(item, ty);
                }
                Step::Maybe(inner) => {
                    if self.starts(p, inner) && p.choose() {
                        self.steps(p, std::slice::from_ref(inner))?;
                    }
                }
                Step::Counted(index) => self.counted_types(p, index)?,
                Step::Signature(inputs, results) => self.signature(p, inputs, results)?,
                Step::Flag(index) => self.state.slots[index] = self.storage(index).store(p.ctx, true.into()),
                Step::Custom(index, arguments) => self.custom(p, index, arguments)?,
                Step::Group(group) => self.group(p, group)?,
                Step::Oilist(clauses) => self.oilist(p, clauses)?,
                Step::MayEnd => self.has_ended = peek(p, starts_op_or_block),
            }
        }
        Ok(())
    }

    fn storage(&self, index: usize) -> &'static Storage {
        self.def.attributes[index].storage
    }

    /// Whether the next token can begin the step.
    #[inline]
    fn starts(&self, p: &mut OpParser, step: &Step) -> bool {
        match *step {
            Step::Token(text) => p.at(text),
            _ if self.has_ended => false,
            Step::Plain(Item::Slot(index)) | Step::Qualified(index) => self.storage(index).starts_here(p),
            Step::Plain(item @ Item::Operand(_)) if matches!(self.arity(item), Arity::Nested(_)) => p.at("("),
            Step::Plain(Item::Operand(_)) => p.at_operand(),
            Step::Plain(Item::Region(_)) => starts_region(p),
            Step::Plain(Item::OperandType(_) | Item::ResultType(_)) | Step::Counted(_) => p.at_type(),
            Step::Maybe(inner) => self.starts(p, inner),
            #[rustfmt::skip]
            Step::Space | Step::Newline | Step::Plain(_) | Step::Stripped(..) | Step::Signature(..)
            | Step::Flag(_) | Step::Custom(..) | Step::Group(_) | Step::Oilist(_) | Step::MayEnd => true,
        }
    }

    fn group(&mut self, p: &mut OpParser, group: &Clause) -> Result<()> {
        let opening = group.opening();
        let is_present = match opening[0] {
            Step::Custom(index, arguments) => {
                let start = p.offset();
                let outcome = self.call(p, index, arguments);
                if p.offset() != start {
                    self.keep(p, arguments, outcome?)?;
                    self.steps(p, &group.steps[..group.steps.len() - opening.len()])?;
                    return self.steps(p, &opening[1..]);
                }
                false
            }
            _ if group.ambiguous => peek(p, |p| self.continues(p, opening)),
            ref first => self.starts(p, first),
        };
        let steps = if is_present && p.choose() { group.steps } else { group.otherwise };
        self.steps(p, steps)
    }

    /// Whether the text has the literals and attributes that the steps start with, and begins the next step.
    fn continues(&self, p: &mut OpParser, steps: &[Step]) -> bool {
        for step in steps.iter().filter(|step| !step.takes_no_text()) {
            let matches = match *step {
                Step::Token(text) => p.eat(text),
                Step::Plain(Item::Slot(index)) | Step::Qualified(index) => {
                    self.storage(index).parse(p).is_ok()
                }
                Step::Maybe(_) => return true,
                _ => return self.starts(p, step),
            };
            if !matches {
                return false;
            }
        }
        true
    }

    fn oilist(&mut self, p: &mut OpParser, clauses: &[Clause]) -> Result<()> {
        let mut seen = SmallVec::<[usize; 8]>::new();
        while let Some(index) =
            clauses.iter().position(|clause| self.starts(p, &clause.opening()[0]) && p.choose())
        {
            if let (true, Step::Token(word)) = (seen.contains(&index), &clauses[index].opening()[0]) {
                let error = p.error(format!("the clause `{word}` is given twice"));
                // Past the word, so that no other reading ends before it and leaves it for the next op's name.
                p.eat(word);
                return Err(error);
            }
            seen.push(index);
            self.steps(p, clauses[index].steps)?;
        }
        Ok(())
    }

    #[inline]
    fn arity(&self, item: Item) -> Arity {
        arity_of(self.def, item)
    }

    fn item(&mut self, p: &mut OpParser, item: Item) -> Result<()> {
        let (arity, is_open) = (self.arity(item), !self.has_ended);
        match item {
            Item::Operand(_) | Item::Operands => {
                let start = self.parsed.operands.len();
                match arity {
                    Arity::Nested(slot) => self.nested_operands(p, slot)?,
                    _ => self.operands(p, arity)?,
                }
                self.parsed.end_operands(item, start);
            }
            Item::OperandType(_) | Item::ResultType(_) | Item::OperandTypes | Item::ResultTypes => {
                let start = self.parsed.types.len();
                match arity {
                    Arity::Nested(_) => list(p, arity, |p| p.at("("), |p| self.parenthesised_types(p))?,
                    _ => self.types(p, arity)?,
                }
                self.parsed.end_types(item, start);
            }
            Item::Slot(index) => self.state.slots[index] = Some(self.storage(index).parse(p)?),
            Item::Region(_) | Item::Regions => list(p, arity, starts_region, |p| {
                let region = p.parse_region(&[])?;
                self.complete(p, region);
                self.parsed.regions.push((position(item), region));
                Ok(())
            })?,
            Item::Successor(_) | Item::Successors => list(
                p,
                arity,
                |p| is_open && p.peek_kind() == TokenKind::Caret,
                |p| {
                    self.parsed.successors.push((position(item), p.parse_successor()?));
                    Ok(())
                },
            )?,
            Item::AttrDict => p.parse_attr_dict(self.state)?,
            Item::KeywordAttrDict => p.parse_attr_dict_with_keyword(self.state)?,
            Item::PropDict => {
                let start = p.offset();
                self.prop_dict(p)?;
                self.require_properties(p, start)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn operands(&mut self, p: &mut OpParser, arity: Arity) -> Result<()> {
        let is_open = !self.has_ended;
        list(
            p,
            arity,
            |p| is_open && p.at_operand(),
            |p| {
                self.parsed.operands.push(p.parse_operand()?);
                Ok(())
            },
        )
    }

    fn nested_operands(&mut self, p: &mut OpParser, slot: usize) -> Result<()> {
        let mut sizes = Vec::new();
        list(
            p,
            Arity::Variadic,
            |p| p.at("("),
            |p| {
                let start = self.parsed.operands.len();
                p.expect("(")?;
                self.operands(p, Arity::Variadic)?;
                sizes.push((self.parsed.operands.len() - start) as i32);
                p.expect(")")
            },
        )?;
        self.state.slots[slot] = Some(sizes_attr(p.ctx, &sizes));
        Ok(())
    }

    #[inline]
    fn types(&mut self, p: &mut OpParser, arity: Arity) -> Result<()> {
        list(
            p,
            arity,
            |p| p.at_type(),
            |p| {
                self.parsed.types.push(p.parse_type()?);
                Ok(())
            },
        )
    }

    fn parenthesised_types(&mut self, p: &mut OpParser) -> Result<()> {
        p.parse_list("(", ")", |p| p.parse_type().map(|ty| self.parsed.types.push(ty)))
    }

    fn counted_types(&mut self, p: &mut OpParser, index: usize) -> Result<()> {
        let start = self.parsed.types.len();
        for position in 0..self.parsed.operands_of(Item::Operand(index)).len() {
            if position > 0 {
                p.expect(",")?;
            }
            self.parsed.types.push(p.parse_type()?);
        }
        self.parsed.end_types(Item::OperandType(index), start);
        Ok(())
    }

    fn signature(&mut self, p: &mut OpParser, inputs: Item, results: Item) -> Result<()> {
        if !p.at("(") {
            let start = p.offset();
            let Some((taken, given)) = p.parse_type()?.as_function(p.ctx) else {
                return Err(p.error_at(start, "expected a function type"));
            };
            self.parsed.set_types(inputs, taken.iter().copied());
            self.parsed.set_types(results, given.iter().copied());
            return Ok(());
        }
        // Read in place, so that no function type is interned for each op.
        let start = self.parsed.types.len();
        self.parenthesised_types(p)?;
        self.parsed.end_types(inputs, start);
        p.expect("->")?;
        let start = self.parsed.types.len();
        if p.at("(") { self.parenthesised_types(p) } else { self.types(p, Arity::One) }?;
        self.parsed.end_types(results, start);
        Ok(())
    }

    /// Gives a region the block and the terminator that its text may leave out.
    fn complete(&self, p: &mut OpParser, region: Region) {
        if has_trait(self.def, BuiltinTrait::SingleBlock) {
            region.ensure_entry(p.ctx);
        }
        self.def.ensure_terminator(p.ctx, region, self.state.loc);
    }

    fn prop_dict(&mut self, p: &mut OpParser) -> Result<()> {
        let start = p.offset();
        if !(p.at("<") && peek(p, |p| p.eat("<") && p.at("{"))) {
            return Ok(());
        }
        p.expect("<")?;
        for NamedAttr { name, value } in p.parse_dictionary_entries()? {
            let name = name.as_str(p.ctx);
            let is_listed = |index: &usize| self.format.listed.contains(index);
            let Some(index) = self.def.slot_index(name).filter(is_listed) else {
                return Err(p.error_at(start, format!("`{}` takes no property `{name}` here", self.def.name)));
            };
            self.state.slots[index] = Some(value);
        }
        p.expect(">")
    }

    /// Only the generic form may leave out a property that has no default.
    fn require_properties(&self, p: &OpParser, start: usize) -> Result<()> {
        let absent = self.format.listed.iter().filter(|&&index| self.state.slots[index].is_none());
        let mut absent = absent.map(|&index| &self.def.attributes[index]);
        match absent.find(|slot| slot.is_property && matches!(slot.presence, crate::ods::Presence::Required))
        {
            Some(slot) => {
                Err(p.error_at(start, format!("`{}` needs the property `{}`", self.def.name, slot.name)))
            }
            None => Ok(()),
        }
    }

    fn custom(&mut self, p: &mut OpParser, index: usize, arguments: &[Argument]) -> Result<()> {
        let outputs = self.call(p, index, arguments)?;
        self.keep(p, arguments, outputs)
    }

    fn call(&self, p: &mut OpParser, index: usize, arguments: &[Argument]) -> Result<Vec<ParseArg>> {
        let mut outputs = std::mem::take(&mut p.spare_arguments);
        if outputs.len() < arguments.len() {
            outputs.resize_with(arguments.len(), ParseArg::default);
        }
        arguments.iter().zip(&mut outputs).for_each(|(argument, it)| self.prepare(p, argument, it));
        (self.format.directive(index).parse)(p, &mut outputs[..arguments.len()])?;
        Ok(outputs)
    }

    fn prepare(&self, p: &OpParser, argument: &Argument, it: &mut ParseArg) {
        it.clear();
        let (item, is_reference) = match *argument {
            Argument::Bind(item) => (item, false),
            Argument::Ref(item) => (item, true),
            Argument::Text(text) => return it.text = text,
        };
        it.kind = item.kind();
        let is_member =
            |group: usize| matches!(item, Item::Regions | Item::Successors) || group == position(item);
        match item {
            Item::Slot(index) => {
                it.storage = Some(self.storage(index));
                it.attr = self.state.slots[index].filter(|_| is_reference);
            }
            _ if !is_reference => {}
            Item::Operand(_) | Item::Operands => it.operands.extend(self.parsed.operands_of(item)),
            Item::OperandType(_) | Item::ResultType(_) | Item::OperandTypes | Item::ResultTypes => {
                it.types.extend(self.parsed.types_of(item));
            }
            Item::Region(_) | Item::Regions => {
                it.regions.extend(self.parsed.regions.iter().filter(|it| is_member(it.0)).map(|it| it.1));
            }
            Item::Successor(_) | Item::Successors => {
                it.successors
                    .extend(self.parsed.successors.iter().filter(|it| is_member(it.0)).map(|it| it.1));
            }
            Item::AttrDict | Item::KeywordAttrDict | Item::PropDict => {
                let listed = self.format.listed.iter().copied();
                let inherent = listed
                    .filter_map(|index| Some((self.def.attributes[index].name, self.state.slots[index]?)));
                let discardable =
                    self.state.attrs.iter().map(|entry| (entry.name.as_str(p.ctx), entry.value));
                it.entries.extend(inherent.chain(discardable).map(|(name, attr)| (name.to_owned(), attr)));
            }
        }
    }

    /// Takes over what a directive has parsed.
    fn keep(&mut self, p: &mut OpParser, arguments: &[Argument], mut outputs: Vec<ParseArg>) -> Result<()> {
        for (argument, output) in arguments.iter().zip(&mut outputs) {
            let Argument::Bind(item) = *argument else { continue };
            match item {
                // A dictionary before the directive may have given what that leaves unset.
                Item::Slot(index) => self.state.slots[index] = output.attr.or(self.state.slots[index]),
                Item::Operand(_) | Item::Operands => {
                    if let Arity::Nested(slot) = self.arity(item) {
                        if output.ends.last().copied().unwrap_or(0) < output.operands.len() {
                            output.end_list();
                        }
                        let starts = std::iter::once(&0).chain(&output.ends);
                        let sizes: Vec<_> =
                            output.ends.iter().zip(starts).map(|(end, start)| (end - start) as i32).collect();
                        self.state.slots[slot] = Some(sizes_attr(p.ctx, &sizes));
                    }
                    let start = self.parsed.operands.len();
                    self.parsed.operands.extend_from_slice(&output.operands);
                    self.parsed.end_operands(item, start);
                }
                Item::OperandType(_) | Item::ResultType(_) | Item::OperandTypes | Item::ResultTypes => {
                    self.parsed.set_types(item, output.types.drain(..));
                }
                Item::Region(_) | Item::Regions => {
                    self.parsed.regions.extend(output.regions.drain(..).map(|it| (position(item), it)));
                }
                Item::Successor(_) | Item::Successors => {
                    self.parsed.successors.extend(output.successors.drain(..).map(|it| (position(item), it)));
                }
                Item::AttrDict | Item::KeywordAttrDict | Item::PropDict => {
                    output.entries.drain(..).for_each(|(name, attr)| self.state.set_attr(p.ctx, &name, attr));
                }
            }
        }
        p.spare_arguments = outputs;
        Ok(())
    }
}

/// The group of a region or a successor. Those of a directive are in order already, and count as the first.
fn position(item: Item) -> usize {
    match item {
        Item::Region(index) | Item::Successor(index) => index,
        _ => 0,
    }
}
