//! Runs lit files with no lit, shell or FileCheck installed.
//!
//! A `RUN` line is a pipeline of tools, with `%s`, `not`, `2>&1` and single quotes. `FileCheck` knows
//! `--check-prefix=`, the suffixes `NEXT`, `SAME`, `NOT` and `LABEL`, regular expressions and variables.
//! Anything else fails the test.

use std::collections::HashMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use regex_lite::{Regex, escape};

/// Runs each `.mlir` file of a folder. `tools` has the path for each name in the `RUN` lines.
pub fn run_folder(folder: &str, tools: &[(&str, &str)]) {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "mlir")).collect();
    assert!(!files.is_empty(), "{folder} has no tests");
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let lines: Vec<_> = text.lines().filter_map(|line| Some(line.split_once("RUN:")?.1.trim())).collect();
        assert!(!lines.is_empty(), "{} has no RUN line", file.display());
        for line in lines.join("\n").replace("\\\n", "").lines() {
            run_line(line, &file, tools)
                .unwrap_or_else(|error| panic!("{}: {line}\n{error}", file.display()));
        }
    }
}

fn run_line(line: &str, file: &Path, tools: &[(&str, &str)]) -> Result<(), String> {
    let word = Regex::new(r"('[^']*'|\S)+").unwrap();
    let words: Vec<_> = word
        .find_iter(line)
        .map(|it| it.as_str().replace('\'', "").replace("%s", file.to_str().unwrap()))
        .collect();
    let mut piped = String::new();
    for command in words.split(|word| word == "|") {
        let mut words: Vec<_> = command.iter().map(String::as_str).collect();
        let must_fail = words.first() == Some(&"not");
        let joins_errors = words.pop_if(|last| *last == "2>&1").is_some();
        match words[usize::from(must_fail)..] {
            ["FileCheck", checks, ref options @ ..] if !must_fail && options.len() < 2 => {
                let prefix = options.first().map_or(Some("CHECK"), |it| it.strip_prefix("--check-prefix="));
                let checks = fs::read_to_string(checks).unwrap();
                file_check(&checks, prefix.ok_or("unknown option")?, &piped)
                    .map_err(|it| format!("{it}\n{piped}"))?;
            }
            [tool, ref arguments @ ..] => {
                let path = tools.iter().find(|it| it.0 == tool).ok_or(format!("cannot run `{tool}` so"))?.1;
                let mut input = tempfile::tempfile().unwrap();
                input.write_all(piped.as_bytes()).and_then(|()| input.rewind()).unwrap();
                let output = Command::new(path).args(arguments).stdin(input).output().unwrap();
                let errors = String::from_utf8_lossy(&output.stderr);
                if output.status.code() != Some(must_fail.into()) {
                    return Err(format!("{}\n{errors}", output.status));
                }
                piped = String::from_utf8_lossy(&output.stdout).into_owned()
                    + if joins_errors { &errors } else { "" };
            }
            [] => return Err("a command is missing".into()),
        }
    }
    Ok(())
}

fn file_check(checks: &str, prefix: &str, input: &str) -> Result<(), String> {
    let directive = Regex::new(&format!(r"// *{}(?:-([\w-]+))?:(.*)", escape(prefix))).unwrap();
    let (mut rest, mut variables, mut forbidden) = (input, HashMap::new(), Vec::<Regex>::new());
    let refuse = |forbidden: &[Regex], skipped: &str| match forbidden.iter().find_map(|it| it.find(skipped)) {
        Some(found) => Err(format!("`{}` must not be there", found.as_str())),
        None => Ok(()),
    };
    for check in directive.captures_iter(checks) {
        let (kind, pattern) =
            (check.get(1).map_or("", |it| it.as_str()), regex_of(check[2].trim(), &variables)?);
        let line_breaks = match kind {
            "NOT" => {
                forbidden.push(pattern);
                continue;
            }
            "" | "LABEL" => None,
            "SAME" => Some(0),
            "NEXT" => Some(1),
            _ => return Err(format!("unknown suffix in `{}`", &check[0])),
        };
        let found = pattern.captures(rest).ok_or(format!("no match for `{}`", &check[0]))?;
        let whole = found.get(0).unwrap();
        if line_breaks.is_some_and(|count| rest[..whole.start()].matches('\n').count() != count) {
            return Err(format!("`{}` matches on another line", &check[0]));
        }
        refuse(&std::mem::take(&mut forbidden), &rest[..whole.start()])?;
        variables
            .extend(pattern.capture_names().flatten().map(|name| (name.to_owned(), found[name].to_owned())));
        rest = &rest[whole.end()..];
    }
    if directive.is_match(checks) {
        refuse(&forbidden, rest)
    } else {
        Err(format!("there is no `{prefix}` line"))
    }
}

fn regex_of(pattern: &str, variables: &HashMap<String, String>) -> Result<Regex, String> {
    let piece = Regex::new(r"\{\{(.*?)\}\}|\[\[(\w+)(?::(.*?))?\]\]|(\s+)|.").unwrap();
    let translate =
        |it: regex_lite::Captures| match [1, 2, 3, 4].map(|group| it.get(group).map(|it| it.as_str())) {
            [Some(regex), ..] => Ok(format!("(?:{regex})")),
            [_, Some(name), Some(regex), _] => Ok(format!("(?<{name}>{regex})")),
            [_, Some(name), ..] => {
                variables.get(name).map(|it| escape(it)).ok_or(format!("`{name}` is not defined"))
            }
            [.., Some(_)] => Ok(r"[ \t]+".to_owned()),
            _ => Ok(escape(&it[0])),
        };
    let regex: String = piece.captures_iter(pattern).map(translate).collect::<Result<_, _>>()?;
    Regex::new(&regex).map_err(|error| error.to_string())
}

#[test]
fn each_kind_of_check_can_fail() {
    let passes = |checks: &str| file_check(checks, "C", "a = 1\nb 2\nc 1\n").is_ok();
    assert!(passes("// C: a = [[X:.]]\n// C-NEXT: b\n// C-SAME: {{[0-9]}}\n// C-NOT: a\n// C: c [[X]]"));
    let failing =
        ["C: d", "C: b\n// C: a", "C: a\n// C-NEXT: c", "C: a\n// C-SAME: b", "C-NOT: b", "C-DAG: a", "D: a"];
    for checks in failing.into_iter().chain(["C: a = [[X:.]]\n// C: b [[X]]", "C-NOT: a\n// C: b"]) {
        assert!(!passes(&format!("// {checks}")), "{checks}");
    }
}
