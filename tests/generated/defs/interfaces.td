// Interfaces of the dialect's own, and MLIR's core ones.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def I_Dialect : Dialect {
  let name = "i";
  let cppNamespace = "::i";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}
class I_Op<string mnemonic, list<Trait> traits = []> : Op<I_Dialect, mnemonic, traits>;

def Cost : OpInterface<"Cost"> {
  let cppNamespace = "::i";
  let methods = [
    InterfaceMethod<"How long it takes.", "unsigned", "getCycles">,
    InterfaceMethod<"", "bool", "isFree", (ins), "", [{ self.cycles(ctx) == 0 }]>,
    InterfaceMethod<"", "bool", "isExact", (ins), "", [{ return true; }]>,
    StaticInterfaceMethod<"", "::llvm::StringRef", "getUnit", (ins), "", [{ return "cycle"; }]>,
    InterfaceMethod<"", "::llvm::APInt", "getWideCycles">,
  ];
  let verify = [{
    if self.cycles(ctx) > 100 {
      return Err(self.error(ctx, "too slow"));
    }
    Ok(())
  }];
  let extraSharedClassDeclaration = [{
    /// How long it takes twice.
    pub fn twice(self, ctx: &Context) -> u32 { 2 * self.cycles(ctx) }
  }];
}

def Pipelined : OpInterface<"Pipelined", [Cost]> {
  let cppNamespace = "::i";
  let methods = [
    InterfaceMethod<"", "u32", "cyclesFor", (ins "u32":$count), "", [{ self.cycles(ctx) + count - 1 }]>,
    InterfaceMethod<"", "&[Value]", "stages", (ins "&[usize]":$range), "",
                    [{ &self.base().operands(ctx)[range[0]..range[1] ] }]>,
    InterfaceMethod<"", "void", "mark", (ins), "", [{ self.base().set_attr(ctx, "marked", Attr::bool(true)); }]>,
  ];
}

def Sized : TypeInterface<"HasSize"> {
  let cppNamespace = "::i";
  let methods = [InterfaceMethod<"", "int64_t", "getBytes">];
}
def Labelled : AttrInterface<"Labelled"> {
  let cppNamespace = "::i";
  let methods = [InterfaceMethod<"", "std::string", "getLabel">];
}

def I_BlobType : TypeDef<I_Dialect, "Blob", [Sized]> {
  let mnemonic = "blob";
  let parameters = (ins "int64_t":$bytes);
  let assemblyFormat = "`<` $bytes `>`";
}
def I_TagAttr : AttrDef<I_Dialect, "Tag", [DeclareAttrInterfaceMethods<Labelled>]> {
  let mnemonic = "tag";
}

def I_TimedOp : I_Op<"timed", [Pipelined]> {
  let arguments = (ins Variadic<AnyType>:$inputs, I32Attr:$cycles);
}
def I_NopOp : I_Op<"nop", [Cost, Pure]> {
  let extraClassDeclaration = [{
    /// None at all.
    pub fn cycles(self, _: &Context) -> u32 { 0 }
  }];
}
def I_MulOp : I_Op<"mul", [DeclareOpInterfaceMethods<Pipelined>, DeclareOpInterfaceMethods<Cost, ["isExact"]>]>;
def I_KeepOp : I_Op<"keep"> {
  let arguments = (ins Sized:$value);
}

def I_MakeOp : I_Op<"make", [Pure]> {
  let results = (outs Variadic<AnyType>);
}
def I_AllocOp : I_Op<"alloc"> {
  let results = (outs Res<AnyMemRef, "", [MemAlloc<AutomaticAllocationScopeResource>]>);
}
def I_CopyOp : I_Op<"copy"> {
  let arguments = (ins Arg<Variadic<AnyMemRef>, "", [MemRead]>:$from, Arg<AnyMemRef, "", [MemWriteAt<1, FullEffect>]>:$to);
}
def I_PeekOp : I_Op<"peek", [MemoryEffects<[MemRead]>]>;
def I_DivOp : I_Op<"div", [DeclareOpInterfaceMethods<ConditionallySpeculatable>,
                           DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins UnitAttr:$traps);
}
def I_ScopeOp : I_Op<"scope", [RecursiveMemoryEffects, RecursivelySpeculatable, NoTerminator, SingleBlock]> {
  let regions = (region AnyRegion:$body);
}

def I_FuncOp : I_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{ bool isDeclaration() { return isExternal(); } }];
}
def I_CallOp : I_Op<"call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$arg_operands);
}
def I_YieldOp : I_Op<"yield", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
}
def I_JumpOp : I_Op<"jump", [DeclareOpInterfaceMethods<BranchOpInterface>, WeightedBranchOpInterface, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values, OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$target);
}
def I_RepeatOp : I_Op<"repeat", [DeclareOpInterfaceMethods<RegionBranchOpInterface, ["getEntrySuccessorOperands"]>]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let results = (outs Variadic<AnyType>:$finals);
  let regions = (region SizedRegion<1>:$body);
}
def I_LoopOp : I_Op<"loop", [DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$body);
  let extraClassDeclaration = [{
    fn loop_regions(self, ctx: &Context) -> &[Region] { self.regions(ctx) }
    fn region_iter_args(self, ctx: &Context) -> &[Value] { self.body(ctx).arguments(ctx) }
  }];
}
def I_WidenOp : I_Op<"widen", [DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyInteger:$input);
  let results = (outs AnyInteger);
}
def I_FillOp : I_Op<"fill", [DestinationStyleOpInterface]> {
  let arguments = (ins AnyType:$value, Variadic<AnyType>:$dps_inits);
  let results = (outs Variadic<AnyType>);
}
def I_SliceOp : I_Op<"slice", [OffsetSizeAndStrideOpInterface, AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                       DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                       DenseI64ArrayAttr:$static_strides);
  let extraClassDeclaration = [{ fn list_lengths(self, _: &Context) -> [usize; 3] { [2; 3] } }];
}
