// The LLVM dialect's encodings, and what the functions that they call in its C++ read.

include "mlir/Dialect/LLVMIR/LLVMDialectBytecode.td"
include "odsgen/Bytecode.td"

def : ReadAs<"readOptionalInt", FlaggedVarInt>;
def : ReadAs<"readOptionalArrayRef", ArrayIfPresent<NullableAttribute>>;
def : ReadAs<"readOptionalArrayRef<uint64_t>", ArrayIfPresent<VarInt>>;
