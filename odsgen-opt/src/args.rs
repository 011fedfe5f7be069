//! The command line, which is that of `mlir-opt`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};
use odsgen_ir::{Pass, PrintOptions};

pub struct Args {
    /// `None` is standard input.
    pub input: Option<PathBuf>,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub printing: PrintOptions,
    pub allows_unregistered: bool,
    pub splits_input: bool,
    pub verifies_diagnostics: bool,
    /// In the order in which they run.
    pub passes: Vec<Pass>,
    #[cfg(feature = "load")]
    pub loading: crate::load::Loading,
}

fn command() -> Command {
    let path = |name| Arg::new(name).value_name(name).value_parser(value_parser!(PathBuf));
    let flag = |name, help| {
        let flag =
            Arg::new(name).long(name).help(help).value_name("BOOL").num_args(0..=1).require_equals(true);
        flag.value_parser(clap::builder::BoolishValueParser::new())
            .default_missing_value("true")
            .hide_possible_values(true)
    };
    Command::new("odsgen-opt")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, verifies and prints MLIR")
        .args_override_self(true)
        .arg(path("FILE").help("The input [default: standard input]"))
        .arg(
            path("OUT")
                .short('o')
                .help("The output, which a failed run leaves as it was [default: standard output]"),
        )
        .arg(flag("allow-unregistered-dialect", "Keep unknown ops, types and attributes as they are written"))
        .arg(flag("mlir-print-op-generic", "Print every op in the generic form"))
        .arg(flag("mlir-print-debuginfo", "Print locations"))
        .arg(flag("mlir-print-local-scope", "Print without aliases"))
        .arg(flag("split-input-file", "Treat each piece between `// -----` lines on its own"))
        .arg(flag(
            "verify-diagnostics",
            "Succeed if the errors are those that `expected-error` comments announce",
        ))
}

/// Each mention stores an empty value, since only values have positions.
fn pass_option(pass: &Pass) -> Arg {
    let option = Arg::new(pass.name).long(pass.name).help(pass.summary).help_heading("Passes");
    option.action(ArgAction::Append).num_args(0).default_missing_value("")
}

impl Args {
    /// Exits with status 2 on bad usage.
    pub fn from_process(passes: &[Pass]) -> Args {
        // A later pass takes the place of an earlier one with its name.
        let passes: BTreeMap<_, _> = passes.iter().map(|&pass| (pass.name, pass)).collect();
        let command = command().args(passes.values().map(pass_option));
        #[cfg(feature = "load")]
        let command = command.args(crate::load::options());
        let words: Vec<_> = std::env::args_os().map(|word| with_two_dashes(&command, word)).collect();
        let matches = command.get_matches_from(words);
        let path = |name| matches.get_one::<PathBuf>(name).filter(|path| path.as_os_str() != "-").cloned();
        let flag = |name| matches.get_one(name) == Some(&true);
        let positions =
            |pass: Pass| matches.indices_of(pass.name).into_iter().flatten().map(move |at| (at, pass));
        let pipeline: BTreeMap<_, _> = passes.into_values().flat_map(positions).collect();
        Args {
            passes: pipeline.into_values().collect(),
            #[cfg(feature = "load")]
            loading: crate::load::Loading::from_matches(&matches),
            input: path("FILE"),
            output: path("OUT"),
            printing: PrintOptions {
                generic: flag("mlir-print-op-generic"),
                locations: flag("mlir-print-debuginfo"),
                local_scope: flag("mlir-print-local-scope"),
            },
            allows_unregistered: flag("allow-unregistered-dialect"),
            splits_input: flag("split-input-file"),
            verifies_diagnostics: flag("verify-diagnostics"),
        }
    }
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
