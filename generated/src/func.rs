//! Functions, calls and returns.

use odsgen_ir::prelude::*;

generated!("func");

impl Verify for ReturnOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let Some(function) = self.parent_op(ctx).and_then(|parent| parent.cast::<FuncOp>(ctx)) else {
            return Ok(());
        };
        expect_types(ctx, *self, "operand", self.operands(ctx), function, function.return_types(ctx))
    }
}

impl CallLike for CallOp {
    fn call_target(self, ctx: &Context) -> CallTarget {
        CallTarget::Symbol(Attr::symbol_ref(ctx, self.callee(ctx)))
    }

    fn arg_operands(self, ctx: &Context) -> &[Value] {
        self.operands(ctx)
    }
}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(self, ctx: &Context, symbols: &mut SymbolTables) -> Result<()> {
        let function = resolve(ctx, *self, self.callee(ctx), symbols)?;
        expect_types(ctx, *self, "operand", self.operands(ctx), function, function.argument_types(ctx))?;
        expect_types(ctx, *self, "result", self.results(ctx), function, function.return_types(ctx))
    }
}

impl CallLike for CallIndirectOp {
    fn call_target(self, ctx: &Context) -> CallTarget {
        CallTarget::Value(self.callee(ctx))
    }

    fn arg_operands(self, ctx: &Context) -> &[Value] {
        self.callee_operands(ctx)
    }
}

/// A call of a function that is known names it.
impl Canonicalize for CallIndirectOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let callee = self.callee(rw).defined_by::<ConstantOp>(rw)?.value(rw);
        let types: Vec<_> = self.result_types(rw).collect();
        let call = rw.create(CallOp::build(&types, callee, self.callee_operands(rw)));
        for name in ["arg_attrs", "res_attrs"] {
            self.attr(rw, name).inspect(|&attrs| call.set_attr(rw, name, attrs));
        }
        rw.replace_op_with(self, call);
        Some(())
    }
}

impl SymbolUser for ConstantOp {
    fn verify_symbol_uses(self, ctx: &Context, symbols: &mut SymbolTables) -> Result<()> {
        let function = resolve(ctx, *self, self.value(ctx), symbols)?;
        expect_types(ctx, *self, "result", self.results(ctx), function, &[function.function_type(ctx)])
    }
}

impl Inliner for hooks::Dialect {
    fn can_inline_op(_: Op, _: &Context, _: Op) -> bool {
        true
    }

    fn can_inline_call(call: Op, ctx: &Context, callee: Op) -> bool {
        !call.cast::<CallOp>(ctx).is_some_and(|call| call.no_inline(ctx))
            && !callee.cast::<FuncOp>(ctx).is_some_and(|callee| callee.no_inline(ctx))
    }

    #[cfg(feature = "cf")]
    fn branch(b: &mut Builder, to: Block, values: &[Value]) -> Option<Op> {
        crate::cf::register(b);
        Some(*b.create(crate::cf::BranchOp::build(values, to)))
    }
}

fn resolve(ctx: &Context, user: Op, name: &str, symbols: &mut SymbolTables) -> Result<FuncOp> {
    let function = symbols.resolve(ctx, user, Attr::symbol_ref(ctx, name)).and_then(|op| op.cast(ctx));
    function.ok_or_else(|| user.error(ctx, format!("refers to `@{name}`, which is not a function here")))
}

/// Fails unless the operands or results of `op` have the types that `function` sets for them.
fn expect_types(
    ctx: &Context,
    op: Op,
    kind: &str,
    values: &[Value],
    function: FuncOp,
    types: &[Type],
) -> Result<()> {
    let name = function.sym_name(ctx);
    let fault = match values.iter().zip(types).position(|(value, &ty)| value.ty(ctx) != ty) {
        _ if values.len() != types.len() => {
            format!("has the {kind} count {}, but `@{name}` needs {}", values.len(), types.len())
        }
        Some(index) => format!(
            "has {kind} #{index} of type `{}`, but `@{name}` needs `{}`",
            values[index].ty(ctx).display(ctx),
            types[index].display(ctx)
        ),
        None => return Ok(()),
    };
    Err(op.error(ctx, fault).note_at(ctx, function.loc(ctx), "the function is here"))
}
