//! Native traits give the verdicts of `mlir-opt`, on ops that have no verifier in C++.

use std::collections::BTreeSet;

use odsgen_ir::Context;
use odsgen_test_support::mlir;

const SHAPES: [&str; 10] = [
    "T",
    "vector<2xT>",
    "vector<[2]xT>",
    "vector<3xT>",
    "tensor<T>",
    "tensor<1xT>",
    "tensor<2xT>",
    "tensor<3xT>",
    "tensor<?xT>",
    "tensor<*xT>",
];

/// Every signature of these shapes, with these element types for the operands and then the result.
fn cases(name: &str, properties: &str, elements: &[&str]) -> Vec<String> {
    let case = |number: usize| {
        let shape = |position| SHAPES[number / SHAPES.len().pow(position) % SHAPES.len()];
        let types: Vec<_> =
            elements.iter().zip(0..).map(|(element, at)| shape(at).replace('T', element)).collect();
        let (result, operands) = types.split_last().unwrap();
        let values: Vec<_> = (0..operands.len()).map(|at| format!("%{at}")).collect();
        let (values, operands) = (values.join(", "), operands.join(", "));
        format!(
            "{values} = unrealized_conversion_cast to {operands} %r = \"{name}\"({values}) {properties} : ({operands}) -> {result}"
        )
    };
    (0..SHAPES.len().pow(elements.len() as u32)).map(case).collect()
}

#[test]
#[ignore = "needs MLIR 22"]
fn traits_of_types_agree_with_mlir() {
    let cases = [
        // `SameOperandsAndResultType` and `Elementwise`.
        cases("arith.addf", "", &["f32"; 3]),
        cases("arith.negf", "", &["f32", "f64"]),
        // `SameTypeOperands`. Only the dialect's C++ refuses a result whose shape is compatible but not equal.
        cases("arith.cmpf", "<{predicate = 1}>", &["f32", "f32", "i1"])
            .into_iter()
            .filter(|case| !case.contains('?'))
            .collect(),
        // `SameOperandsAndResultShape`.
        cases("math.fpowi", "", &["f32", "i32", "f32"]),
        // Its C++ also asks for the shapes of tensors, which an unranked one lacks, so MLIR's verdict on those is chance.
        cases("arith.sitofp", "", &["i32", "f32"]).into_iter().filter(|case| !case.contains('*')).collect(),
        // `ResultsBroadcastableShape`, `SameOperandsAndResultRank` and `SameOperandsAndResultElementType`.
        cases("tosa.maximum", "", &["f32"; 3]),
        cases("tosa.maximum", "", &["f32", "f32", "f16"]),
        // `SameOperandsElementType`.
        cases("tosa.greater", "", &["f32", "f32", "i1"]),
        cases("tosa.greater", "", &["f32", "f16", "i1"]),
    ]
    .concat();

    // A case and its separator take two lines.
    let errors = mlir::run("mlir-opt", &["--split-input-file"], &cases.join("\n// -----\n")).unwrap_err();
    let line = |error: &str| error.strip_prefix("<stdin>:")?.split_once(':')?.0.parse::<usize>().ok();
    let refused: BTreeSet<_> = errors.lines().filter_map(line).map(|line| line / 2).collect();
    assert!(refused.len() > cases.len() / 2 && refused.len() < cases.len() - 100);

    let mut ctx = Context::new();
    upstream_opt::register(&mut ctx);
    let differs = |(index, case): &(usize, &String)| {
        odsgen_ir::parse(&mut ctx, case).is_err() != refused.contains(index)
    };
    let differing: Vec<_> = cases
        .iter()
        .enumerate()
        .filter(differs)
        .map(|(index, case)| (refused.contains(&index), case))
        .collect();
    assert!(
        differing.is_empty(),
        "{} cases, with whether MLIR refuses each: {differing:#?}",
        differing.len()
    );
}
