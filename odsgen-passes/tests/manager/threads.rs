use std::sync::Mutex;

use odsgen_dialects::func::CallOp;
use odsgen_ir::PrintOptions;
use odsgen_passes::{Selection, Step};

use super::*;

/// Functions with regions, blocks and uses ahead of their definitions. Each calls the next.
fn functions(count: usize) -> String {
    let function = |index: usize| {
        format!(
            "func.func @f{index}(%a: index, %c: i1) -> index attributes {{n = {index}}} {{
               cf.br ^define
             ^use(%x: index):
               %r = scf.for %i = %k to %a step %k iter_args(%s = %x) -> index {{
                 %t = arith.muli %k, %k : index
                 %u = arith.addi %s, %t : index
                 scf.yield %u : index
               }}
               %next = func.call @f{}(%r, %c) : (index, i1) -> index
               cf.cond_br %c, ^use(%next : index), ^end
             ^end:
               return %next : index
             ^define:
               %k = arith.constant {} : index
               cf.br ^use(%a : index)
             }}\n",
            (index + 1) % count,
            index + 1
        )
    };
    (0..count).map(function).collect()
}

fn on_functions(pass: impl Into<Step>) -> Pipeline {
    Pipeline::on("func.func").pass(pass)
}

/// The IR, the diagnostics and the dumps after a nested pipeline.
fn outcome(inner: Pipeline, threads: usize) -> [String; 3] {
    let ((module, mut ctx), mut dumps) = (read(&functions(40)), Vec::new());
    ctx.set_threads(threads);
    let mut manager = PassManager::new(Pipeline::new().nest(inner));
    manager.dumps.after = Selection::All;
    let emitted = manager.run_with_dumps_to(module, &mut ctx, &mut dumps).unwrap_or_else(|it| it);
    let text = module.display_with(&ctx, PrintOptions { locations: true, ..Default::default() });
    [text.to_string(), emitted.to_string(), String::from_utf8(dumps).unwrap()]
}

#[test]
fn threads_give_what_running_in_place_gives() {
    let tag = || Tag { type_: true, ..Tag::default() };
    let inner = || on_functions(tag()).pass(Pass::CANONICALIZE).pass(Pass::CSE);
    let alone = outcome(inner(), 1);
    assert_eq!(outcome(inner(), 3), alone);
    assert_eq!(alone[1].lines().count(), 40);

    let (module, mut ctx) = read(&functions(40));
    for function in module.region(&ctx, 0).ops(&ctx).collect::<Vec<_>>() {
        PassManager::new(inner()).run(function, &mut ctx).unwrap();
    }
    let in_place = module.display_with(&ctx, PrintOptions { locations: true, ..Default::default() });
    assert_eq!(in_place.to_string(), alone[0]);
}

#[test]
fn several_threads_do_the_work_unless_one_is_asked_for() {
    static SEEN: Mutex<Vec<std::thread::ThreadId>> = Mutex::new(Vec::new());
    let note = Step::from_fn("note", "", |_, _| {
        SEEN.lock().unwrap().push(std::thread::current().id());
        Ok(())
    });
    for threads in [1, 3] {
        outcome(on_functions(note.clone()), threads);
        assert_eq!(SEEN.lock().unwrap().drain(..).collect::<std::collections::HashSet<_>>().len(), threads);
    }
}

#[test]
fn a_nested_pass_sees_other_symbols_as_they_were() {
    let look = Step::from_fn("look", "", |function, ctx| {
        let call = function.walk(ctx).find_map(|op| op.cast::<CallOp>(ctx)).unwrap();
        let callee = SymbolTables::default().resolve(ctx, call, call.callee_attr(ctx)).unwrap();
        assert_eq!(callee.walk(ctx).count(), 11);
        function.set_attr(ctx, "n", callee.attr(ctx, "n").unwrap());
        Ok(())
    });
    let [text, ..] = outcome(on_functions(look), 2);
    assert!(text.lines().any(|line| line.contains("func.func @f39(") && line.contains("{n = 0 : i64}")));
}

#[test]
#[should_panic = "a nested pass cannot change"]
fn a_nested_pass_cannot_change_what_is_outside() {
    let trespass = Step::from_fn("trespass", "", |function, ctx| {
        function.parent_op(ctx).unwrap().set_attr(ctx, "touched", Attr::UNIT);
        Ok(())
    });
    outcome(on_functions(trespass), 1);
}

#[test]
fn a_function_keeps_its_handle_and_its_old_body_is_stale() {
    let (module, mut ctx) = read(&functions(2));
    let [function, branch] = module.walk(&ctx).skip(1).take(2).collect::<Vec<_>>()[..] else {
        unreachable!()
    };
    PassManager::new(Pipeline::new().pass(Tag::PASS)).run(module, &mut ctx).unwrap();
    assert!(function.attr(&ctx, "seen").is_some() && branch.is_erased(&ctx));
    assert_eq!(function.region(&ctx, 0).parent_op(&ctx), Some(function));
    module.erase(&mut ctx);
}

#[test]
fn broken_ir_comes_back_with_its_errors() {
    let detach = Step::from_fn("detach", "", |function, ctx| {
        function.walk(ctx).find(|op| op.name(ctx) == "arith.constant").unwrap().detach(ctx);
        Ok(())
    });
    let [_, errors, _] = outcome(on_functions(detach), 2);
    assert_eq!(errors.matches("is defined in no region around it").count(), 40);

    let rename = Step::from_fn("rename", "", |function, ctx| {
        let call = function.walk(ctx).find_map(|op| op.cast::<CallOp>(ctx)).unwrap();
        call.set_callee(ctx, "missing");
        Ok(())
    });
    let [_, errors, _] = outcome(on_functions(rename), 2);
    assert!(
        errors.contains("@missing") && errors.ends_with("before the pipeline `func.func(rename)`"),
        "{errors}"
    );
}
