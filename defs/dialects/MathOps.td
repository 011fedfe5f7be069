// The math dialect.

#ifndef ODSGEN_MATH_OPS
#define ODSGEN_MATH_OPS

include "ArithBase.td"
include "DialectCommon.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Math_Dialect : Dialect {
  let name = "math";
  let cppNamespace = "::mlir::math";
  let summary = "Mathematical functions on scalars, vectors and tensors";
  bit isInlinable = 1;
  let hasConstantMaterializer = 1;
}

class Math_Op<string mnemonic, list<Trait> traits = []> : Op<Math_Dialect, mnemonic, traits>;

class Math_PureOp<string mnemonic, list<Trait> traits>
    : Math_Op<mnemonic, traits # [Pure, ElementwiseMappable]>;

class Math_UniformOp<string mnemonic, string what, Type type, list<string> names, dag flags, string
    flagsFormat> : Math_PureOp<mnemonic, [SameOperandsAndResultType]> {
  let summary = what;
  let arguments = !con(!dag(ins, !listsplat(type, !size(names)), names), flags);
  let results = (outs type:$result);
  let assemblyFormat = "$" # !interleave(names, " `,` $") # flagsFormat #
      "attr-dict `:` type($result)";
  let hasFolder = 1;
}

class Math_IntOp<string mnemonic, string what, list<string> names = ["operand"]>
    : Math_UniformOp<mnemonic, what, SignlessIntegerOrIndexLike, names, (ins), " ">;
class Math_FloatOp<string mnemonic, string what, list<string> names = ["operand"]>
    : Math_UniformOp<mnemonic, what, FloatLike, names, (ins Arith_FastMath:$fastmath),
                     Arith_FastMathFormat>;
class Math_TestOp<string mnemonic, string what> : Math_PureOp<mnemonic,
    [ResultIsBoolShapedAs<"operand">]> {
  let summary = what;
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
  let hasFolder = 1;
}

def Math_AbsFOp : Math_FloatOp<"absf", "Magnitude of a float">;
def Math_AcosOp : Math_FloatOp<"acos", "Inverse cosine">;
def Math_AcoshOp : Math_FloatOp<"acosh", "Inverse hyperbolic cosine">;
def Math_AsinOp : Math_FloatOp<"asin", "Inverse sine">;
def Math_AsinhOp : Math_FloatOp<"asinh", "Inverse hyperbolic sine">;
def Math_AtanOp : Math_FloatOp<"atan", "Inverse tangent">;
def Math_Atan2Op : Math_FloatOp<"atan2", "Angle of the point (rhs, lhs)", ["lhs", "rhs"]>;
def Math_AtanhOp : Math_FloatOp<"atanh", "Inverse hyperbolic tangent">;
def Math_CbrtOp : Math_FloatOp<"cbrt", "Cube root">;
def Math_CeilOp : Math_FloatOp<"ceil", "Rounds up">;
def Math_CopySignOp : Math_FloatOp<"copysign", "Magnitude of lhs with the sign of rhs", ["lhs", "rhs"]>;
def Math_CosOp : Math_FloatOp<"cos", "Cosine">;
def Math_CoshOp : Math_FloatOp<"cosh", "Hyperbolic cosine">;
def Math_ErfOp : Math_FloatOp<"erf", "The error function">;
def Math_ErfcOp : Math_FloatOp<"erfc", "One minus the error function">;
def Math_ExpOp : Math_FloatOp<"exp", "Raises e to a power">;
def Math_Exp2Op : Math_FloatOp<"exp2", "Raises 2 to a power">;
def Math_ExpM1Op : Math_FloatOp<"expm1", "Raises e to a power and subtracts one">;
def Math_FloorOp : Math_FloatOp<"floor", "Rounds down">;
def Math_FmaOp : Math_FloatOp<"fma", "Computes a * b + c with one rounding", ["a", "b", "c"]>;
def Math_LogOp : Math_FloatOp<"log", "Logarithm to base e">;
def Math_Log10Op : Math_FloatOp<"log10", "Logarithm to base 10">;
def Math_Log1pOp : Math_FloatOp<"log1p", "Logarithm to base e of one plus the operand">;
def Math_Log2Op : Math_FloatOp<"log2", "Logarithm to base 2">;
def Math_PowFOp : Math_FloatOp<"powf", "Raises a float to a float power", ["lhs", "rhs"]>;
def Math_RoundOp : Math_FloatOp<"round", "Rounds to nearest, ties away from zero">;
def Math_RoundEvenOp : Math_FloatOp<"roundeven", "Rounds to nearest, ties to even">;
def Math_RsqrtOp : Math_FloatOp<"rsqrt", "One over the square root">;
def Math_SinOp : Math_FloatOp<"sin", "Sine">;
def Math_SinhOp : Math_FloatOp<"sinh", "Hyperbolic sine">;
def Math_SqrtOp : Math_FloatOp<"sqrt", "Square root">;
def Math_TanOp : Math_FloatOp<"tan", "Tangent">;
def Math_TanhOp : Math_FloatOp<"tanh", "Hyperbolic tangent">;
def Math_TruncOp : Math_FloatOp<"trunc", "Rounds toward zero">;
def Math_AbsIOp : Math_IntOp<"absi", "Magnitude of a signed integer">;
def Math_CountLeadingZerosOp : Math_IntOp<"ctlz", "Counts zeros above the highest set bit">;
def Math_CountTrailingZerosOp : Math_IntOp<"cttz", "Counts zeros below the lowest set bit">;
def Math_CtPopOp : Math_IntOp<"ctpop", "Counts set bits">;
def Math_IPowIOp : Math_IntOp<"ipowi", "Raises a signed integer to a power", ["lhs", "rhs"]>;
def Math_IsFiniteOp : Math_TestOp<"isfinite", "Whether a float is neither infinite nor NaN">;
def Math_IsInfOp : Math_TestOp<"isinf", "Whether a float is infinite">;
def Math_IsNaNOp : Math_TestOp<"isnan", "Whether a float is NaN">;
def Math_IsNormalOp : Math_TestOp<"isnormal", "Whether a float is finite, and neither zero nor subnormal">;

def Math_ClampFOp : Math_FloatOp<"clampf", "Limits a float to a range", ["value", "min", "max"]> {
  let assemblyFormat = "$value `to` ` ` `[` $min `,` $max `]`" # !cast<string>(Arith_FastMathFormat) #
      "attr-dict `:` type($result)";
}

def Math_FPowIOp : Math_PureOp<"fpowi", [SameOperandsAndResultShape,
    AllTypesMatch<["lhs", "result"]>]> {
  let summary = "Raises a float to an integer power";
  let arguments = (ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "$lhs `,` $rhs" # !cast<string>(Arith_FastMathFormat) #
      "attr-dict `:` type($lhs) `,` type($rhs)";
}

def Math_SincosOp : Math_PureOp<"sincos", [SameOperandsAndResultShape,
    AllTypesMatch<["operand", "sin", "cos"]>]> {
  let summary = "Sine and cosine at once";
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$sin, FloatLike:$cos);
  let assemblyFormat = "$operand" # !cast<string>(Arith_FastMathFormat) # "attr-dict `:` type($operand)";
  let hasFolder = 1;
}

#endif
