//! C++'s operators, with the conversions that they make.

use super::simplify::Simplify;
use super::{CppType, Translated, Typed, Untranslatable};
use crate::cpp::Unary;
use crate::model::{CppScalar, Expr, Func, Kind, Operator};

pub(super) fn unary(operator: Unary, operand: Typed<'_>) -> Translated<'_> {
    let int = |value| Typed::number(Expr::Int(value), CppScalar::INT);
    Ok(match (operator, &operand.ty) {
        (Unary::Identity, _) => operand,
        (Unary::Dereference, _) => operand.dereferenced(),
        (Unary::Not, CppType::Wide) => binary(Operator::Eq, operand, int(0))?,
        (Unary::Not, _) => Typed::bool(operand.truth().negated()),
        (Unary::Complement, &CppType::Enum(info, _)) => {
            let bits = info.records("enumerants").filter_map(|case| case.int("value"));
            let valid = operand.like(Expr::Int(bits.fold(0, |all, bits| all | bits)));
            let flipped = binary(Operator::BitXor, operand, valid.clone())?;
            binary(Operator::BitAnd, flipped, valid)?
        }
        (Unary::Complement, _) => binary(Operator::Sub, unary(Unary::Negate, operand)?, int(1))?,
        (Unary::Negate, _) if operand.scalar().is_some_and(|ty| ty.promoted().integer().is_some()) => {
            binary(Operator::Sub, int(0), operand)?
        }
        (Unary::Negate, _) if is_numeric(&operand) => {
            operand.like(Expr::call(Func::Negate, [operand.expr.clone()]))
        }
        (Unary::Negate, _) => return Err(Untranslatable),
    })
}

pub(super) fn binary<'r>(operator: Operator, left: Typed<'r>, right: Typed<'r>) -> Translated<'r> {
    if let (Some(a), Some(b)) = (left.scalar(), right.scalar()) {
        return Ok(on_numbers(operator, (left, a), (right, b)));
    }
    let either = |test: fn(&Typed) -> bool| test(&left) || test(&right);
    if either(|it| matches!(it.ty, CppType::Optional(_))) {
        return on_optionals(operator, left, right);
    }
    let is_wide = either(|it| it.ty == CppType::Wide);
    if matches!(operator, Operator::Eq | Operator::Ne) && !is_wide {
        let [left, right] = comparable_lists(left, right)?;
        return Ok(Typed::bool(equality(operator, left.expr, right.expr)));
    }
    let fits = |it: &Typed| match operator {
        Operator::Eq | Operator::Ne => true,
        _ => is_numeric(it) || operator.is_comparison() && it.ty == CppType::Text,
    };
    if !fits(&left) || !fits(&right) {
        return Err(Untranslatable);
    }
    // A hook's integer is an `int64_t`.
    let known = left.scalar().or(right.scalar().filter(|_| !is_shift(operator)));
    let ty =
        known.filter(|ty| ty.integer().is_some()).map_or(CppScalar::INT64, |ty| ty.common(CppScalar::INT64));
    let expr = Expr::call(Func::Compute(operator, ty), [left.expr, right.expr]);
    Ok(match operator.is_comparison() {
        true => Typed::bool(expr),
        false if is_wide => Typed::of(expr, CppType::Wide),
        false => Typed::new(expr, Kind::Scalar),
    })
}

/// `condition ? then : otherwise`
pub(super) fn choose<'r>(condition: Expr, then: Typed<'r>, otherwise: Typed<'r>) -> Translated<'r> {
    let class = match (then.scalar(), otherwise.scalar(), &then.ty, &otherwise.ty) {
        _ if then.ty == otherwise.ty && then.kind == otherwise.kind => {
            return Ok(then.like(Expr::Null).like(Expr::conditional(condition, then.expr, otherwise.expr)));
        }
        (Some(a), Some(b), ..) => Typed::number(Expr::Null, a.common(b)),
        (.., CppType::Optional(_), _) | (.., CppType::Optional(_))
            if then.kind == Kind::Optional || otherwise.kind == Kind::Optional =>
        {
            return Err(Untranslatable);
        }
        (.., CppType::Optional(value), _) | (.., CppType::Optional(value)) => {
            Typed::optional(Expr::Null, value)
        }
        _ => {
            let known =
                if then.kind == Kind::Any && then.ty == CppType::Builtin { &otherwise } else { &then };
            // A hook may give a number of any type.
            let class = if known.scalar().is_some() {
                Typed::new(Expr::Null, Kind::Scalar)
            } else {
                known.like(Expr::Null)
            };
            return Ok(class.like(Expr::conditional(condition, then.expr, otherwise.expr)));
        }
    };
    Ok(class.like(Expr::conditional(
        condition,
        then.converted(&class)?.expr,
        otherwise.converted(&class)?.expr,
    )))
}

/// The lists with elements of one type, if they hold numbers; anything else as it is.
pub(super) fn comparable_lists<'r>(
    left: Typed<'r>,
    right: Typed<'r>,
) -> Result<[Typed<'r>; 2], Untranslatable> {
    if left.kind != Kind::List && right.kind != Kind::List {
        return Ok([left, right]);
    }
    match [left.element(), right.element()] {
        elements if elements.iter().any(|it| it.ty == CppType::Wide) => Err(Untranslatable),
        [a, b] => Ok(match a.scalar().zip(b.scalar()) {
            Some((a, b)) => [left, right].map(|it| it.with_numbers(if a == b { a } else { a.common(b) })),
            None => [left, right],
        }),
    }
}

/// Whether it is a number, or may turn out to be one.
fn is_numeric(operand: &Typed) -> bool {
    match operand.ty {
        CppType::Number(_) | CppType::Enum(..) | CppType::Wide | CppType::Attr(_) | CppType::EnumAttr(_) => {
            true
        }
        CppType::Builtin => matches!(operand.kind, Kind::Any | Kind::Scalar | Kind::Attr),
        CppType::Def(_)
        | CppType::Foreign(_)
        | CppType::Text
        | CppType::Affine
        | CppType::List(_)
        | CppType::Optional(_) => false,
    }
}

fn is_shift(operator: Operator) -> bool {
    matches!(operator, Operator::Shl | Operator::Shr)
}

fn equality(operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr::call(if operator == Operator::Eq { Func::Eq } else { Func::Ne }, [left, right])
}

fn on_numbers<'r>(
    operator: Operator,
    (left, a): (Typed<'r>, CppScalar),
    (right, b): (Typed<'r>, CppScalar),
) -> Typed<'r> {
    let is_equality = matches!(operator, Operator::Eq | Operator::Ne);
    let (ty, right_ty) = match operator {
        _ if is_shift(operator) => (a.promoted(), b.promoted()),
        _ if is_equality && a == b => (a, b),
        _ => (a.common(b), a.common(b)),
    };
    let class = match (&left.ty, operator) {
        _ if operator.is_comparison() => Typed::bool(Expr::Null),
        (CppType::Enum(..), Operator::BitOr | Operator::BitXor | Operator::BitAnd) if left.ty == right.ty => {
            left.like(Expr::Null)
        }
        _ => Typed::number(Expr::Null, ty),
    };
    let (left, right) = (left.to_number(ty).expr, right.to_number(right_ty).expr);
    class.like(if is_equality {
        equality(operator, left, right)
    } else {
        Expr::call(Func::Compute(operator, ty), [left, right])
    })
}

/// Present values are compared, and an absent one is less than any.
fn on_optionals<'r>(operator: Operator, left: Typed<'r>, right: Typed<'r>) -> Translated<'r> {
    if !operator.is_comparison() {
        return Err(Untranslatable);
    }
    let [(has_left, left), (has_right, right)] = [left, right].map(|it| match it.ty {
        CppType::Optional(_) => (it.clone().truth(), it.dereferenced()),
        _ => (Expr::Bool(it.expr != Expr::Null), it),
    });
    let has_both = Expr::junction(true, [has_left.clone(), has_right.clone()]);
    let by_presence = binary(operator, Typed::bool(has_left), Typed::bool(has_right))?;
    if has_both == Expr::Bool(false) {
        return Ok(by_presence);
    }
    choose(has_both, binary(operator, left, right)?, by_presence)
}
