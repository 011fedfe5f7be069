//! Enums and sets of flags. The runtime's macros give them their conversions.

use rustc_hash::FxHashMap;

use super::{Code, Emitter, Quoted, put};
use crate::model::{Bits, Case, Enum};

impl Emitter<'_> {
    pub(super) fn enums(&self, code: &mut Code) {
        for it in &self.model.enums {
            code.blank();
            match &it.bits {
                Some(bits) => bit_enum(code, it, bits),
                None => int_enum(code, it),
            }
        }
    }
}

fn int_enum(code: &mut Code, it: &Enum) {
    // Rust allows a value one variant, so later cases that share it become constants.
    let mut firsts = FxHashMap::default();
    let (variants, synonyms): (Vec<_>, Vec<_>) =
        it.cases.iter().partition(|&case| std::ptr::eq(*firsts.entry(case.value).or_insert(case), case));
    put!(code, "rt::int_enum! {{");
    code.doc(&it.doc);
    put!(code, "{}: {} = {}, {};", it.rust_name, representation(it), Quoted(&it.cpp_name), it.width);
    code.list("[", variants.into_iter().map(case), "]");
    if !synonyms.is_empty() {
        let synonym = |it: &Case| format!("{} {}", case(it), firsts[&it.value].rust_name);
        code.list("[", synonyms.into_iter().map(synonym), "]");
    }
    put!(code, "}}");
}

fn bit_enum(code: &mut Code, it: &Enum, bits: &Bits) {
    put!(code, "rt::bit_enum! {{");
    code.doc(&it.doc);
    let (name, cpp_name, separator) = (&it.rust_name, Quoted(&it.cpp_name), Quoted(&bits.separator));
    put!(
        code,
        "{name}: {} = {cpp_name}, {}, {separator}, {};",
        representation(it),
        it.width,
        bits.prefers_groups
    );
    code.list("[", it.cases.iter().map(case), "]");
    put!(code, "}}");
}

fn representation(it: &Enum) -> String {
    format!("u{}", it.width.next_power_of_two().max(8))
}

fn case(case: &Case) -> String {
    format!("{} {} {}", case.rust_name, case.value, Quoted(&case.text))
}
