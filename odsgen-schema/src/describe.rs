//! Shows a value one level at a time, so that it can be written out.

use std::sync::Arc;

use crate::{
    Code, ConstraintId, DefName, DialectHooks, EnumDef, Flags, FormatId, FunctionId, InterfaceUse, OpHooks,
    SharedId,
};

/// A value of the schema, as the compiler holds it.
pub trait Describe {
    /// Calls `view` once, with the outermost level of the value.
    fn describe(&self, view: &mut dyn FnMut(Shape<'_>));
}

/// The outermost level of a value.
pub enum Shape<'a> {
    /// A variant: the name of its enum, its own, and its fields.
    Variant(&'static str, &'static str, &'a [&'a dyn Describe]),
    /// A struct: its name, and all its fields.
    Struct(&'static str, &'a [(&'static str, &'a dyn Describe)]),
    /// A struct that is mostly blank: its name, and its fields, with `None` for those at their defaults.
    Sparse(&'static str, &'a [(&'static str, Option<&'a dyn Describe>)]),
    /// A list.
    List(&'a mut dyn Iterator<Item = &'a dyn Describe>),
    /// An array of fixed length.
    Array(&'a mut dyn Iterator<Item = &'a dyn Describe>),
    /// One child, behind a reference.
    Ref(&'a dyn Describe),
    /// A tuple of two.
    Pair(&'a dyn Describe, &'a dyn Describe),
    /// An `Option`.
    Option(Option<&'a dyn Describe>),
    /// A string.
    Text(&'a str),
    /// A truth value.
    Bool(bool),
    /// An integer of any type.
    Int(i128),
    /// A set of traits.
    Flags(Flags),
    /// A reference to a constraint.
    Constraint(ConstraintId),
    /// A reference to a predicate.
    Shared(SharedId),
    /// A reference to a format.
    Format(FormatId),
    /// A reference to a scalar function.
    ScalarFunction(FunctionId),
    /// A reference to an enum.
    Enum(&'a EnumDef),
    /// A reference to a type or attribute.
    Def(&'a DefName),
    /// An interface.
    Interface(&'a InterfaceUse),
    /// The hooks of an op.
    OpHooks(&'a OpHooks),
    /// The hooks of a dialect.
    DialectHooks(&'a DialectHooks),
    /// Code.
    Code(Code),
}

macro_rules! shapes {
    ($([$($generics:tt)*] $ty:ty => |$it:ident| $shape:expr;)*) => {$(
        impl<$($generics)*> Describe for $ty {
            fn describe(&self, view: &mut dyn FnMut(Shape<'_>)) {
                let $it = self;
                view($shape)
            }
        }
    )*};
}

shapes! {
    [T: Describe] Vec<T> => |it| Shape::List(&mut it.iter().map(erased));
    [T: Describe, const N: usize] [T; N] => |it| Shape::Array(&mut it.iter().map(erased));
    [T: Describe] Box<T> => |it| Shape::Ref(&**it);
    [A: Describe, B: Describe] (A, B) => |it| Shape::Pair(&it.0, &it.1);
    [T: Describe] Option<T> => |it| Shape::Option(it.as_ref().map(erased));
    [] String => |it| Shape::Text(it);
    [] bool => |it| Shape::Bool(*it);
    [] i32 => |it| Shape::Int((*it).into());
    [] i64 => |it| Shape::Int((*it).into());
    [] u32 => |it| Shape::Int((*it).into());
    [] u64 => |it| Shape::Int((*it).into());
    [] usize => |it| Shape::Int(*it as i128);
    [] Flags => |it| Shape::Flags(*it);
    [] ConstraintId => |it| Shape::Constraint(*it);
    [] SharedId => |it| Shape::Shared(*it);
    [] FormatId => |it| Shape::Format(*it);
    [] FunctionId => |it| Shape::ScalarFunction(*it);
    [] Arc<EnumDef> => |it| Shape::Enum(it);
    [] DefName => |it| Shape::Def(it);
    [] InterfaceUse => |it| Shape::Interface(it);
    [] OpHooks => |it| Shape::OpHooks(it);
    [] DialectHooks => |it| Shape::DialectHooks(it);
    [] Code => |it| Shape::Code(*it);
}

fn erased(value: &impl Describe) -> &dyn Describe {
    value
}

/// The value of a field, unless it is blank.
pub(crate) fn unless_blank<T: Describe + Default + PartialEq>(value: &T) -> Option<&dyn Describe> {
    (*value != T::default()).then_some(value)
}
