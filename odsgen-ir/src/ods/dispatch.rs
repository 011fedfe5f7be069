//! How a descriptor lists its interfaces, and how they are found in it.

use std::any::Any;
use std::marker::PhantomData;

use odsgen_schema::{Answer, InterfaceMethod};

use super::{Handle, OpDef, OpHandle};
use crate::{Attr, AttrKind, Context, Op, OpName, Result, Type, TypeKind};

/// The handle of an interface, as [`interface!`](crate::interface) declares it.
pub trait Interface: Handle {
    /// One function pointer for each method.
    #[doc(hidden)]
    type Table: Any + Sync;
    /// The qualified C++ class, without leading colons.
    const NAME: &'static str;
    #[doc(hidden)]
    const CHECK: Check = Check::None;
}

/// Holds for the handle of an interface when `T` implements its trait.
#[doc(hidden)]
pub trait Provides<T>: Interface {
    const TABLE: &'static Self::Table;
}

/// Holds for a handle whose definition lists the interface `I`, which errors call `Name`. The interface's trait
/// requires it, since only a listed interface is in the descriptor.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not leave the interface `{Name}` to an impl, so this one would never be called",
    label = "no definition asks for this impl",
    note = "add the interface to the traits of its definition, in place of any trait that answers it, as `Pure` does",
    note = "for another crate's op, write `odsgen_ir::attachable!({I}, {Self});` and call `Context::attach_interface`"
)]
pub trait ListsInterface<I, Name = I> {}

/// What an interface verifies of its ops, and when.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Check {
    None,
    Op(fn(Op, &Context) -> Result<()>),
    Regions(fn(Op, &Context) -> Result<()>),
}

// Named as the keys of `interface!`.
impl Check {
    pub const fn verify(check: fn(Op, &Context) -> Result<()>) -> Self {
        Self::Op(check)
    }

    pub const fn verify_regions(check: fn(Op, &Context) -> Result<()>) -> Self {
        Self::Regions(check)
    }
}

/// An interface that an op, type or attribute declares, with its methods if Rust has them.
#[derive(Clone, Copy)]
pub struct InterfaceImpl {
    name: &'static str,
    table: Option<&'static (dyn Any + Sync)>,
    check: Check,
    /// What the methods of a loaded op give.
    answers: &'static [(InterfaceMethod, Answer)],
}

impl InterfaceImpl {
    /// An interface that is declared, but has no methods here.
    pub const fn named(name: &'static str) -> Self {
        Self { name, table: None, check: Check::None, answers: &[] }
    }

    /// The interface with the handle `I`, as `T` implements it.
    pub const fn of<I: Provides<T>, T>() -> Self {
        Self { name: I::NAME, table: Some(I::TABLE), check: I::CHECK, answers: &[] }
    }

    /// This, if it has methods. Otherwise the static that holds it does not compile, and rustc shows `message`.
    /// The attribute that words a trait's errors would not do: `no_implicit_prelude` hides it.
    #[doc(hidden)]
    #[track_caller]
    pub const fn required(self, message: &str) -> Self {
        assert!(self.table.is_some(), "{}", message);
        self
    }

    /// This, under the name of the interface that a stand-in was for.
    #[doc(hidden)]
    pub const fn called(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Whether Rust has its methods.
    pub const fn has_methods(&self) -> bool {
        self.table.is_some()
    }

    pub(crate) fn with_answers(self, answers: &'static [(InterfaceMethod, Answer)]) -> Self {
        Self { answers, ..self }
    }

    pub(crate) fn answers(&self) -> &'static [(InterfaceMethod, Answer)] {
        self.answers
    }

    pub(crate) fn check(&self) -> Check {
        self.check
    }

    /// The qualified C++ class of the interface, without leading colons.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

/// `InterfaceProbe::<I, T>::IMPL` has the methods of `T` if it implements the interface, and else the name alone:
/// an inherent constant whose bound fails gives way to that of [`Unimplemented`].
#[doc(hidden)]
pub struct InterfaceProbe<I, T>(PhantomData<(I, T)>);

impl<I: Provides<T>, T> InterfaceProbe<I, T> {
    pub const IMPL: InterfaceImpl = InterfaceImpl::of::<I, T>();
}

#[doc(hidden)]
pub trait Unimplemented {
    const IMPL: InterfaceImpl;
}

impl<I: Interface, T> Unimplemented for InterfaceProbe<I, T> {
    const IMPL: InterfaceImpl = InterfaceImpl::named(I::NAME);
}

#[doc(hidden)]
#[inline]
pub fn table<T: Any>(interfaces: &[InterfaceImpl], name: &str) -> Option<&'static T> {
    // The length of the name rules out most, without a virtual call.
    let mut candidates = interfaces.iter().filter(|it| it.name.len() == name.len());
    candidates.find_map(|it| (it.table? as &dyn Any).downcast_ref())
}

/// Whether an interface is listed. As in C++, its name may lack the outer namespaces.
pub(crate) fn declares(interfaces: &[InterfaceImpl], cpp_name: &str) -> bool {
    let wanted = cpp_name.strip_prefix("::").unwrap_or(cpp_name);
    let is_scope = |outer: &str| outer.is_empty() || outer.ends_with("::");
    interfaces.iter().any(|it| it.name.strip_suffix(wanted).is_some_and(is_scope))
}

/// Runs the checks of an op's interfaces that come before those of its nested ops.
pub(crate) fn verify(op: Op, ctx: &Context) -> Result<()> {
    op.interfaces(ctx)
        .iter()
        .try_for_each(|it| if let Check::Op(check) = it.check { check(op, ctx) } else { Ok(()) })
}

/// Runs the checks of an op's interfaces that rely on its nested ops being valid.
pub(crate) fn verify_regions(op: Op, ctx: &Context) -> Result<()> {
    let mut interfaces = op.interfaces(ctx).iter();
    interfaces.try_for_each(|it| if let Check::Regions(check) = it.check { check(op, ctx) } else { Ok(()) })
}

impl Context {
    /// Gives the op `T` an interface that its definition does not declare, as in
    /// `ctx.attach_interface::<DynCost, AddIOp>()`. It takes the place of any earlier impl for that op.
    pub fn attach_interface<I: Provides<T, Base = Op>, T: OpHandle>(&mut self) {
        let all =
            self.attached.entry(OpName::Registered(T::DEF)).or_insert_with(|| T::DEF.interfaces.to_vec());
        all.insert(0, InterfaceImpl::of::<I, T>());
        let mut is_first = true;
        all.retain(|it| table::<I::Table>(&[*it], I::NAME).is_none() || std::mem::take(&mut is_first));
        self.signatures = Default::default();
    }

    #[inline]
    fn interfaces_of(&self, def: &'static OpDef) -> &[InterfaceImpl] {
        if self.attached.is_empty() {
            return def.interfaces;
        }
        self.attached.get(&OpName::Registered(def)).map_or(def.interfaces, |all| all)
    }
}

/// An op, a type or an attribute.
pub trait Declares {
    /// The interfaces that its definition declares.
    fn interfaces(self, ctx: &Context) -> &[InterfaceImpl];
}

macro_rules! implementors {
    ($($base:ty: |$it:ident, $ctx:ident| $interfaces:expr;)*) => {$(
        impl Declares for $base {
            #[inline]
            fn interfaces(self, $ctx: &Context) -> &[InterfaceImpl] {
                let $it = self;
                $interfaces
            }
        }

        impl $base {
            /// Whether its definition declares the interface of this C++ class, with or without Rust methods.
            pub fn implements(self, ctx: &Context, cpp_name: &str) -> bool {
                declares(self.interfaces(ctx), cpp_name)
            }
        }

        // The root of every chain of interface handles.
        impl Handle for $base {
            type Base = Self;
            #[inline]
            fn cast_from(_: &Context, base: Self) -> Option<Self> {
                Some(base)
            }
            #[inline]
            fn base(self) -> Self {
                self
            }
        }
    )*};
}

implementors! {
    Op: |op, ctx| op.def(ctx).map_or(&[], |def| ctx.interfaces_of(def));
    Type: |ty, ctx| if let TypeKind::Dialect(it) = ty.kind(ctx) { it.def.interfaces } else { &[] };
    Attr: |attr, ctx| if let AttrKind::Dialect(it) = attr.kind(ctx) { it.def.interfaces } else { &[] };
}
