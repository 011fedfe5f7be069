//! The static descriptors that the runtime interprets. They are written as text, and lexed here.

mod code;
mod comprehension;
mod dialect;
mod expr;
mod op_def;
mod op_format;
mod param_format;
mod parametric;
mod pattern;
mod storage;

pub(crate) use code::{Code, Quoted, commas, put};
pub(super) use op_format::{Formats, distinct_formats};
use proc_macro2::TokenStream;

use super::Emitter;
use crate::model::{HookId, Op, Parametric};

impl Emitter<'_> {
    /// The static `DIALECT`.
    pub(super) fn dialect_table(&self) -> TokenStream {
        tokens(|code| self.dialect_def(code))
    }

    /// The descriptor of the op at this position.
    pub(super) fn op_table(&self, op: &Op, index: usize) -> TokenStream {
        tokens(|code| self.op_def(code, op, index))
    }

    /// The descriptor of a type or attribute.
    pub(super) fn parametric_table(&self, def: &Parametric) -> TokenStream {
        tokens(|code| self.parametric_def(code, def))
    }

    /// The rules, and the statics that descriptors share.
    pub(super) fn shared_tables(&self) -> TokenStream {
        tokens(|code| {
            self.rules(code);
            self.constraints(code);
            self.op_formats(code);
            self.scalar_functions(code);
        })
    }

    fn hook_text(&self, id: HookId) -> String {
        crate::rust::show(&self.hook(id))
    }
}

fn tokens(write: impl FnOnce(&mut Code)) -> TokenStream {
    let mut code = Code::default();
    write(&mut code);
    code.finish().parse().expect("tables are Rust")
}
