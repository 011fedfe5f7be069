// The ops of the sparse_tensor dialect.

#ifndef ODSGEN_SPARSE_TENSOR_OPS
#define ODSGEN_SPARSE_TENSOR_OPS

include "SparseTensorBase.td"
include "DialectCommon.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class SparseTensor_Buffer<list<Type> elements> : MemRefRankOf<elements, [1]>;
def SparseTensor_LevelData : RankedTensorOf<[AnySignlessIntegerOrIndex]>;
def SparseTensor_Length
    : AnyTypeOf<[0DTensorOf<[AnySignlessIntegerOrIndex]>, AnySignlessIntegerOrIndex]>;

// Making and converting tensors

def SparseTensor_NewOp : SparseTensor_Op<"new", [Pure]> {
  let summary = "Reads a sparse tensor from an opaque source, such as a file name";
  let arguments = (ins AnyType:$source);
  let results = (outs AnySparseTensor:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
}

def SparseTensor_AssembleOp : SparseTensor_Op<"assemble", [Pure]> {
  let summary = "Makes a sparse tensor from its positions, coordinates and values";
  let arguments = (ins Variadic<SparseTensor_LevelData>:$levels, AnyRankedTensor:$values);
  let results = (outs AnySparseTensor:$result);
  let assemblyFormat = [{
    ` ` `(` $levels `)` `,` $values attr-dict `:` `(` type($levels) `)` `,` type($values) `to`
    type($result)
  }];
  let hasVerifier = 1;
}

def SparseTensor_DisassembleOp : SparseTensor_Op<"disassemble", [Pure, SameVariadicResultSize]> {
  let summary = "Copies out the positions, coordinates and values, and gives their lengths";
  let arguments = (ins AnySparseTensor:$tensor, Variadic<SparseTensor_LevelData>:$out_levels,
      AnyRankedTensor:$out_values);
  let results = (outs Variadic<SparseTensor_LevelData>:$ret_levels, AnyRankedTensor:$ret_values,
      Variadic<SparseTensor_Length>:$lvl_lens, SparseTensor_Length:$val_len);
  let assemblyFormat = [{
    $tensor attr-dict `:` type($tensor) `out_lvls` `(` $out_levels `:` type($out_levels) `)`
    `out_vals` `(` $out_values `:` type($out_values) `)` `->` `(` type($ret_levels) `)` `,`
    type($ret_values) `,` `(` type($lvl_lens) `)` `,` type($val_len)
  }];
  let hasVerifier = 1;
}

def SparseTensor_ConvertOp : SparseTensor_Op<"convert", [Pure, StageWithSortSparseOpInterface]> {
  let summary = "Changes how a tensor is stored";
  let description = [{
    Either side may be dense. A static size may become dynamic, but not the reverse.

    ```mlir
    %csr = sparse_tensor.convert %dense : tensor<8x8xf32> to tensor<8x8xf32, #CSR>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$source);
  let results = (outs AnyRankedTensor:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def SparseTensor_ReinterpretMapOp : SparseTensor_Op<"reinterpret_map", [NoMemoryEffect]> {
  let summary = "Views the same levels through another map from dimensions";
  let arguments = (ins AnySparseTensor:$source);
  let results = (outs AnySparseTensor:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def SparseTensor_ConcatenateOp :
    SparseTensor_Op<"concatenate", [Pure, StageWithSortSparseOpInterface]> {
  let summary = "Joins tensors along one dimension";
  let arguments = (ins Variadic<AnyRankedTensor>:$inputs, DimensionAttr:$dimension);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$inputs attr-dict `:` type($inputs) `to` type($result)";
  let hasVerifier = 1;
}

def SparseTensor_ReorderCOOOp : SparseTensor_Op<"reorder_coo", [Pure]> {
  let summary = "Sorts the entries of a coordinate-list tensor";
  let arguments = (ins AnySparseTensor:$input_coo, SparseTensorSortKindAttr:$algorithm);
  let results = (outs AnySparseTensor:$result_coo);
  let assemblyFormat = [{
    $algorithm $input_coo attr-dict `:` type($input_coo) `to` type($result_coo)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

// Looking at storage

class SparseTensor_ToBufferOp<string mnemonic, string what, dag extra = (ins)> :
    SparseTensor_Op<mnemonic, [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = what;
  let arguments = !con((ins AnySparseTensor:$tensor), extra);
  let results = (outs AnyNon0RankedMemRef:$result);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor) `to` type($result)";
}

def SparseTensor_ToPositionsOp
    : SparseTensor_ToBufferOp<"positions", "The positions of one level", (ins LevelAttr:$level)>;
def SparseTensor_ToCoordinatesOp
    : SparseTensor_ToBufferOp<"coordinates", "The coordinates of one level", (ins LevelAttr:$level)>;
def SparseTensor_ToCoordinatesBufferOp : SparseTensor_ToBufferOp<"coordinates_buffer",
    "The interleaved coordinates of the trailing coordinate-list levels">;
def SparseTensor_ToValuesOp : SparseTensor_ToBufferOp<"values", "The stored values">;

def SparseTensor_NumberOfEntriesOp : SparseTensor_Op<"number_of_entries", [Pure]> {
  let summary = "Counts the stored elements";
  let arguments = (ins AnySparseTensor:$tensor);
  let results = (outs Index:$result);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

def SparseTensor_LvlOp : SparseTensor_Op<"lvl", [NoMemoryEffect,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let summary = "The size of one level";
  let arguments = (ins AnySparseTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def SparseTensor_CrdTranslateOp : SparseTensor_Op<"crd_translate", [Pure]> {
  let summary = "Maps coordinates between dimensions and levels";
  let arguments = (ins Variadic<Index>:$in_crds, SparseTensorCrdTransDirectionAttr:$direction,
      SparseTensorEncodingAttr:$encoder);
  let results = (outs Variadic<Index>:$out_crds);
  let assemblyFormat = "$direction `[` $in_crds `]` `as` $encoder attr-dict `:` type($out_crds)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

class SparseTensor_SliceOp<string part> : SparseTensor_Op<"slice." # part, [Pure]> {
  let summary = "The " # part # " of a slice in one dimension";
  let arguments = (ins AnySparseTensorSlice:$slice, IndexAttr:$dim);
  let results = !dag(outs, [Index], [part]);
  let assemblyFormat = "$slice `at` $dim attr-dict `:` type($slice)";
  let hasVerifier = 1;
}

def SparseTensor_ToSliceOffsetOp : SparseTensor_SliceOp<"offset">;
def SparseTensor_ToSliceStrideOp : SparseTensor_SliceOp<"stride">;

def SparseTensor_StorageSpecifierInitOp : SparseTensor_Op<"storage_specifier.init", [Pure]> {
  let summary = "Makes a storage specifier, zeroed or copied from another";
  let arguments = (ins Optional<SparseTensorStorageSpecifier>:$source);
  let results = (outs SparseTensorStorageSpecifier:$result);
  let assemblyFormat = [{
    attr-dict (`with` $source^)? `:` (`from` qualified(type($source))^ `to`)?
    qualified(type($result))
  }];
}

def SparseTensor_GetStorageSpecifierOp : SparseTensor_Op<"storage_specifier.get", [Pure]> {
  let summary = "Reads a field of a storage specifier";
  let arguments = (ins SparseTensorStorageSpecifier:$specifier,
      SparseTensorStorageSpecifierKindAttr:$specifierKind, OptionalAttr<LevelAttr>:$level);
  let results = (outs Index:$result);
  let assemblyFormat = [{
    $specifier $specifierKind (`at` $level^)? attr-dict `:` qualified(type($specifier))
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def SparseTensor_SetStorageSpecifierOp : SparseTensor_Op<"storage_specifier.set", [Pure,
    AllTypesMatch<["result", "specifier"]>]> {
  let summary = "Gives a storage specifier with one field changed";
  let arguments = (ins SparseTensorStorageSpecifier:$specifier,
      SparseTensorStorageSpecifierKindAttr:$specifierKind, OptionalAttr<LevelAttr>:$level,
      Index:$value);
  let results = (outs SparseTensorStorageSpecifier:$result);
  let assemblyFormat = [{
    $specifier $specifierKind (`at` $level^)? `with` $value attr-dict `:` qualified(type($result))
  }];
  let hasVerifier = 1;
}

// Filling storage

def SparseTensor_PushBackOp : SparseTensor_Op<"push_back", [HasElementTypeOf<"value", "inBuffer">,
    AllTypesMatch<["inBuffer", "outBuffer"]>]> {
  let summary = "Appends a value to a buffer, once or `n` times";
  let description = [{
    The buffer grows as needed, unless `inbounds` promises that there is room.

    ```mlir
    %grown, %size = sparse_tensor.push_back %used, %buffer, %x : index, memref<?xf64>, f64
    ```
  }];
  let arguments = (ins Index:$curSize, SparseTensor_Buffer<[AnyType]>:$inBuffer, AnyType:$value,
      Optional<Index>:$n, UnitAttr:$inbounds);
  let results = (outs SparseTensor_Buffer<[AnyType]>:$outBuffer, Index:$newSize);
  let assemblyFormat = [{
    (`inbounds` $inbounds^)? $curSize `,` $inBuffer `,` $value (`,` $n^)? attr-dict `:`
    type($curSize) `,` type($inBuffer) `,` type($value) (`,` type($n)^)?
  }];
  let hasVerifier = 1;
}

def SparseTensor_ExpandOp : SparseTensor_Op<"expand"> {
  let summary = "Makes dense scratch buffers for the innermost level";
  let arguments = (ins AnySparseTensor:$tensor);
  let results = (outs AnyStridedMemRefOfRank<1>:$values, SparseTensor_Buffer<[I1]>:$filled,
      SparseTensor_Buffer<[Index]>:$added, Index:$count);
  let assemblyFormat = [{
    $tensor attr-dict `:` type($tensor) `to` type($values) `,` type($filled) `,` type($added)
  }];
}

def SparseTensor_CompressOp : SparseTensor_Op<"compress", [AllTypesMatch<["tensor", "result"]>]> {
  let summary = "Moves the contents of the scratch buffers into the tensor";
  let arguments = (ins AnyStridedMemRefOfRank<1>:$values, SparseTensor_Buffer<[I1]>:$filled,
      SparseTensor_Buffer<[Index]>:$added, Index:$count, AnySparseTensor:$tensor,
      Variadic<Index>:$lvlCoords);
  let results = (outs AnySparseTensor:$result);
  let assemblyFormat = [{
    $values `,` $filled `,` $added `,` $count `into` $tensor `[` $lvlCoords `]` attr-dict `:`
    type($values) `,` type($filled) `,` type($added) `,` type($tensor)
  }];
  let hasVerifier = 1;
}

def SparseTensor_LoadOp : SparseTensor_Op<"load", [SameOperandsAndResultType]> {
  let summary = "Gives the tensor that the storage now holds, finishing any insertions";
  let arguments = (ins AnySparseTensor:$tensor, UnitAttr:$hasInserts);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$tensor (`hasInserts` $hasInserts^)? attr-dict `:` type($tensor)";
}

def SparseTensor_SortOp : SparseTensor_Op<"sort"> {
  let summary = "Sorts the first `n` rows of `xy` in place, and moves `ys` along with them";
  let arguments = (ins Index:$n, SparseTensor_Buffer<[AnyInteger, Index]>:$xy,
      Variadic<SparseTensor_Buffer<[AnyType]>>:$ys, AffineMapAttr:$perm_map,
      OptionalAttr<IndexAttr>:$ny, SparseTensorSortKindAttr:$algorithm);
  let assemblyFormat = [{
    $algorithm $n `,` $xy (`jointly` $ys^)? attr-dict `:` type($xy) (`jointly` type($ys)^)?
  }];
  let hasVerifier = 1;
}

// What to compute where elements are present or absent

def SparseTensor_UnaryOp : SparseTensor_Op<"unary", [Pure]> {
  let summary = "Computes one thing for a stored element and another for a missing one";
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$output);
  let regions = (region AnyRegion:$presentRegion, AnyRegion:$absentRegion);
  let assemblyFormat = [{
    $x attr-dict `:` type($x) `to` type($output) `\n` `present` `=` $presentRegion `\n` `absent` `=`
    $absentRegion
  }];
  let hasVerifier = 1;
}

def SparseTensor_BinaryOp : SparseTensor_Op<"binary", [Pure]> {
  let summary = "Combines two elements, according to which of them are stored";
  let description = [{
    An empty region stores nothing. `identity` passes the lone element through.
  }];
  let arguments = (ins AnyType:$x, AnyType:$y, UnitAttr:$left_identity, UnitAttr:$right_identity);
  let results = (outs AnyType:$output);
  let regions = (region AnyRegion:$overlapRegion, AnyRegion:$leftRegion, AnyRegion:$rightRegion);
  let assemblyFormat = [{
    $x `,` $y `:` attr-dict type($x) `,` type($y) `to` type($output) `\n` `overlap` `=`
    $overlapRegion `\n` `left` `=` (`identity` $left_identity^):($leftRegion)? `\n` `right` `=`
    (`identity` $right_identity^):($rightRegion)?
  }];
  let hasVerifier = 1;
}

def SparseTensor_ReduceOp : SparseTensor_Op<"reduce", [Pure, SameOperandsAndResultType]> {
  let summary = "One step of a custom reduction that starts from `identity`";
  let arguments = (ins AnyType:$x, AnyType:$y, AnyType:$identity);
  let results = (outs AnyType:$output);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$x `,` $y `,` $identity attr-dict `:` type($output) $region";
  let hasVerifier = 1;
}

def SparseTensor_SelectOp : SparseTensor_Op<"select", [Pure, SameOperandsAndResultType]> {
  let summary = "Keeps an element if the region yields true";
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$output);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$x attr-dict `:` type($x) $region";
  let hasVerifier = 1;
}

def SparseTensor_YieldOp : SparseTensor_Op<"yield", [Pure, Terminator, ParentOneOf<["BinaryOp",
    "UnaryOp", "ReduceOp", "SelectOp", "ForeachOp", "IterateOp", "CoIterateOp"]>]> {
  let summary = "Ends a region of this dialect with its values";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "$results attr-dict `:` type($results)";
  let extraClassDeclaration = [{
    /// The value that it gives, if it gives just one.
    pub fn single_result(self, ctx: &Context) -> Option<Value> {
        if let &[value] = self.results(ctx) { Some(value) } else { None }
    }
  }];
}

// Iteration

def SparseTensor_ForeachOp : SparseTensor_Op<"foreach", [SingleBlockImplicitTerminator<"YieldOp">]>
    {
  let summary = "Runs a region on each stored element";
  let description = [{
    The block takes the coordinates, the element, and then the carried values.

    ```mlir
    sparse_tensor.foreach in %t : tensor<?xf64, #Sparse> do {
    ^bb0(%i: index, %x: f64):
    }
    ```
  }];
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<AnyType>:$initArgs,
      OptionalAttr<AffineMapAttr>:$order);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    `in` $tensor (`init` `(` $initArgs^ `)`)? attr-dict `:` type($tensor) (`,` type($initArgs)^)?
    (`->` type($results)^)? `do` $region
  }];
  let hasVerifier = 1;
  let builders = [
    OpBuilder<(ins:$build_with_body "Value":$tensor, "ValueRange":$initArgs,
                   "impl FnOnce(&mut Builder, &[Value], Value, &[Value]) -> Vec<Value>":$body), [{
      let (ty, carried) = (tensor.ty(builder), init_args.iter().map(|value| value.ty(builder)));
      let rank = ty.rank(builder).unwrap_or(0);
      let mut types = vec![Type::INDEX; rank];
      types.extend([ty.element_type_or_self(builder)].into_iter().chain(carried));
      let op = builder.create(Self::build(&types[rank + 1..], tensor, init_args));
      builder.fill_region(op.region(builder), &types, |b, arguments| {
          let next = body(b, &arguments[..rank], arguments[rank], &arguments[rank + 1..]);
          b.create(YieldOp::build(&next));
      });
      op
    }]>,
  ];
}

def SparseTensor_ExtractIterSpaceOp : SparseTensor_Op<"extract_iteration_space", [Pure,
    DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "The stored coordinates of some levels, below an iterator of the level before";
  let arguments = (ins AnySparseTensor:$tensor, Optional<AnySparseIterator>:$parentIter,
      LevelAttr:$loLvl, LevelAttr:$hiLvl);
  let results = (outs AnySparseIterSpace:$extractedSpace);
  let assemblyFormat = [{
    $tensor (`at` $parentIter^)? `lvls` `=` custom<LevelRange>($loLvl, $hiLvl) attr-dict `:`
    type($tensor) (`,` type($parentIter)^)? `->` qualified(type($extractedSpace))
  }];
  let hasVerifier = 1;
}

def SparseTensor_ExtractValOp : SparseTensor_Op<"extract_value", [Pure,
    HasElementTypeOf<"result", "tensor">]> {
  let summary = "The element at an iterator of the last level";
  let arguments = (ins AnySparseTensor:$tensor, AnySparseIterator:$iterator);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $tensor `at` $iterator attr-dict `:` type($tensor) `,` qualified(type($iterator))
  }];
  let hasVerifier = 1;
}

def SparseTensor_IterateOp : SparseTensor_Op<"iterate", [RecursiveMemoryEffects,
    RecursivelySpeculatable, DeclareOpInterfaceMethods<LoopLikeOpInterface>,
    DeclareOpInterfaceMethods<RegionBranchOpInterface>, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Loops over an iteration space";
  let arguments = (ins AnySparseIterSpace:$iterSpace, Variadic<AnyType>:$initArgs,
      I64BitSetAttr:$crdUsedLvls);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def SparseTensor_CoIterateOp : SparseTensor_Op<"coiterate", [AttrSizedOperandSegments,
    RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Loops over several iteration spaces, with a case for each set that has the coordinate";
  let arguments = (ins Variadic<AnySparseIterSpace>:$iterSpaces, Variadic<AnyType>:$initArgs,
      I64BitSetAttr:$crdUsedLvls, I64BitSetArrayAttr:$cases);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region VariadicRegion<SizedRegion<1>>:$caseRegions);
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

// Output and debugging

def SparseTensor_OutOp : SparseTensor_Op<"out"> {
  let summary = "Writes a sparse tensor to an opaque destination";
  let arguments = (ins AnySparseTensor:$tensor, AnyType:$dest);
  let assemblyFormat = "$tensor `,` $dest attr-dict `:` type($tensor) `,` type($dest)";
}

def SparseTensor_PrintOp : SparseTensor_Op<"print"> {
  let summary = "Shows a sparse tensor's storage";
  let arguments = (ins AnySparseTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

def SparseTensor_HasRuntimeLibraryOp : SparseTensor_Op<"has_runtime_library"> {
  let summary = "Whether lowering uses the support library";
  let results = (outs I1:$result);
  let assemblyFormat = "attr-dict";
}

#endif
