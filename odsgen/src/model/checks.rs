//! Which of a dialect's checks are code rather than data, and which code its text needs.

use super::{ClosureRole, Deduction, Hook, HookKind, HookTarget, HookTrait, Model};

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
        let hooks = self
            .hooks
            .iter()
            .filter(|hook| matches!(hook.interface, HookTrait::Runtime(kind) if checks(kind)));
        let closures = self.closures.iter().filter(|it| matches!(it.role, ClosureRole::Function(_)));
        let mut checks: Vec<_> = hooks.map(|hook| hook.reason.clone()).collect();
        checks.extend(closures.map(|it| format!("the Rust `{}`", crate::rust::show(&it.code))));
        let ops = self.ops.iter().map(|op| (&op.name, &op.extras));
        for (owner, extras) in
            ops.chain(self.types.iter().chain(&self.attrs).map(|it| (&it.rust_name, &it.extras)))
        {
            let lost = extras.interfaces.iter().filter(|it| it.has_check && it.data.answers.is_none());
            checks.extend(lost.map(|it| format!("the interface `{}` of `{owner}`", it.data.cpp_name)));
        }
        checks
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
        | MaterializeConstant | Inliner | RunPass | NativeCall => false,
    }
}
