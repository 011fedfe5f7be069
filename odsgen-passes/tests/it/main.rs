//! Conversion, analyses and the general passes, on the shipped dialects and a small one of their own.

mod analyses;
mod conversion;
mod general;
mod pairs;

use odsgen_ir::prelude::*;

fn parse(text: &str) -> (Context, Op) {
    let mut ctx = Context::new();
    odsgen_dialects::register(&mut ctx);
    pairs::register(&mut ctx);
    ctx.allow_unregistered(true);
    let module = odsgen_ir::parse(&mut ctx, text).unwrap();
    (ctx, *module)
}

/// The ops of a module after a change that leaves it valid, or else the error of that change.
fn after(text: &str, change: impl FnOnce(Op, &mut Context) -> Result<()>) -> String {
    let (mut ctx, module) = parse(text);
    if let Err(error) = change(module, &mut ctx) {
        return format!("{error}\n");
    }
    let printed = module.display(&ctx).to_string();
    module.verify(&ctx).unwrap_or_else(|error| panic!("{error}\n{printed}"));
    printed
        .lines()
        .filter_map(|line| {
            Some(line.strip_prefix("  ").or(line.starts_with(' ').then_some(line))?.to_owned() + "\n")
        })
        .collect()
}

/// The ops with this name, in the order of the text.
fn named(ctx: &Context, root: Op, name: &str) -> Vec<Op> {
    root.walk(ctx).filter(|op| op.name(ctx) == name).collect()
}
