//! Index expressions, and the loops that they make.

use super::{AttrKind, Checker, MOST_PARTS, Result};
use crate::model::{Access, Index, IndexOp, LoopKind, ScalarKind};
use crate::tablegen::plural;
use crate::tc::ast::{Expr, Kind, Operator, is_star};

impl<'a> Checker<'a> {
    /// Extents only give the rank, and any fixed sizes, so their symbols need no meaning.
    pub(super) fn extent(&self, extent: &Expr) -> Result {
        match &extent.kind {
            Kind::Name | Kind::Number(_) | Kind::Subscript(..) => Ok(()),
            Kind::Binary(_, operands) => operands.iter().try_for_each(|operand| self.extent(operand)),
            _ => Err(self
                .error(extent.text, "an extent is made of symbols and numbers")
                .note("a `*` must stand alone")),
        }
    }

    /// Notes that a tensor is used with these indices, or with no parentheses at all.
    pub(super) fn access(&mut self, tensor: usize, indices: Option<&'a [Expr<'a>]>, text: &'a str) -> Result {
        let (name, extents) = (self.operands[tensor].name, self.operands[tensor].extents.as_deref());
        let need = match (extents, indices) {
            (None, Some(_)) => Some("is a scalar, so it takes no indices".to_owned()),
            (None, None) => None,
            (Some(extents), _) if is_star(extents) => {
                (!indices.is_some_and(is_star)).then(|| format!("has any rank, so it is used as `{name}(*)`"))
            }
            (Some(_), None) => Some(format!("is a tensor, so it needs indices, as in `{name}(..)`")),
            (Some(extents), Some(indices)) => (extents.len() != indices.len()).then(|| {
                format!("has {}, but this indexes {}", plural(extents.len(), "dimension"), indices.len())
            }),
        };
        if let Some(need) = need {
            return Err(self.error(text, format!("`{name}` {need}")).label(self.span(name), "declared here"));
        }
        let first = self.uses[tensor];
        self.uses[tensor].get_or_insert(text);
        let Access::At(earlier) = self.math.tensors[tensor].access.clone() else { return Ok(()) };
        let indices =
            indices.into_iter().flatten().map(|index| self.index(index)).collect::<Result<Vec<_>>>()?;
        match first {
            None => self.math.tensors[tensor].access = Access::At(indices),
            Some(_) if earlier.iter().zip(&indices).all(|(one, other)| is_same(one, other)) => {}
            Some(first) => {
                return Err(self
                    .error(text, format!("`{name}` is used at two different indices"))
                    .label(self.span(first), "the other use")
                    .note("an operand has one indexing map")
                    .help("declare another input, and pass the same value for both"));
            }
        }
        Ok(())
    }

    fn index(&mut self, index: &'a Expr<'a>) -> Result<Index> {
        let binary = |op, lhs, rhs| Index::Binary(op, Box::new([lhs, rhs]));
        let negated = |operand| binary(IndexOp::Mul, operand, Index::Constant(-1));
        Ok(match &index.kind {
            Kind::Number(value) => Index::Constant(*value),
            Kind::Name => match self.needed_attribute(index.text, index.text)? {
                Some(slot) => self.coefficient(slot, &[], index.text)?,
                None => Index::Loop(self.loop_named(index.text)?),
            },
            Kind::Subscript(name, positions) => match self.needed_attribute(name, index.text)? {
                Some(slot) => self.coefficient(slot, positions, index.text)?,
                None => {
                    let error = self.error(name, format!("there is no attribute `{name}`"));
                    return Err(error.suggest(name, self.attributes.iter().map(|attr| &attr.name)));
                }
            },
            Kind::Negated(operand) => negated(self.index(operand)?),
            Kind::Binary(operator, operands) => {
                let (lhs, rhs) = (self.index(&operands[0])?, self.index(&operands[1])?);
                let varies = |index: &Index| !loops_in(index).is_empty();
                match *operator {
                    Operator::Minus => binary(IndexOp::Add, lhs, negated(rhs)),
                    Operator::Other(IndexOp::Mul) if varies(&lhs) && varies(&rhs) => {
                        return Err(self.error(index.text, "this is not affine: it multiplies two indices"));
                    }
                    Operator::Other(op @ (IndexOp::Add | IndexOp::Mul)) => binary(op, lhs, rhs),
                    Operator::Other(_) if varies(&rhs) => {
                        return Err(self.error(index.text, "this is not affine: it divides by an index"));
                    }
                    Operator::Other(_)
                        if rhs == Index::Constant(0) || matches!(operands[1].kind, Kind::Negated(_)) =>
                    {
                        return Err(self.error(operands[1].text, "a divisor must be positive"));
                    }
                    Operator::Other(op) => binary(op, lhs, rhs),
                }
            }
            Kind::Star | Kind::Call { .. } => {
                return Err(self.error(index.text, "an index is made of loops, numbers and attributes"));
            }
        })
    }

    pub(super) fn loop_named(&mut self, name: &'a str) -> Result<usize> {
        if self.operand(name).is_some() || self.attributes.iter().any(|attr| attr.name == name) {
            return Err(
                self.error(name, format!("`{name}` is an operand or attribute, so it cannot be a loop"))
            );
        }
        match self.loops.insert_full(name) {
            (MOST_PARTS, _) => Err(self.error(name, format!("an op has at most {MOST_PARTS} loops"))),
            (position, _) => Ok(position),
        }
    }

    fn coefficient(&self, slot: usize, positions: &[i64], text: &str) -> Result<Index> {
        let attr = &self.attributes[slot];
        let fault = |what: String| {
            Err(self.error(text, format!("`{}` {what}", attr.name)).label(attr.span, "declared here"))
        };
        let (ty, shape) = match &attr.kind {
            AttrKind::Scalar(ty) => (Some(ty), &[][..]),
            AttrKind::Vector(ty, shape) => (Some(ty), &shape[..]),
            AttrKind::Array(ty) => (Some(ty), &[i64::from(i32::MAX)][..]),
            AttrKind::Maps | AttrKind::Choice(_) => (None, &[][..]),
        };
        if !ty.is_some_and(|ty| matches!(ty.kind, ScalarKind::Integer | ScalarKind::Index)) {
            return fault("holds no integers, so it cannot be part of an index".into());
        } else if positions.len() != shape.len() {
            return fault(format!(
                "takes {}, but this has {}",
                plural(shape.len(), "subscript"),
                positions.len()
            ));
        } else if self.math.maps_slot.is_some() {
            return fault("cannot be part of an index, since another attribute holds the maps".into());
        }
        let mut flat = 0;
        for (&position, &size) in positions.iter().zip(shape) {
            if !(0..size).contains(&position) {
                return fault(format!("has no element {position}"));
            }
            flat = flat * size + position;
        }
        Ok(Index::Attr(slot, flat as usize))
    }

    /// Gives maps to the inputs that are never read, and a kind to each loop.
    pub(super) fn finish_loops(&mut self, inputs: usize) -> Result {
        (0..inputs).try_for_each(|tensor| self.index_by_extents(tensor))?;
        let tensors = &self.math.tensors;
        let is_everywhere = |position: usize| tensors[position].access == Access::Everywhere;
        if let Some(first) = (0..tensors.len()).find(|&position| is_everywhere(position))
            && let Some(other) =
                (0..tensors.len()).find(|&it| !is_everywhere(it) && tensors[it].access != Access::Scalar)
        {
            let error = self
                .error(self.operands[other].name, "a tensor of fixed rank cannot go with one of any rank");
            return Err(error.label(self.span(self.operands[first].name), "this has any rank"));
        }
        for (position, name) in self.loops.iter().enumerate() {
            if !(0..tensors.len()).any(|tensor| self.indices(tensor).contains(&Index::Loop(position))) {
                let others = self.loops.iter().filter(|other| *other != name);
                return Err(self
                    .error(name, format!("nothing gives the extent of `{name}`"))
                    .note("an index must stand alone in some dimension of a tensor")
                    .suggest(name, others));
            }
            let is_reduction = (inputs..tensors.len()).any(|output| !self.spreads(output, position));
            self.math.loops.push(if is_reduction { LoopKind::Reduction } else { LoopKind::Parallel });
        }
        Ok(())
    }

    pub(super) fn indices(&self, tensor: usize) -> &[Index] {
        if let Access::At(indices) = &self.math.tensors[tensor].access { indices } else { &[] }
    }

    /// Whether each position in a loop is at another element of a tensor.
    pub(super) fn spreads(&self, tensor: usize, position: usize) -> bool {
        self.indices(tensor).iter().any(|index| is_linear(index) && loops_in(index) == [position])
    }

    /// An input that is never read gives sizes: each extent, in lower case, names a loop.
    fn index_by_extents(&mut self, tensor: usize) -> Result {
        let operand = self.operands[tensor];
        let (None, Access::At(_)) = (self.uses[tensor], &self.math.tensors[tensor].access) else {
            return Ok(());
        };
        let index = |extent: &Expr| {
            self.loops.get_index_of(extent.text.to_lowercase().as_str()).map(Index::Loop).ok_or_else(|| {
                self.error(
                    extent.text,
                    format!("`{}` is never read, and no index is named after this", operand.name),
                )
                .note("an input that is not read gives extents: `KH` gives that of `kh`")
            })
        };
        self.math.tensors[tensor].access =
            Access::At(operand.extents.iter().flatten().map(index).collect::<Result<_>>()?);
        Ok(())
    }
}

/// The loops in an index, once for each use.
pub(super) fn loops_in(index: &Index) -> Vec<usize> {
    match index {
        Index::Loop(position) => vec![*position],
        Index::Binary(_, operands) => operands.iter().flat_map(loops_in).collect(),
        Index::Constant(_) | Index::Attr(..) => Vec::new(),
    }
}

/// Whether an index neither divides nor multiplies by zero.
fn is_linear(index: &Index) -> bool {
    match index {
        Index::Binary(IndexOp::Mul, operands) if operands.contains(&Index::Constant(0)) => false,
        Index::Binary(op, operands) => {
            matches!(op, IndexOp::Add | IndexOp::Mul) && operands.iter().all(is_linear)
        }
        _ => true,
    }
}

/// Whether two indices are equal, whichever way round their sums and products are written.
fn is_same(one: &Index, other: &Index) -> bool {
    let (Index::Binary(op, ones), Index::Binary(other_op, others)) = (one, other) else {
        return one == other;
    };
    let pairs_with =
        |[left, right]: [usize; 2]| is_same(&ones[0], &others[left]) && is_same(&ones[1], &others[right]);
    op == other_op && (pairs_with([0, 1]) || matches!(op, IndexOp::Add | IndexOp::Mul) && pairs_with([1, 0]))
}
