//! The default builder of an op: `build` takes what is required, and the draft takes the rest by name.

use super::{Code, Emitter, commas, put};
use crate::Hooks;
use crate::model::{Arity, Deduction, Group, Inference, Op, Part, Presence, Tensor};

/// One thing that a builder can be given.
struct Input {
    name: String,
    ty: String,
    /// The call on the runtime's draft that takes it.
    call: String,
    is_required: bool,
}

impl Emitter<'_> {
    /// The deductions that builders can count on. One that calls a hook which may be absent is none.
    pub(super) fn builder_deductions<'o>(&self, op: &'o Op) -> &'o [Deduction] {
        let is_dependable = |deduction: &Deduction| match deduction {
            Deduction::Fixed(expr) | Deduction::Transform(_, expr) => {
                self.hooks == Hooks::Required || !expr.calls_hook()
            }
            Deduction::Same(_) | Deduction::Elements(_) => true,
        };
        match &op.inference {
            Inference::Deduced(deductions) if deductions.iter().all(is_dependable) => deductions,
            _ => &[],
        }
    }

    pub(super) fn build(&self, code: &mut Code, op: &Op) {
        let inputs = self.inputs(op);
        let required = inputs.iter().filter(|input| input.is_required);
        let parameters = commas(required.clone().map(|input| format!("{}: {}", input.name, input.ty)));
        let calls: String = required.map(|input| input.call.as_str()).collect();
        let (name, draft) = (&op.rust_name, format!("rt::Draft::new(&DEF_{}){calls}", op.rust_name));
        let build = op.extras.default_builder("build");
        code.doc_line("A draft of the op, for `Builder::create`.");
        if inputs.iter().all(|input| input.is_required) {
            put!(code, "#[inline] {build}({parameters}) -> rt::Draft<Self> {{ {draft} }}");
        } else {
            let name = self.free_name(format!("{name}Draft"));
            put!(code, "#[inline] {build}({parameters}) -> {name} {{ {name} {{ draft: {draft} }} }}");
        }
    }

    pub(super) fn draft(&self, code: &mut Code, op: &Op) {
        let mut named = self.inputs(op);
        named.retain(|input| !input.is_required);
        if named.is_empty() {
            return;
        }
        let draft = self.free_name(format!("{}Draft", op.rust_name));
        put!(code, "rt::draft!({draft}, {});", op.rust_name);
        put!(code, "impl {draft} {{");
        for Input { name, ty, call, .. } in named {
            code.doc_line(&format!("Gives `{name}`."));
            put!(
                code,
                "#[inline] pub fn {name}(self, {name}: {ty}) -> Self {{ Self {{ draft: self.draft{call} }} }}"
            );
        }
        put!(code, "}}");
    }

    /// Result types first, as in MLIR; then arguments, successors and the number of variadic regions.
    fn inputs(&self, op: &Op) -> Vec<Input> {
        let infers = op.comprehension.is_some()
            || !self.builder_deductions(op).is_empty()
            || matches!(op.inference, Inference::Hook) && self.hooks == Hooks::Required;
        let mut inputs = Vec::new();
        for (index, result) in op.results.iter().enumerate().filter(|_| !infers) {
            let mut name = format!("{}_type", result.name.rust.trim_end_matches('_'));
            name.extend((result.arity == Arity::Variadic).then_some('s'));
            while op.names().any(|other| other.rust == name) {
                name.push('_');
            }
            inputs.push(members(name, result, index, "result_types", "Type"));
        }
        inputs.extend(op.arguments.iter().map(|&part| match part {
            Part::Attr(index) => {
                let (slot, name) = (&op.attributes[index], op.name_of(part).rust.clone());
                let is_required = matches!(slot.presence, Presence::Required);
                let call = format!(".value({index}, {name}.into())");
                Input { name, ty: slot.storage.argument_type(), call, is_required }
            }
            Part::Operand(index) | Part::Result(index) => {
                members(op.name_of(part).rust.clone(), &op.operands[index], index, "operands", "Value")
            }
        }));
        if let Some(math) = &op.comprehension {
            let (ins, outs) = math.inputs_and_outputs();
            inputs.splice(..op.operands.len(), tensors(ins, 0).chain(tensors(outs, 1)));
        }
        for (index, successor) in op.successors.iter().enumerate() {
            inputs.push(members(successor.name.rust.clone(), successor, index, "successors", "Block"));
        }
        if let Some(regions) = op.regions.last().filter(|last| last.arity == Arity::Variadic) {
            let name = regions.name.rust.clone();
            let call = format!(".variadic_regions({name})");
            inputs.push(Input { name, ty: "usize".to_owned(), call, is_required: true });
        }
        inputs
    }
}

/// The tensors of a comprehension that make up one operand group. The last of them passes them all on.
fn tensors(tensors: &[Tensor], group: usize) -> impl Iterator<Item = Input> {
    tensors.iter().enumerate().map(move |(position, tensor)| {
        let call = (position + 1 == tensors.len())
            .then(|| format!(".operands({group}, &[{}])", commas(tensors.iter().map(|it| &it.rust_name))));
        let (name, ty) = (tensor.rust_name.clone(), "ir::Value".to_owned());
        Input { name, ty, call: call.unwrap_or_default(), is_required: true }
    })
}

fn members(name: String, group: &Group, index: usize, method: &str, member: &str) -> Input {
    let (ty, call) = match group.arity {
        Arity::One | Arity::Optional => (format!("ir::{member}"), format!(".{method}({index}, &[{name}])")),
        Arity::Variadic => (format!("&[ir::{member}]"), format!(".{method}({index}, {name})")),
        Arity::Nested(_) => (format!("&[&[ir::{member}]]"), format!(".nested_{method}({index}, {name})")),
    };
    Input { name, ty, call, is_required: group.arity != Arity::Optional }
}
