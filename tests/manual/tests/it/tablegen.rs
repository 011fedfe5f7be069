#[test]
fn records() -> Result<(), odsgen::Error> {
    let mut compiler = odsgen::Compiler::default();
    let records = compiler.records(&["defs/ToyOps.td"])?;
    for op in records.derived_from("Op") {
        let at = compiler.sources().position(op.span()).unwrap();
        println!("{}: {} (line {})", op.name(), op.str("summary"), at.line);
    }
    assert_eq!(records.derived_from("Op").count(), 1);
    Ok(())
}
