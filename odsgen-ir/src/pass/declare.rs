//! The macro that declares a pass.

/// Declares a pass with options and statistics, as `Passes.td` does. It needs an `impl RunPass`.
///
/// ```
/// use odsgen_ir::prelude::*;
///
/// odsgen_ir::declare_pass! {
///     /// Counts large ops.
///     pub struct CountLarge("count-large", "Count the ops with many operands") on Anchor::Any;
///     options { limit: usize = 2, "limit", "The most operands of a small op"; }
///     statistics { found, "num-large", "Large ops"; }
/// }
///
/// impl RunPass for CountLarge {
///     fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
///         self.found.add(root.walk(ctx).filter(|op| op.operands(ctx).len() > self.limit).count());
///         Ok(())
///     }
/// }
/// assert_eq!(CountLarge::PASS.name, "count-large");
/// ```
///
/// `dialects [arith::register];` after the first line lists the dialects to register before it runs.
#[macro_export]
macro_rules! declare_pass {
    (
        $(#[$doc:meta])*
        $vis:vis struct $name:ident($argument:literal, $summary:literal) on $anchor:expr;
        $(dialects [$($dialect:path),* $(,)?];)?
        $(options {$($(#[$option_doc:meta])* $option:ident: $ty:ty = $default:expr, $flag:literal, $help:literal;)*})?
        $(statistics {$($(#[$statistic_doc:meta])* $statistic:ident, $label:literal, $about:literal;)*})?
        $(hook $hook:expr;)?
    ) => {
        $(#[$doc])*
        #[derive(Clone)]
        #[allow(missing_docs)]
        $vis struct $name {
            $($($(#[$option_doc])* pub $option: $ty,)*)?
            $($($(#[$statistic_doc])* pub $statistic: $crate::pass::Statistic,)*)?
        }

        #[allow(clippy::derivable_impls)]
        impl ::core::default::Default for $name {
            fn default() -> Self {
                Self { $($($option: $default,)*)? $($($statistic: ::core::default::Default::default(),)*)? }
            }
        }

        impl $name {
            /// This pass, for a tool to offer.
            pub const PASS: $crate::Pass = {
                static DEF: $crate::pass::PassDef = $crate::pass::PassDef {
                    type_name: ::core::stringify!($name),
                    anchor: $anchor,
                    options: &[$($($crate::pass::Field { name: $flag, help: $help }),*)?],
                    statistics: &[$($($crate::pass::Field { name: $label, help: $about }),*)?],
                    dialects: &[$($($dialect),*)?],
                    make: || ::std::boxed::Box::new(<$name as ::core::default::Default>::default()),
                };
                $crate::Pass {
                    name: $argument,
                    summary: $summary,
                    run: |root, ctx| $crate::pass::run_with_defaults(&DEF, root, ctx),
                    def: ::core::option::Option::Some(&DEF),
                }
            };
        }

        impl $crate::pass::DeclaredPass for $name {
            fn pass(&self) -> $crate::Pass {
                Self::PASS
            }
            fn options(&mut self) -> ::std::vec::Vec<&mut dyn $crate::pass::OptionField> {
                ::std::vec![$($(&mut self.$option),*)?]
            }
            fn statistics(&self) -> ::std::vec::Vec<&$crate::pass::Statistic> {
                ::std::vec![$($(&self.$statistic),*)?]
            }
            fn instance(&self) -> ::std::boxed::Box<dyn $crate::pass::DeclaredPass> {
                ::std::boxed::Box::new(::core::clone::Clone::clone(self))
            }
            fn execute(&self, op: $crate::Op, ctx: &mut $crate::Context) -> $crate::Result<()> {
                match $crate::declare_pass!(@hook $($hook)?) {
                    ::core::option::Option::Some(run) => run(self, op, ctx),
                    ::core::option::Option::None => $crate::pass::not_implemented(Self::PASS),
                }
            }
        }
    };
    (@hook) => { $crate::__private::RunPassHook::<Self>::required() };
    (@hook $hook:expr) => { $hook };
}
