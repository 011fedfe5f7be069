//! The types and defaults of attributes.

use super::{Checker, METHODS, Result};
use crate::model::{Access, Expr, ScalarKind};
use crate::ods::naming;
use crate::source::Span;
use crate::tablegen::RecordId;
use crate::tc::ast::{Attr, Given};
use crate::tc::vocabulary::ScalarType;
use crate::tc::vocabulary::{TYPES, scalar_type};

/// The most elements of a vector attribute, which is an array in Rust.
const MOST_ELEMENTS: i64 = 1024;

/// The type of an attribute that gives the tensors other maps.
const MAPS: &str = "maps";

pub struct Attribute {
    pub name: String,
    pub span: Span,
    pub kind: AttrKind,
    pub is_optional: bool,
    /// The value, and its text for documentation.
    pub default: Option<(Expr, String)>,
}

pub enum AttrKind {
    Scalar(ScalarType),
    Vector(ScalarType, Vec<i64>),
    Array(ScalarType),
    Maps,
    /// A `ScalarFunctionChoice`.
    Choice(RecordId),
}

impl Checker<'_> {
    pub(super) fn attribute(&mut self, attr: &Attr) -> Result {
        let accessor = |name| naming::method(name).trim_matches('_').to_owned();
        let own = accessor(attr.name);
        if METHODS.contains(&own.as_str()) {
            return Err(self
                .error(attr.name, format!("every op of a `.tc` file has `{own}` already"))
                .help("rename the attribute"));
        }
        if let Some(other) = self.attributes.iter().find(|other| accessor(&other.name) == own) {
            let error = self
                .error(attr.name, format!("`{}` and `{}` are both `{own}` in Rust", attr.name, other.name));
            return Err(error.label(other.span, "the other one").help("rename one"));
        }
        let kind = self.attr_kind(attr)?;
        let default = match &attr.default {
            Some(given) => Some((self.default(&kind, given)?, given.on_one_line())),
            None => None,
        };
        let (name, span) = (attr.name.to_owned(), self.span(attr.name));
        self.attributes.push(Attribute { name, span, kind, is_optional: attr.is_optional, default });
        Ok(())
    }

    /// The slot of an attribute whose value is needed at `place`.
    pub(super) fn needed_attribute(&self, name: &str, place: &str) -> Result<Option<usize>> {
        let slot = self.attributes.iter().position(|attr| attr.name == name);
        match slot.map(|slot| &self.attributes[slot]) {
            Some(attr) if attr.is_optional && attr.default.is_none() => Err(self
                .error(place, format!("`{name}` is needed here, but an op may not have it"))
                .label(attr.span, "it is optional")
                .help("give it a default with `=`, or remove the `?`")),
            _ => Ok(slot),
        }
    }

    fn attr_kind(&mut self, attr: &Attr) -> Result<AttrKind> {
        let name = attr.element;
        let is_storable = |ty: &ScalarType| ty.kind != ScalarKind::Float || ty.width >= 32;
        let choice = self.vocabulary.choices().find(|choice| choice.str("name") == name);
        let scalar = scalar_type(name).filter(is_storable);
        Ok(match (scalar, choice, &attr.shape[..], attr.is_array, &attr.tensors) {
            (Some(ty), _, [], false, None) => AttrKind::Scalar(ty),
            (Some(ty), _, [], true, None) => AttrKind::Array(ty),
            (Some(ty), _, shape, false, None) if ty.kind != ScalarKind::Index => {
                let count =
                    shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size).filter(|_| size > 0));
                if count.is_none_or(|count| count > MOST_ELEMENTS) {
                    return Err(
                        self.error(attr.ty, format!("a vector has from 1 to {MOST_ELEMENTS} elements"))
                    );
                }
                AttrKind::Vector(ty, shape.to_vec())
            }
            (_, Some(choice), [], false, None) => AttrKind::Choice(choice.id()),
            (_, _, [], false, Some(tensors)) if name == MAPS => self.maps(attr, tensors)?,
            _ => {
                let scalars = TYPES.into_iter().filter(is_storable).map(|ty| ty.common.name());
                let choices = self.vocabulary.choices().map(|choice| choice.str("name"));
                return Err(self
                    .error(attr.ty, format!("an attribute cannot have the type `{}`", attr.ty))
                    .suggest(name, scalars.chain(choices))
                    .note("a type looks like `i64`, `2x3xf32`, `i32[]`, `type_fn` or `maps(A, B)`"));
            }
        })
    }

    fn maps(&mut self, attr: &Attr, tensors: &[&str]) -> Result<AttrKind> {
        if let Some(first) = self.math.maps_slot.replace(self.attributes.len()) {
            let error = self.error(attr.name, "only one attribute can hold the maps");
            return Err(error.label(self.attributes[first].span, "the other one"));
        }
        if matches!(attr.name, "ins" | "outs") {
            return Err(self
                .error(attr.name, format!("`{}` would be taken for the start of the operands", attr.name)));
        }
        if self.math.tensors.iter().any(|tensor| tensor.access == Access::Everywhere) {
            return Err(self.error(attr.ty, "tensors of any rank cannot be given other maps"));
        }
        for name in tensors {
            let tensor = self.operand(name).ok_or_else(|| {
                self.error(name, format!("there is no tensor `{name}`")).suggest(name, self.operand_names())
            })?;
            self.math.tensors[tensor].is_remappable = true;
        }
        Ok(AttrKind::Maps)
    }

    fn default(&self, kind: &AttrKind, given: &Given) -> Result<Expr> {
        let list = |ty| {
            given.values.iter().map(|value| self.literal(ty, value)).collect::<Result<_>>().map(Expr::List)
        };
        let fault = |wanted: String| Err(self.error(given.text, format!("this default must be {wanted}")));
        match (kind, given.is_list) {
            (AttrKind::Maps, _) => {
                Err(self.error(given.text, "the default maps are those of the definition"))
            }
            (AttrKind::Scalar(_) | AttrKind::Choice(_), true) => fault("one value".into()),
            (AttrKind::Scalar(ty), false) => self.literal(*ty, given.values[0]),
            (AttrKind::Array(_), false) => fault("a list in `[]`".into()),
            (AttrKind::Array(ty), true) => list(*ty),
            (AttrKind::Vector(ty, shape), _) => match shape.iter().product::<i64>() as usize {
                count if !given.is_list => Ok(Expr::List(vec![self.literal(*ty, given.values[0])?; count])),
                count if count == given.values.len() => list(*ty),
                count => fault(format!("one value for all elements, or a list of {count}")),
            },
            (AttrKind::Choice(choice), false) => {
                let cases = self.vocabulary.cases(self.vocabulary.records.get(*choice));
                let names: Vec<_> = cases.map(|case| case.model.name.as_str()).collect();
                match names.iter().position(|name| *name == given.text) {
                    Some(case) => Ok(Expr::Int(case as i64)),
                    None => fault(format!("one of `{}`", names.join("`, `"))),
                }
            }
        }
    }

    fn literal(&self, ty: ScalarType, text: &str) -> Result<Expr> {
        let fits = |value: &i64| [0, -1].contains(&(value >> (ty.width - 1)));
        let is_finite =
            |value: &f64| if ty.width == 32 { (*value as f32).is_finite() } else { value.is_finite() };
        let literal = match ty.kind {
            ScalarKind::Bool => text.parse().ok().map(Expr::Bool),
            ScalarKind::Float => text.parse().ok().filter(is_finite).map(f64::to_bits).map(Expr::Float),
            _ => text.parse().ok().filter(fits).map(Expr::Int),
        };
        literal.ok_or_else(|| self.error(text, format!("`{text}` is not a value of `{}`", ty.common.name())))
    }
}
