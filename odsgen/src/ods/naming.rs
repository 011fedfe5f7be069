//! How the names of definitions become Rust names.

use heck::{ToSnakeCase, ToUpperCamelCase};

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop",
    "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "self", "static",
    "struct", "super", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual",
    "where", "while", "yield", "Self",
];

/// A method or argument name: `lowerBound` gives `lower_bound`, and `type` gives `type_`.
pub fn method(name: &str) -> String {
    let is_word = |word: &[u8]| {
        !word.is_empty() && word.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    let is_snake = name.as_bytes().split(|&byte| byte == b'_').all(is_word);
    identifier(if is_snake { name.to_owned() } else { name.to_snake_case() })
}

/// The name of a type or variant. One that is in camel case already, such as `AddIOp`, is kept.
pub fn item(name: &str) -> String {
    let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    identifier(if is_camel { name.to_owned() } else { name.to_upper_camel_case() })
}

/// The name of an op's struct. Underscores are kept, as they may be all that tells two ops apart.
pub fn op_item(class: &str) -> String {
    if class.starts_with(|c: char| c.is_ascii_uppercase()) {
        identifier(class.to_owned())
    } else {
        item(class)
    }
}

/// The name of an enum, which gives way to the types that signatures name.
pub fn enum_item(class: &str) -> String {
    const SPOKEN_FOR: &[&str] = &[
        "Attr", "Block", "Builder", "Context", "Loc", "Op", "Option", "Region", "Result", "String", "Type",
        "Value", "Vec",
    ];
    let name = item(class);
    if SPOKEN_FOR.contains(&name.as_str()) { name + "Enum" } else { name }
}

/// The name of a setter or other method that is derived from `method`: `set_` and `type_` give `set_type`.
pub fn affixed(prefix: &str, method: &str, suffix: &str) -> String {
    [prefix, method.trim_end_matches('_'), suffix].concat()
}

/// What follows `get` in the C++ accessor of a part: `foo_bar` and `fooBar` both give `FooBar`.
pub fn cpp_accessor(name: &str) -> String {
    let mut camel = String::new();
    for c in name.chars() {
        let starts_word = camel.len() > 1 && camel.ends_with('_') && c.is_ascii_lowercase();
        camel.truncate(camel.len() - usize::from(starts_word));
        camel.push(if starts_word || camel.is_empty() { c.to_ascii_uppercase() } else { c });
    }
    camel
}

/// The name that the module of a dialect also gives to an enum outside the dialect's own namespace. Its usual name may
/// depend on files that another dialect does not include.
pub fn enum_alias(cpp_name: &str) -> String {
    identifier(cpp_name.replace("::", "__"))
}

/// The C++ class of an op, which is the def's name without its dialect prefix.
pub fn op_class(def_name: &str) -> &str {
    match def_name.split_once('_') {
        Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
        _ => def_name,
    }
}

/// `namespace::class`, without leading colons.
pub fn qualified(namespace: &str, class: &str) -> String {
    format!("{namespace}::{class}").trim_start_matches("::").to_owned()
}

/// Where C++ looks `written` up: in the namespace of the class `from`, then in each one around it.
pub fn meanings(written: &str, from: &str) -> impl Iterator<Item = String> {
    let scopes = from.rmatch_indices("::").map(|(end, _)| &from[..end]);
    scopes.filter(|_| !written.starts_with("::")).chain([""]).map(|scope| qualified(scope, written))
}

fn identifier(mut name: String) -> String {
    name.retain(|c| c.is_ascii_alphanumeric() || c == '_');
    if name.is_empty() {
        name.push_str("unnamed");
    } else if name.starts_with(|c: char| c.is_ascii_digit()) {
        name.insert(0, '_');
    } else if KEYWORDS.contains(&name.as_str()) {
        name.push('_');
    }
    name
}
