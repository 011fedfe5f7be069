//! Interned names.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// An interned name. Symbols are dense, so tables about names are vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sym(pub u32);

#[derive(Default)]
pub struct Symbols {
    text: String,
    entries: Vec<Entry>,
    table: HashTable<Sym>,
}

struct Entry {
    start: u32,
    end: u32,
    hash: u64,
}

pub fn hash_bytes(bytes: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

impl Symbols {
    pub fn intern(&mut self, name: &str) -> Sym {
        let hash = hash_bytes(name.as_bytes());
        if let Some(sym) = self.find(hash, name) {
            return sym;
        }
        let sym = Sym(self.entries.len() as u32);
        let start = self.text.len() as u32;
        self.text.push_str(name);
        self.entries.push(Entry { start, end: self.text.len() as u32, hash });
        self.table.insert_unique(hash, sym, |sym| self.entries[sym.0 as usize].hash);
        sym
    }

    pub fn intern_joined(&mut self, prefix: &str, suffix: &str) -> Sym {
        self.intern(&[prefix, suffix].concat())
    }

    /// The bytes in use.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    pub fn get(&self, name: &str) -> Option<Sym> {
        self.find(hash_bytes(name.as_bytes()), name)
    }

    fn find(&self, hash: u64, name: &str) -> Option<Sym> {
        let is_name = |sym: &Sym| {
            let entry = &self.entries[sym.0 as usize];
            &self.text.as_bytes()[entry.start as usize..entry.end as usize] == name.as_bytes()
        };
        self.table.find(hash, is_name).copied()
    }

    pub fn name(&self, sym: Sym) -> &str {
        let entry = &self.entries[sym.0 as usize];
        &self.text[entry.start as usize..entry.end as usize]
    }
}

/// A map from symbols, as a vector.
pub struct SymMap<T>(Vec<Option<T>>);

impl<T> Default for SymMap<T> {
    fn default() -> Self {
        SymMap(Vec::new())
    }
}

impl<T: Copy> SymMap<T> {
    pub fn get(&self, sym: Sym) -> Option<T> {
        if (sym.0 as usize) < self.0.len() { self.0[sym.0 as usize] } else { None }
    }

    /// Sets or clears the entry, and returns what it was.
    pub fn replace(&mut self, sym: Sym, value: Option<T>) -> Option<T> {
        if sym.0 as usize >= self.0.len() {
            self.0.resize(sym.0 as usize + 256, None);
        }
        std::mem::replace(&mut self.0[sym.0 as usize], value)
    }

    pub fn keys(&self) -> impl Iterator<Item = Sym> {
        (0..self.0.len() as u32).map(Sym).filter(|sym| self.get(*sym).is_some())
    }
}
