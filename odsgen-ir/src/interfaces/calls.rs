//! Ops that refer to symbols, that call, and that can be called.

use crate::{Attr, Context, Op, Region, Result, SymbolTables, Type, Value, interface};

interface! {
    /// An op that refers to symbols.
    pub trait SymbolUser for Op {
        /// Checks what the references lead to. It runs once all ops of the enclosing symbol table have verified.
        fn verify_symbol_uses(self, ctx: &Context, symbols: &mut SymbolTables) -> Result<()>;
    }
    pub struct DynSymbolUser(Op) = "mlir::SymbolUserOpInterface" as SymbolUserOpInterface;
}

pub(crate) fn verify_symbol_uses(op: Op, ctx: &Context, symbols: &mut SymbolTables) -> Result<()> {
    op.cast::<DynSymbolUser>(ctx).map_or(Ok(()), |user| user.verify_symbol_uses(ctx, symbols))
}

/// What a call calls.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CallTarget {
    /// The op that a symbol reference names.
    Symbol(Attr),
    /// A value of a function type.
    Value(Value),
}

interface! {
    /// An op that calls a [`Callable`].
    pub trait CallLike for Op {
        /// What it calls.
        fn call_target(self, ctx: &Context) -> CallTarget;
        /// The operands that become the arguments.
        fn arg_operands(self, ctx: &Context) -> &[Value];
    }
    pub struct DynCallLike(Op) = "mlir::CallOpInterface" as CallOpInterface;
}

impl DynCallLike {
    /// The op that is called, if that is known without running the program.
    pub fn resolve(self, ctx: &Context, symbols: &mut SymbolTables) -> Option<DynCallable> {
        match self.call_target(ctx) {
            CallTarget::Symbol(reference) => symbols.resolve(ctx, *self, reference),
            CallTarget::Value(value) => value.defining_op(ctx),
        }?
        .cast(ctx)
    }
}

interface! {
    /// An op that can be called.
    pub trait Callable for Op {
        /// The region that a call runs; `None` if the op only declares it.
        fn callable_region(self, ctx: &Context) -> Option<Region>;
        /// The types that a call passes.
        fn argument_types(self, ctx: &Context) -> &[Type];
        /// The types that a call gets back.
        fn return_types(self, ctx: &Context) -> &[Type];
    }
    pub struct DynCallable(Op) = "mlir::CallableOpInterface" as CallableOpInterface;
}
