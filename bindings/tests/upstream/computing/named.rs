//! The named ops of `linalg`, whose blocks and maps are implied.

use std::fmt::Write;

use odsgen_bindings::linalg;
use odsgen_ir::ods::{Access, ElementType, OpDef};
use odsgen_ir::prelude::*;
use odsgen_test_support::mlir;

use super::{agreed, context};

/// A function that runs an op on buffers. `elements` are the types of its inputs and of its output, where it
/// leaves them free.
fn function(number: usize, def: &OpDef, elements: [&str; 2]) -> String {
    let (ctx, math) = (Context::new(), def.comprehension.unwrap());
    let types = math.tensors.iter().map(|tensor| {
        let element = match tensor.element {
            ElementType::Fixed(ty) => Type::from(ty).display(&ctx).to_string(),
            free => elements[usize::from(free == math.tensors[math.inputs()].element)].to_owned(),
        };
        match tensor.access {
            Access::Scalar => element,
            Access::Everywhere => format!("memref<?x?x{element}>"),
            Access::At(indices) => format!("memref<{}{element}>", "?x".repeat(indices.len())),
        }
    });
    let types: Vec<_> = types.collect();
    let names: Vec<_> = (0..types.len()).map(|index| format!("%a{index}")).collect();
    let arguments: Vec<_> = names.iter().zip(&types).map(|(name, ty)| format!("{name}: {ty}")).collect();
    let mut text = format!("func.func @f{number}({}) {{\n{}", arguments.join(", "), def.name);
    if let Some(digit) = def.slot_index("strides").map(|_| window_rank(def)) {
        let list = |all: [i64; 3]| format!("dense<{:?}> : tensor<{digit}xi64>", &all[..digit]);
        write!(text, " {{strides = {}, dilations = {}}}", list([2, 3, 5]), list([7, 11, 13])).unwrap();
    }
    for (keyword, range) in [("ins", 0..math.inputs()), ("outs", math.inputs()..types.len())] {
        write!(text, " {keyword}({} : {})", names[range.clone()].join(", "), types[range].join(", "))
            .unwrap();
    }
    text + "\nreturn\n}\n"
}

/// The number of dimensions along which a window slides.
fn window_rank(def: &OpDef) -> usize {
    let Access::At(indices) = def.comprehension.unwrap().tensors[0].access else { return 0 };
    indices.iter().filter(|index| matches!(index, odsgen_ir::ods::Index::Binary(..))).count()
}

/// Each op with each pair of element types that it takes here. Every op takes one of them.
fn module() -> String {
    let pairs = [["f16", "f32"], ["i8", "i32"], ["f32", "i64"], ["complex<f16>", "complex<f32>"]];
    let (mut text, ctx) = (String::new(), &mut context());
    for def in linalg::DIALECT.ops.iter().filter(|def| def.comprehension.is_some()) {
        let before = text.len();
        for pair in pairs {
            // MLIR has no unsigned pooling of floats, and no complex casts in its products of matrices.
            let is_product = def.name.contains("mat") || def.name.contains("mmt");
            let is_known = pair[1] == "i32"
                || !(def.name.ends_with("unsigned") || is_product && pair[1].starts_with("complex"));
            let function = function(text.len(), def, pair);
            if is_known && odsgen_ir::parse(ctx, &function).is_ok() {
                text += &function;
            }
        }
        assert_ne!(text.len(), before, "{}", def.name);
    }
    text
}

#[test]
#[ignore = "needs MLIR 22"]
fn blocks_are_those_of_mlir() {
    assert!(!agreed(&module()).contains("\"linalg."));
}

#[test]
#[ignore = "needs MLIR 22"]
fn the_shipped_pass_finds_the_loops_and_maps_of_mlir() {
    /// The loops and maps of each op.
    fn nests(text: &str) -> Vec<(LoopKinds, Vec<AffineMap>)> {
        let ctx = &mut context();
        let module = odsgen_ir::parse(ctx, text).unwrap();
        let ops: Vec<DynStructured> = module.walk(ctx).filter_map(|op| op.cast(ctx)).collect();
        let nest = |op| {
            let generic = odsgen_dialects::linalg::generalize(&mut Builder::new(ctx), op);
            (generic.loop_kinds(ctx), generic.indexing_maps(ctx).cloned().collect())
        };
        ops.into_iter().map(nest).collect()
    }
    for text in [module(), include_str!("buffers.mlir").to_owned()] {
        assert_eq!(nests(&text), nests(&mlir::opt(&["--linalg-generalize-named-ops"], &text)));
    }
}
