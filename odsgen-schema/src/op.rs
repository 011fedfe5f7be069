//! Ops.

use crate::{Comprehension, Expr, Flags, ListedEffect, Storage, Trait, host};

hosted! {
    op_types:

    sparse_structs! {
        /// Everything that a definition says about one op.
        pub struct OpDef {
            /// The name with its dialect, such as `arith.addi`.
            pub name: host::Text,
            /// The qualified C++ class, by which predicates and traits of other dialects name this op.
            pub cpp_name: host::Text,
            /// The op's position in its dialect.
            pub index: usize,
            /// The operand groups.
            pub operands: host::List<Group>,
            /// The result groups.
            pub results: host::List<Group>,
            /// The inherent attributes and properties, one for each slot of the op.
            pub attributes: host::List<Slot>,
            /// The slots whose accessors convert what is stored.
            pub conversions: host::List<(usize, Conversion)>,
            /// The slots that earlier versions of the op lack, in the order in which they were added.
            pub later_slots: host::List<usize>,
            /// The properties that bytecode holds in the form of their attribute.
            pub attr_encoded_slots: host::List<usize>,
            /// The regions. Only the last may be variadic.
            pub regions: host::List<Group>,
            /// The successors. Only the last may be variadic.
            pub successors: host::List<Group>,
            /// How operands divide among their groups.
            pub operand_sizing: Sizing,
            /// How results divide among their groups.
            pub result_sizing: Sizing,
            /// How builders find the type of each result group; empty if they are told, or ask the hook.
            pub deductions: host::List<Deduction>,
            /// The traits that are a yes or a no.
            pub flags: Flags,
            /// The other traits, in the order in which they are verified.
            pub traits: host::List<Trait>,
            /// What it does to memory, if the definition lists that.
            pub effects: Option<host::List<ListedEffect>>,
            /// The interfaces that the op implements.
            pub interfaces: host::List<host::Interface>,
            /// The dialect whose prefix ops in this op's regions may omit; empty for none.
            pub default_dialect: host::Text,
            /// The printed name of each result group; an empty one is numbered.
            pub result_names: host::List<host::Text>,
            /// The declarative syntax.
            pub format: Option<host::Format>,
            /// What the dialect's author wrote by hand.
            pub hooks: host::OpHooks,
            /// The mathematics of an op that a `.tc` file defines.
            pub comprehension: Option<host::Ref<Comprehension>>,
        }
    }

    hosted_structs! {
        /// A named run of operands, results, regions or successors.
        pub struct Group {
            /// The name in the definition; empty if it has none.
            pub name: host::Text,
            /// How many members it has.
            pub arity: Arity,
            /// What each member must be.
            pub constraint: host::Constraint,
        }

        /// An inherent attribute or a property.
        pub struct Slot {
            /// Its name in the definition and in the generic form.
            pub name: host::Text,
            /// How Rust values and bare text map to it.
            pub storage: host::Ref<Storage>,
            /// What it must be.
            pub constraint: host::Constraint,
            /// What happens when it is not given.
            pub presence: Presence,
            /// Whether it was declared as a property, which `attr-dict` never shows.
            pub is_property: bool,
        }

        /// How the accessors of a [`Slot`] get from its attribute to another value and back. Without an expression,
        /// that direction has what is stored.
        pub struct Conversion {
            /// How the other value is kept on its way.
            pub value: host::Ref<Storage>,
            /// `convertFromStorage`: the value for the attribute that is its subject.
            pub read: Option<host::Ref<Expr>>,
            /// `constBuilderCall`: the attribute for the value that its subject keeps.
            pub make: Option<host::Ref<Expr>>,
        }
    }

    hosted_enums! {
        /// What a [`Slot`] holds when nothing was given for it.
        pub enum Presence {
            /// It must be given.
            Required,
            /// It stays empty.
            Optional,
            /// The default is stored when the op is made.
            Filled(default: host::Ref<Expr>),
            /// It stays empty, and reads as the default.
            Implied(default: host::Ref<Expr>),
        }

        /// A way to know a type without being told it.
        pub enum Deduction {
            /// The constraint allows one type only, which this builds.
            Fixed(ty: host::Ref<Expr>),
            /// The type of another part: of its first value, or of the attribute in it.
            Same(from: Part),
            /// A function of the type of another part.
            Transform(from: Part, transform: host::Ref<Expr>),
            /// The element type of another part, once for each of its elements.
            Elements(from: Part),
        }
    }

    hosted_impls! {
        impl OpDef {
            /// The name of the op's dialect.
            pub fn dialect(&self) -> &str {
                self.name.split_once('.').map_or("", |(dialect, _)| dialect)
            }

            /// The position of the slot with this name.
            #[inline(always)]
            pub fn slot_index(&self, name: &str) -> Option<usize> {
                // Inlined, this compares a constant name without a call.
                self.attributes.iter().position(|slot| *name == *slot.name)
            }
        }
    }
}

plain! {
    /// How many members a [`Group`] has.
    pub enum Arity {
        /// Exactly one.
        One,
        /// None or one.
        Optional,
        /// Any number.
        Variadic,
        /// Any number of lists, whose lengths are in this slot.
        Nested(slot: usize),
    }

    /// How a flat list of values divides among groups.
    #[derive(Default)]
    pub enum Sizing {
        /// Groups that are not [`Arity::One`] have equal shares of what the others leave.
        #[default]
        Even,
        /// The sizes are an `array<i32>` in this slot.
        Slot(slot: usize),
    }

    /// An operand group, result group or slot of an op, by position.
    pub enum Part {
        /// An operand group.
        Operand(index: usize),
        /// A result group.
        Result(index: usize),
        /// A slot, whose type is that of the attribute in it.
        Attr(index: usize),
    }
}
