//! Shows a type or a signature on one line, for messages and documentation. The macro has no formatter.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;

/// The tokens, with spaces where people write them in types.
pub(crate) fn show(syntax: &impl ToTokens) -> String {
    let mut text = String::new();
    write(&mut text, syntax.to_token_stream());
    text
}

/// What comes between a token and the next.
#[derive(PartialEq)]
enum Gap {
    Never,
    BeforeWord,
    Always,
}

fn write(text: &mut String, tokens: TokenStream) {
    let mut gap = Gap::Never;
    for token in tokens {
        let is_word = match &token {
            TokenTree::Ident(_) | TokenTree::Literal(_) => true,
            TokenTree::Punct(mark) => matches!(mark.as_char(), '\'' | '+' | '=' | '-'),
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        };
        let is_closer = matches!(&token, TokenTree::Punct(mark) if matches!(mark.as_char(), ',' | '>'));
        if gap == Gap::Always && !is_closer || gap == Gap::BeforeWord && is_word {
            text.push(' ');
        }
        gap = match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{ ", " }"),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                write(text, group.stream());
                text.push_str(close);
                Gap::BeforeWord
            }
            TokenTree::Punct(mark) => {
                text.push(mark.as_char());
                match mark.as_char() {
                    _ if mark.spacing() == Spacing::Joint || text.ends_with("::") => Gap::Never,
                    ',' | ';' | ':' | '+' | '=' => Gap::Always,
                    '>' if text.ends_with("->") => Gap::Always,
                    '>' => Gap::BeforeWord,
                    _ => Gap::Never,
                }
            }
            word => {
                let (word, is_lifetime) = (word.to_string(), text.ends_with('\''));
                text.push_str(&word);
                let is_prefix = is_lifetime || matches!(&*word, "mut" | "const" | "dyn" | "impl" | "as");
                if is_prefix { Gap::Always } else { Gap::BeforeWord }
            }
        };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn signatures_read_as_they_were_written() {
        for written in [
            "fn f<'c>(self, ctx: &'c mut Context, all: &'c [&'c str]) -> ::std::vec::Vec<Option<[u8; 3]>>",
            "fn g(each: &mut dyn for<'a> FnMut(&'a (u8, u8)) -> bool, it: impl Iterator<Item = u8> + 'static)",
            "fn h(list: Elements<'c, <T as Trait>::Item>, p: *const [u8]) -> Result<()>",
        ] {
            assert_eq!(super::show(&syn::parse_str::<syn::Signature>(written).unwrap()), written);
        }
    }
}
