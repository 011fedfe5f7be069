include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Toy : Dialect { let name = "toy"; }
def Side : I32Enum<"Side", "a side", [I32EnumCase<"left", 0>, I32EnumCase<"right", 1>]>;

def Cost : OpInterface<"Cost"> {
  let description = "An op whose cost is known.";
  let methods = [
    InterfaceMethod<"How long it takes.", "u32", "cycles">,
    InterfaceMethod<"Why.", "&'static str", "reason", (ins), [{ "a string
  of two lines" }]>,
  ];
}

def Toy_TurnOp : Op<Toy, "turn", [Cost]> {
  let summary = "turns";
  let arguments = (ins I32:$input, OptionalAttr<StrAttr>:$label);
  let builders = [OpBuilder<(ins "Value":$input, CArg<"u8", "1">:$times), [{ builder.create(Self::build(input)) }]>];
  let extraClassDeclaration = [{ pub fn cycles(self, _: &Context) -> u32 { 1 } }];
}
