//! Reads the memory effects that an op lists, in its traits and on its arguments and results.

use super::known_interface;
use crate::model::{EffectKind, ListedEffect, Op, Part};
use crate::ods::Reader;
use crate::tablegen::Record;

pub(super) const MEMORY_EFFECTS: &str = "mlir::MemoryEffectOpInterface";

/// `None` if the op does not list its effects.
pub(in crate::ods) fn listed_effects<'r>(
    reader: &mut Reader<'r>,
    record: Record<'r>,
    op: &Op,
    traits: &[Record<'r>],
) -> Option<Vec<ListedEffect>> {
    let mut is_listed = false;
    let mut written = Vec::new();
    for it in traits.iter().filter(|it| it.is_a("SideEffectsTraitBase")) {
        is_listed |= known_interface(reader, *it).cpp_name == MEMORY_EFFECTS;
        written.extend(it.records("effects").map(|effect| (effect, None)));
    }
    let results: Vec<_> = (0..op.results.len()).map(Part::Result).collect();
    for (field, parts) in [("arguments", &op.arguments), ("results", &results)] {
        for (index, arg) in record.dag(field).iter().flat_map(|dag| dag.args()).enumerate() {
            let decorators = arg.value.as_record().into_iter().flat_map(|it| it.records("decorators"));
            for effect in decorators.filter(|it| it.is_a("SideEffect")) {
                let named = arg.name.and_then(|name| op.part(name.as_str()));
                written.push((effect, named.or(parts.get(index).copied())));
            }
        }
    }
    let mut effects = Vec::new();
    for (effect, on) in written {
        let class = effect.str("effect");
        let kind = match class.trim_start_matches("::").strip_prefix("mlir::MemoryEffects::") {
            Some("Allocate") => EffectKind::Allocate,
            Some("Free") => EffectKind::Free,
            Some("Read") => EffectKind::Read,
            Some("Write") => EffectKind::Write,
            _ => {
                reader
                    .report
                    .omit(op.span, format!("the effect `{class}` of `{}`, which is not on memory", op.name));
                continue;
            }
        };
        effects.push(ListedEffect {
            kind,
            on,
            resource: effect.str("resource").rsplit("::").next().unwrap_or_default().to_owned(),
            stage: effect.int("stage").unwrap_or(0),
            is_full: effect.bit("effectOnFullRegion"),
        });
    }
    (is_listed || !effects.is_empty()).then_some(effects)
}
