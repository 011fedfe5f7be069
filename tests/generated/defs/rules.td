// Every kind of declarative rule, in a file apart from its ops.

include "rewriting.td"
include "mlir/IR/PatternBase.td"

def Nested : Pat<(SubOp $x, (NegOp $y)), (AddOp $x, $y)>, CanonicalRule;
def Repeated : Pat<(MulOp $x, $x), (AbsOp (TwiceOp $x))>;
def Typed : Pat<(CopyOp F32:$x), (replaceWithValue $x)>;
def Either : Pat<(MulOp (either (NegOp $x), $y)), (NegOp (MulOp $x, $y)), [(Constraint<CPred<"$0 != $1">> $x, $y)]>;

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def OneUse : Constraint<CPred<"$_self.hasOneUse()">>;
def Constrained : Pat<(CastOp:$out (CastOp:$inner $x)), (replaceWithValue $x), [(SameType $x, $out), (OneUse:$inner)]>;

def ByOne : Pat<(ScaleOp $x, ConstantAttr<I32Attr, "1">, IsNullAttr), (replaceWithValue $x)>;
def Product : NativeCodeCall<"|b, x, y| x.as_i64(b)?.checked_mul(y.as_i64(b)?).filter(|it| *it < 100)">;
def Rescaled : Pat<(ScaleOp (ScaleOp $x, $a, $_), $b, $note), (ScaleOp (CopyOp $x), (Product $a, $b), $note)>;
def Constant : Pat<(MulOp $x, (ConstantLikeMatcher I32Attr:$c)), (ScaleOp $x, $c, ConstantStrAttr<StrAttr, "was mul">)>;
def Translated : Pat<(TwiceOp $x), (ScaleOp $x, (NativeCodeCall<"$_builder.getI32IntegerAttr(2)">))>;
def Hurried : Pat<(RunOp $x, ConstantEnumCase<SpeedAttr, "slow">), (RunOp $x, Fast)>;

def Variadic2 : Pat<(ListOp (variadic:$all $x, (NegOp $y))), (ListOp (variadic $y, $all, $x))>;

def Several : Pattern<(SplitOp $x), [(PairOp $x)]>;
def Crossed : Pattern<(PairOp:$old $x), [(SplitOp:$new__1 $x, (returnType $old__1, $old__0)), (replaceWithValue $new__0)]>;
def Erased : Pattern<(UseOp (variadic)), []>;
def Auxiliary : Pattern<(AbsOp $x), [(UseOp (variadic $x)), (NegOp:$minus $x), (MaxOp $x, $minus)]>;

def ReturnType : Pat<(CopyOp $x), (CastOp (CastOp $x, (returnType "$_builder.getI64Type()")))>;
def Located : Pat<(SubOp:$sub (AbsOp:$abs $x), $y), (AddOp (NegOp (CopyOp $y, (location $abs)), (location "named")), $x)>;

def Low : Pat<(AbsOp $x), (CopyOp $x)>;
def High : Pat<(AbsOp $x), (NegOp $x), [], [], (addBenefit 5)>;

def Mark : NativeCodeCallVoid<[{ |b, value| value.defining_op(b).unwrap().set_attr(b, "seen", Attr::UNIT) }]>;
def Supplemental : Pat<(NegOp $x), (CopyOp:$new $x), [], [(Mark $new)]>;
def Halves : NativeCodeCall<[{ |b, x| {
  let ty = x.ty(b);
  b.create(PairOp::build(ty, ty, x)).results(b).to_vec()
} }], 2>;
def ManyReturns : Pattern<(TwiceOp $x), [(Halves:$half $x), (SubOp $half__1, $half__0)]>;
def Sides : NativeCodeCall<"|ctx, op| op.cast::<MaxOp>(ctx).map(|it| (it.lhs(ctx), it.rhs(ctx)))">;
def Matcher : Pat<(AbsOp (Sides $x, (NegOp $x))), (AbsOp $x)>;

def Cpp : NativeCodeCall<"makeCopy($_builder, $0)">;
def Hooked : Pat<(NegOp $x), (Cpp $x)>;
