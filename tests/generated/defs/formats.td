// An op for each feature of assembly formats.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/Properties.td"

def F : Dialect { let name = "f"; let cppNamespace = "::f"; }
class F_Op<string name, string format, list<Trait> traits = []> : Op<F, name, traits> {
  let assemblyFormat = format;
}

def F_Box : TypeDef<F, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content);
  let assemblyFormat = "`<` $content `>`";
}
def F_Level : AttrDef<F, "Level"> {
  let mnemonic = "level";
  let parameters = (ins "int":$depth);
  let assemblyFormat = "`<` $depth `>`";
}
def F_Mode : I32EnumAttr<"Mode", "a mode", [
  I32EnumAttrCase<"Fast", 0, "fast">, I32EnumAttrCase<"Slow", 1, "very slow">]>;

def F_SourceOp : F_Op<"source", "attr-dict `:` type(results)"> {
  let results = (outs Variadic<AnyType>);
}
def F_SpacesOp : F_Op<"spaces", "`a` `(` `)` `:` `[` `]` `` `b` ` ` `<` `>` `->` `*` `...` `,` `c` attr-dict">;
def F_CallOp : F_Op<"call", "$callee `(` operands `)` attr-dict `:` functional-type(operands, results)"> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>);
  let results = (outs Variadic<AnyType>);
}
def F_AttrsOp : F_Op<"attrs", "$name $count $mode $sizes $level qualified($full) attr-dict"> {
  let arguments = (ins SymbolNameAttr:$name, I32Attr:$count, F_Mode:$mode, DenseI64ArrayAttr:$sizes,
                       F_Level:$level, F_Level:$full, DefaultValuedAttr<I64Attr, "4">:$width);
}
def F_BoxesOp : F_Op<"boxes", "$in attr-dict `:` type($in) `->` qualified(type($out))"> {
  let arguments = (ins F_Box:$in);
  let results = (outs F_Box:$out);
}
def F_GroupsOp : F_Op<"groups", [{
    (`hot` $hot^):(`cold`)? (`plain`):(`mask` $mask^)? (`width` $width^)? attr-dict}]> {
  let arguments = (ins UnitAttr:$hot, Optional<I1>:$mask, DefaultValuedAttr<I64Attr, "4">:$width);
}
def F_ClausesOp : F_Op<"clauses", "oilist(`if` `(` $test `)` | `nowait` $nowait | `of` $all `:` type($all)) attr-dict",
                       [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<I1>:$test, Variadic<AnyType>:$all, UnitAttr:$nowait);
}
def F_PropsOp : F_Op<"props", "$size (`tag` $tag^)? prop-dict attr-dict"> {
  let arguments = (ins I64Prop:$size, DefaultValuedProp<I32Prop, "1">:$tag, OptionalAttr<StrAttr>:$note);
}
def F_UnnamedOp : F_Op<"unnamed", "attr-dict"> {
  let arguments = (ins DefaultValuedProp<I32Prop, "1">:$tag);
}
def F_NestedOp : F_Op<"nested", "$lists attr-dict `:` type($lists)"> {
  let arguments = (ins VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes);
}
def F_SizedOp : F_Op<"sized", "operands attr-dict `:` type(operands)", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$ints, Variadic<I1>:$bits);
}
def F_PairsOp : F_Op<"pairs", "`[` $keys `]` `[` $values `]` attr-dict", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$keys, Variadic<I32>:$values);
}

def F_ConstantOp : F_Op<"constant", "attr-dict $value", [AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
}
def F_ChainOp : F_Op<"chain", "$vector `,` $scalar attr-dict `:` type($vector)", [
    AllTypesMatch<["scalar", "result"]>,
    TypesMatchWith<"the scalar is an element", "vector", "scalar",
                   "::llvm::cast<::mlir::VectorType>($_self).getElementType()">]> {
  let arguments = (ins AnyType:$scalar, AnyType:$vector);
  let results = (outs AnyType:$result);
}
def F_SplitOp : F_Op<"split", "$vector attr-dict `:` type($vector)",
                     [ShapedTypeMatchesElementCountAndTypes<"vector", "elements">]> {
  let arguments = (ins AnyType:$vector);
  let results = (outs Variadic<AnyType>:$elements);
}

def F_YieldOp : F_Op<"yield", "attr-dict ($values^ `:` type($values))?", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
}
def F_IfOp : F_Op<"if", "$then (`else` $otherwise^)? (`cases` $cases^)? attr-dict-with-keyword",
                  [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region AnyRegion:$then, AnyRegion:$otherwise, VariadicRegion<AnyRegion>:$cases);
}
def F_GraphOp : F_Op<"graph", "$body attr-dict"> {
  let regions = (region AnyRegion:$body);
}
def F_JumpOp : F_Op<"jump", "attr-dict $targets", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
}

def F_TrailingOp : F_Op<"trailing", "attr-dict `:` $values"> {
  let arguments = (ins Variadic<I32>:$values);
}
def F_NoteOp : F_Op<"note", "attr-dict ($note^)?"> {
  let arguments = (ins OptionalAttr<StrAttr>:$note);
}
def F_CommasOp : F_Op<"commas", "$values (`,` `a` $a^)? (`,` `b` $b^)? attr-dict"> {
  let arguments = (ins Variadic<I32>:$values, OptionalAttr<I32Attr>:$a, OptionalAttr<I32Attr>:$b);
}
def F_CountedOp : F_Op<"counted", "`(` $values `)` attr-dict `:` type($values) `,` type($out)"> {
  let arguments = (ins Variadic<AnyType>:$values);
  let results = (outs AnyType:$out);
}

def F_RangeOp : F_Op<"range", "custom<Range>($low, $high, \"to\") (custom<Step>($step, ref($low))^)? attr-dict"> {
  let arguments = (ins I64Attr:$low, I64Attr:$high, OptionalAttr<I64Attr>:$step);
}
def F_SliceOp : F_Op<"slice", "custom<DynamicIndexList>($values, $integers) custom<DimensionList>($shape) attr-dict"> {
  let arguments = (ins Variadic<I32>:$values, DenseI64ArrayAttr:$integers, DenseI64ArrayAttr:$shape);
}
def F_Handwritten : TypeDef<F, "Handwritten">, BuildableType<"::f::HandwrittenType::get($_builder.getContext())"> {
  let mnemonic = "handwritten";
  let parameters = (ins OptionalParameter<"::mlir::Type">:$content);
  let hasCustomAssemblyFormat = 1;
}
def F_UnbuiltOp : F_Op<"unbuilt", "attr-dict"> {
  let results = (outs F_Handwritten);
}
def F_UnwrittenOp : F_Op<"unwritten", "custom<Unwritten>($size) attr-dict"> {
  let arguments = (ins I64Attr:$size);
}
