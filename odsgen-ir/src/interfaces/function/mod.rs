//! Ops that define functions: their checks, and the syntax that they share.

mod signature;
mod signature_text;
mod syntax;

pub use signature::remap_attrs;
pub use signature_text::Signature;
pub(crate) use syntax::SYNTAX;
pub use syntax::{parse, parse_with, print, print_with};

use super::{Callable, DynCallable};
use crate::ods::Handle;
use crate::{Attr, Context, NamedAttr, Op, Region, Result, Type, interface};

const FUNCTION_TYPE: &str = "function_type";
const VISIBILITY: &str = "sym_visibility";
/// The attribute of a function or a call that has a dictionary for each argument.
pub const ARG_ATTRS: &str = "arg_attrs";
/// The same for each result.
pub const RES_ATTRS: &str = "res_attrs";

interface! {
    /// A symbol with a signature and one region, which is empty in a declaration.
    pub trait FunctionLike for Op: Callable {
        /// Whether it stands for a function defined elsewhere, and so cannot be public.
        fn is_declaration(self, ctx: &Context) -> bool { false }
        /// Its `function_type` with other arguments and results. By default, only a builtin one can change.
        fn type_with(self, ctx: &Context, arguments: &[Type], results: &[Type]) -> Option<Type> {
            builtin_signature(self.base(), ctx).map(|_| Type::function(ctx, arguments, results))
        }
        /// Checks the signature alone.
        fn verify_type(self, ctx: &Context) -> Result<()> { Ok(()) }
        /// Checks the body against the signature. By default, its arguments must be exactly those declared.
        fn verify_body(self, ctx: &Context) -> Result<()> {
            verify_entry(self.base(), ctx, Callable::argument_types(self, ctx))
        }
    }
    pub struct DynFunctionLike(DynCallable) = "mlir::FunctionOpInterface" as FunctionOpInterface;
    verify = verify_function;
}

impl DynFunctionLike {
    /// Whether it is only declared.
    pub fn is_external(self, ctx: &Context) -> bool {
        self.callable_region(ctx).is_none()
    }

    /// The attributes of an argument.
    pub fn argument_attrs(self, ctx: &Context, index: usize) -> &[NamedAttr] {
        entries(ctx, dictionaries(self.base(), ctx, ARG_ATTRS), index)
    }

    /// The attributes of a result.
    pub fn result_attrs(self, ctx: &Context, index: usize) -> &[NamedAttr] {
        entries(ctx, dictionaries(self.base(), ctx, RES_ATTRS), index)
    }
}

/// [`Callable::callable_region`] for an op whose first region is its body.
pub fn callable_region(op: Op, ctx: &Context) -> Option<Region> {
    op.regions(ctx).first().copied().filter(|body| !body.is_empty(ctx))
}

/// [`Callable::argument_types`] for an op with a builtin `function_type`.
pub fn argument_types(op: Op, ctx: &Context) -> &[Type] {
    builtin_signature(op, ctx).unwrap_or_default().0
}

/// [`Callable::return_types`] for an op with a builtin `function_type`.
pub fn return_types(op: Op, ctx: &Context) -> &[Type] {
    builtin_signature(op, ctx).unwrap_or_default().1
}

fn builtin_signature(op: Op, ctx: &Context) -> Option<(&[Type], &[Type])> {
    op.attr(ctx, FUNCTION_TYPE)?.as_type(ctx)?.as_function(ctx)
}

#[inline(always)]
fn dictionaries<'c>(op: Op, ctx: &'c Context, name: &str) -> Option<&'c [Attr]> {
    op.attr(ctx, name)?.as_array(ctx)
}

fn entries<'c>(ctx: &'c Context, dictionaries: Option<&[Attr]>, index: usize) -> &'c [NamedAttr] {
    dictionaries.and_then(|all| all.get(index)?.as_dictionary(ctx)).unwrap_or_default()
}

fn verify_function(function: DynFunctionLike, ctx: &Context) -> Result<()> {
    let op = function.base();
    let is_public = || op.attr(ctx, VISIBILITY).is_none_or(|it| it.as_str(ctx) == Some("public"));
    if function.is_declaration(ctx) && is_public() {
        return Err(
            op.error(ctx, "is only declared, so it cannot be public: write `private`, or give it a body")
        );
    }
    function.verify_type(ctx)?;
    verify_attrs(op, ctx, ARG_ATTRS, "argument", function.argument_types(ctx).len())?;
    verify_attrs(op, ctx, RES_ATTRS, "result", function.return_types(ctx).len())?;
    if op.regions(ctx).len() != 1 {
        return Err(op.error(ctx, "is a function, so it needs exactly one region"));
    }
    function.verify_body(ctx)
}

#[inline(always)]
fn verify_attrs(op: Op, ctx: &Context, name: &str, what: &str, count: usize) -> Result<()> {
    let Some(all) = dictionaries(op, ctx, name) else { return Ok(()) };
    if all.len() != count {
        return Err(op.error(ctx, format!("has {} entries in `{name}` for {count} {what}(s)", all.len())));
    }
    for (index, dictionary) in all.iter().enumerate() {
        let Some(entries) = dictionary.as_dictionary(ctx) else {
            return Err(op.error(ctx, format!("needs the attributes of {what} #{index} to be a dictionary")));
        };
        if let Some(bare) =
            entries.iter().map(|entry| entry.name.as_str(ctx)).find(|name| !name.contains('.'))
        {
            let message = format!("needs a dialect's prefix on the attribute `{bare}` of {what} #{index}");
            return Err(op.error(ctx, message));
        }
    }
    Ok(())
}

fn verify_entry(op: Op, ctx: &Context, declared: &[Type]) -> Result<()> {
    let Some(body) = callable_region(op, ctx) else { return Ok(()) };
    let arguments = body.arguments(ctx);
    if arguments.len() != declared.len() {
        let (found, declared) = (arguments.len(), declared.len());
        return Err(op.error(
            ctx,
            format!("has {found} argument(s) in its entry block, but {declared} in its signature"),
        ));
    }
    let mut types = arguments.iter().map(|argument| argument.ty(ctx)).zip(declared).enumerate();
    let Some((index, (found, declared))) = types.find(|(_, (found, declared))| found != *declared) else {
        return Ok(());
    };
    let (found, declared) = (found.display(ctx), declared.display(ctx));
    Err(op.error(
        ctx,
        format!("has `{found}` as argument #{index} of its entry block, but `{declared}` in its signature"),
    ))
}
