//! The functions through which the runtime calls the typed closures of a definition with untyped arguments.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::model::{Closure, ClosureRole, Gives, Kind};

/// Our names start with `_`, to keep out of the closure's way.
pub(super) fn adapter(closure: &Closure) -> TokenStream {
    let code = &closure.code;
    match closure.role {
        ClosureRole::Value => quote!(|_ctx| rt::Literal::made_by(_ctx, #code)),
        ClosureRole::Function(kind) => {
            let subject = subject_type(kind);
            quote!(|_ctx, _args| rt::Val::apply::<#subject, _>(_ctx, _args, #code))
        }
        ClosureRole::Native(gives) => native(code, gives),
    }
}

fn subject_type(kind: Kind) -> TokenStream {
    match kind {
        Kind::Type => quote!(ir::Type),
        Kind::Attr => quote!(ir::Attr),
        Kind::Value => quote!(ir::Value),
        Kind::Op => quote!(ir::Op),
        Kind::Region => quote!(ir::Region),
        Kind::Block => quote!(ir::Block),
        Kind::Any | Kind::Scalar | Kind::List | Kind::Optional | Kind::Context => quote!(rt::Val),
    }
}

fn native(code: &syn::ExprClosure, gives: Gives) -> TokenStream {
    let positions: Vec<_> = (0..code.inputs.len() - 1).map(syn::Index::from).collect();
    let call = quote!((#code)(_rw #(, _args.#positions)*));
    let bound = match gives {
        Gives::Unit => quote!({ #call; rt::Bound::NONE }),
        Gives::Any => quote!(::core::convert::From::from(#call)),
        Gives::Matched(count) => {
            let names: Vec<_> = (0..count).map(|index| format_ident!("_{index}")).collect();
            let pattern = if count == 1 { quote!(#(#names)*) } else { quote!((#(#names),*)) };
            quote!({ let #pattern = #call?; rt::Bound::List(::std::vec![#(::core::convert::From::from(#names)),*]) })
        }
    };
    quote!(|_rw, _args| { let _args = (#(_args[#positions].get(_rw)?,)*); rt::Some(#bound) })
}
