//! The code of docs/reference/running.md.

use odsgen_ir::{Context, Result};
use odsgen_run::{Array, Compiler};

const TEXT: &str = "
func.func private @report(f32)

func.func @dot(%a: memref<?xf32>, %b: memref<?xf32>) -> memref<f32> {
  %sum = memref.alloc() : memref<f32>
  linalg.dot ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%sum : memref<f32>)
  %value = memref.load %sum[] : memref<f32>
  call @report(%value) : (f32) -> ()
  return %sum : memref<f32>
}";

#[test]
fn a_function_is_called_with_slices() -> Result<()> {
    let ctx = &mut Context::new();
    odsgen_dialects::register(ctx);
    let module = odsgen_ir::parse(ctx, TEXT)?;
    let mut program =
        Compiler::new().function("report", |sum: f32| println!("{sum}")).compile(ctx, module)?;
    let sum: Array<f32> = program.call("dot", (&[1f32, 2.0], &[3f32, 4.0]))?;
    assert_eq!(sum.data, [11.0]);
    Ok(())
}
