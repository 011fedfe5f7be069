//! Compiles `SparseTensorOps.td`, and builds, prints, reads and verifies its ops.
//!
//! The file is the one that odsgen ships. With an `odsgen.toml` whose `includes` are MLIR's `include` folder and
//! `mlir/Dialect/SparseTensor/IR` in it, the same program runs on MLIR's own.

use odsgen_dialects::func::{self, FuncOp, ReturnOp};
use odsgen_ir::prelude::*;

use crate::sparse::{ConvertOp, ForeachOp, Ops, PushBackOp, YieldOp};

mod sparse {
    odsgen_macros::include_ops!("SparseTensorOps.td", hooks = "optional");
}

const CSR: &str = "tensor<8x8xf64, #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>>";

/// A function that appends the non-zero elements of a matrix to a buffer.
fn build(ctx: &mut Context) -> Result<ModuleOp> {
    let (csr, buffer) = (Type::parse(ctx, CSR)?, Type::parse(ctx, "memref<?xf64>")?);
    let inputs = [Type::tensor(ctx, &[8, 8], Type::F64), buffer, Type::INDEX];
    let carried = [buffer, Type::INDEX];
    let signature = Type::function(ctx, &inputs, &carried);

    let module = ModuleOp::new(ctx, Loc::UNKNOWN);
    let body = module.body(ctx);
    let mut b = Builder::at_end(ctx, body);
    let function = b.create(FuncOp::build("gather", signature));
    b.fill_region(function.body(&b), &inputs, |b, args| {
        let matrix = b.create(ConvertOp::build(csr, args[0])).dest(b);
        let each = b.create(ForeachOp::build(&carried, matrix, &args[1..]));
        b.fill_region(
            each.region(b),
            &[Type::INDEX, Type::INDEX, Type::F64, buffer, Type::INDEX],
            |b, args| {
                // The types of both results follow from the definition.
                let push = b.create(PushBackOp::build(args[4], args[3], args[2]).inbounds(true));
                b.create(YieldOp::build(&[push.out_buffer(b), push.new_size(b)]));
            },
        );
        b.create(ReturnOp::build(each.results(b)));
    });
    Ok(module)
}

fn describe(ctx: &Context, op: Ops) -> Option<String> {
    let ty = |value: Value| value.ty(ctx).display(ctx);
    match op {
        Ops::ConvertOp(op) => Some(format!("convert takes {}", ty(op.source(ctx)))),
        Ops::ForeachOp(op) => Some(format!("foreach carries {} values", op.init_args(ctx).len())),
        Ops::PushBackOp(op) => {
            Some(format!("push_back adds {}, inbounds: {}", ty(op.value(ctx)), op.inbounds(ctx)))
        }
        _ => None,
    }
}

fn main() -> Result<()> {
    let ctx = &mut Context::new();
    func::register(ctx);
    sparse::register(ctx);

    let built = build(ctx)?;
    built.verify(ctx)?;
    let text = built.display(ctx).to_string();
    println!("{text}");

    let read = odsgen_ir::parse(ctx, &text)?;
    assert_eq!(read.display(ctx).to_string(), text);
    for line in read.walk(ctx).filter_map(|op| describe(ctx, op.cast(ctx)?)) {
        println!("// {line}");
    }

    let push = read.walk(ctx).find_map(|op| op.cast::<PushBackOp>(ctx)).expect("one was built");
    push.set_value(ctx, push.cur_size(ctx));
    let error = read.verify(ctx).expect_err("an index does not go into a buffer of floats");
    println!("// with an index as its value, {}", error.message());
    Ok(())
}
