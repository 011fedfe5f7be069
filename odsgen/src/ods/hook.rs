//! Records the hooks that definitions ask for, each once.

use super::Reader;
use crate::model::{Hook, HookId, HookTarget, HookTrait, Prototype};
use crate::source::Span;

impl Reader<'_> {
    /// The hook that implements a trait for a target. `methods` are the signatures that the user must write.
    pub fn hook(
        &mut self,
        interface: HookTrait,
        target: HookTarget,
        methods: &[impl Into<Prototype> + Clone],
        reason: String,
        span: Span,
    ) -> HookId {
        let hooks = &mut self.model.hooks;
        *self.hook_ids.entry((interface.clone(), target.clone())).or_insert_with(|| {
            let methods = methods.iter().cloned().map(Into::into).collect();
            hooks.push(Hook { interface, target, methods, reason, span });
            HookId(hooks.len() - 1)
        })
    }
}
