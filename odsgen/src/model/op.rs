//! The model of an op.

use super::{
    Arity, Comprehension, ConstraintId, Deduction, Doc, Extras, Flags, HookKind, OpClass, OpFormat, OpHooks,
    Part, Presence, Storage, Trait,
};
use crate::source::Span;

/// An `Op` record.
#[derive(Debug, Default)]
pub struct Op {
    /// The name with its dialect, such as `arith.addi`.
    pub name: String,
    /// The name of its struct, such as `AddIOp`.
    pub rust_name: String,
    /// Its qualified C++ class, without leading colons.
    pub cpp_name: String,
    /// What it says of itself.
    pub doc: Doc,
    /// Where it is defined.
    pub span: Span,
    /// Its operand groups.
    pub operands: Vec<Values>,
    /// Its result groups.
    pub results: Vec<Values>,
    /// Its attributes and properties in declared order, then the slots for segment sizes.
    pub attributes: Vec<Slot>,
    /// Those of them that earlier versions of the op lack, in the order in which they were added.
    pub later_slots: Vec<usize>,
    /// Its operands and declared attributes, in the order of `arguments`.
    pub arguments: Vec<Part>,
    /// Its regions.
    pub regions: Vec<Group>,
    /// Its successors.
    pub successors: Vec<Group>,
    /// The slot of `operandSegmentSizes`.
    pub operand_sizes: Option<usize>,
    /// The slot of `resultSegmentSizes`.
    pub result_sizes: Option<usize>,
    /// How its result types are known without being written.
    pub inference: Inference,
    /// Its traits that are a yes or a no.
    pub flags: Flags,
    /// The traits that the verifier checks.
    pub traits: Vec<Trait>,
    /// The names of its traits and interfaces, for documentation.
    pub trait_names: Vec<String>,
    /// The dialect whose prefix ops in its regions may omit.
    pub default_dialect: Option<String>,
    /// The printed names of its result groups; an empty one is numbered.
    pub result_names: Vec<String>,
    /// Its `assemblyFormat` on one line, for documentation; empty if it has none.
    pub syntax: String,
    /// Its declarative syntax.
    pub format: Option<OpFormat>,
    /// Its hooks.
    pub hooks: OpHooks,
    /// Its interfaces, and the Rust in its definition.
    pub extras: Extras,
    /// Its mathematics, if a `.tc` file defines it.
    pub comprehension: Option<Comprehension>,
    /// Whether its record leaves its loops and block to a `.tc` file.
    pub asks_for_comprehension: bool,
}

/// The name of an operand, result, attribute, region or successor.
#[derive(Debug, Clone, Default)]
pub struct Name {
    /// As written, without the `$`; empty if there is none.
    pub ods: String,
    /// As a method: snake case, and clear of keywords. A nameless part has a name here too.
    pub rust: String,
    /// Where it is written.
    pub span: Span,
}

impl Name {
    /// The method that replaces the part.
    pub fn setter(&self) -> String {
        format!("set_{}", self.rust.trim_matches('_'))
    }

    /// The method that gives a variadic operand group to edit.
    pub fn editor(&self) -> String {
        format!("{}_mut", self.rust.trim_end_matches('_'))
    }
}

/// A named run of operands, results, regions or successors.
#[derive(Debug)]
pub struct Group {
    /// Its name.
    pub name: Name,
    /// How many members it has.
    pub arity: Arity,
    /// What each member must be.
    pub constraint: ConstraintId,
    /// What the definition says of it, or else of its constraint.
    pub summary: String,
}

/// A group of operands or results.
#[derive(Debug)]
pub struct Values {
    /// Its name, arity and constraint.
    pub group: Group,
    /// Which generated type its members have, if one.
    pub storage: Storage,
    /// The ways in which the type of its members can be known, best first.
    pub deductions: Vec<Deduction>,
}

impl std::ops::Deref for Values {
    type Target = Group;
    fn deref(&self) -> &Group {
        &self.group
    }
}

/// An inherent attribute or a property.
#[derive(Debug)]
pub struct Slot {
    /// Its name.
    pub name: Name,
    /// How Rust values map to it.
    pub storage: Storage,
    /// How its accessors convert what is stored, if they do.
    pub conversion: Option<super::Conversion>,
    /// What it must be.
    pub constraint: ConstraintId,
    /// What happens when it is not given.
    pub presence: Presence,
    /// Its default as the definition writes it, for documentation.
    pub default_text: String,
    /// What it was declared as.
    pub role: Role,
    /// Whether it holds the sizes of groups, and so is computed by builders and parsers.
    pub is_sizes: bool,
    /// Whether its C++ class is plain `Attribute`, so that its text may end in a type of its own.
    pub is_any_attribute: bool,
    /// How MLIR's bytecode holds it.
    pub encoding: SlotEncoding,
    /// What the definition says of it, or else of its constraint.
    pub summary: String,
    /// How C++ in definitions sees it.
    pub cpp: CppSlot,
}

/// How MLIR's bytecode holds a [`Slot`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SlotEncoding {
    /// As the base classes encode what is stored.
    Usual,
    /// A property in the form of its attribute.
    Attr,
    /// In a way that only C++ says.
    Cpp,
}

/// The C++ types of a [`Slot`], as its definition spells them.
#[derive(Debug, Clone)]
pub struct CppSlot {
    /// The class of an attribute.
    pub storage_type: String,
    /// The type that its getter gives.
    pub value_type: String,
    /// How the getter of an attribute makes that of `$_self`.
    pub from_storage: String,
}

impl Slot {
    /// What its getter gives, if that is not what is stored.
    pub fn converted_to(&self) -> Option<&Storage> {
        self.conversion.as_ref().filter(|it| it.read.is_some()).map(|it| &*it.value)
    }

    /// What its getter gives.
    pub fn given(&self) -> &Storage {
        self.converted_to().unwrap_or(&self.storage)
    }

    /// What its setter and its builder take.
    pub fn taken(&self) -> &Storage {
        self.conversion.as_ref().filter(|it| it.make.is_some()).map_or(&self.storage, |it| &it.value)
    }
}

/// What a [`Slot`] was declared as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An `Attr`.
    Attribute,
    /// A `Property`.
    Property,
}

/// How the result types of an op are known from its operands and attributes.
#[derive(Debug, Default)]
pub enum Inference {
    /// They are not.
    #[default]
    None,
    /// By one deduction for each result group, none of which goes round in a circle.
    Deduced(Vec<Deduction>),
    /// By the `InferResultTypes` hook.
    Hook,
}

impl Op {
    /// The operand group, result group or slot with this name.
    pub fn part(&self, name: &str) -> Option<Part> {
        self.parts().find(|&part| self.name_of(part).ods == name)
    }

    /// All operand groups, result groups and slots.
    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let operands = (0..self.operands.len()).map(Part::Operand);
        let results = (0..self.results.len()).map(Part::Result);
        operands.chain(results).chain((0..self.attributes.len()).map(Part::Attr))
    }

    /// The name of a part.
    pub fn name_of(&self, part: Part) -> &Name {
        match part {
            Part::Operand(index) => &self.operands[index].name,
            Part::Result(index) => &self.results[index].name,
            Part::Attr(index) => &self.attributes[index].name,
        }
    }

    /// The operand or result group that a part is, unless it is a slot.
    pub fn values(&self, part: Part) -> Option<&Values> {
        match part {
            Part::Operand(index) => Some(&self.operands[index]),
            Part::Result(index) => Some(&self.results[index]),
            Part::Attr(_) => None,
        }
    }

    /// The names of all generated methods, each with the part that it serves.
    pub fn methods(&self) -> impl Iterator<Item = (String, &Name)> {
        let getters = self.names().map(|name| (name.rust.clone(), name));
        getters.chain(self.mutators())
    }

    /// The names of the generated methods that change the op, each with the part that it serves.
    pub fn mutators(&self) -> impl Iterator<Item = (String, &Name)> {
        let settable = self.arguments.iter().map(|&part| self.name_of(part));
        let lists = self.operands.iter().filter(|it| it.arity == Arity::Variadic).map(|it| &it.name);
        settable.map(|name| (name.setter(), name)).chain(lists.map(|name| (name.editor(), name)))
    }

    /// The names of all parts, regions and successors.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let groups = self.regions.iter().chain(&self.successors).map(|group| &group.name);
        self.parts().map(|part| self.name_of(part)).chain(groups)
    }

    /// Whether it asks for a hook.
    pub fn has_hook(&self, kind: HookKind) -> bool {
        self.hooks.0.iter().any(|(own, _)| *own == kind)
    }

    /// The terminator that the syntax may leave out.
    pub fn implicit_terminator(&self) -> Option<&OpClass> {
        self.traits.iter().find_map(|it| match it {
            Trait::ImplicitTerminator(class) => Some(class),
            _ => None,
        })
    }
}
