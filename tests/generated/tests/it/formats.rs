//! Assembly formats of ops at run time.

use expect_test::expect;
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

mod f {
    odsgen_macros::include_ops!("formats.td", hooks = "optional");
}

impl CustomDirective for f::hooks::Range {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let low: i64 = p.parse_int()?;
        p.expect(args[2].text)?;
        let high: i64 = p.parse_int()?;
        args[0].set(p.ctx, low);
        args[1].set(p.ctx, high);
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let [low, high] = [0, 1].map(|index| args[index].get::<i64>(p.ctx).unwrap());
        write!(p, "{low} {} {high}", args[2].text);
    }
}

/// Written as the second value of the range, so it needs the first.
impl CustomDirective for f::hooks::Step {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        p.expect("then")?;
        let step = p.parse_int::<i64>()? - args[1].get::<i64>(p.ctx).unwrap();
        args[0].set(p.ctx, step);
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let second: i64 = args.iter().filter_map(|arg| arg.get::<i64>(p.ctx)).sum();
        write!(p, "then {second}");
    }
}

const VALUES: &str = "%0:4 = f.source : i32, i1, !f.box<i8>, vector<2xi32>";

/// The ops of `text`, printed again, or the error. They may use the results of [`VALUES`].
fn reprint(text: &str, options: PrintOptions) -> String {
    let mut ctx = Context::new();
    f::register(&mut ctx);
    let module = match odsgen_ir::parse(&mut ctx, &format!("{VALUES}\n{text}")) {
        Ok(module) => module,
        Err(error) => return error.message().to_owned(),
    };
    let printed = module.display_with(&ctx, options).to_string();
    let body = printed.lines().filter_map(|line| line.strip_prefix("  ")).skip(1);
    body.collect::<Vec<_>>().join("\n")
}

/// Checks that `text` prints as it is, also after a pass through the generic form.
#[track_caller]
fn round_trips(lines: &[&str]) {
    let text = lines.join("\n");
    assert_eq!(reprint(&text, PrintOptions::default()), text);
    assert_eq!(reprint(&reprint(&text, PrintOptions::GENERIC), PrintOptions::default()), text);
}

#[test]
fn literals_are_spaced_as_in_mlir() {
    round_trips(&["f.spaces a() : []b <> -> * ..., c"]);
}

#[test]
fn operands_and_signatures() {
    round_trips(&[
        "f.call @g() : () -> ()",
        "%1 = f.call @g(%0#0, %0#1) {z} : (i32, i1) -> ((i1) -> i1)",
        "%2:2 = f.call @g(%0#0) : (i32) -> (i1, i8)",
        "f.pairs[%0#0] [%0#0]",
        "f.nested (%0#0, %0#1), (), (%0#0) : (i32, i1), (), (i32)",
        "f.sized %0#0, %0#1 {operandSegmentSizes = array<i32: 1, 1>} : i32, i1",
    ]);
}

#[test]
fn attributes_and_types_have_short_forms() {
    round_trips(&[
        "f.attrs @a 1 fast [1, 2] <3> #f.level<4>",
        "f.attrs @\"a b\" -1 \"very slow\" [] <3> #f.level<4> {a, width = 8 : i64, z}",
        "%1 = f.boxes %0#2 : <i8> -> !f.box<f32>",
    ]);
    let long = "f.attrs @a 1 \"fast\" [1] #f.level<3> #f.level<4> {width = 4}";
    assert_eq!(reprint(long, PrintOptions::default()), "f.attrs @a 1 fast [1] <3> #f.level<4>");
}

#[test]
fn groups_and_clauses() {
    round_trips(&[
        "f.groups cold plain",
        "f.groups hot mask %0#1 width 8",
        "f.clauses",
        "f.clauses if(%0#1) nowait of %0#0, %0#1 : i32, i1",
    ]);
    expect![[
        r#""f.clauses"(%0#1, %0#0) <{nowait, operandSegmentSizes = array<i32: 1, 1>}> : (i1, i32) -> ()"#
    ]]
    .assert_eq(&reprint("f.clauses of %0#0 : i32 nowait if(%0#1)", PrintOptions::GENERIC));
}

#[test]
fn properties() {
    round_trips(&[
        "f.props 3 ",
        "f.props 3 tag 2 <{note = \"n\"}> {z}",
        "f.unnamed",
        "f.unnamed {tag = 2 : i32}",
    ]);
}

#[test]
fn types_are_deduced() {
    let text = "%1 = f.constant 1 : i8\n%2 = f.chain %0#3, %0#0 : vector<2xi32>\n%3:2 = f.split %0#3 : vector<2xi32>";
    round_trips(&[text]);
    expect![[r#"
        %1 = "f.constant"() <{value = 1 : i8}> : () -> i8
        %2 = "f.chain"(%0#0, %0#3) : (i32, vector<2xi32>) -> i32
        %3:2 = "f.split"(%0#3) : (vector<2xi32>) -> (i32, i32)"#]]
    .assert_eq(&reprint(text, PrintOptions::GENERIC));
}

#[test]
fn implicit_terminators_are_left_out() {
    round_trips(&["f.if {\n}", "f.if {\n  f.yield %0#0 : i32\n} else {\n} cases {\n}, {\n} attributes {z}"]);
    expect![[r#"
        "f.if"() ({
          "f.yield"() : () -> ()
        }, {
        }) : () -> ()"#]]
    .assert_eq(&reprint("f.if {}", PrintOptions::GENERIC));
}

#[test]
fn an_empty_tail_leaves_the_next_op_alone() {
    round_trips(&[
        "f.trailing : ",
        "%1:2 = f.source : i1, i1",
        "f.trailing : %0#0, %0#0",
        "f.note \"n\"",
        "f.note",
        "\"f.unwritten\"() <{size = 1 : i64}> : () -> ()",
    ]);
    let jumps = reprint("f.graph {\nf.jump ^a, ^b\n^a:\nf.jump\n^b:\nf.yield\n}", PrintOptions::default());
    expect![[r#"
        f.graph {
          f.jump ^bb1, ^bb2
        ^bb1:  // pred: ^bb0
          f.jump 
        ^bb2:  // pred: ^bb0
          f.yield
        }"#]]
    .assert_eq(&jumps);
}

#[test]
fn commas_go_to_the_element_that_they_belong_to() {
    round_trips(&[
        "f.commas %0#0, %0#0, b 2",
        "f.commas %0#0, a 1, b 2",
        "%1 = f.counted(%0#0, %0#1) : i32, i1, f32",
        "%2 = f.counted() : , f32",
    ]);
}

#[test]
fn custom_directives() {
    round_trips(&[
        "f.range 1 to 9",
        "f.range 1 to 9 then 3",
        "f.slice [%0#0, -4, %0#0] 4x?x8",
        "f.slice [] []",
    ]);
    expect![[r#""f.range"() <{high = 9 : i64, low = 1 : i64, step = 2 : i64}> : () -> ()"#]]
        .assert_eq(&reprint("f.range 1 to 9 then 3", PrintOptions::GENERIC));
}

#[test]
fn an_op_is_generic_if_its_unwritten_type_cannot_be_built() {
    round_trips(&["%1 = \"f.unbuilt\"() : () -> !f.handwritten<i1>"]);
}

#[test]
fn bad_text_is_refused() {
    let texts = [
        "f.call @g(%0#0) : () -> ()",
        "f.call @g() : i32",
        "f.nested (%0#0) : (i32, i32)",
        "f.sized %0#0 : i32",
        "f.pairs[%0#0, %0#0, %0#0] [%0#0]",
        "f.attrs @a 1 slow [] <3> #f.level<4>",
        "f.groups plain",
        "f.clauses nowait nowait",
        "f.props 3 <{size = 4}>",
        "f.chain %0#0, %0#0 : i32",
        "f.split %0#3 : vector<99999999999xi32>",
        "f.range 1 to 9 then x",
        "f.slice [x] 4",
        "f.unwritten 1",
    ];
    let errors = texts.map(|text| format!("{text}\n    {}\n", reprint(text, PrintOptions::default())));
    expect![[r#"
        f.call @g(%0#0) : () -> ()
            `f.call` needs a type for each operand, but has 0 for 1
        f.call @g() : i32
            expected a function type
        f.nested (%0#0) : (i32, i32)
            `f.nested` needs a type for each operand, but has 2 for 1 in `lists`
        f.sized %0#0 : i32
            `f.sized` cannot divide its operands, of which it has 1, among its groups
        f.pairs[%0#0, %0#0, %0#0] [%0#0]
            `f.pairs` needs 3 for `values`, but is given 1
        f.attrs @a 1 slow [] <3> #f.level<4>
            `slow` is not a case of `Mode`, which has `fast`, `very slow`
        f.groups plain
            expected `cold`, found `plain`
        f.clauses nowait nowait
            the clause `nowait` is given twice
        f.props 3 <{size = 4}>
            `f.props` takes no property `size` here
        f.chain %0#0, %0#0 : i32
            `f.chain` cannot deduce the type of `scalar` from what is given
        f.split %0#3 : vector<99999999999xi32>
            `f.split` cannot deduce the type of `elements` from what is given
        f.range 1 to 9 then x
            expected an integer, found `x`
        f.slice [x] 4
            expected a value or an integer, found `x`
        f.unwritten 1
            the syntax of `f.unwritten` needs the hook `CustomDirective` for `Unwritten`: provide that, or use the generic form
    "#]].assert_eq(&errors.concat());
}
