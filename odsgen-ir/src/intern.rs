//! Interning: equal strings, types and attributes share one 32-bit handle.
//!
//! Storage only grows, so a borrow stays valid while more is interned through `&Context`.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use append_only_vec::AppendOnlyVec;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::attrs::{AttrKind, Sources};
use crate::owner::Owner;
use crate::types::TypeKind;
use crate::{Context, attrs, types};

/// Declares a handle that leaves a niche for `Option`.
macro_rules! interned_handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(std::num::NonZeroU32, $crate::owner::Owner);

        impl $name {
            /// A handle that is the same in every context. In a debug build it equals no [`Self::owned`] one.
            #[inline]
            pub(crate) const fn from_index(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32), $crate::owner::Owner::ANY)
            }

            /// The handle with this index in a context.
            #[inline]
            #[allow(dead_code, reason = "a place in a pool never leaves its context")]
            pub(crate) const fn owned(owner: $crate::owner::Owner, index: usize) -> Self {
                Self(Self::from_index(index).0, owner)
            }

            /// Its index in the tables of `ctx`, which must be the context that made it.
            #[inline]
            #[track_caller]
            #[allow(dead_code, reason = "a place in a pool never leaves its context")]
            pub(crate) fn index_in(self, ctx: &$crate::Context) -> usize {
                self.1.check(ctx.interner.owner, self);
                self.index()
            }

            /// The handle of the same context that is `offset` places on.
            #[inline]
            #[allow(dead_code, reason = "what is interned has no neighbours")]
            pub(crate) const fn plus(self, offset: isize) -> Self {
                Self::owned(self.1, self.index().wrapping_add_signed(offset))
            }

            /// A small, dense number for this handle, to index side tables with.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    };
}
pub(crate) use interned_handle;

/// The strings, types, attributes and source positions of a [`Context`].
pub struct Interner {
    pub(crate) owner: Owner,
    strings: Table<Text>,
    pub(crate) types: Table<TypeKind>,
    pub(crate) attrs: Table<AttrKind>,
    pub(crate) sources: Sources,
    pub(crate) distinct_count: AtomicU32,
}

impl Default for Interner {
    fn default() -> Self {
        Interner {
            owner: Owner::fresh(),
            strings: Table::with([]),
            types: Table::with(types::predefined()),
            attrs: Table::with(attrs::predefined()),
            sources: Sources::default(),
            distinct_count: AtomicU32::new(0),
        }
    }
}

/// A set of values, numbered in the order of their arrival.
pub(crate) struct Table<T> {
    values: AppendOnlyVec<T>,
    /// How many of them every context starts with.
    predefined: usize,
    /// Hashes are kept so that growing never reads a value, which may be megabytes of constants.
    slots: Mutex<HashTable<Slot>>,
    /// By hash, the hash and one more than the index of the last values asked for. Threads find most here, with no lock.
    recent: Box<[[AtomicU64; WAYS]]>,
}

/// Two values that kept taking each other's place would send all threads to the lock.
const WAYS: usize = 4;
const RECENT: usize = 1 << 12;

struct Slot {
    hash: u32,
    index: u32,
}

/// The table takes its tags from the top of a hash and its buckets from the bottom.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<T> Table<T> {
    fn with(values: impl IntoIterator<Item = T>) -> Self
    where
        T: Hash + Eq,
    {
        let recent = bytemuck::zeroed_slice_box(RECENT);
        let table = Table { values: AppendOnlyVec::new(), predefined: 0, slots: Mutex::default(), recent };
        for value in values {
            table.intern(value);
        }
        Table { predefined: table.len(), ..table }
    }

    /// The owner of the handle with this index, in a table of `ctx`.
    #[inline]
    pub(crate) fn owner_at(&self, ctx: &Context, index: usize) -> Owner {
        if index < self.predefined { Owner::ANY } else { ctx.interner.owner }
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn intern(&self, value: T) -> usize
    where
        T: Hash + Eq,
    {
        self.intern_by(value, T::eq, |value| value)
    }

    fn intern_by<K: Hash>(&self, key: K, same: impl Fn(&T, &K) -> bool, own: impl FnOnce(K) -> T) -> usize {
        let hash = FxBuildHasher.hash_one(&key) as u32;
        let recent = &self.recent[hash as usize % RECENT];
        let tag = u64::from(hash) << 32;
        let entries = || recent.iter().map(|entry| entry.load(Ordering::Acquire));
        let last = entries().find_map(|entry| (u32::try_from(entry ^ tag).ok()? as usize).checked_sub(1));
        last.filter(|&index| same(&self.values[index], &key)).unwrap_or_else(|| {
            let index = self.find_or_add(hash, key, same, own);
            let way = entries().position(|entry| entry == 0).unwrap_or(index % WAYS);
            recent[way].store(tag | (index as u64 + 1), Ordering::Release);
            index
        })
    }

    fn find_or_add<K>(
        &self,
        hash: u32,
        key: K,
        same: impl Fn(&T, &K) -> bool,
        own: impl FnOnce(K) -> T,
    ) -> usize {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let matches = |slot: &Slot| slot.hash == hash && same(&self.values[slot.index as usize], &key);
        if let Some(slot) = slots.find(widen(hash), matches) {
            return slot.index as usize;
        }
        let index = self.values.push(own(key));
        // `Loc` keeps the top bit of an attribute's index for itself.
        assert!(index < i32::MAX as usize, "a context holds fewer than 2^31 strings, types or attributes");
        slots.insert_unique(widen(hash), Slot { hash, index: index as u32 }, |slot| widen(slot.hash));
        index
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

/// MLIR's strings are bytes, though nearly always text.
#[derive(PartialEq, Eq, Hash)]
enum Text {
    Utf8(Box<str>),
    Binary(Box<(Vec<u8>, String)>),
}

impl Text {
    fn new(bytes: &[u8]) -> Text {
        match str::from_utf8(bytes) {
            Ok(text) => Text::Utf8(text.into()),
            Err(_) => Text::Binary(Box::new((bytes.into(), String::from_utf8_lossy(bytes).into()))),
        }
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        match self {
            Text::Utf8(text) => text.as_bytes(),
            Text::Binary(binary) => &binary.0,
        }
    }
}

interned_handle! {
    /// An interned string: a name, or the contents of a string attribute. Its order is not alphabetical.
    Ident
}

impl Ident {
    /// Interns `text`.
    pub fn new(ctx: &Context, text: &str) -> Ident {
        Ident::from_bytes(ctx, text.as_bytes())
    }

    /// Interns bytes that need not be UTF-8.
    pub fn from_bytes(ctx: &Context, bytes: &[u8]) -> Ident {
        Ident::owned(
            ctx.interner.owner,
            ctx.interner.strings.intern_by(bytes, |text, key| text.bytes() == *key, Text::new),
        )
    }

    /// The text, with U+FFFD for whatever is not UTF-8.
    #[inline]
    pub fn as_str(self, ctx: &Context) -> &str {
        match &ctx.interner.strings[self.index_in(ctx)] {
            Text::Utf8(text) => text,
            Text::Binary(binary) => &binary.1,
        }
    }

    /// The exact bytes.
    #[inline]
    pub fn as_bytes(self, ctx: &Context) -> &[u8] {
        ctx.interner.strings[self.index_in(ctx)].bytes()
    }
}
