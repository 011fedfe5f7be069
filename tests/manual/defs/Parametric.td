include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Toy : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def Toy_Buffer : TypeDef<Toy, "Buffer"> {
  let mnemonic = "buffer";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$element,
                        DefaultValuedParameter<"unsigned", "8">:$align);
  let assemblyFormat = "`<` `[` $shape `]` `of` $element (`,` struct($align)^)? `>`";
}
