include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Toy : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def Toy_NopOp : Op<Toy, "nop"> {
  let summary = "Does nothing";
#ifdef ODSGEN
let extraClassDeclaration = [{ pub fn arity(self) -> usize { 2 } }];
#else
let extraClassDeclaration = [{ unsigned arity() { return 2; } }];
#endif
}
