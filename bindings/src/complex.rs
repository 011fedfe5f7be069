//! Complex numbers.

use odsgen_ir::prelude::*;

generated!("complex");

/// `<:f32 1.0, 2.0>`
impl CustomAttrSyntax for NumberAttr {
    fn parse(p: &mut Parser, written: Option<Type>) -> Result<Self> {
        p.parse_angled(|p| {
            let part = p.parse_colon_type()?;
            let ty = Type::complex(p.ctx, part);
            ensure!(
                written.is_none_or(|it| it == ty),
                p.error("the type after a number must be that of its parts")
            );
            let real = p.parse_attr_with_type(Some(part))?;
            p.expect(",")?;
            let imaginary = p.parse_attr_with_type(Some(part))?;
            Self::get_checked(p.ctx, real, imaginary, ty)
        })
    }

    fn print(self, p: &mut Printer) {
        let parts = [self.real(p.ctx), self.imag(p.ctx)];
        p.write("<:");
        p.print_types(parts[0].ty(p.ctx));
        p.print_list(" ", ">", parts, Printer::print_attr_without_type);
    }
}
