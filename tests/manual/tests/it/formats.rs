use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Formats.td");

impl CustomDirective for hooks::Range {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let low: i64 = p.parse_int()?;
        p.expect("to")?;
        let high: i64 = p.parse_int()?;
        args[0].set(p.ctx, low);
        args[1].set(p.ctx, high);
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let [low, high] = [0, 1].map(|index| args[index].get::<i64>(p.ctx).unwrap());
        write!(p, "{low} to {high}");
    }
}

#[test]
fn a_format_and_a_directive() {
    let text = "%0, %i, %j = unrealized_conversion_cast to memref<4x4xf32>, index, index
        %1 = calc.load atomic %0[%i, %j] : memref<4x4xf32> -> f32
        calc.span 2 to 5";
    let printed = crate::read(register, text);
    assert!(
        printed.contains("calc.load atomic %0#0[%0#1, %0#2]") && printed.contains("calc.span 2 to 5"),
        "{printed}"
    );
}
