// The ops of the arith dialect.

#ifndef ODSGEN_ARITH_OPS
#define ODSGEN_ARITH_OPS

include "ArithBase.td"
include "DialectCommon.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

defvar Arith_NamesResult = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;
defvar Arith_Overflow =
    DefaultValuedAttr<Arith_IntegerOverflowAttr, "::mlir::arith::IntegerOverflowFlags::none">;
defvar Arith_OverflowFormat = " (`overflow` `` $overflowFlags^)? ";

class Arith_ElementwiseOp<string mnemonic, list<Trait> traits>
    : Arith_Op<mnemonic, traits # [ElementwiseMappable]>;

def Arith_ConstantOp : Arith_Op<"constant", [ConstantLike, Pure, Arith_NamesResult,
    AllTypesMatch<["value", "result"]>]> {
  let summary = "Gives an attribute as a value";
  let description = [{
    The attribute is an integer, a float, or the elements of a shaped type.

    ```mlir
    %c4 = arith.constant 4 : index
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 1;
}

// Two operands and a result of one type

class Arith_BinaryOp<string mnemonic, string what, list<Trait> traits, Type type, dag flags = (ins),
    string flagsFormat = " "> : Arith_ElementwiseOp<mnemonic, traits # [SameOperandsAndResultType]>
    {
  let summary = what;
  let arguments = !con((ins type:$lhs, type:$rhs), flags);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs" # flagsFormat # "attr-dict `:` type($result)";
  let hasFolder = 1;
}

class Arith_IntOp<string mnemonic, string what, list<Trait> traits = [Pure]>
    : Arith_BinaryOp<mnemonic, what, traits, SignlessIntegerOrIndexLike>;
class Arith_WrappingOp<string mnemonic, string what, list<Trait> traits = [Pure]>
    : Arith_BinaryOp<mnemonic, what, traits, SignlessIntegerOrIndexLike,
                     (ins Arith_Overflow:$overflowFlags), Arith_OverflowFormat>;
class Arith_ExactOp<string mnemonic, string what, list<Trait> traits = [Pure]>
    : Arith_BinaryOp<mnemonic, what, traits, SignlessIntegerOrIndexLike, (ins UnitAttr:$isExact),
                     " (`exact` $isExact^)? ">;
class Arith_FloatOp<string mnemonic, string what, list<Trait> traits = [Pure]>
    : Arith_BinaryOp<mnemonic, what, traits, FloatLike, (ins Arith_FastMath:$fastmath),
                     Arith_FastMathFormat>;

defvar Arith_Commutes = [Pure, Commutative];
defvar Arith_MayTrap = [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>];

def Arith_AddIOp : Arith_WrappingOp<"addi", "Adds integers", Arith_Commutes>;
def Arith_SubIOp : Arith_WrappingOp<"subi", "Subtracts integers">;
def Arith_MulIOp : Arith_WrappingOp<"muli", "Multiplies integers", Arith_Commutes # [Arith_NamesResult]>;
def Arith_DivSIOp : Arith_ExactOp<"divsi", "Divides signed integers toward zero", Arith_MayTrap>;
def Arith_DivUIOp : Arith_ExactOp<"divui", "Divides unsigned integers", Arith_MayTrap>;
def Arith_CeilDivSIOp : Arith_IntOp<"ceildivsi", "Divides signed integers and rounds up", Arith_MayTrap>;
def Arith_CeilDivUIOp : Arith_IntOp<"ceildivui", "Divides unsigned integers and rounds up", Arith_MayTrap>;
def Arith_FloorDivSIOp : Arith_IntOp<"floordivsi", "Divides signed integers and rounds down", Arith_MayTrap>;
def Arith_RemSIOp : Arith_IntOp<"remsi", "Remainder of a signed division", Arith_MayTrap>;
def Arith_RemUIOp : Arith_IntOp<"remui", "Remainder of an unsigned division", Arith_MayTrap>;
def Arith_AndIOp : Arith_IntOp<"andi", "Bitwise and", Arith_Commutes # [Idempotent]>;
def Arith_OrIOp : Arith_IntOp<"ori", "Bitwise or", Arith_Commutes # [Idempotent]>;
def Arith_XOrIOp : Arith_IntOp<"xori", "Bitwise exclusive or", Arith_Commutes>;
def Arith_ShLIOp : Arith_WrappingOp<"shli", "Shifts left">;
def Arith_ShRSIOp : Arith_ExactOp<"shrsi", "Shifts right and keeps the sign">;
def Arith_ShRUIOp : Arith_ExactOp<"shrui", "Shifts right and fills with zeros">;
def Arith_MaxSIOp : Arith_IntOp<"maxsi", "The larger of two signed integers", Arith_Commutes>;
def Arith_MaxUIOp : Arith_IntOp<"maxui", "The larger of two unsigned integers", Arith_Commutes>;
def Arith_MinSIOp : Arith_IntOp<"minsi", "The smaller of two signed integers", Arith_Commutes>;
def Arith_MinUIOp : Arith_IntOp<"minui", "The smaller of two unsigned integers", Arith_Commutes>;
def Arith_AddFOp : Arith_FloatOp<"addf", "Adds floats", Arith_Commutes>;
def Arith_SubFOp : Arith_FloatOp<"subf", "Subtracts floats">;
def Arith_MulFOp : Arith_FloatOp<"mulf", "Multiplies floats", Arith_Commutes>;
def Arith_DivFOp : Arith_FloatOp<"divf", "Divides floats">;
def Arith_RemFOp : Arith_FloatOp<"remf", "Remainder of a float division">;
def Arith_MaximumFOp : Arith_FloatOp<"maximumf", "The larger float; NaN wins", Arith_Commutes>;
def Arith_MinimumFOp : Arith_FloatOp<"minimumf", "The smaller float; NaN wins", Arith_Commutes>;
def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", "The larger float; NaN loses", Arith_Commutes>;
def Arith_MinNumFOp : Arith_FloatOp<"minnumf", "The smaller float; NaN loses", Arith_Commutes>;

def Arith_NegFOp : Arith_ElementwiseOp<"negf", [Pure, SameOperandsAndResultType]> {
  let summary = "Flips the sign of a float";
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "$operand" # !cast<string>(Arith_FastMathFormat) # "attr-dict `:` type($result)";
  let hasFolder = 1;
}

// Two results

def Arith_AddUIExtendedOp : Arith_ElementwiseOp<"addui_extended", Arith_Commutes #
    [AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let summary = "Adds unsigned integers and gives the carry";
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
  let hasFolder = 1;
}

class Arith_WideProductOp<string mnemonic, string what> : Arith_ElementwiseOp<mnemonic,
    Arith_Commutes # [AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let summary = what;
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasFolder = 1;
}

def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "Both halves of a signed product">;
def Arith_MulUIExtendedOp
    : Arith_WideProductOp<"mului_extended", "Both halves of an unsigned product">;

// Casts

def Arith_FixedWidthLike : AnyTypeOf<[AnySignlessInteger, VectorOfAnyRankOf<[AnySignlessInteger]>,
                                      TensorOf<[AnySignlessInteger]>]>;
def Arith_IndexCastable : AnyTypeOf<[SignlessIntegerOrIndexLike, MemRefOf<[AnySignlessIntegerOrIndex]>]>;
def Arith_Bitcastable
    : AnyTypeOf<[SignlessIntegerLike, FloatLike, MemRefOf<[AnySignlessInteger, AnyFloat]>]>;

class Arith_TensorShape<string name>
    : StrFunc<"(::llvm::isa<::mlir::RankedTensorType>($" # name # ".getType()) ? "
              # Shape<name>.result # " : ::llvm::ArrayRef<int64_t>{})">;
def Arith_KeepsTensorShape : AllMatch<[Arith_TensorShape<"in">.result, Arith_TensorShape<"out">.result],
                                      "a tensor keeps its exact shape">;

def Arith_KeepsEncoding : PredOpTrait<"a tensor keeps its encoding", Or<[
  CPred<"!::llvm::isa<::mlir::RankedTensorType>($in.getType())">,
  CPred<"!::llvm::isa<::mlir::RankedTensorType>($out.getType())">,
  CPred<"::llvm::cast<::mlir::RankedTensorType>($in.getType()).getEncoding() == "
        # "::llvm::cast<::mlir::RankedTensorType>($out.getType()).getEncoding()">]>>;

class Arith_Width<string comparison, string wording>
    : PredOpTrait<"the elements of `out` are " # wording # " those of `in`",
                  CPred<"getElementTypeOrSelf($out).getIntOrFloatBitWidth() " # comparison
                        # " getElementTypeOrSelf($in).getIntOrFloatBitWidth()">>;
def Arith_Widens : Arith_Width<">", "wider than">;
def Arith_Narrows : Arith_Width<"<", "narrower than">;

defvar Arith_Casts = [Pure, Arith_KeepsTensorShape, Arith_KeepsEncoding];
// For the casts whose constraints do not say which types they join.
defvar Arith_Checked = [DeclareOpInterfaceMethods<CastOpInterface>];
defvar Arith_FloatFlags = (ins OptionalAttr<Arith_FastMathAttr>:$fastmath);
defvar Arith_RoundingFlags =
    !con((ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), Arith_FloatFlags);
defvar Arith_RoundingFormat = " ($roundingmode^)?" # !cast<string>(Arith_FastMathFormat);

class Arith_CastOp<string mnemonic, string what, Type from, Type to, list<Trait> traits = [], dag
    flags = (ins), string flagsFormat = " "> :
    Arith_ElementwiseOp<mnemonic, Arith_Casts # [SameOperandsAndResultShape] # traits> {
  let summary = what;
  let arguments = !con((ins from:$in), flags);
  let results = (outs to:$out);
  let assemblyFormat = "$in" # flagsFormat # "attr-dict `:` type($in) `to` type($out)";
  let hasFolder = 1;
}

def Arith_ExtSIOp : Arith_CastOp<"extsi", "Widens an integer and keeps its sign",
    Arith_FixedWidthLike, Arith_FixedWidthLike, [Arith_Widens]>;
def Arith_ExtUIOp : Arith_CastOp<"extui", "Widens an integer with zeros",
    Arith_FixedWidthLike, Arith_FixedWidthLike, [Arith_Widens]>;
def Arith_TruncIOp : Arith_CastOp<"trunci", "Drops the high bits of an integer",
    Arith_FixedWidthLike, Arith_FixedWidthLike, [Arith_Narrows],
    (ins Arith_Overflow:$overflowFlags), Arith_OverflowFormat>;
def Arith_ExtFOp : Arith_CastOp<"extf", "Widens a float",
    FloatLike, FloatLike, [Arith_Widens], Arith_FloatFlags, Arith_FastMathFormat>;
def Arith_TruncFOp : Arith_CastOp<"truncf", "Rounds a float to a narrower format",
    FloatLike, FloatLike, [Arith_Narrows], Arith_RoundingFlags, Arith_RoundingFormat>;
def Arith_SIToFPOp : Arith_CastOp<"sitofp", "Signed integer to float", Arith_FixedWidthLike, FloatLike>;
def Arith_UIToFPOp : Arith_CastOp<"uitofp", "Unsigned integer to float", Arith_FixedWidthLike, FloatLike>;
def Arith_FPToSIOp : Arith_CastOp<"fptosi", "Float to signed integer", FloatLike, Arith_FixedWidthLike>;
def Arith_FPToUIOp : Arith_CastOp<"fptoui", "Float to unsigned integer", FloatLike, Arith_FixedWidthLike>;
def Arith_IndexCastOp : Arith_CastOp<"index_cast", "Between index and signed integer",
    Arith_IndexCastable, Arith_IndexCastable, Arith_Checked>;
def Arith_IndexCastUIOp : Arith_CastOp<"index_castui", "Between index and unsigned integer",
    Arith_IndexCastable, Arith_IndexCastable, Arith_Checked>;
def Arith_BitcastOp : Arith_CastOp<"bitcast", "Reads the same bits as another type",
    Arith_Bitcastable, Arith_Bitcastable, Arith_Checked>;

class Arith_ScalingOp<string mnemonic, string what, Trait width, dag flags, string flagsFormat> :
    Arith_ElementwiseOp<mnemonic, Arith_Casts # [width]> {
  let summary = what;
  let arguments = !con((ins FloatLike:$in, FloatLike:$scale), flags);
  let results = (outs FloatLike:$out);
  let assemblyFormat = "$in `,` $scale" # flagsFormat #
      "attr-dict `:` type($in) `,` type($scale) `to` type($out)";
}

def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf", "Widens a float and multiplies by a scale",
    Arith_Widens, Arith_FloatFlags, Arith_FastMathFormat>;
def Arith_ScalingTruncFOp : Arith_ScalingOp<"scaling_truncf", "Divides a float by a scale and narrows it",
    Arith_Narrows, Arith_RoundingFlags, Arith_RoundingFormat>;

// Comparing and choosing

defvar Arith_Compares = [Pure, SameTypeOperands, ResultIsBoolShapedAs<"lhs">];

def Arith_CmpIOp : Arith_ElementwiseOp<"cmpi", Arith_Compares> {
  let summary = "Compares integers";
  let arguments = (ins Arith_CmpIPredicateAttr:$predicate, SignlessIntegerOrIndexLike:$lhs,
      SignlessIntegerOrIndexLike:$rhs);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasFolder = 1;
}

def Arith_CmpFOp : Arith_ElementwiseOp<"cmpf", Arith_Compares> {
  let summary = "Compares floats";
  let description = [{
    With a NaN operand, a predicate that begins with `o` is false, and one with `u` is true.
  }];
  let arguments = (ins Arith_CmpFPredicateAttr:$predicate, FloatLike:$lhs, FloatLike:$rhs,
      Arith_FastMath:$fastmath);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs" # !cast<string>(Arith_FastMathFormat) #
      "attr-dict `:` type($lhs)";
  let hasFolder = 1;
}

def Arith_ConditionFits : PredOpTrait<"`condition` is i1, or i1 in the shape of `result`", Or<[
  TypeIsPred<"condition", I1>,
  CPred<"$condition.getType() == " # !subst("$_self", "$result.getType()", BoolOfSameShape)>]>>;

def Arith_SelectOp : Arith_ElementwiseOp<"select", [Pure,
    AllTypesMatch<["true_value", "false_value", "result"]>, Arith_ConditionFits]> {
  let summary = "Picks one of two values, whole or element by element";
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

#endif
