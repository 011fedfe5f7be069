use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Parametric.td");

// custom<Range>($low, $high)
impl ParameterDirective for hooks::Range {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        let low: i64 = p.parse_int()?;
        p.expect("to")?;
        let high: i64 = p.parse_int()?;
        parameters.set(p.ctx, 0, low);
        parameters.set(p.ctx, 1, high);
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        let [low, high] = [0, 1].map(|at| parameters.get::<i64>(p.ctx, at).unwrap());
        write!(p, "{low} to {high}");
    }
}

#[test]
fn a_type_and_a_directive() {
    let ctx = &mut crate::context(register);
    let buffer = BufferType::get(ctx, &[2, 3], Type::F32, 16); // !toy.buffer<[2, 3] of f32, align = 16>
    assert_eq!(buffer.shape(ctx), [2, 3]);
    let ty: Type = buffer.into();
    assert_eq!(ty.cast::<BufferType>(ctx), Some(buffer));
    assert_eq!(ty.display(ctx).to_string(), "!toy.buffer<[2, 3] of f32, align = 16>");
    assert_eq!(Type::parse(ctx, "!toy.span<2 to 5>").unwrap(), *SpanType::get(ctx, 2, 5));
}
