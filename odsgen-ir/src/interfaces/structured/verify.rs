//! What holds of every structured op.

use smallvec::smallvec;

use super::{DynStructured, argument_type, operand_shape, sources};
use crate::{AffineMap, Context, DYNAMIC, Result, Shape};

/// A fault, worded to follow the op's name.
type Checked = Result<(), String>;

pub(super) fn verify(op: DynStructured, ctx: &Context) -> Result<()> {
    check_operands(op, ctx)
        .and_then(|()| check_maps(op, ctx))
        .and_then(|()| check_block(op, ctx))
        .map_err(|fault| op.error(ctx, fault))
}

fn check_operands(op: DynStructured, ctx: &Context) -> Checked {
    let is_unranked = |ty: crate::Type| ty.is_shaped(ctx) && ty.rank(ctx).is_none();
    if let Some(index) = op.operand_types(ctx).position(is_unranked) {
        return Err(format!("cannot index operand #{index}, which has no rank"));
    }
    if op.operands(ctx).is_empty() || op.has_pure_tensor_semantics(ctx) || op.has_pure_buffer_semantics(ctx) {
        Ok(())
    } else {
        Err("must work either on tensors or on memrefs".into())
    }
}

fn check_maps(op: DynStructured, ctx: &Context) -> Checked {
    let (maps, operands, loops) = (op.indexing_maps(ctx), op.operands(ctx), op.loop_kinds(ctx).len());
    if maps.len() != operands.len() {
        return Err(format!("has {} indexing map(s) for {} operand(s)", maps.len(), operands.len()));
    }
    let shape = |operand: usize| operand_shape(ctx, operands[operand].ty(ctx));
    for (index, map) in maps.iter().enumerate() {
        let (results, rank) = (map.results.len(), shape(index).len());
        if map.symbols > 0 {
            return Err(format!("has symbols in indexing map #{index}, which may use only the loops"));
        } else if map.dims as usize != loops {
            return Err(format!("has {loops} loop(s), but indexing map #{index} takes {}", map.dims));
        } else if results != rank {
            return Err(format!("has {results} index(es) for operand #{index}, whose rank is {rank}"));
        }
    }
    let mut sizes = Shape::new();
    for (position, source) in sources(&maps, loops).into_iter().enumerate() {
        let (operand, dimension) = source.ok_or_else(|| {
            format!("has no bound for loop #{position}: no indexing map has `d{position}` alone as a result")
        })?;
        sizes.push(shape(operand)[dimension]);
    }
    if sizes.contains(&DYNAMIC) {
        return Ok(());
    }
    maps.iter().enumerate().try_for_each(|(index, map)| check_bounds(index, map, shape(index), &sizes))
}

/// Checks the indices at the first and at the last point of the loop nest, as MLIR does.
fn check_bounds(operand: usize, map: &AffineMap, shape: &[i64], loop_sizes: &[i64]) -> Checked {
    let first: Shape = smallvec![0; loop_sizes.len()];
    let last: Shape = loop_sizes.iter().map(|size| size - 1).collect();
    for (dimension, (index, &size)) in map.results.iter().zip(shape).enumerate() {
        if size == DYNAMIC || size == 0 {
            continue;
        }
        let place = || format!("dimension {dimension} of operand #{operand}");
        let Some((start, end)) = index.evaluate(&first, &[]).zip(index.evaluate(&last, &[])) else {
            return Err(format!("has an index into {} that overflows or divides by zero", place()));
        };
        match index.as_dim().map(|position| (position, loop_sizes[position as usize])) {
            Some((position, trips)) if trips != size => {
                return Err(format!(
                    "runs loop #{position} {trips} time(s), but {} has size {size}",
                    place()
                ));
            }
            _ if start.min(end) < 0 => {
                return Err(format!("reaches index {} in {}", start.min(end), place()));
            }
            _ if start.max(end) >= size => {
                return Err(format!("reaches index {} in {}, whose size is {size}", start.max(end), place()));
            }
            _ => {}
        }
    }
    Ok(())
}

fn check_block(op: DynStructured, ctx: &Context) -> Checked {
    if !matches!(op.regions(ctx), [region] if region.has_one_block(ctx)) {
        return Err("needs one region with one block".into());
    }
    let (arguments, operands) = (op.body(ctx).arguments(ctx), op.operands(ctx));
    if arguments.len() != operands.len() {
        return Err(format!("has {} block argument(s) for {} operand(s)", arguments.len(), operands.len()));
    }
    for (index, (argument, operand)) in arguments.iter().zip(operands).enumerate() {
        let (actual, wanted) = (argument.ty(ctx), argument_type(ctx, operand.ty(ctx)));
        if actual != wanted {
            let (actual, wanted) = (actual.display(ctx), wanted.display(ctx));
            return Err(format!("has block argument #{index} of type `{actual}` for elements of `{wanted}`"));
        }
    }
    Ok(())
}
