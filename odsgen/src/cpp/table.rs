//! The classes, functions and constants of MLIR, LLVM and the standard library that we know.
//!
//! A method is named with a leading `.`, and takes its receiver as the first argument. Contexts and
//! builders are never arguments, and a method of a builder is a function of `Builder`.
//! A name with a leading `$` is for the table's own use.

use crate::model::{BuiltinClass, CommonType, Expr, Func, Kind};

/// What a function does.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// What this function of the runtime does, which gives a value of this kind.
    Native(Func, Kind),
    /// What this C++ does, with `$0`, `$1`... for the arguments, which stand outside any lambda.
    Cpp(&'static str),
}
use Rule::{Cpp, Native};

/// What a class holds.
#[derive(Clone, Copy)]
pub(crate) enum Members {
    /// Every value of a kind.
    All,
    /// This type alone.
    One(CommonType),
    /// The members of this class.
    Some(BuiltinClass),
}

/// A builtin class of types, attributes or IR entities.
pub(crate) fn class(name: &str) -> Option<(Kind, Members)> {
    let all = |kind| Some((kind, Members::All));
    match name {
        "Type" => all(Kind::Type),
        "Attribute" => all(Kind::Attr),
        "Value" => all(Kind::Value),
        "Operation" => all(Kind::Op),
        "Region" => all(Kind::Region),
        "Block" => all(Kind::Block),
        "BlockArgument" => Some((Kind::Value, Members::Some(BuiltinClass::BlockArgument))),
        "OpResult" => Some((Kind::Value, Members::Some(BuiltinClass::OpResult))),
        _ => (single_type(name).map(|constant| (Kind::Type, Members::One(constant))))
            .or_else(|| Some((Kind::Type, Members::Some(type_class(name)?))))
            .or_else(|| Some((Kind::Attr, Members::Some(attr_class(name)?)))),
    }
}

/// The classes that have one member, by their own names and as a builder's `get...Type` spells them.
pub(crate) fn single_type(name: &str) -> Option<CommonType> {
    match name.strip_suffix("Type")? {
        "BFloat16" => Some(CommonType::BF16),
        "FloatTF32" => Some(CommonType::TF32),
        name => match name.strip_prefix("Float") {
            Some(format) => CommonType::named(&format!("f{format}")),
            None => CommonType::named(name).filter(|_| name.starts_with(['B', 'F', 'I', 'N', 'T'])),
        },
    }
}

fn type_class(name: &str) -> Option<BuiltinClass> {
    Some(match name {
        "IntegerType" => BuiltinClass::Integer,
        "FloatType" => BuiltinClass::Float,
        "ComplexType" => BuiltinClass::Complex,
        "TupleType" => BuiltinClass::Tuple,
        // A graph type is written, and so read back, as a function type.
        "FunctionType" | "GraphType" => BuiltinClass::Function,
        "VectorType" | "VectorType::Builder" => BuiltinClass::Vector,
        "FixedVectorType" => BuiltinClass::FixedVector,
        "ScalableVectorType" => BuiltinClass::ScalableVector,
        "TensorType" => BuiltinClass::Tensor,
        "RankedTensorType" | "RankedTensorType::Builder" => BuiltinClass::RankedTensor,
        "UnrankedTensorType" => BuiltinClass::UnrankedTensor,
        "BaseMemRefType" => BuiltinClass::AnyMemRef,
        "MemRefType" | "MemRefType::Builder" => BuiltinClass::MemRef,
        "UnrankedMemRefType" => BuiltinClass::UnrankedMemRef,
        "ShapedType" => BuiltinClass::Shaped,
        "OpaqueType" => BuiltinClass::OpaqueType,
        "VectorElementTypeInterface" => BuiltinClass::VectorElement,
        "MemRefElementTypeInterface" => BuiltinClass::MemRefElement,
        "PtrLikeTypeInterface" => BuiltinClass::PointerLike,
        "ValueSemantics" => BuiltinClass::ValueSemantics,
        _ => return None,
    })
}

fn attr_class(name: &str) -> Option<BuiltinClass> {
    Some(match name {
        "UnitAttr" => BuiltinClass::UnitAttr,
        "BoolAttr" => BuiltinClass::BoolAttr,
        "IntegerAttr" => BuiltinClass::IntegerAttr,
        "FloatAttr" => BuiltinClass::FloatAttr,
        "StringAttr" => BuiltinClass::StringAttr,
        "TypeAttr" => BuiltinClass::TypeAttr,
        "ArrayAttr" => BuiltinClass::ArrayAttr,
        "DictionaryAttr" => BuiltinClass::DictionaryAttr,
        "SymbolRefAttr" => BuiltinClass::SymbolRefAttr,
        "FlatSymbolRefAttr" => BuiltinClass::FlatSymbolRefAttr,
        "AffineMapAttr" => BuiltinClass::AffineMapAttr,
        "IntegerSetAttr" => BuiltinClass::IntegerSetAttr,
        "StridedLayoutAttr" => BuiltinClass::StridedAttr,
        "MemRefLayoutAttrInterface" => BuiltinClass::LayoutAttr,
        "DenseArrayAttr" => BuiltinClass::DenseArray,
        "DenseBoolArrayAttr" => BuiltinClass::DenseArrayOf(CommonType::I1),
        "DenseI8ArrayAttr" => BuiltinClass::DenseArrayOf(CommonType::I8),
        "DenseI16ArrayAttr" => BuiltinClass::DenseArrayOf(CommonType::I16),
        "DenseI32ArrayAttr" => BuiltinClass::DenseArrayOf(CommonType::I32),
        "DenseI64ArrayAttr" => BuiltinClass::DenseArrayOf(CommonType::I64),
        "DenseF32ArrayAttr" => BuiltinClass::DenseArrayOf(CommonType::F32),
        "DenseF64ArrayAttr" => BuiltinClass::DenseArrayOf(CommonType::F64),
        "ElementsAttr" => BuiltinClass::Elements,
        "DenseElementsAttr" => BuiltinClass::DenseElements,
        "DenseIntOrFPElementsAttr" => BuiltinClass::DenseNumbers,
        "DenseIntElementsAttr" => BuiltinClass::DenseIntegers,
        "DenseFPElementsAttr" => BuiltinClass::DenseFloats,
        "DenseStringElementsAttr" => BuiltinClass::DenseStrings,
        "SplatElementsAttr" => BuiltinClass::Splat,
        "DenseResourceElementsAttr" => BuiltinClass::DenseResource,
        "SparseElementsAttr" => BuiltinClass::SparseElements,
        "DistinctAttr" => BuiltinClass::DistinctAttr,
        "LocationAttr" | "Location" => BuiltinClass::Location,
        "UnknownLoc" => BuiltinClass::UnknownLoc,
        "FusedLoc" => BuiltinClass::FusedLoc,
        "FileLineColLoc" | "FileLineColRange" => BuiltinClass::FileLoc,
        "NameLoc" => BuiltinClass::NameLoc,
        "CallSiteLoc" => BuiltinClass::CallSiteLoc,
        "OpaqueLoc" => BuiltinClass::OpaqueLoc,
        "TypedAttr" => BuiltinClass::TypedAttr,
        "OpaqueAttr" => BuiltinClass::OpaqueAttr,
        _ => return None,
    })
}

/// Whether a class is a list of values.
pub(crate) fn is_list(name: &str) -> bool {
    matches!(
        name,
        "ArrayRef"
            | "SmallVector"
            | "vector"
            | "array"
            | "initializer_list"
            | "TypeRange"
            | "ValueRange"
            | "to_vector"
    )
}

/// The value of a named constant.
pub(crate) fn constant(name: &str) -> Option<Expr> {
    Some(match name {
        "true" => Expr::Bool(true),
        "false" => Expr::Bool(false),
        "nullptr" | "nullopt" | "NULL" => Expr::Null,
        "ShapedType::kDynamic" | "INT64_MIN" => Expr::Int(i64::MIN),
        "INT64_MAX" => Expr::Int(i64::MAX),
        "INT32_MIN" | "INT_MIN" => Expr::Int(i32::MIN.into()),
        "INT32_MAX" | "INT_MAX" => Expr::Int(i32::MAX.into()),
        "UINT32_MAX" | "UINT_MAX" => Expr::Int(u32::MAX.into()),
        "UINT64_MAX" => Expr::Int(-1),
        "INFINITY" => Expr::Float(f64::INFINITY.to_bits()),
        "IndexType::kInternalStorageBitWidth" => Expr::Int(64),
        "IntegerType::Signless" | "SignednessSemantics::Signless" => Expr::Int(0),
        "IntegerType::Signed" | "SignednessSemantics::Signed" => Expr::Int(1),
        "IntegerType::Unsigned" | "SignednessSemantics::Unsigned" => Expr::Int(2),
        _ => return None,
    })
}

/// A function, or a method of a builtin class.
pub(crate) fn function(name: &str, arity: usize) -> Option<Rule> {
    [common_method, number, list, shaped, attribute, entity, constructor]
        .iter()
        .find_map(|group| group(name, arity))
}

/// The methods that every type or attribute has, whatever its class.
pub(crate) fn common_method(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getType" | ".getTypes", 1) => Native(Func::TypeOf, Kind::Type),
        (".getTypeID", 1) => Native(Func::ClassOf, Kind::Scalar),
        (".getIntOrFloatBitWidth", 1) => Native(Func::BitWidth, Kind::Scalar),
        (".isIndex", 1) => Cpp("isa<IndexType>($0)"),
        (".isF16", 1) => Cpp("isa<Float16Type>($0)"),
        (".isF32", 1) => Cpp("isa<Float32Type>($0)"),
        (".isF64", 1) => Cpp("isa<Float64Type>($0)"),
        (".isF80", 1) => Cpp("isa<Float80Type>($0)"),
        (".isF128", 1) => Cpp("isa<Float128Type>($0)"),
        (".isBF16", 1) => Cpp("isa<BFloat16Type>($0)"),
        (".isTF32", 1) => Cpp("isa<FloatTF32Type>($0)"),
        (".isFloat", 1) => Cpp("isa<FloatType>($0)"),
        (".isFloat", 2) => Cpp("$0.isFloat() && $0.getWidth() == $1"),
        (".isInteger", 1) => Cpp("isa<IntegerType>($0)"),
        (".isInteger", 2) => {
            Cpp("$0.isSignlessInteger($1) || $0.isSignedInteger($1) || $0.isUnsignedInteger($1)")
        }
        (".isSignlessInteger" | ".isSignless", 1) => Cpp("$0.getSignedness() == IntegerType::Signless"),
        (".isSignedInteger" | ".isSigned", 1) => Cpp("$0.getSignedness() == IntegerType::Signed"),
        (".isUnsignedInteger" | ".isUnsigned", 1) => Cpp("$0.getSignedness() == IntegerType::Unsigned"),
        (".isSignlessInteger", 2) => Cpp("$0 == IntegerType::get($1)"),
        (".isSignedInteger", 2) => Cpp("$0 == IntegerType::get($1, IntegerType::Signed)"),
        (".isUnsignedInteger", 2) => Cpp("$0 == IntegerType::get($1, IntegerType::Unsigned)"),
        (".isSignlessIntOrIndex", 1) => Cpp("$0.isSignlessInteger() || $0.isIndex()"),
        (".isSignlessIntOrFloat", 1) => Cpp("$0.isSignlessInteger() || $0.isFloat()"),
        (".isSignlessIntOrIndexOrFloat", 1) => Cpp("$0.isSignlessIntOrIndex() || $0.isFloat()"),
        (".isIntOrIndex", 1) => Cpp("$0.isInteger() || $0.isIndex()"),
        (".isIntOrFloat", 1) => Cpp("$0.isInteger() || $0.isFloat()"),
        (".isIntOrIndexOrFloat", 1) => Cpp("$0.isIntOrIndex() || $0.isFloat()"),
        _ => return None,
    })
}

/// Integers, `APInt`, `APFloat`, strings and optionals.
fn number(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getSExtValue" | ".getInt" | ".getSInt", 1) => Native(Func::Signed, Kind::Scalar),
        (".getZExtValue" | ".getUInt" | ".getLimitedValue", 1) => Native(Func::Unsigned, Kind::Scalar),
        (".isPowerOf2" | "isPowerOf2_32" | "isPowerOf2_64", 1) => Native(Func::IsPowerOfTwo, Kind::Scalar),
        (".isNegative", 1) => Cpp("$0.getSExtValue() < 0"),
        (".isNonNegative", 1) => Cpp("$0.getSExtValue() >= 0"),
        (".isStrictlyPositive", 1) => Cpp("$0.getSExtValue() > 0"),
        (".isNonPositive", 1) => Cpp("$0.getSExtValue() <= 0"),
        (".isZero", 1) => Cpp("$0 == 0"),
        (".isOne", 1) => Cpp("$0 == 1"),
        (".isAllOnes", 1) => Cpp("$0.getSExtValue() == -1"),
        (".getBitWidth", 1) => Cpp("$0.getType().getWidth()"),
        (".eq", 2) => Cpp("$0.getZExtValue() == $1.getZExtValue()"),
        (".ne", 2) => Cpp("!$0.eq($1)"),
        (".slt", 2) => Cpp("$0.getSExtValue() < $1"),
        (".sle", 2) => Cpp("$0.getSExtValue() <= $1"),
        (".sgt", 2) => Cpp("$0.getSExtValue() > $1"),
        (".sge", 2) => Cpp("$0.getSExtValue() >= $1"),
        (".ult", 2) => Cpp("($0.getZExtValue() ^ INT64_MIN) < ($1.getZExtValue() ^ INT64_MIN)"),
        (".ule", 2) => Cpp("!$1.ult($0)"),
        (".ugt", 2) => Cpp("$1.ult($0)"),
        (".uge", 2) => Cpp("!$0.ult($1)"),
        ("APInt", 2 | 3) => Cpp("$0 >= 64 ? $1 : $1 & ((1 << $0) - 1)"),
        (".convertToDouble" | ".convertToFloat" | ".getValueAsDouble" | ".str" | ".strref", 1) => Cpp("*$0"),
        ("APFloat" | "StringRef" | "string" | "Twine" | "move" | "make_optional", 1) => Cpp("$0"),
        ("StringRef" | "string", 0) => Cpp("\"\""),
        ("abs", 1) => Cpp("$0 < 0 ? -$0 : $0"),
        ("min", 2) => Cpp("$1 < $0 ? $1 : $0"),
        ("max", 2) => Cpp("$0 < $1 ? $1 : $0"),
        ("equal_to" | "equal" | ".equals" | ".isExactlyValue", 2) => Cpp("$0 == $1"),
        ("not_equal_to", 2) => Cpp("$0 != $1"),
        ("bitEnumContainsAny", 2) => Cpp("($0 & $1) != 0"),
        ("bitEnumContainsAll", 2) => Cpp("($0 & $1) == $1"),
        (".starts_with", 2) => Cpp("$0.take_front($1.size()) == $1"),
        (".ends_with", 2) => Cpp("$0.take_back($1.size()) == $1"),
        (".has_value", 1) => Cpp("$0 != nullptr"),
        (".value", 1) => Cpp("*$0"),
        (".value_or", 2) => Cpp("$0.has_value() ? *$0 : $1"),
        ("succeeded", 1) => Cpp("bool($0)"),
        ("failed", 1) => Cpp("!$0"),
        _ => return None,
    })
}

/// Lists. An iterator is the list from its place on.
fn list(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".size" | "size" | "range_size", 1) => Native(Func::Len, Kind::Scalar),
        (".slice", 3) => Native(Func::Slice, Kind::List),
        ("is_contained" | ".contains", 2) => Native(Func::Contains, Kind::Scalar),
        ("count", 2) => Native(Func::Count, Kind::Scalar),
        ("is_sorted", 1) => Native(Func::IsSorted, Kind::Scalar),
        ("all_equal", 1) => Native(Func::AllEqual, Kind::Scalar),
        ("adjacent_find", 2) => Native(Func::FromRepeat, Kind::List),
        ("SmallVector" | "vector", 2) => Native(Func::Repeat, Kind::List),
        ("$replace", 3) => Native(Func::Replace, Kind::List),
        ("$remove", 2) => Native(Func::Remove, Kind::List),
        (".empty", 1) => Cpp("$0.size() == 0"),
        (".front", 1) => Cpp("$0[0]"),
        (".back", 1) => Cpp("$0[$0.size() - 1]"),
        (".drop_front", 1) => Cpp("$0.drop_front(1)"),
        (".drop_back", 1) => Cpp("$0.drop_back(1)"),
        (".drop_front" | ".slice", 2) => Cpp("$0.slice($1, $0.size() - $1)"),
        (".drop_back", 2) => Cpp("$0.slice(0, $0.size() - $1)"),
        (".take_front", 2) => Cpp("$0.slice(0, min($1, $0.size()))"),
        (".take_back", 2) => Cpp("$0.drop_front(max(0, $0.size() - $1))"),
        ("begin" | ".begin" | ".asArrayRef" | ".getBlocks" | ".getOperations" | ".vec", 1) => Cpp("$0"),
        ("end" | ".end", 1) => Cpp("{}"),
        ("hasSingleElement" | ".hasOneBlock", 1) => Cpp("$0.size() == 1"),
        ("hasNItems", 2) => Cpp("$0.size() == $1"),
        ("hasNItemsOrMore", 2) => Cpp("$0.size() >= $1"),
        ("hasNItemsOrLess", 2) => Cpp("$0.size() <= $1"),
        _ => return None,
    })
}

/// Builtin types.
fn shaped(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getSignedness", 1) => Native(Func::Signedness, Kind::Scalar),
        (".getWidth", 1) => Native(Func::BitWidth, Kind::Scalar),
        (".getElementType", 1) => Native(Func::ElementType, Kind::Type),
        ("getElementTypeOrSelf", 1) => Native(Func::ElementTypeOrSelf, Kind::Type),
        (".getShape", 1) => Native(Func::Shape, Kind::List),
        (".hasRank", 1) => Native(Func::HasRank, Kind::Scalar),
        (".getNumElements", 1) => Native(Func::ElementCount, Kind::Scalar),
        (".getScalableDims", 1) => Native(Func::ScalableDims, Kind::List),
        (".getEncoding", 1) => Native(Func::Encoding, Kind::Attr),
        (".getMemorySpace", 1) => Native(Func::MemorySpace, Kind::Attr),
        (".getLayout", 1) => Native(Func::Layout, Kind::Attr),
        (".getStrides", 1) => Native(Func::Strides, Kind::List),
        (".getInputs", 1) => Native(Func::Inputs, Kind::List),
        ("getFlattenedTypes", 1) => Native(Func::Flattened, Kind::List),
        (".setElementType", 2) => Native(Func::WithElementType, Kind::Type),
        (".clone", 2) => Native(Func::With, Kind::Type),
        ("OpTrait::util::getBroadcastedType", 2) => Native(Func::Broadcast, Kind::Type),
        ("verifyCompatibleShape", 2) => Native(Func::CompatibleShapes, Kind::Scalar),
        ("isOpaqueTypeWithName", 3) => Cpp("$0 == OpaqueType::get($1, $2)"),
        (".getRank", 1) => Cpp("$0.getShape().size()"),
        (".getDimSize", 2) => Cpp("$0.getShape()[$1]"),
        ("ShapedType::isDynamic", 1) => Cpp("$0 == ShapedType::kDynamic"),
        ("ShapedType::isStatic", 1) => Cpp("$0 != ShapedType::kDynamic"),
        ("ShapedType::isDynamicShape", 1) => Cpp("is_contained($0, ShapedType::kDynamic)"),
        (".isDynamicDim", 2) => Cpp("ShapedType::isDynamic($0.getDimSize($1))"),
        (".getNumDynamicDims", 1) => Cpp("count($0.getShape(), ShapedType::kDynamic)"),
        (".hasStaticShape", 1) => Cpp("$0.hasRank() && !ShapedType::isDynamicShape($0.getShape())"),
        (".hasStaticShape", 2) => Cpp("$0.hasStaticShape() && $0.getShape() == $1"),
        (".getElementTypeBitWidth", 1) => Cpp("$0.getElementType().getWidth()"),
        (".isScalable", 1) => Cpp("is_contained($0.getScalableDims(), true)"),
        (".allDimsScalable", 1) => Cpp("$0.isScalable() && !is_contained($0.getScalableDims(), false)"),
        (".getNumScalableDims", 1) => Cpp("count($0.getScalableDims(), true)"),
        (".getMemorySpaceAsInt", 1) => Cpp("$0.getMemorySpace() ? $0.getMemorySpace().getInt() : 0"),
        (".isStrided", 1) => Cpp("$0.getStrides() != nullptr"),
        (".isLastDimUnitStride", 1) => {
            Cpp("$0.isStrided() && ($0.getRank() == 0 || $0.getStrides().back() == 1)")
        }
        (".getNumInputs", 1) => Cpp("$0.getInputs().size()"),
        (".getInput", 2) => Cpp("Type($0.getInputs()[$1])"),
        (".clone" | ".cloneWith", 3) => {
            Cpp("$1 == nullptr ? $0.setElementType($2) : $0.clone($1).setElementType($2)")
        }
        (".setShape", 2) => {
            Cpp("isa<VectorType>($0) ? VectorType::get($1, $0.getElementType()) : $0.clone($1)")
        }
        (".setShape", 3) => Cpp("VectorType::get($1, $0.getElementType(), $2)"),
        (".setDim", 3) => Cpp("$0.clone($replace($0.getShape(), $1, $2))"),
        (".dropDim", 2) => Cpp(
            "isa<VectorType>($0) ? $0.setShape($remove($0.getShape(), $1), $remove($0.getScalableDims(), $1)) \
             : $0.clone($remove($0.getShape(), $1))",
        ),
        (".scaleElementBitwidth", 2) => Native(Func::ScaleElement, Kind::Type),
        _ => return None,
    })
}

/// Builtin attributes and affine maps.
fn attribute(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getValue" | ".getAffineMap", 1) => Native(Func::Content, Kind::Any),
        (".get" | ".getAttr" | ".getAttrOfType" | ".getAs", 2) => Native(Func::Lookup, Kind::Attr),
        (".hasAttr", 2) => Cpp("$0.getAttr($1) != nullptr"),
        (".isSplat", 1) => Cpp("isa<SplatElementsAttr>($0)"),
        (".getValues" | ".getAsRange" | ".getAsValueRange", 1) => Cpp("$0"),
        (".getSplatValue", 1) => Cpp("$0[0]"),
        (".isIdentity", 1) => Native(Func::IsIdentity, Kind::Scalar),
        (".isPermutation", 1) => Native(Func::IsPermutation, Kind::Scalar),
        (".isProjectedPermutation", 1) => Native(Func::IsProjection, Kind::Scalar),
        (".getNumDims", 1) => Native(Func::DimCount, Kind::Scalar),
        (".getNumSymbols", 1) => Native(Func::SymbolCount, Kind::Scalar),
        _ => return None,
    })
}

/// Ops, values, regions and blocks.
fn entity(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getOperands", 1) => Native(Func::Operands, Kind::List),
        (".getResults", 1) => Native(Func::Results, Kind::List),
        (".getRegions", 1) => Native(Func::Regions, Kind::List),
        (".getSuccessors", 1) => Native(Func::Successors, Kind::List),
        (".getArguments", 1) => Native(Func::Arguments, Kind::List),
        (".getParentOp", 1) => Native(Func::ParentOp, Kind::Op),
        (".getDefiningOp", 1) => Native(Func::DefiningOp, Kind::Op),
        (".getUsers" | ".getUses", 1) => Native(Func::Users, Kind::List),
        (".getName", 1) => Native(Func::Name, Kind::Scalar),
        (".getStringRef" | ".getOperation", 1) => Cpp("$0"),
        (".getNumOperands", 1) => Cpp("$0.getOperands().size()"),
        (".getNumResults", 1) => Cpp("$0.getResults().size()"),
        (".getNumRegions", 1) => Cpp("$0.getRegions().size()"),
        (".getNumSuccessors", 1) => Cpp("$0.getSuccessors().size()"),
        (".getNumArguments", 1) => Cpp("$0.getArguments().size()"),
        (".getOperand", 1) => Cpp("$0.getOperand(0)"),
        (".getResult", 1) => Cpp("$0.getResult(0)"),
        (".getOperand", 2) => Cpp("Value($0.getOperands()[$1])"),
        (".getResult", 2) => Cpp("$0.getResults()[$1]"),
        (".getArgument", 2) => Cpp("Value($0.getArguments()[$1])"),
        (".getRegion", 2) => Cpp("Region($0.getRegions()[$1])"),
        (".getSuccessor", 2) => Cpp("Block($0.getSuccessors()[$1])"),
        (".getTerminator", 1) => Cpp("Operation($0.back())"),
        (".getOperandTypes", 1) => Cpp("TypeRange($0.getOperands().getTypes())"),
        (".getResultTypes", 1) => Cpp("TypeRange($0.getResults().getTypes())"),
        (".getArgumentTypes", 1) => Cpp("TypeRange($0.getArguments().getTypes())"),
        (".use_empty", 1) => Cpp("$0.getUses().empty()"),
        (".hasOneUse", 1) => Cpp("$0.getUses().size() == 1"),
        _ => return None,
    })
}

/// What makes builtin types and attributes.
fn constructor(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        ("IntegerType::get", 2) => Native(Func::IntegerType, Kind::Type),
        ("VectorType::get", 3) => Native(Func::VectorType, Kind::Type),
        ("RankedTensorType::get", 3) => Native(Func::TensorType, Kind::Type),
        ("MemRefType::get", 4) => Native(Func::MemRefType, Kind::Type),
        ("ComplexType::get", 1) => Native(Func::ComplexType, Kind::Type),
        ("TupleType::get" | "Builder::getTupleType", 1) => Native(Func::TupleType, Kind::Type),
        ("FunctionType::get" | "Builder::getFunctionType", 2) => Native(Func::FunctionType, Kind::Type),
        ("OpaqueType::get", 2) => Native(Func::OpaqueType, Kind::Type),
        ("IntegerType::get" | "Builder::getIntegerType", 1) => {
            Cpp("IntegerType::get($0, IntegerType::Signless)")
        }
        ("Builder::getIntegerType", 2) => {
            Cpp("IntegerType::get($0, $1 ? IntegerType::Signed : IntegerType::Unsigned)")
        }
        ("VectorType::get", 2) => Cpp("VectorType::get($0, $1, {})"),
        ("RankedTensorType::get", 2) => Cpp("RankedTensorType::get($0, $1, nullptr)"),
        ("UnrankedTensorType::get", 1) => Cpp("RankedTensorType::get(nullptr, $0)"),
        ("MemRefType::get", 2) => Cpp("MemRefType::get($0, $1, nullptr, nullptr)"),
        ("MemRefType::get", 3) => Cpp("MemRefType::get($0, $1, $2, nullptr)"),
        ("UnrankedMemRefType::get", 2) => Cpp("MemRefType::get(nullptr, $0, nullptr, $1)"),
        ("TupleType::get", 0) => Cpp("TupleType::get({})"),

        ("IntegerAttr::get" | "FloatAttr::get" | "Builder::getIntegerAttr" | "Builder::getFloatAttr", 2) => {
            Native(Func::NumberAttr, Kind::Attr)
        }
        ("StringAttr::get" | "TypeAttr::get" | "ArrayAttr::get" | "BoolAttr::get", 1) => {
            Native(Func::ToAttr, Kind::Attr)
        }
        ("Builder::getStringAttr" | "Builder::getArrayAttr" | "Builder::getBoolAttr", 1) => {
            Native(Func::ToAttr, Kind::Attr)
        }
        (
            "Builder::getAffineMapArrayAttr"
            | "Builder::getStrArrayAttr"
            | "Builder::getTypeArrayAttr"
            | "Builder::getBoolArrayAttr",
            1,
        ) => Native(Func::ToAttr, Kind::Attr),
        ("UnitAttr::get" | "Builder::getUnitAttr", 0) => Native(Func::UnitAttr, Kind::Attr),
        ("UnknownLoc::get" | "Builder::getUnknownLoc", 0) => Native(Func::UnknownLoc, Kind::Attr),
        ("DictionaryAttr::get", 0) => Native(Func::EmptyDictionary, Kind::Attr),
        ("SymbolRefAttr::get" | "FlatSymbolRefAttr::get", 1) => Native(Func::SymbolRefAttr, Kind::Attr),
        ("$arrayOf", 2) => Native(Func::NumbersAttr, Kind::Attr),
        ("DenseArrayAttr::get", 2) => Native(Func::DenseArrayAttr, Kind::Attr),
        ("DenseElementsAttr::get" | "DenseIntElementsAttr::get" | "DenseFPElementsAttr::get", 2) => {
            Native(Func::DenseElementsAttr, Kind::Attr)
        }
        ("AffineMap::getMultiDimIdentityMap" | "Builder::getMultiDimIdentityMap", 1) => {
            Native(Func::IdentityMap, Kind::Attr)
        }
        ("AffineMapAttr::get", 1) => Cpp("$0"),
        ("StringAttr::get", 0) => Cpp("StringAttr::get(\"\")"),
        ("Builder::getZeroAttr", 1) => Cpp("IntegerAttr::get($0, 0)"),
        ("Builder::getIndexAttr", 1) => Cpp("IntegerAttr::get(IndexType::get(), $0)"),
        ("Builder::getI8IntegerAttr", 1) => Cpp("IntegerAttr::get(I8Type::get(), $0)"),
        ("Builder::getI16IntegerAttr", 1) => Cpp("IntegerAttr::get(I16Type::get(), $0)"),
        ("Builder::getI32IntegerAttr", 1) => Cpp("IntegerAttr::get(I32Type::get(), $0)"),
        ("Builder::getI64IntegerAttr", 1) => Cpp("IntegerAttr::get(I64Type::get(), $0)"),
        ("Builder::getF16FloatAttr", 1) => Cpp("FloatAttr::get(F16Type::get(), $0)"),
        ("Builder::getF32FloatAttr", 1) => Cpp("FloatAttr::get(F32Type::get(), $0)"),
        ("Builder::getF64FloatAttr", 1) => Cpp("FloatAttr::get(F64Type::get(), $0)"),
        ("Builder::getIndexArrayAttr", 1) => Cpp("$arrayOf(IndexType::get(), $0)"),
        ("Builder::getI32ArrayAttr", 1) => Cpp("$arrayOf(I32Type::get(), $0)"),
        ("Builder::getI64ArrayAttr", 1) => Cpp("$arrayOf(I64Type::get(), $0)"),
        ("Builder::getF32ArrayAttr", 1) => Cpp("$arrayOf(F32Type::get(), $0)"),
        ("Builder::getF64ArrayAttr", 1) => Cpp("$arrayOf(F64Type::get(), $0)"),
        ("DenseBoolArrayAttr::get" | "Builder::getDenseBoolArrayAttr", 1) => {
            Cpp("DenseArrayAttr::get(I1Type::get(), $0)")
        }
        ("DenseI8ArrayAttr::get" | "Builder::getDenseI8ArrayAttr", 1) => {
            Cpp("DenseArrayAttr::get(I8Type::get(), $0)")
        }
        ("DenseI16ArrayAttr::get" | "Builder::getDenseI16ArrayAttr", 1) => {
            Cpp("DenseArrayAttr::get(I16Type::get(), $0)")
        }
        ("DenseI32ArrayAttr::get" | "Builder::getDenseI32ArrayAttr", 1) => {
            Cpp("DenseArrayAttr::get(I32Type::get(), $0)")
        }
        ("DenseI64ArrayAttr::get" | "Builder::getDenseI64ArrayAttr", 1) => {
            Cpp("DenseArrayAttr::get(I64Type::get(), $0)")
        }
        ("DenseF32ArrayAttr::get" | "Builder::getDenseF32ArrayAttr", 1) => {
            Cpp("DenseArrayAttr::get(F32Type::get(), $0)")
        }
        ("DenseF64ArrayAttr::get" | "Builder::getDenseF64ArrayAttr", 1) => {
            Cpp("DenseArrayAttr::get(F64Type::get(), $0)")
        }
        _ => return None,
    })
}
