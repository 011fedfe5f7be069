// How StableHLO and CHLO encode their types and attributes in bytecode. Their C++ has these by hand.

include "mlir/IR/BuiltinDialectBytecode.td"
include "odsgen/Bytecode.td"

defvar Int = SignedVarInt;
def Ints : Array<SignedVarInt>;
class Case : DialectAttribute<(attr VarInt:$value)>;

def ComparisonDirectionAttr : Case;
def ComparisonTypeAttr : Case;
def FftTypeAttr : Case;
def PrecisionAttr : Case;
def ResultAccuracyModeAttr : Case;
def RngAlgorithmAttr : Case;
def RngDistributionAttr : Case;
def TransposeAttr : Case;

def ChannelHandleAttr : DialectAttribute<(attr Int:$handle, Int:$type)>;
def ConvDimensionNumbersAttr : DialectAttribute<(attr
  Int:$inputBatchDimension, Int:$inputFeatureDimension, Ints:$inputSpatialDimensions,
  Int:$kernelInputFeatureDimension, Int:$kernelOutputFeatureDimension, Ints:$kernelSpatialDimensions,
  Int:$outputBatchDimension, Int:$outputFeatureDimension, Ints:$outputSpatialDimensions
)>;
def DotDimensionNumbersAttr : DialectAttribute<(attr
  Ints:$lhsBatchingDimensions, Ints:$rhsBatchingDimensions, Ints:$lhsContractingDimensions,
  Ints:$rhsContractingDimensions
)>;
def GatherDimensionNumbersAttr : DialectAttribute<(attr
  Ints:$offsetDims, Ints:$collapsedSliceDims, Ints:$operandBatchingDims, Ints:$startIndicesBatchingDims,
  Ints:$startIndexMap, Int:$indexVectorDim
)>;
def ScatterDimensionNumbersAttr : DialectAttribute<(attr
  Ints:$updateWindowDims, Ints:$insertedWindowDims, Ints:$inputBatchingDims, Ints:$scatterIndicesBatchingDims,
  Ints:$scatterDimsToOperandDims, Int:$indexVectorDim
)>;
def TypeExtensionsAttr : DialectAttribute<(attr Ints:$bounds)>;
def OutputOperandAliasAttr : DialectAttribute<(attr
  Ints:$outputTupleIndices, Int:$operandIndex, Ints:$operandTupleIndices
)>;
def DotAlgorithmAttr : DialectAttribute<(attr
  Type:$lhsPrecisionType, Type:$rhsPrecisionType, Type:$accumulationType, Int:$lhsComponentCount,
  Int:$rhsComponentCount, Int:$numPrimitiveOperations, Bool:$allowImpreciseAccumulation
)>;
def ResultAccuracyAttr : DialectAttribute<(attr
  DoubleBits:$atol, DoubleBits:$rtol, Int:$ulps, Attribute:$mode
)>;
def ReplicaGroupMeshAxesAttr : DialectAttribute<(attr Attribute:$mesh, Array<Attribute>:$axes)>;
def SubAxisInfoAttr : DialectAttribute<(attr Int:$preSize, Int:$size)>;
def AxisRefAttr : DialectAttribute<(attr String:$name, IfPresent<Attribute>:$subAxisInfo)>;
def MeshAxisAttr : DialectAttribute<(attr String:$name, Int:$size)>;
def MeshAttr : DialectAttribute<(attr Attribute:$axes, IfPresent<Attribute>:$deviceIds)>;

def : DialectAttributes<"stablehlo"> {
  let elems = [
    ReservedOrDead, ChannelHandleAttr, ComparisonDirectionAttr, ComparisonTypeAttr, ConvDimensionNumbersAttr,
    DotDimensionNumbersAttr, FftTypeAttr, GatherDimensionNumbersAttr, PrecisionAttr, RngAlgorithmAttr,
    RngDistributionAttr, ScatterDimensionNumbersAttr, TransposeAttr, TypeExtensionsAttr, OutputOperandAliasAttr,
    DotAlgorithmAttr, ResultAccuracyModeAttr, ResultAccuracyAttr, ReplicaGroupMeshAxesAttr, SubAxisInfoAttr,
    AxisRefAttr, MeshAxisAttr, MeshAttr
  ];
}

def : DialectAttributes<"chlo"> { let elems = [ComparisonDirectionAttr, ComparisonTypeAttr]; }

def TokenType : DialectType<(type)>;
def FutureType : DialectType<(type Array<Type>:$types)>;

def : DialectTypes<"stablehlo"> { let elems = [TokenType, FutureType]; }
