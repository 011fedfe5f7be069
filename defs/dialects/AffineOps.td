// The affine dialect.

#ifndef ODSGEN_AFFINE_OPS
#define ODSGEN_AFFINE_OPS

include "ArithBase.td"
include "DialectCommon.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let cppNamespace = "::mlir::affine";
  let summary = "Loops and memory accesses whose indices are affine expressions";
  let hasConstantMaterializer = 1;
  bit hasInliner = 1;
}

class Affine_Op<string mnemonic, list<Trait> traits = []> : Op<Affine_Dialect, mnemonic, traits>;

// Index arithmetic

defvar Affine_MayDivide = [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>];

class Affine_MapOp<string mnemonic, string what, string operands = "operands"> :
    Affine_Op<mnemonic, Affine_MayDivide> {
  let summary = what;
  let arguments = !dag(ins, [AffineMapAttr, Variadic<Index>], ["map", operands]);
  let results = (outs Index);
  let hasFolder = 1;
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def AffineApplyOp : Affine_MapOp<"apply", "Evaluates a map that has one result", "mapOperands">;
def AffineMinOp : Affine_MapOp<"min", "The least of a map's results">;
def AffineMaxOp : Affine_MapOp<"max", "The greatest of a map's results">;

def AffineDelinearizeIndexOp : Affine_Op<"delinearize_index", Affine_MayDivide> {
  let summary = "Splits an index into digits of a mixed radix";
  let arguments = (ins Index:$linear_index, Variadic<Index>:$dynamic_basis,
      DenseI64ArrayAttr:$static_basis);
  let results = (outs Variadic<Index>:$multi_index);
  let assemblyFormat = [{
    $linear_index `into` custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}",
    "::mlir::AsmParser::Delimiter::Paren") attr-dict `:` type($multi_index)
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def AffineLinearizeIndexOp : Affine_Op<"linearize_index", [Pure, AttrSizedOperandSegments]> {
  let summary = "Joins digits of a mixed radix into one index";
  let arguments = (ins Variadic<Index>:$multi_index, Variadic<Index>:$dynamic_basis,
      DenseI64ArrayAttr:$static_basis, UnitProp:$disjoint);
  let results = (outs Index:$linear_index);
  let assemblyFormat = [{
    (`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` custom<DynamicIndexList>($dynamic_basis,
    $static_basis, "{}", "::mlir::AsmParser::Delimiter::Paren") attr-dict `:` type($linear_index)
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

// Control flow

defvar Affine_HasBody = [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"AffineYieldOp">];

def AffineForOp : Affine_Op<"for", Affine_HasBody # [AttrSizedOperandSegments,
    AutomaticAllocationScope, DeclareOpInterfaceMethods<ConditionallySpeculatable>,
    DeclareOpInterfaceMethods<LoopLikeOpInterface>,
    DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let summary = "A loop with affine bounds and a constant step";
  let description = [{
    It runs from the greatest result of the lower map to the least result of the upper one.

    ```mlir
    affine.for %i = 0 to %n step 2 {
      affine.store %x, %buffer[%i + 1] : memref<?xf32>
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
      Variadic<AnyType>:$inits, AffineMapAttr:$lowerBoundMap, AffineMapAttr:$upperBoundMap,
      IndexAttr:$step);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def AffineIfOp : Affine_Op<"if", Affine_HasBody # [RecursivelySpeculatable,
    NoRegionArguments, DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let summary = "Chooses a region by whether the operands lie in an integer set";
  let arguments = (ins Variadic<AnyType>, IntegerSetAttr:$condition);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def Affine_Reductions : TypedArrayAttrBase<AtomicRMWKindAttr, "array of kinds of reduction">;

def AffineParallelOp : Affine_Op<"parallel", Affine_HasBody # [AutomaticAllocationScope,
    RecursivelySpeculatable, DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
  let summary = "A loop nest whose iterations may run in any order, with reductions";
  let description = [{
    The groups say how many results of each bounds map belong to each loop.
  }];
  let arguments = (ins Affine_Reductions:$reductions, AffineMapAttr:$lowerBoundsMap,
      I32ElementsAttr:$lowerBoundsGroups, AffineMapAttr:$upperBoundsMap,
      I32ElementsAttr:$upperBoundsGroups, I64SmallVectorArrayAttr:$steps,
      Variadic<Index>:$mapOperands);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def AffineYieldOp : Affine_Op<"yield", [Pure, ReturnLike, Terminator,
    ParentOneOf<["AffineForOp", "AffineIfOp", "AffineParallelOp"]>]> {
  let summary = "Ends a region with its values";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

// Memory

class Affine_ReadOp<string mnemonic, string what, Type type> : Affine_Op<mnemonic> {
  let summary = what;
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$memref, Variadic<Index>:$indices,
      AffineMapAttr:$map);
  let results = (outs type:$result);
  let hasFolder = 1;
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

def AffineLoadOp : Affine_ReadOp<"load", "Reads one element", AnyType>;
def AffineVectorLoadOp
    : Affine_ReadOp<"vector_load", "Reads neighbouring elements", AnyVectorOfNonZeroRank>;

class Affine_WriteOp<string mnemonic, string what, Type type> : Affine_Op<mnemonic> {
  let summary = what;
  let arguments = (ins type:$value, Arg<AnyMemRef, "", [MemWrite]>:$memref,
      Variadic<Index>:$indices, AffineMapAttr:$map);
  let hasFolder = 1;
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

def AffineStoreOp : Affine_WriteOp<"store", "Writes one element", AnyType>;
def AffineVectorStoreOp
    : Affine_WriteOp<"vector_store", "Writes neighbouring elements", AnyVectorOfNonZeroRank>;

def AffinePrefetchOp : Affine_Op<"prefetch"> {
  let summary = "Hints that an element will be used soon";
  let arguments = (ins AnyMemRef:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
      CacheLocality:$localityHint, BoolAttr:$isDataCache, AffineMapAttr:$map);
  let hasFolder = 1;
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

// MLIR keeps the maps of these two as discardable attributes.
class Affine_DmaOp<string mnemonic, string what> : Affine_Op<mnemonic> {
  let summary = what;
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

def AffineDmaStartOp : Affine_DmaOp<"dma_start", "Starts to copy elements between two memrefs">;
def AffineDmaWaitOp : Affine_DmaOp<"dma_wait", "Waits for the copy that has a tag">;

#endif
