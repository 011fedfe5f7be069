//! Ops, regions and blocks.

use std::mem;

use smallvec::SmallVec;

use super::deferred::Deferred;
use super::{Cursor, Reader, fault};
use crate::bytecode::MANY_OPS;
use crate::bytecode::format::{Section, part, version};
use crate::context::implied;
use crate::ods::BytecodeReader;
use crate::text::current_name;
use crate::{Block, Loc, Op, OpState, Region, Result, Type, Value, ensure, with_stack};

/// The values that can be used. Each region numbers its own after those of the regions around it.
#[derive(Default)]
pub struct Scope {
    /// One that is used before it is defined has a stand-in.
    values: Vec<Option<Value>>,
    /// Where the numbers start, inside the innermost isolated op.
    base: usize,
    /// The place of the next value of the region that is being read.
    next: usize,
    /// Holds the stand-ins as its arguments.
    stand_ins: Option<Block>,
    /// How many more values, blocks and regions the file has the bytes for.
    allowance: usize,
    /// The isolated ops of a large block, whose regions are read after all else.
    deferred: Vec<Deferred>,
    may_defer: bool,
    defers: bool,
}

impl Reader<'_> {
    /// The outermost ops stand in a block of no region, so their results have no numbers.
    pub(super) fn top_level(&mut self, body: Block) -> Result<()> {
        self.scope.allowance = self.at.left();
        self.scope.may_defer = true;
        let (count, has_arguments) = self.at.flagged()?;
        ensure!(!has_arguments, fault("the outermost block cannot have arguments"));
        self.ops(count, body, &[])?;
        let deferred = mem::take(&mut self.scope.deferred);
        (self.scope.may_defer, self.scope.defers) = (false, false);
        self.read_deferred(&deferred)?;
        self.finish_uses()
    }

    /// Reads the section of an isolated op that was deferred, into as many regions as it has.
    pub(super) fn section_of(&mut self, it: &Deferred, regions: &[Region]) -> Result<()> {
        (self.scope.allowance, self.scope.base) = (it.bytes.len(), self.scope.values.len());
        let contents = Cursor { offset: it.bytes.start, end: it.bytes.end, ..self.at };
        self.within(contents, |r| regions.iter().try_for_each(|&region| r.region(region)))
    }

    /// Ends a part of the file whose values no other part uses.
    pub(super) fn finish_uses(&mut self) -> Result<()> {
        if let Some(stand_ins) = self.scope.stand_ins.take() {
            stand_ins.erase(self.ctx);
        }
        self.order_uses()
    }

    /// Nested regions could each claim all the bytes that are left, so their claims are added up.
    fn claim(&mut self, count: u64) -> Result<usize> {
        let count = self.at.fitting(count)?;
        let left = self.scope.allowance.checked_sub(count);
        self.scope.allowance =
            left.ok_or_else(|| fault("the regions have more parts than the file has bytes"))?;
        Ok(count)
    }

    /// Appends ops to one of the `blocks` of a region, or to the outermost block, which has no region.
    fn ops(&mut self, count: u64, block: Block, blocks: &[Block]) -> Result<()> {
        let defers = self.scope.may_defer && count >= MANY_OPS as u64;
        for _ in 0..count {
            self.scope.defers = defers;
            self.op(blocks, !blocks.is_empty())?.append_new(self.ctx, block);
        }
        Ok(())
    }

    /// The op is made before those inside it, so that ops and uses are made in the order of its section.
    #[inline(always)]
    fn op(&mut self, blocks: &[Block], numbers_results: bool) -> Result<Op> {
        let name = self.at.index("op name", self.names.len())?;
        let parts = self.at.byte()?;
        let mut state = OpState::new(self.names[name].op, self.own_loc()?);
        if parts & part::ATTRS != 0 {
            self.op_attrs(&mut state)?;
        }
        if parts & part::PROPERTIES != 0 {
            self.op_properties(name, &mut state)?;
        }
        if parts & part::RESULTS != 0 {
            for _ in 0..self.at.count()? {
                let ty = self.at.varint()?;
                state.result_types.push(self.type_at(ty)?);
            }
        }
        if parts & part::OPERANDS != 0 {
            for _ in 0..self.at.count()? {
                state.operands.push(self.operand()?);
            }
        }
        let op = match parts & !(part::ATTRS | part::PROPERTIES | part::RESULTS | part::OPERANDS) {
            0 => Op::new(self.ctx, &state),
            _ => return self.op_with_rare_parts(&mut state, parts, blocks, numbers_results),
        };
        self.define_results(op, numbers_results).map(|()| op)
    }

    #[inline(never)]
    fn op_with_rare_parts(
        &mut self,
        state: &mut OpState,
        parts: u8,
        blocks: &[Block],
        numbers_results: bool,
    ) -> Result<Op> {
        ensure!(parts < 0x80, fault("an op has a part that is not known"));
        if parts & part::SUCCESSORS != 0 {
            state.successors = self.list(|r| Ok(blocks[r.at.index("block", blocks.len())?]))?;
        }
        if parts & part::USE_ORDERS != 0 && self.version >= version::USE_ORDERS {
            // The results are the next values to be made.
            let (first, owner) = (self.ctx.ir.value_count(), self.ctx.interner.owner);
            self.use_orders(state.result_types.len(), |_, index| Value::owned(owner, first + index))?;
        }
        let (count, is_isolated) = if parts & part::REGIONS != 0 { self.at.flagged()? } else { (0, false) };
        state.regions = (0..self.claim(count)?).map(|_| Region::new(self.ctx)).collect();
        let op = Op::new(self.ctx, state);
        self.define_results(op, numbers_results)?;

        let regions = |r: &mut Self| with_stack(|| state.regions.iter().try_for_each(|&it| r.region(it)));
        if !is_isolated || count == 0 {
            return regions(self).map(|()| op);
        }
        let outer = mem::replace(&mut self.scope.base, self.scope.values.len());
        if self.version >= version::NESTED_SECTIONS {
            let contents = self.at.nested_section(Section::Ops)?;
            match self.scope.defers {
                true => self.scope.deferred.push(Deferred {
                    op,
                    regions: state.regions.len(),
                    bytes: contents.offset..contents.end,
                }),
                false => self.within(contents, regions)?,
            }
        } else {
            regions(self)?;
        }
        self.scope.base = outer;
        Ok(op)
    }

    /// Before there were properties, the inherent attributes were among these.
    fn op_attrs(&mut self, state: &mut OpState) -> Result<()> {
        let attr = self.attr()?;
        for &entry in attr.as_dictionary(self.ctx).ok_or_else(|| self.expected("a dictionary", attr))? {
            let is_old = self.version < version::PROPERTIES;
            match state
                .def()
                .filter(|_| is_old)
                .and_then(|it| it.slot_index(current_name(entry.name.as_str(self.ctx))))
            {
                Some(slot) => state.slots[slot] = Some(entry.value),
                None => state.attrs.push(entry),
            }
        }
        if let Some(implied) = state.def().and_then(implied) {
            (implied.after_generic_form)(self.ctx, state);
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self) -> Result<Value> {
        let Scope { ref values, base, .. } = self.scope;
        let place = base + self.at.index("value", values.len() - base)?;
        let known = values[place];
        Ok(known.unwrap_or_else(|| self.stand_in(place)))
    }

    #[cold]
    fn stand_in(&mut self, place: usize) -> Value {
        let block = *self.scope.stand_ins.get_or_insert_with(|| Block::new(self.ctx, &[], Loc::UNKNOWN));
        *self.scope.values[place].insert(block.add_argument(self.ctx, Type::NONE, Loc::UNKNOWN))
    }

    #[inline(always)]
    fn define_results(&mut self, op: Op, are_numbered: bool) -> Result<()> {
        let results = if are_numbered { op.results(self.ctx) } else { &[] };
        let (Some(&first), count) = (results.first(), results.len()) else { return Ok(()) };
        for index in 0..count {
            self.define(first.plus(index as isize))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn define(&mut self, value: Value) -> Result<()> {
        let place = self.scope.values.get_mut(self.scope.next);
        let place = place.ok_or_else(|| fault("a region has more values than it announces"))?;
        if let Some(stand_in) = place.replace(value) {
            self.replace_stand_in(stand_in, value);
        }
        self.scope.next += 1;
        Ok(())
    }

    #[cold]
    fn replace_stand_in(&mut self, stand_in: Value, value: Value) {
        stand_in.replace_all_uses_with(self.ctx, value);
        self.use_orders.forward.push(value);
    }

    fn region(&mut self, region: Region) -> Result<()> {
        let block_count = self.at.varint().and_then(|count| self.claim(count))?;
        if block_count == 0 {
            return Ok(());
        }
        let value_count = self.at.varint().and_then(|count| self.claim(count))?;
        let start = self.scope.values.len();
        let outer = mem::replace(&mut self.scope.next, start);
        self.scope.values.resize(start + value_count, None);
        let blocks: SmallVec<[Block; 4]> =
            (0..block_count).map(|_| Block::new(self.ctx, &[], Loc::UNKNOWN)).collect();
        for &block in &blocks {
            region.push(self.ctx, block);
            let (op_count, has_arguments) = self.at.flagged()?;
            if has_arguments {
                self.arguments(block)?;
            }
            self.ops(op_count, block, &blocks)?;
        }
        ensure!(
            self.scope.next == self.scope.values.len(),
            fault("a region has fewer values than it announces")
        );
        self.scope.values.truncate(start);
        self.scope.next = outer;
        Ok(())
    }

    fn arguments(&mut self, block: Block) -> Result<()> {
        let (count, may_lack_locs) = (self.at.count()?, self.version >= version::OPTIONAL_ARGUMENT_LOCS);
        for _ in 0..count {
            let (ty, has_loc) = self.at.flagged_if(may_lack_locs)?;
            let ty = self.type_at(ty)?;
            let loc = if has_loc || !may_lack_locs { self.own_loc()? } else { Loc::UNKNOWN };
            let argument = block.add_argument(self.ctx, ty, loc);
            self.define(argument)?;
        }
        if self.version >= version::USE_ORDERS && self.at.byte()? != 0 {
            self.use_orders(count, |r, index| block.argument(r.ctx, index))?;
        }
        Ok(())
    }
}
