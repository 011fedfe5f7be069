// The types and the syntax that `gpu` has in C++. What no format can say is in src/gpu.

include "mlir/Dialect/GPU/IR/GPUOps.td"
include "odsgen/Overlay.td"

class GPU_CppType<string name, string word, string text> : TypeDef<GPU_Dialect, name> {
  let mnemonic = word;
  let summary = text;
}

def : GPU_CppType<"AsyncToken", "async.token", "Stands for the end of an asynchronous op">;
def : GPU_CppType<"SparseDnTensorHandle", "sparse.dntensor_handle", "A dense tensor of the sparse library">;
def : GPU_CppType<"SparseSpMatHandle", "sparse.spmat_handle", "A sparse matrix of the sparse library">;
def : GPU_CppType<"SparseSpGEMMOpHandle", "sparse.spgemmop_handle", "A product of two sparse matrices in progress">;
def : GPU_CppType<"MMAMatrix", "mma_matrix", "A matrix that a subgroup holds for one operand of a product"> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$elementType, StringRefParameter<>:$operand);
  let assemblyFormat = "`<` custom<ShapePrefix>($shape) `` $elementType `,` $operand `>`";
}

// MLIR strips the name only from types that have records.
def : ReplaceText<"gpu.subgroup_mma_compute", "assemblyFormat", "type($opA)`,` type($opB)",
                  "qualified(type($opA)) `,` qualified(type($opB))">;
def : ReplaceText<"gpu.subgroup_mma_store_matrix", "assemblyFormat", "type($src)", "qualified(type($src))">;

def : DefineDirective<"Object", "($0^ `=`)? $1">;
let targets = "gpu.all_reduce" in
def : DefineDirective<"AllReduceOperation", "($0^)?">;
def : DefineDirective<"AllReduceOperation", "$0">;

def : Amend<"GPU_IndexOp"> {
  let addRust = [{
    impl NameValues for $cppClass {
      fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let op = self.name(ctx).trim_start_matches("gpu.");
        name(self.results(ctx)[0], &format!("{op}_{}", self.dimension(ctx)));
      }
    }
  }];
}
