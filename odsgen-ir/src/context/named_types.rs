//! Types that a dialect tells apart by a name alone, so that one name may have one definition only.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Context;
use crate::Type;

/// The definition of each name. Like the types themselves, it is shared by all threads of a context.
pub(super) type NamedTypes = Arc<Mutex<FxHashMap<Type, Type>>>;

impl Context {
    /// Gives the definition that `name` has in this context, which is `definition` if it had none before.
    ///
    /// Types never change, so a dialect with named types calls this from `VerifyParameters`, and refuses a type for
    /// which it gets another definition back. The dialect chooses which types stand for names and definitions.
    pub fn define_type_once(&self, name: Type, definition: Type) -> Type {
        *self.named_types.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert(definition)
    }
}
