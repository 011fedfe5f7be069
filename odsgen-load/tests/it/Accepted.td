// Odd definitions that `mlir-tblgen` accepts.

include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def D : Dialect {
  let name = "d";
  let cppNamespace = "::d";
  let useDefaultTypePrinterParser = 1;
}

def Tag : AttrDef<D, "Tag"> {
  let mnemonic = "tag";
  let parameters = (ins DefaultValuedParameter<"::mlir::StringAttr", "plain">:$style);
  let hasCustomAssemblyFormat = 1;
}

def Slot : AttrDef<D, "Slot"> {
  let mnemonic = "time-slot";
  let parameters = (ins "int":$n, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $n `of` $type `>`";
}

def Shape : TypeInterface<"Shape"> { let cppNamespace = "::d"; }
def Producer : OpInterface<"Producer"> {
  let cppNamespace = "::d";
  let methods = [InterfaceMethod<"", "::d::Shape", "getShape">,
                 InterfaceMethod<"", "bool", "feeds", (ins "Producer":$other)>];
}

def D_EndOp : Op<D, "end", [Terminator, HasParent<"LeefOp">]>;
def D_LeafOp : Op<D, "leaf", [SingleBlockImplicitTerminator<"EndOp">]>;
def D_DashOp : Op<D, "a-b"> { let assemblyFormat = "attr-dict"; }

def D_PickOp : Op<D, "pick"> {
  let arguments = (ins I32Attr:$in_A, OptionalAttr<I32Attr>:$inA);
  let assemblyFormat = "(`none`):(qualified($in_A)^)? attr-dict";
}

def D_SumOp : Op<D, "sum", [SameOperandsAndResultType, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$terms);
  let results = (outs AnyType:$sum);
}
