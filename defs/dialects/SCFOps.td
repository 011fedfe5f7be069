// The scf dialect.

#ifndef ODSGEN_SCFOPS
#define ODSGEN_SCFOPS

include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let cppNamespace = "::mlir::scf";
  let summary = "Loops and conditionals as ops with regions";
  bit isInlinable = 1;
}

class SCF_Op<string mnemonic, list<Trait> traits = []> : Op<SCF_Dialect, mnemonic, traits>;

defvar SCF_Branches = [RecursiveMemoryEffects, DeclareOpInterfaceMethods<RegionBranchOpInterface>];
defvar SCF_Loops = SCF_Branches # [DeclareOpInterfaceMethods<LoopLikeOpInterface>];

// Choices

def SCF_ExecuteRegionOp : SCF_Op<"execute_region", SCF_Branches> {
  let summary = "Runs a region of any number of blocks once";
  let arguments = (ins UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$region);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def SCF_IfOp : SCF_Op<"if", SCF_Branches # [RecursivelySpeculatable,
    NoRegionArguments, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Runs one of two regions";
  let description = [{
    The `else` region may be left out when there are no results.
  }];
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def SCF_IndexSwitchOp : SCF_Op<"index_switch", SCF_Branches #
    [SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Runs the region listed for an index, or the default";
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $caseRegions) `\n` ``
    `default` $defaultRegion
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def SCF_YieldOp : SCF_Op<"yield", [Pure, ReturnLike, Terminator,
    ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let summary = "Ends a region with its values";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

// Sequential loops

def SCF_ForOp : SCF_Op<"for", SCF_Loops # [AutomaticAllocationScope,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>, SingleBlockImplicitTerminator<"YieldOp">,
    AllTypesMatch<["lowerBound", "upperBound", "step"]>]> {
  let summary = "Counts from a lower bound up to, but not including, an upper bound";
  let description = [{
    Each iteration yields the values that the next one starts from. The last gives the results.

    ```mlir
    %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c0) -> (index) {
      %next = arith.addi %acc, %i : index
      scf.yield %next : index
    }
    ```
  }];
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
      AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def SCF_WhileOp : SCF_Op<"while", SCF_Loops # [SingleBlock]> {
  let summary = "Alternates between two regions until a condition is false";
  let description = [{
    `before` ends in `scf.condition`, whose values go to `after` or become the results. `after`
    yields the next arguments of `before`.
  }];
  let arguments = (ins Variadic<AnyType>:$inits);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def SCF_ConditionOp : SCF_Op<"condition", [Pure, Terminator, HasParent<"WhileOp">,
    DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface, ["getSuccessorRegions"]>]> {
  let summary = "Decides whether an `scf.while` goes on";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

// Parallel loops

def SCF_ParallelOp : SCF_Op<"parallel", SCF_Loops # [AutomaticAllocationScope,
    AttrSizedOperandSegments, SingleBlockImplicitTerminator<"ReduceOp">]> {
  let summary = "A loop nest whose iterations may run in any order, with reductions";
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound,
      Variadic<Index>:$step, Variadic<AnyType>:$initVals);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def SCF_ReduceOp : SCF_Op<"reduce", [Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let summary = "Ends an iteration of `scf.parallel`, with a combining region for each value";
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def SCF_ReduceReturnOp : SCF_Op<"reduce.return", [Pure, Terminator, HasParent<"ReduceOp">]> {
  let summary = "Gives the combined value";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def SCF_ForallOp : SCF_Op<"forall", SCF_Loops # [AutomaticAllocationScope, AttrSizedOperandSegments,
    DestinationStyleOpInterface, SingleBlockImplicitTerminator<"InParallelOp">]>
    {
  let summary = "A loop nest whose iterations write parts of shared tensors at the same time";
  let description = [{
    `mapping` assigns the loops to hardware, in attributes of other dialects.
  }];
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
      Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
      DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
      Variadic<AnyRankedTensor>:$outputs, OptionalAttr<ArrayAttr>:$mapping);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def SCF_InParallelOp : SCF_Op<"forall.in_parallel", [Pure, Terminator, HasParent<"ForallOp">,
    GraphRegionNoTerminator]> {
  let summary = "Ends an iteration of `scf.forall`, and holds its writes";
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

#endif
