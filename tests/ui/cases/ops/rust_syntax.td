include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let extraClassDeclaration = [{
    pub fn one(self) -> u32 { 1 + }
  }];
}
