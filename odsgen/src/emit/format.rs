//! Lays Rust out with prettyplease, and adds what that leaves out: blank lines between items, and the layout
//! of what the runtime's macros are given, which it would print as one run of tokens.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::{ImplItem, Item, MacroDelimiter, TraitItem};

use crate::rust::show;

/// Stands for the contents of a macro call until the rest is laid out.
const PLACEHOLDER: &str = "__odsgen_macro_body";
const INDENT: &str = "    ";

/// The text of a file of items. `#[comment = ".."]` on one becomes a comment.
pub(super) fn file(tokens: TokenStream) -> String {
    let mut file: syn::File = syn::parse2(tokens).expect("the emitter gives items");
    let mut bodies = Vec::new();
    prepare(&mut file.items, 0, &mut bodies);
    let (text, mut bodies) = (prettyplease::unparse(&file), bodies.iter());
    let lines = text.split_inclusive('\n');
    lines
        .map(|line| if line.trim() == PLACEHOLDER { bodies.next().map_or(line, |it| it) } else { line })
        .collect()
}

/// Spaces out items that are `depth` modules deep, and moves the contents of their macro calls to `bodies`.
fn prepare(items: &mut Vec<Item>, depth: usize, bodies: &mut Vec<String>) {
    for item in items.iter_mut() {
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => prepare(inner, depth + 1, bodies),
            Item::Impl(it) => space(&mut it.items, ImplItem::Verbatim, |_, _| false),
            Item::Trait(it) => space(&mut it.items, TraitItem::Verbatim, |_, _| false),
            Item::Macro(syn::ItemMacro { mac, .. }) if is_declaration(mac) => {
                let placeholder = crate::rust::ident(PLACEHOLDER);
                bodies.push(macro_body(std::mem::replace(&mut mac.tokens, quote!(#placeholder)), depth + 1));
            }
            _ => {}
        }
    }
    space(items, Item::Verbatim, |before, after| match (before, after) {
        (Item::Use(_), Item::Use(_)) => true,
        (Item::Struct(_), Item::Macro(call)) => matches!(call.mac.delimiter, MacroDelimiter::Paren(_)),
        _ => false,
    });
}

/// Whether the emitter wrote this call, with braces. The tokens that a definition holds have positions.
fn is_declaration(call: &syn::Macro) -> bool {
    matches!(call.delimiter, MacroDelimiter::Brace(_)) && call.bang_token.span.byte_range().is_empty()
}

/// prettyplease prints an item of no tokens as a blank line.
fn space<T>(items: &mut Vec<T>, verbatim: fn(TokenStream) -> T, belong_together: fn(&T, &T) -> bool) {
    for item in std::mem::take(items) {
        if items.last().is_some_and(|before| !belong_together(before, &item)) {
            items.push(verbatim(TokenStream::new()));
        }
        items.push(item);
    }
}

/// The lines of a declaration: doc comments, statements, methods or statements in braces, and lists, an entry to a line.
fn macro_body(tokens: TokenStream, depth: usize) -> String {
    let indent = INDENT.repeat(depth);
    let (mut text, mut pending) = (String::new(), TokenStream::new());
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        let mut head = || show(&std::mem::take(&mut pending));
        let line = match token {
            TokenTree::Punct(mark) if mark.as_char() == '#' => doc_comment(tokens.next()),
            TokenTree::Punct(mark) if mark.as_char() == ';' => match head() {
                after_list if after_list.is_empty() && text.ends_with("]\n") => {
                    text.insert(text.len() - 1, ';');
                    continue;
                }
                statement => statement + ";",
            },
            TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
                format!("{} [\n{}{indent}]", head(), list(group.stream(), depth + 1)).trim_start().to_owned()
            }
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let has_methods =
                    group.stream().into_iter().any(|it| matches!(it, TokenTree::Ident(it) if it == "fn"));
                match if has_methods { methods(&group, depth) } else { macro_body(group.stream(), depth + 1) }
                {
                    inner if inner.is_empty() => head() + " {}",
                    inner => format!("{} {{\n{inner}{indent}}}", head()),
                }
            }
            other => {
                pending.extend([other]);
                continue;
            }
        };
        text.extend([&indent, &line, "\n"]);
    }
    text + &list(pending, depth)
}

/// The comment for the brackets of `#[doc = ".."]`.
fn doc_comment(brackets: Option<TokenTree>) -> String {
    let Some(TokenTree::Group(brackets)) = brackets else { unreachable!("an attribute has brackets") };
    let line: syn::LitStr =
        syn::parse2(brackets.stream().into_iter().skip(2).collect()).expect("it is a doc line");
    format!("///{}", line.value().trim_end())
}

fn list(entries: TokenStream, depth: usize) -> String {
    let (indent, tokens) = (INDENT.repeat(depth), Vec::from_iter(entries));
    let entries = tokens.split(|it| matches!(it, TokenTree::Punct(mark) if mark.as_char() == ','));
    entries.filter(|it| !it.is_empty()).map(|it| format!("{indent}{},\n", show(&quote!(#(#it)*)))).collect()
}

/// They are laid out in a trait as deep as theirs, since indenting them later would change their strings.
fn methods(braces: &Group, depth: usize) -> String {
    let text = file((0..depth).fold(quote!(trait T #braces), |inner, _| quote!(mod m { #inner })));
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    lines.get(depth + 1..lines.len() - depth - 1).unwrap_or_default().concat()
}
