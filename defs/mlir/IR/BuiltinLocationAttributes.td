// Builtin locations, for use as constraints and parameters.

#ifndef ODSGEN_BUILTIN_LOCATION_ATTRIBUTES
#define ODSGEN_BUILTIN_LOCATION_ATTRIBUTES

include "mlir/IR/BuiltinDialect.td"

class Builtin_LocationAttr<string name, list<Trait> traits = []>
    : LocationAttrDef<Builtin_Dialect, name, traits> {
  let cppClassName = name;
  let attrName = "builtin." # name;
}

def CallSiteLoc : Builtin_LocationAttr<"CallSiteLoc"> {
  let summary = "call site";
  let parameters = (ins "Location":$callee, "Location":$caller);
}
def FileLineColRange : Builtin_LocationAttr<"FileLineColRange"> {
  let summary = "range in a file";
  let parameters = (ins "StringAttr":$filename, "unsigned":$start_line, "unsigned":$start_column,
      "unsigned":$end_line, "unsigned":$end_column);
}
def FusedLoc : Builtin_LocationAttr<"FusedLoc"> {
  let summary = "several locations";
  let parameters = (ins "::llvm::ArrayRef<Location>":$locations, "Attribute":$metadata);
}
def NameLoc : Builtin_LocationAttr<"NameLoc"> {
  let summary = "named location";
  let parameters = (ins "StringAttr":$name, "Location":$childLoc);
}
def OpaqueLoc : Builtin_LocationAttr<"OpaqueLoc"> {
  let summary = "foreign location";
  let parameters = (ins "uintptr_t":$underlyingLocation, "TypeID":$underlyingTypeID,
      "Location":$fallbackLocation);
}
def UnknownLoc : Builtin_LocationAttr<"UnknownLoc"> {
  let summary = "unknown location";
}

#endif
