// Traits that several shipped dialects declare.

#ifndef ODSGEN_DIALECT_COMMON
#define ODSGEN_DIALECT_COMMON

include "mlir/IR/OpBase.td"

class HasElementTypeOf<string value, string container>
    : TypesMatchWith<"`" # value # "` has the element type of `" # container # "`", container, value,
                     "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">;

class HasIndexPerDimension<string indices, string container>
    : PredOpTrait<"`" # indices # "` has one value for each dimension of `" # container # "`",
                  CPred<"$" # indices # ".size() == " # Rank<container>.result>>;

class HasSizePerDynamicDimension<string sizes>
    : PredOpTrait<"`" # sizes # "` has one value for each dynamic dimension of the result",
                  CPred<"$" # sizes # ".size() == ::llvm::cast<::mlir::ShapedType>("
                        # "$_op.getResult(0).getType()).getNumDynamicDims()">>;

// With `$_self` a type: `i1`, in the shape of that type if it has one.
defvar BoolOfSameShape = "(::llvm::isa<::mlir::ShapedType>($_self) ? "
    # "::llvm::cast<::mlir::ShapedType>($_self).clone(::mlir::IntegerType::get($_ctxt, 1)) : "
    # "::mlir::IntegerType::get($_ctxt, 1))";

class ResultIsBoolShapedAs<string operand>
    : TypesMatchWith<"`result` is i1, in the shape of `" # operand # "`", operand, "result",
                     BoolOfSameShape>;

// The offsets, sizes and strides of a slice. Each static list marks the places that operands fill.
defvar SliceArguments = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes,
    Variadic<Index>:$strides, DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
    DenseI64ArrayAttr:$static_strides);
defvar SliceFormat = [{
  `` custom<DynamicIndexList>($offsets, $static_offsets)
  custom<DynamicIndexList>($sizes, $static_sizes)
  custom<DynamicIndexList>($strides, $static_strides) attr-dict
}];

defvar CacheLocality = ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>;

#endif
