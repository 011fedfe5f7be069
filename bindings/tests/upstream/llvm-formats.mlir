module {
  llvm.comdat @c {
    llvm.comdat_selector @s largest
  }
  llvm.mlir.global_ctors ctors = [@e], priorities = [0 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [], priorities = [], data = []
  llvm.linker_options ["/a", "b"]
  llvm.mlir.global common @z(dense<0> : tensor<2x2xi32>) {addr_space = 0 : i32} : !llvm.array<2 x array<2 x i32>>
  llvm.mlir.global external @zz(#llvm.zero) {addr_space = 0 : i32} : !llvm.ptr
  llvm.mlir.global external @fl(1.000000e+00 : f32) {addr_space = 0 : i32, externally_initialized, sym_visibility = "private", target_specific_attrs = ["a"]} : f32
  llvm.mlir.global external @ul() {addr_space = 0 : i32, unnamed} : i32
  llvm.func extern_weak cc_10 @ew(!llvm.ptr {llvm.align = 4 : i64, llvm.byval = !llvm.struct<(i32)>}, i32 {llvm.range = #llvm.constant_range<i32, 0, 4>})
  llvm.func @e() attributes {frame_pointer = #llvm.framePointerKind<all>, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>, passthrough = ["noinline", ["a", "b"]], target_features = #llvm.target_features<["+a"]>} {
    llvm.return
  }
  llvm.func @g(%arg0: i32, %arg1: !llvm.ptr, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi1>, %arg6: vector<4x!llvm.ptr>, %arg7: i64, %arg8: vector<[4]xf32>, %arg9: vector<4xi32>) -> i32 {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = llvm.sdiv exact %arg0, %arg0 : i32
    %2 = llvm.or disjoint %arg0, %arg0 : i32
    %3 = llvm.getelementptr nusw %arg6[%arg9] : (vector<4x!llvm.ptr>, vector<4xi32>) -> vector<4x!llvm.ptr>, f32
    %4 = llvm.getelementptr inbounds %arg1[-1] {x} : (!llvm.ptr) -> !llvm.ptr, f32
    %5 = llvm.load volatile %arg1 atomic syncscope("a") acquire invariant invariant_group dereferenceable<bytes = 4> {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    llvm.store volatile %arg0, %arg1 atomic release {alignment = 4 : i64} : i32, !llvm.ptr
    %6 = llvm.zext nneg %arg0 : i32 to i64
    %7 = llvm.trunc %arg0 overflow<nsw> : i32 to i8
    %8 = llvm.inttoptr %arg7 dereferenceable<bytes = 4, mayBeNull = true> : i64 to !llvm.ptr
    %9 = llvm.atomicrmw volatile _and %arg1, %arg0 syncscope("s") seq_cst : !llvm.ptr, i32
    %10 = llvm.cmpxchg weak volatile %arg1, %arg1, %arg1 syncscope("s") acq_rel monotonic {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    llvm.fence syncscope("s") seq_cst
    %11 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = att operand_attrs = [{elementtype = i32}] "a", "=r,r" %arg1 : (!llvm.ptr) -> i32
    llvm.inline_asm "a", ""  : () -> ()
    %12 = llvm.select %arg3, %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan, ninf>} : i1, f32
    %13 = llvm.mlir.constant(1 : index) : i64
    %14 = llvm.mlir.constant(dense<1.000000e+00> : vector<4xf32>) : vector<4xf32>
    %15 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
    %16 = llvm.mlir.constant([1.000000e+00 : f32, 2 : i32]) : !llvm.struct<(f32, i32)>
    %17 = llvm.mlir.constant(42 : i64) : i64
    %18 = llvm.mlir.constant(true) : i1
    %19 = llvm.mlir.none : !llvm.token
    %20 = llvm.extractelement %arg4[%arg0 : i32] : vector<4xf32>
    %21 = llvm.insertelement %arg2, %arg4[%arg7 : i64] : vector<4xf32>
    %22 = llvm.shufflevector %arg4, %arg4 [0, -1, 7] : vector<4xf32>
    %23 = llvm.freeze %arg0 : i32
    %24 = llvm.va_arg %arg1 : (!llvm.ptr) -> i32
    %25 = llvm.dso_local_equivalent @e : !llvm.ptr
    %26 = llvm.blockaddress <function = @g, tag = <id = 1>> : !llvm.ptr
    %27 = llvm.intr.masked.load %arg1, %arg5, %arg4 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.scatter %arg4, %arg6, %arg5 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    %28 = llvm.intr.coro.id %arg0, %arg1, %arg1, %arg1 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %29 = llvm.intr.coro.begin %28, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %30 = llvm.intr.coro.suspend %28, %arg3 : i8
    llvm.intr.lifetime.start %arg1 : !llvm.ptr
    %31 = llvm.intr.invariant.start 4, %arg1 : !llvm.ptr
    llvm.intr.invariant.end %31, 4, %arg1 : !llvm.ptr
    %32 = llvm.intr.vector.insert %arg4, %arg8[0] : vector<4xf32> into vector<[4]xf32>
    %33 = llvm.intr.vector.extract %arg8[0] : vector<4xf32> from vector<[4]xf32>
    %34 = llvm.intr.matrix.multiply %arg4, %arg4 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %35 = llvm.intr.experimental.constrained.fptrunc %arg2 towardzero ignore : f32 to f16
    %36 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i32, i32 to vector<4xi1>
    %37 = llvm.intr.expect.with.probability %arg0, %arg0, 5.000000e-01 : i32
    %38 = llvm.intr.stepvector : vector<4xi32>
    %39 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    "llvm.intr.memcpy"(%arg1, %arg1, %arg0) <{arg_attrs = [{llvm.align = 4 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    %40 = llvm.intr.powi(%arg2, %arg0) : (f32, i32) -> f32
    %41 = llvm.intr.stacksave : !llvm.ptr
    llvm.intr.vastart %arg1 : !llvm.ptr
    llvm.intr.trap
    llvm.intr.ubsantrap <{failureKind = 1 : i8}>
    llvm.call musttail @e() {convergent, no_inline} : () -> ()
    %42 = llvm.call %arg1(%arg0) : !llvm.ptr, (i32 {llvm.noundef}) -> i32
    %43 = llvm.call %arg1(%arg0) vararg(!llvm.func<i32 (...)>) : !llvm.ptr, (i32 {llvm.noundef}) -> i32
    %44 = llvm.icmp "eq" %arg6, %arg6 : vector<4x!llvm.ptr>
    llvm.cond_br %arg3 weights([1, 2]), ^bb1, ^bb2(%arg0 : i32)
  ^bb1:  // 3 preds: ^bb0, ^bb1, ^bb1
    llvm.blocktag <id = 1>
    llvm.switch %arg7 : i64, ^bb1 [
      9223372036854775807: ^bb1,
      -5: ^bb2(%arg0 : i32)
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb2(%45: i32):  // 2 preds: ^bb0, ^bb1
    llvm.return {x} %45 : i32
  }
}
