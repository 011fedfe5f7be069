// What the overlays of StableHLO and CHLO share.

include "odsgen/Overlay.td"

// Fields of dimension numbers, which are left out when they are empty or 0.
def Axes : OptionalParameter<"[int64_t]">;
def Axis : DefaultValuedParameter<"int64_t", "0">;

// The format of dimension numbers. They may end in a comma.
class DimensionNumbers<string names> : SetFormat<names, "`<` struct(params) `` custom<TrailingComma>() `>`">;

// Keeps a flag that is written at its default, since other tools tell it from one that is not written.
class KeepFlag<string names, string flag>
    : ReplaceText<names, "assemblyFormat", "(`,` `" # flag # "` `=` $" # flag # "^)?",
                  "`` custom<Flag>($" # flag # ", \"" # flag # "\")">;

// Gives ops the result types of a function in src/stablehlo/infer.rs.
class Infer<string names, string rule> : Amend<names> {
  let addTraits = [InferTypeOpInterface];
  let addRust = [{
    impl InferResultTypes for $cppClass {
      fn accepts_result_types(ctx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
        crate::stablehlo::infer::are_compatible(ctx, inferred, actual)
      }

      fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        crate::stablehlo::infer::}] # rule # [{(self, ctx)
      }
    }
  }];
}
