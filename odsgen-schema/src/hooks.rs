//! What the compiler needs to know of the hook traits.

macro_rules! hook_kinds {
    ($(
        $(#[$doc:meta])*
        trait $name:ident $(: $super:path)? {$(
            $(#[$method_doc:meta])*
            fn $method:ident $(<$life:lifetime>)? ($first:ident $(: $first_ty:ty)? $(, $rest:ident: $rest_ty:ty)*)
                $(-> $returns:ty)? $($default:block)? $(;)?
        )+}
        $(optional { $($optional:tt)* })?
        $(field { $owner:ident.$field:ident })?
        missing { message = $message:tt, label = $label:tt, note = $note:tt, }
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
                match self {$(
                    Self::$name => &[$(concat!(
                        "fn ", stringify!($method), $("<", stringify!($life), ">",)?
                        "(", stringify!($first), $(": ", stringify!($first_ty),)?
                        $(", ", stringify!($rest), ": ", stringify!($rest_ty),)* ")",
                        $(" -> ", stringify!($returns),)?
                    )),+],
                )*}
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
                assert_eq!(label, format!("no `impl {} for {{Self}}`", kind.name()));
                assert_eq!(note, format!("implement `{}`", kind.methods().join("` and `")));
            }
        }
    };
}

crate::hook_traits!(hook_kinds);
