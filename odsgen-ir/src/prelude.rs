//! What hooks and passes need: `use odsgen_ir::prelude::*;`

pub use crate::hooks::*;
pub use crate::interfaces::{
    BranchLike, BranchPoint, CallLike, CallTarget, Callable, CastLike, DestinationStyle, DynBranchLike,
    DynCallLike, DynCallable, DynCastLike, DynDestinationStyle, DynFunctionLike, DynLoopLike,
    DynOffsetSizeStride, DynParallelCombining, DynRegionBranch, DynRegionTerminator, DynStructured,
    DynViewLike, Effect, EffectKind, EffectTarget, FunctionLike, LoopKind, LoopKinds, LoopLike,
    MemoryEffects, Mixed, MixedList, OffsetSizeStride, ParallelCombining, RegionBranch, RegionTerminator,
    Shaped, Speculatability, Speculatable, Structured, SymbolUser, TensorEncoding, ViewLike, WeightedBranch,
    WeightedRegionBranch, function, structured,
};
pub use crate::ods::{
    Build, BytecodeReader, BytecodeWriter, Enum, Flags, FromAttr, Handle, ImplicitTerminator as _, Literal,
    OpHandle, TypeOrAttr, Val,
};
pub use crate::pass::{Anchor, Pass};
pub use crate::rewrite::{Bound, FoldResult, Folded, Patterns, Rewriter};
pub use crate::{
    AffineExpr, AffineMap, ArgKind, Argument, Attr, AttrKind, Block, Builder, Context, Diagnostic, Ident,
    IndexExpr, InsertionPoint, IntegerSet, Loc, Mapping, ModuleOp, NamedAttr, Op, OpParser, OpPrinter,
    OpState, Parameters, ParseArg, Parser, PrintArg, Printer, Region, RegionStyle, Result, SymbolTables,
    Type, TypeKind, UnresolvedOperand, Use, Value, ValueDef, ensure,
};
