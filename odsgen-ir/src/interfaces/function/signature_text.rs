//! `(arguments) -> (results)`, where each may have attributes.

use smallvec::SmallVec;

use super::{ARG_ATTRS, RES_ATTRS};
use crate::{Argument, Attr, Context, Op, OpParser, OpPrinter, OpState, Region, Result, Type, TypeList};

/// The signature of a function or a call, for ops whose syntax is not just that of `func.func`.
#[derive(Default)]
pub struct Signature {
    /// The arguments that were read with names, which is all or none.
    pub arguments: SmallVec<[Argument; 4]>,
    /// The types of the arguments.
    pub inputs: TypeList,
    /// The types of the results.
    pub results: TypeList,
    /// Whether the arguments end in `...`.
    pub is_variadic: bool,
    /// A dictionary for each argument. It is read as `None` if all are empty.
    pub arg_attrs: Option<Attr>,
    /// The same for the results.
    pub res_attrs: Option<Attr>,
}

/// The arguments or the results, while they are read.
#[derive(Default)]
struct Side {
    types: TypeList,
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

    /// Reads `(entries)`.
    fn parse_list(p: &mut OpParser) -> Result<Self> {
        let mut side = Self::default();
        p.parse_in_parentheses(|p| side.parse_entry(p)).map(|()| side)
    }

    /// Reads what follows an arrow.
    fn parse_results(p: &mut OpParser) -> Result<Self> {
        if p.at("(") {
            return Self::parse_list(p);
        }
        let mut side = Self::default();
        side.push(p.parse_type()?, None);
        Ok(side)
    }

    fn dictionaries(&self, ctx: &Context) -> Option<Attr> {
        self.attrs.iter().find_map(|&attrs| with_entries(ctx, attrs))?;
        let all: Vec<_> = self.attrs.iter().map(|attrs| attrs.unwrap_or(Attr::EMPTY_DICTIONARY)).collect();
        Some(Attr::array(ctx, &all))
    }
}

impl Signature {
    /// That of an op, with its [`ARG_ATTRS`] and [`RES_ATTRS`].
    pub fn of(
        op: Op,
        ctx: &Context,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> Self {
        let (inputs, results) = (inputs.into_iter().collect(), results.into_iter().collect());
        let (arg_attrs, res_attrs) = (op.attr(ctx, ARG_ATTRS), op.attr(ctx, RES_ATTRS));
        Self { inputs, results, arg_attrs, res_attrs, ..Self::default() }
    }

    fn of_sides(ctx: &Context, inputs: Side, results: Side) -> Self {
        let (arg_attrs, res_attrs) = (inputs.dictionaries(ctx), results.dictionaries(ctx));
        Self { inputs: inputs.types, results: results.types, arg_attrs, res_attrs, ..Self::default() }
    }

    /// Reads that of a function. Its arguments may have names, and its arrow may be missing.
    pub fn parse(p: &mut OpParser, may_be_variadic: bool) -> Result<Self> {
        let (mut arguments, mut inputs, mut is_variadic) = (SmallVec::new(), Side::default(), false);
        p.parse_in_parentheses(|p| {
            if is_variadic {
                return Err(p.error("nothing can follow `...`"));
            }
            is_variadic = may_be_variadic && p.eat("...");
            if is_variadic {
                return Ok(());
            }
            if !inputs.types.is_empty() && p.at_operand() == arguments.is_empty() {
                return Err(p.error("either all arguments have names, or none has"));
            }
            if !p.at_operand() {
                return inputs.parse_entry(p).and_then(|()| p.skip_loc());
            }
            let argument = p.parse_argument_with_attrs()?;
            inputs.push(argument.ty, argument.attrs);
            arguments.push(argument);
            Ok(())
        })?;
        let results = if p.eat("->") { Side::parse_results(p)? } else { Side::default() };
        Ok(Self { arguments, is_variadic, ..Self::of_sides(p.ctx, inputs, results) })
    }

    /// Reads that of a call, which is a function type with attributes.
    pub fn parse_call(p: &mut OpParser) -> Result<Self> {
        let inputs = Side::parse_list(p)?;
        p.expect("->")?;
        Side::parse_results(p).map(|results| Self::of_sides(p.ctx, inputs, results))
    }

    /// Gives an op its [`ARG_ATTRS`] and [`RES_ATTRS`].
    pub fn store_attrs(&self, ctx: &Context, state: &mut OpState) {
        for (name, attrs) in [(ARG_ATTRS, self.arg_attrs), (RES_ATTRS, self.res_attrs)] {
            attrs.into_iter().for_each(|attrs| state.set_attr(ctx, name, attrs));
        }
    }

    /// Reads the op's next region, whose arguments are these. A declaration has none, and gets an empty one.
    pub fn parse_body(&self, p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let offset = p.offset();
        let body = p.parse_optional_region(&self.arguments)?;
        if body.is_some_and(|body| body.is_empty(p.ctx)) {
            return Err(p.error_at(offset, "a function's body cannot be empty; a declaration has no braces"));
        }
        state.regions.push(body.unwrap_or_else(|| Region::new(p.ctx)));
        Ok(())
    }

    /// Writes what [`Self::parse`] reads. The arguments have the names of those of `body`.
    pub fn print(&self, p: &mut OpPrinter, body: Option<Region>) {
        let ctx = p.ctx;
        let attrs =
            |all: Option<Attr>, index: usize| with_entries(ctx, all?.as_array(ctx)?.get(index).copied());
        let arguments = body.map_or(&[][..], |body| body.arguments(ctx));
        p.write("(");
        p.print_separated(self.inputs.iter().enumerate(), |p, (index, &ty)| match arguments.get(index) {
            Some(&argument) => p.print_argument_with_attrs(argument, attrs(self.arg_attrs, index)),
            None => print_entry(p, ty, attrs(self.arg_attrs, index)),
        });
        if self.is_variadic {
            p.write(if self.inputs.is_empty() { "..." } else { ", ..." });
        }
        p.write(")");
        match self.results[..] {
            [] => {}
            [only] if only.as_function(ctx).is_none() && attrs(self.res_attrs, 0).is_none() => {
                p.write(" -> ");
                p.print_type(only);
            }
            _ => {
                p.write(" -> (");
                p.print_separated(self.results.iter().enumerate(), |p, (index, &ty)| {
                    print_entry(p, ty, attrs(self.res_attrs, index))
                });
                p.write(")");
            }
        }
    }

    /// Writes what [`Self::parse_call`] reads.
    pub fn print_call(&self, p: &mut OpPrinter) {
        self.print(p, None);
        if self.results.is_empty() {
            p.write(" -> ()");
        }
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
