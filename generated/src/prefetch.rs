//! The hints of a prefetch, which several dialects write alike: `, read, locality<3>, data`.

use odsgen_ir::prelude::*;

/// Reads the hints and the attribute dictionary after them.
pub fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    let is_write = parse_choice(p, "read", "write")?;
    p.expect(",").and_then(|()| p.expect("locality"))?;
    let locality = p.parse_angled(|p| p.parse_int::<i32>())?;
    let is_data = parse_choice(p, "instr", "data")?;
    state.set_attr(p.ctx, "isWrite", Attr::bool(is_write));
    state.set_attr(p.ctx, "localityHint", Attr::int(p.ctx, Type::I32, locality.into()));
    state.set_attr(p.ctx, "isDataCache", Attr::bool(is_data));
    p.parse_attr_dict(state)
}

fn parse_choice(p: &mut OpParser, no: &str, yes: &str) -> Result<bool> {
    p.expect(",")?;
    match () {
        () if p.eat(no) => Ok(false),
        () if p.eat(yes) => Ok(true),
        () => Err(p.expected(&format!("`{no}` or `{yes}`"))),
    }
}

/// Writes the hints.
pub fn print(p: &mut OpPrinter, is_write: bool, locality: i32, is_data: bool) {
    let (access, cache) = (if is_write { "write" } else { "read" }, if is_data { "data" } else { "instr" });
    write!(p, ", {access}, locality<{locality}>, {cache}");
}
