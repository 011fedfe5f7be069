//! The state of one function's translation, and what all its ops need: values, checks and services.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::types::{F32, F64, I8, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, InstructionData, MemFlags, Opcode};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

use super::{Unit, kind_of, native_signature};
use crate::kind::{Kind, Number, View};
use crate::runtime::{Fault, Service, Site, serve};

/// A value of Cranelift. An integer is held in the smallest type that fits, with zeros above its bits.
pub type Word = clif::Value;

type Target<'t> = (clif::Block, &'t [clif::BlockArg]);

pub struct Emitter<'e, 'u> {
    pub ctx: &'u Context,
    pub unit: &'e mut Unit<'u>,
    pub b: FunctionBuilder<'e>,
    /// The op that is being translated.
    pub op: Op,
    pub machine: Word,
    /// Where the caller has put the arguments, and looks for the results.
    pub frame: Word,
    /// The start of the function's allocation scope, if it needs one.
    pub mark: Option<Word>,
    pub blocks: FxHashMap<Block, clif::Block>,
    values: FxHashMap<Value, Vec<Word>>,
    /// The words of each call that this function makes.
    outgoing: clif::StackSlot,
}

pub fn native_type(number: Number) -> clif::Type {
    match number {
        Number::F32 => F32,
        Number::F64 => F64,
        Number::Int(_) => {
            clif::Type::int_with_byte_size(number.bytes() as u16).expect("it has at most 64 bits")
        }
    }
}

/// The type of each word of a value.
pub fn native_types(kind: &Kind) -> impl Iterator<Item = clif::Type> + use<> {
    std::iter::repeat_n(
        if let &Kind::Number(number) = kind { native_type(number) } else { I64 },
        kind.words(),
    )
}

impl<'e, 'u> Emitter<'e, 'u> {
    pub fn new(
        ctx: &'u Context,
        unit: &'e mut Unit<'u>,
        function: &'e mut clif::Function,
        scratch: &'e mut FunctionBuilderContext,
        op: Op,
    ) -> Self {
        let mut b = FunctionBuilder::new(function, scratch);
        let entry = b.create_block();
        b.append_block_params_for_function_params(entry);
        b.switch_to_block(entry);
        let (machine, frame) = (b.block_params(entry)[0], b.block_params(entry)[1]);
        let outgoing =
            b.create_sized_stack_slot(clif::StackSlotData::new(clif::StackSlotKind::ExplicitSlot, 8, 3));
        let (blocks, values) = Default::default();
        Emitter { ctx, unit, b, op, machine, frame, mark: None, blocks, values, outgoing }
    }

    pub fn finish(mut self) {
        self.b.seal_all_blocks();
        self.b.finalize();
    }

    pub fn kind(&self, value: Value) -> Kind {
        kind_of(self.ctx, value.ty(self.ctx))
    }

    pub fn number(&self, value: Value) -> Result<Number> {
        Number::of(self.ctx, value.ty(self.ctx)).ok_or_else(|| self.unsupported("it runs only on scalars"))
    }

    pub fn unsupported(&self, advice: impl Into<String>) -> Diagnostic {
        self.op.error(self.ctx, "cannot run").note(advice)
    }

    pub fn not_lowered(&self) -> Diagnostic {
        self.unsupported(crate::advice::LOWER_FIRST)
    }

    /// The word of a number or a function.
    pub fn word(&self, value: Value) -> Word {
        self.values[&value][0]
    }

    pub fn words(&self, values: &[Value]) -> Vec<Word> {
        values.iter().flat_map(|value| &self.values[value]).copied().collect()
    }

    /// Gives each value its share of the words. What a memref's type says of it becomes constants.
    pub fn define(&mut self, values: &[Value], mut words: &[Word]) {
        for &value in values {
            let (kind, own);
            kind = self.kind(value);
            (own, words) = words.split_at(kind.words());
            let mut own = own.to_vec();
            if let Kind::MemRef(kind) = kind {
                let mut view = View::from_words(&own);
                let header =
                    [(&mut view.rank, kind.rank.map(|rank| rank as i64)), (&mut view.offset, kind.offset)];
                let lists =
                    view.sizes.iter_mut().zip(kind.sizes).chain(view.strides.iter_mut().zip(kind.strides));
                for (word, known) in header.into_iter().chain(lists) {
                    *word = known.map_or(*word, |known| self.index(known));
                }
                own = view.words();
            }
            self.values.insert(value, own);
        }
    }

    pub fn define_results(&mut self, words: &[Word]) {
        self.define(self.op.results(self.ctx), words);
    }

    pub fn index(&mut self, value: i64) -> Word {
        self.b.ins().iconst(I64, value)
    }

    fn definition(&self, word: Word) -> Option<InstructionData> {
        let graph = &self.b.func.dfg;
        Some(graph.insts[graph.value_def(word).inst()?])
    }

    /// The number that a word is, if it is an integer constant.
    pub fn known(&self, word: Word) -> Option<i64> {
        match self.definition(word)? {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    // Cranelift folds constants too, but then keeps the branches on them. So conditions are folded here.

    pub fn truth(&mut self, value: bool) -> Word {
        self.b.ins().iconst(I8, i64::from(value))
    }

    /// Compares integers of one type.
    pub fn test(&mut self, lhs: Word, how: IntCC, rhs: Word) -> Word {
        let constants = self.known(lhs).zip(self.known(rhs)).map(|(lhs, rhs)| (lhs as u64, rhs as u64));
        match (how, constants.or((lhs == rhs).then_some((0, 0)))) {
            (IntCC::Equal, Some((lhs, rhs))) => self.truth(lhs == rhs),
            (IntCC::NotEqual, Some((lhs, rhs))) => self.truth(lhs != rhs),
            (IntCC::UnsignedLessThan, Some((lhs, rhs))) => self.truth(lhs < rhs),
            (IntCC::UnsignedLessThanOrEqual, Some((lhs, rhs))) => self.truth(lhs <= rhs),
            _ => self.b.ins().icmp(how, lhs, rhs),
        }
    }

    /// Compares an index with a constant.
    pub fn test_with(&mut self, lhs: Word, how: IntCC, rhs: i64) -> Word {
        let rhs = self.index(rhs);
        self.test(lhs, how, rhs)
    }

    pub fn either(&mut self, lhs: Word, rhs: Word) -> Word {
        match (self.known(lhs), self.known(rhs)) {
            (Some(0), _) | (_, Some(1)) => rhs,
            (Some(_), _) | (_, Some(_)) => lhs,
            _ => self.b.ins().bor(lhs, rhs),
        }
    }

    pub fn both(&mut self, lhs: Word, rhs: Word) -> Word {
        match (self.known(lhs), self.known(rhs)) {
            (Some(1), _) | (_, Some(0)) => rhs,
            (Some(_), _) | (_, Some(_)) => lhs,
            _ => self.b.ins().band(lhs, rhs),
        }
    }

    pub fn not(&mut self, condition: Word) -> Word {
        if let Some(InstructionData::IntCompare { args: [lhs, rhs], cond, .. }) = self.definition(condition) {
            return self.test(lhs, cond.complement(), rhs);
        }
        let no = self.truth(false);
        self.test(condition, IntCC::Equal, no)
    }

    pub fn choose(&mut self, condition: Word, yes: Word, no: Word) -> Word {
        match self.known(condition) {
            Some(0) => no,
            Some(_) => yes,
            None => self.b.ins().select(condition, yes, no),
        }
    }

    /// The sum of indices.
    pub fn add(&mut self, lhs: Word, rhs: Word) -> Word {
        match (self.known(lhs), self.known(rhs)) {
            (Some(lhs), Some(rhs)) => self.index(lhs.wrapping_add(rhs)),
            (Some(0), _) => rhs,
            (_, Some(0)) => lhs,
            _ => self.b.ins().iadd(lhs, rhs),
        }
    }

    /// The product of indices.
    pub fn multiply(&mut self, lhs: Word, rhs: Word) -> Word {
        match (self.known(lhs), self.known(rhs)) {
            (Some(lhs), Some(rhs)) => self.index(lhs.wrapping_mul(rhs)),
            (Some(1), _) | (_, Some(0)) => rhs,
            (Some(0), _) | (_, Some(1)) => lhs,
            _ => self.b.ins().imul(lhs, rhs),
        }
    }

    /// The product of indices, and whether it is exact.
    pub fn multiply_exactly(&mut self, lhs: Word, rhs: Word) -> (Word, Word) {
        let product = self.multiply(lhs, rhs);
        let is_exact = match (self.known(lhs), self.known(rhs)) {
            (Some(lhs), Some(rhs)) => self.truth(lhs.checked_mul(rhs).is_some()),
            (Some(0 | 1), _) | (_, Some(0 | 1)) => self.truth(true),
            _ => {
                let (high, sign) = (self.b.ins().smulhi(lhs, rhs), self.b.ins().sshr_imm(product, 63));
                self.test(high, IntCC::Equal, sign)
            }
        };
        (product, is_exact)
    }

    /// Cranelift puts the second target of a branch next, and stops moving code out of a loop once it has come to
    /// a block outside it. A loop goes on while its condition holds, so that target comes second.
    pub fn branch(&mut self, condition: Word, yes: Target, no: Target) {
        let opposite = self.not(condition);
        self.b.ins().brif(opposite, no.0, no.1, yes.0, yes.1);
    }

    /// Leaves the function as failed unless `holds`, after `report`.
    fn fail_unless(&mut self, holds: Word, report: impl FnOnce(&mut Self)) {
        if self.known(holds) == Some(1) {
            return;
        }
        let (fine, failed) = (self.b.create_block(), self.b.create_block());
        self.b.set_cold_block(failed);
        self.branch(holds, (fine, &[]), (failed, &[]));
        self.b.switch_to_block(failed);
        report(self);
        let yes = self.truth(true);
        self.b.ins().return_(&[yes]);
        self.b.switch_to_block(fine);
    }

    /// Stops the program unless `holds`. The details go into the message.
    pub fn require(&mut self, holds: Word, fault: Fault, details: &[Word]) {
        self.fail_unless(holds, |it| {
            let words = it.pass(details, details.len());
            it.request(Service::Fail(fault), words, details.len());
        });
    }

    /// Like [`Self::require`], if bounds are checked.
    pub fn require_in_bounds(&mut self, holds: Word, fault: Fault, details: &[Word]) {
        if self.checks_bounds() {
            self.require(holds, fault, details);
        }
    }

    pub fn checks_bounds(&self) -> bool {
        self.unit.settings.proofs.is_some()
    }

    /// Passes on the failure of a call.
    pub fn propagate(&mut self, has_failed: Word) {
        let is_fine = self.not(has_failed);
        self.fail_unless(is_fine, |_| {});
    }

    /// Writes words one after another. The bits above a narrow one are zero, for Rust to read it whole.
    pub fn store_words(&mut self, address: Word, words: &[Word]) {
        for (offset, &word) in (0..).step_by(8).zip(words) {
            let ty = self.b.func.dfg.value_type(word);
            let word =
                if ty.is_float() { self.b.ins().bitcast(ty.as_int(), MemFlags::new(), word) } else { word };
            let word = if ty.bits() < 64 { self.b.ins().uextend(I64, word) } else { word };
            self.b.ins().store(MemFlags::trusted(), word, address, offset);
        }
    }

    pub fn load_word(&mut self, address: Word, position: usize, ty: clif::Type) -> Word {
        self.b.ins().load(ty, MemFlags::trusted(), address, position as i32 * 8)
    }

    /// Defines values from the words at an address.
    pub fn load_values(&mut self, address: Word, values: &[Value]) {
        let types: Vec<_> = values.iter().flat_map(|&value| native_types(&self.kind(value))).collect();
        let words: Vec<_> =
            types.into_iter().enumerate().map(|(at, ty)| self.load_word(address, at, ty)).collect();
        self.define(values, &words);
    }

    /// The address of room for `count` words, which starts with these.
    pub fn pass(&mut self, words: &[Word], count: usize) -> Word {
        let size = &mut self.b.func.sized_stack_slots[self.outgoing].size;
        *size = (*size).max(count as u32 * 8);
        let address = self.b.ins().stack_addr(I64, self.outgoing, 0);
        self.store_words(address, words);
        address
    }

    /// Calls an `extern "C"` function.
    pub fn call_address(&mut self, address: Word, arguments: &[Word], result: clif::Type) -> Word {
        let types: Vec<_> = arguments.iter().map(|&word| self.b.func.dfg.value_type(word)).collect();
        let signature =
            self.b.import_signature(native_signature(self.b.func.signature.call_conv, &types, result));
        let call = self.b.ins().call_indirect(signature, address, arguments);
        self.b.inst_results(call)[0]
    }

    pub fn call_rust(&mut self, function: *const (), arguments: &[Word], result: clif::Type) -> Word {
        let address = self.index(function.expose_provenance() as i64);
        self.call_address(address, arguments, result)
    }

    /// Asks for a service on `count` words at an address, and gives whether it failed.
    pub fn request(&mut self, service: Service, address: Word, count: usize) -> Word {
        let position = self.op.error(self.ctx, "").position().cloned();
        let site = self.index(self.unit.code.sites.len() as i64);
        self.unit.code.sites.push(Site { position, service, words: count });
        self.call_rust(serve as *const (), &[self.machine, address, site], I8)
    }

    /// Asks for a service, and gives the address of the words as it has left them.
    pub fn serve(&mut self, service: Service, words: &[Word]) -> Word {
        let address = self.pass(words, words.len());
        let has_failed = self.request(service, address, words.len());
        self.propagate(has_failed);
        address
    }
}
