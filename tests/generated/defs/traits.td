// An op for each native trait, with no other constraint.
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def T : Dialect { let name = "t"; }

class Open<string name, list<Trait> traits> : Op<T, name, traits> {
  let arguments = (ins Variadic<AnyType>);
  let results = (outs Variadic<AnyType>);
  let regions = (region VariadicRegion<AnyRegion>);
}

foreach name = ["Elementwise", "OperandsAreFloatLike", "OperandsAreSignlessIntegerLike", "ResultsAreBoolLike",
                "ResultsAreFloatLike", "ResultsAreSignlessIntegerLike", "ResultsBroadcastableShape",
                "SameOperandsAndResultElementType", "SameOperandsAndResultRank", "SameOperandsAndResultShape",
                "SameOperandsAndResultType", "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands"] in
  def T_ # name # Op : Open<name, [NativeOpTrait<name>]>;

def PlainOp : Open<"plain", []>;
def EndOp : Open<"end", [Terminator]>;
def YieldOp : Op<T, "yield", [Terminator, HasParent<"LoopOp">]> { let assemblyFormat = "attr-dict"; }
def LoopOp : Op<T, "loop", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
def ChildOp : Open<"child", [ParentOneOf<["LoopOp", "GraphOp"]>]>;
def GraphOp : Open<"graph", GraphRegionNoTerminator.traits>;
def SingleOp : Open<"single", [SingleBlock]>;
def BareOp : Open<"bare", [NoRegionArguments]>;
def IsolatedOp : Open<"isolated", [IsolatedFromAbove]>;
def SymbolOp : Open<"symbol", [Symbol]>;
def TableOp : Open<"table", [SymbolTable, NoTerminator]>;
def LimitedOp : Open<"limited", [ParamNativeOpTrait<"AtMostOperands", "1">]>;
