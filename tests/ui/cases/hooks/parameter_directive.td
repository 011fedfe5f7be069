include "../Toy.td"

def Pair : TypeDef<Toy, "Pair"> {
  let mnemonic = "pair";
  let parameters = (ins "int":$width);
  let assemblyFormat = "custom<Width>($width)";
}
