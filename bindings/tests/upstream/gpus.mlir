module {
  func.func @f(%arg0: vector<2xf16>, %arg1: f32, %arg2: i32, %arg3: f64, %arg4: i16, %arg5: vector<4xi32>) {
    %0 = nvvm.mma.sync A[%arg0, %arg0] B[%arg0] C[%arg0, %arg0] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
    %1 = nvvm.mma.sync A[%arg2, %arg2] B[%arg2] C[%arg1, %arg1, %arg1, %arg1] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<tf32>, multiplicandBPtxType = #nvvm.mma_type<tf32>, shape = #nvvm.shape<m = 16, n = 8, k = 4>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
    %2 = nvvm.mma.sync A[%arg3] B[%arg3] C[%arg3, %arg3] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
    %3 = nvvm.mma.sp.sync A[%arg0, %arg0] B[%arg0, %arg0] C[%arg0, %arg0] sparseMetadata[%arg2] selector[%arg2] {orderedMetadata, shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
    %4 = nvvm.mma.sp.sync A[%arg2, %arg2] B[%arg2, %arg2] C[%arg1, %arg1, %arg1, %arg1] sparseMetadata[%arg2] selector[%arg2] {multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<bf16>, shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
    %5 = nvvm.mma.block_scale A[%arg2, %arg2, %arg2, %arg2] B[%arg2, %arg2] C[%arg1, %arg1, %arg1, %arg1] scaleA[%arg2, %arg4, %arg4] scaleB[%arg2, %arg4, %arg4] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x2>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
    %6 = nvvm.mma.sp.block_scale A[%arg2, %arg2, %arg2, %arg2] B[%arg2, %arg2, %arg2, %arg2] C[%arg1, %arg1, %arg1, %arg1] sparseMetadata[%arg2] selector[%arg2] scaleA[%arg2, %arg4, %arg4] scaleB[%arg2, %arg4, %arg4] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, orderedMetadata, scaleVecSize = #nvvm.scale_vec_size<x2>, shape = #nvvm.shape<m = 16, n = 8, k = 128>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
    %7 = rocdl.raw.buffer.load %arg5, %arg2, %arg2, %arg2 : f32
    rocdl.raw.buffer.store %arg1, %arg5, %arg2, %arg2, %arg2 : f32
    rocdl.raw.buffer.atomic.fadd %arg1, %arg5, %arg2, %arg2, %arg2 : f32
    rocdl.raw.buffer.atomic.umin %arg2, %arg5, %arg2, %arg2, %arg2 : i32
    rocdl.raw.buffer.atomic.fmax %arg1, %arg5, %arg2, %arg2, %arg2 : f32
    rocdl.raw.buffer.atomic.smax %arg2, %arg5, %arg2, %arg2, %arg2 : i32
    return
  }
}
