use crate::configuration::toy;

#[test]
fn a_program_loads_a_dialect() -> Result<(), odsgen_load::Error> {
    let mut ctx = odsgen_ir::Context::new();
    let left_out: Vec<String> = odsgen_load::load(&mut ctx, "defs/CalcOps.td")?;
    assert_eq!(left_out, [""; 0]);
    let text = "%0 = unrealized_conversion_cast to i64\n%1 = calc.add %0, %0";
    assert!(odsgen_ir::parse(&mut ctx, text).is_ok());
    Ok(())
}

#[expect(dead_code, reason = "it would read the arguments of the tests")]
fn main() -> std::process::ExitCode {
    odsgen_opt::main(toy::register)
}
