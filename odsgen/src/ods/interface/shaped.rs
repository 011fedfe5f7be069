//! Finds the parameters that answer `ShapedTypeInterface`, so that a type needs no code for it.

use super::answer::{defines, returned_by};
use crate::model::{Parameter, Sign, Storage};
use crate::ods::extras::CLASS_CODE;
use crate::ods::naming;
use crate::ods::rust_code::Tokens;
use crate::tablegen::Record;

pub(super) const SHAPED: &str = "mlir::ShapedType";

/// The positions of the shape and of the element type, unless the definition has code that says otherwise.
pub(in crate::ods) fn shaped_by(
    record: Record,
    traits: &[Record],
    parameters: &[Parameter],
) -> Option<(usize, usize)> {
    let listed = traits.iter().find(|it| it.is_a("TypeInterface") && super::cpp_name(**it) == SHAPED)?;
    let code = CLASS_CODE.map(|field| record.str(field)).join("\n");
    let is_written = |method: &str| {
        let tokens: Vec<_> = Tokens(&code).collect();
        tokens.windows(2).any(|pair| pair == ["fn", method])
    };
    let is_always_ranked =
        !defines(&code, "hasRank") || returned_by(&code, "hasRank").is_some_and(|it| it.trim() == "true");
    if !is_always_ranked || ["has_rank", "clone_with"].into_iter().any(is_written) {
        return None;
    }
    let find = |cpp_name: &str, name: &str, fits: fn(&Storage) -> bool| {
        let named = |name: &str| parameters.iter().position(|it| it.name.rust == name && fits(&it.storage));
        if defines(&code, cpp_name) {
            let getter = returned_by(&code, cpp_name)?.trim().strip_prefix("get")?.strip_suffix("()")?;
            return named(&naming::method(getter));
        }
        let mut fitting = (0..parameters.len()).filter(|&index| fits(&parameters[index].storage));
        let is_implied = !listed.is_a("DeclareInterfaceMethods") && !is_written(name);
        named(name).or(fitting.next().filter(|_| is_implied && fitting.next().is_none()))
    };
    find("getShape", "shape", is_shape).zip(find("getElementType", "element_type", is_type))
}

fn is_shape(storage: &Storage) -> bool {
    match storage {
        Storage::Hooked(kept, _) => is_shape(kept),
        Storage::List(size) | Storage::Dense(size) => {
            matches!(**size, Storage::Int(64, Sign::Signless | Sign::CppSigned))
        }
        _ => false,
    }
}

fn is_type(storage: &Storage) -> bool {
    match storage {
        Storage::Hooked(kept, _) => is_type(kept),
        _ => matches!(storage, Storage::Type | Storage::DialectType(_)),
    }
}
