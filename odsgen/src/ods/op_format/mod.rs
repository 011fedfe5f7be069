//! Checks the `assemblyFormat` of an op, and works out all that the runtime need not.

mod ambiguity;
mod binding;
mod directive;
mod group;
#[cfg(test)]
mod tests;
mod types;

use rustc_hash::FxHashMap;

use super::Reader;
use super::param_format::Spacing;
use super::report::Report;
use crate::diagnostic::Diagnostic;
use crate::format_syntax::{self, Directive, Element, Kind, Whitespace};
use crate::model::{Arity, Deduction, FormatDirective, Item, Op, OpFormat, Presence, Role, Step, Storage};
use crate::source::Span;
use crate::tablegen::{Text, limits};

/// The syntax tree of a format, or else an error.
pub(super) fn format_elements<'r>(report: &mut Report<'r>, text: Text<'r>) -> Option<Vec<Element<'r>>> {
    if text.as_str().len() > limits::FORMAT_BYTES {
        let message = format!("this format is longer than the limit of {} KiB", limits::FORMAT_BYTES >> 10);
        report.error(Diagnostic::error(text.span_of(0..1), message));
        return None;
    }
    let report = |error: Box<format_syntax::SyntaxError>| {
        let found = &text.as_str()[error.range.clone()];
        let diagnostic =
            Diagnostic::error(text.span_of(error.range), error.message).suggest(found, error.candidates);
        report.error(error.help.into_iter().fold(diagnostic, Diagnostic::help));
    };
    format_syntax::parse(text.as_str()).map_err(report).ok()
}

/// Unless the op `is_sound`, a faulty trait may have been meant to give types, so none is asked for.
pub(super) fn read_op_format<'r>(
    reader: &mut Reader<'r>,
    text: Text<'r>,
    op: &Op,
    is_sound: bool,
) -> Option<OpFormat> {
    let elements = format_elements(&mut reader.report, text)?;
    let errors = reader.report.error_count();
    let mut format = Format {
        reader,
        text,
        op,
        bound: FxHashMap::default(),
        excused: Vec::new(),
        counted: Vec::new(),
        spacing: Spacing::default(),
        directives: Vec::new(),
    };
    let mut steps = format.steps(&elements);
    format.check_neighbours(&elements);
    format.check_complete();
    let (deductions, infers_results) = if is_sound { format.deduce_types() } else { Default::default() };
    let (listed, has_prop_dict) = (format.listed(), format.is_bound(Item::PropDict));
    format.look_ahead(&mut steps);
    let directives = format.directives;
    let builds_type = |(_, it): &(_, Deduction)| matches!(it, Deduction::Fixed(_) | Deduction::Transform(..));
    let has_hooks = infers_results
        || deductions.iter().any(builds_type)
        || directives.iter().any(|it| matches!(it, FormatDirective::Hook(..)));
    (reader.report.error_count() == errors).then_some(OpFormat {
        steps,
        deductions,
        infers_results,
        listed,
        has_prop_dict,
        has_hooks,
        directives,
    })
}

/// The state of checking one format.
struct Format<'a, 'r> {
    reader: &'a mut Reader<'r>,
    text: Text<'r>,
    op: &'a Op,
    /// What the format has parsed so far, and where.
    bound: FxHashMap<Item, Span>,
    /// What a faulty element may have been meant to give, so that its absence is no second error.
    excused: Vec<Item>,
    /// The operand groups that are parsed before their types.
    counted: Vec<usize>,
    spacing: Spacing,
    directives: Vec<FormatDirective>,
}

impl Format<'_, '_> {
    fn span(&self, element: &Element) -> Span {
        self.text.span_of(element.range.clone())
    }

    fn source(&self, element: &Element) -> &str {
        &self.text.as_str()[element.range.clone()]
    }

    /// Reports an element that cannot stand where it does.
    fn refuse<T>(
        &mut self,
        element: &Element,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.reader.report.error(Diagnostic::error(self.span(element), message).help(help));
        self.excuse(element);
        None
    }

    fn steps(&mut self, elements: &[Element]) -> Vec<Step> {
        let mut steps = Vec::with_capacity(2 * elements.len());
        for element in elements {
            self.element(element, &mut steps);
        }
        steps
    }

    /// Adds the step of an element, after any space that is printed before it.
    fn element(&mut self, element: &Element, steps: &mut Vec<Step>) {
        let space = match &element.kind {
            Kind::Literal(text) => self.spacing.before_literal(text),
            Kind::Whitespace(Whitespace::Newline) => false,
            Kind::Whitespace(whitespace) => {
                self.spacing.after_blank();
                self.spacing.after(*whitespace);
                false
            }
            Kind::Directive(
                Directive::AttrDict | Directive::AttrDictWithKeyword | Directive::PropDict,
                _,
            ) => {
                self.spacing.after_blank();
                false
            }
            Kind::Group(_) | Kind::Oilist(_) => false,
            _ => self.spacing.before_value(),
        };
        steps.extend(space.then_some(Step::Space));
        steps.extend(self.step(element));
    }

    fn step(&mut self, element: &Element) -> Option<Step> {
        Some(match &element.kind {
            Kind::Literal(text) => Step::Token((*text).to_owned()),
            Kind::Whitespace(Whitespace::Glue) => return None,
            Kind::Whitespace(Whitespace::Space) => Step::Space,
            Kind::Whitespace(Whitespace::Newline) => Step::Newline,
            Kind::Custom(custom) => self.custom(element, custom),
            Kind::Group(group) => self.group(group),
            Kind::Oilist(clauses) => self.oilist(clauses),
            Kind::Directive(Directive::FunctionalType, sides) => {
                let [inputs, results] = [0, 1].map(|side| {
                    let item = self.types_of(&sides[side])?;
                    Some(self.bind(item, &sides[side]))
                });
                Step::Signature(inputs?, results?)
            }
            _ => {
                let item = self.item(element)?;
                let step = match (self.bind(item, element), &element.kind) {
                    (Item::Slot(index), Kind::Directive(Directive::Qualified, _)) => Step::Qualified(index),
                    (_, Kind::Directive(Directive::Qualified, _)) => Step::Plain(item),
                    _ => self
                        .stripped_storage(item)
                        .map_or(Step::Plain(item), |storage| Step::Stripped(item, Box::new(storage.clone()))),
                };
                if self.may_be_left_out(item) { Step::Maybe(Box::new(step)) } else { step }
            }
        })
    }

    /// The storage of the item, if it is the type of a single value that can only be of one `TypeDef`.
    fn stripped_storage(&self, item: Item) -> Option<&Storage> {
        let values = match item {
            Item::OperandType(index) => &self.op.operands[index],
            Item::ResultType(index) => &self.op.results[index],
            _ => return None,
        };
        Some(&values.storage).filter(|it| matches!(it, Storage::DialectType(_)) && values.arity == Arity::One)
    }

    fn may_be_left_out(&self, item: Item) -> bool {
        let Item::Slot(index) = item else { return false };
        let slot = &self.op.attributes[index];
        slot.role == Role::Attribute && matches!(slot.presence, Presence::Optional | Presence::Implied(_))
    }

    /// The slots that no variable prints, and that the parser cannot work out.
    fn listed(&self) -> Vec<usize> {
        let is_computed = |index: usize| match Some(index) {
            slot if slot == self.op.result_sizes => !self.is_bound(Item::ResultTypes),
            slot if slot == self.op.operand_sizes => !self.is_bound(Item::Operands),
            // MLIR wants the lengths of nested lists in a `prop-dict`, although it then counts them itself.
            _ => {
                let is_nested = self.op.operands.iter().any(|it| it.arity == Arity::Nested(index));
                is_nested && !self.is_bound(Item::Operands) && !self.is_bound(Item::PropDict)
            }
        };
        let slots = 0..self.op.attributes.len();
        let mut listed: Vec<_> =
            slots.filter(|&it| !self.is_bound(Item::Slot(it)) && !is_computed(it)).collect();
        listed.sort_by_key(|&index| &self.op.attributes[index].name.ods);
        listed
    }
}
