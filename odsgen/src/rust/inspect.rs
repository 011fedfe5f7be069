//! Small questions about types.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{GenericArgument, PathArguments, PathSegment, Type};

/// The last segment of a type that is a path.
pub(crate) fn last_segment(ty: &Type) -> Option<&PathSegment> {
    if let Type::Path(it) = ty { it.path.segments.last() } else { None }
}

/// Whether a type is a path that ends in one of these names.
pub(crate) fn is_named(ty: &Type, names: &[&str]) -> bool {
    last_segment(ty).is_some_and(|last| names.iter().any(|name| last.ident == name))
}

/// Whether a type is `()`.
pub(crate) fn is_unit(ty: &Type) -> bool {
    matches!(ty, Type::Tuple(it) if it.elems.is_empty())
}

/// The `T` of `name<T>`.
pub(crate) fn argument_of<'t>(ty: &'t Type, name: &str) -> Option<&'t Type> {
    let last = last_segment(ty).filter(|last| last.ident == name)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    if let GenericArgument::Type(argument) = arguments.args.first()? { Some(argument) } else { None }
}

/// The `T` of `&T` or `&mut T`.
pub(crate) fn target_of(ty: &Type) -> Option<&Type> {
    if let Type::Reference(it) = ty { Some(&it.elem) } else { None }
}

/// The signed and the unsigned integer type of the width that this one has.
pub(crate) fn integers_like(ty: &Type) -> Option<[&'static str; 2]> {
    [["i8", "u8"], ["i16", "u16"], ["i32", "u32"], ["i64", "u64"], ["i128", "u128"], ["isize", "usize"]]
        .into_iter()
        .find(|names| is_named(ty, names))
}

/// Whether two types are spelt alike, but for paths into the runtime and the lifetime of the context.
pub(crate) fn is_same_type(one: &Type, other: &Type) -> bool {
    super::show(&super::plain(one.clone())) == super::show(&super::plain(other.clone()))
}

/// Whether syntax holds this keyword or name.
pub(crate) fn mentions(syntax: &impl ToTokens, word: &str) -> bool {
    any_tokens(syntax.to_token_stream(), &|tokens| matches!(tokens, [TokenTree::Ident(it), ..] if it == word))
}

/// Whether a type holds the lifetime of this name.
pub(crate) fn mentions_lifetime(ty: &Type, name: &str) -> bool {
    any_tokens(
        ty.to_token_stream(),
        &|tokens| matches!(tokens, [TokenTree::Punct(mark), TokenTree::Ident(it), ..] if mark.as_char() == '\'' && it == name),
    )
}

/// Whether a type holds a reference or a lifetime.
pub(crate) fn has_borrow(ty: &Type) -> bool {
    any_tokens(
        ty.to_token_stream(),
        &|tokens| matches!(tokens, [TokenTree::Punct(mark), ..] if matches!(mark.as_char(), '&' | '\'')),
    )
}

/// Whether the tokens from any point on are `wanted`.
fn any_tokens(stream: TokenStream, wanted: &dyn Fn(&[TokenTree]) -> bool) -> bool {
    let tokens: Vec<_> = stream.into_iter().collect();
    (0..tokens.len()).any(|at| match &tokens[at] {
        TokenTree::Group(group) => any_tokens(group.stream(), wanted),
        _ => wanted(&tokens[at..]),
    })
}
