"x.types"() {
  a = [i1, si7, ui200, index, none, bf16, f16, f32, f64, f80, f128, tf32, f8E4M3FN, complex<f32>, tuple<i1, tuple<>>],
  b = [(i1) -> (f32, f32), vector<2x[4]xf32>, vector<f32>, tensor<?x2xi8>, tensor<2xi8, "sparse">, tensor<*xf32>],
  c = [memref<2xf32>, memref<?xf32, strided<[2], offset: ?>, 3>, memref<*xf32>, memref<*xf32, "fast">, !x.t<"\22">]
} : () -> ()

// -----

"x.numbers"() {
  a = [true, -1 : i4, 255 : ui8, -300 : i16, -9223372036854775808, 5 : index, -2 : i65, 0 : i128, 18446744073709551616 : ui70],
  b = [1.5 : f8E5M2, -2.0 : f16, 0x7FC00001 : f32, -0.1, -3.0 : f80, -3.0 : f128],
  c = [array<i1: true, false>, array<i32>, array<f64: 1.0>]
} : () -> ()

// -----

"x.elements"() {
  a = [dense<true> : tensor<30xi1>, dense<[true, false, true, true, true, true, true, true, false]> : tensor<9xi1>],
  b = [dense<[-1, 2]> : vector<2xi4>, dense<(1.0, 2.0)> : tensor<3xcomplex<f32>>, dense<> : tensor<0xf32>],
  c = [dense<["a", "b"]> : tensor<2x!x.s>, dense<"a"> : tensor<2x!x.s>, sparse<[[0, 1], [1, 0]], [1, 2]> : tensor<2x2xi8>]
} : () -> ()

// -----

"x.others"() <{p = 1}> {
  a = [unit, "\00\FF", "typed" : i8, @a, @a::@b::@c, {}, {b, a = i1}, affine_map<(d0) -> (d0 + 1)>, #x.a<1> : i8],
  b = [distinct[0]<>, distinct[1]<42>, distinct[0]<>, affine_set<(d0) : (d0 >= 0)>]
} : () -> ()

// -----

"x.a"() : () -> () loc(unknown)
"x.b"() : () -> () loc(callsite("f"("a.py":1:2 to :9) at fused<"why">["a.py":3:4 to 5:6, "g"]))
"x.c"() : () -> () loc(fused["a.py":7:8, "b.py":7:8])
"x.d"() : () -> () loc("a.py":7:8)

// -----

"x.weights"() {a = dense_resource<w> : tensor<2xi32>, b = dense_resource<absent> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: {builtin: {w: "0x080000000100000002000000"}},
  external_resources: {tool: {on: true, note: "hi", data: "0x0400000001"}}
#-}

// -----

"x.graph"() ({
  %0 = "x.a"(%1#1, %0, %1#1) : (f32, i32, f32) -> i32
  %1:2 = "x.b"(%0) ({
    "x.c"(%0, %1#0) : (i32, i8) -> ()
  }, {}) : (i32) -> (i8, f32)
}) : () -> ()

// -----

func.func private @f(%n: index {x.note}, %c: i1) -> index {
  cf.br ^late
^early(%i: index):
  %m = memref.alloc(%k) {alignment = 8} : memref<?xf32>
  %r = scf.for %j = %i to %n step %k iter_args(%s = %n) -> index {
    %t = arith.addi %s, %n overflow<nsw> : index
    %u = arith.muli %t, %k : index
    scf.yield %u : index
  }
  return %r : index
^late:
  %k = arith.constant 1 : index
  cf.cond_br %c, ^early(%k : index), ^early(%n : index)
}
