//! Which of a dialect's checks are code rather than data, and which code its text needs.

use super::{
    ClosureRole, Deduction, Hook, HookKind, HookTarget, HookTrait, Implementation, Implemented, Model, Module,
};

impl Model {
    /// The hooks without which some text of the dialect cannot be read, or is only kept as text.
    pub fn hooks_for_reading(&self) -> Vec<&Hook> {
        use HookKind::*;
        let formats = || self.ops.iter().filter_map(|op| Some((op, op.format.as_ref()?)));
        let transforms = formats().flat_map(|(_, format)| &format.deductions).any(|(_, deduction)| {
            matches!(deduction, Deduction::Fixed(expr) | Deduction::Transform(_, expr) if expr.calls_hook())
        });
        let is_needed = |hook: &&Hook| match (&hook.interface, &hook.target) {
            (HookTrait::Runtime(InferResultTypes), HookTarget::Handle(name)) => {
                formats().any(|(op, format)| format.infers_results && op.rust_name == *name)
            }
            (HookTrait::Runtime(TypeTransform), _) => transforms,
            (HookTrait::Runtime(kind), _) => matches!(
                kind,
                CustomSyntax
                    | CustomDirective
                    | CustomTypeSyntax
                    | CustomAttrSyntax
                    | ParameterDirective
                    | ParameterSyntax
            ),
            (HookTrait::Interface(_), _) => false,
        };
        self.hooks.iter().filter(is_needed).collect()
    }

    /// The checks that need a hook or the Rust in a definition, each in a phrase.
    pub fn checks_in_code(&self) -> Vec<String> {
        let hooks = self.hooks.iter().filter(|hook| hook.is_check());
        let closures = self.closures.iter().filter(|it| matches!(it.role, ClosureRole::Function(_)));
        let mut checks: Vec<_> = hooks.map(|hook| hook.reason.clone()).collect();
        checks.extend(closures.map(|it| format!("the Rust `{}`", crate::rust::show(&it.code))));
        checks.extend(self.checking_interfaces().filter(|it| it.1.data.answers.is_none()).map(|it| it.2));
        checks.extend(self.open_interface_checks());
        checks
    }

    /// A phrase for each test of an interface that can accept, but never refuse.
    pub(crate) fn open_interface_checks(&self) -> impl Iterator<Item = String> {
        self.open_interfaces
            .iter()
            .map(|name| format!("`isa<{name}>` of what does not declare that interface"))
    }

    /// Each use of an interface that checks something, between the Rust name of its owner and a phrase for it.
    pub(crate) fn checking_interfaces(&self) -> impl Iterator<Item = (&str, &Implemented, String)> {
        let ops = self.ops.iter().map(|op| (&op.rust_name, &op.name, &op.extras));
        let others =
            self.types.iter().chain(&self.attrs).map(|it| (&it.rust_name, &it.rust_name, &it.extras));
        ops.chain(others).flat_map(|(handle, name, extras)| {
            let checking = extras.interfaces.iter().filter(|it| it.has_check);
            checking
                .map(move |it| (&**handle, it, format!("the interface `{}` of `{name}`", it.data.cpp_name)))
        })
    }

    /// The hooks without which the verifier accepts more than the definitions' project does.
    pub fn hooks_for_checks(&self) -> Vec<&Hook> {
        let of_interfaces = self.checking_interfaces().filter_map(|(_, it, _)| match it.by {
            Implementation::Hook(_, id) => Some(&self.hooks[id.0]),
            _ => None,
        });
        self.hooks.iter().filter(|hook| hook.is_check()).chain(of_interfaces).collect()
    }

    /// The module that has the impl of a hook, if that is not this dialect's.
    pub fn lender(&self, hook: &Hook) -> Option<&Module> {
        self.borrowed_hooks.iter().rfind(|(target, _)| *target == hook.target).map(|(_, module)| module)
    }
}

impl Hook {
    /// Whether it is a hook of the runtime that the verifier calls.
    pub(crate) fn is_check(&self) -> bool {
        matches!(self.interface, HookTrait::Runtime(kind) if checks(kind))
    }
}

/// Whether the verifier calls a hook, and so accepts more without it.
fn checks(kind: HookKind) -> bool {
    use HookKind::*;
    match kind {
        Verify | VerifyRegions | VerifyParameters | VerifyOpAttr | VerifyArgumentAttr | VerifyResultAttr
        | InferResultTypes | RegionKinds | NativeTrait | ParametricTrait | TypePredicate | AttrPredicate
        | OpPredicate | TypeTransform | Function => true,
        CustomSyntax | CustomDirective | CustomTypeSyntax | CustomAttrSyntax | ParameterDirective
        | ParameterSyntax | NameValues | Alias | Fold | Canonicalize | CanonicalPatterns
        | MaterializeConstant | BytecodeEncoding | Inliner | RunPass | NativeCall => false,
    }
}
