//! Files that are cut, damaged or too new are refused with their offset.

use expect_test::expect;
use odsgen_ir::{Attr, AttrKind, Context, Loc, LocKind, ModuleOp, Type, bytecode};
use odsgen_test_support::fuzz;

use super::{LOADED, context, decoded, encoded, samples, shown, written};

#[test]
fn every_cut_is_refused() {
    let bytes = encoded(samples().last().unwrap());
    for length in 0..bytes.len() {
        let error = bytecode::read(&mut Context::new(), "t", bytes[..length].to_vec()).err().unwrap();
        assert!(error.message().starts_with("cannot read `t` at byte "), "{error}");
    }
}

#[test]
fn a_newer_version_is_named() {
    expect![[r#"
        error: cannot read `t.mlirbc` at byte 4: its version is 7, and the latest that is known is 6
        note: MLIR's tools write that one with `--emit-bytecode-version=6`"#]]
    .assert_eq(&decoded(b"ML\xEFR\x0Fnew\0".to_vec()).unwrap_err());
}

#[test]
fn what_takes_a_definition_names_its_dialect() {
    let error = |text| {
        let ctx = &mut Context::new();
        ctx.allow_unregistered(true);
        let error = bytecode::read(ctx, "t", encoded(text)).err().unwrap().to_string();
        error.split_once(": ").unwrap().1.split_once(": ").unwrap().1.to_owned()
    };
    expect![[r#"
        the dialect `crate` encodes this type in a way that is not known here
        note: `crate` is not registered"#]]
    .assert_eq(&error(LOADED));
    expect![[r#"
        the properties of `arith.constant` cannot be read without its definition
        note: the dialect `arith` is not registered"#]]
    .assert_eq(&error("arith.constant 1 : i8"));
}

#[test]
fn attributes_are_limited_in_depth_and_in_length() {
    let error = |levels, width| {
        let ctx = &mut context();
        let attr =
            (0..levels).fold(Attr::from_type(ctx, Type::I1), |it, _| Attr::array(ctx, &vec![it; width]));
        let module = ModuleOp::new(ctx, Default::default());
        module.set_attr(ctx, "x.a", attr);
        decoded(written(ctx, module)).unwrap_err()
    };
    assert!(error(600, 1).ends_with("this is nested deeper than the limit of 512 levels"));
    assert!(error(64, 2).ends_with("this expands to more than the limit of 1 GiB of text"));
}

#[test]
fn fused_locations_inside_each_other_are_limited() {
    let ctx = &mut context();
    let points: Vec<_> = (1..9_000).map(|line| Loc::file(ctx, "a", line, 1)).collect();
    let locs = vec![Loc::fused(ctx, &points, None); points.len()].into();
    let nested = Attr::get(ctx, AttrKind::Loc(LocKind::Fused { locs, metadata: None }));
    let module = ModuleOp::new(ctx, nested.as_loc(ctx).unwrap());
    assert!(decoded(written(ctx, module)).unwrap_err().ends_with("inside each other have too many parts"));
}

#[test]
fn mutated_bytecode_is_refused_or_read_back() {
    let files: Vec<_> = samples().chain([LOADED]).map(encoded).collect();
    fuzz::run_binary(&files, 2_000, |bytes| {
        let ctx = &mut context();
        let Ok(module) = bytecode::read(ctx, "t", bytes.to_vec()) else { return false };
        let again = decoded(written(ctx, module)).unwrap_or_else(|error| panic!("{error}"));
        assert!(again == shown(ctx, module), "it is written as other IR");
        let text = module.display(ctx).to_string();
        odsgen_ir::parse(&mut context(), &text).unwrap_or_else(|error| panic!("{}", error.message()));
        true
    });
}
