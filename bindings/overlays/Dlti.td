// The syntax that DLTI has in C++. What no format can say is in src/dlti.rs.

include "mlir/Dialect/DLTI/DLTIAttrs.td"
include "odsgen/Overlay.td"

def : Amend<"#dlti.dl_entry"> {
  let retype = (ins "::mlir::Attribute":$key);
  let assemblyFormat = "`<` params `>`";
  let genVerifyDecl = 1;
}

def : Amend<"#dlti.dl_spec #dlti.map #dlti.target_system_spec #dlti.target_device_spec"> {
  let retype = (ins ArrayRefParameter<"DataLayoutEntryAttr">:$entries);
  let assemblyFormat = "`` custom<Entries>($entries)";
}
