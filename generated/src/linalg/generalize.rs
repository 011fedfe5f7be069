//! Named ops to `linalg.generic`.

use odsgen_ir::Pass;
use odsgen_ir::prelude::*;

use super::{GenericOp, IteratorType, rewrite_each};

/// `--linalg-generalize-named-ops`: [`generalize`] on every structured op.
pub const GENERALIZE_NAMED_OPS: Pass =
    Pass::new("linalg-generalize-named-ops", "Turn named structured ops into linalg.generic", |root, ctx| {
        rewrite_each(root, ctx, |rw, op| _ = generalize(rw, op))
    });

/// Replaces a valid structured op of any dialect by the `linalg.generic` that does the same, unless it is one.
pub fn generalize(rw: &mut Rewriter, op: DynStructured) -> GenericOp {
    if let Some(generic) = op.cast(rw) {
        return generic;
    }
    let types: Vec<_> = op.result_types(rw).collect();
    let maps: Vec<_> = op.indexing_maps(rw).into_iter().cloned().collect();
    let kinds: Vec<_> = op.loop_kinds(rw).into_iter().map(IteratorType::from).collect();
    let draft = GenericOp::build(&types, op.inputs(rw), op.outputs(rw), &maps, &kinds);
    let generic = rw.at(InsertionPoint::Before(op.base()), |rw| {
        rw.set_loc(op.loc(rw));
        let (generic, elements) = (rw.create(draft), structured::argument_types(rw, op.operands(rw)));
        rw.fill_region(generic.region(rw), &elements, |rw, elements| {
            let yielded = rw.inline_body(op.body(rw), elements);
            rw.create(super::YieldOp::build(&yielded));
        });
        generic
    });
    rw.replace_op_with(op, generic);
    generic
}
