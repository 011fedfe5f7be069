//! Rust inside definitions: found by [`language`], and parsed by syn with its errors placed in the definition.

pub(crate) mod cpp_type;
mod fragment;
mod language;
pub(super) mod signature;

use std::ops::Range;

pub(crate) use fragment::Fragment;
pub(crate) use language::{Language, Syntax, Tokens, language};
pub(crate) use signature::WrittenParameter;
use syn::parse::Parser;

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::Text;

/// syn recurses once for each bracket and prefix operator.
const MAX_NESTING: usize = 64;
/// Its trees are as deep as a chain of operators is long, and freeing them recurses.
const MAX_BYTES: usize = 256 << 10;

/// Whether the code can only be Rust, right or wrong.
pub(crate) fn is_rust(code: &str, syntax: Syntax) -> bool {
    language(code, syntax) == Language::Rust
}

/// Whether a body is Rust, given the name that only Rust has there: `ctx` or `builder`.
pub(crate) fn is_rust_body(code: &str, given: &str, parameters: &[WrittenParameter]) -> bool {
    let uses_given = || mentions(code, given) && parameters.iter().all(|it| it.name != given);
    match language(code, Syntax::Body) {
        Language::Rust => true,
        Language::Either => uses_given(),
        Language::Cpp => uses_given() && is_valid::<syn::Block>(code),
        Language::Blank => false,
    }
}

fn is_valid<T: Fragment>(code: &str) -> bool {
    code.len() <= MAX_BYTES && too_deep(code).is_none() && T::read.parse_str(code).is_ok()
}

/// Whether code in either language holds this word.
pub(crate) fn mentions(code: &str, word: &str) -> bool {
    Tokens(code).any(|token| token == word)
}

/// A type, an expression or the statements of a block.
pub(crate) fn parse<T: Fragment>(text: Text) -> Result<T, Diagnostic> {
    run(text, text.as_str())
}

/// An expression in which each `$` is read as `_`, so that the caller can say what is wrong with placeholders.
pub(crate) fn with_placeholders(text: Text) -> Result<syn::Expr, Diagnostic> {
    run(text, &text.as_str().replace('$', "_"))
}

/// One item of an `extraClassDeclaration`.
pub(crate) struct Item {
    pub syntax: syn::Item,
    /// Its name, if it has one.
    pub name: Option<(String, Span)>,
}

impl Item {
    /// It as the member of an `impl`, if it is a function or a constant.
    pub fn associated(&self) -> Option<syn::ImplItem> {
        match self.syntax.clone() {
            syn::Item::Fn(syn::ItemFn { attrs, vis, modifiers, sig, block }) => {
                Some(syn::ImplItem::Fn(syn::ImplItemFn { attrs, vis, modifiers, sig, block: *block }))
            }
            syn::Item::Const(constant) => Some(syn::parse_quote!(#constant)),
            _ => None,
        }
    }

    /// The same without its visibility, for a trait.
    pub fn provided(&self) -> Option<syn::ImplItem> {
        let mut member = self.associated()?;
        if let syn::ImplItem::Fn(syn::ImplItemFn { vis, .. })
        | syn::ImplItem::Const(syn::ImplItemConst { vis, .. }) = &mut member
        {
            *vis = syn::Visibility::Inherited;
        }
        Some(member)
    }
}

/// Splits Rust into its items, with `owner` in place of `$cppClass`.
pub(crate) fn items(text: Text, owner: &str) -> Result<Vec<Item>, Diagnostic> {
    const PLACEHOLDER: &str = "$cppClass";
    // A stand-in of the same length keeps the positions.
    let code = text.as_str();
    let mut items: Vec<syn::Item> = run(text, &code.replace(PLACEHOLDER, "_cppClass"))?;
    let spans: Vec<_> = items.iter().map(|it| Some(text.span_of(name(it)?.span().byte_range()))).collect();
    // ODS expands it anywhere, even in a string or a longer name.
    if code.contains(PLACEHOLDER) {
        items = Fragment::read.parse_str(&code.replace(PLACEHOLDER, owner)).map_err(|fault| {
            Diagnostic::error(text.span(), format!("{fault}, with `{owner}` in place of `{PLACEHOLDER}`"))
        })?;
    }
    let named = items.into_iter().zip(spans);
    Ok(named
        .map(|(syntax, span)| Item { name: name(&syntax).map(|it| it.to_string()).zip(span), syntax })
        .collect())
}

fn name(item: &syn::Item) -> Option<&syn::Ident> {
    let name = match item {
        syn::Item::Fn(it) => &it.sig.ident,
        syn::Item::Const(it) => &it.ident,
        syn::Item::Struct(it) => &it.ident,
        syn::Item::Enum(it) => &it.ident,
        syn::Item::Trait(it) => &it.ident,
        syn::Item::Type(it) => &it.ident,
        _ => return None,
    };
    (name != "_").then_some(name)
}

/// Parses `code`, which has the offsets of `text`.
fn run<T: Fragment>(text: Text, code: &str) -> Result<T, Diagnostic> {
    let error = |range: Range<usize>, message: &str| {
        Diagnostic::error(text.span_of(range), message).note("this code is read as Rust")
    };
    if code.len() > MAX_BYTES {
        return Err(error(0..1, &format!("this code is longer than the limit of {} KiB", MAX_BYTES >> 10)));
    }
    if let Some(range) = too_deep(code) {
        return Err(error(range, &format!("this code nests more than {MAX_NESTING} levels deep")));
    }
    let tokens: proc_macro2::TokenStream = code.parse().map_err(|fault: proc_macro2::LexError| {
        let start = fault.span().byte_range().start;
        let length = code[start..].chars().next().map_or(0, char::len_utf8);
        error(start..start + length, "expected matching brackets and quotes, and only Rust's characters")
    })?;
    T::read.parse2(tokens).map_err(|fault| {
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
