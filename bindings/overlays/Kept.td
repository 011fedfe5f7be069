// Dialects whose types and attributes stand in StableHLO programs. They have no records, so they are kept as text.

include "mlir/IR/OpBase.td"

def Mhlo_Dialect : Dialect {
  let name = "mhlo";
  let summary = "The attributes of XLA's own dialect";
}

def Quant_Dialect : Dialect {
  let name = "quant";
  let summary = "Quantized element types";
  bit hasBytecodeEncoding = 1;
}
