// The syntax that `bufferization` has in C++.

include "mlir/Dialect/Bufferization/IR/BufferizationOps.td"
include "odsgen/Overlay.td"

// MLIR attaches these interfaces to its builtin types in C++.
def : DefinePredicate<"::llvm::isa<::mlir::bufferization::TensorLikeType>($_self)", AnyTensor.predicate>;
def : DefinePredicate<"::llvm::isa<::mlir::bufferization::BufferLikeType>($_self)",
                      AnyRankedOrUnrankedMemRef.predicate>;

def : Amend<"bufferization.alloc_tensor"> {
  let addTraits = [OptionalTypesMatchWith<"the copy has the result's type", "result", "copy", "$_self">];
  let assemblyFormat = [{
    `(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)
  }];
}

def : Amend<"bufferization.dealloc"> {
  let addRust = [{
    impl ir::hooks::InferResultTypes for DeallocOp {
      fn infer_result_types(self, ctx: &ir::Context) -> ir::Result<Vec<ir::Type>> {
        Ok(vec![ir::Type::I1; self.retained(ctx).len()])
      }
    }
  }];
}
