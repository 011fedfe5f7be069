include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins I32:$input);
  let extraClassDeclaration = [{ pub fn input(self) -> u32 { 1 } }];
}
