//! The ops of `arith` and `math` on integers alone. Where MLIR gives poison, these give some number.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use odsgen_dialects::arith::{self, CmpIPredicate};
use odsgen_dialects::math;
use odsgen_ir::prelude::*;

use super::emitter::{Emitter, Word, native_type};
use crate::kind::Number;
use crate::runtime::Fault;

/// A negative power is a quotient, rounded toward zero.
extern "C" fn power(mut base: i64, exponent: i64) -> i64 {
    if exponent < 0 && base.unsigned_abs() != 1 {
        return 0;
    }
    let (mut result, mut rest) = (1i64, exponent.unsigned_abs());
    while rest > 0 {
        result = result.wrapping_mul(if rest % 2 == 1 { base } else { 1 });
        (base, rest) = (base.wrapping_mul(base), rest / 2);
    }
    result
}

fn condition(predicate: CmpIPredicate) -> IntCC {
    match predicate {
        CmpIPredicate::Eq => IntCC::Equal,
        CmpIPredicate::Ne => IntCC::NotEqual,
        CmpIPredicate::Slt => IntCC::SignedLessThan,
        CmpIPredicate::Sle => IntCC::SignedLessThanOrEqual,
        CmpIPredicate::Sgt => IntCC::SignedGreaterThan,
        CmpIPredicate::Sge => IntCC::SignedGreaterThanOrEqual,
        CmpIPredicate::Ult => IntCC::UnsignedLessThan,
        CmpIPredicate::Ule => IntCC::UnsignedLessThanOrEqual,
        CmpIPredicate::Ugt => IntCC::UnsignedGreaterThan,
        CmpIPredicate::Uge => IntCC::UnsignedGreaterThanOrEqual,
    }
}

/// How many bits of its native type an integer does not use.
fn spare_bits(int: Number) -> i64 {
    (native_type(int).bits() - int.bits()).into()
}

impl Emitter<'_, '_> {
    /// A constant with all the bits of the native type.
    fn native_constant(&mut self, int: Number, value: i64) -> Word {
        let ty = native_type(int);
        self.b.ins().iconst(ty, value & Number::Int(ty.bits()).mask() as i64)
    }

    /// Clears the bits above a number's own.
    pub fn wrap(&mut self, number: Number, word: Word) -> Word {
        if spare_bits(number) == 0 { word } else { self.b.ins().band_imm(word, number.mask() as i64) }
    }

    /// Fills the bits above an integer's own with its sign.
    fn signed(&mut self, int: Number, word: Word) -> Word {
        match spare_bits(int) {
            0 => word,
            spare => {
                let raised = self.b.ins().ishl_imm(word, spare);
                self.b.ins().sshr_imm(raised, spare)
            }
        }
    }

    pub fn widen_signed(&mut self, int: Number, word: Word) -> Word {
        let word = self.signed(int, word);
        if native_type(int) == I64 { word } else { self.b.ins().sextend(I64, word) }
    }

    pub fn widen_unsigned(&mut self, int: Number, word: Word) -> Word {
        if native_type(int) == I64 { word } else { self.b.ins().uextend(I64, word) }
    }

    /// The low bits of 64.
    pub fn narrow(&mut self, int: Number, word: Word) -> Word {
        let word = if native_type(int) == I64 { word } else { self.b.ins().ireduce(native_type(int), word) };
        self.wrap(int, word)
    }

    pub fn integers(&mut self, op: Op) -> Result<Vec<Word>> {
        let ctx = self.ctx;
        let result = self.number(*op.results(ctx).first().ok_or_else(|| self.not_lowered())?)?;
        match *op.operands(ctx) {
            [] => {
                let value = op.cast::<arith::ConstantOp>(ctx).and_then(|op| result.word(ctx, op.value(ctx)));
                let value = value.ok_or_else(|| self.not_lowered())?;
                Ok(vec![self.native_constant(result, value as i64)])
            }
            [operand] => {
                Ok(vec![self.unary_integer(op, self.number(operand)?, self.word(operand), result)?])
            }
            [lhs, rhs] if op.results(ctx).len() == 2 => {
                self.extended(op, result, self.word(lhs), self.word(rhs))
            }
            [lhs, rhs] => {
                Ok(vec![self.binary_integer(op, self.number(lhs)?, self.word(lhs), self.word(rhs))?])
            }
            _ => Err(self.not_lowered()),
        }
    }

    fn unary_integer(&mut self, op: Op, int: Number, x: Word, result: Number) -> Result<Word> {
        let ctx = self.ctx;
        let wide = by_op!(ctx, op, arith:
            ExtSIOp | IndexCastOp => self.widen_signed(int, x),
            ExtUIOp | IndexCastUIOp | TruncIOp | BitcastOp => self.widen_unsigned(int, x),
            ; return self.count_bits(op, int, x)
        );
        Ok(self.narrow(result, wide))
    }

    fn count_bits(&mut self, op: Op, int: Number, x: Word) -> Result<Word> {
        let ctx = self.ctx;
        let word = by_op!(ctx, op, math:
            AbsIOp => {
                let x = self.signed(int, x);
                self.b.ins().iabs(x)
            },
            CtPopOp => self.b.ins().popcnt(x),
            CountLeadingZerosOp => {
                let (zeros, spare) = (self.b.ins().clz(x), self.native_constant(int, spare_bits(int)));
                self.b.ins().isub(zeros, spare)
            },
            CountTrailingZerosOp => {
                let (zeros, width) = (self.b.ins().ctz(x), self.native_constant(int, int.bits().into()));
                self.b.ins().umin(zeros, width)
            },
            ; return Err(self.not_lowered())
        );
        Ok(self.wrap(int, word))
    }

    fn binary_integer(&mut self, op: Op, int: Number, x: Word, y: Word) -> Result<Word> {
        let ctx = self.ctx;
        let (signed_x, signed_y) = (self.signed(int, x), self.signed(int, y));
        if let Some(op) = op.cast::<arith::CmpIOp>(ctx) {
            let how = condition(op.predicate(ctx));
            let (x, y) = if how.unsigned() == how { (x, y) } else { (signed_x, signed_y) };
            return Ok(self.b.ins().icmp(how, x, y));
        }
        let word = by_op!(ctx, op, arith:
            AddIOp => self.b.ins().iadd(x, y),
            SubIOp => self.b.ins().isub(x, y),
            MulIOp => self.b.ins().imul(x, y),
            AndIOp => self.b.ins().band(x, y),
            OrIOp => self.b.ins().bor(x, y),
            XOrIOp => self.b.ins().bxor(x, y),
            ShLIOp => self.b.ins().ishl(x, y),
            ShRUIOp => self.b.ins().ushr(x, y),
            ShRSIOp => self.b.ins().sshr(signed_x, y),
            MaxUIOp => self.b.ins().umax(x, y),
            MinUIOp => self.b.ins().umin(x, y),
            MaxSIOp => self.b.ins().smax(signed_x, signed_y),
            MinSIOp => self.b.ins().smin(signed_x, signed_y),
            DivUIOp | RemUIOp | CeilDivUIOp => self.divide_unsigned(op, int, x, y),
            DivSIOp | RemSIOp | CeilDivSIOp | FloorDivSIOp => self.divide_signed(op, int, signed_x, signed_y),
            ; return op.is::<math::IPowIOp>(ctx).then(|| self.power(int, x, y)).ok_or_else(|| self.not_lowered())
        );
        Ok(self.wrap(int, word))
    }

    fn differs(&mut self, int: Number, word: Word, value: i64) -> Word {
        let value = self.native_constant(int, value);
        self.test(word, IntCC::NotEqual, value)
    }

    fn check_divisor(&mut self, int: Number, divisor: Word) {
        let is_not_zero = self.differs(int, divisor, 0);
        self.require(is_not_zero, Fault::DivisionByZero, &[]);
    }

    /// `quotient + step` if `rounds`, and otherwise `quotient`.
    fn round(&mut self, int: Number, quotient: Word, rounds: Word, step: i64) -> Word {
        let step = self.native_constant(int, step);
        let rounded = self.b.ins().iadd(quotient, step);
        self.b.ins().select(rounds, rounded, quotient)
    }

    fn divide_unsigned(&mut self, op: Op, int: Number, x: Word, y: Word) -> Word {
        let ctx = self.ctx;
        self.check_divisor(int, y);
        by_op!(ctx, op, arith:
            DivUIOp => self.b.ins().udiv(x, y),
            RemUIOp => self.b.ins().urem(x, y),
            ; {
                let (quotient, remainder) = (self.b.ins().udiv(x, y), self.b.ins().urem(x, y));
                self.round(int, quotient, remainder, 1)
            }
        )
    }

    fn divide_signed(&mut self, op: Op, int: Number, x: Word, y: Word) -> Word {
        let ctx = self.ctx;
        self.check_divisor(int, y);
        if op.is::<arith::RemSIOp>(ctx) {
            return self.b.ins().srem(x, y);
        }
        let (not_least, not_minus_one) =
            (self.differs(int, x, -1 << (int.bits() - 1)), self.differs(int, y, -1));
        let fits = self.either(not_least, not_minus_one);
        self.require(fits, Fault::DivisionOverflow, &[]);
        let quotient = self.b.ins().sdiv(x, y);
        let (sign, step) = by_op!(ctx, op, arith:
            CeilDivSIOp => (IntCC::SignedGreaterThanOrEqual, 1),
            FloorDivSIOp => (IntCC::SignedLessThan, -1),
            ; return quotient
        );
        let (product, signs, zero) =
            (self.b.ins().imul(quotient, y), self.b.ins().bxor(x, y), self.native_constant(int, 0));
        let (is_inexact, has_sign) = (self.test(product, IntCC::NotEqual, x), self.test(signs, sign, zero));
        let rounds = self.both(is_inexact, has_sign);
        self.round(int, quotient, rounds, step)
    }

    fn power(&mut self, int: Number, base: Word, exponent: Word) -> Word {
        let [base, exponent] = [base, exponent].map(|word| self.widen_signed(int, word));
        let has_base = self.test_with(base, IntCC::NotEqual, 0);
        let is_natural = self.test_with(exponent, IntCC::SignedGreaterThanOrEqual, 0);
        let is_defined = self.either(has_base, is_natural);
        self.require(is_defined, Fault::DivisionByZero, &[]);
        let result = self.call_rust(power as *const (), &[base, exponent], I64);
        self.narrow(int, result)
    }

    /// The ops that give the low bits of a result and the rest.
    fn extended(&mut self, op: Op, int: Number, x: Word, y: Word) -> Result<Vec<Word>> {
        let ctx = self.ctx;
        let (x, y, upper) = by_op!(ctx, op, arith:
            AddUIExtendedOp => {
                let sum = self.b.ins().iadd(x, y);
                let sum = self.wrap(int, sum);
                return Ok(vec![sum, self.test(sum, IntCC::UnsignedLessThan, x)]);
            },
            MulSIExtendedOp => {
                let [x, y] = [x, y].map(|word| self.widen_signed(int, word));
                (x, y, self.b.ins().smulhi(x, y))
            },
            MulUIExtendedOp => {
                let [x, y] = [x, y].map(|word| self.widen_unsigned(int, word));
                (x, y, self.b.ins().umulhi(x, y))
            },
            ; return Err(self.not_lowered())
        );
        let low = self.b.ins().imul(x, y);
        let high = match i64::from(int.bits()) {
            64 => upper,
            width => {
                let (below, above) =
                    (self.b.ins().ushr_imm(low, width), self.b.ins().ishl_imm(upper, 64 - width));
                self.b.ins().bor(below, above)
            }
        };
        Ok(vec![self.narrow(int, low), self.narrow(int, high)])
    }
}
