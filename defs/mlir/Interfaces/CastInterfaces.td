// Casts.

#ifndef ODSGEN_CAST_INTERFACES
#define ODSGEN_CAST_INTERFACES

include "mlir/IR/OpBase.td"

def CastOpInterface : OpInterface<"CastOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that changes only types.";
  let methods = [
    StaticInterfaceMethod<"", "bool", "areCastCompatible", (ins "::mlir::TypeRange":$inputs,
        "::mlir::TypeRange":$outputs)>,
  ];
}

#endif
