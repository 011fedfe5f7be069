include "../Toy.td"

def Pair : TypeDef<Toy, "Pair"> {
  let mnemonic = "pair";
  let parameters = (ins DefaultValuedParameter<"int", "1.5">:$width);
  let assemblyFormat = "(`<` $width^ `>`)?";
}
