// The syntax that StableHLO has in C++. What no format can say is in src/stablehlo.

include "stablehlo/dialect/StablehloOps.td"
include "Hlo.td"

// Every type and attribute has a record, so any other name is a mistake.
def : Amend<"StableHLO_Dialect"> {
  bit useDefaultAttributePrinterParser = 1;
  bit useDefaultTypePrinterParser = 1;
}

def : Amend<"StableHLO_Dialect"> { let bytecodeEncodings = "HloBytecode.td"; }

// The bytecode of JAX 0.10 lacks these.
def : Amend<"stablehlo.collective_broadcast"> { let laterAttributes = ["has_dynamic_root"]; }
def : Amend<"stablehlo.custom_call"> { let laterAttributes = ["result_tilings"]; }

def : StoreAs<"StableHLO_Dims", "[int64_t]">;

def : Amend<"#stablehlo.dot"> {
  let parameters = (ins Axes:$lhs_batching_dimensions, Axes:$rhs_batching_dimensions,
                        Axes:$lhs_contracting_dimensions, Axes:$rhs_contracting_dimensions);
}
def : Amend<"#stablehlo.gather"> {
  let parameters = (ins Axes:$offset_dims, Axes:$collapsed_slice_dims, Axes:$operand_batching_dims,
                        Axes:$start_indices_batching_dims, Axes:$start_index_map, Axis:$index_vector_dim);
}
def : Amend<"#stablehlo.scatter"> {
  let parameters = (ins Axes:$update_window_dims, Axes:$inserted_window_dims, Axes:$input_batching_dims,
                        Axes:$scatter_indices_batching_dims, Axes:$scatter_dims_to_operand_dims,
                        Axis:$index_vector_dim);
}
def : DimensionNumbers<"#stablehlo.dot #stablehlo.gather #stablehlo.scatter">;

def : Amend<"#stablehlo.result_accuracy"> {
  let retype = (ins DefaultValuedParameter<"double", "0.0">:$atol, DefaultValuedParameter<"double", "0.0">:$rtol,
                    DefaultValuedParameter<"int64_t", "0">:$ulps);
  let assemblyFormat = [{
    `<` (`atol` `=` $atol^ `,` ` `)? `` (`rtol` `=` $rtol^ `,` ` `)? `` (`ulps` `=` $ulps^ `,` ` `)?
    `` `mode` `=` qualified($mode) `>`
  }];
}

// One attribute has two spellings. It is printed in the short one, and the long one reads as it.
def : Amend<"StableHLO_TypeExtensions"> {
  let mnemonic = "bounds";
  let assemblyFormat = "`` custom<Bounds>($bounds)";
}
def StableHLO_LongBounds : AttrDef<StableHLO_Dialect, "LongBounds"> {
  let summary = "The long spelling of `TypeExtensionsAttr`, which reads as that attribute";
  let mnemonic = "type_extensions";
  let hasCustomAssemblyFormat = 1;
}

def : DefineDirective<"PairwiseOpType", "$0">;
def : DefineDirective<"PrecisionConfig", "custom<PrecisionConfigAndAlgorithm>($0)">;
def : DefineDirective<"CustomCallTarget", "custom<SymbolName>($0)">;
def : DefineDirective<"VariadicOperandWithAttribute", "($0^ `,`)?">;

def : Amend<"stablehlo.while"> {
  let addTraits = [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>];
}

// As with `KeepFlag`. The string names the attribute that the format shows elsewhere, if there is one.
def : ReplaceText<"stablehlo.custom_call", "assemblyFormat", "attr-dict",
                  [{`` custom<AllAttrs>(attr-dict, "call_target_name")}]>;
def : ReplaceText<"stablehlo.composite", "assemblyFormat", "attr-dict", [{`` custom<AllAttrs>(attr-dict, "name")}]>;
def : ReplaceText<[{stablehlo.cbrt stablehlo.cosine stablehlo.exponential* stablehlo.log* stablehlo.rsqrt stablehlo.sine
                    stablehlo.sqrt stablehlo.tan*}], "assemblyFormat", "attr-dict", [{`` custom<AllAttrs>(attr-dict, "")}]>;
def : KeepFlag<"stablehlo.cholesky", "lower">;

let except = [{stablehlo.abs stablehlo.complex stablehlo.convert stablehlo.imag stablehlo.is_finite stablehlo.real
               stablehlo.uniform_*}] in
def : Infer<[{StableHLO_UnaryElementwiseOp StableHLO_BinaryElementwiseOp stablehlo.cholesky
              stablehlo.dynamic_update_slice stablehlo.reduce_precision stablehlo.reverse}], "like_first">;
def : Infer<"stablehlo.clamp stablehlo.select", "like_second">;
def : Infer<"stablehlo.optimization_barrier stablehlo.sort stablehlo.while", "like_operands">;
def : Infer<"stablehlo.abs stablehlo.imag stablehlo.real", "real_part">;
def : Infer<"stablehlo.compare stablehlo.is_finite", "predicate">;
def : Infer<"stablehlo.after_all stablehlo.create_token stablehlo.outfeed stablehlo.send", "token">;
def : Infer<"stablehlo.partition_id stablehlo.replica_id", "process_id">;
foreach op = ["broadcast", "complex", "concatenate", "constant", "convolution", "dot_general", "dynamic_slice", "gather",
              "get_dimension_size", "get_tuple_element", "pad", "reduce", "reduce_window", "scatter", "slice",
              "transpose", "tuple"] in
def : Infer<"stablehlo." # op, op>;
