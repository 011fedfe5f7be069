//! Places where a parser could take one element for another: some are errors, and at the rest it looks ahead.

use super::Format;
use super::binding::{group_of, named, varies, whole};
use super::group::is_whitespace;
use crate::diagnostic::Diagnostic;
use crate::format_syntax::{Element, Kind};
use crate::model::{Item, Op, Presence, Role, Step, Storage};

/// The elements that may come next.
type Firsts<'e, 't> = Vec<&'e Element<'t>>;

impl Format<'_, '_> {
    /// Reports the neighbours that MLIR's parser would confuse.
    pub(super) fn check_neighbours(&mut self, elements: &[Element]) {
        self.firsts(elements, Vec::new());
    }

    /// Checks `elements` against what may follow each, and returns what may come first in them or after.
    fn firsts<'e, 't>(&mut self, elements: &'e [Element<'t>], mut next: Firsts<'e, 't>) -> Firsts<'e, 't> {
        let mut neighbours: Firsts = Vec::new();
        for element in elements.iter().rev().filter(|element| !is_whitespace(element)) {
            self.check_followers(element, &next);
            match &element.kind {
                Kind::Group(group) => {
                    let (then, otherwise) =
                        (self.firsts(&group.then, next.clone()), self.firsts(&group.otherwise, next));
                    next = otherwise;
                    next.extend(then);
                    next.sort_by_key(|element| element.range.start);
                    next.dedup_by_key(|element| element.range.start);
                }
                _ if self.may_be_empty(element) => next.push(element),
                _ => next = vec![element],
            }
            // Only these can clash with what is before them, so the list stays short.
            let op = self.op;
            next.retain(|it| it.kind == Kind::Literal(":") || matches!(named(op, it), Some(Item::Region(_))));
            match &element.kind {
                Kind::Oilist(clauses) => {
                    clauses.iter().for_each(|clause| self.check_keyword(&clause[0], &neighbours));
                    neighbours.extend(clauses.iter().map(|clause| &clause[0]));
                }
                _ => neighbours = vec![element],
            }
        }
        next
    }

    fn may_be_empty(&self, element: &Element) -> bool {
        match (&element.kind, named(self.op, element)) {
            (_, Some(Item::AttrDict | Item::KeywordAttrDict)) => true,
            (_, Some(Item::Slot(index))) => !matches!(self.op.attributes[index].presence, Presence::Required),
            (Kind::Variable(_), Some(item)) => varies(self.op, item),
            _ => false,
        }
    }

    fn check_followers(&mut self, element: &Element, next: &Firsts) {
        let is_colon = |it: &&&Element| it.kind == Kind::Literal(":");
        let (other, message, label, help) = match named(self.op, element) {
            Some(Item::AttrDict) => (
                next.iter().find(|it| !is_colon(it)),
                "a parser would take the `{` of the region after `attr-dict` for the dictionary's".to_owned(),
                "this region can come next",
                "use `attr-dict-with-keyword`, or put `attr-dict` after the region",
            ),
            Some(Item::Slot(index)) if self.takes_any_type(index) => (
                next.iter().find(is_colon),
                format!(
                    "a parser would take the `:` after `{}` for the attribute's own",
                    self.source(element)
                ),
                "this can come next",
                "give the attribute a constraint of one kind, or put another literal before the `:`",
            ),
            _ => return,
        };
        if let Some(other) = other {
            self.reader.report.error(
                Diagnostic::error(self.span(element), message).label(self.span(other), label).help(help),
            );
        }
    }

    fn takes_any_type(&self, index: usize) -> bool {
        let slot = &self.op.attributes[index];
        slot.role == Role::Attribute && slot.is_any_attribute && matches!(slot.storage, Storage::Any)
    }

    fn check_keyword(&mut self, keyword: &Element, neighbours: &Firsts) {
        if let Some(other) = neighbours.iter().find(|other| other.kind == keyword.kind) {
            self.reader.report.error(
                Diagnostic::error(
                    self.span(keyword),
                    "this literal starts a clause, and also follows the `oilist`",
                )
                .label(self.span(other), "a parser would take this one for the clause")
                .help("change one of the two"),
            );
        }
    }
}

/// Which of the things that are easily mistaken may come next.
#[derive(Clone, Default)]
struct Follow {
    /// Keywords and punctuation.
    literals: Vec<String>,
    /// A type, or something that looks like one.
    ty: bool,
    /// The end of the op.
    end: bool,
}

impl Follow {
    fn has(&self, literal: &str) -> bool {
        self.literals.iter().any(|it| it == literal)
    }

    fn join(&mut self, other: Self) {
        for literal in other.literals {
            if !self.has(&literal) {
                self.literals.push(literal);
            }
        }
        self.ty |= other.ty;
        self.end |= other.end;
    }
}

impl Format<'_, '_> {
    /// Marks the steps at which the parser must look further than the next token.
    pub(super) fn look_ahead(&self, steps: &mut Vec<Step>) {
        self.mark(steps, Follow { end: true, ..Follow::default() });
    }

    /// Marks `steps`, given what may follow them, and returns what may come first in them or after.
    fn mark(&self, steps: &mut Vec<Step>, mut next: Follow) -> Follow {
        let op = self.op;
        for position in (0..steps.len()).rev() {
            let step = &mut steps[position];
            // `%x =` cannot be the next op where the format itself has `=` after an operand.
            let may_end = next.end && !next.has("=") && resembles_an_op(op, step);
            match step {
                Step::Space | Step::Newline | Step::Flag(_) | Step::MayEnd => {}
                Step::Token(text) => {
                    next = Follow { ty: text == "(", literals: vec![text.clone()], end: false };
                }
                Step::Group(group) => {
                    let then = self.mark(&mut group.steps, next.clone());
                    next = self.mark(&mut group.otherwise, next);
                    let opening = opening(&group.steps);
                    group.ambiguous = matches!(opening, Some(Step::Token(text)) if next.has(text));
                    next.join(then);
                }
                Step::Oilist(clauses) => {
                    for clause in clauses {
                        let first = self.mark(&mut clause.steps, next.clone());
                        next.join(first);
                    }
                }
                Step::Maybe(_) => next.ty = true,
                Step::Plain(item) => {
                    let item = *item;
                    let is_single = group_of(op, item).is_some() && !varies(op, item);
                    if is_single || matches!(item, Item::Slot(_)) {
                        next = Follow::default();
                    } else if let Item::OperandType(index) = item
                        && (next.ty || next.has(","))
                        && self.counted.contains(&index)
                    {
                        *step = Step::Counted(index);
                    }

                    next.ty |= matches!(whole(item), Item::OperandTypes | Item::ResultTypes | Item::Slot(_));
                }
                Step::Qualified(_)
                | Step::Stripped(..)
                | Step::Counted(_)
                | Step::Signature(..)
                | Step::Custom(..) => next = Follow { ty: true, ..Follow::default() },
            }
            if may_end {
                steps.insert(position, Step::MayEnd);
            }
        }
        next
    }
}

fn opening(steps: &[Step]) -> Option<&Step> {
    steps.iter().find(|step| !matches!(step, Step::Space | Step::Newline | Step::MayEnd))
}

/// Whether the step may be absent, and may start as an op or a block does: with `%`, `"` or `^`.
fn resembles_an_op(op: &Op, step: &Step) -> bool {
    match step {
        Step::Plain(item @ (Item::Operand(_) | Item::Successor(_))) => varies(op, *item),
        Step::Plain(Item::Operands | Item::Successors) | Step::Maybe(_) => true,
        Step::Group(group) => match opening(&group.steps) {
            Some(Step::Plain(Item::Slot(_)) | Step::Qualified(_)) => true,
            Some(first) => resembles_an_op(op, first),
            None => false,
        },
        _ => false,
    }
}
