//! The text of the types and attributes that dialects define.

use std::borrow::Cow;

use easy_ext::ext;

use super::param_format;
use super::storage::EnumSyntax;
use crate::ods::{
    DefRef, EnumDef, Instances, OfSort, ParamStep, ParamSyntax, ParametricDef, Spelling, TypeOrAttr,
};
use crate::{Attr, Context, Diagnostic, Opaque, Parser, Printer, Result, Type};

#[ext(InstanceSyntax)]
pub(crate) impl ParametricDef {
    /// Reads what follows the mnemonic of a type.
    fn parse_type(&'static self, p: &mut Parser) -> Result<Type> {
        self.parse(p, None)
    }

    /// Reads what follows the mnemonic of an attribute, given the type that is written after it.
    fn parse_attr(&'static self, p: &mut Parser, ty: Option<Type>) -> Result<Attr> {
        self.parse(p, ty)
    }

    fn parse<S: OfSort>(&'static self, p: &mut Parser, ty: Option<Type>) -> Result<S> {
        let start = p.offset();
        let parsed = match self.syntax {
            ParamSyntax::Hook(Some(hook)) => (hook.parse)(p, ty).map(S::of),
            ParamSyntax::Format(steps) if !self.keeps_text() => {
                let mut params: Box<[_]> = vec![None; self.parameters.len()].into();
                if let Some((index, ty)) = self.own_type.zip(ty) {
                    params[index] = Some(Attr::from_type(p.ctx, ty));
                }
                param_format::parse(self, steps, p, &mut params)?;
                self.instantiate(p.ctx, params)
            }
            _ => Err(Diagnostic::new(format!("the syntax of {} is not known", self.title()))),
        };
        parsed.map_err(|error| p.locate(start, error))
    }

    /// Writes what follows the mnemonic of a type of this definition.
    fn print_type(&'static self, p: &mut Printer, ty: Type) {
        self.print(p, ty.into());
    }

    /// Writes what follows the mnemonic of an attribute of this definition, but for its type.
    fn print_attr(&'static self, p: &mut Printer, attr: Attr) {
        self.print(p, attr.into());
    }

    fn print(&'static self, p: &mut Printer, it: TypeOrAttr) {
        let Some(instance) = it.instance(p.ctx) else { return };
        match self.syntax {
            ParamSyntax::Hook(Some(hook)) => (hook.print)(it, p),
            ParamSyntax::Format(steps) => param_format::print(self, steps, p, &instance.params),
            // With no mnemonic and no syntax, it can still be shown in full.
            ParamSyntax::Hook(None) => {
                p.write(self.class());
                p.print_list("<", ">", &instance.params, |p, value| {
                    p.print_attr(value.unwrap_or(Attr::UNIT))
                });
            }
        }
    }

    /// The name under which a type of this definition is printed at the top of the file.
    fn type_alias(&self, ctx: &Context, ty: Type) -> Option<Cow<'static, str>> {
        self.alias_of(ctx, ty.into())
    }

    /// The name under which an attribute of this definition is printed at the top of the file.
    fn attr_alias(&self, ctx: &Context, attr: Attr) -> Option<Cow<'static, str>> {
        self.alias_of(ctx, attr.into())
    }

    fn alias_of(&self, ctx: &Context, it: TypeOrAttr) -> Option<Cow<'static, str>> {
        self.alias
            .and_then(|alias| alias(ctx, it))
            .or(self.has_mnemonic_alias.then_some(self.mnemonic.into()))
    }
}

impl Opaque {
    /// The text that a format gives to these parameters.
    pub(crate) fn of_format(
        ctx: &Context,
        def: &'static ParametricDef,
        steps: &[ParamStep],
        params: &[Option<Attr>],
    ) -> Self {
        let mut p = Printer::new(ctx);
        p.write(def.mnemonic);
        param_format::print(def, steps, &mut p, params);
        Self::new(ctx, def.dialect, &p.finish())
    }

    /// The text of an `EnumAttr` whose dialect is not registered.
    pub(crate) fn of_enum(
        ctx: &Context,
        of: &EnumDef,
        def: DefRef,
        [before, after]: [&str; 2],
        value: u64,
    ) -> Self {
        let (dialect, mnemonic) = def.name();
        Self::new(
            ctx,
            dialect,
            &format!("{mnemonic}{before}{}{after}", of.spell(ctx, value, Spelling::Joined)),
        )
    }

    /// The alias of text whose definition asks for its mnemonic as one. The hook needs parameters, so it is not asked.
    pub(crate) fn mnemonic_alias(
        &self,
        ctx: &Context,
        lookup: fn(&Context, &str) -> Option<&'static ParametricDef>,
    ) -> Option<Cow<'static, str>> {
        let dialect = Some(self.dialect.as_str(ctx)).filter(|dialect| ctx.has_dialect(dialect))?;
        let def = lookup(ctx, &[dialect, self.mnemonic(ctx)].join("."))?;
        def.has_mnemonic_alias.then_some(def.mnemonic.into())
    }
}
