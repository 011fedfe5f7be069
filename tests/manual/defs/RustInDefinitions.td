include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Toy : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits>;

def Toy_ConstantOp : Toy_Op<"constant"> {
  let arguments = (ins I64Attr:$value);
  let results = (outs AnyInteger:$result);
  let builders = [
    OpBuilder<(ins:$build_int "i64":$value, CArg<"u32", "32">:$width), [{
      let ty = Type::int(builder, width);
      builder.create(Self::build(ty, value))
    }]>,
  ];
  let extraClassDeclaration = [{
    pub fn is_zero(self, ctx: &Context) -> bool { self.value(ctx) == 0 }
  }];
}

def Toy_PortableOp : Toy_Op<"portable"> {
  let arguments = (ins I64Attr:$value);
#ifdef ODSGEN
  let extraClassDeclaration = [{ pub fn is_zero(self, ctx: &Context) -> bool { self.value(ctx) == 0 } }];
#else
  let extraClassDeclaration = [{ bool isZero() { return getValue() == 0; } }];
#endif
}

def Toy_RepeatOp : Toy_Op<"repeat"> {
  let arguments = (ins Index:$count);
  let regions = (region AnyRegion:$region);
  let builders = [
    OpBuilder<(ins "Value":$count, CArg<"impl FnOnce(&mut Builder, Value)", "None">:$body), [{
      let op = builder.create(Self::build(count));
      if let Some(body) = body {
        builder.fill_region(op.region(builder), &[Type::INDEX], |b, arguments| body(b, arguments[0]));
      }
      op
    }]>
  ];
}
