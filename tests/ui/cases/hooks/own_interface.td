include "../Toy.td"

def Cost : OpInterface<"Cost"> {
  let methods = [InterfaceMethod<"", "u32", "cycles", (ins "u32":$lanes)>];
}
def AddOp : ToyOp<"add", [Cost]>;
