use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("NetOverlay.td", hooks = "optional");

impl CustomDirective for hooks::Over {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        p.expect("over")?;
        args[0].parse_attr(p)
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        p.write("over ");
        args[0].print_attr(p);
    }
}

#[test]
fn a_bound_dialect_has_its_syntax_its_parameters_and_its_rust() {
    let text = "module {
  net.func @twice(%arg0: f32) {
    %0 = net.add %arg0, %arg0 : f32, f32 -> f32
    net.pool over <sizes = [2, 2], device = 1>
  }
}";
    let ctx = &mut crate::context(register);
    let module = odsgen_ir::parse(ctx, text).unwrap();
    assert_eq!(module.display(ctx).to_string(), text);
    assert!(module.walk(ctx).find_map(|op| op.cast::<AddOp>(ctx)).unwrap().doubles(ctx));
    let window = module.walk(ctx).find_map(|op| op.cast::<PoolOp>(ctx)).unwrap().window(ctx);
    assert_eq!((window.sizes(ctx), window.strides(ctx), window.device(ctx)), (&[2, 2][..], &[][..], 1));
}
