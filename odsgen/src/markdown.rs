//! Carries the prose of definitions into Markdown so that it stays prose: never a doctest, HTML or a link
//! to an item.

use std::fmt::Write;

/// Markdown from a definition. Code blocks are fenced at the margin and tagged `text`, or `mlir` if they were.
pub(crate) fn prose(text: &str) -> String {
    prose_below(text, 0)
}

/// The same, with its headings deeper than `level`, so that they do not end the section that holds it.
pub(crate) fn prose_below(text: &str, level: usize) -> String {
    let mut out = String::with_capacity(text.len() + 16);
    let mut lines = text.lines().peekable();
    let mut after_blank = true;
    while let Some(line) = lines.next() {
        let content = line.trim_start();
        let indent = indentation(line);
        if let Some(fence) = opening_fence(content) {
            let is_closing = |line: &str| line.trim_start().starts_with(fence);
            let code: Vec<_> = lines.by_ref().take_while(|line| !is_closing(line)).collect();
            let language = if content[fence.len()..].trim() == "mlir" { "mlir" } else { "text" };
            code_block(&mut out, language, &code);
        } else if after_blank && indent >= 4 && !content.is_empty() {
            let mut code = vec![line];
            let goes_on = |line: &&str| {
                (line.trim().is_empty() || indentation(line) >= 4)
                    && opening_fence(line.trim_start()).is_none()
            };
            code.extend(std::iter::from_fn(|| lines.next_if(goes_on)));
            code_block(&mut out, "text", &code);
        } else {
            // Any deeper, and Markdown could take the line for code.
            out.push_str(&"   "[..indent.min(3)]);
            let heading = run_of(content, '#');
            if heading > 0 && content[heading..].starts_with(' ') {
                out.push_str(&"#".repeat((level + 1).saturating_sub(heading)));
            }
            push_inline(&mut out, content);
            out.push('\n');
            after_blank = content.is_empty();
        }
    }
    out
}

/// A fenced block that shows `lines` as they are, less the indentation that they share.
pub(crate) fn code_block(out: &mut String, language: &str, lines: &[&str]) {
    let lines = &lines[..lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1)];
    let leading = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared =
        lines.iter().filter(|line| !line.trim().is_empty()).map(|line| leading(line)).min().unwrap_or(0);
    let longest = lines.iter().map(|line| run_of(line.trim_start(), '`')).max().unwrap_or(0);
    let fence = "`".repeat((longest + 1).max(3));
    out.extend([&fence, language, "\n"]);
    for line in lines {
        push_visible(out, &line[shared.min(leading(line))..]);
        out.push('\n');
    }
    out.extend([&fence, "\n"]);
}

/// One line of a definition's text, for use inside a paragraph, a list item or a table cell.
pub(crate) fn inline(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_inline(&mut out, text);
    out
}

fn push_inline(out: &mut String, mut text: &str) {
    while let Some(at) = first_special(text.as_bytes()) {
        push_visible(out, &text[..at]);
        text = &text[at..];
        let taken = match text.as_bytes()[0] {
            b' ' | b'\t' => {
                out.push(' ');
                text.len() - text.trim_start_matches([' ', '\t']).len()
            }
            b':' => push_address(out, text),
            _ => match code_span(text).or_else(|| web_link(text)) {
                Some(whole) => {
                    push_visible(out, whole);
                    whole.len()
                }
                None => {
                    out.extend(["\\", &text[..1]]);
                    1
                }
            },
        };
        text = &text[taken..];
    }
    push_visible(out, text);
}

/// Makes a link of the web address whose scheme ends `out`, and returns how much of `rest` belongs to it.
fn push_address(out: &mut String, rest: &str) -> usize {
    let Some(scheme) = ["https", "http"].into_iter().find(|scheme| out.ends_with(scheme)) else {
        out.push(':');
        return 1;
    };
    let end = rest.find(|c: char| !c.is_ascii_graphic() || "<>[]`\"\\|".contains(c)).unwrap_or(rest.len());
    let mut address = rest[..end].trim_end_matches(['.', ',', ';', ':']);
    while address.ends_with(')') && address.matches(')').count() > address.matches('(').count() {
        address = address[..address.len() - 1].trim_end_matches(['.', ',']);
    }
    out.insert(out.len() - scheme.len(), '<');
    out.extend([address, ">"]);
    address.len()
}

/// Where the first mark, tab, run of blanks or `://` starts.
fn first_special(text: &[u8]) -> Option<usize> {
    let mut rest = text;
    loop {
        match rest {
            [b'`' | b'<' | b'[' | b'~' | b'\\' | b'\t', ..]
            | [b' ', b' ' | b'\t', ..]
            | [b':', b'/', b'/', ..] => {
                return Some(text.len() - rest.len());
            }
            [_, after @ ..] => rest = after,
            [] => return None,
        }
    }
}

/// Spells out the characters that would end a comment or reorder what follows.
fn push_visible(out: &mut String, text: &str) {
    // With no early exit, this takes many bytes at a step.
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
        return out.push_str(text);
    }
    for c in text.chars() {
        match c {
            '\t' => out.push_str("    "),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                write!(out, "{}", c.escape_unicode()).expect("a String takes any text");
            }
            _ => out.push(c),
        }
    }
}

/// The code span that `text` starts with. Three backticks or more could open a fence instead.
fn code_span(text: &str) -> Option<&str> {
    let ticks = run_of(text, '`');
    let mut at = Some(ticks).filter(|ticks| matches!(ticks, 1 | 2))?;
    loop {
        at += text[at..].find('`')?;
        let run = run_of(&text[at..], '`');
        at += run;
        if run == ticks {
            return Some(&text[..at]);
        }
    }
}

/// The `[words](https://..)` that `text` starts with.
fn web_link(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('[')?;
    let (words, rest) = rest.split_at(rest.find(['[', ']', '<', '`', '\\'])?);
    let target =
        rest.strip_prefix("](").filter(|it| it.starts_with("https://") || it.starts_with("http://"))?;
    let end = target.find([')', ' ', '<', '[']).filter(|&end| target[end..].starts_with(')'))?;
    Some(&text[..words.len() + end + "[]()".len()])
}

fn opening_fence(content: &str) -> Option<&str> {
    let length = run_of(content, '`').max(run_of(content, '~'));
    (length >= 3 && !content[length..].contains('`')).then(|| &content[..length])
}

fn run_of(text: &str, c: char) -> usize {
    text.len() - text.trim_start_matches(c).len()
}

fn indentation(line: &str) -> usize {
    line.bytes().map_while(|byte| [(b' ', 1), (b'\t', 4)].iter().find(|it| it.0 == byte).map(|it| it.1)).sum()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    #[test]
    fn a_bare_address_is_a_link() {
        let text = "(see https://a.example/x_(y)). http://b.example, `http://c.example` file://d";
        let linked = "(see <https://a.example/x_(y)>). <http://b.example>, `http://c.example` file://d";
        assert_eq!(super::inline(text), linked);
    }

    #[test]
    fn prose_holds_no_doctest_html_or_item_link() {
        let text = "A <b> [this] `a<b>[c]` [site](https://a.example) \u{202e}x ` y\n\n  ```\n  d.op %a\n  ```\n\n    \
                    indented\n\n-      item\n> ```rust\n```mlir\nunclosed";
        expect![[r#"
            A \<b> \[this] `a<b>[c]` [site](https://a.example) \u{202e}x \` y

            ```text
            d.op %a
            ```

            ```text
            indented
            ```
            - item
            > \`\`\`rust
            ```mlir
            unclosed
            ```
        "#]]
        .assert_eq(&super::prose(text));
    }
}
