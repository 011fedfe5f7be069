//! What compiled code calls.
//!
//! Every compiled function is an [`Entry`]. It asks for anything that it cannot do itself through [`serve`], with
//! the number of a [`Site`]. A failure is kept in the [`Machine`], and each function returns at once.

pub mod buffer;
pub mod heap;
pub mod printing;

use std::any::Any;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use odsgen_ir::{Diagnostic, Position};

use crate::kind::{Number, Signature};
use buffer::Buffer;
use heap::{Heap, Lifetime};
use printing::Printer;

/// Takes its arguments from the words and leaves its results there. Gives whether it failed.
pub type Entry = unsafe extern "C" fn(*mut Machine, *mut i64) -> bool;

/// A Rust function that stands for a declaration.
pub type External<'h> = Box<dyn FnMut(&Signature, &mut [i64], &mut Heap) -> Result<(), String> + 'h>;

/// A place in the program that calls [`serve`].
pub struct Site {
    pub position: Option<Position>,
    pub service: Service,
    /// How many words it passes, or takes back if those are more.
    pub words: usize,
}

pub enum Service {
    Fail(Fault),
    /// Fills in the buffer of a view.
    Allocate {
        element: Number,
        alignment: usize,
        lifetime: Lifetime,
    },
    /// Takes the address of a buffer.
    Free,
    /// Gives a mark.
    EnterScope,
    /// Takes the mark.
    LeaveScope,
    /// Takes two views, of which the first has this many words.
    Copy {
        element: Number,
        source_words: usize,
    },
    /// Takes a view, and fails if it reaches outside its buffer.
    CheckView(Number),
    Print(Printer),
    /// Calls one of [`Machine::externals`].
    Call(usize, Signature),
}

/// Why a program stops. Some come with two numbers.
pub enum Fault {
    Assertion(String),
    DivisionByZero,
    DivisionOverflow,
    StackOverflow,
    /// With the index and the size.
    Index(usize),
    /// With the size of the source.
    Slice(usize),
    /// With the dimension and the rank.
    Dimension,
    /// With the size.
    Size,
    TooManyElements,
    /// With the value found and the one wanted.
    Mismatch(&'static str),
    NotContiguous,
}

impl Fault {
    fn message(&self, words: &[i64]) -> String {
        let [a, b] = [0, 1].map(|at| words.get(at).copied().unwrap_or_default());
        match self {
            Fault::Assertion(message) => format!("assertion failed: {message}"),
            Fault::DivisionByZero => "division by zero".into(),
            Fault::DivisionOverflow => "the quotient of this division is too large for its type".into(),
            Fault::StackOverflow => "calls are nested too deeply for the stack".into(),
            Fault::Index(dim) => format!("index {a} is out of bounds for dimension {dim}, whose size is {b}"),
            Fault::Slice(dim) => format!("this view is out of bounds for dimension {dim}, whose size is {a}"),
            Fault::Dimension => format!("a memref of rank {b} has no dimension {a}"),
            Fault::Size => format!("no memref can have the size {a}"),
            Fault::TooManyElements => "this memref has too many elements".into(),
            Fault::Mismatch(what) => format!("the {what} is {a}, but must be {b} here"),
            Fault::NotContiguous => "these dimensions are not contiguous, so they cannot become one".into(),
        }
    }
}

pub enum Failure {
    Error(Diagnostic),
    Panic(Box<dyn Any + Send>),
}

/// The state of one call from Rust.
#[repr(C)]
pub struct Machine<'m, 'h> {
    /// The lowest address that the stack may reach.
    pub stack_limit: usize,
    /// The one element of a buffer that has none.
    pub nowhere: u64,
    pub sites: &'m [Site],
    pub externals: &'m mut [External<'h>],
    pub output: &'m mut dyn Write,
    pub heap: &'m mut Heap,
    pub failure: Option<Failure>,
}

/// Gives whether the service failed.
///
/// # Safety
/// The machine must be that of the running call, and the words those that the site passes.
pub unsafe extern "C" fn serve(machine: *mut Machine, words: *mut i64, site: usize) -> bool {
    // SAFETY: as the caller promises; compiled code waits meanwhile.
    let machine = unsafe { &mut *machine };
    let site = &machine.sites[site];
    // SAFETY: as the caller promises.
    let words = unsafe { std::slice::from_raw_parts_mut(words, site.words) };
    // A panic cannot unwind through compiled code.
    machine.failure = match catch_unwind(AssertUnwindSafe(|| machine.perform(&site.service, words))) {
        Ok(Ok(())) => return false,
        Ok(Err(message)) => Some(Failure::Error(match site.position.clone() {
            Some(position) => Diagnostic::at_position(position, message),
            None => Diagnostic::new(message),
        })),
        Err(payload) => Some(Failure::Panic(payload)),
    };
    true
}

pub fn cannot_print(error: std::io::Error) -> String {
    format!("cannot print: {error}")
}

impl Machine<'_, '_> {
    fn perform(&mut self, service: &Service, words: &mut [i64]) -> Result<(), String> {
        match *service {
            Service::Fail(ref fault) => return Err(fault.message(words)),
            Service::Allocate { element, alignment, lifetime } => {
                let mut buffer = Buffer::from_words(element, words);
                buffer.allocate(self.heap, alignment, lifetime)?;
                words[..2].copy_from_slice(&[buffer.view.base, buffer.view.bytes]);
            }
            Service::Free => self.heap.free(words[0])?,
            Service::EnterScope => words[0] = self.heap.enter_scope() as i64,
            Service::LeaveScope => self.heap.leave_scope(words[0] as usize),
            Service::Copy { element, source_words } => {
                let (source, target) = words.split_at(source_words);
                // SAFETY: no buffer goes away during a call.
                unsafe { Buffer::from_words(element, source).copy_to(&Buffer::from_words(element, target))? }
            }
            Service::CheckView(element) => {
                let buffer = Buffer::from_words(element, words);
                if buffer.reach().is_none_or(|reach| reach > buffer.view.bytes) {
                    return Err(format!(
                        "this view reaches outside its buffer of {} bytes",
                        buffer.view.bytes
                    ));
                }
            }
            // SAFETY: the declaration was checked against the printer, and no buffer goes away during a call.
            Service::Print(printer) => unsafe { printer.print(self.output, words) }.map_err(cannot_print)?,
            Service::Call(external, ref signature) => {
                // The function may print too.
                self.output.flush().map_err(cannot_print)?;
                self.externals[external](signature, words, self.heap)?;
            }
        }
        Ok(())
    }
}
