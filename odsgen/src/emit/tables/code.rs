//! A buffer of formatted Rust.

use std::fmt::{self, Display, Write};

/// Rust source that is written line by line, already indented.
#[derive(Default)]
pub(crate) struct Code {
    text: String,
    depth: usize,
}

/// Writes one line of [`Code`], as `format!` would.
macro_rules! put {
    ($code:expr, $($format:tt)*) => { $code.line(format_args!($($format)*)) };
}
pub(crate) use put;

impl Code {
    /// Writes a line. One that ends in `{` or `[` indents what follows, until one starts with the closer.
    pub fn line(&mut self, line: fmt::Arguments) {
        let start = self.indent();
        self.text.write_fmt(line).expect("a String takes any text");
        if self.text[start..].starts_with(['}', ']']) && self.depth > 0 {
            self.depth -= 1;
            self.text.replace_range(start - INDENT.len()..start, "");
        }
        self.depth += usize::from(self.text.ends_with(['{', '[']));
        self.text.push('\n');
    }

    /// Writes items with commas between `open` and `close`: on one line if they fit, and else filling several.
    pub fn list(&mut self, open: &str, items: impl IntoIterator<Item = impl Display>, close: &str) {
        let mut filled = Filled { text: String::with_capacity(2 * WIDTH), starts: Vec::new() };
        for item in items {
            filled.push(&item);
        }
        self.enclose(open, &filled, close);
    }

    fn enclose(&mut self, open: &str, Filled { text, starts }: &Filled, close: &str) {
        if starts.is_empty() {
            let pad = if open.ends_with(['[', '(']) { "" } else { " " };
            return put!(self, "{open}{pad}{text}{pad}{close}");
        }
        let depth = self.depth;
        put!(self, "{open}");
        self.depth = depth + 1;
        let mut start = 0;
        for &next in starts.iter().chain([&(text.len() + COMMA.len())]) {
            put!(self, "{},", &text[start..next - COMMA.len()]);
            start = next;
        }
        self.depth = depth;
        self.indent();
        self.verbatim(close);
    }

    pub fn blank(&mut self) {
        self.text.push('\n');
    }

    /// Writes Rust from a definition as it is, since indenting it would change its string literals.
    pub fn verbatim(&mut self, rust: &str) {
        self.text.push_str(rust);
        self.text.push('\n');
    }

    /// Writes one line of a doc comment, which must hold no line break.
    pub fn doc_line(&mut self, line: &str) {
        self.indent();
        self.text.push_str(if line.is_empty() { "///" } else { "/// " });
        self.text.push_str(line);
        self.text.push('\n');
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub(super) fn indent(&mut self) -> usize {
        (0..self.depth).for_each(|_| self.text.push_str(INDENT));
        self.text.len()
    }
}

const INDENT: &str = "    ";
const WIDTH: usize = 100;
const COMMA: &str = ", ";

/// Items with commas between them, filling lines.
struct Filled {
    text: String,
    /// Where each line but the first starts.
    starts: Vec<usize>,
}

impl Filled {
    fn push(&mut self, item: &dyn Display) {
        let line = self.starts.last().copied().unwrap_or(0);
        let start = push_item(&mut self.text, item);
        if start > line && self.text.len() - line >= WIDTH + COMMA.len() {
            self.starts.push(start);
        }
    }
}

/// Adds to a list with commas, and returns where the item starts.
fn push_item(text: &mut String, item: &dyn Display) -> usize {
    if !text.is_empty() {
        text.push_str(COMMA);
    }
    let start = text.len();
    write!(text, "{item}").expect("a String takes any text");
    start
}

/// Shows text as a string literal.
pub(crate) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Debug escapes quotes, controls and the bidirectional marks that rustc refuses.
        write!(f, "{:?}", self.0)
    }
}

/// Shows items with `, ` between them.
pub(crate) fn commas<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut text = String::with_capacity(WIDTH);
    for item in items {
        push_item(&mut text, &item);
    }
    text
}
