// Rust in definitions. `mlir-tblgen` reads this file too.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def R_Dialect : Dialect {
  let name = "r";
  let cppNamespace = "::r";
  let useDefaultTypePrinterParser = 1;
#ifdef ODSGEN
  let extraClassDeclaration = [{
    /// The width of a constant that is given none.
    pub const WORD: u32 = 32;
  }];
#endif
}

def R_VecType : TypeDef<R_Dialect, "Lanes"> {
  let mnemonic = "lanes";
  let parameters = (ins "int64_t":$count, "::mlir::Type":$element);
  let assemblyFormat = "`<` $count `,` $element `>`";
#ifdef ODSGEN
  let skipDefaultBuilders = 1;
  let builders = [
    TypeBuilder<(ins "Type":$element, CArg<"int64_t", "4">:$count), [{ Self::get_raw(ctx, count, element) }]>,
  ];
  let extraClassDeclaration = [{
    /// Its size in bits.
    pub fn bits(self, ctx: &Context) -> Option<i64> {
      Some(self.count(ctx) * i64::from(self.element(ctx).bit_width(ctx)?))
    }
  }];
#endif
}

def R_ConstantOp : Op<R_Dialect, "constant"> {
  let arguments = (ins I64Attr:$value);
  let results = (outs AnyInteger:$result);
  let hasVerifier = 1;
#ifdef ODSGEN
  let builders = [
    OpBuilder<(ins:$build_int "i64":$value, CArg<"u32", "WORD">:$width), [{
      let ty = Type::int(builder, width);
      builder.create(Self::build(ty, value))
    }]>,
    OpBuilder<(ins "bool":$isSet), [{ builder.create(Self::build_int(is_set.into()).width(1)) }]>,
    OpBuilder<(ins), [{ builder.create(Self::build_int(0)) }]>,
  ];
  let extraClassDeclaration = [{
    /// Whether it is zero.
    pub fn is_zero(self, ctx: &Context) -> bool { self.value(ctx) == 0 }
  }];
  let extraClassDefinition = [{
    impl Verify for $cppClass {
      fn verify(self, ctx: &Context) -> Result<()> {
        if self.value(ctx) == 13 { Err(self.error(ctx, "is \"unlucky\"")) } else { Ok(()) }
      }
    }
  }];
#else
  let builders = [
    OpBuilder<(ins:$build_int "int64_t":$value, CArg<"unsigned", "32">:$width), [{
      build($_builder, $_state, $_builder.getIntegerType(width), value);
    }]>,
  ];
  let extraClassDeclaration = [{ bool isZero() { return getValue() == 0; } }];
#endif
}

def R_EachOp : Op<R_Dialect, "each", [NoTerminator, SingleBlock]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let regions = (region SizedRegion<1>:$body);
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "ValueRange":$inputs,
                   CArg<"function_ref<void(OpBuilder &, ValueRange)>", "nullptr">:$bodyBuilder)
#ifdef ODSGEN
    , [{
      let op = builder.create(Self::build_raw(inputs));
      let types: Vec<Type> = inputs.iter().map(|input| input.ty(builder)).collect();
      let region = op.body(builder);
      let block = builder.append_block(region, &types);
      if let Some(mut fill) = body_builder {
        let arguments = block.arguments(builder).to_vec();
        builder.at_end_of(block, |builder| fill(builder, &arguments));
      }
      op
    }]
#endif
    >,
  ];
}
