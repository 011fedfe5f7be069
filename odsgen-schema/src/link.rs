//! Makes a runtime's static of a value, with no code in it.

use crate::{Code, Flags};

/// A value of the compiler whose counterpart in a runtime is a `To`. The linker `L` resolves its references.
pub trait Link<L, To> {
    /// The counterpart. Its memory is never freed.
    fn link(&self, linker: &mut L) -> To;
}

macro_rules! links {
    ($([$($generics:tt)*] $from:ty => $to:ty: |$it:pat_param, $linker:pat_param| $value:expr;)*) => {$(
        impl<L, $($generics)*> Link<L, $to> for $from {
            fn link(&self, $linker: &mut L) -> $to {
                let $it = self;
                $value
            }
        }
    )*};
}

links! {
    [T: Link<L, U>, U] Vec<T> => &'static [U]: |it, linker| it.iter().map(|it| it.link(linker)).collect::<Vec<_>>().leak();
    [T: Link<L, U>, U, const N: usize] [T; N] => [U; N]: |it, linker| it.each_ref().map(|it| it.link(linker));
    [T: Link<L, U>, U] Box<T> => &'static U: |it, linker| Box::leak(Box::new((**it).link(linker)));
    [A: Link<L, C>, B: Link<L, D>, C, D] (A, B) => (C, D): |(a, b), linker| (a.link(linker), b.link(linker));
    [T: Link<L, U>, U] Option<T> => Option<U>: |it, linker| it.as_ref().map(|it| it.link(linker));
    [] String => &'static str: |it, _| it.clone().leak();
    [] bool => bool: |it, _| *it;
    [] i32 => i32: |it, _| *it;
    [] i64 => i64: |it, _| *it;
    [] u32 => u32: |it, _| *it;
    [] u64 => u64: |it, _| *it;
    [] usize => usize: |it, _| *it;
    [] Flags => Flags: |it, _| *it;
    [T] Code => Option<T>: |_, _| None;
}
