// A dialect to convert and to inline: a pair becomes two integers, and a number one.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def P_Dialect : Dialect {
  let name = "p";
  let cppNamespace = "::p";
  let useDefaultTypePrinterParser = 1;
  bit hasInliner = 1;
}

def P_Pair : TypeDef<P_Dialect, "Pair"> { let mnemonic = "pair"; }
def P_Number : TypeDef<P_Dialect, "Number"> { let mnemonic = "number"; }

class P_Op<string mnemonic, dag operands, dag outputs, list<Trait> traits = []> : Op<P_Dialect, mnemonic, traits> {
  let arguments = operands;
  let results = outputs;
}

def P_SwapOp : P_Op<"swap", (ins P_Pair:$input), (outs P_Pair:$result)>;
def P_AddOp : P_Op<"add", (ins P_Number:$lhs, P_Number:$rhs), (outs P_Number:$result)>;
def P_DoubleOp : P_Op<"double", (ins P_Number:$input), (outs P_Number:$result)>;
def P_NegateOp : P_Op<"negate", (ins P_Number:$input), (outs P_Number:$result)>;
def P_MinusOp : P_Op<"minus", (ins I32:$input), (outs I32:$result)>;
def P_CallOp : P_Op<"call", (ins SymbolRefAttr:$callee, Variadic<AnyType>:$inputs),
    (outs Variadic<AnyType>:$outputs), [CallOpInterface]>;
def P_LoopOp : P_Op<"loop", (ins I32:$varying), (outs), [LoopLikeOpInterface, NoTerminator]> {
  let regions = (region SizedRegion<1>:$body);
}

def DoubleByAdding : Pat<(P_DoubleOp $x), (P_AddOp $x, $x)>;
def NegateInteger : Pat<(P_NegateOp $x), (P_MinusOp $x)>;
