// Destination-passing style.

#ifndef ODSGEN_DESTINATION_STYLE_OP_INTERFACE
#define ODSGEN_DESTINATION_STYLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op whose outputs start from some of its operands.";
  let methods = [
    InterfaceMethod<"", "::mlir::MutableOperandRange", "getDpsInitsMutable">,
  ];
}

#endif
