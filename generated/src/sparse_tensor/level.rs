//! How one level of a sparse tensor is stored.

use std::fmt;

use odsgen_ir::prelude::*;

/// The layout of a level.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum LevelFormat {
    /// Every coordinate is there, and none is stored.
    Dense,
    /// Like `Dense`, but each coordinate has buffers of its own for the levels below.
    Batch,
    /// The coordinates that are there, and the position at which each parent's run of them starts.
    Compressed,
    /// One coordinate for each entry of the level before.
    Singleton,
    /// Like `Compressed`, with a start and an end for each run, so that there may be gaps.
    LooseCompressed,
    /// A fixed number of the coordinates in a block.
    Structured {
        /// How many are stored.
        n: u8,
        /// How many the block has.
        m: u8,
    },
}

use LevelFormat::{Batch, Compressed, Dense, LooseCompressed, Singleton, Structured};

/// Each format with its keyword, in the order of their bits.
const FORMATS: [(LevelFormat, &str); 6] = [
    (Dense, "dense"),
    (Batch, "batch"),
    (Compressed, "compressed"),
    (Singleton, "singleton"),
    (LooseCompressed, "loose_compressed"),
    (Structured { n: 0, m: 0 }, "structured"),
];
/// The keywords of the properties, in the order of their bits.
const PROPERTIES: [&str; 3] = ["nonunique", "nonordered", "soa"];
const FORMAT_SHIFT: usize = 16;
const N_SHIFT: usize = 32;
const M_SHIFT: usize = 40;

impl LevelFormat {
    /// Whether the level has a buffer of positions.
    pub fn has_positions(self) -> bool {
        matches!(self, Compressed | LooseCompressed)
    }

    /// Whether the level stores its coordinates.
    pub fn has_coordinates(self) -> bool {
        !matches!(self, Dense | Batch)
    }

    fn index(self) -> usize {
        let is_alike =
            |(format, _): &(Self, _)| std::mem::discriminant(format) == std::mem::discriminant(&self);
        FORMATS.iter().position(is_alike).expect("the table has every format")
    }

    fn parse(p: &mut Parser) -> Result<Self> {
        let index = parse_choice(p, "level format", &FORMATS.map(|(_, keyword)| keyword))?;
        let Structured { .. } = FORMATS[index].0 else { return Ok(FORMATS[index].0) };
        let start = p.offset();
        let sizes: Vec<_> = p.collect_list("[", "]", |p| Ok(u8::try_from(p.parse_int::<i64>()?)))?;
        match sizes[..] {
            [Ok(n), Ok(m)] => Ok(Structured { n, m }),
            _ => Err(p.error_at(start, "`structured` needs two sizes from 0 to 255")),
        }
    }
}

/// A level's format and properties. It converts from a [`LevelFormat`], as unique and ordered.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct LevelType {
    /// The layout.
    pub format: LevelFormat,
    /// Whether no coordinate comes twice under one parent.
    pub unique: bool,
    /// Whether the coordinates under one parent are sorted.
    pub ordered: bool,
    /// Whether a singleton level has a buffer of its own, rather than share that of the level before.
    pub soa: bool,
}

impl From<LevelFormat> for LevelType {
    fn from(format: LevelFormat) -> Self {
        Self::with_properties(format, [false; 3])
    }
}

impl LevelType {
    /// The number that stands for it in an encoding's `lvl_types`, and in MLIR's runtime library.
    pub fn bits(self) -> u64 {
        let (n, m) = if let Structured { n, m } = self.format { (n, m) } else { (0, 0) };
        let properties: u64 = (0..).zip(self.properties()).map(|(bit, is_on)| u64::from(is_on) << bit).sum();
        properties
            | 1 << (FORMAT_SHIFT + self.format.index())
            | u64::from(n) << N_SHIFT
            | u64::from(m) << M_SHIFT
    }

    /// The inverse of [`Self::bits`].
    pub fn from_bits(bits: u64) -> Option<Self> {
        let format = match FORMATS.get((bits >> FORMAT_SHIFT).trailing_zeros() as usize)?.0 {
            Structured { .. } => Structured { n: (bits >> N_SHIFT) as u8, m: (bits >> M_SHIFT) as u8 },
            format => format,
        };
        let level = Self::with_properties(format, std::array::from_fn(|bit| bits >> bit & 1 == 1));
        (level.bits() == bits).then_some(level)
    }

    fn with_properties(format: LevelFormat, [nonunique, nonordered, soa]: [bool; 3]) -> Self {
        Self { format, unique: !nonunique, ordered: !nonordered, soa }
    }

    fn properties(self) -> [bool; 3] {
        [!self.unique, !self.ordered, self.soa]
    }

    /// Reads `compressed(nonunique, nonordered)` or `structured[2, 4]`.
    pub(super) fn parse(p: &mut Parser) -> Result<Self> {
        let (format, mut properties) = (LevelFormat::parse(p)?, [false; 3]);
        if p.at("(") {
            p.parse_list("(", ")", |p| {
                properties[parse_choice(p, "level property", &PROPERTIES)?] = true;
                Ok(())
            })?;
        }
        Ok(Self::with_properties(format, properties))
    }
}

impl fmt::Display for LevelType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(FORMATS[self.format.index()].1)?;
        if let Structured { n, m } = self.format {
            write!(f, "[{n}, {m}]")?;
        }
        let properties: Vec<_> = PROPERTIES
            .into_iter()
            .zip(self.properties())
            .filter_map(|(name, on)| on.then_some(name))
            .collect();
        if properties.is_empty() { Ok(()) } else { write!(f, "({})", properties.join(", ")) }
    }
}

/// Reads one of some keywords, and gives its position among them.
pub(super) fn parse_choice(p: &mut Parser, what: &str, keywords: &[&str]) -> Result<usize> {
    keywords.iter().position(|keyword| p.eat(keyword)).ok_or_else(|| {
        let error = p.expected(&format!("a {what} (`{}`)", keywords.join("`, `")));
        error.suggest(p.peek(), keywords.iter().copied())
    })
}
