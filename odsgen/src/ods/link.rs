//! Finds the Rust paths of what belongs to linked dialects.

use super::Reader;
use crate::model::{LinkedItem, Module, StandIn};
use crate::tablegen::Record;

/// The path of the item `name` that the linked dialect `owner` generates for `def`, if it has a module.
///
/// Its files are sure to include only the one that declares it, and our own. What any other defines goes through
/// an alias, which rustc resolves to the stand-in if the module turns out to lack the item.
pub(super) fn linked_path<'r>(
    reader: &mut Reader<'r>,
    (owner, def): (Record<'r>, Record<'r>),
    name: &str,
    stand_in: impl FnOnce(&mut Reader<'r>) -> StandIn,
) -> Option<String> {
    let path = reader.dialect_path(owner)?;
    let is_sure = reader.sources.is_library(def.span())
        || reader.sources.file(def.span()).is_some_and(|it| it.span().contains(owner.span()));
    let Some(module) = Module::parse(path).filter(|_| !is_sure) else {
        return Some(format!("{path}::{name}"));
    };
    let alias = format!("{}_{}", owner.str("name").replace('$', "_"), name.trim_start_matches("r#"));
    if !reader.model.linked_items.iter().any(|it| it.alias == alias) {
        let stand_in = stand_in(reader);
        reader.model.linked_items.push(LinkedItem {
            alias: alias.clone(),
            module,
            name: name.to_owned(),
            stand_in,
        });
    }
    Some(format!("self::{alias}"))
}
