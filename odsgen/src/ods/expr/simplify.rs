//! Constructors of expressions that fold constants and keep the tree flat, so that little is generated.

use crate::model::{Expr, Func};

/// The integer types that are constants of `odsgen_ir::Type`, by signedness and the logarithm of the width.
const INTEGERS: [[&str; 8]; 3] = [
    ["I1", "I2", "I4", "I8", "I16", "I32", "I64", "I128"],
    ["SI1", "SI2", "SI4", "SI8", "SI16", "SI32", "SI64", "SI128"],
    ["UI1", "UI2", "UI4", "UI8", "UI16", "UI32", "UI64", "UI128"],
];

impl Expr {
    pub(crate) fn as_int(&self) -> Option<i64> {
        if let Self::Int(value) = *self { Some(value) } else { None }
    }

    /// The number of nodes.
    pub(super) fn size(&self) -> usize {
        1 + self.children().iter().map(Self::size).sum::<usize>()
    }

    pub(super) fn is_constant(&self) -> bool {
        match self {
            Self::List(items) => items.iter().all(Self::is_constant),
            _ => matches!(
                self,
                Self::Null | Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Str(_) | Self::Type(_)
            ),
        }
    }

    pub(super) fn uses_variables(&self) -> bool {
        matches!(self, Self::Variable(_)) || self.children().iter().any(Self::uses_variables)
    }

    fn is_bool(&self) -> bool {
        match self {
            Self::Call(Func(name), _) => matches!(*name, "Eq" | "Ne" | "Lt" | "Le" | "Gt" | "Ge"),
            _ => matches!(
                self,
                Self::Bool(_) | Self::Among(_) | Self::Is(_) | Self::All(_) | Self::Any(_) | Self::Not(_)
            ),
        }
    }

    fn as_truth(&self) -> Option<bool> {
        match *self {
            Self::Null => Some(false),
            Self::Bool(value) => Some(value),
            Self::Int(value) => Some(value != 0),
            _ => None,
        }
    }

    pub(super) fn negated(self) -> Self {
        match self {
            Self::Not(operand) if operand.is_bool() => *operand,
            _ => self.as_truth().map_or_else(|| Self::Not(Box::new(self)), |truth| Self::Bool(!truth)),
        }
    }

    /// `&&` of the items if `is_all`, and else `||`. A single item keeps its value, and is not made a truth value.
    pub(super) fn junction(is_all: bool, items: impl IntoIterator<Item = Self>) -> Self {
        let mut flat: Vec<Self> = Vec::new();
        for item in items {
            let parts = match item {
                Self::All(parts) if is_all => parts,
                Self::Any(parts) if !is_all => parts,
                single => vec![single],
            };
            for part in parts {
                match (part.as_truth(), flat.last_mut(), part) {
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

    pub(super) fn conditional(condition: Self, then: Self, otherwise: Self) -> Self {
        match condition.as_truth() {
            Some(true) => then,
            Some(false) => otherwise,
            None => Self::If(Box::new([condition, then, otherwise])),
        }
    }

    /// `body`, with `self` as its subject.
    pub(super) fn then(self, body: Self) -> Self {
        match (self, body) {
            (Self::Subject, only) | (only, Self::Subject) => only,
            (_, body) if body.is_constant() => body,
            (subject, body) => Self::With(Box::new([subject, body])),
        }
    }

    /// `body`, with `self` bound to its innermost variable.
    pub(super) fn bound_in(self, body: Self) -> Self {
        match body {
            Self::With(parts) if parts[0] == Self::Variable(0) && !parts[1].uses_variables() => {
                let [_, body] = *parts;
                self.then(body)
            }
            _ if body.is_constant() => body,
            _ => Self::Let(Box::new([self, body])),
        }
    }

    pub(super) fn call<const N: usize>(name: &'static str, arguments: [Self; N]) -> Self {
        Self::apply(Func(name), arguments.into())
    }

    pub(super) fn apply(func: Func, mut arguments: Vec<Self>) -> Self {
        let folded = match (func.0, &arguments[..]) {
            (name, &[Self::Int(left), Self::Int(right)]) => fold(name, left, right),
            ("Plain" | "Signed" | "Unsigned", [only]) if only.is_constant() => arguments.pop(),
            ("Plain" | "Signed" | "Unsigned", [Self::Call(Func("Content"), inner)]) => {
                Some(Self::Call(func, inner.clone()))
            }
            ("Mul", &[Self::Int(-1), Self::Float(bits)]) => {
                Some(Self::Float((-f64::from_bits(bits)).to_bits()))
            }
            ("Eq", [left, Self::Null]) if left.is_constant() => Some(Self::Bool(*left == Self::Null)),
            ("Eq", [left, Self::Type(name)]) => Some(left.clone().then(Self::Among(vec![name]))),
            _ => None,
        };
        folded.unwrap_or(Self::Call(func, arguments))
    }
}

fn fold(func: &str, left: i64, right: i64) -> Option<Expr> {
    let shift = || u32::try_from(right).ok();
    Some(match func {
        "Add" => Expr::Int(left.wrapping_add(right)),
        "Sub" => Expr::Int(left.wrapping_sub(right)),
        "Mul" => Expr::Int(left.wrapping_mul(right)),
        "BitOr" => Expr::Int(left | right),
        "BitXor" => Expr::Int(left ^ right),
        "BitAnd" => Expr::Int(left & right),
        "Shl" => Expr::Int(left.checked_shl(shift()?)?),
        "Ge" => Expr::Bool(left >= right),
        "IntegerType" if left.count_ones() == 1 => {
            Expr::Type(INTEGERS.get(shift()? as usize)?.get(left.trailing_zeros() as usize)?)
        }
        _ => return None,
    })
}
