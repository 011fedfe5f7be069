//! Bytecode, through the library and through the tool.

mod bad_input;
mod threads;
mod with_mlir;

use std::fs;
use std::sync::{Arc, LazyLock};

use expect_test::expect;
use odsgen_ir::{Attr, AttrKind, Context, ModuleOp, Op, PrintOptions, Use, bytecode};
use odsgen_load::{Compiler, Dialects};

use crate::command_line::run;

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/bytecode/Crate.td");

/// What MLIR can read too.
fn samples() -> impl Iterator<Item = &'static str> {
    include_str!("samples.mlir").split("// -----")
}

const LOADED: &str = r#"
    %0 = "x.new"() : () -> !crate.box<[2, -3] f32>
    %1 = "x.new"() : () -> !crate.box<[1] i1, "no encoding has this">
    "crate.pack"(%0, %1) <{
      count = -5 : i32, sealed, owner = "me", age = 3, slots = [1, 2], limit = [7], side = 2 : i32,
      operandSegmentSizes = array<i32: 2, 0>
    }> {x.a = #crate.label<text = "up", side = left, weight = 0.5, is_fragile = true, shelf = 4,
              inner = #crate.label<text = "", side = right, weight = -1.0, is_fragile = false>>
    } : (!crate.box<[2, -3] f32>, !crate.box<[1] i1, "no encoding has this">) -> ()"#;

fn context() -> Context {
    static LOADED: LazyLock<Dialects> = LazyLock::new(|| {
        let mut dialects = Dialects::new();
        dialects.load(&mut Compiler::default(), &[CRATE]).unwrap();
        dialects
    });
    let mut ctx = Context::new();
    LOADED.register(&mut ctx).unwrap();
    odsgen_dialects::register(&mut ctx);
    ctx.allow_unregistered(true);
    ctx
}

fn written(ctx: &Context, op: impl Into<Op>) -> Vec<u8> {
    let mut bytes = Vec::new();
    bytecode::write(ctx, op, &mut bytes).unwrap();
    bytes
}

fn encoded(text: &str) -> Vec<u8> {
    let ctx = &mut context();
    let module = odsgen_ir::parse(ctx, text).unwrap();
    written(ctx, module)
}

/// All that a file keeps: the text with its locations, and the order of each value's uses.
fn shown(ctx: &Context, module: ModuleOp) -> String {
    let ops: Vec<_> = module.walk(ctx).collect();
    let blocks = ops.iter().flat_map(|op| op.regions(ctx)).flat_map(|region| region.blocks(ctx));
    let values =
        blocks.flat_map(|block| block.arguments(ctx)).chain(ops.iter().flat_map(|op| op.results(ctx)));
    let place = |it: Use| (ops.iter().position(|&op| op == it.op).unwrap(), it.index);
    let uses: Vec<Vec<_>> = values.map(|value| value.uses(ctx).map(place).collect()).collect();
    format!(
        "{}\n{uses:?}",
        module.display_with(ctx, PrintOptions { locations: true, ..PrintOptions::GENERIC })
    )
}

fn decoded(bytes: Vec<u8>) -> Result<String, String> {
    let ctx = &mut context();
    bytecode::read(ctx, "t.mlirbc", bytes).map(|module| shown(ctx, module)).map_err(|error| error.to_string())
}

fn has(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn what_is_written_reads_as_the_same_ir() {
    // Text that is kept can name what the rest of the file has too.
    let kept = r#""x.a"() {a = #x.one<distinct[0]<>, dense_resource<r>>, b = #x.two<distinct[0]<>>, c = distinct[0]<>} : () -> ()
        {-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}"#;
    for text in samples().chain([LOADED, kept]) {
        let ctx = &mut context();
        let module = odsgen_ir::parse(ctx, text).unwrap();
        assert_eq!(decoded(written(ctx, module)).unwrap(), shown(ctx, module));
    }
}

#[test]
fn a_declared_encoding_is_used_if_it_has_all_parameters() {
    let bytes = encoded(LOADED);
    // Its code, `f32` as the first type, and the two sizes.
    assert!(has(&bytes, &[0x03, 0x01, 0x05, 0x09, 0x0B]));
    assert!(has(&bytes, br#"!crate.box<[1] i1, "no encoding has this">"#) && !has(&bytes, b"#crate.label"));
    let omitted = Compiler::default().model(&[CRATE]).unwrap().omitted;
    assert!(omitted.iter().any(|it| it.what == "the bytecode encoding `Scaled`, which is built by C++"));
}

#[test]
fn properties_are_in_the_order_of_mlir_tblgen() {
    let bytes = encoded(LOADED);
    let in_the_middle = [
        &[0x01][..],                                             // zone: absent
        &[0x00, 0xFB, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF], // count: -5
        &[0x01],                                                 // sealed
    ];
    assert!(has(&bytes, &in_the_middle.concat()));
    // After the owner: the two slots, a limit of 7, the side, and the two sizes.
    assert!(has(&bytes, &[0x05, 0x03, 0x05, 0x01, 0x0F, 0x05, 0x09, 0x05, 0x01]));
}

#[test]
fn a_property_may_be_optional_twice_or_be_encoded_as_its_attribute() {
    for height in ["[]", "[[]]", "[[7]]"] {
        let text = format!(r#""crate.stack"() <{{height = {height}, tally = 33 : i64}}> : () -> ()"#);
        let bytes = encoded(&text);
        // The code of an integer attribute, `i64` as the first type, and 33 with its sign.
        assert!(has(&bytes, &[0x11, 0x01, 0x85]));
        assert!(decoded(bytes).unwrap().contains(&text));
    }
}

/// The bytes with one name in place of another of the same length.
fn renamed(mut bytes: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let start = bytes.windows(old.len() + 1).position(|it| it == format!("{old}\0").as_bytes()).unwrap();
    bytes[start..start + old.len()].copy_from_slice(new.as_bytes());
    bytes
}

#[test]
fn properties_that_cpp_encodes_are_written_by_name_and_never_guessed() {
    let counted = encoded(r#""crate.count"() <{n = 3 : i64}> : () -> ()"#);
    let others = [("alien", "\"x\""), ("lists", "[3]")];
    for (name, value) in
        ["coded", "cells", "extra", "whole"].map(|it| (it, "3 : i64")).into_iter().chain(others)
    {
        let text = format!(r#""crate.{name}"() <{{n = {value}}}> {{x.a}} : ()"#);
        let bytes = encoded(&format!("{text} -> ()"));
        assert!(decoded(bytes.clone()).unwrap().contains(&text));
        // Another program's reader takes only an attribute by name.
        assert_eq!(decoded(as_foreign(renamed(bytes, name, "count"))).is_ok(), name == "whole");
        let error = decoded(renamed(counted.clone(), "count", name)).unwrap_err();
        assert!(error.contains(&format!("the properties of `crate.{name}` are encoded by C++")), "{error}");
    }
}

/// The bytes with another producer.
fn as_foreign(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[5] = b'?';
    bytes
}

#[test]
fn a_property_that_its_encoding_cannot_hold_is_kept_but_not_for_other_readers() {
    let text = r#""crate.owned"() <{n = "x" : i32}>"#;
    let bytes = encoded(&format!("{text} : () -> ()"));
    assert!(decoded(bytes.clone()).unwrap().contains(text));
    assert!(decoded(as_foreign(bytes)).unwrap_err().contains("the data ends too soon"));
}

#[test]
fn the_version_of_a_dialect_is_kept_whatever_its_bytes() {
    let mut bytes = encoded(r#""x.a"() : () -> ()"#);
    // The section of dialects starts with its length, their count, and the names of `builtin` and `x`.
    let section = bytes.iter().skip(5).position(|&byte| byte == 0).unwrap() + 6;
    assert_eq!([bytes[section], bytes[section + 2]], [0x01, 0x05]);
    let version = [0x07, 0x05, 0x00, 0xFE];
    bytes[section + 1] += 2 * version.len() as u8;
    bytes[section + 4] |= 0b10;
    bytes.splice(section + 5..section + 5, version);
    let ctx = &mut context();
    let module = bytecode::read(ctx, "t", bytes.clone()).unwrap();
    assert_eq!(written(ctx, module), bytes);
}

#[test]
fn an_empty_blob_needs_no_alignment() {
    let text = r#""x.a"() {a = dense_resource<r> : tensor<0xi8>} : () -> ()
        {-# dialect_resources: {builtin: {r: "0x01000000"}} #-}"#;
    let (mut bytes, sound) = (encoded(text), encoded(text));
    // The section's number, length and alignment, and then the blob's alignment and length.
    let section = bytes.windows(5).position(|it| it == [0x85, 0x05, 0x03, 0x03, 0x01]).unwrap();
    bytes[section + 3] = 0x01;
    assert_eq!(decoded(bytes).unwrap(), decoded(sound).unwrap());
}

#[test]
fn an_op_is_read_from_before_it_had_its_later_attributes() {
    let bytes = renamed(encoded(r#""crate.old"() <{k = 1, z = 2}> : () -> ()"#), "old", "new");
    assert!(decoded(bytes).unwrap().contains(r#""crate.new"() <{k = 1 : i64, z = 2 : i64}>"#));
    let whole = r#""crate.new"() <{a = "", k = 1 : i64, m}> : () -> ()"#;
    assert!(decoded(encoded(whole)).unwrap().contains(whole));
}

#[test]
fn a_blob_is_used_where_it_lies_unless_it_is_misaligned() {
    struct Shifted(Arc<odsgen_ir::Buffer>, usize);
    impl AsRef<[u8]> for Shifted {
        fn as_ref(&self) -> &[u8] {
            &self.0.bytes()[self.1..]
        }
    }
    let bytes = encoded(samples().find(|text| text.contains("x.weights")).unwrap());
    for shift in [0, 1] {
        let (ctx, file) =
            (&mut context(), Arc::new(odsgen_ir::Buffer::new(&[&vec![0; shift][..], &bytes].concat())));
        let module = bytecode::read(ctx, "t", Shifted(file.clone(), shift)).unwrap();
        let attr: Attr = module.body(ctx).first_op(ctx).unwrap().attr(ctx, "a").unwrap();
        let AttrKind::DenseResource { resource, .. } = attr.kind(ctx) else { panic!("no resource") };
        let blob = resource.blob().unwrap();
        assert_eq!((blob.alignment, blob.data.as_slice::<i32>()), (8, Some(&[1, 2][..])));
        assert_eq!(file.bytes().as_ptr_range().contains(&blob.data.bytes().as_ptr()), shift == 0);
    }
}

#[test]
fn regions_and_locations_nest_to_any_depth() {
    let (open, close) = ("\"x.a\"() ({".repeat(2_000), "}) : () -> ()".repeat(2_000));
    let loc = ["loc(", &"\"n\"(".repeat(2_000), "unknown", &")".repeat(2_001)].concat();
    let (ctx, bytes) = (&mut context(), encoded(&[open, close, loc].concat()));
    let module = bytecode::read(ctx, "t", bytes.clone()).unwrap();
    assert_eq!(written(ctx, module), bytes);
}

#[test]
fn an_op_that_uses_what_is_outside_it_is_not_written() {
    let ctx = &mut context();
    let module = odsgen_ir::parse(ctx, r#"%0 = "x.a"() : () -> i1  "x.b"(%0) : (i1) -> ()"#).unwrap();
    let (user, mut bytes) = (module.body(ctx).last_op(ctx).unwrap(), Vec::new());
    let error = bytecode::write(ctx, user, &mut bytes).unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), bytes.len()),
        ("`x.b` uses a value from outside what is written", 0)
    );
}

#[test]
fn the_tool_tells_bytecode_from_text_and_may_replace_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m").to_str().unwrap().to_owned();
    let text = samples().find(|text| text.contains("x.weights")).unwrap();
    fs::write(&path, text).unwrap();
    let flag = "--allow-unregistered-dialect";
    for _ in 0..2 {
        assert_eq!(run(&[flag, &path, "--emit-bytecode", "-o", &path], ""), "status 0\n");
        assert!(bytecode::is_bytecode(&fs::read(&path).unwrap()));
        assert_eq!(run(&[flag, &path], ""), run(&[flag], text));
    }
    expect![[r#"
        status 1
        error: a file of bytecode holds one module, but the input has several pieces
    "#]]
    .assert_eq(&run(&["--emit-bytecode", "--split-input-file"], "\n// -----\n"));
}
