//! The text of the types and attributes that dialects define.

use std::borrow::Cow;

use easy_ext::ext;

use super::read_back::Form;
use super::storage::EnumSyntax;
use super::{is_keyword, param_format};
use crate::ods::{
    DefRef, EnumDef, Instances, OfSort, ParamStep, ParamSyntax, ParametricDef, Spelling, TypeOrAttr,
};
use crate::{Attr, Context, Diagnostic, Instance, Opaque, Parser, Printer, Result, Type};

#[ext(InstanceSyntax)]
pub(crate) impl ParametricDef {
    /// Reads what follows the mnemonic, given the type that is written after an attribute.
    fn parse<S: OfSort>(&'static self, p: &mut Parser, ty: Option<Type>) -> Result<S> {
        let start = p.offset();
        let parsed = match self.syntax {
            ParamSyntax::Hook(Some(hook)) => (hook.parse)(p, ty).map(S::of),
            ParamSyntax::Format(steps) if !self.keeps_text() => {
                let mut params = self.unread(p.ctx, ty);
                param_format::parse(self, steps, p, &mut params)?;
                self.instantiate(p.ctx, params)
            }
            _ => Err(Diagnostic::new(format!("the syntax of {} is not known", self.title()))),
        };
        parsed.map_err(|error| p.locate(start, error))
    }

    /// The parameters before any is read.
    fn unread(&self, ctx: &Context, ty: Option<Type>) -> Box<[Option<Attr>]> {
        let mut params: Box<[_]> = vec![None; self.parameters.len()].into();
        if let Some((index, ty)) = self.own_type.zip(ty) {
            params[index] = Some(Attr::from_type(ctx, ty));
        }
        params
    }

    /// Reads the `{name = value}` of the generic form.
    fn parse_generic<S: OfSort>(&'static self, p: &mut Parser, ty: Option<Type>) -> Result<S> {
        let (start, mut params) = (p.offset(), self.unread(p.ctx, ty));
        for entry in p.parse_dictionary_entries()? {
            let name = entry.name.as_str(p.ctx);
            let unknown = || p.error_at(start, format!("{} has no parameter `{name}`", self.title()));
            params[self.parameter_index(name).ok_or_else(unknown)?] = Some(entry.value);
        }
        self.instantiate(p.ctx, params)
    }

    /// Writes what follows the mnemonic of an instance, but for the type of an attribute.
    fn print(&'static self, p: &mut Printer, it: TypeOrAttr, form: Form) {
        let Some(instance) = it.instance(p.ctx) else { return };
        match self.syntax {
            _ if form == Form::Generic => {
                let written = (0..self.parameters.len()).filter(|&index| Some(index) != self.own_type);
                p.print_dictionary(
                    written.filter_map(|index| Some((self.parameters[index].name, instance.params[index]?))),
                );
            }
            ParamSyntax::Hook(Some(hook)) => (hook.print)(it, p),
            ParamSyntax::Format(steps) => param_format::print(self, steps, p, &instance.params, form),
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

impl Printer<'_> {
    /// Writes an instance of a definition in full, but for the type of an attribute.
    pub(super) fn print_instance(&mut self, it: TypeOrAttr, instance: &Instance) {
        let form = self.form_of(it, instance);
        self.print_instance_as(it, form);
    }

    pub(super) fn print_instance_as(&mut self, it: TypeOrAttr, form: Form) {
        let Some(&Instance { def, .. }) = it.instance(self.ctx) else { return };
        let sigil = if matches!(it, TypeOrAttr::Type(_)) { "!" } else { "#" };
        self.print_dialect_item(sigil, def.dialect, |p| {
            if form == Form::Generic {
                p.print_string(def.mnemonic)
            } else {
                p.write(def.mnemonic)
            }
            let end = p.out.len();
            def.print(p, it, form);
            // A format that starts with no space, for the sake of its stripped form, would run into the mnemonic.
            if p.out.get(end).is_some_and(|&next| is_keyword(&[b'_', next])) {
                p.out.insert(end, b' ');
            }
        });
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
        param_format::print(def, steps, &mut p, params, Form::Own);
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
