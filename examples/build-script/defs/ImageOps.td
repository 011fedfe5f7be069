// The image dialect. Its filters are in Filters.tc.

include "mlir/IR/OpBase.td"

def Image_Dialect : Dialect {
  let name = "image";
  let summary = "Loads images and filters them";
}

def Image_LoadOp : Op<Image_Dialect, "load"> {
  let summary = "Reads an image, by row, column and channel";
  let arguments = (ins StrAttr:$path);
  let results = (outs TensorRankOf<[F32], [3]>:$pixels);
  let assemblyFormat = "$path attr-dict `:` type($pixels)";
}
