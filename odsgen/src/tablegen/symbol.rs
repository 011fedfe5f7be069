//! Interned names.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::heap::Run;

/// An interned name. Symbols are dense, so tables about names are vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sym(pub u32);

#[derive(Default)]
pub struct Symbols {
    text: String,
    names: Vec<Run>,
    table: HashTable<Sym>,
}

fn hash(name: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(name);
    hasher.finish()
}

impl Symbols {
    pub fn with_capacity(count: usize) -> Self {
        Symbols {
            text: String::with_capacity(16 * count),
            names: Vec::with_capacity(count),
            table: HashTable::with_capacity(count),
        }
    }

    #[inline]
    pub fn intern(&mut self, name: &str) -> Sym {
        self.get(name).unwrap_or_else(|| self.add(name))
    }

    fn add(&mut self, name: &str) -> Sym {
        let sym = Sym(self.names.len() as u32);
        self.names.push(Run { start: self.text.len() as u32, len: name.len() as u32 });
        self.text.push_str(name);
        let rehash = |sym: &Sym| hash(&self.text.as_bytes()[self.names[sym.0 as usize].range()]);
        self.table.insert_unique(hash(name.as_bytes()), sym, rehash);
        sym
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<Sym> {
        let is_name =
            |sym: &Sym| &self.text.as_bytes()[self.names[sym.0 as usize].range()] == name.as_bytes();
        self.table.find(hash(name.as_bytes()), is_name).copied()
    }

    pub fn name(&self, sym: Sym) -> &str {
        &self.text[self.names[sym.0 as usize].range()]
    }

    /// The bytes in use.
    pub fn size(&self) -> usize {
        self.text.len()
    }
}

/// A map from symbols that costs four bytes for each symbol without an entry.
pub struct SymMap<T> {
    /// For each symbol, its position in `entries`, where the first is always `None`.
    positions: Vec<u32>,
    entries: Vec<Option<T>>,
}

impl<T> Default for SymMap<T> {
    fn default() -> Self {
        SymMap { positions: Vec::new(), entries: vec![None] }
    }
}

impl<T: Copy> SymMap<T> {
    pub fn get(&self, sym: Sym) -> Option<T> {
        let positions = self.positions.as_slice();
        if (sym.0 as usize) < positions.len() {
            self.entries[positions[sym.0 as usize] as usize]
        } else {
            None
        }
    }

    /// Sets or clears the entry, and returns what it was.
    pub fn replace(&mut self, sym: Sym, value: Option<T>) -> Option<T> {
        if sym.0 as usize >= self.positions.len() {
            self.positions.resize(sym.0 as usize + 256, 0);
        }
        let position = &mut self.positions[sym.0 as usize];
        if *position == 0 {
            *position = self.entries.len() as u32;
            self.entries.push(None);
        }
        std::mem::replace(&mut self.entries[*position as usize], value)
    }

    pub fn keys(&self) -> impl Iterator<Item = Sym> {
        (0..self.positions.len() as u32).map(Sym).filter(|sym| self.get(*sym).is_some())
    }
}
