//! The TableGen language, with no ODS.

mod errors;
mod language;
mod limits;
mod mutation;
mod positions;

use std::fmt::Write;

use expect_test::Expect;
use odsgen::source::SourceMap;
use odsgen::tablegen::{self, Records};
use odsgen::{Options, diagnostic};

/// The records of `text`, or its errors as they are shown.
fn evaluate(text: &str) -> Result<(Records, SourceMap), String> {
    let mut sources = SourceMap::default();
    match tablegen::evaluate_text("t.td", text, &Options::default(), &mut sources) {
        Ok(records) => Ok((records, sources)),
        Err(errors) => Err(diagnostic::render(&errors, &sources)),
    }
}

/// One line for each named record, or the errors.
fn show(text: &str) -> String {
    let (records, sources) = match evaluate(text) {
        Ok(evaluated) => evaluated,
        Err(errors) => return errors,
    };
    let mut shown = diagnostic::render(records.notes(), &sources);
    for def in records.defs().filter(|def| !def.is_anonymous()) {
        let fields: String = def.fields().map(|(name, value)| format!(" {name}={value}")).collect();
        writeln!(shown, "{}{fields}", def.name()).unwrap();
    }
    shown
}

fn check(text: &str, expected: Expect) {
    expected.assert_eq(&show(text));
}
