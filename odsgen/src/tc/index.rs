//! Tells editors where the names of a definition are declared and used.

use rustc_hash::FxHashMap;

use super::ast::{Def, Expr, Kind};
use crate::source::{SourceFile, Span};
use crate::tablegen::{Declared, Index, Records, Use};

/// An index, an extent or a type variable has no declaration, so its first use stands for one.
pub fn add(def: &Def, file: &SourceFile, records: &Records, index: &mut Index) {
    let place = |text| file.span_of_slice(text);
    let whole = place(def.class.unwrap_or(def.text[0])).to(place(def.text[1]));
    index.declare(Declared::Def, place(def.name), whole);

    let operands = || def.inputs.iter().chain(&def.outputs);
    let mut names: Vec<&str> =
        operands().map(|it| it.name).chain(def.attrs.iter().map(|it| it.name)).collect();
    let parts = names.len();
    names.extend(operands().map(|it| it.element).filter(|it| super::vocabulary::scalar_type(it).is_none()));
    names.extend(def.attrs.iter().flat_map(|it| it.tensors.iter().flatten()));
    names.extend(&def.loops);
    let extents = operands().flat_map(|it| it.extents.iter().flatten());
    for expr in extents.chain(def.statements.iter().flat_map(|it| [&it.target, &it.value])) {
        collect(expr, &mut names);
    }

    let functions = records.derived_from("ScalarFunction").map(|it| (it.str("name"), it.span()));
    let functions: FxHashMap<&str, Span> = functions.collect();
    let mut declared = FxHashMap::default();
    for (position, name) in names.into_iter().enumerate() {
        let at = place(name);
        match declared.get(name).or(functions.get(name).filter(|_| position >= parts)) {
            Some(&of) => index.uses.push(Use { at, of }),
            None => {
                declared.insert(name, at);
                index.declare(if position < parts { Declared::Part } else { Declared::Local }, at, at);
            }
        }
    }
}

fn collect<'s>(expr: &Expr<'s>, names: &mut Vec<&'s str>) {
    match &expr.kind {
        Kind::Name => names.push(expr.text),
        Kind::Number(_) | Kind::Star => {}
        Kind::Subscript(name, _) => names.push(name),
        Kind::Call { name, angled, arguments } => {
            names.push(name);
            names.extend(angled.iter().filter(|it| super::vocabulary::scalar_type(it).is_none()));
            arguments.iter().for_each(|it| collect(it, names));
        }
        Kind::Negated(inner) => collect(inner, names),
        Kind::Binary(_, sides) => sides.iter().for_each(|it| collect(it, names)),
    }
}
