//! How descriptors reach hand-written code.
//!
//! A hook is a trait, such as `Verify`, that the user implements for a generated type. Generated code
//! names it as `VerifyHook::<T>::required()`, which does not compile without the impl, or as
//! `VerifyHook::<T>::OPTIONAL`, which is then `None`: an inherent constant whose bound fails gives
//! way to the constant of [`Absent`].

/// Supplies `None` for an optional hook that is not implemented.
pub trait Absent {
    /// What the descriptor holds when the hook is there.
    type Hook;
    /// The hook, where no inherent constant shadows this.
    const OPTIONAL: Option<Self::Hook> = None;
}

/// Declares the probe of a hook trait. It is named after the trait, and exported from [`crate::ods`].
///
/// `hook!(VerifyHook<T: Verify>: fn(Op, &Context) -> Result<()> = |op, ctx| T::wrap(op).verify(ctx))`
macro_rules! hook {
    ($probe:ident<$t:ident: $bound:path>: $ty:ty = $value:expr) => {
        #[doc(hidden)]
        pub struct $probe<$t>(::core::marker::PhantomData<$t>);

        impl<$t> $crate::__private::Absent for $probe<$t> {
            type Hook = $ty;
        }

        impl<$t: $bound> $probe<$t> {
            #[doc(hidden)]
            pub const OPTIONAL: Option<$ty> = Some($value);
        }

        impl<$t> $probe<$t> {
            // The bound is on the function, so that rustc shows the trait's own message.
            #[doc(hidden)]
            pub const fn required() -> Option<$ty>
            where
                $t: $bound,
            {
                Self::OPTIONAL
            }
        }
    };
}
pub(crate) use hook;
