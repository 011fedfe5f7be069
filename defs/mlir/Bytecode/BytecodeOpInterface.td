// Properties in bytecode.

#ifndef ODSGEN_BYTECODE_OP_INTERFACE
#define ODSGEN_BYTECODE_OP_INTERFACE

include "mlir/IR/OpBase.td"

def BytecodeOpInterface : OpInterface<"BytecodeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Reads and writes an op's properties.";
  let methods = [
    StaticInterfaceMethod<"", "LogicalResult", "readProperties",
        (ins "::mlir::DialectBytecodeReader &":$reader, "::mlir::OperationState &":$state)>,
    InterfaceMethod<"", "void", "writeProperties", (ins "::mlir::DialectBytecodeWriter &":$writer)>,
  ];
}

#endif
