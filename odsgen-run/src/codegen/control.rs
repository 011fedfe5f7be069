//! Functions, blocks, branches and calls.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder};
use cranelift_frontend::Switch;
use cranelift_module::{FuncId, Module};
use odsgen_dialects::{arith, cf, func, math, memref};
use odsgen_ir::prelude::*;
use rustc_hash::FxHashSet;

use super::emitter::{Emitter, Word, native_types};
use crate::runtime::{Fault, Machine, Service};

/// The blocks that can be reached, each after those that dominate it.
fn reverse_post_order(ctx: &Context, region: Region) -> Vec<Block> {
    let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = Vec::from_iter(region.entry(ctx).map(|entry| (entry, false)));
    while let Some((block, is_done)) = pending.pop() {
        if is_done {
            order.push(block);
        } else if seen.insert(block) {
            pending.push((block, true));
            pending.extend(block.successors(ctx).iter().map(|&next| (next, false)));
        }
    }
    order.reverse();
    order
}

impl Emitter<'_, '_> {
    pub fn function(&mut self, op: func::FuncOp) -> Result<()> {
        let (ctx, body) = (self.ctx, op.body(self.ctx));
        self.load_values(self.frame, body.arguments(ctx));
        if body.walk(ctx).any(|op| op.is::<memref::AllocaOp>(ctx)) {
            self.mark = Some(self.enter_scope());
        }
        self.region(body, None)
    }

    /// The body of a function that does what a declaration does.
    pub fn stub(&mut self, name: &str) -> Result<()> {
        let has_failed = self.call_declaration(name, self.frame)?;
        self.b.ins().return_(&[has_failed]);
        Ok(())
    }

    /// Translates a region, starting in the current block. That of an allocation scope has an exit.
    fn region(&mut self, region: Region, exit: Option<clif::Block>) -> Result<()> {
        let ctx = self.ctx;
        for block in reverse_post_order(ctx, region) {
            if let Some(&native) = self.blocks.get(&block) {
                self.enter(native, block.arguments(ctx));
            }
            for op in block.ops(ctx) {
                self.op = op;
                match exit.filter(|_| op.is::<memref::AllocaScopeReturnOp>(ctx)) {
                    Some(exit) => self.jump(exit, op.operands(ctx)),
                    None => self.translate(op)?,
                }
            }
        }
        Ok(())
    }

    fn translate(&mut self, op: Op) -> Result<()> {
        let ctx = self.ctx;
        match op.dialect(ctx) {
            _ if op.is::<memref::AllocaScopeOp>(ctx) => self.allocation_scope(op),
            name if name == arith::DIALECT.name || name == math::DIALECT.name => self.arithmetic(op),
            name if name == memref::DIALECT.name => self.memory(op),
            _ => self.control(op),
        }
    }

    fn arithmetic(&mut self, op: Op) -> Result<()> {
        let ctx = self.ctx;
        let words = if let Some(select) = op.cast::<arith::SelectOp>(ctx) {
            let condition = self.word(select.condition(ctx));
            let [yes, no] =
                [select.true_value(ctx), select.false_value(ctx)].map(|value| self.words(&[value]));
            yes.into_iter().zip(no).map(|(yes, no)| self.choose(condition, yes, no)).collect()
        } else if op.operand_types(ctx).chain(op.result_types(ctx)).any(|ty| ty.is_float(ctx)) {
            self.floats(op)?
        } else {
            self.integers(op)?
        };
        self.define_results(&words);
        Ok(())
    }

    fn control(&mut self, op: Op) -> Result<()> {
        let ctx = self.ctx;
        if let Some(op) = op.cast::<cf::BranchOp>(ctx) {
            let target = self.block(op.dest(ctx));
            self.jump(target, op.dest_operands(ctx));
        } else if let Some(op) = op.cast::<cf::CondBranchOp>(ctx) {
            let (yes, no) = (self.block(op.true_dest(ctx)), self.block(op.false_dest(ctx)));
            let [to_yes, to_no] =
                [op.true_dest_operands(ctx), op.false_dest_operands(ctx)].map(|it| self.passed(it));
            self.branch(self.word(op.condition(ctx)), (yes, &to_yes), (no, &to_no));
        } else if let Some(op) = op.cast(ctx) {
            self.switch(op)?;
        } else if let Some(op) = op.cast::<cf::AssertOp>(ctx) {
            self.require(self.word(op.arg(ctx)), Fault::Assertion(op.msg(ctx).into()), &[]);
        } else if op.is::<func::ReturnOp>(ctx) {
            self.store_words(self.frame, &self.words(op.operands(ctx)));
            if let Some(mark) = self.mark {
                self.serve(Service::LeaveScope, &[mark]);
            }
            let has_failed = self.truth(false);
            self.b.ins().return_(&[has_failed]);
        } else if let Some(op) = op.cast::<func::CallOp>(ctx) {
            self.call(op.operands(ctx), |it, words| {
                let Some(&(id, _)) = it.unit.code.functions.get(op.callee(ctx)) else {
                    return it.call_declaration(op.callee(ctx), words);
                };
                it.check_stack(words);
                let callee = it.function_ref(id);
                let call = it.b.ins().call(callee, &[it.machine, words]);
                Ok(it.b.inst_results(call)[0])
            })?;
        } else if let Some(op) = op.cast::<func::CallIndirectOp>(ctx) {
            self.call(op.callee_operands(ctx), |it, words| {
                it.check_stack(words);
                Ok(it.call_address(it.word(op.callee(ctx)), &[it.machine, words], I8))
            })?;
        } else if let Some(op) = op.cast(ctx) {
            self.function_address(op)?;
        } else {
            return Err(self.not_lowered());
        }
        Ok(())
    }

    /// A new block with parameters for these values.
    fn block_for(&mut self, values: &[Value]) -> clif::Block {
        let native = self.b.create_block();
        for &value in values {
            native_types(&self.kind(value)).for_each(|ty| _ = self.b.append_block_param(native, ty));
        }
        native
    }

    fn block(&mut self, block: Block) -> clif::Block {
        self.blocks.get(&block).copied().unwrap_or_else(|| {
            let native = self.block_for(block.arguments(self.ctx));
            self.blocks.insert(block, native);
            native
        })
    }

    fn enter(&mut self, native: clif::Block, values: &[Value]) {
        self.b.switch_to_block(native);
        let parameters = self.b.block_params(native).to_vec();
        self.define(values, &parameters);
    }

    fn passed(&self, values: &[Value]) -> Vec<BlockArg> {
        self.words(values).into_iter().map(BlockArg::Value).collect()
    }

    fn jump(&mut self, target: clif::Block, values: &[Value]) {
        let arguments = self.passed(values);
        self.b.ins().jump(target, &arguments);
    }

    fn switch(&mut self, op: cf::SwitchOp) -> Result<()> {
        let (ctx, flag) = (self.ctx, op.flag(self.ctx));
        // Cranelift's switch passes no arguments, so each case goes through a block of its own.
        let steps: Vec<_> = op.successors(ctx).iter().map(|_| self.b.create_block()).collect();
        let (mut switch, number) = (Switch::new(), self.number(flag)?);
        let cases = op.case_values(ctx).map(|it| {
            it.as_dense_elements(ctx).ok_or_else(|| self.unsupported("write its cases as `dense<..>`"))
        });
        for (case, &step) in cases.transpose()?.into_iter().flat_map(|it| it.values(ctx)).zip(&steps[1..]) {
            let case = number.word(ctx, case).map(u128::from);
            if let Some(case) = case.filter(|case| !switch.entries().contains_key(case)) {
                switch.set_entry(case, step);
            }
        }
        let flag = self.word(flag);
        switch.emit(&mut self.b, flag, steps[0]);
        let passed = std::iter::once(op.default_operands(ctx)).chain(op.case_operands(ctx));
        for ((step, &target), passed) in steps.into_iter().zip(op.successors(ctx)).zip(passed) {
            self.b.switch_to_block(step);
            let target = self.block(target);
            self.jump(target, passed);
        }
        Ok(())
    }

    fn enter_scope(&mut self) -> Word {
        let room = self.index(0);
        let answer = self.serve(Service::EnterScope, &[room]);
        self.load_word(answer, 0, I64)
    }

    fn allocation_scope(&mut self, op: Op) -> Result<()> {
        let (mark, exit) = (self.enter_scope(), self.block_for(op.results(self.ctx)));
        self.region(op.region(self.ctx, 0), Some(exit))?;
        self.enter(exit, op.results(self.ctx));
        self.serve(Service::LeaveScope, &[mark]);
        Ok(())
    }

    /// `invoke` gets the address of the arguments, and gives whether the call failed.
    fn call(
        &mut self,
        arguments: &[Value],
        invoke: impl FnOnce(&mut Self, Word) -> Result<Word>,
    ) -> Result<()> {
        let (arguments, results) = (self.words(arguments), self.op.results(self.ctx));
        let returned = results.iter().map(|&value| self.kind(value).words()).sum();
        let words = self.pass(&arguments, arguments.len().max(returned));
        let has_failed = invoke(self, words)?;
        self.propagate(has_failed);
        self.load_values(words, results);
        Ok(())
    }

    /// `local` is an address in this function's frame.
    fn check_stack(&mut self, local: Word) {
        let limit = self.load_word(self.machine, offset_of!(Machine, stack_limit) / 8, I64);
        let has_room = self.test(limit, IntCC::UnsignedLessThan, local);
        self.require(has_room, Fault::StackOverflow, &[]);
    }

    fn call_declaration(&mut self, name: &str, words: Word) -> Result<Word> {
        let signature = self.unit.declarations.get(name).ok_or_else(|| self.not_lowered())?;
        let service = (self.unit.settings.link)(name, signature).map_err(|reason| {
            self.op.error(self.ctx, format!("needs `@{name}`, which has no body")).note(reason)
        })?;
        Ok(self.request(service, words, signature.words()))
    }

    fn function_ref(&mut self, id: FuncId) -> clif::FuncRef {
        self.unit.code.jit.declare_func_in_func(id, self.b.func)
    }

    fn function_address(&mut self, op: func::ConstantOp) -> Result<()> {
        let id = match self.unit.code.functions.get(op.value(self.ctx)) {
            Some(&(id, _)) => id,
            None => {
                let id = self.unit.declare()?;
                self.unit.stubs.push((id, op));
                id
            }
        };
        let function = self.function_ref(id);
        let address = self.b.ins().func_addr(I64, function);
        self.define_results(&[address]);
        Ok(())
    }
}
