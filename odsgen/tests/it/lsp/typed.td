include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def D : Dialect { let name = "d"; } /* é */
def Box : TypeDef<D, "Box"> {
let mnemonic = "box";
let parameters = (ins "int":$n);
let assemblyFormat = "`<` $n `>`";
}
class A<string n> : Op<D, n # "2", [Commutative]>;
foreach n = ["a"] in def n#Op : A<n> {
let arguments = (ins Optional<Box>:$x);
let assemblyFormat = [{ ($x^ `:` type($x))? attr-dict }];
}
