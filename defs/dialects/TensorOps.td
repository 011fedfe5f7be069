// The tensor dialect.

#ifndef ODSGEN_TENSOR_OPS
#define ODSGEN_TENSOR_OPS

include "DialectCommon.td"
include "ShapedBuilders.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let cppNamespace = "::mlir::tensor";
  let summary = "Making, reading and reshaping tensor values";
  let hasConstantMaterializer = 1;
  bit isInlinable = 1;
}

class Tensor_Op<string mnemonic, list<Trait> traits = []> : Op<Tensor_Dialect, mnemonic, traits>;

def Tensor_Indices : RankedTensorOf<[AnySignlessIntegerOrIndex]>;
def Tensor_OfNumbers : TensorOf<[AnyInteger, AnyFloat]>;
defvar Tensor_Updates = [Pure, DestinationStyleOpInterface, AllTypesMatch<["dest", "result"]>];

// Making tensors

def Tensor_EmptyOp : Tensor_Op<"empty", [Pure, HasSizePerDynamicDimension<"dynamicSizes">]> {
  let summary = "A tensor with a shape and unspecified contents";
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasCanonicalizer = 1;
  let builders = [
    OpBuilder<(ins:$build_with_sizes "&[Mixed]":$sizes, "Type":$element), [{
      let (shape, sizes) = Mixed::split(sizes);
      builder.create(Self::build(Type::tensor(builder, &shape, element), &sizes))
    }]>,
  ];
}

def Tensor_SplatOp : Tensor_Op<"splat", [Pure, HasElementTypeOf<"input", "aggregate">,
    HasSizePerDynamicDimension<"dynamicSizes">]> {
  let summary = "A tensor with one value everywhere";
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  string resultName = "splat";
  let hasFolder = 1;
}

def Tensor_ValuePerElement : TypesMatchWith<"there is one operand for each element, of its type",
    "result", "elements", [{
      ::llvm::SmallVector<::mlir::Type>(::llvm::cast<::mlir::ShapedType>($_self).getNumElements(),
                                        ::llvm::cast<::mlir::ShapedType>($_self).getElementType())
    }]>;

def Tensor_FromElementsOp : Tensor_Op<"from_elements", [Pure, Tensor_ValuePerElement]> {
  let summary = "A tensor of the operands, in row-major order";
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
  string resultName = "from_elements";
  let hasFolder = 1;
}

def Tensor_GenerateOp : Tensor_Op<"generate", [RecursiveMemoryEffects,
    SingleBlockImplicitTerminator<"YieldOp">, HasSizePerDynamicDimension<"dynamicExtents">]> {
  let summary = "A tensor whose elements a region computes from their indices";
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let hasRegionVerifier = 1;
  string resultName = "generated";
  let hasCanonicalizer = 1;
}

def Tensor_PadOp : Tensor_Op<"pad", [Pure, AttrSizedOperandSegments,
    SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Surrounds a tensor with elements that a region computes";
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
      DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high, UnitAttr:$nofold);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) `high` ``
    custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` type($source) `to`
    type($result)
  }];
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  string resultName = "padded";
  let hasCanonicalizer = 1;
}

def Tensor_YieldOp : Tensor_Op<"yield", [Pure, ReturnLike, Terminator,
    ParentOneOf<["GenerateOp", "PadOp"]>]> {
  let summary = "Gives one element";
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tensor_ConcatOp : Tensor_Op<"concat", [Pure]> {
  let summary = "Joins tensors along one dimension";
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    `dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
  string resultName = "concat";
  let hasCanonicalizer = 1;
}

// Shapes and types

def Tensor_RankOp : Tensor_Op<"rank", [Pure]> {
  let summary = "The number of dimensions";
  let arguments = (ins AnyTensor:$tensor);
  let results = (outs Index);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  string resultName = "rank";
  let hasFolder = 1;
}

def Tensor_DimOp : Tensor_Op<"dim", [NoMemoryEffect,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let summary = "The size of one dimension";
  let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  string resultName = "dim";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let builders = [DimBuilder];
}

def Tensor_CastOp : Tensor_Op<"cast", [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let summary = "Adds or forgets knowledge of the shape";
  let arguments = (ins AnyTensor:$source);
  let results = (outs AnyTensor:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  string resultName = "cast";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_BitcastOp : Tensor_Op<"bitcast", [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let summary = "Reads the same bits as another element type";
  let arguments = (ins Tensor_OfNumbers:$source);
  let results = (outs Tensor_OfNumbers:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasFolder = 1;
}

def Tensor_ReshapeOp : Tensor_Op<"reshape", [Pure]> {
  let summary = "Gives the same elements the shape held in another tensor";
  let arguments = (ins AnyTensor:$source, 1DTensorOf<[AnySignlessIntegerOrIndex]>:$shape);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
  string resultName = "reshape";
  let hasFolder = 1;
}

def Tensor_CollapseShapeOp : Tensor_Op<"collapse_shape", [Pure]> {
  let summary = "Merges groups of neighbouring dimensions";
  let description = [{
    Each group lists the source dimensions that make one result dimension.

    ```mlir
    %flat = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
    ```
  }];
  let arguments = (ins AnyTensor:$src, IndexListArrayAttr:$reassociation);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  let hasVerifier = 1;
  string resultName = "collapsed";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let builders = [CollapseBuilder<"Tensors">];
}

def Tensor_ExpandShapeOp : Tensor_Op<"expand_shape", [Pure]> {
  let summary = "Splits dimensions into groups";
  let arguments = (ins AnyTensor:$src, IndexListArrayAttr:$reassociation,
      Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = [{
    $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
    attr-dict `:` type($src) `into` type($result)
  }];
  let hasVerifier = 1;
  string resultName = "expanded";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let builders = [ExpandBuilder<"Tensors">];
  let extraClassDeclaration = ExpandMethods;
}

// Elements and slices

def Tensor_ExtractOp : Tensor_Op<"extract", [Pure, HasElementTypeOf<"result", "tensor">,
    HasIndexPerDimension<"indices", "tensor">]> {
  let summary = "Reads one element";
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  string resultName = "extracted";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_InsertOp : Tensor_Op<"insert", Tensor_Updates # [HasElementTypeOf<"scalar", "dest">,
    HasIndexPerDimension<"indices", "dest">]> {
  let summary = "A copy with one element replaced";
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  string resultName = "inserted";
  let hasFolder = 1;
}

def Tensor_ExtractSliceOp : Tensor_Op<"extract_slice", [Pure, AttrSizedOperandSegments,
    OffsetSizeAndStrideOpInterface]> {
  let summary = "Reads a strided box of elements";
  let description = [{
    The lists are offsets, sizes and strides. The result may drop dimensions of size one.

    ```mlir
    %row = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    ```
  }];
  let arguments = !con((ins AnyRankedTensor:$source), SliceArguments);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$source" # !cast<string>(SliceFormat) # "`:` type($source) `to` type($result)";
  let hasVerifier = 1;
  string resultName = "extracted_slice";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let builders = [SliceBuilder<[{
    let ty = source.ty(builder);
    ty.with_shape(builder, &static_sizes).unwrap_or(ty)
  }]>];
}

class Tensor_WritesSliceOp<string mnemonic, list<Trait> traits = []> :
    Tensor_Op<mnemonic, traits # [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface]> {
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), SliceArguments);
  let assemblyFormat = "$source `into` $dest" # !cast<string>(SliceFormat) #
      "`:` type($source) `into` type($dest)";
  let hasVerifier = 1;
}

def Tensor_InsertSliceOp : Tensor_WritesSliceOp<"insert_slice", Tensor_Updates> {
  let summary = "A copy with a strided box of elements replaced";
  let results = (outs AnyRankedTensor:$result);
  string resultName = "inserted_slice";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_ParallelInsertSliceOp : Tensor_WritesSliceOp<"parallel_insert_slice",
    [HasParent<"::mlir::scf::InParallelOp">, ParallelCombiningOpInterface]> {
  let summary = "Writes one iteration's part of a shared tensor";
  let hasCanonicalizer = 1;
}

def Tensor_GatherOp : Tensor_Op<"gather", [Pure]> {
  let summary = "Collects the slices at a list of coordinates";
  let arguments = (ins AnyRankedTensor:$source, Tensor_Indices:$indices,
      DenseI64ArrayAttr:$gather_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:`
    functional-type(operands, results)
  }];
  let hasVerifier = 1;
  string resultName = "gather";
  let hasFolder = 1;
}

def Tensor_ScatterOp : Tensor_Op<"scatter", [Pure]> {
  let summary = "A copy with the slices at a list of coordinates replaced";
  let arguments = (ins AnyRankedTensor:$source, AnyRankedTensor:$dest, Tensor_Indices:$indices,
      DenseI64ArrayAttr:$scatter_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
  string resultName = "scatter";
}

#endif
