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

class Linalg_Functions<string name, string summary, list<string> names>
    : I32EnumAttr<name, summary, !foreach(i, !range(names), I32EnumAttrCase<names[i], i>)>;
defvar Linalg_Unary = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt",
                       "square", "tanh", "erf"];
defvar Linalg_Binary = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed",
                        "max_unsigned", "min_unsigned", "powf"];

let cppNamespace = "::mlir::linalg", genSpecializedAttr = 0 in {
  def IteratorType : I32EnumAttr<"IteratorType", "kind of loop",
      [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]>;
  def TypeFn : I32EnumAttr<"TypeFn", "way to read integers in a cast",
      [I32EnumAttrCase<"cast_signed", 0>, I32EnumAttrCase<"cast_unsigned", 1>]>;
  def UnaryFn : Linalg_Functions<"UnaryFn", "function of one element", Linalg_Unary>;
  def BinaryFn : Linalg_Functions<"BinaryFn", "function of two elements", Linalg_Binary>;
  def TernaryFn : Linalg_Functions<"TernaryFn", "function of three elements", ["select"]>;
  def ElementwiseKind : Linalg_Functions<"ElementwiseKind", "function of elements",
      Linalg_Unary # Linalg_Binary # ["select"]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def IteratorTypeEnum : EnumAttr<Linalg_Dialect, IteratorType, "iterator_type">;
  def TypeFnAttr : EnumAttr<Linalg_Dialect, TypeFn, "type_fn">;
  def UnaryFnAttr : EnumAttr<Linalg_Dialect, UnaryFn, "unary_fn">;
  def BinaryFnAttr : EnumAttr<Linalg_Dialect, BinaryFn, "binary_fn">;
  def TernaryFnAttr : EnumAttr<Linalg_Dialect, TernaryFn, "ternary_fn">;
  def ElementwiseKindAttr : EnumAttr<Linalg_Dialect, ElementwiseKind, "elementwise_kind">;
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
