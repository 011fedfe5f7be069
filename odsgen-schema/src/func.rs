//! The builtin functions of expressions.

use crate::{CppScalar, Operator};

plain! {
    /// A function that [`Expr::Call`](crate::Expr::Call) applies. The compiler's table gives the C++ name of each.
    #[expect(missing_docs, reason = "the table says what each means")]
    pub enum Func {
        // Any values.
        Eq, Ne, Present,
        // Numbers.
        Compute(operator: Operator, ty: CppScalar), Convert(from: CppScalar, to: CppScalar), Negate, IsNegative, Simplest,
        // `APInt`.
        Bits(operator: Operator, is_signed: bool), Resize(is_signed: bool), Signed, Unsigned, ActiveBits, OneBits,
        // Lists.
        Len, At, Slice, Contains, Count, IsSorted, AllEqual, FromRepeat, Repeat, Replace, Remove,
        // Attributes.
        Plain, Content, Parameter, Lookup, AffineMap, IsIdentity, IsPermutation, IsProjection, DimCount, SymbolCount,
        // Ops, values, regions and blocks.
        Part, SlotOrDefault, Operands, Results, Regions, Successors, Arguments, ParentOp, DefiningOp, Users, Name,
        // Types.
        TypeOf, ClassOf, Signedness, BitWidth, ElementType, ElementTypeOrSelf, Shape, Rank, HasRank, ElementCount, ScalableDims,
        Encoding, MemorySpace, Layout, Strides, Inputs, Flattened, With, WithElementType, ScaleElement, Broadcast,
        CompatibleShapes,
        // Constructors.
        IntegerType, VectorType, TensorType, MemRefType, ComplexType, TupleType, FunctionType, OpaqueType,
        ToAttr, StringAttr, NumberAttr, NumbersAttr, UnitAttr, UnknownLoc, EmptyDictionary, SymbolRefAttr, DenseArrayAttr,
        DenseElementsAttr, IdentityMap,
    }
}
