//! The mathematics of the ops that `.tc` files define.

use crate::{CommonType, host};

hosted! {
    comprehension_types:

    sparse_structs! {
        /// The mathematics of one structured op.
        pub struct Comprehension {
            /// Its operands: the inputs, then one output for each of [`Self::yields`].
            pub tensors: host::List<Tensor>,
            /// Its loops, unless its tensors have any rank.
            pub loops: host::List<LoopKind>,
            /// What its block computes. Values are numbered through the tensors' elements and then the steps.
            pub steps: host::List<ScalarStep>,
            /// The value for each output.
            pub yields: host::List<usize>,
            /// The op that ends its block.
            pub terminator: host::Text,
            /// The attribute in which MLIR caches its maps.
            pub cached_maps: host::Text,
            /// The slot that can give its tensors other maps.
            pub maps_slot: Option<usize>,
            /// Whether a block that is written out must compute the same, casts and the order of operands aside.
            pub has_fixed_body: bool,
        }
    }

    hosted_structs! {
        /// An operand of a [`Comprehension`].
        pub struct Tensor {
            /// Its name in the definition.
            pub name: host::Text,
            /// The type of its elements.
            pub element: ElementType,
            /// Which element each point of the loop nest takes.
            pub access: Access,
            /// The dimensions whose size is a number, with that number.
            pub sizes: host::List<(usize, i64)>,
            /// Whether [`Comprehension::maps_slot`] may give it another map.
            pub is_remappable: bool,
        }

        /// One application of a scalar function.
        pub struct ScalarStep {
            /// The function, or one for each case of the enum in [`Self::chooser`].
            pub functions: host::List<host::ScalarFunction>,
            /// The slot that chooses among the functions.
            pub chooser: Option<usize>,
            /// The numbers of its arguments.
            pub arguments: host::List<usize>,
            /// The type of its result.
            pub ty: ElementType,
        }

        /// A function of scalars, which is a different op for each kind of type.
        pub struct ScalarFunction {
            /// Its name in definitions.
            pub name: host::Text,
            /// Its ops, of which the first that fits is taken.
            pub forms: host::List<ScalarForm>,
        }

        /// One op that stands for a [`ScalarFunction`].
        pub struct ScalarForm {
            /// The name of the op.
            pub op: host::Text,
            /// What the last argument must be, or the result if there is no argument.
            pub from: ScalarKind,
            /// For a cast, what the result must be.
            pub to: Option<ScalarKind>,
            /// For a cast, how the argument's width must compare with the result's.
            pub widths: Option<Widths>,
            /// An `i64` attribute that the op is given.
            pub attribute: Option<(host::Text, i64)>,
            /// A float attribute of the result's type, with the bits of an `f64`.
            pub constant: Option<(host::Text, u64)>,
            /// For a cast to a complex type, whose op joins two parts: the ops that take them from a complex argument,
            /// or the one that makes the imaginary part of a real one from [`Self::constant`].
            pub parts: host::List<host::Text>,
        }
    }

    hosted_enums! {
        /// How a [`Tensor`] is indexed.
        pub enum Access {
            /// It is no tensor, but one value.
            Scalar,
            /// By every loop in order, whatever its rank.
            Everywhere,
            /// By one expression for each dimension.
            At(indices: host::List<Index>),
        }

        /// An affine function of the loops, whose coefficients may be attributes.
        pub enum Index {
            /// The position in a loop.
            Loop(position: usize),
            /// A number.
            Constant(value: i64),
            /// The integer in a slot, or the one at this position in it.
            Attr(slot: usize, position: usize),
            /// An operator and its operands.
            Binary(op: IndexOp, operands: host::Ref<[Index; 2]>),
        }
    }

    hosted_impls! {
        impl Comprehension {
            /// The number of its inputs.
            pub fn inputs(&self) -> usize {
                self.tensors.len() - self.yields.len()
            }

            /// The inputs and the outputs.
            pub fn inputs_and_outputs(&self) -> (&[Tensor], &[Tensor]) {
                self.tensors.split_at(self.inputs())
            }
        }
    }
}

plain! {
    /// A type in a [`Comprehension`].
    pub enum ElementType {
        /// This one.
        Fixed(ty: CommonType),
        /// That of the elements of the tensor at this position.
        Of(tensor: usize),
    }

    /// A kind of scalar type.
    pub enum ScalarKind {
        /// Any type.
        Any,
        /// `i1`
        Bool,
        /// A signless integer, even `i1`.
        Integer,
        /// `index`
        Index,
        /// A float.
        Float,
        /// A complex number.
        Complex,
    }

    /// How the iterations of one loop of a structured op relate.
    pub enum LoopKind {
        /// Each gives other elements of the outputs.
        Parallel,
        /// They combine into the same elements.
        Reduction,
    }

    /// An operator of an [`Index`]. Subtraction is addition of a multiple of -1.
    pub enum IndexOp {
        /// `+`
        Add,
        /// `*`
        Mul,
        /// `mod`
        Mod,
        /// `floordiv`
        FloorDiv,
        /// `ceildiv`
        CeilDiv,
    }

    /// How the width of a cast's argument compares with that of its result.
    pub enum Widths {
        /// The result is wider.
        Less,
        /// They are equal.
        Equal,
        /// The result is narrower.
        Greater,
    }
}

impl Widths {
    /// How the width of an argument compares with that of a result.
    pub fn of<T: Ord>(from: T, to: T) -> Self {
        match from.cmp(&to) {
            std::cmp::Ordering::Less => Self::Less,
            std::cmp::Ordering::Equal => Self::Equal,
            std::cmp::Ordering::Greater => Self::Greater,
        }
    }
}
