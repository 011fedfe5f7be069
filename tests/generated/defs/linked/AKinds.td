include "mlir/IR/EnumAttr.td"
def A_InKind : I32EnumAttr<"Kind", "", [I32EnumAttrCase<"Low", 0>]> { let cppNamespace = "::a::input"; }
def A_OutKind : I32EnumAttr<"Kind", "", [I32EnumAttrCase<"High", 0>]> { let cppNamespace = "::a::output"; }
def Converts : OpInterface<"Converts"> {
  let cppNamespace = "::a";
  let methods = [InterfaceMethod<"", "::a::output::Kind", "convert", (ins "::a::input::Kind":$kind)>,
                 InterfaceMethod<"", "bool", "feeds", (ins "::a::Converts":$other)>];
}
def Plain : OpInterface<"Plain"> { let cppNamespace = "::a"; }
class FlaggedOp<Dialect dialect, list<Trait> traits = []> : Op<dialect, "flag", traits> {
  let arguments = (ins UnitAttr:$on);
  let assemblyFormat = "custom<Flagged>($on) attr-dict";
  let hasVerifier = 1;
}
