//! The ops of `arith` and `math` that take or give a float.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::types::{F32, F64, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlags};
use odsgen_dialects::arith::{self, CmpFPredicate, RoundingMode};
use odsgen_dialects::math;
use odsgen_ir::prelude::*;

use super::emitter::{Emitter, Word, native_type};
use crate::kind::Number;

/// A Rust function for `f32` and for `f64`.
type Routine = [*const (); 2];

/// The [`Routine`] of a body, in which `Float` is the type.
macro_rules! routine {
    (|$($name:ident: $ty:ty),*| $body:expr) => {
        [routine!(f32, $($name: $ty),* => $body), routine!(f64, $($name: $ty),* => $body)]
    };
    ($float:ty, $($name:ident: $ty:ty),* => $body:expr) => {{
        type Float = $float;
        extern "C" fn routine($($name: $ty),*) -> Float {
            $body
        }
        routine as *const ()
    }};
}

/// What computes an op that has no instruction. The system's library comes first, since MLIR's runner calls that.
fn routine(ctx: &Context, op: Op) -> Option<Routine> {
    use libm::Libm;
    Some(by_op!(ctx, op, math:
        AcosOp => routine!(|x: Float| x.acos()),
        AcoshOp => routine!(|x: Float| Libm::<Float>::acosh(x)),
        AsinOp => routine!(|x: Float| x.asin()),
        AsinhOp => routine!(|x: Float| Libm::<Float>::asinh(x)),
        AtanOp => routine!(|x: Float| x.atan()),
        Atan2Op => routine!(|y: Float, x: Float| y.atan2(x)),
        AtanhOp => routine!(|x: Float| Libm::<Float>::atanh(x)),
        CbrtOp => routine!(|x: Float| x.cbrt()),
        CosOp => COSINE,
        CoshOp => routine!(|x: Float| x.cosh()),
        ErfOp => routine!(|x: Float| Libm::<Float>::erf(x)),
        ErfcOp => routine!(|x: Float| Libm::<Float>::erfc(x)),
        ExpOp => routine!(|x: Float| x.exp()),
        Exp2Op => routine!(|x: Float| x.exp2()),
        ExpM1Op => routine!(|x: Float| x.exp_m1()),
        LogOp => routine!(|x: Float| x.ln()),
        Log10Op => routine!(|x: Float| x.log10()),
        Log1pOp => routine!(|x: Float| x.ln_1p()),
        Log2Op => routine!(|x: Float| x.log2()),
        PowFOp => routine!(|x: Float, y: Float| x.powf(y)),
        RoundOp => routine!(|x: Float| x.round()),
        SinOp => SINE,
        SinhOp => routine!(|x: Float| x.sinh()),
        TanOp => routine!(|x: Float| x.tan()),
        TanhOp => routine!(|x: Float| x.tanh()),
        ; return op.is::<arith::RemFOp>(ctx).then_some(routine!(|x: Float, y: Float| x % y))
    ))
}

const SINE: Routine = routine!(|x: Float| x.sin());
const COSINE: Routine = routine!(|x: Float| x.cos());
/// A float cannot tell whether a large exponent is odd, so the sign is set apart.
const INTEGER_POWER: Routine = routine!(|x: Float, n: i64| match i32::try_from(n) {
    Ok(n) => x.powi(n),
    Err(_) => x.abs().powf(n as Float).copysign(if n % 2 == 0 { 1.0 } else { x }),
});

impl Emitter<'_, '_> {
    fn float_from_bits(&mut self, float: Number, bits: u64) -> Word {
        match float {
            Number::F32 => self.b.ins().f32const(Ieee32::with_bits(bits as u32)),
            _ => self.b.ins().f64const(Ieee64::with_bits(bits)),
        }
    }

    /// One of two constants, by the type.
    fn float(&mut self, float: Number, single: f32, double: f64) -> Word {
        self.float_from_bits(
            float,
            if float == Number::F32 { single.to_bits().into() } else { double.to_bits() },
        )
    }

    fn call_routine(&mut self, routine: Routine, float: Number, arguments: &[Word]) -> Word {
        self.call_rust(routine[usize::from(float == Number::F64)], arguments, native_type(float))
    }

    pub fn floats(&mut self, op: Op) -> Result<Vec<Word>> {
        let (ctx, words) = (self.ctx, self.words(op.operands(self.ctx)));
        let result = self.number(*op.results(ctx).first().ok_or_else(|| self.not_lowered())?)?;
        let word = match (routine(ctx, op), &words[..]) {
            (Some(routine), _) => self.call_routine(routine, result, &words),
            (_, []) => {
                let bits = op.cast::<arith::ConstantOp>(ctx).and_then(|op| result.word(ctx, op.value(ctx)));
                self.float_from_bits(result, bits.ok_or_else(|| self.not_lowered())?)
            }
            _ if op.is::<math::SincosOp>(ctx) => {
                return Ok([SINE, COSINE].map(|routine| self.call_routine(routine, result, &words)).into());
            }
            (_, &[x]) if op.dialect(ctx) == math::DIALECT.name => {
                self.unary_float(op, self.number(op.operand(ctx, 0))?, x)?
            }
            (_, &[x]) => self.convert(op, self.number(op.operand(ctx, 0))?, x, result)?,
            (_, &[x, y]) => self.binary_float(op, x, y, result)?,
            (_, &[x, y, z]) => by_op!(ctx, op, math:
                FmaOp => self.b.ins().fma(x, y, z),
                ClampFOp => {
                    let capped = self.b.ins().fmin(x, z);
                    self.b.ins().fmax(capped, y)
                },
                ; return Err(self.not_lowered())
            ),
            _ => return Err(self.not_lowered()),
        };
        Ok(vec![word])
    }

    fn convert(&mut self, op: Op, from: Number, x: Word, to: Number) -> Result<Word> {
        let ctx = self.ctx;
        let rounding = op.cast::<arith::TruncFOp>(ctx).and_then(|op| op.roundingmode(ctx));
        if rounding.is_some_and(|mode| mode != RoundingMode::ToNearestEven) {
            return Err(self.unsupported("the only rounding mode that runs is `to_nearest_even`"));
        }
        Ok(by_op!(ctx, op, arith:
            NegFOp => self.b.ins().fneg(x),
            ExtFOp => self.b.ins().fpromote(F64, x),
            TruncFOp => self.b.ins().fdemote(F32, x),
            BitcastOp => if from == to { x } else { self.b.ins().bitcast(native_type(to), MemFlags::new(), x) },
            SIToFPOp => {
                let wide = self.widen_signed(from, x);
                self.b.ins().fcvt_from_sint(native_type(to), wide)
            },
            UIToFPOp => {
                let wide = self.widen_unsigned(from, x);
                self.b.ins().fcvt_from_uint(native_type(to), wide)
            },
            FPToSIOp => {
                let wide = self.b.ins().fcvt_to_sint_sat(I64, x);
                self.narrow(to, wide)
            },
            FPToUIOp => {
                let wide = self.b.ins().fcvt_to_uint_sat(I64, x);
                self.narrow(to, wide)
            },
            ; return Err(self.not_lowered())
        ))
    }

    fn unary_float(&mut self, op: Op, float: Number, x: Word) -> Result<Word> {
        let ctx = self.ctx;
        let compare_size = |it: &mut Self, how, single, double| {
            let (size, bound) = (it.b.ins().fabs(x), it.float(float, single, double));
            it.b.ins().fcmp(how, size, bound)
        };
        Ok(by_op!(ctx, op, math:
            AbsFOp => self.b.ins().fabs(x),
            CeilOp => self.b.ins().ceil(x),
            FloorOp => self.b.ins().floor(x),
            TruncOp => self.b.ins().trunc(x),
            RoundEvenOp => self.b.ins().nearest(x),
            SqrtOp => self.b.ins().sqrt(x),
            RsqrtOp => {
                let (one, root) = (self.float(float, 1.0, 1.0), self.b.ins().sqrt(x));
                self.b.ins().fdiv(one, root)
            },
            IsNaNOp => self.b.ins().fcmp(FloatCC::Unordered, x, x),
            IsInfOp => compare_size(self, FloatCC::GreaterThan, f32::MAX, f64::MAX),
            IsFiniteOp => compare_size(self, FloatCC::LessThanOrEqual, f32::MAX, f64::MAX),
            IsNormalOp => {
                let is_finite = compare_size(self, FloatCC::LessThanOrEqual, f32::MAX, f64::MAX);
                let is_large = compare_size(self, FloatCC::GreaterThanOrEqual, f32::MIN_POSITIVE, f64::MIN_POSITIVE);
                self.both(is_finite, is_large)
            },
            ; return Err(self.not_lowered())
        ))
    }

    fn binary_float(&mut self, op: Op, x: Word, y: Word, result: Number) -> Result<Word> {
        let ctx = self.ctx;
        if let Some(op) = op.cast::<arith::CmpFOp>(ctx) {
            return Ok(self.compare_floats(op.predicate(ctx), x, y));
        }
        Ok(by_op!(ctx, op, arith:
            AddFOp => self.b.ins().fadd(x, y),
            SubFOp => self.b.ins().fsub(x, y),
            MulFOp => self.b.ins().fmul(x, y),
            DivFOp => self.b.ins().fdiv(x, y),
            MaximumFOp => self.b.ins().fmax(x, y),
            MinimumFOp => self.b.ins().fmin(x, y),
            MaxNumFOp => {
                let (x, y) = self.without_nan(x, y);
                self.b.ins().fmax(x, y)
            },
            MinNumFOp => {
                let (x, y) = self.without_nan(x, y);
                self.b.ins().fmin(x, y)
            },
            ; by_op!(ctx, op, math:
                CopySignOp => self.copy_sign(result, x, y),
                FPowIOp => {
                    let exponent = self.widen_signed(self.number(op.operand(ctx, 1))?, y);
                    self.call_routine(INTEGER_POWER, result, &[x, exponent])
                },
                ; return Err(self.not_lowered())
            )
        ))
    }

    /// On x86-64, Cranelift 0.125's `fcopysign` reads 16 bytes for an operand that is loaded, also at a buffer's end.
    fn copy_sign(&mut self, float: Number, size: Word, sign: Word) -> Word {
        let (ty, size_bits) = (native_type(float), (float.mask() >> 1) as i64);
        let [size, sign] = [size, sign].map(|word| self.b.ins().bitcast(ty.as_int(), MemFlags::new(), word));
        let size = self.b.ins().band_imm(size, size_bits);
        let sign = self.b.ins().band_imm(sign, size_bits ^ float.mask() as i64);
        let bits = self.b.ins().bor(size, sign);
        self.b.ins().bitcast(ty, MemFlags::new(), bits)
    }

    /// Two floats, with each in the place of the other if that is NaN.
    fn without_nan(&mut self, x: Word, y: Word) -> (Word, Word) {
        let mut or = |own, other| {
            let is_nan = self.b.ins().fcmp(FloatCC::Unordered, own, own);
            self.b.ins().select(is_nan, other, own)
        };
        (or(x, y), or(y, x))
    }

    fn compare_floats(&mut self, predicate: CmpFPredicate, x: Word, y: Word) -> Word {
        use CmpFPredicate::*;
        // Not every machine has the unordered comparisons, so each is the opposite of an ordered one.
        let ordered = match predicate {
            AlwaysFalse | AlwaysTrue => return self.truth(predicate == AlwaysTrue),
            OEQ | UNE => self.b.ins().fcmp(FloatCC::Equal, x, y),
            OGT | ULE => self.b.ins().fcmp(FloatCC::GreaterThan, x, y),
            OGE | ULT => self.b.ins().fcmp(FloatCC::GreaterThanOrEqual, x, y),
            OLT | UGE => self.b.ins().fcmp(FloatCC::LessThan, x, y),
            OLE | UGT => self.b.ins().fcmp(FloatCC::LessThanOrEqual, x, y),
            ORD | UNO => self.b.ins().fcmp(FloatCC::Ordered, x, y),
            ONE | UEQ => {
                let (is_less, is_greater) = (self.compare_floats(OLT, x, y), self.compare_floats(OGT, x, y));
                self.either(is_less, is_greater)
            }
        };
        if matches!(predicate, UNE | ULE | ULT | UGE | UGT | UNO | UEQ) { self.not(ordered) } else { ordered }
    }
}
