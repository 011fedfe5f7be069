// The syntax that ROCDL has in C++. What no format can say is in src/rocdl.rs.

include "mlir/Dialect/LLVMIR/ROCDLOps.td"
include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "odsgen/Overlay.td"

class BufferSyntax<string names, string data, string typed> : SetFormat<names, data # [{
  $rsrc `,` $offset `,` $soffset `,` $aux `:` type(}] # typed # [{) attr-dict
  `` custom<BufferTypes>(type($rsrc), type($offset), type($soffset), type($aux))
}]>;

def : BufferSyntax<"rocdl.raw.buffer.load", "", "$res">;
let having = ["hasCustomAssemblyFormat"] in
def : BufferSyntax<"rocdl.raw.buffer.*", "$vdata `,`", "$vdata">;
