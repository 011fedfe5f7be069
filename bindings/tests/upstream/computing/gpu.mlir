module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @plain(%x: f32 {a.b}) -> f32 {
      gpu.return %x : f32
    }
    gpu.func @kernel(%x: f32, %m: memref<?xf32, 1>) workgroup(%w: memref<32xf32, #gpu.address_space<workgroup>> {llvm.align = 16 : i64}, %w2: memref<4xf32, 3>) private(%p: memref<1xf32, #gpu.address_space<private>> {a.b}) kernel attributes {known_block_size = array<i32: 1, 2, 3>, note} {
      %0 = gpu.thread_id x
      %1 = gpu.block_dim y upper_bound 32
      %c = gpu.cluster_dim_blocks z
      %l = gpu.lane_id
      %2 = gpu.all_reduce add %x uniform {} : (f32) -> f32
      %3 = gpu.all_reduce %x {
      ^bb0(%a: f32, %b: f32):
        gpu.yield %a : f32
      } : (f32) -> f32
      %4 = gpu.subgroup_reduce maxnumf %x cluster(size = 4, stride = 2) : (f32) -> f32
      %5 = gpu.subgroup_reduce add %x uniform : (f32) -> f32
      %i = arith.constant 1 : i32
      %6:2 = gpu.shuffle xor %x, %i, %i : f32
      %7:2 = gpu.rotate %x, 1, 16 : f32
      %8 = gpu.subgroup_broadcast %x, specific_lane %i : f32
      gpu.printf "%f\n", %x : f32
      gpu.barrier
      gpu.return
    }
    gpu.func @nothing() workgroup() private() kernel attributes {sym_visibility = "nested"} {
      gpu.return
    }
  }
  gpu.module @targeted <#gpu.select_object<1>> [#nvvm.target] attributes {note} {
  }
  gpu.binary @first [#gpu.object<#nvvm.target, "">]
  gpu.binary @chosen <#gpu.select_object<1>> {note} [#gpu.object<#nvvm.target, properties = {O = 2 : i32}, offload = "\00a">, #gpu.object<#nvvm.target, kernels = <[#gpu.kernel_metadata<"k2", () -> ()>, #gpu.kernel_metadata<"k", (i32) -> (), arg_attrs = [{a.b}], metadata = {n = 1}>]>, assembly = "b">, #gpu.object<#nvvm.target, fatbin = "c">]
  func.func @launches(%n: index, %i: i32, %j: i64, %x: f32, %m: memref<?xf32, 1>, %stream: i8) {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      builtin.unrealized_conversion_cast %bx, %gy, %tz, %sx : index, index, index, index to i1
      gpu.terminator
    }
    %t = gpu.wait async
    %u = gpu.launch async [%t] clusters(%cx, %cy, %cz) in (%dx = %n, %dy = %n, %dz = %n) blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) dynamic_shared_memory_size %i module(@kernels) function(@named) workgroup(%w: memref<32xf32, 3>) private(%p: memref<1xf32, 5>) {
      builtin.unrealized_conversion_cast %bx, %gy, %tz, %sx, %cx, %dy, %w, %p : index, index, index, index, index, index, memref<32xf32, 3>, memref<1xf32, 5> to i1
      %s = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.terminator
    } {note}
    gpu.wait [%t, %u]
    gpu.launch_func @kernels::@nothing blocks in (%n, %n, %n) threads in (%n, %n, %n)
    gpu.launch_func @kernels::@nothing blocks in (%n, %n, %n) threads in (%n, %n, %n) args()
    %v = gpu.launch_func async [%t] @kernels::@kernel clusters in (%j, %j, %j) blocks in (%j, %j, %j) threads in (%j, %j, %j) : i64 dynamic_shared_memory_size %i args(%x : f32, %m : memref<?xf32, 1>) {note}
    gpu.launch_func <%stream : i8> @first::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) : i32
    %a, %w = gpu.alloc async [%t] (%n) : memref<?xf32>
    %b = gpu.alloc host_shared () : memref<4xf32>
    gpu.dealloc [%w] %a : memref<?xf32>
    %y = gpu.memcpy async [] %a, %m : memref<?xf32>, memref<?xf32, 1>
    return
  }
  func.func @warps(%lane: index, %v: vector<4xf32>) {
    gpu.warp_execute_on_lane_0(%lane)[32] {
    }
    %0 = gpu.warp_execute_on_lane_0(%lane)[32] args(%v : vector<4xf32>) -> (vector<4xf32>) {
    ^bb0(%all: vector<128xf32>):
      gpu.yield %all : vector<128xf32>
    } {note}
    return
  }
  func.func @matrices(%m: memref<32x32xf16>, %i: index, %h: f16) {
    %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
    %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "BOp">
    %c = gpu.subgroup_mma_constant_matrix %h : !gpu.mma_matrix<16x16xf16, "COp">
    %d = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    %e = gpu.subgroup_mma_elementwise addf %c, %d : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
    %f = gpu.subgroup_mma_extract_thread_local %e[%i] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
    %g = gpu.subgroup_mma_insert_thread_local %f, %e[%i] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    gpu.subgroup_mma_store_matrix %g, %m[%i, %i] {leadDimension = 32 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>
    return
  }
  func.func @sparse(%t: !gpu.async.token, %m: memref<?xf64>, %x: memref<?xindex>, %n: index, %d: !gpu.sparse.dntensor_handle, %s: !gpu.sparse.spmat_handle, %g: !gpu.sparse.spgemmop_handle) {
    %0:2 = gpu.create_csr async [%t] %n, %n, %n, %x, %x, %m : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %1:2 = gpu.create_dn_tensor async [%t] %m, %n, %n : index, index into memref<?xf64>
    %2:2 = gpu.create_2to4_spmat async [%t] {PRUNE_ONLY} %n, %n, %m : memref<?xf64>
    %3:3 = gpu.spmm_buffer_size async [%t] %s{TRANSPOSE}, %d, %d : index, index into f64
    %4 = gpu.spmv async [%t] %s, %d, %d, %m : memref<?xf64> into f64
    %5:2 = gpu.spgemm_create_descr async [%t]
    %6:2 = gpu.spgemm_work_estimation_or_compute async [%t] {COMPUTE} %s, %s, %s, %g, %n, %m : f32 into memref<?xf64>
    %7:4 = gpu.spmat_get_size async [%t] %s
    %8 = gpu.spgemm_create_descr
    gpu.destroy_sp_mat %s
    gpu.barrier {a = [#gpu.block<x>, #gpu.thread<linear_dim_1>, #gpu.warp<y>, #gpu.warpgroup<z>, #gpu.lane<linear_dim_0>, #gpu.mask<0xffffffffffffffff>, #gpu.memory_space<private>], b = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>, c = #gpu<dim x>, d = #gpu.kernel_table<>}
    return
  }
}
