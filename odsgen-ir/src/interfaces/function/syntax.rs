//! `visibility? @name(arguments) (-> results)? (attributes {..})? body?`

use smallvec::SmallVec;

use super::{
    ARG_ATTRS, FUNCTION_TYPE, RES_ATTRS, VISIBILITY, argument_types, builtin_signature, callable_region,
    dictionaries, return_types, verify_entry,
};
use crate::context::linked::Syntax;
use crate::directives::parse_visibility;
use crate::{Argument, Attr, Context, Op, OpParser, OpPrinter, OpState, Region, RegionStyle, Result, Type};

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

/// The arguments or the results of a signature.
#[derive(Default)]
struct Side {
    types: SmallVec<[Type; 8]>,
    attrs: SmallVec<[Option<Attr>; 8]>,
}

impl Side {
    fn push(&mut self, ty: Type, attrs: Option<Attr>) {
        self.types.push(ty);
        self.attrs.push(attrs);
    }

    /// Reads `type {attributes}?`.
    fn parse_entry(&mut self, p: &mut OpParser) -> Result<()> {
        let ty = p.parse_type()?;
        self.push(ty, p.at("{").then(|| p.parse_attr()).transpose()?);
        Ok(())
    }

    /// An op holds the dictionaries only if one of them has an entry.
    fn store_attrs(&self, ctx: &Context, state: &mut OpState, name: &str) {
        if self.attrs.iter().any(|&attrs| with_entries(ctx, attrs).is_some()) {
            let empty = Attr::dictionary(ctx, &[]);
            let all: Vec<_> = self.attrs.iter().map(|attrs| attrs.unwrap_or(empty)).collect();
            state.set_attr(ctx, name, Attr::array(ctx, &all));
        }
    }
}

/// Reads a function with a builtin `function_type`, as `func.func` is written.
pub fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    let visibility = parse_visibility(p);
    let name = p.parse_symbol_name()?;
    let (named, inputs) = parse_arguments(p)?;
    let mut results = Side::default();
    if p.eat("->") {
        if p.eat("(") {
            parse_until_parenthesis(p, |p| results.parse_entry(p))?;
        } else {
            results.push(p.parse_type()?, None);
        }
    }
    inputs.store_attrs(p.ctx, state, ARG_ATTRS);
    results.store_attrs(p.ctx, state, RES_ATTRS);

    let offset = p.offset();
    p.parse_attr_dict_with_keyword(state)?;
    if let Some(name) =
        [NAME, VISIBILITY, FUNCTION_TYPE].iter().find(|name| state.attr(p.ctx, name).is_some())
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
        Attr::from_type(ctx, Type::function(ctx, &inputs.types, &results.types)),
    );
    if let Some(visibility) = visibility {
        state.set_attr(ctx, VISIBILITY, Attr::string(ctx, visibility));
    }

    let offset = p.offset();
    let body = p.parse_optional_region(&named)?;
    if body.is_some_and(|body| body.is_empty(p.ctx)) {
        return Err(p.error_at(offset, "a function's body cannot be empty; a declaration has no braces"));
    }
    state.regions.push(body.unwrap_or_else(|| Region::new(p.ctx)));
    Ok(())
}

/// The arguments that have names, which is all or none, and the types of all.
fn parse_arguments(p: &mut OpParser) -> Result<(SmallVec<[Argument; 4]>, Side)> {
    let (mut named, mut side) = (SmallVec::new(), Side::default());
    p.expect("(")?;
    let has_names = p.at_operand();
    parse_until_parenthesis(p, |p| {
        if p.at_operand() != has_names {
            return Err(p.error("either all arguments have names, or none has"));
        }
        if !has_names {
            return side.parse_entry(p).and_then(|()| p.skip_loc());
        }
        let argument = p.parse_argument_with_attrs()?;
        side.push(argument.ty, argument.attrs);
        named.push(argument);
        Ok(())
    })?;
    Ok((named, side))
}

fn parse_until_parenthesis<'a>(
    p: &mut OpParser<'a>,
    mut item: impl FnMut(&mut OpParser<'a>) -> Result<()>,
) -> Result<()> {
    let mut has_more = !p.at(")");
    while has_more {
        item(p)?;
        has_more = p.eat(",");
    }
    p.expect(")")
}

/// Writes what [`parse`] reads.
pub fn print(op: impl Into<Op>, p: &mut OpPrinter) {
    let op = op.into();
    let ctx = p.ctx;
    p.write(" ");
    if let Some(visibility) = op.attr(ctx, VISIBILITY).and_then(|it| it.as_str(ctx)) {
        p.write(visibility);
        p.write(" ");
    }
    if let Some(name) = op.symbol_name(ctx) {
        p.print_symbol_name(name);
    }
    let attrs = |all: Option<&[Attr]>, index: usize| with_entries(ctx, all?.get(index).copied());
    let (body, arg_attrs) = (callable_region(op, ctx), dictionaries(op, ctx, ARG_ATTRS));
    let arguments = body.map_or(&[][..], |body| body.arguments(ctx));
    p.write("(");
    p.print_separated(argument_types(op, ctx).iter().enumerate(), |p, (index, &ty)| {
        match arguments.get(index) {
            Some(&argument) => p.print_argument_with_attrs(argument, attrs(arg_attrs, index)),
            None => print_entry(p, ty, attrs(arg_attrs, index)),
        }
    });
    p.write(")");

    let res_attrs = dictionaries(op, ctx, RES_ATTRS);
    match return_types(op, ctx) {
        [] => {}
        &[only] if only.as_function(ctx).is_none() && attrs(res_attrs, 0).is_none() => {
            p.write(" -> ");
            p.print_type(only);
        }
        results => {
            p.write(" -> (");
            p.print_separated(results.iter().enumerate(), |p, (index, &ty)| {
                print_entry(p, ty, attrs(res_attrs, index))
            });
            p.write(")");
        }
    }
    p.print_attr_dict_with_keyword(op, &[NAME, VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS]);
    if let Some(body) = body {
        p.write(" ");
        p.print_region(body, RegionStyle::WITHOUT_ARGUMENTS);
    }
}

fn print_entry(p: &mut OpPrinter, ty: Type, attrs: Option<Attr>) {
    p.print_type(ty);
    if let Some(attrs) = attrs {
        p.write(" ");
        p.print_attr(attrs);
    }
}

fn with_entries(ctx: &Context, attrs: Option<Attr>) -> Option<Attr> {
    attrs.filter(|attrs| attrs.as_dictionary(ctx).is_some_and(|entries| !entries.is_empty()))
}
