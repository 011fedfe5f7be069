//! Works out which types of an op follow from others, for builders and formats.

use super::Reader;
use super::expr::{expression, op_constraint};
use super::op_traits::TraitFacts;
use super::op_traits::fallback_hooks;
use super::report::Report;
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, BuiltinTrait, Deduction, HookKind, Inference, Op, Part, Presence, Trait};
use crate::tablegen::{Record, Text};

pub(super) fn relate_types<'r>(reader: &mut Reader<'r>, op: &mut Op, facts: &TraitFacts<'r>) {
    let operands = (0..op.operands.len()).map(Part::Operand);
    if facts.same_operand_and_result_types {
        equate(op, &operands.chain((0..op.results.len()).map(Part::Result)).collect::<Vec<_>>());
    } else if facts.same_operand_types {
        equate(op, &operands.collect::<Vec<_>>());
    }
    for &predicate in &facts.predicates {
        predicate_trait(reader, predicate, op);
    }
    fallback_hooks(reader, op, facts);
    op.inference = match deduce_results(op) {
        Some(deductions) => Inference::Deduced(deductions),
        None if op.has_hook(HookKind::InferResultTypes) => Inference::Hook,
        None if facts.results_from_first_attr && !op.attributes.is_empty() => {
            Inference::Deduced(vec![Deduction::Same(Part::Attr(0)); op.results.len()])
        }
        None => Inference::None,
    };
}

fn predicate_trait<'r>(reader: &mut Reader<'r>, predicate: Record<'r>, op: &mut Op) {
    if predicate.is_a("AllTypesMatch") {
        let names = predicate.list("values").filter_map(|name| name.as_text());
        let parts: Vec<_> = names.map(|name| named_part(&mut reader.report, name, op)).collect();
        let Some(parts) = parts.into_iter().collect::<Option<Vec<_>>>() else { return };
        equate(op, &parts);
        return op.traits.push(Trait::SameTypes(parts));
    }
    if let (true, Some(from), Some(to), Some(transformer)) = (
        predicate.is_a("TypesMatchWith"),
        predicate.text("lhs"),
        predicate.text("rhs"),
        predicate.text("transformer"),
    ) {
        let (Some(from), Some(to)) =
            (named_part(&mut reader.report, from, op), named_part(&mut reader.report, to, op))
        else {
            return;
        };
        match transformer.as_str().trim() {
            "$_self" => deduce(op, to, Deduction::Same(from)),
            _ => {
                if let Some(transform) = expression(reader, transformer) {
                    deduce(op, to, Deduction::Transform(from, Box::new(transform)));
                }
            }
        }
    }
    if let (true, Some(from), Some(to)) = (
        predicate.is_a("ShapedTypeMatchesElementCountAndTypes"),
        predicate.text("shaped"),
        predicate.text("elements"),
    ) {
        let (Some(from), Some(to)) =
            (named_part(&mut reader.report, from, op), named_part(&mut reader.report, to, op))
        else {
            return;
        };
        deduce(op, to, Deduction::Elements(from));
    }
    let constraint = op_constraint(reader, predicate, op);
    op.traits.push(Trait::Predicate(constraint));
}

fn named_part(report: &mut Report, name: Text, op: &Op) -> Option<Part> {
    let part = op.part(name.as_str()).filter(|_| !name.as_str().is_empty());
    if part.is_none() {
        let message = |op: &str| format!("`{op}` has no operand, result or attribute `{name}`");
        let known = op.parts().map(|part| op.name_of(part).ods.as_str());
        report.error(Diagnostic::about(name.span(), &op.name, message).suggest(name.as_str(), known));
    }
    part
}

fn deduce(op: &mut Op, part: Part, deduction: Deduction) {
    match part {
        Part::Operand(index) => op.operands[index].deductions.push(deduction),
        Part::Result(index) => op.results[index].deductions.push(deduction),
        Part::Attr(_) => {}
    }
}

fn equate(op: &mut Op, parts: &[Part]) {
    /// Linking every pair is quadratic, so the parts after these reach each other through these.
    const HUBS: usize = 16;
    for (index, &part) in parts.iter().enumerate() {
        let others = if index < HUBS { parts } else { &parts[..HUBS] };
        for &other in others.iter().filter(|&&other| other != part) {
            deduce(op, part, Deduction::Same(other));
        }
    }
}

/// One deduction for each result, from parts that are always there, if every result has one.
fn deduce_results(op: &Op) -> Option<Vec<Deduction>> {
    if op.results.is_empty() || op.results.iter().any(|result| result.arity != Arity::One) {
        return None;
    }
    let is_never_empty = op.operands.len() == 1
        && op.traits.contains(&Trait::Builtin(BuiltinTrait::SameOperandsAndResultType));
    let mut chosen: Vec<Option<&Deduction>> = vec![None; op.results.len()];
    let is_known = |chosen: &[Option<&Deduction>], part| match part {
        Part::Operand(index) => op.operands[index].arity == Arity::One || is_never_empty,
        Part::Result(index) => chosen[index].is_some(),
        Part::Attr(index) => {
            matches!(op.attributes[index].presence, Presence::Required | Presence::Filled(_))
        }
    };
    while chosen.iter().any(Option::is_none) {
        let open = (0..chosen.len()).filter(|&index| chosen[index].is_none());
        let ways = open.flat_map(|index| op.results[index].deductions.iter().map(move |it| (index, it)));
        let ways = ways.filter(|(_, deduction)| match deduction {
            Deduction::Fixed(_) => true,
            Deduction::Same(from) | Deduction::Transform(from, _) | Deduction::Elements(from) => {
                is_known(&chosen, *from)
            }
        });
        // Builders cannot count on a hook, which may be missing.
        let (index, deduction) = ways.min_by_key(|(_, it)| matches!(it, Deduction::Fixed(expr) | Deduction::Transform(_, expr) if expr.calls_hook()))?;
        chosen[index] = Some(deduction);
    }
    Some(chosen.into_iter().flatten().cloned().collect())
}
