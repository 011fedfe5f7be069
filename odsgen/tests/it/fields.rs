//! Every field of the base classes is honoured, or is listed where a definition sets it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use expect_test::expect;
use odsgen::Options;
use odsgen::source::SourceMap;

#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    /// The compiler looks it up. What it cannot honour there becomes a hook, or is listed.
    Read,
    /// Setting it to this value is listed.
    Listed(&'static str),
    /// It says what C++ calls something, or how C++ holds it in memory.
    OfCpp,
    /// TableGen makes other fields of it, which are read.
    Source,
}

use Treatment::*;

const CODE: Treatment = Listed("\"f($_self)\"");

#[rustfmt::skip]
const FIELDS: &[(&str, Treatment, &str)] = &[
    ("Constraint", Read, "predicate summary"),
    ("Constraint", OfCpp, "cppFunctionName"),
    ("TypeConstraint", Read, "baseType bitwidth builderCall cppType description dialect segmentAttrName"),
    ("TypeConstraint", Source, "allowedTypes elementType getElementTypesCall predicateList"),
    ("Variadic", Listed("1"), "minSize"),
    ("RegionConstraint", Source, "blocks"),
    ("AttrConstraint", Read, "attr baseAttr constBuilderCall convertFromStorage cppNamespace defaultValue description \
        dialect elementAttr isOptional returnType storageType value valueType"),
    ("AttrConstraint", Source, "allowedAttributes attrConstraints"),
    ("DerivedAttr", Read, "body"),
    ("Property", Read, "attrForm baseProperty convertFromAttribute convertToAttribute defaultValue description \
        elementProperty enum mnemonic optionalParser parser printer storageType storeInCustomAttribute value"),
    ("Property", CODE, "assignToStorage convertFromStorage hashProperty readFromMlirBytecode storageTypeValueOverride \
        writeToMlirBytecode"),
    ("PropConstraint", Source, "interfaceType"),
    ("Pred", Read, "children kind pattern predExpr prefix replacement suffix"),
    ("Dialect", Read, "cppNamespace description discardableAttrs extraClassDeclaration hasCanonicalizer \
        hasConstantMaterializer hasInliner hasOperationAttrVerify hasOperationInterfaceFallback hasRegionArgAttrVerify \
        hasRegionResultAttrVerify isExtensible name summary useDefaultAttributePrinterParser \
        useDefaultTypePrinterParser usePropertiesForAttributes"),
    ("Dialect", Listed("[\"Other\"]"), "dependentDialects"),
    ("Dialect", Listed("1"), "hasNonDefaultDestructor"),
    ("Op", Read, "arguments assemblyFormat builders cppNamespace defaultDialect description extraClassDeclaration \
        extraClassDefinition hasCanonicalizeMethod hasCanonicalizer hasCustomAssemblyFormat hasFolder \
        hasRegionVerifier hasVerifier opDialect opName regions resultName results skipDefaultBuilders successors \
        summary traits"),
    ("Op", Listed("Group"), "opDocGroup"),
    ("Op", Listed("1"), "useCustomPropertiesEncoding"),
    ("OpVariable", Read, "constraint decorators summary"),
    ("OpBuilder", Read, "body dagParams"),
    ("CArg", Read, "defaultValue type"),
    ("Deprecated", CODE, "odsDeprecated"),
    ("CppDeprecated", CODE, "odsCppDeprecated"),
    ("AttrOrTypeDef", Read, "assemblyFormat builders cppClassName cppType description enum extraClassDeclaration \
        extraClassDefinition genMnemonicAlias genVerifyDecl hasCustomAssemblyFormat mnemonic parameters \
        skipDefaultBuilders traits"),
    ("AttrOrTypeDef", Listed("\"Base\""), "cppBaseClassName"),
    ("AttrOrTypeDef", Listed("0"), "genAccessors genStorageClass"),
    ("AttrOrTypeDef", Listed("1"), "hasStorageCustomConstructor"),
    ("AttrOrTypeDef", OfCpp, "attrName storageClass storageNamespace typeName"),
    ("AttrOrTypeBuilder", Read, "body dagParams returnType"),
    ("AttrOrTypeBuilder", OfCpp, "hasInferredContextParam"),
    ("AttrOrTypeParameter", Read, "cppStorageType cppType defaultValue parser printer summary"),
    ("AttrOrTypeParameter", CODE, "comparator convertFromStorage"),
    ("AttrOrTypeParameter", OfCpp, "allocator cppAccessorType syntax"),
    ("EnumCase", Read, "str symbol value"),
    ("EnumCase", Source, "width"),
    ("EnumInfo", Read, "baseAttrClass bitwidth className cppNamespace cppType description enumerants \
        printBitEnumPrimaryGroups printBitEnumQuoted separator summary"),
    ("EnumInfo", Source, "genSpecializedAttr specializedAttrClassName validBits"),
    ("EnumInfo", OfCpp, "maxEnumValFnName parseSeparatorFn stringToSymbolFnName symbolToStringFnName \
        symbolToStringFnRetType underlyingToSymbolFnName underlyingType"),
    ("EnumAttrInfo", CODE, "parameterParser parameterPrinter"),
    ("Trait", Read, "alwaysOverriddenMethods cppNamespace dependentTraits effects extraTraitClassDeclaration lhs \
        predicate rhs summary trait traits transformer values verify verifyWithRegions"),
    ("Trait", Source, "baseEffectName"),
    ("NativeTrait", Listed("\"int f();\""), "extraConcreteClassDeclaration extraConcreteClassDefinition"),
    ("Interface", Read, "baseInterfaces cppInterfaceName cppNamespace description extraClassDeclaration extraClassOf \
        extraSharedClassDeclaration methods"),
    ("InterfaceMethod", Read, "arguments body defaultBody description name returnType"),
    ("SideEffect", Read, "cppNamespace effect effectOnFullRegion resource stage"),
    ("SideEffect", Source, "baseEffectName interfaceTrait"),
    ("Pattern", Read, "benefitDelta constraints resultPatterns sourcePattern supplementalPatterns"),
    ("NativeCodeCall", Read, "expression numReturns"),
];

fn rows() -> impl Iterator<Item = (&'static str, Treatment, &'static str)> {
    FIELDS.iter().flat_map(|&(class, how, fields)| fields.split_whitespace().map(move |it| (class, how, it)))
}

fn assert_table_is_whole(options: &Options) {
    let mut sources = SourceMap::default();
    let records = odsgen::tablegen::evaluate_text("t.td", include_str!("fields.td"), options, &mut sources);
    let records =
        records.unwrap_or_else(|errors| panic!("{}", odsgen::diagnostic::render(&errors, &sources)));
    let mut missing = BTreeSet::new();
    // Any other record only helps a class to compute a value.
    for record in records.defs().filter(|it| FIELDS.iter().any(|(class, ..)| it.is_a(class))) {
        let known: Vec<_> =
            rows().filter(|(class, ..)| record.is_a(class)).map(|(.., field)| field).collect();
        let is_derived = |field| record.record(field).is_some_and(|it| it.is_a("DerivedAttr"));
        let unknown = record.fields().filter(|(field, _)| !known.contains(field) && !is_derived(field));
        missing.extend(unknown.map(|(field, _)| (record.classes().next_back(), field)));
    }
    assert!(missing.is_empty(), "no treatment for {missing:?}");
    for (class, ..) in FIELDS {
        assert!(records.derived_from(class).next().is_some(), "no record is a `{class}`");
    }
}

#[test]
fn each_field_has_a_treatment() {
    assert_table_is_whole(&Options::default());
}

#[test]
#[ignore = "needs MLIR 22"]
fn each_field_of_mlirs_classes_has_a_treatment() {
    assert_table_is_whole(&Options {
        includes: vec![odsgen_test_support::mlir::include()],
        ..Options::default()
    });
}

fn code_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn the_compiler_names_each_field_that_is_read() {
    let code = code_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ods"));
    let unread: Vec<_> =
        rows().filter(|&(_, how, field)| how == Read && !code.contains(&format!("{field:?}"))).collect();
    assert_eq!(unread.iter().map(|(.., field)| field).collect::<Vec<_>>(), [&""; 0]);
}

/// What is left out of a dialect in which the definition of `class` has this `let`.
fn left_out(class: &str, setting: &str) -> Vec<String> {
    let body = |classes: &[&str]| if classes.contains(&class) { setting } else { "" };
    let [dialect, variadic, property, side, parameter, cell, mark, op] = [
        &["Dialect"][..],
        &["Variadic"],
        &["Property"],
        &["EnumAttrInfo"],
        &["AttrOrTypeParameter"],
        &["AttrOrTypeDef"],
        &["NativeTrait"],
        &["Op", "Deprecated", "CppDeprecated"],
    ]
    .map(body);
    account(&format!(
        r#"def D : Dialect {{ let name = "d"; {dialect} }}
        def Group : OpDocGroup;
        def Many : Variadic<I1> {{ {variadic} }}
        def Count : IntProp<"int32_t"> {{ {property} }}
        def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"Left", 0>]> {{ {side} }}
        def Size : TypeParameter<"int", ""> {{ {parameter} }}
        def Cell : TypeDef<D, "Cell"> {{
          let mnemonic = "cell"; let parameters = (ins Size:$size); let assemblyFormat = "`<` $size `>`"; {cell}
        }}
        def Mark : NativeOpTrait<"Mark"> {{ {mark} }}
        def AOp : Op<D, "a", [Mark]>, Deprecated<"">, CppDeprecated<""> {{
          let arguments = (ins Many:$many, ConfinedProp<Count, TruePred>:$count, OptionalAttr<Side>:$side); {op}
        }}"#
    ))
}

/// What `odsgen check` says of some definitions, but for the hooks of native traits.
fn account(definitions: &str) -> Vec<String> {
    let text = format!("include \"mlir/IR/OpBase.td\"\ninclude \"mlir/IR/EnumAttr.td\"\n{definitions}");
    let model = crate::model(&text, &Options::default()).unwrap_or_else(|errors| panic!("{errors}"));
    let hooks = model.hooks.iter().filter(|it| it.interface.to_string() != "NativeTrait");
    let hooks = hooks.map(|it| format!("{} for {}: {}", it.interface, it.target, it.reason));
    hooks.chain(model.omitted.iter().map(|it| it.what.clone())).collect()
}

#[test]
fn a_field_that_is_not_read_is_listed_once_when_it_is_set() {
    assert_eq!(left_out("", ""), [""; 0]);
    for (class, how, field) in rows() {
        let Listed(value) = how else { continue };
        let listed = left_out(class, &format!("let {field} = {value};"));
        assert!(
            matches!(&listed[..], [only] if only.starts_with(&format!("`{field}`"))),
            "{field}: {listed:?}"
        );
    }
}

#[test]
fn a_conversion_with_no_translation_is_listed_and_its_uses_are_hooks() {
    let account = account(
        r#"include "mlir/Interfaces/DataLayoutInterfaces.td"
        def D : Dialect { let name = "d"; }
        def Packed : TypedSignlessIntegerAttrBase<I64, "int64_t", "packed"> {
          let constBuilderCall = "$_builder.getI64IntegerAttr(pack($0))";
          let convertFromStorage = "unpack($_self.getInt())";
        }
        def AOp : Op<D, "a", [PredOpTrait<"small", CPred<"getN() < 4">>, IsolatedFromAbove, DataLayoutOpInterface]> {
          let arguments = (ins DefaultValuedAttr<Packed, "2">:$n);
        }"#,
    );
    let account: Vec<_> = account.into_iter().filter(|it| !it.contains("method")).collect();
    expect![[r#"
        Function for hooks::BuildPacked: `constBuilderCall` of `Packed`, on the default `2`
        Function for hooks::Unpack: the C++ `unpack`
        DataLayoutOpInterface for AOp: `DataLayoutOpInterface` of `d.a`
        `convertFromStorage` for `n` of `d.a`, whose accessors have what is stored
        `constBuilderCall` for `n` of `d.a`, whose accessors have what is stored
        the C++ in `verify` of `DataLayoutOpInterface`"#]]
    .assert_eq(&account.join("\n"));
}
