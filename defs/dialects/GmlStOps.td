// The gml_st dialect.

#ifndef ODSGEN_GML_ST_OPS
#define ODSGEN_GML_ST_OPS

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def GmlSt_Dialect : Dialect {
  let name = "gml_st";
  let cppNamespace = "::mlir::gml_st";
  let summary = "Tiled loops over tensors and buffers";
  let hasCanonicalizer = 1;
  bit isInlinable = 1;
}

class GmlSt_Op<string mnemonic, list<Trait> traits = []> : Op<GmlSt_Dialect, mnemonic, traits>;

// Gets the induction variables, the inputs and the outputs.
defvar GmlSt_Body = (ins CArg<"impl FnOnce(&mut Builder, &[Value], &[Value], &[Value])", "None">:$body);
defvar GmlSt_LoopParts = (ins "ValueRange":$lowerBounds, "ValueRange":$upperBounds,
    "ValueRange":$steps, "ValueRange":$inputs, "ValueRange":$outputs, "&[&str]":$iteratorTypes);

def GmlSt_LoopOp : GmlSt_Op<"loop", [AttrSizedOperandSegments, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<LoopLikeOpInterface>, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "A loop nest that works on tiles of its inputs and outputs";
  let description = [{
    The block takes the induction variables, then the inputs, then the outputs. Each tensor output
    has a result, and the body yields its next value. Loops are parallel unless `iterators` says
    otherwise.

    ```mlir
    %sum = gml_st.loop (%i) = (%c0) to (%c64) step (%c8)
        ins (%x = %input: tensor<64xf32>) outs (%partial = %zero: tensor<f32>)
        iterators["reduction"] distribution["block_x"] {
      %next = func.call @add_tile(%x, %i, %partial) : (tensor<64xf32>, index, tensor<f32>) -> tensor<f32>
      gml_st.yield %next : tensor<f32>
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound,
      Variadic<Index>:$step, Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs,
      StrArrayAttr:$iterator_types, OptionalAttr<StrArrayAttr>:$distribution_types);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$region);

  // If `body` makes no terminator, the tensor outputs are yielded as they are.
  let builders = [
    OpBuilder<!con((ins:$build_loop), GmlSt_LoopParts, GmlSt_Body), [{
      let result_types: Vec<_> = Self::tensors(builder, outputs).map(|tensor| tensor.ty(builder)).collect();
      let op = builder.create(
          Self::build(&result_types, lower_bounds, upper_bounds, steps, inputs, outputs, iterator_types));
      let types: Vec<_> = steps.iter().chain(inputs).chain(outputs).map(|it| it.ty(builder)).collect();
      builder.fill_region(op.region(builder), &types, |b, arguments| {
          let (counters, tied) = arguments.split_at(steps.len());
          let (inputs, outputs) = tied.split_at(inputs.len());
          if let Some(body) = body {
              body(b, counters, inputs, outputs);
          }
          if op.terminator(b).is_none() {
              let unchanged: Vec<_> = Self::tensors(b, outputs).collect();
              b.create(YieldOp::build(&unchanged));
          }
      });
      op
    }]>,
    OpBuilder<!con((ins:$build_distributed), GmlSt_LoopParts, (ins "&[&str]":$distributionTypes),
                   GmlSt_Body), [{
      let plain = Self::build_loop(lower_bounds, upper_bounds, steps, inputs, outputs, iterator_types);
      let op = builder.create(if let Some(body) = body { plain.body(body) } else { plain });
      op.set_distribution_types(builder, Some(distribution_types));
      op
    }]>,
  ];

  let extraClassDeclaration = [{
    /// The iterator type of a loop whose iterations are independent.
    pub const PARALLEL_ITERATOR_TYPE_NAME: &str = "parallel";
    /// The name of the attribute with each loop's iterator type.
    pub const ITERATOR_TYPES_ATTR_NAME: &str = "iterator_types";
    /// The name of the attribute that says how each loop is spread over processors.
    pub const DISTRIBUTION_TYPES_ATTR_NAME: &str = "distribution_types";

    /// The depth of the nest.
    pub fn num_loops(self, ctx: &Context) -> usize { self.step(ctx).len() }
    /// The number of inputs.
    pub fn num_inputs(self, ctx: &Context) -> usize { self.inputs(ctx).len() }
    /// The number of outputs.
    pub fn num_outputs(self, ctx: &Context) -> usize { self.outputs(ctx).len() }
    /// The number of bounds and steps.
    pub fn num_control_operands(self, ctx: &Context) -> usize { 3 * self.num_loops(ctx) }

    /// The block.
    pub fn body(self, ctx: &Context) -> Block {
        self.region(ctx).entry(ctx).expect("a loop has a block")
    }
    /// The op that ends the block, once there is one.
    pub fn terminator(self, ctx: &Context) -> Option<YieldOp> {
        self.body(ctx).last_op(ctx)?.cast(ctx)
    }
    /// The block arguments that count the iterations.
    pub fn induction_vars(self, ctx: &Context) -> &[Value] {
        &self.body(ctx).arguments(ctx)[..self.num_loops(ctx)]
    }
    /// The block arguments of the inputs.
    pub fn region_input_args(self, ctx: &Context) -> &[Value] {
        &self.body(ctx).arguments(ctx)[self.num_loops(ctx)..][..self.num_inputs(ctx)]
    }
    /// The block arguments of the outputs.
    pub fn region_output_args(self, ctx: &Context) -> &[Value] {
        &self.body(ctx).arguments(ctx)[self.num_loops(ctx) + self.num_inputs(ctx)..]
    }

    /// Whether one loop of the nest is parallel.
    pub fn is_parallel_dimension(self, ctx: &Context, dim: usize) -> bool {
        self.iterator_types(ctx).get(dim) == Some(Self::PARALLEL_ITERATOR_TYPE_NAME)
    }
    /// Whether it has no results, and all its shaped operands are memrefs.
    pub fn has_buffer_semantics(self, ctx: &Context) -> bool {
        self.results(ctx).is_empty() && self.operand_types(ctx).all(|ty| !ty.is_shaped(ctx) || ty.is_memref(ctx))
    }

    /// Sets the lower bounds. Panics unless there is one for each loop.
    #[track_caller]
    pub fn set_lower_bounds(self, ctx: &mut Context, bounds: &[Value]) {
        assert_eq!(bounds.len(), self.num_loops(ctx), "each loop needs a lower bound");
        self.set_lower_bound(ctx, bounds);
    }
    /// Sets the upper bounds. Panics unless there is one for each loop.
    #[track_caller]
    pub fn set_upper_bounds(self, ctx: &mut Context, bounds: &[Value]) {
        assert_eq!(bounds.len(), self.num_loops(ctx), "each loop needs an upper bound");
        self.set_upper_bound(ctx, bounds);
    }
    /// Sets the steps. Panics unless there is one for each loop.
    #[track_caller]
    pub fn set_steps(self, ctx: &mut Context, steps: &[Value]) {
        assert_eq!(steps.len(), self.num_loops(ctx), "each loop needs a step");
        self.set_step(ctx, steps);
    }

    /// The inputs, then the outputs.
    pub fn tied_operands(self, ctx: &Context) -> impl DoubleEndedIterator<Item = Use> + use<> {
        (self.num_control_operands(ctx)..self.operands(ctx).len()).map(move |index| Use { op: *self, index })
    }
    /// The first input that is this value.
    pub fn find_input_operand(self, ctx: &Context, value: Value) -> Option<Use> {
        self.tied_operands(ctx).take(self.num_inputs(ctx)).find(|input| input.get(ctx) == value)
    }
    /// The first output that is this value.
    pub fn find_output_operand(self, ctx: &Context, value: Value) -> Option<Use> {
        self.tied_operands(ctx).skip(self.num_inputs(ctx)).find(|output| output.get(ctx) == value)
    }
    /// The input or output that one of its block arguments or results stands for.
    pub fn tied_operand(self, ctx: &Context, value: Value) -> Option<Use> {
        match value.def(ctx) {
            ValueDef::Argument(block, position) if block == self.body(ctx) => {
                self.tied_operands(ctx).nth(position.checked_sub(self.num_loops(ctx))?)
            }
            ValueDef::Result(op, position) if op == *self => {
                let outputs = self.tied_operands(ctx).skip(self.num_inputs(ctx));
                outputs.filter(|output| Self::has_result(ctx, output.get(ctx))).nth(position)
            }
            _ => None,
        }
    }
    /// The block argument of an input or output.
    pub fn tied_block_argument(self, ctx: &Context, operand: Use) -> Option<Value> {
        let position = self.num_loops(ctx) + self.tied_position(ctx, operand)?;
        self.body(ctx).arguments(ctx).get(position).copied()
    }
    /// The result of an output that is a tensor.
    pub fn tied_op_result(self, ctx: &Context, operand: Use) -> Option<Value> {
        Some(self.results(ctx)[self.result_position(ctx, operand)?])
    }
    /// The value that the body yields for an output that is a tensor.
    pub fn tied_yielded_value(self, ctx: &Context, operand: Use) -> Option<Use> {
        Some(Use { op: *self.terminator(ctx)?, index: self.result_position(ctx, operand)? })
    }

    /// Adds an input, and its block argument.
    pub fn append_input_operand(self, ctx: &mut Context, value: Value) -> Use {
        let position = self.num_inputs(ctx);
        self.inputs_mut(ctx).push(value);
        let (ty, loc) = (value.ty(ctx), self.loc(ctx));
        self.body(ctx).insert_argument(ctx, self.num_loops(ctx) + position, ty, loc);
        Use { op: *self, index: self.num_control_operands(ctx) + position }
    }
    /// Adds an output, and its block argument. A tensor is yielded as it is, to a new result; the other results
    /// then keep their users, but get new handles.
    pub fn append_output_operand(self, ctx: &mut Context, value: Value) -> Use {
        self.outputs_mut(ctx).push(value);
        let (ty, loc, end) = (value.ty(ctx), self.loc(ctx), self.results(ctx).len());
        let argument = self.body(ctx).add_argument(ctx, ty, loc);
        if Self::has_result(ctx, value) {
            self.splice_results(ctx, end..end, &[ty]);
            self.terminator(ctx).into_iter().for_each(|terminator| terminator.values_mut(ctx).push(argument));
        }
        Use { op: *self, index: self.operands(ctx).len() - 1 }
    }
    /// Removes an input or output with its block argument, whose users take the operand's value instead. A
    /// tensor output loses its yielded value and its result too, and the other results get new handles.
    ///
    /// # Panics
    /// If the operand is not an input or output of this loop, or if its result is used.
    #[track_caller]
    pub fn erase_operand(self, ctx: &mut Context, operand: Use) {
        let position = self.tied_position(ctx, operand).expect("only an input or an output can be erased");
        if let Some(result) = self.result_position(ctx, operand) {
            self.splice_results(ctx, result..result + 1, &[]);
            self.terminator(ctx).into_iter().for_each(|terminator| terminator.values_mut(ctx).remove(result));
        }
        let (body, argument) = (self.body(ctx), self.num_loops(ctx) + position);
        body.argument(ctx, argument).replace_all_uses_with(ctx, operand.get(ctx));
        body.erase_argument(ctx, argument);
        match position.checked_sub(self.num_inputs(ctx)) {
            Some(output) => self.outputs_mut(ctx).remove(output),
            None => self.inputs_mut(ctx).remove(position),
        }
    }

    /// Those of some outputs, or of their block arguments, that have results.
    pub fn tensors(ctx: &Context, outputs: &[Value]) -> impl Iterator<Item = Value> {
        outputs.iter().copied().filter(|&output| Self::has_result(ctx, output))
    }

    fn has_result(ctx: &Context, output: Value) -> bool {
        output.ty(ctx).is_tensor(ctx) && output.ty(ctx).rank(ctx).is_some()
    }
    /// Where an operand is among the inputs and outputs.
    fn tied_position(self, ctx: &Context, operand: Use) -> Option<usize> {
        let is_ours = operand.op == *self && operand.index < self.operands(ctx).len();
        operand.index.checked_sub(self.num_control_operands(ctx)).filter(|_| is_ours)
    }
    fn result_position(self, ctx: &Context, operand: Use) -> Option<usize> {
        let output = self.tied_position(ctx, operand)?.checked_sub(self.num_inputs(ctx))?;
        let earlier = Self::tensors(ctx, &self.outputs(ctx)[..output]);
        Self::has_result(ctx, operand.get(ctx)).then(|| earlier.count())
    }
  }];

  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def GmlSt_YieldOp : GmlSt_Op<"yield", [Pure, ReturnLike, Terminator, HasParent<"LoopOp">]> {
  let summary = "Gives the new value of each tensor output";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

#endif
