#![expect(dead_code, reason = "the tool would read the arguments of the tests")]

use odsgen_dialects::arith::{AddIOp, MulIOp};
use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Passes.td");

impl RunPass for ReduceStrength {
    fn run(&self, function: Op, ctx: &mut Context) -> Result<()> {
        let mut patterns = Patterns::new();
        patterns.add(|op: MulIOp, rw| {
            let factor = op.rhs(rw).constant_i64(rw).filter(|it| (2..=self.max_factor).contains(it))?;
            op.remark(rw, format_args!("becomes {} sums", factor - 1));
            let sum =
                (1..factor).fold(op.lhs(rw), |sum, _| rw.create(AddIOp::build(sum, op.lhs(rw))).result(rw));
            rw.replace_op(op, &[sum]);
            self.num_reduced.add(1);
            Some(())
        });
        patterns.apply(function, ctx)
    }
}

use odsgen_passes::{PassManager, Pipeline, Step};

fn optimize(module: ModuleOp, ctx: &mut Context) -> Result<(), odsgen_ir::Diagnostics> {
    let count = Step::from_fn("count", "Say how large each function is", |function, ctx| {
        function.remark(ctx, format_args!("has {} ops", function.walk(ctx).count() - 1));
        Ok(())
    });
    let reduce = ReduceStrength { max_factor: 4, ..Default::default() };
    let functions = Pipeline::on("func.func").pass(reduce).pass(Pass::CSE).pass(count);
    let remarks = PassManager::new(Pipeline::new().nest(functions)).run(module, ctx)?;
    eprintln!("{remarks}");
    Ok(())
}

fn tool() -> odsgen_opt::Tool {
    use odsgen_opt::clap::{Arg, ArgAction};

    odsgen_opt::Tool::new(odsgen_dialects::register)
        .passes(PASSES)
        .pipeline(
            "tidy",
            "Canonicalise, then run CSE",
            Pipeline::new().pass(Pass::CANONICALIZE).pass(Pass::CSE),
        )
        .arg(Arg::new("source").long("source").action(ArgAction::SetTrue).help("Read the source language"))
        .front_end(|args, source, ctx| args.get_flag("source").then(|| compile(source.text, ctx)))
}

fn compile(_text: &str, ctx: &mut Context) -> Result<Op> {
    Ok(ModuleOp::new(ctx, Loc::UNKNOWN).into())
}

#[test]
fn a_declared_pass_runs_in_a_pipeline() {
    let ctx = &mut crate::context(|_| {});
    let module = odsgen_ir::parse(ctx, include_str!("../../triple.mlir")).unwrap();
    optimize(module, ctx).unwrap();
    assert!(module.display(ctx).to_string().contains("%1 = arith.addi %0, %arg0 : i64\n    return %1"));
}
