// A dialect that builds on that of another crate.
include "units.td"

def Survey : Dialect { let name = "survey"; let cppNamespace = "::survey"; }

def Plot : TypeDef<Survey, "Plot", [DeclareTypeInterfaceMethods<Measured>]> {
  let mnemonic = "plot";
  let parameters = (ins Length:$side);
  let assemblyFormat = "`<` $side `>`";
}

def MeasureOp : Op<Survey, "measure", [DeclareOpInterfaceMethods<Priced>]> {
  let arguments = (ins Scale:$scale, DefaultValuedAttr<SystemAttr, "::units::System::Metric">:$system);
  let results = (outs Measured:$size);
  let assemblyFormat = "$scale (`in` $system^)? attr-dict `:` type($size)";
}
