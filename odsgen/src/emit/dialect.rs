//! The items that stand for a dialect as a whole.

use super::{Code, Emitter, Quoted, put};

impl Emitter<'_> {
    pub(super) fn dialect(&self, code: &mut Code) {
        let dialect = &self.model.dialect;
        if dialect.name.is_empty() {
            return;
        }
        code.blank();
        code.doc(&dialect.doc);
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
        dialect.hooks.iter().for_each(|&(field, id)| put!(code, "{field}: {},", self.hook(id)));
        put!(code, "..rt::DialectDef::EMPTY");
        put!(code, "}};");
        code.blank();
        code.doc_line("Makes the dialect known to a context, with those whose definitions it uses by path.");
        put!(code, "pub fn register(ctx: &mut ir::Context) {{");
        put!(code, "if ctx.register(&DIALECT) {{");
        if self.model.rules.iter().any(|rule| rule.is_canonical) {
            put!(code, "ctx.add_canonical_rules(rules::CANONICAL);");
        }
        dialect.dependencies.iter().for_each(|module| put!(code, "{module}::register(ctx);"));
        put!(code, "}}");
        put!(code, "}}");
        dialect.items.iter().for_each(|item| code.rust(item));
        if !self.model.ops.is_empty() {
            code.blank();
            let variants =
                self.model.ops.iter().enumerate().map(|(index, op)| format!("{index} {}", op.rust_name));
            code.list(&format!("rt::ops! {{ {}, DIALECT;", self.free_name("Ops".into())), variants, "}");
        }
    }
}
