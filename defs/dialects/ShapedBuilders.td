// The builders that the tensor and memref dialects share. Where no result type fits, they make an
// op that its verifier refuses.

#ifndef ODSGEN_SHAPED_BUILDERS
#define ODSGEN_SHAPED_BUILDERS

include "mlir/IR/OpBase.td"

def DimBuilder : OpBuilder<(ins:$build_at "Value":$source, "usize":$dim), [{
  let index = shaped::sizes::value_of(builder, Mixed::Static(dim as i64));
  builder.create(Self::build(source, index))
}]>;

class CollapseBuilder<string family> : OpBuilder<
    (ins:$build_inferred "Value":$source, "&[std::ops::Range<usize>]":$groups), [{
  let from = source.ty(builder);
  let ty = }] # family # [{::collapsed_type(builder, from, groups).or_else(|| {
    from.with_shape(builder, &shaped::groups::collapse(from.shape(builder)?, groups))
  });
  builder.create(shaped::groups::listed(groups, |lists| Self::build(ty.unwrap_or(from), source, lists)))
}]>;

class ExpandBuilder<string family> : OpBuilder<
    (ins:$build_inferred "Value":$source, "&[std::ops::Range<usize>]":$groups, "&[Mixed]":$sizes), [{
  let (from, (shape, sizes)) = (source.ty(builder), Mixed::split(sizes));
  let ty = }] # family # [{::expanded_type(builder, from, groups, &shape).unwrap_or(from);
  builder.create(shaped::groups::listed(groups, |lists| Self::build(ty, source, lists, &sizes, &shape)))
}]>;

defvar ExpandMethods = [{
  /// The size of each dimension of the result.
  pub fn mixed_output_shape(self, ctx: &Context) -> MixedList<'_> {
    MixedList { constants: self.static_output_shape(ctx), values: self.output_shape(ctx) }
  }
}];

// `resultType` works out a type that drops no dimension from `source` and the static lists.
class SliceBuilder<code resultType> : OpBuilder<(ins:$build_inferred "Value":$source,
    "&[Mixed]":$offsets, "&[Mixed]":$sizes, "&[Mixed]":$strides), [{
  let [(static_offsets, offsets), (static_sizes, sizes), (static_strides, strides)] =
    [offsets, sizes, strides].map(Mixed::split);
  let ty = { }] # resultType # [{ };
  builder.create(Self::build(
    ty, source, &offsets, &sizes, &strides, &static_offsets, &static_sizes, &static_strides,
  ))
}]>;

#endif
