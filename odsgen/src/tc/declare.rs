//! Declares checked ops as records, so that the one ODS reader models them, and adds their mathematics after.

use super::check::{AttrKind, Attribute, Checked};
use super::vocabulary::ScalarType;
use crate::diagnostic::Diagnostic;
use crate::model::{Access, Arity, Comprehension, Expr, Math, Op, Presence, ScalarKind, Sign, Storage};
use crate::ods::{self, naming};
use crate::source::Span;
use crate::tablegen::{Definition, NamedTerm, Records, Term};

/// The name of the record of a dialect that no `.td` file defines.
pub const OWN_DIALECT: &str = "Comprehensions_Dialect";

/// The record of [`OWN_DIALECT`].
pub fn dialect(name: &str, span: Span) -> Result<Definition, Diagnostic> {
    if !ods::is_dialect_name(name) {
        let error = Diagnostic::error(Span::NONE, format!("a dialect cannot be called {name:?}"));
        return Err(error.help("use letters, digits and `_` only"));
    }
    let namespace = format!("::{}", naming::method(name));
    let fields = vec![("name", Term::Str(name.to_owned())), ("cppNamespace", Term::Str(namespace))];
    Ok(Definition { name: OWN_DIALECT.to_owned(), class: "Dialect", arguments: Vec::new(), fields, span })
}

/// The record of an op. `number` keeps records apart whose classes clash.
pub fn op(op: &Checked, number: usize, dialect: &str, records: &Records) -> Definition {
    let arguments = vec![
        Term::Named(dialect.to_owned()),
        Term::Str(op.mnemonic.clone()),
        Term::Dag("ins", op.attributes.iter().map(|attr| attribute(attr, records)).collect()),
        Term::List(op.interfaces.iter().copied().map(Term::Record).collect()),
    ];
    let name = format!("Comprehension{number}_{}", op.class);
    Definition { name, class: "ComprehensionOp", arguments, fields: Vec::new(), span: op.span }
}

fn attribute(attr: &Attribute, records: &Records) -> NamedTerm {
    let scalar = |ty: &ScalarType| Term::Named(format!("{}Attr", naming::item(ty.common.name())));
    let constraint = match &attr.kind {
        AttrKind::Scalar(ty) => scalar(ty),
        AttrKind::Array(ty) => Term::Instance(
            "TypedArrayAttrBase",
            vec![scalar(ty), Term::Str(format!("array of {}", ty.common.name()))],
        ),
        AttrKind::Vector(ty, shape) => {
            let class = match ty.kind {
                ScalarKind::Float => "RankedFloatElementsAttr",
                _ => "RankedSignlessIntElementsAttr",
            };
            let shape = Term::List(shape.iter().copied().map(Term::Int).collect());
            Term::Instance(class, vec![Term::Int(ty.width.into()), shape])
        }
        AttrKind::Maps => Term::Named("AffineMapArrayAttr".to_owned()),
        AttrKind::Choice(choice) => {
            let kept = records.get(*choice).record("attr");
            Term::Record(kept.expect("the vocabulary has checked its choices").id())
        }
    };
    let value = if attr.is_optional { Term::Instance("OptionalAttr", vec![constraint]) } else { constraint };
    NamedTerm { value, name: attr.name.clone(), span: attr.span }
}

/// Gives the model of an op all that its record does not say.
pub fn complete(op: &mut Op, checked: &Checked) -> Result<(), Diagnostic> {
    if op.span == checked.span {
        (op.doc.summary, op.doc.description) = (checked.summary.clone(), checked.description.clone());
    } else {
        check_fit(op, checked)?;
    }
    for (slot, attr) in op.attributes.iter_mut().zip(&checked.attributes) {
        if let Some((value, text)) = attr.default.clone() {
            (slot.presence, slot.default_text) = (Presence::Implied(Box::new(value)), text);
        }
        match attr.kind {
            AttrKind::Vector(ty, ref shape) => {
                slot.storage = Storage::Tensor(Box::new(storage(ty)), shape.clone())
            }
            AttrKind::Array(ty) => slot.storage = Storage::Array(Box::new(storage(ty))),
            AttrKind::Maps => slot.presence = Presence::Filled(Box::new(defined_maps(&checked.math))),
            AttrKind::Scalar(_) | AttrKind::Choice(_) => {}
        }
    }
    let maps = checked.math.maps_slot.map(|slot| &op.attributes[slot].name.ods);
    let maps = maps.map_or_else(String::new, |name| format!("(`{name}` `=` ${name}^)? "));
    let (inputs, outputs) = checked.math.inputs_and_outputs();
    let groups = [("ins", inputs), ("outs", outputs)].into_iter().filter(|(_, tensors)| !tensors.is_empty());
    let groups = groups.map(|(keyword, tensors)| {
        let names: Vec<_> = tensors.iter().map(|it| format!("${}", it.name)).collect();
        format!("`{keyword}` `(` {} `:` types `)` ", names.join(", "))
    });
    op.syntax = format!("{maps}attr-dict {}(`->` types)?", groups.collect::<String>());
    op.comprehension =
        Some(Comprehension { math: checked.math.clone(), accessors: checked.accessors.clone() });
    Ok(())
}

/// Checks an op of a `.td` file against the definition that is to complete it.
fn check_fit(op: &Op, checked: &Checked) -> Result<(), Diagnostic> {
    let operands = op.operands.iter().map(|it| (it.name.ods.as_str(), it.arity == Arity::Variadic));
    let attributes = op.attributes.iter().filter(|it| !it.is_sizes).map(|it| &it.name.ods);
    let fault = match () {
        () if !op.asks_for_comprehension => "no `UseComprehension` names it",
        () if !operands.eq([("inputs", true), ("outputs", true)]) || op.regions.len() != 1 => {
            "it needs the variadic operands `$inputs` and `$outputs`, and one region"
        }
        () if !attributes.eq(checked.attributes.iter().map(|it| &it.name)) => {
            "their attributes must have the same names and order"
        }
        () => return Ok(()),
    };
    let error =
        Diagnostic::error(checked.span, format!("this cannot complete the op `{}`: {fault}", op.name));
    Err(error.label(op.span, "the op"))
}

/// The maps that a comprehension spells out. One that can be given others has no attribute in its indices.
fn defined_maps(math: &Math) -> Expr {
    let maps = math.tensors.iter().map(|tensor| match &tensor.access {
        Access::At(indices) => indices.clone(),
        Access::Scalar | Access::Everywhere => Vec::new(),
    });
    Expr::AffineMaps(math.loops.len(), maps.collect())
}

fn storage(ty: ScalarType) -> Storage {
    match ty.kind {
        ScalarKind::Bool => Storage::Bool,
        ScalarKind::Index => Storage::Index,
        ScalarKind::Float if ty.width == 32 => Storage::F32,
        ScalarKind::Float => Storage::F64,
        _ => Storage::Int(ty.width, Sign::Signless),
    }
}
