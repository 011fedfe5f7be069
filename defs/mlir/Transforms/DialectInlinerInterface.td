// How a dialect takes part in inlining. No Rust is generated for the interface of a dialect.

#ifndef ODSGEN_DIALECT_INLINER_INTERFACE
#define ODSGEN_DIALECT_INLINER_INTERFACE

include "mlir/IR/Interfaces.td"

def DialectInlinerInterface : DialectInterface<"DialectInlinerInterface"> { let cppNamespace = "::mlir"; }

#endif
