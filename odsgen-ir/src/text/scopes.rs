//! What the names of values and blocks stand for while ops are parsed.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::{Block, Value};

/// The name of a value or a block, as one word: its bytes if they fit, and otherwise a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Key(u64);

/// Numbers the names that do not fit in a [`Key`].
#[derive(Default)]
pub(super) struct Keys<'a>(FxHashMap<&'a str, Key>);

impl<'a> Keys<'a> {
    /// Names are ASCII, so the top bit tells the two kinds of key apart.
    #[inline]
    pub(super) fn of(&mut self, name: &'a str) -> Key {
        if name.len() <= 8 {
            return Key(name.bytes().fold(0, |key, byte| key << 8 | u64::from(byte)));
        }
        let next = Key(1 << 63 | self.0.len() as u64);
        *self.0.entry(name).or_insert(next)
    }
}

/// The values behind one name: a block argument, or adjacent results.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) first: Value,
    pub(super) count: u32,
}

impl Group {
    #[inline]
    pub(super) fn member(self, number: u32) -> Option<Value> {
        (number < self.count).then(|| self.first.plus(number as isize))
    }
}

/// A use that came before its definition.
#[derive(Clone, Copy)]
pub(super) struct Forward {
    pub(super) stand_in: Value,
    pub(super) offset: usize,
}

/// The values that can be named at one point, out to the nearest region that hides outer names.
#[derive(Default)]
pub(super) struct ValueScope {
    groups: FxHashMap<Key, Group>,
    /// The keys of `groups`, in the order of their definition.
    defined: Vec<Key>,
    /// By name, then by result number.
    pub(super) forward: FxHashMap<Key, FxHashMap<u32, Forward>>,
}

impl ValueScope {
    #[inline]
    pub(super) fn get(&self, key: Key) -> Option<Group> {
        self.groups.get(&key).copied()
    }

    /// Fails with the earlier definition.
    #[inline]
    pub(super) fn define(&mut self, key: Key, group: Group) -> Result<(), Group> {
        match self.groups.entry(key) {
            Entry::Occupied(earlier) => return Err(*earlier.get()),
            Entry::Vacant(place) => place.insert(group),
        };
        self.defined.push(key);
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.defined.len()
    }

    /// Whether no name has been defined or used.
    pub(super) fn is_empty(&self) -> bool {
        self.defined.is_empty() && self.forward.is_empty()
    }

    /// Forgets all names but the first `len`.
    pub(super) fn truncate(&mut self, len: usize) {
        // Clearing costs by capacity, which one large region may have left far above the rest's needs.
        if len == 0 && self.defined.len() * 16 > self.groups.capacity() {
            self.groups.clear();
            self.defined.clear();
        }
        for key in self.defined.drain(len..) {
            self.groups.remove(&key);
        }
    }
}

/// A block, and where its name first appeared or, once it is defined, where its label is.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) block: Block,
    pub(super) offset: usize,
}

/// The blocks that have been named in one region. Those in no region yet have only been referred to.
pub(super) type Labels = FxHashMap<Key, Label>;
