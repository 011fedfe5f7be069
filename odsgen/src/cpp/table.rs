//! The classes, functions and constants of MLIR, LLVM and the standard library that we know.
//!
//! A method is named with a leading `.`, and takes its receiver as the first argument. Contexts and
//! builders are never arguments, and a method of a builder is a function of `Builder`.
//! A name with a leading `$` is for the table's own use. The C++ of a rule converts the arguments and the result
//! to the types that the real function declares.

use crate::model::{BuiltinClass, CommonType, CppScalar, Expr, Func, Kind, Operator};

/// What a function does.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// What this function of the runtime does.
    Native(Func, Gives),
    /// What this C++ does, with `$0`, `$1`... for the arguments, which stand outside any lambda.
    Cpp(&'static str),
    /// Something that has no exact translation.
    Hook,
}
use Rule::{Cpp, Native};

/// The type of a function's result.
#[derive(Clone, Copy)]
pub(crate) enum Gives {
    /// One of which this is all that is known.
    Kind(Kind),
    Number(CppScalar),
    Text,
    /// An `APInt` or an `APFloat`.
    Wide,
    /// An `AffineMap` or an `IntegerSet`.
    Affine,
    List(&'static Gives),
    /// A range with elements like those of the first argument.
    Range,
}

pub(super) const BOOL: Gives = Gives::Number(CppScalar::Bool);
const UNSIGNED: Gives = Gives::Number(CppScalar::Unsigned(32));
pub(super) const INT64: Gives = Gives::Number(CppScalar::INT64);
const SIZE: Gives = Gives::Number(CppScalar::UINT64);
pub(super) const TEXT: Gives = Gives::Text;
const TYPE: Gives = Gives::Kind(Kind::Type);
pub(super) const ATTR: Gives = Gives::Kind(Kind::Attr);
const OP: Gives = Gives::Kind(Kind::Op);
const HANDLES: Gives = Gives::List(&Gives::Kind(Kind::Any));

/// The type of an argument, as far as overloads differ in it.
#[derive(Clone, Copy)]
pub(crate) enum Argument {
    Number,
    Wide,
    Text,
    Affine,
    Optional,
    Attr(BuiltinClass),
    Other(Kind),
}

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

/// The value and the type of a named number.
pub(crate) fn constant(name: &str) -> Option<(Expr, CppScalar)> {
    let int = |value: i32| (Expr::Int(value.into()), CppScalar::INT);
    let unsigned = |value: u32| (Expr::Int(value.into()), CppScalar::Unsigned(32));
    Some(match name {
        "true" => (Expr::Bool(true), CppScalar::Bool),
        "false" => (Expr::Bool(false), CppScalar::Bool),
        "ShapedType::kDynamic" | "INT64_MIN" => (Expr::Int(i64::MIN), CppScalar::INT64),
        "INT64_MAX" => (Expr::Int(i64::MAX), CppScalar::INT64),
        "INT32_MIN" | "INT_MIN" => int(i32::MIN),
        "INT32_MAX" | "INT_MAX" => int(i32::MAX),
        "UINT32_MAX" | "UINT_MAX" => unsigned(u32::MAX),
        "UINT64_MAX" => (Expr::Int(-1), CppScalar::UINT64),
        "INFINITY" => (Expr::Float(f64::INFINITY.to_bits()), CppScalar::Float),
        "IndexType::kInternalStorageBitWidth" => unsigned(64),
        "IntegerType::Signless" | "SignednessSemantics::Signless" => unsigned(0),
        "IntegerType::Signed" | "SignednessSemantics::Signed" => unsigned(1),
        "IntegerType::Unsigned" | "SignednessSemantics::Unsigned" => unsigned(2),
        _ => return None,
    })
}

/// A function, or a method of a builtin class.
pub(crate) fn function(name: &str, arity: usize) -> Option<Rule> {
    [common_method, wide, number, list, shaped, attribute, entity, constructor]
        .iter()
        .find_map(|group| group(name, arity))
}

/// The methods that every type or attribute has, whatever its class.
pub(crate) fn common_method(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getType" | ".getTypes", 1) => Native(Func::TypeOf, TYPE),
        (".getTypeID", 1) => Native(Func::ClassOf, Gives::Kind(Kind::Scalar)),
        (".getIntOrFloatBitWidth", 1) => Native(Func::BitWidth, UNSIGNED),
        (".isIndex", 1) => Cpp("isa<IndexType>($0)"),
        (".isF16", 1) => Cpp("isa<Float16Type>($0)"),
        (".isF32", 1) => Cpp("isa<Float32Type>($0)"),
        (".isF64", 1) => Cpp("isa<Float64Type>($0)"),
        (".isF80", 1) => Cpp("isa<Float80Type>($0)"),
        (".isF128", 1) => Cpp("isa<Float128Type>($0)"),
        (".isBF16", 1) => Cpp("isa<BFloat16Type>($0)"),
        (".isTF32", 1) => Cpp("isa<FloatTF32Type>($0)"),
        (".isFloat", 1) => Cpp("isa<FloatType>($0)"),
        (".isFloat", 2) => Cpp("$0.isFloat() && $0.getWidth() == unsigned($1)"),
        (".isInteger", 1) => Cpp("isa<IntegerType>($0)"),
        (".isInteger", 2) => {
            Cpp("$0.isSignlessInteger($1) || $0.isSignedInteger($1) || $0.isUnsignedInteger($1)")
        }
        (".isSignlessInteger" | ".isSignless", 1) => Cpp("$0.getSignedness() == IntegerType::Signless"),
        (".isSignedInteger" | ".isSigned", 1) => Cpp("$0.getSignedness() == IntegerType::Signed"),
        (".isUnsignedInteger" | ".isUnsigned", 1) => Cpp("$0.getSignedness() == IntegerType::Unsigned"),
        (".isSignlessInteger", 2) => Cpp("$0 == IntegerType::get(unsigned($1))"),
        (".isSignedInteger", 2) => Cpp("$0 == IntegerType::get(unsigned($1), IntegerType::Signed)"),
        (".isUnsignedInteger", 2) => Cpp("$0 == IntegerType::get(unsigned($1), IntegerType::Unsigned)"),
        (".isSignlessIntOrIndex", 1) => Cpp("$0.isSignlessInteger() || $0.isIndex()"),
        (".isSignlessIntOrFloat", 1) => Cpp("$0.isSignlessInteger() || $0.isFloat()"),
        (".isSignlessIntOrIndexOrFloat", 1) => Cpp("$0.isSignlessIntOrIndex() || $0.isFloat()"),
        (".isIntOrIndex", 1) => Cpp("$0.isInteger() || $0.isIndex()"),
        (".isIntOrFloat", 1) => Cpp("$0.isInteger() || $0.isFloat()"),
        (".isIntOrIndexOrFloat", 1) => Cpp("$0.isIntOrIndex() || $0.isFloat()"),
        _ => return None,
    })
}

/// `APInt` and `APFloat`.
fn wide(name: &str, arity: usize) -> Option<Rule> {
    let compare = |operator, is_signed| Native(Func::Bits(operator, is_signed), BOOL);
    let compute = |operator, is_signed| Native(Func::Bits(operator, is_signed), Gives::Wide);
    Some(match (name, arity) {
        (".getSExtValue" | ".getInt" | ".getSInt", 1) => Native(Func::Signed, INT64),
        (".getZExtValue" | ".getUInt", 1) => Native(Func::Unsigned, SIZE),
        (".getActiveBits", 1) => Native(Func::ActiveBits, UNSIGNED),
        (".popcount", 1) => Native(Func::OneBits, UNSIGNED),
        (".isNegative", 1) => Native(Func::IsNegative, BOOL),
        (".eq", 2) => compare(Operator::Eq, false),
        (".ne", 2) => compare(Operator::Ne, false),
        (".slt" | ".ult", 2) => compare(Operator::Lt, name == ".slt"),
        (".sle" | ".ule", 2) => compare(Operator::Le, name == ".sle"),
        (".sgt" | ".ugt", 2) => compare(Operator::Gt, name == ".sgt"),
        (".sge" | ".uge", 2) => compare(Operator::Ge, name == ".sge"),
        (".sdiv" | ".udiv", 2) => compute(Operator::Div, name == ".sdiv"),
        (".srem" | ".urem", 2) => compute(Operator::Rem, name == ".srem"),
        (".ashr" | ".lshr", 2) => compute(Operator::Shr, name == ".ashr"),
        (".shl", 2) => compute(Operator::Shl, false),
        (".sext" | ".sextOrTrunc", 2) => Native(Func::Resize(true), Gives::Wide),
        (".zext" | ".zextOrTrunc" | ".trunc", 2) => Native(Func::Resize(false), Gives::Wide),
        ("APInt", 2) => Cpp("uint64_t($1).zextOrTrunc(unsigned($0))"),
        ("APInt", 3) => Cpp("$2 ? int64_t($1).sextOrTrunc(unsigned($0)) : APInt($0, $1)"),
        (".getLimitedValue", 1) => Cpp("$0.getLimitedValue(UINT64_MAX)"),
        (".getLimitedValue", 2) => Cpp("$0.ugt($1) ? uint64_t($1) : $0.getZExtValue()"),
        (".getBitWidth", 1) => Cpp("$0.getType().getWidth()"),
        (".getBoolValue", 1) => Cpp("!$0.isZero()"),
        (".isIntN", 2) => Cpp("$0.getActiveBits() <= unsigned($1)"),
        (".isPowerOf2", 1) => Cpp("$0.popcount() == 1"),
        (".isNonNegative", 1) => Cpp("!$0.isNegative()"),
        (".isStrictlyPositive", 1) => Cpp("$0.sgt(0)"),
        (".isNonPositive", 1) => Cpp("$0.sle(0)"),
        (".isOne", 1) => Cpp("$0.eq(1)"),
        (".isAllOnes", 1) => Cpp("$0.popcount() == $0.getBitWidth()"),
        (".abs", 1) => Cpp("$0.isNegative() ? -$0 : $0"),
        (".isZero", 1) => {
            Cpp("isa<FloatAttr>($0) ? $wide($0) == -$wide($0) && $0.getValueAsDouble() == 0 : $wide($0) == 0")
        }

        (".isPosZero", 1) => Cpp("$0.isZero() && !$0.isNegative()"),
        (".isNegZero", 1) => Cpp("$0.isZero() && $0.isNegative()"),
        (".isNaN", 1) => Cpp("$0 != $0"),
        (".isFinite", 1) => Cpp("!($0 - $0).isNaN()"),
        (".isInfinity", 1) => Cpp("!$0.isFinite() && !$0.isNaN()"),
        (".bitwiseIsEqual", 2) => Native(Func::Eq, BOOL),
        (".isExactlyValue", 2) => Cpp("$0.bitwiseIsEqual(FloatAttr::get($0.getType(), double($1)))"),
        (".convertToDouble" | ".getValueAsDouble", 1) => {
            Native(Func::Plain, Gives::Number(CppScalar::Double))
        }
        (".convertToFloat", 1) => Cpp("float($0)"),
        _ => return None,
    })
}

/// Integers, strings and optionals.
fn number(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        ("isPowerOf2_32", 1) => Cpp("uint32_t($0).isPowerOf2()"),
        ("isPowerOf2_64", 1) => Cpp("uint64_t($0).isPowerOf2()"),
        (".str" | ".strref", 1) => Native(Func::Plain, TEXT),
        ("Twine" | "move", 1) => Cpp("$0"),
        ("abs", 1) => Cpp("$0 <= 0 ? 0 - $0 : $0"),
        ("min", 2) => Cpp("$1 < $0 ? $1 : $0"),
        ("max", 2) => Cpp("$0 < $1 ? $1 : $0"),
        ("equal_to" | "equal" | ".equals", 2) => Cpp("$0 == $1"),
        ("not_equal_to", 2) => Cpp("$0 != $1"),
        ("bitEnumContainsAny", 2) => Cpp("($0 & $1) != 0"),
        ("bitEnumContainsAll", 2) => Cpp("($0 & $1) == $1"),
        (".starts_with", 2) => Cpp("$0.take_front($1.size()) == $1"),
        (".ends_with", 2) => Cpp("$0.take_back($1.size()) == $1"),
        (".has_value", 1) => Cpp("$0 != nullptr"),
        (".value", 1) => Cpp("*$0"),
        (".value_or", 2) => Cpp("$0.has_value() ? *$0 : $1"),
        ("make_optional", 1) => Cpp("optional($0)"),
        ("succeeded", 1) => Cpp("bool($0)"),
        ("failed", 1) => Cpp("!$0"),
        _ => return None,
    })
}

/// Lists. An iterator is the list from its place on.
fn list(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".size" | "range_size", 1) => Native(Func::Len, SIZE),
        ("size", 1) => Native(Func::Len, INT64),
        (".slice" | "$slice", 3) => Native(Func::Slice, Gives::Range),
        ("is_contained" | ".contains", 2) => Native(Func::Contains, BOOL),
        ("count", 2) => Native(Func::Count, INT64),
        ("is_sorted", 1) => Native(Func::IsSorted, BOOL),
        ("all_equal", 1) => Native(Func::AllEqual, BOOL),
        ("adjacent_find", 2) => Native(Func::FromRepeat, Gives::Range),
        ("$replace", 3) => Native(Func::Replace, Gives::Range),
        ("$remove", 2) => Native(Func::Remove, Gives::Range),
        (".empty", 1) => Cpp("$0.size() == 0"),
        (".front", 1) => Cpp("$0[0]"),
        (".back", 1) => Cpp("$0[$0.size() - 1]"),
        (".drop_front", 1) => Cpp("$0.drop_front(1)"),
        (".drop_back", 1) => Cpp("$0.drop_back(1)"),
        (".drop_front" | ".slice", 2) => Cpp("$slice($0, $1, $0.size() - $1)"),
        (".drop_back", 2) => Cpp("$slice($0, 0, $0.size() - $1)"),
        (".take_front", 2) => Cpp("$slice($0, 0, min<size_t>($1, $0.size()))"),
        (".take_back", 2) => Cpp("$0.drop_front($0.size() - min<size_t>($1, $0.size()))"),
        ("begin" | ".begin" | ".asArrayRef" | ".vec", 1) => Cpp("$range($0)"),
        (".getBlocks" | ".getOperations", 1) => Cpp("$0"),
        ("end" | ".end", 1) => Cpp("{}"),
        ("hasSingleElement" | ".hasOneBlock", 1) => Cpp("$0.size() == 1"),
        ("hasNItems", 2) => Cpp("$0.size() == unsigned($1)"),
        ("hasNItemsOrMore", 2) => Cpp("$0.size() >= unsigned($1)"),
        ("hasNItemsOrLess", 2) => Cpp("$0.size() <= unsigned($1)"),
        _ => return None,
    })
}

/// Builtin types.
pub(super) fn shaped(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getSignedness", 1) => Native(Func::Signedness, UNSIGNED),
        (".getWidth", 1) => Native(Func::BitWidth, UNSIGNED),
        (".getElementType", 1) => Native(Func::ElementType, TYPE),
        ("getElementTypeOrSelf", 1) => Native(Func::ElementTypeOrSelf, TYPE),
        (".getShape", 1) => Native(Func::Shape, Gives::List(&INT64)),
        (".hasRank", 1) => Native(Func::HasRank, BOOL),
        (".getNumElements", 1) => Native(Func::ElementCount, INT64),
        (".getScalableDims", 1) => Native(Func::ScalableDims, Gives::List(&BOOL)),
        (".getEncoding", 1) => Native(Func::Encoding, ATTR),
        (".getMemorySpace", 1) => Native(Func::MemorySpace, ATTR),
        (".getLayout", 1) => Native(Func::Layout, ATTR),
        (".getStrides", 1) => Native(Func::Strides, Gives::List(&INT64)),
        (".getInputs", 1) => Native(Func::Inputs, HANDLES),
        ("getFlattenedTypes", 1) => Native(Func::Flattened, HANDLES),
        (".setElementType", 2) => Native(Func::WithElementType, TYPE),
        (".clone", 2) => Native(Func::With, TYPE),
        ("OpTrait::util::getBroadcastedType", 2) => Native(Func::Broadcast, TYPE),
        ("verifyCompatibleShape", 2) => Native(Func::CompatibleShapes, BOOL),
        ("isOpaqueTypeWithName", 3) => Cpp("$0 == OpaqueType::get($1, $2)"),
        (".getRank", 1) => Native(Func::Rank, INT64),
        (".getDimSize", 2) => Cpp("$0.getShape()[unsigned($1)]"),
        ("ShapedType::isDynamic", 1) => Cpp("int64_t($0) == ShapedType::kDynamic"),
        ("ShapedType::isStatic", 1) => Cpp("int64_t($0) != ShapedType::kDynamic"),
        ("ShapedType::isDynamicShape", 1) => Cpp("is_contained($0, ShapedType::kDynamic)"),
        (".isDynamicDim", 2) => Cpp("ShapedType::isDynamic($0.getDimSize($1))"),
        (".getNumDynamicDims", 1) => Cpp("size_t(count($0.getShape(), ShapedType::kDynamic))"),
        (".hasStaticShape", 1) => Cpp("$0.hasRank() && !ShapedType::isDynamicShape($0.getShape())"),
        (".hasStaticShape", 2) => Cpp("$0.hasStaticShape() && $0.getShape() == $1"),
        (".getElementTypeBitWidth", 1) => Cpp("$0.getElementType().getWidth()"),
        (".isScalable", 1) => Cpp("is_contained($0.getScalableDims(), true)"),
        (".allDimsScalable", 1) => Cpp("$0.isScalable() && !is_contained($0.getScalableDims(), false)"),
        (".getNumScalableDims", 1) => Cpp("size_t(count($0.getScalableDims(), true))"),
        (".getMemorySpaceAsInt", 1) => {
            Cpp("$0.getMemorySpace() ? unsigned($0.getMemorySpace().getInt()) : 0")
        }
        (".isStrided", 1) => Cpp("$0.getStrides() != nullptr"),
        (".isLastDimUnitStride", 1) => {
            Cpp("$0.isStrided() && ($0.getRank() == 0 || $0.getStrides().back() == 1)")
        }
        (".getNumInputs", 1) => Cpp("unsigned($0.getInputs().size())"),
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
        (".scaleElementBitwidth", 2) => Native(Func::ScaleElement, TYPE),
        _ => return None,
    })
}

/// Builtin attributes and affine maps.
fn attribute(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getValue", 1) => Native(Func::Content, Gives::Wide),
        (".getAffineMap", 1) => Native(Func::AffineMap, Gives::Affine),
        (".get" | ".getAttr" | ".getAttrOfType" | ".getAs", 2) => Native(Func::Lookup, ATTR),
        (".hasAttr", 2) => Cpp("$0.getAttr($1) != nullptr"),
        (".isSplat", 1) => Cpp("isa<SplatElementsAttr>($0)"),
        (".getValues" | ".getAsRange" | ".getAsValueRange" | ".getSplatValue", 1) => Cpp("$0"),
        (".isIdentity", 1) => Cpp("$0.getAffineMap().isIdentity()"),
        (".isPermutation", 1) => Native(Func::IsPermutation, BOOL),
        (".isProjectedPermutation", 1) => Native(Func::IsProjection, BOOL),
        (".getNumDims", 1) => Native(Func::DimCount, UNSIGNED),
        (".getNumSymbols", 1) => Native(Func::SymbolCount, UNSIGNED),
        _ => return None,
    })
}

/// Ops, values, regions and blocks.
pub(super) fn entity(name: &str, arity: usize) -> Option<Rule> {
    Some(match (name, arity) {
        (".getOperands", 1) => Native(Func::Operands, HANDLES),
        (".getResults", 1) => Native(Func::Results, HANDLES),
        (".getRegions", 1) => Native(Func::Regions, HANDLES),
        (".getSuccessors", 1) => Native(Func::Successors, HANDLES),
        (".getArguments", 1) => Native(Func::Arguments, HANDLES),
        (".getParentOp", 1) => Native(Func::ParentOp, OP),
        (".getDefiningOp", 1) => Native(Func::DefiningOp, OP),
        (".getUsers" | ".getUses", 1) => Native(Func::Users, HANDLES),
        (".getName", 1) => Native(Func::Name, TEXT),
        (".getStringRef" | ".getOperation", 1) => Cpp("$0"),
        (".getNumOperands", 1) => Cpp("unsigned($0.getOperands().size())"),
        (".getNumResults", 1) => Cpp("unsigned($0.getResults().size())"),
        (".getNumRegions", 1) => Cpp("unsigned($0.getRegions().size())"),
        (".getNumSuccessors", 1) => Cpp("unsigned($0.getSuccessors().size())"),
        (".getNumArguments", 1) => Cpp("unsigned($0.getArguments().size())"),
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
        ("IntegerType::get", 2) => Native(Func::IntegerType, TYPE),
        ("VectorType::get", 3) => Native(Func::VectorType, TYPE),
        ("RankedTensorType::get", 3) => Native(Func::TensorType, TYPE),
        ("MemRefType::get", 4) => Native(Func::MemRefType, TYPE),
        ("ComplexType::get", 1) => Native(Func::ComplexType, TYPE),
        ("TupleType::get" | "Builder::getTupleType", 1) => Native(Func::TupleType, TYPE),
        ("FunctionType::get" | "Builder::getFunctionType", 2) => Native(Func::FunctionType, TYPE),
        ("OpaqueType::get", 2) => Native(Func::OpaqueType, TYPE),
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

        (
            "IntegerAttr::get"
            | "FloatAttr::get"
            | "Builder::getIntegerAttr"
            | "Builder::getFloatAttr"
            | "$number",
            2,
        ) => Native(Func::NumberAttr, ATTR),
        ("StringAttr::get" | "Builder::getStringAttr", 1) => Native(Func::StringAttr, ATTR),
        ("TypeAttr::get" | "ArrayAttr::get" | "Builder::getArrayAttr" | "$attr", 1) => {
            Native(Func::ToAttr, ATTR)
        }
        ("BoolAttr::get" | "Builder::getBoolAttr", 1) => Cpp("$attr(bool($0))"),
        (
            "Builder::getAffineMapArrayAttr"
            | "Builder::getStrArrayAttr"
            | "Builder::getTypeArrayAttr"
            | "Builder::getBoolArrayAttr",
            1,
        ) => Native(Func::ToAttr, ATTR),
        ("UnitAttr::get" | "Builder::getUnitAttr", 0) => Native(Func::UnitAttr, ATTR),
        ("UnknownLoc::get" | "Builder::getUnknownLoc", 0) => Native(Func::UnknownLoc, ATTR),
        ("DictionaryAttr::get", 0) => Native(Func::EmptyDictionary, ATTR),
        ("SymbolRefAttr::get" | "FlatSymbolRefAttr::get", 1) => Native(Func::SymbolRefAttr, ATTR),
        ("$arrayOf", 2) => Native(Func::NumbersAttr, ATTR),
        ("DenseArrayAttr::get", 2) => Native(Func::DenseArrayAttr, ATTR),
        ("DenseElementsAttr::get" | "DenseIntElementsAttr::get" | "DenseFPElementsAttr::get", 2) => {
            Native(Func::DenseElementsAttr, ATTR)
        }
        ("AffineMap::getMultiDimIdentityMap" | "Builder::getMultiDimIdentityMap", 1) => {
            Native(Func::IdentityMap, Gives::Affine)
        }
        ("AffineMapAttr::get", 1) => Cpp("AffineMapAttr($0)"),
        ("StringAttr::get", 0) => Cpp("StringAttr::get(\"\")"),
        ("Builder::getZeroAttr", 1) => {
            Cpp("isa<VectorType, RankedTensorType>($0) ? DenseElementsAttr::get($0, 0) : $number($0, 0)")
        }
        ("Builder::getIndexAttr", 1) => Cpp("IntegerAttr::get(IndexType::get(), $0)"),
        ("Builder::getI8IntegerAttr", 1) => Cpp("IntegerAttr::get(I8Type::get(), $0)"),
        ("Builder::getI16IntegerAttr", 1) => Cpp("IntegerAttr::get(I16Type::get(), $0)"),
        ("Builder::getI32IntegerAttr", 1) => Cpp("IntegerAttr::get(I32Type::get(), $0)"),
        ("Builder::getI64IntegerAttr", 1) => Cpp("IntegerAttr::get(I64Type::get(), $0)"),
        ("Builder::getF16FloatAttr", 1) => Cpp("FloatAttr::get(F16Type::get(), float($0))"),
        ("Builder::getF32FloatAttr", 1) => Cpp("FloatAttr::get(F32Type::get(), float($0))"),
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
