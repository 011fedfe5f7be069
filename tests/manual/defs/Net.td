// Stands for another project's definitions, which NetOverlay.td binds without changing them.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Net_Dialect : Dialect {
  let name = "net";
  let cppNamespace = "::net";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def Net_Axes : ArrayRefParameter<"int64_t"> {
  let parser = "parseAxes($_parser)";
  let printer = "printAxes($_printer, $_self)";
}

def Net_WindowAttr : AttrDef<Net_Dialect, "Window"> {
  let mnemonic = "window";
  let parameters = (ins Net_Axes:$sizes, Net_Axes:$strides, "::net::Device":$deviceId);
  let hasCustomAssemblyFormat = 1;
}

def Net_LegacyType : TypeDef<Net_Dialect, "Legacy"> {
  let mnemonic = "legacy";
  let parameters = (ins "unsigned":$version);
  let assemblyFormat = "`<` $version `>`";
}

def Net_Token : Type<CPred<"::llvm::isa<::net::TokenType>($_self)">, "token">;
def Net_Number : Type<CPred<"::net::isNumber($_self)">, "number">;

class Net_Op<string mnemonic, list<Trait> traits = []> : Op<Net_Dialect, mnemonic, traits>;

class Net_PlainOp<string mnemonic, dag inputs, dag outputs> : Net_Op<mnemonic> {
  let arguments = inputs;
  let results = outputs;
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &result) {
      return parseDefaultOp(parser, result);
    }
  }];
}

def Net_AddOp : Net_PlainOp<"add", (ins Net_Number:$lhs, Net_Number:$rhs), (outs Net_Number:$sum)>;
def Net_StartOp : Net_PlainOp<"start", (ins), (outs Net_Token:$token)>;
def Net_WaitOp : Net_PlainOp<"wait", (ins Net_Token:$token), (outs)>;

def Net_RoundOp : Net_Op<"round", [AllTypesMatch<["input", "output"]>]> {
  let arguments = (ins Net_Number:$input, I32Attr:$exponent, I32Attr:$mantissa);
  let results = (outs Net_Number:$output);
  let assemblyFormat = "$input `,` custom<Bits>($exponent, $mantissa) attr-dict `:` type($input)";
}

def Net_PoolOp : Net_Op<"pool"> {
  let arguments = (ins Net_WindowAttr:$window, Optional<Net_LegacyType>:$state);
  let assemblyFormat = "custom<Over>($window) ($state^ `:` type($state))? attr-dict";
}

def Net_FuncOp : Net_Op<"func", [FunctionOpInterface, IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
      OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def Net_WeightOp : Net_Op<"weight", [Symbol]> {
  let arguments = (ins StrAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = "custom<SymbolVisibility>($sym_visibility) custom<SymbolName>($sym_name) attr-dict";
}
