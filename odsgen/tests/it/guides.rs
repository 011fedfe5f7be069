//! Follows each page of docs/guides from an empty folder.
//!
//! A `console` block is run, and must print its lines in order. An `sh` block needs something that
//! this test lacks, and a `text` block is its output. Any other goes to the file that the line before it names
//! last: it is appended if that line says "Append", applied if it is a `diff`, and else written.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use odsgen_test_support::manual::{self, Block};
use odsgen_test_support::shared_target;

/// They take turns, since they share a target folder.
#[test]
fn the_guides_work_as_written() {
    for page in fs::read_dir(manual::root().join("docs/guides")).unwrap() {
        follow(&fs::read_to_string(page.unwrap().path()).unwrap());
    }
}

fn follow(page: &str) {
    let empty = tempfile::Builder::new().prefix("first stép").tempdir().unwrap();
    let mut folder = empty.path().to_owned();
    for block in manual::blocks(page) {
        match block.language {
            "sh" | "text" => {}
            "console" => {
                format!("\n{}", block.text).split("\n$ ").skip(1).for_each(|it| run(it, &mut folder))
            }
            _ => edit(&block, &folder),
        }
    }
}

/// `step` is a command, and below it what that prints.
fn run(step: &str, folder: &mut PathBuf) {
    let mut lines = step.lines();
    let words: Vec<_> = lines.next().unwrap().split(' ').collect();
    let program = match words[0] {
        "cd" => {
            folder.push(words[1]);
            // With these versions, Cargo needs no network.
            fs::copy(manual::root().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
            return;
        }
        "odsgen" => env!("CARGO_BIN_EXE_odsgen"),
        "cargo" => env!("CARGO"),
        other => panic!("a guide needs `{other}`"),
    };
    let mut command = Command::new(program);
    command
        .env("CARGO_TARGET_DIR", shared_target(env!("CARGO_TARGET_TMPDIR")))
        .env("CARGO_NET_OFFLINE", "true")
        // The profile that `odsgen new` gives to dependencies, so that `cargo new` need not build them again.
        .envs([("CARGO_PROFILE_DEV_DEBUG", "false"), ("CARGO_INCREMENTAL", "0")]);
    let checkout = manual::root().display().to_string();
    let arguments = words[1..].iter().map(|word| word.replace("CHECKOUT", &checkout));
    let output = command.args(arguments).current_dir(folder).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.success(), !step.contains("error"), "$ {step}\nprinted:\n{printed}");
    let mut rest = printed.lines();
    for line in lines.filter(|&line| line != "...") {
        assert!(rest.any(|it| it.replace('\\', "/") == line), "$ {step}\nlacks `{line}`:\n{printed}");
    }
}

fn edit(block: &Block, folder: &Path) {
    let path = folder.join(block.lead.rsplit('`').nth(1).expect("the line before a block names its file"));
    let old = || fs::read_to_string(&path).unwrap();
    let without = |sign| -> String {
        block
            .text
            .split_inclusive('\n')
            .filter(|line| !line.starts_with(sign))
            .map(|line| &line[1..])
            .collect()
    };
    let text = if block.language == "diff" {
        assert_eq!(old().matches(&without('+')).count(), 1, "the diff at line {}", block.line);
        old().replace(&without('+'), &without('-'))
    } else if block.lead.contains("Append") {
        format!("{}\n{}", old(), block.text)
    } else {
        block.text.clone()
    };
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
