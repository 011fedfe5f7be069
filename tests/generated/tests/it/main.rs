//! Tests of generated code, a module for each topic. The definitions are in `defs/`.

mod awkward;
mod builder_types;
mod comprehensions;
mod constraints;
mod dialect_hooks;
mod fields;
mod formats;
mod interfaces;
mod linking;
mod names;
mod ops;
mod parametric;
mod placement;
mod rewriting;
mod rules;
mod rust_code;
mod stubs;
mod traits;
mod two_crates;

use odsgen_ir::{Context, PrintOptions};

/// How `text` prints, once both its custom and its generic form have read back as the same.
#[track_caller]
fn round_trip(ctx: &mut Context, text: &str, options: PrintOptions) -> String {
    let mut print = |text: &str, options| {
        let module = odsgen_ir::parse(ctx, text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        module.display_with(ctx, options).to_string()
    };
    let generic = print(text, PrintOptions::GENERIC);
    let custom = print(&generic, PrintOptions::default());
    assert_eq!(print(&custom, PrintOptions::GENERIC), generic);
    print(text, options)
}

/// The message with which each text is refused, one to a line.
#[track_caller]
fn refusals<'a>(ctx: &mut Context, texts: impl IntoIterator<Item = &'a str>) -> String {
    let message = |text| match odsgen_ir::parse(ctx, text) {
        Ok(_) => panic!("accepted:\n{text}"),
        Err(error) => format!("{}\n", error.message()),
    };
    texts.into_iter().map(message).collect()
}
