// Constraints on builtin types. A summary completes the sentence "the operand must be ...".

#ifndef ODSGEN_COMMON_TYPE_CONSTRAINTS
#define ODSGEN_COMMON_TYPE_CONSTRAINTS

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // Set when only one type fits, so that formats and builders can leave it out.
  string builderCall = "";
}

class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> {
  code builderCall = !if(!empty(type.builderCall), "", builder);
}

class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let description = t.description;
  let builderCall = t.builderCall;
}

// How many values

class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  Type baseType = type;
}
class Variadic<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  Type baseType = type;
  int minSize = 0;
}
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

// Combinations

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " or "),
               summary), cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " and "),
               summary), cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class ConfinedType<Type type, list<Pred> predicates, string summary = "",
                   string cppType = type.cppType>
    : Type<And<!listconcat([type.predicate], predicates)>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

// Scalars

class OdsBuiltinType<string name, string summary> : Type<OdsIsa<name>, summary, "::mlir::" # name>;

def AnyType : Type<CPred<"true">, "any type">;
def AnyInteger : OdsBuiltinType<"IntegerType", "integer">;
def AnyFloat : OdsBuiltinType<"FloatType", "float">;
def AnyComplex : OdsBuiltinType<"ComplexType", "complex">;
def AnyTuple : OdsBuiltinType<"TupleType", "tuple">;
def FunctionType : OdsBuiltinType<"FunctionType", "function type">;
def GraphType : OdsBuiltinType<"GraphType", "graph type">;
def Index : OdsBuiltinType<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def NoneType : OdsBuiltinType<"NoneType", "none">,
               BuildableType<"$_builder.getType<::mlir::NoneType>()">;

def AnySignlessInteger
    : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def AnySignlessIntegerOrIndex
    : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;

class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> {
  int bitwidth = width;
}

class OdsInteger<string sign, string prefix, int width, string signArgument>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">, prefix # width,
           "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # signArgument # ")"> {
  int bitwidth = width;
}
class I<int width> : OdsInteger<"Signless", "i", width, "">;
class SI<int width> : OdsInteger<"Signed", "si", width, ", true">;
class UI<int width> : OdsInteger<"Unsigned", "ui", width, ", false">;

class F<int width> : Type<CPred<"$_self.isF" # width # "()">, "f" # width, "::mlir::FloatType">,
                     BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}

// Written out, so that an editor or a search finds each by its name.
def AnyI1 : AnyI<1>;
def I1 : I<1>;
def SI1 : SI<1>;
def UI1 : UI<1>;
def AnyI8 : AnyI<8>;
def I8 : I<8>;
def SI8 : SI<8>;
def UI8 : UI<8>;
def AnyI16 : AnyI<16>;
def I16 : I<16>;
def SI16 : SI<16>;
def UI16 : UI<16>;
def AnyI32 : AnyI<32>;
def I32 : I<32>;
def SI32 : SI<32>;
def UI32 : UI<32>;
def AnyI64 : AnyI<64>;
def I64 : I<64>;
def SI64 : SI<64>;
def UI64 : UI<64>;
def I128 : I<128>;
def F16 : F<16>;
def F32 : F<32>;
def F64 : F<64>;
def F80 : F<80>;
def F128 : F<128>;

class OdsFloat<string name, string spelling>
    : Type<OdsIsa<name>, spelling>, BuildableType<"$_builder.getType<" # name # ">()">;
def BF16 : OdsFloat<"BFloat16Type", "bf16">;
def TF32 : OdsFloat<"FloatTF32Type", "tf32">;
defvar OdsSmallFloats = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN",
                  "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"];
foreach format = OdsSmallFloats in
  def F # format : OdsFloat<"Float" # format # "Type", "f" # format>;

class AnyIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, AnyI<w>), "", "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, I<w>)>;
class SignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, SI<w>)>;
class UnsignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, UI<w>)>;
class FloatOfWidths<list<int> widths> : AnyTypeOf<!foreach(w, widths, F<w>)>;

class Complex<Type elType>
    : ConfinedType<AnyComplex,
          [OdsOn<"::llvm::cast<::mlir::ComplexType>($_self).getElementType()", elType.predicate>],
          "complex of " # elType.summary>,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get(" # elType.builderCall # ")"> {
  Type elementType = elType;
}

class OpaqueType<string dialect, string name, string summary>
    : Type<CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">, summary,
           "::mlir::OpaqueType">,
      BuildableType<"::mlir::OpaqueType::get($_builder.getStringAttr(\"" # dialect # "\"), \""
                    # name # "\")">;

// Shaped types

defvar OdsShaped = "::llvm::cast<::mlir::ShapedType>($_self)";
defvar OdsVector = "::llvm::cast<::mlir::VectorType>($_self)";

foreach kind = ["BaseMemRef", "MemRef", "RankedTensor", "Shaped", "Tensor", "Tuple",
                "UnrankedMemRef", "UnrankedTensor"] in
  def Is # kind # TypePred : OdsIsa<kind # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasRankPred : CPred<OdsShaped # ".hasRank()">;
def HasStaticShapePred : CPred<OdsShaped # ".hasStaticShape()">;
def HasStridesPred : CPred<"::llvm::cast<::mlir::MemRefType>($_self).isStrided()">;
def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;

// `guard` holds, and `measure` is one of `values`.
class OdsMeasures<Pred guard, string measure, list<int> values>
    : And<[guard, Or<!foreach(value, values, CPred<measure # " == " # value>)>]>;

class HasAnyRankOfPred<list<int> ranks> : OdsMeasures<HasRankPred, OdsShaped # ".getRank()", ranks>;
class HasRankGreaterOrEqualPred<int rank>
    : And<[HasRankPred, CPred<OdsShaped # ".getRank() >= " # rank>]>;

// The least rank that has dimension `value`. Negative dimensions count from the end.
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !mul(value, -1)); }
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : OdsMeasures<CPred<OdsShaped # ".getRank() >= " # NormalizeIndex<n>.ret>,
                  OdsShaped # ".getDimSize(" # !if(!ge(n, 0), "", OdsShaped # ".getRank() + ") # n
                  # ")", allowedSizes>;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           "of size " # !interleave(allowedSizes, " or ") # " in dimension " # n,
           "::mlir::ShapedType">;

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : Type<And<[containerPred, OdsOn<elementTypeCall, etype.predicate>]>,
           descr # " of " # etype.summary, cppType>;

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : Type<And<[containerPred, OdsOn<OdsShaped # ".getElementType()",
                                     Or<!foreach(t, allowedTypes, t.predicate)>>]>,
           descr # " of " # !interleave(!foreach(t, allowedTypes, t.summary), " or "), cppType>;

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped type", "::mlir::ShapedType">;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "tensor or memref",
                          "::mlir::ShapedType">;
class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "vector or tensor">;

// Vectors

def IsVectorOfAnyRankTypePred : OdsIsa<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : OdsIsa<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : OdsIsa<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred
    : And<[IsVectorOfAnyRankTypePred, CPred<OdsVector # ".getRank() > 0">]>;
def IsFixedVectorOfNonZeroRankTypePred
    : And<[IsFixedVectorOfAnyRankTypePred, CPred<OdsVector # ".getRank() > 0">]>;
def IsVectorTypeWithAllDimsScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, CPred<OdsVector # ".allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred : And<[
  IsVectorOfNonZeroRankTypePred,
  CPred<OdsVector # ".getScalableDims().back()">,
  CPred<"!llvm::is_contained(" # !cast<string>(OdsVector) # ".getScalableDims().drop_back(), true)">]>;

defvar OdsVectorRank = OdsVector # ".getRank()";
defvar OdsVectorLength = OdsVector # ".getNumElements()";

class IsVectorOfRankPred<list<int> allowedRanks>
    : OdsMeasures<IsVectorOfNonZeroRankTypePred, OdsVectorRank, allowedRanks>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : OdsMeasures<IsFixedVectorOfAnyRankTypePred, OdsVectorRank, allowedRanks>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : OdsMeasures<IsVectorTypeWithAnyDimScalablePred, OdsVectorRank, allowedRanks>;
class IsVectorOfLengthPred<list<int> allowedLengths>
    : OdsMeasures<IsVectorOfNonZeroRankTypePred, OdsVectorLength, allowedLengths>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : OdsMeasures<IsFixedVectorOfAnyRankTypePred, OdsVectorLength, allowedLengths>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : OdsMeasures<IsVectorTypeWithAnyDimScalablePred, OdsVectorLength, allowedLengths>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred, CPred<OdsVectorLength # " >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred, CPred<OdsVectorLength # " <= " # maxLength>]>;
class IsVectorOfShape<list<int> shape>
    : CPred<OdsVector # ".getShape() == ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;

class OdsVectorOf<list<Type> elements, Pred pred, string kind>
    : ShapedContainerType<elements, pred, kind, "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> allowedTypes>
    : OdsVectorOf<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : OdsVectorOf<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector (rank 1 or more)">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : OdsVectorOf<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : OdsVectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed vector (rank 1 or more)">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : OdsVectorOf<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : OdsVectorOf<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred,
                  "vector (scalable in its last dimension alone)">;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : OdsVectorOf<[elType], And<[IsFixedVectorOfAnyRankTypePred, IsVectorOfShape<shape>]>,
                  "fixed " # !interleave(shape, "x") # " vector">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, "
                    # elType.builderCall # ")">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

class OdsSizedVector<Pred pred, string kind, list<int> values>
    : Type<pred, kind # " " # !interleave(values, " or "), "::mlir::VectorType">;
class VectorOfRank<list<int> allowedRanks>
    : OdsSizedVector<IsVectorOfRankPred<allowedRanks>, "vector of rank", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : OdsSizedVector<IsFixedVectorOfRankPred<allowedRanks>, "fixed vector of rank", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : OdsSizedVector<IsScalableVectorOfRankPred<allowedRanks>, "scalable vector of rank",
                     allowedRanks>;
class VectorOfLength<list<int> allowedLengths>
    : OdsSizedVector<IsVectorOfLengthPred<allowedLengths>, "vector of length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : OdsSizedVector<IsFixedVectorOfLengthPred<allowedLengths>, "fixed vector of length",
                     allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : OdsSizedVector<IsScalableVectorOfLengthPred<allowedLengths>, "scalable vector of length",
                     allowedLengths>;
class VectorOfMinLength<int minLength>
    : OdsSizedVector<IsVectorOfMinLengthPred<minLength>, "vector of length at least", [minLength]>;
class VectorOfMaxLength<int maxLength>
    : OdsSizedVector<IsVectorOfMaxLengthPred<maxLength>, "vector of length at most", [maxLength]>;

class OdsVectorAllOf<list<Type> parts> : AllOfType<parts, "", "::mlir::VectorType">;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : OdsVectorAllOf<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : OdsVectorAllOf<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : OdsVectorAllOf<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : OdsVectorAllOf<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : OdsVectorAllOf<[ScalableVectorOfAnyRank<allowedTypes>,
                      ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : OdsVectorAllOf<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>,
                      VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
                                           list<Type> allowedTypes>
    : OdsVectorAllOf<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
                      ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes,
                                                 list<Type> allowedTypes>
    : OdsVectorAllOf<[VectorWithTrailingDimScalableOf<allowedTypes>,
                      ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

// Tensors and memrefs

class OdsShapedOf<string name, list<Type> elements, list<Pred> preds, string summary>
    : ShapedContainerType<elements, And<!listconcat([!cast<Pred>("Is" # name # "Pred")], preds)>,
                          summary, "::mlir::" # name>;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : OdsShapedOf<"TensorType", allowedTypes, preds, summary>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                     string summary = "ranked tensor">
    : OdsShapedOf<"RankedTensorType", allowedTypes, preds, summary>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                       string summary = "unranked tensor">
    : OdsShapedOf<"UnrankedTensorType", allowedTypes, preds, summary>;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "tensor (rank 1 or more)">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "fixed-shape tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>],
                     "rank-" # !interleave(ranks, " or rank-") # " tensor">;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

class MemRefOf<list<Type> allowedTypes> : OdsShapedOf<"MemRefType", allowedTypes, [], "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : OdsShapedOf<"UnrankedMemRefType", allowedTypes, [], "unranked memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "memref (ranked or not)">
    : OdsShapedOf<"BaseMemRefType", allowedTypes, preds, summary>;

class OdsMemRefWith<list<Type> elements, Pred pred, string quality>
    : ConfinedType<MemRefOf<elements>, [pred], quality # " " # MemRefOf<elements>.summary>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : OdsMemRefWith<allowedTypes, HasRankGreaterOrEqualPred<1>, "non-scalar">;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : OdsMemRefWith<allowedTypes, HasStaticShapePred, "fixed-shape">;
class StridedMemRefOf<list<Type> allowedTypes>
    : OdsMemRefWith<allowedTypes, HasStridesPred, "strided">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : OdsMemRefWith<allowedTypes, HasAnyRankOfPred<ranks>,
                    "rank-" # !interleave(ranks, " or rank-")>;
// Despite its name, MLIR accepts any layout here.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : MemRefRankOf<allowedTypes, ranks>;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def !cast<string>(element) # Tensor : TensorOf<[element]>;
  def !cast<string>(element) # MemRef : MemRefOf<[element]>;
}
def IndexTensor : TensorOf<[Index]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-scalar tensor", "::mlir::TensorType">;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
class AnyStridedMemRefOfRank<int rank>
    : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>], "strided memref of rank " # rank>;

// Tuples

class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred, OdsEach<elementTypesCall, "::mlir::Type", etype.predicate>]>,
           descr # " of " # etype.summary> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}
class TupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "::llvm::cast<::mlir::TupleType>($_self).getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "getFlattenedTypes(::llvm::cast<::mlir::TupleType>($_self))",
                         "tuple (nested or not)">;

// A scalar, or a vector or tensor of it

class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, ValueSemanticsContainerOf<[allowedType]>.predicate]>, name>;
class OdsLike<Type scalar>
    : TypeOrValueSemanticsContainer<scalar, scalar.summary # " (or a vector or tensor of it)">;
def BoolLike : OdsLike<I1>;
def FloatLike : OdsLike<AnyFloat>;
def SignlessIntegerLike : OdsLike<AnySignlessInteger>;
def SignlessIntegerOrIndexLike : OdsLike<AnySignlessIntegerOrIndex>;

class OdsOrFloatLike<Type integers>
    : TypeConstraint<Or<[integers.predicate, FloatLike.predicate]>, "float or " # integers.summary>;
def SignlessIntegerOrFloatLike : OdsOrFloatLike<SignlessIntegerLike>;
def SignlessIntegerOrIndexOrFloatLike : OdsOrFloatLike<SignlessIntegerOrIndexLike>;

#endif
