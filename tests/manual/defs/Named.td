include "mlir/IR/OpBase.td"

def Named_Dialect : Dialect { let name = "named"; }

def Named_Record : TypeDef<Named_Dialect, "Record"> {
  let mnemonic = "record";
  let parameters = (ins StringRefParameter<>:$name, OptionalParameter<"Type">:$field);
  let assemblyFormat = "`<` $name (`,` $field^)? `>`";
  let genVerifyDecl = 1;
}
