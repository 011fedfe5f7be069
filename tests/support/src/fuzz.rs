//! A seeded mutator of text and of bytes, for the tests of every reader.
//!
//! `ODSGEN_FUZZ_SECONDS` makes a run last that long, and `ODSGEN_FUZZ_SEED` makes it another run.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use fastrand::Rng;
use proc_macro2::{TokenStream, TokenTree};
use syn::LitStr;

/// Words that parsers tend to trip over, with spaces between them.
const AWKWARD: &str = "? [] {} () <> \"\" \"é\" é \0 \r \u{202e} -1 0 1 64 65536 4294967296 0x7fffffffffffffff \
                       -9223372036854775808 99999999999999999999 1e999 0b1 NAME # $ ` \" [{ /* \\";

/// Gives `rounds` mutants of `samples` to `check`, which says whether it accepted one, and panics at a fault.
///
/// The run goes on after a fault, and in the end fails with the shortest input for each message.
pub fn run(samples: &[impl AsRef<str>], rounds: u64, mut check: impl FnMut(&str) -> bool) {
    let samples: Vec<_> = samples.iter().map(|it| words(it.as_ref())).filter(|it| !it.is_empty()).collect();
    run_mutants(rounds, |rng| mutate(rng, &samples), |text| check(text), String::clone);
}

/// Like [`run`], for binary files.
pub fn run_binary(samples: &[Vec<u8>], rounds: u64, mut check: impl FnMut(&[u8]) -> bool) {
    let show = |bytes: &Vec<u8>| bytes.escape_ascii().to_string();
    run_mutants(rounds, |rng| mutate_bytes(rng, samples), |bytes| check(bytes), show);
}

fn run_mutants<T>(
    rounds: u64,
    mutate: impl Fn(&mut Rng) -> T,
    mut check: impl FnMut(&T) -> bool,
    show: impl Fn(&T) -> String,
) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let (seconds, start) = (setting("ODSGEN_FUZZ_SECONDS"), Instant::now());
    let mut rng = Rng::with_seed(setting("ODSGEN_FUZZ_SEED").unwrap_or(1));
    // A stack overflow or a hang reports nothing, so a long run keeps its current input in a file.
    let mut current = seconds.map(|_| tempfile::NamedTempFile::with_prefix("odsgen-fuzz-").unwrap());
    let (mut tried, mut accepted, mut faults) = (0, 0, BTreeMap::new());
    while seconds.map_or(tried < rounds, |seconds| start.elapsed().as_secs() < seconds) {
        let mutant = mutate(&mut rng);
        if let Some(file) = &mut current {
            file.rewind().and_then(|()| file.write_all((show(&mutant) + "\n<end>\n").as_bytes())).unwrap();
        }
        tried += 1;
        match panic::catch_unwind(AssertUnwindSafe(|| check(&mutant))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(payload) => {
                let message = payload.downcast_ref::<String>().map(String::as_str);
                let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
                let kind: String =
                    message.chars().take_while(|&c| c != '\n').filter(|c| !c.is_numeric()).collect();
                let text = show(&mutant);
                let shortest: &mut String = faults.entry(kind).or_insert_with(|| text.clone());
                if text.len() < shortest.len() {
                    *shortest = text;
                }
            }
        }
    }
    println!("{tried} mutants, {accepted} accepted, {} kinds of fault", faults.len());
    let report: String = faults.iter().map(|(kind, text)| format!("\n=== {kind}\n{text}")).collect();
    assert!(faults.is_empty(), "{report}");
    assert!(accepted > tried / 100, "the mutants hardly get past the syntax");
}

/// Most changes keep the length, since a file with sections is refused at once if that changes.
fn mutate_bytes(rng: &mut Rng, samples: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = samples[rng.usize(..samples.len())].clone();
    for _ in 0..[1, 1, 1, 2, 2, 3, 5][rng.usize(..7)] {
        let (at, other) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
        let length = rng.usize(1..10).min(bytes.len() - at.max(other));
        match rng.u8(..20) {
            0 => bytes.truncate(at + 1),
            1 => bytes.insert(at, rng.u8(..)),
            2 => bytes.copy_within(other..other + length, at),
            3 => bytes[at..at + length].fill(0xFF),
            // The start of a number of nine bytes.
            4 => bytes[at] = 0,
            5 => bytes[at] = rng.u8(..),
            6 | 7 => bytes.swap(at, at + length - 1),
            8..=10 => bytes[at] ^= 1 << rng.u8(..8),
            11..=14 => bytes[at] = bytes[at].wrapping_add_signed(2 * rng.i8(-2..=2)),
            _ => bytes[at] = rng.u8(..24) << 1 | 1,
        }
    }
    bytes
}

/// The string literals of a file of tests, so that its inputs can serve as samples.
pub fn strings_in(rust: &str) -> Vec<String> {
    fn collect(tokens: TokenStream) -> Vec<String> {
        let strings = tokens.into_iter().flat_map(|token| match token {
            TokenTree::Group(group) => collect(group.stream()),
            TokenTree::Literal(it) => {
                Vec::from_iter(syn::parse2(TokenTree::from(it).into()).map(|it: LitStr| it.value()))
            }
            _ => Vec::new(),
        });
        strings.collect()
    }
    collect(rust.parse().unwrap())
}

fn words(mut text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || "_!$%@\"`".contains(c);
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let len = text.find(|c| if first == ' ' { c != ' ' } else { !is_word(c) }).unwrap_or(text.len());
        let (word, rest) = text.split_at(len.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}

fn kind(word: &str) -> Option<char> {
    word.chars().next().map(|c| match c {
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '0',
        _ if ",:;=?^*+-".contains(c) => ',',
        _ => c,
    })
}

/// A word of the same kind usually keeps the syntax valid, and so reaches the later stages.
fn similar<'a>(rng: &mut Rng, word: &'a str, pool: &[&'a str]) -> &'a str {
    let mut picks = std::iter::repeat_with(|| pool[rng.usize(..pool.len())]).take(40);
    picks.find(|other| *other != word && kind(other) == kind(word)).unwrap_or(word)
}

fn mutate(rng: &mut Rng, samples: &[Vec<&str>]) -> String {
    let mut words = samples[rng.usize(..samples.len())].clone();
    let awkward: Vec<_> = AWKWARD.split(' ').collect();
    for _ in 0..[1, 1, 1, 2, 2, 3, 5][rng.usize(..7)] {
        let at = rng.usize(..words.len());
        let at = (at..words.len()).find(|&at| !words[at].trim().is_empty()).unwrap_or(at);
        let (word, donor) = (words[at], &samples[rng.usize(..samples.len())]);
        let end = words.len().min(at + rng.usize(1..8));
        match rng.u8(..12) {
            0 => words[at] = "",
            1 => words[at..end].fill(""),
            2 => _ = words.splice(at..at, words[at..end].to_vec()),
            3 => {
                _ = words
                    .splice(at..at, donor[rng.usize(..donor.len())..].iter().take(rng.usize(1..30)).copied())
            }
            4 => {
                let (head, tail) = word.split_at_checked(rng.usize(..=word.len())).unwrap_or((word, ""));
                let digit = similar(rng, "0", &awkward);
                words.splice(at..=at, [[head, ""], ["", tail], [head, digit]][rng.usize(..3)]);
            }
            5 => words[at] = awkward[rng.usize(..awkward.len())],
            6 => words[at] = similar(rng, word, &awkward),
            7..=9 => words[at] = similar(rng, word, &words),
            _ => words[at] = similar(rng, word, donor),
        }
    }
    words.concat()
}
