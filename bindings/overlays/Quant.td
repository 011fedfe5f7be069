// The types of this dialect have no records, so src/quant.rs makes text of their bytecode.

include "mlir/Dialect/Quant/IR/QuantOps.td"
include "odsgen/Overlay.td"

def : Amend<"Quant_Dialect"> { let hasBytecodeEncoding = 1; }
