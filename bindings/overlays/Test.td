// The ops of MLIR's dialect `test` that have properties. mlir-opt registers it, but its definitions are not installed,
// and bytecode does not name properties. Each op has only what reading them takes, and no constraint.

include "mlir/IR/OpBase.td"

def Test_Dialect : Dialect {
  let name = "test";
  let summary = "The ops with properties that MLIR's own tests use";
}

// An attribute that must be there, and one that is optional or has a default.
defvar Must = AnyAttr;
defvar May = OptionalAttr<AnyAttr>;

def Test_AsAttr : IntProp<"int64_t"> {
  let readFromMlirBytecode = readMlirBytecodeUsingConvertFromAttribute;
  let writeToMlirBytecode = writeMlirBytecodeWithConvertToAttribute;
}

class Test_Groups<dag empty, string prefix, int count> {
  dag values = !dag(!getdagop(empty), !listsplat(Variadic<AnyType>, count), !foreach(at, !range(count), prefix # at));
}

// With several groups of operands or of results, their sizes are a property.
multiclass Row<dag properties = (ins), list<Trait> traits = [], int operands = 1, int results = 1> {
  defvar sizes = !if(!gt(operands, 1), [AttrSizedOperandSegments], []<Trait>)
               # !if(!gt(results, 1), [AttrSizedResultSegments], []<Trait>);
  defvar outputs = Test_Groups<(outs), "outputs", results>.values;
  defvar ends = !not(!empty(!filter(trait, traits, !eq(trait, Terminator))));
  def Test_ # NAME # _op : Op<Test_Dialect, NAME, traits # sizes> {
    let arguments = !con(Test_Groups<(ins), "inputs", operands>.values, properties);
    let results = outputs;
    let regions = (region VariadicRegion<AnyRegion>:$bodies);
    let successors = !if(ends, (successor VariadicSuccessor<AnySuccessor>:$targets), (successor));
  }
}

defm all_attr_constraint_of1 : Row<(ins Must:$attr)>;
defm all_attr_constraint_of2 : Row<(ins Must:$attr)>;
defm another_three_result : Row<(ins Must:$kind)>;
defm another_two_result : Row<(ins Must:$kind)>;
defm any_attr_of_i32_str : Row<(ins Must:$attr)>;
defm array_of_attr_op : Row<(ins Must:$a, Must:$b, Must:$c)>;
defm attr_sized_operands : Row<operands = 4>;
defm attr_sized_results : Row<results = 4>;
defm attr_sized_results_compile_test : Row<results = 3>;
defm attr_with_loc : Row<(ins Must:$loc, Must:$value)>;
defm attr_with_trait : Row<(ins Must:$attr)>;
defm call : Row<(ins Must:$callee)>;
defm call_and_store : Row<(ins Must:$callee, Must:$store_before_call, May:$arg_attrs, May:$res_attrs)>;
defm call_on_device : Row<(ins Must:$callee, May:$arg_attrs, May:$res_attrs)>;
defm call_with_segments : Row<(ins Must:$callee), operands = 3>;
defm compare : Row<(ins May:$cmp, May:$lhs_map, May:$rhs_map, May:$compose)>;
defm confined_dense_array_attr : Row<(ins Must:$emptyattr, Must:$i32attr, Must:$i64attr)>;
defm confined_non_negative_attr : Row<(ins Must:$i8attr, Must:$i16attr, Must:$i32attr, Must:$i64attr, Must:$f32attr,
    Must:$f64attr, Must:$emptyattr)>;
defm confined_strictly_positive_attr : Row<(ins Must:$i8attr, Must:$i16attr, Must:$i32attr, Must:$i64attr,
    Must:$f32attr, Must:$f64attr, Must:$emptyattr)>;
defm constant : Row<(ins Must:$value)>;
defm conversion_call_op : Row<(ins Must:$callee, May:$arg_attrs, May:$res_attrs)>;
defm conversion_func_op : Row<(ins Must:$sym_name, Must:$function_type, May:$arg_attrs, May:$res_attrs,
    May:$sym_visibility)>;
defm convert_block_args : Row<(ins May:$is_legal, May:$replace_with_operand, May:$duplicate)>;
defm custom_dimension_list_attr : Row<(ins Must:$dimension_list)>;
defm custom_result_name : Row<(ins Must:$names)>;
defm default_value_print : Row<(ins May:$value_with_default)>;
defm dense_array_attr : Row<(ins Must:$i1attr, Must:$i8attr, Must:$i16attr, Must:$i32attr, Must:$i64attr, Must:$f32attr,
    Must:$f64attr, Must:$emptyattr)>;
defm destination_style_op : Row<operands = 3>;
defm either_op_c : Row<(ins Must:$attr)>;
defm ellipsis : Row<(ins May:$variadic)>;
defm float_attrs : Row<(ins Must:$float_attr)>;
defm float_elements_attr : Row<(ins Must:$scalar_f32_attr, Must:$tensor_f64_attr)>;
defm fold_to_call_op : Row<(ins Must:$callee)>;
defm fold_with_fold_adaptor : Row<(ins Must:$attr), traits = [NoTerminator], operands = 3>;
defm format_all_types_match_attr : Row<(ins Must:$value1)>;
defm format_attr_dict_w_keyword : Row<(ins Must:$attr, May:$opt_attr)>;
defm format_attr_op : Row<(ins Must:$attr)>;
defm format_compound_attr : Row<(ins Must:$compound)>;
defm format_cpmd_nested_attr : Row<(ins Must:$nested)>;
defm format_custom_directive_attrdict : Row<(ins Must:$attr, May:$optAttr)>;
defm format_custom_directive_attributes : Row<(ins Must:$attr, May:$optAttr)>;
defm format_custom_directive_operands : Row<operands = 3>;
defm format_custom_directive_operands_and_types : Row<operands = 3>;
defm format_custom_directive_results : Row<results = 3>;
defm format_custom_directive_results_with_type_refs : Row<results = 3>;
defm format_custom_directive_spacing : Row<(ins Must:$attr1, Must:$attr2)>;
defm format_infer_type_variadic_operands : Row<operands = 2>;
defm format_literal_following_optional_group : Row<(ins Must:$type, May:$value)>;
defm format_multiple_variadic_operands : Row<operands = 2>;
defm format_multiple_variadic_results : Row<results = 2>;
defm format_nested_attr : Row<(ins Must:$nested)>;
defm format_opt_attr_op_a : Row<(ins May:$opt_attr)>;
defm format_opt_attr_op_b : Row<(ins May:$opt_attr)>;
defm format_opt_symbol_name_attr_op : Row<(ins May:$opt_attr)>;
defm format_opt_symbol_ref_attr_op : Row<(ins May:$opt_attr)>;
defm format_optional_default_attrs : Row<(ins May:$str, May:$sym, May:$e)>;
defm format_optional_default_enum_attr : Row<(ins May:$e)>;
defm format_optional_else : Row<(ins May:$isFirstBranchPresent)>;
defm format_optional_enum_attr : Row<(ins May:$attr)>;
defm format_optional_operand_result_a_op : Row<operands = 2>;
defm format_optional_operand_result_b_op : Row<operands = 2>;
defm format_optional_prop_dict : Row<(ins OptionalProp<StringProp>:$a, DefaultValuedProp<I32Prop, "1">:$b)>;
defm format_optional_result_a_op : Row<results = 2>;
defm format_optional_result_b_op : Row<results = 2>;
defm format_optional_result_c_op : Row<results = 2>;
defm format_optional_unit_attribute : Row<(ins May:$is_optional)>;
defm format_optional_unit_attribute_no_elide : Row<(ins May:$is_optional)>;
defm format_optional_unit_property : Row<(ins UnitProp:$is_optional)>;
defm format_optional_unit_property_no_elide : Row<(ins UnitProp:$is_optional)>;
defm format_qual_cpmd_nested_attr : Row<(ins Must:$nested)>;
defm format_symbol_name_attr_op : Row<(ins Must:$attr)>;
defm format_two_variadic_operands_no_buildable_type_op : Row<operands = 2>;
defm format_types_match_attr : Row<(ins Must:$value)>;
defm format_variadic_of_variadic_operand : Row<(ins Must:$operand_segments)>;
defm functional_region_op : Row<(ins May:$arg_attrs, May:$res_attrs)>;
defm get_tuple_element : Row<(ins Must:$index)>;
defm has_str_value : Row<(ins May:$value)>;
defm i32ElementsAttr : Row<(ins Must:$attr)>;
defm i32_enum_attr : Row<(ins Must:$attr)>;
defm i64_enum_attr : Row<(ins Must:$attr)>;
defm ignore_arg_match_dst : Row<(ins Must:$f)>;
defm ignore_arg_match_src : Row<(ins Must:$d, Must:$e, Must:$f)>;
defm indexElementsAttr : Row<(ins Must:$attr)>;
defm int_attrs : Row<(ins Must:$any_i32_attr, Must:$index_attr, Must:$ui32_attr, Must:$si32_attr)>;
defm int_elements_attr : Row<(ins Must:$any_i32_attr, Must:$i32_attr)>;
defm interleaved_operand_attr1 : Row<(ins Must:$attr1, Must:$attr2)>;
defm interleaved_operand_attr2 : Row<(ins Must:$attr1, Must:$attr2)>;
defm internal_br : Row<traits = [Terminator], operands = 2>;
defm legal_op_a : Row<(ins Must:$status)>;
defm linalg_conv_op : Row<operands = 2>;
defm linalg_fill_op : Row<operands = 2>;
defm many_arguments : Row<(ins Must:$attr1, Must:$attr2, Must:$attr3, Must:$attr4, Must:$attr5, Must:$attr6,
    Must:$attr7, Must:$attr8, Must:$attr9)>;
defm match_op_attribute1 : Row<(ins Must:$required_attr, May:$optional_attr, May:$default_valued_attr,
    Must:$more_attr)>;
defm match_op_attribute2 : Row<(ins Must:$required_attr, May:$optional_attr, May:$default_valued_attr,
    Must:$more_attr)>;
defm match_op_attribute3 : Row<(ins May:$attr)>;
defm match_op_attribute4 : Row<(ins May:$attr1, May:$attr2)>;
defm mixed_variadic_in3 : Row<(ins Must:$count)>;
defm mixed_variadic_in4 : Row<(ins Must:$attr1)>;
defm mixed_variadic_in5 : Row<(ins Must:$attr1, Must:$pattern_name)>;
defm mixed_variadic_in6 : Row<(ins Must:$attr1)>;
defm mixed_variadic_optional_in7 : Row<(ins Must:$attr1), operands = 2>;
defm mixed_variadic_out3 : Row<(ins Must:$count)>;
defm native_code_call1 : Row<(ins Must:$choice, Must:$attr1, Must:$attr2)>;
defm native_code_call2 : Row<(ins Must:$attr)>;
defm no_str_value : Row<(ins Must:$value)>;
defm non_negative_int_attr : Row<(ins Must:$i32attr, Must:$i64attr)>;
defm oilist_custom : Row<(ins May:$nowait), operands = 2>;
defm oilist_variadic_with_parens : Row<operands = 3>;
defm oilist_with_keywords_only : Row<(ins May:$keyword, May:$otherKeyword, May:$diffNameUnitAttrKeyword)>;
defm oilist_with_keywords_only_properties : Row<(ins UnitProp:$keyword, UnitProp:$otherKeyword,
    UnitProp:$diffNameUnitPropKeyword)>;
defm oilist_with_simple_args : Row<operands = 3>;
defm one_result1 : Row<(ins Must:$kind)>;
defm one_result2 : Row<(ins Must:$kind)>;
defm op_a : Row<(ins Must:$attr)>;
defm op_b : Row<(ins Must:$attr)>;
defm op_in_place_fold : Row<(ins May:$attr)>;
defm op_in_place_self_fold : Row<(ins May:$folded)>;
defm op_m : Row<(ins May:$optional_attr)>;
defm op_optionally_implementing_interface : Row<(ins Must:$implementsInterface)>;
defm op_s : Row<(ins Must:$value)>;
defm op_with_bit_enum : Row<(ins Must:$value, May:$tag)>;
defm op_with_bit_enum_prop : Row<(ins DefaultValuedProp<I32Prop, "1">:$value1,
    DefaultValuedProp<I32Prop, "1">:$value2)>;
defm op_with_bit_enum_prop_named : Row<(ins DefaultValuedProp<I32Prop, "1">:$value1,
    DefaultValuedProp<I32Prop, "1">:$value2)>;
defm op_with_bit_enum_vbar : Row<(ins Must:$value, May:$tag)>;
defm op_with_effects_a : Row<(ins Must:$first, Must:$second, May:$optional_symbol)>;
defm op_with_enum : Row<(ins Must:$value, May:$tag)>;
defm op_with_enum_prop : Row<(ins I32Prop:$value)>;
defm op_with_loc_attr : Row<(ins Must:$loc_attr)>;
defm op_with_property_predicates : Row<(ins I64Prop:$scalar, OptionalProp<I64Prop>:$optional,
    DefaultValuedProp<I64Prop, "0">:$defaulted, I64Prop:$more_constrained, ArrayProp<I64Prop>:$array,
    ArrayProp<I64Prop>:$non_empty_unconstrained, ArrayProp<I64Prop>:$non_empty_constrained,
    OptionalProp<ArrayProp<I64Prop>>:$non_empty_optional, I64Prop:$unconstrained)>;
defm optional_custom_attr : Row<(ins May:$attr)>;
defm overridden_symbol_visibility : Row<(ins Must:$sym_name)>;
defm parse_b64 : Row<(ins Must:$b64)>;
defm parse_custom_operation_name_api : Row<(ins Must:$name)>;
defm parse_wrapped_keyword : Row<(ins Must:$keyword)>;
defm positive_int_attr : Row<(ins Must:$i32attr, Must:$i64attr)>;
defm producing_br : Row<traits = [Terminator], operands = 2>;
defm promised_interfaces : Row<(ins Must:$promisedAttr)>;
defm prop : Row<(ins Must:$transforms)>;
defm prop_pattern_op_1 : Row<(ins StringProp:$tag, I64Prop:$val, BoolProp:$cond)>;
defm prop_pattern_op_2 : Row<(ins StringProp:$tag)>;
defm ranked_int_elements_attr : Row<(ins Must:$vector_i32_attr, Must:$matrix_i64_attr)>;
defm recursive_rewrite : Row<(ins Must:$depth)>;
defm reflect_bounds : Row<(ins May:$umin, May:$umax, May:$smin, May:$smax)>;
defm reify_bound : Row<(ins May:$dim, May:$type, May:$constant, May:$scalable, May:$vscale_min, May:$vscale_max)>;
defm result_has_same_type_as_attr : Row<(ins Must:$attr)>;
defm slash_attr : Row<(ins Must:$attr)>;
defm source_op : Row<(ins Must:$tag)>;
defm store_with_a_loop_region : Row<(ins Must:$store_before_region)>;
defm store_with_a_region : Row<(ins Must:$store_before_region)>;
defm string_attr_pretty_name : Row<(ins Must:$names)>;
defm string_attr_with_mixed_type : Row<(ins Must:$attr)>;
defm string_attr_with_type : Row<(ins Must:$attr)>;
defm string_elements_attr : Row<(ins Must:$scalar_string_attr)>;
defm switch_with_no_break : Row<(ins Must:$cases), traits = [NoTerminator]>;
defm symbol : Row<(ins Must:$sym_name, May:$sym_visibility)>;
defm symbol_binding_a : Row<(ins Must:$attr)>;
defm symbol_binding_d : Row<(ins Must:$attr)>;
defm symbol_with_result : Row<(ins Must:$sym_name, May:$sym_visibility)>;
defm tblgen_build_6 : Row<operands = 2>;
defm tblgen_build_7 : Row<(ins Must:$attr0)>;
defm three_result : Row<(ins Must:$kind)>;
defm two_result : Row<(ins Must:$kind)>;
defm type_array_attr : Row<(ins Must:$attr)>;
defm type_array_attr_with_default : Row<(ins May:$attr)>;
defm type_attr_of : Row<(ins Must:$type)>;
defm typed_attr : Row<(ins Must:$type, Must:$attr)>;
defm using_int_property_with_worse_bytecode : Row<(ins Test_AsAttr:$value)>;
defm using_property_in_custom : Row<(ins IntArrayProp<I64Prop>:$prop)>;
defm using_property_in_custom_and_other : Row<(ins IntArrayProp<I64Prop>:$prop, I64Prop:$other)>;
defm using_property_ref_in_custom : Row<(ins I64Prop:$first, I64Prop:$second)>;
defm value_with_bounds : Row<(ins Must:$min, Must:$max)>;
defm variadic_args_types_split : Row<(ins Must:$str)>;
defm variadic_rewrite_dst_op : Row<operands = 3>;
defm variadic_rewrite_src_op : Row<operands = 3>;
defm variadic_segment_prop : Row<operands = 2, results = 2>;
defm versionedA : Row<(ins Must:$dims, Must:$modifier)>;
defm versionedC : Row<(ins Must:$attribute)>;
defm with_array_properties : Row<(ins ArrayProp<I64Prop>:$ints, ArrayProp<StringProp>:$strings,
    ArrayProp<ArrayProp<I32Prop>>:$nested, OptionalProp<ArrayProp<I32Prop>>:$opt,
    ArrayProp<OptionalProp<I64Prop>>:$explicitOptions, ArrayProp<UnitProp>:$explicitUnits,
    DefaultValuedProp<ArrayProp<I64Prop>, "{}">:$hasDefault)>;
defm with_bounds : Row<(ins Must:$umin, Must:$umax, Must:$smin, Must:$smax)>;
defm with_bounds_region : Row<(ins Must:$umin, Must:$umax, Must:$smin, Must:$smax), traits = [NoTerminator]>;
defm with_default_valued_properties : Row<(ins May:$a, DefaultValuedProp<StringProp, "\"\"">:$b,
    DefaultValuedProp<I32Prop, "-1">:$c, UnitProp:$unit)>;
defm with_optional_properties : Row<(ins May:$anAttr, OptionalProp<I64Prop>:$simple,
    OptionalProp<IntProp<"int8_t">>:$simplei8, OptionalProp<IntProp<"uint8_t">>:$simpleui8,
    OptionalProp<StringProp>:$nonTrivialStorage, OptionalProp<I64Prop>:$hasDefault,
    OptionalProp<OptionalProp<I64Prop>>:$nested, OptionalProp<StringProp>:$longSyntax, UnitProp:$hasUnit,
    OptionalProp<UnitProp>:$maybeUnit)>;
defm with_properties : Row<(ins I64Prop:$a, Must:$b, StringProp:$c, BoolProp:$flag, IntArrayProp<I64Prop>:$array,
    IntArrayProp<I32Prop>:$array32)>;
defm with_properties_and_attr : Row<(ins Must:$lhs, I64Prop:$rhs)>;
defm with_properties_and_inferred_type : Row<(ins Must:$lhs, I64Prop:$rhs, May:$packed)>;
