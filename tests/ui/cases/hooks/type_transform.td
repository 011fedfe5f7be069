include "../Toy.td"

def AddOp : ToyOp<"add", [TypesMatchWith<"widens", "input", "output", "widen($_self)">]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
