//! Types that a dialect tells apart by a name alone, so that one name may have one definition only.
//!
//! A fork keeps its new names to itself until its work is taken over, so they count in the order of that work.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::Context;
use crate::Type;

/// The definition of each of some names.
pub(crate) type Definitions = FxHashMap<Type, Type>;

#[derive(Default)]
struct Names {
    /// Those from before the last fork, which the forks share.
    settled: Arc<Definitions>,
    new: Definitions,
}

impl Names {
    fn get(&self, name: Type) -> Option<Type> {
        self.settled.get(&name).or_else(|| self.new.get(&name)).copied()
    }
}

#[derive(Default)]
pub(crate) struct NamedTypes(Mutex<Names>);

impl NamedTypes {
    fn names(&self) -> MutexGuard<'_, Names> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn fork(&self) -> Self {
        let Names { settled, new } = &mut *self.names();
        if !new.is_empty() {
            Arc::make_mut(settled).extend(new.drain());
        }
        Self(Mutex::new(Names { settled: settled.clone(), new: Definitions::default() }))
    }

    /// Forgets what has been defined in a fork, and gives it.
    pub fn take_new(&self) -> Definitions {
        mem::take(&mut self.names().new)
    }

    /// Adds all that a fork has defined, or else nothing, and gives the names that have other definitions here.
    pub fn adopt(&self, new: Definitions) -> Result<(), Vec<Type>> {
        let names = &mut *self.names();
        let differs = |name: &Type| names.get(*name).is_some_and(|first| first != new[name]);
        let disputed: Vec<_> = new.keys().copied().filter(differs).collect();
        if !disputed.is_empty() {
            return Err(disputed);
        }
        names.new.extend(new);
        Ok(())
    }
}

impl Context {
    /// Gives the definition that `name` has in this context, which is `definition` if it had none before.
    ///
    /// Types never change, so a dialect with named types calls this from `VerifyParameters`, and refuses a type for
    /// which it gets another definition back. The dialect chooses which types stand for names and definitions.
    pub fn define_type_once(&self, name: Type, definition: Type) -> Type {
        let names = &mut *self.named_types.names();
        names.get(name).unwrap_or_else(|| *names.new.entry(name).or_insert(definition))
    }
}
