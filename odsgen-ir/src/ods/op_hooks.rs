//! What a definition leaves to hand-written code, for one op.

use super::{Concrete, hook};
use crate::rewrite::{Canonicalizer, Folder};
use crate::{Context, Op, OpParser, OpPrinter, OpState, Result, Type, Value};

/// The hooks of one op.
pub struct OpHooks {
    /// [`Verify`].
    pub verify: Option<Check>,
    /// [`VerifyRegions`].
    pub verify_regions: Option<Check>,
    /// [`CustomSyntax`].
    pub syntax: Option<Syntax>,
    /// [`InferResultTypes`].
    pub infer: Option<Inference>,
    /// [`NameValues`].
    pub name_values: Option<Namer>,
    /// [`Fold`](crate::hooks::Fold).
    pub fold: Option<Folder>,
    /// [`Canonicalize`](crate::hooks::Canonicalize).
    pub canonicalize: Option<Canonicalizer>,
    /// [`RegionKinds`].
    pub is_graph_region: Option<fn(usize) -> bool>,
}

impl OpHooks {
    /// No hook, and the base for struct update syntax.
    pub const NONE: Self = Self {
        verify: None,
        verify_regions: None,
        syntax: None,
        infer: None,
        name_values: None,
        fold: None,
        canonicalize: None,
        is_graph_region: None,
    };
}

/// A verifier.
pub type Check = fn(Op, &Context) -> Result<()>;
/// [`NameValues::name_values`] on an untyped op.
pub type Namer = fn(Op, &Context, &mut dyn FnMut(Value, &str));

/// [`CustomSyntax`] on an untyped op.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub(crate) parse: fn(&mut OpParser, &mut OpState) -> Result<()>,
    pub(crate) print: fn(Op, &mut OpPrinter),
    pub(crate) can_print: fn(Op, &Context) -> bool,
}

/// [`InferResultTypes`] on an untyped op.
#[derive(Clone, Copy)]
pub struct Inference {
    pub(super) infer: fn(Op, &Context) -> Result<Vec<Type>>,
    pub(super) accepts: fn(&Context, &[Type], &[Type]) -> bool,
}

/// The checks of an op with `hasVerifier`. They run after all declared ones, and before those of nested ops.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasVerifier`, so it needs the hook `Verify`",
    label = "no `impl Verify for {Self}`",
    note = "implement `fn verify(self, ctx: &Context) -> Result<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait Verify: Concrete<Base = Op> {
    /// Fails if the op is not valid.
    fn verify(self, ctx: &Context) -> Result<()>;
}
hook!(VerifyHook<T: Verify>: Check = |op, ctx| T::wrap(op).verify(ctx));

/// The checks of an op with `hasRegionVerifier`. They run after nested ops have verified.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasRegionVerifier`, so it needs the hook `VerifyRegions`",
    label = "no `impl VerifyRegions for {Self}`",
    note = "implement `fn verify_regions(self, ctx: &Context) -> Result<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait VerifyRegions: Concrete<Base = Op> {
    /// Fails if the op's regions are not valid for it.
    fn verify_regions(self, ctx: &Context) -> Result<()>;
}
hook!(VerifyRegionsHook<T: VerifyRegions>: Check = |op, ctx| T::wrap(op).verify_regions(ctx));

/// The syntax of an op with `hasCustomAssemblyFormat`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat`, so it needs the hook `CustomSyntax`",
    label = "no `impl CustomSyntax for {Self}`",
    note = "implement `fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()>` and `fn print(self, p: &mut OpPrinter)`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait CustomSyntax: Concrete<Base = Op> {
    /// Reads what follows the op's name into `state`.
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()>;

    /// Writes what follows the op's name, with any leading space. The op has verified.
    fn print(self, p: &mut OpPrinter);

    /// Whether the syntax can say all there is to say of this valid op. If not, it is printed generically.
    fn can_print(self, _ctx: &Context) -> bool {
        true
    }
}
hook!(CustomSyntaxHook<T: CustomSyntax>: Syntax = Syntax {
    parse: T::parse,
    print: |op, p| T::wrap(op).print(p),
    can_print: |op, ctx| T::wrap(op).can_print(ctx),
});

/// The result types of an op that declares the methods of `InferTypeOpInterface`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares type inference, so it needs the hook `InferResultTypes`",
    label = "no `impl InferResultTypes for {Self}`",
    note = "implement `fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait InferResultTypes: Concrete<Base = Op> {
    /// The types of all results. The op's operands and attributes meet their declared
    /// constraints; its results may not exist yet, and its regions may still be empty.
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>>;

    /// Whether an op may have the `actual` result types where `inferred` were inferred.
    fn accepts_result_types(_ctx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
        inferred == actual
    }
}
hook!(InferResultTypesHook<T: InferResultTypes>: Inference = Inference {
    infer: |op, ctx| T::wrap(op).infer_result_types(ctx),
    accepts: T::accepts_result_types,
});

/// The printed names of the values of an op that declares `getAsmResultNames` or `getAsmBlockArgumentNames`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares names for its values, so it needs the hook `NameValues`",
    label = "no `impl NameValues for {Self}`",
    note = "implement `fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str))`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait NameValues: Concrete<Base = Op> {
    /// Calls `name` for any of the op's results and of its regions' block arguments.
    fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str));
}
hook!(NameValuesHook<T: NameValues>: Namer = |op, ctx, name| T::wrap(op).name_values(ctx, name));

/// Which regions are graphs, for an op with `RegionKindInterface` but not `HasOnlyGraphRegion`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `RegionKindInterface`, so it needs the hook `RegionKinds`",
    label = "no `impl RegionKinds for {Self}`",
    note = "implement `fn is_graph_region(index: usize) -> bool`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait RegionKinds {
    /// Whether values in this region may be used before they are defined.
    fn is_graph_region(index: usize) -> bool;
}
hook!(RegionKindsHook<T: RegionKinds>: fn(usize) -> bool = T::is_graph_region);

/// A native trait that only a dialect's C++ knows. For one that checks nothing, an empty `impl` is enough.
#[diagnostic::on_unimplemented(
    message = "`{Self}` stands for a native trait, so it needs the hook `NativeTrait`",
    label = "no `impl NativeTrait for {Self}`",
    note = "implement `fn verify(op: Op, ctx: &Context, arguments: &str) -> Result<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait NativeTrait {
    /// Fails if an op with the trait is not valid. `arguments` are the trait's template arguments, as written.
    fn verify(_op: Op, _ctx: &Context, _arguments: &str) -> Result<()> {
        Ok(())
    }
}
/// [`NativeTrait::verify`].
pub type TraitCheck = fn(Op, &Context, &str) -> Result<()>;
hook!(NativeTraitHook<T: NativeTrait>: TraitCheck = T::verify);
