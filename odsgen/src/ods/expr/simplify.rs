//! Constructors of expressions that fold constants and keep the tree flat, so that little is generated.

use crate::model::{CommonType, Expr, Func, Sign};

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
            (_, &[Self::Int(left), Self::Int(right)]) => fold(func, left, right),
            (Func::Plain | Func::Signed | Func::Unsigned, [only]) if only.is_constant() => arguments.pop(),
            (Func::Plain | Func::Signed | Func::Unsigned, [Self::Call(Func::Content, inner)]) => {
                Some(Self::Call(func, inner.clone()))
            }
            (Func::Mul, &[Self::Int(-1), Self::Float(bits)]) => {
                Some(Self::Float((-f64::from_bits(bits)).to_bits()))
            }
            (Func::Eq, [left, Self::Null]) if left.is_constant() => Some(Self::Bool(*left == Self::Null)),
            (Func::Eq, [left, Self::Type(ty)]) => Some(left.clone().then(Self::Among(vec![*ty]))),
            _ => None,
        };
        folded.unwrap_or(Self::Call(func, arguments))
    }
}

fn fold(func: Func, left: i64, right: i64) -> Option<Expr> {
    let shift = || u32::try_from(right).ok();
    Some(match func {
        Func::Add => Expr::Int(left.wrapping_add(right)),
        Func::Sub => Expr::Int(left.wrapping_sub(right)),
        Func::Mul => Expr::Int(left.wrapping_mul(right)),
        Func::BitOr => Expr::Int(left | right),
        Func::BitXor => Expr::Int(left ^ right),
        Func::BitAnd => Expr::Int(left & right),
        Func::Shl => Expr::Int(left.checked_shl(shift()?)?),
        Func::Ge => Expr::Bool(left >= right),
        Func::IntegerType => {
            let sign = [Sign::Signless, Sign::Signed, Sign::Unsigned].get(shift()? as usize)?;
            Expr::Type(CommonType::integer(left.try_into().ok()?, *sign)?)
        }
        _ => return None,
    })
}

fn uses_variables(expr: &Expr) -> bool {
    matches!(expr, Expr::Variable(_)) || expr.children().iter().any(uses_variables)
}

fn is_bool(expr: &Expr) -> bool {
    match expr {
        Expr::Call(func, _) => {
            matches!(func, Func::Eq | Func::Ne | Func::Lt | Func::Le | Func::Gt | Func::Ge)
        }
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
