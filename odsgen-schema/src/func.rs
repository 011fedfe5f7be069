//! The builtin functions of expressions.

plain! {
    /// A function that [`Expr::Call`](crate::Expr::Call) applies. The compiler's table gives the C++ name of each.
    #[expect(missing_docs, reason = "the table says what each means")]
    pub enum Func {
        // Numbers.
        Eq, Ne, Lt, Le, Gt, Ge, Add, Sub, Mul, Div, Rem, BitOr, BitXor, BitAnd, Shl, Shr, Signed, Unsigned, IsPowerOfTwo,
        // Lists.
        Len, At, Slice, Contains, Count, IsSorted, AllEqual, FromRepeat, Repeat, Replace, Remove,
        // Attributes.
        Plain, Content, Parameter, Lookup, IsIdentity, IsPermutation, IsProjection, DimCount, SymbolCount,
        // Ops, values, regions and blocks.
        Part, Operands, Results, Regions, Successors, Arguments, ParentOp, DefiningOp, Users, Name,
        // Types.
        TypeOf, ClassOf, Signedness, BitWidth, ElementType, ElementTypeOrSelf, Shape, HasRank, ElementCount, ScalableDims,
        Encoding, MemorySpace, Layout, Strides, Inputs, Flattened, With, WithElementType, ScaleElement, Broadcast,
        CompatibleShapes,
        // Constructors.
        IntegerType, VectorType, TensorType, MemRefType, ComplexType, TupleType, FunctionType, OpaqueType,
        ToAttr, NumberAttr, NumbersAttr, UnitAttr, UnknownLoc, EmptyDictionary, SymbolRefAttr, DenseArrayAttr,
        DenseElementsAttr, IdentityMap,
    }
}
