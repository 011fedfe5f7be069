// More forms for the members of bytecode encodings, which MLIR's dialects read with C++ of their own.

#ifndef ODSGEN_BYTECODE
#define ODSGEN_BYTECODE

include "mlir/IR/BytecodeBase.td"

// An attribute, or none.
def NullableAttribute : WithParser<"succeeded($_reader.readOptionalAttribute($_var))">;

// An integer whose lowest bit says whether it is there.
def FlaggedVarInt : WithParser<"succeeded(odsgen::readFlaggedVarInt($_reader, $_var))">;

// The bits of a `double`, as a `SignedVarInt`.
def DoubleBits : WithParser<"succeeded(odsgen::readDoubleBits($_reader, $_var))">;

// A `Bool`, and the value if that is true.
class IfPresent<Bytecode t> : Bytecode {
  Bytecode valueT = t;
}

// A `Bool`, and an `Array` if that is true.
class ArrayIfPresent<Bytecode t> : Bytecode {
  Bytecode optionalElemT = t;
}

// Gives a form to each member whose `cParser` is `succeeded(function($_reader, $_var))`. Without
// template arguments, `function` stands for all that have no `ReadAs` of their own.
class ReadAs<string function, Bytecode t> {
  string cppFunction = function;
  Bytecode form = t;
}

#endif
