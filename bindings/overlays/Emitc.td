// The syntax that EmitC has in C++. What no format can say is in src/emitc.rs.

include "mlir/Dialect/EmitC/IR/EmitC.td"
include "odsgen/Overlay.td"

def : SetFormat<"!emitc.array", "`<` custom<Sizes>($shape) `` $elementType `>`">;

def : FunctionSyntax<"emitc.func">;
def : SetFormat<"emitc.if", "$condition $thenRegion (`else` $elseRegion^)? attr-dict">;
def : SetFormat<"emitc.do", "$bodyRegion `while` $conditionRegion attr-dict-with-keyword">;
def : DefineDirective<"EmitCGlobalOpTypeAndInitialValue", "custom<TypeAndValue>($0, $1)">;
def : DefineDirective<"EmitCFieldOpTypeAndInitialValue", "custom<TypeAndValue>($0, $1)">;
