//! The syntax tree of a C++ expression. Names borrow from the text, which gives their positions.

use crate::model::{CppScalar, Operator};

/// An expression.
#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Node<'s> {
    /// An integer or a character. One of type `uint64_t` is kept as its bits.
    Int(i64, CppScalar),
    Float(f64, CppScalar),
    Str(String),
    /// `$name`, without the `$`.
    Placeholder(&'s str),
    Name(Path<'s>),
    /// `{a, b}`
    List(Vec<Node<'s>>),
    /// `f(a, b)`; also `T{a, b}`, whose one argument is a list, and the cast `(T)a`.
    Call(Box<Node<'s>>, Vec<Node<'s>>),
    /// `a.b` or `a->b`
    Member(Box<Node<'s>>, Path<'s>),
    /// `a[b]`
    Index(Box<Node<'s>>, Box<Node<'s>>),
    Unary(Unary, Box<Node<'s>>),
    /// Operators applied from left to right. Flat, so that a long chain is not a deep tree.
    Chain(Box<Node<'s>>, Vec<(Binary, Node<'s>)>),
    /// `a ? b : c`
    Conditional(Box<[Node<'s>; 3]>),
    /// The parameters' types and names, the type of the result, and the body.
    Lambda(Vec<(Path<'s>, &'s str)>, Option<Path<'s>>, Vec<Statement<'s>>),
}

/// A statement in the body of a lambda.
#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Statement<'s> {
    /// A variable's type, name and first value.
    Declare(Path<'s>, &'s str, Node<'s>),
    /// A condition and its two branches.
    If(Node<'s>, Vec<Statement<'s>>, Vec<Statement<'s>>),
    Return(Node<'s>),
}

/// A qualified name, such as `::llvm::isa<::mlir::VectorType>`.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Path<'s> {
    /// Never empty.
    pub segments: Vec<&'s str>,
    /// The last template arguments written. A number is a path of one segment.
    pub template: Vec<Path<'s>>,
}

impl<'s> Path<'s> {
    /// The name without its qualifiers.
    pub fn name(&self) -> &'s str {
        self.segments[self.segments.len() - 1]
    }

    /// The class or namespace that the name is in.
    pub fn parent(&self) -> Option<Path<'s>> {
        let (_, segments) = self.segments.split_last()?;
        (!segments.is_empty()).then(|| Path { segments: segments.to_vec(), template: self.template.clone() })
    }

    /// The name with its qualifiers, less the namespaces that ODS code may always leave out.
    pub fn relative(&self) -> String {
        let qualifiers = &self.segments[..self.segments.len() - 1];
        let implied = qualifiers.iter().take_while(|name| matches!(**name, "mlir" | "llvm" | "std")).count();
        self.segments[implied..].join("::")
    }
}

/// A prefix operator.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Unary {
    Not,
    Negate,
    Complement,
    Dereference,
    /// `+` and `&`, which change nothing that matters here.
    Identity,
}

/// An infix operator.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Binary {
    Or,
    And,
    Strict(Operator),
}
