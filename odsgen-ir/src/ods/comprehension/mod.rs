//! Ops that are defined by a tensor comprehension: the descriptor, and all that follows from it.

mod body;
mod maps;
mod syntax;
mod verify;

use std::cmp::Ordering;

pub(crate) use body::complete;
pub use body::rebuild_body;
pub use maps::{defined_maps, loop_kinds, operand_maps};
pub(crate) use syntax::forget_cached_maps;

use super::op_hooks::Syntax;
use super::{OpDef, OpHooks};
use crate::interfaces::LoopKind;
use crate::{AffineOp, Attr, Context, Op, Type, Value};

/// The mathematics of one structured op.
pub struct Comprehension {
    /// Its operands: the inputs, then one output for each of [`Self::yields`].
    pub tensors: &'static [Tensor],
    /// Its loops, unless its tensors have any rank.
    pub loops: &'static [LoopKind],
    /// What its block computes. Values are numbered through the tensors' elements and then the steps.
    pub steps: &'static [Step],
    /// The value for each output.
    pub yields: &'static [usize],
    /// The op that ends its block.
    pub terminator: &'static str,
    /// The slot that can give its tensors other maps.
    pub maps_slot: Option<usize>,
    /// Whether a block that is written out must compute the same, casts and the order of operands aside.
    pub has_fixed_body: bool,
}

/// An operand of a [`Comprehension`].
pub struct Tensor {
    /// Its name in the definition.
    pub name: &'static str,
    /// The type of its elements.
    pub element: Element,
    /// Which element each point of the loop nest takes.
    pub access: Access,
    /// The dimensions whose size is a number, with that number.
    pub sizes: &'static [(usize, i64)],
    /// Whether [`Comprehension::maps_slot`] may give it another map.
    pub is_remappable: bool,
}

/// A type in a [`Comprehension`].
#[derive(Clone, Copy)]
pub enum Element {
    /// This one.
    Fixed(Type),
    /// That of the elements of the tensor at this position.
    Of(usize),
}

/// How a [`Tensor`] is indexed.
pub enum Access {
    /// It is no tensor, but one value.
    Scalar,
    /// By every loop in order, whatever its rank.
    Everywhere,
    /// By one expression for each dimension.
    At(&'static [Index]),
}

/// An affine function of the loops, whose coefficients may be attributes.
pub enum Index {
    /// The position in a loop.
    Loop(u32),
    /// A number.
    Constant(i64),
    /// The integer in a slot, or the one at this position in it.
    Attr(usize, usize),
    /// An operator and its operands.
    Binary(AffineOp, &'static Index, &'static Index),
}

/// One application of a scalar function.
pub struct Step {
    /// The function, or one for each case of the enum in [`Self::chooser`].
    pub functions: &'static [&'static Function],
    /// The slot that chooses among the functions.
    pub chooser: Option<usize>,
    /// The numbers of its arguments.
    pub arguments: &'static [usize],
    /// The type of its result.
    pub ty: Element,
}

/// A function of scalars, which is a different op for each kind of type.
pub struct Function {
    /// Its name in definitions.
    pub name: &'static str,
    /// Its ops, of which the first that fits is taken.
    pub forms: &'static [Form],
}

/// One op that stands for a [`Function`].
pub struct Form {
    /// The name of the op.
    pub op: &'static str,
    /// What the last argument must be.
    pub from: Kind,
    /// For a cast, what the result must be.
    pub to: Option<Kind>,
    /// For a cast, how the argument's width must compare with the result's.
    pub widths: Option<Ordering>,
    /// An `i64` attribute that the op is given.
    pub attribute: Option<(&'static str, i64)>,
}

/// The short forms in which generated code declares one.
#[doc(hidden)]
impl Form {
    pub const fn new(op: &'static str, from: Kind) -> Self {
        Self { op, from, to: None, widths: None, attribute: None }
    }

    pub const fn to(self, kind: Kind) -> Self {
        Self { to: Some(kind), ..self }
    }

    pub const fn widths(self, order: Ordering) -> Self {
        Self { widths: Some(order), ..self }
    }

    pub const fn attribute(self, name: &'static str, value: i64) -> Self {
        Self { attribute: Some((name, value)), ..self }
    }
}

/// A kind of scalar type.
#[derive(Clone, Copy)]
pub enum Kind {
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

impl OpHooks {
    /// The hooks of every op that has a [`Comprehension`].
    pub const COMPREHENSION: Self = Self {
        verify: Some(verify::verify),
        syntax: Some(Syntax {
            parse: syntax::parse,
            print: syntax::print,
            can_print: body::has_defined_body,
        }),
        ..Self::NONE
    };
}

/// A fault, worded to follow the op's name.
type Checked<T = ()> = Result<T, String>;

/// An op with a comprehension, which need not have been made yet.
#[derive(Clone, Copy)]
struct Applied<'c> {
    ctx: &'c Context,
    def: &'static OpDef,
    math: &'static Comprehension,
    operands: &'c [Value],
    slots: &'c [Option<Attr>],
}

impl<'c> Applied<'c> {
    #[track_caller]
    fn new(
        ctx: &'c Context,
        def: Option<&'static OpDef>,
        operands: &'c [Value],
        slots: &'c [Option<Attr>],
    ) -> Self {
        let (def, math) =
            def.and_then(|def| Some((def, def.comprehension?))).expect("the op has a comprehension");
        Self { ctx, def, math, operands, slots }
    }

    #[track_caller]
    fn of(ctx: &'c Context, op: Op) -> Self {
        Self::new(ctx, op.def(ctx), op.operands(ctx), op.slots(ctx))
    }

    fn attr(self, slot: usize) -> Option<Attr> {
        self.slots.get(slot).copied().flatten().or_else(|| self.def.attributes[slot].default(self.ctx))
    }
}

impl Comprehension {
    pub(crate) fn inputs(&self) -> usize {
        self.tensors.len() - self.yields.len()
    }
}
