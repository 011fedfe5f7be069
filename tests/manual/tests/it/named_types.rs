//! A name has one definition, and the same one on any number of threads.

use odsgen_dialects::func::FuncOp;
use odsgen_ir::prelude::*;
use odsgen_ir::{bytecode, parse};

odsgen_macros::include_ops!("Named.td");

impl VerifyParameters for RecordType {
    fn verify(self, ctx: &Context) -> Result<()> {
        let Some(field) = self.field(ctx) else { return Ok(()) };
        let first = ctx.define_type_once(*RecordType::get(ctx, self.name(ctx), None), field);
        ensure!(first == field, Diagnostic::new(format!("this record holds {}", first.display(ctx))));
        Ok(())
    }
}

fn context(threads: usize) -> Context {
    let mut ctx = crate::context(register);
    ctx.set_threads(threads);
    ctx
}

/// Functions that each define a name of their own, but for those at `clashing`, which hold `i32` and `f32`.
fn functions(clashing: [usize; 2], names: [&str; 2]) -> String {
    let function = |index| {
        let (name, field) = match clashing.iter().position(|&it| it == index) {
            Some(which) => (names[which].to_owned(), ["i32", "f32"][which]),
            None => (format!("r{index}"), "i1"),
        };
        let body = format!("%0 = builtin.unrealized_conversion_cast to !named.record<\"{name}\", {field}>");
        format!("func.func @f{index}() {{\n  {body}\n  return\n}}\n")
    };
    (0..8000).map(function).collect()
}

/// Some are read at the same time by different threads.
const PAIRS: [[usize; 2]; 5] = [[10, 7000], [3000, 3001], [3000, 3300], [3300, 3600], [4500, 5200]];

#[test]
fn text_blames_the_later_definition() {
    for pair in PAIRS {
        let error = parse(&mut context(4), &functions(pair, ["same"; 2])).unwrap_err();
        let line = error.position().map(|at| at.line as usize);
        assert_eq!((error.message(), line), ("this record holds i32", Some(4 * pair[1] + 2)));
    }
}

#[test]
fn bytecode_blames_the_later_definition() {
    for pair in PAIRS {
        let (ctx, mut bytes) = (&mut context(1), Vec::new());
        let module = parse(ctx, &functions(pair, ["same", "sane"])).unwrap();
        bytecode::write(ctx, module, &mut bytes).unwrap();
        let at = bytes.windows(4).position(|it| it == b"sane").unwrap();
        bytes[at + 2] = b'm';
        let error = bytecode::read(&mut context(4), "file", bytes).unwrap_err();
        assert!(error.message().ends_with("this record holds i32"), "{error}");
    }
}

#[test]
fn names_that_threads_have_read_stay_defined() {
    let ctx = &mut context(4);
    parse(ctx, &functions([0, 1], ["a", "b"])).unwrap();
    assert!(
        (2..8000).all(|index| RecordType::get_checked(ctx, &format!("r{index}"), Some(Type::I8)).is_err())
    );
}

#[test]
fn isolated_ops_must_agree() {
    for threads in [1, 4] {
        let ctx = &mut context(threads);
        let module = parse(ctx, &functions([0, 1], ["a", "b"])).unwrap();
        let ops = Vec::from_iter(module.body(ctx).ops(ctx));
        let mut define = |name, odd: &str| {
            let work = |op: Op, ctx: &mut Context| {
                let is_odd = op.cast::<FuncOp>(ctx).unwrap().sym_name(ctx) == odd;
                RecordType::get(ctx, name, Some(if is_odd { Type::F32 } else { Type::I32 }));
            };
            ctx.for_each_isolated(&ops[..100], work, |()| {})
        };
        define("agreed", "none").unwrap();
        let error = define("disputed", "f50").unwrap_err();
        assert_eq!(error.position().map(|at| at.line), Some(201), "{error}");
        assert!(RecordType::get_checked(ctx, "agreed", Some(Type::F32)).is_err());
    }
}
