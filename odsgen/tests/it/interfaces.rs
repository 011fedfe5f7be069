//! Interfaces, builders and Rust in definitions, as the compiler sees them.

use std::fmt::Write;

use expect_test::{Expect, expect};
use odsgen::model::{BuilderParameter, Fallback, Model};
use odsgen::{Hooks, Options, emit};
use quote::ToTokens;

const PRELUDE: &str =
    r#"include "mlir/IR/OpBase.td" def D : Dialect { let name = "d"; let cppNamespace = "::d"; }"#;

pub fn read(text: &str, options: &Options) -> Result<Model, String> {
    crate::model(&format!("{PRELUDE}\n{text}"), options)
}

fn parameter(BuilderParameter { name, ty, fallback }: &BuilderParameter) -> String {
    let fallback = match fallback {
        Fallback::Required => "Required".to_owned(),
        Fallback::Absent => "Absent".to_owned(),
        Fallback::Value(value) => value.to_token_stream().to_string().replace(' ', ""),
    };
    format!("{name}: {} = {fallback}", crate::shown(ty))
}

/// The errors, or else the builders, hooks and omissions.
#[track_caller]
fn check(text: &str, expected: Expect) {
    let report = read(text, &Options::default()).map(|model| {
        let mut report = String::new();
        for builder in model.ops.iter().flat_map(|op| &op.extras.builders) {
            let parameters = builder.parameters.iter().map(parameter);
            writeln!(report, "{}({})", builder.name, parameters.collect::<Vec<_>>().join(", ")).unwrap();
        }
        for method in model.interfaces.iter().flat_map(|it| &it.methods) {
            let signature = method.signature();
            let declared = prettyplease::unparse(&syn::parse_quote!(#signature {}));
            report += &declared.replace(" {}", if method.body.is_some() { " {..}" } else { ";" });
        }
        for hook in &model.hooks {
            writeln!(report, "hook: {} for {}", hook.interface, hook.target).unwrap();
        }
        for omitted in &model.omitted {
            writeln!(report, "omitted: {}", omitted.what).unwrap();
        }
        report
    });
    expected.assert_eq(&report.unwrap_or_else(|errors| errors));
}

#[test]
fn faults_in_rust_point_into_the_definition() {
    check(
        r#"
def AOp : Op<D, "a"> { let extraClassDeclaration = [{ /* é */ pub fn f(self) -> u32 { 1 + } }]; }
def BOp : Op<D, "b"> { let extraClassDeclaration = "pub fn f(self)" # " { g(1 }"; }
def COp : Op<D, "c"> { let extraClassDeclaration = [{ pub fn f(self); }]; }
def EOp : Op<D, "e"> { let builders = [OpBuilder<(ins "u32":$n), [{ build($_builder, n); }]>]; }
def FOp : Op<D, "f"> { let builders = [OpBuilder<(ins "Vec<u32":$n), [{ todo!() }]>]; }"#,
        expect![[r#"
            error: unexpected end of input, expected an expression
             --> t.td:3:91
              |
            3 | def AOp : Op<D, "a"> { let extraClassDeclaration = [{ /* é */ pub fn f(self) -> u32 { 1 + } }]; }
              |                                                                                           ^
              |
              = note: this code is read as Rust

            error: expected matching brackets and quotes, and only Rust's characters
             --> t.td:4:79
              |
            4 | def BOp : Op<D, "b"> { let extraClassDeclaration = "pub fn f(self)" # " { g(1 }"; }
              |                                                                               ^
              |
              = note: this code is read as Rust

            error: expected this item to have a body
             --> t.td:5:55
              |
            5 | def COp : Op<D, "c"> { let extraClassDeclaration = [{ pub fn f(self); }]; }
              |                                                       ^^^
              |
              = note: this code is read as Rust

            error: expected an expression
             --> t.td:6:75
              |
            6 | def EOp : Op<D, "e"> { let builders = [OpBuilder<(ins "u32":$n), [{ build($_builder, n); }]>]; }
              |                                                                           ^
              |
              = note: this code is read as Rust

            error: expected `,`
             --> t.td:7:63
              |
            7 | def FOp : Op<D, "f"> { let builders = [OpBuilder<(ins "Vec<u32":$n), [{ todo!() }]>]; }
              |                                                               ^
              |
              = note: this code is read as Rust
        "#]],
    );
}

#[test]
fn syntax_that_stable_rust_lacks_is_refused() {
    for (code, message) in [
        ("fn f() { become g() }", "this expression is not stable Rust"),
        ("impl AOp { fn f(); }", "expected this item to have a body"),
        ("fn f() { macro_rules! m { a } }", "expected rules of the form"),
    ] {
        let text = format!(r#"def AOp : Op<D, "a"> {{ let extraClassDeclaration = "{code}"; }}"#);
        let error = read(&text, &Options::default()).unwrap_err();
        assert!(error.contains(message) && error.contains("t.td:2:"), "{error}");
    }
}

#[test]
fn a_default_needs_a_type_that_can_be_stored() {
    check(
        r#"
class Built<dag parameters> : Op<D, NAME> { let builders = [OpBuilder<parameters, [{ todo!() }]>]; }
def AOp : Built<(ins CArg<"impl Into<i64>", "0i64">:$n)>;
def BOp : Built<(ins CArg<"Vec<impl Fn(Value)>", "Vec::<fn(Value)>::new()">:$all)>;"#,
        expect![[r#"
            error: a parameter of this type cannot have a default
             --> t.td:4:28
              |
            4 | def AOp : Built<(ins CArg<"impl Into<i64>", "0i64">:$n)>;
              |                            ^^^^^^^^^^^^^^
              |
              = note: one type must hold any value that is given, so `impl` can only be a whole closure or iterator
              = help: name the type, use `&dyn Trait`, or remove the default

            error: a parameter of this type cannot have a default
             --> t.td:5:28
              |
            5 | def BOp : Built<(ins CArg<"Vec<impl Fn(Value)>", "Vec::<fn(Value)>::new()">:$all)>;
              |                            ^^^^^^^^^^^^^^^^^^^
              |
              = note: one type must hold any value that is given, so `impl` can only be a whole closure or iterator
              = help: name the type, use `&dyn Trait`, or remove the default
        "#]],
    );
}

#[test]
fn paths_in_the_options_are_checked() {
    let mut options = Options::default();
    options.types.insert("Level".to_owned(), "Vec<".to_owned());
    options.dialects.insert("other".to_owned(), "crate::".to_owned());
    expect![[r#"
        error: `Vec<`, given for `Level`, is not a Rust type

        error: `crate::`, given for `other`, is not the path of a Rust module
    "#]]
    .assert_eq(&read("", &options).unwrap_err());
}

#[test]
fn deep_nesting_is_an_error() {
    for nested in ["(".repeat(100_000), "-".repeat(100_000)] {
        let text =
            format!(r#"def AOp : Op<D, "a"> {{ let extraClassDeclaration = "fn f() {{ {nested}1 }}"; }}"#);
        assert!(read(&text, &Options::default()).unwrap_err().contains("levels deep"));
    }
}

#[test]
fn colliding_names() {
    check(
        r#"
def AOp : Op<D, "a"> {
  let arguments = (ins I32:$lowerBound);
  let extraClassDeclaration = [{ fn set_lower_bound(self) {} }];
  let builders = [
    OpBuilder<(ins "u32":$n), [{ todo!() }]>,
    OpBuilder<(ins "u64":$n), [{ todo!() }]>,
  ];
}"#,
        expect![[r#"
            error: `AOp` would have two members called `build_with_n`
             --> t.td:8:5
              |
            7 |     OpBuilder<(ins "u32":$n), [{ todo!() }]>,
              |     ---------------------------------------- the other one comes from here
            8 |     OpBuilder<(ins "u64":$n), [{ todo!() }]>,
              |     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
              |
              = help: rename one of them; a builder is named as in `(ins:$build_scalar ..)`

            error: `AOp` would have two members called `set_lower_bound`
             --> t.td:5:37
              |
            4 |   let arguments = (ins I32:$lowerBound);
              |                             ---------- the other one comes from here
            5 |   let extraClassDeclaration = [{ fn set_lower_bound(self) {} }];
              |                                     ^^^^^^^^^^^^^^^
              |
              = help: rename one of them; a builder is named as in `(ins:$build_scalar ..)`
        "#]],
    );
}

#[test]
fn builders_are_named_and_cpp_is_listed() {
    check(
        r#"
def AOp : Op<D, "a"> {
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "Value":$x), [{ $_state.addOperands(x); }]>,
    OpBuilder<(ins "ValueRange":$xs, CArg<"Type", "{}">:$type, CArg<"float", "3.0f">:$scale), [{ todo!() }]>,
    OpBuilder<(ins "&str":$lhsName, "&[&str]":$rest, CArg<"Option<u8>", "Some(1)">:$n), [{ todo!() }]>,
    OpBuilder<(ins:$fromBody CArg<"impl FnOnce(&mut Builder)", "None">:$body), [{ todo!() }]>,
  ];
  let extraClassDeclaration = [{ unsigned size() { return 1; } }];
}"#,
        expect![[r#"
            build(xs: &'a [ir::Value] = Required, type_: ir::Type = Absent, scale: f32 = 3.0)
            build_with_lhs_name_rest(lhs_name: &'a str = Required, rest: &'a [&'a str] = Required, n: Option<u8> = Some(1))
            from_body(body: impl FnOnce(&mut Builder) = Absent)
            omitted: the C++ builder `(x)` of `AOp`
            omitted: the C++ in `extraClassDeclaration` of `AOp`
        "#]],
    );
}

#[test]
fn methods_get_rust_signatures() {
    check(
        r#"
def I : OpInterface<"I"> {
  let methods = [
    InterfaceMethod<"", "::mlir::OperandRange", "getInputs">,
    InterfaceMethod<"", "::mlir::Value", "getInputs", (ins "unsigned":$dim)>,
    InterfaceMethod<"", "void", "inferShapes">,
    InterfaceMethod<"", "LogicalResult", "lower", (ins "OpBuilder &":$b), "", [{ return failure(); }]>,
    InterfaceMethod<"", "int64_t", "getCost", (ins), "", [{ return 2 * $_op->getNumOperands(); }]>,
    InterfaceMethod<"", "bool", "each", (ins "function_ref<bool(Value)>":$fn)>,
    StaticInterfaceMethod<"", "std::optional<int>", "getType", (ins), [{ return std::nullopt; }]>,
    InterfaceMethod<"", "DataLayout", "getLayout">,
  ];
  let verify = [{ return verifyI($_op); }];
}"#,
        expect![[r#"
            fn inputs(self, ctx: &ir::Context) -> &[ir::Value];
            fn inputs_with_dim(self, ctx: &ir::Context, dim: u32) -> ir::Value;
            fn infer_shapes(self, ctx: &mut ir::Context);
            fn lower(self, b: &mut ir::Builder) -> ir::Result<()> {..}
            fn cost(self, ctx: &ir::Context) -> i64;
            fn each(
                self,
                ctx: &ir::Context,
                fn_: &mut dyn ::core::ops::FnMut(ir::Value) -> bool,
            ) -> bool;
            fn type_(ctx: &ir::Context) -> rt::Option<i32> {..}
            omitted: the C++ body of the method `getCost` of `I`
            omitted: the method `getLayout` of `I`, since `DataLayout` has no counterpart in Rust
            omitted: the C++ in `verify` of `I`
        "#]],
    );
}

#[test]
fn only_unanswered_interfaces_are_hooks() {
    check(
        r#"
def I : OpInterface<"I"> {
  let methods = [
    InterfaceMethod<"", "Value", "getSource", (ins), [{ return $_op.getInput(); }]>,
    InterfaceMethod<"", "bool", "isCheap", (ins), "", [{ true }]>,
  ];
}
class One<string name, Trait trait> : Op<D, name, [trait]>, Arguments<(ins AnyType:$input)>;
def AnsweredOp : One<"a", DeclareOpInterfaceMethods<I>>;
def OtherTypeOp : Op<D, "b", [I]>, Arguments<(ins Variadic<AnyType>:$input)>;
def OverridesOp : One<"c", DeclareOpInterfaceMethods<I, ["isCheap"]>>;
def OverridesInCppOp : One<"e", I> { let extraClassDeclaration = "bool isCheap();"; }"#,
        expect![[r#"
            fn source(self, ctx: &ir::Context) -> ir::Value;
            fn is_cheap(self, ctx: &ir::Context) -> bool {..}
            hook: I for OtherTypeOp
            hook: I for OverridesOp
            hook: I for OverridesInCppOp
            omitted: the C++ in `extraClassDeclaration` of `OverridesInCppOp`
        "#]],
    );
}

#[test]
fn methods_that_no_table_can_hold() {
    check(
        r#"
def Foo;
def T : TypeInterface<"T">;
def I : OpInterface<"I", [T]> {
  let methods = [
    InterfaceMethod<"", "void", "a", (ins Foo:$x)>,
    InterfaceMethod<"", "Self", "b">,
  ];
}"#,
        expect![[r#"
            error: `I` cannot inherit from `T`
             --> t.td:5:5
              |
            4 | def T : TypeInterface<"T">;
              |     - defined here
            5 | def I : OpInterface<"I", [T]> {
              |     ^
              |
              = note: one is for ops, types or attributes, and the other is not

            error: `Foo` is not the type of a parameter
             --> t.td:7:43
              |
            7 |     InterfaceMethod<"", "void", "a", (ins Foo:$x)>,
              |                                           ^^^^^^
              |
              = help: write a Rust or C++ type in quotes, as in `"Value":$input`

            error: a method of an interface cannot use `Self` in its types
             --> t.td:8:26
              |
            8 |     InterfaceMethod<"", "Self", "b">,
              |                          ^^^^
              |
              = note: it is also called where the type that implements it is not known
              = help: use `&dyn Trait` for `impl Trait`, and `Op`, `Type` or `Attr` for `Self`
        "#]],
    );
}

#[test]
fn stubs_avoid_names_that_ops_take() {
    let model =
        read(r#"def D_Result : Op<D, "result"> { let hasVerifier = 1; }"#, &Options::default()).unwrap();
    expect![[r#"
        use odsgen_ir::prelude::*;
        pub use self::odsgen_generated::Result;

        // For `hasVerifier` of `d.result`.
        #[allow(unused_variables)]
        impl Verify for Result {
            fn verify(self, ctx: &Context) -> odsgen_ir::prelude::Result<()> {
                todo!()
            }
        }
    "#]]
    .assert_eq(&emit::stubs(&model));
}

#[test]
fn an_interface_of_another_dialect_is_shared_or_copied() {
    let folder = tempfile::tempdir().unwrap();
    let other = r#"
        def O : Dialect { let name = "o"; let cppNamespace = "::o"; }
        def Used : OpInterface<"Used"> { let cppNamespace = "::o"; let methods = [InterfaceMethod<"", "int", "n">]; }
        def Unused : OpInterface<"Unused"> { let cppNamespace = "::o"; let methods = Used.methods; }"#;
    std::fs::write(folder.path().join("O.td"), other).unwrap();
    let text = r#"include "O.td" def AOp : Op<D, "a", [Used]>;"#;
    let mut options = Options { includes: vec![folder.path().to_owned()], ..Options::default() };
    let copied = read(text, &options).unwrap();
    assert_eq!(copied.interfaces.iter().map(|it| &it.cpp_name).collect::<Vec<_>>(), ["o::Used"]);

    options.dialects.insert("o".to_owned(), "other::o".to_owned());
    let shared = read(text, &options).unwrap();
    assert!(shared.interfaces.is_empty());
    assert!(emit::rust(&shared, Hooks::Required).replace(' ', "").contains("<other::o::DynUsed,AOp>"));
}
