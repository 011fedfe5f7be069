//! The checks on types, attributes and enums, and the Rust types that their values get.

use expect_test::{Expect, expect};
use odsgen::Options;
use odsgen::model::Model;

const PRELUDE: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class T<string name, dag members, string format> : TypeDef<D, name> {
  let mnemonic = !tolower(name); let parameters = members; let assemblyFormat = format;
}
def Maybe : OptionalParameter<"int">;
"#;

fn read(text: &str, options: &Options) -> Result<Model, String> {
    crate::model(&format!("{PRELUDE}{text}"), options)
}

fn refuses(text: &str, expected: Expect) {
    expected.assert_eq(&read(text, &Options::default()).expect_err("the definitions are faulty"));
}

#[test]
fn parameters_need_a_type_and_a_name_of_their_own() {
    refuses(
        r#"def A : T<"A", (ins I32Attr:$x, "int", 4:$y), "params">;
def B : T<"B", (ins "int":$lowBound, "int":$low_bound), "params">;
def C : T<"C", (outs AttributeSelfTypeParameter<"">:$type), "">;"#,
        expect![[r#"
            error: `I32Attr` is not the type of a parameter
             --> t.td:9:21
              |
            9 | def A : T<"A", (ins I32Attr:$x, "int", 4:$y), "params">;
              |                     ^^^^^^^^^^
              |
              = note: it is a constraint on an op's attribute
              = help: name the type in a string, such as "::mlir::IntegerAttr"

            error: a parameter needs a name, as in `"int":$width`
             --> t.td:9:33
              |
            9 | def A : T<"A", (ins I32Attr:$x, "int", 4:$y), "params">;
              |                                 ^^^^^

            error: `4` is not the type of a parameter
             --> t.td:9:40
              |
            9 | def A : T<"A", (ins I32Attr:$x, "int", 4:$y), "params">;
              |                                        ^^^^
              |
              = help: write a type in a string, such as "unsigned", or use a class such as `OptionalParameter`

            error: `low_bound` and `lowBound` are both `low_bound` in Rust
              --> t.td:10:45
               |
            10 | def B : T<"B", (ins "int":$lowBound, "int":$low_bound), "params">;
               |                            --------         ^^^^^^^^^
               |                            |
               |                            the other one
               |
               = help: rename one

            error: this list must start with `ins`
              --> t.td:11:17
               |
            11 | def C : T<"C", (outs AttributeSelfTypeParameter<"">:$type), "">;
               |                 ^^^^

            error: only an attribute has a type of its own, and only one
              --> t.td:11:22
               |
            11 | def C : T<"C", (outs AttributeSelfTypeParameter<"">:$type), "">;
               |                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn a_definition_has_one_syntax_and_one_mnemonic() {
    refuses(
        r#"def A : TypeDef<D, "A"> { let typeName = "d.a"; let assemblyFormat = "`x`"; }
def B : TypeDef<D, "B"> { let mnemonic = "b"; let parameters = (ins "int":$x); }
def C : T<"C", (ins), "`x`"> { let hasCustomAssemblyFormat = 1; }
def E : TypeDef<D, "E"> { let mnemonic = "c"; }
def F : TypeDef<D, "F"> { let mnemonic = "a b"; }"#,
        expect![[r#"
            error: `AType` says how it is written, but has no mnemonic
             --> t.td:9:5
              |
            9 | def A : TypeDef<D, "A"> { let typeName = "d.a"; let assemblyFormat = "`x`"; }
              |     ^
              |
              = help: add `let mnemonic = "name";`

            error: `BType` has parameters, but does not say how they are written
              --> t.td:10:5
               |
            10 | def B : TypeDef<D, "B"> { let mnemonic = "b"; let parameters = (ins "int":$x); }
               |     ^
               |
               = help: add let assemblyFormat = "`<` params `>`";

            error: `CType` has two syntaxes
              --> t.td:11:24
               |
            11 | def C : T<"C", (ins), "`x`"> { let hasCustomAssemblyFormat = 1; }
               |                        ^^^         ----------------------- the other one
               |
               = help: keep either `assemblyFormat` or `hasCustomAssemblyFormat`

            error: the type `d.c` is defined twice
              --> t.td:12:5
               |
            11 | def C : T<"C", (ins), "`x`"> { let hasCustomAssemblyFormat = 1; }
               |     - first defined here
            12 | def E : TypeDef<D, "E"> { let mnemonic = "c"; }
               |     ^
               |
               = help: give one of them another mnemonic

            error: "a b" cannot be written as the name of a dialect's type
              --> t.td:13:31
               |
            13 | def F : TypeDef<D, "F"> { let mnemonic = "a b"; }
               |                               ^^^^^^^^
               |
               = help: use letters, digits, `_`, `$`, `.` and `-`
        "#]],
    );
}

#[test]
fn a_format_reads_each_parameter_once() {
    refuses(
        r#"def A : T<"A", (ins "int":$width), "$widht">;
def B : T<"B", (ins "int":$x), "$x params">;
def C : T<"C", (ins "int":$x, Maybe:$y), "$x">;
def E : T<"E", (ins "int":$x, "int":$y), "custom<X>($x, ref($y)) $y">;"#,
        expect![[r#"
            error: `AType` has no parameter `widht`
             --> t.td:9:37
              |
            9 | def A : T<"A", (ins "int":$width), "$widht">;
              |                                     ^^^^^^
              |
              = help: did you mean `width`?

            error: the format has `x` twice
              --> t.td:10:36
               |
            10 | def B : T<"B", (ins "int":$x), "$x params">;
               |                                 -- ^^^^^^
               |                                 |
               |                                 first here

            error: the format leaves out the parameter `y`
              --> t.td:11:43
               |
            11 | def C : T<"C", (ins "int":$x, Maybe:$y), "$x">;
               |                                      -    ^^
               |                                      |
               |                                      declared here
               |
               = help: add `$y` to it

            error: `ref` needs a parameter that the format has read before this point
              --> t.td:12:61
               |
            12 | def E : T<"E", (ins "int":$x, "int":$y), "custom<X>($x, ref($y)) $y">;
               |                                                             ^^
        "#]],
    );
}

#[test]
fn directives_stand_where_they_mean_something() {
    refuses(
        r#"def A : T<"A", (ins "int":$x), "$x attr-dict ref($x) \"s\"">;
def B : T<"B", (ins "int":$x, "int":$y), "struct(`a`, custom<X>($x, $y))">;
def C : T<"C", (ins "int":$x), "qualified(params) custom<X>(params)">;
def E : T<"E", (ins Maybe:$x, "int":$y), "struct($x) `,` $y">;"#,
        expect![[r#"
            error: this directive is only for the formats of ops
             --> t.td:9:36
              |
            9 | def A : T<"A", (ins "int":$x), "$x attr-dict ref($x) \"s\"">;
              |                                    ^^^^^^^^^
              |
              = help: types and attributes have `params`, `struct`, `qualified`, `custom` and `ref`

            error: `ref` can only be an argument of `custom`
             --> t.td:9:46
              |
            9 | def A : T<"A", (ins "int":$x), "$x attr-dict ref($x) \"s\"">;
              |                                              ^^^^^^^

            error: a string can only be an argument of `custom`
             --> t.td:9:54
              |
            9 | def A : T<"A", (ins "int":$x), "$x attr-dict ref($x) \"s\"">;
              |                                                      ^^^^^

            error: `struct` takes `params` alone, or else parameters and custom directives
              --> t.td:10:50
               |
            10 | def B : T<"B", (ins "int":$x, "int":$y), "struct(`a`, custom<X>($x, $y))">;
               |                                                  ^^^

            error: a custom directive in a `struct` must read one parameter, whose name is its key
              --> t.td:10:55
               |
            10 | def B : T<"B", (ins "int":$x, "int":$y), "struct(`a`, custom<X>($x, $y))">;
               |                                                       ^^^^^^^^^^^^^^^^^

            error: expected a parameter, such as `$value`
              --> t.td:11:43
               |
            11 | def C : T<"C", (ins "int":$x), "qualified(params) custom<X>(params)">;
               |                                           ^^^^^^

            error: an argument of `custom` must be a parameter, a `ref` of one, or a string
              --> t.td:11:61
               |
            11 | def C : T<"C", (ins "int":$x), "qualified(params) custom<X>(params)">;
               |                                                             ^^^^^^

            error: a comma cannot follow a `struct` that has optional parameters
              --> t.td:12:54
               |
            12 | def E : T<"E", (ins Maybe:$x, "int":$y), "struct($x) `,` $y">;
               |                                                      ^^^
               |
               = note: it would read as the comma before one more member
        "#]],
    );
}

#[test]
fn an_optional_group_can_be_told_to_be_absent() {
    refuses(
        r#"def A : T<"A", (ins "int":$x), "(`a` $x^)?">;
def B : T<"B", (ins Maybe:$x), "(`a`^ $x)?">;
def C : T<"C", (ins Maybe:$x), "(struct($x)^)?">;"#,
        expect![[r#"
            error: `x` is required, so it cannot be in an optional group
             --> t.td:9:38
              |
            9 | def A : T<"A", (ins "int":$x), "(`a` $x^)?">;
              |                            -         ^^
              |                            |
              |                            declared here
              |
              = help: declare it with `OptionalParameter` or `DefaultValuedParameter`

            error: the anchor must be a parameter, or a directive that reads one
              --> t.td:10:34
               |
            10 | def B : T<"B", (ins Maybe:$x), "(`a`^ $x)?">;
               |                                  ^^^

            error: an optional group must start with a literal, a parameter or a custom directive
              --> t.td:11:34
               |
            11 | def C : T<"C", (ins Maybe:$x), "(struct($x)^)?">;
               |                                  ^^^^^^^^^^
        "#]],
    );
}

#[test]
fn the_cases_of_an_enum_differ_and_fit() {
    refuses(
        r#"def A : I32Enum<"A", "", [I32EnumCase<"x", 0>, I32EnumCase<"x", 1, "y">]>;
def B : I32Enum<"B", "", [I32EnumCase<"p", 0, "same">, I32EnumCase<"q", 1, "same">]>;
def C : I8BitEnum<"C", "", [I8BitEnumCase<"big", 256>]> { let separator = "||"; }
def E : I32Enum<"A", "", [I32EnumCase<"z", 0>]>;"#,
        expect![[r#"
            error: two cases of `A` are called `x`
             --> t.td:9:48
              |
            9 | def A : I32Enum<"A", "", [I32EnumCase<"x", 0>, I32EnumCase<"x", 1, "y">]>;
              |                           -------------------  ^^^^^^^^^^^^^^^^^^^^^^^^
              |                           |
              |                           the other one

            error: two cases of `B` are written `same`, so that a parser cannot tell them apart
              --> t.td:10:56
               |
            10 | def B : I32Enum<"B", "", [I32EnumCase<"p", 0, "same">, I32EnumCase<"q", 1, "same">]>;
               |                           ---------------------------  ^^^^^^^^^^^^^^^^^^^^^^^^^^^
               |                           |
               |                           the other one

            error: the separator of a bit enum must be `|` or `,`, with any spaces around it
              --> t.td:11:63
               |
            11 | def C : I8BitEnum<"C", "", [I8BitEnumCase<"big", 256>]> { let separator = "||"; }
               |                                                               ^^^^^^^^^

            error: 256 does not fit in the enum's 8 bits
              --> t.td:11:29
               |
            11 | def C : I8BitEnum<"C", "", [I8BitEnumCase<"big", 256>]> { let separator = "||"; }
               |                             ^^^^^^^^^^^^^^^^^^^^^^^^^

            error: two different enums are called `A`
              --> t.td:12:5
               |
             9 | def A : I32Enum<"A", "", [I32EnumCase<"x", 0>, I32EnumCase<"x", 1, "y">]>;
               |     - the other one
            ...
            12 | def E : I32Enum<"A", "", [I32EnumCase<"z", 0>]>;
               |     ^
        "#]],
    );
}

#[test]
fn values_have_rust_types() {
    let text = r#"def Other : Dialect { let name = "other"; let cppNamespace = "::other"; }
def Far : Dialect { let name = "far"; let cppNamespace = "::far"; }
def OtherT : TypeDef<Other, "T"> { let mnemonic = "t"; }
def FarT : TypeDef<Far, "T"> { let mnemonic = "t"; }
def Kind : I32Enum<"Kind", "", [I32EnumCase<"a", 0>]> { let cppNamespace = "::other"; }
def A : T<"A", (ins "unsigned":$a, "::llvm::ArrayRef<int64_t>":$b, ArrayRefParameter<"::mlir::Type">:$c,
  StringRefParameter<>:$d, OptionalParameter<"StringAttr">:$e, "std::optional<uint64_t>":$f, Maybe:$g,
  "::other::TType":$h, "far::TType":$i, "other::Kind":$j, "Level":$k, "::d::Version":$l, "Unknown":$m), "params">;
def O : Op<D, "o"> {
  let arguments = (ins ConfinedAttr<I16Attr, [IntPositive]>:$n, StrArrayAttr:$o, DenseF32ArrayAttr:$p, ArrayAttr:$q,
    OptionalProp<I64Prop>:$r, ArrayProp<StringProp>:$s, UnitProp:$t, TypeAttrOf<A>:$u, AffineMapArrayAttr:$v);
}"#;
    let mut options = Options { dialect: Some("d".to_owned()), ..Options::default() };
    options.dialects.insert("other".to_owned(), "crate::other".to_owned());
    options.types.insert("Level".to_owned(), "u64".to_owned());
    options.types.insert("::d::Version".to_owned(), "crate::Version".to_owned());
    let model = read(text, &options).unwrap();
    let parameters =
        model.types[0].parameters.iter().map(|it| (&it.name, model.parameter_type(it), &it.storage));
    let slots =
        model.ops[0].attributes.iter().map(|it| (&it.name, model.getter_type(&it.storage), &it.storage));
    let rows = parameters.chain(slots).map(|(name, getter, storage)| {
        format!(
            "{}: {} from {}\n",
            name.ods,
            crate::shown(&getter),
            crate::shown(&model.argument_type(storage))
        )
    });
    let hooks = model.hooks.iter().map(|hook| format!("{} for {}\n", hook.interface, hook.target));
    expect![[r#"
        a: u32 from u32
        b: &'c [i64] from &[i64]
        c: rt::Elements<'c, ir::Type> from &[ir::Type]
        d: &'c str from &str
        e: rt::Option<&'c str> from &str
        f: rt::Option<u64> from u64
        g: i32 from i32
        h: crate::other::TType from crate::other::TType
        i: ir::Type from ir::Type
        j: crate::other::Kind from crate::other::Kind
        k: u64 from u64
        l: crate::Version from crate::Version
        m: ir::Attr from ir::Attr
        n: i16 from i16
        o: rt::Elements<'c, &'c str> from &[&str]
        p: &'c [f32] from &[f32]
        q: &'c [ir::Attr] from &[ir::Attr]
        r: rt::Option<i64> from rt::Option<i64>
        s: rt::Elements<'c, &'c str> from &[&str]
        t: bool from bool
        u: AType from AType
        v: rt::Elements<'c, &'c ir::AffineMap> from &[ir::AffineMap]
        ParameterSyntax for hooks::Version
        ParameterSyntax for hooks::Unknown
    "#]]
    .assert_eq(&rows.chain(hooks).collect::<String>());
}

#[test]
fn declaring_an_alias_asks_for_its_hook() {
    let text = r#"include "mlir/IR/OpAsmInterface.td"
def A : AttrDef<D, "A", [DeclareAttrInterfaceMethods<OpAsmAttrInterface, ["getAlias"]>]> { let mnemonic = "a"; }"#;
    let hooks = read(text, &Options::default()).unwrap().hooks;
    assert_eq!(
        hooks.iter().map(|it| format!("{} for {}", it.interface, it.target)).collect::<Vec<_>>(),
        ["Alias for AAttr"]
    );
}

#[test]
fn a_default_dialect_in_cpp_counts_only_with_its_interface() {
    let text = r#"include "mlir/IR/OpAsmInterface.td"
class O<string name, list<Trait> traits> : Op<D, name, traits> {
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "d"; } }];
}
def A : O<"a", []>;
def B : O<"b", [OpAsmOpInterface]>;"#;
    let ops = read(text, &Options::default()).unwrap().ops;
    assert_eq!(ops.iter().map(|op| op.default_dialect.as_deref()).collect::<Vec<_>>(), [None, Some("d")]);
}
