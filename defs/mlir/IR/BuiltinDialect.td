// The builtin dialect, which the runtime implements.

#ifndef ODSGEN_BUILTIN_DIALECT
#define ODSGEN_BUILTIN_DIALECT

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let cppNamespace = "::mlir";
}

#endif
