//! Checks the assembly format of a type or attribute, and fixes where it prints spaces.

use super::op_format::format_elements;
use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::format_syntax::{Custom, Directive, Element, Group, Kind, Whitespace};
use crate::model::{
    Code, HookKind, HookTarget, ParamArgument, ParamField, ParamGroup, ParamStep, Parametric,
};
use crate::source::Span;
use crate::tablegen::Text;

/// The steps of the format of `def`, as far as they are valid.
pub(super) fn read_param_format<'r>(
    reader: &mut Reader<'r>,
    text: Text<'r>,
    def: &Parametric,
) -> Vec<ParamStep> {
    let Some(elements) = format_elements(&mut reader.report, text) else { return Vec::new() };
    let bound = vec![None; def.parameters.len()];
    let mut format = Format { reader, text, def, bound, spacing: Spacing::default(), is_sound: true };
    let steps = format.steps(&elements);
    format.check_complete();
    steps
}

/// What decides whether the next element is printed after a space.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wanted: bool,
    after_punctuation: bool,
}

impl Default for Spacing {
    fn default() -> Self {
        Self { wanted: true, after_punctuation: false }
    }
}

impl Spacing {
    pub fn before_literal(&mut self, text: &str) -> bool {
        let clings = match text {
            ">" | ")" | "}" | "]" | "," => true,
            "<" | "(" | "{" | "[" => !self.after_punctuation,
            _ => false,
        };
        let space = self.wanted && !clings;
        self.wanted = !matches!(text, "<" | "(" | "{" | "[");
        self.after_punctuation = !text.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic());
        space
    }

    pub fn before_value(&mut self) -> bool {
        let before = std::mem::take(self);
        before.wanted || !before.after_punctuation
    }

    /// After a space or a dictionary of an op's format, which count as words do.
    pub fn after_blank(&mut self) {
        self.after_punctuation = false;
    }

    pub fn after(&mut self, whitespace: Whitespace) {
        self.wanted = false;
        self.after_punctuation |= whitespace == Whitespace::Glue;
    }
}

struct Format<'a, 'r> {
    reader: &'a mut Reader<'r>,
    text: Text<'r>,
    def: &'a Parametric,
    /// Where each parameter is read from the text.
    bound: Vec<Option<Span>>,
    spacing: Spacing,
    /// Whether there has been no error, which might be why a parameter is not bound.
    is_sound: bool,
}

impl Format<'_, '_> {
    fn span(&self, element: &Element) -> Span {
        self.text.span_of(element.range.clone())
    }

    fn report(&mut self, error: Diagnostic) {
        self.is_sound = false;
        self.reader.report.error(error);
    }

    fn refuse<T>(&mut self, element: &Element, message: &str) -> Option<T> {
        self.report(Diagnostic::error(self.span(element), message));
        None
    }

    fn steps(&mut self, elements: &[Element]) -> Vec<ParamStep> {
        let mut steps = Vec::new();
        for element in elements {
            if let (Some(ParamStep::Struct(_, fields)), Kind::Literal(",")) = (steps.last(), &element.kind)
                && fields
                    .iter()
                    .flat_map(ParamField::bound)
                    .any(|index| self.def.parameters[index].is_optional())
            {
                let error = Diagnostic::error(
                    self.span(element),
                    "a comma cannot follow a `struct` that has optional parameters",
                );
                self.report(error.note("it would read as the comma before one more member"));
            }
            steps.extend(self.step(element));
        }
        steps
    }

    fn step(&mut self, element: &Element) -> Option<ParamStep> {
        Some(match &element.kind {
            Kind::Literal(text) => ParamStep::Literal(self.spacing.before_literal(text), (*text).to_owned()),
            Kind::Whitespace(whitespace) => {
                self.spacing.after(*whitespace);
                match whitespace {
                    Whitespace::Glue => return None,
                    Whitespace::Space => ParamStep::Space,
                    Whitespace::Newline => ParamStep::Newline,
                }
            }
            Kind::Directive(Directive::Params, _) => {
                ParamStep::Params(self.spacing.before_value(), self.all_fields(element))
            }
            Kind::Directive(Directive::Struct, members) => {
                ParamStep::Struct(self.spacing.before_value(), self.members(members))
            }
            Kind::Group(group) => self.group(group),
            _ => ParamStep::Field(self.spacing.before_value(), self.field(element)?),
        })
    }

    fn field(&mut self, element: &Element) -> Option<ParamField> {
        match &element.kind {
            Kind::Variable(_) => self.bind(element).map(ParamField::Bare),
            Kind::Directive(Directive::Qualified, inner) => self.bind(&inner[0]).map(ParamField::Qualified),
            Kind::Custom(custom) => Some(self.custom(element, custom)),
            Kind::Directive(Directive::Ref, _) => {
                self.refuse(element, "`ref` can only be an argument of `custom`")
            }
            Kind::String(_) => self.refuse(element, "a string can only be an argument of `custom`"),
            Kind::Directive(Directive::Params | Directive::Struct, _)
            | Kind::Literal(_)
            | Kind::Whitespace(_)
            | Kind::Group(_) => self
                .refuse(element, "`struct` takes `params` alone, or else parameters and custom directives"),
            Kind::Directive(..) | Kind::Oilist(_) => {
                let error =
                    Diagnostic::error(self.span(element), "this directive is only for the formats of ops");
                self.report(
                    error.help(
                        "types and attributes have `params`, `struct`, `qualified`, `custom` and `ref`",
                    ),
                );
                None
            }
        }
    }

    fn members(&mut self, members: &[Element]) -> Vec<ParamField> {
        if let [all @ Element { kind: Kind::Directive(Directive::Params, _), .. }] = members {
            return self.all_fields(all);
        }
        let member = |element| match self.field(element)? {
            field if field.bound().count() == 1 => Some(field),
            _ => self.refuse(
                element,
                "a custom directive in a `struct` must read one parameter, whose name is its key",
            ),
        };
        members.iter().filter_map(member).collect()
    }

    fn all_fields(&mut self, directive: &Element) -> Vec<ParamField> {
        let (span, def) = (self.span(directive), self.def);
        let written = (0..def.parameters.len()).filter(|&index| Some(index) != def.self_type);
        written.filter_map(|index| self.mark_bound(index, span)).map(ParamField::Bare).collect()
    }

    fn custom(&mut self, element: &Element, custom: &Custom) -> ParamField {
        let arguments = custom.arguments.iter().filter_map(|argument| self.argument(argument)).collect();
        let reason = format!(
            "`{}` in the format of `{}`",
            &self.text.as_str()[element.range.clone()],
            self.def.rust_name
        );
        let (target, span) = (HookTarget::Shared(naming::item(custom.name)), self.span(element));
        let reason = reason.split_whitespace().collect::<Vec<_>>().join(" ");
        ParamField::Custom(
            Code::Hook(self.reader.hook(HookKind::ParameterDirective, target, reason, span)),
            arguments,
        )
    }

    fn argument(&mut self, element: &Element) -> Option<ParamArgument> {
        match &element.kind {
            Kind::Variable(_) => self.bind(element).map(ParamArgument::Bound),
            Kind::Directive(Directive::Qualified, inner) => self.bind(&inner[0]).map(ParamArgument::Bound),
            Kind::String(text) => Some(ParamArgument::Text(text.clone())),
            Kind::Directive(Directive::Ref, inner) => match self.lookup(&inner[0])? {
                index if self.bound[index].is_some() || Some(index) == self.def.self_type => {
                    Some(ParamArgument::Ref(index))
                }
                _ => self
                    .refuse(&inner[0], "`ref` needs a parameter that the format has read before this point"),
            },
            _ => self
                .refuse(element, "an argument of `custom` must be a parameter, a `ref` of one, or a string"),
        }
    }

    fn group(&mut self, group: &Group) -> ParamStep {
        let before = self.spacing;
        let (then, then_bound) = self.branch(&group.then);
        self.spacing = before;
        let (otherwise, otherwise_bound) = self.branch(&group.otherwise);

        match group.then.iter().find(|element| !matches!(element.kind, Kind::Whitespace(_))) {
            Some(
                first @ Element {
                    kind: Kind::Group(_) | Kind::Directive(Directive::Params | Directive::Struct, _),
                    ..
                },
            ) => {
                self.refuse::<()>(
                    first,
                    "an optional group must start with a literal, a parameter or a custom directive",
                );
            }
            None => {
                _ = self.refuse::<()>(
                    &group.then[0],
                    "an optional group needs more than whitespace in its first branch",
                )
            }
            Some(_) => {}
        }
        let (elements, mut bound) =
            if group.inverted { (&group.otherwise, otherwise_bound) } else { (&group.then, then_bound) };
        let anchors = bound.swap_remove(group.anchor);
        if self.is_sound && (anchors.is_empty() || matches!(elements[group.anchor].kind, Kind::Group(_))) {
            self.refuse::<()>(
                &elements[group.anchor],
                "the anchor must be a parameter, or a directive that reads one",
            );
        }
        ParamStep::Group(Box::new(ParamGroup { then, otherwise, anchors, inverted: group.inverted }))
    }

    /// The steps of a branch, and the parameters that each of its elements reads.
    fn branch(&mut self, elements: &[Element]) -> (Vec<ParamStep>, Vec<Vec<usize>>) {
        let steps = self.steps(elements);
        let mut all = Vec::new();
        for element in elements {
            let span = self.span(element);
            let is_inside = |index: &usize| self.bound[*index].is_some_and(|at| span.contains(at));
            let bound: Vec<_> = (0..self.bound.len()).filter(is_inside).collect();
            let required =
                bound.iter().map(|&index| &self.def.parameters[index]).find(|it| !it.is_optional());
            if let Some(parameter) = required.filter(|_| !matches!(element.kind, Kind::Group(_))) {
                let message =
                    format!("`{}` is required, so it cannot be in an optional group", parameter.name.ods);
                let error = Diagnostic::error(span, message).label(parameter.name.span, "declared here");
                self.report(error.help("declare it with `OptionalParameter` or `DefaultValuedParameter`"));
            }
            all.push(bound);
        }
        (steps, all)
    }

    fn lookup(&mut self, element: &Element) -> Option<usize> {
        let Kind::Variable(name) = element.kind else {
            return self.refuse(element, "expected a parameter, such as `$value`");
        };
        let names = self.def.parameters.iter().map(|parameter| &parameter.name.ods);
        let index = names.clone().position(|it| it == name);
        if index.is_none() {
            let message = |def: &str| format!("`{def}` has no parameter `{name}`");
            self.report(
                Diagnostic::about(self.span(element), &self.def.rust_name, message).suggest(name, names),
            );
        }
        index
    }

    fn bind(&mut self, element: &Element) -> Option<usize> {
        let index = self.lookup(element)?;
        self.mark_bound(index, self.span(element))
    }

    fn mark_bound(&mut self, index: usize, span: Span) -> Option<usize> {
        if let Some(first) = self.bound[index] {
            let message = format!("the format has `{}` twice", self.def.parameters[index].name.ods);
            self.report(Diagnostic::error(span, message).label(first, "first here"));
            return None;
        }
        self.bound[index] = Some(span);
        Some(index)
    }

    fn check_complete(&mut self) {
        for (index, parameter) in self.def.parameters.iter().enumerate() {
            if self.is_sound && self.bound[index].is_none() && Some(index) != self.def.self_type {
                let name = &parameter.name.ods;
                let error = Diagnostic::error(
                    self.text.span(),
                    format!("the format leaves out the parameter `{name}`"),
                );
                self.reader.report.error(
                    error.label(parameter.name.span, "declared here").help(format!("add `${name}` to it")),
                );
            }
        }
    }
}
