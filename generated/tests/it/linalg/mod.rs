mod cases;
mod fusion;
mod generic;
mod mlir;
mod named;
mod passes;

use crate::after;

/// A function around `body`.
fn function(arguments: &str, body: &str) -> String {
    format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}")
}

fn reject(cases: &[String], messages: expect_test::Expect) {
    crate::reject(&cases.iter().map(String::as_str).collect::<Vec<_>>(), messages);
}
