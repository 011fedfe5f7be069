//! Rust inside definitions: found by [`language`], checked by syn, and carried on as text.

pub(crate) mod cpp_type;
mod language;
mod rust_type;
mod signature;

use std::ops::Range;

pub(crate) use language::{Language, Syntax, Tokens, language};
pub(crate) use rust_type::*;
pub(crate) use signature::WrittenParameter;
use syn::parse::{ParseStream, Parser};

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::Text;

/// syn recurses once for each bracket and prefix operator.
const MAX_NESTING: usize = 64;
/// Its trees are as deep as a chain of operators is long, and freeing them recurses.
const MAX_BYTES: usize = 256 << 10;

/// Whether the code is Rust, right or wrong.
pub(crate) fn is_rust(code: &str, syntax: Syntax) -> bool {
    language(code, syntax) == Language::Rust
}

/// Checks that Rust is well formed, and returns text that can be followed by more code.
pub(crate) fn parse(text: Text, syntax: Syntax) -> Result<String, Diagnostic> {
    let code = text.as_str();
    match syntax {
        Syntax::Items => items(text, "Self").map(drop),
        Syntax::Body => run(text, code, syn::Block::parse_within).map(drop),
        Syntax::Expr => run(text, &code.replace('$', "_"), |input| input.parse::<syn::Expr>()).map(drop),
        Syntax::Type => run(text, code, |input| input.parse::<syn::Type>()).map(drop),
    }?;
    if matches!(syntax, Syntax::Items | Syntax::Body) {
        return Ok(whole_lines(code).to_owned());
    }
    let code = code.trim();
    let may_end_in_comment = code.lines().last().is_some_and(|line| line.contains("//"));
    Ok(if may_end_in_comment { format!("{code}\n") } else { code.to_owned() })
}

/// One item of an `extraClassDeclaration`.
pub(crate) struct Item {
    /// Its source.
    pub text: String,
    /// Its name, if it has one.
    pub name: Option<(String, Span)>,
    /// Whether it is a function or a constant, and so can stand in an `impl`.
    pub is_associated: bool,
}

impl Item {
    /// Its source as a member of a trait, which has no visibility.
    pub fn without_visibility(&self) -> String {
        let mut tokens = Tokens(&self.text);
        if tokens.find(|token| matches!(*token, "pub" | "fn" | "const")) != Some("pub") {
            return self.text.clone();
        }
        let start = self.text.len() - tokens.0.len() - "pub".len();
        if tokens.0.starts_with('(') {
            tokens.find(|token| *token == ")");
        }
        format!("{}{}", &self.text[..start], tokens.0.trim_start())
    }
}

/// Splits Rust into its items, with `owner` in place of `$cppClass`.
pub(crate) fn items(text: Text, owner: &str) -> Result<Vec<Item>, Diagnostic> {
    let code = text.as_str();
    let parsed = run(text, &code.replace("$cppClass", "_cppClass"), |input| {
        let mut items = Vec::new();
        while !input.is_empty() {
            let start = input.cursor().span();
            match input.parse()? {
                syn::Item::Verbatim(_) => {
                    return Err(syn::Error::new(start, "expected this item to have a body"));
                }
                item => items.push((line_start(code, start.byte_range().start), item)),
            }
        }
        Ok(items)
    })?;
    let ends = parsed.iter().skip(1).map(|(start, _)| *start).chain([code.len()]);
    let items = parsed.iter().zip(ends).map(|((start, item), end)| {
        let name = match item {
            syn::Item::Fn(it) => Some(&it.sig.ident),
            syn::Item::Const(it) => Some(&it.ident),
            syn::Item::Struct(it) => Some(&it.ident),
            syn::Item::Enum(it) => Some(&it.ident),
            syn::Item::Trait(it) => Some(&it.ident),
            syn::Item::Type(it) => Some(&it.ident),
            _ => None,
        };
        Item {
            text: code[*start..end].trim_end().replace("$cppClass", owner),
            name: name
                .filter(|name| *name != "_")
                .map(|name| (name.to_string(), text.span_of(name.span().byte_range()))),
            is_associated: matches!(item, syn::Item::Fn(_) | syn::Item::Const(_)),
        }
    });
    Ok(items.collect())
}

/// Runs a parser on `code`, which has the offsets of `text`.
fn run<T>(
    text: Text,
    code: &str,
    parser: impl FnOnce(ParseStream) -> syn::Result<T>,
) -> Result<T, Diagnostic> {
    let error = |range: Range<usize>, message: &str| {
        Diagnostic::error(text.span_of(range), message).note("this code is read as Rust")
    };
    if code.len() > MAX_BYTES {
        return Err(error(0..1, &format!("this code is longer than the limit of {} KiB", MAX_BYTES >> 10)));
    }
    if let Some(range) = too_deep(code) {
        return Err(error(range, &format!("this code nests more than {MAX_NESTING} levels deep")));
    }
    // Inside a macro, rustc's own tokens have no offsets and work on its thread alone.
    proc_macro2::fallback::force();
    let tokens: proc_macro2::TokenStream = code.parse().map_err(|fault: proc_macro2::LexError| {
        let start = fault.span().byte_range().start;
        let length = code[start..].chars().next().map_or(0, char::len_utf8);
        error(start..start + length, "expected matching brackets and quotes, and only Rust's characters")
    })?;
    parser.parse2(tokens).map_err(|fault| {
        // syn has no place for the end of the input.
        let (range, end) = (fault.span().byte_range(), code.trim_end().len());
        error(if range.is_empty() { end..end } else { range }, &fault.to_string())
    })
}

/// The operators that syn may be inside of, at one level of brackets.
#[derive(Clone, Copy, Default)]
struct Pending {
    count: usize,
    /// Whether a comma may be within generic arguments or a closure's parameters, and so ends nothing.
    spans_commas: bool,
}

fn too_deep(code: &str) -> Option<Range<usize>> {
    let (mut outer, mut pending, mut previous) = (Vec::<Pending>::new(), Pending::default(), "");
    let mut tokens = Tokens(code);
    while let Some(token) = tokens.next() {
        let follows_block = std::mem::replace(&mut previous, token) == "}";
        let starts_item = follows_block
            && token.starts_with(|c: char| c.is_alphabetic() || c == '#')
            && !matches!(token, "as" | "else");
        let ends_list_entry = token == "," && !pending.spans_commas;
        if starts_item || ends_list_entry || matches!(token, ";" | "=>") {
            pending = Pending { count: outer.last().map_or(0, |it| it.count), spans_commas: false };
        }
        match token {
            "(" | "[" | "{" => {
                outer.push(pending);
                pending.spans_commas = false;
            }
            ")" | "]" | "}" => pending = outer.pop().unwrap_or_default(),
            "<" | "|" => pending = Pending { count: pending.count + 1, spans_commas: true },
            "&" | "*" | "-" | "!" | "=" | "@" | "->" | "." | "fn" | "for" | "if" | "while" | "match"
            | "return" | "break" | "yield" | "become" | "box" | "let" | "dyn" | "impl" => pending.count += 1,
            _ => {}
        }
        if outer.len() + pending.count / 16 > MAX_NESTING {
            let end = code.len() - tokens.0.len();
            return Some(end - token.len()..end);
        }
    }
    None
}

/// Drops blank space around code, but for the indentation of its first line.
fn whole_lines(code: &str) -> &str {
    code[line_start(code, code.len() - code.trim_start().len())..].trim_end()
}

fn line_start(code: &str, at: usize) -> usize {
    code[..at].trim_end_matches([' ', '\t']).len()
}
