//! Small questions about, and changes to, the text of Rust types.

use super::Tokens;

/// The `T` of `Option<T>`.
pub(crate) fn option_of(ty: &str) -> Option<&str> {
    ty.trim_start_matches("rt::").strip_prefix("Option<")?.strip_suffix('>')
}

/// The bits of an integer type, as its name spells them.
pub(crate) fn integer_width(ty: &str) -> Option<&str> {
    ty.strip_prefix(['i', 'u']).filter(|width| matches!(*width, "8" | "16" | "32" | "64" | "128" | "size"))
}

/// Whether a type holds this word.
pub(crate) fn mentions(ty: &str, word: &str) -> bool {
    Tokens(ty).any(|token| token == word)
}

/// Names the lifetime of each borrow that has none, except in the signatures of closures.
pub(crate) fn with_lifetime(ty: &str, lifetime: &str) -> String {
    let (mut named, mut copied) = (String::new(), 0);
    let mut tokens = Tokens(ty);
    while let Some(token) = tokens.next() {
        let end = ty.len() - tokens.0.len();
        match token {
            "Fn" | "FnMut" | "FnOnce" | "fn" => break,
            "&" if !tokens.0.trim_start().starts_with('\'') => {
                named.extend([&ty[copied..end], lifetime, " "])
            }
            "_" if ty[..end].ends_with("'_") => named.extend([&ty[copied..end - 2], lifetime]),
            _ => continue,
        }
        copied = end;
    }
    named + &ty[copied..]
}

/// Generated code qualifies its names, since a definition may shadow any. This spells them as a user would.
pub(crate) fn unqualified(rust: &str) -> String {
    let mut plain = String::new();
    let mut rest = rust;
    while let Some(next) = rest.chars().next() {
        let continues_path =
            plain.ends_with(|last: char| last.is_alphanumeric() || matches!(last, '_' | ':'));
        let prefixes = ["ir::interfaces::", "ir::", "rt::", "::std::vec::", "::std::string::"];
        match prefixes.iter().find_map(|prefix| rest.strip_prefix(prefix)).filter(|_| !continues_path) {
            Some(after) => rest = after,
            None => {
                plain.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    plain
}

/// Whether two types are spelled alike, but for paths into the runtime, lifetimes and spaces.
pub(crate) fn is_same_type(one: &str, other: &str) -> bool {
    let plain = |ty| unqualified(ty).replace("'c", "").replace(' ', "");
    plain(one) == plain(other)
}
