// Declarative rewrite rules.

#ifndef ODSGEN_PATTERN_BASE
#define ODSGEN_PATTERN_BASE

include "mlir/IR/OpBase.td"

// Directives.
def addBenefit;
def either;
def location;
def replaceWithValue;
def returnType;
def variadic;

class Pattern<dag source, list<dag> results, list<dag> preds = [],
              list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> constraints = preds;
  list<dag> resultPatterns = results;
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
}
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// A second base of a rule, which makes it part of canonicalisation.
class CanonicalRule;

class NativeCodeCall<string expr, int returns = 1> {
  string expression = expr;
  int numReturns = returns;
}
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

def ConstantLikeMatcher : NativeCodeCall<
    "::mlir::success(::mlir::matchPattern($_self->getResult(0), ::mlir::m_Constant(&$0)))">;
def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "unused">;

#endif
