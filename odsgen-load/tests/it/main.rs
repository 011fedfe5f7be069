//! Dialects that are loaded, with no generated code.

mod accepted;
mod fields;
mod overlays;
mod read_back;

mod cpp;

use expect_test::expect;
use odsgen_ir::{Context, rewrite};
use odsgen_load::{Compiler, Dialects, load};

const SHOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/Shop.td");

fn shop() -> Context {
    let mut ctx = Context::new();
    load(&mut ctx, SHOP).unwrap();
    ctx
}

fn canonical(ctx: &mut Context, text: &str) -> String {
    let module = odsgen_ir::parse(ctx, text).unwrap_or_else(|error| panic!("{error}"));
    rewrite::canonicalize(*module, ctx).unwrap();
    module.display(ctx).to_string()
}

#[test]
fn it_parses_canonicalises_and_prints() {
    let text = r#"%0 = shop.new size large : <2, <1>>
        %1 = shop.turn %0 : <2, <1>>
        %2 = shop.turn %1 : <2, <1>>
        "shop.sell"(%2) : (!shop.box<2, <1>>) -> ()"#;
    expect![[r#"
        module {
          %0 = shop.new size large : <2, <1>>
          "shop.sell"(%0) : (!shop.box<2, <1>>) -> ()
        }"#]]
    .assert_eq(&canonical(&mut shop(), text));
}

#[test]
fn it_verifies_constraints_and_the_interfaces_that_definitions_answer() {
    let ctx = &mut shop();
    let texts = [
        r#"%0 = "shop.new"() : () -> i32"#,
        r#"%0 = "shop.new"() <{size = 2 : i32}> : () -> !shop.box<1>"#,
        "%0 = shop.new : <1>\n\"shop.fill\"(%0) : (!shop.box<1>) -> ()",
        r#""shop.recipe"() <{sym_name = "f", function_type = () -> ()}> ({}) : () -> ()"#,
        "%0 = unrealized_conversion_cast to !shop.bag",
    ];
    let messages = texts.map(|text| format!("{}\n", odsgen_ir::parse(ctx, text).expect_err(text).message()));
    expect![[r#"
        `shop.new` needs result `box` to be BoxType, but it is `i32`
        `shop.new` needs `size` to be size, but it is 2 : i32
        `shop.fill` needs destination #0 to be a tensor or a memref, but it is `!shop.box<1>`
        `shop.recipe` is only declared, so it cannot be public: write `private`, or give it a body
        the dialect `shop` has no type `bag`
    "#]]
    .assert_eq(&messages.concat());
}

#[test]
fn checks_in_code_are_listed_and_refuse_nothing() {
    let ctx = &mut Context::new();
    expect![[r#"
        [
            "`hasVerifier` of `shop.new`",
            "the Rust `|ctx, ty|ty.is_float(ctx)`",
        ]
    "#]]
    .assert_debug_eq(&load(ctx, SHOP).unwrap());
    let text = "%0 = shop.new : <1>\n\"shop.sell\"(%0, %0) : (!shop.box<1>, !shop.box<1>) -> ()";
    assert!(odsgen_ir::parse(ctx, text).is_ok());
}

#[test]
fn an_interface_that_cannot_refuse_is_listed_until_an_overlay_defines_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Open.td");
    let ops = r#"include "mlir/IR/OpBase.td"
        include "odsgen/Overlay.td"
        def D : Dialect { let name = "d"; }
        def Like : TypeInterface<"Like"> { let cppNamespace = "::d"; }
        def MakeOp : Op<D, "make"> { let results = (outs Like:$made); }
    "#;
    let outcome = |overlay: &str| {
        std::fs::write(&file, [ops, overlay].concat()).unwrap();
        let ctx = &mut Context::new();
        let left_out = load(ctx, &file).unwrap();
        let accepts = |ty| odsgen_ir::parse(ctx, &format!(r#"%0 = "d.make"() : () -> {ty}"#)).is_ok();
        (left_out, ["tensor<f32>", "i32"].map(accepts))
    };
    let phrase = "`isa<d::Like>` of what does not declare that interface";
    assert_eq!(outcome(""), (vec![phrase.to_owned()], [true, true]));
    let overlay = r#"def : DefinePredicate<"::llvm::isa<::d::Like>($_self)", AnyTensor.predicate>;"#;
    assert_eq!(outcome(overlay), (vec![], [true, false]));
}

#[test]
fn comprehensions_load() {
    let (mut dialects, ctx) = (Dialects::new(), &mut Context::new());
    dialects.load(&mut Compiler::default(), &["ArithOps.td"]).unwrap();
    dialects.load(&mut Compiler::default(), &["LinalgOps.td", "LinalgNamedOps.tc"]).unwrap();
    dialects.register(ctx).unwrap();
    let matmul = |size: u32| {
        format!(
            "%a, %b = unrealized_conversion_cast to memref<2x2xf32>, memref<{size}x2xf32>
            linalg.matmul ins(%a, %b : memref<2x2xf32>, memref<{size}x2xf32>) outs(%a : memref<2x2xf32>)"
        )
    };
    assert!(canonical(ctx, &matmul(2)).contains("linalg.matmul ins("));
    expect!["`linalg.matmul` runs loop #2 2 time(s), but dimension 0 of operand #1 has size 3"]
        .assert_eq(odsgen_ir::parse(ctx, &matmul(3)).err().unwrap().message());
}

#[test]
fn one_load_serves_many_contexts() {
    let mut dialects = Dialects::new();
    dialects.load(&mut Compiler::default(), &[SHOP]).unwrap();
    for mut ctx in [Context::new(), Context::new()] {
        dialects.register(&mut ctx).unwrap();
        dialects.register(&mut ctx).unwrap();
        assert!(canonical(&mut ctx, "%0 = shop.new : <1>").contains("shop.new : <1>"));
    }
}

#[test]
fn what_is_registered_already_is_not_shadowed_in_silence() {
    expect![[r#"
        error: `shop.new` is defined twice
        note: a loaded dialect cannot take the place of one that is registered before it"#]]
    .assert_eq(&load(&mut shop(), SHOP).unwrap_err().to_string());
}

#[test]
fn faults_in_definitions_are_located() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Bad.td");
    std::fs::write(&file, "\ndef A : Missing;").unwrap();
    let error = load(&mut Context::new(), file).unwrap_err().to_string();
    assert!(error.contains("Bad.td:2:9"), "{error}");
}
