//! Checks that a default can be built as the attribute, property or parameter that it is for.

use super::report::Report;
use crate::diagnostic::Diagnostic;
use crate::model::{Expr, Storage};
use crate::tablegen::{Record, Text};

/// Only constants are checked: what code gives is known at run time.
pub(super) fn check_default(report: &mut Report, text: Text, value: &Expr, storage: &Storage, of: &str) {
    let lacks_quotes = matches!((storage, value), (Storage::Str, Expr::Hook(..))) && is_prose(text);
    if let Some(wanted) = misfit(value, storage).or(lacks_quotes.then(|| "a string".to_owned())) {
        let error = Diagnostic::error(text.span(), format!("the default of `{of}` is not {wanted}"));
        report.error(match storage {
            Storage::Str => error.help(r#"a string needs quotes of its own, as in "\"text\"""#),
            _ => error,
        });
    }
}

/// Bare words would otherwise ask for a hook, as the name of a C++ constant does.
pub(super) fn is_prose(text: Text) -> bool {
    text.as_str().bytes().all(|byte| byte.is_ascii_lowercase() || b" -_".contains(&byte))
}

/// An attribute that is kept as it is needs a recipe to make one from a constant.
pub(super) fn check_buildable(
    report: &mut Report,
    text: Text,
    value: &Expr,
    storage: &Storage,
    attr: Record,
) {
    let is_constant = matches!(value, Expr::Bool(_) | Expr::Int(_) | Expr::Float(_) | Expr::Str(_));
    if is_constant
        && matches!(storage, Storage::Any)
        && matches!(attr.str("constBuilderCall").trim(), "" | "$0")
    {
        report.error(
            Diagnostic::error(text.span(), format!("nothing says how to make this attribute from `{text}`"))
                .help("use a constraint of one type, such as `I64Attr`, or write the default as `|ctx| ...`"),
        );
    }
}

/// What the value should have been, if it is a constant of another kind.
fn misfit(value: &Expr, storage: &Storage) -> Option<String> {
    use odsgen_schema::Storage::*;
    let is_constant = match value {
        // In C++, `{}` is the empty value of any type.
        Expr::List(items) => !items.is_empty(),
        _ => {
            matches!(value, Expr::Bool(_) | Expr::Int(_) | Expr::Float(_) | Expr::Str(_) | Expr::Type(_))
        }
    };
    let wanted = match (storage, value) {
        _ if !is_constant => return None,
        (Either(kept, _) | Tagged(_, kept) | Optional(kept), _) => {
            return misfit(value, kept);
        }
        (Dense(element) | Array(element) | Bracketed(element) | List(element), Expr::List(items)) => {
            let wanted = items.iter().find_map(|item| misfit(item, element))?;
            return Some(format!("a list in which each element is {wanted}"));
        }
        (&Int(width @ ..64, _), Expr::Int(number))
            if !(-(1 << (width - 1))..=i64::MAX >> (63 - width)).contains(number) =>
        {
            return Some(format!("an integer that fits in {width} bits"));
        }
        (Enum(of, _) | EnumAttr(of, ..), &Expr::Int(number))
            if of.is_valid(number as u64 & u64::MAX >> (64 - of.width)) =>
        {
            return None;
        }
        (Enum(of, _) | EnumAttr(of, ..), _) => return Some(format!("a case of `{}`", of.name())),
        (Bool | Unit | Flag, Expr::Bool(_) | Expr::Int(0 | 1))
        | (Int(..) | Index | WideInt, Expr::Int(_) | Expr::Bool(_))
        | (F32 | F64, Expr::Int(_) | Expr::Float(_))
        | (Str | SymbolName | SymbolRef, Expr::Str(_))
        | (Type, Expr::Type(_)) => return None,
        (Bool | Unit | Flag, _) => "`true` or `false`",
        (Int(..) | Index | WideInt, _) => "an integer",
        (F32 | F64, _) => "a number",
        (Str | SymbolName | SymbolRef, _) => "a string",
        (Type | DialectType(_) | QualifiedType(_), _) => "such a type",
        (AffineMap | BareAffineMap | IntegerSet, _) => "an affine map or set",
        (Dense(_) | Array(_) | Bracketed(_) | List(_), _) => "a list in braces",
        (Any | Untyped | Typed(_) | Tensor(..) | DialectAttr(_) | Hooked(..) | Foreign(_), _) => {
            return None;
        }
    };
    Some(wanted.to_owned())
}
