// The memref dialect.

#ifndef ODSGEN_MEM_REF_OPS
#define ODSGEN_MEM_REF_OPS

include "ArithBase.td"
include "DialectCommon.td"
include "ShapedBuilders.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let cppNamespace = "::mlir::memref";
  let summary = "Allocating, accessing and viewing buffers";
  let hasConstantMaterializer = 1;
  bit isInlinable = 1;
}

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits>;

defvar MemRef_Alignment = OptionalAttr<IntValidAlignment<I64Attr>>;
defvar MemRef_Hint = DefaultValuedOptionalAttr<BoolAttr, "false">;
defvar MemRef_Indexed = HasIndexPerDimension<"indices", "memref">;
def MemRef_Flat : MemRefRankOf<[AnyType], [1]>;
def MemRef_Number : AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
def MemRef_TypeAttr : TypeAttrBase<"::mlir::MemRefType", "memref type"> {
  let constBuilderCall = TypeAttr.constBuilderCall;
}
class MemRef_With<Type type, list<OpVariableDecorator> effects> : Arg<type, "", effects>;

// Allocation

class MemRef_AllocatingOp<string mnemonic, Resource resource> :
    MemRef_Op<mnemonic, [AttrSizedOperandSegments, HasSizePerDynamicDimension<"dynamicSizes">]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands,
      MemRef_Alignment:$alignment);
  let results = (outs Res<AnyMemRef, "", [MemAlloc<resource, 0, FullEffect>]>:$memref);
  let assemblyFormat = [{
    `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)
  }];
  let hasVerifier = 1;
  string resultName = mnemonic;
  let hasCanonicalizer = 1;
  let builders = [
    OpBuilder<(ins:$build_with_sizes "&[Mixed]":$sizes, "Type":$element), [{
      let (shape, sizes) = Mixed::split(sizes);
      builder.create(Self::build(Type::memref(builder, &shape, element), &sizes, &[]))
    }]>,
  ];
}

def MemRef_AllocOp : MemRef_AllocatingOp<"alloc", DefaultResource> {
  let summary = "Allocates a buffer on the heap";
  let description = [{
    There is one operand for each dynamic size.

    ```mlir
    %buffer = memref.alloc(%n) : memref<?x4xf32>
    ```
  }];
}

def MemRef_AllocaOp : MemRef_AllocatingOp<"alloca", AutomaticAllocationScopeResource> {
  let summary = "Allocates a buffer that lasts until the enclosing scope ends";
}

def MemRef_ReallocOp : MemRef_Op<"realloc"> {
  let summary = "Resizes a buffer, keeping what fits";
  let arguments = (ins MemRef_With<MemRef_Flat, [MemFreeAt<0, FullEffect>]>:$source,
      Optional<Index>:$dynamicResultSize, MemRef_Alignment:$alignment);
  let results = (outs Res<MemRef_Flat, "", [MemAllocAt<1, FullEffect>]>);
  let assemblyFormat = [{
    $source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)
  }];
  let hasVerifier = 1;
}

def MemRef_DeallocOp : MemRef_Op<"dealloc"> {
  let summary = "Frees a buffer";
  let arguments = (ins MemRef_With<AnyRankedOrUnrankedMemRef, [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", [AutomaticAllocationScope,
    RecursiveMemoryEffects, NoRegionArguments, DeclareOpInterfaceMethods<RegionBranchOpInterface>,
    SingleBlockImplicitTerminator<"AllocaScopeReturnOp">]> {
  let summary = "Limits the life of the `alloca` buffers inside it";
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return", [Pure, ReturnLike, Terminator,
    HasParent<"AllocaScopeOp">]> {
  let summary = "Ends an allocation scope with its values";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def MemRef_GlobalOp : MemRef_Op<"global", [Symbol]> {
  let summary = "Defines or declares a named buffer";
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
      MemRef_TypeAttr:$type, OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant,
      MemRef_Alignment:$alignment);
  let assemblyFormat = [{
    ($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
    custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict
  }];
  let hasVerifier = 1;
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", [Pure,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Gives a named buffer";
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

// Access

def MemRef_LoadOp : MemRef_Op<"load", [HasElementTypeOf<"result", "memref">, MemRef_Indexed]> {
  let summary = "Reads one element";
  let arguments = (ins MemRef_With<AnyMemRef, [MemRead]>:$memref, Variadic<Index>:$indices,
      MemRef_Hint:$nontemporal, MemRef_Alignment:$alignment);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_StoreOp : MemRef_Op<"store", [HasElementTypeOf<"value", "memref">, MemRef_Indexed]> {
  let summary = "Writes one element";
  let arguments = (ins AnyType:$value, MemRef_With<AnyMemRef, [MemWrite]>:$memref,
      Variadic<Index>:$indices, MemRef_Hint:$nontemporal, MemRef_Alignment:$alignment);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_CopyOp : MemRef_Op<"copy", [SameOperandsElementType, SameOperandsShape]> {
  let summary = "Copies every element to a buffer of the same shape";
  let arguments = (ins MemRef_With<AnyRankedOrUnrankedMemRef, [MemReadAt<0, FullEffect>]>:$source,
      MemRef_With<AnyRankedOrUnrankedMemRef, [MemWriteAt<0, FullEffect>]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  let hasCanonicalizer = 1;
}

def MemRef_PrefetchOp : MemRef_Op<"prefetch", [MemRef_Indexed]> {
  let summary = "Hints that an element will be used soon";
  let arguments = (ins MemRef_With<AnyMemRef, [MemWrite]>:$memref, Variadic<Index>:$indices,
      BoolAttr:$isWrite, CacheLocality:$localityHint, BoolAttr:$isDataCache);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

defvar MemRef_Updated = MemRef_With<MemRefOf<[MemRef_Number]>, [MemRead, MemWrite]>;

def MemRef_AtomicRMWOp : MemRef_Op<"atomic_rmw", [AllTypesMatch<["value", "result"]>,
    HasElementTypeOf<"value", "memref">, MemRef_Indexed]> {
  let summary = "Combines a value into an element atomically";
  let arguments = (ins AtomicRMWKindAttr:$kind, MemRef_Number:$value, MemRef_Updated:$memref,
      Variadic<Index>:$indices);
  let results = (outs MemRef_Number:$result);
  let assemblyFormat = [{
    $kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)`
    `->` type($result)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def MemRef_GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw",
    [SingleBlockImplicitTerminator<"AtomicYieldOp">, HasElementTypeOf<"result", "memref">]> {
  let summary = "Replaces an element atomically with what a region computes from it";
  let arguments = (ins MemRef_Updated:$memref, Variadic<Index>:$indices);
  let results = (outs MemRef_Number:$result);
  let regions = (region AnyRegion:$atomic_body);
  let hasRegionVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

def MemRef_AtomicYieldOp : MemRef_Op<"atomic_yield", [Pure, ReturnLike, Terminator,
    HasParent<"GenericAtomicRMWOp">]> {
  let summary = "Gives the element's new value";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def MemRef_DmaStartOp : MemRef_Op<"dma_start"> {
  let summary = "Starts a copy in the background, tracked by a tag";
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", [HasIndexPerDimension<"tagIndices", "tagMemRef">]> {
  let summary = "Waits for the copy with a tag";
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat = [{
    $tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)
  }];
}

// Questions and promises

def MemRef_RankOp : MemRef_Op<"rank", [Pure]> {
  let summary = "The number of dimensions";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref);
  let results = (outs Index);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_DimOp : MemRef_Op<"dim", [NoMemoryEffect,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let summary = "The size of one dimension";
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  string resultName = "dim";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let builders = [DimBuilder];
}

def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<"extract_aligned_pointer_as_index", [Pure]> {
  let summary = "The address of the underlying buffer";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs Index:$aligned_pointer);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
  string resultName = "intptr";
}

def MemRef_ExtractStridedMetadataOp : MemRef_Op<"extract_strided_metadata", [Pure,
    SameVariadicResultSize, InferTypeOpAdaptor]> {
  let summary = "Takes a view apart into its buffer, offset, sizes and strides";
  let arguments = (ins AnyStridedMemRef:$source);
  let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset, Variadic<Index>:$sizes,
      Variadic<Index>:$strides);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
  let hasCanonicalizer = 1;
}

def MemRef_AssumeAlignmentOp : MemRef_Op<"assume_alignment", [Pure, SameOperandsAndResultType]> {
  let summary = "Promises that a buffer is aligned";
  let arguments = (ins AnyMemRef:$memref, IntValidAlignment<I32Attr>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
  string resultName = "assume_align";
  let hasFolder = 1;
}

def MemRef_DistinctObjectsOp : MemRef_Op<"distinct_objects", [Pure,
    PredOpTrait<"there is at least one operand", CPred<"!$operands.empty()">>,
    DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "Promises that buffers do not overlap";
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
}

// Views

class MemRef_CastingOp<string mnemonic, list<Trait> traits = []> : MemRef_Op<mnemonic, traits #
    [Pure, SameOperandsAndResultShape, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasFolder = 1;
}

def MemRef_CastOp : MemRef_CastingOp<"cast"> {
  let summary = "Adds or forgets knowledge of the shape and layout";
  string resultName = "cast";
}

def MemRef_MemorySpaceCastOp :
    MemRef_CastingOp<"memory_space_cast", [SameOperandsAndResultElementType]> {
  let summary = "Views a buffer from another memory space";
  string resultName = "memspacecast";
}

def MemRef_ReinterpretCastOp : MemRef_Op<"reinterpret_cast", [Pure, AttrSizedOperandSegments,
    OffsetSizeAndStrideOpInterface]> {
  let summary = "Views the underlying buffer with a new offset, sizes and strides";
  let arguments = !con((ins AnyRankedOrUnrankedMemRef:$source), SliceArguments);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = [{
    $source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `` `,` `sizes`
    `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `` `,` `strides` `` `:`
    custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to`
    type($result)
  }];
  let hasVerifier = 1;
  string resultName = "reinterpret_cast";
  let hasFolder = 1;
}

def MemRef_SubViewOp : MemRef_Op<"subview", [Pure, AttrSizedOperandSegments,
    OffsetSizeAndStrideOpInterface]> {
  let summary = "Views a strided box of elements";
  let arguments = !con((ins AnyMemRef:$source), SliceArguments);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$source" # !cast<string>(SliceFormat) # "`:` type($source) `to` type($result)";
  let hasVerifier = 1;
  string resultName = "subview";
  let hasFolder = 1;
  let builders = [SliceBuilder<[{
    let ty = source.ty(builder);
    let layout = ty.strides_and_offset(builder).map(|from| {
      let (strides, offset) = layouts::sliced(from, &static_offsets, &static_strides);
      Attr::strided(builder, &strides, offset)
    });
    layouts::view(builder, ty, &static_sizes, layout)
  }]>];
  let hasCanonicalizer = 1;
}

def MemRef_ViewOp : MemRef_Op<"view", [Pure, HasSizePerDynamicDimension<"sizes">]> {
  let summary = "Views raw bytes as a buffer of another type";
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef);
  let assemblyFormat = [{
    $source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)
  }];
  let hasVerifier = 1;
  string resultName = "view";
  let hasCanonicalizer = 1;
}

def MemRef_ReshapeOp : MemRef_Op<"reshape", [Pure]> {
  let summary = "Views a buffer in the shape held in another";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source,
      MemRef_With<MemRefRankOf<[AnySignlessIntegerOrIndex], [1]>, [MemRead]>:$shape);
  let results = (outs AnyRankedOrUnrankedMemRef:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
  string resultName = "reshape";
}

def MemRef_CollapseShapeOp : MemRef_Op<"collapse_shape", [Pure]> {
  let summary = "Views groups of neighbouring dimensions as single ones";
  let arguments = (ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  let hasVerifier = 1;
  string resultName = "collapse_shape";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let builders = [CollapseBuilder<"MemRefs">];
}

def MemRef_ExpandShapeOp : MemRef_Op<"expand_shape", [Pure]> {
  let summary = "Views dimensions as groups of several";
  let arguments = (ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation,
      Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = [{
    $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
    attr-dict `:` type($src) `into` type($result)
  }];
  let hasVerifier = 1;
  string resultName = "expand_shape";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let builders = [ExpandBuilder<"MemRefs">];
  let extraClassDeclaration = ExpandMethods;
}

def MemRef_TransposeOp : MemRef_Op<"transpose", [Pure]> {
  let summary = "Views a buffer with its dimensions reordered";
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  string resultName = "transpose";
  let hasFolder = 1;
}

#endif
