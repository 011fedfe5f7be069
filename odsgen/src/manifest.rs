//! Reads `Cargo.toml`: whether it is a crate's, and under which name that depends on the runtime.

use std::fs;
use std::path::{self, Path};

use toml::de::{DeTable, DeValue};

const RUNTIME: &str = "odsgen-ir";

/// The name that the nearest `Cargo.toml` at or above `folder` gives to `odsgen-ir`, if it renames it.
/// A manifest that cannot be read is Cargo's to report.
pub(crate) fn runtime_name(folder: &Path) -> Option<String> {
    let nearest = path::absolute(folder.join("Cargo.toml")).ok()?;
    let mut texts =
        nearest.ancestors().skip(1).filter_map(|it| fs::read_to_string(it.join("Cargo.toml")).ok());
    let own = texts.next()?;
    let manifest = parse(&own)?;
    let in_workspace = |text: &str| Some(renames(get(&parse(text)?, "workspace")?));
    let inherited =
        in_workspace(&own).or_else(|| texts.find_map(|text| in_workspace(&text))).unwrap_or_default();

    let targets = entries(get(&manifest, "target")).map(|(_, target)| target);
    let names = std::iter::once(&manifest).chain(targets).flat_map(dependencies).filter_map(|(name, it)| {
        let is_inherited = get(it, "workspace").is_some() && inherited.iter().any(|other| other == name);
        (name == RUNTIME || is_runtime(it) || is_inherited).then_some(name)
    });
    let names: Vec<_> = names.collect();
    names.first().filter(|_| !names.contains(&RUNTIME)).map(|name| name.replace('-', "_"))
}

/// Whether `folder` is the root of a crate, and not only of a workspace.
pub(crate) fn is_crate(folder: &Path) -> bool {
    let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    parse(&text).is_some_and(|manifest| get(&manifest, "package").is_some())
}

fn parse(text: &str) -> Option<DeValue<'_>> {
    Some(DeValue::Table(DeTable::parse(text).ok()?.into_inner()))
}

fn get<'v, 't>(table: &'v DeValue<'t>, key: &str) -> Option<&'v DeValue<'t>> {
    Some(table.get(key)?.get_ref())
}

fn entries<'v, 't>(table: Option<&'v DeValue<'t>>) -> impl Iterator<Item = (&'v str, &'v DeValue<'t>)> {
    let entries = table.and_then(DeValue::as_table).into_iter().flatten();
    entries.map(|(key, value)| (&**key.get_ref(), value.get_ref()))
}

fn dependencies<'v, 't>(table: &'v DeValue<'t>) -> impl Iterator<Item = (&'v str, &'v DeValue<'t>)> {
    ["dependencies", "dev-dependencies"].into_iter().flat_map(|key| entries(get(table, key)))
}

fn is_runtime(dependency: &DeValue) -> bool {
    get(dependency, "package").and_then(DeValue::as_str) == Some(RUNTIME)
}

fn renames(workspace: &DeValue) -> Vec<String> {
    dependencies(workspace).filter(|(_, it)| is_runtime(it)).map(|(name, _)| name.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn a_rename_is_found_wherever_cargo_takes_one() {
        let root = tempfile::tempdir().unwrap();
        let member = root.path().join("member");
        fs::create_dir(&member).unwrap();
        let workspace = "[workspace.dependencies]\nshared = { package = 'odsgen-ir' }";
        fs::write(root.path().join("Cargo.toml"), workspace).unwrap();
        for (manifest, name) in [
            ("[dependencies]\nodsgen-ir = '1'", None),
            ("[dependencies]\nmy-ir = { package = 'odsgen-ir' }", Some("my_ir")),
            ("[dependencies]\nold = { package = 'odsgen-ir' }\nodsgen-ir = '2'", None),
            ("[target.'cfg(unix)'.dev-dependencies.a]\npackage = 'odsgen-ir'", Some("a")),
            ("[dependencies]\nshared.workspace = true", Some("shared")),
            ("[dependencies]\nshared = '1'", None),
            ("[dependencies", None),
        ] {
            fs::write(member.join("Cargo.toml"), manifest).unwrap();
            assert_eq!(super::runtime_name(&member.join("src")).as_deref(), name, "{manifest}");
        }
    }
}
