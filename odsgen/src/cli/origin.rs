//! Where a new crate takes odsgen's crates from.

use std::path::{self, Path, PathBuf};
use std::{env, fmt, fs};

use clap::ArgMatches;
use toml::de::DeTable;

use crate::Error;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, PartialEq)]
pub enum Origin {
    Checkout(PathBuf),
    Git { url: String, rev: Option<String> },
    Registry(String),
}

impl Origin {
    /// The one that the options name, or else the one that this program came from.
    pub fn choose(args: &ArgMatches) -> Result<Origin, Error> {
        let text = |id| args.get_one::<String>(id).cloned();
        if let Some(folder) = args.get_one::<PathBuf>("path") {
            let fail = || Error::new(format!("`{}` is not a checkout of odsgen", folder.display()));
            return Origin::checkout(folder).ok_or_else(fail);
        }
        let unknown =
            "cannot tell where this program's crates are; say so with `--path`, `--git` or `--registry`";
        text("git")
            .map(|url| Origin::Git { url, rev: text("rev") })
            .or_else(|| text("registry").map(Origin::Registry))
            .or_else(Origin::of_installation)
            .or_else(|| Origin::checkout(Path::new(env!("CARGO_MANIFEST_DIR")).parent()?))
            .ok_or_else(|| Error::new(unknown.to_owned()))
    }

    fn checkout(folder: &Path) -> Option<Origin> {
        let folder = path::absolute(folder).ok()?;
        folder.join("odsgen-ir").join("Cargo.toml").exists().then_some(Origin::Checkout(folder))
    }

    fn of_installation() -> Option<Origin> {
        let record = env::current_exe().ok()?.parent()?.with_file_name(".crates.toml");
        Origin::recorded_in(&fs::read_to_string(record).ok()?)
    }

    /// Cargo's `record` has a key `name version (source)` for each package that it has installed.
    fn recorded_in(record: &str) -> Option<Origin> {
        let record = DeTable::parse(record).ok()?;
        let installed = record.get_ref().get("v1")?.get_ref().as_table()?;
        let start = format!("odsgen {VERSION} (");
        let source = installed.keys().find_map(|it| it.get_ref().strip_prefix(&start)?.strip_suffix(')'))?;
        if source.ends_with("/rust-lang/crates.io-index") {
            return Some(Origin::Registry("crates-io".to_owned()));
        }
        let (url, rev) = source.strip_prefix("git+")?.rsplit_once('#')?;
        let url = url.split_once('?').map_or(url, |(url, _branch)| url);
        Some(Origin::Git { url: url.to_owned(), rev: Some(rev.to_owned()) })
    }

    /// The keys of a dependency on the crate `name`, in TOML.
    pub fn keys(&self, name: &str) -> String {
        // A JSON string is a TOML string too.
        let key = |key: &str, value: &str| format!("{key} = {}", serde_json::Value::from(value));
        match self {
            Origin::Checkout(folder) => key("path", &folder.join(name).to_string_lossy()),
            Origin::Git { url, rev: None } => key("git", url),
            Origin::Git { url, rev: Some(rev) } => format!("{}, {}", key("git", url), key("rev", rev)),
            Origin::Registry(name) if name == "crates-io" => key("version", VERSION),
            Origin::Registry(name) => format!("{}, {}", key("version", VERSION), key("registry", name)),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Origin::Checkout(folder) => write!(f, "`{}`", folder.display()),
            Origin::Git { url, .. } => write!(f, "`{url}`"),
            Origin::Registry(name) => write!(f, "the registry `{name}`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Origin, VERSION};

    fn keys(source: &str) -> Option<String> {
        let record =
            format!("[v1]\n'odsgen-opt {VERSION} (git+other#1)' = []\n'odsgen {VERSION} ({source})' = []");
        Origin::recorded_in(&record).map(|origin| origin.keys("odsgen-ir"))
    }

    #[test]
    fn an_installation_tells_its_source() {
        assert_eq!(keys("git+file:///C:/a?branch=b#1f").unwrap(), r#"git = "file:///C:/a", rev = "1f""#);
        assert_eq!(
            keys("registry+https://host/rust-lang/crates.io-index"),
            Some(format!("version = {VERSION:?}"))
        );
        assert_eq!(keys("sparse+https://registry.example/"), None);
        assert_eq!(keys("path+file:///checkout/odsgen"), None);
    }

    #[test]
    fn a_folder_is_escaped() {
        assert!(Origin::Checkout(r#"C:\a "b""#.into()).keys("c").starts_with(r#"path = "C:\\a \"b\""#));
    }
}
