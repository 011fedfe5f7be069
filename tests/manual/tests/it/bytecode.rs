use odsgen_ir::bytecode;
use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Wire.td");

impl BytecodeEncoding for hooks::Dialect {
    fn version() -> &'static [u64] {
        &[2]
    }

    fn read_attr(r: &mut dyn BytecodeReader) -> Result<Option<Attr>> {
        // Version 1 counted in nanoseconds.
        let scale = if r.dialect_version() == [1] { 1_000 } else { 1 };
        let picoseconds = r.varint()?.saturating_mul(scale);
        Ok(Some(DelayAttr::get(r.context(), picoseconds).into()))
    }

    fn write_attr(attr: Attr, w: &mut dyn BytecodeWriter) -> bool {
        let ctx = w.context();
        attr.cast::<DelayAttr>(ctx).map(|delay| w.varint(delay.picoseconds(ctx))).is_some()
    }

    fn read_type(_: &mut dyn BytecodeReader) -> Result<Option<Type>> {
        Ok(None)
    }

    fn upgrade(root: Op, ctx: &mut Context, version: &[u64]) -> Result<()> {
        ensure!(version <= Self::version(), root.error(ctx, "is of a later version of `wire`"));
        Ok(())
    }
}

#[test]
fn encodings_and_versions() -> Result<(), Box<dyn std::error::Error>> {
    let ctx = &mut crate::context(register);
    let module =
        odsgen_ir::parse(ctx, "module attributes {x.a = #wire.delay<5>, x.b = !wire.bus<i1, 8>} {}")?;
    let text = module.display(ctx).to_string();
    let mut bytes = Vec::new();
    bytecode::write(ctx, module, &mut bytes)?;
    let again = bytecode::read(ctx, "model.mlirbc", bytes.clone())?;
    assert_eq!(again.display(ctx).to_string(), text);
    assert!(!bytes.windows(5).any(|it| it == b"wire."));

    // The section of the version has the number 7, and one byte.
    let version = bytes.windows(3).position(|it| it == [7, 3, 5]).unwrap() + 2;
    bytes[version] = 3;
    let older = bytecode::read(ctx, "model.mlirbc", bytes.clone())?;
    assert_eq!(older.display(ctx).to_string(), text.replace("<5>", "<5000>"));
    bytes[version] = 7;
    let error = bytecode::read(ctx, "model.mlirbc", bytes).err().unwrap();
    assert_eq!(error.message(), "`builtin.module` is of a later version of `wire`");
    Ok(())
}
