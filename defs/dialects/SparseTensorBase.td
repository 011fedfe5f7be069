// The sparse_tensor dialect with its attributes, types and interface.

#ifndef ODSGEN_SPARSE_TENSOR_BASE
#define ODSGEN_SPARSE_TENSOR_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/TensorEncoding.td"

def SparseTensor_Dialect : Dialect {
  let name = "sparse_tensor";
  let cppNamespace = "::mlir::sparse_tensor";
  let summary = "Tensors that store only some of their elements";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  bit isInlinable = 1;
}

class SparseTensor_Op<string mnemonic, list<Trait> traits = []> : Op<SparseTensor_Dialect, mnemonic, traits>;

// Attributes

class SparseTensor_IntegerAttr<Attr base> : Attr<base.predicate, base.summary> {
  let storageType = base.storageType;
  let valueType = base.valueType;
  let constBuilderCall = base.constBuilderCall;
  let returnType = "uint64_t";
  let convertFromStorage = "$_self.getValue().getZExtValue()";
}

def DimensionAttr : SparseTensor_IntegerAttr<IndexAttr>;
def LevelAttr : SparseTensor_IntegerAttr<IndexAttr>;
def I64BitSetAttr : SparseTensor_IntegerAttr<I64Attr> { let predicate = AnyI64Attr.predicate; }
def I64BitSetArrayAttr : TypedArrayAttrBase<I64BitSetAttr, "array of 64-bit sets">;

def SparseTensorDimSliceAttr : AttrDef<SparseTensor_Dialect, "SparseTensorDimSlice"> {
  let mnemonic = "slice";
  let summary = "window on one dimension";
  let description = "A part that is known only at run time is written `?` and held as -1.";
  let parameters = (ins "int64_t":$offset, "int64_t":$size, "int64_t":$stride);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def SparseTensorEncodingAttr : AttrDef<SparseTensor_Dialect, "SparseTensorEncoding",
    [DeclareAttrInterfaceMethods<VerifiableTensorEncoding>, OpAsmAttrInterface]> {
  let mnemonic = "encoding";
  let summary = "storage scheme of a sparse tensor";
  let description = [{
    Maps the tensor's dimensions to storage levels, and gives each level a format. A width of zero
    means that positions or coordinates are kept as `index`.

    ```mlir
    #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32 }>
    ```
  }];
  let parameters = (ins
    ArrayRefParameter<"uint64_t", "format and properties of each level, as bits">:$lvlTypes,
    OptionalParameter<"::mlir::AffineMap", "absent in a storage specifier, which knows only levels">:$dimToLvl,
    "unsigned":$posWidth,
    "unsigned":$crdWidth,
    OptionalParameter<"::mlir::Attribute", "value of every stored element">:$explicitVal,
    OptionalParameter<"::mlir::Attribute", "value of every other element">:$implicitVal,
    ArrayRefParameter<"::mlir::sparse_tensor::SparseTensorDimSliceAttr">:$dimSlices);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

// Each case is a name and a spelling.
class SparseTensor_Enum<string name, string summary, list<list<string>> cases> : I32EnumAttr<name,
    summary, !foreach(i, !range(cases), I32EnumAttrCase<cases[i][0], i, cases[i][1]>)> {
  let cppNamespace = "::mlir::sparse_tensor";
  let genSpecializedAttr = 0;
}

def SparseTensorStorageSpecifierKindEnum : SparseTensor_Enum<"StorageSpecifierKind",
    "field of a storage specifier",
    [["LvlSize", "lvl_sz"], ["PosMemSize", "pos_mem_sz"], ["CrdMemSize", "crd_mem_sz"],
     ["ValMemSize", "val_mem_sz"], ["DimOffset", "dim_offset"], ["DimStride", "dim_stride"]]>;
def SparseTensorStorageSpecifierKindAttr
    : EnumAttr<SparseTensor_Dialect, SparseTensorStorageSpecifierKindEnum, "kind">;

def SparseTensorSortKindEnum : SparseTensor_Enum<"SparseTensorSortKind", "way to sort",
    [["HybridQuickSort", "hybrid_quick_sort"], ["InsertionSortStable", "insertion_sort_stable"],
     ["QuickSort", "quick_sort"], ["HeapSort", "heap_sort"]]>;
def SparseTensorSortKindAttr
    : EnumAttr<SparseTensor_Dialect, SparseTensorSortKindEnum, "SparseTensorSortAlgorithm">;

def SparseTensorCrdTransDirectionEnum : SparseTensor_Enum<"CrdTransDirectionKind",
    "direction between dimensions and levels", [["dim2lvl", "dim_to_lvl"], ["lvl2dim", "lvl_to_dim"]]>;
def SparseTensorCrdTransDirectionAttr
    : EnumAttr<SparseTensor_Dialect, SparseTensorCrdTransDirectionEnum, "CrdTransDirection">;

// Types

def SparseTensor_StorageSpecifier : TypeDef<SparseTensor_Dialect, "StorageSpecifier"> {
  let mnemonic = "storage_specifier";
  let summary = "record of the sizes of a sparse tensor's storage";
  let description = "Of the encoding, it keeps only the level formats and the slices.";
  let parameters = (ins SparseTensorEncodingAttr:$encoding);
  let assemblyFormat = "`<` custom<SpecifierEncoding>($encoding) `>`";
}

class SparseTensor_LevelRangeType<string name, string spelling, string what> :
    TypeDef<SparseTensor_Dialect, name> {
  let mnemonic = spelling;
  let summary = what;
  let parameters = (ins SparseTensorEncodingAttr:$encoding, "uint64_t":$loLvl, "uint64_t":$hiLvl);
  let assemblyFormat = "`<` $encoding `,` `lvls` `=` custom<LevelRange>($loLvl, $hiLvl) `>`";
  let extraClassDeclaration = [{
    /// How many levels it spans.
    pub fn space_dim(self, ctx: &Context) -> usize {
        self.hi_lvl(ctx).saturating_sub(self.lo_lvl(ctx)) as usize
    }
  }];
}

def SparseTensor_IterSpace
    : SparseTensor_LevelRangeType<"IterSpace", "iter_space", "iteration space over some levels">;
def SparseTensor_Iterator
    : SparseTensor_LevelRangeType<"Iterator", "iterator", "iterator over some levels">;

// Constraints

class SparseTensor_Any<Type type> : Type<type.predicate, type.summary, type.cppType>;
def SparseTensorStorageSpecifier : SparseTensor_Any<SparseTensor_StorageSpecifier>;
def AnySparseIterSpace : SparseTensor_Any<SparseTensor_IterSpace>;
def AnySparseIterator : SparseTensor_Any<SparseTensor_Iterator>;

defvar SparseTensor_Encoding = "::llvm::cast<::mlir::RankedTensorType>($_self).getEncoding()";
def IsSparseTensorPred : CPred<
    "::llvm::isa_and_nonnull<::mlir::sparse_tensor::SparseTensorEncodingAttr>(" # !cast<string>(SparseTensor_Encoding) # ")">;
def IsSparseTensorSlicePred : And<[IsSparseTensorPred, CPred<
    "!::llvm::cast<::mlir::sparse_tensor::SparseTensorEncodingAttr>(" # !cast<string>(SparseTensor_Encoding)
    # ").getDimSlices().empty()">]>;

class SparseTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [IsSparseTensorPred], "sparse tensor">;
class SparseTensorSliceOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [IsSparseTensorSlicePred], "slice of a sparse tensor">;
def AnySparseTensor : SparseTensorOf<[AnyType]>;
def AnySparseTensorSlice : SparseTensorSliceOf<[AnyType]>;

def StageWithSortSparseOpInterface : OpInterface<"StageWithSortSparseOp"> {
  let cppNamespace = "::mlir::sparse_tensor";
  let description = "An op that may produce its elements out of storage order.";
  let methods = [InterfaceMethod<"Whether the elements must be sorted afterwards.", "bool",
                                 "needsExtraSort">];
}

#endif
