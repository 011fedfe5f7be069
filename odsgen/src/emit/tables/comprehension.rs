//! The descriptor of a tensor comprehension.

use super::op_def::field;
use super::{Code, Emitter, Quoted, commas, put};
use crate::model::{Access, Comprehension, ElementType, Index, ScalarForm, ScalarStep, Tensor};

impl Emitter<'_> {
    /// The functions that the comprehensions call, each once.
    pub(super) fn scalar_functions(&self, code: &mut Code) {
        for (index, function) in self.model.functions.iter().enumerate() {
            put!(
                code,
                "static FUNCTION_{index}: rt::comprehension::Function = rt::comprehension::Function {{"
            );
            put!(code, "name: {},", Quoted(&function.name));
            code.list("forms: &[", function.forms.iter().map(form), "],");
            put!(code, "}};");
        }
    }
}

/// The fields of an op's descriptor.
pub(super) fn descriptor(code: &mut Code, math: &Comprehension) {
    put!(code, "comprehension: rt::Option::Some({{");
    put!(
        code,
        "use ir::{{AffineOp::*, interfaces::LoopKind::*}}; use rt::{{Option::{{None, Some}}, comprehension::{{self as tc, Index::*}}}};"
    );
    put!(code, "&tc::Comprehension {{");
    field(code, "tensors", math.tensors.iter().map(tensor));
    code.list(
        "loops: &[",
        math.loops.iter().map(|it| if it.is_reduction { "Reduction" } else { "Parallel" }),
        "],",
    );
    code.list("steps: &[", math.steps.iter().map(step), "],");
    let Comprehension { yields, maps_slot, has_fixed_body, .. } = math;
    let terminator = Quoted(&math.terminator);
    put!(
        code,
        "yields: &{yields:?}, terminator: {terminator}, maps_slot: {maps_slot:?}, has_fixed_body: {has_fixed_body},"
    );
    put!(code, "}}");
    put!(code, "}}),");
}

fn tensor(tensor: &Tensor) -> String {
    let access = match &tensor.access {
        Access::At(indices) => format!("At(&[{}])", commas(indices.iter().map(index))),
        plain => format!("{plain:?}"),
    };
    format!(
        "tc::Tensor {{ name: {}, element: {}, access: tc::Access::{access}, sizes: &{:?}, is_remappable: {} }}",
        Quoted(&tensor.name),
        element(tensor.element),
        tensor.sizes,
        tensor.is_remappable
    )
}

fn index(it: &Index) -> String {
    match it {
        Index::Binary(op, operands) => {
            format!("Binary({op:?}, &{}, &{})", index(&operands[0]), index(&operands[1]))
        }
        leaf => format!("{leaf:?}"),
    }
}

fn element(ty: ElementType) -> String {
    match ty {
        ElementType::Fixed(ty) => format!("tc::Element::Fixed(ir::Type::{})", ty.name.to_uppercase()),
        ElementType::Of(tensor) => format!("tc::Element::Of({tensor})"),
    }
}

fn step(ScalarStep { functions, chooser, arguments, ty }: &ScalarStep) -> String {
    let functions = commas(functions.iter().map(|index| format!("&FUNCTION_{index}")));
    format!(
        "tc::Step {{ functions: &[{functions}], chooser: {chooser:?}, arguments: &{arguments:?}, ty: {} }}",
        element(*ty)
    )
}

fn form(form: &ScalarForm) -> String {
    let mut text = format!(
        "rt::comprehension::Form::new({}, rt::comprehension::Kind::{:?})",
        Quoted(&form.op),
        form.from
    );
    text.extend(form.to.map(|kind| format!(".to(rt::comprehension::Kind::{kind:?})")));
    text.extend(form.widths.map(|order| format!(".widths(::core::cmp::Ordering::{order:?})")));
    text.extend(form.attribute.iter().map(|(name, value)| format!(".attribute({}, {value})", Quoted(name))));
    text
}
