//! The declarative syntax of an op, as steps that one interpreter both parses and prints by.

use crate::{Deduction, Part, Storage, host};

hosted! {
    op_format_types:

    sparse_structs! {
        /// A checked `assemblyFormat`.
        pub struct OpFormat {
            /// The syntax after the op's name.
            pub steps: host::List<Step>,
            /// How the types that are not written are found. Each depends only on written and earlier ones.
            pub deductions: host::List<(Part, Deduction)>,
            /// The slots that `prop-dict` shows, or else `attr-dict`, sorted by name.
            pub listed: host::List<usize>,
            /// The directives that [`Step::Custom`] refers to.
            pub directives: host::List<FormatDirective>,
            /// Whether the result types come from the `InferResultTypes` hook.
            pub infers_results: bool,
            /// Whether it has `prop-dict`.
            pub has_prop_dict: bool,
            /// Whether anything in it may wait for a hook or for another dialect. If not, it can always be used.
            pub has_hooks: bool,
        }

        /// Steps that are printed if any of the anchors is present.
        pub struct Clause {
            /// The pieces of the op that decide.
            pub anchors: host::List<Item>,
            /// The syntax.
            pub steps: host::List<Step>,
            /// What stands in its place when it is absent.
            pub otherwise: host::List<Step>,
            /// Whether it is instead printed when its anchors are all absent.
            pub inverted: bool,
            /// Whether its first literal may also be the start of what comes in its place.
            pub ambiguous: bool,
        }
    }

    hosted_enums! {
        /// One step of parsing or printing.
        // A tag of its own is quicker to dispatch on than one folded into that of an `Item`.
        #[repr(u8)]
        pub enum Step {
            /// Prints a space.
            Space,
            /// Prints a line break.
            Newline,
            /// A keyword or punctuation.
            Token(text: host::Text),
            /// A piece of the op. An attribute of known kind has its short form.
            Plain(item: Item),
            /// The attribute in this slot, in full.
            Qualified(slot: usize),
            /// The type of one operand or result, without the name of its definition.
            Stripped(item: Item, storage: host::Ref<Storage>),
            /// A step that is skipped unless the text starts with it.
            Maybe(step: host::Ref<Step>),
            /// The types of an operand group that is already parsed, and no more of them than it has operands.
            Counted(group: usize),
            /// Two lists of types, as a function type.
            Signature(inputs: Item, results: Item),
            /// Sets the unit attribute or property in this slot, and prints nothing.
            Flag(slot: usize),
            /// The position of a custom directive among the format's, and its arguments.
            Custom(directive: usize, arguments: host::List<Argument>),
            /// An optional group.
            Group(clause: host::Ref<Clause>),
            /// Clauses in any order, each with a literal at its start.
            Oilist(clauses: host::List<Clause>),
            /// All that follows may be absent, and what comes first could be mistaken for the next op.
            MayEnd,
        }

        /// An argument of a custom directive.
        pub enum Argument {
            /// What the directive parses.
            Bind(item: Item),
            /// What was parsed before.
            Ref(item: Item),
            /// A string of the format.
            Text(text: host::Text),
        }

        /// Where a custom directive is implemented.
        pub enum FormatDirective {
            /// In the runtime.
            Builtin(directive: BuiltinDirective),
            /// In the `CustomDirective` hook of this name.
            Hook(name: host::Text, code: host::Directive),
        }
    }

    hosted_impls! {
        impl Step {
            /// Whether it reads nothing.
            #[inline]
            pub fn takes_no_text(&self) -> bool {
                matches!(self, Self::Space | Self::Newline | Self::MayEnd | Self::Flag(_))
            }

            /// Whether it writes a slot in the slot's own syntax.
            pub fn shows(&self, slot: usize) -> bool {
                match self {
                    Self::Plain(Item::Slot(shown)) | Self::Qualified(shown) => *shown == slot,
                    Self::Maybe(step) => step.shows(slot),
                    Self::Group(clause) => clause.shows(slot),
                    Self::Oilist(clauses) => clauses.iter().any(|clause| clause.shows(slot)),
                    #[rustfmt::skip]
                    Self::Space | Self::Newline | Self::Token(_) | Self::Plain(_) | Self::Stripped(..)
                    | Self::Counted(_) | Self::Signature(..) | Self::Flag(_) | Self::Custom(..)
                    | Self::MayEnd => false,
                }
            }
        }

        impl Clause {
            /// The steps from the first that takes any text.
            #[inline]
            pub fn opening(&self) -> &[Step] {
                &self.steps[self.steps.iter().take_while(|step| step.takes_no_text()).count()..]
            }

            fn shows(&self, slot: usize) -> bool {
                self.steps.iter().chain(&*self.otherwise).any(|step| step.shows(slot))
            }
        }
    }
}

plain! {
    /// A piece of an op that a format can name.
    pub enum Item {
        /// An operand group.
        Operand(index: usize),
        /// The types of an operand group.
        OperandType(index: usize),
        /// The types of a result group.
        ResultType(index: usize),
        /// An attribute or property.
        Slot(index: usize),
        /// A region group.
        Region(index: usize),
        /// A successor group.
        Successor(index: usize),
        /// `operands`
        Operands,
        /// `type(operands)`
        OperandTypes,
        /// `type(results)`
        ResultTypes,
        /// `regions`
        Regions,
        /// `successors`
        Successors,
        /// `attr-dict`
        AttrDict,
        /// `attr-dict-with-keyword`
        KeywordAttrDict,
        /// `prop-dict`
        PropDict,
    }

    /// A custom directive that MLIR gives to every dialect.
    pub enum BuiltinDirective {
        /// `custom<DynamicIndexList>`
        DynamicIndexList,
        /// `custom<DimensionList>`
        DimensionList,
        /// `custom<SymbolName>`
        SymbolName,
        /// `custom<SymbolVisibility>`
        SymbolVisibility,
        /// `custom<OptionalVisibilityKeyword>`
        OptionalVisibilityKeyword,
    }
}
