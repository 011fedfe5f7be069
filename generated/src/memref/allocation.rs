//! The hooks of the ops that make buffers: on the heap, on the stack, or as globals.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::{AllocOp, AllocaOp, AllocaScopeOp, GetGlobalOp, GlobalOp, ReallocOp, hooks};
use crate::shaped::{same_elements, shape};

impl Verify for AllocOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        verify_symbols(ctx, *self, self.symbol_operands(ctx), self.memref(ctx))
    }
}

impl Verify for AllocaOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        if !self.ancestors(ctx).any(|outer| outer.may_have_flag(ctx, Flags::AUTOMATIC_ALLOCATION_SCOPE)) {
            return Err(self.error(ctx, "must be inside an op that frees it, such as a function"));
        }
        verify_symbols(ctx, *self, self.symbol_operands(ctx), self.memref(ctx))
    }
}

fn verify_symbols(ctx: &Context, op: Op, symbols: &[Value], memref: Value) -> Result<()> {
    let needed = match memref.ty(ctx).layout(ctx).map(|layout| layout.kind(ctx)) {
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        Some(AttrKind::Strided { strides, offset }) => {
            strides.iter().chain([offset]).filter(|&&it| it == DYNAMIC).count()
        }
        _ => 0,
    };
    if symbols.len() != needed {
        return Err(
            op.error(ctx, format!("has {} symbol operand(s) for a layout with {needed}", symbols.len()))
        );
    }
    Ok(())
}

impl Verify for ReallocOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result) = (self.source(ctx), self.result(ctx));
        super::views::identity_layouts(ctx, *self, &[source, result])?;
        same_elements(ctx, *self, source, result)?;
        if self.dynamic_result_size(ctx).is_some() != (shape(ctx, result) == [DYNAMIC]) {
            return Err(self.error(ctx, "takes a size exactly when that of its result is dynamic"));
        }
        Ok(())
    }
}

/// `-> (types) { .. }`
impl CustomSyntax for AllocaScopeOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        if p.eat("->") {
            state.result_types.extend(p.parse_result_types()?);
        }
        let body = p.parse_region(&[])?;
        Self::DEF.ensure_terminator(p.ctx, body, state.loc);
        state.regions.push(body);
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let (ctx, body) = (p.ctx, self.body_region(p.ctx));
        p.write(" ");
        if !self.results(ctx).is_empty() {
            p.write(" -> (");
            p.print_types_of(self.results(ctx));
            p.write(")");
        }
        p.write(" ");
        p.print_region(
            body,
            RegionStyle { terminators: Self::DEF.prints_terminator(ctx, body), ..Default::default() },
        );
        p.print_attr_dict(self, &[]);
    }
}

impl RegionBranch for AllocaScopeOp {
    fn successor_regions(
        self,
        ctx: &Context,
        from: BranchPoint,
        to: &mut dyn FnMut(Option<Region>, &[Value]),
    ) {
        match from {
            BranchPoint::Entry => to(Some(self.body_region(ctx)), &[]),
            BranchPoint::Terminator(_) => to(None, self.results(ctx)),
        }
    }
}

impl Verify for GlobalOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let ty = self.type_(ctx);
        let fits = |value: Attr| {
            let same =
                |it: Type| it.shape(ctx) == ty.shape(ctx) && it.element_type(ctx) == ty.element_type(ctx);
            value == Attr::UNIT || value.is_elements(ctx) && value.ty(ctx).is_some_and(same)
        };
        let fault = match () {
            () if !ty.has_static_shape(ctx) => "needs a static shape",
            () if !self.initial_value(ctx).is_none_or(fits) => {
                "needs initial elements of its own shape and element type"
            }
            () => return Ok(()),
        };
        Err(self.error(ctx, fault))
    }
}

/// `memref<2xf32>`, then for a definition `= uninitialized` or `= dense<..>`.
impl CustomDirective for hooks::GlobalMemrefOpTypeAndInitialValue {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let (start, ty) = (p.offset(), p.parse_type()?);
        let Some(shape) = ty.shape(p.ctx).filter(|_| ty.is_memref(p.ctx) && ty.has_static_shape(p.ctx))
        else {
            return Err(p.error_at(start, "a global needs a memref type with a static shape"));
        };
        let tensor = Type::tensor(p.ctx, shape, ty.element_type_or_self(p.ctx));
        args[0].set(p.ctx, ty);
        if p.eat("=") {
            args[1].attr =
                Some(if p.eat("uninitialized") { Attr::UNIT } else { p.parse_attr_with_type(Some(tensor))? });
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let ty: Option<Type> = args[0].get(p.ctx);
        p.print_types(ty);
        match args[1].attr {
            None => {}
            Some(Attr::UNIT) => p.write(" = uninitialized"),
            Some(elements) => {
                p.write(" = ");
                p.print_attr_without_type(elements);
            }
        }
    }
}

impl SymbolUser for GetGlobalOp {
    fn verify_symbol_uses(self, ctx: &Context, symbols: &mut SymbolTables) -> Result<()> {
        let name = self.name(ctx);
        let global =
            symbols.resolve(ctx, *self, Attr::symbol_ref(ctx, name)).and_then(|it| it.cast::<GlobalOp>(ctx));
        let fault = match global.map(|global| global.type_(ctx)) {
            None => format!("refers to `@{name}`, which is not a `memref.global` here"),
            Some(ty) if ty != self.result(ctx).ty(ctx) => {
                format!("must give the type of `@{name}`, `{}`", ty.display(ctx))
            }
            Some(_) => return Ok(()),
        };
        Err(self.error(ctx, fault))
    }
}
