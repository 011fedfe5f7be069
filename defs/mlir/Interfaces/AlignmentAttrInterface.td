// Alignment of memory accesses.

#ifndef ODSGEN_ALIGNMENT_ATTR_INTERFACE
#define ODSGEN_ALIGNMENT_ATTR_INTERFACE

include "mlir/IR/OpBase.td"

def AlignmentAttrOpInterface : OpInterface<"AlignmentAttrOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that may state an alignment.";
  let methods = [
    InterfaceMethod<"", "::llvm::MaybeAlign", "getMaybeAlign", (ins), OdsProvided>,
  ];
}

#endif
