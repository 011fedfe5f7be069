//! What hooks remember while the IR is being verified, and so cannot change.

use std::any::Any;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Context;

#[derive(Default)]
pub(crate) struct Notes(Mutex<Book>);

#[derive(Default)]
struct Book {
    verifications: usize,
    /// At most one of each type.
    pages: Vec<Box<dyn Any + Send>>,
}

/// Keeps the notes until it is dropped.
pub(super) struct Keeping<'c>(&'c Notes);

impl Notes {
    fn book(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn keep(&self) -> Keeping<'_> {
        self.book().verifications += 1;
        Keeping(self)
    }
}

impl Drop for Keeping<'_> {
    fn drop(&mut self) {
        let mut book = self.0.book();
        book.verifications -= 1;
        if book.verifications == 0 {
            book.pages.clear();
        }
    }
}

impl Context {
    /// Lends a `T` that lasts until the verification in progress ends; `None` if there is none. A verifier that
    /// follows chains of ops stays linear by noting there what it has proved. `task` holds a lock: keep it short.
    pub fn verifier_notes<T: Any + Send + Default, R>(&self, task: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut book = Some(self.notes.book()).filter(|book| book.verifications > 0)?;
        if !book.pages.iter().any(|page| page.is::<T>()) {
            book.pages.push(Box::new(T::default()));
        }
        book.pages.iter_mut().find_map(|page| page.downcast_mut()).map(task)
    }
}
