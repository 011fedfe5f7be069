//! Constructors of expressions that fold constants and keep the tree flat, so that little is generated.

use crate::model::{CommonType, Expr, Func, Number, Sign};

/// The methods, as a trait because the type is the schema's.
pub(super) trait Simplify: Sized {
    /// The number of nodes.
    fn size(&self) -> usize;
    fn is_constant(&self) -> bool;
    fn negated(self) -> Self;
    /// `&&` of the items if `is_all`, and else `||`. A single item keeps its value, and is not made a truth value.
    fn junction(is_all: bool, items: impl IntoIterator<Item = Self>) -> Self;
    fn conditional(condition: Self, then: Self, otherwise: Self) -> Self;
    /// `body`, with `self` as its subject.
    fn then(self, body: Self) -> Self;
    /// `body`, with `self` bound to its innermost variable.
    fn bound_in(self, body: Self) -> Self;
    fn apply(func: Func, arguments: Vec<Self>) -> Self;

    fn call<const N: usize>(func: Func, arguments: [Self; N]) -> Self {
        Self::apply(func, arguments.into())
    }
}

impl Simplify for Expr {
    fn size(&self) -> usize {
        1 + self.children().iter().map(Self::size).sum::<usize>()
    }

    fn is_constant(&self) -> bool {
        match self {
            Self::List(items) => items.iter().all(Self::is_constant),
            _ => matches!(
                self,
                Self::Null | Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Str(_) | Self::Type(_)
            ),
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Not(operand) if is_bool(&operand) => *operand,
            _ => as_truth(&self).map_or_else(|| Self::Not(Box::new(self)), |truth| Self::Bool(!truth)),
        }
    }

    fn junction(is_all: bool, items: impl IntoIterator<Item = Self>) -> Self {
        let mut flat: Vec<Self> = Vec::new();
        for item in items {
            let parts = match item {
                Self::All(parts) if is_all => parts,
                Self::Any(parts) if !is_all => parts,
                single => vec![single],
            };
            for part in parts {
                match (as_truth(&part), flat.last_mut(), part) {
                    (Some(truth), ..) if truth == is_all => {}
                    (Some(truth), ..) => return Self::Bool(truth),
                    (_, Some(Self::Among(types)), Self::Among(more)) if !is_all => types.extend(more),
                    (_, Some(last), part) if *last == part => {}
                    (_, _, part) => flat.push(part),
                }
            }
        }
        match flat.len() {
            0 => Self::Bool(is_all),
            1 => flat.remove(0),
            _ if is_all => Self::All(flat),
            _ => Self::Any(flat),
        }
    }

    fn conditional(condition: Self, then: Self, otherwise: Self) -> Self {
        match as_truth(&condition) {
            Some(true) => then,
            Some(false) => otherwise,
            None => Self::If(Box::new([condition, then, otherwise])),
        }
    }

    fn then(self, body: Self) -> Self {
        match (self, body) {
            (Self::Subject, only) | (only, Self::Subject) => only,
            (_, body) if body.is_constant() => body,
            (subject, Self::Call(func @ (Func::Plain | Func::Convert(..)), only))
                if only == [Self::Subject] =>
            {
                Self::call(func, [subject])
            }
            (subject, body) => Self::With(Box::new([subject, body])),
        }
    }

    fn bound_in(self, body: Self) -> Self {
        match body {
            Self::With(parts) if parts[0] == Self::Variable(0) && !uses_variables(&parts[1]) => {
                let [_, body] = *parts;
                self.then(body)
            }
            _ if body.is_constant() => body,
            _ => Self::Let(Box::new([self, body])),
        }
    }

    fn apply(func: Func, mut arguments: Vec<Self>) -> Self {
        let folded = match (func, &arguments[..]) {
            (Func::Plain | Func::Signed | Func::Unsigned | Func::Present, [only])
                if only.is_constant() && *only != Self::Null =>
            {
                arguments.pop()
            }
            (Func::Plain | Func::Signed | Func::Unsigned, [Self::Call(Func::Content, inner)]) => {
                Some(Self::Call(func, inner.clone()))
            }
            (Func::Plain, [Self::Call(Func::Plain | Func::Convert(..), _)]) => arguments.pop(),
            (Func::Plain, [Self::Call(Func::NumberAttr, parts)]) => match parts[..] {
                [Self::Type(CommonType::F64), Self::Float(bits)] => Some(Self::Float(bits)),
                [Self::Type(CommonType::F32), Self::Float(bits)] => {
                    Some(Self::Float(f64::from(f64::from_bits(bits) as f32).to_bits()))
                }
                _ => None,
            },
            (Func::Negate, &[Self::Float(bits)]) => Some(Self::Float((-f64::from_bits(bits)).to_bits())),
            (Func::Convert(from, to), [only]) => {
                as_number(only).and_then(|it| from.convert(it, to)).map(from_number)
            }
            (_, [left, right]) if as_number(left).is_some() && as_number(right).is_some() => {
                fold(func, left, right)
            }
            (Func::Eq, [left, Self::Null]) if left.is_constant() => Some(Self::Bool(*left == Self::Null)),
            (Func::Eq, [left, Self::Type(ty)]) => Some(left.clone().then(Self::Among(vec![*ty]))),
            _ => None,
        };
        folded.unwrap_or(Self::Call(func, arguments))
    }
}

fn fold(func: Func, left: &Expr, right: &Expr) -> Option<Expr> {
    match (func, as_number(left)?, as_number(right)?) {
        (Func::Compute(operator, ty), left, right) => operator.apply(ty, left, right).map(from_number),
        (Func::IntegerType, Number::Int(width), Number::Int(sign)) => {
            let sign = [Sign::Signless, Sign::Signed, Sign::Unsigned].get(usize::try_from(sign).ok()?)?;
            Some(Expr::Type(CommonType::integer(width.try_into().ok()?, *sign)?))
        }
        _ => None,
    }
}

fn as_number(expr: &Expr) -> Option<Number> {
    match *expr {
        Expr::Bool(truth) => Some(Number::Bool(truth)),
        Expr::Int(value) => Some(Number::Int(value)),
        Expr::Float(bits) => Some(Number::Float(f64::from_bits(bits))),
        _ => None,
    }
}

fn from_number(number: Number) -> Expr {
    match number {
        Number::Bool(truth) => Expr::Bool(truth),
        Number::Int(value) => Expr::Int(value),
        Number::Float(value) => Expr::Float(value.to_bits()),
    }
}

fn uses_variables(expr: &Expr) -> bool {
    matches!(expr, Expr::Variable(_)) || expr.children().iter().any(uses_variables)
}

fn is_bool(expr: &Expr) -> bool {
    match expr {
        Expr::Call(Func::Compute(operator, _), _) => operator.is_comparison(),
        Expr::Call(func, _) => matches!(func, Func::Eq | Func::Ne),
        _ => matches!(
            expr,
            Expr::Bool(_) | Expr::Among(_) | Expr::Is(_) | Expr::All(_) | Expr::Any(_) | Expr::Not(_)
        ),
    }
}

fn as_truth(expr: &Expr) -> Option<bool> {
    match *expr {
        Expr::Null => Some(false),
        Expr::Bool(value) => Some(value),
        Expr::Int(value) => Some(value != 0),
        _ => None,
    }
}
