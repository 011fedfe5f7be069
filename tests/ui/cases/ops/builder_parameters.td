include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let builders = [OpBuilder<(ins I32:$input)>, OpBuilder<(ins CArg<"int", "1">:$step, "int":$end)>];
}
