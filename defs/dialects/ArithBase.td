// The arith dialect with its enums and attributes, which other dialects use too.

#ifndef ODSGEN_ARITH_BASE
#define ODSGEN_ARITH_BASE

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "::mlir::arith";
  let summary = "Integer and floating-point arithmetic on scalars, vectors and tensors";
  let useDefaultAttributePrinterParser = 1;
  let hasConstantMaterializer = 1;
  bit isInlinable = 1;
}

class Arith_Op<string mnemonic, list<Trait> traits = []> : Op<Arith_Dialect, mnemonic, traits>;

// Cases numbered from zero and spelled as they are named.
class Arith_Enum<string name, string summary, list<string> names>
    : I64EnumAttr<name, summary, !foreach(i, !range(names), I64EnumAttrCase<names[i], i>)>;

// Flags numbered from bit zero, after `none`.
class Arith_Flags<string name, string summary, list<string> names, list<BitEnumCaseBase> groups = []>
    : I32BitEnumAttr<name, summary, !listconcat([I32BitEnumAttrCaseNone<"none">]<BitEnumCaseBase>,
          !foreach(i, !range(names), I32BitEnumAttrCaseBit<names[i], i>), groups)> {
  let genSpecializedAttr = 0;
  let printBitEnumPrimaryGroups = 1;
}

defvar Arith_FloatTests = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge",
                           "ult", "ule", "une", "uno"];

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpIPredicateAttr : Arith_Enum<"CmpIPredicate", "integer comparison",
      ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;

  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "float comparison", !listconcat(
      [I64EnumAttrCase<"AlwaysFalse", 0, "false">],
      !foreach(i, !range(Arith_FloatTests),
               I64EnumAttrCase<!toupper(Arith_FloatTests[i]), !add(i, 1), Arith_FloatTests[i]>),
      [I64EnumAttrCase<"AlwaysTrue", 15, "true">])>;

  def AtomicRMWKindAttr : Arith_Enum<"AtomicRMWKind", "way to combine two values",
      ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf",
       "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"]>;

  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "rounding mode", [
      I32EnumAttrCase<"to_nearest_even", 0>, I32EnumAttrCase<"downward", 1>,
      I32EnumAttrCase<"upward", 2>, I32EnumAttrCase<"toward_zero", 3>,
      I32EnumAttrCase<"to_nearest_away", 4>]>;

  let separator = "," in
  def FastMathFlags : Arith_Flags<"FastMathFlags", "liberties allowed with floats",
      ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"], [I32BitEnumAttrCase<"fast", 127>]>;

  let separator = ", " in
  def Arith_IntegerOverflowFlags
      : Arith_Flags<"IntegerOverflowFlags", "kinds of overflow that give poison", ["nsw", "nuw"]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

defvar Arith_FastMath = DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">;
defvar Arith_FastMathFormat = " (`fastmath` `` $fastmath^)? ";

#endif
