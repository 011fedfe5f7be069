//! What `.tc` files can name: builtin scalar types, and the functions that TableGen records define.

use indexmap::IndexMap;

use crate::diagnostic::Diagnostic;
use crate::model::{CommonType, ScalarForm, ScalarFunction, ScalarKind, Widths};
use crate::tablegen::{Record, Records};

/// A builtin type that a comprehension can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ScalarType {
    pub common: CommonType,
    /// The narrowest kind that it is of.
    pub kind: ScalarKind,
    pub width: u32,
}

const fn scalar(common: CommonType, kind: ScalarKind, width: u32) -> ScalarType {
    ScalarType { common, kind, width }
}

pub const TYPES: [ScalarType; 10] = [
    scalar(CommonType::I1, ScalarKind::Bool, 1),
    scalar(CommonType::I8, ScalarKind::Integer, 8),
    scalar(CommonType::I16, ScalarKind::Integer, 16),
    scalar(CommonType::I32, ScalarKind::Integer, 32),
    scalar(CommonType::I64, ScalarKind::Integer, 64),
    scalar(CommonType::Index, ScalarKind::Index, 64),
    scalar(CommonType::F16, ScalarKind::Float, 16),
    scalar(CommonType::BF16, ScalarKind::Float, 16),
    scalar(CommonType::F32, ScalarKind::Float, 32),
    scalar(CommonType::F64, ScalarKind::Float, 64),
];

pub fn scalar_type(name: &str) -> Option<ScalarType> {
    TYPES.into_iter().find(|ty| ty.common.name() == name)
}

pub struct Vocabulary<'r> {
    pub records: &'r Records,
    functions: IndexMap<&'r str, Function>,
}

/// A `ScalarFunction` record.
pub struct Function {
    pub model: ScalarFunction,
    /// `None` stands for the one free type.
    pub arguments: Vec<Option<ScalarType>>,
    pub result: Gives,
}

/// The type of a function's result.
#[derive(Clone, Copy, PartialEq)]
pub enum Gives {
    Free,
    Fixed(ScalarType),
    /// The one in the angle brackets of the call.
    Named,
}

impl<'r> Vocabulary<'r> {
    pub fn read(records: &'r Records) -> Result<Self, Diagnostic> {
        let mut functions = IndexMap::new();
        for record in records.derived_from("ScalarFunction") {
            let name = record.str("name");
            if functions.insert(name, function(record)?).is_some() {
                return Err(Diagnostic::error(
                    record.span(),
                    format!("the function `{name}` is defined twice"),
                ));
            }
        }
        let vocabulary = Self { records, functions };
        for choice in vocabulary.choices() {
            if choice.record("attr").is_none() {
                return Err(Diagnostic::error(choice.span(), "a choice needs an attribute to keep it in"));
            }
            let mut cases = vocabulary.cases(choice).map(|it| (&it.arguments, it.result));
            if cases.next().is_none_or(|first| cases.any(|other| other != first)) {
                return Err(Diagnostic::error(choice.span(), "a choice needs functions of one signature"));
            }
        }
        Ok(vocabulary)
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.get(name)
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().copied()
    }

    /// The types of attribute that choose among functions.
    pub fn choices(&self) -> impl Iterator<Item = Record<'r>> + use<'r> {
        self.records.derived_from("ScalarFunctionChoice")
    }

    pub fn cases(&self, choice: Record<'r>) -> impl Iterator<Item = &Function> {
        choice.records("functions").filter_map(|case| self.function(case.str("name")))
    }
}

/// A field of `ComprehensionDefaults`.
pub fn default<'r>(records: &'r Records, field: &str) -> &'r str {
    records.def("ComprehensionDefaults").map_or("", |defaults| defaults.str(field))
}

impl Function {
    /// Whether an op can stand for it, as far as the types of its last argument and its result are known.
    pub fn may_apply(&self, from: Option<ScalarType>, to: Option<ScalarType>) -> bool {
        let is = |ty: Option<ScalarType>, kind| match (ty.map(|ty| ty.kind), kind) {
            (None, _) | (_, ScalarKind::Any) | (Some(ScalarKind::Bool), ScalarKind::Integer) => true,
            (Some(own), kind) => own == kind,
        };
        let order = from.zip(to).map(|(from, to)| Widths::of(from.width, to.width));
        self.model.forms.iter().any(|form| {
            let is_no_change = form.to.is_some() && (from == to || from.is_none() || to.is_none());
            is_no_change
                || is(from, form.from)
                    && form.to.is_none_or(|kind| is(to, kind))
                    && form.widths.is_none_or(|wanted| order == Some(wanted))
        })
    }
}

fn function(record: Record) -> Result<Function, Diagnostic> {
    let name = record.str("name");
    let fault = |what: String| Diagnostic::error(record.span(), format!("the function `{name}` {what}"));
    let ty = |name: &str| match name {
        "T" => Ok(None),
        _ => scalar_type(name).map(Some).ok_or_else(|| fault(format!("names the unknown type `{name}`"))),
    };
    let arguments = record.list("arguments").map(|it| ty(it.as_text().map_or("", |text| text.as_str())));
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    let result = match record.str("result") {
        "" => Gives::Named,
        name => ty(name)?.map_or(Gives::Free, Gives::Fixed),
    };
    if result == Gives::Free && !arguments.contains(&None) {
        return Err(fault("needs an argument from which its type follows".into()));
    }
    let forms = record.records("forms").map(|it| form(it).map_err(fault)).collect::<Result<_, _>>()?;
    Ok(Function { model: ScalarFunction { name: name.to_owned(), forms }, arguments, result })
}

fn form(record: Record) -> Result<ScalarForm, String> {
    let kind = |name| match name {
        "Any" => Ok(ScalarKind::Any),
        "Bool" => Ok(ScalarKind::Bool),
        "Integer" => Ok(ScalarKind::Integer),
        "Index" => Ok(ScalarKind::Index),
        "Float" => Ok(ScalarKind::Float),
        "Complex" => Ok(ScalarKind::Complex),
        _ => Err(format!("names the unknown kind of type `{name}`")),
    };
    let given = |field| Some(record.str(field)).filter(|text| !text.is_empty());
    let constant = given("constant").map(|text| match text.parse::<f64>() {
        Ok(number) => Ok((record.str("attribute").to_owned(), number.to_bits())),
        Err(_) => Err(format!("has `{text}` for a number")),
    });
    let attribute = given("attribute").filter(|_| constant.is_none());
    Ok(ScalarForm {
        op: record.str("op").to_owned(),
        from: kind(record.str("from"))?,
        to: given("to").map(kind).transpose()?,
        widths: match given("width") {
            None => None,
            Some("narrower") => Some(Widths::Less),
            Some("wider") => Some(Widths::Greater),
            Some(other) => return Err(format!("has `{other}` for `narrower` or `wider`")),
        },
        attribute: attribute.map(|name| (name.to_owned(), record.int("value").unwrap_or(0))),
        constant: constant.transpose()?,
        parts: record.list("parts").filter_map(|it| Some(it.as_text()?.as_str().to_owned())).collect(),
    })
}
