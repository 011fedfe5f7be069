include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Toy : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits>;

def Cost : OpInterface<"Cost"> {
  let cppNamespace = "::toy";
  let methods = [
    InterfaceMethod<"How long it takes.", "unsigned", "getCycles">,
    InterfaceMethod<"Whether it takes no time.", "bool", "isFree", (ins), "", [{ self.cycles(ctx) == 0 }]>,
  ];
}
def Toy_MulOp : Toy_Op<"mul", [DeclareOpInterfaceMethods<Cost>]>;
