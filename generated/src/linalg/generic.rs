//! The hooks of `linalg.generic`.

use odsgen_ir::prelude::*;

use super::{GenericOp, IteratorType, IteratorTypeAttr};

const ITERATOR_TYPES: &str = "iterator_types";

impl Structured for GenericOp {
    fn operand_maps(self, ctx: &Context) -> &[Attr] {
        self.indexing_maps(ctx).attrs()
    }

    fn loop_kinds(self, ctx: &Context) -> LoopKinds {
        self.iterator_types(ctx).map(LoopKind::from).collect()
    }
}

impl NameValues for GenericOp {
    fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let inputs = self.inputs(ctx).len();
        for (index, &argument) in self.region(ctx).arguments(ctx).iter().enumerate() {
            name(argument, if index < inputs { "in" } else { "out" });
        }
    }
}

impl CustomSyntax for GenericOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let start = p.offset();
        let traits = p.parse_attr()?;
        let entries = (traits.as_dictionary(p.ctx)).ok_or_else(|| {
            p.error_at(start, "expected a dictionary with `indexing_maps` and `iterator_types`")
        })?;
        for entry in entries {
            match entry.name.as_str(p.ctx) {
                ITERATOR_TYPES => {
                    let kinds = iterator_types(p.ctx, entry.value).map_err(|error| p.locate(start, error))?;
                    state.set_attr(p.ctx, ITERATOR_TYPES, kinds);
                }
                name => state.set_attr(p.ctx, name, entry.value),
            }
        }
        p.parse_attr_dict(state)?;
        structured::parse_operands(p, state)?;
        if p.eat("attrs") {
            p.expect("=")?;
            p.parse_attr_dict(state)?;
        }
        state.regions.push(p.parse_region(&[])?);
        state.result_types = p.parse_arrow_types()?;
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(" {");
        for name in ["doc", "indexing_maps"] {
            if let Some(value) = self.attr(ctx, name) {
                p.print_named_attr(name, value);
                p.write(", ");
            }
        }
        p.write("iterator_types = [");
        p.print_separated(self.iterator_types(ctx), |p, kind| write!(p, "\"{kind}\""));
        p.write("]");
        if let Some(value) = self.attr(ctx, "library_call") {
            p.write(", ");
            p.print_named_attr("library_call", value);
        }
        p.write("}");
        structured::print_operands(p, self.inputs(ctx), self.outputs(ctx));
        if let Some(others) = self.dictionary(ctx) {
            // MLIR has two spaces here.
            p.write(" attrs =  ");
            p.print_attr(others);
        }
        p.write(" ");
        p.print_region(self.region(ctx), RegionStyle::default());
        p.print_arrow_types(self);
    }
}

/// Turns the strings of the custom syntax into the enum attributes that are stored.
fn iterator_types(ctx: &Context, written: Attr) -> Result<Attr> {
    let Some(elements) = written.as_array(ctx) else { return Ok(written) };
    let convert = |&element: &Attr| match element.as_str(ctx) {
        Some(name) => match name.parse::<IteratorType>() {
            Ok(kind) => Ok(*IteratorTypeAttr::get(ctx, kind)),
            Err(_) => Err(Diagnostic::new(format!("a loop is \"parallel\" or \"reduction\", not {name:?}"))),
        },
        None => Ok(element),
    };
    Ok(Attr::array(ctx, &elements.iter().map(convert).collect::<Result<Vec<_>>>()?))
}
