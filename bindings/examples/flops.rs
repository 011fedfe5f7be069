//! Counts the floating-point operations in the products and convolutions of a StableHLO program.
//!
//! A multiplication and an addition count as two. Calls are followed from `@main`. A product in a loop or a
//! branch is an error, since it is not known how often it runs.

use std::collections::HashMap;
use std::{env, fs, process};

use odsgen_bindings::chlo::RaggedDotOp;
use odsgen_bindings::stablehlo::{CompositeOp, ConvolutionOp, DotGeneralOp, DotOp, DynamicConvOp, EinsumOp};
use odsgen_dialects::func::{CallOp, FuncOp};
use odsgen_ir::prelude::*;
use odsgen_ir::{DYNAMIC, Source, with_stack};

struct Counter<'c> {
    ctx: &'c Context,
    module: Op,
    symbols: SymbolTables,
    /// `None` while a function is being counted.
    functions: HashMap<Op, Option<f64>>,
}

impl Counter<'_> {
    fn function(&mut self, from: Op, name: &str) -> Result<f64> {
        let ctx = self.ctx;
        let function = self.symbols.lookup(ctx, self.module, Ident::new(ctx, name));
        let function = function.ok_or_else(|| from.error(ctx, format!("needs a function `@{name}`")))?;
        if let Some(known) = self.functions.get(&function) {
            return known.ok_or_else(|| from.error(ctx, "is recursive, so it has no fixed cost"));
        }
        self.functions.insert(function, None);
        let flops = self.op(function)?;
        self.functions.insert(function, Some(flops));
        Ok(flops)
    }

    fn op(&mut self, op: Op) -> Result<f64> {
        let ctx = self.ctx;
        if let Some(call) = op.cast::<CallOp>(ctx) {
            return self.function(op, call.callee(ctx));
        }
        if let Some(composite) = op.cast::<CompositeOp>(ctx) {
            return self.function(op, composite.decomposition(ctx));
        }
        if let Some(sizes) = loop_sizes(ctx, op) {
            ensure!(!sizes.contains(&DYNAMIC), op.error(ctx, "has a size that is not known"));
            return Ok(2.0 * sizes.iter().map(|&size| size as f64).product::<f64>());
        }
        let is_uncounted = op.is::<DynamicConvOp>(ctx) || op.is::<EinsumOp>(ctx) || op.is::<RaggedDotOp>(ctx);
        ensure!(!is_uncounted, op.error(ctx, "is a product that this program cannot count"));
        let mut flops = 0.0;
        for inner in op.regions(ctx).iter().flat_map(|region| region.ops(ctx)) {
            flops += with_stack(|| self.op(inner))?;
        }
        let runs_once = op.is::<FuncOp>(ctx);
        ensure!(
            flops == 0.0 || runs_once,
            op.error(ctx, "runs its products a number of times that is not known")
        );
        Ok(flops)
    }
}

/// The sizes of the result of a product or a convolution, and those that it sums over.
fn loop_sizes(ctx: &Context, op: Op) -> Option<Vec<i64>> {
    let shape = |value: Value| value.ty(ctx).shape(ctx);
    let (operand, summed) = if let Some(dot) = op.cast::<DotGeneralOp>(ctx) {
        (dot.rhs(ctx), dot.dot_dimension_numbers(ctx).rhs_contracting_dimensions(ctx).to_vec())
    } else if let Some(convolution) = op.cast::<ConvolutionOp>(ctx) {
        let numbers = convolution.dimension_numbers(ctx);
        let features = [numbers.kernel_input_feature_dimension(ctx)];
        (convolution.rhs(ctx), [numbers.kernel_spatial_dimensions(ctx), &features].concat())
    } else {
        (op.cast::<DotOp>(ctx)?.rhs(ctx), vec![0])
    };
    let mut sizes = shape(op.result(ctx, 0))?.to_vec();
    for dimension in summed {
        sizes.push(*shape(operand)?.get(dimension as usize)?);
    }
    Some(sizes)
}

fn count(path: &str) -> Result<f64, Box<dyn std::error::Error>> {
    let ctx = &mut Context::new();
    odsgen_dialects::register(ctx);
    odsgen_bindings::register(ctx);
    let module = *Source::new(path, &odsgen_ir::decode(fs::read(path)?)).parse(ctx)?;
    let mut counter = Counter { ctx, module, symbols: SymbolTables::default(), functions: HashMap::new() };
    Ok(counter.function(module, "main")?)
}

fn main() {
    match env::args().nth(1).ok_or("usage: flops FILE".into()).and_then(|path| count(&path)) {
        Ok(flops) => println!("{flops}"),
        Err(error) => {
            eprintln!("{error}");
            process::exit(1);
        }
    }
}
