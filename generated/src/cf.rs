//! Branches between blocks.

pub(crate) mod canonical;

use odsgen_ir::ods::Concrete;
use odsgen_ir::prelude::*;

generated!("cf");

impl BranchLike for BranchOp {
    fn successor_operands(self, ctx: &Context, _: usize) -> &[Value] {
        self.dest_operands(ctx)
    }
}

impl BranchLike for CondBranchOp {
    fn successor_for(self, ctx: &Context, constants: &[Option<Attr>]) -> Option<Block> {
        Some(if (*constants.first()?)?.as_bool(ctx)? { self.true_dest(ctx) } else { self.false_dest(ctx) })
    }

    fn successor_operands(self, ctx: &Context, index: usize) -> &[Value] {
        if index == 0 { self.true_dest_operands(ctx) } else { self.false_dest_operands(ctx) }
    }
}

impl BranchLike for SwitchOp {
    fn successor_for(self, ctx: &Context, constants: &[Option<Attr>]) -> Option<Block> {
        let flag = (*constants.first()?).filter(|flag| flag.as_int(ctx).is_some())?;
        let Some(values) = self.case_values(ctx) else { return Some(self.default_destination(ctx)) };
        let case = values.as_dense_elements(ctx)?.values(ctx).position(|value| value == flag);
        Some(case.map_or(self.default_destination(ctx), |case| self.case_destinations(ctx)[case]))
    }

    fn successor_operands(self, ctx: &Context, index: usize) -> &[Value] {
        match index.checked_sub(1) {
            None => self.default_operands(ctx),
            Some(case) => self.case_operands(ctx).nth(case).unwrap_or_default(),
        }
    }

    fn each_successor_operands(self, ctx: &Context, report: &mut dyn FnMut(&[Value])) {
        std::iter::once(self.default_operands(ctx)).chain(self.case_operands(ctx)).for_each(report);
    }
}

impl Verify for SwitchOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (flag, cases) = (self.flag(ctx).ty(ctx), self.case_destinations(ctx).len());
        let values = self.case_values(ctx).and_then(|values| values.ty(ctx));
        let count = values.and_then(|ty| ty.element_count(ctx)).unwrap_or(0);
        let fault = if values.is_some_and(|ty| ty.element_type(ctx) != Some(flag)) {
            format!("needs case values of the flag's type, `{}`", flag.display(ctx))
        } else if count != cases as i64 || self.case_operands(ctx).len() != cases {
            format!("needs a value and a list of operands for each of its {cases} cases")
        } else {
            return Ok(());
        };
        Err(self.error(ctx, fault))
    }
}

/// `default: ^bb(%x : i32), 4: ^bb, ...`
impl CustomDirective for hooks::SwitchOpCases {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let [flag, default, default_operands, default_types, values, blocks, operands, types] = args else {
            unreachable!("the format passes eight arguments")
        };
        p.expect("default")?;
        parse_case(p, default, default_operands, default_types)?;
        let (flag, mut cases) = (flag.types[0], Vec::new());
        while p.eat(",") {
            cases.push(p.parse_attr_with_type(Some(flag))?);
            parse_case(p, blocks, operands, types)?;
            operands.end_list();
        }
        if !cases.is_empty() {
            let ty = Type::vector(p.ctx, &[cases.len() as i64], flag);
            let dense = Attr::dense_from_attrs(p.ctx, ty, &cases);
            values.attr =
                Some(dense.ok_or_else(|| p.error("the cases must be integers of the flag's type"))?);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter, op: Op, _: &[PrintArg]) {
        let (ctx, op) = (p.ctx, SwitchOp::wrap(op));
        p.write("  default");
        print_case(p, op.default_destination(ctx), op.default_operands(ctx));
        let Some(values) = op.case_values(ctx).and_then(|values| values.as_dense_elements(ctx)) else {
            return;
        };
        let width = op.flag(ctx).ty(ctx).bit_width(ctx).unwrap_or(64);
        for ((value, &block), operands) in
            values.values(ctx).zip(op.case_destinations(ctx)).zip(op.case_operands(ctx))
        {
            p.write(",");
            p.newline();
            p.write("  ");
            // MLIR shows a signless case as unsigned, but reads only what fits an `i64`.
            let is_signless = op.flag(ctx).ty(ctx).is_signless_integer(ctx);
            let unsigned = value.as_int(ctx).filter(|_| is_signless).map(|it| it.wrapped(width, false));
            match unsigned.and_then(|it| it.to_i64()) {
                Some(value) => p.print_int(value),
                None => p.print_attr_without_type(value),
            }
            print_case(p, block, operands);
        }
        p.newline();
    }
}

/// `: ^bb(%x, %y : i32, i32)`
fn parse_case(
    p: &mut OpParser,
    blocks: &mut ParseArg,
    operands: &mut ParseArg,
    types: &mut ParseArg,
) -> Result<()> {
    p.expect(":")?;
    blocks.successors.push(p.parse_successor()?);
    if p.eat("(") {
        p.parse_operand_list(&mut operands.operands)?;
        p.expect(":")?;
        p.parse_type_list(&mut types.types)?;
        p.expect(")")?;
    }
    Ok(())
}

fn print_case(p: &mut OpPrinter, block: Block, operands: &[Value]) {
    let ctx = p.ctx;
    p.write(": ");
    p.print_successor(block);
    if !operands.is_empty() {
        p.write("(");
        p.print_operands(operands);
        p.write(" : ");
        p.print_types(operands.iter().map(|operand| operand.ty(ctx)));
        p.write(")");
    }
}
