// As much of Shardy as JAX puts into its exports. No attribute has a record, so each is kept as text.

include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"

def Sdy_Dialect : Dialect {
  let name = "sdy";
  let summary = "How a program's tensors are spread over devices";
  bit hasBytecodeEncoding = 1;
}

class Sdy_Op<string mnemonic, list<Trait> traits = []> : Op<Sdy_Dialect, mnemonic, traits>;

def Sdy_MeshOp : Sdy_Op<"mesh", [Symbol]> {
  let summary = "Names an arrangement of devices";
  let arguments = (ins SymbolNameAttr:$sym_name, AnyAttr:$mesh);
  let assemblyFormat = [{$sym_name `=` custom<Between>($mesh, "#sdy.mesh", "") attr-dict}];
}

class Sdy_ShardingOp<string mnemonic, string purpose> : Sdy_Op<mnemonic, [AllTypesMatch<["input", "result"]>]> {
  let summary = purpose;
  let arguments = (ins AnyType:$input, AnyAttr:$sharding);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{$input custom<Between>($sharding, "#sdy.sharding", "") attr-dict `:` type($result)}];
}

def Sdy_ShardingConstraintOp : Sdy_ShardingOp<"sharding_constraint", "Asks that a tensor be spread in some way">;
def Sdy_ReshardOp : Sdy_ShardingOp<"reshard", "Spreads a tensor in another way">;

def Sdy_ShardingGroupOp : Sdy_Op<"sharding_group"> {
  let summary = "Puts a tensor among others that are spread alike";
  let arguments = (ins AnyType:$input, I64Attr:$group_id);
  let assemblyFormat = "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)";
}

def Sdy_ManualComputationOp : Sdy_Op<"manual_computation", [IsolatedFromAbove]> {
  let summary = "Runs its body on each device's part of the tensors";
  let arguments = (ins Variadic<AnyType>:$tensors, AnyAttr:$in_shardings, AnyAttr:$out_shardings, AnyAttr:$manual_axes);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    `(` $tensors `)`
    `in_shardings` `` `=` `` custom<Between>($in_shardings, "#sdy.sharding_per_value<", ">")
    `out_shardings` `` `=` `` custom<Between>($out_shardings, "#sdy.sharding_per_value<", ">")
    `manual_axes` `` `=` `` custom<Between>($manual_axes, "#sdy<manual_axes", ">")
    custom<ArgumentsAndBody>($body) attr-dict `:` functional-type($tensors, $outputs)
  }];
}

def Sdy_ReturnOp : Sdy_Op<"return", [Terminator]> {
  let summary = "Ends the body of a manual computation";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
