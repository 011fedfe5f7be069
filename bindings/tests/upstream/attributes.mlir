#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C_plus_plus_14, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None, splitDebugFilename = "a.dwo">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "p", baseType = #self, sizeInBits = 64, alignInBits = 32, offsetInBits = 4, dwarfAddressSpace = 0, extraData = #int>
#expr = #llvm.di_expression<[DW_OP_push_object_address, DW_OP_plus_uconst(8), DW_OP_constu(18446744073709551615), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_convert(8, 5)]>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 3, scope = #unit, baseType = #int, flags = "Public|TypePassByValue|NonTrivial", sizeInBits = 64, alignInBits = 64, dataLocation = #expr, rank = <[DW_OP_lit1]>, allocated = <>, associated = #expr, elements = #pointer, #llvm.di_subrange<count = 4 : i64, lowerBound = 0, stride = #expr>, #llvm.di_generic_subrange<lowerBound = #expr, upperBound = #expr, stride = #expr>>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #int, #node>
#module = #llvm.di_module<file = #file, scope = #file, name = "m", configMacros = "-DX", includePath = "/", apinotes = "n", line = 1, isDecl = true>
#space = #llvm.di_namespace<name = "n", scope = #file, exportSymbols = false>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #module, file = #file, line = 2, name = "i", elements = #int, #int>
#function = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #space, name = "f", linkageName = "_f", file = #file, line = 1, scopeLine = 2, subprogramFlags = "Definition|Optimized", type = #type, retainedNodes = #import, #int>
#block = #llvm.di_lexical_block<scope = #function, file = #file, line = 1, column = 2>
#variable = #llvm.di_local_variable<scope = #llvm.di_lexical_block_file<scope = #block, discriminator = 0>, name = "x", file = #file, line = 1, arg = 1, alignInBits = 8, type = #int, flags = "Private|Artificial">
#global = #llvm.di_global_variable<scope = #unit, name = "g", linkageName = "g", file = #file, line = 1, type = #int, isLocalToUnit = true, isDefined = true, alignInBits = 8>
#group = #llvm.access_group<id = distinct[3]<>>
#done = #llvm.loop_annotation<disableNonforced = false>
#loop = #llvm.loop_annotation<vectorize = <disable = false, width = 4 : i32, followupAll = #done>, interleave = <count = 2 : i32>, unroll = <count = 2 : i64, full = true>, unrollAndJam = <disable = true>, licm = <versioningDisable = true>, distribute = <>, pipeline = <initiationinterval = 1 : i32>, peeled = <count = 2 : i32>, unswitch = <partialDisable = true>, mustProgress = true, startLoc = loc(fused<#function>["a.c":1:2]), parallelAccesses = #group, <id = distinct[4]<>>>
#scope = #llvm.alias_scope<id = distinct[5]<>, domain = <id = "d", description = "all">, description = "one">
#char = #llvm.tbaa_type_desc<members = {<#llvm.tbaa_root<id = "root">, 0>, <#llvm.tbaa_root, 8>}, id = "char">

module attributes {
  test.debug = [#llvm.di_common_block<scope = #function, decl = #global, name = "c", file = #file, line = 1>,
                #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", sizeInBits = 8, stringLength = #variable, stringLengthExp = #expr, encoding = DW_ATE_ASCII>,
                #llvm.di_annotation<name = "a", value = "b">, #llvm.di_basic_type<name = "bare">, #llvm.di_subroutine_type<>],
  test.others = [#llvm.constant_range<i8, -1, 100>, #llvm.constant_range<i128, 0, 170141183460469231731687303715884105727>,
                 #llvm<comdat any>, #llvm.cconv<cc_10>, #llvm<dso_local_equivalent @a>, #llvm.dependent_libraries<"a", "b">,
                 #llvm.target_features<[]>, #llvm.target<triple = "t", chip = "c", features = <["+a", "-b"]>>,
                 #llvm.mmra_tag<"a":"b">, #llvm.address_space<1>, #llvm.linkage<weak_odr>, #llvm.framePointerKind<"non-leaf">,
                 #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>,
                 #llvm.undef, #llvm.poison, #llvm.zero, #llvm.blockaddress<function = @f, tag = <id = 1>>,
                 #llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>, #llvm.tailcallkind<musttail>,
                 #llvm.mlir.workgroup_attribution<512 : i64, !llvm.struct<(i32)>>, #llvm.dereferenceable<bytes = 4, mayBeNull = true>,
                 #llvm.uwtableKind<async>, #llvm.vscale_range<minRange = 1 : i64, maxRange = 2 : i64>, #llvm.overflow<nsw, nuw>],
  test.types = [!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.ppc_fp128, !llvm.x86_amx, !llvm<ptr>,
                !llvm.func<void (ptr, !llvm.token, vector<2x!llvm.ptr>)>, !llvm.func<ptr (x86_amx, label, metadata, ...)>,
                !llvm.func<ppc_fp128 (...)>, !llvm.struct<"a b\22", ()>, !llvm.struct<"", (i32)>, !llvm.struct<packed ()>,
                !llvm.struct<"f", (array<2 x struct<(struct<"f">)>>)>, !llvm.array<2 x !ptr.ptr<#llvm.address_space<1>>>,
                !llvm.array<0 x array<4294967296 x ptr<3>>>, !llvm.target<"t", ptr, 0>],
  test.layout = [#dlti.dl_entry<"a", 1>, #dlti.dl_entry<i32, "x">, #dlti.dl_spec<>, #dlti.map<"a" = 1, i32 = #dlti.map<"b" = 2>>,
                 #dlti.dl_spec<#dlti.dl_entry<"a.b", 1>, "a.c" = 2, !llvm.ptr = dense<64> : vector<3xi64>>,
                 #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"a.b" = 1 : i32>>],
  test.numbers = [#complex.number<:f32 1.1, 2.0>, #complex.number<:f16 0.1, -2.0> : complex<f16>]
} {
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>,
                     #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, count = 2>]>,
                     #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 1, max_internal_count = 1, max_function_count = 1, num_counts = 1, num_functions = 1, is_partial_profile = 0, partial_profile_ratio = 0.5 : f64, detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>, <cut_off = 4, min_count = 5, num_counts = 6>>>]
  llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i32
  llvm.func @f(%p: !llvm.ptr) {
    llvm.intr.dbg.declare #variable = %p : !llvm.ptr
    llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_LLVM_fragment(0, 8)]> = %p : !llvm.ptr
    llvm.intr.dbg.label #llvm.di_label<scope = #block, name = "l", file = #file, line = 4>
    llvm.intr.experimental.noalias.scope.decl #scope
    %0 = llvm.load %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#llvm.tbaa_tag<base_type = #char, access_type = #char, offset = 0, constant = true>]} : !llvm.ptr -> i32
    llvm.br ^end {loop_annotation = #loop}
  ^end:
    llvm.return
  }
}
