use odsgen_dialects::arith;

use crate::configuration::toy;

#[test]
fn dead_ops_are_erased() -> odsgen_ir::Result<()> {
    let text = "%0 = arith.constant 1 : i32";
    use odsgen_ir::prelude::*;

    let mut ctx = Context::new();
    arith::register(&mut ctx);
    let module = odsgen_ir::parse(&mut ctx, text)?; // reads and verifies
    module.walk_mut(&mut ctx, |ctx, op| {
        if op.is_trivially_dead(ctx) {
            op.erase(ctx);
        }
    });
    println!("{}", module.display(&ctx));
    assert_eq!(module.walk(&ctx).count(), 1);
    Ok(())
}

#[expect(dead_code, reason = "it would read the arguments of the tests")]
fn main() -> std::process::ExitCode {
    odsgen_opt::main(toy::register)
}
