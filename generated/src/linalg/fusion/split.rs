//! Splitting the loops of a `linalg.generic`.

use std::ops::Range;

use odsgen_ir::DYNAMIC;
use odsgen_ir::ods::shapes_are_compatible;
use odsgen_ir::prelude::*;

use crate::affine;
use crate::linalg::{GenericOp, IndexOp};
use crate::shaped::sizes::product;
use crate::shaped::{Family, groups, shape};
use crate::tensor::{self, Tensors};

/// How the loops of a generic are split so that one of its operands is indexed in an expanded shape.
pub struct Split {
    op: DynStructured,
    operand: usize,
    /// For each loop that is split, the dimensions of the expanded shape that it becomes.
    parts: Vec<Option<Range<usize>>>,
    /// For each loop, the new ones.
    loops: Vec<Range<usize>>,
}

impl Split {
    pub fn new(
        ctx: &Context,
        op: GenericOp,
        operand: usize,
        expanded: Value,
        groups: &[Range<usize>],
    ) -> Option<Self> {
        // A library's function expects the shapes as they are.
        let op = op.cast::<DynStructured>(ctx).filter(|_| op.library_call(ctx).is_none())?;
        let (map, extents) = (op.indexing_maps(ctx)[operand], groups::collapse(shape(ctx, expanded), groups));
        let mut parts = vec![None; op.loop_kinds(ctx).len()];
        for ((index, group), extent) in map.results.iter().zip(groups).zip(extents) {
            if group.len() > 1 {
                let dim = index.as_dim().filter(|_| indexes_whole_dimensions(ctx, op, index, extent))?;
                parts[dim as usize] = Some(group.clone());
            }
        }
        let is_plain = |value: &Value| value.ty(ctx).encoding(ctx).is_none();
        // MLIR cannot lower an `expand_shape` that has two dynamic sizes in a group.
        let unknowns = |group: &Range<usize>| {
            shape(ctx, expanded)[group.clone()].iter().filter(|&&it| it == DYNAMIC).count()
        };
        let can_split = map.is_projected_permutation()
            && groups.iter().all(|group| unknowns(group) <= 1)
            && op.has_pure_tensor_semantics(ctx)
            && op.operands(ctx).iter().chain([&expanded]).all(is_plain);
        let loops = groups::of_lengths(parts.iter().map(|part| part.as_ref().map_or(1, Range::len)));
        (can_split && parts.iter().any(Option::is_some)).then_some(Self { op, operand, parts, loops })
    }

    /// Replaces the op. `sizes` are those of the expanded shape, and `expanded` the operand in it, if it exists.
    pub fn apply(&self, rw: &mut Rewriter, sizes: &[Mixed], expanded: Option<Value>) -> GenericOp {
        let op = self.op;
        let (operands, results) = (op.operands(rw).to_vec(), op.results(rw).to_vec());
        let maps: Vec<_> = op.indexing_maps(rw).into_iter().cloned().collect();
        let fused = (operands[self.operand], &maps[self.operand]);
        let expand = |(&operand, map)| match expanded {
            Some(expanded) if (operand, map) == fused => expanded,
            _ => self.expand_operand(rw, operand, map, sizes),
        };
        let operands: Vec<_> = operands.iter().zip(&maps).map(expand).collect();
        let (inputs, outputs) = operands.split_at(op.inputs(rw).len());

        let new_maps: Vec<_> = maps.iter().map(|map| self.expand_map(map)).collect();
        let kinds = op.loop_kinds(rw).into_iter().zip(&self.loops);
        let kinds: Vec<_> = kinds.flat_map(|(kind, loops)| loops.clone().map(move |_| kind.into())).collect();
        let (types, attrs, doc) =
            (structured::result_types(rw, outputs), op.attrs(rw).to_vec(), op.attr(rw, "doc"));
        self.rebuild_indices(rw, op.body(rw), sizes);
        let new = rw.create(GenericOp::build(&types, inputs, outputs, &new_maps, &kinds));
        new.set_attrs(rw, &attrs);
        doc.inspect(|&doc| new.set_attr(rw, "doc", doc));
        let (from, to) = (op.region(rw, 0), new.region(rw));
        from.move_blocks_to(rw, to, None);

        let collapse = |(position, (old, map)): (usize, (&Value, _))| {
            let collapsed = Tensors::collapse(rw, new.result(rw, position), &self.groups(map));
            Tensors::cast(rw, collapsed, old.ty(rw))
        };
        let results: Vec<_> = results.iter().zip(&maps[inputs.len()..]).enumerate().map(collapse).collect();
        rw.replace_op(op, &results);
        new
    }

    /// What an index of an operand becomes in the expanded shape, if it is a loop that is split.
    fn part(&self, index: &AffineExpr) -> Option<Range<usize>> {
        self.parts[index.as_dim()? as usize].clone()
    }

    /// The new dimensions that each old one of an operand becomes.
    fn groups(&self, map: &AffineMap) -> Vec<Range<usize>> {
        groups::of_lengths(map.results.iter().map(|index| self.part(index).map_or(1, |part| part.len())))
    }

    fn expand_map(&self, map: &AffineMap) -> AffineMap {
        let dim = |position: usize| AffineExpr::Dim(position as u32);
        let firsts: Vec<_> = self.loops.iter().map(|loops| dim(loops.start)).collect();
        let expand = |index: &AffineExpr| match index.as_dim() {
            Some(old) => self.loops[old as usize].clone().map(dim).collect(),
            None => vec![index.substitute(&firsts, &[])],
        };
        let count = self.loops.last().map_or(0, |last| last.end);
        AffineMap::new(count as u32, 0, map.results.iter().flat_map(expand))
    }

    fn expand_operand(&self, b: &mut Builder, operand: Value, map: &AffineMap, sizes: &[Mixed]) -> Value {
        if map.results.iter().all(|index| self.part(index).is_none()) {
            return operand;
        }
        let sizes_of = |(dim, index)| match self.part(index) {
            Some(part) => sizes[part].to_vec(),
            None => vec![tensor::size(b, operand, dim)],
        };
        let sizes: Vec<_> = map.results.iter().enumerate().flat_map(sizes_of).collect();
        // A size must be static on both sides of a reshape, or on neither.
        let groups = self.groups(map);
        let extents = groups::collapse(&Mixed::split(&sizes).0, &groups);
        let operand =
            Tensors::cast(b, operand, Type::tensor(b, &extents, operand.ty(b).element_type_or_self(b)));
        Tensors::expand(b, operand, &groups, &sizes)
    }

    /// Rebuilds each `linalg.index` from those of the loops that its own has become.
    fn rebuild_indices(&self, rw: &mut Rewriter, body: Block, sizes: &[Mixed]) {
        let indices: Vec<IndexOp> = body.ops(rw).filter_map(|op| op.cast(rw)).collect();
        for index in indices {
            let old = index.dim(rw) as usize;
            let strides: Vec<_> = match self.parts[old].clone() {
                Some(part) => part.clone().map(|dim| product(rw, &sizes[dim + 1..part.end])).collect(),
                None => vec![1.into()],
            };
            let rebuilt = rw.at(InsertionPoint::Before(*index), |b| {
                let term = |(new, stride)| b.create(IndexOp::build(new as i64)).result(b) * stride;
                let sum: IndexExpr = self.loops[old].clone().zip(strides).map(term).sum();
                affine::apply(b, sum)
            });
            rw.replace_op(index, &[rebuilt]);
        }
    }
}

/// Whether a loop indexes dimensions only by itself, and only those that may be of size `extent`.
fn indexes_whole_dimensions(ctx: &Context, op: DynStructured, counter: &AffineExpr, extent: i64) -> bool {
    let operands = op.indexing_maps(ctx).into_iter().zip(op.operands(ctx));
    let mut dimensions = operands.flat_map(|(map, &operand)| map.results.iter().zip(shape(ctx, operand)));
    dimensions.all(|(index, &size)| {
        !index.contains(counter) || index == counter && shapes_are_compatible(&[size], &[extent])
    })
}
