include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Wire_Dialect : Dialect {
  let name = "wire";
  string bytecodeEncodings = "WireBytecode.td";
  bit hasBytecodeEncoding = 1;
}

def BusType : TypeDef<Wire_Dialect, "Bus"> {
  let mnemonic = "bus";
  let parameters = (ins "Type":$element, "unsigned":$width);
  let assemblyFormat = "`<` params `>`";
}

def DelayAttr : AttrDef<Wire_Dialect, "Delay"> {
  let mnemonic = "delay";
  let parameters = (ins "uint64_t":$picoseconds);
  let assemblyFormat = "`<` params `>`";
}
