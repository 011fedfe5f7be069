//! The command line, which is that of `mlir-opt`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, value_parser};
use odsgen_ir::{PrintLimits, PrintOptions};

use crate::expectations::Strictness;
use crate::input::SEPARATOR;

const ELIDE_ELEMENTS: &str = "mlir-elide-elementsattrs-if-larger";
const ELIDE_RESOURCES: &str = "mlir-elide-resource-strings-if-larger";
const HEX_ELEMENTS: &str = "mlir-print-elementsattrs-with-hex-if-larger";

pub struct Args {
    /// `None` is standard input.
    pub input: Option<PathBuf>,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub printing: PrintOptions,
    pub emits_bytecode: bool,
    pub allows_unregistered: bool,
    pub has_implicit_module: bool,
    pub is_threaded: bool,
    /// What starts the line between two pieces of the input, if it is to be split.
    pub input_marker: Option<String>,
    pub output_marker: String,
    pub verifies_diagnostics: Option<Strictness>,
    pub verifies_round_trip: bool,
}

/// An option that is true or false.
pub fn flag(name: &'static str, help: &'static str) -> Arg {
    let flag = with_optional_value(name, "BOOL", "true", help);
    flag.value_parser(clap::builder::BoolishValueParser::new()).hide_possible_values(true)
}

pub fn is_set(matches: &ArgMatches, name: &str) -> bool {
    matches.get_one(name) == Some(&true)
}

pub fn with_value(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).value_name(value)
}

fn with_optional_value(
    name: &'static str,
    value: &'static str,
    usual: &'static str,
    help: &'static str,
) -> Arg {
    with_value(name, value, help).num_args(0..=1).require_equals(true).default_missing_value(usual)
}

pub fn command() -> Command {
    let path = |name| Arg::new(name).value_name(name).value_parser(value_parser!(PathBuf));
    let limit = |name, help| {
        with_value(name, "N", help).value_parser(value_parser!(i64).range(-1..)).allow_negative_numbers(true)
    };
    let split = "Treat each piece between `// -----` lines, or lines of another marker, on its own";
    let verify = "Succeed if the diagnostics are those that `expected-error` comments and their kin announce";
    Command::new("odsgen-opt")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, verifies, transforms and prints MLIR")
        .after_help("`@FILE` stands for the arguments in that file.")
        .args_override_self(true)
        .arg(path("FILE").help("The input, as text or bytecode [default: standard input]"))
        .arg(
            path("OUT")
                .short('o')
                .help("The output, which a failed run leaves as it was [default: standard output]"),
        )
        .arg(flag("emit-bytecode", "Write MLIR bytecode instead of text"))
        .arg(flag("allow-unregistered-dialect", "Keep unknown ops, types and attributes as they are written"))
        .arg(flag("no-implicit-module", "Take the one op of the input as it is, without a module around it"))
        .arg(flag("mlir-disable-threading", "Do all work on one thread"))
        .arg(flag("mlir-print-op-generic", "Print every op in the generic form"))
        .arg(flag("mlir-print-debuginfo", "Print locations"))
        .arg(flag("mlir-print-local-scope", "Print without aliases"))
        .arg(limit(ELIDE_ELEMENTS, "Leave out constants of more than N elements"))
        .arg(limit(ELIDE_RESOURCES, "Leave out resources whose text is longer than N"))
        .arg(limit(HEX_ELEMENTS, "Print more than N elements in hexadecimal; -1 is never [default: 100]"))
        .arg(with_optional_value("split-input-file", "MARKER", SEPARATOR, split))
        .arg(with_value("output-split-marker", "MARKER", "The line between the pieces of the output"))
        .arg(with_optional_value("verify-diagnostics", "WHICH", "all", verify).value_parser([
            clap::builder::PossibleValue::new("all").aliases(["", "true", "1"]),
            "only-expected".into(),
            clap::builder::PossibleValue::new("false").alias("0").hide(true),
        ]))
        .arg(flag("verify-roundtrip", "Check that the input, once printed, reads back as the same IR"))
}

/// The arguments of this process. Exits with status 2 on bad usage.
pub fn matches(mut command: Command) -> ArgMatches {
    let (mut given, mut words) = (std::env::args_os(), Vec::new());
    words.extend(given.next());
    if let Err(message) = given.try_for_each(|word| expand(word, 0, &mut words)) {
        command.error(ErrorKind::Io, message).exit();
    }
    let words: Vec<_> = words.into_iter().map(|word| with_two_dashes(&command, word)).collect();
    command.get_matches_from(words)
}

/// Appends a word, or those of the file that it names after an `@`.
fn expand(word: OsString, depth: usize, words: &mut Vec<OsString>) -> Result<(), String> {
    const MAX_DEPTH: usize = 16;
    let Some(path) = word.to_str().and_then(|word| word.strip_prefix('@')) else {
        words.push(word);
        return Ok(());
    };
    if depth == MAX_DEPTH {
        return Err(format!(
            "`@{path}` includes itself, or files of arguments nest more than {MAX_DEPTH} deep"
        ));
    }
    let text = std::fs::read_to_string(path).map_err(|error| format!("cannot read `{path}`: {error}"))?;
    let inner = shlex::split(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
    let inner = inner.ok_or_else(|| format!("`{path}` has a quote that is never closed"))?;
    inner.into_iter().try_for_each(|word| expand(word.into(), depth + 1, words))
}

/// LLVM's tools take long options after one dash as well.
fn with_two_dashes(command: &Command, word: OsString) -> OsString {
    let name = word.to_str().and_then(|word| word.strip_prefix('-')?.split('=').next());
    let mut longs = command.get_arguments().filter_map(Arg::get_long).chain(["help", "version"]);
    if longs.any(|long| Some(long) == name) {
        [OsString::from("-"), word].into_iter().collect()
    } else {
        word
    }
}

impl Args {
    pub fn from_matches(matches: &ArgMatches) -> Args {
        let path = |name| matches.get_one::<PathBuf>(name).filter(|path| path.as_os_str() != "-").cloned();
        let text = |name| matches.get_one::<String>(name).map(String::as_str);
        let flag = |name| is_set(matches, name);
        let limit =
            |name, usual| matches.get_one::<i64>(name).map_or(usual, |&it| it.try_into().unwrap_or(u64::MAX));
        Args {
            input: path("FILE"),
            output: path("OUT"),
            printing: PrintOptions {
                generic: flag("mlir-print-op-generic"),
                locations: flag("mlir-print-debuginfo"),
                local_scope: flag("mlir-print-local-scope"),
                limits: PrintLimits {
                    listed_elements: limit(HEX_ELEMENTS, PrintLimits::DEFAULT.listed_elements),
                    elements: limit(ELIDE_ELEMENTS, u64::MAX),
                    resource_length: limit(ELIDE_RESOURCES, u64::MAX),
                },
            },
            emits_bytecode: flag("emit-bytecode"),
            allows_unregistered: flag("allow-unregistered-dialect"),
            has_implicit_module: !flag("no-implicit-module"),
            is_threaded: !flag("mlir-disable-threading"),
            input_marker: text("split-input-file")
                .map(|it| if it.is_empty() { SEPARATOR } else { it }.to_owned()),
            output_marker: text("output-split-marker").unwrap_or(SEPARATOR).to_owned(),
            verifies_diagnostics: text("verify-diagnostics").and_then(|which| match which {
                "false" | "0" => None,
                "only-expected" => Some(Strictness::OnlyExpected),
                _ => Some(Strictness::All),
            }),
            verifies_round_trip: flag("verify-roundtrip"),
        }
    }
}
