module {
  llvm.comdat @c {
    llvm.comdat_selector @any any
  }
  llvm.mlir.global external @g0() {addr_space = 0 : i32} : i32
  llvm.mlir.global internal hidden thread_local unnamed_addr constant @g1(1 : i32) comdat(@c::@any) {addr_space = 1 : i32, alignment = 4 : i64, dso_local, section = "s"} : i32
  llvm.mlir.global private constant @s("ab\00") {addr_space = 0 : i32}
  llvm.mlir.global private constant @s2("ab") {addr_space = 0 : i32}
  llvm.mlir.global external local_unnamed_addr @r() {addr_space = 0 : i32} : !llvm.ptr {
    %0 = llvm.mlir.zero : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.alias private protected thread_local unnamed_addr @al {dso_local} : i32 {
    %0 = llvm.mlir.addressof @g0 : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.alias external @al2 : i32 {
    %0 = llvm.mlir.addressof @g0 : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @res() -> !llvm.ptr {
    %0 = llvm.mlir.zero : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc external hidden unnamed_addr @if : !llvm.func<void ()>, !llvm.ptr @res
  llvm.mlir.ifunc external @if2 : !llvm.func<void ()>, !llvm.ptr @res
  llvm.func @v(i32 {llvm.noundef}, ...) -> (i32 {llvm.signext})
  llvm.func @v0(...)
  llvm.func @vv()
  llvm.func @pv() attributes {sym_visibility = "private"}
  llvm.func @p(...) -> i32
  llvm.func internal hidden local_unnamed_addr fastcc @f(%arg0: i32 {llvm.noundef}, %arg1: !llvm.ptr, %arg2: f32, %arg3: vector<[4]xi32>, %arg4: i8, ...) -> i32 vscale_range(1, 2) comdat(@c::@any) attributes {personality = @p} {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.mlir.zero : !llvm.array<1 x i8>
    %2 = llvm.icmp "eq" %arg0, %arg0 {x} : i32
    %3 = llvm.fcmp "_false" %arg2, %arg2 : f32
    %4 = llvm.fcmp "oeq" %arg2, %arg2 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %5 = llvm.alloca inalloca %arg0 x i32 : (i32) -> !llvm.ptr
    %6 = llvm.alloca %arg0 x !llvm.struct<"a", (struct<"b", packed (struct<"a">, ptr<1>)>, array<2 x struct<"o", opaque>>, struct<()>)> {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %7 = llvm.getelementptr inbounds|nuw %arg1[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, i32)>
    %8 = llvm.call fastcc tail @v(%arg0, %arg2) vararg(!llvm.func<i32 (i32, ...)>) ["a"(%arg0, %arg2 : i32, f32), "b"()] {fastmathFlags = #llvm.fastmath<fast>} : (i32 {llvm.noundef}, f32) -> (i32 {llvm.signext})
    llvm.call %arg1(%arg0) : !llvm.ptr, (i32) -> ()
    llvm.call %arg1() : !llvm.ptr, () -> ()
    %9 = llvm.call_intrinsic "llvm.x"(%arg0) ["t"(%arg0 : i32)] : (i32 {llvm.noundef}) -> (i32 {llvm.noundef})
    llvm.call_intrinsic "llvm.x"(%arg0) {fastmathFlags = #llvm.fastmath<fast>, x} : (i32) -> ()
    llvm.intr.assume %2 ["t"(%arg0 : i32)] : i1
    llvm.intr.assume %2 : i1
    llvm.intr.assume %2 : i1
    %10 = llvm.shufflevector %arg3, %arg3 [0, 0] : vector<[4]xi32>
    %11 = llvm.mlir.undef : !llvm.struct<(i32, array<2 x f32>)>
    %12 = llvm.extractvalue %11[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
    %13 = llvm.mlir.poison : !llvm.target<"a", i32, !llvm.ptr, 1, 2>
    %14 = llvm.mlir.poison : !llvm.target<"a", 1>
    %15 = llvm.mlir.poison : !llvm.array<2 x target<"a">>
    %16 = llvm.icmp "ult" %arg3, %arg3 : vector<[4]xi32>
    %17 = llvm.cmpxchg %arg1, %arg0, %arg0 acq_rel monotonic : !llvm.ptr, i32
    %18 = llvm.insertvalue %arg2, %11[1, 1] : !llvm.struct<(i32, array<2 x f32>)>
    %19 = llvm.mlir.poison : !llvm.struct<"a", (struct<"b", packed (struct<"a">, ptr<1>)>, array<2 x struct<"o", opaque>>, struct<()>)>
    %20 = llvm.extractvalue %19[0] : !llvm.struct<"a", (struct<"b", packed (struct<"a">, ptr<1>)>, array<2 x struct<"o", opaque>>, struct<()>)>
    %21 = llvm.extractvalue %20[0] : !llvm.struct<"b", packed (struct<"a", (struct<"b">, array<2 x struct<"o", opaque>>, struct<()>)>, ptr<1>)>
    llvm.switch %arg4 : i8, ^bb1 [
      -1: ^bb2(%arg0 : i32),
      2: ^bb1
    ] {x}
  ^bb1:  // 3 preds: ^bb0, ^bb0, ^bb4
    llvm.switch %arg0 : i32, ^bb2(%arg0 : i32) [
    ]
  ^bb2(%22: i32):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
    llvm.indirectbr %arg1 : !llvm.ptr, [
    ^bb2(%arg0 : i32),
    ^bb3
    ]
  ^bb3:  // pred: ^bb2
    %23 = llvm.invoke fastcc @v(%arg0) to ^bb2(%arg0 : i32) unwind ^bb6 vararg(!llvm.func<i32 (i32, ...)>) ["b"()] {x} : (i32) -> i32
  ^bb4:  // no predecessors
    llvm.invoke %arg1(%arg0) to ^bb1 unwind ^bb6 : !llvm.ptr, (i32) -> ()
  ^bb5:  // no predecessors
    llvm.indirectbr %arg1 : !llvm.ptr, []
  ^bb6:  // 2 preds: ^bb3, ^bb4
    %24 = llvm.landingpad cleanup (catch %0 : !llvm.ptr) (filter %1 : !llvm.array<1 x i8>) : !llvm.struct<(ptr, i32)>
    llvm.unreachable
  }
}
