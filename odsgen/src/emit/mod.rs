//! Writes the [`Model`] as Rust. This stage sees no record, and cannot fail.

mod builder;
mod code;
mod comprehension;
mod dialect;
mod enums;
mod expr;
mod extras;
mod hook;
mod interface;
mod op;
mod op_def;
mod op_draft;
mod op_format;
mod param_format;
mod parametric;
mod pattern;
mod rustdoc;
mod storage;
mod stubs;

pub(crate) use code::{Code, Quoted, commas, put};
pub use stubs::stubs;

use crate::Hooks;
use crate::model::Model;

/// The Rust items of a dialect, to stand inside a module of the user's.
pub fn rust(model: &Model, hooks: Hooks) -> String {
    let emitter = Emitter::new(model, hooks);
    let mut code = Code::default();
    put!(code, "pub use self::odsgen_generated::*;");
    code.blank();
    put!(code, "#[rustfmt::skip]");
    // Names, prose and the number of arguments are the definitions' own. Lints that find faults stay on.
    put!(code, "#[allow(dead_code, deprecated, nonstandard_style, unused_imports)]");
    put!(code, "#[allow(clippy::complexity, clippy::pedantic, clippy::style)]");
    put!(code, "mod odsgen_generated {{");
    put!(code, "use super::*;");
    put!(
        code,
        "use ::odsgen_ir::{{self as ir, ods as rt, ods::Absent as _, ods::Unimplemented as _, prelude::*}};"
    );
    emitter.dialect(&mut code);
    emitter.interfaces(&mut code);
    emitter.enums(&mut code);
    model.types.iter().chain(&model.attrs).for_each(|def| emitter.parametric(&mut code, def));
    for (index, op) in model.ops.iter().enumerate() {
        emitter.op(&mut code, op, index);
    }
    emitter.rules(&mut code);
    emitter.constraints(&mut code);
    emitter.op_formats(&mut code);
    emitter.scalar_functions(&mut code);
    emitter.shared_hooks(&mut code);
    put!(code, "}}");
    code.finish()
}

/// What all parts of the emitter share. Methods either write items to a [`Code`], or return an expression.
pub(crate) struct Emitter<'m> {
    pub model: &'m Model,
    pub hooks: Hooks,
    formats: op_format::Formats<'m>,
}

impl<'m> Emitter<'m> {
    /// A name that the generator makes up gives way to a definition's.
    pub fn free_name(&self, mut name: String) -> String {
        while self.model.item_names.contains_key(&name) {
            name.push('_');
        }
        name
    }

    pub fn new(model: &'m Model, hooks: Hooks) -> Self {
        Emitter { model, hooks, formats: op_format::distinct_formats(model) }
    }
}
