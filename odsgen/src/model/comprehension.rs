//! The model of an op's tensor comprehension. It follows `odsgen_ir::ods::comprehension`.

use std::cmp::Ordering;

/// The mathematics of an op that a `.tc` file defines.
#[derive(Debug, Default)]
pub struct Comprehension {
    /// Its operands: the inputs, then one output for each of [`Self::yields`].
    pub tensors: Vec<Tensor>,
    /// Its loops, outermost first.
    pub loops: Vec<Loop>,
    /// What its block computes. Values are numbered through the tensors' elements and then the steps.
    pub steps: Vec<ScalarStep>,
    /// The value for each output.
    pub yields: Vec<usize>,
    /// The op that ends its block.
    pub terminator: String,
    /// The slot that can give its tensors other maps.
    pub maps_slot: Option<usize>,
    /// Whether a block that is written out must compute the same.
    pub has_fixed_body: bool,
}

impl Comprehension {
    /// The inputs and the outputs.
    pub fn inputs_and_outputs(&self) -> (&[Tensor], &[Tensor]) {
        self.tensors.split_at(self.tensors.len() - self.yields.len())
    }
}

/// A loop of a [`Comprehension`].
#[derive(Debug)]
pub struct Loop {
    /// The name of its index.
    pub name: String,
    /// Whether several of its iterations may write one element.
    pub is_reduction: bool,
}

/// An operand of a [`Comprehension`].
#[derive(Debug)]
pub struct Tensor {
    /// Its name as written.
    pub name: String,
    /// The name of its accessor.
    pub rust_name: String,
    /// The type of its elements.
    pub element: ElementType,
    /// Which element each point of the loop nest takes.
    pub access: Access,
    /// The dimensions whose size is a number, with that number.
    pub sizes: Vec<(usize, i64)>,
    /// Whether [`Comprehension::maps_slot`] may give it another map.
    pub is_remappable: bool,
}

/// A type in a [`Comprehension`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ElementType {
    /// This one.
    Fixed(ScalarType),
    /// That of the elements of the tensor at this position.
    Of(usize),
}

/// A builtin type that a comprehension can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ScalarType {
    /// As IR spells it, such as `f32`.
    pub name: &'static str,
    /// The narrowest kind that it is of.
    pub kind: ScalarKind,
    /// Its bits.
    pub width: u32,
}

/// A kind of scalar type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

/// How a [`Tensor`] is indexed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Access {
    /// It is no tensor, but one value.
    Scalar,
    /// By every loop in order, whatever its rank.
    Everywhere,
    /// By one expression for each dimension.
    At(Vec<Index>),
}

/// An affine function of the loops, whose coefficients may be attributes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Index {
    /// The position in a loop.
    Loop(usize),
    /// A number.
    Constant(i64),
    /// The integer in a slot, or the one at this position in it.
    Attr(usize, usize),
    /// An operator and its operands.
    Binary(IndexOp, Box<[Index; 2]>),
}

/// An operator of an [`Index`]. Subtraction is addition of a multiple of -1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

/// One application of a [`ScalarFunction`].
#[derive(Debug)]
pub struct ScalarStep {
    /// Positions in [`Model::functions`](super::Model::functions): one, or one for each case of the chooser.
    pub functions: Vec<usize>,
    /// The slot of the enum that chooses among the functions.
    pub chooser: Option<usize>,
    /// The numbers of its arguments.
    pub arguments: Vec<usize>,
    /// The type of its result.
    pub ty: ElementType,
}

/// A function of scalars, which is a different op for each kind of type.
#[derive(Debug, Clone)]
pub struct ScalarFunction {
    /// Its name in definitions.
    pub name: String,
    /// Its ops, of which the first that fits is taken.
    pub forms: Vec<ScalarForm>,
}

/// One op that stands for a [`ScalarFunction`].
#[derive(Debug, Clone)]
pub struct ScalarForm {
    /// The name of the op.
    pub op: String,
    /// What the last argument must be.
    pub from: ScalarKind,
    /// For a cast, what the result must be.
    pub to: Option<ScalarKind>,
    /// For a cast, how the argument's width must compare with the result's.
    pub widths: Option<Ordering>,
    /// An `i64` attribute that the op is given.
    pub attribute: Option<(String, i64)>,
}
