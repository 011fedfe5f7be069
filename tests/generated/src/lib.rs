//! Dialects that the tests need in a crate other than their own.

/// Valid definitions that are easy to get wrong. Being here, their descriptions pass through rustdoc.
pub mod awkward {
    odsgen_macros::include_ops!("awkward.td");
}

/// The types, attributes, enums and interfaces that another crate's dialect builds on.
pub mod units {
    use odsgen_ir::prelude::*;

    odsgen_macros::include_ops!("units.td");

    impl Measured for LengthType {
        fn dimensions(self, ctx: &Context) -> i32 {
            self.power(ctx)
        }
    }
}
