// The syntax that `vector` has in C++. What no format can say is in src/vector.

include "mlir/Dialect/Vector/IR/VectorOps.td"
include "odsgen/Overlay.td"

def : Amend<"vector.vscale"> {
  let removeTraits = ["OpAsmOpInterface"];
  let resultName = "vscale";
}

// So `--cse` does not take a masked op for the same one without a mask.
def : Amend<"vector.mask"> { bit changesNestedOps = 1; }

def : Amend<"vector.shuffle"> {
  let addRust = [{
    impl InferResultTypes for ShuffleOp {
      fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        let ty = self.v1(ctx).ty(ctx);
        let rows = self.mask(ctx).len() as i64;
        ensure!(rows > 0, self.error(ctx, "needs at least one index in its mask"));
        let row = ty.shape(ctx).and_then(|shape| shape.get(1..)).unwrap_or_default();
        Ok(vec![Type::vector(ctx, &[&[rows], row].concat(), ty.element_type_or_self(ctx))])
      }
    }
  }];
}

// A trait gives the types.
def : Amend<"vector.to_elements"> { let removeTraits = ["InferTypeOpAdaptor"]; }
