//! How a dialect checks the attributes that carry its prefix, such as `gpu.kernel`, wherever they stand.

use easy_ext::ext;

use super::{DialectDef, hook};
use crate::interfaces::{self, function};
use crate::rewrite::{Materializer, Patterns};
use crate::{Attr, Context, NamedAttr, Op, Result};

/// The hooks of a dialect.
pub struct DialectHooks {
    /// [`MaterializeConstant`](crate::hooks::MaterializeConstant).
    pub materialize_constant: Option<Materializer>,
    /// [`CanonicalPatterns`](crate::hooks::CanonicalPatterns).
    pub canonical_patterns: Option<fn(&mut Patterns)>,
    /// [`VerifyOpAttr`].
    pub verify_op_attr: Option<OpAttrCheck>,
    /// [`VerifyArgumentAttr`].
    pub verify_argument_attr: Option<SignatureAttrCheck>,
    /// [`VerifyResultAttr`].
    pub verify_result_attr: Option<SignatureAttrCheck>,
}

impl DialectHooks {
    /// No hook, and the base for struct update syntax.
    pub const NONE: Self = Self {
        materialize_constant: None,
        canonical_patterns: None,
        verify_op_attr: None,
        verify_argument_attr: None,
        verify_result_attr: None,
    };
}

/// [`VerifyOpAttr::verify_op_attr`].
pub type OpAttrCheck = fn(Op, &Context, NamedAttr) -> Result<()>;
/// [`VerifyArgumentAttr::verify_argument_attr`] or [`VerifyResultAttr::verify_result_attr`].
pub type SignatureAttrCheck = fn(Op, &Context, usize, NamedAttr) -> Result<()>;

/// The checks of a dialect with `hasOperationAttrVerify`.
#[diagnostic::on_unimplemented(
    message = "the dialect sets `hasOperationAttrVerify`, so `{Self}` needs the hook `VerifyOpAttr`",
    label = "no `impl VerifyOpAttr for {Self}`",
    note = "implement `fn verify_op_attr(op: Op, ctx: &Context, attr: NamedAttr) -> Result<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait VerifyOpAttr {
    /// Fails if a discardable attribute with the dialect's prefix is not valid on an op of any dialect.
    fn verify_op_attr(op: Op, ctx: &Context, attr: NamedAttr) -> Result<()>;
}
hook!(VerifyOpAttrHook<T: VerifyOpAttr>: OpAttrCheck = T::verify_op_attr);

/// The checks of a dialect with `hasRegionArgAttrVerify`.
#[diagnostic::on_unimplemented(
    message = "the dialect sets `hasRegionArgAttrVerify`, so `{Self}` needs the hook `VerifyArgumentAttr`",
    label = "no `impl VerifyArgumentAttr for {Self}`",
    note = "implement `fn verify_argument_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait VerifyArgumentAttr {
    /// Fails if an attribute with the dialect's prefix is not valid on this argument of a function.
    fn verify_argument_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>;
}
hook!(VerifyArgumentAttrHook<T: VerifyArgumentAttr>: SignatureAttrCheck = T::verify_argument_attr);

/// The checks of a dialect with `hasRegionResultAttrVerify`.
#[diagnostic::on_unimplemented(
    message = "the dialect sets `hasRegionResultAttrVerify`, so `{Self}` needs the hook `VerifyResultAttr`",
    label = "no `impl VerifyResultAttr for {Self}`",
    note = "implement `fn verify_result_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait VerifyResultAttr {
    /// Fails if an attribute with the dialect's prefix is not valid on this result of a function.
    fn verify_result_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>;
}
hook!(VerifyResultAttrHook<T: VerifyResultAttr>: SignatureAttrCheck = T::verify_result_attr);

#[ext(AttrChecks)]
pub(crate) impl DialectDef {
    /// Whether it has any of these hooks.
    fn checks_attrs(&self) -> bool {
        self.hooks.verify_op_attr.is_some()
            || self.hooks.verify_argument_attr.or(self.hooks.verify_result_attr).is_some()
    }

    /// Runs them on an op that has otherwise verified.
    fn check_attrs(&self, ctx: &Context, op: Op) -> Result<()> {
        let is_mine = |attr: &&NamedAttr| {
            attr.name.as_str(ctx).split_once('.').is_some_and(|(prefix, _)| prefix == self.name)
        };
        if let Some(check) = self.hooks.verify_op_attr {
            op.attrs(ctx).iter().filter(is_mine).try_for_each(|&attr| check(op, ctx, attr))?;
        }
        if !op.def(ctx).is_some_and(|def| interfaces::declares(def.interfaces, "mlir::FunctionOpInterface")) {
            return Ok(());
        }
        let sides = [
            (function::ARG_ATTRS, self.hooks.verify_argument_attr),
            (function::RES_ATTRS, self.hooks.verify_result_attr),
        ];
        for (name, check) in sides {
            let dictionaries: Option<&[Attr]> = op.attr(ctx, name).and_then(|it| it.as_array(ctx));
            let Some((dictionaries, check)) = dictionaries.zip(check) else { continue };
            for (index, dictionary) in dictionaries.iter().enumerate() {
                let attrs = dictionary.as_dictionary(ctx).unwrap_or_default();
                attrs.iter().filter(is_mine).try_for_each(|&attr| check(op, ctx, index, attr))?;
            }
        }
        Ok(())
    }
}
