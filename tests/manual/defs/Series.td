include "mlir/IR/OpBase.td"

def Series_Dialect : Dialect { let name = "series"; }

def Series_Range : TypeDef<Series_Dialect, "Range"> { let mnemonic = "range"; }

def Series_SumOp : Op<Series_Dialect, "sum"> {
  let arguments = (ins Series_Range:$range);
  let results = (outs I64:$sum);
  let regions = (region SizedRegion<1>:$term);
  let assemblyFormat = "$range $term attr-dict";
}

def Series_YieldOp : Op<Series_Dialect, "yield", [Terminator]> {
  let arguments = (ins I64:$value);
  let assemblyFormat = "$value attr-dict";
}
