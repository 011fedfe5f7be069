include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins DefaultValuedAttr<I32Attr, "1.5">:$count,
                       DefaultValuedAttr<I8Attr, "300">:$byte,
                       DefaultValuedAttr<StrAttr, "none">:$label,
                       DefaultValuedAttr<DenseI64ArrayAttr, "1">:$sizes);
}
