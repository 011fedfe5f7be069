//! The hooks of `linalg.generic`.

use odsgen_ir::prelude::*;

use super::{GenericOp, IteratorTypeAttr};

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
        structured::parse_traits(p, state, |ctx, kind| *IteratorTypeAttr::get(ctx, kind.into()))?;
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
        let names = ["doc", "indexing_maps", "iterator_types", "library_call"];
        structured::print_traits(p, *self, &names, &self.iterator_types(ctx).to_vec());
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
