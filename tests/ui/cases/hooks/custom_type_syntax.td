include "../Toy.td"

def Pair : TypeDef<Toy, "Pair"> {
  let mnemonic = "pair";
  let hasCustomAssemblyFormat = 1;
}
