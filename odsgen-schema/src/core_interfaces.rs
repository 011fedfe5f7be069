//! The interfaces of MLIR that the runtime has, so that all dialects share them.

/// Hands each of them to the macro `$take`: its C++ class, its trait, whether the runtime checks something with it, and
/// the methods that a definition can speak of. The compiler writes impls and stubs from this, and the runtime does not
/// compile unless its traits agree.
///
/// A method takes the context before the parameters here, and `self` too unless it is `Static`. Types have the
/// paths of generated code, where `ir` is the runtime and `rt` its hidden module.
#[macro_export]
macro_rules! core_interfaces {
    ($take:ident) => { $take! {
        MemoryEffectOpInterface as MemoryEffects, checks: false {
            Required getEffects
                as fn memory_effects(effect: &mut dyn ::core::ops::FnMut(ir::interfaces::Effect)) -> ();
        }
        ConditionallySpeculatable as Speculatable, checks: false {
            Required getSpeculatability as fn speculatability() -> ir::interfaces::Speculatability;
        }
        SymbolUserOpInterface as SymbolUser, checks: true {
            Required verifySymbolUses as fn verify_symbol_uses(symbols: &mut ir::SymbolTables) -> ir::Result<()>;
        }
        CallOpInterface as CallLike, checks: false {
            Required getCallableForCallee as fn call_target() -> ir::interfaces::CallTarget;
            Required getArgOperands as fn arg_operands() -> &[ir::Value];
        }
        CallableOpInterface as Callable, checks: false {
            Required getCallableRegion as fn callable_region() -> rt::Option<ir::Region>;
            Required getArgumentTypes as fn argument_types() -> &[ir::Type];
            Required getResultTypes as fn return_types() -> &[ir::Type];
        }
        FunctionOpInterface as FunctionLike, checks: true {
            Provided isDeclaration as fn is_declaration() -> bool;
            Provided verifyType as fn verify_type() -> ir::Result<()>;
            Provided verifyBody as fn verify_body() -> ir::Result<()>;
        }
        BranchOpInterface as BranchLike, checks: true {
            Required getSuccessorOperands as fn successor_operands(index: usize) -> &[ir::Value];
            Provided areTypesCompatible as fn are_types_compatible(given: ir::Type, taken: ir::Type) -> bool;
            Provided getProducedOperandCount as fn produced_operands(index: usize) -> usize;
            Provided getSuccessorForOperands
                as fn successor_for(constants: &[rt::Option<ir::Attr>]) -> rt::Option<ir::Block>;
        }
        WeightedBranchOpInterface as WeightedBranch, checks: true {
            Provided getWeights as fn successor_weights() -> ::std::vec::Vec<i32>;
        }
        WeightedRegionBranchOpInterface as WeightedRegionBranch, checks: true {
            Provided getWeights as fn weights_of_regions() -> ::std::vec::Vec<i32>;
        }
        RegionBranchOpInterface as RegionBranch, checks: true {
            Required getSuccessorRegions
                as fn successor_regions(from: ir::interfaces::BranchPoint, to: &mut dyn ::core::ops::FnMut(rt::Option<ir::Region>, &[ir::Value])) -> ();
            Provided areTypesCompatible as fn are_types_compatible(given: ir::Type, taken: ir::Type) -> bool;
            Provided getEntrySuccessorOperands as fn entry_operands(to: rt::Option<ir::Region>) -> &[ir::Value];
        }
        RegionBranchTerminatorOpInterface as RegionTerminator, checks: false {
            Required getMutableSuccessorOperands as fn forwarded_operands(to: rt::Option<ir::Region>) -> &[ir::Value];
        }
        LoopLikeOpInterface as LoopLike, checks: true {
            Required getLoopRegions as fn loop_regions() -> &[ir::Region];
            Provided isDefinedOutsideOfLoop as fn is_defined_outside_of_loop(value: ir::Value) -> bool;
            Provided getLoopInductionVars as fn loop_induction_vars() -> rt::Option<&[ir::Value]>;
            Provided getLoopLowerBounds
                as fn loop_lower_bounds() -> rt::Option<::std::vec::Vec<ir::interfaces::Mixed>>;
            Provided getLoopUpperBounds
                as fn loop_upper_bounds() -> rt::Option<::std::vec::Vec<ir::interfaces::Mixed>>;
            Provided getLoopSteps as fn loop_steps() -> rt::Option<::std::vec::Vec<ir::interfaces::Mixed>>;
            Provided getInitsMutable as fn inits() -> &[ir::Value];
            Provided getRegionIterArgs as fn region_iter_args() -> &[ir::Value];
            Provided getYieldedValuesMutable as fn yielded_values() -> &[ir::Value];
            Provided getLoopResults as fn loop_results() -> rt::Option<&[ir::Value]>;
        }
        CastOpInterface as CastLike, checks: true {
            Static areCastCompatible as fn are_cast_compatible(inputs: &[ir::Type], outputs: &[ir::Type]) -> bool;
        }
        DestinationStyleOpInterface as DestinationStyle, checks: true {
            Required getDpsInitsMutable as fn dps_inits() -> &[ir::Value];
        }
        ParallelCombiningOpInterface as ParallelCombining, checks: false {
            Required getUpdatedDestinations as fn updated_destinations() -> &[ir::Value];
        }
        StructuredOpInterface as Structured, checks: true {
            Required getIndexingMaps as fn operand_maps() -> &[ir::Attr];
            Required getIteratorTypesArray as fn loop_kinds() -> ir::interfaces::LoopKinds;
        }
        OffsetSizeAndStrideOpInterface as OffsetSizeStride, checks: true {
            Required getArrayAttrMaxRanks as fn list_lengths() -> [usize; 3];
        }
        ShapedType as Shaped, checks: true {
            Required getElementType as fn element_type() -> ir::Type;
            Required getShape as fn shape() -> &[i64];
            Required cloneWith as fn clone_with(shape: rt::Option<&[i64]>, element: ir::Type) -> ir::Type;
            Provided hasRank as fn has_rank() -> bool;
        }
        VerifiableTensorEncoding as TensorEncoding, checks: true {
            Required verifyEncoding as fn verify_encoding(shape: &[i64], element: ir::Type) -> ir::Result<()>;
        }
        ViewLikeOpInterface as ViewLike, checks: false {
            Required getViewSource as fn view_source() -> ir::Value;
            Provided getViewDest as fn view_dest() -> ir::Value;
        }
    } };
}
