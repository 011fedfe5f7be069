//! DLTI: data layouts and descriptions of targets.

use odsgen_ir::ods::Elements;
use odsgen_ir::prelude::*;

generated!("dlti");

impl VerifyParameters for DataLayoutEntryAttr {
    fn verify(self, ctx: &Context) -> Result<()> {
        let is_key = matches!(self.key(ctx).kind(ctx), AttrKind::String { .. } | AttrKind::Type(_));
        ensure!(is_key, Diagnostic::new("the key of an entry must be a string or a type"));
        Ok(())
    }
}

fn parse_entry(p: &mut Parser) -> Result<DataLayoutEntryAttr> {
    let (start, key) = (p.offset(), p.parse_attr()?);
    if let Some(entry) = key.cast(p.ctx) {
        return Ok(entry);
    }
    p.expect("=")?;
    let value = p.parse_attr()?;
    DataLayoutEntryAttr::get_checked(p.ctx, key, value).map_err(|error| p.locate(start, error))
}

/// `<"name" = 1, i32 = 2>`. An entry may also be written in full.
impl ParameterDirective for hooks::Entries {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        let entries: Vec<_> = p.collect_list("<", ">", parse_entry)?;
        parameters.set(p.ctx, 0, entries);
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        let ctx = p.ctx;
        let entries = parameters.get::<Elements<DataLayoutEntryAttr>>(ctx, 0).into_iter().flatten();
        p.print_list("<", ">", entries, |p, entry| {
            p.print_attr(entry.key(ctx));
            p.write(" = ");
            p.print_attr(entry.value(ctx));
        });
    }
}
