//! The pieces of Rust that a definition can hold.
//!
//! syn passes over some syntax that is unstable or incomplete, and keeps it as bare tokens. No stable rustc takes
//! it and the formatter cannot print it, so it is refused here, where it still has a place.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::visit_mut::{self, VisitMut};

/// What code in a definition is parsed as.
pub(crate) trait Fragment: Sized {
    fn read(input: ParseStream) -> syn::Result<Self>;
}

impl Fragment for syn::Type {
    fn read(input: ParseStream) -> syn::Result<Self> {
        checked(input.parse()?, Checker::visit_type_mut)
    }
}

impl Fragment for syn::Expr {
    fn read(input: ParseStream) -> syn::Result<Self> {
        checked(input.parse()?, Checker::visit_expr_mut)
    }
}

/// The statements, without their braces.
impl Fragment for syn::Block {
    fn read(input: ParseStream) -> syn::Result<Self> {
        checked(crate::rust::block(syn::Block::parse_within(input)?), Checker::visit_block_mut)
    }
}

impl Fragment for Vec<syn::Item> {
    fn read(input: ParseStream) -> syn::Result<Self> {
        std::iter::from_fn(|| (!input.is_empty()).then(|| checked(input.parse()?, Checker::visit_item_mut)))
            .collect()
    }
}

fn checked<T>(mut syntax: T, visit: fn(&mut Checker, &mut T)) -> syn::Result<T> {
    let mut checker = Checker(None);
    visit(&mut checker, &mut syntax);
    checker.0.map_or(Ok(syntax), Err)
}

/// Keeps the first fault.
struct Checker(Option<syn::Error>);

impl Checker {
    fn refuse(&mut self, tokens: &TokenStream, message: &str) {
        // The empty statement has no tokens.
        if let Some(first) = tokens.clone().into_iter().next() {
            self.0.get_or_insert_with(|| syn::Error::new(first.span(), message));
        }
    }
}

macro_rules! refuse_verbatim {
    ($($visit:ident $node:ident $message:literal,)*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            match node {
                syn::$node::Verbatim(tokens) => self.refuse(tokens, $message),
                _ => visit_mut::$visit(self, node),
            }
        }
    )*};
}

impl VisitMut for Checker {
    refuse_verbatim! {
        visit_item_mut Item "expected this item to have a body",
        visit_impl_item_mut ImplItem "expected this item to have a body",
        visit_trait_item_mut TraitItem "a trait cannot have this item",
        visit_foreign_item_mut ForeignItem "an `extern` block cannot have this item",
        visit_expr_mut Expr "this expression is not stable Rust",
        visit_pat_mut Pat "this pattern is not stable Rust",
        visit_type_mut Type "this type is not stable Rust",
        visit_type_param_bound_mut TypeParamBound "this bound is not stable Rust",
    }

    fn visit_item_macro_mut(&mut self, item: &mut syn::ItemMacro) {
        let is_mark = |token: &TokenTree, mark, spacing| matches!(token, TokenTree::Punct(it) if it.as_char() == mark && it.spacing() == spacing);
        let is_in_place = |(position, token): (usize, TokenTree)| match position % 5 {
            0 | 3 => matches!(token, TokenTree::Group(_)),
            1 => is_mark(&token, '=', Spacing::Joint),
            2 => is_mark(&token, '>', Spacing::Alone),
            _ => is_mark(&token, ';', Spacing::Alone),
        };
        if item.mac.path.is_ident("macro_rules")
            && !item.mac.tokens.clone().into_iter().enumerate().all(is_in_place)
        {
            self.refuse(&item.mac.tokens, "expected rules of the form `(..) => { .. };`");
        }
    }
}
