//! Compiles a lowered module with Cranelift.

mod control;
mod emitter;
mod floats;
mod globals;
mod integers;
mod memory;
mod views;

use std::mem::ManuallyDrop;

use cranelift_codegen::ir as clif;
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};
use odsgen_dialects::{func, memref};
use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

use crate::bounds::Proofs;
use crate::kind::{Kind, Signature};
use crate::runtime::buffer::Buffer;
use crate::runtime::heap::Heap;
use crate::runtime::{Entry, Service, Site};
use emitter::Emitter;

/// Native code, with all that it refers to.
pub struct Code {
    jit: ManuallyDrop<JITModule>,
    /// Those that have a body.
    pub functions: FxHashMap<String, (FuncId, Signature)>,
    pub sites: Vec<Site>,
    /// The most stack that one function takes.
    pub largest_frame: usize,
    globals: Heap,
}

impl Drop for Code {
    fn drop(&mut self) {
        // SAFETY: an entry is only called while the code is borrowed, and the module is not used again.
        unsafe { ManuallyDrop::take(&mut self.jit).free_memory() }
    }
}

impl Code {
    pub fn entry(&self, function: FuncId) -> Entry {
        // SAFETY: every function is compiled with this signature.
        unsafe { std::mem::transmute::<*const u8, Entry>(self.jit.get_finalized_function(function)) }
    }
}

/// What a module is compiled with.
pub struct Settings<'s> {
    /// `None` turns the checks of bounds off.
    pub proofs: Option<Proofs>,
    /// What stands for a declaration, or else why nothing does.
    pub link: &'s dyn Fn(&str, &Signature) -> Result<Service, String>,
}

/// A module while it is compiled.
struct Unit<'u> {
    code: Code,
    settings: Settings<'u>,
    declarations: FxHashMap<&'u str, Signature>,
    globals: FxHashMap<&'u str, Option<Buffer>>,
    /// A function to define for each op that takes the address of a declaration.
    stubs: Vec<(FuncId, func::ConstantOp)>,
}

pub fn compile(module: Op, ctx: &Context, settings: Settings) -> Result<Code> {
    let code = Code {
        jit: ManuallyDrop::new(jit()?),
        functions: FxHashMap::default(),
        sites: Vec::new(),
        largest_frame: 0,
        globals: Heap::default(),
    };
    let mut unit = Unit {
        code,
        settings,
        declarations: FxHashMap::default(),
        globals: FxHashMap::default(),
        stubs: Vec::new(),
    };
    let mut bodies = Vec::new();
    for op in module.regions(ctx).iter().flat_map(|region| region.ops(ctx)) {
        if let Some(global) = op.cast::<memref::GlobalOp>(ctx) {
            let buffer = globals::place(global, ctx, &mut unit.code.globals)?;
            unit.globals.insert(global.sym_name(ctx), buffer);
            continue;
        }
        let function = op.cast::<func::FuncOp>(ctx).ok_or_else(|| {
            op.error(ctx, "cannot run here")
                .note("a module that runs holds only `func.func` and `memref.global`")
        })?;
        let (name, signature) = (function.sym_name(ctx), signature(ctx, function.function_type(ctx)));
        if function.is_declaration(ctx) {
            unit.declarations.insert(name, signature);
        } else {
            let id = unit.declare()?;
            unit.code.functions.insert(name.into(), (id, signature));
            bodies.push((id, function));
        }
    }
    let scratch = &mut (unit.code.jit.make_context(), FunctionBuilderContext::new());
    for (id, function) in bodies {
        unit.define(ctx, scratch, id, *function, |emitter| emitter.function(function))?;
    }
    for (id, constant) in std::mem::take(&mut unit.stubs) {
        unit.define(ctx, scratch, id, *constant, |emitter| emitter.stub(constant.value(ctx)))?;
    }
    unit.code.jit.finalize_definitions().map_err(failure)?;
    Ok(unit.code)
}

fn jit() -> Result<JITModule> {
    ensure!(
        cfg!(all(target_pointer_width = "64", target_endian = "little")),
        Diagnostic::new("programs run only on 64-bit little-endian machines")
    );
    let flags = [
        ("opt_level", "speed"),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ];
    Ok(JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names()).map_err(failure)?))
}

fn failure(error: cranelift_module::ModuleError) -> Diagnostic {
    Diagnostic::new(format!("Cranelift failed: {error:?}"))
}

/// The kind of a type that has been checked.
fn kind_of(ctx: &Context, ty: Type) -> Kind {
    Kind::of(ctx, ty).expect("the types were checked before lowering")
}

fn signature(ctx: &Context, ty: Type) -> Signature {
    let (inputs, results) = ty.as_function(ctx).unwrap_or_default();
    let [inputs, results] = [inputs, results].map(|types| types.iter().map(|&ty| kind_of(ctx, ty)).collect());
    Signature { inputs, results, text: ty.display(ctx).to_string() }
}

fn native_signature(call_conv: CallConv, inputs: &[clif::Type], result: clif::Type) -> clif::Signature {
    let params = inputs.iter().copied().map(clif::AbiParam::new).collect();
    let result = clif::AbiParam::new(result);
    let result = if result.value_type == clif::types::I8 { result.uext() } else { result };
    clif::Signature { params, returns: vec![result], call_conv }
}

impl<'u> Unit<'u> {
    /// That of an [`Entry`].
    fn entry_signature(&self) -> clif::Signature {
        native_signature(self.code.jit.isa().default_call_conv(), &[clif::types::I64; 2], clif::types::I8)
    }

    fn declare(&mut self) -> Result<FuncId> {
        let signature = self.entry_signature();
        self.code.jit.declare_anonymous_function(&signature).map_err(failure)
    }

    fn define(
        &mut self,
        ctx: &'u Context,
        (native, builder): &mut (cranelift_codegen::Context, FunctionBuilderContext),
        id: FuncId,
        op: Op,
        fill: impl FnOnce(&mut Emitter<'_, 'u>) -> Result<()>,
    ) -> Result<()> {
        self.code.jit.clear_context(native);
        native.func.signature = self.entry_signature();
        let mut emitter = Emitter::new(ctx, self, &mut native.func, builder, op);
        fill(&mut emitter)?;
        emitter.finish();
        self.code.jit.define_function(id, native).map_err(|error| failure(error).or_at(ctx, op.loc(ctx)))?;
        let frame = native.compiled_code().map_or(0, |code| code.frame_size as usize);
        self.code.largest_frame = self.code.largest_frame.max(frame);
        Ok(())
    }
}
