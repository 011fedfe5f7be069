//! The cases of enums and bit enums.

use crate::host;

hosted! {
    enum_types:

    hosted_structs! {
        /// The cases of an enum.
        pub struct EnumDef {
            /// Its qualified C++ name.
            pub cpp_name: host::Text,
            /// The bits of the integer that holds it.
            pub width: u32,
            /// The text and the value of each case. Of cases that share a value, the first is printed.
            pub cases: host::List<(host::Text, u64)>,
            /// What is printed between the cases of a bit enum; empty for any other.
            pub separator: host::Text,
            /// Whether a case of several bits is printed in place of those bits, rather than after them.
            pub prefers_groups: bool,
        }
    }

    hosted_impls! {
        impl EnumDef {
            /// The position in [`Self::cases`] of the first case with this value.
            #[inline]
            pub fn position(&self, value: u64) -> Option<usize> {
                self.cases.iter().position(|case| case.1 == value)
            }

            /// Its name without a namespace.
            pub fn name(&self) -> &str {
                self.cpp_name.rsplit("::").next().unwrap_or_default()
            }

            /// Whether its cases combine.
            pub fn is_bits(&self) -> bool {
                !self.separator.is_empty()
            }

            /// Whether this is a case, or for a bit enum a combination of cases.
            pub fn is_valid(&self, value: u64) -> bool {
                if self.is_bits() {
                    self.cases.iter().fold(value, |rest, case| rest & !case.1) == 0
                } else {
                    self.position(value).is_some()
                }
            }

            /// The value of one case.
            pub fn case(&self, text: &str) -> Option<u64> {
                self.cases.iter().find(|case| *case.0 == *text).map(|case| case.1)
            }
        }
    }
}
