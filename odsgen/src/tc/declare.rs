//! Declares checked ops in TableGen, so that the one ODS reader models them, and adds their mathematics after.

use super::check::{AttrKind, Attribute, Checked};
use crate::emit::commas;
use crate::model::{Expr, Op, Presence, ScalarKind, ScalarType, Sign, Storage};
use crate::ods::{self, naming};
use crate::source::SourceMap;
use crate::tablegen::Records;

/// The name of the record of a dialect that no `.td` file defines.
pub const OWN_DIALECT: &str = "Comprehensions_Dialect";

/// The declaration of [`OWN_DIALECT`], on one line.
pub fn dialect(name: &str) -> String {
    let namespace = naming::method(name);
    format!("def {OWN_DIALECT} : Dialect {{ let name = {name:?}; let cppNamespace = \"::{namespace}\"; }}")
}

/// The declaration of an op, on one line. `number` keeps records apart whose classes clash.
pub fn op(op: &Checked, number: usize, dialect: &str, records: &Records) -> String {
    let Checked { class, mnemonic, interfaces, .. } = op;
    let attributes = commas(op.attributes.iter().map(|attr| attribute(attr, records)));
    format!(
        "def Comprehension{number}_{class} : ComprehensionOp<!cast<Dialect>({dialect:?}), \"{mnemonic}\", (ins {attributes}), [{}]>;",
        commas(interfaces)
    )
}

fn attribute(attr: &Attribute, records: &Records) -> String {
    let scalar = |ty: &ScalarType| format!("{}Attr", naming::item(ty.name));
    let constraint = match &attr.kind {
        AttrKind::Scalar(ty) => scalar(ty),
        AttrKind::Array(ty) => format!("TypedArrayAttrBase<{}, \"array of {}\">", scalar(ty), ty.name),
        AttrKind::Vector(ty, shape) => {
            let class = if ty.kind == ScalarKind::Float { "Float" } else { "SignlessInt" };
            format!("Ranked{class}ElementsAttr<{}, {shape:?}>", ty.width)
        }
        AttrKind::Maps => "AffineMapArrayAttr".to_owned(),
        AttrKind::Choice(choice) => {
            format!("!cast<Attr>({:?})", records.get(*choice).record("attr").map_or("", |it| it.name()))
        }
    };
    let name = &attr.name;
    if attr.is_optional {
        format!("OptionalAttr<{constraint}>:${name}")
    } else {
        format!("{constraint}:${name}")
    }
}

/// Gives the model of a declaration all that TableGen was not told.
pub fn complete(op: &mut Op, checked: Checked, sources: &SourceMap) {
    for (slot, attr) in op.attributes.iter_mut().zip(checked.attributes) {
        slot.name.span = attr.span;
        if let Some(default) = attr.default {
            slot.presence = Presence::Implied(Expr::RustValue(format!("|_| {default}")));
        }
        match attr.kind {
            AttrKind::Vector(ty, shape) => slot.storage = Storage::Tensor(Box::new(storage(ty)), shape),
            AttrKind::Array(ty) => slot.storage = Storage::Array(Box::new(storage(ty))),
            AttrKind::Maps => {
                let maps = format!("|ctx| rt::comprehension::defined_maps(ctx, &DEF_{})", op.rust_name);
                slot.presence = Presence::Filled(Expr::RustValue(maps));
            }
            AttrKind::Scalar(_) | AttrKind::Choice(_) => {}
        }
    }
    let maps = checked.math.maps_slot.map(|slot| &op.attributes[slot].name.ods);
    let maps = maps.map_or_else(String::new, |name| format!("(`{name}` `=` ${name}^)? "));
    let (inputs, outputs) = checked.math.inputs_and_outputs();
    let groups = [("ins", inputs), ("outs", outputs)].into_iter().filter(|(_, tensors)| !tensors.is_empty());
    let groups = groups.map(|(keyword, tensors)| {
        format!("`{keyword}` `(` {} `:` types `)` ", commas(tensors.iter().map(|it| format!("${}", it.name))))
    });
    op.syntax = format!("{maps}attr-dict {}(`->` types)?", groups.collect::<String>());
    op.span = checked.span;
    op.doc.origin = ods::origin(sources, checked.span);
    (op.doc.summary, op.doc.description) = (checked.summary, checked.description);
    op.comprehension = Some(checked.math);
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
