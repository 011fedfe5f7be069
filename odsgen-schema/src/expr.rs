//! Predicates, type builders and default values: what the C++ in definitions is translated to.

use crate::{Class, Code, CommonType, Func, Index, Sort, host};

hosted! {
    expr_types:

    hosted_enums! {
        /// An expression of a definition.
        pub enum Expr {
            /// No value.
            Null,
            /// A truth value.
            Bool(value: bool),
            /// An integer or an enum.
            Int(value: i64),
            /// The bits of an `f64`.
            Float(bits: u64),
            /// A string.
            Str(text: host::Text),
            /// A type that every context has.
            Type(ty: CommonType),
            /// A list of values.
            List(items: host::List<Expr>),
            /// What the expression is about: `$_self`.
            Subject,
            /// The variable of the innermost binding, or of the one this many further out.
            Variable(index: usize),
            /// The op being verified.
            Op,
            /// An operand group of the op: a value, null, or a list if it is variadic.
            Operand(index: usize),
            /// A result group of the op, likewise.
            Result(index: usize),
            /// The attribute in a slot of the op, or null.
            Slot(index: usize),
            /// A region of the op, or the list of its variadic ones.
            Region(index: usize),
            /// A successor of the op, or the list of its variadic ones.
            Successor(index: usize),
            /// Whether the subject is one of these types.
            Among(types: host::List<CommonType>),
            /// Whether the subject is of a class.
            Is(class: Class),
            /// The subject, which must be of a class.
            As(class: Class),
            /// Whether all hold.
            All(items: host::List<Expr>),
            /// Whether any holds.
            Any(items: host::List<Expr>),
            /// Whether it does not hold.
            Not(operand: host::Ref<Expr>),
            /// A condition, and the values for when it holds and when it does not.
            If(parts: host::Ref<[Expr; 3]>),
            /// The second, with the first as its subject.
            With(parts: host::Ref<[Expr; 2]>),
            /// The second, with the first bound to a variable.
            Let(parts: host::Ref<[Expr; 2]>),
            /// Whether the second holds with each element of the first bound to a variable.
            Each(parts: host::Ref<[Expr; 2]>),
            /// The list of the second's values with each element of the first bound to a variable.
            Map(parts: host::Ref<[Expr; 2]>),
            /// A builtin function.
            Call(func: Func, arguments: host::List<Expr>),
            /// A generated type or attribute with these parameters.
            Get(sort: Sort, def: host::Def, arguments: host::List<Expr>),
            /// An array of affine maps with this many dimensions, whose results name no attribute.
            AffineMaps(dims: usize, maps: host::List<host::List<Index>>),
            /// A function that the user wrote; its value is unknown if they did not.
            Hook(function: host::Function, arguments: host::List<Expr>),
            /// A value that Rust in the definition makes; it is unknown where that Rust was not compiled.
            Rust(make: host::Value),
            /// An expression that others use too.
            Shared(expr: host::Shared),
        }
    }

    hosted_structs! {
        /// What a type, attribute, property, region, successor or op must be.
        pub struct Constraint {
            /// The requirement in words.
            pub summary: host::Text,
            /// The requirement on the [`Expr::Subject`].
            // Behind a reference, since rustc would walk the type of an `Expr` at each use of a constraint.
            pub predicate: host::Ref<Expr>,
        }
    }

    hosted_impls! {
        impl Expr {
            /// The expressions directly inside this one.
            pub fn children(&self) -> &[Self] {
                match self {
                    Self::List(items) | Self::All(items) | Self::Any(items) => items,
                    Self::Call(_, arguments) | Self::Get(_, _, arguments) | Self::Hook(_, arguments) => arguments,
                    Self::Not(operand) => std::slice::from_ref(operand),
                    Self::If(parts) => &parts[..],
                    Self::With(parts) | Self::Let(parts) | Self::Each(parts) | Self::Map(parts) => &parts[..],
                    Self::Null
                    | Self::Bool(_)
                    | Self::Int(_)
                    | Self::Float(_)
                    | Self::Str(_)
                    | Self::Type(_)
                    | Self::Subject
                    | Self::Variable(_)
                    | Self::Op
                    | Self::Operand(_)
                    | Self::Result(_)
                    | Self::Slot(_)
                    | Self::Region(_)
                    | Self::Successor(_)
                    | Self::Among(_)
                    | Self::Is(_)
                    | Self::As(_)
                    | Self::AffineMaps(..)
                    | Self::Rust(_)
                    | Self::Shared(_) => &[],
                }
            }
        }
    }
}

impl Expr {
    /// Whether it calls a function that the user writes.
    pub fn calls_hook(&self) -> bool {
        match self {
            Self::Hook(Code::Hook(_), _) => true,
            Self::Shared(shared) => shared.calls_hook,
            _ => self.children().iter().any(Self::calls_hook),
        }
    }
}
