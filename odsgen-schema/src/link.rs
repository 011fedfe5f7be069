//! Makes a runtime's static of a value, with no code in it.

use std::sync::Arc;

use crate::{
    Blank, Code, Constraint, ConstraintId, DefName, DialectHooks, EnumDef, Expr, Flags, FormatId, FunctionId,
    InterfaceUse, OpFormat, OpHooks, Owned, Runtime, ScalarFunction, SharedId, Static,
};

/// A value of the compiler whose counterpart in the runtime `R` is a `To`.
pub trait Link<R: Runtime, To> {
    /// The counterpart. Its memory is never freed.
    fn link(&self, linker: &mut dyn Linker<R>) -> To;
}

/// Resolves the references in a value.
pub trait Linker<R: Runtime> {
    /// A constraint.
    fn constraint(&mut self, id: ConstraintId) -> &'static Constraint<Static<R>>;
    /// A shared predicate.
    fn shared(&mut self, id: SharedId) -> &'static Expr<Static<R>>;
    /// A format.
    fn format(&mut self, id: FormatId) -> &'static OpFormat<Static<R>>;
    /// A scalar function.
    fn scalar_function(&mut self, id: FunctionId) -> &'static ScalarFunction<Static<R>>;
    /// An enum.
    fn enumeration(&mut self, def: &EnumDef<Owned>) -> &'static EnumDef<Static<R>>;
    /// A type or attribute.
    fn def(&mut self, name: &DefName) -> R::Def;
    /// An interface.
    fn interface(&mut self, interface: &InterfaceUse) -> R::Interface;
}

macro_rules! links {
    ($([$($generics:tt)*] $from:ty => $to:ty: |$it:pat_param, $linker:pat_param| $value:expr;)*) => {$(
        impl<R: Runtime, $($generics)*> Link<R, $to> for $from {
            fn link(&self, $linker: &mut dyn Linker<R>) -> $to {
                let $it = self;
                $value
            }
        }
    )*};
}

links! {
    [T: Link<R, U>, U] Vec<T> => &'static [U]: |it, linker| it.iter().map(|it| it.link(linker)).collect::<Vec<_>>().leak();
    [T: Link<R, U>, U, const N: usize] [T; N] => [U; N]: |it, linker| it.each_ref().map(|it| it.link(linker));
    [T: Link<R, U>, U] Box<T> => &'static U: |it, linker| Box::leak(Box::new((**it).link(linker)));
    [A: Link<R, C>, B: Link<R, D>, C, D] (A, B) => (C, D): |(a, b), linker| (a.link(linker), b.link(linker));
    [T: Link<R, U>, U] Option<T> => Option<U>: |it, linker| it.as_ref().map(|it| it.link(linker));
    [] String => &'static str: |it, _| it.clone().leak();
    [] bool => bool: |it, _| *it;
    [] i32 => i32: |it, _| *it;
    [] i64 => i64: |it, _| *it;
    [] u32 => u32: |it, _| *it;
    [] u64 => u64: |it, _| *it;
    [] usize => usize: |it, _| *it;
    [] Flags => Flags: |it, _| *it;
    [] ConstraintId => &'static Constraint<Static<R>>: |it, linker| linker.constraint(*it);
    [] SharedId => &'static Expr<Static<R>>: |it, linker| linker.shared(*it);
    [] FormatId => &'static OpFormat<Static<R>>: |it, linker| linker.format(*it);
    [] FunctionId => &'static ScalarFunction<Static<R>>: |it, linker| linker.scalar_function(*it);
    [] Arc<EnumDef<Owned>> => &'static EnumDef<Static<R>>: |it, linker| linker.enumeration(it);
    [] DefName => R::Def: |it, linker| linker.def(it);
    [] InterfaceUse => R::Interface: |it, linker| linker.interface(it);
    [] OpHooks => R::OpHooks: |_, _| Blank::BLANK;
    [] DialectHooks => R::DialectHooks: |_, _| Blank::BLANK;
    [T] Code => Option<T>: |_, _| None;
}
