//! Optional groups and `oilist`: the parts of a format that may be absent.

use super::Format;
use super::binding::{mentioned, named, varies};
use crate::diagnostic::Diagnostic;
use crate::format_syntax::{Directive, Element, Group, Kind};
use crate::model::{Clause, Item, Presence, Role, Step};

/// What an element that may be absent must do.
#[derive(Clone, Copy, PartialEq)]
enum Duty {
    /// Nothing more.
    Member,
    /// Show by its value whether it was written.
    Anchor,
    /// The same, in an `oilist`.
    Clause,
}

pub(super) fn is_whitespace(element: &Element) -> bool {
    matches!(element.kind, Kind::Whitespace(_))
}

/// Makes the last step one that must be there.
fn require_last(steps: &mut Vec<Step>) {
    if let Some(Step::Maybe(inner)) = steps.pop_if(|step| matches!(step, Step::Maybe(_))) {
        steps.push(*inner);
    }
}

impl Format<'_, '_> {
    pub(super) fn group(&mut self, group: &Group) -> Step {
        let anchor = &if group.inverted { &group.otherwise } else { &group.then }[group.anchor];
        self.check_opening(group);
        let [then, otherwise] = [&group.then, &group.otherwise].map(|branch| {
            let mut steps = Vec::new();
            for (position, element) in branch.iter().enumerate() {
                let is_anchor = std::ptr::eq(element, anchor);
                // MLIR lets any variable anchor the second branch, which is then always taken.
                let is_excused = group.inverted
                    && match &element.kind {
                        Kind::Variable(_) | Kind::Directive(Directive::Qualified, _) => true,
                        Kind::Custom(custom) => {
                            custom.arguments.iter().any(|it| named(self.op, it).is_some())
                        }
                        _ => false,
                    };
                self.check_absent(
                    element,
                    if is_anchor && !is_excused { Duty::Anchor } else { Duty::Member },
                );
                let follows_text = !branch[..position].iter().all(is_whitespace);
                if !(is_anchor && follows_text && self.flag(element, &mut steps)) {
                    self.element(element, &mut steps);
                }
                if is_anchor {
                    require_last(&mut steps);
                }
            }
            steps
        });
        let mut anchors = Vec::new();
        mentioned(self.op, anchor, &mut anchors);
        if let Kind::Directive(Directive::FunctionalType, _) = anchor.kind {
            anchors.truncate(1);
        }
        Step::Group(Box::new(Clause {
            anchors,
            steps: then,
            otherwise,
            inverted: group.inverted,
            ambiguous: false,
        }))
    }

    pub(super) fn oilist(&mut self, clauses: &[Vec<Element>]) -> Step {
        let mut read = Vec::new();
        for (position, clause) in clauses.iter().enumerate() {
            let (keyword, rest) = (&clause[0], &clause[1..]);
            if !matches!(keyword.kind, Kind::Literal(_)) {
                let message = "a clause of an `oilist` must start with a literal";
                self.refuse::<()>(keyword, message, "put a keyword between backticks before this");
            } else if let Some(other) = clauses[..position].iter().find(|other| other[0].kind == keyword.kind)
            {
                self.reader.report.error(
                    Diagnostic::error(self.span(keyword), "two clauses of this `oilist` start alike")
                        .label(self.span(&other[0]), "the other one")
                        .help("give each clause a keyword of its own"),
                );
            }
            let (mut anchors, mut steps) = (Vec::new(), Vec::new());
            self.element(keyword, &mut steps);
            for element in rest {
                mentioned(self.op, element, &mut anchors);
            }
            for element in rest {
                self.check_absent(element, Duty::Clause);
                if !(rest.len() == 1 && self.flag(element, &mut steps)) {
                    self.element(element, &mut steps);
                }
                if anchors.len() == 1 {
                    require_last(&mut steps);
                }
            }
            read.push(Clause { anchors, steps, ..Clause::default() });
        }
        Step::Oilist(read)
    }

    /// Binds a unit attribute or property for which the literals around it speak, if the element is one.
    fn flag(&mut self, element: &Element, steps: &mut Vec<Step>) -> bool {
        let Some(item @ Item::Slot(index)) = named(self.op, element) else { return false };
        let is_unit = self.op.attributes[index].storage.is_unit();
        if is_unit {
            self.bind(item, element);
            steps.push(Step::Flag(index));
        }
        is_unit
    }

    /// The parser decides on a group by its first element.
    fn check_opening(&mut self, group: &Group) {
        let first = group.then.iter().find(|element| !is_whitespace(element)).unwrap_or(&group.then[0]);
        let can_open = match (&first.kind, named(self.op, first)) {
            (_, Some(Item::Slot(index))) => {
                let slot = &self.op.attributes[index];
                slot.role == Role::Attribute || slot.storage.has_optional_parser()
            }
            (Kind::Literal(_) | Kind::Variable(_) | Kind::Custom(_), _) => true,
            _ => false,
        };
        if !can_open {
            let message = "a parser could not tell from this whether the optional group is there";
            self.refuse::<()>(
                first,
                message,
                "start the group with a literal, a variable or a custom directive",
            );
        }
    }

    /// Checks that the op can do without what the element gives.
    fn check_absent(&mut self, element: &Element, duty: Duty) {
        let place = if duty == Duty::Clause { "an `oilist`" } else { "an optional group" };
        let source = self.source(element).to_owned();
        let (message, help) = match (&element.kind, named(self.op, element)) {
            (Kind::Literal(_) | Kind::Whitespace(_) | Kind::Group(_), _) if duty == Duty::Anchor => (
                "this cannot be an anchor, since it is no part of the op".to_owned(),
                "put `^` after a variable",
            ),
            (Kind::Custom(custom), _) if duty != Duty::Member => {
                let values = custom.arguments.iter().filter(|argument| named(self.op, argument).is_some());
                let values: Vec<_> = values.collect();
                if duty == Duty::Clause || !values.is_empty() {
                    return values.into_iter().for_each(|argument| self.check_absent(argument, duty));
                }
                (
                    "this directive parses nothing, so it cannot be an anchor".to_owned(),
                    "put `^` after a variable",
                )
            }
            (Kind::Directive(Directive::FunctionalType, sides), _) => {
                return sides.iter().for_each(|side| self.check_absent(side, duty));
            }
            (_, Some(Item::Slot(index))) => {
                if duty == Duty::Member || !matches!(self.op.attributes[index].presence, Presence::Required) {
                    return;
                }
                let help = match self.op.attributes[index].role {
                    Role::Attribute => "declare it with `OptionalAttr<..>` or `DefaultValuedAttr<..>`",
                    Role::Property => "declare it with `OptionalProp<..>` or `DefaultValuedProp<..>`",
                };
                (format!("`{source}` is always there, so it cannot decide whether {place} is printed"), help)
            }
            (_, Some(item @ (Item::Operand(_) | Item::OperandType(_) | Item::ResultType(_)))) => {
                if varies(self.op, item) {
                    return;
                }
                let help = "move it out, or declare it with `Optional<..>` or `Variadic<..>`";
                (format!("`{source}` is always there, so it cannot be in {place}"), help)
            }
            (_, item) if duty == Duty::Clause && !matches!(item, Some(Item::Successor(_))) => return,
            (Kind::Variable(_), Some(Item::Region(_))) => return,
            (Kind::Oilist(_), _) | (_, Some(_)) => (format!("this cannot be in {place}"), "move it out"),
            _ => return,
        };
        self.refuse::<()>(element, message, help);
    }
}
