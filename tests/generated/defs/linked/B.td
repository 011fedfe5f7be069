include "AIface.td"
def B : Dialect { let name = "b"; let cppNamespace = "::b"; }
def B_UseOp : Op<B, "use", [Keyed]>;
include "AKinds.td"
include "odsgen/Overlay.td"
def B_FlagOp : FlaggedOp<B, [Converts, Plain]> { let arguments = (ins UnitAttr:$on, OptionalAttr<A_OutKind>:$kind); }
def : UseHooks<B, "crate::linking::a::hooks", "Flagged">;
