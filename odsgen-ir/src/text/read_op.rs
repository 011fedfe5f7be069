//! The grammar of ops, blocks and regions.

use std::mem;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::op_syntax::OpSyntax;
use super::parser::TrailingLoc;
use super::scopes::Group;
use crate::context::implied;
use crate::ods::{OpChecks, OpDef};
use crate::{
    Argument, Attr, Block, Diagnostic, Op, OpName, OpParser, OpState, Region, Result, TypeKind, TypeList,
    UnresolvedOperand, Value, with_stack,
};

/// The slots that a text of properties gave an op: programs repeat few of them many times.
pub(super) type KnownProperties = FxHashMap<OpName, FxHashMap<Box<[u8]>, SmallVec<[Option<Attr>; 4]>>>;

const KNOWN_PROPERTIES_LENGTH: usize = 256;
const KNOWN_PROPERTIES_COUNT: usize = 14_000;

/// The name of a slot, given one that older texts may have for it.
pub(crate) fn current_name(name: &str) -> &str {
    match name {
        "operand_segment_sizes" => "operandSegmentSizes",
        "result_segment_sizes" => "resultSegmentSizes",
        name => name,
    }
}

/// What has a location.
#[derive(Clone, Copy)]
pub(super) enum Located {
    Op(Op),
    Argument(Value),
}

impl OpParser<'_> {
    /// `op ::= (result (',' result)* '=')? (generic-op | custom-op) loc?`, `result ::= value-name (':' count)?`
    ///
    /// The op is appended to `block`.
    pub(super) fn parse_op(&mut self, block: Block) -> Result<()> {
        let start = self.offset();
        let mut names = SmallVec::<[(UnresolvedOperand, u32); 2]>::new();
        if self.at_operand() {
            while names.is_empty() || self.eat(",") {
                let name = self.parse_value_name()?;
                names.push((name, if self.eat(":") { self.parse_result_count()? } else { 1 }));
            }
            self.expect("=")?;
        }
        let op = if self.at_string() { self.parse_generic_op() } else { self.parse_custom_op() }?;
        op.append_new(self.ctx, block);
        let (named, count) =
            (names.iter().map(|&(_, count)| count as usize).sum(), op.results(self.ctx).len());
        if !names.is_empty() && count != named {
            return Err(self.miscounted(op, named, start));
        }
        let mut index = 0;
        for &(name, count) in &names {
            let first = op.result(self.ctx, index);
            self.define(name, Group { first, count })?;
            index += count as usize;
        }
        let loc = self.parse_trailing_loc()?;
        self.place(Located::Op(op), loc);
        Ok(())
    }

    #[cold]
    fn miscounted(&self, op: Op, named: usize, offset: usize) -> Diagnostic {
        let count = op.results(self.ctx).len();
        let plural = if count == 1 { "" } else { "s" };
        self.error_at(
            offset,
            format!("`{}` has {count} result{plural}, but this names {named}", op.name(self.ctx)),
        )
    }

    fn parse_result_count(&mut self) -> Result<u32> {
        let offset = self.offset();
        let count: i64 = self.parse_int()?;
        u32::try_from(count)
            .ok()
            .filter(|&count| count > 0)
            .ok_or_else(|| self.error_at(offset, "a name stands for at least one result"))
    }

    #[inline]
    pub(super) fn place(&mut self, what: Located, loc: Option<TrailingLoc>) {
        match (loc, what) {
            (None, _) => {}
            (Some(TrailingLoc::Deferred(offset)), _) => self.late_locs.push((what, offset)),
            (Some(TrailingLoc::Known(loc)), Located::Op(op)) => op.set_loc(self.ctx, loc),
            (Some(TrailingLoc::Known(loc)), Located::Argument(value)) => value.set_loc(self.ctx, loc),
        }
    }

    /// `custom-op ::= bare-name`, then whatever its definition says.
    fn parse_custom_op(&mut self) -> Result<Op> {
        let loc = self.loc_at(self.offset());
        let def = self.parse_custom_name()?;
        let mut state = OpState::new(OpName::Registered(def), loc);
        let outer = mem::replace(&mut self.default_dialect, def.default_dialect);
        let outcome = def.parse(self, &mut state);
        self.default_dialect = outer;
        outcome.map_err(|error| error.or_at(self.ctx, loc))?;
        let op = Op::new(self.ctx, &state);
        if state.infer_results {
            def.infer_results(self.ctx, op).map_err(|error| error.or_at(self.ctx, loc))?;
        }
        Ok(op)
    }

    /// Reads the name of an op: the bare one of a registered op, or any in quotes.
    pub fn parse_op_name(&mut self) -> Result<OpName> {
        if self.at_string() {
            self.parse_generic_name()
        } else {
            self.parse_custom_name().map(OpName::Registered)
        }
    }

    #[inline]
    fn parse_custom_name(&mut self) -> Result<&'static OpDef> {
        let Some(name) = self.peek_keyword() else { return Err(self.expected("an op")) };
        let def = self.op_called(name).ok_or_else(|| self.unknown_op(name, false))?;
        self.bump();
        Ok(def)
    }

    /// The op that a bare name stands for here.
    #[inline]
    pub(super) fn op_called(&self, name: &str) -> Option<&'static OpDef> {
        let in_default = || {
            let mut full = SmallVec::<[u8; 64]>::from_slice(self.default_dialect.as_bytes());
            full.push(b'.');
            full.extend_from_slice(name.as_bytes());
            self.ctx.op_def_by_bytes(&full).filter(|_| name.bytes().all(|byte| byte != b'.'))
        };
        if let known @ Some(_) = self.ctx.op_def(name) { known } else { in_default() }
    }

    #[cold]
    fn unknown_op(&self, name: &str, is_generic: bool) -> Diagnostic {
        let ctx = &*self.ctx;
        let all = || ctx.op_defs().map(|def| def.name);
        let error = match name.split_once('.') {
            Some((dialect, _)) if ctx.has_dialect(dialect) => {
                self.error(format!("the dialect `{dialect}` ships no op `{name}`")).suggest(name, all())
            }
            Some((dialect, _)) => self
                .error(format!("`{name}` is of the dialect `{dialect}`, which is not registered"))
                .about_unknown_op(name)
                .suggest(name, all()),
            None => {
                let error = self.error(format!("no op is called `{name}` here"));
                let mut qualified = all().filter(|full| full.split_once('.').is_some_and(|it| it.1 == name));
                match qualified.next() {
                    Some(full) => return error.note(format!("did you mean `{full}`?")),
                    None => error.suggest(&[self.default_dialect, name].join("."), all()),
                }
            }
        };
        match (is_generic, name.contains('.')) {
            (true, _) => error.note(
                "`--allow-unregistered-dialect`, or `Context::allow_unregistered`, keeps such an op as it is",
            ),
            (false, true) if error.notes().is_empty() => {
                error.note("an op that is not registered can be read in the generic form only")
            }
            (false, _) => error,
        }
    }

    /// `generic-op ::= string '(' operands ')' ('[' successors ']')? ('<' attribute '>')? ('(' regions ')')?
    /// dictionary? ':' function-type`
    fn parse_generic_op(&mut self) -> Result<Op> {
        let loc = self.loc_at(self.offset());
        let mut state = OpState::new(self.parse_generic_name()?, loc);
        let mut operands = SmallVec::<[_; 4]>::new();
        self.expect("(")?;
        self.parse_operand_list(&mut operands)?;
        self.expect(")")?;
        if self.eat("[") {
            while state.successors.is_empty() || self.eat(",") {
                state.successors.push(self.parse_successor()?);
            }
            self.expect("]")?;
        }
        if self.at("<") {
            self.parse_properties(&mut state)?;
        }
        if self.eat("(") {
            while state.regions.is_empty() || self.eat(",") {
                state.regions.push(self.parse_region(&[])?);
            }
            self.expect(")")?;
        }
        self.parse_attr_dict(&mut state)?;
        if let Some(implied) = state.def().and_then(implied) {
            (implied.after_generic_form)(self.ctx, &mut state);
        }
        self.expect(":")?;
        let types;
        (types, state.result_types) = self.parse_function_type()?;
        self.resolve_operands(&operands, &types, &mut state.operands)?;
        Ok(Op::new(self.ctx, &state))
    }

    #[inline]
    fn parse_generic_name(&mut self) -> Result<OpName> {
        let (start, quoted) = (self.save(), self.peek());
        if let Some(def) = self.ctx.op_def(&quoted[1..quoted.len() - 1]) {
            self.bump();
            return Ok(OpName::Registered(def));
        }
        let ident = self.parse_string_ident()?;
        let name = ident.as_str(self.ctx);
        let is_blank = name.is_empty() || name.contains('\0');
        match self.ctx.op_def(name) {
            Some(def) => return Ok(OpName::Registered(def)),
            None if !is_blank && self.ctx.allows_unregistered() => return Ok(OpName::Unregistered(ident)),
            None => self.restore(start),
        }
        if is_blank {
            return Err(self.error("the name of an op can neither be empty nor hold a null character"));
        }
        Err(self.unknown_op(ident.as_str(self.ctx), true))
    }

    /// [`Self::read_properties`] for a state whose slots are empty, unless this text has been read before.
    #[inline]
    pub(crate) fn parse_properties(&mut self, state: &mut OpState) -> Result<()> {
        let (start, rest) = (self.offset(), self.rest());
        let near = &rest[..rest.len().min(KNOWN_PROPERTIES_LENGTH)];
        let Some(end) = memchr::memchr(b'}', near)
            .filter(|&end| near.get(end + 1) == Some(&b'>') && state.def().is_some())
        else {
            return self.read_properties(state);
        };
        let text = &near[..end + 2];
        if let Some(slots) = self.known_properties.get(&state.name).and_then(|known| known.get(text)) {
            state.slots.copy_from_slice(slots);
            self.skip_to(start + text.len());
            return Ok(());
        }
        self.read_properties(state)?;
        let known = self.known_properties.entry(state.name).or_default();
        if self.parser.previous_end() == start + text.len() && known.len() < KNOWN_PROPERTIES_COUNT {
            known.insert(text.into(), state.slots.clone());
        }
        Ok(())
    }

    /// Reads `<{name = value, ...}>` into the slots of `state`.
    fn read_properties(&mut self, state: &mut OpState) -> Result<()> {
        self.expect("<")?;
        let start = self.offset();
        let Some(def) = state.def() else {
            state.unregistered_properties = Some(self.parse_attr()?);
            return self.expect(">");
        };
        let entries = if self.at("{") {
            Some(self.parse_dictionary_entries()?)
        } else {
            self.parse_attr()?.as_dictionary(self.ctx).map(SmallVec::from_slice)
        };
        for entry in entries.ok_or_else(|| self.error_at(start, "expected a dictionary of properties"))? {
            let name = current_name(entry.name.as_str(self.ctx));
            let unknown = || {
                let error = self.error_at(start, format!("`{}` has no property `{name}`", def.name));
                error.suggest(name, def.attributes.iter().map(|slot| slot.name))
            };
            state.slots[def.slot_index(name).ok_or_else(unknown)?] = Some(entry.value);
        }
        self.expect(">")
    }

    /// Reads a function type, or an alias of one, as its inputs and results.
    #[inline]
    pub fn parse_function_type(&mut self) -> Result<(TypeList, TypeList)> {
        if self.at("(") {
            return self.parse_signature();
        }
        let offset = self.offset();
        match self.parse_type()?.kind(self.ctx) {
            TypeKind::Function { inputs, results } => Ok((inputs.clone(), results.clone())),
            _ => Err(self.error_at(offset, "expected a function type")),
        }
    }

    /// Reads `{ blocks }`. With `arguments`, they are those of the first block, which then has no label.
    pub fn parse_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        self.expect("{")?;
        self.commit();
        let region = Region::new(self.ctx);
        let (outer_labels, outer_values) = (mem::take(&mut self.labels), self.values.len());
        let outcome = with_stack(|| self.parse_blocks(region, arguments)).and_then(|()| self.check_labels());
        self.labels = outer_labels;
        self.values.truncate(outer_values);
        outcome.map(|()| region)
    }

    /// Like [`Self::parse_region`] for an isolated op, whose region may use outer names for values of its own.
    pub fn parse_isolated_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        // With no name to hide, the table and its room serve for the region too.
        let outer = (!self.values.is_empty()).then(|| mem::take(&mut self.values));
        let region = self.parse_region(arguments).and_then(|region| self.check_values().map(|()| region));
        match outer {
            Some(outer) => self.values = outer,
            None => self.values.forward.clear(),
        }
        region
    }

    /// Reads a region if `{` comes next.
    pub fn parse_optional_region(&mut self, arguments: &[Argument]) -> Result<Option<Region>> {
        self.at("{").then(|| self.parse_region(arguments)).transpose()
    }

    /// `blocks ::= op* (label op*)* '}'`
    fn parse_blocks(&mut self, region: Region, arguments: &[Argument]) -> Result<()> {
        let mut block = None;
        if self.at_successor() && !arguments.is_empty() {
            return Err(self.error("the op has named the arguments of this block, so it cannot have a label"));
        }
        if !arguments.is_empty() || !self.at_successor() && !self.at("}") {
            let entry = *block.insert(region.ensure_entry(self.ctx));
            arguments.iter().try_for_each(|argument| self.add_argument(entry, argument))?;
        }
        let mut alone_since = self.offset();
        while !self.eat("}") {
            match block {
                Some(_) if self.at_end() => return Err(self.expected("an op, or `}` to close the region")),
                Some(block) if !self.at_successor() => self.parse_ops(block, &mut alone_since)?,
                _ => block = Some(self.parse_label(region)?),
            }
        }
        Ok(())
    }

    /// `label ::= block-name ('(' (argument (',' argument)*)? ')')? ':'`
    fn parse_label(&mut self, region: Region) -> Result<Block> {
        let (offset, name) = (self.offset(), self.peek());
        let block = self.parse_successor()?;
        let label = self.labels.get_mut(&self.keys.of(&name[1..]));
        let earlier = label.map_or(offset, |label| mem::replace(&mut label.offset, offset));
        if block.parent_region(self.ctx).is_some() {
            let error = self.error_at(offset, format!("`{name}` is defined again"));
            return Err(error.note_at(self.ctx, self.loc_at(earlier), "it is first defined here"));
        }
        region.push(self.ctx, block);
        if self.eat("(") {
            let mut has_more = !self.at(")");
            while has_more {
                let argument = self.parse_argument()?;
                self.add_argument(block, &argument)?;
                has_more = self.eat(",");
            }
            self.expect(")")?;
        }
        self.expect(":").map(|()| block)
    }

    fn add_argument(&mut self, block: Block, argument: &Argument) -> Result<()> {
        if argument.name.number != 0 {
            return Err(self.error_at(argument.name.offset(), "the name of an argument has no result number"));
        }
        let loc = self.loc_at(argument.name.offset());
        let value = block.add_argument(self.ctx, argument.ty, loc);
        self.define(argument.name, Group { first: value, count: 1 })?;
        self.place(Located::Argument(value), argument.loc);
        Ok(())
    }

    /// Fails at the first block that was referred to, but not defined.
    pub(super) fn check_labels(&self) -> Result<()> {
        let undefined = self.labels.values().filter(|label| label.block.parent_region(self.ctx).is_none());
        let Some(offset) = undefined.map(|label| label.offset).min() else { return Ok(()) };
        let name = self.token_at(offset);
        Err(self.error_at(offset, format!("this region has no block `{name}`")))
    }

    /// Fails at the first value that was used, but not defined.
    pub(super) fn check_values(&self) -> Result<()> {
        let undefined = self.values.forward.values().flat_map(|uses| uses.values());
        let Some(offset) = undefined.map(|forward| forward.offset).min() else { return Ok(()) };
        let name = self.token_at(offset);
        Err(self.error_at(offset, format!("no value `{name}` is defined in this region or around it")))
    }
}
