//! How descriptors reach hand-written code.
//!
//! A hook is a trait, such as `Verify`, that the user implements for a generated type. Generated code
//! names it as `VerifyHook::<T>::required()`, which does not compile without the impl, or as
//! `VerifyHook::<T>::OPTIONAL`, which is then `None`: an inherent constant whose bound fails gives
//! way to the constant of [`Absent`].

use super::*;
use crate::context::linked::*;
use crate::ods::OfSort;

/// Supplies `None` for an optional hook that is not implemented.
pub trait Absent {
    /// What the descriptor holds when the hook is there.
    type Hook;
    /// The hook, where no inherent constant shadows this.
    const OPTIONAL: Option<Self::Hook> = None;
    /// Whether it is there. rustc checks this faster than `is_some`.
    const IS_WRITTEN: bool = false;
}

/// Declares the probe of a hook trait. It is named after the trait.
///
/// `hook!(VerifyHook<T: Verify>: fn(Op, &Context) -> Result<()> = |op, ctx| T::wrap(op).verify(ctx))`
macro_rules! hook {
    ($probe:ident<$t:ident: $bound:path>: $ty:ty = $value:expr) => {
        pub struct $probe<$t>(::core::marker::PhantomData<$t>);

        impl<$t> Absent for $probe<$t> {
            type Hook = $ty;
        }

        impl<$t: $bound> $probe<$t> {
            pub const OPTIONAL: Option<$ty> = Some($value);
            pub const IS_WRITTEN: bool = true;
        }

        impl<$t> $probe<$t> {
            // The bound is on the function, so that rustc shows the trait's own message.
            pub const fn required() -> Option<$ty>
            where
                $t: $bound,
            {
                Self::OPTIONAL
            }
        }
    };
}

hook!(VerifyHook<T: Verify>: Check = |op, ctx| T::wrap(op).verify(ctx));
hook!(VerifyRegionsHook<T: VerifyRegions>: Check = |op, ctx| T::wrap(op).verify_regions(ctx));
hook!(CustomSyntaxHook<T: CustomSyntax>: Syntax = Syntax {
    parse: T::parse,
    print: |op, p| T::wrap(op).print(p),
    can_print: |op, ctx| T::wrap(op).can_print(ctx),
});
hook!(InferResultTypesHook<T: InferResultTypes>: Inference = Inference {
    infer: |op, ctx| T::wrap(op).infer_result_types(ctx),
    accepts: T::accepts_result_types,
});
hook!(NameValuesHook<T: NameValues>: Namer = |op, ctx, name| T::wrap(op).name_values(ctx, name));
hook!(RegionKindsHook<T: RegionKinds>: fn(usize) -> bool = T::is_graph_region);
hook!(NativeTraitHook<T: NativeTrait>: TraitCheck = T::verify);
hook!(FoldHook<T: Fold>: Folder = |op, ctx| T::wrap(op).fold(ctx));
hook!(CanonicalizeHook<T: Canonicalize>: Canonicalizer = |op, rw| T::wrap(op).canonicalize(rw));
hook!(MaterializeConstantHook<T: MaterializeConstant>: Materializer = T::materialize_constant);
hook!(CanonicalPatternsHook<T: CanonicalPatterns>: fn(&mut Patterns) = T::canonical_patterns);
hook!(InlinerHook<T: Inliner>: Inlining = Inlining {
    can_inline_op: T::can_inline_op,
    can_inline_call: T::can_inline_call,
    branch: T::branch,
    convert: T::convert,
});
hook!(BytecodeEncodingHook<T: BytecodeEncoding>: OwnEncoding = OwnEncoding {
    read_type: T::read_type,
    read_attr: T::read_attr,
    write_type: T::write_type,
    write_attr: T::write_attr,
    version: T::version,
    upgrade: T::upgrade,
});
hook!(RunPassHook<T: RunPass>: fn(&T, Op, &mut Context) -> Result<()> = T::run);
hook!(NativeCallHook<T: NativeCall>: RuleCall = T::call);
hook!(VerifyOpAttrHook<T: VerifyOpAttr>: OpAttrCheck = T::verify_op_attr);
hook!(VerifyArgumentAttrHook<T: VerifyArgumentAttr>: SignatureAttrCheck = T::verify_argument_attr);
hook!(VerifyResultAttrHook<T: VerifyResultAttr>: SignatureAttrCheck = T::verify_result_attr);
hook!(CustomDirectiveHook<T: CustomDirective>: Directive = Directive {
    parse: T::parse,
    print: T::print,
    can_print: T::can_print,
});
hook!(VerifyParametersHook<T: VerifyParameters>: ParameterCheck = |ctx, it| T::wrap(OfSort::of(it)).verify(ctx));
hook!(CustomTypeSyntaxHook<T: CustomTypeSyntax>: HandWritten = HandWritten {
    parse: |p, _| Ok(T::parse(p)?.base().into()),
    print: |it, p| T::wrap(OfSort::of(it)).print(p),
});
hook!(CustomAttrSyntaxHook<T: CustomAttrSyntax>: HandWritten = HandWritten {
    parse: |p, ty| Ok(T::parse(p, ty)?.base().into()),
    print: |it, p| T::wrap(OfSort::of(it)).print(p),
});
hook!(AliasHook<T: Alias>: AliasFn = |ctx, it| T::wrap(OfSort::of(it)).alias(ctx));
hook!(ParameterDirectiveHook<T: ParameterDirective>: DirectiveText = DirectiveText { parse: T::parse, print: T::print });
hook!(ParameterSyntaxHook<T: ParameterSyntax>: ParameterText = ParameterText { parse: T::parse, print: T::print });
hook!(ParametricTraitHook<T: ParametricTrait>: InstanceCheck = T::verify);
hook!(TypePredicateHook<T: TypePredicate>: Native = |ctx, arguments| Val::apply(ctx, arguments, T::holds));
hook!(AttrPredicateHook<T: AttrPredicate>: Native = |ctx, arguments| Val::apply(ctx, arguments, T::holds));
hook!(OpPredicateHook<T: OpPredicate>: Native = |ctx, arguments| Val::apply(ctx, arguments, T::holds));
hook!(TypeTransformHook<T: TypeTransform>: Native = |ctx, arguments| Val::apply(ctx, arguments, T::transform));
hook!(FunctionHook<T: Function>: Native = T::call);
