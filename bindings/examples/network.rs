//! Builds a small network and prints it: a convolution, a ReLU, a sum over the image and a dense layer.
//!
//! `@main` takes the images, the kernel and the weights. Only their types are written here.

use odsgen_bindings::stablehlo::{
    AddOp, BroadcastOp, ConstantOp, ConvDimensionNumbersAttr, ConvolutionOp, DotDimensionNumbersAttr,
    DotGeneralOp, MaxOp, ReduceOp, ReturnOp, TanhOp,
};
use odsgen_dialects::func;
use odsgen_ir::prelude::*;

fn network(b: &mut Builder, images: Value, kernel: Value, weights: Value) -> Value {
    let numbers = ConvDimensionNumbersAttr::get(b, 0, 3, &[1, 2], 2, 3, &[0, 1], 0, 3, &[1, 2]);
    let features =
        b.create(ConvolutionOp::build(images, kernel, numbers, 1, 1).window_strides(&[2, 2])).result(b);

    let scalar = Type::tensor(b, &[], Type::F32);
    let zero = Attr::dense(b, scalar, &[0f32]).expect("a scalar has one element");
    let zero = b.create(ConstantOp::build(zero)).output(b);
    let shape = features.ty(b).shape(b).expect("a convolution gives a ranked tensor");
    let zeros = b.create(BroadcastOp::build(zero, shape)).result(b);
    let active = b.create(MaxOp::build(features, zeros)).result(b);

    let sum = b.create(ReduceOp::build(&[active], &[zero], &[1, 2]));
    b.fill_region(sum.body(b), &[scalar, scalar], |b, pair| {
        let total = b.create(AddOp::build(pair[0], pair[1])).result(b);
        b.create(ReturnOp::build(&[total]));
    });

    let numbers = DotDimensionNumbersAttr::get(b, &[], &[], &[1], &[0]);
    let scores = b.create(DotGeneralOp::build(sum.results(b)[0], weights, numbers)).result(b);
    b.create(TanhOp::build(scores)).result(b)
}

fn main() -> Result<()> {
    let ctx = &mut Context::new();
    odsgen_dialects::register(ctx);
    odsgen_bindings::register(ctx);
    let module = ModuleOp::new(ctx, Loc::UNKNOWN);
    let body = module.body(ctx);
    let b = &mut Builder::at_end(ctx, body);

    let inputs = [&[2, 9, 9, 3][..], &[3, 3, 3, 8], &[8, 4]].map(|shape| Type::tensor(b, shape, Type::F32));
    let main = b.create(func::FuncOp::build("main", Type::function(b, &inputs, &[])));
    let output = b.fill_region(main.body(b), &inputs, |b, inputs| {
        let output = network(b, inputs[0], inputs[1], inputs[2]);
        b.create(func::ReturnOp::build(&[output]));
        output.ty(b)
    });
    let signature = Type::function(b, &inputs, &[output]);
    main.set_function_type(b, signature);

    module.verify(b)?;
    println!("{}", module.display(b));
    Ok(())
}
