// One of each kind of item that is generated, with no Rust that needs a prelude.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def P : Dialect { let name = "p"; }
def Side : I32Enum<"Side", "a side", [I32EnumCase<"left", 0>, I32EnumCase<"right", 1>]>;
def Marks : I32BitEnum<"Marks", "marks", [I32BitEnumCaseBit<"seen", 0>]>;

def Wide : TypeDef<P, "Wide"> {
  let mnemonic = "wide";
  let parameters = (ins "unsigned":$bits, OptionalParameter<"StringAttr">:$unit);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Cost : OpInterface<"Cost"> {
  let methods = [
    InterfaceMethod<"", "int64_t", "getCycles">,
    InterfaceMethod<"", "void", "each", (ins "function_ref<void(Value)>":$visit), "", [{ return; }]>,
  ];
  let verify = [{ Result::Ok(()) }];
}

def P_MakeOp : Op<P, "make", [Pure, Cost]> {
  let arguments = (ins I64Attr:$cycles, OptionalAttr<StrAttr>:$label, Variadic<AnyType>:$inputs);
  let results = (outs Wide:$result);
  let assemblyFormat = "$cycles (`(` $inputs^ `:` type($inputs) `)`)? attr-dict `:` type($result)";
  let builders = [OpBuilder<(ins "Type":$ty, CArg<"int64_t", "1">:$n), [{ builder.create(Self::build(ty, n, &[])) }]>];
}

def P_CopyOp : Op<P, "copy", [SameOperandsAndResultType]> {
  let arguments = (ins Arg<AnyType, "", [MemRead]>:$input);
  let results = (outs AnyType:$result);
}

def : Pat<(P_CopyOp $x), (replaceWithValue $x)>;
