//! The traits through which users supply what a definition leaves to hand-written code.

/// Hands every hook trait to the macro `$declare`. The runtime declares the traits from this, and the compiler
/// writes stubs of them.
///
/// Types have the names of the runtime's prelude. `field` is the hook's place among those of an op or a dialect.
/// Stubs leave out the `optional` methods. `missing` is what rustc says when a required hook is not implemented:
/// it takes only literals there, so a test holds them against the signatures.
///
/// `undeclared` names a marker that the trait requires, and that generated code implements where a definition asks for
/// the hook. So an impl that nothing would call does not compile, and rustc says this.
#[macro_export]
macro_rules! hook_traits {
    ($declare:ident) => { $declare! {
        /// The checks of an op with `hasVerifier`. They run after all declared ones, and before those of nested ops.
        trait Verify: Concrete<Base = Op> {
            /// Fails if the op is not valid.
            fn verify(self, ctx: &Context) -> Result<()>;
        } field { OpHooks.verify } missing {
            message = "`{Self}` sets `hasVerifier`, so it needs the hook `Verify`",
            label = "no `impl Verify for {Self}`",
            note = "implement `fn verify(self, ctx: &Context) -> Result<()>`",
        } undeclared HasVerifier {
            message = "`{Self}` does not set `hasVerifier`, so this `Verify` would never be called",
            note = "add `let hasVerifier = 1;` to its definition",
        }

        /// The checks of an op with `hasRegionVerifier`. They run after nested ops have verified.
        trait VerifyRegions: Concrete<Base = Op> {
            /// Fails if the op's regions are not valid for it.
            fn verify_regions(self, ctx: &Context) -> Result<()>;
        } field { OpHooks.verify_regions } missing {
            message = "`{Self}` sets `hasRegionVerifier`, so it needs the hook `VerifyRegions`",
            label = "no `impl VerifyRegions for {Self}`",
            note = "implement `fn verify_regions(self, ctx: &Context) -> Result<()>`",
        } undeclared HasRegionVerifier {
            message = "`{Self}` does not set `hasRegionVerifier`, so this `VerifyRegions` would never be called",
            note = "add `let hasRegionVerifier = 1;` to its definition",
        }

        /// The syntax of an op with `hasCustomAssemblyFormat`.
        trait CustomSyntax: Concrete<Base = Op> {
            /// Reads what follows the op's name into `state`.
            fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()>;
            /// Writes what follows the op's name, with any leading space. The op has verified.
            fn print(self, p: &mut OpPrinter);
        } optional {
            /// Whether the syntax can say all there is to say of this valid op. If not, it is printed generically.
            fn can_print(self, ctx: &Context) -> bool {
                true
            }
        } field { OpHooks.syntax } missing {
            message = "`{Self}` sets `hasCustomAssemblyFormat`, so it needs the hook `CustomSyntax`",
            label = "no `impl CustomSyntax for {Self}`",
            note = "implement `fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()>` and `fn print(self, p: &mut OpPrinter)`",
        } undeclared HasCustomSyntax {
            message = "`{Self}` does not set `hasCustomAssemblyFormat`, so this `CustomSyntax` would never be called",
            note = "add `let hasCustomAssemblyFormat = 1;` to its definition, in place of any `assemblyFormat`",
        }

        /// The result types of an op that declares the methods of `InferTypeOpInterface`.
        trait InferResultTypes: Concrete<Base = Op> {
            /// The types of all results. The op's operands and attributes meet their declared
            /// constraints; its results may not exist yet, and its regions may still be empty.
            fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>>;
        } optional {
            /// Whether an op may have the `actual` result types where `inferred` were inferred.
            fn accepts_result_types(ctx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
                inferred == actual
            }
        } field { OpHooks.infer } missing {
            message = "`{Self}` declares type inference, so it needs the hook `InferResultTypes`",
            label = "no `impl InferResultTypes for {Self}`",
            note = "implement `fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>>`",
        } undeclared HasInference {
            message = "`{Self}` does not leave its result types to a hook, so this `InferResultTypes` would never be called",
            note = "add `DeclareOpInterfaceMethods<InferTypeOpInterface>` to its traits, in place of any that give those types",
        }

        /// The printed names of the values of an op that declares `getAsmResultNames` or `getAsmBlockArgumentNames`.
        trait NameValues: Concrete<Base = Op> {
            /// Calls `name` for any of the op's results and of its regions' block arguments.
            fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str));
        } field { OpHooks.name_values } missing {
            message = "`{Self}` declares names for its values, so it needs the hook `NameValues`",
            label = "no `impl NameValues for {Self}`",
            note = "implement `fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str))`",
        } undeclared HasValueNames {
            message = "`{Self}` does not declare `getAsmResultNames` or `getAsmBlockArgumentNames`, so this `NameValues` would never be called",
            note = "add `DeclareOpInterfaceMethods<OpAsmOpInterface, [\"getAsmResultNames\"]>` to its traits",
        }

        /// Which regions are graphs, for an op with `RegionKindInterface` but not `HasOnlyGraphRegion`.
        trait RegionKinds {
            /// Whether values in this region may be used before they are defined.
            fn is_graph_region(index: usize) -> bool;
        } field { OpHooks.is_graph_region } missing {
            message = "`{Self}` declares `RegionKindInterface`, so it needs the hook `RegionKinds`",
            label = "no `impl RegionKinds for {Self}`",
            note = "implement `fn is_graph_region(index: usize) -> bool`",
        } undeclared HasRegionKinds {
            message = "`{Self}` does not leave the kinds of its regions to a hook, so this `RegionKinds` would never be called",
            note = "add `RegionKindInterface` to its traits, in place of any `HasOnlyGraphRegion`",
        }

        /// A native trait that only a dialect's C++ knows. For one that checks nothing, an empty `impl` is enough.
        trait NativeTrait {
            /// Fails if an op with the trait is not valid. `arguments` are the trait's template arguments, as written.
            fn verify(op: Op, ctx: &Context, arguments: &str) -> Result<()> {
                Ok(())
            }
        } missing {
            message = "`{Self}` stands for a native trait, so it needs the hook `NativeTrait`",
            label = "no `impl NativeTrait for {Self}`",
            note = "implement `fn verify(op: Op, ctx: &Context, arguments: &str) -> Result<()>`",
        } undeclared IsNativeTrait {
            message = "`{Self}` does not stand for a native trait of ops, so this `NativeTrait` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// The simplifications of an op with `hasFolder` that need no new op.
        trait Fold: Concrete<Base = Op> {
            /// What the op comes to, as in `Some(value.into())`, or `None` if it stays as it is.
            fn fold(self, ctx: &Context) -> Option<Folded>;
        } field { OpHooks.fold } missing {
            message = "`{Self}` sets `hasFolder`, so it needs the hook `Fold`",
            label = "no `impl Fold for {Self}`",
            note = "implement `fn fold(self, ctx: &Context) -> Option<Folded>`",
        } undeclared HasFolder {
            message = "`{Self}` does not set `hasFolder`, so this `Fold` would never be called",
            note = "add `let hasFolder = 1;` to its definition",
        }

        /// The rewrites toward the canonical form of an op with `hasCanonicalizer` or `hasCanonicalizeMethod`.
        trait Canonicalize: Concrete<Base = Op> {
            /// Takes one step, or changes nothing and gives `None`. New ops go before this one.
            fn canonicalize(self, rw: &mut Rewriter) -> Option<()>;
        } field { OpHooks.canonicalize } missing {
            message = "`{Self}` sets `hasCanonicalizer` or `hasCanonicalizeMethod`, so it needs the hook `Canonicalize`",
            label = "no `impl Canonicalize for {Self}`",
            note = "implement `fn canonicalize(self, rw: &mut Rewriter) -> Option<()>`",
        } undeclared HasCanonicalizer {
            message = "`{Self}` does not set `hasCanonicalizer`, so this `Canonicalize` would never be called",
            note = "add `let hasCanonicalizer = 1;` to its definition",
        }

        /// How a dialect with `hasConstantMaterializer` makes ops of the attributes that its ops fold to.
        trait MaterializeConstant {
            /// Makes a `ConstantLike` op with one result of type `ty`. With `None`, the fold is given up.
            fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op>;
        } field { DialectHooks.materialize_constant } missing {
            message = "the dialect sets `hasConstantMaterializer`, so `{Self}` needs the hook `MaterializeConstant`",
            label = "no `impl MaterializeConstant for {Self}`",
            note = "implement `fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op>`",
        } undeclared HasConstantMaterializer {
            message = "`{Self}` is not a dialect that sets `hasConstantMaterializer`, so this `MaterializeConstant` would never be called",
            note = "add `let hasConstantMaterializer = 1;` to the dialect, and implement this for `hooks::Dialect`",
        }

        /// The canonical patterns of a dialect with `hasCanonicalizer` that belong to no one op.
        trait CanonicalPatterns {
            /// Adds them.
            fn canonical_patterns(patterns: &mut Patterns);
        } field { DialectHooks.canonical_patterns } missing {
            message = "the dialect sets `hasCanonicalizer`, so `{Self}` needs the hook `CanonicalPatterns`",
            label = "no `impl CanonicalPatterns for {Self}`",
            note = "implement `fn canonical_patterns(patterns: &mut Patterns)`",
        } undeclared HasCanonicalPatterns {
            message = "`{Self}` is not a dialect that sets `hasCanonicalizer`, so this `CanonicalPatterns` would never be called",
            note = "add `let hasCanonicalizer = 1;` to the dialect, and implement this for `hooks::Dialect`",
        }

        /// How a dialect with `hasInliner` takes part in inlining.
        trait Inliner {
            /// Whether an op of the dialect, anywhere in the body of what `call` calls, may go to where `call` is.
            fn can_inline_op(op: Op, ctx: &Context, call: Op) -> bool;
        } optional {
            /// Whether `call` may be replaced by the body of `callee`. The dialects of both are asked.
            fn can_inline_call(call: Op, ctx: &Context, callee: Op) -> bool { true }
            /// Makes a jump, for the returns of a function of the dialect. Without one, a body of several blocks stays.
            fn branch(b: &mut Builder, to: Block, values: &[Value]) -> Option<Op> { None }
            /// Makes a `ty` of an argument or a result, where a call of the dialect and its callee differ in type.
            fn convert(b: &mut Builder, value: Value, ty: Type) -> Option<Value> { None }
        } field { DialectHooks.inliner } missing {
            message = "the dialect sets `hasInliner`, so `{Self}` needs the hook `Inliner`",
            label = "no `impl Inliner for {Self}`",
            note = "implement `fn can_inline_op(op: Op, ctx: &Context, call: Op) -> bool`",
        } undeclared HasInliner {
            message = "`{Self}` is not a dialect that sets `hasInliner`, so this `Inliner` would never be called",
            note = "add `let hasInliner = 1;` to the dialect, and implement this for `hooks::Dialect`",
        }

        /// How a dialect with `hasBytecodeEncoding` encodes what no declared encoding covers.
        trait BytecodeEncoding {
            /// Reads a type from the start of its bytes, or gives `None` if its encoding is not known.
            fn read_type(r: &mut dyn BytecodeReader) -> Result<Option<Type>>;
            /// The same for an attribute.
            fn read_attr(r: &mut dyn BytecodeReader) -> Result<Option<Attr>>;
        } optional {
            /// Writes a type of the dialect, or gives `false` to have its text written instead.
            fn write_type(ty: Type, w: &mut dyn BytecodeWriter) -> bool { false }
            /// The same for an attribute.
            fn write_attr(attr: Attr, w: &mut dyn BytecodeWriter) -> bool { false }
            /// The version of the dialect that is written to files; empty for none.
            fn version() -> &'static [u64] { &[] }
            /// Brings what was read from a file with this version up to date, or refuses it. It has not verified yet.
            fn upgrade(root: Op, ctx: &mut Context, version: &[u64]) -> Result<()> { Ok(()) }
        } field { DialectHooks.encoding } missing {
            message = "the dialect sets `hasBytecodeEncoding`, so `{Self}` needs the hook `BytecodeEncoding`",
            label = "no `impl BytecodeEncoding for {Self}`",
            note = "implement `fn read_type(r: &mut dyn BytecodeReader) -> Result<Option<Type>>` and `fn read_attr(r: &mut dyn BytecodeReader) -> Result<Option<Attr>>`",
        } undeclared HasBytecodeEncoding {
            message = "`{Self}` is not a dialect that sets `hasBytecodeEncoding`, so this `BytecodeEncoding` would never be called",
            note = "add `let hasBytecodeEncoding = 1;` to the dialect, and implement this for `hooks::Dialect`",
        }

        /// The C++ of a `NativeCodeCall` that has no translation.
        trait NativeCall {
            /// What the code gives, or `None` if the rule does not apply. `$_self`, if there is one, is the first argument.
            ///
            /// In a source pattern, the only argument is the op to match, and the answer is a list of what it binds.
            fn call(rw: &mut Rewriter, arguments: &[Bound]) -> Option<Bound>;
        } missing {
            message = "`{Self}` stands for the C++ of a `NativeCodeCall`, so it needs the hook `NativeCall`",
            label = "no `impl NativeCall for {Self}`",
            note = "implement `fn call(rw: &mut Rewriter, arguments: &[Bound]) -> Option<Bound>`",
        } undeclared IsNativeCall {
            message = "`{Self}` does not stand for a `NativeCodeCall`, so this `NativeCall` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// The checks of a dialect with `hasOperationAttrVerify`.
        trait VerifyOpAttr {
            /// Fails if a discardable attribute with the dialect's prefix is not valid on an op of any dialect.
            fn verify_op_attr(op: Op, ctx: &Context, attr: NamedAttr) -> Result<()>;
        } field { DialectHooks.verify_op_attr } missing {
            message = "the dialect sets `hasOperationAttrVerify`, so `{Self}` needs the hook `VerifyOpAttr`",
            label = "no `impl VerifyOpAttr for {Self}`",
            note = "implement `fn verify_op_attr(op: Op, ctx: &Context, attr: NamedAttr) -> Result<()>`",
        } undeclared HasOperationAttrVerify {
            message = "`{Self}` is not a dialect that sets `hasOperationAttrVerify`, so this `VerifyOpAttr` would never be called",
            note = "add `let hasOperationAttrVerify = 1;` to the dialect, and implement this for `hooks::Dialect`",
        }

        /// The checks of a dialect with `hasRegionArgAttrVerify`.
        trait VerifyArgumentAttr {
            /// Fails if an attribute with the dialect's prefix is not valid on this argument of a function.
            fn verify_argument_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>;
        } field { DialectHooks.verify_argument_attr } missing {
            message = "the dialect sets `hasRegionArgAttrVerify`, so `{Self}` needs the hook `VerifyArgumentAttr`",
            label = "no `impl VerifyArgumentAttr for {Self}`",
            note = "implement `fn verify_argument_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>`",
        } undeclared HasRegionArgAttrVerify {
            message = "`{Self}` is not a dialect that sets `hasRegionArgAttrVerify`, so this `VerifyArgumentAttr` would never be called",
            note = "add `let hasRegionArgAttrVerify = 1;` to the dialect, and implement this for `hooks::Dialect`",
        }

        /// The checks of a dialect with `hasRegionResultAttrVerify`.
        trait VerifyResultAttr {
            /// Fails if an attribute with the dialect's prefix is not valid on this result of a function.
            fn verify_result_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>;
        } field { DialectHooks.verify_result_attr } missing {
            message = "the dialect sets `hasRegionResultAttrVerify`, so `{Self}` needs the hook `VerifyResultAttr`",
            label = "no `impl VerifyResultAttr for {Self}`",
            note = "implement `fn verify_result_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()>`",
        } undeclared HasRegionResultAttrVerify {
            message = "`{Self}` is not a dialect that sets `hasRegionResultAttrVerify`, so this `VerifyResultAttr` would never be called",
            note = "add `let hasRegionResultAttrVerify = 1;` to the dialect, and implement this for `hooks::Dialect`",
        }

        /// The syntax of `custom<Name>(..)` in the formats of ops, implemented for `hooks::Name`.
        ///
        /// Both methods get one entry for each argument in the format.
        trait CustomDirective {
            /// Reads the text into `args`. At the start of an optional group, taking no token means that the group is
            /// absent, whatever is returned.
            fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()>;
            /// Writes the text. The op has verified, and any space before the directive is written.
            fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg]);
        } optional {
            /// Whether the text can say all that this valid op gives it. If not, the op is printed generically.
            fn can_print(op: Op, ctx: &Context) -> bool { true }
        } missing {
            message = "a format uses the custom directive `{Self}`, so it needs the hook `CustomDirective`",
            label = "no `impl CustomDirective for {Self}`",
            note = "implement `fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()>` and `fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg])`",
        } undeclared IsCustomDirective {
            message = "`{Self}` does not stand for `custom<..>` in the format of an op, so this `CustomDirective` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// The checks of a type or attribute with `genVerifyDecl`. They run after all declared ones.
        trait VerifyParameters: Parametric {
            /// Fails if the parameters are not valid together. The parser adds the position to an error that has none.
            fn verify(self, ctx: &Context) -> Result<()>;
        } missing {
            message = "`{Self}` sets `genVerifyDecl`, so it needs the hook `VerifyParameters`",
            label = "no `impl VerifyParameters for {Self}`",
            note = "implement `fn verify(self, ctx: &Context) -> Result<()>`",
        } undeclared HasParameterVerifier {
            message = "`{Self}` does not set `genVerifyDecl`, so this `VerifyParameters` would never be called",
            note = "add `let genVerifyDecl = 1;` to its definition",
        }

        /// The syntax of a type with `hasCustomAssemblyFormat`.
        trait CustomTypeSyntax: Concrete<Base = Type> {
            /// Reads what follows the mnemonic, and makes the type with `get_checked`.
            fn parse(p: &mut Parser) -> Result<Self>;
            /// Writes what follows the mnemonic.
            fn print(self, p: &mut Printer);
        } missing {
            message = "`{Self}` sets `hasCustomAssemblyFormat`, so it needs the hook `CustomTypeSyntax`",
            label = "no `impl CustomTypeSyntax for {Self}`",
            note = "implement `fn parse(p: &mut Parser) -> Result<Self>` and `fn print(self, p: &mut Printer)`",
        } undeclared HasCustomTypeSyntax {
            message = "`{Self}` does not set `hasCustomAssemblyFormat`, so this `CustomTypeSyntax` would never be called",
            note = "add `let hasCustomAssemblyFormat = 1;` to its definition, in place of any `assemblyFormat`",
        }

        /// The syntax of an attribute with `hasCustomAssemblyFormat`.
        trait CustomAttrSyntax: Concrete<Base = Attr> {
            /// Reads what follows the mnemonic, and makes the attribute with `get_checked`. `ty` is the type after it.
            fn parse(p: &mut Parser, ty: Option<Type>) -> Result<Self>;
            /// Writes what follows the mnemonic, but for the attribute's own type.
            fn print(self, p: &mut Printer);
        } missing {
            message = "`{Self}` sets `hasCustomAssemblyFormat`, so it needs the hook `CustomAttrSyntax`",
            label = "no `impl CustomAttrSyntax for {Self}`",
            note = "implement `fn parse(p: &mut Parser, ty: Option<Type>) -> Result<Self>` and `fn print(self, p: &mut Printer)`",
        } undeclared HasCustomAttrSyntax {
            message = "`{Self}` does not set `hasCustomAssemblyFormat`, so this `CustomAttrSyntax` would never be called",
            note = "add `let hasCustomAssemblyFormat = 1;` to its definition, in place of any `assemblyFormat`",
        }

        /// A short name for instances of a type or attribute. Any may have this hook; one that declares `getAlias` must.
        trait Alias: Parametric {
            /// The name under which this is printed at the top of the file; the printer numbers equal names.
            fn alias(self, ctx: &Context) -> Option<std::borrow::Cow<'static, str>>;
        } missing {
            message = "`{Self}` declares `getAlias`, so it needs the hook `Alias`",
            label = "no `impl Alias for {Self}`",
            note = "implement `fn alias(self, ctx: &Context) -> Option<std::borrow::Cow<'static, str>>`",
        }

        /// A `custom<Name>(..)` directive in the format of a type or attribute.
        trait ParameterDirective {
            /// Reads the directive's text, and sets its arguments. If it opens an optional group, it reads
            /// nothing to say that the group is not there.
            fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()>;
            /// Writes the directive's text.
            fn print(p: &mut Printer, parameters: &Parameters);
        } missing {
            message = "a type or attribute has `{Self}` as a custom directive, so that needs the hook `ParameterDirective`",
            label = "no `impl ParameterDirective for {Self}`",
            note = "implement `fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()>` and `fn print(p: &mut Printer, parameters: &Parameters)`",
        } undeclared IsParameterDirective {
            message = "`{Self}` does not stand for `custom<..>` in the format of a type or attribute, so this `ParameterDirective` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// The text of a parameter that has a C++ `parser`, or a C++ type that odsgen does not know.
        trait ParameterSyntax {
            /// Reads a value.
            fn parse(p: &mut Parser) -> Result<Literal>;
            /// Writes a value, given the attribute that keeps it.
            fn print(p: &mut Printer, value: Attr);
        } missing {
            message = "only C++ knows how the parameter `{Self}` is written, so it needs the hook `ParameterSyntax`",
            label = "no `impl ParameterSyntax for {Self}`",
            note = "implement `fn parse(p: &mut Parser) -> Result<Literal>` and `fn print(p: &mut Printer, value: Attr)`",
        } undeclared IsParameterSyntax {
            message = "`{Self}` does not stand for the syntax of a parameter or property, so this `ParameterSyntax` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// A native trait of types or attributes that only a dialect's C++ knows. For a mere mark, an empty `impl` is enough.
        trait ParametricTrait {
            /// Fails if an instance with the trait is not valid. `arguments` are the trait's template arguments, as written.
            fn verify(it: TypeOrAttr, ctx: &Context, arguments: &str) -> Result<()> {
                Ok(())
            }
        } missing {
            message = "`{Self}` stands for a native trait of a type or attribute, so it needs the hook `ParametricTrait`",
            label = "no `impl ParametricTrait for {Self}`",
            note = "implement `fn verify(it: TypeOrAttr, ctx: &Context, arguments: &str) -> Result<()>`",
        } undeclared IsParametricTrait {
            message = "`{Self}` does not stand for a native trait of types or attributes, so this `ParametricTrait` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// A C++ function or class that tests a type. Its answer for a type is remembered.
        trait TypePredicate {
            /// Whether the type passes.
            fn holds(ctx: &Context, ty: Type) -> bool;
        } missing {
            message = "`{Self}` stands for C++ that tests a type, so it needs the hook `TypePredicate`",
            label = "no `impl TypePredicate for {Self}`",
            note = "implement `fn holds(ctx: &Context, ty: Type) -> bool`",
        } undeclared IsTypePredicate {
            message = "`{Self}` does not stand for a test of a type, so this `TypePredicate` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// A C++ function or class that tests an attribute. Its answer for an attribute is remembered.
        trait AttrPredicate {
            /// Whether the attribute passes.
            fn holds(ctx: &Context, attr: Attr) -> bool;
        } missing {
            message = "`{Self}` stands for C++ that tests an attribute, so it needs the hook `AttrPredicate`",
            label = "no `impl AttrPredicate for {Self}`",
            note = "implement `fn holds(ctx: &Context, attr: Attr) -> bool`",
        } undeclared IsAttrPredicate {
            message = "`{Self}` does not stand for a test of an attribute, so this `AttrPredicate` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// A C++ function that tests an op.
        trait OpPredicate {
            /// Whether the op passes.
            fn holds(ctx: &Context, op: Op) -> bool;
        } missing {
            message = "`{Self}` stands for C++ that tests an op, so it needs the hook `OpPredicate`",
            label = "no `impl OpPredicate for {Self}`",
            note = "implement `fn holds(ctx: &Context, op: Op) -> bool`",
        } undeclared IsOpPredicate {
            message = "`{Self}` does not stand for a test of an op, so this `OpPredicate` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// A C++ function from one type to another. Parsers call it before anything is verified.
        trait TypeTransform {
            /// The type that goes with `ty`, if one does.
            fn transform(ctx: &Context, ty: Type) -> Option<Type>;
        } missing {
            message = "`{Self}` stands for C++ that makes one type from another, so it needs the hook `TypeTransform`",
            label = "no `impl TypeTransform for {Self}`",
            note = "implement `fn transform(ctx: &Context, ty: Type) -> Option<Type>`",
        } undeclared IsTypeTransform {
            message = "`{Self}` does not stand for a transform of a type, so this `TypeTransform` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }

        /// What a pass does. Threads share the pass, so state that changes needs a lock or an atomic.
        trait RunPass: Sync {
            /// Transforms an op that has verified. Whatever is outside that op can only be read.
            fn run(&self, op: Op, ctx: &mut Context) -> Result<()>;
        } missing {
            message = "`{Self}` is a pass, so it needs the hook `RunPass`",
            label = "no `impl RunPass for {Self}`",
            note = "implement `fn run(&self, op: Op, ctx: &mut Context) -> Result<()>`",
        }

        /// Any other C++ function, method or constant. Its value must depend on its arguments alone.
        trait Function {
            /// The value for these arguments. A method's receiver comes first, and contexts and builders are left out.
            fn call<'c>(ctx: &'c Context, arguments: &[Val<'c>]) -> Val<'c>;
        } missing {
            message = "`{Self}` stands for a C++ function, so it needs the hook `Function`",
            label = "no `impl Function for {Self}`",
            note = "implement `fn call<'c>(ctx: &'c Context, arguments: &[Val<'c>]) -> Val<'c>`",
        } undeclared IsFunction {
            message = "`{Self}` does not stand for a function of any values, so this `Function` would never be called",
            note = "`odsgen check FILE` lists each hook with its trait",
        }
    } };
}
