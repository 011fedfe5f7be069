// Ops to fold and rewrite.

#ifndef REWRITING
#define REWRITING

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def W : Dialect {
  let name = "w";
  let cppNamespace = "::w";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Slow : I32EnumAttrCase<"Slow", 0, "slow">;
def Fast : I32EnumAttrCase<"Fast", 1, "fast">;
def Speed : I32EnumAttr<"Speed", "speed", [Slow, Fast]> { let cppNamespace = "::w"; }
def SpeedAttr : EnumAttr<W, Speed, "speed">;

class W_Op<string mnemonic, dag inputs, dag outputs = (outs AnyType:$out), list<Trait> traits = [Pure]>
    : Op<W, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}
class W_Unary<string mnemonic, list<Trait> traits = []>
    : W_Op<mnemonic, (ins AnyType:$in), (outs AnyType:$out), [Pure, SameOperandsAndResultType] # traits> {
  let assemblyFormat = "$in attr-dict `:` type($out)";
}
class W_Binary<string mnemonic, list<Trait> traits = []> : W_Unary<mnemonic, traits> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($out)";
}

def ConstOp : W_Op<"const", (ins I32Attr:$value), (outs I32:$out), [Pure, ConstantLike]> {
  let assemblyFormat = "$value attr-dict";
}
def AddOp : W_Binary<"add", [Commutative]> { let hasFolder = 1; }
def SubOp : W_Binary<"sub">;
def MulOp : W_Binary<"mul">;
def MaxOp : W_Binary<"max", [Idempotent]>;
def NegOp : W_Unary<"neg", [Involution]>;
def AbsOp : W_Unary<"abs", [Idempotent]>;
def TwiceOp : W_Unary<"twice"> { let hasCanonicalizeMethod = 1; }
def CopyOp : W_Unary<"copy">;
def CastOp : W_Op<"cast", (ins AnyType:$in)>;
def ScaleOp : W_Op<"scale", (ins AnyType:$in, I32Attr:$factor, OptionalAttr<StrAttr>:$note)>;
def RunOp : W_Op<"run", (ins AnyType:$in, SpeedAttr:$speed)>;
def ListOp : W_Op<"list", (ins Variadic<AnyType>:$items)>;
def SplitOp : W_Op<"split", (ins AnyType:$in), (outs AnyType:$low, AnyType:$high)>;
def PairOp : W_Op<"pair", (ins AnyType:$in), (outs AnyType:$first, AnyType:$second)>;
def LoadOp : W_Op<"load", (ins), (outs I32:$out), [MemoryEffects<[MemRead]>]>;
def UseOp : W_Op<"use", (ins Variadic<AnyType>:$items), (outs), [MemoryEffects<[MemWrite]>]> {
  let assemblyFormat = "($items^ `:` type($items))? attr-dict";
}
def YieldOp : W_Op<"yield", (ins Variadic<AnyType>:$items), (outs), [Pure, Terminator]> {
  let assemblyFormat = "($items^ `:` type($items))? attr-dict";
}
def ScopeOp : W_Op<"scope", (ins), (outs Variadic<AnyType>:$out), [RecursiveMemoryEffects]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "(`:` type($out)^)? $body attr-dict";
}
def FuncOp : W_Op<"func", (ins), (outs), [IsolatedFromAbove]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
def JumpOp : Op<W, "jump", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "$targets attr-dict";
}

#endif
