// The syntax that the LLVM dialect has in C++. What no format can say is in src/llvm.

include "mlir/Dialect/LLVMIR/LLVMOps.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td"
include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "odsgen/Overlay.td"
include "Dwarf.td"

// Types. With these four, each has a record, so any other name is a mistake.

def LLVMVoidType : LLVMType<"LLVMVoid", "void"> { let summary = "What a function without a result returns"; }
def LLVMTokenType : LLVMType<"LLVMToken", "token"> { let summary = "A value that cannot be inspected or merged"; }
def LLVMLabelType : LLVMType<"LLVMLabel", "label"> { let summary = "A place in code"; }
def LLVMMetadataType : LLVMType<"LLVMMetadata", "metadata"> { let summary = "Embedded metadata"; }
def : Amend<"LLVM_Dialect"> { bit useDefaultTypePrinterParser = 1; }

def LLVMStructKind : I32Enum<"StructKind", "What is known of a struct", [
  I32EnumCase<"Literal", 0>, I32EnumCase<"Identified", 1>, I32EnumCase<"Opaque", 2>, I32EnumCase<"Reference", 3>
]> {
  let cppNamespace = "::mlir::LLVM";
}
// The first two keep their places, since the constraints of other dialects read them.
def : Amend<"!llvm.struct"> {
  let parameters = (ins StringRefParameter<>:$name, ArrayRefParameter<"Type">:$body, "bool":$packed,
                        "StructKind":$structKind);
  let genVerifyDecl = 1;
}

def : SetFormat<"!llvm.func",
                "`<` custom<PrettyLLVMType>($returnType) ` ` `` custom<FunctionTypes>($params, $varArg) `>`">;

// Attributes.

def : Amend<"LLVM_Dialect"> { let bytecodeEncodings = "LlvmBytecode.td"; }

def : StoreAs<"LLVM_DITagParameter", "DwarfTag">;
def : StoreAs<"LLVM_DIEncodingParameter", "DwarfEncoding">;
def : StoreAs<"LLVM_DICallingConventionParameter", "DwarfConvention">;
def : StoreAs<"LLVM_DILanguageParameter", "DwarfLanguage">;
def : StoreAs<"LLVM_DIOperationEncodingParameter", "DwarfOperation">;

def : Amend<"#llvm.constant_range"> {
  let parameters = (ins "::mlir::IntegerType":$type, APIntParameter<"">:$lower, APIntParameter<"">:$upper);
  let assemblyFormat = "`<` $type `,` custom<WrappedBounds>(ref($type), $lower, $upper) `>`";
}

// Ops.

def : SetFormat<"llvm.icmp llvm.fcmp", "custom<Quoted>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)">;
def : SetFormat<"llvm.alloca", [{
  (`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` functional-type($arraySize, $res)
}]>;

defvar convention = "(custom<CallingConvention>($CConv)^)? ";
defvar callee = "custom<Callee>($callee, $callee_operands) ";
defvar vararg = "(`vararg` `(` $var_callee_type^ `)`)? ";
defvar bundles = [{
  (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? attr-dict `:`
}];
defvar callType = "custom<CallType>(type($callee_operands), type($result), $arg_attrs, $res_attrs, ref($callee))";

def : SetFormat<"llvm.call",
                !strconcat(convention, "(custom<TailCall>($TailCallKind)^)? ", callee, vararg, bundles, callType)>;
def : SetFormat<"llvm.invoke", !strconcat(convention, callee, [{
  `to` $normalDest (`(` $normalDestOperands^ `:` type($normalDestOperands) `)`)?
  `unwind` $unwindDest (`(` $unwindDestOperands^ `:` type($unwindDestOperands) `)`)?
}], vararg, bundles, callType)>;
def : SetFormat<"llvm.call_intrinsic", !strconcat("$intrin `(` $args `)`", bundles,
                "custom<CallType>(type($args), type($results), $arg_attrs, $res_attrs)")>;
