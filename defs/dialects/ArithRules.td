// The canonical forms of arith's ops that take new ops. New ops have no overflow flags, which is always right.

#ifndef ODSGEN_ARITH_RULES
#define ODSGEN_ARITH_RULES

include "ArithOps.td"
include "mlir/IR/PatternBase.td"

class Arith_Rule<dag source, dag result, list<dag> constraints = []>
    : Pat<source, result, constraints>, CanonicalRule;

def Arith_Known : Constraint<CPred<"|ctx, value| value.constant_scalar(ctx).is_some()">>;
def Arith_AllOnes : Constraint<CPred<"|ctx, value| fold::is_int(ctx, value, -1)">>;
def Arith_Zero : Constraint<CPred<"|ctx, value| fold::is_int(ctx, value, 0)">>;
def Arith_SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def Arith_NotWider : Constraint<CPred<"|ctx, a, b| fold::width(ctx, a) <= fold::width(ctx, b)">>;
def Arith_Narrower : Constraint<CPred<"|ctx, a, b| fold::width(ctx, a) < fold::width(ctx, b)">>;

// Two constants come together, and the op that joins them folds.

def AddOfAdd : Arith_Rule<(Arith_AddIOp (Arith_AddIOp $x, Arith_Known:$a, $_), Arith_Known:$b, $_),
                          (Arith_AddIOp $x, (Arith_AddIOp $a, $b))>;
def AddOfSub : Arith_Rule<(Arith_AddIOp (Arith_SubIOp $x, Arith_Known:$a, $_), Arith_Known:$b, $_),
                          (Arith_AddIOp $x, (Arith_SubIOp $b, $a))>;
def AddOfRest : Arith_Rule<(Arith_AddIOp (Arith_SubIOp Arith_Known:$a, $x, $_), Arith_Known:$b, $_),
                           (Arith_SubIOp (Arith_AddIOp $a, $b), $x)>;
def SubFromAdd : Arith_Rule<(Arith_SubIOp (Arith_AddIOp $x, Arith_Known:$a, $_), Arith_Known:$b, $_),
                            (Arith_AddIOp $x, (Arith_SubIOp $a, $b))>;
def SubFromSub : Arith_Rule<(Arith_SubIOp (Arith_SubIOp $x, Arith_Known:$a, $_), Arith_Known:$b, $_),
                            (Arith_SubIOp $x, (Arith_AddIOp $a, $b))>;
def SubFromRest : Arith_Rule<(Arith_SubIOp (Arith_SubIOp Arith_Known:$a, $x, $_), Arith_Known:$b, $_),
                             (Arith_SubIOp (Arith_SubIOp $a, $b), $x)>;
def RestOfAdd : Arith_Rule<(Arith_SubIOp Arith_Known:$b, (Arith_AddIOp $x, Arith_Known:$a, $_), $_),
                           (Arith_SubIOp (Arith_SubIOp $b, $a), $x)>;
def RestOfSub : Arith_Rule<(Arith_SubIOp Arith_Known:$b, (Arith_SubIOp $x, Arith_Known:$a, $_), $_),
                           (Arith_SubIOp (Arith_AddIOp $a, $b), $x)>;
def RestOfRest : Arith_Rule<(Arith_SubIOp Arith_Known:$b, (Arith_SubIOp Arith_Known:$a, $x, $_), $_),
                            (Arith_AddIOp $x, (Arith_SubIOp $b, $a))>;
def MulOfMul : Arith_Rule<(Arith_MulIOp (Arith_MulIOp $x, Arith_Known:$a, $_), Arith_Known:$b, $_),
                          (Arith_MulIOp $x, (Arith_MulIOp $a, $b))>;

// Negations

def AddOfNegated : Arith_Rule<(Arith_AddIOp (either $x, (Arith_MulIOp $y, Arith_AllOnes, $_)), $_),
                              (Arith_SubIOp $x, $y)>;
def SubOfMinuend : Arith_Rule<(Arith_SubIOp (Arith_SubIOp $x, $y, $_), $x, $_),
                              (Arith_SubIOp (Arith_SubIOp $x, $x), $y)>;

class Arith_SignsCancel<Op op>
    : Arith_Rule<(op (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (op $x, $y, $flags)>;
def MulOfNegations : Arith_SignsCancel<Arith_MulFOp>;
def DivOfNegations : Arith_SignsCancel<Arith_DivFOp>;

def Arith_Inverted : NativeCodeCall<[{
  |b, predicate| CmpIPredicate::from_attr(b, predicate).map(CmpIPredicate::inverted)
}]>;
def NotOfComparison : Arith_Rule<(Arith_XOrIOp (Arith_CmpIOp $predicate, $x, $y), Arith_AllOnes),
                                 (Arith_CmpIOp (Arith_Inverted $predicate), $x, $y)>;

// Ops of two results, of which only the first is used. Any value of its type may replace the second.

class Arith_LowHalf<Op wide, Op narrow>
    : Pattern<(wide:$op $x, $y), [(narrow $x, $y), (replaceWithValue $x)], [(HasNoUseOf:$op__1)]>,
      CanonicalRule;
def SumWithoutCarry : Arith_LowHalf<Arith_AddUIExtendedOp, Arith_AddIOp>;
def LowSignedProduct : Arith_LowHalf<Arith_MulSIExtendedOp, Arith_MulIOp>;
def LowUnsignedProduct : Arith_LowHalf<Arith_MulUIExtendedOp, Arith_MulIOp>;

// Widening as late as possible

def Arith_Equality : Constraint<CPred<[{
  |ctx, it| matches!(CmpIPredicate::from_attr(ctx, it), Some(CmpIPredicate::Eq | CmpIPredicate::Ne))
}]>>;

class Arith_WidenAfter<Op op, Op widen>
    : Arith_Rule<(op (widen $x), (widen $y)), (widen (op $x, $y)), [(Arith_SameType $x, $y)]>;

multiclass Arith_Widening<Op widen, Op to_index> {
  def And : Arith_WidenAfter<Arith_AndIOp, widen>;
  def Or : Arith_WidenAfter<Arith_OrIOp, widen>;
  def Xor : Arith_WidenAfter<Arith_XOrIOp, widen>;
  def Equality : Arith_Rule<(Arith_CmpIOp Arith_Equality:$predicate, (widen $x), (widen $y)),
                            (Arith_CmpIOp $predicate, $x, $y), [(Arith_SameType $x, $y)]>;
  def Truncation : Arith_Rule<(Arith_TruncIOp:$out (widen $x), $_), (widen $x), [(Arith_Narrower $x, $out)]>;
  def ToIndex : Arith_Rule<(to_index (widen $x)), (to_index $x)>;
  def RoundTrip : Arith_Rule<(to_index:$out (to_index:$between $x)), (replaceWithValue $x),
                             [(Arith_SameType $x, $out), (Arith_NotWider $x, $between)]>;
}
defm Signed : Arith_Widening<Arith_ExtSIOp, Arith_IndexCastOp>;
defm Unsigned : Arith_Widening<Arith_ExtUIOp, Arith_IndexCastUIOp>;

def SignOfZeroExtension : Arith_Rule<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;

// Choices

def SelectOfNot : Arith_Rule<(Arith_SelectOp (Arith_XOrIOp $test, Arith_AllOnes), $x, $y),
                             (Arith_SelectOp $test, $y, $x)>;
def SelectAgainIfTrue : Arith_Rule<(Arith_SelectOp $test, (Arith_SelectOp $test, $x, $_), $y),
                                   (Arith_SelectOp $test, $x, $y)>;
def SelectAgainIfFalse : Arith_Rule<(Arith_SelectOp $test, $x, (Arith_SelectOp $test, $_, $y)),
                                    (Arith_SelectOp $test, $x, $y)>;
def SelectOfOpposite : Arith_Rule<(Arith_SelectOp $test, Arith_Zero, Arith_AllOnes:$ones),
                                  (Arith_XOrIOp $test, $ones), [(Arith_SameType $test, $ones)]>;

def Arith_One : Constraint<CPred<"|ctx, value| fold::is_int(ctx, value, 1)">>;
def Arith_WiderInteger : Constraint<CPred<[{
  |ctx, test, value| test.ty(ctx) == Type::I1 && value.ty(ctx).as_integer(ctx).is_some_and(|it| it.0 > 1)
}]>>;
def SelectOfBit : Arith_Rule<(Arith_SelectOp $test, Arith_One:$one, Arith_Zero), (Arith_ExtUIOp $test),
                             [(Arith_WiderInteger $test, $one)]>;

// `contract` allows a rounding to be left out.

def Arith_Contracts : Constraint<CPred<[{
  |ctx, flags| flags.and_then(|it| FastMathFlags::from_attr(ctx, it)).is_some_and(|it| it.contains(FastMathFlags::CONTRACT))
}]>>;
def WidenOfNarrowed : Arith_Rule<(Arith_ExtFOp:$out (Arith_TruncFOp $x, $_, $inner), $outer), (replaceWithValue $x),
                                 [(Arith_SameType $x, $out), (Arith_Contracts $inner), (Arith_Contracts $outer)]>;

#endif
