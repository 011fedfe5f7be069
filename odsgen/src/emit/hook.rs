//! How generated code reaches hooks.

use indexmap::IndexMap;

use super::{Code, Emitter, put};
use crate::Hooks;
use crate::model::{HookId, HookTarget};

impl Emitter<'_> {
    /// A constant `Option` of the hook, which has a trait of the runtime.
    pub fn hook(&self, id: HookId) -> String {
        let hook = &self.model.hooks[id.0];
        let lookup = match self.hooks {
            Hooks::Required => "required()",
            Hooks::Optional => "OPTIONAL",
        };
        format!("rt::{}Hook::<{}>::{lookup}", hook.interface, hook.target)
    }

    /// The module of unit structs for the hooks that belong to no one op or type.
    pub(super) fn shared_hooks(&self, code: &mut Code) {
        let mut shared = IndexMap::new();
        for hook in &self.model.hooks {
            if let HookTarget::Shared(name) = &hook.target {
                shared.entry(name).or_insert(hook);
            }
        }
        if shared.is_empty() {
            return;
        }
        code.blank();
        code.doc_line("Stand-ins on which to implement the hooks that definitions share.");
        put!(code, "pub mod hooks {{");
        for (name, hook) in shared {
            code.doc_text(&format!("Takes `{}`, for {}.", hook.interface, hook.reason));
            put!(code, "pub struct {name};");
        }
        put!(code, "}}");
    }
}
