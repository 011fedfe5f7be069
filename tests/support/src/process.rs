//! Running a command on some input.

use std::io::{self, Write};
use std::process::{Command, Output, Stdio};
use std::thread;

/// Runs a command to its end, with `input` as its standard input.
pub fn output_for(command: &mut Command, input: &[u8]) -> io::Result<Output> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().expect("it is piped");
    thread::scope(|scope| {
        // A tool that stops reading early says why in its own output.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output()
    })
}
