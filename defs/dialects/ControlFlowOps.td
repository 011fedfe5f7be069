// The cf dialect.

#ifndef ODSGEN_CONTROL_FLOW_OPS
#define ODSGEN_CONTROL_FLOW_OPS

include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let cppNamespace = "::mlir::cf";
  let summary = "Branches between blocks";
  bit isInlinable = 1;
}

class ControlFlow_Op<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic, traits>;

defvar ControlFlow_Branches = [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>];

def ControlFlow_WeightsFit : PredOpTrait<"`branch_weights` has two weights, not both zero", CPred<[{
  !$branch_weights || $branch_weights.size() == 0 || ($branch_weights.size() == 2 &&
      ::llvm::any_of($branch_weights.asArrayRef(), [](int32_t weight) { return weight != 0; }))
}]>>;

def ControlFlow_AssertOp : ControlFlow_Op<"assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "Stops the program with a message if a condition is false";
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

def ControlFlow_AssertOfTrue
    : Pattern<(ControlFlow_AssertOp (ConstantLikeMatcher ConstBoolAttrTrue), $_), []>, CanonicalRule;

def ControlFlow_BranchOp : ControlFlow_Op<"br", ControlFlow_Branches> {
  let summary = "Jumps to a block";
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
  let hasCanonicalizer = 1;
}

def ControlFlow_CondBranchOp : ControlFlow_Op<"cond_br", ControlFlow_Branches #
    [AttrSizedOperandSegments, ControlFlow_WeightsFit]> {
  let summary = "Jumps to one of two blocks";
  let description = [{
    The first block is taken when the condition is true.

    ```mlir
    cf.cond_br %done, ^exit(%sum : i32), ^next
    ```
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands,
      Variadic<AnyType>:$falseDestOperands, OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = [{
    $condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest (`(` $trueDestOperands^ `:`
    type($trueDestOperands) `)`)? `,` $falseDest (`(` $falseDestOperands^ `:`
    type($falseDestOperands) `)`)? attr-dict
  }];
  let hasCanonicalizer = 1;
}

def ControlFlow_SwitchOp :
    ControlFlow_Op<"switch", ControlFlow_Branches # [AttrSizedOperandSegments]> {
  let summary = "Jumps to the block listed for an integer, or to the default";
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
      VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
      OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination,
      VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = [{
    $flag `:` type($flag) `,` `[` `\n` custom<SwitchOpCases>(ref(type($flag)), $defaultDestination,
    $defaultOperands, type($defaultOperands), $case_values, $caseDestinations, $caseOperands,
    type($caseOperands)) `]` attr-dict
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

#endif
