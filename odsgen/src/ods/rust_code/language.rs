//! Tells Rust from C++.
//!
//! What parses as Rust is Rust, unless it is a body that C++ could have too and that has a name of C++'s in it.
//! What does not parse is C++, unless its tokens show that it is Rust with a typo, which must be reported.

/// What a piece of code is meant to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// Methods and other items.
    Items,
    /// The statements of a function.
    Body,
    /// An expression, which may hold `$placeholders`.
    Expr,
    /// A type.
    Type,
}

/// What a piece of code is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    /// Nothing but space and comments.
    Blank,
    Cpp,
    Rust,
    /// A body that reads alike in both, such as `return twice(n);`. It is Rust wherever Rust can have it.
    Either,
}

pub(crate) fn language(code: &str, syntax: Syntax) -> Language {
    // Classes of C++ are long. Without these words, any sign of Rust is in the first item.
    let start_decides = syntax == Syntax::Items && !code.contains("fn") && !code.contains("pub ");
    let tokens: Vec<&str> = Tokens(code).take(if start_decides { 32 } else { usize::MAX }).collect();
    let Some(&last) = tokens.last() else { return Language::Blank };
    if syntax == Syntax::Type {
        return if is_rust_type(&tokens) { Language::Rust } else { Language::Cpp };
    }
    let mut likely = None;
    for at in 0..tokens.len() {
        let (before, rest) = (if at == 0 { "" } else { tokens[at - 1] }, &tokens[at..]);
        if is_only_rust(before, rest) {
            return Language::Rust;
        }
        if likely.is_none() {
            likely = leaning(before, rest, syntax);
        }
    }
    // A C++ body ends with a statement.
    let is_tail_expression = syntax == Syntax::Body && !matches!(last, ";" | "}");
    match likely {
        Some(Language::Rust) => Language::Rust,
        None if is_tail_expression => Language::Rust,
        _ if !parses(code, &tokens, syntax) => Language::Cpp,
        _ if syntax == Syntax::Items || is_tail_expression => Language::Rust,
        _ if tokens.iter().any(|token| matches!(*token, "self" | "Self" | "crate" | "as")) => Language::Rust,
        _ if (0..tokens.len()).any(|at| is_cpp_name(&tokens[..at], &tokens[at..])) => Language::Cpp,
        _ => Language::Either,
    }
}

/// Whether syn takes the code. Most C++ shows in its first tokens that it would not.
fn parses(code: &str, tokens: &[&str], syntax: Syntax) -> bool {
    let is_name = |token: &str| is_word(token) && syn::parse_str::<syn::Ident>(token).is_ok();
    let is_hopeless = match *tokens {
        ["static" | "const", ty, next, ..] => is_name(ty) && next != ":" || ty == "::",
        [ty, name, ..] => ty != "union" && is_name(ty) && is_name(name),
        _ => false,
    };
    let has_placeholder = || tokens.windows(2).any(|it| it[0] == "$" && it[1].starts_with('_'));
    match syntax {
        _ if is_hopeless || has_placeholder() && !tokens.contains(&"macro_rules") => false,
        Syntax::Items => super::is_valid::<Vec<syn::Item>>(&code.replace("$cppClass", "_cppClass")),
        Syntax::Body => super::is_valid::<syn::Block>(code),
        // Rust in place of an expression is a closure, and types are told apart by their names.
        Syntax::Expr | Syntax::Type => false,
    }
}

/// Whether the tokens start with a name that MLIR's C++ has and Rust has not.
fn is_cpp_name(before: &[&str], tokens: &[&str]) -> bool {
    let is_free = !matches!(before.last(), Some(&("." | "::")));
    match *tokens {
        [name, ..] if is_lower_camel(name) => true,
        ["mlir" | "llvm" | "Base", "::", ..] | ["return", "{", "}", ..] => true,
        // All that Rust has in `std` is in a module, or is a macro.
        ["std", "::", _, next, ..] => !matches!(next, "::" | "!"),
        ["size" | "empty" | "front" | "back" | "begin" | "str", "(", ")", ..] => before.last() == Some(&"."),
        ["nullptr" | "this" | "llvm_unreachable", ..] => is_free,
        ["success" | "failure" | "assert" | "get" | "build" | "sizeof", "(", ..] => is_free,
        // A null handle, as in `Value()`.
        [class, "(", ")", ..] | [class, "{", "}", ..] => is_free && class.starts_with(char::is_uppercase),
        _ => false,
    }
}

/// Whether no C++ has these tokens.
fn is_only_rust(before: &str, tokens: &[&str]) -> bool {
    match tokens {
        ["fn" | "pub" | "let" | "impl" | "match", name, ..] if is_word(name) => true,
        ["pub", "(", "crate" | "super", ..] | ["&", "mut", ..] | ["#", "[", ..] => true,
        ["(", name, ":", ..] | ["for", name, "in", ..] => is_word(name),
        ["const" | "static", name, ":", ..] => is_word(name) && !is_word(before),
        ["if", name, ..] => is_word(name) && *name != "constexpr" && before != "#",
        [name, "!", "(" | "[", ..] => is_word(name) && !matches!(*name, "return" | "and" | "or" | "if"),
        _ => false,
    }
}

/// The language that these tokens suggest. The first suggestion wins, since either language declares a
/// name before it uses it: `auto self = ..` is C++, whatever follows.
fn leaning(before: &str, tokens: &[&str], syntax: Syntax) -> Option<Language> {
    match tokens {
        ["self" | "Self" | "usize" | "crate" | "=>", ..] | ["Some" | "Ok" | "Err", "(", ..] => {
            Some(Language::Rust)
        }
        [
            "auto" | "const" | "static" | "void" | "nullptr" | "this" | "template" | "using" | "unsigned"
            | "int" | "int64_t" | "sizeof",
            ..,
        ]
        | ["llvm" | "mlir", "::", ..]
        | ["assert", "(", ..] => Some(Language::Cpp),
        [name, "(", ..] if is_lower_camel(name) => Some(Language::Cpp),
        [_, "(", "ctx", ..] if before == "." => Some(Language::Rust),
        ["$", name, ..] if syntax != Syntax::Expr && *name != "cppClass" => Some(Language::Cpp),
        [_, name, "(", "self", ..] if syntax == Syntax::Items && is_word(name) => Some(Language::Rust),
        // A declaration: `Value input`.
        [ty, name, "(" | ";" | "=" | ",", ..] if is_word(ty) && is_word(name) && *ty != "return" => {
            (!matches!(*ty, "mut" | "as" | "type" | "use" | "struct")).then_some(Language::Cpp)
        }
        _ => None,
    }
}

fn is_rust_type(tokens: &[&str]) -> bool {
    let starts_type = |at: usize| at == 0 || matches!(tokens[at - 1], "<" | "," | "(");
    (0..tokens.len()).filter(|&at| starts_type(at)).any(|at| match tokens[at..] {
        ["&" | "[" | "'", ..] | ["impl" | "dyn" | "fn", "(", ..] => true,
        ["impl" | "dyn", name, ..] => is_word(name),
        ["(", ..] => at == 0,
        ["Vec" | "Option" | "Result" | "Box", "<", ..]
        | ["crate" | "super" | "self" | "core" | "odsgen_ir", "::", ..] => true,
        [name, ..] => matches!(
            name,
            "i8" | "i16"
                | "i32"
                | "i64"
                | "i128"
                | "isize"
                | "u8"
                | "u16"
                | "u32"
                | "u64"
                | "u128"
                | "usize"
                | "f32"
                | "f64"
                | "String"
                | "Self"
        ),
        [] => false,
    })
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

fn is_lower_camel(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_lowercase()) && token.bytes().any(|byte| byte.is_ascii_uppercase())
}

/// The words, literals and marks of either language, without comments. Each is a slice of the code.
pub(crate) struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let code = self.0.trim_ascii_start();
            let past = |end: &str| code[2..].find(end).map_or(code.len(), |at| 2 + at + end.len());
            let (length, is_comment) = match code.as_bytes() {
                [] => return None,
                [b'/', b'/', ..] => (past("\n"), true),
                [b'/', b'*', ..] => (past("*/"), true),
                [b'"', ..] => (string_length(code.as_bytes()), false),
                [b'\'', b'\\', 0..0x80, b'\'', ..] => (4, false),
                [b'\'', 0..0x80, b'\'', ..] => (3, false),
                [b':', b':', ..] | [b'-' | b'=', b'>', ..] | [b'!' | b'<', b'=', ..] => (2, false),
                bytes => {
                    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..);
                    (bytes.iter().take_while(is_part).count().max(1), false)
                }
            };
            let token;
            (token, self.0) = code.split_at(length);
            if !is_comment {
                return Some(token);
            }
        }
    }
}

fn string_length(code: &[u8]) -> usize {
    let mut at = 1;
    while at < code.len() && code[at] != b'"' {
        at += if code[at] == b'\\' { 2 } else { 1 };
    }
    code.len().min(at + 1)
}

#[cfg(test)]
mod tests {
    use super::{Language, Syntax, language};

    #[track_caller]
    fn check(syntax: Syntax, expected: Language, samples: &[&str]) {
        for sample in samples {
            assert_eq!(language(sample, syntax), expected, "{sample}");
        }
    }

    #[test]
    fn rust_with_a_typo_is_rust() {
        let items = [
            "pub fn broken(self) -> { 7 }",
            "pbu fn f() {}",
            "pub fun f() {}",
            "func size(self) -> u32 { 1 }",
            "const LIMIT: u32 = ;",
            "int size(); pub fn size() {}",
        ];
        check(Syntax::Items, Language::Rust, &items);
        let bodies =
            ["self.getWidth(ctx);", "42", "a +", "let x = $_op;", "b.create(Self::build(x);", "todo!();"];
        check(Syntax::Body, Language::Rust, &bodies);
        check(Syntax::Expr, Language::Rust, &["$_self.rank(ctx) == Some(2", "matches!(x, 1 | 2)"]);
        check(Syntax::Type, Language::Rust, &["&[Value", "u32", "Option<Value", "impl FnOnce(Value)", "()"]);
    }

    #[test]
    fn valid_rust_is_never_cpp() {
        let items = [
            "static LIMIT: u32 = 3;",
            "static mut COUNT: u32 = 0;",
            "type Pair = (Value, Value);",
            "use std::fmt::Write;",
            "enum Side { Left, Right }",
            "struct Unit;",
            "trait Marked {}",
            "mod inner {}",
            "macro_rules! twice { ($_x:expr) => { $_x * 2 }; }",
        ];
        check(Syntax::Items, Language::Rust, &items);
        let bodies = ["ffi::getCount()", "return getCount(self);", "return n as i64;"];
        check(Syntax::Body, Language::Rust, &bodies);
        let bodies = [
            "return builder.create(AddOp::build(x, x));",
            "return Vec::new();",
            "return std::cmp::max(a, b);",
            "loop { return 1; }",
            "{ twice(n) }",
        ];
        check(Syntax::Body, Language::Either, &bodies);
    }

    #[test]
    fn cpp_that_looks_like_rust_is_cpp() {
        let items = [
            "// pub fn in a comment\nunsigned size();",
            "void each(function_ref<void(Value)> fn) { fn(get()); }",
            "StringRef name() { return \"let x\"; }",
            "bool odd() { return !(size() % 2); }",
            "Type self();",
            "#if FOO\nint x;\n#endif",
        ];
        check(Syntax::Items, Language::Cpp, &items);
        let bodies = [
            "return getLhs();",
            "return ::mlir::failure();",
            "return {};",
            "return Value();",
            "return Base::get(ctx, 1);",
            "return std::max(a, b);",
            "auto self = cast<T>($_op); return self.f();",
            "$_state.addTypes(t);",
        ];
        check(Syntax::Body, Language::Cpp, &bodies);
        check(Syntax::Expr, Language::Cpp, &["$_self.isInteger(32)", "true", "{}", "a ? (b) : c"]);
        check(
            Syntax::Type,
            Language::Cpp,
            &["const Foo &", "function_ref<void(Value &, int)>", "impl::Storage"],
        );
    }

    #[test]
    fn comments_alone_are_blank() {
        check(Syntax::Body, Language::Blank, &["", " /* nothing */ ", "// é", "/*"]);
    }
}
