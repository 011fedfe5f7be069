include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def B : Dialect { let name = "b"; }

class Built<string name, dag parameters, code value> : Op<B, name> {
  let arguments = (ins I64Attr:$value);
  let builders = [OpBuilder<parameters, "builder.create(Self::build(" # value # "))">];
}

def CallOp : Built<"call", (ins:$of "impl Fn() -> &'static dyn ToString":$f), "f().to_string().len() as i64">;
def IntoOp : Built<"into", (ins:$of "impl Into<i64>":$n), "n.into()">;
def SumOp : Built<"sum", (ins:$of "Vec<impl Fn() -> i64>":$all, "&impl Fn() -> i64":$last),
  "all.iter().map(|f| f()).sum::<i64>() + last()">;
def LaterOp : Built<"later", (ins:$of CArg<"impl Fn() -> &'static str", "|| \"ab\"">:$f, CArg<"&[Self]", "{}">:$others),
  "(f().len() + others.len()) as i64">;

def B_Sized : TypeDef<B, "Sized"> {
  let mnemonic = "sized";
  let assemblyFormat = "`<` $size `>`";
  let parameters = (ins "int64_t":$size);
  let builders = [TypeBuilder<(ins:$of CArg<"impl Fn() -> i64", "|| 4">:$size), [{ Self::get(ctx, size()) }]>];
}
