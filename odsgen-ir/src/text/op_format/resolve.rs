//! Turns what a format has parsed, in the order of the text, into an op's parts in the order of its definition.

use smallvec::SmallVec;

use crate::ir::Run;
use crate::ods::access::attr_type;
use crate::ods::segments::{sized_range, sizes_attr};
use crate::ods::{
    Arity, Deduction, Evaluate, Group, Item, List, OpDef, OpFormat, Part, Sizing, SlotDefaults, Val,
};
use crate::{Attr, Block, Context, Diagnostic, OpParser, OpState, Region, Result, Type, UnresolvedOperand};

/// How many results the shape of one type may ask for.
const MAX_DEDUCED_RESULTS: usize = 1 << 20;

/// Where the members of a group, or of all groups of a kind, and their types are.
#[derive(Clone, Copy, Default)]
struct Runs {
    operands: Run,
    types: Run,
}

/// What a format has parsed so far. That of a usual op fits on the stack.
pub(super) struct Parsed {
    pub operands: SmallVec<[UnresolvedOperand; 4]>,
    pub types: SmallVec<[Type; 8]>,
    /// Each with the position of its group.
    pub regions: SmallVec<[(usize, Region); 2]>,
    pub successors: SmallVec<[(usize, Block); 2]>,
    /// The operand groups, then the result groups.
    groups: SmallVec<[Runs; 8]>,
    first_result: usize,
    all_operands: Option<Run>,
    all_operand_types: Option<Run>,
    all_result_types: Option<Run>,
}

impl Parsed {
    #[inline]
    pub fn new(def: &'static OpDef) -> Self {
        let count = def.operands.len() + def.results.len();
        let inline = [Runs::default(); 8];
        Self {
            operands: SmallVec::new(),
            types: SmallVec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            groups: match count <= inline.len() {
                true => SmallVec::from_buf_and_len(inline, count),
                false => SmallVec::from_elem(Runs::default(), count),
            },
            first_result: def.operands.len(),
            all_operands: None,
            all_operand_types: None,
            all_result_types: None,
        }
    }

    /// Makes the operands from `start` on those of the item.
    #[inline]
    pub fn end_operands(&mut self, item: Item, start: usize) {
        let run = Run::of(start..self.operands.len());
        match item {
            Item::Operand(index) => self.groups[index].operands = run,
            _ => self.all_operands = Some(run),
        }
    }

    /// Makes the types from `start` on those of the item.
    #[inline]
    pub fn end_types(&mut self, item: Item, start: usize) {
        let run = Run::of(start..self.types.len());
        match item {
            Item::OperandType(index) => self.groups[index].types = run,
            Item::ResultType(index) => self.groups[self.first_result + index].types = run,
            Item::OperandTypes => self.all_operand_types = Some(run),
            _ => self.all_result_types = Some(run),
        }
    }

    #[inline]
    pub fn set_operand(&mut self, item: Item, operand: UnresolvedOperand) {
        self.operands.push(operand);
        self.end_operands(item, self.operands.len() - 1);
    }

    #[inline]
    pub fn set_type(&mut self, item: Item, ty: Type) {
        self.types.push(ty);
        self.end_types(item, self.types.len() - 1);
    }

    pub fn set_types(&mut self, item: Item, types: impl IntoIterator<Item = Type>) {
        let run = self.add_types(types);
        self.end_types(item, run.start as usize);
    }

    fn add_types(&mut self, types: impl IntoIterator<Item = Type>) -> Run {
        let start = self.types.len();
        self.types.extend(types);
        Run::of(start..self.types.len())
    }

    pub fn operands_of(&self, item: Item) -> &[UnresolvedOperand] {
        let run = match item {
            Item::Operand(index) => self.groups[index].operands,
            _ => self.all_operands.unwrap_or_default(),
        };
        &self.operands[run.range()]
    }

    pub fn types_of(&self, item: Item) -> &[Type] {
        let run = match item {
            Item::OperandType(index) => self.groups[index].types,
            Item::ResultType(index) => self.groups[self.first_result + index].types,
            Item::OperandTypes => self.all_operand_types.unwrap_or_default(),
            _ => self.all_result_types.unwrap_or_default(),
        };
        &self.types[run.range()]
    }

    #[inline]
    pub fn resolve(
        &mut self,
        format: &OpFormat,
        def: &'static OpDef,
        p: &mut OpParser,
        state: &mut OpState,
    ) -> Result<()> {
        if self.all_operands.is_some() || self.all_operand_types.is_some() || self.all_result_types.is_some()
        {
            self.divide(def, p.ctx, state)?;
        }
        for &(part, deduction) in format.deductions {
            if !self.share_single_type(def, part, deduction) {
                self.deduce(def, p.ctx, state, part, deduction)?;
            }
        }
        let (operands, results) = self.groups.split_at(self.first_result);
        let (all_operands, all_types) = (self.operands.as_slice(), self.types.as_slice());
        for (index, runs) in operands.iter().enumerate() {
            if runs.operands.len != runs.types.len {
                return Err(count_mismatch(
                    p.ctx,
                    state,
                    def.operands[index].name,
                    runs.operands.len,
                    runs.types.len,
                ));
            }
            for at in 0..runs.operands.len {
                let (operand, ty) = ((runs.operands.start + at) as usize, (runs.types.start + at) as usize);
                state.operands.push(p.resolve_operand(all_operands[operand], all_types[ty])?);
            }
        }
        match self.all_result_types {
            Some(all) => state.result_types.extend_from_slice(&all_types[all.range()]),
            None => {
                for runs in results {
                    for &ty in &all_types[runs.types.range()] {
                        state.result_types.push(ty);
                    }
                }
            }
        }
        state.infer_results = format.infers_results;
        if self.all_operands.is_none() {
            record_sizes(
                p.ctx,
                state,
                def.operands,
                def.operand_sizing,
                operands.iter().map(|runs| runs.operands.len),
            )?;
        }
        if self.all_result_types.is_none() && !format.infers_results {
            record_sizes(
                p.ctx,
                state,
                def.results,
                def.result_sizing,
                results.iter().map(|runs| runs.types.len),
            )?;
        }
        if !def.regions.is_empty() || !self.successors.is_empty() {
            self.place_regions_and_successors(def, p.ctx, state);
        }
        Ok(())
    }

    /// Shares what `operands`, `type(operands)` and `type(results)` gave among the groups.
    fn divide(&mut self, def: &'static OpDef, ctx: &Context, state: &OpState) -> Result<()> {
        let share = |all: Run, groups, sizing, index| {
            let sizes =
                |slot: usize| given(def, ctx, state, slot).and_then(|it| it.as_slice(ctx)).unwrap_or(&[]);
            let share = Run::of(sized_range(groups, sizing, sizes, all.len as usize, index));
            Run { start: all.start + share.start, ..share }
        };
        let (operands, results) = self.groups.split_at_mut(self.first_result);
        if let Some(all) = self.all_operands {
            for (index, runs) in operands.iter_mut().enumerate() {
                runs.operands = share(all, def.operands, def.operand_sizing, index);
            }
            if operands.iter().map(|runs| runs.operands.len).sum::<u32>() != all.len {
                return Err(fault(
                    ctx,
                    state,
                    format!("cannot divide its operands, of which it has {}, among its groups", all.len),
                ));
            }
        }
        if let Some(all) = self.all_operand_types {
            let mut count = 0;
            for runs in operands {
                runs.types = Run { start: all.start + count, len: runs.operands.len };
                count += runs.operands.len;
            }
            if count != all.len {
                return Err(count_mismatch(ctx, state, "", count, all.len));
            }
        }
        if let Some(all) = self.all_result_types {
            for (index, runs) in results.iter_mut().enumerate() {
                runs.types = share(all, def.results, def.result_sizing, index);
            }
        }
        Ok(())
    }

    /// The usual deduction, where it applies: one value has the type of one other.
    #[inline]
    fn share_single_type(&mut self, def: &OpDef, to: Part, how: Deduction) -> bool {
        let groups = self.groups.as_mut_slice();
        let types = match how {
            Deduction::Same(Part::Operand(from)) => groups[from].types,
            Deduction::Same(Part::Result(from)) => groups[self.first_result + from].types,
            _ => return false,
        };
        let to = match to {
            Part::Operand(to) if groups[to].operands.len == 1 => to,
            Part::Result(to) if def.results[to].arity == Arity::One => self.first_result + to,
            _ => return false,
        };
        groups[to].types = types;
        types.len == 1
    }

    fn part_types(&mut self, def: &'static OpDef, ctx: &Context, state: &OpState, part: Part) -> Run {
        match part {
            Part::Operand(index) => self.groups[index].types,
            Part::Result(index) => self.groups[self.first_result + index].types,
            Part::Attr(index) => {
                let attr = given(def, ctx, state, index);
                self.add_types(attr.and_then(|attr| attr_type(ctx, attr)))
            }
        }
    }

    #[inline(never)]
    fn deduce(
        &mut self,
        def: &'static OpDef,
        ctx: &Context,
        state: &OpState,
        to: Part,
        how: Deduction,
    ) -> Result<()> {
        // How many types are wanted, where that is known.
        let (position, group, count) = match to {
            Part::Operand(index) => (index, &def.operands[index], Some(self.groups[index].operands.len)),
            Part::Result(index) | Part::Attr(index) => {
                let group = &def.results[index];
                (self.first_result + index, group, (group.arity == Arity::One).then_some(1))
            }
        };
        if count == Some(0) {
            return Ok(());
        }
        let found = match how {
            Deduction::Same(from) => Some(self.part_types(def, ctx, state, from)),
            _ => self.compute(def, ctx, state, how, count),
        };
        self.groups[position].types = match (found, count) {
            (Some(found), None) => found,
            (Some(found), Some(count)) if found.len == count => found,
            (Some(found), Some(count)) if found.len > 0 => {
                self.add_types(std::iter::repeat_n(self.types[found.start as usize], count as usize))
            }
            _ => {
                return Err(fault(
                    ctx,
                    state,
                    format!("cannot deduce the type of `{}` from what is given", group.name),
                ));
            }
        };
        Ok(())
    }

    /// The types that a deduction makes, or `None` if it does not apply to the types that were given.
    fn compute(
        &mut self,
        def: &'static OpDef,
        ctx: &Context,
        state: &OpState,
        how: Deduction,
        count: Option<u32>,
    ) -> Option<Run> {
        let (from, transform) = match how {
            Deduction::Fixed(ty) => return Some(self.add_types([ty.build_type(ctx, Val::Null)?])),
            Deduction::Transform(from, transform) => (from, Some(transform)),
            Deduction::Same(from) | Deduction::Elements(from) => (from, None),
        };
        let source = self.part_types(def, ctx, state, from);
        let is_list = match from {
            Part::Operand(index) => !matches!(def.operands[index].arity, Arity::One | Arity::Optional),
            Part::Result(index) => def.results[index].arity == Arity::Variadic,
            Part::Attr(_) => false,
        };
        let types = match (&self.types[source.range()], transform) {
            (types, Some(transform)) if is_list => {
                transform.build_types(ctx, Val::List(List::Types(types)))?
            }
            ([], _) => return Some(Run::default()),
            (&[ty, ..], Some(transform)) => transform.build_types(ctx, Val::Type(ty))?,
            (&[ty, ..], None) => {
                let count = match count {
                    Some(count) => count as usize,
                    None => usize::try_from(ty.element_count(ctx)?)
                        .ok()
                        .filter(|&it| it <= MAX_DEDUCED_RESULTS)?,
                };
                return Some(self.add_types(std::iter::repeat_n(ty.element_type(ctx)?, count)));
            }
        };
        Some(self.add_types(types))
    }

    fn place_regions_and_successors(&mut self, def: &'static OpDef, ctx: &mut Context, state: &mut OpState) {
        self.successors.sort_by_key(|&(group, _)| group);
        state.successors.extend(self.successors.iter().map(|&(_, block)| block));
        self.regions.sort_by_key(|&(group, _)| group);
        let mut pad = |state: &mut OpState, len: usize| {
            while state.regions.len() < len {
                state.regions.push(Region::new(ctx));
            }
        };
        for &(group, region) in &self.regions {
            pad(state, group);
            state.regions.push(region);
        }
        pad(state, def.regions.iter().filter(|group| group.arity == Arity::One).count());
    }
}

/// What a slot will hold, whether a variable or a dictionary gave it.
fn given(def: &'static OpDef, ctx: &Context, state: &OpState, index: usize) -> Option<Attr> {
    let slot = &def.attributes[index];
    let attr = if state.attrs.is_empty() { state.slots[index] } else { state.attr(ctx, slot.name) };
    attr.or_else(|| slot.default(ctx))
}

/// Stores the sizes of the groups, or checks that they are the ones that the op will be taken to have.
#[inline]
fn record_sizes(
    ctx: &Context,
    state: &mut OpState,
    groups: &[Group],
    sizing: Sizing,
    sizes: impl Iterator<Item = u32>,
) -> Result<()> {
    if let Sizing::Slot(slot) = sizing {
        let sizes: SmallVec<[i32; 8]> = sizes.map(|size| size as i32).collect();
        state.slots[slot] = Some(sizes_attr(ctx, &sizes));
        return Ok(());
    }
    let mut share = None;
    for (index, size) in sizes.enumerate() {
        let group = &groups[index];
        let wanted = if group.arity == Arity::One { 1 } else { *share.get_or_insert(size) };
        if size != wanted {
            return Err(fault(
                ctx,
                state,
                format!("needs {wanted} for `{}`, but is given {size}", group.name),
            ));
        }
    }
    Ok(())
}

#[cold]
fn fault(ctx: &Context, state: &OpState, message: String) -> Diagnostic {
    Diagnostic::error(ctx, state.loc, format!("`{}` {message}", state.name.as_str(ctx)))
}

#[cold]
fn count_mismatch(ctx: &Context, state: &OpState, group: &str, operands: u32, types: u32) -> Diagnostic {
    let place = if group.is_empty() { String::new() } else { format!(" in `{group}`") };
    fault(ctx, state, format!("needs a type for each operand, but has {types} for {operands}{place}"))
}
