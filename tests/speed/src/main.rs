//! Times what users wait for, beside MLIR 22, and prints the tables of `docs/performance.md`.
//!
//! `cargo run --release -p odsgen-speed --example speed -- [PART]...` runs the named parts, or all.

mod api;
mod compiling;
mod generating;
mod measure;
mod opt;
mod scaling;
mod sizes;

use std::path::Path;
use std::process::{Command, ExitCode};

/// A part's name, and what prints its table, given a scratch folder.
type Part = (&'static str, fn(&Path));

const PARTS: [Part; 7] = [
    ("records", generating::records),
    ("gen", generating::generate),
    ("compile", compiling::table),
    ("opt", opt::table),
    ("scaling", scaling::table),
    ("sizes", sizes::table),
    ("api", api::table),
];

fn main() -> ExitCode {
    let chosen: Vec<_> = std::env::args().skip(1).collect();
    if cfg!(debug_assertions) || !chosen.iter().all(|name| PARTS.iter().any(|(known, _)| known == name)) {
        eprintln!(
            "usage: cargo run --release -p odsgen-speed --example speed -- [{}]...",
            PARTS.map(|(name, _)| name).join("|")
        );
        return ExitCode::from(2);
    }
    measure::run(Command::new(env!("CARGO")).args([
        "build",
        "--release",
        "-p",
        "odsgen",
        "-p",
        "odsgen-opt",
    ]));
    for (_, table) in PARTS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name))
    {
        table(tempfile::tempdir().expect("a scratch folder").path());
        println!();
    }
    ExitCode::SUCCESS
}
