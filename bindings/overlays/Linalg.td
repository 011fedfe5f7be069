// The rest of `linalg`, beside the part that odsgen ships. The named ops have their loops and blocks in
// Linalg.tc, and the syntax of the others is in src/linalg.

include "mlir/Dialect/Linalg/IR/LinalgOps.td"
include "mlir/Dialect/Linalg/IR/LinalgRelayoutOps.td"
include "mlir/Dialect/Linalg/IR/LinalgStructuredOps.td"
include "structured/ComprehensionOverlay.td"

defvar Shipped = [{
  linalg.generic linalg.yield linalg.index linalg.fill linalg.matmul linalg.batch_matmul linalg.matvec linalg.vecmat
  linalg.dot linalg.conv_1d linalg.conv_2d linalg.conv_3d linalg.pooling_nhwc_max
  #linalg.* IteratorType TypeFn UnaryFn BinaryFn TernaryFn ElementwiseKind
}];
defvar ShippedInterfaces = "LinalgContractionOpInterface LinalgConvolutionOpInterface LinalgFillOpInterface";
defvar WithHooks = "linalg.broadcast linalg.contract linalg.elementwise linalg.map linalg.reduce linalg.transpose";

def : Reuse<!strconcat(Shipped, ShippedInterfaces), "odsgen_dialects::linalg">;
def : Amend<ShippedInterfaces> {
  list<InterfaceMethod> methods = [];
  code verify = "";
}

// `Structured` stands in for this one, whose methods are C++.
def : Amend<"LinalgStructuredBase_Op"> { let removeTraits = ["LinalgStructuredInterface"]; }
let except = WithHooks in
def : UseComprehension<"LinalgStructuredBase_Op">;
def : Amend<WithHooks> { let addTraits = [StructuredOpInterface]; }

// The default builder would leave the region empty. These give a result to each output tensor.
class BuildWithBlock<string name, dag signature, code body> : Amend<name> {
  let skipDefaultBuilders = 1;
  let addBuilders = [OpBuilder<signature, body>];
}
def : BuildWithBlock<"linalg.map",
    (ins "ValueRange":$inputs, "Value":$init, "impl FnOnce(&mut Builder, &[Value]) -> Value":$body), [{
  let results = structured::result_types(builder, &[init]);
  create_with_block(builder, Self::build_raw(&results, inputs, init), |b, elements| vec![body(b, elements)])
}]>;
def : BuildWithBlock<"linalg.reduce",
    (ins "ValueRange":$inputs, "ValueRange":$inits, "&[i64]":$dimensions,
         "impl FnOnce(&mut Builder, &[Value]) -> Vec<Value>":$body), [{
  let results = structured::result_types(builder, inits);
  create_with_block(builder, Self::build_raw(&results, inputs, inits, dimensions), body)
}]>;
def : BuildWithBlock<"linalg.transpose", (ins "Value":$input, "Value":$init, "&[i64]":$permutation), [{
  let results = structured::result_types(builder, &[init]);
  create_with_block(builder, Self::build_raw(&results, input, init, permutation), moving::input_element)
}]>;
def : BuildWithBlock<"linalg.broadcast", (ins "Value":$input, "Value":$init, "&[i64]":$dimensions), [{
  let results = structured::result_types(builder, &[init]);
  create_with_block(builder, Self::build_raw(&results, input, init, dimensions), moving::input_element)
}]>;
def : BuildWithBlock<"linalg.contract",
    (ins "ValueRange":$inputs, "ValueRange":$outputs, "&[AffineMap]":$indexingMaps, CArg<"TypeFn", "None">:$cast), [{
  let draft = Self::build_raw(&structured::result_types(builder, outputs), inputs, outputs, indexing_maps);
  let op = builder.create(match cast { Some(cast) => draft.cast(cast), None => draft });
  let block = op.implied_block(builder);
  chosen::complete(builder, *op, block);
  op
}]>;
def : BuildWithBlock<"linalg.elementwise",
    (ins "ValueRange":$inputs, "ValueRange":$outputs, "ElementwiseKind":$kind,
         CArg<"&[AffineMap]", "None">:$indexingMaps), [{
  let maps = indexing_maps.map_or_else(|| chosen::identities(builder, &[inputs, outputs].concat()), Vec::from);
  let draft = Self::build_raw(&structured::result_types(builder, outputs), inputs, outputs, kind);
  let op = builder.create(draft.indexing_maps(&maps));
  let block = op.implied_block(builder);
  chosen::complete(builder, *op, block);
  op
}]>;

// Its comprehension has the default.
def : Amend<"linalg.batch_reduce_matmul"> { let retype = (ins AffineMapArrayAttr:$indexing_maps); }

class NameResult<string names, string name> : Amend<names> {
  let removeTraits = ["OpAsmOpInterface"];
  let resultName = name;
}
def : NameResult<"linalg.broadcast", "broadcasted">;
def : NameResult<"linalg.pack", "pack">;
def : NameResult<"linalg.transpose", "transposed">;
def : NameResult<"linalg.unpack", "unpack">;

class Destination<string names, string getter> : Amend<names> {
  let addRust = [{
    impl DestinationStyle for $cppClass {
      fn dps_inits(self, ctx: &Context) -> &[Value] { }] # getter # [{ }
    }
  }];
}
def : Destination<"linalg.broadcast linalg.pack linalg.softmax linalg.transpose linalg.unpack linalg.winograd_*",
                  "&self.operands(ctx)[1..2]">;
def : Destination<"linalg.map", "&self.operands(ctx)[self.inputs(ctx).len()..]">;
def : Destination<"linalg.reduce", "self.inits(ctx)">;

// What Linalg.tc calls, beside the functions that all `.tc` files have.
foreach name = ["absf", "erf", "round", "rsqrt"] in
def : UnaryFunction<name, [OnFloat<"math." # name>]>;
def : BinaryFunction<"powf", [OnFloat<"math.powf">]>;
def : FloatConstant<"one", "1">;
def : FloatConstant<"random_unit", "2.3283064e-10">;
def : IntegerConstant<"random_factor", 1103515245>;
def : IntegerConstant<"random_step", 12345>;
def : IntegerConstant<"random_offset", 2147483647>;
def : ScalarFunction<"row", [], "index", [ScalarNumberForm<"linalg.index", "dim", 0>]>;
def : ScalarFunction<"column", [], "index", [ScalarNumberForm<"linalg.index", "dim", 1>]>;
