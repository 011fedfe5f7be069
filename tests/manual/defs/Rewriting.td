include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Toy : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def Toy_AddOp : Op<Toy, "add"> {
  let arguments = (ins I64:$lhs, I64:$rhs);
  let results = (outs I64);
  let assemblyFormat = "operands attr-dict";
  let hasFolder = 1;
}
