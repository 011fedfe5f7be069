include "../Toy.td"

def Pair : AttrDef<Toy, "Pair"> {
  let mnemonic = "pair";
  let hasCustomAssemblyFormat = 1;
}
