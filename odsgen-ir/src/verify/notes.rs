//! What hooks remember during one verification, or one round of the rewrite driver.

use std::any::Any;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Context;

#[derive(Default)]
pub(crate) struct Notes(Mutex<Book>);

#[derive(Default)]
struct Book {
    verifications: usize,
    is_in_round: bool,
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
        let mut book = self.book();
        // What a round has noted may be out of date.
        if book.verifications == 0 {
            book.pages.clear();
        }
        book.verifications += 1;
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
    /// Runs one round of the rewrite driver, with notes of its own.
    pub(crate) fn with_fresh_notes<R>(&mut self, round: impl FnOnce(&mut Context) -> R) -> R {
        let outer = std::mem::replace(&mut *self.notes.book(), Book { is_in_round: true, ..Book::default() });
        let result = round(self);
        *self.notes.book() = outer;
        result
    }

    /// Lends a `T` that lasts until the verification in progress ends; `None` if there is none. A verifier that
    /// follows chains of ops stays linear by noting there what it has proved. `task` holds a lock: keep it short.
    ///
    /// Folders and patterns get notes that last for one round of the driver, and may be out of date in all but the last.
    pub fn verifier_notes<T: Any + Send + Default, R>(&self, task: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut book = Some(self.notes.book()).filter(|book| book.verifications > 0 || book.is_in_round)?;
        if !book.pages.iter().any(|page| page.is::<T>()) {
            book.pages.push(Box::new(T::default()));
        }
        book.pages.iter_mut().find_map(|page| page.downcast_mut()).map(task)
    }
}
