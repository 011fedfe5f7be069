include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def C : Dialect {
  let name = "c";
  let cppNamespace = "::mlir::c";
  let useDefaultTypePrinterParser = 1;
}
class T<string text> : Type<CPred<text>, "t">;
class A<string text> : Attr<CPred<text>, "a">;
class P<string text> : PredOpTrait<"p", CPred<text>>;

def Level : I32EnumAttr<"Level", "level", [I32EnumAttrCase<"Low", 1>, I32EnumAttrCase<"Top", 2147483648>]> {
  let cppNamespace = "::mlir::c";
}
def Bits : I32BitEnumAttr<"Bits", "bits", [I32BitEnumAttrCaseBit<"a", 0>, I32BitEnumAttrCaseBit<"top", 31>]>;

def Holder : TypeInterface<"Holder"> { let cppNamespace = "::mlir::c"; }
def Box : TypeDef<C, "Box", [Holder, PredTypeTrait<"count is positive", CPred<"$count > 0">>]> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $content (`,` $count^)? `>`";
}

def C_TypesOp : Op<C, "types"> {
  let arguments = (ins
    AnyI<8>:$any_i8, I<7>:$i7, AnySignlessIntegerOrIndex:$signless, AnyUnsignedInteger:$unsigned,
    Complex<F32>:$complex, VectorOfLengthAndType<[4], [F32]>:$vector, FixedVectorOfAnyRank<[I1]>:$fixed,
    Type<IsVectorTypeWithOnlyTrailingDimScalablePred>:$trailing, Type<IsVectorTypeWithAllDimsScalablePred>:$scalable,
    StaticShapeTensorOf<[I32]>:$static, TensorRankOf<[AnyType], [1, 2]>:$ranks, Non0RankedTensorOf<[F32]>:$non0,
    ShapedTypeWithNthDimOfSize<-1, [2, 3]>:$last_dim, AnyStridedMemRef:$strided,
    TupleOf<[I32]>:$tuple, NestedTupleOf<[I32]>:$nested, SignlessIntegerLike:$int_like,
    OpaqueType<"x", "y", "opaque">:$opaque,
    Type<Neg<CPred<"::llvm::cast<::mlir::VectorType>($_self).getRank() == 1">>>:$failed_cast,
    T<"::llvm::cast<BoxType>($_self).getCount() == 2 && ::llvm::cast<BoxType>($_self).getContent().isF32()">:$box,
    T<"::llvm::any_of(::llvm::cast<ShapedType>($_self).getShape(), ShapedType::isDynamic)">:$dynamic,
    T<"8 / ::llvm::cast<ShapedType>($_self).getDimSize(0) == 2">:$division,
    T<"::llvm::cast<MemRefType>($_self).getLayout().isIdentity() && !cast<MemRefType>($_self).getMemorySpaceAsInt()">:$plain,
    T<"::llvm::cast<FunctionType>($_self).getNumInputs() == 1 && cast<FunctionType>($_self).getResult(0).isIndex()">:$function,
    T<"isGood($_self)">:$hook, Holder:$interface,
    T<"!isMissing($_self)">:$missing,
    T<"isMissing($_self) && $_self.isF32()">:$missing_and,
    T<"isMissing($_self) || $_self.isF32()">:$missing_or,
    T<"lanes($_self, 2) == 8">:$general,
    VectorOfAnyRankOf<[T<"|ctx, ty| ty.bit_width(ctx) == Some(16)">]>:$rust);
}

def C_AttrsOp : Op<C, "attrs"> {
  let arguments = (ins
    ConfinedAttr<I32Attr, [IntMinValue<-1>, IntMaxValue<3>]>:$range,
    ConfinedAttr<APIntAttr, [IntPositive, IntPowerOf2]>:$power,
    ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$sorted,
    ConfinedAttr<DenseI16ArrayAttr, [DenseArrayNonNegative<DenseI16ArrayAttr>, DenseArrayCount<2>]>:$shorts,
    ConfinedAttr<I64ArrayAttr, [IntArrayNthElemInRange<1, 2, 3>]>:$nth,
    ConfinedAttr<I32Attr, [ConstantAttr<I32Attr, "4">]>:$constant,
    TypeAttrOf<F32>:$type, RankedI32ElementsAttr<[2]>:$elements, F64ElementsAttr:$floats,
    FlatSymbolRefArrayAttr:$symbols, Level:$level, Bits:$bits,
    A<[{::llvm::cast<StringAttr>($_self).getValue().starts_with("ab")}]>:$prefix,
    A<"::llvm::cast<AffineMapAttr>($_self).getValue().isPermutation()">:$permutation,
    A<"|ctx, attr| attr.as_str(ctx).is_some_and(str::is_empty)">:$rust,
    ConfinedProp<I64Prop, CPred<"$_self > 1">>:$prop,
    ArrayProp<ConfinedProp<BoolProp, CPred<"$_self">>>:$array_prop,
    OptionalProp<ConfinedProp<I64Prop, CPred<"$_self != 0">>>:$optional_prop);
}

class Pair<string mnemonic, Trait trait> : Op<C, mnemonic, [trait]> {
  let arguments = (ins AnyType:$a, Optional<AnyType>:$b, DefaultValuedOptionalAttr<Level, "Level::Top">:$level);
}
class Transform<string mnemonic, string text> : Pair<mnemonic, TypesMatchWith<"t", "a", "b", text>>;
def C_ShapesOp : Pair<"shapes", AllShapesMatch<["a", "b"]>>;
def C_ElementsOp : Pair<"elements", PredOpTrait<"p", TCopVTEtAreSameAt<[0, 1]>>>;
def C_LevelOp : Pair<"level", P<"bool(getB()) == (getLevel() == Level::Top)">>;
def C_ParentOp : Pair<"parent", P<"::llvm::isa<::mlir::ModuleOp>($_op.getParentOp()) && getNumOperands() == 1">>;
def C_RustOp : Pair<"rust", P<"|ctx, op| op.operands(ctx).len() == 2">>;
def C_MaskOp : Transform<"mask", "::llvm::cast<VectorType>($_self).cloneWith({}, IntegerType::get($_ctxt, 1))">;
def C_BoxOp : Transform<"box", "BoxType::get($_ctxt, $_self)">;
def C_WrapOp : Transform<"wrap", "|ctx, ty| Type::complex(ctx, ty)">;
def C_HalveOp : Transform<"halve", [{
  [&]() -> VectorType {
    auto vector = ::llvm::cast<VectorType>($_self);
    VectorType::Builder builder(vector);
    int64_t last = vector.getRank() - 1;
    if (vector.getDimSize(last) == 1)
      return builder.dropDim(last);
    return builder.setDim(last, vector.getDimSize(last) / 2);
  }()
}]>;
def C_CallOp : Op<C, "call", [TypesMatchWith<"t", "f", "args", "::llvm::cast<FunctionType>($_self).getInputs()">]> {
  let arguments = (ins FunctionType:$f, Variadic<AnyType>:$args);
}
def C_TypedOp : Op<C, "typed", [P<"getBox().getType().getCount() == 2 && getBox().hasOneUse()">]> {
  let arguments = (ins Box:$box);
}
def C_TableOp : Pair<"table", P<"(*this)->getParentOp()->hasTrait<::mlir::OpTrait::SymbolTable>() == bool(getB())">>;
def C_RegionOp : Op<C, "region", [NoTerminator]> {
  let regions = (region SizedRegion<1>:$body);
}
