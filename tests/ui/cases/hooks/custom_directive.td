include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins I32:$input);
  let assemblyFormat = "custom<Input>($input) attr-dict";
}
