//! Expressions with their C++ types, and the conversions between those.

use std::rc::Rc;

use super::simplify::Simplify;
use super::{Translated, Untranslatable};
use crate::cpp::table::{Argument, Gives};
use crate::model::{BuiltinClass, CommonType, CppScalar, Expr, Func, Kind};
use crate::tablegen::Record;

/// An expression, with what C++ would know of its value. Where only the type is meant, it is called a class.
#[derive(Clone, PartialEq)]
pub(super) struct Typed<'r> {
    pub expr: Expr,
    /// What a hook or a closure takes it as.
    pub kind: Kind,
    pub ty: CppType<'r>,
    /// The attribute that a `$name` was read from, for code that treats the name as that attribute.
    pub attr: Option<Rc<Typed<'r>>>,
}

/// The type of a value, which decides what its operators and methods mean.
#[derive(Clone, PartialEq)]
pub(super) enum CppType<'r> {
    /// A class of MLIR's of which the kind says all, or whatever a hook gives.
    Builtin,
    /// This `TypeDef` or `AttrDef`.
    Def(Record<'r>),
    /// A class in a dialect's C++, with this name.
    Foreign(String),
    /// A builtin class of attributes.
    Attr(BuiltinClass),
    /// The attribute class of this `EnumAttrInfo`.
    EnumAttr(Record<'r>),
    Number(CppScalar),
    /// This `EnumInfo`, with its underlying type.
    Enum(Record<'r>, CppScalar),
    /// An `APInt` or `APFloat`, for which its attribute stands; or the value of an attribute of unknown class.
    Wide,
    /// A string.
    Text,
    /// An `AffineMap` or `IntegerSet`, for which its attribute stands.
    Affine,
    /// A range of these.
    List(Rc<Typed<'r>>),
    /// A value or null. If the kind is [`Kind::Optional`], it is a list of one value or none instead.
    Optional(Rc<Typed<'r>>),
}

impl<'r> Typed<'r> {
    pub fn new(expr: Expr, kind: Kind) -> Self {
        Self { expr, kind, ty: CppType::Builtin, attr: None }
    }

    pub fn of(expr: Expr, ty: CppType<'r>) -> Self {
        let kind = match &ty {
            CppType::Def(def) if def.is_a("TypeDef") => Kind::Type,
            CppType::Def(_) | CppType::Attr(_) | CppType::EnumAttr(_) => Kind::Attr,
            CppType::Number(_) | CppType::Enum(..) | CppType::Text => Kind::Scalar,
            CppType::List(_) => Kind::List,
            CppType::Builtin
            | CppType::Foreign(_)
            | CppType::Wide
            | CppType::Affine
            | CppType::Optional(_) => Kind::Any,
        };
        Self { expr, kind, ty, attr: None }
    }

    pub fn class(ty: CppType<'r>) -> Self {
        Self::of(Expr::Null, ty)
    }

    pub fn unknown() -> Self {
        Self::class(CppType::Builtin)
    }

    pub fn number(expr: Expr, ty: CppScalar) -> Self {
        Self::of(expr, CppType::Number(ty))
    }

    pub fn bool(expr: Expr) -> Self {
        Self::number(expr, CppScalar::Bool)
    }

    pub fn list(expr: Expr, element: &Self) -> Self {
        Self::of(expr, CppType::List(Rc::new(element.like(Expr::Null))))
    }

    pub fn optional(expr: Expr, value: &Self) -> Self {
        Self::of(expr, CppType::Optional(Rc::new(value.like(Expr::Null))))
    }

    /// What a function of the table gives, whose first argument is `first`.
    pub fn given(expr: Expr, gives: Gives, first: Option<&Self>) -> Self {
        match gives {
            Gives::Kind(kind) => Self::new(expr, kind),
            Gives::Number(ty) => Self::number(expr, ty),
            Gives::Text => Self::of(expr, CppType::Text),
            Gives::Wide => Self::of(expr, CppType::Wide),
            Gives::Affine => Self::of(expr, CppType::Affine),
            Gives::List(element) => Self::list(expr, &Self::given(Expr::Null, *element, None)),
            Gives::Range => match first {
                Some(text) if text.ty == CppType::Text => text.like(expr),
                _ => Self::list(expr, &first.map_or_else(Self::unknown, Self::element)),
            },
        }
    }

    /// `{a, b}`. Numbers of several types are converted to one that holds them all.
    pub fn braced(items: Vec<Self>) -> Self {
        let widest = |ty: CppScalar| {
            if ty.integer().is_some() { ty.common(CppScalar::INT64) } else { CppScalar::Double }
        };
        let scalars: Option<Vec<_>> = items.iter().map(Self::scalar).collect();
        match (items.first(), scalars.and_then(|all| all.into_iter().reduce(CppScalar::common))) {
            (Some(first), _) if items.iter().all(|it| it.ty == first.ty) => {
                let element = first.like(Expr::Null);
                Self::list(Expr::List(items.into_iter().map(|it| it.expr).collect()), &element)
            }
            (_, Some(ty)) => Self::braced(items.into_iter().map(|it| it.to_number(widest(ty))).collect()),
            _ => Self::list(Expr::List(items.into_iter().map(|it| it.expr).collect()), &Self::unknown()),
        }
    }

    /// Another value of the same class.
    pub fn like(&self, expr: Expr) -> Self {
        Self { expr, kind: self.kind, ty: self.ty.clone(), attr: None }
    }

    /// The same, as a hook sees what comes out of a container: as a `Val`, whatever handle it is.
    pub fn untagged(self) -> Self {
        let is_handle = !matches!(self.kind, Kind::Scalar | Kind::List | Kind::Optional);
        Self { kind: if is_handle { Kind::Any } else { self.kind }, ..self }
    }

    pub fn as_attribute(&self) -> &Self {
        self.attr.as_deref().unwrap_or(self)
    }

    /// The type of a number, or the underlying type of an enum.
    pub fn scalar(&self) -> Option<CppScalar> {
        match self.ty {
            CppType::Number(ty) | CppType::Enum(_, ty) => Some(ty),
            _ => None,
        }
    }

    /// What the table's overloads are told of it.
    pub fn argument(&self) -> Argument {
        match self.ty {
            CppType::Number(_) | CppType::Enum(..) => Argument::Number,
            CppType::Wide => Argument::Wide,
            CppType::Text => Argument::Text,
            CppType::Affine => Argument::Affine,
            CppType::Optional(_) => Argument::Optional,
            CppType::Attr(class) => Argument::Attr(class),
            CppType::EnumAttr(_) => Argument::Attr(BuiltinClass::IntegerAttr),
            _ => Argument::Other(self.kind),
        }
    }

    /// The class of the elements that iterating over it gives.
    pub fn element(&self) -> Self {
        Self::class(match &self.ty {
            CppType::List(element) => return Self::clone(element).untagged(),
            CppType::Text | CppType::Attr(BuiltinClass::StringAttr) => CppType::Number(CppScalar::Signed(8)),
            CppType::Attr(BuiltinClass::DenseArrayOf(element)) => CppType::Number(match element {
                CommonType::I1 => CppScalar::Bool,
                _ => CppScalar::from_rust(element.name()).unwrap_or(CppScalar::INT64),
            }),
            CppType::Attr(BuiltinClass::DenseIntegers | BuiltinClass::DenseFloats) => CppType::Wide,
            CppType::Attr(BuiltinClass::DictionaryAttr) => CppType::Foreign("NamedAttribute".to_owned()),
            _ => CppType::Builtin,
        })
    }

    /// The value of this class that `kept` is, or that the attribute `kept` holds.
    pub fn read(&self, kept: Expr) -> Self {
        let plain = |kept| Expr::call(Func::Plain, [kept]);
        self.like(match (self.scalar(), &self.ty) {
            (Some(CppScalar::Bool), _) => plain(kept).negated().negated(),
            (Some(CppScalar::INT64), _) | (_, CppType::Text) => plain(kept),
            (Some(ty), _) => Expr::call(Func::Convert(CppScalar::INT64, ty), [kept]),
            _ if self.kind == Kind::Type => plain(kept),
            _ => kept,
        })
    }

    /// This class as a property keeps it.
    pub fn in_property(&self) -> Self {
        match &self.ty {
            CppType::List(element) => Self::list(Expr::Null, &element.in_property()),
            CppType::Optional(value) => {
                Self { kind: Kind::Optional, ..Self::optional(Expr::Null, &value.in_property()) }
            }
            _ => self.clone(),
        }
    }

    pub fn at(self, index: Expr) -> Self {
        self.element().read(Expr::call(Func::At, [self.expr, index]))
    }

    /// What a condition makes of it. The expression need not give a `bool`.
    pub fn truth(self) -> Expr {
        match (self.ty, self.kind) {
            (_, Kind::Optional) => Expr::call(Func::Len, [self.expr]).negated().negated(),
            (CppType::Optional(_), _) => Expr::call(Func::Eq, [self.expr, Expr::Null]).negated(),
            _ => self.expr,
        }
    }

    /// `*value`
    pub fn dereferenced(self) -> Self {
        match (&self.ty, self.kind) {
            (CppType::Optional(value), Kind::Optional) => {
                value.read(Expr::call(Func::At, [self.expr, Expr::Int(0)])).untagged()
            }
            (CppType::Optional(value), _) => value.read(Expr::call(Func::Present, [self.expr])).untagged(),
            (CppType::List(_), _) => self.at(Expr::Int(0)),
            (CppType::Builtin, Kind::Any) => Self { expr: Expr::call(Func::Plain, [self.expr]), ..self },
            _ => self,
        }
    }

    #[expect(clippy::wrong_self_convention, reason = "an expression is moved into its conversion")]
    pub fn to_number(self, to: CppScalar) -> Self {
        let expr = match self.scalar() {
            Some(from) if from.is_kept_by(to) => self.expr,
            _ if to == CppScalar::Bool => self.truth().negated().negated(),
            from => Expr::call(Func::Convert(from.unwrap_or(CppScalar::INT64), to), [self.expr]),
        };
        Self::number(expr, to)
    }

    /// The list with `change` applied to each element. That must name no variable.
    pub fn mapped(self, change: impl Fn(Self) -> Self) -> Self {
        let element = self.element();
        let body = change(element.read(Expr::Variable(0)));
        let expr = match self.expr {
            Expr::List(items) => {
                Expr::List(items.into_iter().map(|it| change(element.like(it)).expr).collect())
            }
            list => Expr::Map(Box::new([list, body.expr.clone()])),
        };
        Self::list(expr, &body)
    }

    /// The list with its elements as numbers of a type. Signed ones are kept as they are read.
    pub fn with_numbers(self, to: CppScalar) -> Self {
        let is_kept = |from: CppScalar| {
            from.is_kept_by(to) && !matches!(from, CppScalar::Unsigned(_) | CppScalar::Signed(8))
        };
        match self.element().scalar() {
            Some(from) if is_kept(from) => Self::list(self.expr, &Self::number(Expr::Null, to)),
            _ => self.mapped(|it| it.to_number(to)),
        }
    }

    /// The value as a variable or a parameter of `class` holds it.
    pub fn converted(self, class: &Self) -> Translated<'r> {
        Ok(match (&self.ty, &class.ty) {
            (_, &(CppType::Number(to) | CppType::Enum(_, to))) => class.like(self.to_number(to).expr),
            (CppType::Number(_) | CppType::Enum(..), CppType::List(element)) => {
                Self::braced(vec![self.converted(element)?])
            }
            (_, CppType::List(element)) => match (element.scalar(), self.element()) {
                (Some(to), own) if own.scalar().is_some_and(|from| from != to) => {
                    class.like(self.with_numbers(to).expr)
                }
                (_, own) if own.ty != CppType::Builtin => Self::list(self.expr, &own),
                _ => class.like(self.expr),
            },
            (CppType::Optional(own), CppType::Optional(value)) if own.scalar() == value.scalar() => self,
            (CppType::Optional(_), CppType::Optional(value)) => {
                let present = self.clone().dereferenced().converted(value)?;
                class.like(Expr::conditional(self.truth(), present.expr, Expr::Null))
            }
            (_, CppType::Optional(_)) if self.expr == Expr::Null => class.like(Expr::Null),
            (_, CppType::Optional(value)) => class.like(self.converted(value)?.expr),
            (CppType::Number(_), CppType::Foreign(_)) => return Err(Untranslatable),
            (CppType::Text, CppType::Text) => self,
            (_, CppType::Text) => class.read(self.expr),
            _ => class.like(self.expr),
        })
    }
}
