// The syntax that CHLO has in C++. What no format can say is in src/chlo.rs.

include "stablehlo/dialect/ChloOps.td"
include "Hlo.td"

def : Amend<"CHLO_Dialect"> { let bytecodeEncodings = "HloBytecode.td"; }

// The bytecode of JAX 0.10 lacks this.
def : Amend<"chlo.top_k"> { let laterAttributes = ["is_stable"]; }

def : Amend<"#chlo.ragged_dot"> {
  let parameters = (ins Axes:$lhs_batching_dimensions, Axes:$rhs_batching_dimensions,
                        Axes:$lhs_contracting_dimensions, Axes:$rhs_contracting_dimensions,
                        Axes:$lhs_ragged_dimensions, Axes:$rhs_group_dimensions);
}
def : DimensionNumbers<"#chlo.ragged_dot">;

def : KeepFlag<"chlo.top_k", "is_stable">;

def : UseHooks<CHLO_Dialect, "crate::stablehlo::hooks", "Flag TrailingComma">;

let except = "chlo.is_*" in
def : Infer<"CHLO_UnaryElementwiseOp chlo.mulhi chlo.next_after chlo.polygamma chlo.zeta", "like_first">;
def : Infer<"chlo.is_*", "predicate">;
def : Infer<"chlo.constant", "constant">;
