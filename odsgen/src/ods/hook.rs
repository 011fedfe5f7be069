//! Records the hooks that definitions ask for, each once.

use super::Reader;
use crate::diagnostic::{Diagnostic, Missed};
use crate::model::{Closure, ClosureId, Code, Hook, HookId, HookTarget, HookTrait, Module};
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

/// Reads the dialect's `UseHooks`, once all hooks are known.
pub(super) fn read_borrowed_hooks(reader: &mut Reader) {
    for record in reader.records.derived_from("UseHooks").filter(|it| it.record("hookUser") == reader.dialect)
    {
        let (Some(path), Some(names)) = (record.text("module"), record.text("hookNames")) else { continue };
        let Some(module) = Module::parse(path.as_str()) else {
            reader.report.error(Diagnostic::error(path.span(), "this is not the path of a Rust module"));
            continue;
        };
        let model = &mut reader.model;
        let shared = model.hooks.iter().filter_map(|hook| match &hook.target {
            HookTarget::Shared(name) if name != "Dialect" => Some(name),
            _ => None,
        });
        for name in names.as_str().split_whitespace() {
            if shared.clone().any(|it| it == name) {
                model.borrowed_hooks.push((HookTarget::Shared(name.to_owned()), module.clone()));
            } else if !record.bit("optional") {
                let error = Diagnostic::error(
                    names.span(),
                    format!("the dialect has no `hooks::{name}` to take from elsewhere"),
                );
                reader.report.error(error.missed(Missed::Unnamed).suggest(name, shared.clone()));
            }
        }
    }
}
