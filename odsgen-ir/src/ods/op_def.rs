//! The static descriptors of dialects and ops: what generated code consists of.

use super::comprehension::Comprehension;
use super::{Constraint, Expr, Flags, OpFormat, OpHooks, ParametricDef, Storage, Trait};
use crate::interfaces::{self, InterfaceImpl};
use crate::rewrite::{Materializer, Patterns};
use crate::{Context, Op, OpParser, OpPrinter, OpState, Result, Value};

/// A dialect, or the part of one that a set of files defines.
pub struct DialectDef {
    /// The prefix of its ops, types and attributes.
    pub name: &'static str,
    /// Its ops.
    pub ops: &'static [&'static OpDef],
    /// Its types.
    pub types: &'static [&'static ParametricDef],
    /// Its attributes.
    pub attrs: &'static [&'static ParametricDef],
    /// Whether it may have types that only its C++ defines, which are then kept as text.
    pub keeps_unknown_types: bool,
    /// The same for attributes.
    pub keeps_unknown_attrs: bool,
    /// [`MaterializeConstant`](crate::hooks::MaterializeConstant).
    pub materialize_constant: Option<Materializer>,
    /// [`CanonicalPatterns`](crate::hooks::CanonicalPatterns).
    pub canonical_patterns: Option<fn(&mut Patterns)>,
    /// [`VerifyOpAttr`](super::VerifyOpAttr).
    pub verify_op_attr: Option<super::OpAttrCheck>,
    /// [`VerifyArgumentAttr`](super::VerifyArgumentAttr).
    pub verify_argument_attr: Option<super::SignatureAttrCheck>,
    /// [`VerifyResultAttr`](super::VerifyResultAttr).
    pub verify_result_attr: Option<super::SignatureAttrCheck>,
}

impl DialectDef {
    /// The base for struct update syntax.
    pub const EMPTY: Self = Self {
        name: "",
        ops: &[],
        types: &[],
        attrs: &[],
        keeps_unknown_types: false,
        keeps_unknown_attrs: false,
        materialize_constant: None,
        canonical_patterns: None,
        verify_op_attr: None,
        verify_argument_attr: None,
        verify_result_attr: None,
    };

    /// The position of the op's definition in [`Self::ops`].
    #[inline]
    pub fn index_of(&self, ctx: &Context, op: Op) -> Option<u32> {
        let index = op.def(ctx)?.index;
        op.is_instance_of(ctx, self.ops.get(index as usize)?).then_some(index)
    }
}

/// Everything that a definition says about one op.
pub struct OpDef {
    /// The name with its dialect, such as `arith.addi`.
    pub name: &'static str,
    /// The qualified C++ class, by which predicates and traits of other dialects name this op.
    pub cpp_name: &'static str,
    /// The op's position in its dialect.
    pub index: u32,
    /// The operand groups.
    pub operands: &'static [Group],
    /// The result groups.
    pub results: &'static [Group],
    /// The inherent attributes and properties, one for each slot of the op.
    pub attributes: &'static [Slot],
    /// The regions. Only the last may be variadic.
    pub regions: &'static [Group],
    /// The successors. Only the last may be variadic.
    pub successors: &'static [Group],
    /// How operands divide among their groups.
    pub operand_sizing: Sizing,
    /// How results divide among their groups.
    pub result_sizing: Sizing,
    /// How builders find the type of each result group; empty if they are told, or ask the hook.
    pub deductions: &'static [Deduction],
    /// The traits that are a yes or a no.
    pub flags: Flags,
    /// The other traits, in the order in which they are verified.
    pub traits: &'static [Trait],
    /// The interfaces that the op implements.
    pub interfaces: &'static [InterfaceImpl],
    /// The dialect whose prefix ops in this op's regions may omit; empty for none.
    pub default_dialect: &'static str,
    /// The printed name of each result group; an empty one is numbered.
    pub result_names: &'static [&'static str],
    /// The declarative syntax.
    pub format: Option<&'static OpFormat>,
    /// What the dialect's author wrote by hand.
    pub hooks: &'static OpHooks,
    /// The mathematics of an op that a `.tc` file defines.
    pub comprehension: Option<&'static Comprehension>,
}

/// A named run of operands, results, regions or successors.
pub struct Group {
    /// The name in the definition; empty if it has none.
    pub name: &'static str,
    /// How many members it has.
    pub arity: Arity,
    /// What each member must be.
    pub constraint: &'static Constraint,
}

/// How many members a [`Group`] has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists, whose lengths are in this slot.
    Nested(u16),
}

/// How a flat list of values divides among groups.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Sizing {
    /// Groups that are not [`Arity::One`] have equal shares of what the others leave.
    Even,
    /// The sizes are an `array<i32>` in this slot.
    Slot(u16),
}

/// An inherent attribute or a property.
pub struct Slot {
    /// Its name in the definition and in the generic form.
    pub name: &'static str,
    /// How Rust values and bare text map to it.
    pub storage: &'static Storage,
    /// What it must be.
    pub constraint: &'static Constraint,
    /// What happens when it is not given.
    pub presence: Presence,
    /// Whether it was declared as a property, which `attr-dict` never shows.
    pub is_property: bool,
}

/// What a [`Slot`] holds when nothing was given for it.
#[derive(Clone, Copy)]
pub enum Presence {
    /// It must be given.
    Required,
    /// It stays empty.
    Optional,
    /// The default is stored when the op is made.
    Filled(&'static Expr),
    /// It stays empty, and reads as the default.
    Implied(&'static Expr),
}

/// An operand group, result group or slot of an op, by position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Part {
    /// An operand group.
    Operand(u16),
    /// A result group.
    Result(u16),
    /// A slot, whose type is that of the attribute in it.
    Attr(u16),
}

/// A way to know a type without being told it.
#[derive(Clone, Copy)]
pub enum Deduction {
    /// The constraint allows one type only, which this builds.
    Fixed(&'static Expr),
    /// The type of another part.
    Same(Part),
    /// A function of the type of another part.
    Transform(Part, &'static Expr),
    /// The element type of another part, once for each of its elements.
    Elements(Part),
}

impl OpDef {
    /// The base for struct update syntax.
    pub const EMPTY: Self = Self {
        name: "",
        cpp_name: "",
        index: 0,
        operands: &[],
        results: &[],
        attributes: &[],
        regions: &[],
        successors: &[],
        operand_sizing: Sizing::Even,
        result_sizing: Sizing::Even,
        deductions: &[],
        flags: Flags::NONE,
        traits: &[],
        interfaces: &[],
        default_dialect: "",
        result_names: &[],
        format: None,
        hooks: &OpHooks::NONE,
        comprehension: None,
    };

    /// The name of the op's dialect.
    pub fn dialect(&self) -> &'static str {
        self.name.split_once('.').map_or("", |(dialect, _)| dialect)
    }

    /// The position of the slot with this name.
    pub fn slot_index(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|slot| slot.name == name)
    }

    /// Whether values in a region may be used before they are defined. They may if a missing hook would say.
    pub fn is_graph_region(&self, index: usize) -> bool {
        let is_unknown = || interfaces::declares(self.interfaces, "mlir::RegionKindInterface");
        self.flags.has(Flags::GRAPH_REGIONS)
            || self.hooks.is_graph_region.map_or_else(is_unknown, |hook| hook(index))
    }

    /// Whether [`Self::name_values`] may name any.
    #[inline]
    pub fn names_values(&self) -> bool {
        self.hooks.name_values.is_some() || !self.result_names.is_empty()
    }

    /// Calls `name` for those of the op's results and block arguments that print with a name.
    pub fn name_values(&self, ctx: &Context, op: Op, name: &mut dyn FnMut(Value, &str)) {
        if let Some(hook) = self.hooks.name_values {
            return hook(op, ctx, name);
        }
        for (index, text) in self.result_names.iter().take(self.results.len()).enumerate() {
            if let Some(&first) = super::results(ctx, op, index).first() {
                name(first, text);
            }
        }
    }

    /// Whether the op has a syntax of its own, with all the hooks that it needs.
    pub fn has_syntax(&self, ctx: &Context) -> bool {
        self.hooks.syntax.is_some() || self.format.is_some_and(|format| format.is_usable(ctx, self))
    }

    /// Whether a verified op can be written in its own syntax.
    pub(crate) fn can_print(&self, ctx: &Context, op: Op) -> bool {
        self.hooks.syntax.map_or_else(|| self.has_syntax(ctx), |syntax| (syntax.can_print)(op, ctx))
    }

    /// Reads what follows the op's name in its own syntax.
    pub fn parse(&'static self, parser: &mut OpParser, state: &mut OpState) -> Result<()> {
        match (self.hooks.syntax, self.format) {
            (Some(syntax), _) => (syntax.parse)(parser, state),
            (None, Some(format)) => format.parse(self, parser, state),
            _ => {
                Err(parser
                    .error(format!("`{}` has no syntax of its own here: use the generic form", self.name)))
            }
        }
    }

    /// Writes what follows the op's name. The op has verified, and [`Self::has_syntax`] holds.
    pub fn print(&'static self, printer: &mut OpPrinter, op: Op) {
        match (self.hooks.syntax, self.format) {
            (Some(syntax), _) => (syntax.print)(op, printer),
            (None, Some(format)) => format.print(self, printer, op),
            (None, None) => {}
        }
    }
}
