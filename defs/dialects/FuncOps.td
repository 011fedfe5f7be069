// The func dialect.

#ifndef ODSGEN_FUNC_OPS
#define ODSGEN_FUNC_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Func_Dialect : Dialect {
  let name = "func";
  let cppNamespace = "::mlir::func";
  let summary = "Functions, calls and returns";
  bit hasInliner = 1;
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

def Func_FuncOp : Func_Op<"func", [AffineScope, AutomaticAllocationScope, FunctionOpInterface,
    IsolatedFromAbove]> {
  let summary = "Defines or declares a function";
  let description = [{
    The body cannot use values from outside. A function with no body is external.

    ```mlir
    func.func @id(%x: i32) -> i32 {
      return %x : i32
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
      OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
      OptionalAttr<DictArrayAttr>:$res_attrs, UnitAttr:$no_inline);
  let regions = (region AnyRegion:$body);
  bit hasFunctionSyntax = 1;
#ifdef ODSGEN
  let extraClassDeclaration = [{
    /// Whether the function is defined elsewhere.
    pub fn is_declaration(self, ctx: &Context) -> bool { self.body(ctx).is_empty(ctx) }
  }];
#endif
  string defaultDialect = "func";
}

def Func_ReturnOp : Func_Op<"return", [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let summary = "Leaves the function with its results";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def Func_CallOp : Func_Op<"call", [CallOpInterface,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function by name";
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands,
      OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs,
      UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = [{
    $callee `(` $operands `)` attr-dict `:` functional-type($operands, results)
  }];
}

class Func_MatchesCallee<string values, string part>
    : TypesMatchWith<"`" # values # "` fit the type of `callee`", "callee", values,
                     "::llvm::cast<::mlir::FunctionType>($_self).get" # part # "()">;

def Func_CallIndirectOp : Func_Op<"call_indirect", [CallOpInterface,
    Func_MatchesCallee<"callee_operands", "Inputs">, Func_MatchesCallee<"results", "Results">]> {
  let summary = "Calls a value of function type";
  let arguments = (ins FunctionType:$callee, Variadic<AnyType>:$callee_operands,
      OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
  let hasCanonicalizer = 1;
}

def Func_ConstantOp : Func_Op<"constant", [ConstantLike, Pure,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Gives a named function as a value";
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
  string resultName = "f";
}

#endif
