// The least that compiles what mlir-tblgen writes for the ops of sparse_tensor.
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensorType.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace mlir::sparse_tensor;

ParseResult parseLevelRange(OpAsmParser &, IntegerAttr &, IntegerAttr &);
void printLevelRange(OpAsmPrinter &, Operation *, IntegerAttr, IntegerAttr);

#define GET_OP_CLASSES
#include "defs.inc"
