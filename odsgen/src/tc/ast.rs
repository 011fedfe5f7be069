//! The syntax tree of a `.tc` file. Every `&str` is a slice of the file, and so is a place too.

use crate::model::IndexOp;

/// One op.
pub struct Def<'s> {
    /// The name in `ods_def<..>`.
    pub class: Option<&'s str>,
    pub interfaces: Vec<&'s str>,
    pub name: &'s str,
    pub inputs: Vec<Operand<'s>>,
    pub outputs: Vec<Operand<'s>>,
    pub attrs: Vec<Attr<'s>>,
    /// The indices whose loops come first, in this order.
    pub loops: Vec<&'s str>,
    pub doc: &'s str,
    pub statements: Vec<Statement<'s>>,
    /// The text from `def` up to the doc string, and that of the braces.
    pub text: [&'s str; 2],
}

/// `name: element(extents)`, or `name: element` for a scalar.
pub struct Operand<'s> {
    pub name: &'s str,
    pub element: &'s str,
    pub extents: Option<Vec<Expr<'s>>>,
}

/// `name?: type = default`
pub struct Attr<'s> {
    pub name: &'s str,
    pub is_optional: bool,
    /// The `5x6x` of a vector.
    pub shape: Vec<i64>,
    pub element: &'s str,
    /// The `(A, B)` of `maps`.
    pub tensors: Option<Vec<&'s str>>,
    /// Whether `[]` follows.
    pub is_array: bool,
    /// The whole type.
    pub ty: &'s str,
    pub default: Option<Given<'s>>,
}

/// The default of an attribute: one word or number, or several in brackets.
pub struct Given<'s> {
    pub values: Vec<&'s str>,
    pub is_list: bool,
    pub text: &'s str,
}

impl Given<'_> {
    /// The text without any line ends and comments.
    pub fn on_one_line(&self) -> String {
        let values = self.values.join(", ");
        if self.is_list { format!("[{values}]") } else { values }
    }
}

/// `target = value;`
pub struct Statement<'s> {
    pub target: Expr<'s>,
    pub value: Expr<'s>,
}

/// An index, an extent or a scalar value. They share one grammar, so that the checker can say what is amiss.
pub struct Expr<'s> {
    pub kind: Kind<'s>,
    pub text: &'s str,
    /// How many levels of the tree lie below it.
    pub height: usize,
}

pub enum Kind<'s> {
    Name,
    Number(i64),
    /// `*`, for all dimensions.
    Star,
    /// `name[1, 2]`
    Subscript(&'s str, Vec<i64>),
    /// `name<angled>(arguments)`: a function or a tensor.
    Call {
        name: &'s str,
        angled: Vec<&'s str>,
        arguments: Vec<Expr<'s>>,
    },
    Negated(Box<Expr<'s>>),
    Binary(Operator, Box<[Expr<'s>; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Minus,
    Other(IndexOp),
}

/// Whether a list of extents or indices is just `*`.
pub fn is_star(list: &[Expr]) -> bool {
    matches!(list, [Expr { kind: Kind::Star, .. }])
}
