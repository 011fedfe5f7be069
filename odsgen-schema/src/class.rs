//! The classes that `isa<>` asks for.

use crate::{CommonType, Flags, host};

hosted! {
    class_types:

    hosted_enums! {
        /// A class of types, attributes, values or ops.
        pub enum Class {
            /// The generated type or attribute with this dialect and this qualified C++ class.
            Def(dialect: host::Text, cpp_name: host::Text),
            /// The op with this name.
            Op(name: host::Text),
            /// The ops that have these traits.
            Flag(flags: Flags),
            /// What implements the interface with this C++ name.
            Interface(cpp_name: host::Text),
            /// The same, in a dialect whose C++ may attach the interface to what does not declare it.
            OpenInterface(cpp_name: host::Text),
            /// The types and attributes that have the trait with this C++ name.
            Trait(cpp_name: host::Text),
            /// A class of MLIR's own.
            Builtin(class: BuiltinClass),
        }
    }
}

plain! {
    /// A class that needs no definition.
    #[expect(missing_docs, reason = "each is named after its C++ class")]
    pub enum BuiltinClass {
        BlockArgument,
        OpResult,

        Integer,
        Float,
        Complex,
        Tuple,
        Function,
        Vector,
        FixedVector,
        ScalableVector,
        Tensor,
        RankedTensor,
        UnrankedTensor,
        AnyMemRef,
        MemRef,
        UnrankedMemRef,
        Shaped,
        OpaqueType,
        VectorElement,
        MemRefElement,
        PointerLike,
        ValueSemantics,

        UnitAttr,
        BoolAttr,
        IntegerAttr,
        FloatAttr,
        StringAttr,
        TypeAttr,
        ArrayAttr,
        DictionaryAttr,
        SymbolRefAttr,
        FlatSymbolRefAttr,
        AffineMapAttr,
        IntegerSetAttr,
        StridedAttr,
        LayoutAttr,
        DenseArray,
        DenseArrayOf(element: CommonType),
        Elements,
        DenseElements,
        DenseNumbers,
        DenseIntegers,
        DenseFloats,
        DenseStrings,
        Splat,
        DenseResource,
        SparseElements,
        DistinctAttr,
        Location,
        UnknownLoc,
        FusedLoc,
        FileLoc,
        NameLoc,
        CallSiteLoc,
        /// Has no members: such a location holds a C++ pointer.
        OpaqueLoc,
        TypedAttr,
        OpaqueAttr,
    }
}
