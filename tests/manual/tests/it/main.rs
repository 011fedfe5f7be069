//! These modules hold the code of the README and the reference, and `excerpts` checks that none has drifted.

mod analyses;
mod builtin_types;
mod bytecode;
mod configuration;
mod constraints;
mod conversion;
mod excerpts;
mod formats;
mod gml_st;
mod hooks;
mod interfaces;
mod named_types;
mod opt;
mod overlays;
mod passes;
mod readme;
mod rewriting;
mod rules;
mod rust_in_definitions;
mod shapes;
mod sparse_tensor;
mod tablegen;
mod tensor_comprehensions;
mod types_and_attributes;

use odsgen_ir::prelude::*;

/// A context with the shipped dialects, and with one of a page's.
fn context(register: fn(&mut Context)) -> Context {
    let mut ctx = Context::new();
    odsgen_dialects::register(&mut ctx);
    register(&mut ctx);
    ctx
}

/// A builder in a new block, and that block's arguments, whose types are given as text.
fn in_block<'c, const N: usize>(ctx: &'c mut Context, types: [&str; N]) -> (Builder<'c>, [Value; N]) {
    let types = types.map(|text| Type::parse(ctx, text).unwrap());
    let block = Block::new(ctx, &types, Loc::UNKNOWN);
    let arguments = block.arguments(ctx).try_into().unwrap();
    (Builder::at_end(ctx, block), arguments)
}

/// The text that a module prints as after `pass`, or else the message of its error.
fn after(pass: impl Fn(Op, &mut Context) -> Result<()>, register: fn(&mut Context), text: &str) -> String {
    let ctx = &mut context(register);
    match odsgen_ir::parse(ctx, text).and_then(|module| pass(*module, ctx).map(|()| module)) {
        Ok(module) => module.display(ctx).to_string(),
        Err(error) => error.message().to_owned(),
    }
}

/// The same with no pass.
fn read(register: fn(&mut Context), text: &str) -> String {
    after(|_, _| Ok(()), register, text)
}
