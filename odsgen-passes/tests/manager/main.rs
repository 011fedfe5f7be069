//! The pass manager, with passes that come from a `Passes.td`.

mod handles;
mod pipelines;
mod threads;

use odsgen_ir::Source;
use odsgen_ir::prelude::*;
use odsgen_passes::{PassManager, Pipeline, Registry};

odsgen_macros::include_ops!("tests/defs/Passes.td");

impl RunPass for Tag {
    fn run(&self, function: Op, ctx: &mut Context) -> Result<()> {
        function.set_attr(ctx, &self.label, Attr::UNIT);
        self.num_tagged.add(1);
        if self.type_ {
            function.remark(ctx, format_args!("is tagged {}ly", self.speed));
        }
        Ok(())
    }
}

impl RunPass for CountBlocks {
    fn run(&self, function: Op, ctx: &mut Context) -> Result<()> {
        self.blocks.add(function.region(ctx, 0).blocks(ctx).count());
        Ok(())
    }
}

const FUNCTIONS: &str = "func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
func.func private @g()
module @inner { func.func private @h() }";

fn read(text: &str) -> (Op, Context) {
    let mut ctx = Context::new();
    odsgen_dialects::register(&mut ctx);
    (*odsgen_ir::parse(&mut ctx, text).unwrap(), ctx)
}

fn pipeline(text: &str) -> Result<Pipeline> {
    let mut registry = Registry::new();
    PASSES.iter().for_each(|&pass| _ = registry.add(pass));
    registry.parse(Source::new("p", text), &mut read("").1)
}

fn manager(text: &str) -> PassManager {
    PassManager::new(pipeline(text).unwrap())
}
