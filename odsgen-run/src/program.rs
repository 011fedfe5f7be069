//! Compiling a module, and calling its functions.

use std::any::type_name;
use std::io::{self, Write};
use std::rc::Rc;

use corosensei::stack::{DefaultStack, Stack};
use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

use crate::codegen::{self, Code, Settings};
use crate::kind::Signature;
use crate::prepare;
use crate::runtime::heap::Heap;
use crate::runtime::printing::Printer;
use crate::runtime::{External, Failure, Machine, Service, cannot_print};
use crate::values::sealed::Kinds;
use crate::values::{self, FromProgram, ToProgram, fits_all};

/// The stack that a program's own calls may take.
const STACK_SIZE: usize = 8 << 20;
/// The stack that is kept free beyond that, for the Rust functions which it calls.
const STACK_RESERVE: usize = 2 << 20;

/// The type of a Rust function, or of a call from Rust.
struct RustSignature {
    inputs: fn(&mut Kinds) -> bool,
    results: fn(&mut Kinds) -> bool,
    names: [&'static str; 2],
}

impl RustSignature {
    fn check(&self, name: &str, signature: &Signature) -> Result<(), String> {
        let [inputs, results] = self.names;
        ensure!(
            fits_all(self.inputs, &signature.inputs) && fits_all(self.results, &signature.results),
            format!(
                "`@{name}` has the type `{}`, which does not fit `{inputs} -> {results}`",
                signature.text
            )
        );
        Ok(())
    }
}

/// Makes a [`Program`] with Rust functions for its declarations, or with no bounds checks.
#[derive(Default)]
pub struct Compiler<'h> {
    externals: Vec<External<'h>>,
    /// The position of each of the externals, and its type.
    names: FxHashMap<String, (usize, RustSignature)>,
    skips_bounds_checks: bool,
}

impl<'h> Compiler<'h> {
    /// One that checks bounds, and knows only the printing functions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the body of `func.func private @name`. Several arguments or results are a tuple. If the function gives
    /// an `Err`, the program stops with that error; if it panics, so does the call from Rust.
    pub fn function<A: FromProgram, R: ToProgram + 'static>(
        mut self,
        name: &str,
        mut function: impl FnMut(A) -> R + 'h,
    ) -> Self {
        let signature =
            RustSignature { inputs: A::fits, results: R::fits, names: [type_name::<A>(), type_name::<R>()] };
        self.names.insert(name.into(), (self.externals.len(), signature));
        self.externals.push(Box::new(move |signature, words, heap| {
            let loan = Rc::new(());
            // SAFETY: the program waits, with its buffers, until this closure returns.
            let arguments = unsafe { values::take(&signature.inputs, words, &loan) };
            let results = values::give(function(arguments), &signature.results, heap)?;
            words[..results.len()].copy_from_slice(&results);
            Ok(())
        }));
        self
    }

    /// Leaves out the checks that indices and views stay in bounds.
    ///
    /// # Safety
    /// No call of the program may do what those checks would have stopped.
    pub unsafe fn without_bounds_checks(mut self) -> Self {
        self.skips_bounds_checks = true;
        self
    }

    /// Verifies a module, and lowers and compiles a copy of it.
    pub fn compile(self, ctx: &mut Context, module: ModuleOp) -> Result<Program<'h>> {
        module.verify(ctx)?;
        odsgen_dialects::register(ctx);
        let copy = module.clone_with(ctx, &mut Mapping::default());
        let code = prepare::lower(copy, ctx).and_then(|proofs| {
            let proofs = (!self.skips_bounds_checks).then_some(proofs);
            codegen::compile(
                copy,
                ctx,
                Settings { proofs, link: &|name, signature| self.link(name, signature) },
            )
        });
        copy.erase(ctx);
        let code = code?;
        // A function checks the stack from within its own frame, before it calls one that may be as large.
        let stack = DefaultStack::new(STACK_SIZE + 3 * code.largest_frame + STACK_RESERVE)
            .map_err(|error| Diagnostic::new(format!("cannot make a stack for the program: {error}")))?;
        Ok(Program { code, externals: self.externals, stack })
    }

    fn link(&self, name: &str, signature: &Signature) -> Result<Service, String> {
        if let Some((position, own)) = self.names.get(name) {
            return own.check(name, signature).map(|()| Service::Call(*position, signature.clone()));
        }
        let printer = Printer::named(name)
            .ok_or("define it, or give a Rust function for it with `Compiler::function`")?;
        ensure!(
            printer.fits(signature),
            format!("the built-in `@{name}` does not have the type `{}`", signature.text)
        );
        Ok(Service::Print(printer))
    }
}

/// A module as native code. Its globals keep their values from one call to the next; all other memory that a call
/// allocates is freed when the call ends.
pub struct Program<'h> {
    code: Code,
    externals: Vec<External<'h>>,
    /// One of its own, whose end is known.
    stack: DefaultStack,
}

impl Program<'_> {
    /// Compiles a module with [`Compiler::new`].
    pub fn compile(ctx: &mut Context, module: ModuleOp) -> Result<Self> {
        Compiler::new().compile(ctx, module)
    }

    /// Calls a function, once its type has been found to fit. Several arguments or results are a tuple, and none
    /// are `()`. What it prints goes to standard output.
    pub fn call<R: FromProgram>(&mut self, name: &str, arguments: impl ToProgram) -> Result<R> {
        self.call_with_output(name, arguments, &mut io::stdout())
    }

    /// Like [`Self::call`], but prints to `output`.
    pub fn call_with_output<A: ToProgram, R: FromProgram>(
        &mut self,
        name: &str,
        arguments: A,
        output: &mut dyn Write,
    ) -> Result<R> {
        let Program { code, externals, stack } = self;
        let (id, signature) = code.functions.get(name).ok_or_else(|| {
            let names = code.functions.keys().map(String::as_str);
            Diagnostic::new(format!("the module defines no function `@{name}`")).suggest(name, names)
        })?;
        let own =
            RustSignature { inputs: A::fits, results: R::fits, names: [type_name::<A>(), type_name::<R>()] };
        own.check(name, signature).map_err(Diagnostic::new)?;
        let heap = &mut Heap::default();
        let mut words = values::give(arguments, &signature.inputs, heap).map_err(|reason| {
            Diagnostic::new(format!("cannot call `@{name}` of type `{}`: {reason}", signature.text))
        })?;
        words.resize(signature.words(), 0);

        let (stack_limit, sites) = (stack.base().get() - STACK_SIZE - code.largest_frame, &code.sites);
        let mut machine = Machine { stack_limit, nowhere: 0, sites, externals, output, heap, failure: None };
        // SAFETY: the words are arguments of the function's type with room for its results, and the slices among
        // them are borrowed until this method returns.
        corosensei::on_stack(stack, || unsafe { code.entry(*id)(&mut machine, words.as_mut_ptr()) });
        let flushed = machine.output.flush().map_err(|error| Diagnostic::new(cannot_print(error)));
        match machine.failure.take() {
            Some(Failure::Error(error)) => Err(error),
            Some(Failure::Panic(payload)) => std::panic::resume_unwind(payload),
            // SAFETY: the function has left its results, and the machine and its heap outlive the loan.
            None => flushed.map(|()| unsafe { values::take(&signature.results, &words, &Rc::new(())) }),
        }
    }
}
