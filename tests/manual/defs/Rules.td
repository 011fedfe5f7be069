include "Toy.td"
include "mlir/IR/PatternBase.td"

def TwoTransposes : Pat<(Toy_TransposeOp (Toy_TransposeOp $x)), (replaceWithValue $x)>, CanonicalRule;

def ScaleOp : Toy_Op<"scale"> {
  let arguments = (ins I64:$input, I64Attr:$factor);
  let results = (outs I64);
  let assemblyFormat = "$input `by` $factor attr-dict";
}

def IsSmall : Constraint<CPred<"|ctx, n| n.as_i64(ctx).is_some_and(|n| n < 100)">>;
def Product : NativeCodeCall<"|b, m, n| m.as_i64(b)?.checked_mul(n.as_i64(b)?)">;

def : Pat<(ScaleOp (ScaleOp $x, $m), $n), (ScaleOp $x, (Product $m, $n)), [(IsSmall $n)]>;
