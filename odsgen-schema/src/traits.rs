//! The traits that the verifier checks, and the effects that an op lists.

use crate::{Part, host};

hosted! {
    trait_types:

    hosted_enums! {
        /// A trait that says what a valid op looks like.
        pub enum Trait {
            /// One of MLIR's that takes no argument.
            Builtin(it: BuiltinTrait),
            /// Its parent is one of these.
            HasParent(parents: host::List<OpClass>),
            /// Its blocks end with this op, which the syntax may leave out.
            ImplicitTerminator(terminator: OpClass),
            /// These parts have one type.
            SameTypes(parts: host::List<Part>),
            /// A predicate on the op holds.
            Predicate(constraint: host::Constraint),
            /// A trait of the dialect's own: its name, its template arguments, and its hook.
            Native(name: host::Text, arguments: host::Text, check: host::TraitCheck),
        }

        /// An op that a trait names.
        pub enum OpClass {
            /// By its name in the IR.
            Op(name: host::Text),
            /// By the C++ name of its class, or of an interface, as written in a file that does not define it.
            Cpp(name: host::Text),
        }
    }

    hosted_structs! {
        /// An effect on memory that a definition lists.
        pub struct ListedEffect {
            /// What it does.
            pub kind: EffectKind,
            /// What it acts on, if that is known.
            pub on: Option<Part>,
            /// The C++ class of its resource, without namespaces.
            pub resource: host::Text,
            /// Its place in the order of the op's effects.
            pub stage: i64,
            /// Whether it touches all of what it acts on.
            pub is_full: bool,
        }
    }
}

plain! {
    /// A trait without arguments that the verifier checks. Each has the name of MLIR's.
    pub enum BuiltinTrait {
        /// Vector and tensor operands and results are all of one kind and shape, and a result is one if an operand is.
        Elementwise,
        /// It has one region, of one block.
        InParallelOpInterface,
        /// It has one result, a pointer of the same kind as an operand.
        MemorySpaceCastOpInterface,
        /// The entry blocks of its regions have no arguments.
        NoRegionArguments,
        /// Its operands are floats, or vectors or tensors of them.
        OperandsAreFloatLike,
        /// Its operands are signless integers or indices, or vectors or tensors of them.
        OperandsAreSignlessIntegerLike,
        /// Its results are `i1`, or vectors or tensors of it.
        ResultsAreBoolLike,
        /// Its results are floats, or vectors or tensors of them.
        ResultsAreFloatLike,
        /// Its results are signless integers or indices, or vectors or tensors of them.
        ResultsAreSignlessIntegerLike,
        /// Its results have the shape to which its operands broadcast.
        ResultsBroadcastableShape,
        /// Operands and results have one element type.
        SameOperandsAndResultElementType,
        /// Ranked operands and results have one rank.
        SameOperandsAndResultRank,
        /// Operands and results have compatible shapes.
        SameOperandsAndResultShape,
        /// Operands and results have one type, but for dynamic extents.
        SameOperandsAndResultType,
        /// Operands have one element type.
        SameOperandsElementType,
        /// Operands have compatible shapes.
        SameOperandsShape,
        /// Operands have one type.
        SameTypeOperands,
        /// It has one result, an `index`.
        ShapedDimOpInterface,
        /// It has one result.
        SubsetExtractionOpInterface,
        /// It either extracts or inserts.
        SubsetOpInterface,
        /// Its regions have at most one block.
        SingleBlock,
        /// It has a name and a visibility, and stands in a symbol table.
        Symbol,
    }

    /// What an effect on memory does.
    pub enum EffectKind {
        /// Makes memory available.
        Allocate,
        /// Gives memory back.
        Free,
        /// Depends on what memory holds.
        Read,
        /// Changes what memory holds.
        Write,
    }
}
