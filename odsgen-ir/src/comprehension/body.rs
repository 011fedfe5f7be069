//! The block of an op with a comprehension: making it, and recognising it.

use std::cmp::Ordering;

use easy_ext::ext;
use smallvec::SmallVec;

use super::{Applied, Checked};
use crate::interfaces::structured::{argument_type, argument_types, result_types};
use crate::ods::{
    ElementType, Literal, OpDef, ScalarForm, ScalarFunction, ScalarKind, ScalarStep, SlotDefaults, Store,
    Widths,
};
use crate::{
    Attr, Block, Context, Diagnostic, Loc, NamedAttr, Op, OpState, Region, Result, Type, TypeList, Value,
};

/// The block that a comprehension gives for some operands.
pub struct ImpliedBlock {
    arguments: TypeList,
    /// Values are numbered through the arguments and then these. The last ends the block.
    ops: SmallVec<[Planned; 4]>,
}

struct Planned {
    name: &'static str,
    attribute: Option<NamedAttr>,
    operands: SmallVec<[usize; 3]>,
    result: Option<Type>,
}

/// The number of a value in an [`ImpliedBlock`], and its type.
type Numbered = (usize, Type);

/// Replaces the block of an op with the one that its comprehension gives for its operands and attributes.
pub fn rebuild_body(op: Op, ctx: &mut Context) -> Result<()> {
    let plan = Applied::of(ctx, op).plan().map_err(|fault| op.error(ctx, fault))?;
    let (region, loc) = (op.region(ctx, 0), op.loc(ctx));
    region.clear(ctx);
    plan.build(ctx, region, loc);
    Ok(())
}

/// Gives results and a region to an op that a builder is about to make.
pub(super) fn complete_draft(ctx: &mut Context, state: &mut OpState) -> Result<()> {
    let inputs = Applied::new(ctx, state.def(), &[], &[]).math.inputs();
    state.result_types = result_types(ctx, &state.operands[inputs..]);
    complete(ctx, state)
}

/// Whether the block that is made for `op` may hold an op of this name.
pub(super) fn makes(op: Op, ctx: &Context, name: &str) -> bool {
    let math = Applied::of(ctx, op).math;
    let mut forms = math.steps.iter().flat_map(|step| step.functions).flat_map(|function| function.forms);
    name == math.terminator || forms.any(|form| form.op == name || form.parts.contains(&name))
}

/// Gives a region to an op that is about to be made.
pub(super) fn complete(ctx: &mut Context, state: &mut OpState) -> Result<()> {
    let op = Applied::new(ctx, state.def(), &state.operands, &state.slots);
    let plan =
        op.plan().map_err(|fault| Diagnostic::error(ctx, state.loc, format!("`{}` {fault}", op.def.name)))?;
    plan.add_to(ctx, state);
    Ok(())
}

/// Whether an op has just the block that its comprehension gives, so that its syntax may leave that out.
pub(super) fn has_defined_body(op: Op, ctx: &Context) -> bool {
    Applied::of(ctx, op).plan().is_ok_and(|plan| plan.is_block_of(ctx, op))
}

impl ImpliedBlock {
    /// The block of `model`, which is an op of a `.tc` file, for an op that computes the same in other loops.
    /// `attr` gives the attribute of a name. An error is worded to follow an op's name.
    #[track_caller]
    pub fn like(
        model: &'static OpDef,
        ctx: &Context,
        operands: &[Value],
        attr: impl Fn(&str) -> Option<Attr>,
    ) -> Result<Self, String> {
        let slots: SmallVec<[_; 4]> = model.attributes.iter().map(|slot| attr(slot.name)).collect();
        Applied::new(ctx, Some(model), operands, &slots).plan()
    }

    /// Puts an op of another name in the place of each `old` one.
    pub fn replacing(mut self, old: &str, new: &'static str) -> Self {
        self.ops.iter_mut().filter(|op| op.name == old).for_each(|op| op.name = new);
        self
    }

    /// Makes it, as the next region of an op that is about to be made.
    pub fn add_to(&self, ctx: &mut Context, state: &mut OpState) {
        let region = Region::new(ctx);
        self.build(ctx, region, state.loc);
        state.regions.push(region);
    }

    /// Whether it is just the block that an op has.
    pub fn is_block_of(&self, ctx: &Context, op: Op) -> bool {
        let Some(block) = op.regions(ctx).first().and_then(|region| region.entry(ctx)) else { return false };
        let mut values = SmallVec::<[Value; 8]>::from_slice(block.arguments(ctx));
        block.ops(ctx).count() == self.ops.len()
            && block.ops(ctx).zip(&self.ops).all(|(op, planned)| {
                values.extend_from_slice(op.results(ctx));
                planned.describes(ctx, op, &values)
            })
    }

    /// Makes it, at the end of a region.
    pub fn build(&self, ctx: &mut Context, region: Region, loc: Loc) {
        let block = Block::new(ctx, &self.arguments, loc);
        region.push(ctx, block);
        let mut values = SmallVec::<[Value; 8]>::from_slice(block.arguments(ctx));
        for planned in &self.ops {
            let mut state = OpState::named(ctx, planned.name, loc);
            state.operands.extend(planned.operands.iter().map(|&number| values[number]));
            state.result_types.extend(planned.result);
            state.attrs.extend(planned.attribute);
            let op = Op::new(ctx, &state);
            block.push(ctx, op);
            values.extend_from_slice(op.results(ctx));
        }
    }

    /// Adds the ops for one call of a function.
    fn call(
        &mut self,
        ctx: &Context,
        function: &'static ScalarFunction,
        arguments: &[Numbered],
        to: Type,
    ) -> Checked<Numbered> {
        let from = match arguments.last() {
            Some(&last) if function.is_cast() && last.1 == to => return Ok(last),
            last => last.map_or(to, |last| last.1),
        };
        let form = function.form(ctx, from, to)?;
        let Some(part) = to.as_complex(ctx).filter(|_| !form.parts.is_empty()) else {
            return Ok(self.push(form.op, form.attribute_for(ctx, to), arguments, to));
        };
        let mut parts = SmallVec::<[_; 2]>::from_slice(arguments);
        if let Some(given) = from.as_complex(ctx) {
            parts = form.parts.iter().map(|name| self.push(name, None, arguments, given)).collect();
        }
        for value in &mut parts {
            *value = self.call(ctx, function, &[*value], part)?;
        }
        if parts.len() < 2 {
            parts.push(self.push(form.parts[0], form.attribute_for(ctx, part), &[], part));
        }
        Ok(self.push(form.op, None, &parts, to))
    }

    fn push(
        &mut self,
        name: &'static str,
        attribute: Option<NamedAttr>,
        operands: &[Numbered],
        result: Type,
    ) -> Numbered {
        let operands = operands.iter().map(|operand| operand.0).collect();
        self.ops.push(Planned { name, attribute, operands, result: Some(result) });
        (self.arguments.len() + self.ops.len() - 1, result)
    }
}

impl Planned {
    fn describes(&self, ctx: &Context, op: Op, values: &[Value]) -> bool {
        let given = self.attribute;
        let has_attributes = match op.def(ctx) {
            Some(def) => {
                op.attrs(ctx).is_empty()
                    && def.attributes.iter().zip(op.slots(ctx)).all(|(slot, &attr)| match given {
                        Some(given) if given.name.as_str(ctx) == slot.name => attr == Some(given.value),
                        _ => attr.is_none() || attr == slot.default(ctx),
                    })
            }
            None => op.attrs(ctx) == given.as_slice() && op.unregistered_properties(ctx).is_none(),
        };
        has_attributes
            && op.name(ctx) == self.name
            && op.regions(ctx).is_empty()
            && op.result_types(ctx).eq(self.result)
            && op.operands(ctx).iter().map(Some).eq(self.operands.iter().map(|&number| values.get(number)))
    }
}

impl Applied<'_> {
    fn plan(self) -> Checked<ImpliedBlock> {
        self.check_operands()?;
        let mut block =
            ImpliedBlock { arguments: argument_types(self.ctx, self.operands), ops: SmallVec::new() };
        // One for each value of the comprehension.
        let mut values: SmallVec<[Numbered; 8]> = block.arguments.iter().copied().enumerate().collect();
        for step in self.math.steps {
            let arguments: SmallVec<[_; 3]> = step.arguments.iter().map(|&number| values[number]).collect();
            values.push(block.call(self.ctx, self.chosen(step), &arguments, self.resolve(step.ty))?);
        }
        let operands = self.math.yields.iter().map(|&number| values[number].0).collect();
        block.ops.push(Planned { name: self.math.terminator, attribute: None, operands, result: None });
        Ok(block)
    }

    pub(super) fn resolve(self, element: ElementType) -> Type {
        match element {
            ElementType::Fixed(ty) => ty.into(),
            ElementType::Of(tensor) => argument_type(self.ctx, self.operands[tensor].ty(self.ctx)),
        }
    }

    /// An attribute of the wrong kind chooses the first function, and is left for the verifier to refuse.
    fn chosen(self, step: &ScalarStep) -> &'static ScalarFunction {
        let case = step.chooser.and_then(|slot| {
            let (attr, storage) = (self.attr(slot), self.def.attributes[slot].storage);
            (0..step.functions.len())
                .find(|&case| storage.store(self.ctx, Literal::Int(case as i128)) == attr)
        });
        step.functions[case.unwrap_or(0)]
    }

    /// Whether `value` is the comprehension's value `number`, casts and the order of two operands aside.
    pub(super) fn computes(self, block: Block, mut value: Value, number: usize) -> bool {
        let ctx = self.ctx;
        let step = number.checked_sub(self.operands.len()).map(|index| &self.math.steps[index]);
        if let Some(&ScalarStep { arguments: &[only], .. }) = step {
            return self.computes(block, value, only);
        }
        let source = |value: Value| value.defining_op(ctx).filter(|op| op.parent_block(ctx) == Some(block));
        // The block has not been verified, so it may hold a cycle.
        for _ in block.ops(ctx) {
            let Some(&[operand]) = source(value).map(|op| op.operands(ctx)) else { break };
            value = operand;
        }
        let Some(step) = step else { return block.arguments(ctx).get(number) == Some(&value) };
        let Some(op) = source(value) else { return false };
        let operands = op.operands(ctx);
        let agree = |(&value, &number): (&Value, &usize)| self.computes(block, value, number);
        self.chosen(step).forms.iter().any(|form| form.op == op.name(ctx))
            && operands.len() == step.arguments.len()
            && (operands.iter().zip(step.arguments).all(agree)
                || operands.len() == 2 && operands.iter().rev().zip(step.arguments).all(agree))
    }
}

#[ext(Forms)]
impl ScalarFunction {
    fn is_cast(&self) -> bool {
        self.forms.iter().any(|form| form.to.is_some())
    }

    fn form(&self, ctx: &Context, from: Type, to: Type) -> Checked<&'static ScalarForm> {
        let widths = match from.bit_width(ctx).cmp(&to.bit_width(ctx)) {
            Ordering::Less => Widths::Less,
            Ordering::Equal => Widths::Equal,
            Ordering::Greater => Widths::Greater,
        };
        let fits = |form: &&ScalarForm| {
            form.from.has(ctx, from)
                && form.to.is_none_or(|kind| kind.has(ctx, to))
                && form.widths.is_none_or(|wanted| wanted == widths)
        };
        self.forms.iter().find(fits).ok_or_else(|| match (from.display(ctx), to.display(ctx)) {
            (from, to) if self.is_cast() => format!("cannot cast elements of `{from}` to `{to}`"),
            (from, _) => format!("cannot apply `{}` to elements of `{from}`", self.name),
        })
    }
}

#[ext(Attributes)]
impl ScalarForm {
    fn attribute_for(&self, ctx: &Context, result: Type) -> Option<NamedAttr> {
        let integer = self.attribute.map(|(name, value)| (name, Attr::int(ctx, Type::I64, value)));
        let constant = self.constant.filter(|_| result.is_float(ctx));
        let float = constant.map(|(name, bits)| (name, Attr::float(ctx, result, f64::from_bits(bits))));
        integer.or(float).map(|(name, value)| NamedAttr::new(ctx, name, value))
    }
}

#[ext(Kinds)]
impl ScalarKind {
    fn has(self, ctx: &Context, ty: Type) -> bool {
        match self {
            Self::Any => true,
            Self::Bool => ty == Type::I1,
            Self::Integer => ty.is_signless_integer(ctx),
            Self::Index => ty == Type::INDEX,
            Self::Float => ty.is_float(ctx),
            Self::Complex => ty.as_complex(ctx).is_some(),
        }
    }
}
