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

def Toy_Span : TypeDef<Toy, "Span"> {
  let mnemonic = "span";
  let parameters = (ins "int64_t":$low, "int64_t":$high);
  let assemblyFormat = "`<` custom<Range>($low, $high) `>`";
}
