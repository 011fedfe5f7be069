include "../Toy.td"

def AddOp : ToyOp<"add", [AllTypesMatch<["input", "ouput"]>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($inptu)";
}
