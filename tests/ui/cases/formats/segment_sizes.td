include "../Toy.td"

def AddOp : ToyOp<"add", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<I32>:$a, Optional<I32>:$b);
  let assemblyFormat = "$a `,` $b $operandSegmentSizes attr-dict";
}
