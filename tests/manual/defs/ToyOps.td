include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Toy : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def Toy_NopOp : Op<Toy, "nop"> {
  let summary = "Does nothing";
}
