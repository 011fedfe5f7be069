include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Crate_Dialect : Dialect {
  let name = "crate";
  string bytecodeEncodings = "CrateBytecode.td";
}

def Side : I32Enum<"Side", "a side", [I32EnumCase<"left", 1>, I32EnumCase<"right", 2>]>;

def BoxType : TypeDef<Crate_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType, OptionalParameter<"StringAttr">:$note);
  let assemblyFormat = "`<` `[` $shape `]` $elementType (`,` $note^)? `>`";
}

def LabelAttr : AttrDef<Crate_Dialect, "Label"> {
  let mnemonic = "label";
  let parameters = (ins StringRefParameter<>:$text, "Side":$side, "double":$weight, "bool":$is_fragile,
                        OptionalParameter<"std::optional<unsigned>">:$shelf, OptionalParameter<"Attribute">:$inner);
  let assemblyFormat = "`<` struct(params) `>`";
}

def PackOp : Op<Crate_Dialect, "pack", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$first, I32Prop:$count, OptionalAttr<StrAttr>:$zone, Optional<AnyType>:$second,
                       UnitProp:$sealed, StringProp:$owner, I64Attr:$age, ArrayProp<I64Prop>:$slots,
                       OptionalProp<I64Prop>:$limit, EnumProp<Side>:$side);
}

def Tally : IntProp<"int64_t"> {
  let readFromMlirBytecode = readMlirBytecodeUsingConvertFromAttribute;
  let writeToMlirBytecode = writeMlirBytecodeWithConvertToAttribute;
}

def StackOp : Op<Crate_Dialect, "stack"> {
  let arguments = (ins DefaultValuedProp<Tally, "0">:$tally, OptionalProp<OptionalProp<I64Prop>>:$height);
}

// Only C++ knows how MLIR encodes these.
def Packed : IntProp<"int64_t"> {
  let readFromMlirBytecode = [{ return readPacked($_reader, $_storage); }];
  let writeToMlirBytecode = [{ writePacked($_writer, $_storage); }];
}
def CountOp : Op<Crate_Dialect, "count"> { let arguments = (ins I64Prop:$n); }
def CodedOp : Op<Crate_Dialect, "coded"> { let arguments = (ins DefaultValuedProp<Packed, "0">:$n); }
def AlienOp : Op<Crate_Dialect, "alien"> { let arguments = (ins Property<"Alien">:$n); }
def CellsOp : Op<Crate_Dialect, "cells"> { let arguments = (ins IntProp<"Cell">:$n); }
def Padded : IntProp<"int64_t"> { let writeToMlirBytecode = Tally.writeToMlirBytecode # "$_writer.writeVarInt(0);"; }
def ExtraOp : Op<Crate_Dialect, "extra"> { let arguments = (ins Padded:$n); }
def OwnedOp : Op<Crate_Dialect, "owned"> { let arguments = (ins StringProp:$n); }
def ListsOp : Op<Crate_Dialect, "lists"> { let arguments = (ins ArrayProp<Tally>:$n); }
def WholeOp : Op<Crate_Dialect, "whole"> {
  let arguments = (ins I64Attr:$n);
  let useCustomPropertiesEncoding = 1;
}

// Two versions of one op, with names of one length.
def OldOp : Op<Crate_Dialect, "old"> { let arguments = (ins I64Attr:$k, OptionalAttr<I64Attr>:$z); }
def NewOp : Op<Crate_Dialect, "new"> {
  let arguments = (ins I64Attr:$k, OptionalAttr<I64Attr>:$z, UnitAttr:$m, OptionalAttr<StrAttr>:$a);
  list<string> laterAttributes = ["m", "a"];
}
