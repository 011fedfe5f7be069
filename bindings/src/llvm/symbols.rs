//! The syntax of functions, globals and aliases.

use odsgen_ir::interfaces::function::{ARG_ATTRS, RES_ATTRS, Signature};
use odsgen_ir::prelude::*;

use super::{
    AliasOp, CConv, CConvAttr, GlobalOp, LLVMArrayType, LLVMFuncOp, LLVMFunctionType, LLVMVoidType, Linkage,
    LinkageAttr, UnnamedAddr, VScaleRangeAttr, Visibility, eat_case, hooks,
};

const THREAD_LOCAL: &str = "thread_local_";
/// The attributes that stand before the `(` or the dictionary of each such op.
const HEAD: &[&str] = &["linkage", "visibility_", "unnamed_addr", "sym_name"];

fn parse_linkage(p: &mut Parser) -> Attr {
    let linkage = eat_case(p).unwrap_or(Linkage::External);
    LinkageAttr::get(p.ctx, linkage).into()
}

/// A linkage, which is `external` if there is none.
impl CustomDirective for hooks::LLVMLinkage {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        args[0].attr = Some(parse_linkage(p));
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let linkage = args[0].get::<LinkageAttr>(p.ctx).map(|it| it.linkage(p.ctx));
        p.write(linkage.map_or("", Linkage::as_str));
    }
}

/// `internal hidden thread_local unnamed_addr`, each of which may be missing.
fn parse_head(p: &mut OpParser, state: &mut OpState, may_be_thread_local: bool) {
    let linkage = parse_linkage(p);
    let visibility = eat_case(p).unwrap_or(Visibility::Default);
    if may_be_thread_local && p.eat("thread_local") {
        state.set_attr(p.ctx, THREAD_LOCAL, Attr::UNIT);
    }
    let address = eat_case(p).unwrap_or(UnnamedAddr::None);
    state.set_attr(p.ctx, "linkage", linkage);
    for (name, case) in [("visibility_", visibility.value()), ("unnamed_addr", address.value())] {
        state.set_attr(p.ctx, name, Attr::int(p.ctx, Type::I64, case as i64));
    }
}

/// Writes what follows the linkage, up to the name. `last` is the op's own keyword, or empty.
fn print_head(p: &mut OpPrinter, op: Op, linkage: &str, last: &str) {
    let ctx = p.ctx;
    let case = |name| op.attr(ctx, name).and_then(|it| it.as_u64(ctx));
    let is_thread_local = !op.is::<LLVMFuncOp>(ctx) && op.attr(ctx, THREAD_LOCAL).is_some();
    let keywords = [
        linkage,
        case("visibility_").and_then(Visibility::from_value).map_or("", Visibility::as_str),
        if is_thread_local { "thread_local" } else { "" },
        case("unnamed_addr").and_then(UnnamedAddr::from_value).map_or("", UnnamedAddr::as_str),
        last,
    ];
    keywords.iter().filter(|it| !it.is_empty()).for_each(|keyword| write!(p, " {keyword}"));
    p.write(" ");
    op.symbol_name(ctx).into_iter().for_each(|name| p.print_symbol_name(name));
}

fn parse_name(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    p.parse_symbol_name().map(|name| state.set_attr(p.ctx, "sym_name", Attr::from_ident(p.ctx, name)))
}

/// `comdat(@a::@b)`, or nothing.
fn parse_comdat(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    if p.eat("comdat") {
        p.expect("(")?;
        p.parse_symbol_ref().map(|selector| state.set_attr(p.ctx, "comdat", selector))?;
        p.expect(")")?;
    }
    Ok(())
}

fn print_comdat(p: &mut OpPrinter, op: Op) {
    if let Some(selector) = op.attr(p.ctx, "comdat") {
        p.print_list(" comdat(", ")", [selector], Printer::print_attr);
    }
}

/// The op's region, which has no block if it is not written.
fn parse_body(p: &mut OpParser, state: &mut OpState, arguments: &[Argument]) -> Result<()> {
    let region = p.parse_optional_region(arguments)?;
    state.regions.push(region.unwrap_or_else(|| Region::new(p.ctx)));
    Ok(())
}

fn print_type_and_initializer(p: &mut OpPrinter, ty: Type, initializer: Region) {
    p.write(" : ");
    p.print_type(ty);
    if !initializer.is_empty(p.ctx) {
        p.write(" ");
        p.print_region(initializer, RegionStyle::default());
    }
}

/// The type that a global may leave out if its value is a string.
fn string_type(ctx: &Context, value: Option<Attr>) -> Option<Type> {
    let length = value?.as_ident(ctx)?.as_bytes(ctx).len();
    Some(LLVMArrayType::get(ctx, Type::I8, length as u64).into())
}

/// `head constant? @name(value?) comdat? {attributes}? (: type initializer?)?`
impl CustomSyntax for GlobalOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        parse_head(p, state, true);
        if p.eat("constant") {
            state.set_attr(p.ctx, "constant", Attr::UNIT);
        }
        parse_name(p, state)?;
        p.expect("(")?;
        if !p.at(")") {
            p.parse_attr().map(|value| state.set_attr(p.ctx, "value", value))?;
        }
        p.expect(")")?;
        parse_comdat(p, state)?;
        p.parse_attr_dict(state)?;
        let implied = string_type(p.ctx, state.attr(p.ctx, "value")).filter(|_| !p.at(":"));
        let ty = implied.map_or_else(|| p.parse_colon_type(), Ok)?;
        state.set_attr(p.ctx, "global_type", Attr::from_type(p.ctx, ty));
        parse_body(p, state, &[])
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let (ty, initializer) = (self.global_type(ctx), self.initializer(ctx));
        print_head(
            p,
            *self,
            self.linkage(ctx).linkage(ctx).as_str(),
            if self.constant(ctx) { "constant" } else { "" },
        );
        p.print_list("(", ")", self.value(ctx), Printer::print_attr);
        print_comdat(p, *self);
        p.print_attr_dict(
            self,
            &[HEAD, &[THREAD_LOCAL, "constant", "value", "comdat", "global_type"]].concat(),
        );
        if string_type(ctx, self.value(ctx)) != Some(ty) || !initializer.is_empty(ctx) {
            print_type_and_initializer(p, ty, initializer);
        }
    }
}

/// `head @name {attributes}? : type initializer`
impl CustomSyntax for AliasOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        parse_head(p, state, true);
        parse_name(p, state)?;
        p.parse_attr_dict(state)?;
        p.parse_colon_type().map(|ty| state.set_attr(p.ctx, "alias_type", Attr::from_type(p.ctx, ty)))?;
        parse_body(p, state, &[])
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        print_head(p, *self, self.linkage(ctx).linkage(ctx).as_str(), "");
        p.print_attr_dict(self, &[HEAD, &[THREAD_LOCAL, "alias_type"]].concat());
        print_type_and_initializer(p, self.alias_type(ctx), self.initializer(ctx));
    }
}

impl LLVMFuncOp {
    /// Its arguments and its result, which a builtin function type holds as slices.
    fn signature(self, ctx: &Context) -> (&[Type], &[Type]) {
        let ty = self.function_type(ctx);
        let result = Some(ty.return_type(ctx)).filter(|it| !it.is::<LLVMVoidType>(ctx));
        Type::function(ctx, &ty.params(ctx).to_vec(), result.as_slice()).as_function(ctx).unwrap_or_default()
    }

    /// The bounds of its `vscale_range`, if they are of the type that the short syntax gives them.
    fn short_vscale_range(self, ctx: &Context) -> Option<[i64; 2]> {
        let range = self.vscale_range(ctx)?;
        let bound = |it: Attr| it.as_i64(ctx).filter(|_| it.ty(ctx) == Some(Type::I32));
        Some([bound(range.min_range(ctx))?, bound(range.max_range(ctx))?])
    }
}

impl Callable for LLVMFuncOp {
    fn callable_region(self, ctx: &Context) -> Option<Region> {
        function::callable_region(*self, ctx)
    }

    fn argument_types(self, ctx: &Context) -> &[Type] {
        self.signature(ctx).0
    }

    fn return_types(self, ctx: &Context) -> &[Type] {
        self.signature(ctx).1
    }
}

/// `head convention? @name(arguments, ...) (-> type)? vscale_range(1, 2)? comdat? (attributes {..})? body?`
impl CustomSyntax for LLVMFuncOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        parse_head(p, state, false);
        let convention = eat_case(p).unwrap_or(CConv::C);
        state.set_attr(p.ctx, "CConv", CConvAttr::get(p.ctx, convention));
        parse_name(p, state)?;
        let (start, signature) = (p.offset(), Signature::parse(p, true)?);
        let result = match signature.results[..] {
            [] => LLVMVoidType::get(p.ctx).into(),
            [result] => result,
            _ => return Err(p.error_at(start, "a function of LLVM has at most one result")),
        };
        let ty = LLVMFunctionType::get(p.ctx, result, &signature.inputs, signature.is_variadic);
        state.set_attr(p.ctx, "function_type", Attr::from_type(p.ctx, ty));
        signature.store_attrs(p.ctx, state);
        if p.eat("vscale_range") {
            let start = p.offset();
            let bounds: Vec<_> = p.collect_list("(", ")", |p| p.parse_attr_with_type(Some(Type::I32)))?;
            let [min, max] = bounds[..] else { return Err(p.error_at(start, "expected two bounds")) };
            let range =
                VScaleRangeAttr::get_checked(p.ctx, min, max).map_err(|error| p.locate(start, error))?;
            state.set_attr(p.ctx, "vscale_range", range);
        }
        parse_comdat(p, state)?;
        p.parse_attr_dict_with_keyword(state)?;
        parse_body(p, state, &signature.arguments)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let linkage = Some(self.linkage(ctx).linkage(ctx)).filter(|&it| it != Linkage::External);
        let convention = Some(self.c_conv(ctx).calling_conv(ctx)).filter(|&it| it != CConv::C);
        print_head(p, *self, linkage.map_or("", Linkage::as_str), convention.map_or("", CConv::as_str));
        let (inputs, results) = self.signature(ctx);
        let signature = Signature::of(*self, ctx, inputs.iter().copied(), results.iter().copied());
        let body = function::callable_region(*self, ctx);
        Signature { is_variadic: self.function_type(ctx).var_arg(ctx), ..signature }.print(p, body);
        let mut shown = [HEAD, &["CConv", "function_type", "comdat", ARG_ATTRS, RES_ATTRS]].concat();
        if let Some([min, max]) = self.short_vscale_range(ctx) {
            write!(p, " vscale_range({min}, {max})");
            shown.push("vscale_range");
        }
        print_comdat(p, *self);
        p.print_attr_dict_with_keyword(self, &shown);
        body.into_iter().for_each(|body| p.print_body(body));
    }
}
