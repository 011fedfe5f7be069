//! Checks a definition, and finds its loops, maps and block. It stops at a definition's first fault.

mod attrs;
mod indices;
mod values;

use indexmap::{IndexMap, IndexSet};

pub use attrs::{AttrKind, Attribute};

use super::ast::{Def, Kind, Operand, is_star};
use super::vocabulary::{self, TYPES, Vocabulary, scalar_type};
use crate::diagnostic::{Diagnostic, Missed};
use crate::markdown;
use crate::model::{Access, ElementType, Math, ScalarFunction, Tensor};
use crate::ods::{self, naming};
use crate::source::{SourceFile, Span};
use crate::tablegen::RecordId;

/// The most tensors and attributes, and the most loops, of one op.
const MOST_PARTS: usize = 256;

/// The names that every op of a `.tc` file has taken.
#[rustfmt::skip]
const METHODS: &[&str] = &[
    "build", "ctx", "dps_inits", "inputs", "inputs_mut", "loop_kinds", "memory_effects", "operand_maps",
    "operand_segment_sizes", "outputs", "outputs_mut", "rebuild_body", "region", "result_tensors", "set_inputs",
    "set_outputs", "speculatability",
];

/// A definition without faults.
pub struct Checked {
    pub class: String,
    pub mnemonic: String,
    pub span: Span,
    pub interfaces: Vec<RecordId>,
    pub attributes: Vec<Attribute>,
    pub summary: String,
    pub description: String,
    pub math: Math,
    /// The name of each tensor's accessor.
    pub accessors: Vec<String>,
}

/// The functions that any definition calls, by name.
pub type Called = IndexMap<String, ScalarFunction>;

type Result<T = ()> = std::result::Result<T, Diagnostic>;

struct Checker<'a> {
    file: &'a SourceFile,
    vocabulary: &'a Vocabulary<'a>,
    called: &'a mut Called,
    /// The inputs and then the outputs.
    operands: Vec<&'a Operand<'a>>,
    attributes: Vec<Attribute>,
    /// The indices, in the order of their first use.
    loops: IndexSet<&'a str>,
    /// The first use of each operand.
    uses: Vec<Option<&'a str>>,
    math: Math,
}

pub fn check(def: &Def, file: &SourceFile, vocabulary: &Vocabulary, called: &mut Called) -> Result<Checked> {
    let operands: Vec<_> = def.inputs.iter().chain(&def.outputs).collect();
    let math = Math {
        terminator: vocabulary::default(vocabulary.records, "terminator").to_owned(),
        cached_maps: vocabulary::default(vocabulary.records, "cachedMaps").to_owned(),
        ..Default::default()
    };
    let (uses, attributes, loops) = (vec![None; operands.len()], Vec::new(), IndexSet::new());
    let mut checker = Checker { file, vocabulary, called, operands, attributes, loops, uses, math };
    checker.names(def)?;
    let interfaces = def.interfaces.iter().map(|name| checker.interface(name)).collect::<Result<_>>()?;
    (0..checker.operands.len()).try_for_each(|position| checker.tensor(position, def))?;
    def.attrs.iter().try_for_each(|attr| checker.attribute(attr))?;
    def.loops.iter().try_for_each(|name| checker.loop_named(name).map(drop))?;
    checker.statements(def)?;

    let doc = ods::dedent(def.doc);
    let (summary, details) = doc.split_once('\n').unwrap_or((&doc, ""));
    let is_one_line = details.is_empty() || details.starts_with('\n');
    let mut description = String::new();
    markdown::code_block(
        &mut description,
        "text",
        &def.text.iter().flat_map(|it| it.lines()).collect::<Vec<_>>(),
    );
    description.extend(["\n", if is_one_line { details.trim_start_matches('\n') } else { &doc }]);
    Ok(Checked {
        class: def.class.map_or_else(|| naming::item(&format!("{}_op", def.name)), str::to_owned),
        mnemonic: def.name.to_owned(),
        span: checker.span(def.name),
        interfaces,
        summary: if is_one_line { summary.to_owned() } else { String::new() },
        description: description.trim().to_owned(),
        accessors: checker.accessors(),
        attributes: checker.attributes,
        math: checker.math,
    })
}

impl<'a> Checker<'a> {
    fn span(&self, text: &str) -> Span {
        self.file.span_of_slice(text)
    }

    fn error(&self, text: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(text), message)
    }

    fn operand(&self, name: &str) -> Option<usize> {
        self.operands.iter().position(|operand| operand.name == name)
    }

    fn operand_names(&self) -> impl Iterator<Item = &'a str> {
        self.operands.iter().map(|operand| operand.name)
    }

    fn names(&self, def: &Def) -> Result {
        let mut seen = IndexSet::<&str>::new();
        for name in self.operand_names().chain(def.attrs.iter().map(|attr| attr.name)) {
            if let Some(first) = seen.replace(name) {
                let error = self.error(name, format!("the name `{name}` is used twice"));
                return Err(error.label(self.span(first), "the other one").help("rename one"));
            } else if seen.len() > MOST_PARTS {
                return Err(
                    self.error(name, format!("an op has at most {MOST_PARTS} tensors and attributes"))
                );
            }
        }
        Ok(())
    }

    fn interface(&mut self, name: &str) -> Result<RecordId> {
        let known = self.vocabulary.records.derived_from("OpInterface");
        let Some(record) = known.clone().find(|it| it.name() == name) else {
            let error = self
                .error(name, format!("there is no op interface `{name}`"))
                .missed(Missed::Named(name.into()));
            let error = error.suggest(name, known.map(|it| it.name()));
            return Err(error.note("a `.td` file that is compiled together with this one can define it"));
        };
        self.math.has_fixed_body |= record.is_a("FixesBody");
        Ok(record.id())
    }

    fn tensor(&mut self, position: usize, def: &Def) -> Result {
        let Operand { name, element, extents } = self.operands[position];
        if scalar_type(element).is_none() && !element.starts_with(|c: char| c.is_ascii_uppercase()) {
            let error = self.error(element, format!("there is no element type `{element}`"));
            return Err(error
                .suggest(element, TYPES.map(|ty| ty.common.name()))
                .note("a type variable starts with a capital"));
        }
        let access = match extents {
            None if position >= def.inputs.len() => {
                let error = self.error(name, format!("the output `{name}` must be a tensor"));
                return Err(error.help(format!("write `{name}: {element}()` for one of rank 0")));
            }
            None => Access::Scalar,
            Some(extents) if is_star(extents) => Access::Everywhere,
            Some(extents) => {
                extents.iter().try_for_each(|extent| self.extent(extent))?;
                Access::At(Vec::new())
            }
        };
        let sizes =
            extents.iter().flatten().enumerate().filter_map(|(dimension, extent)| match extent.kind {
                Kind::Number(size) => Some((dimension, size)),
                _ => None,
            });
        let (name, element, sizes) = (name.to_string(), self.element_type(element)?, sizes.collect());
        self.math.tensors.push(Tensor { name, element, access, sizes, is_remappable: false });
        Ok(())
    }

    /// A builtin type, or a variable that a tensor has.
    fn element_type(&self, name: &str) -> Result<ElementType> {
        let variable = || self.operands.iter().position(|it| it.element == name).map(ElementType::Of);
        scalar_type(name).map(|ty| ElementType::Fixed(ty.common)).or_else(variable).ok_or_else(|| {
            let known = self.operands.iter().map(|it| it.element).chain(TYPES.map(|ty| ty.common.name()));
            self.error(name, format!("`{name}` is no builtin type, and no tensor has it"))
                .suggest(name, known)
        })
    }

    fn type_name(&self, ty: ElementType) -> &'a str {
        match ty {
            ElementType::Fixed(ty) => ty.name(),
            ElementType::Of(tensor) => self.operands[tensor].element,
        }
    }

    /// Tensors are often single letters of either case, so one whose accessor is taken gets a `_`.
    fn accessors(&self) -> Vec<String> {
        let methods = |name: &str| [name.to_owned(), format!("set_{name}")];
        let mut taken: IndexSet<String> = METHODS.iter().map(|&name| name.to_owned()).collect();
        for name in self.attributes.iter().map(|attr| naming::method(&attr.name)) {
            taken.extend(methods(name.trim_matches('_')).into_iter().chain([format!("{name}_"), name]));
        }
        let accessors = self.math.tensors.iter().map(|tensor| {
            let mut name = naming::method(&tensor.name);
            while methods(&name).iter().any(|method| taken.contains(method)) {
                name.push('_');
            }
            taken.extend(methods(&name));
            name
        });
        accessors.collect()
    }
}
