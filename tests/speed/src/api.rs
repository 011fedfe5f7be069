//! The generated API, in this process. Each task runs at two sizes, to show how it grows.

use std::hint::black_box;
use std::path::Path;

use odsgen_dialects::arith::{AddIOp, ConstantOp, IntegerOverflowFlags, MulIOp, Ops};
use odsgen_ir::prelude::*;

use crate::measure::{heads, race};

const SIZES: [usize; 2] = [100_000, 1_000_000];

fn context() -> Context {
    let mut ctx = Context::new();
    odsgen_dialects::register(&mut ctx);
    ctx
}

fn build(ops: usize) -> (Context, ModuleOp) {
    let mut ctx = context();
    let module = ModuleOp::new(&mut ctx, Loc::UNKNOWN);
    let body = module.body(&ctx);
    let mut b = Builder::at_end(&mut ctx, body);
    let one = b.create(ConstantOp::build(Attr::int(&b, Type::I32, 1))).result(&b);
    (0..ops / 2).fold(one, |last, _| {
        let sum = b.create(AddIOp::build(last, one)).result(&b);
        b.create(MulIOp::build(sum, last).overflow_flags(IntegerOverflowFlags::NSW)).result(&b)
    });
    (ctx, module)
}

fn read_accessors(ctx: &Context, op: Op) {
    match op.cast(ctx) {
        Some(Ops::AddIOp(op)) => _ = black_box((op.lhs(ctx), op.rhs(ctx), op.overflow_flags(ctx))),
        Some(Ops::MulIOp(op)) => _ = black_box((op.lhs(ctx), op.rhs(ctx), op.overflow_flags(ctx))),
        _ => {}
    }
}

fn ask_interfaces(ctx: &Context, op: Op) {
    black_box((op.is_pure(ctx), op.cast::<DynLoopLike>(ctx).is_some()));
}

pub fn table(_: &Path) {
    heads(&["Task, for each op", "100,000 ops", "1,000,000 ops"]);
    let built = SIZES.map(build);
    let row = |name: &str, task: &dyn Fn(usize)| {
        let [small, large] = [0, 1].map(|size| race(5, [&mut || task(size)])[0].0 * 1e9 / SIZES[size] as f64);
        println!("| {name} | {small:.0} ns | {large:.0} ns |");
    };
    let walk = |size: usize, visit: fn(&Context, Op)| {
        let (ctx, module) = &built[size];
        module.walk(ctx).for_each(|op| visit(ctx, op));
    };
    row("Building through generated builders", &|size| _ = black_box(build(SIZES[size])));
    row("Matching, and reading three accessors", &|size| walk(size, read_accessors));
    row("Asking for purity, and casting to an interface", &|size| walk(size, ask_interfaces));
    row("Verifying", &|size| built[size].1.verify(&built[size].0).expect("it is valid"));
    let [start] = race(101, [&mut || _ = black_box(context())]);
    println!("\nA context with all shipped dialects takes {:.0} µs to make.", start.0 * 1e6);
}
