//! `builtin.unrealized_conversion_cast`

use crate::context::linked::{OpHooks, Syntax};
use crate::ods::{Arity, Group, InterfaceImpl, OpDef};
use crate::{Builder, Context, Op, OpParser, OpPrinter, OpState, Result, Type, Value, ods};

/// `builtin.unrealized_conversion_cast`: stands for a conversion between any types, until one is chosen.
pub struct UnrealizedConversionCastOp {
    base: Op,
}
ods::declared!(UnrealizedConversionCastOp: Op, CAST: OpDef);

static CAST: OpDef = OpDef {
    name: "builtin.unrealized_conversion_cast",
    cpp_name: "mlir::UnrealizedConversionCastOp",
    index: 1,
    operands: &[Group::new("inputs", Arity::Variadic, &super::ANY)],
    results: &[Group::new("outputs", Arity::Variadic, &super::ANY)],
    flags: ods::flags!(ALWAYS_SPECULATABLE),
    effects: Some(&[]),
    interfaces: &[InterfaceImpl::named("mlir::MemoryEffectOpInterface")],
    hooks: &OpHooks {
        verify: Some(verify),
        syntax: Some(Syntax { parse, print, can_print: |_, _| true }),
        ..OpHooks::NONE
    },
    ..OpDef::BLANK
};

impl UnrealizedConversionCastOp {
    /// Makes a cast of `inputs` to values of `types`.
    pub fn create(b: &mut Builder, inputs: &[Value], types: &[Type]) -> Self {
        let state =
            OpState { operands: inputs.into(), result_types: types.into(), ..OpState::of(&CAST, b.loc()) };
        Self { base: b.insert(state) }
    }
}

/// `unrealized_conversion_cast (operands : types)? to types {...}?`
fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    p.parse_typed_operands(&mut state.operands)?;
    p.expect("to")?;
    p.parse_type_list(&mut state.result_types)?;
    p.parse_attr_dict(state)
}

fn print(op: Op, p: &mut OpPrinter) {
    let (inputs, outputs) = (op.operands(p.ctx), op.results(p.ctx));
    p.write(if inputs.is_empty() { "" } else { " " });
    p.print_typed_operands(inputs);
    p.write(" to ");
    p.print_types_of(outputs);
    p.print_attr_dict(op, &[]);
}

fn verify(op: Op, ctx: &Context) -> Result<()> {
    if op.results(ctx).is_empty() { Err(op.error(ctx, "needs at least one result")) } else { Ok(()) }
}
