//! `visibility? @name(arguments) (-> results)? (attributes {..})? body?`

use smallvec::SmallVec;

use super::{
    ARG_ATTRS, FUNCTION_TYPE, RES_ATTRS, Signature, VISIBILITY, builtin_signature, callable_region,
    dictionaries, verify_entry,
};
use crate::context::linked::Syntax;
use crate::directives::parse_visibility;
use crate::{Argument, Attr, Context, Op, OpParser, OpPrinter, OpState, RegionStyle, Result, Type};

const NAME: &str = "sym_name";

/// The syntax of an op whose definition has `hasFunctionSyntax`.
pub(crate) static SYNTAX: Syntax = Syntax { parse, print, can_print };

/// Nothing says that such an op is verified as a function.
fn can_print(op: Op, ctx: &Context) -> bool {
    let Some((inputs, results)) = builtin_signature(op, ctx) else { return false };
    let fits = |name, count| dictionaries(op, ctx, name).is_none_or(|all| all.len() == count);
    op.symbol_name(ctx).is_some()
        && op.operands(ctx).is_empty()
        && op.results(ctx).is_empty()
        && fits(ARG_ATTRS, inputs.len())
        && fits(RES_ATTRS, results.len())
        && verify_entry(op, ctx, inputs).is_ok()
}

/// Reads a function with a builtin `function_type`, as `func.func` is written.
pub fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    let visibility = parse_visibility(p);
    parse_with(p, state, &[VISIBILITY], |_, _| Ok(Vec::new()))?;
    if let Some(visibility) = visibility {
        state.set_attr(p.ctx, VISIBILITY, Attr::string(p.ctx, visibility));
    }
    Ok(())
}

/// Like [`parse`], from the name on. The dictionary may not list the `reserved` attributes. `clauses` reads what
/// follows the signature, and gives any further arguments of the body.
pub fn parse_with(
    p: &mut OpParser,
    state: &mut OpState,
    reserved: &[&str],
    clauses: impl FnOnce(&mut OpParser, &mut OpState) -> Result<Vec<Argument>>,
) -> Result<()> {
    let name = p.parse_symbol_name()?;
    let mut signature = Signature::parse(p, false)?;
    signature.store_attrs(p.ctx, state);
    signature.arguments.extend(clauses(p, state)?);

    let offset = p.offset();
    p.parse_attr_dict_with_keyword(state)?;
    if let Some(name) =
        [NAME, FUNCTION_TYPE].iter().chain(reserved).find(|name| state.attr(p.ctx, name).is_some())
    {
        return Err(
            p.error_at(offset, format!("`{name}` comes from the signature, so it cannot be listed here"))
        );
    }
    let ctx = &*p.ctx;
    state.set_attr(ctx, NAME, Attr::from_ident(ctx, name));
    state.set_attr(
        ctx,
        FUNCTION_TYPE,
        Attr::from_type(ctx, Type::function(ctx, &signature.inputs, &signature.results)),
    );
    signature.parse_body(p, state)
}

/// Writes what [`parse`] reads.
pub fn print(op: impl Into<Op>, p: &mut OpPrinter) {
    let op = op.into();
    if let Some(visibility) = op.attr(p.ctx, VISIBILITY).and_then(|it| it.as_str(p.ctx)) {
        p.write(" ");
        p.write(visibility);
    }
    print_with(op, p, &[VISIBILITY], |_| {});
}

/// Writes what [`parse_with`] reads. `clauses` stands for the attributes in `elided`.
pub fn print_with(op: Op, p: &mut OpPrinter, elided: &[&str], clauses: impl FnOnce(&mut OpPrinter)) {
    let ctx = p.ctx;
    p.write(" ");
    if let Some(name) = op.symbol_name(ctx) {
        p.print_symbol_name(name);
    }
    let body = callable_region(op, ctx);
    let (inputs, results) = builtin_signature(op, ctx).unwrap_or_default();
    Signature::of(op, ctx, inputs.iter().copied(), results.iter().copied()).print(p, body);
    clauses(p);
    let mut shown = SmallVec::<[&str; 12]>::from_slice(elided);
    shown.extend([NAME, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS]);
    p.print_attr_dict_with_keyword(op, &shown);
    if let Some(body) = body {
        p.write(" ");
        p.print_region(body, RegionStyle::WITHOUT_ARGUMENTS);
    }
}
