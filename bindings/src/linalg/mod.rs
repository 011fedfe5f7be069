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

/// The code of a block, which is given an element of each operand, and returns what is yielded.
trait Body: FnOnce(&mut Builder, &[Value]) -> Vec<Value> {}
impl<F: FnOnce(&mut Builder, &[Value]) -> Vec<Value>> Body for F {}

fn fill(b: &mut Builder, region: Region, operands: &[Value], body: impl Body) {
    let types = structured::argument_types(b, operands);
    b.fill_region(region, &types, |b, elements| {
        let yielded = body(b, elements);
        b.create(YieldOp::build(&yielded));
    });
}

/// Gives a block to an op that is being read.
fn add_block(ctx: &mut Context, state: &mut OpState, body: impl Body) {
    let region = Region::new(ctx);
    let mut b = Builder::new(ctx);
    b.set_loc(state.loc);
    fill(&mut b, region, &state.operands, body);
    state.regions.push(region);
}

fn create_with_block<T: Copy + Into<Op>>(
    b: &mut Builder,
    draft: impl odsgen_ir::ods::Build<Output = T>,
    body: impl Body,
) -> T {
    let made = b.create(draft);
    let op: Op = made.into();
    let (region, operands) = (op.region(b, 0), op.operands(b).to_vec());
    fill(b, region, &operands, body);
    made
}

fn only_yields(ctx: &Context, terminator: Op, values: &[Value]) -> bool {
    terminator.is::<YieldOp>(ctx) && terminator.operands(ctx) == values && terminator.attrs(ctx).is_empty()
}
