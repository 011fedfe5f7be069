include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SubsetOpInterface.td"

def F : Dialect { let name = "f"; let cppNamespace = "::f"; }

// Cases that count on from the one before.
def Hue : I32EnumAttr<"Hue", "a hue", [I32EnumAttrCase<"Red", -1>, I32EnumAttrCase<"Green", -1>,
                                       I32EnumAttrCase<"Blue", 7>, I32EnumAttrCase<"Black", -1>]> {
  let cppNamespace = "::f";
}
def PaintOp : Op<F, "paint"> {
  let arguments = (ins DefaultValuedAttr<Hue, "::f::Hue::Black">:$hue);
  let assemblyFormat = "($hue^)? attr-dict";
}

// Attributes that store one thing and stand for another.
def Bytes : Attr<I64Attr.predicate, "bytes, stored as bits"> {
  let storageType = "::mlir::IntegerAttr";
  let returnType = "int64_t";
  let constBuilderCall = "$_builder.getI64IntegerAttr($0 * 8)";
  let convertFromStorage = "$_self.getInt() / 8";
}
def Narrow : Attr<I32Attr.predicate, "an i32"> { let constBuilderCall = "$_builder.getI32IntegerAttr($0)"; }
def SizeOp : Op<F, "size", [PredOpTrait<"at most four bytes", CPred<"getN() <= 4">>]> {
  let arguments = (ins DefaultValuedAttr<Bytes, "2">:$n, DefaultValuedAttr<Narrow, "3">:$m);
}

// One constraint, which names an attribute that has another type in each op.
def WithSmallN : ConfinedAttr<I64Attr, [AttrConstraint<CPred<"$n < 100">, "beside a small n">]>;
def UnsignedOp : Op<F, "unsigned"> { let arguments = (ins WithSmallN:$m, I32Attr:$n); }
def SignedOp : Op<F, "signed"> { let arguments = (ins WithSmallN:$m, SI32Attr:$n); }

// Integers of C++.
def Level : AttrDef<F, "Level"> {
  let mnemonic = "level";
  let parameters = (ins "int16_t":$n, ArrayRefParameter<"int8_t">:$steps);
  let assemblyFormat = "`<` $n `[` $steps `]` `>`";
}
def CountOp : Op<F, "count"> {
  let arguments = (ins IntProp<"uint8_t">:$small, IntProp<"int8_t">:$signed, I32Prop:$n);
  let assemblyFormat = "$small $signed prop-dict attr-dict";
}

// Shaped types.
def Tile : TypeDef<F, "Tile", [ShapedTypeInterface]> {
  let mnemonic = "tile";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$elementType);
  let assemblyFormat = "`<` `[` $shape `]` $elementType `>`";
}
def Grid : TypeDef<F, "Grid", [ShapedTypeInterface]> {
  let mnemonic = "grid";
  let parameters = (ins "::mlir::Type":$cell, ArrayRefParameter<"int64_t">:$steps, ArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "`<` $cell `[` $steps `]` `[` $sizes `]` `>`";
  let extraClassDeclaration = [{
    bool hasRank() const { return true; }
    ::llvm::ArrayRef<int64_t> getShape() const { return getSizes(); }
  }];
}
def AddOp : Op<F, "add", [SameOperandsAndResultShape, SameOperandsAndResultElementType]> {
  let arguments = (ins AnyShaped:$a);
  let results = (outs AnyShaped:$r);
}

// Interfaces that check their ops.
class Free<string name, Trait trait> : Op<F, name, [trait, NoTerminator]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}
def DimOp : Free<"dim", ShapedDimOpInterface>;
def MergeOp : Free<"merge", InParallelOpInterface>;
def MoveOp : Free<"move", MemorySpaceCastOpInterface>;
def PartOp : Free<"part", SubsetOpInterface>;
def TakeOp : Free<"take", SubsetExtractionOpInterface>;
