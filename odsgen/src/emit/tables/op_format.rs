//! Assembly formats of ops as static data, each distinct one once.

use indexmap::IndexSet;

use super::op_def::part;
use super::{Code, Emitter, Quoted, commas, put};
use crate::model::{Clause, FormatDirective, Model, OpFormat, Step, Storage};

/// The distinct formats of a dialect.
pub(crate) type Formats<'m> = IndexSet<&'m OpFormat, rustc_hash::FxBuildHasher>;

pub(crate) fn distinct_formats(model: &Model) -> Formats<'_> {
    model.ops.iter().filter_map(|op| op.format.as_ref()).collect()
}

impl Emitter<'_> {
    /// A `&'static` expression for the format of one of the model's ops.
    pub fn op_format(&self, format: &OpFormat) -> String {
        format!("&FORMAT_{}", self.formats.get_index_of(format).expect("all formats were collected"))
    }

    pub(crate) fn op_formats(&self, code: &mut Code) {
        if !self.formats.is_empty() {
            code.blank();
        }
        for (index, format) in self.formats.iter().enumerate() {
            let mut value = format!("rt::op_format![{}]", self.steps(&format.steps));
            let mut add = |method: &str, items: String| {
                if !items.is_empty() {
                    value += &format!(".{method}(&[{items}])");
                }
            };
            let deductions = format.deductions.iter();
            add(
                "deducing",
                commas(deductions.map(|(to, how)| format!("({}, {})", part(*to), self.deduction(how)))),
            );
            add(if format.has_prop_dict { "listing_properties" } else { "listing" }, commas(&format.listed));
            add("using", commas(format.directives.iter().map(|&directive| self.format_directive(directive))));
            let inference = if format.infers_results { ".inferring()" } else { "" };
            let hooked = if format.has_hooked_slots { ".hooked()" } else { "" };
            put!(code, "static FORMAT_{index}: rt::OpFormat = {value}{inference}{hooked};");
        }
    }

    fn format_directive(&self, directive: FormatDirective) -> String {
        let (name, hook) = match directive {
            FormatDirective::Builtin(name) => {
                (name.to_owned(), format!("rt::CustomDirectiveHook::<ir::directives::{name}>::required()"))
            }
            FormatDirective::Hook(id) => (self.model.hooks[id.0].target.to_string(), self.hook_text(id)),
        };
        format!("({}, {hook})", Quoted(name.trim_start_matches("hooks::")))
    }

    fn steps(&self, steps: &[Step]) -> String {
        commas(steps.iter().map(|it| self.step(it)))
    }

    // The runtime's `Step`, `Item` and `Argument` have the variants of the model's, under the same names.
    fn step(&self, it: &Step) -> String {
        match it {
            Step::Stripped(item, def) => {
                let storage = Storage::DialectType { def: def.clone(), qualified: false };
                format!("Stripped({item:?}, {})", self.storage(&storage))
            }
            Step::Maybe(inner) => format!("Maybe(&{})", self.step(inner)),
            Step::Custom(index, arguments) => format!("Custom({index}, &{arguments:?})"),
            Step::Group(group) => {
                let mut text = format!("Group(&when({})", self.clause(&group.then));
                if !group.otherwise.is_empty() {
                    text += &format!(".otherwise(&[{}])", self.steps(&group.otherwise));
                }
                text += if group.inverted { ".inverted()" } else { "" };
                text + if group.ambiguous { ".ambiguous())" } else { ")" }
            }
            Step::Oilist(clauses) => {
                format!(
                    "Oilist(&[{}])",
                    commas(clauses.iter().map(|it| format!("when({})", self.clause(it))))
                )
            }
            _ => format!("{it:?}"),
        }
    }

    fn clause(&self, clause: &Clause) -> String {
        format!("&{:?}, &[{}]", clause.anchors, self.steps(&clause.steps))
    }
}
