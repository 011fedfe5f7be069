// The @dialect@ dialect.

include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def @Prefix@_Dialect : Dialect {
  let name = "@dialect@";
  let summary = "Arithmetic on whole numbers";
}

class @Prefix@_Op<string mnemonic, list<Trait> traits = []> : Op<@Prefix@_Dialect, mnemonic, traits>;

def @Prefix@_ConstantOp : @Prefix@_Op<"constant", [Pure]> {
  let summary = "Gives a number";
  let arguments = (ins I64Attr:$value);
  let results = (outs I64:$result);
  let assemblyFormat = "$value attr-dict";
}

def @Prefix@_DivOp : @Prefix@_Op<"div", [Pure]> {
  let summary = "Divides one number by another";
  let arguments = (ins I64:$lhs, I64:$rhs);
  let results = (outs I64:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  // Asks for `impl Verify for DivOp`, which is in src/lib.rs.
  let hasVerifier = 1;
}

def @Prefix@_PrintOp : @Prefix@_Op<"print"> {
  let summary = "Shows a value";
  let arguments = (ins AnyType:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
