//! Which of a dialect's checks are code rather than data.

use super::{ClosureRole, HookKind, HookTrait, Model};

impl Model {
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
        | MaterializeConstant | Inliner | NativeCall => false,
    }
}
