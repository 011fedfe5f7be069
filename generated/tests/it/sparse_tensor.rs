use expect_test::expect;
use odsgen_dialects::func::FuncOp;
use odsgen_dialects::sparse_tensor::*;
use odsgen_ir::prelude::*;
use odsgen_ir::{DYNAMIC, rewrite};

use crate::{context, in_function, parse, reject, round_trip};

/// The names that the cases use. Those that a case does not use are not printed.
const ALIASES: &str = "
#list = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#csc = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton), crdWidth = 32 }>
#heap = #sparse_tensor.encoding<{
  map = (i, j) -> (i : compressed(nonunique, nonordered), j : singleton(nonordered)), crdWidth = 32
}>
#bsr = #sparse_tensor.encoding<{
  map = (i, j) -> (i floordiv 4 : dense, j floordiv 2 : compressed, i mod 4 : dense, j mod 2 : dense)
}>
#window = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(2, ?, 3)>) -> (i : compressed) }>
!list = tensor<9xf32, #list>
!csr = tensor<4x6xf32, #csr>
!csc = tensor<6x4xf32, #csc>
!coo = tensor<4x6xf32, #coo>
!bsr = tensor<8x?xf32, #bsr>
!rows = !sparse_tensor.iter_space<#csr, lvls = 0>
!row = !sparse_tensor.iterator<#csr, lvls = 0>
!cells = !sparse_tensor.iter_space<#csr, lvls = 0 to 2>
!sizes = !sparse_tensor.storage_specifier<#coo>
";

/// A function with a value of each type in scope.
fn function(body: &str) -> String {
    let arguments = "%list: !list, %csr: !csr, %coo: !coo, %bsr: !bsr, %rows: !rows, %row: !row, %cells: !cells, \
        %sizes: !sizes, %n: index, %x: f32, %ints: tensor<5xindex>, %floats: tensor<5xf32>, %buffer: memref<6xindex>";
    ALIASES.to_owned() + &in_function(arguments, body)
}

fn reject_each(cases: &[&str], wrap: fn(&str) -> String, messages: expect_test::Expect) {
    reject(&cases.iter().map(|case| wrap(case)).collect::<Vec<_>>(), messages);
}

/// The ops of such a function.
fn ops(ctx: &mut Context, body: &str) -> Vec<Op> {
    let module = parse(ctx, &function(body));
    module.walk(ctx).filter(|op| op.dialect(ctx) == "sparse_tensor").collect()
}

#[test]
fn encodings() {
    round_trip(
        r#""test.holder"() {
          a = #sparse_tensor.encoding<{ map = (b, i, j) -> (b : batch, j : loose_compressed(nonordered, nonunique),
                i : singleton(soa)), crdWidth = 16, posWidth = 8, implicitVal = 0 : i8, explicitVal = 3 : i8 }>,
          b = #sparse_tensor.encoding<{ map = {block, lane} (i = block * 8 + lane)
                -> (block = i floordiv 8 : dense, lane = i mod 8 : structured[3, 8]) }>,
          c = #sparse_tensor.encoding<{ map = [w](i, j) -> (w * i : dense, i : dense, j : compressed) }>,
          d = #sparse_tensor.encoding<{ map = (i, j : #sparse_tensor<slice(?, 5, 2)>) -> (i : dense, j : compressed) }>,
          e = !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{
                map = (i, j) -> (j : compressed(nonunique), i : singleton), posWidth = 32 }>>
        } : () -> ()"#,
        expect![[r##"
            #sparse = #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : batch, d2 : loose_compressed(nonunique, nonordered), d1 : singleton(soa)), posWidth = 8, crdWidth = 16, explicitVal = 3 : i8, implicitVal = 0 : i8 }>
            #sparse1 = #sparse_tensor.encoding<{ map = (d0) -> (d0 floordiv 8 : dense, d0 mod 8 : structured[3, 8]) }>
            #sparse2 = #sparse_tensor.encoding<{ map = [s0](d0, d1) -> (d0 * s0 : dense, d0 : dense, d1 : compressed) }>
            #sparse3 = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(0, ?, 1)>, d1 : #sparse_tensor<slice(?, 5, 2)>) -> (d0 : dense, d1 : compressed) }>
            #sparse4 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : singleton) }>
            module {
              "test.holder"() {a = #sparse, b = #sparse1, c = #sparse2, d = #sparse3, e = !sparse_tensor.storage_specifier<#sparse4>} : () -> ()
            }"##]],
    );
}

#[test]
fn invalid_encodings() {
    reject_each(
        &[
            "",
            "map = (i) -> (i : compresed)",
            "map = (i) -> (i : compressed(unique))",
            "map = (i) -> (i : dense), width = 8",
            "map = (i) -> (i : dense), posWidth = 8, posWidth = 16",
            "map = (i) -> (i : dense), posWidth = 12",
            "map = (i) -> (i : dense), crdWidth = 1.5",
            "map = (i) -> (i : dense), explicitVal = []",
            "map = (i) -> (i : dense), explicitVal = 1 : i32",
            "map = (i) -> (i : dense), implicitVal = 2.0 : f32",
            "map = (i, i) -> (i : dense)",
            "map = (i) -> (j : dense)",
            "map = (i, j) -> (i : dense, j : dense)",
            "map = (i) -> (i : dense(nonunique))",
            "map = (i) -> (i : singleton)",
            "map = (i) -> (i : compressed(soa))",
            "map = (i, j) -> (i : dense, j : batch)",
            "map = (i, j, k) -> (i : compressed, j : singleton, k : singleton(soa))",
            "map = (i) -> (i : structured[3, 2])",
            "map = (i) -> (i : structured[2, 256])",
            "map = (i, j) -> (i : structured[1, 2], j : dense)",
            "map = (i, j) -> (i : compressed, j : structured[1, 2])",
            "map = (i) -> (i floordiv 2 : dense, i mod 2 : structured[2, 4])",
            "map = (i) -> (i : dense, i mod 4 : structured[2, 4])",
            "map = (i) -> (i floordiv 2 : dense, i mod 3 : dense)",
            "map = [s](i, j) -> (s : dense)",
            "map = {a} (i = a + 1) -> (a = i : dense)",
            "map = {a, b} (i) -> (a = i : dense)",
            "map = {a, b} (i, j) -> (b = i : dense, a = j : dense)",
            "map = (i : #sparse_tensor<slice(0, 0, 1)>) -> (i : dense)",
            "map = (i : #sparse_tensor<slice(-1, 1, 1)>) -> (i : dense)",
            "map = (i : #sparse_tensor<slice(0, 1)>) -> (i : dense)",
            "map = (i : #sparse_tensor<slice(0, 4, 1)>) -> (i floordiv 2 : dense, i mod 2 : dense)",
        ],
        |keys| format!("func.func private @f(tensor<8xf32, #sparse_tensor.encoding<{{ {keys} }}>>)"),
        expect![[r#"
            an encoding needs a `map` with at least one level
            expected a level format (`dense`, `batch`, `compressed`, `singleton`, `loose_compressed`, `structured`), found `compresed`
            expected a level property (`nonunique`, `nonordered`, `soa`), found `unique`
            expected a key (`map`, `posWidth`, `crdWidth`, `explicitVal`, `implicitVal`), found `width`
            `posWidth` is given twice
            `posWidth` must be 0, 8, 16, 32 or 64, not 12
            `crdWidth` must be a number of bits
            `explicitVal` must be a number
            `explicitVal` must have the tensor's element type, `f32`
            `implicitVal` must be zero
            `i` is declared twice
            `j` is not a declared dimension or symbol
            the encoding has 2 dimension(s), but the tensor has 1
            level 0, `dense(nonunique)`, cannot have properties
            level 0, `singleton`, must follow a compressed, loose_compressed or singleton level
            level 0, `compressed(soa)`, cannot be `soa`, which is for singletons
            level 1, `batch`, must come before all levels that are not batch
            level 2, `singleton(soa)`, must agree on `soa` with the singleton before it
            level 0, `structured[3, 2]`, cannot store more elements than its block has
            `structured` needs two sizes from 0 to 255
            level 0, `structured[1, 2]`, must be the last level
            level 1, `structured[1, 2]`, must follow only dense levels
            the structured level needs all blocks of size 4, but one has 2
            a structured level needs a dimension split into `floordiv 4` and `mod 4`
            the map cannot be inverted: use each dimension once, whole or as `floordiv n` and then `mod n`
            1 level(s) cannot hold 2 dimensions
            the expressions given for the dimensions do not undo those of the levels
            2 levels are declared, but 1 are defined
            `b` is declared as level 1, but defined as level 0
            a slice's size must be `?` or at least 1
            a slice's offset, size and stride cannot be negative
            a slice needs an offset, a size and a stride
            a sliced encoding needs one slice and one level for each dimension
        "#]],
    );
}

#[test]
fn loops() {
    let text = format!(
        r#"{ALIASES} func.func @f(%csr: !csr, %cells: !cells, %zero: f32) {{
          %rows = sparse_tensor.extract_iteration_space %csr lvls = 0 to 1 : !csr -> !rows
          %sum = sparse_tensor.iterate %cell in %cells at(_, %j) iter_args(%partial = %zero) : !cells -> f32 {{
            %x = sparse_tensor.extract_value %csr at %cell : !csr, !sparse_tensor.iterator<#csr, lvls = 0 to 2>
            sparse_tensor.yield %x : f32
          }} {{note}}
          sparse_tensor.coiterate (%rows, %rows) at(%i) : (!rows, !rows)
          case %left, %right {{}}
          case _, %right {{}}
          // No syntax can give a coordinate this type.
          %last = "sparse_tensor.iterate"(%rows, %zero) <{{crdUsedLvls = 1}}> ({{
          ^bb0(%carried: f32, %i: i8, %row: !row):
            sparse_tensor.yield %carried : f32
          }}) : (!rows, f32) -> f32
          return
        }}"#
    );
    round_trip(
        &text,
        expect![[r##"
        #sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
        module {
          func.func @f(%arg0: tensor<4x6xf32, #sparse>, %arg1: !sparse_tensor.iter_space<#sparse, lvls = 0 to 2>, %arg2: f32) {
            %0 = sparse_tensor.extract_iteration_space %arg0 lvls = 0 : tensor<4x6xf32, #sparse> -> !sparse_tensor.iter_space<#sparse, lvls = 0>
            %1 = sparse_tensor.iterate %arg5 in %arg1 at(_, %arg4) iter_args(%arg3 = %arg2) : !sparse_tensor.iter_space<#sparse, lvls = 0 to 2>  -> f32 {
              %3 = sparse_tensor.extract_value %arg0 at %arg5 : tensor<4x6xf32, #sparse>, !sparse_tensor.iterator<#sparse, lvls = 0 to 2>
              sparse_tensor.yield %3 : f32
            } {note}
            sparse_tensor.coiterate (%0, %0) at(%arg3) : (!sparse_tensor.iter_space<#sparse, lvls = 0>, !sparse_tensor.iter_space<#sparse, lvls = 0>)
            case %arg4, %arg5 {
            }
            case _, %arg4 {
            }
            %2 = "sparse_tensor.iterate"(%0, %arg2) <{crdUsedLvls = 1 : i64}> ({
            ^bb0(%arg3: f32, %arg4: i8, %arg5: !sparse_tensor.iterator<#sparse, lvls = 0>):
              sparse_tensor.yield %arg3 : f32
            }) : (!sparse_tensor.iter_space<#sparse, lvls = 0>, f32) -> f32
            return
          }
        }"##]],
    );
}

#[test]
fn invalid_ops() {
    reject_each(
        &[
            "%0 = sparse_tensor.assemble (%ints), %floats : (tensor<5xindex>), tensor<5xf32> to !list",
            "%0 = sparse_tensor.assemble (%ints, %ints), %floats : (tensor<5xindex>, tensor<5xindex>), tensor<5xf32> to !coo",
            "%0 = sparse_tensor.assemble (%ints, %ints), %ints : (tensor<5xindex>, tensor<5xindex>), tensor<5xindex> to !list",
            "%0 = sparse_tensor.assemble (%ints), %floats : (tensor<5xindex>), tensor<5xf32> to !bsr",
            "%0:4 = sparse_tensor.disassemble %list : !list out_lvls(%ints : tensor<5xindex>) out_vals(%floats : tensor<5xf32>)
               -> (tensor<6xindex>), tensor<5xf32>, (index), index",
            "%0 = sparse_tensor.convert %list : !list to !csr",
            "%0 = sparse_tensor.convert %bsr : !bsr to tensor<8x8xf32>",
            "%0 = sparse_tensor.convert %list : !list to tensor<9xf32, #window>",
            "%0 = sparse_tensor.concatenate %list {dimension = 0 : index} : !list to !list",
            "%0 = sparse_tensor.concatenate %list, %list {dimension = 1 : index} : !list, !list to !list",
            "%0 = sparse_tensor.concatenate %list, %list {dimension = 0 : index} : !list, !list to !list",
            "%0 = sparse_tensor.concatenate %csr, %bsr {dimension = 0 : index} : !csr, !bsr to !csr",
            "%0 = sparse_tensor.concatenate %csr, %csr {dimension = 0 : index} : !csr, !csr to tensor<8x7xf32>",
            "%0 = sparse_tensor.reinterpret_map %csr : !csr to !coo",
            "%0 = sparse_tensor.reinterpret_map %csr : !csr to tensor<4x6xf32, #csc>",
            "%0 = sparse_tensor.reorder_coo heap_sort %csr : !csr to !coo",
            "%0 = sparse_tensor.reorder_coo heap_sort %coo : !coo to tensor<4x6xf64, #heap>",
            "%0 = sparse_tensor.positions %csr {level = 2 : index} : !csr to memref<?xindex>",
            "%0 = sparse_tensor.coordinates %coo {level = 1 : index} : !coo to memref<?xi32>",
            "%0 = sparse_tensor.coordinates_buffer %csr : !csr to memref<?xindex>",
            "%c = arith.constant 2 : index  %0 = sparse_tensor.lvl %csr, %c : !csr",
            "%0:2 = sparse_tensor.crd_translate dim_to_lvl[%n, %n] as #bsr : index, index",
            "%0 = sparse_tensor.slice.offset %list at 0 : !list",
            "%0 = sparse_tensor.storage_specifier.get %sizes lvl_sz : !sizes",
            "%0 = sparse_tensor.storage_specifier.get %sizes val_mem_sz at 0 : !sizes",
            "%0 = sparse_tensor.storage_specifier.get %sizes dim_stride at 0 : !sizes",
            "%0 = sparse_tensor.storage_specifier.set %sizes pos_mem_sz at 1 with %n : !sizes",
            "%c = arith.constant 0 : index
             %0:2 = sparse_tensor.push_back %n, %buffer, %n, %c : index, memref<6xindex>, index, index",
            "sparse_tensor.sort heap_sort %n, %buffer {perm_map = affine_map<(i, j) -> (j)>} : memref<6xindex>",
            "%c = arith.constant 4 : index
             sparse_tensor.sort heap_sort %c, %buffer {perm_map = affine_map<(i) -> (i)>, ny = 1 : index} : memref<6xindex>",
            "%0 = sparse_tensor.unary %x : f32 to f32 present = { sparse_tensor.yield %x : f32 } absent = {}",
            "%0 = sparse_tensor.unary %x : f32 to f32 present = {} absent = { sparse_tensor.yield %x : f32 }",
            "%0 = sparse_tensor.binary %x, %n : f32, index to f32 overlap = {} left = {} right = identity",
            "%0 = sparse_tensor.reduce %x, %x, %x : f32 { ^bb0(%a: f32, %b: f64): sparse_tensor.yield %a : f32 }",
            "%0 = sparse_tensor.select %x : f32 { ^bb0(%a: f32): sparse_tensor.yield %a : f32 }",
            "%0 = sparse_tensor.select %x : f32 { ^bb0(%a: f32): }",
            "sparse_tensor.foreach in %csr : !csr do { ^bb0(%i: index, %a: f32): }",
            "sparse_tensor.foreach in %list : !list do { ^bb0(%i: index, %a: f64): }",
            "%0 = sparse_tensor.foreach in %list init(%x) : !list, f32 -> f32 do { ^bb0(%i: index, %a: f32, %b: f32): }",
            "%0 = sparse_tensor.extract_iteration_space %csr at %row lvls = 0 : !csr, !row -> !rows",
            "%0 = sparse_tensor.extract_iteration_space %csr lvls = 1 to 1 : !csr -> !rows",
            "%0 = sparse_tensor.extract_value %csr at %row : !csr, !row",
            "%0 = sparse_tensor.extract_value %list at %row : !list, !row",
            "sparse_tensor.iterate %it in %rows at(_, %j) : !rows {}",
            "sparse_tensor.iterate %it in %n : index {}",
            "%0 = sparse_tensor.iterate %it in %rows iter_args(%a = %x) : !rows -> f32 {}",
            r#""sparse_tensor.iterate"(%rows) <{crdUsedLvls = 1}> ({ "sparse_tensor.yield"() : () -> () }) : (!rows) -> ()"#,
            "sparse_tensor.coiterate (%rows) : (!rows) case %a {} case %b {}",
            "sparse_tensor.coiterate (%rows) : (!rows) case _, %a {}",
        ],
        function,
        expect![[r#"
            `sparse_tensor.assemble` has 1 buffer(s) of positions and coordinates, but the encoding has 2
            `sparse_tensor.assemble` needs a matrix of 2 columns for the trailing coordinate list
            `sparse_tensor.assemble` needs elements of type `f32` in buffer #2
            `sparse_tensor.assemble` needs a result of static shape
            `sparse_tensor.disassemble` must return buffers of the types that it is given
            `sparse_tensor.convert` cannot change the rank
            `sparse_tensor.convert` must keep the size of dimension 1, or make it dynamic
            `sparse_tensor.convert` cannot give a slice
            `sparse_tensor.concatenate` needs at least two inputs
            `sparse_tensor.concatenate` joins along dimension 1, but the rank is 1
            `sparse_tensor.concatenate` must give dimension 0 the inputs' total size, 18
            `sparse_tensor.concatenate` needs input #1 to have a static shape
            `sparse_tensor.concatenate` needs all sizes to be equal in dimension 1, which is not joined
            `sparse_tensor.reinterpret_map` cannot change the level types
            `sparse_tensor.reinterpret_map` cannot change the sizes of the levels
            `sparse_tensor.reorder_coo` works on coordinate lists only: a compressed level, then singletons, the last unique
            `sparse_tensor.reorder_coo` cannot change the type of the elements
            `sparse_tensor.positions` asks for level 2, but the level rank is 2
            `sparse_tensor.coordinates` has the result types (memref<?xi32>), but (memref<?xi32, strided<[?], offset: ?>>) are inferred
            `sparse_tensor.coordinates_buffer` needs a tensor with a coordinate list: singleton levels that are not `soa`
            `sparse_tensor.lvl` asks for level 2, but the level rank is 2
            `sparse_tensor.crd_translate` must take 2 coordinate(s) and give 4, to match the encoding
            `sparse_tensor.slice.offset` needs operand `slice` to be slice of a sparse tensor of any type, but it is `tensor<9xf32, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>>`
            `sparse_tensor.storage_specifier.get` needs a level for `lvl_sz`
            `sparse_tensor.storage_specifier.get` takes no level for `val_mem_sz`
            `sparse_tensor.storage_specifier.get` needs the specifier of a slice for `dim_stride`
            `sparse_tensor.storage_specifier.set` needs a level that is not a singleton for `pos_mem_sz`
            `sparse_tensor.push_back` needs `n` to be at least 1
            `sparse_tensor.sort` needs a permutation as `perm_map`, not `(d0, d1) -> (d1)`
            `sparse_tensor.sort` needs 8 elements in `xy`, which has 6
            `sparse_tensor.unary` needs the `present` region to take 1 argument(s)
            `sparse_tensor.unary` cannot have the `absent` region yield an argument of the enclosing block
            `sparse_tensor.binary` cannot have `identity` for the `right` region, whose operand's type is not the result's
            `sparse_tensor.reduce` needs its region to take `f32` as argument #1
            `sparse_tensor.select` needs its region to yield one value of type `i1`
            `sparse_tensor.select` needs its region to end with `sparse_tensor.yield`
            `sparse_tensor.foreach` needs 3 block argument(s): coordinates, element and carried values
            `sparse_tensor.foreach` needs block argument #1, the element, to be `f32`
            `sparse_tensor.foreach` needs the yielded values (0) to be as many as the results (1)
            `sparse_tensor.extract_iteration_space` needs a parent iterator if it starts below level 0, and only then
            there are no levels from 1 to 1
            `sparse_tensor.extract_value` needs an iterator whose last level is 1
            `sparse_tensor.extract_value` needs an iterator with the encoding of the tensor
            `sparse_tensor.iterate` uses a coordinate beyond its 1 level(s)
            expected a `!sparse_tensor.iter_space`
            `sparse_tensor.iterate` needs the yielded values (0) to be as many as the results (1)
            `sparse_tensor.iterate` needs 2 block argument(s): carried values, coordinates and iterators
            `sparse_tensor.coiterate` repeats an earlier case as case #1
            this case has more iterators than there are spaces
        "#]],
    );
}

#[test]
fn builders_infer_types_and_fill_bodies() {
    let ctx = &mut context();
    let text = format!("{ALIASES} func.func @f(%coo: !coo, %zero: f32) {{ return }}");
    let module = parse(ctx, &text);
    let function = module.walk(ctx).find_map(|op| op.cast::<FuncOp>(ctx)).unwrap();
    let body = function.regions(ctx)[0].entry(ctx).unwrap();
    let (coo, zero) = (body.argument(ctx, 0), body.argument(ctx, 1));
    let b = &mut Builder::at_start(ctx, body);
    b.create(ToPositionsOp::build(coo, 0));
    b.create(ToCoordinatesOp::build(coo, 1));
    b.create(ToValuesOp::build(coo));
    b.create(ForeachOp::build_with_body(coo, &[zero], |_, _, element, _| vec![element]));
    let space = b.create(ExtractIterSpaceOp::build(coo, 0, 2)).extracted_space(b);
    let iterate = IterateOp::with_body(b, space, &[zero], |b, iterator, _, _| {
        vec![b.create(ExtractValOp::build(coo, iterator)).result(b)]
    });
    assert_eq!(iterate.lvl_crd(ctx, 1), Some(iterate.crds(ctx)[1]));
    module.verify(ctx).unwrap();
    expect![[r#"
        #sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton), crdWidth = 32 }>
        module {
          func.func @f(%arg0: tensor<4x6xf32, #sparse>, %arg1: f32) {
            %0 = sparse_tensor.positions %arg0 {level = 0 : index} : tensor<4x6xf32, #sparse> to memref<?xindex>
            %1 = sparse_tensor.coordinates %arg0 {level = 1 : index} : tensor<4x6xf32, #sparse> to memref<?xi32, strided<[?], offset: ?>>
            %2 = sparse_tensor.values %arg0 : tensor<4x6xf32, #sparse> to memref<?xf32>
            %3 = sparse_tensor.foreach in %arg0 init(%arg1) : tensor<4x6xf32, #sparse>, f32 -> f32 do {
            ^bb0(%arg2: index, %arg3: index, %arg4: f32, %arg5: f32):
              sparse_tensor.yield %arg4 : f32
            }
            %4 = sparse_tensor.extract_iteration_space %arg0 lvls = 0 to 2 : tensor<4x6xf32, #sparse> -> !sparse_tensor.iter_space<#sparse, lvls = 0 to 2>
            %5 = sparse_tensor.iterate %arg5 in %4 at(%arg3, %arg4) iter_args(%arg2 = %arg1) : !sparse_tensor.iter_space<#sparse, lvls = 0 to 2>  -> f32 {
              %6 = sparse_tensor.extract_value %arg0 at %arg5 : tensor<4x6xf32, #sparse>, !sparse_tensor.iterator<#sparse, lvls = 0 to 2>
              sparse_tensor.yield %6 : f32
            }
            return
          }
        }"#]].assert_eq(&module.display(ctx).to_string());
}

#[test]
fn what_follows_from_an_encoding() {
    let ctx = &mut context();
    let bsr = ops(ctx, "sparse_tensor.print %bsr : !bsr")[0].operand(ctx, 0).ty(ctx);
    let bsr = SparseTensorType::new(ctx, bsr).unwrap();
    assert_eq!(bsr.lvl_shape(ctx), [2, DYNAMIC, 4, 2]);
    let inverse = bsr.encoding.lvl_to_dim(ctx).unwrap();
    assert_eq!(inverse.to_string(), "(d0, d1, d2, d3) -> (d0 * 4 + d2, d1 * 2 + d3)");
    let levels: Vec<_> = bsr.encoding.levels(ctx).collect();
    assert_eq!(
        SparseTensorEncodingAttr::of_levels(ctx, &levels, &bsr.encoding.map(ctx)).unwrap(),
        bsr.encoding
    );
    assert_eq!(LevelType::from(LevelFormat::Structured { n: 2, m: 4 }).bits(), 0x0402_0020_0000);
    assert_eq!(LevelType::from_bits(0x3_0000), None);
}

#[test]
fn extra_sorts() {
    let cases = [
        ("convert %csr : !csr to !coo", false),
        ("convert %csr : !csr to tensor<4x6xf32, #csc>", true),
        ("convert %csr : !csr to tensor<4x6xf32>", false),
        ("convert %bsr : !bsr to tensor<8x?xf32, #heap>", false),
        ("convert %floats : tensor<5xf32> to tensor<5xf32, #list>", false),
        ("concatenate %csr, %coo {dimension = 0 : index} : !csr, !coo to tensor<8x6xf32, #csr>", false),
        ("concatenate %csr, %coo {dimension = 1 : index} : !csr, !coo to tensor<4x12xf32, #csr>", true),
    ];
    for (case, sorts) in cases {
        let ctx = &mut context();
        let op = ops(ctx, &format!("%0 = sparse_tensor.{case}"))[0];
        assert_eq!(op.cast::<DynStageWithSortSparseOp>(ctx).unwrap().needs_extra_sort(ctx), sorts, "{case}");
    }
}

#[test]
fn folds() {
    let ctx = &mut context();
    let text = format!(
        r#"{ALIASES}
        func.func @f(%csr: !csr, %bsr: !bsr, %sizes: !sizes, %cells: !cells, %i: index, %j: index) {{
          %same = sparse_tensor.convert %csr : !csr to !csr
          %there = sparse_tensor.reinterpret_map %same : !csr to !csc
          %back = sparse_tensor.reinterpret_map %there : !csc to !csr
          %c1 = arith.constant 1 : index
          %c3 = arith.constant 3 : index
          %unknown = sparse_tensor.lvl %bsr, %c1 : !bsr
          %block = sparse_tensor.lvl %bsr, %c3 : !bsr
          "test.use"(%back, %unknown, %block) : (!csr, index, index) -> ()
          %swapped:2 = sparse_tensor.crd_translate lvl_to_dim[%i, %j] as #csc : index, index
          %l:4 = sparse_tensor.crd_translate dim_to_lvl[%i, %j] as #bsr : index, index, index, index
          %d:2 = sparse_tensor.crd_translate lvl_to_dim[%l#0, %l#1, %l#2, %l#3] as #bsr : index, index
          %first = sparse_tensor.storage_specifier.set %sizes lvl_sz at 0 with %i : !sizes
          %second = sparse_tensor.storage_specifier.set %first lvl_sz at 1 with %j : !sizes
          %size = sparse_tensor.storage_specifier.get %second lvl_sz at 0 : !sizes
          sparse_tensor.iterate %cell in %cells at(%row, %column) : !cells {{
            "test.use"(%swapped#0, %d#0, %size, %column) : (index, index, index, index) -> ()
          }}
          return
        }}
        %n = "test.make"() : () -> index
        %ring = sparse_tensor.storage_specifier.set %ring lvl_sz at 0 with %n : !sizes
        %unset = sparse_tensor.storage_specifier.get %ring val_mem_sz : !sizes
        "test.use"(%unset) : (index) -> ()"#
    );
    let module = parse(ctx, &text);
    rewrite::canonicalize(*module, ctx).unwrap();
    module.verify(ctx).unwrap();
    expect![[r##"
        #sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
        #sparse1 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 floordiv 4 : dense, d1 floordiv 2 : compressed, d0 mod 4 : dense, d1 mod 2 : dense) }>
        #sparse2 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : singleton) }>
        module {
          func.func @f(%arg0: tensor<4x6xf32, #sparse>, %arg1: tensor<8x?xf32, #sparse1>, %arg2: !sparse_tensor.storage_specifier<#sparse2>, %arg3: !sparse_tensor.iter_space<#sparse, lvls = 0 to 2>, %arg4: index, %arg5: index) {
            %c2 = arith.constant 2 : index
            %c1 = arith.constant 1 : index
            %3 = sparse_tensor.lvl %arg1, %c1 : tensor<8x?xf32, #sparse1>
            "test.use"(%arg0, %3, %c2) : (tensor<4x6xf32, #sparse>, index, index) -> ()
            sparse_tensor.iterate %arg7 in %arg3 at(_, %arg6) : !sparse_tensor.iter_space<#sparse, lvls = 0 to 2>  {
              "test.use"(%arg5, %arg4, %arg4, %arg6) : (index, index, index, index) -> ()
            }
            return
          }
          %0 = "test.make"() : () -> index
          %1 = sparse_tensor.storage_specifier.set %1  lvl_sz at 0 with %0 : !sparse_tensor.storage_specifier<#sparse2>
          %2 = sparse_tensor.storage_specifier.get %1  val_mem_sz : !sparse_tensor.storage_specifier<#sparse2>
          "test.use"(%2) : (index) -> ()
        }"##]].assert_eq(&module.display(ctx).to_string());
}
