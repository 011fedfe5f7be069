#ifndef A_DIALECT
#define A_DIALECT
include "mlir/IR/OpBase.td"
def A : Dialect { let name = "linked_a"; let cppNamespace = "::a"; }
#endif
