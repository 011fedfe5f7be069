//! Records the hooks that definitions ask for, each once.

use super::Reader;
use crate::model::{Closure, ClosureId, Code, Hook, HookId, HookTarget, HookTrait};
use crate::source::Span;

impl Reader<'_> {
    /// The hook that implements a trait for a target.
    pub fn hook(
        &mut self,
        interface: impl Into<HookTrait>,
        target: HookTarget,
        reason: String,
        span: Span,
    ) -> HookId {
        let (hooks, interface) = (&mut self.model.hooks, interface.into());
        *self.hook_ids.entry((interface.clone(), target.clone())).or_insert_with(|| {
            hooks.push(Hook { interface, target, interface_methods: Vec::new(), reason, span });
            HookId(hooks.len() - 1)
        })
    }

    /// Keeps a Rust closure of a definition.
    pub fn closure(&mut self, closure: Closure) -> Code {
        let closures = &mut self.model.closures;
        Code::Closure(
            *self.closure_ids.entry((closure.role, crate::rust::show(&closure.code))).or_insert_with(|| {
                closures.push(closure);
                ClosureId(closures.len() - 1)
            }),
        )
    }
}
