//! What becomes of the file at an output's path.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use odsgen_output::{Output, write};

#[test]
fn a_file_changes_only_when_something_new_is_committed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    write(&path, b"old").unwrap();
    let inode = || fs::metadata(&path).unwrap().ino();
    let drafted = |text: &str| {
        let mut output = Output::create(&path).unwrap();
        output.write_all(text.as_bytes()).unwrap();
        output
    };
    let first = inode();
    drop(drafted("new"));
    drafted("old").commit().unwrap();
    assert_eq!((inode(), fs::read_to_string(&path).unwrap().as_str()), (first, "old"));
    drafted("new").commit().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_output_may_part_from_the_old_file_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let old = "0123456789".repeat(20_000);
    for (kept, added) in [(0, ""), (0, "x"), (7, ""), (150_001, ""), (150_001, "x"), (old.len(), "x")] {
        fs::write(&path, &old).unwrap();
        let (new, mut output) = ([&old[..kept], added].concat(), Output::create(&path).unwrap());
        new.as_bytes().chunks(4_099).for_each(|chunk| output.write_all(chunk).unwrap());
        output.commit().unwrap();
        assert!(fs::read_to_string(&path).unwrap() == new, "{kept} bytes and {added:?}");
    }
}

#[test]
fn a_file_that_another_program_takes_meanwhile_is_written_again_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let committed = |meanwhile: &dyn Fn()| {
        fs::write(&path, "old").unwrap();
        let mut output = Output::create(&path).unwrap();
        output.write_all(b"old").unwrap();
        meanwhile();
        output.commit().map(|()| fs::read_to_string(&path).unwrap())
    };
    assert_eq!(committed(&|| fs::remove_file(&path).unwrap()).unwrap(), "old");
    assert_eq!(committed(&|| write(&path, b"replaced").unwrap()).unwrap(), "old");
    assert!(committed(&|| fs::write(&path, "o").unwrap()).is_err());
}

#[test]
fn permissions_are_the_usual_ones_or_those_that_were() {
    let folder = tempfile::tempdir().unwrap();
    let [path, plain] = ["out", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    write(&path, b"old").unwrap();
    assert_eq!(mode(&path), mode(&plain));
    fs::set_permissions(&path, Permissions::from_mode(0o750)).unwrap();
    write(&path, b"new").unwrap();
    assert_eq!(mode(&path), 0o750);
}

#[test]
fn links_stay_even_if_they_dangle() {
    let folder = tempfile::tempdir().unwrap();
    let [link, file, cycle] = ["link", "file", "cycle"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    for text in ["first", "second"] {
        write(&link, text.as_bytes()).unwrap();
        assert_eq!((link.is_symlink(), fs::read_to_string(&file).unwrap().as_str()), (true, text));
    }
    symlink("cycle", &cycle).unwrap();
    assert!(write(&cycle, b"").is_err() && cycle.is_symlink());
}

#[test]
fn the_file_behind_a_descriptor_is_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    fs::write(&path, "old").unwrap();
    let log = File::options().append(true).open(&path).unwrap();
    write(format!("/dev/fd/{}", log.as_raw_fd()).as_ref(), b"old").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "oldold");
}
