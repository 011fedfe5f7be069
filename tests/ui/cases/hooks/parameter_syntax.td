include "../Toy.td"

def Pair : TypeDef<Toy, "Pair"> {
  let mnemonic = "pair";
  let parameters = (ins "Layout":$layout);
  let assemblyFormat = "`<` $layout `>`";
}
