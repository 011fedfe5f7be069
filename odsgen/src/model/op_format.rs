//! The declarative syntax of an op, as steps that one interpreter both parses and prints by.

use super::{Deduction, DefRef, HookId, Part};

/// A checked `assemblyFormat`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct OpFormat {
    /// The syntax after the op's name.
    pub steps: Vec<Step>,
    /// How the types that are not written are found. Each depends only on written and earlier ones.
    pub deductions: Vec<(Part, Deduction)>,
    /// Whether the result types come from the `InferResultTypes` hook.
    pub infers_results: bool,
    /// The slots that `prop-dict` shows, or else `attr-dict`, sorted by name.
    pub listed: Vec<usize>,
    /// Whether it has `prop-dict`.
    pub has_prop_dict: bool,
    /// Whether it shows a property whose syntax is a hook.
    pub has_hooked_slots: bool,
    /// The directives that [`Step::Custom`] refers to.
    pub directives: Vec<FormatDirective>,
}

/// One step of an [`OpFormat`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Prints a space.
    Space,
    /// Prints a line break.
    Newline,
    /// A keyword or punctuation.
    Token(String),
    /// A piece of the op. An attribute of known kind has its short form.
    Plain(Item),
    /// The attribute in this slot, in full.
    Qualified(usize),
    /// The type of one operand or result, without the name of the `TypeDef` that it must be of.
    Stripped(Item, DefRef),
    /// A step that is skipped unless the text starts with it.
    Maybe(Box<Step>),
    /// The types of an operand group that is already parsed, and no more of them than it has operands.
    Counted(usize),
    /// Two lists of types, as a function type.
    Signature(Item, Item),
    /// Sets the unit attribute or property in this slot, and prints nothing.
    Flag(usize),
    /// A position in [`OpFormat::directives`], and the arguments.
    Custom(usize, Vec<Argument>),
    /// An optional group.
    Group(Branches),
    /// Clauses in any order, each with a keyword or punctuation at its start.
    Oilist(Vec<Clause>),
    /// All that follows may be absent, and what comes first could be mistaken for the next op.
    MayEnd,
}

/// A piece of an op that a format can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    /// An operand group.
    Operand(usize),
    /// The types of an operand group.
    OperandType(usize),
    /// The types of a result group.
    ResultType(usize),
    /// An attribute or property.
    Slot(usize),
    /// A region group.
    Region(usize),
    /// A successor group.
    Successor(usize),
    /// `operands`
    Operands,
    /// `type(operands)`
    OperandTypes,
    /// `type(results)`
    ResultTypes,
    /// `regions`
    Regions,
    /// `successors`
    Successors,
    /// `attr-dict`
    AttrDict,
    /// `attr-dict-with-keyword`
    KeywordAttrDict,
    /// `prop-dict`
    PropDict,
}

/// An optional group.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Branches {
    /// The first branch, and what it is printed for.
    pub then: Clause,
    /// The second branch.
    pub otherwise: Vec<Step>,
    /// Whether the first branch is instead printed when its anchors are all absent.
    pub inverted: bool,
    /// Whether its first literal may also be the start of what comes in its place.
    pub ambiguous: bool,
}

/// Steps that are printed if any of the anchors is present.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    /// The pieces of the op that decide.
    pub anchors: Vec<Item>,
    /// The syntax.
    pub steps: Vec<Step>,
}

/// An argument of a custom directive.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// What the directive parses.
    Bind(Item),
    /// What was parsed before.
    Ref(Item),
    /// A string of the format.
    Text(String),
}

/// Where a custom directive is implemented.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FormatDirective {
    /// By the runtime's type of this name.
    Builtin(&'static str),
    /// By a `CustomDirective` hook.
    Hook(HookId),
}

impl Step {
    /// Whether it writes a slot in the slot's own syntax.
    pub fn shows(&self, slot: usize) -> bool {
        let any = |steps: &[Step]| steps.iter().any(|step| step.shows(slot));
        match self {
            Self::Plain(Item::Slot(shown)) | Self::Qualified(shown) => *shown == slot,
            Self::Maybe(step) => step.shows(slot),
            Self::Group(branches) => any(&branches.then.steps) || any(&branches.otherwise),
            Self::Oilist(clauses) => clauses.iter().any(|clause| any(&clause.steps)),
            _ => false,
        }
    }
}
