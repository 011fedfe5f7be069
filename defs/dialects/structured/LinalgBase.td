// The linalg dialect with its enums, and what all structured ops have.

#ifndef ODSGEN_LINALG_BASE
#define ODSGEN_LINALG_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// MLIR's own files may have defined these.
#ifndef LINALG_BASE
def Linalg_Dialect : Dialect {
  let name = "linalg";
  let cppNamespace = "::mlir::linalg";
  let summary = "Loop nests over tensors and buffers, described by indexing maps";
  let useDefaultAttributePrinterParser = 1;
  bit isInlinable = 1;
}

let cppNamespace = "::mlir::linalg", genSpecializedAttr = 0 in {
  def IteratorType : I32EnumAttr<"IteratorType", "kind of loop",
      [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]>;
  def TypeFn : I32EnumAttr<"TypeFn", "way to read integers in a cast",
      [I32EnumAttrCase<"cast_signed", 0>, I32EnumAttrCase<"cast_unsigned", 1>]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def IteratorTypeEnum : EnumAttr<Linalg_Dialect, IteratorType, "iterator_type">;
  def TypeFnAttr : EnumAttr<Linalg_Dialect, TypeFn, "type_fn">;
}
def IteratorTypeArrayAttr : TypedArrayAttrBase<IteratorTypeEnum, "array of kinds of loop">;
#endif

// The runtime has the methods of this one, as `Structured`.
def StructuredOpInterface : OpInterface<"StructuredOpInterface", [DestinationStyleOpInterface]> {
  let cppNamespace = "::mlir";
  let description = "A loop nest that has a map from its loops to the indices of each operand.";
}

// Its destinations are its outputs, and its effects follow from its operands.
class StructuredOp<Dialect dialect, string mnemonic, dag attributes, list<Trait> traits = []>
    : Op<dialect, mnemonic, !listconcat([AttrSizedOperandSegments, SingleBlock, RecursiveMemoryEffects,
          DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
          DeclareOpInterfaceMethods<ConditionallySpeculatable>, StructuredOpInterface], traits)> {
  let arguments = !con((ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs), attributes);
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region AnyRegion:$region);
}

#endif
