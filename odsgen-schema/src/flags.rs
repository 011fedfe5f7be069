//! The traits of an op that are a yes or a no.

/// A set of traits that take no argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Flags(u32);

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $bit:literal;)*) => {
        impl Flags {
            $($(#[$doc])* pub const $name: Self = Self(1 << $bit);)*

            /// The names of the constants that make up this set.
            pub fn names(self) -> impl Iterator<Item = &'static str> {
                let all = [$((Self::$name, stringify!($name))),*];
                all.into_iter().filter_map(move |(flag, name)| self.has(flag).then_some(name))
            }
        }
    };
}

flags! {
    /// Ends a block.
    TERMINATOR = 0;
    /// The blocks of its regions need no terminator.
    NO_TERMINATOR = 1;
    /// Its regions use no value from outside it.
    ISOLATED_FROM_ABOVE = 2;
    /// Its regions are graphs: a value may be used before it is defined.
    GRAPH_REGIONS = 3;
    /// The symbols directly in its region have distinct names, and can be looked up.
    SYMBOL_TABLE = 4;
    /// Defines a symbol, named by `sym_name`.
    SYMBOL = 5;
    /// The order of its operands does not matter.
    COMMUTATIVE = 6;
    /// Has no operands, and folds to an attribute.
    CONSTANT_LIKE = 7;
    /// `op(op(x))` is `op(x)`, and `op(x, x)` is `x`.
    IDEMPOTENT = 8;
    /// `op(op(x))` is `x`.
    INVOLUTION = 9;
    /// Passes its operands to whatever runs after its region.
    RETURN_LIKE = 10;
    /// Values defined at the top of its regions may be symbols of affine expressions.
    AFFINE_SCOPE = 11;
    /// Frees the stack allocations of its regions when control leaves them.
    AUTOMATIC_ALLOCATION_SCOPE = 12;
    /// On vectors and tensors, it is the scalar op applied to each element.
    SCALARIZABLE = 13;
    /// Has a vector form.
    VECTORIZABLE = 14;
    /// Has a tensor form.
    TENSORIZABLE = 15;
    /// Tolerates having its memrefs' layouts made the identity.
    MEMREFS_NORMALIZABLE = 16;
    /// Has the effects of the ops in its regions.
    RECURSIVE_MEMORY_EFFECTS = 17;
    /// May always be run ahead of need.
    ALWAYS_SPECULATABLE = 18;
    /// May be run ahead of need if all the ops in its regions may.
    RECURSIVELY_SPECULATABLE = 19;
    /// Its generic form has the inherent attributes in the dictionary, with the discardable ones.
    NO_PROPERTIES = 20;
    /// The ops directly in its regions mean something else than they do outside, as under a mask.
    CHANGES_NESTED_OPS = 21;
    /// Only C++ says how MLIR's bytecode holds its properties.
    CPP_ENCODING = 22;
    /// It is written as functions usually are.
    FUNCTION_SYNTAX = 30;
}

impl Flags {
    /// No trait.
    pub const NONE: Self = Self(0);

    /// The traits of both.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether all of `other` are here.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl std::ops::BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.and(other);
    }
}
