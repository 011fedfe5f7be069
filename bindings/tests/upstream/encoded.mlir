// Types and attributes that MLIR has an encoding for.
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #int, dwarfAddressSpace = 3>
#signature = #llvm.di_subroutine_type<types = #llvm.di_null_type, #pointer>
#function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, line = 3,
                                subprogramFlags = "Definition|Optimized", type = #signature>
module attributes {
  x.llvm = [
    #llvm.di_local_variable<scope = #function, name = "p", arg = 1, type = #pointer, flags = Artificial>,
    #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, elements = #llvm.di_subrange<count = 4>>,
    #llvm.di_expression<[DW_OP_plus_uconst(5), DW_OP_deref]>, #llvm.di_expression<>,
    #llvm.loop_annotation<mustProgress = true, unroll = <count = 2 : i32>>
  ],
  x.quant = [
    !quant.any<i8<-8:7>:f32>, !quant.any<u4>, !quant.calibrated<f32<-0.998:1.2321>>,
    !quant.uniform<i8<-127:127>:f32, 0.99872:127>, !quant.uniform<u32:f32, 0.123456789012345:-3>,
    !quant.uniform<i8:bf16:1, {0.1:1, 1.0e-30}>, !quant.uniform<i8:f32:{}, {1.0}>,
    !quant.uniform<i8:f32:{0:1, 1:2}, {{1.0, 2.0:3}, {4.0, 5.0}}>
  ]
} {}
%size = "test.value_with_bounds"() <{min = 4 : index, max = 5 : index}> : () -> index
"test.compare"(%size, %size) <{cmp = "LE", compose}> : (index, index) -> ()
"test.oilist_with_simple_args"(%size) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (index) -> ()
"test.with_properties"() <{a = -7, b = "b", c = "c", flag = true, array = array<i64: -1, 2>, array32 = array<i32>}> : () -> ()
"test.with_optional_properties"() <{simplei8 = [-3 : i8], nested = [[7]], hasUnit, maybeUnit = [false]}> : () -> ()
"test.using_int_property_with_worse_bytecode"() <{value = 33}> : () -> ()
