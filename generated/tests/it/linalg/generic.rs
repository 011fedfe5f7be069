use expect_test::expect;
use odsgen_dialects::arith::AddFOp;
use odsgen_dialects::linalg::{GenericOp, IteratorType};
use odsgen_ir::prelude::*;

use super::{function, reject};
use crate::{context, parse, round_trip};

#[test]
fn syntax() {
    round_trip(
        r#"#trait = {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>,
                    affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"], doc = "d", library_call = "l"}
        func.func @f(%a: tensor<3x?xf32>, %s: f32, %o: tensor<?xf32>, %p: tensor<?xindex>) {
          %r:2 = linalg.generic #trait ins(%a, %s : tensor<3x?xf32>, f32) outs(%o, %p : tensor<?xf32>, tensor<?xindex>)
              attrs = {tag} {
          ^bb0(%x: f32, %y: f32, %z: f32, %w: index):
            %j = linalg.index 1 : index
            linalg.yield %x, %j : f32, index
          } -> (tensor<?xf32>, tensor<?xindex>)
          return
        }"#,
        expect![[r##"
            #map = affine_map<(d0, d1) -> (d1, d0)>
            #map1 = affine_map<(d0, d1) -> ()>
            #map2 = affine_map<(d0, d1) -> (d0)>
            module {
              func.func @f(%arg0: tensor<3x?xf32>, %arg1: f32, %arg2: tensor<?xf32>, %arg3: tensor<?xindex>) {
                %0:2 = linalg.generic {doc = "d", indexing_maps = [#map, #map1, #map2, #map2], iterator_types = ["parallel", "reduction"], library_call = "l"} ins(%arg0, %arg1 : tensor<3x?xf32>, f32) outs(%arg2, %arg3 : tensor<?xf32>, tensor<?xindex>) attrs =  {tag} {
                ^bb0(%in: f32, %in_0: f32, %out: f32, %out_1: index):
                  %1 = linalg.index 1 : index
                  linalg.yield %in, %1 : f32, index
                } -> (tensor<?xf32>, tensor<?xindex>)
                return
              }
            }"##]],
    );
}

#[test]
fn rejections() {
    let generic = |a: &str, b: &str, maps: &[&str], kinds: &str, block: &str| {
        let maps: Vec<_> = maps.iter().map(|map| format!("affine_map<{map}>")).collect();
        let traits = format!("{{indexing_maps = [{}], iterator_types = [{kinds}]}}", maps.join(", "));
        function(
            &format!("%a: {a}, %b: {b}"),
            &format!("linalg.generic {traits} ins(%a : {a}) outs(%b : {b}) {{ {block} }}"),
        )
    };
    let (four, same, parallel) = ("memref<4xf32>", "(i) -> (i)", "\"parallel\"");
    let copy = "^bb0(%x: f32, %y: f32): linalg.yield %x : f32";
    let with_input = |ty, map| generic(ty, four, &[map, same], parallel, copy);
    let with_block = |block| generic(four, four, &[same, same], parallel, block);
    reject(
        &[
            with_input("memref<5xf32>", same),
            with_input(four, "(i) -> (i + 1)"),
            with_input(four, "(i) -> (2 - i)"),
            with_input(four, "(i) -> (i * 9223372036854775807)"),
            with_input(four, "(i)[s] -> (i)"),
            with_input(four, "(i, j) -> (i)"),
            with_input(four, "(i) -> (i, i)"),
            with_input("tensor<4xf32>", same),
            with_input("memref<*xf32>", same),
            with_input("memref<4xf64>", same),
            generic(four, four, &[same], parallel, copy),
            generic(four, four, &["(i) -> (0)", "(i) -> (i + 1)"], parallel, copy),
            generic(four, four, &[same, same], "\"window\"", copy),
            generic("tensor<4xf32>", "tensor<4xf32>", &[same, same], parallel, copy),
            with_block(""),
            with_block("^bb0(%x: f32): linalg.yield %x : f32"),
            with_block("^bb0(%x: f32, %y: f32): linalg.yield"),
            with_block("^bb0(%x: f32, %y: f32): %i = linalg.index 0 : index\nlinalg.yield %i : index"),
            with_block("^bb0(%x: f32, %y: f32): %i = linalg.index 1 : index\nlinalg.yield %x : f32"),
            function("", "%i = linalg.index 0 : index"),
            function("", "\"other.op\"() ({ linalg.yield }) : () -> ()"),
            function("", "linalg.generic [] { linalg.yield }"),
        ],
        expect![[r#"
            `linalg.generic` runs loop #0 5 time(s), but dimension 0 of operand #1 has size 4
            `linalg.generic` reaches index 4 in dimension 0 of operand #0, whose size is 4
            `linalg.generic` reaches index -1 in dimension 0 of operand #0
            `linalg.generic` has an index into dimension 0 of operand #0 that overflows or divides by zero
            `linalg.generic` has symbols in indexing map #0, which may use only the loops
            `linalg.generic` has 1 loop(s), but indexing map #0 takes 2
            `linalg.generic` has 2 index(es) for operand #0, whose rank is 1
            `linalg.generic` must work either on tensors or on memrefs
            `linalg.generic` cannot index operand #0, which has no rank
            `linalg.generic` has block argument #0 of type `f32` for elements of `f64`
            `linalg.generic` has 1 indexing map(s) for 2 operand(s)
            `linalg.generic` has no bound for loop #0: no indexing map has `d0` alone as a result
            a loop is "parallel" or "reduction", not "window"
            `linalg.generic` has 1 destination tensor(s), but 0 tensor result(s)
            `linalg.generic` needs one region with one block
            `linalg.generic` has 1 block argument(s) for 2 operand(s)
            `linalg.yield` gives 0 value(s) for 1 output(s)
            `linalg.yield` gives `index` for output #0, whose elements are `f32`
            `linalg.index` asks for loop #1, but its parent has 1 loop(s)
            `linalg.index` must be directly inside a structured op, such as `linalg.generic`
            `linalg.yield` must be directly inside a structured op, such as `linalg.generic`
            expected a dictionary with `indexing_maps` and `iterator_types`
        "#]],
    );
}

#[test]
fn ops_that_are_not_shipped_may_hold_yield() {
    let map = "\"linalg.map\"(%a) ({ %i = linalg.index 0 : index\nlinalg.yield %i : index }) : (memref<4xindex>) -> ()";
    let ctx = &mut context();
    let module = parse(ctx, &function("%a: memref<4xindex>", map));
    assert!(module.display(ctx).to_string().contains("linalg.yield %0 : index"));
}

#[test]
fn builder_and_effects() {
    let ctx = &mut context();
    let arguments = "%a: tensor<4x?xf32>, %b: tensor<4xf32>, %c: memref<4x?xf32>, %d: memref<4xf32>";
    let module = parse(ctx, &function(arguments, ""));
    let last = module.walk(ctx).last().unwrap();
    let &[a, b, c, d] = last.parent_block(ctx).unwrap().arguments(ctx) else { panic!("there are four") };
    let maps = [AffineMap::identity(2), AffineMap::projection(2, [0])];
    let kinds = [IteratorType::Parallel, IteratorType::Reduction];
    let mut builder = Builder::before(ctx, last);
    let sum = builder.create(GenericOp::build_with_body(&[a], &[b], &maps, &kinds, |b, elements| {
        vec![b.create(AddFOp::build(elements[0], elements[1])).result(b)]
    }));
    let copy = builder
        .create(GenericOp::build_with_body(&[c], &[d], &maps, &kinds, |_, elements| vec![elements[0]]));
    module.verify(ctx).unwrap();

    assert_eq!(sum.result(ctx, 0).ty(ctx), b.ty(ctx));
    assert!(sum.is_pure(ctx) && !copy.is_speculatable(ctx));
    let effects = [Effect::new(EffectKind::Read).on(c), Effect::new(EffectKind::Write).on(d)];
    assert_eq!(copy.effects(ctx).unwrap()[..], effects);
    let structured = copy.cast::<DynStructured>(ctx).unwrap();
    assert_eq!(structured.loop_sizes(ctx)[..], [4, odsgen_ir::DYNAMIC]);
}
