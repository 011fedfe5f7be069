include "ToyOps.td"

def Toy_Unit : TypeDef<Toy, "Unit"> { let mnemonic = "unit"; }
