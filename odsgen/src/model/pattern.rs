//! Declarative rewrite rules.

use super::{ConstraintId, Expr, HookId, Part};

/// A `Pattern` record, as the steps that the runtime takes.
#[derive(Debug)]
pub struct Rule {
    /// The name of its record, or else where it is written.
    pub name: String,
    /// The name of its static.
    pub rust_name: String,
    /// Where it is defined, as `File.td:line`.
    pub origin: String,
    /// The name of the op that it replaces.
    pub root: String,
    /// Its priority among the rules for that op.
    pub benefit: i32,
    /// Whether registering the dialect makes it part of canonicalisation.
    pub is_canonical: bool,
    /// The steps that decide whether it applies, then those that change the IR.
    pub steps: Vec<RuleStep>,
    /// How many of the steps are of the first kind.
    pub matching: usize,
}

/// Names what a step gave: 0 is the root, and the steps of a rule count on from 1.
pub type Place = usize;

/// The model of `odsgen_ir::rewrite::Step`, whose variants these follow.
#[derive(Debug)]
pub enum RuleStep {
    /// A part of an op.
    Part(Place, Part),
    /// All results of an op.
    Results(Place),
    /// The op that defines a value, if it has this name or the name is empty.
    Definition(Place, String),
    /// The attribute of a constant value.
    Constant(Place),
    /// Requires a list of this length.
    Sized(Place, usize),
    /// An element of a list.
    Element(Place, usize),
    /// Lets two values change places.
    Either(Place, Place),
    /// Requires two things to be equal.
    Equal(Place, Place),
    /// Requires a constraint to hold.
    Meets(Place, ConstraintId),
    /// Requires a truth.
    IsTrue(Place),
    /// A list.
    List(Vec<Place>),
    /// An expression, with its subject and its variables.
    Evaluate(Expr, Place, Vec<Place>),
    /// Native code, with its arguments.
    Call(Native, Vec<Place>),
    /// Sets the location of new ops, with a name or metadata unless that is empty.
    Locate(String, Vec<Place>),
    /// Makes the op with this name.
    Create(String, Vec<(Part, Place)>),
    /// Replaces the root by these values.
    Replace(Vec<Place>),
}

/// Code that a rule calls.
#[derive(Debug)]
pub enum Native {
    /// A `NativeCall` that the user writes.
    Hook(HookId),
    /// A Rust closure whose parameters have their types, and what it gives.
    Closure(String, Answer),
}

/// What the closure of a [`Native`] gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// Nothing.
    Unit,
    /// Something that converts to a `Bound`.
    Any,
    /// An `Option` of this many things, as a tuple unless there is one.
    Matched(usize),
}
