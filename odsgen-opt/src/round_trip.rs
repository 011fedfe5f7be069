//! `--verify-roundtrip`: what is printed must read back as the same IR.

use odsgen_ir::{Context, Op, PrintOptions, Result, Source, ensure};

/// Checks both forms of `root`, each in a context of its own.
pub fn check(root: Op, ctx: &Context, new_context: impl Fn() -> Result<Context>) -> Result<()> {
    let exact = PrintOptions { locations: true, ..PrintOptions::GENERIC };
    let reference = root.display_with(ctx, exact).to_string();
    for (form, generic) in [("custom", false), ("generic", true)] {
        let text = root.display_with(ctx, PrintOptions { generic, ..exact }).to_string();
        let fault = |what| root.error(ctx, format_args!("is printed in a {form} form that {what}"));
        let (source, mut other) = (Source::new("<printed>", &text), new_context()?);
        let read = source.parse_op_unverified(&mut other).and_then(|op| op.verify(&other).map(|()| op));
        let read = read.map_err(|error| fault("cannot be read").note(error.render(source).trim_end()))?;
        let again = read.display_with(&other, exact).to_string();
        ensure!(again == reference, {
            let (was, is) = reference.lines().zip(again.lines()).find(|(a, b)| a != b).unwrap_or_default();
            fault("reads as other IR")
                .note(format!("it was: {}", was.trim()))
                .note(format!("it is: {}", is.trim()))
        });
    }
    Ok(())
}
