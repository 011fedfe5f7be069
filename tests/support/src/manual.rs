//! The code blocks of the manual.

use std::path::{Path, PathBuf};

/// A fenced block of a Markdown page.
pub struct Block<'p> {
    /// The last line of prose before it.
    pub lead: &'p str,
    /// What follows the opening fence.
    pub language: &'p str,
    /// The line of that fence, from 1.
    pub line: usize,
    /// Its lines.
    pub text: String,
}

/// The root of the checkout.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is tests/support").into()
}

/// The blocks of a page, in order.
pub fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut lead) = (Vec::new(), "");
    let mut lines = page.lines().map(str::trim_end).zip(1..);
    while let Some((text, line)) = lines.next() {
        if let Some(language) = text.trim_start().strip_prefix("```") {
            let inside = lines.by_ref().take_while(|(text, _)| text.trim_start() != "```");
            blocks.push(Block {
                lead,
                language,
                line,
                text: inside.flat_map(|(text, _)| [text, "\n"]).collect(),
            });
        } else if !text.is_empty() {
            lead = text;
        }
    }
    blocks
}
