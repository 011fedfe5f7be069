//! Builders with Rust bodies.

use super::{Code, commas, put};
use crate::model::{Builder, BuilderParameter, Fallback};

/// The body becomes a closure that `Builder::create` runs. It holds the required parameters, and is handed
/// the others, which a draft collects by name.
pub(super) fn op_builder(code: &mut Code, owner: &str, builder: &Builder) {
    let (required, named): (Vec<_>, Vec<_>) =
        builder.parameters.iter().partition(|it| it.fallback == Fallback::Required);
    let returns =
        builder.draft.as_ref().map_or("rt::Recipe<'a, Self>".to_owned(), |draft| format!("{draft}<'a>"));
    let parameters = commas(required.iter().map(|it| format!("mut {}: {}", it.name, taken(it))));
    put!(code, "impl {owner} {{");
    code.doc_text(&format!("A draft of the op, for `Builder::create`. Defined at `{}`.", builder.origin));
    put!(code, "#[allow(unused_mut, unused_variables)]");
    put!(code, "pub fn {}<'a>({parameters}) -> {returns} {{", builder.name);
    let names: String = named.iter().map(|it| format!("mut {}, ", it.name)).collect();
    let (open, pattern, close) = match &builder.draft {
        Some(draft) => {
            let nothing = "rt::Option::None, ".repeat(named.len());
            (format!("{draft} {{ recipe: rt::Recipe::with(({nothing}), "), format!(", ({names})"), " }")
        }
        None => ("rt::Recipe::new(".to_owned(), String::new(), ""),
    };
    put!(code, "{open}move |builder{pattern}| -> Self {{");
    defaults(code, builder);
    code.rust(&builder.body);
    put!(code, "}}){close}");
    put!(code, "}}");
    put!(code, "}}");
    if let Some(draft) = &builder.draft {
        self::draft(code, owner, draft, builder, &named);
    }
}

fn draft(code: &mut Code, owner: &str, draft: &str, builder: &Builder, named: &[&BuilderParameter]) {
    let stored: String = named.iter().map(|it| format!("rt::Option<{}>, ", stored(it))).collect();
    code.doc_line(&format!(
        "What [`{owner}::{}`] gives. It takes the parameters that have defaults.",
        builder.name
    ));
    put!(code, "#[must_use] pub struct {draft}<'a> {{ recipe: rt::Recipe<'a, {owner}, ({stored})> }}");
    put!(code, "impl rt::Build for {draft}<'_> {{");
    put!(code, "type Output = {owner};");
    put!(
        code,
        "fn build(self, builder: &mut ir::Builder) -> ir::Result<{owner}> {{ rt::Build::build(self.recipe, builder) }}"
    );
    put!(code, "}}");
    put!(code, "impl<'a> {draft}<'a> {{");
    for (index, it) in named.iter().enumerate() {
        let value = if it.ty.starts_with("impl ") { "::std::boxed::Box::new(value)" } else { "value" };
        code.doc_line(&format!("Gives `{}`.", it.name));
        put!(
            code,
            "pub fn {}(mut self, value: {}) -> Self {{ self.recipe.named.{index} = rt::Option::Some({value}); self }}",
            it.name,
            taken(it)
        );
    }
    put!(code, "}}");
}

/// Types and attributes are made at once, so a parameter with a default is an `Option`.
pub(super) fn parametric_builder(code: &mut Code, owner: &str, builder: &Builder) {
    let parameters = builder.parameters.iter().map(|it| match it.fallback {
        Fallback::Required => format!(", mut {}: {}", it.name, it.ty),
        _ => format!(", mut {}: rt::Option<{}>", it.name, it.ty),
    });
    let parameters: String = parameters.collect();
    put!(code, "impl {owner} {{");
    code.doc_text(&format!("Makes one. Defined at `{}`.", builder.origin));
    put!(code, "#[allow(unused_mut, unused_variables)]");
    put!(code, "pub fn {}<'a>(ctx: &ir::Context{parameters}) -> {} {{", builder.name, builder.returns);
    defaults(code, builder);
    code.rust(&builder.body);
    put!(code, "}}");
    put!(code, "}}");
}

fn defaults(code: &mut Code, builder: &Builder) {
    for it in &builder.parameters {
        if let Fallback::Value(value) = &it.fallback {
            let value = if it.ty.starts_with("impl ") {
                format!("::std::boxed::Box::new({value})")
            } else {
                value.clone()
            };
            put!(
                code,
                "let mut {0} = match {0} {{ rt::Option::Some(given) => given, _ => {value} }};",
                it.name
            );
        }
    }
}

fn taken(parameter: &BuilderParameter) -> String {
    if parameter.ty.starts_with("impl ") { format!("{} + 'a", parameter.ty) } else { parameter.ty.clone() }
}

fn stored(parameter: &BuilderParameter) -> String {
    match parameter.ty.strip_prefix("impl ") {
        Some(bounds) => format!("::std::boxed::Box<dyn {bounds} + 'a>"),
        None => parameter.ty.clone(),
    }
}
