//! How much of the C++ in MLIR's own dialects is translated.

use std::collections::BTreeMap;

use odsgen::Compiler;
use odsgen::model::{Model, Op, Trait};

fn needs_hook(model: &Model, op: &Op) -> bool {
    let values = op.operands.iter().chain(&op.results).map(|it| &it.group);
    let groups = values.chain(&op.regions).chain(&op.successors).map(|group| group.constraint);
    let traits =
        op.traits.iter().filter_map(|it| if let Trait::Predicate(id) = it { Some(*id) } else { None });
    let mut constraints = groups.chain(op.attributes.iter().map(|slot| slot.constraint)).chain(traits);
    constraints.any(|id| model.constraints[id.0].predicate.calls_hook())
}

#[test]
#[ignore = "needs MLIR 22"]
fn most_upstream_ops_need_no_predicate_hook() {
    let include = odsgen_test_support::mlir::include();
    let list = std::fs::read_to_string("../tests/upstream/dialects.txt").unwrap();
    let mut dialects = BTreeMap::<_, Vec<_>>::new();
    for (name, file) in list.lines().filter_map(|line| line.split_once(' ')) {
        dialects.entry(name).or_default().push(include.join("mlir/Dialect").join(file));
    }
    let (mut ops, mut translated, mut hooks) = (0, 0, 0);
    for (name, files) in dialects {
        let mut compiler = Compiler::default();
        compiler.options.dialect = Some(name.trim_end_matches("_tune").to_owned());
        compiler.options.includes =
            files.iter().map(|file| file.with_file_name("")).chain([include.clone()]).collect();
        let model = compiler.model(&files).unwrap();
        ops += model.ops.len();
        translated += model.ops.iter().filter(|op| !needs_hook(&model, op)).count();
        hooks += model.hooks.iter().filter(|hook| hook.reason.starts_with("the C++ `")).count();
    }
    println!("{translated} of {ops} ops need no predicate hook; expressions need {hooks} hooks in all");
    assert!(translated * 100 >= ops * 60);
}
