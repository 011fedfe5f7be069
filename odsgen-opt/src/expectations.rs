//! `--verify-diagnostics`: holds diagnostics against comments such as `// expected-error @+1 {{is not defined}}`.

use std::sync::LazyLock;

use odsgen_ir::{Diagnostic, Position, Source};
use regex_lite::{Captures, Regex};

static ANNOUNCEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"expected-(error|note|warning|remark)(-re)? *(?:@([+-][0-9]+|above|below|unknown))? *\{\{(.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

struct Expectation<'s> {
    /// Where the comment is.
    position: Position,
    severity: &'s str,
    /// The line of the message; `None` for one without a place.
    line: Option<i64>,
    text: &'s str,
    pattern: Regex,
    is_met: bool,
}

/// What becomes of a diagnostic that no comment announces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// It is a mismatch.
    All,
    /// It is ignored.
    OnlyExpected,
}

/// One message of a diagnostic.
struct Said<'d> {
    severity: &'static str,
    text: &'d str,
    position: Option<&'d Position>,
    /// Whether `@unknown` matches it, even if it has the position of something near.
    is_unplaced: bool,
    /// A note without a place of its own only explains its diagnostic, so it need not be announced.
    is_optional: bool,
}

fn messages(diagnostic: &Diagnostic) -> impl Iterator<Item = Said<'_>> {
    let (severity, position) = (diagnostic.severity().name(), diagnostic.position());
    let is_unplaced = diagnostic.is_unplaced();
    let head = Said { severity, text: diagnostic.message(), position, is_unplaced, is_optional: false };
    std::iter::once(head).chain(diagnostic.notes().iter().map(move |note| Said {
        severity: "note",
        text: &note.text,
        position: note.position.as_ref().or(position),
        is_unplaced: note.position.is_none(),
        is_optional: note.position.is_none(),
    }))
}

impl Expectation<'_> {
    fn fits(&self, said: &Said) -> bool {
        let is_at = |line| {
            said.position.is_some_and(|at| at.file == self.position.file && i64::from(at.line) == line)
        };
        self.severity == said.severity
            && self.line.map_or(said.is_unplaced, is_at)
            && self.pattern.is_match(said.text)
    }
}

/// An error for each message that was not announced, and for each announcement that nothing met.
pub fn mismatches(source: Source, diagnostics: &[Diagnostic], strictness: Strictness) -> Vec<Diagnostic> {
    let mut expected = match read(source) {
        Ok(expected) => expected,
        Err(error) => return vec![error],
    };
    let mut mismatches = Vec::new();
    for said in diagnostics.iter().flat_map(messages) {
        match expected.iter_mut().filter(|it| it.fits(&said)).min_by_key(|it| it.is_met) {
            Some(expectation) => expectation.is_met = true,
            None if said.is_optional || strictness == Strictness::OnlyExpected => {}
            None => {
                let error =
                    Diagnostic::new(format!("no comment announces this {}: {}", said.severity, said.text));
                mismatches.push(said.position.into_iter().cloned().fold(error, Diagnostic::or_at_position));
            }
        }
    }
    let unmet = expected.into_iter().filter(|it| !it.is_met);
    mismatches.extend(unmet.map(|it| {
        Diagnostic::at_position(it.position, format!("no {} says \"{}\" there", it.severity, it.text))
    }));
    mismatches
}

fn read(source: Source<'_>) -> Result<Vec<Expectation<'_>>, Diagnostic> {
    let find = |line| str::contains(line, "expected-").then(|| ANNOUNCEMENT.captures(line))?;
    let lines: Vec<Option<Captures>> = source.text.lines().map(find).collect();
    let mut expected = Vec::new();
    for (index, parts) in lines.iter().enumerate().filter_map(|(index, parts)| Some((index, parts.as_ref()?)))
    {
        let part = |group| parts.get(group).map_or("", |part| part.as_str());
        let line = source.first_line + index as u32;
        let position = Position {
            file: source.name.into(),
            line,
            column: parts.get(0).map_or(0, |all| all.start()) as u32 + 1,
        };
        // `above` and `below` pass over other announcements.
        let offset = match part(3) {
            "unknown" => None,
            "above" => Some(-1 - lines[..index].iter().rev().take_while(|it| it.is_some()).count() as i64),
            "below" => Some(lines[index..].iter().take_while(|it| it.is_some()).count() as i64),
            "" => Some(0),
            number => Some(number.parse().unwrap_or(i64::MAX)),
        };
        let pattern = if part(2).is_empty() { regex_lite::escape(part(4)) } else { with_regexes(part(4)) };
        let pattern = Regex::new(&pattern).map_err(|error| {
            Diagnostic::at_position(
                position.clone(),
                format!("this regular expression is not valid: {error}"),
            )
        })?;
        let line = offset.map(|offset| offset.saturating_add(line.into()));
        expected.push(Expectation {
            position,
            severity: part(1),
            line,
            text: part(4),
            pattern,
            is_met: false,
        });
    }
    Ok(expected)
}

/// The pattern for a text in which `{{` and `}}` enclose regular expressions.
fn with_regexes(mut text: &str) -> String {
    let mut pattern = String::new();
    while let Some((plain, (regex, rest))) =
        text.split_once("{{").and_then(|it| Some((it.0, it.1.split_once("}}")?)))
    {
        pattern += &format!("{}(?:{regex})", regex_lite::escape(plain));
        text = rest;
    }
    pattern + &regex_lite::escape(text)
}
