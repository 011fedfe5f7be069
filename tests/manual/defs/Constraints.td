include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Toy : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def EvenVector : Type<And<[IsVectorOfAnyRankTypePred,
                           CPred<"::llvm::cast<::mlir::VectorType>($_self).getNumElements() % 2 == 0">]>,
                      "vector of even length">;                                 // translated
def Matrix : Type<CPred<"|ctx, ty| ty.rank(ctx) == Some(2)">, "matrix">;        // Rust
def Storable : Type<CPred<"isStorable($_self)">, "storable type">;              // a hook

def Toy_MakeOp : Op<Toy, "make"> {
  let results = (outs EvenVector, Matrix, Storable);
  let assemblyFormat = "attr-dict type(results)";
}
