module {
  func.func @f(%arg0: f32, %arg1: index, %arg2: memref<4xf32>, %arg3: i32, %arg4: vector<8xi8>, %arg5: vector<8xf32>) {
    %0 = complex.create %arg0, %arg0 : complex<f32>
    %1 = complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
    %2 = complex.mul %0, %1 fastmath<nnan> : complex<f32>
    %3 = complex.abs %2 : complex<f32>
    %4 = complex.eq %0, %1 : complex<f32>
    %5 = index.constant 3
    %6 = index.add %arg1, %5
    %7 = index.cmp slt(%arg1, %6)
    %8 = index.casts %6 : index to i32
    %9 = ub.poison : i32
    %10 = mpi.comm_world : !mpi.comm
    %11 = mpi.send(%arg2, %arg3, %arg3, %10) : memref<4xf32>, i32, i32 -> !mpi.retval
    %12 = arm_neon.intr.smull %arg4, %arg4 : vector<8xi8> to vector<8xi16>
    %13 = x86vector.avx.rsqrt %arg5 : vector<8xf32>
    return
  }
}
