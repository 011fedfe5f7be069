//! How a dialect checks the attributes that carry its prefix, such as `gpu.kernel`, wherever they stand.

use easy_ext::ext;

use crate::interfaces::function;
use crate::ods::{DialectDef, declares};
use crate::{Attr, Context, NamedAttr, Op, Result};

#[ext(AttrChecks)]
pub(crate) impl DialectDef {
    /// Runs its hooks on an op that has otherwise verified.
    fn check_attrs(&self, ctx: &Context, op: Op) -> Result<()> {
        let is_mine = |attr: &&NamedAttr| {
            attr.name.as_str(ctx).split_once('.').is_some_and(|(prefix, _)| prefix == self.name)
        };
        if let Some(check) = self.hooks.verify_op_attr {
            op.attrs(ctx).iter().filter(is_mine).try_for_each(|&attr| check(op, ctx, attr))?;
        }
        if !op.def(ctx).is_some_and(|def| declares(def.interfaces, "mlir::FunctionOpInterface")) {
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
