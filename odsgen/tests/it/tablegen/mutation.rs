//! Seeded mutations of valid TableGen never cause a panic. `ODSGEN_FUZZ_ROUNDS` and
//! `ODSGEN_FUZZ_SEED` make a longer or another run.

use std::panic;

use fastrand::Rng;

/// The inputs of the other tests, which between them use the whole language.
fn samples() -> Vec<Vec<&'static str>> {
    let tests = [include_str!("language.rs"), include_str!("errors.rs")];
    let inputs = tests.iter().flat_map(|file| file.split("check(").skip(1));
    let texts = inputs.filter_map(|call| Some(call.split_once("r#\"")?.1.split_once("\"#")?.0));
    texts.map(words).collect()
}

fn words(mut text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || "_!$\"".contains(c);
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let len = text.find(|c| if first == ' ' { c != ' ' } else { !is_word(c) }).unwrap_or(text.len());
        let (word, rest) = text.split_at(len.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}

const AWKWARD: &[&str] = &[
    "?",
    "[]",
    "{}",
    "\"\"",
    "\"é\"",
    "é",
    "-1",
    "0",
    "64",
    "0x7fffffffffffffff",
    "0b1",
    "NAME",
    "#",
    "[{",
    "/*",
    "\\",
];

fn mutate(rng: &mut Rng, samples: &[Vec<&'static str>]) -> String {
    let mut words = samples[rng.usize(..samples.len())].clone();
    for _ in 0..rng.usize(1..4) {
        let (at, donor) = (rng.usize(..words.len()), &samples[rng.usize(..samples.len())]);
        // A word of the same kind usually keeps the syntax valid, and so reaches the evaluator.
        let kind = |word: &str| {
            word.chars().next().map(|c| {
                if c.is_alphabetic() {
                    'a'
                } else if c.is_numeric() {
                    '"'
                } else {
                    c
                }
            })
        };
        let mut similar = |pool: &[&'static str]| {
            let pool: Vec<_> = pool.iter().filter(|word| kind(word) == kind(words[at])).collect();
            rng.choice(pool).map_or(words[at], |word| *word)
        };
        let (own, foreign) = (similar(&words), similar(donor));
        match rng.usize(..8) {
            0 => words[at] = "",
            1 => {
                let from = rng.usize(..donor.len());
                words.splice(at..at, donor[from..].iter().take(rng.usize(1..30)).copied());
            }
            2 | 3 => words[at] = AWKWARD[rng.usize(..AWKWARD.len())],
            4 | 5 => words[at] = own,
            _ => words[at] = foreign,
        }
    }
    words.concat()
}

#[test]
fn mutants_give_records_or_located_errors() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (mut rng, samples) = (Rng::with_seed(setting("ODSGEN_FUZZ_SEED", 1)), samples());
    for _ in 0..setting("ODSGEN_FUZZ_ROUNDS", 1000) {
        let text = mutate(&mut rng, &samples);
        let shown =
            panic::catch_unwind(|| super::show(&text)).unwrap_or_else(|_| panic!("on this input:\n{text}"));
        assert!(!shown.starts_with("error") || shown.contains("--> t.td:"), "{text}\n{shown}");
    }
}
