include "mlir/IR/OpBase.td"

def Toy : Dialect {
  let name = "toy";
  let hasCanonicalizer = 1;
}
