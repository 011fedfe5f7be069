//! The traits through which users supply what a definition leaves to hand-written code.

/// A hook trait of the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after its trait")]
pub enum HookKind {
    VerifyOpAttr,
    VerifyArgumentAttr,
    VerifyResultAttr,
    TypePredicate,
    AttrPredicate,
    OpPredicate,
    TypeTransform,
    Function,
    CustomDirective,
    Verify,
    VerifyRegions,
    CustomSyntax,
    InferResultTypes,
    NameValues,
    RegionKinds,
    NativeTrait,
    VerifyParameters,
    CustomTypeSyntax,
    CustomAttrSyntax,
    Alias,
    ParameterDirective,
    ParameterSyntax,
    ParametricTrait,
    Fold,
    Canonicalize,
    MaterializeConstant,
    CanonicalPatterns,
    NativeCall,
}

impl HookKind {
    /// The name of its trait.
    pub fn name(self) -> &'static str {
        match self {
            Self::VerifyOpAttr => "VerifyOpAttr",
            Self::VerifyArgumentAttr => "VerifyArgumentAttr",
            Self::VerifyResultAttr => "VerifyResultAttr",
            Self::TypePredicate => "TypePredicate",
            Self::AttrPredicate => "AttrPredicate",
            Self::OpPredicate => "OpPredicate",
            Self::TypeTransform => "TypeTransform",
            Self::Function => "Function",
            Self::CustomDirective => "CustomDirective",
            Self::Verify => "Verify",
            Self::VerifyRegions => "VerifyRegions",
            Self::CustomSyntax => "CustomSyntax",
            Self::InferResultTypes => "InferResultTypes",
            Self::NameValues => "NameValues",
            Self::RegionKinds => "RegionKinds",
            Self::NativeTrait => "NativeTrait",
            Self::VerifyParameters => "VerifyParameters",
            Self::CustomTypeSyntax => "CustomTypeSyntax",
            Self::CustomAttrSyntax => "CustomAttrSyntax",
            Self::Alias => "Alias",
            Self::ParameterDirective => "ParameterDirective",
            Self::ParameterSyntax => "ParameterSyntax",
            Self::ParametricTrait => "ParametricTrait",
            Self::Fold => "Fold",
            Self::Canonicalize => "Canonicalize",
            Self::MaterializeConstant => "MaterializeConstant",
            Self::CanonicalPatterns => "CanonicalPatterns",
            Self::NativeCall => "NativeCall",
        }
    }

    /// The signatures of the methods to write, in the names of the runtime's prelude.
    pub fn methods(self) -> &'static [&'static str] {
        match self {
            Self::VerifyOpAttr => {
                &["fn verify_op_attr(op: Op, ctx: &Context, attr: NamedAttr) -> Result<()>"]
            }
            Self::VerifyArgumentAttr => &[
                "fn verify_argument_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>",
            ],
            Self::VerifyResultAttr => {
                &["fn verify_result_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>"]
            }
            Self::TypePredicate => &["fn holds(ctx: &Context, ty: Type) -> bool"],
            Self::AttrPredicate => &["fn holds(ctx: &Context, attr: Attr) -> bool"],
            Self::OpPredicate => &["fn holds(ctx: &Context, op: Op) -> bool"],
            Self::TypeTransform => &["fn transform(ctx: &Context, ty: Type) -> Option<Type>"],
            Self::Function => &["fn call<'c>(ctx: &'c Context, arguments: &[Val<'c>]) -> Val<'c>"],
            Self::CustomDirective => &[
                "fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()>",
                "fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg])",
            ],
            Self::Verify => &["fn verify(self, ctx: &Context) -> Result<()>"],
            Self::VerifyRegions => &["fn verify_regions(self, ctx: &Context) -> Result<()>"],
            Self::CustomSyntax => &[
                "fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()>",
                "fn print(self, p: &mut OpPrinter)",
            ],
            Self::InferResultTypes => &["fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>>"],
            Self::NameValues => &["fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str))"],
            Self::RegionKinds => &["fn is_graph_region(index: usize) -> bool"],
            Self::NativeTrait => &["fn verify(op: Op, ctx: &Context, arguments: &str) -> Result<()>"],
            Self::VerifyParameters => &["fn verify(self, ctx: &Context) -> Result<()>"],
            Self::CustomTypeSyntax => {
                &["fn parse(p: &mut Parser) -> Result<Self>", "fn print(self, p: &mut Printer)"]
            }
            Self::CustomAttrSyntax => &[
                "fn parse(p: &mut Parser, ty: Option<Type>) -> Result<Self>",
                "fn print(self, p: &mut Printer)",
            ],
            Self::Alias => &["fn alias(self, ctx: &Context) -> Option<std::borrow::Cow<'static, str>>"],
            Self::ParameterDirective => &[
                "fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()>",
                "fn print(p: &mut Printer, parameters: &Parameters)",
            ],
            Self::ParameterSyntax => {
                &["fn parse(p: &mut Parser) -> Result<Literal>", "fn print(p: &mut Printer, value: Attr)"]
            }
            Self::ParametricTrait => {
                &["fn verify(it: TypeOrAttr, ctx: &Context, arguments: &str) -> Result<()>"]
            }
            Self::Fold => &["fn fold(self, ctx: &Context) -> Option<Folded>"],
            Self::Canonicalize => &["fn canonicalize(self, rw: &mut Rewriter) -> Option<()>"],
            Self::MaterializeConstant => {
                &["fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op>"]
            }
            Self::CanonicalPatterns => &["fn canonical_patterns(patterns: &mut Patterns)"],
            Self::NativeCall => &["fn call(rw: &mut Rewriter, arguments: &[Bound]) -> Option<Bound>"],
        }
    }

    /// Its field among the hooks of an op or a dialect, if it is one of those.
    pub fn field(self) -> Option<&'static str> {
        Some(match self {
            Self::Verify => "verify",
            Self::VerifyRegions => "verify_regions",
            Self::CustomSyntax => "syntax",
            Self::InferResultTypes => "infer",
            Self::NameValues => "name_values",
            Self::RegionKinds => "is_graph_region",
            Self::Fold => "fold",
            Self::Canonicalize => "canonicalize",
            Self::VerifyOpAttr => "verify_op_attr",
            Self::VerifyArgumentAttr => "verify_argument_attr",
            Self::VerifyResultAttr => "verify_result_attr",
            Self::MaterializeConstant => "materialize_constant",
            Self::CanonicalPatterns => "canonical_patterns",
            _ => return None,
        })
    }
}
