//! The descriptor of a dialect.

use super::{Code, Emitter, Quoted, put};

impl Emitter<'_> {
    pub(super) fn dialect_def(&self, code: &mut Code) {
        let dialect = &self.model.dialect;
        put!(code, "pub static DIALECT: rt::DialectDef = rt::DialectDef {{");
        put!(code, "name: {},", Quoted(&dialect.name));
        code.list("ops: &[", self.model.ops.iter().map(|op| format!("&DEF_{}", op.rust_name)), "],");
        code.list("types: &[", self.model.types.iter().map(|def| format!("&DEF_{}", def.rust_name)), "],");
        code.list("attrs: &[", self.model.attrs.iter().map(|def| format!("&DEF_{}", def.rust_name)), "],");
        if self.hooks == crate::Hooks::Optional {
            put!(
                code,
                "keeps_unknown_types: {}, keeps_unknown_attrs: {},",
                dialect.has_cpp_types,
                dialect.has_cpp_attrs
            );
        }
        dialect.hooks.iter().for_each(|&(field, id)| put!(code, "{field}: {},", self.hook_text(id)));
        put!(code, "..rt::DialectDef::EMPTY");
        put!(code, "}};");
    }
}
