//! Running commands, and timing them in turn.

use std::env;
use std::process::{Command, Stdio};
use std::time::Instant;

use odsgen_test_support::mlir;

/// What is timed at two sizes: its name, the smaller size, and the input of a size.
pub type Shape = (&'static str, usize, fn(usize) -> String);

/// One of our binaries, which Cargo puts in the folder above this one.
pub fn ours(name: &str) -> Command {
    Command::new(env::current_exe().expect("this binary has a path").with_file_name("..").join(name))
}

/// One of MLIR's tools.
pub fn theirs(name: &str) -> Command {
    Command::new(mlir::prefix().join("bin").join(name))
}

/// Runs a command, which must succeed, and returns its standard error.
pub fn run(command: &mut Command) -> String {
    let output =
        command.stdout(Stdio::null()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?}\n{errors}");
    errors
}

/// The command, run by another such as `taskset`.
pub fn under(wrapper: &[&str], command: &Command) -> Command {
    let mut wrapped = Command::new(wrapper[0]);
    wrapped.args(&wrapper[1..]).arg(command.get_program()).args(command.get_args());
    wrapped
}

/// The most memory that a command holds at once, in megabytes.
pub fn peak_memory(command: &Command) -> f64 {
    let report = run(&mut under(&["time", "-f", "%M"], command));
    report.lines().last().and_then(|line| line.parse::<f64>().ok()).expect("GNU time prints kilobytes")
        / 1024.0
}

/// The median time of each contestant. They take turns, so that a change in the machine's load meets all.
pub fn race<const N: usize>(rounds: usize, mut contestants: [&mut dyn FnMut(); N]) -> [Seconds; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contestant, times) in contestants.iter_mut().zip(&mut times) {
            let start = Instant::now();
            contestant();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        Seconds(times[rounds / 2])
    })
}

/// A time, which shows in the unit that suits it.
#[derive(Clone, Copy)]
pub struct Seconds(pub f64);

impl std::fmt::Display for Seconds {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0 {
            ..0.1 => write!(f, "{:.1} ms", self.0 * 1e3),
            ..1.0 => write!(f, "{:.0} ms", self.0 * 1e3),
            _ => write!(f, "{:.2} s", self.0),
        }
    }
}

/// Starts a Markdown table.
pub fn heads(heads: &[&str]) {
    println!("| {} |\n|---|{}", heads.join(" | "), "--:|".repeat(heads.len() - 1));
}

/// The cells for our time, theirs, and the ratio.
pub fn versus(ours: Seconds, theirs: Seconds) -> String {
    format!("{ours} | {theirs} | {:.1}x", theirs.0 / ours.0)
}
