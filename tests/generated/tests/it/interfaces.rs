//! Interfaces at run time: the dialect's own, and the core ones with their checks.

use expect_test::{Expect, expect};

use odsgen_ir::prelude::*;

use self::i::*;

mod i {

    odsgen_macros::include_ops!("interfaces.td");
}

/// The same dialect with one interface of one op implemented, and nothing else.
mod optional {
    use odsgen_ir::prelude::*;

    odsgen_macros::include_ops!("interfaces.td", hooks = "optional");

    impl CastLike for WidenOp {
        fn are_cast_compatible(_: &Context, _: &[Type], _: &[Type]) -> bool {
            false
        }
    }
}

impl Labelled for TagAttr {
    fn label(self, _: &Context) -> String {
        "a tag".to_owned()
    }
}

impl Cost for MulOp {
    fn cycles(self, _: &Context) -> u32 {
        3
    }

    fn is_exact(self, _: &Context) -> bool {
        false
    }
}

impl Speculatable for DivOp {
    fn speculatability(self, ctx: &Context) -> Speculatability {
        if self.traps(ctx) { Speculatability::No } else { Speculatability::Yes }
    }
}

impl MemoryEffects for DivOp {
    fn memory_effects(self, ctx: &Context, effect: &mut dyn FnMut(Effect)) {
        if self.traps(ctx) {
            effect(Effect::new(EffectKind::Write).resource("Flags"));
        }
    }
}

impl CustomSyntax for FuncOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        function::parse(p, state)
    }

    fn print(self, p: &mut OpPrinter) {
        function::print(*self, p);
    }
}

impl CallLike for CallOp {
    fn call_target(self, ctx: &Context) -> CallTarget {
        CallTarget::Symbol(Attr::symbol_ref(ctx, self.callee(ctx)))
    }

    fn arg_operands(self, ctx: &Context) -> &[Value] {
        self.arg_operands(ctx)
    }
}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(self, ctx: &Context, symbols: &mut SymbolTables) -> Result<()> {
        let callee = self.cast::<DynCallLike>(ctx).and_then(|call| call.resolve(ctx, symbols));
        callee.map(drop).ok_or_else(|| self.error(ctx, "no such function"))
    }
}

impl BranchLike for JumpOp {
    fn successor_operands(self, ctx: &Context, _: usize) -> &[Value] {
        self.values(ctx)
    }
}

impl RegionBranch for RepeatOp {
    fn successor_regions(
        self,
        ctx: &Context,
        from: BranchPoint,
        to: &mut dyn FnMut(Option<Region>, &[Value]),
    ) {
        to(Some(self.body(ctx)), self.body(ctx).arguments(ctx));
        if from != BranchPoint::Entry {
            to(None, self.finals(ctx));
        }
    }

    fn entry_operands(self, ctx: &Context, _: Option<Region>) -> &[Value] {
        self.inits(ctx)
    }
}

impl CastLike for WidenOp {
    fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        inputs[0].bit_width(ctx) < outputs[0].bit_width(ctx)
    }
}

/// The verified module.
fn read(register: fn(&mut Context), text: &str) -> (Context, Result<Op>) {
    let mut ctx = Context::new();
    register(&mut ctx);
    let module = odsgen_ir::parse(&mut ctx, text).map(Op::from);
    (ctx, module)
}

fn ops(text: &str) -> (Context, Vec<Op>) {
    let (ctx, module) = read(i::register, text);
    let ops = module.unwrap().region(&ctx, 0).ops(&ctx).collect();
    (ctx, ops)
}

/// Reads each line on its own, in a function with some arguments.
#[track_caller]
fn verdicts(lines: &str, expected: Expect) {
    let verdict = |line: &str| {
        let head = "i.func @f(%a: i8, %b: i32, %n: index, %t: tensor<2xi8>, %m: memref<2xi8>)";
        let (_, module) = read(i::register, &format!("{head} {{ {line} \"i.yield\"() : () -> () }}"));
        module.map_or_else(|error| format!("{}\n", error.message()), |_| "ok\n".to_owned())
    };
    expected.assert_eq(&lines.trim().lines().map(verdict).collect::<String>());
}

#[test]
fn methods_come_from_accessors_definitions_hooks_and_defaults() {
    let (ctx, ops) = &ops(r#"
        "i.timed"() <{cycles = 7 : i32}> : () -> ()
        "i.nop"() : () -> ()
        "i.mul"() : () -> ()
        "i.peek"() : () -> ()"#);
    let answers =
        |op: &Op| op.cast::<DynCost>(ctx).map(|it| (it.cycles(ctx), it.is_free(ctx), it.is_exact(ctx)));
    let all: Vec<_> = ops.iter().map(answers).collect();
    assert_eq!(all, [Some((7, false, true)), Some((0, true, true)), Some((3, false, false)), None]);
    let cost = ops[0].cast::<DynCost>(ctx).unwrap();
    assert_eq!((cost.unit(ctx), cost.twice(ctx), cost.name(ctx)), ("cycle", 14, "i.timed"));
    assert_eq!(ops[2].cast::<MulOp>(ctx).unwrap().twice(ctx), 6);
}

#[test]
fn a_derived_interface_reaches_its_base() {
    let (mut ctx, ops) = ops(r#"
        %x:3 = "i.make"() : () -> (i8, i8, i8)
        "i.timed"(%x#0, %x#1, %x#2) <{cycles = 7 : i32}> : (i8, i8, i8) -> ()
        "i.nop"() : () -> ()"#);
    let pipelined = ops[1].cast::<DynPipelined>(&ctx).unwrap();
    assert_eq!((pipelined.cycles(&ctx), pipelined.cycles_for(&ctx, 4)), (7, 10));
    assert_eq!(pipelined.operand_positions(&ctx, pipelined.stages(&ctx, &[1, 3])), Some(1..3));
    pipelined.mark(&mut ctx);
    assert_eq!(ops[1].attr(&ctx, "marked"), Some(Attr::bool(true)));
    assert!(ops[1].implements(&ctx, "::i::Cost") && !ops[1].implements(&ctx, "ost"));
    assert!(!ops[2].is::<DynPipelined>(&ctx));
}

#[test]
fn types_and_attributes_have_interfaces() {
    let (ctx, _) = &ops("");
    assert_eq!(BlobType::get(ctx, 12).cast::<DynHasSize>(ctx).unwrap().bytes(ctx), 12);
    assert_eq!(TagAttr::get(ctx).cast::<DynLabelled>(ctx).unwrap().label(ctx), "a tag");
    assert!(!Type::I8.is::<DynHasSize>(ctx));
}

#[test]
fn optional_hooks_are_used_where_they_exist() {
    let (ctx, module) = &read(optional::register, r#""i.mul"() : () -> ()  "i.div"() : () -> ()"#);
    let ops: Vec<_> = module.as_ref().unwrap().region(ctx, 0).ops(ctx).collect();
    assert!(ops[0].implements(ctx, "Pipelined") && !ops[0].is::<optional::DynPipelined>(ctx));
    assert_eq!(ops[1].effects(ctx), None);
    let widen = r#"%a = "i.make"() : () -> i8  "i.widen"(%a) : (i8) -> i32"#;
    assert!(read(optional::register, widen).1.unwrap_err().message().contains("cannot cast"));
}

#[test]
fn effects() {
    let (ctx, ops) = &ops(r#"
        %m = "i.make"() : () -> memref<i8>
        "i.alloc"() : () -> memref<i8>
        "i.copy"(%m, %m, %m) : (memref<i8>, memref<i8>, memref<i8>) -> ()
        "i.peek"() : () -> ()
        "i.mul"() : () -> ()
        "i.div"() : () -> ()
        "i.div"() <{traps}> : () -> ()
        "i.scope"() ({ "i.nop"() : () -> () }) : () -> ()
        "i.scope"() ({ "i.peek"() : () -> ()  "i.div"() <{traps}> : () -> () }) : () -> ()
        "i.scope"() ({ "i.mul"() : () -> () }) : () -> ()"#);
    let effect = |it: &Effect| {
        let (target, full) =
            (if it.target.is_some() { " value" } else { "" }, if it.is_full { " full" } else { "" });
        format!("{:?}{target} in {} at {}{full}", it.kind, it.resource, it.stage)
    };
    let describe = |op: &Op| {
        let effects = op.effects(ctx).map(|all| all.iter().map(effect).collect::<Vec<_>>());
        format!("{} pure={} dead={} {effects:?}\n", op.name(ctx), op.is_pure(ctx), op.is_trivially_dead(ctx))
    };
    expect![[r#"
        i.make pure=true dead=false Some([])
        i.alloc pure=false dead=true Some(["Allocate value in AutomaticAllocationScopeResource at 0"])
        i.copy pure=false dead=false Some(["Read value in DefaultResource at 0", "Read value in DefaultResource at 0", "Write value in DefaultResource at 1 full"])
        i.peek pure=false dead=true Some(["Read in DefaultResource at 0"])
        i.mul pure=false dead=false None
        i.div pure=true dead=true Some([])
        i.div pure=false dead=false Some(["Write in Flags at 0"])
        i.scope pure=true dead=true Some([])
        i.scope pure=false dead=false Some(["Read in DefaultResource at 0", "Write in Flags at 0"])
        i.scope pure=false dead=false None
    "#]].assert_eq(&ops.iter().map(describe).collect::<String>());
}

#[test]
fn interfaces_verify_their_ops() {
    verdicts(
        r#"
        "i.timed"() <{cycles = 101 : i32}> : () -> ()
        %x = "i.make"() : () -> !i.blob<1>  "i.keep"(%x) : (!i.blob<1>) -> ()
        "i.keep"(%a) : (i8) -> ()
        "i.call"() <{callee = @f}> : () -> ()
        "i.call"() <{callee = @g}> : () -> ()
        "i.widen"(%a) : (i8) -> i32
        "i.widen"(%b) : (i32) -> i8
        "i.fill"(%a, %t, %m) : (i8, tensor<2xi8>, memref<2xi8>) -> tensor<2xi8>
        "i.fill"(%a, %a) : (i8, i8) -> ()
        "i.fill"(%a, %t) : (i8, tensor<2xi8>) -> ()
        "i.fill"(%a, %t) : (i8, tensor<2xi8>) -> tensor<?xi8>"#,
        expect![[r#"
            `i.timed` too slow
            ok
            `i.keep` needs operand `value` to be type implementing HasSize, but it is `i8`
            ok
            `i.call` no such function
            ok
            `i.widen` cannot cast `i32` to `i8`
            ok
            `i.fill` needs destination #0 to be a tensor or a memref, but it is `i8`
            `i.fill` has 1 destination tensor(s), but 0 tensor result(s)
            `i.fill` needs result #0 to have the type of its destination, `tensor<2xi8>`
        "#]],
    );
}

#[test]
fn control_flow_passes_the_right_types() {
    verdicts(
        r#"
        "i.jump"(%a)[^next] <{branch_weights = array<i32: 1>}> : (i8) -> () ^next(%x: i8):
        "i.jump"()[^next] : () -> () ^next(%x: i8):
        "i.jump"(%b)[^next] : (i32) -> () ^next(%x: i8):
        "i.jump"()[^next] <{branch_weights = array<i32: 0>}> : () -> () ^next:
        "i.jump"()[^next] <{branch_weights = array<i32: 1, 2>}> : () -> () ^next:
        "i.repeat"(%a) ({ ^body(%x: i8): "i.yield"(%x) : (i8) -> () }) : (i8) -> i8
        "i.repeat"(%b) ({ ^body(%x: i8): "i.yield"(%x) : (i8) -> () }) : (i32) -> i8
        "i.repeat"(%a) ({ ^body(%x: i8): "i.yield"() : () -> () }) : (i8) -> i8
        "i.repeat"(%a) ({ ^body(%x: i8): "i.yield"(%x) : (i8) -> () }) : (i8) -> i32
        "i.loop"(%a) ({ ^body(%x: i8): "i.yield"() : () -> () }) : (i8) -> ()
        "i.loop"(%b) ({ ^body(%x: i8): "i.yield"() : () -> () }) : (i32) -> ()"#,
        expect![[r#"
            ok
            `i.jump` needs the operands for successor #0 (0) to be as many as its arguments (1)
            `i.jump` has `i32` as #0 of the operands for successor #0, but `i8` as #0 of its arguments
            `i.jump` needs a weight other than zero for some successor
            `i.jump` has 2 weight(s) for 1 successor(s)
            ok
            `i.repeat` has `i32` as #0 of the operands passed on entry, but `i8` as #0 of the arguments of region #0
            `i.repeat` needs the values from region #0 (0) to be as many as the arguments of region #0 (1)
            `i.repeat` has `i8` as #0 of the values from region #0, but `i32` as #0 of the results
            ok
            `i.loop` has `i32` as #0 of the initial values, but `i8` as #0 of the loop-carried arguments
        "#]],
    );
}

#[test]
fn slices_have_whole_lists() {
    let slice = |offsets: &str| {
        let rest = "static_sizes = array<i64: 1, 1>, static_strides = array<i64: 1, -1>";
        let groups = "operandSegmentSizes = array<i32: 1, 0, 0>";
        format!(
            "\"i.slice\"(%n) <{{static_offsets = array<i64: {offsets}>, {rest}, {groups}}}> : (index) -> ()\n"
        )
    };
    let offsets =
        [format!("0, {}", i64::MIN), i64::MIN.to_string(), "0, 0".to_owned(), format!("-1, {}", i64::MIN)];
    verdicts(
        &offsets.map(|it| slice(&it)).concat(),
        expect![[r#"
        ok
        `i.slice` needs the number of offsets to be 2, but it is 1
        `i.slice` leaves 0 of the offsets dynamic, but has 1 operand(s) for them
        `i.slice` cannot have negative offsets, but has -1
    "#]],
    );
}

#[test]
fn functions_share_a_syntax_and_its_checks() {
    let outcome = |text: &str| match read(i::register, text) {
        (ctx, Ok(module)) => format!(
            "{}\n",
            module
                .display(&ctx)
                .to_string()
                .lines()
                .skip(1)
                .take_while(|line| *line != "}")
                .map(str::trim)
                .collect::<Vec<_>>()
                .join(" ")
        ),
        (_, Err(error)) => format!("error: {}\n", error.message()),
    };
    let texts = r#"
        i.func private @f(i32 {a.b}, i8 loc("x")) -> (() -> i32) attributes {x}
        i.func nested @f(%a: i32 {}) -> (i32 {a.b}, i8)
        i.func public @f(%a: i32 {a.b = 1}) -> () { "i.yield"() : () -> () }
        i.func @f(i32) { ^entry(%a: i32): "i.yield"() : () -> () }
        i.func @f(i32) { ^entry(%a: i8): "i.yield"() : () -> () }
        i.func @f(i32) { "i.yield"() : () -> () }
        i.func @f() {}
        i.func @f()
        i.func private @f(i32, %b: i32)
        i.func private @f(i32 {bare})
        i.func private @f() attributes {sym_name = "g"}
        i.func private @f(i32) attributes {arg_attrs = []}"#;
    expect![[r#"
        i.func private @f(i32 {a.b}, i8) -> (() -> i32) attributes {x}
        i.func nested @f(i32) -> (i32 {a.b}, i8)
        i.func public @f(%arg0: i32 {a.b = 1 : i64}) { "i.yield"() : () -> () }
        i.func @f(%arg0: i32) { "i.yield"() : () -> () }
        error: `i.func` has `i8` as argument #0 of its entry block, but `i32` in its signature
        error: `i.func` has 0 argument(s) in its entry block, but 1 in its signature
        error: a function's body cannot be empty; a declaration has no braces
        error: `i.func` is only declared, so it cannot be public: write `private`, or give it a body
        error: either all arguments have names, or none has
        error: `i.func` needs a dialect's prefix on the attribute `bare` of argument #0
        error: `sym_name` comes from the signature, so it cannot be listed here
        error: `i.func` has 0 entries in `arg_attrs` for 1 argument(s)
    "#]]
    .assert_eq(&texts.trim().lines().map(outcome).collect::<String>());
}
