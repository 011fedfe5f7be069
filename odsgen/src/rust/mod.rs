//! Makes, inspects and shows Rust's syntax, for the stages that hold it.
//!
//! Generated code calls the runtime `ir`, and its internals `rt`. It qualifies every other name too, since a
//! definition may shadow any. The macro runs unoptimised, so types are constructed where they can be, not parsed.

mod edit;
mod inspect;
mod show;

pub(crate) use edit::*;
pub(crate) use inspect::*;
use proc_macro2::{Literal, Span};
pub(crate) use show::show;
use syn::{GenericArgument, Ident, Lifetime, Path, PathArguments, PathSegment, Type};

/// A name that has been through `naming`.
pub(crate) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// A number with no suffix.
pub(crate) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// The lifetime of this name, which has no apostrophe.
pub(crate) fn lifetime(name: &str) -> Lifetime {
    Lifetime { apostrophe: Span::call_site(), ident: ident(name) }
}

/// A type that the compiler spells, or that the checked options do.
pub(crate) fn ty(spelling: &str) -> Type {
    match plain_path(spelling) {
        Some(path) => path_type(path),
        None => syn::parse_str(spelling).expect("the spelling has been checked"),
    }
}

fn plain_path(spelling: &str) -> Option<Path> {
    let relative = spelling.strip_prefix("::");
    let segment = |name: &str| {
        let is_word = !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        is_word.then(|| PathSegment::from(ident(name)))
    };
    let segments = relative.unwrap_or(spelling).split("::").map(segment).collect::<Option<_>>()?;
    Some(Path { leading_colon: relative.map(|_| Default::default()), segments })
}

fn path_type(path: Path) -> Type {
    Type::Path(syn::TypePath { attrs: Vec::new(), qself: None, path })
}

/// `name<'lifetime, argument>`
pub(crate) fn generic(name: &str, lifetime: Option<Lifetime>, argument: Type) -> Type {
    let mut path = plain_path(name).expect("the compiler names a plain path");
    let args = lifetime.map(GenericArgument::Lifetime).into_iter().chain([GenericArgument::Type(argument)]);
    let last = path.segments.last_mut().expect("a path has a segment");
    last.arguments = PathArguments::AngleBracketed(syn::AngleBracketedGenericArguments {
        colon2_token: None,
        lt_token: Default::default(),
        args: args.collect(),
        gt_token: Default::default(),
    });
    path_type(path)
}

/// `Option<value>`
pub(crate) fn option(value: Type) -> Type {
    generic("rt::Option", None, value)
}

/// `&'lifetime target`
pub(crate) fn borrowed(lifetime: Option<Lifetime>, target: Type) -> Type {
    let (and_token, elem) = (Default::default(), Box::new(target));
    Type::Reference(syn::TypeReference { attrs: Vec::new(), and_token, lifetime, mutability: None, elem })
}

/// `[element]`
pub(crate) fn slice(element: Type) -> Type {
    Type::Slice(syn::TypeSlice {
        attrs: Vec::new(),
        bracket_token: Default::default(),
        elem: Box::new(element),
    })
}

/// A block of these statements.
pub(crate) fn block(stmts: Vec<syn::Stmt>) -> syn::Block {
    syn::Block { brace_token: Default::default(), stmts }
}

/// A block whose value is this expression.
pub(crate) fn block_of(value: syn::Expr) -> syn::Block {
    block(vec![syn::Stmt::Expr(value, None)])
}

/// Implements `Debug` by the name alone. syn's own impls would lengthen every user's first build.
macro_rules! opaque_debug {
    ($($name:ident),*) => {$(
        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}
pub(crate) use opaque_debug;
