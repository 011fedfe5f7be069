//! The declarative syntax of types and attributes, and its interpreter.

use super::read_back::Form;
use super::storage::StorageText;
use crate::ods::{
    FromAttr, Instances, Literal, ParamArgument, ParamField, ParamGroup, ParamStep, ParameterValues,
    ParametricDef, Storage, Store,
};
use crate::{Attr, Context, Parser, Printer, Result};

/// The arguments of a `custom<Name>(..)` directive of a type or attribute, by their positions in it.
pub struct Parameters {
    def: &'static ParametricDef,
    arguments: &'static [ParamArgument],
    values: smallvec::SmallVec<[Option<Attr>; 4]>,
}

impl Parameters {
    fn new(
        ctx: &Context,
        def: &'static ParametricDef,
        arguments: &'static [ParamArgument],
        params: &[Option<Attr>],
    ) -> Self {
        let value = |argument: &ParamArgument| match *argument {
            ParamArgument::Bound(index) => params[index],
            ParamArgument::Ref(index) => params[index].or_else(|| def.parameters[index].default_value(ctx)),
            ParamArgument::Text(text) => Some(Attr::string(ctx, text)),
        };
        Self { def, arguments, values: arguments.iter().map(value).collect() }
    }

    /// An argument as the type that its getter has, unless it is absent. A string of the format is a `&str`.
    pub fn get<'c, T: FromAttr<'c>>(&self, ctx: &'c Context, position: usize) -> Option<T> {
        T::from_attr(ctx, self.values[position]?)
    }

    /// Gives a value to an argument. Panics if that is a `ref` or a string.
    #[track_caller]
    pub fn set(&mut self, ctx: &Context, position: usize, value: impl Into<Literal>) {
        self.values[position] = self.bound_storage(position).store(ctx, value.into());
    }

    /// Reads an argument as a format would. Panics if that is a `ref` or a string.
    #[track_caller]
    pub fn parse(&mut self, p: &mut Parser, position: usize) -> Result<()> {
        self.values[position] = Some(self.bound_storage(position).parse(p)?);
        Ok(())
    }

    /// Writes what [`Self::parse`] reads, or nothing if the argument is absent.
    #[track_caller]
    pub fn print(&self, p: &mut Printer, position: usize) {
        if let Some(value) = self.values[position] {
            self.bound_storage(position).print(p, value);
        }
    }

    #[track_caller]
    fn bound_storage(&self, position: usize) -> &'static crate::ods::Storage {
        let ParamArgument::Bound(index) = self.arguments[position] else {
            panic!("argument {position} of this directive of {} is a `ref` or a string", self.def.title());
        };
        self.def.parameters[index].storage
    }
}

/// The name in `name =`, if that comes next.
pub(super) fn peek_key<'a>(p: &mut Parser<'a>) -> Option<&'a str> {
    let (key, start) = (p.peek_keyword()?, p.save());
    let is_key = p.eat(key) && p.at("=");
    p.restore(start);
    is_key.then_some(key)
}

/// Whether the next token can be the first that the steps read.
pub(super) fn starts_here(def: &'static ParametricDef, steps: &[ParamStep], p: &mut Parser) -> bool {
    // A parameter that opens the format may be of this very definition.
    let field_starts = |field: &ParamField, p: &mut Parser| match field
        .bound()
        .next()
        .map(|index| def.parameters[index].storage)
    {
        Some(storage) if !matches!(field, ParamField::Custom(..)) => {
            p.nested(|p| Ok(storage.starts_here(p))).unwrap_or(false)
        }
        _ => p.at("<"),
    };
    let is_required = |field: &ParamField| field.bound().any(|index| def.parameters[index].is_required());
    for step in steps {
        let fields = match step {
            ParamStep::Space | ParamStep::Newline => continue,
            ParamStep::Literal(_, text) => return p.at(text),
            ParamStep::Field(_, field) => std::slice::from_ref(field),
            ParamStep::Params(_, fields) => fields,
            ParamStep::Struct(..) if peek_key(p).is_some_and(|key| def.parameter_index(key).is_some()) => {
                return true;
            }
            ParamStep::Struct(_, fields) if fields.iter().any(is_required) => return false,
            ParamStep::Group(ParamGroup { then, otherwise, .. })
                if starts_here(def, then, p) || starts_here(def, otherwise, p) =>
            {
                return true;
            }
            ParamStep::Struct(..) | ParamStep::Group(_) => continue,
        };
        for field in fields {
            let starts = field_starts(field, p);
            let may_be_empty =
                field.bound().any(|index| matches!(def.parameters[index].storage, Storage::List(_)));
            if starts || is_required(field) && !may_be_empty {
                return starts;
            }
        }
    }
    false
}

/// Reads parameters into `params`. Those that are not written stay `None`.
pub(super) fn parse(
    def: &'static ParametricDef,
    steps: &[ParamStep],
    p: &mut Parser,
    params: &mut [Option<Attr>],
) -> Result<()> {
    Reading { def, params }.steps(p, steps)
}

struct Reading<'a> {
    def: &'static ParametricDef,
    params: &'a mut [Option<Attr>],
}

impl Reading<'_> {
    fn steps(&mut self, p: &mut Parser, steps: &[ParamStep]) -> Result<()> {
        steps.iter().try_for_each(|step| match step {
            ParamStep::Space | ParamStep::Newline => Ok(()),
            ParamStep::Literal(_, text) => p.expect(text),
            ParamStep::Field(_, field) if self.is_left_out(p, field) => Ok(()),
            ParamStep::Field(_, field) => self.field(p, field),
            ParamStep::Params(_, fields) => self.params(p, fields),
            ParamStep::Struct(_, fields) => self.members(p, fields),
            ParamStep::Group(ParamGroup { then, otherwise, .. }) => self.group(p, then, otherwise),
        })
    }

    fn is_left_out(&self, p: &mut Parser, field: &ParamField) -> bool {
        let (&ParamField::Bare(index) | &ParamField::Qualified(index)) = field else { return false };
        let parameter = &self.def.parameters[index];
        !(parameter.is_required() || parameter.storage.starts_here(p) && p.choose())
    }

    fn field(&mut self, p: &mut Parser, field: &ParamField) -> Result<()> {
        match *field {
            ParamField::Bare(index) | ParamField::Qualified(index) => {
                self.params[index] = Some(self.def.parameters[index].storage.parse(p)?);
            }
            ParamField::Custom(hook, arguments) => {
                let mut parameters = Parameters::new(p.ctx, self.def, arguments, self.params);
                hook.map_or(Ok(()), |hook| (hook.parse)(p, &mut parameters))?;
                for (argument, value) in arguments.iter().zip(parameters.values) {
                    if let ParamArgument::Bound(index) = *argument {
                        self.params[index] = value;
                    }
                }
            }
        }
        Ok(())
    }

    /// The printer leaves out an optional value with its comma, wherever in the list it is.
    fn params(&mut self, p: &mut Parser, fields: &[ParamField]) -> Result<()> {
        let mut is_first = true;
        for field in fields {
            let start = p.save();
            let is_required =
                field.bound().next().is_some_and(|index| self.def.parameters[index].is_required());
            if is_required && !is_first {
                p.expect(",")?;
            } else if !is_required && (!is_first && !p.eat(",") || self.is_left_out(p, field)) {
                p.restore(start);
                continue;
            }
            self.field(p, field)?;
            is_first = false;
        }
        Ok(())
    }

    fn members(&mut self, p: &mut Parser, fields: &[ParamField]) -> Result<()> {
        let def = self.def;
        let members =
            || fields.iter().filter_map(|field| Some((field, &def.parameters[field.bound().next()?])));
        let mut seen = smallvec::SmallVec::<[&str; 8]>::new();
        let mut has_more = peek_key(p).is_some() && p.choose();
        while has_more {
            let start = p.offset();
            let key = p.peek_keyword().ok_or_else(|| p.expected("the name of a parameter"))?;
            let Some((field, parameter)) = members().find(|(_, parameter)| parameter.name == key) else {
                let names: Vec<_> = members().map(|(_, parameter)| parameter.name).collect();
                return Err(p.error(format!(
                    "{} has no `{key}` here, only `{}`",
                    def.title(),
                    names.join("`, `")
                )));
            };
            if seen.contains(&parameter.name) {
                return Err(p.error_at(start, format!("`{key}` is given twice")));
            }
            seen.push(parameter.name);
            p.expect(key)?;
            p.expect("=")?;
            self.field(p, field)?;
            // Once all are given, a comma belongs to what follows.
            let end = p.save();
            has_more = p.eat(",")
                && (seen.len() < fields.len() || peek_key(p).is_some_and(|key| seen.contains(&key)))
                && p.choose();
            if !has_more {
                p.restore(end);
            }
        }
        match members().find(|(_, parameter)| parameter.is_required() && !seen.contains(&parameter.name)) {
            Some((_, parameter)) => {
                Err(p.expected(&format!("`{} = ..`, which {} needs", parameter.name, def.title())))
            }
            None => Ok(()),
        }
    }

    fn group(&mut self, p: &mut Parser, then: &[ParamStep], otherwise: &[ParamStep]) -> Result<()> {
        let mut rest = then;
        while let [ParamStep::Space | ParamStep::Newline, after @ ..] = rest {
            rest = after;
        }
        let is_there = match rest {
            [ParamStep::Field(_, custom @ ParamField::Custom(..)), after @ ..] => {
                let start = p.offset();
                self.field(p, custom)?;
                rest = after;
                p.offset() != start
            }
            // Two groups may open with a comma; then the token after it tells them apart.
            [ParamStep::Literal(_, ","), after @ ..]
                if matches!(after.first(), Some(ParamStep::Literal(..) | ParamStep::Struct(..))) =>
            {
                let start = p.save();
                let is_there = p.eat(",") && starts_here(self.def, after, p);
                p.restore(start);
                is_there && p.choose()
            }
            _ => starts_here(self.def, rest, p) && p.choose(),
        };
        self.steps(p, if is_there { rest } else { otherwise })
    }
}

/// Writes the parameters of an instance.
pub(super) fn print(
    def: &'static ParametricDef,
    steps: &[ParamStep],
    p: &mut Printer,
    params: &[Option<Attr>],
    form: Form,
) {
    Writing { def, params, form }.steps(p, steps);
}

struct Writing<'a> {
    def: &'static ParametricDef,
    params: &'a [Option<Attr>],
    form: Form,
}

impl Writing<'_> {
    /// Whether a parameter has a value that is to be written.
    fn is_given(&self, ctx: &Context, index: usize) -> bool {
        self.params[index].is_some()
            && (self.form == Form::Explicit
                || self.params[index] != self.def.parameters[index].default_value(ctx))
    }

    fn steps(&self, p: &mut Printer, steps: &[ParamStep]) {
        let (ctx, space) = (p.ctx, |wanted: bool| if wanted { " " } else { "" });
        for step in steps {
            match *step {
                ParamStep::Space => p.write(" "),
                ParamStep::Newline => p.newline(),
                ParamStep::Literal(spaced, text) => {
                    p.write(space(spaced));
                    p.write(text);
                }
                ParamStep::Field(_, ParamField::Bare(index) | ParamField::Qualified(index))
                    if !self.is_given(ctx, index) => {}
                ParamStep::Field(spaced, ref field) => {
                    p.write(space(spaced));
                    self.field(p, field);
                }
                ParamStep::Params(spaced, fields) | ParamStep::Struct(spaced, fields) => {
                    let mut separator = space(spaced);
                    for field in fields {
                        let Some(index) = field.bound().next().filter(|&index| self.is_given(ctx, index))
                        else {
                            continue;
                        };
                        p.write(std::mem::replace(&mut separator, ", "));
                        if matches!(step, ParamStep::Struct(..)) {
                            p.write(self.def.parameters[index].name);
                            p.write(" = ");
                        }
                        self.field(p, field);
                    }
                }
                ParamStep::Group(&ParamGroup { then, otherwise, anchors, inverted }) => {
                    let is_given = anchors.iter().any(|&index| self.is_given(ctx, index));
                    self.steps(p, if is_given != inverted { then } else { otherwise });
                }
            }
        }
    }

    fn field(&self, p: &mut Printer, field: &ParamField) {
        let given =
            |index: usize| self.params[index].map(|value| (self.def.parameters[index].storage, value));
        match *field {
            ParamField::Bare(index) => given(index).map(|(storage, value)| storage.print(p, value)),
            ParamField::Qualified(index) => {
                given(index).map(|(storage, value)| storage.print_qualified(p, value))
            }
            ParamField::Custom(hook, arguments) => {
                hook.map(|hook| (hook.print)(p, &Parameters::new(p.ctx, self.def, arguments, self.params)))
            }
        };
    }
}
