//! The rules that hold for all ops.

use expect_test::expect;
use odsgen_ir::{Attr, Block, Builder, Context, Dominance, Loc, ModuleOp, OpState, Region, SymbolTables};

use crate::toy::{check, context};

/// The error in an op of this name with this body, where `END` is a terminator, or `valid`.
fn verdict(name: &str, body: &str) -> String {
    let text = format!("%outer = \"toy.op\"() : () -> i1\n\"{name}\"() ({{\n{body}\n}}) : () -> ()");
    let outcome = odsgen_ir::parse(&mut context(), &text.replace("END", r#""toy.end"() : () -> ()"#));
    outcome.map_or_else(|error| format!("{error}\n"), |_| "valid\n".into())
}

#[test]
fn blocks_end_with_terminators() {
    let verdicts = [
        verdict("toy.op", r#""toy.op"() : () -> ()"#),
        verdict("toy.op", "^a:"),
        verdict("toy.op", "END\nEND"),
        verdict("toy.op", r#"^a: "toy.end"()[^a] : () -> ()"#),
        verdict("toy.graph", "END\n^b: END"),
        verdict("x.unknown", "\"toy.op\"() : () -> ()\n^b: END"),
        verdict("toy.op", r#""x.unknown"() : () -> ()"#),
        verdict("x.unknown", r#""toy.op"() : () -> ()"#),
    ];
    expect![[r#"
        <string>:3:1: error: `toy.op` is last in a block that must end with a terminator
        <string>:2:1: error: `toy.op` needs a terminator in block #0 of region #0, which is empty
        <string>:3:1: error: `toy.end` ends a block, but other ops follow it
        <string>:3:5: error: `toy.end` branches to the first block of a region, which nothing may
        <string>:2:1: error: `toy.graph` has more than one block in region #0, which is a graph
        <string>:3:1: error: `toy.op` is last in a block that must end with a terminator
        valid
        valid
    "#]]
    .assert_eq(&verdicts.concat());
}

#[test]
fn definitions_dominate_uses() {
    let (define, using) = (r#"%x = "toy.op"() : () -> i1"#, r#""toy.op"(%x) : (i1) -> ()"#);
    let go = |to| format!("\"toy.end\"()[{to}] : () -> ()");
    let verdicts = [
        verdict("toy.op", &format!("{using}\n{define}\nEND")),
        verdict("toy.op", &format!("%x = \"toy.op\"() ({{ {using} END }}) : () -> i1\nEND")),
        verdict("toy.op", &format!("{}\n^a: {define} {}\n^b: {using} END", go("^a, ^b"), go("^b"))),
        verdict("toy.graph", &format!("{using}\n\"toy.graph\"() ({{ {define} }}) : () -> ()")),
        verdict("toy.isolated", "\"toy.graph\"() ({ \"toy.op\"(%outer) : (i1) -> () }) : () -> ()\nEND"),
        verdict("toy.graph", &format!("{using}\n{define}")),
        verdict("toy.op", &format!("{}\n^b: {using} END\n^a: {define} {}", go("^a"), go("^b"))),
        verdict("toy.op", &format!("END\n^dead: {using} {define} END")),
    ];
    expect![[r#"
        <string>:3:1: error: `toy.op` cannot use operand #0, which is not yet defined here
        <string>:4:6: note: it is defined here
        <string>:3:20: error: `toy.op` cannot use operand #0, which is not yet defined here
        <string>:3:6: note: it is defined here
        <string>:5:5: error: `toy.op` cannot use operand #0, which is not defined on every path that leads here
        <string>:4:10: note: it is defined here
        <string>:3:1: error: `toy.op` cannot use operand #0, which is defined in no region around it
        <string>:4:23: note: it is defined here
        <string>:3:18: error: `toy.op` cannot use operand #0, which is defined outside an op that is isolated from above
        <string>:1:10: note: it is defined here
        valid
        valid
        valid
    "#]].assert_eq(&verdicts.concat());
}

#[test]
fn each_isolated_op_gets_its_error() {
    check(
        &["module attributes {a} {}\nmodule attributes {b} {}", "module @a {}\nmodule @a {}"],
        expect![[r#"
        t.mlir:1:1: error: `builtin.module` takes only attributes with a dialect's prefix, which `a` lacks
        t.mlir:2:1: error: `builtin.module` takes only attributes with a dialect's prefix, which `b` lacks
        t.mlir:2:1: error: `builtin.module` defines the symbol `@a` again
        t.mlir:1:1: note: it is first defined here
    "#]],
    );
}

#[test]
fn nested_references_resolve_from_the_nearest_table() {
    let mut ctx = context();
    let module = odsgen_ir::parse(
        &mut ctx,
        r#"module @a { module @b {} "x.c"() {sym_name = "c"} : () -> () } "x.user"() : () -> ()"#,
    )
    .unwrap();
    let [_, _, b, c, user] = module.walk(&ctx).collect::<Vec<_>>()[..] else { panic!() };
    let mut symbols = SymbolTables::default();
    let mut resolve = |from, text| {
        let reference = Attr::parse(&mut ctx, text).unwrap();
        symbols.resolve(&ctx, from, reference)
    };
    assert_eq!(
        [resolve(user, "@a::@b"), resolve(user, "@a::@c"), resolve(c, "@b")],
        [Some(b), Some(c), Some(b)]
    );
    assert_eq!([resolve(user, "@b"), resolve(user, "@a::@c::@c"), resolve(c, "@a")], [None; 3]);
}

#[test]
fn unregistered_ops_hide_no_symbols() {
    let mut ctx = context();
    let text =
        r#"module @a {} "x.table"() ({ module @b {} "x.user"() : () -> () }) {sym_name = "t"} : () -> ()"#;
    let [_, a, _, b, user] = odsgen_ir::parse(&mut ctx, text).unwrap().walk(&ctx).collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    let references = ["@a", "@b", "@t::@b", "@c"].map(|text| Attr::parse(&mut ctx, text).unwrap());
    let found = references.map(|reference| SymbolTables::default().resolve(&ctx, user, reference));
    assert_eq!(found, [Some(a), Some(b), Some(b), None]);
}

#[test]
fn deep_ir_can_be_verified_printed_copied_and_erased() {
    let mut ctx = context();
    let mut outer = ModuleOp::new(&mut ctx, Loc::UNKNOWN);
    for _ in 0..1000 {
        let inner = std::mem::replace(&mut outer, ModuleOp::new(&mut ctx, Loc::UNKNOWN));
        outer.body(&ctx).push(&mut ctx, *inner);
    }
    outer.verify(&ctx).unwrap();
    assert_eq!(outer.display(&ctx).to_string().matches("module").count(), 1001);
    let copy = outer.clone_with(&mut ctx, &mut Default::default());
    outer.erase(&mut ctx);
    assert_eq!(copy.walk(&ctx).count(), 1001);
}

/// Whether a path leads from `from` to `to` without touching `avoided`.
fn reaches(ctx: &Context, from: Block, to: Block, avoided: Block) -> bool {
    let (mut seen, mut pending) = (vec![avoided], vec![from]);
    while let Some(block) = pending.pop() {
        if !seen.contains(&block) {
            seen.push(block);
            pending.extend(block.successors(ctx));
        }
    }
    seen[1..].contains(&to)
}

#[test]
fn dominance_agrees_with_its_definition() {
    let (mut ctx, mut rng) = (context(), fastrand::Rng::with_seed(1));
    for _ in 0..400 {
        let region = Region::new(&mut ctx);
        let blocks: Vec<_> =
            (0..rng.usize(2..14)).map(|_| Builder::new(&mut ctx).append_block(region, &[])).collect();
        for &block in &blocks {
            let mut state = OpState::named(&ctx, "toy.end", Loc::UNKNOWN);
            state.successors = (0..rng.usize(1..4)).map(|_| blocks[rng.usize(1..blocks.len())]).collect();
            Builder::at_end(&mut ctx, block).insert(state);
        }
        let mut dominance = Dominance::default();
        for (&one, &other) in blocks.iter().flat_map(|one| blocks.iter().map(move |other| (one, other))) {
            assert_eq!(dominance.block_dominates(&ctx, one, other), !reaches(&ctx, blocks[0], other, one));
        }
    }
}

#[test]
fn an_op_that_verified_vouches_only_for_what_its_types_decide() {
    let after_a_valid_one = |op: &str| {
        let start = r#"^a(%given: i1): %made = "toy.op"() : () -> i1 "toy.fed"(%made) : (i1) -> i1"#;
        verdict("toy.op", &format!("{start}\n{op}\nEND"))
    };
    assert_eq!(after_a_valid_one(r#""toy.fed"(%made) : (i1) -> i1"#), "valid\n");
    assert!(after_a_valid_one(r#""toy.fed"(%given) : (i1) -> i1"#).contains("an op makes its input"));
    assert!(after_a_valid_one(r#""toy.fed"(%made) : (i1) -> i8"#).contains("the types that it takes"));
    assert!(
        after_a_valid_one(r#""toy.fed"(%made, %made) : (i1, i1) -> ()"#).contains("the types that it takes")
    );
}
