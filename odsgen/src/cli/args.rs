//! The command line.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgGroup, Command, value_parser};

const EXAMPLES: &str = "\
Examples:
  odsgen new toy                           Start a crate with a small dialect
  odsgen gen ToyOps.td -o src/toy.rs       Write the Rust for a dialect
  odsgen check ToyOps.td                   Find errors, and list the hooks to write
  odsgen stubs ToyOps.td >> src/hooks.rs   Start on those hooks
  odsgen doc ToyOps.td -o toy.md           Write its reference
  odsgen records ToyOps.td                 See what TableGen makes of a file
  odsgen gen -I /usr/lib/llvm-22/include --hooks optional mlir/Dialect/SCF/IR/SCFOps.td
                                           Bind one of MLIR's own dialects

Exit status: 0 on success, 1 for bad input, 2 for bad usage.";

pub fn command() -> Command {
    let output =
        || path("output", "FILE").short('o').long("output").help("Write to FILE instead of standard output");
    let flag = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let subsets = || {
        [
            flag("reading").help("Show only the hooks that reading IR needs"),
            flag("checks")
                .conflicts_with("reading")
                .help("Show only the hooks of checks, which a dialect without them leaves out"),
        ]
    };
    Command::new("odsgen")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles TableGen/ODS op definitions into Rust, with no LLVM")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(new())
        .subcommands(cfg!(feature = "lsp").then(lsp))
        .subcommand(
            on_dialect("gen", "Write Rust for a dialect's ops, types, attributes, enums and interfaces")
                .arg(output())
                .arg(flag("no-format").help("Leave the Rust without layout, which is quicker"))
                .arg(
                    path("depfile", "FILE")
                        .long("depfile")
                        .requires("output")
                        .help("List the files read, for make or ninja"),
                )
                .arg(
                    flag("check")
                        .requires("output")
                        .help("Write nothing; fail if the output file is out of date"),
                ),
        )
        .subcommand(
            on_dialect("check", "Check definitions; list the hooks they need and the C++ that is left out")
                .args(subsets()),
        )
        .subcommand(on_dialect("doc", "Write a dialect's reference in Markdown").arg(output()))
        .subcommand(
            on_dialect("stubs", "Print the hook implementations, to be filled in")
                .arg(output())
                .args(subsets()),
        )
        .subcommand(
            on_files("records", "Print the records as `llvm-tblgen --dump-json` does")
                .arg(flag("count").help("Evaluate every record, but print only how many there are")),
        )
}

fn lsp() -> Command {
    Command::new("lsp")
        .about("Serve an editor, over standard input and output")
        // Editors pass it unasked.
        .arg(Arg::new("stdio").long("stdio").action(ArgAction::SetTrue).hide(true))
}

fn new() -> Command {
    let text = |name, value_name| Arg::new(name).long(name).value_name(value_name);
    Command::new("new")
        .about("Make a crate with a small dialect, a hook, an opt tool and tests")
        .after_help("With no option, the crate takes odsgen's crates from where this program came from.")
        .args([
            path("name", "NAME")
                .required(true)
                .help("The folder to make; it names the crate and the dialect"),
            path("path", "FOLDER").long("path").help("Take odsgen's crates from a checkout"),
            text("git", "URL").help("Take them from a git repository"),
            text("rev", "COMMIT")
                .requires("git")
                .conflicts_with_all(["path", "registry"])
                .help("The commit of that repository"),
            text("registry", "NAME").help("Take them from a registry that Cargo knows, such as crates-io"),
        ])
        .group(ArgGroup::new("origin").args(["path", "git", "registry"]))
}

fn path(id: &'static str, value_name: &'static str) -> Arg {
    Arg::new(id).value_name(value_name).value_parser(value_parser!(PathBuf))
}

fn on_files(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).args([
        path("files", "FILE")
            .required(true)
            .num_args(1..)
            .help("The .td or .tc file; several are read as one"),
        path("include", "FOLDER").short('I').action(ArgAction::Append).help("Search FOLDER for files"),
        Arg::new("define")
            .value_name("NAME")
            .short('D')
            .action(ArgAction::Append)
            .help("Define NAME for #ifdef"),
        path("config", "FILE").long("config").help("Use FILE instead of the nearest odsgen.toml"),
        Arg::new("message-format")
            .long("message-format")
            .value_name("FORMAT")
            .value_parser(["human", "json"])
            .help("How to print errors; json gives one object a line"),
    ])
}

fn on_dialect(name: &'static str, about: &'static str) -> Command {
    on_files(name, about).args([
        Arg::new("dialect")
            .long("dialect")
            .value_name("NAME")
            .help("The dialect to take, if the files define several"),
        Arg::new("hooks")
            .long("hooks")
            .value_name("MODE")
            .value_parser(["required", "optional"])
            .help("Whether a missing hook is a compile error, or falls back"),
    ])
}
