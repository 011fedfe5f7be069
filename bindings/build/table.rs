//! The bindings, one to a row. Each feature that a row names is also declared in `Cargo.toml`.

/// Where the definitions of some bindings are.
pub struct Project {
    /// The environment variable that names its folder.
    pub variable: &'static str,
    /// What that folder is, for a message.
    pub folder: &'static str,
    /// Its include folder, inside that one.
    pub include: &'static str,
    /// The folder of its dialects, inside the include folder.
    pub dialects: &'static str,
    /// A file that tells the right include folder from a wrong one.
    pub landmark: &'static str,
    pub bindings: &'static [Binding],
}

/// One module of the crate. It takes the place of an earlier project's module of that name.
pub struct Binding {
    pub module: &'static str,
    /// The dialect's name in the IR.
    pub dialect: &'static str,
    /// The feature that asks for it.
    pub feature: &'static str,
    /// Its `.td` files, in `overlays` or below the project's folder of dialects.
    pub files: &'static [&'static str],
    /// Whether `src/lib.rs` declares the module, so that it can hold hooks.
    pub has_hooks: bool,
    /// The dialects whose Rust types it uses, each with its module. Its feature must turn theirs on.
    pub links: &'static [(&'static str, &'static str)],
}

/// A dialect that has no Rust of ours.
const fn plain(name: &'static str, files: &'static [&'static str]) -> Binding {
    Binding { module: name, dialect: name, feature: name, files, has_hooks: false, links: &[] }
}

/// A dialect whose module is in `src`.
const fn hooked(name: &'static str, files: &'static [&'static str]) -> Binding {
    Binding { has_hooks: true, ..plain(name, files) }
}

pub const PROJECTS: [Project; 2] = [
    Project {
        variable: "STABLEHLO_DIR",
        folder: "a checkout of StableHLO",
        include: "",
        dialects: "stablehlo/dialect",
        landmark: "stablehlo/dialect/StablehloOps.td",
        bindings: STABLEHLO,
    },
    Project {
        variable: "MLIR_PREFIX",
        folder: "an installation of MLIR 22",
        include: "include",
        dialects: "mlir/Dialect",
        landmark: "mlir/IR/OpBase.td",
        bindings: MLIR,
    },
];

const STABLEHLO: &[Binding] = &[
    hooked("stablehlo", &["Stablehlo.td"]),
    Binding { feature: "stablehlo", ..hooked("chlo", &["Chlo.td"]) },
    Binding { feature: "stablehlo", ..hooked("sdy", &["Sdy.td"]) },
    Binding { feature: "stablehlo", ..plain("mhlo", &["Kept.td"]) },
    Binding { feature: "stablehlo", ..hooked("quant", &["Kept.td"]) },
];

const MLIR: &[Binding] = &[
    plain("acc", &["OpenACC/OpenACCOps.td"]),
    plain("amdgpu", &["AMDGPU/IR/AMDGPU.td"]),
    plain("amx", &["AMX/AMX.td"]),
    plain("arm_neon", &["ArmNeon/ArmNeon.td"]),
    plain("arm_sme", &["ArmSME/IR/ArmSMEIntrinsicOps.td", "ArmSME/IR/ArmSMEOps.td", "LLVMIR/LLVMTypes.td"]),
    plain("arm_sve", &["ArmSVE/IR/ArmSVE.td"]),
    hooked("async", &["Async.td"]),
    plain("bufferization", &["Bufferization.td"]),
    hooked("complex", &["Complex.td"]),
    hooked("dlti", &["Dlti.td"]),
    hooked("emitc", &["Emitc.td"]),
    hooked("gpu", &["Gpu.td"]),
    plain("index", &["Index/IR/IndexOps.td"]),
    plain("irdl", &["IRDL/IR/IRDLOps.td"]),
    hooked("linalg", &["Linalg.td", "Linalg.tc"]),
    hooked("llvm", &["Llvm.td"]),
    plain("ml_program", &["MlProgram.td"]),
    plain("mpi", &["MPI/IR/MPIOps.td"]),
    plain("nvgpu", &["NVGPU/IR/NVGPUOps.td"]),
    hooked("nvvm", &["LLVMIR/NVVMOps.td"]),
    plain("omp", &["OpenMP/OpenMPOps.td"]),
    plain("pdl", &["PDL/IR/PDLOps.td"]),
    plain("pdl_interp", &["PDLInterp/IR/PDLInterpOps.td"]),
    hooked("ptr", &["Ptr/IR/PtrOps.td"]),
    hooked("quant", &["Quant.td"]),
    hooked("rocdl", &["Rocdl.td"]),
    hooked("shape", &["Shape.td"]),
    plain("shard", &["Shard/IR/ShardOps.td"]),
    plain("smt", &["SMT/IR/SMT.td"]),
    plain("spirv", &["SPIRV/IR/SPIRVOps.td"]),
    plain("test", &["Test.td"]),
    hooked("tosa", &["Tosa.td"]),
    plain(
        "transform",
        &[
            "Linalg/TransformOps/LinalgTransformOps.td",
            "Transform/IR/TransformOps.td",
            "Vector/TransformOps/VectorTransformOps.td",
            "SCF/TransformOps/SCFTransformOps.td",
            "Linalg/TransformOps/LinalgMatchOps.td",
            "MemRef/TransformOps/MemRefTransformOps.td",
            "Tensor/TransformOps/TensorTransformOps.td",
            "GPU/TransformOps/GPUTransformOps.td",
            "XeGPU/TransformOps/XeGPUTransformOps.td",
            "NVGPU/TransformOps/NVGPUTransformOps.td",
            "Func/TransformOps/FuncTransformOps.td",
            "X86Vector/TransformOps/X86VectorTransformOps.td",
            "Bufferization/TransformOps/BufferizationTransformOps.td",
            "Affine/TransformOps/AffineTransformOps.td",
            "Transform/PDLExtension/PDLExtensionOps.td",
            "Transform/DebugExtension/DebugExtensionOps.td",
            "ArmSVE/TransformOps/ArmSVEVectorTransformOps.td",
            "ArmNeon/TransformOps/ArmNeonVectorTransformOps.td",
            "DLTI/TransformOps/DLTITransformOps.td",
            "Transform/SMTExtension/SMTExtensionOps.td",
            "Transform/IRDLExtension/IRDLExtensionOps.td",
            "Transform/LoopExtension/LoopExtensionOps.td",
            "SparseTensor/TransformOps/SparseTensorTransformOps.td",
        ],
    ),
    // This extension reuses the name of a def, so it cannot be read with the others.
    Binding {
        feature: "transform",
        dialect: "transform",
        ..plain("transform_tune", &["Transform/TuneExtension/TuneExtensionOps.td"])
    },
    plain("ub", &["UB/IR/UBOps.td"]),
    plain("vcix", &["LLVMIR/VCIXOps.td"]),
    hooked("vector", &["Vector.td"]),
    plain("wasmssa", &["WasmSSA/IR/WasmSSAOps.td"]),
    plain("x86vector", &["X86Vector/X86Vector.td"]),
    plain("xegpu", &["Xegpu.td"]),
    plain("xevm", &["LLVMIR/XeVMOps.td", "LLVMIR/LLVMTypes.td"]),
];
