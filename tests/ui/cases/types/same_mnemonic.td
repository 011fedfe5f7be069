include "../Toy.td"

def Pair : TypeDef<Toy, "Pair"> {
  let mnemonic = "pair";
}
def Couple : TypeDef<Toy, "Couple"> { let mnemonic = "pair"; }
