// One module on each line.
"d.ask"() <{topic = "literals", a = unit, b = unit}> : () -> i1
"d.ask"() <{topic = "integers", a = 0, b = 1}> : () -> i1
"d.ask"() <{topic = "integers", a = 1, b = -1}> : () -> i1
"d.ask"() <{topic = "integers", a = -1, b = 4294967295}> : () -> i1
"d.ask"() <{topic = "integers", a = 4294967295, b = 4294967296}> : () -> i1
"d.ask"() <{topic = "integers", a = 4294967296, b = -129}> : () -> i1
"d.ask"() <{topic = "integers", a = -129, b = 255}> : () -> i1
"d.ask"() <{topic = "integers", a = 255, b = 9223372036854775807}> : () -> i1
"d.ask"() <{topic = "integers", a = 9223372036854775807, b = -9223372036854775808}> : () -> i1
"d.ask"() <{topic = "integers", a = -9223372036854775808, b = 16777217}> : () -> i1
"d.ask"() <{topic = "integers", a = 16777217, b = 16777216}> : () -> i1
"d.ask"() <{topic = "integers", a = 16777216, b = 2147483648}> : () -> i1
"d.ask"() <{topic = "integers", a = 2147483648, b = -2147483648}> : () -> i1
"d.ask"() <{topic = "integers", a = -2147483648, b = 0}> : () -> i1
"d.ask"() <{topic = "integers", a = -1, b = -1}> : () -> i1
"d.ask"() <{topic = "APInt", a = true, b = true}> : () -> i1
"d.ask"() <{topic = "APInt", a = false, b = true}> : () -> i1
"d.ask"() <{topic = "APInt", a = 0 : i8, b = -1 : i8}> : () -> i1
"d.ask"() <{topic = "APInt", a = -1 : i8, b = -128 : i8}> : () -> i1
"d.ask"() <{topic = "APInt", a = -128 : i8, b = 1 : i8}> : () -> i1
"d.ask"() <{topic = "APInt", a = 1 : i8, b = 100 : i8}> : () -> i1
"d.ask"() <{topic = "APInt", a = 100 : i8, b = 7 : i8}> : () -> i1
"d.ask"() <{topic = "APInt", a = 7 : i8, b = 0 : i8}> : () -> i1
"d.ask"() <{topic = "APInt", a = -128 : i8, b = -128 : i8}> : () -> i1
"d.ask"() <{topic = "APInt", a = -128 : i8, b = -1 : i8}> : () -> i1
"d.ask"() <{topic = "APInt", a = 200 : ui8, b = 1 : ui8}> : () -> i1
"d.ask"() <{topic = "APInt", a = -1 : si8, b = 255 : ui8}> : () -> i1
"d.ask"() <{topic = "APInt", a = -1 : index, b = -1}> : () -> i1
"d.ask"() <{topic = "APInt", a = -9223372036854775808 : i64, b = -1 : i64}> : () -> i1
"d.ask"() <{topic = "APInt", a = -1 : i64, b = 63 : i64}> : () -> i1
"d.ask"() <{topic = "APInt", a = 63 : i64, b = -9223372036854775808 : i64}> : () -> i1
"d.ask"() <{topic = "APInt", a = 18446744073709551616 : i128, b = 18446744073709551617 : i128}> : () -> i1
"d.ask"() <{topic = "APInt", a = 18446744073709551617 : i128, b = -1 : i128}> : () -> i1
"d.ask"() <{topic = "APInt", a = -1 : i128, b = -170141183460469231731687303715884105728 : i128}> : () -> i1
"d.ask"() <{topic = "APInt", a = -170141183460469231731687303715884105728 : i128, b = 65 : i128}> : () -> i1
"d.ask"() <{topic = "APInt", a = 65 : i128, b = 18446744073709551616 : i128}> : () -> i1
"d.ask"() <{topic = "doubles", a = 0.0, b = -0.0}> : () -> i1
"d.ask"() <{topic = "doubles", a = -0.0, b = 0.1}> : () -> i1
"d.ask"() <{topic = "doubles", a = 0.1, b = -2.9}> : () -> i1
"d.ask"() <{topic = "doubles", a = -2.9, b = 1.0e19}> : () -> i1
"d.ask"() <{topic = "doubles", a = 1.0e19, b = 1.0e300}> : () -> i1
"d.ask"() <{topic = "doubles", a = 1.0e300, b = 1.00048828125000022}> : () -> i1
"d.ask"() <{topic = "doubles", a = 1.00048828125000022, b = 0x7FF8000000000000 : f64}> : () -> i1
"d.ask"() <{topic = "doubles", a = 0x7FF8000000000000 : f64, b = 0xFFF0000000000000 : f64}> : () -> i1
"d.ask"() <{topic = "doubles", a = 0xFFF0000000000000 : f64, b = 0.1 : f32}> : () -> i1
"d.ask"() <{topic = "doubles", a = 0.1 : f32, b = 0.1 : f16}> : () -> i1
"d.ask"() <{topic = "doubles", a = 0.1 : f16, b = 0.0}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.0 : f32, b = -0.0 : f32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = -0.0 : f32, b = 0.1 : f32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.1 : f32, b = 1.0 : f32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 1.0 : f32, b = 3.0 : f32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 3.0 : f32, b = 0x7F800000 : f32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0x7F800000 : f32, b = 0x7FC00001 : f32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0x7FC00001 : f32, b = 0.0 : f32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.1 : f64, b = -3.0 : f64}> : () -> i1
"d.ask"() <{topic = "APFloat", a = -3.0 : f64, b = 0.1 : f64}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.1 : f16, b = 60000.0 : f16}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 60000.0 : f16, b = 0xFE01 : f16}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0xFE01 : f16, b = 0.1 : f16}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 1.0 : bf16, b = 3.0 : bf16}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 3.0 : bf16, b = 1.0 : bf16}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 448.0 : f8E4M3FN, b = 0.1 : f8E4M3FN}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.1 : f8E4M3FN, b = 0.0 : f8E4M3FN}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.0 : f8E4M3FN, b = 448.0 : f8E4M3FN}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.0 : f8E5M2FNUZ, b = -2.0 : f8E5M2FNUZ}> : () -> i1
"d.ask"() <{topic = "APFloat", a = -2.0 : f8E5M2FNUZ, b = 0.0 : f8E5M2FNUZ}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 6.0 : f4E2M1FN, b = 0.5 : f4E2M1FN}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.5 : f4E2M1FN, b = 6.0 : f4E2M1FN}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0.1 : tf32, b = 3.0 : tf32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 3.0 : tf32, b = 0.1 : tf32}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 1.0 : f80, b = 3.0 : f80}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 3.0 : f80, b = 1.0 : f80}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 1.0 : f128, b = 3.0 : f128}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 3.0 : f128, b = 0x1 : f128}> : () -> i1
"d.ask"() <{topic = "APFloat", a = 0x1 : f128, b = 1.0 : f128}> : () -> i1
"d.ask"() <{topic = "strings", a = "", b = "abc"}> : () -> i1
"d.ask"() <{topic = "strings", a = "abc", b = "bc"}> : () -> i1
"d.ask"() <{topic = "strings", a = "bc", b = "a"}> : () -> i1
"d.ask"() <{topic = "strings", a = "a", b = "\C3\A9"}> : () -> i1
"d.ask"() <{topic = "strings", a = "\C3\A9", b = "b"}> : () -> i1
"d.ask"() <{topic = "strings", a = "b", b = ""}> : () -> i1
"d.ask"() <{topic = "strings", a = "abc", b = "abc"}> : () -> i1
"d.ask"() <{topic = "arrays", a = array<i32>, b = array<i32: -1>}> : () -> i1
"d.ask"() <{topic = "arrays", a = array<i32: -1>, b = array<i32: -1, 256>}> : () -> i1
"d.ask"() <{topic = "arrays", a = array<i32: -1, 256>, b = array<i32: 1, 1, 7>}> : () -> i1
"d.ask"() <{topic = "arrays", a = array<i32: 1, 1, 7>, b = array<i32>}> : () -> i1
"d.ask"() <{topic = "arrays", a = array<i32: -1, 2>, b = array<i32: -1, 2>}> : () -> i1
"d.ask"() <{topic = "elements", a = dense<-1> : tensor<100000xi8>, b = dense<-1> : tensor<2xi8>}> : () -> i1
"d.ask"() <{topic = "elements", a = dense<[-1, 2, -1]> : vector<3xi8>, b = dense<-1> : tensor<2xi8>}> : () -> i1
"d.ask"() <{topic = "elements", a = dense<3> : tensor<i8>, b = dense<-1> : tensor<2xi8>}> : () -> i1
"d.ask"() <{topic = "maps", a = affine_map<() -> ()>, b = affine_map<(a, b) -> (b, a)>}> : () -> i1
"d.ask"() <{topic = "maps", a = affine_map<(a, b) -> (b, a)>, b = affine_map<(a, b) -> (b)>}> : () -> i1
"d.ask"() <{topic = "maps", a = affine_map<(a, b) -> (b)>, b = affine_map<(a)[s] -> (a)>}> : () -> i1
"d.ask"() <{topic = "maps", a = affine_map<(a)[s] -> (a)>, b = affine_map<(a, b) -> (a, a)>}> : () -> i1
"d.ask"() <{topic = "maps", a = affine_map<(a, b) -> (a, a)>, b = affine_map<(a, b) -> (a, 0)>}> : () -> i1
"d.ask"() <{topic = "maps", a = affine_map<(a, b) -> (a, 0)>, b = affine_map<(a) -> (a)>}> : () -> i1
"d.ask"() <{topic = "maps", a = affine_map<(a) -> (a)>, b = affine_map<() -> ()>}> : () -> i1
"d.ask"() <{topic = "types", a = i8, b = si8}> : () -> i1
"d.ask"() <{topic = "types", a = si8, b = ui8}> : () -> i1
"d.ask"() <{topic = "types", a = ui8, b = i0}> : () -> i1
"d.ask"() <{topic = "types", a = i0, b = index}> : () -> i1
"d.ask"() <{topic = "types", a = index, b = f16}> : () -> i1
"d.ask"() <{topic = "types", a = f16, b = bf16}> : () -> i1
"d.ask"() <{topic = "types", a = bf16, b = tf32}> : () -> i1
"d.ask"() <{topic = "types", a = tf32, b = f32}> : () -> i1
"d.ask"() <{topic = "types", a = f32, b = f64}> : () -> i1
"d.ask"() <{topic = "types", a = f64, b = f80}> : () -> i1
"d.ask"() <{topic = "types", a = f80, b = f128}> : () -> i1
"d.ask"() <{topic = "types", a = f128, b = f8E5M2}> : () -> i1
"d.ask"() <{topic = "types", a = f8E5M2, b = none}> : () -> i1
"d.ask"() <{topic = "types", a = none, b = tuple<>}> : () -> i1
"d.ask"() <{topic = "types", a = tuple<>, b = tuple<i1>}> : () -> i1
"d.ask"() <{topic = "types", a = tuple<i1>, b = complex<f32>}> : () -> i1
"d.ask"() <{topic = "types", a = complex<f32>, b = vector<2xf32>}> : () -> i1
"d.ask"() <{topic = "types", a = vector<2xf32>, b = tensor<?xf32>}> : () -> i1
"d.ask"() <{topic = "types", a = tensor<?xf32>, b = tensor<*xi1>}> : () -> i1
"d.ask"() <{topic = "types", a = tensor<*xi1>, b = memref<2xf32>}> : () -> i1
"d.ask"() <{topic = "types", a = memref<2xf32>, b = (i1) -> ()}> : () -> i1
"d.ask"() <{topic = "types", a = (i1) -> (), b = i8}> : () -> i1
"d.ask"() <{topic = "shapes", a = tensor<*xf32>, b = tensor<f32>}> : () -> i1
"d.ask"() <{topic = "shapes", a = tensor<f32>, b = tensor<2x3xi8>}> : () -> i1
"d.ask"() <{topic = "shapes", a = tensor<2x3xi8>, b = tensor<?x3xi8>}> : () -> i1
"d.ask"() <{topic = "shapes", a = tensor<?x3xi8>, b = memref<?x4294967296xi64>}> : () -> i1
"d.ask"() <{topic = "shapes", a = memref<?x4294967296xi64>, b = memref<*xf32>}> : () -> i1
"d.ask"() <{topic = "shapes", a = memref<*xf32>, b = vector<2x[3]xf16>}> : () -> i1
"d.ask"() <{topic = "shapes", a = vector<2x[3]xf16>, b = vector<2x3xf16>}> : () -> i1
"d.ask"() <{topic = "shapes", a = vector<2x3xf16>, b = tensor<0xf32>}> : () -> i1
"d.ask"() <{topic = "shapes", a = tensor<0xf32>, b = tensor<2x3xf32, "e">}> : () -> i1
"d.ask"() <{topic = "shapes", a = tensor<2x3xf32, "e">, b = memref<2x3xf32, 1>}> : () -> i1
"d.ask"() <{topic = "shapes", a = memref<2x3xf32, 1>, b = tensor<*xf32>}> : () -> i1
"d.ask"() <{topic = "vectors", a = vector<f32>, b = vector<2xi8>}> : () -> i1
"d.ask"() <{topic = "vectors", a = vector<2xi8>, b = vector<[2]xf16>}> : () -> i1
"d.ask"() <{topic = "vectors", a = vector<[2]xf16>, b = vector<[2]x3xsi8>}> : () -> i1
"d.ask"() <{topic = "vectors", a = vector<[2]x3xsi8>, b = vector<f32>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<4xf32>, b = memref<4xi8, 3>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<4xi8, 3>, b = memref<4xf32, strided<[1]>>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<4xf32, strided<[1]>>, b = memref<4xf32, strided<[2], offset: 3>>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<4xf32, strided<[2], offset: 3>>, b = memref<?x4xf32, strided<[?, 1], offset: ?>>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<?x4xf32, strided<[?, 1], offset: ?>>, b = memref<f32>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<f32>, b = memref<f32, strided<[]>>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<f32, strided<[]>>, b = memref<2x2xf32, affine_map<(a, b) -> (b, a)>>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<2x2xf32, affine_map<(a, b) -> (b, a)>>, b = memref<4xf32, affine_map<(a) -> (a floordiv 2)>>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<4xf32, affine_map<(a) -> (a floordiv 2)>>, b = memref<2x2xf32, strided<[0, -1]>>}> : () -> i1
"d.ask"() <{topic = "memrefs", a = memref<2x2xf32, strided<[0, -1]>>, b = memref<4xf32>}> : () -> i1
"d.pair"() <{a = -1 : i8, b = true, c = -1 : i32}> : () -> i1
"d.pair"() <{a = 1 : i8, b = false, c = 0 : i32}> : () -> i1
"d.getters"() <{test = 0 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 0 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 1 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 1 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 2 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 2 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 3 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 3 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 4 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 4 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 5 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 5 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 6 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 6 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 7 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 7 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 8 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 8 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 9 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 9 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 10 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 10 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 11 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 11 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 12 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 12 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 13 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 13 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 14 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 14 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 15 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 15 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 16 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 16 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 17 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 17 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 18 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 18 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 19 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 19 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 20 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 20 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 21 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 21 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 22 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 22 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 23 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 23 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 24 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 24 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 25 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 25 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 26 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 26 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 27 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 27 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 28 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 28 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 29 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 29 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 30 : i32, n = -1 : i32, s = -1 : si8, u = 18446744073709551615 : ui64, index = -1 : index, f = -0.0 : f32, maybe = -1 : i8, implied = 1 : i16, bytes = 1024, flag, flags = -2147483648 : i32, list = array<i64: 1>, name = "c", p = -1 : i32, maybeP = [-1 : i32]}> : () -> ()
"d.getters"() <{test = 30 : i32, bytes = 8}> : () -> ()
"d.getters"() <{test = 9 : i32, bytes = 0, maybe = 0 : i8, name = "", maybeP = [0 : i32]}> : () -> ()
"d.getters"() <{test = 11 : i32, bytes = 0, maybe = 0 : i8, name = "", maybeP = [0 : i32]}> : () -> ()
"d.getters"() <{test = 21 : i32, bytes = 0, maybe = 0 : i8, name = "", maybeP = [0 : i32]}> : () -> ()
"d.getters"() <{test = 25 : i32, bytes = 0, maybe = 0 : i8, name = "", maybeP = [0 : i32]}> : () -> ()
"d.getters"() <{test = 26 : i32, bytes = 0, maybe = 0 : i8, name = "", maybeP = [0 : i32]}> : () -> ()
"d.numbers"() : () -> !d.numbers<1, 1, [1, 2]>
"d.numbers"() : () -> !d.numbers<0, 1, [1]>
"d.numbers"() : () -> !d.numbers<1, 18446744073709551615, [1, 4294967295]>
"d.numbers"() : () -> !d.numbers<1, 1, [4294967295, 1]>
"d.typed"() <{v = "a"}> : () -> ()
"d.typed"() <{v = "a" : i32}> : () -> ()
"d.defaults"() : () -> ()
%a:2 = "u.a"() : () -> (tensor<*xf32>, tensor<*xf32>) "d.shapes"(%a#0, %a#1) : (tensor<*xf32>, tensor<*xf32>) -> ()
%a:2 = "u.a"() : () -> (tensor<2xf32>, tensor<3xf32>) "d.shapes"(%a#0, %a#1) : (tensor<2xf32>, tensor<3xf32>) -> ()
