// What the dialect of another crate builds on.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def Units : Dialect { let name = "units"; let cppNamespace = "::units"; }

let cppNamespace = "::units" in {
  def Measured : TypeInterface<"Measured"> { let methods = [InterfaceMethod<"", "int", "getDimensions">]; }
  def Priced : OpInterface<"Priced"> { let methods = [InterfaceMethod<"", "int64_t", "getCost">]; }
  def System : I32Enum<"System", "", [I32EnumCase<"Metric", 0, "metric">, I32EnumCase<"Imperial", 1, "imperial">]>;
}

def SystemAttr : EnumAttr<Units, System, "system"> { let assemblyFormat = "`<` $value `>`"; }

def Length : TypeDef<Units, "Length", [DeclareTypeInterfaceMethods<Measured>]> {
  let mnemonic = "length";
  let parameters = (ins "int":$power);
  let assemblyFormat = "`<` $power `>`";
}

def Scale : AttrDef<Units, "Scale"> {
  let mnemonic = "scale";
  let parameters = (ins "int64_t":$factor);
  let assemblyFormat = "`<` $factor `>`";
}
