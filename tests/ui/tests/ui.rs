//! Each `.rs` file under `cases/` fails to compile with the messages in its `.stderr` file.
//! `TRYBUILD=overwrite` writes those anew.

use std::fs;

#[test]
fn messages() {
    trybuild::TestCases::new().compile_fail("cases/*/*.rs");
}

#[test]
fn a_missing_hook_is_one_error_that_says_what_to_do() {
    let paths = fs::read_dir("cases/hooks").unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().unwrap() == "rs") {
        let text = fs::read_to_string(path.with_extension("stderr")).unwrap();
        assert_eq!(text.lines().filter(|line| line.starts_with("error")).count(), 1, "{text}");
        for advice in ["needs the hook `", "`fn ", "`odsgen stubs", "`hooks = \"optional\"`"] {
            assert!(text.contains(advice), "no {advice} in {text}");
        }
    }
}
