//! The ops of `memref` that make a view of another. Each checks that its result stays in the buffer.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use odsgen_dialects::memref;
use odsgen_ir::prelude::*;

use super::emitter::{Emitter, Word};
use crate::kind::{MAX_SIZE, MemRefKind, UNRANKED_ROOM, View};
use crate::runtime::{Fault, Service};

impl Emitter<'_, '_> {
    pub fn new_view(&mut self, op: Op) -> Result<View<Word>> {
        let ctx = self.ctx;
        let (Some(&source), &[result]) = (op.operands(ctx).first(), op.results(ctx)) else {
            return Err(self.not_lowered());
        };
        ensure!(source.ty(ctx).is_memref(ctx) && result.ty(ctx).is_memref(ctx), self.not_lowered());
        let (source, kind) = (self.view(source), self.memref_kind(result));
        if op.is::<memref::CastOp>(ctx) || op.is::<memref::MemorySpaceCastOp>(ctx) {
            let view = self.cast(source, &kind)?;
            self.check_type(&view, &kind);
            return Ok(view);
        }
        let rank = kind.rank.ok_or_else(|| self.unsupported("give its result a rank"))?;
        let source = View { rank: self.index(rank as i64), ..source };
        // The first four stay among their source's elements, and the others can go anywhere.
        let (view, is_free) = if let Some(op) = op.cast(ctx) {
            (self.slice(op, source), false)
        } else if let Some(op) = op.cast(ctx) {
            (self.collapse(op, source), false)
        } else if let Some(op) = op.cast(ctx) {
            (self.expand(op, source), false)
        } else if let Some(op) = op.cast::<memref::TransposeOp>(ctx) {
            let order = op.permutation(ctx).results.iter().filter_map(AffineExpr::as_dim);
            let (sizes, strides) =
                order.map(|dim| (source.sizes[dim as usize], source.strides[dim as usize])).unzip();
            (View { sizes, strides, ..source }, false)
        } else if let Some(op) = op.cast::<memref::ReinterpretCastOp>(ctx) {
            let [offsets, sizes, strides] = self.lists(op);
            (View { offset: offsets[0], sizes, strides, ..source }, true)
        } else if let Some(op) = op.cast(ctx) {
            (self.reshape(op, source, rank), true)
        } else if let Some(op) = op.cast(ctx) {
            (self.view_bytes(op, source, &kind), true)
        } else {
            return Err(self.not_lowered());
        };
        self.check_type(&view, &kind);
        if is_free && self.checks_bounds() {
            self.serve(Service::CheckView(kind.element), &view.words());
        }
        Ok(view)
    }

    fn mixed(&mut self, list: MixedList) -> Vec<Word> {
        let word = |it| match it {
            Mixed::Static(value) => self.index(value),
            Mixed::Dynamic(value) => self.word(value),
        };
        list.iter().map(word).collect()
    }

    fn lists(&mut self, op: impl OffsetSizeStride) -> [Vec<Word>; 3] {
        let ctx = self.ctx;
        [op.mixed_offsets(ctx), op.mixed_sizes(ctx), op.mixed_strides(ctx)].map(|list| self.mixed(list))
    }

    /// The sizes of a type, given those that it leaves open.
    pub fn sizes_of(&mut self, kind: &MemRefKind, dynamic: &[Word]) -> Vec<Word> {
        let mut dynamic = dynamic.iter().copied();
        kind.sizes
            .iter()
            .filter_map(|size| size.map(|size| self.index(size)).or_else(|| dynamic.next()))
            .collect()
    }

    fn check_size(&mut self, size: Word) {
        let is_possible = self.test_with(size, IntCC::UnsignedLessThanOrEqual, MAX_SIZE);
        self.require_in_bounds(is_possible, Fault::Size, &[size]);
    }

    fn check_equal(&mut self, what: &'static str, found: Word, wanted: Word) {
        let is_equal = self.test(found, IntCC::Equal, wanted);
        self.require_in_bounds(is_equal, Fault::Mismatch(what), &[found, wanted]);
    }

    /// The strides of elements that follow each other row by row, and their number.
    pub fn dense_strides(&mut self, sizes: &[Word]) -> (Vec<Word>, Word) {
        let (mut strides, mut count) = (sizes.to_vec(), self.index(1));
        for (stride, &size) in strides.iter_mut().zip(sizes).rev() {
            self.check_size(size);
            *stride = count;
            let is_exact;
            (count, is_exact) = self.multiply_exactly(count, size);
            self.require_in_bounds(is_exact, Fault::TooManyElements, &[]);
        }
        (strides, count)
    }

    /// Checks what a type says of a view, since later ops take the type's word for it.
    fn check_type(&mut self, view: &View<Word>, kind: &MemRefKind) {
        if !self.checks_bounds() {
            return;
        }
        let is_empty = self.is_empty(view);
        for (&size, &known) in view.sizes.iter().zip(&kind.sizes) {
            match known.map(|known| self.index(known)) {
                Some(known) => self.check_equal("size", size, known),
                None => self.check_size(size),
            }
        }
        // A stride or an offset that leads to no element does not matter.
        let check = |it: &mut Self, what, found, known: Option<i64>, is_idle| {
            let Some(known) = known.map(|known| it.index(known)) else { return };
            let (is_equal, is_idle) = (it.test(found, IntCC::Equal, known), it.either(is_idle, is_empty));
            let is_fine = it.either(is_equal, is_idle);
            it.require(is_fine, Fault::Mismatch(what), &[found, known]);
        };
        check(self, "offset", view.offset, kind.offset, is_empty);
        for ((&size, &stride), &known) in view.sizes.iter().zip(&view.strides).zip(&kind.strides) {
            let is_single = self.test_with(size, IntCC::Equal, 1);
            check(self, "stride", stride, known, is_single);
        }
    }

    fn cast(&mut self, mut view: View<Word>, kind: &MemRefKind) -> Result<View<Word>> {
        let room = kind.sizes.len();
        ensure!(
            room == view.sizes.len() || room.max(view.sizes.len()) <= UNRANKED_ROOM,
            self.unsupported(format!("an unranked memref holds at most {UNRANKED_ROOM} dimensions"))
        );
        if let Some(rank) = kind.rank.map(|rank| self.index(rank as i64)) {
            self.check_equal("rank", view.rank, rank);
        }
        view.sizes.resize(room, self.index(1));
        view.strides.resize(room, self.index(0));
        Ok(view)
    }

    fn slice(&mut self, op: memref::SubViewOp, source: View<Word>) -> View<Word> {
        let ctx = self.ctx;
        let [starts, sizes, steps] = self.lists(op);
        let mut kept = op.result(ctx).ty(ctx).shape(ctx).unwrap_or_default().iter().peekable();
        let mut view = View { sizes: Vec::new(), strides: Vec::new(), ..source };
        for (dim, written) in op.static_sizes(ctx).iter().enumerate() {
            self.check_slice(dim, [starts[dim], sizes[dim], steps[dim]], source.sizes[dim]);
            let skipped = self.multiply(starts[dim], source.strides[dim]);
            view.offset = self.add(view.offset, skipped);
            // Only a size of one can be dropped, and it makes no difference which.
            if kept.next_if(|&size| *written != 1 || size == written).is_some() {
                view.sizes.push(sizes[dim]);
                view.strides.push(self.multiply(steps[dim], source.strides[dim]));
            }
        }
        view
    }

    fn check_slice(&mut self, dim: usize, [start, size, step]: [Word; 3], length: Word) {
        let minus_one = self.index(-1);
        let steps = self.add(size, minus_one);
        let (span, mut is_inside) = self.multiply_exactly(steps, step);
        for end in [start, self.add(start, span)] {
            let is_below = self.test(end, IntCC::UnsignedLessThan, length);
            is_inside = self.both(is_inside, is_below);
        }
        let is_empty = self.test_with(size, IntCC::Equal, 0);
        let is_fine = self.either(is_empty, is_inside);
        self.require_in_bounds(is_fine, Fault::Slice(dim), &[length]);
    }

    fn collapse(&mut self, op: memref::CollapseShapeOp, source: View<Word>) -> View<Word> {
        let (mut view, one) = (View { sizes: Vec::new(), strides: Vec::new(), ..source }, self.index(1));
        let mut is_fine = self.truth(true);
        for group in op.reassociation(self.ctx) {
            let dims: Vec<_> = group.map(|dim| dim as usize).collect();
            let sizes: Vec<_> = dims.iter().map(|&dim| source.sizes[dim]).collect();
            let (inner_counts, count) = self.dense_strides(&sizes);
            // That of the innermost dimension which has several elements.
            let mut stride = dims.first().map_or(one, |&dim| source.strides[dim]);
            for &dim in &dims {
                let is_single = self.test(source.sizes[dim], IntCC::Equal, one);
                stride = self.choose(is_single, stride, source.strides[dim]);
            }
            for (&dim, inner) in dims.iter().zip(inner_counts) {
                let wanted = self.multiply(inner, stride);
                let follows = self.test(source.strides[dim], IntCC::Equal, wanted);
                let is_single = self.test(source.sizes[dim], IntCC::Equal, one);
                let fits = self.either(follows, is_single);
                is_fine = self.both(is_fine, fits);
            }
            view.sizes.push(count);
            view.strides.push(stride);
        }
        if view.sizes.is_empty() {
            source.sizes.iter().for_each(|&size| self.check_equal("size", size, one));
        }
        let is_empty = self.is_empty(&view);
        let is_fine = self.either(is_fine, is_empty);
        self.require_in_bounds(is_fine, Fault::NotContiguous, &[]);
        view
    }

    fn expand(&mut self, op: memref::ExpandShapeOp, source: View<Word>) -> View<Word> {
        let (sizes, one) = (self.mixed(op.mixed_output_shape(self.ctx)), self.index(1));
        let (mut strides, mut rest) = (Vec::new(), &sizes[..]);
        for (dim, group) in op.reassociation(self.ctx).enumerate() {
            let parts;
            (parts, rest) = rest.split_at(group.count());
            let (inner_counts, count) = self.dense_strides(parts);
            self.check_equal("product of the sizes", count, source.sizes[dim]);
            strides.extend(inner_counts.into_iter().map(|inner| self.multiply(inner, source.strides[dim])));
        }
        // A source of rank zero has no groups.
        rest.iter().for_each(|&size| self.check_equal("size", size, one));
        strides.resize(sizes.len(), one);
        View { sizes, strides, ..source }
    }

    fn reshape(&mut self, op: memref::ReshapeOp, source: View<Word>, rank: usize) -> View<Word> {
        let (shape, mut sizes) = (op.shape(self.ctx), Vec::new());
        for dim in 0..rank {
            let dim = self.index(dim as i64);
            let size = self.load(shape, &[dim]);
            sizes.push(self.widen_unsigned(self.memref_kind(shape).element, size));
        }
        let ((_, old), (strides, new)) = (self.dense_strides(&source.sizes), self.dense_strides(&sizes));
        self.check_equal("number of elements", new, old);
        View { sizes, strides, ..source }
    }

    fn view_bytes(&mut self, op: memref::ViewOp, source: View<Word>, kind: &MemRefKind) -> View<Word> {
        let shift = self.word(op.byte_shift(self.ctx));
        let is_inside = self.test(shift, IntCC::UnsignedLessThanOrEqual, source.sizes[0]);
        self.require_in_bounds(is_inside, Fault::Slice(0), &[source.sizes[0]]);
        let sizes = self.sizes_of(kind, &self.words(op.sizes(self.ctx)));
        let (strides, _) = self.dense_strides(&sizes);
        let (base, bytes) = (self.add(source.base, shift), self.b.ins().isub(source.sizes[0], shift));
        View { base, bytes, sizes, strides, ..source }
    }

    fn is_empty(&mut self, view: &View<Word>) -> Word {
        view.sizes.iter().fold(self.truth(false), |is_empty, &size| {
            let is_zero = self.test_with(size, IntCC::Equal, 0);
            self.either(is_empty, is_zero)
        })
    }
}
