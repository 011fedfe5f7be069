//! What the definition of a type or attribute leaves to hand-written code.

use std::borrow::Cow;

use super::{AliasFn, Concrete, Literal, OfSort, Parameters, Parametric, TypeOrAttr, hook};
use crate::{Attr, Context, Parser, Printer, Result, Type};

/// [`CustomTypeSyntax`] or [`CustomAttrSyntax`] on an untyped instance.
#[derive(Clone, Copy)]
pub struct HandWritten {
    pub(super) parse: fn(&mut Parser, Option<Type>) -> Result<TypeOrAttr>,
    pub(super) print: fn(TypeOrAttr, &mut Printer),
}

/// A [`ParameterDirective`].
#[derive(Clone, Copy)]
pub struct DirectiveText {
    pub(super) parse: fn(&mut Parser, &mut Parameters) -> Result<()>,
    pub(super) print: fn(&mut Printer, &Parameters),
}

/// A [`ParameterSyntax`].
#[derive(Clone, Copy)]
pub struct ParameterText {
    pub(super) parse: fn(&mut Parser) -> Result<Literal>,
    pub(super) print: fn(&mut Printer, Attr),
}

/// The checks of a type or attribute with `genVerifyDecl`. They run after all declared ones.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `genVerifyDecl`, so it needs the hook `VerifyParameters`",
    label = "no `impl VerifyParameters for {Self}`",
    note = "implement `fn verify(self, ctx: &Context) -> Result<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait VerifyParameters: Parametric {
    /// Fails if the parameters are not valid together. The parser adds the position to an error that has none.
    fn verify(self, ctx: &Context) -> Result<()>;
}
hook!(VerifyParametersHook<T: VerifyParameters>: fn(&Context, TypeOrAttr) -> Result<()> = |ctx, it| T::wrap(OfSort::of(it)).verify(ctx));

/// The syntax of a type with `hasCustomAssemblyFormat`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat`, so it needs the hook `CustomTypeSyntax`",
    label = "no `impl CustomTypeSyntax for {Self}`",
    note = "implement `fn parse(p: &mut Parser) -> Result<Self>` and `fn print(self, p: &mut Printer)`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait CustomTypeSyntax: Concrete<Base = Type> {
    /// Reads what follows the mnemonic, and makes the type with `get_checked`.
    fn parse(p: &mut Parser) -> Result<Self>;

    /// Writes what follows the mnemonic.
    fn print(self, p: &mut Printer);
}
hook!(CustomTypeSyntaxHook<T: CustomTypeSyntax>: HandWritten = HandWritten {
    parse: |p, _| Ok(T::parse(p)?.base().into()),
    print: |it, p| T::wrap(OfSort::of(it)).print(p),
});

/// The syntax of an attribute with `hasCustomAssemblyFormat`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat`, so it needs the hook `CustomAttrSyntax`",
    label = "no `impl CustomAttrSyntax for {Self}`",
    note = "implement `fn parse(p: &mut Parser, ty: Option<Type>) -> Result<Self>` and `fn print(self, p: &mut Printer)`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait CustomAttrSyntax: Concrete<Base = Attr> {
    /// Reads what follows the mnemonic, and makes the attribute with `get_checked`. `ty` is the type after it.
    fn parse(p: &mut Parser, ty: Option<Type>) -> Result<Self>;

    /// Writes what follows the mnemonic, but for the attribute's own type.
    fn print(self, p: &mut Printer);
}
hook!(CustomAttrSyntaxHook<T: CustomAttrSyntax>: HandWritten = HandWritten {
    parse: |p, ty| Ok(T::parse(p, ty)?.base().into()),
    print: |it, p| T::wrap(OfSort::of(it)).print(p),
});

/// A short name for instances of a type or attribute. Any may have this hook; one that declares `getAlias` must.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `getAlias`, so it needs the hook `Alias`",
    label = "no `impl Alias for {Self}`",
    note = "implement `fn alias(self, ctx: &Context) -> Option<Cow<'static, str>>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait Alias: Parametric {
    /// The name under which this is printed at the top of the file; the printer numbers equal names.
    fn alias(self, ctx: &Context) -> Option<Cow<'static, str>>;
}
hook!(AliasHook<T: Alias>: AliasFn = |ctx, it| T::wrap(OfSort::of(it)).alias(ctx));

/// A `custom<Name>(..)` directive in the format of a type or attribute.
#[diagnostic::on_unimplemented(
    message = "a type or attribute has `{Self}` as a custom directive, so that needs the hook `ParameterDirective`",
    label = "no `impl ParameterDirective for {Self}`",
    note = "implement `fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()>` and `fn print(p: &mut Printer, parameters: &Parameters)`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait ParameterDirective {
    /// Reads the directive's text, and sets its arguments. If it opens an optional group, it reads
    /// nothing to say that the group is not there.
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()>;

    /// Writes the directive's text.
    fn print(p: &mut Printer, parameters: &Parameters);
}
hook!(ParameterDirectiveHook<T: ParameterDirective>: DirectiveText = DirectiveText { parse: T::parse, print: T::print });

/// The text of a parameter that has a C++ `parser`, or a C++ type that odsgen does not know.
#[diagnostic::on_unimplemented(
    message = "only C++ knows how the parameter `{Self}` is written, so it needs the hook `ParameterSyntax`",
    label = "no `impl ParameterSyntax for {Self}`",
    note = "implement `fn parse(p: &mut Parser) -> Result<Literal>` and `fn print(p: &mut Printer, value: Attr)`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait ParameterSyntax {
    /// Reads a value.
    fn parse(p: &mut Parser) -> Result<Literal>;

    /// Writes a value, given the attribute that keeps it.
    fn print(p: &mut Printer, value: Attr);
}
hook!(ParameterSyntaxHook<T: ParameterSyntax>: ParameterText = ParameterText { parse: T::parse, print: T::print });

/// A native trait of types or attributes that only a dialect's C++ knows. For a mere mark, an empty `impl` is enough.
#[diagnostic::on_unimplemented(
    message = "`{Self}` stands for a native trait of a type or attribute, so it needs the hook `ParametricTrait`",
    label = "no `impl ParametricTrait for {Self}`",
    note = "implement `fn verify(it: TypeOrAttr, ctx: &Context, arguments: &str) -> Result<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait ParametricTrait {
    /// Fails if an instance with the trait is not valid. `arguments` are the trait's template arguments, as written.
    fn verify(_it: TypeOrAttr, _ctx: &Context, _arguments: &str) -> Result<()> {
        Ok(())
    }
}
/// [`ParametricTrait::verify`].
pub type InstanceCheck = fn(TypeOrAttr, &Context, &str) -> Result<()>;
hook!(ParametricTraitHook<T: ParametricTrait>: InstanceCheck = T::verify);
