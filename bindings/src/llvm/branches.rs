//! The syntax of ops that have many successors, and of where an exception lands.

use odsgen_ir::prelude::*;

use super::calls::parse_operands_with_types;
use super::{IndirectBrOp, LLVMArrayType, LandingpadOp, SwitchOp, hooks};

/// `^bb(%x, %y : i32, i32)`, into the last three arguments of a directive.
fn parse_destination(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
    let [.., blocks, operands, types] = args else { unreachable!("the format passes these three") };
    blocks.successors.push(p.parse_successor()?);
    if p.at("(") {
        parse_operands_with_types(p, operands, types)?;
    }
    operands.end_list();
    Ok(())
}

fn case_type(ctx: &Context, value: Type, count: usize) -> Type {
    Type::vector(ctx, &[count as i64], value)
}

/// `[1: ^a, 2: ^b(%x : i32)]`
impl CustomDirective for hooks::SwitchOpCases {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let (ty, mut cases) = (args[0].types[0], Vec::new());
        ensure!(ty.is_integer(p.ctx), p.error("a switch needs an integer"));
        p.expect("[")?;
        while if cases.is_empty() { !p.at("]") } else { p.eat(",") } {
            let case = p.parse_wide_int()?;
            cases.push(Attr::wide_int(p.ctx, ty, case));
            p.expect(":")?;
            parse_destination(p, args)?;
        }
        if !cases.is_empty() {
            args[1].attr = Attr::dense_from_attrs(p.ctx, case_type(p.ctx, ty, cases.len()), &cases);
        }
        p.expect("]")
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let ctx = p.ctx;
        let cases =
            args[1].attr.and_then(|it| it.as_dense_elements(ctx)).into_iter().flat_map(|it| it.values(ctx));
        p.write("[");
        for (position, ((case, &block), operands)) in
            cases.zip(args[2].successors).zip(args[3].lists()).enumerate()
        {
            p.write(if position == 0 { "" } else { "," });
            p.newline();
            p.write("  ");
            let width = case.ty(ctx).and_then(|ty| ty.bit_width(ctx)).unwrap_or(64);
            case.as_int(ctx).into_iter().for_each(|case| p.print_wide_int(&case.wrapped(width, true)));
            p.write(": ");
            p.print_successor_with_operands(block, operands);
        }
        p.newline();
        p.write("]");
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        op.cast::<SwitchOp>(ctx).is_some_and(|op| {
            let count = op.case_destinations(ctx).len();
            let wanted = (count != 0).then(|| case_type(ctx, op.value(ctx).ty(ctx), count));
            let found = op.case_values(ctx).map(|it| it.as_dense_elements(ctx).map(|it| it.ty()));
            op.case_operands(ctx).count() == count && found == wanted.map(Some)
        })
    }
}

/// `[^a, ^b(%x : i32)]`
impl CustomDirective for hooks::IndirectBrOpSucessors {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        p.expect("[")?;
        while if args[1].successors.is_empty() { !p.at("]") } else { p.eat(",") } {
            parse_destination(p, args)?;
        }
        p.expect("]")
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        p.write("[");
        for (position, (&block, operands)) in args[1].successors.iter().zip(args[2].lists()).enumerate() {
            p.write(if position == 0 { "" } else { "," });
            p.newline();
            p.print_successor_with_operands(block, operands);
        }
        if !args[1].successors.is_empty() {
            p.newline();
        }
        p.write("]");
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        op.cast::<IndirectBrOp>(ctx)
            .is_some_and(|it| it.succ_operands(ctx).count() == op.successors(ctx).len())
    }
}

/// `cleanup (catch %a : !llvm.ptr) (filter %b : !llvm.array<1 x ptr>) : type`. The type of a clause tells its kind.
impl CustomSyntax for LandingpadOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        if p.eat("cleanup") {
            state.set_attr(p.ctx, "cleanup", Attr::UNIT);
        }
        while p.eat("(") {
            ensure!(p.eat("catch") || p.eat("filter"), p.expected("`catch` or `filter`"));
            let (operand, ty) = (p.parse_operand()?, p.parse_colon_type()?);
            state.operands.push(p.resolve_operand(operand, ty)?);
            p.expect(")")?;
        }
        p.parse_colon_type().map(|ty| state.result_types.push(ty))
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(if self.cleanup(ctx) { " cleanup" } else { "" });
        for &clause in self.base().operands(ctx) {
            p.write(if clause.ty(ctx).is::<LLVMArrayType>(ctx) { " (filter " } else { " (catch " });
            p.print_typed_operands(&[clause]);
            p.write(")");
        }
        p.write(" : ");
        p.print_type(self.res(ctx).ty(ctx));
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.attrs(ctx).is_empty()
    }
}
