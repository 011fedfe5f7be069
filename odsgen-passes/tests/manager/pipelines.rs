use expect_test::expect;
use odsgen_passes::{Layout, Selection, Step};

use super::*;

#[test]
fn options_have_their_declared_types_and_defaults() {
    let tag = Tag::default();
    assert_eq!((&*tag.label, tag.max_depth, tag.type_, tag.ratio), ("seen", u32::MAX, false, 0.25));
    assert_eq!((tag.width, tag.sizes, tag.speed), (None::<u32>, Vec::<i64>::new(), Speed::Slow));
}

#[test]
fn a_pipeline_reads_what_it_prints() {
    let text = " builtin.module( func.func(tag {label='a, b}' loud sizes={1,-2} sizes=0x10 width=3\n\
                speed=very-fast}, cse), any() ) ";
    let printed = pipeline(text).unwrap().to_string();
    expect![[r#"builtin.module(func.func(tag{label="a, b}" max-depth=4294967295 loud=true ratio=0.25 width=3 sizes=1,-2,16 speed=very-fast},cse),any())"#]].assert_eq(&printed);
    assert_eq!(pipeline(&printed).unwrap().to_string(), printed);
}

#[test]
fn the_inliner_runs_any_pass_of_the_registry() {
    for option in ["default-pipeline=cse,tag{label=mine}", "op-pipelines=func.func(tag{label=mine})"] {
        let (module, mut ctx) = read(FUNCTIONS);
        assert!(manager(&format!("any(inline{{{option}}})")).run(module, &mut ctx).is_ok());
        assert_eq!(module.walk(&ctx).filter(|op| op.attr(&ctx, "mine").is_some()).count(), 1);
    }
    let mistakes = ["any(inline{default-pipeline='cse,tagg'})", "any(inline{op-pipelines=func.func(tagg)})"];
    expect![[r#"
        p:1:34: error: there is no pass `tagg`
        note: did you mean `tag`?
        p:1:35: error: there is no pass `tagg`
        note: did you mean `tag`?
    "#]]
    .assert_eq(&mistakes.map(|text| pipeline(text).err().unwrap().to_string() + "\n").concat());
}

#[test]
fn mistakes_are_located_and_get_a_suggestion() {
    let deep = "any(".repeat(10_000);
    let mistakes = [
        "cse",
        "builtin.module(canonicalise)",
        "builtin.module(func.fun(cse))",
        "builtin.module(arith.addi(cse))",
        "builtin.module(cse(x))",
        "builtin.module(cse cse)",
        "builtin.module(cse,)",
        "builtin.module(func.func(cse)",
        "builtin.module(cse))",
        "builtin.module(tag)",
        "builtin.module(count-blocks)",
        "any(cse{x=1})",
        "any(tag{lable=a})",
        "any(tag{\n  max-depth=-1})",
        "any(tag{speed=slo})",
        "any(tag{sizes=1,é})",
        "any(tag{ratio=1,loud=true})",
        "any(tag{label='a})",
        &deep,
    ];
    let errors = mistakes.map(|text| pipeline(text).err().unwrap().to_string() + "\n");
    expect![[r#"
        p:1:1: error: a pipeline starts with the op that it runs on
        note: did you mean `builtin.module(cse)`?
        p:1:16: error: there is no pass `canonicalise`
        note: did you mean `canonicalize`?
        p:1:16: error: `func.fun` is no registered op
        note: did you mean `func.func`?
        p:1:16: error: a pipeline cannot run on `arith.addi`
        note: it needs an op that is isolated from above, such as a function or a module
        p:1:16: error: `cse` is no registered op
        note: commas part passes, and options stand in braces: `first{key=value},second`
        p:1:20: error: expected `,` or `)`
        note: commas part passes, and options stand in braces: `first{key=value},second`
        p:1:20: error: expected the name of a pass or of an op
        p:1:15: error: this `(` is never closed
        p:1:20: error: the pipeline has ended before this
        p:1:16: error: `tag` runs on `func.func`, not on `builtin.module`
        note: did you mean `func.func(tag)`?
        p:1:16: error: `count-blocks` runs on ops with `FunctionOpInterface`, not on `builtin.module`
        note: did you mean `any(count-blocks)`?
        p:1:9: error: `cse` has no option `x`
        note: it has no options
        p:1:9: error: `tag` has no option `lable`
        note: did you mean `label`?
        note: it has `label`, `max-depth`, `loud`, `ratio`, `width`, `sizes`, `speed`
        p:2:13: error: expected an integer from 0 to 4294967295, not `-1`
        p:1:15: error: expected one of `slow`, `very-fast`, not `slo`
        note: did you mean `slow`?
        p:1:17: error: expected an integer from -9223372036854775808 to 9223372036854775807, not `é`
        p:1:15: error: expected a number, not `1,loud=true`
        note: options are parted by spaces, not by commas
        p:1:8: error: this `{` is never closed
        p:1:1029: error: pipelines nest at most 256 deep
    "#]]
    .assert_eq(&errors.concat());
}

#[test]
fn passes_nest_by_themselves_and_count() {
    let (module, mut ctx) = read(FUNCTIONS);
    let loud = Tag { type_: true, ..Tag::default() };
    let mut manager = PassManager::new(Pipeline::new().pass(loud).pass(Tag::PASS).pass(CountBlocks::PASS));
    let remarks = manager.run(module, &mut ctx).unwrap();
    assert_eq!(module.display(&ctx).to_string().matches("{seen}").count(), 2);
    let reports = [Layout::Tree, Layout::List].map(|layout| manager.statistics_report(layout));
    expect![[r#"
        <string>:1:1: remark: `func.func` is tagged slowly
        <string>:7:1: remark: `func.func` is tagged slowly
        ===-------------------------------------------------------------------------===
                                 ... Pass statistics report ...
        ===-------------------------------------------------------------------------===
        'func.func' Pipeline
          Tag
            (S) 2 num-tagged - Functions that were tagged
          Tag
            (S) 2 num-tagged - Functions that were tagged
        'any' Pipeline
          CountBlocks
            (S) 1 num-blocks - Blocks

        ===-------------------------------------------------------------------------===
                                 ... Pass statistics report ...
        ===-------------------------------------------------------------------------===
          CountBlocks
            (S) 1 num-blocks - Blocks
          Tag
            (S) 4 num-tagged - Functions that were tagged

    "#]]
    .assert_eq(&format!("{remarks}\n{}", reports.concat()));
}

#[test]
fn a_constant_runs_on_each_op_of_its_kind() {
    let (module, mut ctx) = read(FUNCTIONS);
    (Tag::PASS.run)(module, &mut ctx).unwrap();
    assert_eq!(module.display(&ctx).to_string().matches("{seen}").count(), 3);
}

#[test]
fn dumps_show_only_what_has_changed() {
    let ((module, mut ctx), mut out) = (read(FUNCTIONS), Vec::new());
    let mut manager = manager("builtin.module(func.func(cse,canonicalize))");
    (manager.dumps.after, manager.dumps.only_after_change) = (Selection::All, true);
    manager.run_with_dumps_to(module, &mut ctx, &mut out).unwrap();
    expect![[r#"
        // -----// IR Dump After CSE (cse) //----- //
        func.func @f(%arg0: i32) -> i32 {
          %0 = arith.addi %arg0, %arg0 : i32
          %1 = arith.muli %0, %0 : i32
          return %1 : i32
        }

    "#]]
    .assert_eq(&String::from_utf8(out).unwrap());
}

#[test]
fn an_emitted_error_fails_its_pass_and_every_function_is_heard() {
    let (module, mut ctx) = read(FUNCTIONS);
    let complain = Step::from_fn("complain", "", |op, ctx| {
        op.warn(ctx, "is odd");
        ctx.emit(op.error(ctx, "is wrong"));
        Ok(())
    });
    let never = Step::from_fn("never", "", |_, _| panic!("an earlier pass has failed"));
    let pipeline = Pipeline::new().nest(Pipeline::on("func.func").pass(complain)).pass(never);
    expect![[r#"
        <string>:1:1: warning: `func.func` is odd
        <string>:1:1: error: `func.func` is wrong
        note: in the pass `--complain`
        <string>:7:1: warning: `func.func` is odd
        <string>:7:1: error: `func.func` is wrong
        note: in the pass `--complain`"#]]
    .assert_eq(&PassManager::new(pipeline).run(module, &mut ctx).unwrap_err().to_string());
}

#[test]
fn the_pass_that_breaks_the_ir_is_named() {
    let run = |verify_each| {
        let (module, mut ctx) = read(FUNCTIONS);
        let retype = Step::from_fn("retype", "", |op, ctx| {
            op.region(ctx, 0).arguments(ctx).to_vec().into_iter().for_each(|it| it.set_type(ctx, Type::F32));
            Ok(())
        });
        let mut manager = PassManager::new(Pipeline::new().pass(retype.on(Anchor::Op("func.func"))));
        manager.verify_each = verify_each;
        manager.run(module, &mut ctx)
    };
    assert!(run(true).unwrap_err().to_string().ends_with("the IR was valid before the pass `--retype`"));
    assert!(run(false).is_ok());
}
