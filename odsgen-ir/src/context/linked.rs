//! The code that a descriptor points to: the signature of each hook, without the type that implements it.

use std::borrow::Cow;

use crate::ods::{BytecodeReader, BytecodeWriter, Literal, TypeOrAttr, Val};
use crate::rewrite::{Bound, Folded, Patterns, Rewriter};
use crate::schema::Blank;
use crate::{
    Attr, Block, Builder, Context, NamedAttr, Op, OpParser, OpPrinter, OpState, Parameters, ParseArg, Parser,
    PrintArg, Printer, Result, Type, Value,
};

impl Blank for &'static OpHooks {
    const BLANK: Self = &OpHooks::NONE;
}

impl Blank for &'static DialectHooks {
    const BLANK: Self = &DialectHooks::NONE;
}

/// The hooks of one op.
pub struct OpHooks {
    /// `Verify`.
    pub verify: Option<Check>,
    /// `VerifyRegions`.
    pub verify_regions: Option<Check>,
    /// `CustomSyntax`.
    pub syntax: Option<Syntax>,
    /// `InferResultTypes`.
    pub infer: Option<Inference>,
    /// `NameValues`.
    pub name_values: Option<Namer>,
    /// `Fold`.
    pub fold: Option<Folder>,
    /// `Canonicalize`.
    pub canonicalize: Option<Canonicalizer>,
    /// `RegionKinds`.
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
/// `NameValues::name_values` on an untyped op.
pub type Namer = fn(Op, &Context, &mut dyn FnMut(Value, &str));

/// `CustomSyntax` on an untyped op.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub(crate) parse: fn(&mut OpParser, &mut OpState) -> Result<()>,
    pub(crate) print: fn(Op, &mut OpPrinter),
    pub(crate) can_print: fn(Op, &Context) -> bool,
}

/// `InferResultTypes` on an untyped op.
#[derive(Clone, Copy)]
pub struct Inference {
    pub(crate) infer: fn(Op, &Context) -> Result<Vec<Type>>,
    pub(crate) accepts: fn(&Context, &[Type], &[Type]) -> bool,
}

/// `NativeTrait::verify`.
pub type TraitCheck = fn(Op, &Context, &str) -> Result<()>;

/// The hooks of a dialect.
pub struct DialectHooks {
    /// `MaterializeConstant`.
    pub materialize_constant: Option<Materializer>,
    /// `CanonicalPatterns`.
    pub canonical_patterns: Option<fn(&mut Patterns)>,
    /// `Inliner`.
    pub inliner: Option<Inlining>,
    /// `BytecodeEncoding`.
    pub encoding: Option<OwnEncoding>,
    /// `VerifyOpAttr`.
    pub verify_op_attr: Option<OpAttrCheck>,
    /// `VerifyArgumentAttr`.
    pub verify_argument_attr: Option<SignatureAttrCheck>,
    /// `VerifyResultAttr`.
    pub verify_result_attr: Option<SignatureAttrCheck>,
}

impl DialectHooks {
    /// No hook, and the base for struct update syntax.
    pub const NONE: Self = Self {
        materialize_constant: None,
        canonical_patterns: None,
        inliner: None,
        encoding: None,
        verify_op_attr: None,
        verify_argument_attr: None,
        verify_result_attr: None,
    };

    pub(super) fn checks_attrs(&self) -> bool {
        self.verify_op_attr.is_some() || self.verify_argument_attr.or(self.verify_result_attr).is_some()
    }
}

/// The functions of `Inliner`.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the trait describes them")]
pub struct Inlining {
    pub can_inline_op: fn(Op, &Context, Op) -> bool,
    pub can_inline_call: fn(Op, &Context, Op) -> bool,
    pub branch: fn(&mut Builder, Block, &[Value]) -> Option<Op>,
    pub convert: fn(&mut Builder, Value, Type) -> Option<Value>,
}

/// The functions of `BytecodeEncoding`.
#[derive(Clone, Copy)]
pub struct OwnEncoding {
    pub read_type: fn(&mut dyn BytecodeReader) -> Result<Option<Type>>,
    pub read_attr: fn(&mut dyn BytecodeReader) -> Result<Option<Attr>>,
    pub write_type: fn(Type, &mut dyn BytecodeWriter) -> bool,
    pub write_attr: fn(Attr, &mut dyn BytecodeWriter) -> bool,
    pub version: fn() -> &'static [u64],
    pub upgrade: fn(Op, &mut Context, &[u64]) -> Result<()>,
}

/// `VerifyOpAttr::verify_op_attr`.
pub type OpAttrCheck = fn(Op, &Context, NamedAttr) -> Result<()>;
/// `VerifyArgumentAttr::verify_argument_attr` or `VerifyResultAttr::verify_result_attr`.
pub type SignatureAttrCheck = fn(Op, &Context, usize, NamedAttr) -> Result<()>;

/// A `CustomDirective`, as a format holds it.
#[derive(Clone, Copy)]
pub struct Directive {
    pub(crate) parse: fn(&mut OpParser, &mut [ParseArg]) -> Result<()>,
    pub(crate) print: fn(&mut OpPrinter, Op, &[PrintArg]),
    pub(crate) can_print: fn(Op, &Context) -> bool,
}

/// `CustomTypeSyntax` or `CustomAttrSyntax` on an untyped instance.
#[derive(Clone, Copy)]
pub struct HandWritten {
    pub(crate) parse: fn(&mut Parser, Option<Type>) -> Result<TypeOrAttr>,
    pub(crate) print: fn(TypeOrAttr, &mut Printer),
}

/// A `ParameterDirective`.
#[derive(Clone, Copy)]
pub struct DirectiveText {
    pub(crate) parse: fn(&mut Parser, &mut Parameters) -> Result<()>,
    pub(crate) print: fn(&mut Printer, &Parameters),
}

/// A `ParameterSyntax`.
#[derive(Clone, Copy)]
pub struct ParameterText {
    pub(crate) parse: fn(&mut Parser) -> Result<Literal>,
    pub(crate) print: fn(&mut Printer, Attr),
}

/// `ParametricTrait::verify`.
pub type InstanceCheck = fn(TypeOrAttr, &Context, &str) -> Result<()>;

/// The `Alias` hook on an untyped instance.
pub type AliasFn = fn(&Context, TypeOrAttr) -> Option<Cow<'static, str>>;

/// `VerifyParameters` on an untyped instance.
pub type ParameterCheck = fn(&Context, TypeOrAttr) -> Result<()>;
/// Any hook that an expression calls.
pub type Native = for<'c> fn(&'c Context, &[Val<'c>]) -> Val<'c>;

pub type Folder = fn(Op, &Context) -> Option<Folded>;
pub type Canonicalizer = fn(Op, &mut Rewriter) -> Option<()>;
pub type Materializer = fn(&mut Builder, Attr, Type) -> Option<Op>;

/// Native code in a rule. `None` means that the rule does not apply.
pub type RuleCall = fn(&mut Rewriter, &[Bound]) -> Option<Bound>;
