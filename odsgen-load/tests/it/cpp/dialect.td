// C++ whose translation must give what the compiled C++ gives, on each line of cases.mlir.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"

def D : Dialect { let name = "d"; let cppNamespace = "::d"; let useDefaultTypePrinterParser = 1; }
#ifndef ODSGEN
class CanonicalRule;
#endif

// A rule replaces `d.ask` by `d.answer`, which has the value of each expression of a topic.
def AskOp : Op<D, "ask"> {
  let arguments = (ins StrAttr:$topic, AnyAttr:$a, AnyAttr:$b);
  let results = (outs I1);
}
def AnswerOp : Op<D, "answer"> { let arguments = (ins ArrayAttr:$values); let results = (outs I1); }

// In expressions, `@a` and `@b` stand for `view` of each attribute.
class Values<string view, list<string> ints, list<string> floats, list<string> attrs>
    : NativeCodeCall<!subst("@a", !subst("@", "$0", view), !subst("@b", !subst("@", "$1", view),
          "$_builder.getArrayAttr({" # !interleave(!listconcat(
              !foreach(it, ints, "$_builder.getI64IntegerAttr(" # it # ")"),
              !foreach(it, floats, "$_builder.getF64FloatAttr(" # it # ")"), attrs), ", ") # "})"))>;
class Topic<string name, string view, list<string> ints, list<string> floats = [], list<string> attrs = []>
    : Pat<(AskOp ConstantStrAttr<StrAttr, name>, $a, $b), (AnswerOp (Values<view, ints, floats, attrs> $a, $b))>,
      CanonicalRule;
class Wide<list<string> values> {
  list<string> attrs = !foreach(it, values,
      "IntegerAttr::get($_builder.getIntegerType((" # it # ").getBitWidth()), " # it # ")");
}
class Types<list<string> values> { list<string> attrs = !foreach(it, values, "TypeAttr::get(" # it # ")"); }
class TypeIn<string class_> { string view = "cast<" # class_ # ">(cast<TypeAttr>(@).getValue())"; }

def : Topic<"literals", "@", [
  "~0u", "~0", "~0ul", "-1u", "0xFFFFFFFF + 1", "4294967295 + 1", "0x7FFFFFFF + 1u", "-0x80000000", "-2147483648",
  "0xFFFFFFFFFFFFFFFF > 0", "-1 < 0u", "-1l < 0u", "-1 < 0ul", "1u << 31", "1ll << 40", "-8 >> 1", "-8u >> 1",
  "-7 / 2", "-7 % 2", "-7 / 2u", "037777777777 + 1", "'a' + 1", "true + true", "~true", "-true", "(true && 5) + 1",
  "(0 || 7) * 2", "true ? -1 : 0u", "(char)200", "(unsigned char)-1", "(short)70000", "bool(256)", "bool(0.5)",
  "int(2.9)", "int(-2.9)", "0.1f == 0.1", "0.5f == 0.5", "16777217 == 16777216.f", "!0.0", "uint8_t{7} - 8",
  "UINT32_MAX + 1", "UINT64_MAX > 1", "INT32_MIN < 0u", "INT64_MAX / 2", "std::numeric_limits<uint64_t>::max() / 2",
  "std::numeric_limits<unsigned>::max() + 1", "std::numeric_limits<int8_t>::min() - 1",
  "IndexType::kInternalStorageBitWidth - 65", "std::max<int64_t>(-1, 0u)", "std::max<unsigned>(-1, 3)",
  "std::optional<int>(0) ? 1 : 2", "std::optional<unsigned>(-1).value_or(0)", "std::optional<int>().value_or(2.5)",
  "std::make_optional(0).has_value()", "llvm::is_contained({1u, 4294967295u}, -1)",
  "(uint32_t)~d::Flags::a", "(uint32_t)(~(d::Flags::a | d::Flags::b) ^ d::Flags::a)", "(uint32_t)d::Color::red - 1"
  ], ["1 / 2", "1 / 2.0", "0.1f", "0.1f + 0.2f", "0.1f + 0.2", "-0.0", "UINT64_MAX", "float(16777217)", "true ? 1 : 0.5",
      "std::abs(-0.0)", "-INFINITY", "1e-3f * 3", "ArrayRef<float>({0.1f, 1})[0]"]>;
def Flags : I32BitEnumAttr<"Flags", "flags", [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"a", 0>,
                                              I32BitEnumAttrCaseBit<"b", 1>, I32BitEnumAttrCaseBit<"top", 31>]> {
  let cppNamespace = "::d";
}
def Color : I32EnumAttr<"Color", "color", [I32EnumAttrCase<"red", 0>, I32EnumAttrCase<"blue", 1>]> {
  let cppNamespace = "::d";
}

def : Topic<"integers", "cast<IntegerAttr>(@).getInt()", [
  "int32_t(@a)", "uint32_t(@a)", "int8_t(@a)", "static_cast<uint16_t>(@a)", "(bool)@a", "@a + @b", "@a * @b",
  "unsigned(@a) + unsigned(@b)", "unsigned(@a) - int(@b)", "unsigned(@a) - @b", "uint8_t(@a) - uint8_t(@b)",
  "-unsigned(@a)", "~uint8_t(@a)", "~unsigned(@a)", "@a < @b", "uint64_t(@a) < @b", "int(@a) <= unsigned(@b)",
  "int(@a) == unsigned(@b)", "int(@a) != uint64_t(@b)", "uint64_t(@a) / (@b | 1)", "uint64_t(@a) % (@b | 1)",
  "int16_t(@a) / (int16_t(@b) | 1)", "@a >> (@b & 63)", "uint64_t(@a) >> (@b & 63)", "unsigned(@a) << (@b & 31)",
  "uint8_t(@a) << (@b & 15)", "@a ^ unsigned(@b)", "@b ? int(@a) : 0u", "std::min<uint64_t>(@a, @b)", "std::max(@a, @b)",
  "std::abs(@a / 2)", "llvm::isPowerOf2_32(@a)", "llvm::isPowerOf2_64(@a)", "float(@a) == @b", "(@a && @b) + 1",
  "[](unsigned n) { return n; }(@a)", "[&]() -> int8_t { return @a; }()", "[&] { short n = @a; return n; }()",
  "[&] { uint8_t n(@a); auto m = n; return m + 1; }()", "std::equal_to<>()(int(@a), unsigned(@b))",
  "std::equal_to<int8_t>()(@a, @b)", "std::optional<int64_t>(@a) < std::optional<uint64_t>(@b)",
  "APInt(128, @a).isNegative()", "APInt(128, @a, true).isNegative()", "APInt(64, @a).ult(@b)"
  ], ["@a", "uint64_t(@a)", "float(@a)", "float(uint64_t(@a))", "@a / 2.f", "unsigned(@a) * 0.5"], [
  "$_builder.getI8IntegerAttr(@a)", "$_builder.getI16IntegerAttr(@a)", "$_builder.getI32IntegerAttr(@a)",
  "$_builder.getIndexAttr(@a)", "$_builder.getBoolAttr(@a)", "$_builder.getF32FloatAttr(@a)",
  "$_builder.getIntegerAttr($_builder.getIntegerType(128), @a)",
  "IntegerAttr::get($_builder.getIntegerType(128), @a)",
  "IntegerAttr::get($_builder.getIntegerType(128, true), @a)",
  "$_builder.getFloatAttr($_builder.getF64Type(), uint64_t(@a))",
  "$_builder.getDenseI32ArrayAttr({int(@a), int(@b)})", "$_builder.getDenseI8ArrayAttr({int8_t(@a)})",
  "$_builder.getDenseI16ArrayAttr({int16_t(@a)})", "$_builder.getDenseI64ArrayAttr({@a, unsigned(@b)})",
  "$_builder.getDenseBoolArrayAttr({bool(@a)})", "$_builder.getI32ArrayAttr({int(@a)})",
  "$_builder.getI64ArrayAttr({@a, @b})", "$_builder.getIndexArrayAttr({@a})", "$_builder.getBoolArrayAttr({bool(@a)})"]>;

def : Topic<"APInt", "cast<IntegerAttr>(@).getValue()", [
  "@a == @b", "@a != @b", "@a == 255", "@a == -1", "1 != @a", "@a.eq(@b)", "@a.ne(@b)", "@a.slt(@b)", "@a.sle(@b)",
  "@a.sgt(@b)", "@a.sge(@b)", "@a.ult(@b)", "@a.ule(@b)", "@a.ugt(@b)", "@a.uge(@b)", "@a.slt(200)", "@a.sge(-1)",
  "@a.sgt(UINT64_MAX)", "@a.ult(300)", "@a.ugt(-1)", "@a.ule(~0u)", "@a.isZero()", "@a.isOne()", "@a.isAllOnes()",
  "@a.isNegative()", "@a.isNonNegative()", "@a.isStrictlyPositive()", "@a.isNonPositive()", "@a.isPowerOf2()",
  "@a.getBitWidth() - 200", "@a.getLimitedValue()", "@a.getLimitedValue(9)", "@a.getActiveBits()", "@a.popcount()",
  "@a.getBoolValue()", "@a.isIntN(7)", "@a.sextOrTrunc(64).getSExtValue() < 0", "@a.zextOrTrunc(64).getZExtValue() > 9",
  "(@a + @b).isZero()"
  ], [], Wide<["@a + @b", "@a - @b", "@a * @b", "@a & @b", "@a | @b", "@a ^ @b", "-@a", "~@a", "@a + 1", "@a + -1", "2 - @a",
               "@a * 3", "@a << 1", "@a << @b", "@a.shl(1)", "@a.lshr(1)", "@a.ashr(1)", "@a.lshr(@b)", "@a.ashr(@b)",
               "@a.udiv(@b | 1)", "@a.sdiv(@b | 1)", "@a.urem(@b | 1)", "@a.srem(@b | 1)", "@a.abs()",
               "@a.sext(200)", "@a.zext(200)", "@a.trunc(1)", "APInt(8, 200)"]>.attrs>;

def : Topic<"doubles", "cast<FloatAttr>(@).getValueAsDouble()", [
  "@a == @b", "@a != @b", "@a < @b", "@a >= @b", "!@a", "bool(@a)", "float(@a) == @a", "@a > -1e9 && @a < 1e9 ? int(@a) : 0",
  "@a >= 0 && @a < 1.8e19 ? uint64_t(@a) : 0"
  ], ["-@a", "float(@a)", "float(@a) * 3", "@a + 1", "std::abs(@a)", "std::min(@a, @b)", "std::max(@a, @b)"], [
  "$_builder.getF16FloatAttr(@a)", "$_builder.getF32FloatAttr(@a)", "FloatAttr::get($_builder.getBF16Type(), @a)",
  "FloatAttr::get($_builder.getF128Type(), @a)", "FloatAttr::get($_builder.getF64Type(), APFloat(@a) + APFloat(0.1))",
  "FloatAttr::get($_builder.getF32Type(), APFloat(float(@a)) * APFloat(0.1f))", "$_builder.getF32ArrayAttr({float(@a)})",
  "$_builder.getF64ArrayAttr({@a})", "$_builder.getDenseF32ArrayAttr({float(@a)})", "$_builder.getDenseF64ArrayAttr({@a})"]>;

def : Topic<"APFloat", "cast<FloatAttr>(@).getValue()", [
  "@a == @b", "@a != @b", "@a < @b", "@a <= @b", "@a > @b", "@a >= @b", "@a.isZero()", "@a.isNegative()", "@a.isNaN()",
  "@a.isInfinity()", "@a.isFinite()", "@a.isPosZero()", "@a.isNegZero()", "@a.isExactlyValue(0.0)",
  "@a.isExactlyValue(0.1)", "@a.isExactlyValue(1)", "@a.bitwiseIsEqual(@b)", "$0 == $1"
  ], [], !foreach(it, ["@a + @b", "@a - @b", "@a * @b", "@a / @b", "-@a", "llvm::abs(@a)"],
                  "FloatAttr::get(cast<FloatAttr>($0).getType(), " # it # ")")>;

def : Topic<"strings", "cast<StringAttr>(@).getValue()", [
  "@a == @b", "@a < @b", "@a >= \"b\"", "@a.size() - 1 > 5", "@a.empty()", "@a.starts_with(@b)", "@a.ends_with(@b)",
  "@a.starts_with('a')", "@a.ends_with('c')", "@a.contains(@b)", "@a.contains('b')", "@a.empty() ? 0 : @a[0]",
  "@a.empty() ? 0 : @a.back()", "llvm::all_of(@a, [](char c) { return c > 0; })", "llvm::count(@a, 'a')",
  "@a.take_front(2) < @b", "@a.take_back(2) == @b", "@a.slice(1, 2).size()", "@a.slice(2, 1).size()", "@a.str() == @b.str()",
  "cast<StringAttr>($0).size()", "cast<StringAttr>($0).strref() == @b"
  ], [], ["$_builder.getStringAttr(@a.take_back(2))", "$_builder.getStrArrayAttr({@a, @b})",
          "FlatSymbolRefAttr::get($_builder.getContext(), \"s\")", "StringAttr::get($_builder.getContext())"]>;

def : Topic<"arrays", "cast<DenseI32ArrayAttr>(@).asArrayRef()", [
  "@a == @b", "@a.size() - 1 < 9", "cast<DenseI32ArrayAttr>($0).size() - 1 < 9", "cast<DenseArrayAttr>($0).size() > -1",
  "llvm::is_contained(@a, 4294967295u)", "llvm::is_contained(@a, 4294967295)", "llvm::count(@a, -1) - 1",
  "llvm::count_if(@a, [](unsigned n) { return n > 5; }) - 1", "llvm::all_of(@a, [](auto n) { return n < 5u; })",
  "llvm::any_of(@a, [](int8_t n) { return n == 0; })", "llvm::none_of(@a, [](int n) { return n; })",
  "std::all_of(@a.begin(), @a.end(), [](int n) { return n > 0; })", "llvm::is_sorted(@a)", "llvm::all_equal(@a)",
  "llvm::is_sorted(llvm::map_range(@a, [](int n) -> uint64_t { return n; }))",
  "llvm::equal(@a, llvm::map_range(@b, [](int n) { return unsigned(n); }))",
  "std::adjacent_find(@a.begin(), @a.end()) == @a.end()", "@a.take_back(2).size()", "@a.take_front(-1).size()",
  "@a.empty() ? 0 : @a.front() + 1u", "@a.empty() ? 0 : *@a.begin()", "@a.empty() ? 0 : @a.drop_back().size()",
  "@a.size() < 2 ? 0 : @a.slice(1, 1)[0]", "@a.size() < 2 ? 0 : @a.drop_front().back()", "llvm::hasSingleElement(@a)",
  "llvm::range_size(@a) - 1 > 9",
  "SmallVector<uint8_t>(2, 300)[1]", "SmallVector<int>(3).size()", "SmallVector<int>{3}.size()", "@a.equals(@b)"]>;

def : Topic<"elements", "cast<DenseIntElementsAttr>(@)", [
  "@a.isSplat()", "@a.size() > -1", "@a.getNumElements()", "@a.getElementType().isInteger(8)", "@a.getType().getRank()",
  "llvm::all_of(@a.getValues<APInt>(), [](APInt n) { return n == 255; })",
  "@a.getValues<uint8_t>()[0]", "@a.getValues<int8_t>()[@a.size() - 1]", "@a.getValues<APInt>()[0] == 255",
  "@a.isSplat() ? @a.getSplatValue<uint8_t>() : 0", "llvm::count(@a.getValues<uint8_t>(), 255)",
  "llvm::count_if(@a, [](const auto &n) { return n.isNegative(); })", "cast<ElementsAttr>($0).isSplat()"
  ], [], ["$_builder.getZeroAttr(@a.getType())", "$_builder.getZeroAttr(@a.getElementType())",
          "DenseElementsAttr::get(@a.getType(), @a.getValues<APInt>()[0] + 1)"]>;

def : Topic<"maps", "cast<AffineMapAttr>(@).getValue()", [
  "@a == @b", "@a.isIdentity()", "@a.isPermutation()", "@a.isProjectedPermutation()", "@a.getNumDims() - 3",
  "@a.getNumSymbols() - 1", "@a.getNumInputs() - 3", "@a.getNumResults() - 3", "@a.getResults().size() - 3"
  ], [], ["AffineMapAttr::get(@a)", "AffineMapAttr::get($_builder.getMultiDimIdentityMap(@a.getNumDims()))"]>;

def : Topic<"types", TypeIn<"Type">.view, [
  "@a == @b", "@a.getTypeID() == @b.getTypeID()", "@a.isIndex()", "@a.isF16()", "@a.isF32()", "@a.isF64()", "@a.isF80()",
  "@a.isF128()", "@a.isBF16()", "@a.isTF32()", "@a.isFloat()", "@a.isFloat(16)", "@a.isInteger()", "@a.isInteger(8)",
  "@a.isSignlessInteger()", "@a.isSignedInteger()", "@a.isUnsignedInteger(8)", "@a.isSignlessInteger(0)",
  "@a.isSignedInteger(4294967304)", "@a.isSignlessIntOrIndex()", "@a.isSignlessIntOrFloat()",
  "@a.isSignlessIntOrIndexOrFloat()", "@a.isIntOrIndex()", "@a.isIntOrFloat()", "@a.isIntOrIndexOrFloat()",
  "@a.isIntOrFloat() ? @a.getIntOrFloatBitWidth() - 16 : 0", "isa<IntegerType>(@a) ? cast<IntegerType>(@a).getWidth() - 9 : 0",
  "succeeded(verifyCompatibleShape(@a, @b))", "isa<TupleType>(@a) && cast<TupleType>(@a).size() - 1 > 5",
  "isa<FunctionType>(@a) ? cast<FunctionType>(@a).getNumInputs() - 2 : 0",
  "isa<FunctionType>(@a) ? cast<FunctionType>(@a).getNumResults() - 2 : 0", "isa<VectorElementTypeInterface>(@a)",
  "isa<MemRefElementTypeInterface>(@a)", "bool(dyn_cast<ShapedType>(@a))", "@a.hasTrait<ValueSemantics>()"
  ], [], Types<["getElementTypeOrSelf(@a)", "$_builder.getTupleType({@a, @b})", "$_builder.getFunctionType(@a, {})",
                "$_builder.getIntegerType(7, false)"]>.attrs>;

def : Topic<"shapes", TypeIn<"ShapedType">.view, [
  "@a.getShape() == @b.getShape()", "@a.getShape().size() - 1 > 5", "@a.hasRank()", "@a.hasRank() ? @a.getRank() - 1 < 5 : 2",
  "@a.hasStaticShape()", "@a.hasStaticShape({2, 3})", "@a.hasStaticShape() ? @a.getNumElements() : -1",
  "@a.getNumDynamicDims() - 1 > 5", "@a.getElementTypeBitWidth() - 33", "ShapedType::isDynamicShape(@a.getShape())",
  "@a.getShape().empty() ? 0 : @a.getDimSize(0)", "!@a.getShape().empty() && @a.isDynamicDim(0)",
  "llvm::all_of(@a.getShape(), ShapedType::isStatic)", "llvm::all_of(@a.getShape(), [](int n) { return n > 0; })",
  "succeeded(verifyCompatibleShape(@a, @b))", "succeeded(verifyCompatibleShape(@a.getShape(), @b.getShape()))"
  ], [], Types<["@a.clone($_builder.getI1Type())", "@a.cloneWith(std::nullopt, $_builder.getF16Type())",
                "@a.getShape().size() == 2 ? Type(@a.clone({4, 5})) : Type(@a)",
                "RankedTensorType::get(@a.getShape(), @b.getElementType())", "UnrankedTensorType::get(@a.getElementType())",
                "MemRefType::get(@a.getShape(), @a.getElementType())", "ComplexType::get(@a.getElementType())"]>.attrs>;

def : Topic<"vectors", TypeIn<"VectorType">.view, [
  "@a.isScalable()", "@a.allDimsScalable()", "@a.getNumScalableDims() - 1 > 5", "@a.getScalableDims() == @b.getScalableDims()"
  ], [], Types<["VectorType(VectorType::Builder(@a).setElementType($_builder.getI1Type()))",
                "VectorType(VectorType::Builder(@a).setShape({7}))",
                "VectorType(VectorType::Builder(@a).setShape(@b.getShape(), @b.getScalableDims()))",
                "@a.getRank() ? VectorType(VectorType::Builder(@a).dropDim(0)) : @a",
                "@a.getRank() ? VectorType(VectorType::Builder(@a).setDim(0, 9)) : @a", "@a.scaleElementBitwidth(2)",
                "VectorType::get(@a.getShape(), @b.getElementType())"]>.attrs>;

def : Topic<"memrefs", TypeIn<"MemRefType">.view, [
  "@a.getLayout().isIdentity()", "@a.getLayout().getAffineMap().isPermutation()", "bool(@a.getLayout())",
  "@a.getLayout() == @b.getLayout()", "isa<AffineMapAttr>(@a.getLayout())", "@a.getMemorySpaceAsInt() - 1",
  "bool(@a.getMemorySpace())", "@a.isStrided()", "@a.isLastDimUnitStride()"
  ], [], !listconcat(["AffineMapAttr::get(@a.getLayout().getAffineMap())"],
      Types<["MemRefType::get(@a.getShape(), @b.getElementType(), @a.getLayout(), @b.getMemorySpace())",
             "UnrankedMemRefType::get(@a.getElementType(), @a.getMemorySpace())", "@a.clone($_builder.getI1Type())"]>.attrs)>;

// What a rule binds has the class of its argument, and native code gives its type to the code around it.
def PairOp : Op<D, "pair"> { let arguments = (ins I8Attr:$a, BoolAttr:$b, I32Prop:$c); let results = (outs I1); }
def Low : NativeCodeCall<"unsigned($0.getInt())">;
def Bound : NativeCodeCall<"$_builder.getI64ArrayAttr({$0 + 1, $1.getValue() == 255, $2.getValue() + 1, $3 < 1u})">;
def : Pat<(PairOp $a, $b, $c), (AnswerOp (Bound (Low $a), $a, $b, $c))>, CanonicalRule;

// The attribute `test` chooses which expression must hold.
class Tests<list<string> tests> {
  list<Trait> traits = !foreach(i, !range(tests), PredOpTrait<"test " # i, CPred<"getTest() != " # i # " || (" # tests[i] # ")">>);
}
def Bytes : Attr<I64Attr.predicate, "bytes, stored as bits"> {
  let storageType = "::mlir::IntegerAttr";
  let returnType = "int8_t";
  let convertFromStorage = "$_self.getInt() / 8";
}
def GettersOp : Op<D, "getters", Tests<[
    "getN() < 100", "$n < 100", "getN() == -1", "getNAttr().getInt() < 0", "getS() < 0", "getS() < 1u", "getU() >= 1",
    "getIndex() == -1", "getF().isNegative()", "bool(getMaybe())", "getMaybe() == 255", "getMaybe() < 1",
    "getMaybe().value_or(-1) == 255", "getMaybe() != std::nullopt && *getMaybe() > 1", "getImplied() == 65535",
    "getBytes() < 0", "getFlag() + 1 == 2", "bitEnumContainsAll(~getFlags(), d::Flags::top)", "(uint32_t)getFlags() > 5",
    "getList().size() - 1 < 5", "getName() < \"b\"", "getName().has_value()", "getP() < 1u", "getBig() > 0",
    "getMaybeP() == -1", "getMaybeP().value_or(3) == 3", "bool(getMaybeP())", "$_op.getNumOperands() - 1 > 5",
    "$_op.getNumResults() - 1 == 4294967295", "$_op.getNumRegions() - 1 < 5", "getProperties().n.getInt() < 0"]>.traits> {
  let arguments = (ins I32Attr:$test, DefaultValuedAttr<I32Attr, "0">:$n, DefaultValuedAttr<SI8Attr, "0">:$s,
      DefaultValuedAttr<UI64Attr, "0">:$u, DefaultValuedAttr<IndexAttr, "0">:$index, DefaultValuedAttr<F32Attr, "0.1">:$f,
      OptionalAttr<I8Attr>:$maybe, DefaultValuedOptionalAttr<I16Attr, "-1">:$implied, Bytes:$bytes, UnitAttr:$flag,
      DefaultValuedAttr<Flags, "d::Flags::none">:$flags, DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$list,
      OptionalAttr<StrAttr>:$name, DefaultValuedProp<I32Prop, "0">:$p, DefaultValuedProp<IntProp<"int64_t">, "~0u">:$big,
      OptionalProp<I32Prop>:$maybeP);
}

def Numbers : TypeDef<D, "Numbers"> {
  let mnemonic = "numbers";
  let parameters = (ins "unsigned":$a, "uint64_t":$b, ArrayRefParameter<"unsigned">:$c);
  let assemblyFormat = "`<` $a `,` $b `,` `[` $c `]` `>`";
}
def NumbersOp : Op<D, "numbers", [PredOpTrait<"holds", CPred<[{ [](d::NumbersType it) {
    return it.getA() - 1 < 5 && it.getB() > 0 && llvm::is_sorted(it.getC()); }(getR().getType()) }]>>]> {
  let results = (outs Numbers:$r);
}
def TypedOp : Op<D, "typed"> { let arguments = (ins TypedStrAttr<I32>:$v); }
def ShapesOp : Op<D, "shapes", [AllShapesMatch<["a", "b"]>]> { let arguments = (ins AnyTensor:$a, AnyTensor:$b); }
def DefaultsOp : Op<D, "defaults"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "~0u">:$a, DefaultValuedAttr<I64Attr, "0xFFFFFFFF + 1">:$b,
      DefaultValuedAttr<F64Attr, "0.1f">:$c, DefaultValuedAttr<F64Attr, "1 / 2">:$d, DefaultValuedAttr<F64Attr, "~0ull">:$e,
      DefaultValuedAttr<F32Attr, "::llvm::APFloat(-0.5f)">:$f, DefaultValuedAttr<I32Attr, "-1u / 2">:$g);
}
