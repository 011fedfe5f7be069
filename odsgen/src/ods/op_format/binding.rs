//! What the variables and directives of a format name, and that each piece of the op is parsed once.

use super::Format;
use crate::diagnostic::Diagnostic;
use crate::format_syntax::{Directive, Element, Kind};
use crate::model::{Arity, Group, Item, Op, Part, Role};

/// The piece that `$name` stands for. A result can only stand for its type.
fn variable(op: &Op, name: &str) -> Option<Item> {
    let position = |groups: &[Group]| groups.iter().position(|group| group.name.ods == name);
    let is_segment_sizes = |slot| [op.operand_sizes, op.result_sizes].contains(&Some(slot));
    let part = op.part(name).filter(|&part| !matches!(part, Part::Attr(slot) if is_segment_sizes(slot))).map(
        |part| match part {
            Part::Operand(index) => Item::Operand(index),
            Part::Result(index) => Item::ResultType(index),
            Part::Attr(index) => Item::Slot(index),
        },
    );
    part.or_else(|| position(&op.regions).map(Item::Region))
        .or_else(|| position(&op.successors).map(Item::Successor))
}

/// The types of operands or results.
fn typed(item: Item) -> Option<Item> {
    match item {
        Item::Operand(index) => Some(Item::OperandType(index)),
        Item::Operands => Some(Item::OperandTypes),
        Item::ResultType(_) | Item::ResultTypes => Some(item),
        _ => None,
    }
}

/// The directive that gives an item together with all others of its kind.
pub(super) fn whole(item: Item) -> Item {
    match item {
        Item::Operand(_) => Item::Operands,
        Item::OperandType(_) => Item::OperandTypes,
        Item::ResultType(_) => Item::ResultTypes,
        Item::Region(_) => Item::Regions,
        Item::Successor(_) => Item::Successors,
        Item::KeywordAttrDict => Item::AttrDict,
        _ => item,
    }
}

/// The group that an item belongs to.
pub(super) fn group_of(op: &Op, item: Item) -> Option<&Group> {
    match item {
        Item::Operand(index) | Item::OperandType(index) => Some(&op.operands[index]),
        Item::ResultType(index) => Some(&op.results[index]),
        Item::Region(index) => Some(&op.regions[index]),
        Item::Successor(index) => Some(&op.successors[index]),
        _ => None,
    }
}

/// Whether the item is a group that need not have exactly one member.
pub(super) fn varies(op: &Op, item: Item) -> bool {
    group_of(op, item).is_some_and(|group| group.arity != Arity::One)
}

/// What a variable or a directive of one item names, with no regard to where it stands.
pub(super) fn named(op: &Op, element: &Element) -> Option<Item> {
    let (directive, arguments) = match &element.kind {
        Kind::Variable(name) => return variable(op, name),
        Kind::Directive(directive, arguments) => (directive, arguments),
        _ => return None,
    };
    Some(match directive {
        Directive::AttrDict => Item::AttrDict,
        Directive::AttrDictWithKeyword => Item::KeywordAttrDict,
        Directive::PropDict => Item::PropDict,
        Directive::Operands => Item::Operands,
        Directive::Results => Item::ResultTypes,
        Directive::Regions => Item::Regions,
        Directive::Successors => Item::Successors,
        Directive::Type => typed(named(op, &arguments[0])?)?,
        Directive::Qualified => named(op, &arguments[0])?,
        Directive::Ref | Directive::FunctionalType | Directive::Params | Directive::Struct => return None,
    })
}

/// All items that an element names, at any depth, but for those under `ref`.
pub(super) fn mentioned(op: &Op, element: &Element, items: &mut Vec<Item>) {
    let children: Vec<&Element> = match &element.kind {
        Kind::Directive(Directive::FunctionalType, sides) => {
            return items.extend(sides.iter().filter_map(|side| typed(named(op, side)?)));
        }
        Kind::Custom(custom) => custom.arguments.iter().collect(),
        Kind::Group(group) => group.then.iter().chain(&group.otherwise).collect(),
        Kind::Oilist(clauses) => clauses.iter().flatten().collect(),
        _ => return items.extend(named(op, element)),
    };
    children.into_iter().for_each(|child| mentioned(op, child, items));
}

impl Format<'_, '_> {
    /// The item of an element that stands alone, or as an argument of `custom` or `ref`.
    pub(super) fn item(&mut self, element: &Element) -> Option<Item> {
        let source = self.source(element).to_owned();
        match &element.kind {
            Kind::Directive(Directive::Type, arguments) => self.types_of(&arguments[0]),
            Kind::Directive(Directive::Qualified, arguments) => {
                let item = self.item(&arguments[0])?;
                match (item, whole(item)) {
                    (Item::Slot(index), _) if self.op.attributes[index].role == Role::Attribute => Some(item),
                    (_, Item::OperandTypes | Item::ResultTypes) => Some(item),
                    _ => self.refuse(
                        element,
                        "only an attribute or a `type(..)` has a qualified form",
                        "leave out `qualified`",
                    ),
                }
            }
            Kind::Directive(Directive::Ref, _) => self.refuse(
                element,
                "`ref` can only be an argument of a custom directive",
                "use it as in `custom<Name>(ref($x))`",
            ),
            Kind::Directive(Directive::Params | Directive::Struct, _) => self.refuse(
                element,
                "this directive belongs to the formats of types and attributes",
                "name the op's attributes one by one, or leave them to `attr-dict`",
            ),
            Kind::String(_) => self.refuse(
                element,
                "a string can only be an argument of a custom directive",
                "a keyword goes between backticks",
            ),
            Kind::Variable(name) if variable(self.op, name).is_none() => self.unknown(element, name, Some),
            _ => match named(self.op, element).map(|item| (item, whole(item))) {
                Some((_, Item::ResultTypes)) => self.refuse(
                    element,
                    "results are named before the op, so a format can only give their types",
                    format!("write `type({source})`"),
                ),
                Some((item, _)) => Some(item),
                None => self.refuse(
                    element,
                    "this cannot be the argument of a directive",
                    "give a variable, or the `type(..)` of one",
                ),
            },
        }
    }

    /// The item of an argument of `type` or `functional-type`.
    pub(super) fn types_of(&mut self, element: &Element) -> Option<Item> {
        let item = match &element.kind {
            Kind::Variable(name) if variable(self.op, name).is_none() => {
                return self.unknown(element, name, typed);
            }
            Kind::Variable(_) | Kind::Directive(Directive::Operands | Directive::Results, _) => {
                named(self.op, element).and_then(typed)
            }
            _ => None,
        };
        if item.is_none() {
            self.excused.extend(named(self.op, element).filter(|&item| typed(item).is_none()));
            let message = format!("`{}` has no type that a format can give", self.source(element));
            return self.refuse(element, message, "name an operand, a result, `operands` or `results`");
        }
        item
    }

    /// Reports a variable that the op lacks. `meant` gives the item that another name would have bound here.
    fn unknown(&mut self, element: &Element, name: &str, meant: fn(Item) -> Option<Item>) -> Option<Item> {
        let known = self.op.names().map(|name| name.ods.as_str()).filter(|name| !name.is_empty());
        let known: Vec<_> = known.collect();
        let message =
            |op: &str| format!("`{op}` has no operand, result, attribute, region or successor `{name}`");
        self.reader
            .report
            .error(Diagnostic::about(self.span(element), &self.op.name, message).suggest(name, &known));
        let similar =
            known.into_iter().filter(|other| strsim::osa_distance(name, other) <= name.len().div_ceil(2));
        self.excused.extend(similar.filter_map(|other| meant(variable(self.op, other)?)));
        None
    }

    pub(super) fn excuse(&mut self, element: &Element) {
        mentioned(self.op, element, &mut self.excused);
        if let Kind::Directive(_, arguments) = &element.kind {
            arguments.iter().for_each(|argument| self.excuse(argument));
        }
    }

    pub(super) fn is_bound(&self, item: Item) -> bool {
        self.bound.contains_key(&item)
    }

    /// Whether the format gives the item, by itself or through a directive, or may have been meant to.
    pub(super) fn covers(&self, item: Item) -> bool {
        [item, whole(item)].iter().any(|item| self.is_bound(*item) || self.excused.contains(item))
    }

    /// Notes that the format parses the item here, which must be the only place.
    pub(super) fn bind(&mut self, item: Item, element: &Element) -> Item {
        let key = if item == Item::KeywordAttrDict { Item::AttrDict } else { item };
        let earlier = match whole(key) == key && !matches!(key, Item::Slot(_)) {
            true => self.bound.iter().filter(|(other, _)| whole(**other) == key).map(|(_, span)| span).min(),
            false => self.bound.get(&key).or(self.bound.get(&whole(key))),
        };
        if let Some(&earlier) = earlier {
            let message = format!("`{}` repeats what the format has given before", self.source(element));
            let help = "keep one of the two; a custom directive reads an earlier value through `ref(..)`";
            self.reader.report.error(
                Diagnostic::error(self.span(element), message).label(earlier, "given here").help(help),
            );
        }
        if let Item::OperandType(index) = item
            && self.is_bound(Item::Operand(index))
            && !matches!(self.op.operands[index].arity, Arity::Nested(_))
        {
            self.counted.push(index);
        }
        let span = self.span(element);
        self.bound.entry(key).or_insert(span);
        item
    }

    /// Reports the operands, regions, successors and dictionary that the format leaves out.
    pub(super) fn check_complete(&mut self) {
        let op = self.op;
        if !self.covers(Item::AttrDict) && !self.covers(Item::KeywordAttrDict) {
            self.reader.report.error(
                Diagnostic::about(self.text.span(), &op.name, |op| {
                    format!("the format of `{op}` has no `attr-dict`")
                })
                .help("add `attr-dict` where attributes that the format does not name should be written"),
            );
        }
        let operands = (0..op.operands.len()).map(|index| ("operand", index, Item::Operand(index)));
        let regions = (0..op.regions.len()).map(|index| ("region", index, Item::Region(index)));
        let successors = (0..op.successors.len()).map(|index| ("successor", index, Item::Successor(index)));
        for (kind, index, item) in operands.chain(regions).chain(successors) {
            let Some(group) = group_of(op, item).filter(|_| !self.covers(item)) else { continue };
            let (what, help) = match group.name.ods.as_str() {
                "" => {
                    (format!("{kind} {index}"), format!("give it a name, or use `{kind}s` for all of them"))
                }
                name => {
                    (format!("the {kind} `{name}`"), format!("add `${name}`, or `{kind}s` for all of them"))
                }
            };
            self.reader.report.error(
                Diagnostic::about(self.text.span(), &op.name, |op| {
                    format!("the format of `{op}` leaves out {what}")
                })
                .label(group.name.span, "declared here")
                .help(help),
            );
        }
    }
}
