//! How arith's ops are written, beyond their formats.

use odsgen_ir::prelude::*;

use super::{ConstantOp, MulIOp, SelectOp};

/// `%true`, `%c4` for an index, `%c4_i32`, and else `%cst`.
impl NameValues for ConstantOp {
    fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let (result, value) = (self.result(ctx), self.value(ctx));
        let ty = result.ty(ctx);
        let Some(int) = value.as_int(ctx) else { return name(result, "cst") };
        let width = ty.as_integer(ctx).map(|(width, _)| width);
        if width == Some(1) {
            return name(result, if int.to_i64() == Some(0) { "false" } else { "true" });
        }
        // Constants are a good part of all ops, and `format!` would double the time to print one.
        let mut text = String::with_capacity(32);
        text.push('c');
        match int.to_i64() {
            Some(number) => text.push_str(itoa::Buffer::new().format(number)),
            None => text.push_str(&int.to_string()),
        }
        if let Some(width) = width {
            text.extend(["_i", itoa::Buffer::new().format(width)]);
        }
        name(result, &text);
    }
}

/// `%c4_vscale`, for a constant multiple of the hardware's vector scale.
impl NameValues for MulIOp {
    fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str)) {
        if self.result(ctx).ty(ctx) != Type::INDEX {
            return;
        }
        let multiple = |factor: Value, scale: Value| {
            scale.defining_op(ctx).filter(|op| op.name(ctx) == "vector.vscale")?;
            factor.defined_by::<ConstantOp>(ctx)?.value(ctx).as_i64(ctx)
        };
        let (lhs, rhs) = (self.lhs(ctx), self.rhs(ctx));
        if let Some(factor) = multiple(lhs, rhs).or_else(|| multiple(rhs, lhs)) {
            name(self.result(ctx), &format!("c{factor}_vscale"));
        }
    }
}

/// `%c, %a, %b : type`, with the condition's type first if it is shaped.
impl CustomSyntax for SelectOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut operands = Vec::with_capacity(3);
        p.parse_operand_list(&mut operands)?;
        p.parse_attr_dict(state)?;
        let first = p.parse_colon_type()?;
        let (condition, ty) = if p.eat(",") { (first, p.parse_type()?) } else { (Type::I1, first) };
        state.result_types.push(ty);
        p.resolve_operands(&operands, &[condition, ty, ty], &mut state.operands)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(" ");
        p.print_operands(self.operands(ctx));
        p.print_attr_dict(self, &[]);
        p.write(" : ");
        let condition = Some(self.condition(ctx).ty(ctx)).filter(|ty| ty.is_shaped(ctx));
        p.print_types(condition.into_iter().chain([self.result(ctx).ty(ctx)]));
    }
}
