//! The order in which a parser finds the types that a format does not write.

use super::Format;
use super::binding::varies;
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, Deduction, Inference, Item, Op, Part, Presence};

fn type_item(part: Part) -> Item {
    match part {
        Part::Operand(index) => Item::OperandType(index),
        Part::Result(index) => Item::ResultType(index),
        Part::Attr(index) => Item::Slot(index),
    }
}

fn source(deduction: &Deduction) -> Option<Part> {
    match deduction {
        Deduction::Fixed(_) => None,
        Deduction::Same(from) | Deduction::Transform(from, _) | Deduction::Elements(from) => Some(*from),
    }
}

/// Whether every op has a type to take from this part.
fn is_dependable(op: &Op, part: Part) -> bool {
    match part {
        Part::Attr(index) => !matches!(op.attributes[index].presence, Presence::Optional),
        _ => !varies(op, type_item(part)),
    }
}

impl Format<'_, '_> {
    /// The deductions in order, and whether the op's hook must then infer the results.
    pub(super) fn deduce_types(&mut self) -> (Vec<(Part, Deduction)>, bool) {
        let op = self.op;
        let mut open: Vec<_> =
            op.parts().filter(|&part| op.values(part).is_some() && !self.covers(type_item(part))).collect();
        let is_result = |part: &Part| matches!(part, Part::Result(_));
        let writes_no_result = open.iter().filter(|part| is_result(part)).count() == op.results.len();
        let may_infer = writes_no_result && matches!(op.inference, Inference::Hook);

        let mut deductions = Vec::new();
        while let Some((position, deduction)) = self.next_deduction(&open, may_infer) {
            deductions.push((open.remove(position), deduction.clone()));
        }
        let infers_results = may_infer && open.iter().any(is_result);
        for part in open.into_iter().filter(|part| !(infers_results && is_result(part))) {
            self.report_untyped(part);
        }
        (deductions, infers_results)
    }

    /// The best deduction that needs none of the `open` parts, with its part's position among them.
    fn next_deduction(&self, open: &[Part], may_infer: bool) -> Option<(usize, &Deduction)> {
        let op = self.op;
        let mut second_best = None;
        for (position, &part) in open.iter().enumerate() {
            let values = op.values(part)?;
            let inferred = match (part, &op.inference) {
                (Part::Result(index), Inference::Deduced(all)) => all.get(index),
                _ => None,
            };
            // A type says nothing of how many values have it.
            let is_uncounted = values.arity != Arity::One
                && (matches!(part, Part::Result(_)) || self.is_bound(Item::Operands));
            for deduction in values.deductions.iter().chain(inferred) {
                match source(deduction) {
                    _ if is_uncounted && may_infer && matches!(part, Part::Result(_)) => {}
                    None if is_uncounted => {}
                    Some(from) if open.contains(&from) => {}
                    Some(from) if !is_dependable(op, from) => {
                        _ = second_best.get_or_insert((position, deduction))
                    }
                    _ => return Some((position, deduction)),
                }
            }
        }
        second_best
    }

    fn report_untyped(&mut self, part: Part) {
        let (kind, index, value) = match part {
            Part::Operand(index) => ("operand", index, Item::Operand(index)),
            Part::Result(index) | Part::Attr(index) => ("result", index, Item::ResultType(index)),
        };
        // An operand that is itself missing has had its error.
        if kind == "operand" && !self.covers(value) {
            return;
        }
        let name = self.op.name_of(part);
        let (what, directive) = match name.ods.as_str() {
            "" => (format!("{kind} {index}"), format!("type({kind}s)")),
            name => (format!("the {kind} `{name}`"), format!("type(${name})")),
        };
        let span = self.bound.get(&value).copied().unwrap_or(self.text.span());
        self.reader.report.error(
            Diagnostic::about(span, &self.op.name, |op| {
                format!("the format of `{op}` never gives the type of {what}")
            })
            .label(name.span, "neither its constraint nor a trait fixes its type")
            .help(format!(
                "add `{directive}`, or tie it to a written type with a trait such as `AllTypesMatch`"
            )),
        );
    }
}
