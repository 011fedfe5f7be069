//! MLIR's own definitions: how much of their C++ is translated, and that our base classes stand in for theirs.

use std::collections::BTreeSet;
use std::path::Path;

use odsgen::model::{Model, Op, Trait};
use odsgen::{Compiler, Hooks, emit};
use odsgen_test_support::{mlir, upstream};

fn model(name: &str, include: &Path) -> Model {
    let files = &upstream::dialects(include)[name];
    let mut compiler = Compiler::default();
    compiler.options.dialect = Some(name.trim_end_matches("_tune").to_owned());
    compiler.options.includes =
        files.iter().map(|file| file.with_file_name("")).chain([include.into()]).collect();
    compiler.model(files).unwrap()
}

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
    let (mut ops, mut translated, mut hooks) = (0, 0, 0);
    for name in upstream::dialects(&mlir::include()).into_keys() {
        let model = model(name, &mlir::include());
        ops += model.ops.len();
        translated += model.ops.iter().filter(|op| !needs_hook(&model, op)).count();
        hooks += model.hooks.iter().filter(|hook| hook.reason.starts_with("the C++ `")).count();
    }
    println!("{translated} of {ops} ops need no predicate hook; expressions need {hooks} hooks in all");
    assert!(translated * 100 >= ops * 60);
}

/// The model as its Rust and its hooks show it, less prose and predicates. Predicates that mean the same are
/// spelt and numbered differently, so `tests/upstream` compares their verdicts.
fn essentials(model: &Model) -> Vec<String> {
    let rust = emit::formatted_rust(model, Hooks::Required);
    let (mut in_predicate, mut code) = (false, String::new());
    for line in rust.lines().map(str::trim).filter(|line| !line.starts_with("///")) {
        in_predicate |= line.starts_with("static CONSTRAINT_") || line.starts_with("static PREDICATE_");
        if !in_predicate {
            let mut pieces = line.split("CONSTRAINT_");
            code.extend(pieces.next());
            code.extend(pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit())));
        }
        in_predicate &= !line.ends_with(';');
    }
    // Lists are broken into lines by their width.
    code.retain(|c| c != ' ' && c != ',');
    let hooks = model.hooks.iter().map(|hook| format!("{} for {}", hook.interface, hook.target));
    code.split(';').map(str::to_owned).chain(hooks.collect::<BTreeSet<_>>()).collect()
}

#[test]
#[ignore = "needs MLIR 22"]
fn our_base_classes_give_the_same_model() {
    let only_dialects = upstream::without_base_classes(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for name in upstream::COMPARED {
        let [theirs, ours] =
            [&mlir::include(), &only_dialects].map(|include| essentials(&model(name, include)));
        theirs.iter().zip(&ours).for_each(|(theirs, ours)| assert_eq!(theirs, ours, "{name}"));
        assert_eq!(theirs.len(), ours.len(), "{name}");
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn our_base_files_have_every_name_of_mlirs() {
    let names = |path: &str, includes| {
        let mut compiler = Compiler::default();
        compiler.options.includes = includes;
        let records = compiler.records(&["mlir/IR/OpBase.td", path]).unwrap();
        let defs = records.defs().filter(|def| !def.is_anonymous()).map(|def| def.name());
        defs.chain(records.classes())
            .filter(|name| !name.starts_with('_'))
            .map(str::to_owned)
            .collect::<BTreeSet<_>>()
    };
    let mut missing = BTreeSet::new();
    // Bytecode has a language of its own, which cannot stand beside ODS.
    for path in
        odsgen_defs::paths().filter(|path| mlir::include().join(path).exists() && !path.contains("Bytecode"))
    {
        missing.extend(&names(path, vec![mlir::include()]) - &names(path, Vec::new()));
    }
    assert!(missing.is_empty(), "{missing:?}");
}
