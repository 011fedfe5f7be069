// Definitions that C++ keeps apart, and that would meet in one Rust module.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def N : Dialect { let name = "n"; let cppNamespace = "::n"; }

def N_Add_Op : Op<N, "add_">;
def N_AddOp : Op<N, "add"> { let arguments = (ins UnitAttr:$flag); }
def Extra_AddOp : Op<N, "extra.add"> { let cppNamespace = "::n::extra"; }
def N_AddOpDraft : Op<N, "draft">;
def N_Ops : Op<N, "ops">;

def Kind : I32EnumAttr<"Type", "", [I32EnumAttrCase<"One", 0>]> { let cppNamespace = "::n"; }

class Sized<string space> : OpInterface<"SizeOp"> {
  let cppNamespace = space;
  let methods = [
    InterfaceMethod<"", "::mlir::Type", "getSize">,
    InterfaceMethod<"", "::mlir::Type", "size">,
    InterfaceMethod<"", "bool", "fits", (ins "int":$size)>,
    InterfaceMethod<"", "bool", "fits", (ins "float":$size)>,
    InterfaceMethod<"", "bool", "fits", (ins "::mlir::Type":$size)>
  ];
}
def Near : Sized<"::near">;
def Far : Sized<"::far">;

def N_SizeOp : Op<N, "size", [Near, Far]> { let arguments = (ins Kind:$kind); }
