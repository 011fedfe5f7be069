//! The ops of `memref` that allocate, access or ask about buffers.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlags};
use odsgen_dialects::memref;
use odsgen_ir::prelude::*;

use super::emitter::{Emitter, Word, native_type};
use crate::kind::{Kind, MemRefKind, View};
use crate::runtime::heap::Lifetime;
use crate::runtime::{Fault, Machine, Service};

/// A view of bytes may put an element at any address.
const ELEMENT: MemFlags = MemFlags::new().with_notrap();

impl Emitter<'_, '_> {
    pub fn view(&self, memref: Value) -> View<Word> {
        View::from_words(&self.words(&[memref]))
    }

    pub fn memref_kind(&self, memref: Value) -> MemRefKind {
        let Kind::MemRef(kind) = self.kind(memref) else { unreachable!("the op has verified") };
        kind
    }

    pub fn memory(&mut self, op: Op) -> Result<()> {
        let ctx = self.ctx;
        let operands = op.operands(ctx);
        let results = by_op!(ctx, op, memref:
            LoadOp => vec![self.load(operands[0], &self.words(&operands[1..]))],
            StoreOp => {
                let (address, value) = (self.address(operands[1], &self.words(&operands[2..])), self.word(operands[0]));
                self.b.ins().store(ELEMENT, value, address, 0);
                Vec::new()
            },
            AllocOp => self.allocate(&self.words(operands), Lifetime::Manual)?.words(),
            AllocaOp => self.allocate(&self.words(operands), Lifetime::Scoped)?.words(),
            ReallocOp => self.reallocate(operands[0], &self.words(&operands[1..]))?.words(),
            DeallocOp => {
                self.serve(Service::Free, &[self.view(operands[0]).base]);
                Vec::new()
            },
            CopyOp => {
                self.copy(operands[0], self.view(operands[0]), self.view(operands[1]));
                Vec::new()
            },
            DimOp => vec![self.size(self.view(operands[0]), self.word(operands[1]))],
            RankOp => vec![self.view(operands[0]).rank],
            ExtractAlignedPointerAsIndexOp => vec![self.view(operands[0]).base],
            ExtractStridedMetadataOp => self.metadata(operands[0]),
            AssumeAlignmentOp | DistinctObjectsOp => self.words(operands),
            PrefetchOp => Vec::new(),
            ; match op.cast(ctx) {
                Some(op) => self.global(op)?,
                None => self.new_view(op)?.words(),
            }
        );
        self.define_results(&results);
        Ok(())
    }

    fn address(&mut self, memref: Value, indices: &[Word]) -> Word {
        let view = self.view(memref);
        for (dim, (&index, &size)) in indices.iter().zip(&view.sizes).enumerate() {
            if self.unit.settings.proofs.as_ref().is_some_and(|proofs| !proofs.covers(self.op, dim)) {
                let is_inside = self.test(index, IntCC::UnsignedLessThan, size);
                self.require(is_inside, Fault::Index(dim), &[index, size]);
            }
        }
        let (bytes, one) = (self.index(self.memref_kind(memref).element.bytes() as i64), self.index(1));
        let mut terms: Vec<_> = indices.iter().copied().zip(view.strides).collect();
        // The oldest first, so that what an inner loop does not change is a sum that can leave it.
        terms.sort_unstable();
        [(view.offset, one)].into_iter().chain(terms).fold(view.base, |address, (index, stride)| {
            let step = self.multiply(stride, bytes);
            let distance = self.multiply(index, step);
            self.add(address, distance)
        })
    }

    pub fn load(&mut self, memref: Value, indices: &[Word]) -> Word {
        let (address, element) = (self.address(memref, indices), self.memref_kind(memref).element);
        let word = self.b.ins().load(native_type(element), ELEMENT, address, 0);
        self.wrap(element, word)
    }

    /// A new buffer for the op's result.
    fn allocate(&mut self, dynamic_sizes: &[Word], lifetime: Lifetime) -> Result<View<Word>> {
        let (ctx, result) = (self.ctx, self.op.result(self.ctx, 0));
        let kind = self.memref_kind(result);
        let sizes = self.sizes_of(&kind, dynamic_sizes);
        let (mut strides, _) = self.dense_strides(&sizes);
        if result.ty(ctx).layout(ctx).is_some() {
            let known: Option<Vec<_>> = kind.strides.iter().copied().collect();
            let known = known.filter(|_| kind.offset.is_some());
            let known = known
                .ok_or_else(|| self.unsupported("allocate with no layout or a static one, and then cast"))?;
            strides = known.into_iter().map(|stride| self.index(stride)).collect();
        }
        let [none, offset, rank] = [0, kind.offset.unwrap_or(0), sizes.len() as i64].map(|it| self.index(it));
        let view = View { base: none, bytes: none, offset, rank, sizes, strides };
        let alignment = self.op.attr(ctx, "alignment").and_then(|it| it.as_i64(ctx)).unwrap_or(1) as usize;
        let answer =
            self.serve(Service::Allocate { element: kind.element, alignment, lifetime }, &view.words());
        Ok(View { base: self.load_word(answer, 0, I64), bytes: self.load_word(answer, 1, I64), ..view })
    }

    fn reallocate(&mut self, source: Value, dynamic_size: &[Word]) -> Result<View<Word>> {
        let (old, new) = (self.view(source), self.allocate(dynamic_size, Lifetime::Manual)?);
        let kept = self.b.ins().umin(old.sizes[0], new.sizes[0]);
        self.copy(
            source,
            View { sizes: vec![kept], ..old.clone() },
            View { sizes: vec![kept], ..new.clone() },
        );
        self.serve(Service::Free, &[old.base]);
        Ok(new)
    }

    /// Copies between views with the elements of `like`.
    fn copy(&mut self, like: Value, source: View<Word>, target: View<Word>) {
        let (element, source) = (self.memref_kind(like).element, source.words());
        self.serve(Service::Copy { element, source_words: source.len() }, &[source, target.words()].concat());
    }

    fn size(&mut self, view: View<Word>, dim: Word) -> Word {
        let exists = self.test(dim, IntCC::UnsignedLessThan, view.rank);
        self.require(exists, Fault::Dimension, &[dim, view.rank]);
        (0..).zip(view.sizes).fold(dim, |found, (position, size)| {
            let is_it = self.test_with(dim, IntCC::Equal, position);
            self.choose(is_it, size, found)
        })
    }

    fn metadata(&mut self, memref: Value) -> Vec<Word> {
        let (view, element) = (self.view(memref), self.memref_kind(memref).element);
        // A memref of rank zero has one element, even where its buffer has no room for it.
        let is_empty = self.test_with(view.bytes, IntCC::UnsignedLessThan, element.bytes() as i64);
        let nowhere = self.b.ins().iadd_imm(self.machine, offset_of!(Machine, nowhere) as i64);
        let (base, zero) = (self.b.ins().select(is_empty, nowhere, view.base), self.index(0));
        let buffer = View {
            base,
            bytes: view.bytes,
            offset: zero,
            rank: zero,
            sizes: Vec::new(),
            strides: Vec::new(),
        };
        [buffer.words(), vec![view.offset], view.sizes, view.strides].concat()
    }

    fn global(&mut self, op: memref::GetGlobalOp) -> Result<Vec<Word>> {
        let name = op.name(self.ctx);
        let buffer = self.unit.globals.get(name).and_then(Option::as_ref);
        let buffer = buffer
            .ok_or_else(|| self.unsupported(format!("give `@{name}` a value, or mark it `uninitialized`")))?;
        Ok(buffer.view.words().into_iter().map(|word| self.index(word)).collect())
    }
}
