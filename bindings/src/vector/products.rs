//! The syntax of `vector.contract` and `vector.outerproduct`.

use odsgen_ir::prelude::*;

use super::{
    CombiningKind, ContractionOp, IteratorType, IteratorTypeAttr, OuterProductOp, dimensions,
    parse_two_types, vector_type,
};

const TRAITS: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];

/// `{traits} %lhs, %rhs, %acc attr-dict : type, type into type`
impl CustomSyntax for ContractionOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        structured::parse_traits(p, state, |ctx, kind| match kind {
            LoopKind::Parallel => *IteratorTypeAttr::get(ctx, IteratorType::Parallel),
            LoopKind::Reduction => *IteratorTypeAttr::get(ctx, IteratorType::Reduction),
        })?;
        let mut operands = Vec::new();
        p.parse_operand_list(&mut operands)?;
        p.parse_attr_dict(state)?;
        let [lhs, rhs] = parse_two_types(p)?;
        p.expect("into")?;
        let result = p.parse_type()?;
        state.result_types.push(result);
        p.resolve_operands(&operands, &[lhs, rhs, result], &mut state.operands)
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.result_types(ctx).eq([self.acc(ctx).ty(ctx)])
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        structured::print_traits(p, *self, &TRAITS, &self.iterator_types(ctx).to_vec());
        p.print_operands_in(" ", self.operands(ctx), "");
        p.print_attr_dict(*self, &TRAITS);
        p.write(" : ");
        p.print_types_of(&self.operands(ctx)[..2]);
        p.write(" into ");
        p.print_types_of(self.results(ctx));
    }
}

/// The product of a 1-D vector with another one, or with a scalar.
fn product_type(ctx: &Context, lhs: Type, rhs: Type) -> Option<Type> {
    let (rows, columns) = (dimensions(ctx, lhs)?, dimensions(ctx, rhs));
    let is_flat = rows.len() == 1 && columns.as_ref().is_none_or(|columns| columns.len() == 1);
    let all = rows.into_iter().chain(columns.into_iter().flatten());
    is_flat.then(|| vector_type(ctx, all, lhs.element_type_or_self(ctx)))
}

/// `%lhs, %rhs (, %acc)? attr-dict : type, type`
impl CustomSyntax for OuterProductOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut operands = Vec::new();
        p.parse_operand_list(&mut operands)?;
        p.parse_attr_dict(state)?;
        let start = p.offset();
        let [lhs, rhs] = parse_two_types(p)?;
        let result = product_type(p.ctx, lhs, rhs)
            .ok_or_else(|| p.error_at(start, "expected a 1-D vector, and another one or a scalar"))?;
        state.result_types.push(result);
        p.resolve_operands(&operands, &[lhs, rhs, result][..operands.len().clamp(2, 3)], &mut state.operands)
    }

    fn can_print(self, ctx: &Context) -> bool {
        let product = product_type(ctx, self.lhs(ctx).ty(ctx), self.rhs(ctx).ty(ctx));
        self.results(ctx).iter().chain(&self.acc(ctx)).all(|value| Some(value.ty(ctx)) == product)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_operands_in(" ", self.operands(ctx), "");
        let is_plain = self.acc(ctx).is_none() && self.kind(ctx) == CombiningKind::ADD;
        p.print_attr_dict(*self, if is_plain { &["kind"] } else { &[] });
        p.write(" : ");
        p.print_types_of(&self.operands(ctx)[..2]);
    }
}
