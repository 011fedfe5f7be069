include "../Toy.td"

def Pair : AttrDef<Toy, "Pair"> {
  let mnemonic = "pair";
  let parameters = (ins I32Attr:$width);
  let assemblyFormat = "`<` $width `>`";
}
