//! Diagnostics that do not stop the work, which the context keeps until someone takes them.

use std::fmt;
use std::ops::Deref;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Context, Diagnostic};

/// Diagnostics in the order of their emission. It displays them one below the other.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Whether any is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(only: Diagnostic) -> Self {
        Self(vec![only])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// As `Display`, since this is what `unwrap` and an error from `main` show.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}

#[derive(Default)]
pub(crate) struct Emitted(Mutex<Vec<Diagnostic>>);

impl Emitted {
    fn list(&self) -> MutexGuard<'_, Vec<Diagnostic>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `body`, whose threads may emit in any order, and sorts what they have emitted.
    pub(crate) fn in_order_of_place<R>(&self, body: impl FnOnce() -> R) -> R {
        let start = self.list().len();
        let result = body();
        if let Some(new) = self.list().get_mut(start..) {
            new.sort_by(|a, b| (a.position(), a.message()).cmp(&(b.position(), b.message())));
        }
        result
    }

    /// Runs `body`, and drops what it has emitted.
    pub(crate) fn muted<R>(&self, body: impl FnOnce() -> R) -> R {
        let start = self.list().len();
        let result = body();
        self.list().truncate(start);
        result
    }
}

impl Context {
    /// Reports something and lets the work go on. A pass that emits an error fails when it returns.
    pub fn emit(&self, diagnostic: Diagnostic) {
        self.emitted.list().push(diagnostic);
    }

    /// Takes all that has been emitted.
    pub fn take_diagnostics(&mut self) -> Diagnostics {
        Diagnostics(std::mem::take(&mut self.emitted.list()))
    }

    /// Runs `body`, and takes what is emitted meanwhile.
    pub fn collect_diagnostics<R>(&mut self, body: impl FnOnce(&mut Context) -> R) -> (R, Diagnostics) {
        let earlier = std::mem::take(&mut self.emitted);
        let outcome = (body(self), self.take_diagnostics());
        self.emitted = earlier;
        outcome
    }
}
