//! The macro that declares an interface.

/// Declares an interface: a trait for ops, types or attributes to implement, and a `Copy` handle that
/// reaches the trait from an untyped one.
///
/// ```
/// use odsgen_ir::{Context, Op, interface};
///
/// interface! {
///     /// An op whose cost is known.
///     pub trait Cost for Op {
///         /// How long it takes.
///         fn cycles(self, ctx: &Context) -> u32;
///         /// Whether it takes no time.
///         fn is_free(self, ctx: &Context) -> bool { self.cycles(ctx) == 0 }
///     }
///     pub struct DynCost(Op) = "toy::CostOpInterface";
/// }
///
/// fn cycles(ctx: &Context, op: Op) -> Option<u32> {
///     Some(op.cast::<DynCost>(ctx)?.cycles(ctx))
/// }
/// ```
///
/// - The handle dereferences to the type in its parentheses. For `pub trait Derived for Op: First, Second`
///   that is the handle of `First`.
/// - Only a definition that lists the interface can implement the trait. With `as Name` after the C++ class, the
///   error for any other calls the interface `Name`.
/// - Functions without `self` go in a `static { .. }` block after the trait.
/// - `verify = function;` or `verify_regions = function;` at the end adds a check to every op that implements
///   the trait. The function takes the handle and the context.
#[macro_export]
macro_rules! interface {
    (
        $(#[$meta:meta])*
        pub trait $name:ident for $base:ty $(: $($super:path),+)? {$(
            $(#[$method_meta:meta])*
            fn $method:ident $(<$($life:lifetime),+>)? ($this:ident $(, $arg:ident: $ty:ty)* $(,)?)
                $(-> $returns:ty)? $($default:block)? $(;)?
        )*}
        $(static {$(
            $(#[$function_meta:meta])*
            fn $function:ident $(<$($function_life:lifetime),+>)? ($($input:ident: $input_ty:ty),* $(,)?)
                $(-> $output:ty)? $($function_default:block)? $(;)?
        )*})?
        pub struct $handle:ident($parent:ty) = $cpp_name:literal $(as $record:ident)?;
        $($stage:ident = $check:expr;)?
    ) => {
        $(#[$meta])*
        #[allow(unused_variables)]
        pub trait $name:
            $crate::__private::Concrete<Base = $base>
            + $crate::__private::ListsInterface<$handle $(, $record)?>
            $($(+ $super)+)?
        {
            $($crate::interface! {
                @method [$(#[$method_meta])* fn $method $(<$($life),+>)? ($this $(, $arg: $ty)*) $(-> $returns)?]
                $($default)?
            })*
            $($($crate::interface! {
                @method [
                    $(#[$function_meta])*
                    fn $function $(<$($function_life),+>)? ($($input: $input_ty),*) $(-> $output)?
                ]
                $($function_default)?
            })*)?
        }

        $(#[doc(hidden)] pub struct $record;)?

        #[doc = concat!("Anything that implements [`", stringify!($name), "`]. `cast` gives one.")]
        #[derive(Clone, Copy)]
        pub struct $handle {
            parent: $parent,
            table: &'static <$handle as $crate::__private::Interface>::Table,
        }

        const _: () = {
            #[allow(clippy::type_complexity)]
            pub struct __Table {
                $($method: $(for<$($life),+>)? fn($base $(, $ty)*) $(-> $returns)?,)*
                $($($function: $(for<$($function_life),+>)? fn($($input_ty),*) $(-> $output)?,)*)?
            }

            impl $crate::__private::Interface for $handle {
                type Table = __Table;
                const NAME: &'static str = $cpp_name;
                $(const CHECK: $crate::__private::Check = $crate::__private::Check::$stage(|op, ctx| {
                    op.cast::<Self>(ctx).map_or(::core::result::Result::Ok(()), |it| $check(it, ctx))
                });)?
            }

            impl<__T: $name> $crate::__private::Provides<__T> for $handle {
                const TABLE: &'static __Table = &__Table {
                    $($method: |base $(, $arg)*| {
                        <__T as $name>::$method(<__T as $crate::__private::Concrete>::wrap(base) $(, $arg)*)
                    },)*
                    $($($function: <__T as $name>::$function,)*)?
                };
            }

            impl $crate::__private::Handle for $handle {
                type Base = $base;
                #[inline]
                fn cast_from(ctx: &$crate::Context, base: $base) -> ::core::option::Option<Self> {
                    let table = $crate::__private::table($crate::__private::Declares::interfaces(base, ctx), $cpp_name)?;
                    let parent = <$parent as $crate::__private::Handle>::cast_from(ctx, base)?;
                    ::core::option::Option::Some(Self { parent, table })
                }
                #[inline]
                fn base(self) -> $base {
                    $crate::__private::Handle::base(self.parent)
                }
            }

            $crate::__private::identity!($handle);

            impl ::core::convert::From<$handle> for $base {
                #[inline]
                fn from(handle: $handle) -> Self {
                    $crate::__private::Handle::base(handle)
                }
            }

            impl ::core::ops::Deref for $handle {
                type Target = $parent;
                #[inline]
                fn deref(&self) -> &$parent {
                    &self.parent
                }
            }

            impl $handle {
                $(
                    $(#[$method_meta])*
                    #[inline]
                    pub fn $method $(<$($life),+>)? (self $(, $arg: $ty)*) $(-> $returns)? {
                        (self.table.$method)($crate::__private::Handle::base(self) $(, $arg)*)
                    }
                )*
                $($(
                    $(#[$function_meta])*
                    #[inline]
                    pub fn $function $(<$($function_life),+>)? (self $(, $input: $input_ty)*) $(-> $output)? {
                        (self.table.$function)($($input),*)
                    }
                )*)?
            }
        };
    };
    (@method [$($signature:tt)*]) => { $($signature)*; };
    (@method [$($signature:tt)*] $body:block) => { $($signature)* $body };
}

/// Allows an impl of an interface for an op whose definition does not list it: `attachable!(DynCost, MulIOp);`.
///
/// The impl is called once [`Context::attach_interface`](crate::Context::attach_interface) has attached it.
#[macro_export]
macro_rules! attachable {
    ($interface:ty, $op:ty) => {
        impl<__N> $crate::__private::ListsInterface<$interface, __N> for $op {}
    };
}
