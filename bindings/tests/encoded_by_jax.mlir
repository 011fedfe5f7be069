// The types and attributes that JAX has an encoding for, and that the other inputs lack.
module attributes {
  x.stablehlo = [
    #stablehlo<rng_algorithm PHILOX>, #stablehlo<rng_distribution NORMAL>, #stablehlo<transpose ADJOINT>,
    #stablehlo.channel_handle<handle = 1, type = 2>, #stablehlo.bounds<?, 3>, !stablehlo.future<tensor<f32>>,
    #stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 2, operand_tuple_indices = [3]>,
    #stablehlo.result_accuracy<atol = 2.0, rtol = 0.5, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>,
    #stablehlo.mesh<axes=[<name = "x", size = 2>], device_ids=dense<[1, 0]> : tensor<2xi64>>,
    #stablehlo.replica_group_mesh_axes<
      mesh = #stablehlo.mesh<axes=[<name = "x", size = 8>, <name = "y", size = 2>]>,
      axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (2)4>, #stablehlo.axis_ref<name = "y">]>
  ],
  x.builtin = [
    tf32, f8E5M2, f8E4M3, f8E3M4, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN
  ],
  x.chlo = [#chlo<comparison_direction GT>, #chlo<comparison_type SIGNED>],
  x.sdy = [
    #sdy.mesh<["a"=2, "b\22"=2], device_ids=[3, 2, 1, 0]>, #sdy.mesh<[]>, #sdy<manual_axes{"a", "b"}>,
    #sdy.sharding<@m, [{"a", ?}p1, {?}, {}, {"b":(2)4, "e"}], replicated={"c"}, unreduced={"d"}>,
    #sdy.sharding_per_value<[<mesh<["a"=2]>, [{"a"}]>, <@m, [], unreduced={"a"}>]>,
    #sdy.op_sharding_rule<([i, jk], [])->([k]) {i=2, j=3, k=4} reduction={i, j} need_replication={j} permutation={k}
                          blocked_propagation={i}, custom>,
    #sdy.op_sharding_rule<([])->([])>,
    #sdy<list_of_axis_ref_lists[{"a"}, {}]>, #sdy<all_to_all_param_list[{"a"}: 0->1, {"b"}: 2->3]>
  ]
} {}
