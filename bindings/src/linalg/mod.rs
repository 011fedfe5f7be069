//! All of `linalg`: the ops that `odsgen_dialects::linalg` has, and the rest of MLIR's.
//!
//! Every structured op is a [`DynStructured`], so the shipped passes work on it.

mod chosen;
mod combining;
mod moving;

pub use odsgen_dialects::linalg::{
    BatchMatmulOp, BinaryFn, BinaryFnAttr, ContractionOpInterface, Conv1DOp, Conv2DOp, Conv3DOp,
    ConvolutionOpInterface, DotOp, DynContractionOpInterface, DynConvolutionOpInterface, DynFillOpInterface,
    ElementwiseKind, ElementwiseKindAttr, FillOp, FillOpInterface, GenericOp, IndexOp, IteratorType,
    IteratorTypeAttr, MatmulOp, MatvecOp, PoolingNhwcMaxOp, TernaryFn, TernaryFnAttr, TypeFn, TypeFnAttr,
    UnaryFn, UnaryFnAttr, VecmatOp, YieldOp,
};
use odsgen_ir::prelude::*;

generated!("linalg");

/// The maps as [`Structured::operand_maps`] gives them.
fn interned(ctx: &Context, maps: impl IntoIterator<Item = AffineMap>) -> &[Attr] {
    let maps: Vec<_> = maps.into_iter().map(|map| Attr::affine_map(ctx, map)).collect();
    Attr::array(ctx, &maps).as_array(ctx).unwrap_or_default()
}

fn rank(ctx: &Context, operand: Value) -> u32 {
    structured::operand_shape(ctx, operand.ty(ctx)).len() as u32
}

fn parallel_loops(count: u32) -> LoopKinds {
    (0..count).map(|_| LoopKind::Parallel).collect()
}

/// The map to all of some loops but the `dropped` ones.
fn all_but(loops: u32, dropped: &[i64]) -> AffineMap {
    AffineMap::projection(loops, (0..loops).filter(|&it| !dropped.contains(&it.into())))
}

/// Reads `attr-dict ins(..) outs(..) (name = [..])? attr-dict`. Each output tensor gets a result. It gives the
/// numbers of inputs and of outputs.
fn parse_head(p: &mut OpParser, state: &mut OpState, name: Option<&str>) -> Result<[usize; 2]> {
    p.parse_attr_dict(state)?;
    let counts = structured::parse_counted_operands(p, state)?;
    state.result_types = structured::result_types(p.ctx, &state.operands[counts[0]..]);
    if let Some(name) = name {
        p.expect(name)?;
        p.expect("=")?;
        let values: Vec<i64> = p.collect_list("[", "]", Parser::parse_int::<i64>)?;
        state.set_attr(p.ctx, name, Attr::dense_array(p.ctx, &values));
    }
    p.parse_attr_dict(state).map(|()| counts)
}

fn print_head(p: &mut OpPrinter, op: Op, list: Option<(&str, &[i64])>) {
    let ctx = p.ctx;
    if let Some(op) = op.cast::<DynStructured>(ctx) {
        structured::print_operands(p, op.inputs(ctx), op.outputs(ctx));
    }
    if let Some((name, values)) = list {
        p.print_list(&format!(" {name} = ["), "] ", values, |p, &value| p.print_int(value));
    }
    p.print_attr_dict(op, list.map(|list| list.0).as_slice());
}

/// Fails unless the text that began at `start` had the `wanted` numbers of inputs and outputs.
fn check_counts(
    p: &OpParser,
    start: usize,
    given: [usize; 2],
    wanted @ [inputs, outputs]: [usize; 2],
) -> Result<()> {
    if given == wanted {
        return Ok(());
    }
    Err(p.error_at(start, format!("expected {inputs} value(s) in `ins`, and {outputs} in `outs`")))
}

/// Gives an op that is about to be made a block that takes an element of each operand, and yields one value.
fn add_block(ctx: &mut Context, state: &mut OpState, value: impl FnOnce(&mut Builder, &[Value]) -> Value) {
    let (types, region) = (structured::argument_types(ctx, &state.operands), Region::new(ctx));
    let mut b = Builder::new(ctx);
    b.set_loc(state.loc);
    b.fill_region(region, &types, |b, elements| {
        let value = value(b, elements);
        b.create(YieldOp::build(&[value]));
    });
    state.regions.push(region);
}

fn only_yields(ctx: &Context, terminator: Op, values: &[Value]) -> bool {
    terminator.is::<YieldOp>(ctx) && terminator.operands(ctx) == values && terminator.attrs(ctx).is_empty()
}
