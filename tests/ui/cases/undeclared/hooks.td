include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def S : Dialect { let name = "s"; let cppNamespace = "::s"; let hasConstantMaterializer = 1; }
def Cost : OpInterface<"Cost"> { let methods = [InterfaceMethod<"", "unsigned", "getCycles">]; }
def Cell : TypeDef<S, "Cell"> { let mnemonic = "cell"; }
def S_NegOp : Op<S, "neg"> { let arguments = (ins I64:$x); let results = (outs I64:$r); }
