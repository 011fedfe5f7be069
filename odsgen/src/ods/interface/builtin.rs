//! The interfaces of MLIR that the runtime has, so that all dialects share them.

use super::Known;
use super::method::{Declared, signature};
use crate::model::{InterfacePath, Module};
use crate::rust::{self, ident, ty};
use crate::source::Span;

/// Those that descriptors or builtin types stand in for. They are listed by name.
const WITHOUT_TRAIT: &[&str] = &[
    "ArgAndResultAttrsOpInterface",
    "ElementsAttr",
    "FloatType",
    "InferShapedTypeOpInterface",
    "InferTypeOpInterface",
    "MemRefLayoutAttrInterface",
    "OpAsmAttrInterface",
    "OpAsmOpInterface",
    "OpAsmTypeInterface",
    "RegionKindInterface",
    "SymbolOpInterface",
    "TypedAttr",
];

/// The traits with which the runtime checks something.
#[rustfmt::skip]
const CHECKING: &[&str] = &[
    "BranchLike", "CastLike", "DestinationStyle", "FunctionLike", "LoopLike", "OffsetSizeStride", "RegionBranch",
    "Shaped", "Structured", "SymbolUser", "TensorEncoding", "WeightedBranch", "WeightedRegionBranch",
];

/// The C++ name, the Rust name, the parameters after the context, and the result.
type Row = (&'static str, &'static str, &'static [(&'static str, &'static str)], &'static str);

struct Builtin {
    class: &'static str,
    name: &'static str,
    required: &'static [Row],
    provided: &'static [Row],
}

const VALUES: &str = "&[ir::Value]";
const BOUNDS: &str = "rt::Option<::std::vec::Vec<ir::interfaces::Mixed>>";
const CHECKED: &str = "ir::Result<()>";
const TO: &[(&str, &str)] = &[("to", "rt::Option<ir::Region>")];
const COMPATIBLE: Row =
    ("areTypesCompatible", "are_types_compatible", &[("given", "ir::Type"), ("taken", "ir::Type")], "bool");

#[rustfmt::skip]
const BUILTINS: &[Builtin] = &[
    Builtin { class: "MemoryEffectOpInterface", name: "MemoryEffects", provided: &[], required: &[
        ("getEffects", "memory_effects", &[("effect", "&mut dyn ::core::ops::FnMut(ir::interfaces::Effect)")], "()"),
    ] },
    Builtin { class: "ConditionallySpeculatable", name: "Speculatable", provided: &[], required: &[
        ("getSpeculatability", "speculatability", &[], "ir::interfaces::Speculatability"),
    ] },
    Builtin { class: "SymbolUserOpInterface", name: "SymbolUser", provided: &[], required: &[
        ("verifySymbolUses", "verify_symbol_uses", &[("symbols", "&mut ir::SymbolTables")], CHECKED),
    ] },
    Builtin { class: "CallOpInterface", name: "CallLike", provided: &[], required: &[
        ("getCallableForCallee", "call_target", &[], "ir::interfaces::CallTarget"),
        ("getArgOperands", "arg_operands", &[], VALUES),
    ] },
    Builtin { class: "CallableOpInterface", name: "Callable", provided: &[], required: &[
        ("getCallableRegion", "callable_region", &[], "rt::Option<ir::Region>"),
        ("getArgumentTypes", "argument_types", &[], "&[ir::Type]"),
        ("getResultTypes", "return_types", &[], "&[ir::Type]"),
    ] },
    Builtin { class: "FunctionOpInterface", name: "FunctionLike", required: &[], provided: &[
        ("isDeclaration", "is_declaration", &[], "bool"),
        ("verifyType", "verify_type", &[], CHECKED),
        ("verifyBody", "verify_body", &[], CHECKED),
    ] },
    Builtin { class: "BranchOpInterface", name: "BranchLike", required: &[
        ("getSuccessorOperands", "successor_operands", &[("index", "usize")], VALUES),
    ], provided: &[
        COMPATIBLE,
        ("getProducedOperandCount", "produced_operands", &[("index", "usize")], "usize"),
        ("getSuccessorForOperands", "successor_for", &[("constants", "&[rt::Option<ir::Attr>]")], "rt::Option<ir::Block>"),
    ] },
    Builtin { class: "WeightedBranchOpInterface", name: "WeightedBranch", required: &[], provided: &[
        ("getWeights", "successor_weights", &[], "::std::vec::Vec<i32>"),
    ] },
    Builtin { class: "WeightedRegionBranchOpInterface", name: "WeightedRegionBranch", required: &[], provided: &[
        ("getWeights", "weights_of_regions", &[], "::std::vec::Vec<i32>"),
    ] },
    Builtin { class: "RegionBranchOpInterface", name: "RegionBranch", required: &[
        ("getSuccessorRegions", "successor_regions", &[
            ("from", "ir::interfaces::BranchPoint"),
            ("to", "&mut dyn ::core::ops::FnMut(rt::Option<ir::Region>, &[ir::Value])"),
        ], "()"),
    ], provided: &[COMPATIBLE, ("getEntrySuccessorOperands", "entry_operands", TO, VALUES)] },
    Builtin { class: "RegionBranchTerminatorOpInterface", name: "RegionTerminator", provided: &[], required: &[
        ("getMutableSuccessorOperands", "forwarded_operands", TO, VALUES),
    ] },
    Builtin { class: "LoopLikeOpInterface", name: "LoopLike", required: &[
        ("getLoopRegions", "loop_regions", &[], "&[ir::Region]"),
    ], provided: &[
        ("isDefinedOutsideOfLoop", "is_defined_outside_of_loop", &[("value", "ir::Value")], "bool"),
        ("getLoopInductionVars", "loop_induction_vars", &[], "rt::Option<&[ir::Value]>"),
        ("getLoopLowerBounds", "loop_lower_bounds", &[], BOUNDS),
        ("getLoopUpperBounds", "loop_upper_bounds", &[], BOUNDS),
        ("getLoopSteps", "loop_steps", &[], BOUNDS),
        ("getInitsMutable", "inits", &[], VALUES),
        ("getRegionIterArgs", "region_iter_args", &[], VALUES),
        ("getYieldedValuesMutable", "yielded_values", &[], VALUES),
        ("getLoopResults", "loop_results", &[], "rt::Option<&[ir::Value]>"),
    ] },
    Builtin { class: "CastOpInterface", name: "CastLike", provided: &[], required: &[
        ("areCastCompatible", "are_cast_compatible", &[("inputs", "&[ir::Type]"), ("outputs", "&[ir::Type]")], "bool"),
    ] },
    Builtin { class: "DestinationStyleOpInterface", name: "DestinationStyle", provided: &[], required: &[
        ("getDpsInitsMutable", "dps_inits", &[], VALUES),
    ] },
    Builtin { class: "ParallelCombiningOpInterface", name: "ParallelCombining", provided: &[], required: &[
        ("getUpdatedDestinations", "updated_destinations", &[], VALUES),
    ] },
    Builtin { class: "StructuredOpInterface", name: "Structured", provided: &[], required: &[
        ("getIndexingMaps", "operand_maps", &[], "&[ir::Attr]"),
        ("getIteratorTypesArray", "loop_kinds", &[], "ir::interfaces::LoopKinds"),
    ] },
    Builtin { class: "OffsetSizeAndStrideOpInterface", name: "OffsetSizeStride", provided: &[], required: &[
        ("getArrayAttrMaxRanks", "list_lengths", &[], "[usize; 3]"),
    ] },
    Builtin { class: "ShapedType", name: "Shaped", provided: &[("hasRank", "has_rank", &[], "bool")], required: &[
        ("getElementType", "element_type", &[], "ir::Type"),
        ("getShape", "shape", &[], "&[i64]"),
        ("cloneWith", "clone_with", &[("shape", "rt::Option<&[i64]>"), ("element", "ir::Type")], "ir::Type"),
    ] },
    Builtin { class: "VerifiableTensorEncoding", name: "TensorEncoding", provided: &[], required: &[
        ("verifyEncoding", "verify_encoding", &[("shape", "&[i64]"), ("element", "ir::Type")], CHECKED),
    ] },
    Builtin { class: "ViewLikeOpInterface", name: "ViewLike", required: &[
        ("getViewSource", "view_source", &[], "ir::Value"),
    ], provided: &[("getViewDest", "view_dest", &[], "ir::Value")] },
];

/// Gives an interface the runtime's trait and methods. Returns whether the runtime knows it.
pub(super) fn fill(known: &mut Known) -> bool {
    let Some(class) = known.cpp_name.strip_prefix("mlir::") else { return false };
    let Some(builtin) = BUILTINS.iter().find(|it| it.class == class) else {
        return WITHOUT_TRAIT.contains(&class);
    };
    (known.is_builtin, known.has_check) = (true, CHECKING.contains(&builtin.name));
    known.path = Some(InterfacePath { module: Module::runtime_interfaces(), name: ident(builtin.name) });
    for (rows, has_default) in [(builtin.required, false), (builtin.provided, true)] {
        for &(cpp_name, name, parameters, returns) in rows {
            let parameters = parameters.iter().map(|&(name, spelling)| (ident(name), ty(spelling))).collect();
            let mut method = signature(name, builtin.name == "CastLike", parameters, ty(returns), false);
            method.body = has_default.then(|| rust::block(Vec::new()));
            known.methods.push(Declared {
                method,
                cpp_name: cpp_name.to_owned(),
                forwards_to: None,
                span: Span::NONE,
                stub: Default::default(),
            });
        }
    }
    true
}
