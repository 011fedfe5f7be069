//! How the time of passes grows with a program, on wide ones and on deep ones.

use std::path::Path;
use std::time::Instant;

use odsgen_dialects::arith::{ConstantOp, MulIOp};
use odsgen_ir::Source;
use odsgen_ir::prelude::*;
use odsgen_passes::analysis::{Analysis, Constants};
use odsgen_passes::conversion::{Conversion, Target, TypeConverter};
use odsgen_passes::{PassManager, Registry};

use crate::measure::{Seconds, Shape, heads};

const SHAPES: [Shape; 7] = [
    ("Ops in one block", 20_000, straight),
    ("Blocks in a chain", 10_000, blocks),
    ("Cases of one `cf.switch`", 10_000, switch),
    ("Calls of one function", 10_000, calls),
    ("Functions, each calling the next", 5_000, call_chain),
    ("Nested loops that carry a value", 2_000, loops),
    ("Nested conditions around a call", 2_000, conditions),
];

/// `line` gets the number of each line, and the next.
pub fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|index| line(index, index + 1) + "\n").collect()
}

fn function(body: &str) -> String {
    format!(
        "func.func @main(%v0: i64, %flag: i1, %case: i32, %from: index, %to: index) -> i64 {{\n{body}\n}}\n"
    )
}

fn straight(size: usize) -> String {
    let ops = lines(size, |at, next| format!("%v{next} = arith.muli %v{at}, %v0 : i64"));
    function(&format!("{ops} return %v{size} : i64"))
}

fn blocks(size: usize) -> String {
    let blocks = lines(size, |at, next| {
        format!(
            "^b{at}(%a{at}: i64): %p{at} = arith.muli %a{at}, %v0 : i64
             cf.cond_br %flag, ^b{next}(%p{at} : i64), ^b{size}(%a{at} : i64)"
        )
    });
    function(&format!("cf.br ^b0(%v0 : i64)\n{blocks} ^b{size}(%last: i64): return %last : i64"))
}

fn switch(size: usize) -> String {
    let cases = lines(size, |at, _| format!(", {at}: ^b{at}(%v0 : i64)"));
    let blocks = lines(size, |at, _| {
        format!("^b{at}(%a{at}: i64): %p{at} = arith.muli %a{at}, %v0 : i64 cf.br ^end(%p{at} : i64)")
    });
    function(&format!(
        "cf.switch %case : i32, [default: ^end(%v0 : i64) {cases}]\n{blocks} ^end(%last: i64): return %last : i64"
    ))
}

/// The function `@f{index}`, which ends with `rest`.
fn squaring(index: usize, rest: &str) -> String {
    format!("func.func private @f{index}(%a: i64) -> i64 {{ %p = arith.muli %a, %a : i64 {rest} }}")
}

fn calls(size: usize) -> String {
    let calls = lines(size, |at, next| format!("%v{next} = call @f0(%v{at}) : (i64) -> i64"));
    function(&format!("{calls} return %v{size} : i64")) + &squaring(0, "return %p : i64")
}

fn call_chain(size: usize) -> String {
    let call = |callee, value| format!("%r = call @f{callee}({value}) : (i64) -> i64 return %r : i64");
    let chain = lines(size, |at, next| squaring(at, &call(next, "%p")));
    function(&call(0, "%v0")) + &chain + &squaring(size, "return %p : i64")
}

fn loops(size: usize) -> String {
    let heads = lines(size, |at, next| {
        format!("%r{at} = scf.for %i{at} = %from to %to step %from iter_args(%v{next} = %v{at}) -> i64 {{")
    });
    let tails = lines(size, |at, _| format!("scf.yield %r{} : i64 }}", size - at));
    function(&format!("{heads} %r{size} = arith.muli %v{size}, %v0 : i64\n{tails} return %r0 : i64"))
}

fn conditions(size: usize) -> String {
    let heads = lines(size, |at, _| {
        format!(
            "%k{at} = arith.constant {at} : i32 %c{at} = arith.cmpi ne, %case, %k{at} : i32 scf.if %c{at} {{"
        )
    });
    let body = format!("{heads} func.call @act(%v0) : (i64) -> () {} return %v0 : i64", "}".repeat(size));
    function(&body) + "func.func private @act(i64)"
}

/// Makes each `i64` an `i128`.
fn convert(module: Op, ctx: &mut Context) {
    let mut types = TypeConverter::new();
    types.add(|ty: Type, ctx| (ty == Type::I64).then(|| Type::int(ctx, 128)));
    let target =
        Target::new().legal::<ConstantOp>().others_legal_if(|op, ctx, types| types.is_legal_op(ctx, op));
    let mut conversion = Conversion::new(target, types);
    conversion.add(|op: MulIOp, converted, rw| {
        rw.replace_op_with_new(op, MulIOp::build(converted.lhs(rw), converted.rhs(rw)));
        Some(())
    });
    conversion.convert_signatures();
    conversion.apply_full(module, ctx).expect("the patterns cover the program");
}

fn inline(module: Op, ctx: &mut Context) {
    let pipeline =
        Registry::new().parse_flag(Source::new("flag", "--inline"), ctx).expect("it is a general pass");
    assert!(PassManager::new(pipeline).run(module, ctx).is_ok());
}

fn solve(module: Op, ctx: &mut Context) {
    Constants.solve(module, ctx);
}

pub fn table(_: &Path) {
    heads(&["Program", "Size", "Conversion", "`--inline`", "Dataflow solver"]);
    for (name, size, program) in SHAPES {
        let cells = [convert, inline, solve].map(|pass| {
            let [small, large] = [size, 10 * size].map(|size| {
                let mut ctx = Context::new();
                odsgen_dialects::register(&mut ctx);
                let module = odsgen_ir::parse(&mut ctx, &program(size)).expect("the program is valid");
                let start = Instant::now();
                pass(*module, &mut ctx);
                start.elapsed().as_secs_f64()
            });
            format!("{}, {:.0}x", Seconds(small), large / small)
        });
        println!("| {name} | {size} | {} |", cells.join(" | "));
    }
}
