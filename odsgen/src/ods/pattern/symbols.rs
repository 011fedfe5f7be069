//! The names that a rule binds, and what is known of each.

use std::rc::Rc;

use super::{Checked, Compiler, Signature};
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, Kind, Part, Place, Presence, RuleStep};
use crate::ods::expr::rules::Binding;
use crate::tablegen::Text;

/// What a step gives.
#[derive(Clone)]
pub(super) struct Item {
    pub place: Place,
    pub shape: Shape,
}

#[derive(Clone)]
pub(super) enum Shape {
    Value,
    OptionalValue,
    Values,
    Attr,
    OptionalAttr,
    Op(Rc<Signature>),
    /// This many things that native code gave.
    Native(usize),
}

pub(super) struct Symbol<'r> {
    name: &'r str,
    text: Text<'r>,
    item: Item,
}

impl Shape {
    pub fn of(signature: &Signature, part: Part) -> Shape {
        let op = &signature.op;
        match (op.values(part).map(|it| it.arity), part) {
            (Some(Arity::One), _) => Shape::Value,
            (Some(Arity::Optional), _) => Shape::OptionalValue,
            (Some(_), _) => Shape::Values,
            (None, Part::Attr(index)) if matches!(op.attributes[index].presence, Presence::Optional) => {
                Shape::OptionalAttr
            }
            (None, _) => Shape::Attr,
        }
    }

    pub fn is_attr(&self) -> bool {
        matches!(self, Shape::Attr | Shape::OptionalAttr)
    }

    pub fn kind(&self) -> Kind {
        match self {
            Shape::Value | Shape::OptionalValue => Kind::Value,
            Shape::Values => Kind::List,
            Shape::Attr | Shape::OptionalAttr => Kind::Attr,
            Shape::Op(_) => Kind::Op,
            Shape::Native(_) => Kind::Any,
        }
    }

    /// Whether something of this shape may stand where `wanted` is declared. An absent one fails at run time.
    pub fn fits(&self, wanted: &Shape) -> bool {
        match (self, wanted) {
            (Shape::Native(0) | Shape::Op(_), _) | (Shape::Values, Shape::Value | Shape::OptionalValue) => {
                false
            }
            (Shape::Native(_), _) | (_, Shape::Native(_)) => true,
            _ => self.is_attr() == wanted.is_attr(),
        }
    }

    pub fn describe(&self) -> &'static str {
        match self {
            Shape::Value | Shape::OptionalValue => "a value",
            Shape::Values => "a list of values",
            Shape::Attr | Shape::OptionalAttr => "an attribute",
            Shape::Op(_) => "an op without results",
            Shape::Native(0) => "native code without a result",
            Shape::Native(_) => "the result of native code",
        }
    }
}

/// Splits `name__2` into the name and the index.
pub(super) fn split(name: &str) -> (&str, Option<usize>) {
    let indexed = name.rsplit_once("__").and_then(|(base, index)| Some((base, Some(index.parse().ok()?))));
    indexed.unwrap_or((name, None))
}

impl<'r> Compiler<'_, 'r> {
    fn find(&self, name: &str) -> Option<&Symbol<'r>> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// Binds a name that must be new.
    pub(super) fn define(&mut self, text: Option<Text<'r>>, item: &Item) -> Checked<()> {
        let Some(text) = text.filter(|it| it.as_str() != "_") else { return Ok(()) };
        let (name, _) = split(text.as_str());
        if let Some(first) = self.find(name) {
            return Err(Diagnostic::error(text.span(), format!("`${name}` is bound twice"))
                .label(first.text.span(), "first bound here"));
        }
        self.symbols.push(Symbol { name, text, item: item.clone() });
        Ok(())
    }

    /// Binds a name of the source pattern. If it is bound already, the two must be equal.
    pub(super) fn capture(&mut self, text: Option<Text<'r>>, item: &Item) -> Checked<()> {
        let Some((text, first)) = text.and_then(|it| Some((it, self.find(split(it.as_str()).0)?.text)))
        else {
            return self.define(text, item);
        };
        let (known, new) = (self.lookup(text)?, self.select(item, text)?);
        if !known.shape.fits(&new.shape) || !new.shape.fits(&known.shape) {
            let message = format!("`${}` cannot be {} too", text.as_str(), new.shape.describe());
            return Err(Diagnostic::error(text.span(), message)
                .label(first.span(), format!("here it is {}", known.shape.describe())));
        }
        self.push(RuleStep::Equal(known.place, new.place)).map(drop)
    }

    /// What a name stands for. That of an op stands for its results, if it has any.
    pub(super) fn lookup(&mut self, text: Text<'r>) -> Checked<Item> {
        let item = self.bound(text)?;
        self.select(&item, text)
    }

    /// What the name in `text` was bound to, whatever index follows it.
    pub(super) fn bound(&self, text: Text<'r>) -> Checked<Item> {
        let (name, _) = split(text.as_str());
        self.find(name).map(|symbol| symbol.item.clone()).ok_or_else(|| {
            Diagnostic::error(text.span(), format!("`${name}` is not bound"))
                .suggest(name, self.symbols.iter().map(|symbol| symbol.name))
        })
    }

    /// The result of `item` that the index in `text` names, or else all its results.
    pub(super) fn select(&mut self, item: &Item, text: Text<'r>) -> Checked<Item> {
        let (name, Some(index)) = split(text.as_str()) else { return self.results(item) };
        match &item.shape {
            Shape::Op(signature) if index < signature.op.results.len() => {
                self.part(item.place, signature, Part::Result(index))
            }
            Shape::Native(1) if index == 0 => Ok(item.clone()),
            Shape::Native(count) if index < *count => {
                self.item(RuleStep::Element(item.place, index), Shape::Native(1))
            }
            _ => Err(Diagnostic::error(text.span(), format!("`${name}` has no result {index}"))
                .help("results count from 0")),
        }
    }

    pub(super) fn results(&mut self, item: &Item) -> Checked<Item> {
        match &item.shape {
            Shape::Op(signature) if signature.op.results.len() == 1 => {
                self.part(item.place, signature, Part::Result(0))
            }
            Shape::Op(signature) if signature.op.results.len() > 1 => {
                self.item(RuleStep::Results(item.place), Shape::Values)
            }
            _ => Ok(item.clone()),
        }
    }

    pub(super) fn part(&mut self, op: Place, signature: &Signature, part: Part) -> Checked<Item> {
        let item = self.item(RuleStep::Part(op, part), Shape::of(signature, part))?;
        if let Part::Attr(index) = part {
            self.bindings.insert(item.place, Binding::slot(&signature.op.attributes[index]));
        }
        Ok(item)
    }
}
