//! What the compiler needs to know of the hook traits.

use std::sync::LazyLock;

/// A type as rustfmt spaces it. `stringify!` puts spaces between most tokens that come from a macro.
fn spaced(ty: &str) -> String {
    let mut text = String::new();
    for piece in ty.replace(',', ", ").split_whitespace() {
        let parts_words = text.ends_with(char::is_alphanumeric)
            && piece.starts_with(|it: char| it.is_alphanumeric() || it == '[');
        if parts_words || text.ends_with(',') {
            text.push(' ');
        }
        text.push_str(piece);
    }
    text
}

macro_rules! hook_kinds {
    ($(
        $(#[$doc:meta])*
        trait $name:ident $(: $super:path)? {$(
            $(#[$method_doc:meta])*
            fn $method:ident $(<$life:lifetime>)?
                ($(&$borrowed:ident)? $($first:ident $(: $first_ty:ty)?)? $(, $rest:ident: $rest_ty:ty)*)
                $(-> $returns:ty)? $($default:block)? $(;)?
        )+}
        $(optional { $($optional:tt)* })?
        $(field { $owner:ident.$field:ident })?
        missing { message = $message:tt, label = $label:tt, note = $note:tt, }
        $(undeclared $marker:ident { $($undeclared:tt)* })?
    )*) => {
        /// A hook trait of the runtime.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum HookKind {
            $(#[doc = concat!("`", stringify!($name), "`")] $name,)*
        }

        impl HookKind {
            /// The name of its trait.
            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)* }
            }

            /// The signatures of the methods to write, in the names of the runtime's prelude.
            pub fn methods(self) -> &'static [&'static str] {
                static METHODS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
                    vec![$(vec![$(
                        concat!("fn ", stringify!($method), $("<", stringify!($life), ">",)? "(", $("&", stringify!($borrowed))?)
                            .to_owned()
                            $(+ stringify!($first) $(+ ": " + &spaced(stringify!($first_ty)))?)?
                            $(+ ", " + stringify!($rest) + ": " + &spaced(stringify!($rest_ty)))*
                            + ")"
                            $(+ " -> " + &spaced(stringify!($returns)))?
                    ),+].into_iter().map(|signature| &*signature.leak()).collect()),*]
                });
                &METHODS[self as usize]
            }

            /// The marker of the types that may implement it, unless any may.
            pub fn marker(self) -> Option<&'static str> {
                match self { $(Self::$name => [$(stringify!($marker))?].first().copied(),)* }
            }

            /// Its field among the hooks of an op or a dialect, if it is one of those.
            pub fn field(self) -> Option<&'static str> {
                match self { $(Self::$name => [$(stringify!($field))?].first().copied(),)* }
            }
        }

        #[test]
        fn rustc_names_the_trait_and_the_methods_of_a_missing_hook() {
            for (kind, message, label, note) in [$((HookKind::$name, $message, $label, $note)),*] {
                assert!(message.ends_with(&format!("needs the hook `{}`", kind.name())));
                assert!(kind.marker().is_some() || matches!(kind, HookKind::Alias | HookKind::RunPass), "{kind:?} could go uncalled");
                assert_eq!(label, format!("no `impl {} for {{Self}}`", kind.name()));
                assert_eq!(note, format!("implement `{}`", kind.methods().join("` and `")));
            }
        }
    };
}

crate::hook_traits!(hook_kinds);
