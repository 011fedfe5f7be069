//! The functions whose meaning depends on the types of their arguments. They come before those of the table.

use super::table::Rule::{Cpp, Hook, Native};
use super::table::{ATTR, Argument, BOOL, Gives, INT64, Rule, TEXT};
use crate::model::{BuiltinClass as B, CppScalar, Func, Kind};

/// What `name` means for these arguments, if that is not what the table says.
pub(crate) fn overload(name: &str, arguments: &[Argument]) -> Option<Rule> {
    use Argument::{Affine, Attr, Number, Optional, Other, Text, Wide};
    Some(match (name, arguments) {
        ("IntegerAttr::get" | "Builder::getIntegerAttr", [_, Number]) => Cpp("$number($0, int64_t($1))"),
        ("FloatAttr::get" | "Builder::getFloatAttr", [_, Number]) => Cpp("$number($0, double($1))"),
        ("abs", [Wide]) => Cpp("$0.abs()"),
        (".urem", [_, Number]) => Cpp(
            "$0.zextOrTrunc(max(64u, $0.getBitWidth())).urem(APInt(max(64u, $0.getBitWidth()), $1)).getZExtValue()",
        ),
        (".srem", [_, Number]) => Cpp(
            "$0.sextOrTrunc(max(64u, $0.getBitWidth())).srem(APInt(max(64u, $0.getBitWidth()), $1, true)).getSExtValue()",
        ),

        (".has_value", [Optional]) => Cpp("bool($0)"),
        (".value_or", [Optional, _]) => Cpp("$0 ? *$0 : $convert(*$0, $1)"),

        (".slice", [Text, _, _]) => Cpp("$slice($0, min<size_t>($1, $0.size()), \
            min<size_t>(max<size_t>($1, $2), $0.size()) - min<size_t>($1, $0.size()))"),
        (".starts_with", [_, Number]) => Cpp("!$0.empty() && $0.front() == char($1)"),
        (".ends_with", [_, Number]) => Cpp("!$0.empty() && $0.back() == char($1)"),

        (".getNumInputs", [Affine]) => Cpp("$0.getNumDims() + $0.getNumSymbols()"),
        (".getNumResults", [Affine]) => return None,
        (".getResults", [Affine]) => Native(Func::Results, Gives::Kind(Kind::Any)),
        (".isIdentity", [Affine]) => Native(Func::IsIdentity, BOOL),
        (".isPermutation" | ".isProjectedPermutation" | ".getNumDims" | ".getNumSymbols", [Affine]) => {
            return None;
        }
        (_, [Affine, ..]) if name.starts_with('.') => Hook,

        (_, &[Attr(class), ..]) if name.starts_with('.') => return attribute(name, class, arguments.len()),
        // What an op's own C++ declares is not the builtin method of that name.
        (".getAttr" | ".getAttrOfType" | ".hasAttr", [Other(Kind::Op), _]) => return None,
        (_, [Other(Kind::Op), ..]) if name.starts_with('.') => {
            super::table::entity(name, arguments.len()).unwrap_or(Hook)
        }
        (".getName", [Other(Kind::Type | Kind::Attr)]) => Hook,
        _ => return None,
    })
}

fn attribute(name: &str, class: B, arity: usize) -> Option<Rule> {
    let is_array = matches!(class, B::DenseArray | B::DenseArrayOf(_));
    let is_dense =
        matches!(class, B::DenseElements | B::DenseNumbers | B::DenseIntegers | B::DenseFloats | B::Splat);
    let is_elements =
        is_dense || matches!(class, B::Elements | B::DenseStrings | B::DenseResource | B::SparseElements);
    Some(match (name, class) {
        (".getValue", B::IntegerAttr | B::FloatAttr) => Cpp("$wide($0)"),
        (".getValue", B::BoolAttr) => Native(Func::Plain, Gives::Number(CppScalar::Bool)),
        (".getValue", B::StringAttr | B::FlatSymbolRefAttr) => Native(Func::Plain, TEXT),
        (".getValue", B::TypeAttr) => Native(Func::Plain, Gives::Kind(Kind::Any)),
        (".getValue", B::ArrayAttr) => Native(Func::Plain, Gives::List(&ATTR)),
        (".getValue", B::AffineMapAttr | B::IntegerSetAttr) => Native(Func::Plain, Gives::Affine),
        (".getValue", B::DictionaryAttr) => Cpp("$0"),
        (".size", _) if is_array || is_elements => Native(Func::Len, INT64),
        (".isSplat", B::Elements) => {
            Cpp("isa<DenseElementsAttr>($0) ? isa<SplatElementsAttr>($0) : $0.getNumElements() == 1")
        }
        (".getValues" | ".getSplatValue", _) if !is_dense => Hook,
        (".begin", B::DictionaryAttr) | (".getValue" | ".getName", _) => Hook,
        _ if !is_array && !is_elements && super::table::shaped(name, arity).is_some() => Hook,
        _ => return None,
    })
}
