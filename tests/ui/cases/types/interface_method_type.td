include "../Toy.td"

def Cost : OpInterface<"Cost"> {
  let methods = [InterfaceMethod<"", "u32", "cycles", (ins I32:$lanes)>];
}
