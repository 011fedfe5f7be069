//! What follows from an encoding: its levels, the buffers that they need, and the way back to dimensions.

use std::borrow::Cow;
use std::ops::Range;

use odsgen_ir::AffineOp::{FloorDiv, Mod};
use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::{
    LevelFormat, LevelType, SparseTensorDimSliceAttr, SparseTensorEncodingAttr, StorageSpecifierType,
};

impl SparseTensorDimSliceAttr {
    /// An offset, size or stride that is known only at run time.
    pub const DYNAMIC: i64 = -1;
}

impl SparseTensorEncodingAttr {
    /// The encoding with these levels, `index` for positions and coordinates, and no slices or fixed values.
    pub fn of_levels(ctx: &Context, levels: &[LevelType], dim_to_lvl: &AffineMap) -> Result<Self> {
        let bits: Vec<_> = levels.iter().map(|level| level.bits()).collect();
        Self::get_checked(ctx, &bits, Some(dim_to_lvl), 0, 0, None, None, &[])
    }

    /// The map from dimensions to levels, which is the identity if there is no `dim_to_lvl`.
    pub fn map(self, ctx: &Context) -> Cow<'_, AffineMap> {
        let identity = || Cow::Owned(AffineMap::identity(self.lvl_rank(ctx) as u32));
        self.dim_to_lvl(ctx).map_or_else(identity, Cow::Borrowed)
    }

    /// The type of each level, outermost first.
    pub fn levels(self, ctx: &Context) -> impl DoubleEndedIterator<Item = LevelType> + Clone {
        self.lvl_types(ctx).iter().filter_map(|&bits| LevelType::from_bits(bits))
    }

    /// The type of one level, if there is such a level.
    pub fn level(self, ctx: &Context, level: usize) -> Option<LevelType> {
        LevelType::from_bits(*self.lvl_types(ctx).get(level)?)
    }

    /// The number of dimensions.
    pub fn dim_rank(self, ctx: &Context) -> usize {
        self.map(ctx).dims as usize
    }

    /// The number of levels.
    pub fn lvl_rank(self, ctx: &Context) -> usize {
        self.lvl_types(ctx).len()
    }

    /// The number of leading `batch` levels.
    pub fn batch_lvl_rank(self, ctx: &Context) -> usize {
        self.levels(ctx).take_while(|level| level.format == LevelFormat::Batch).count()
    }

    /// Whether every level is `dense`.
    pub fn is_all_dense(self, ctx: &Context) -> bool {
        self.levels(ctx).all(|level| level.format == LevelFormat::Dense)
    }

    /// Whether every level is sorted.
    pub fn is_all_ordered(self, ctx: &Context) -> bool {
        self.levels(ctx).all(|level| level.ordered)
    }

    /// Whether it describes a window on another tensor.
    pub fn is_slice(self, ctx: &Context) -> bool {
        !self.dim_slices(ctx).is_empty()
    }

    /// Whether it is a list of coordinates without repeats: a compressed level, and then only singletons.
    pub fn is_coo(self, ctx: &Context) -> bool {
        // A singleton cannot come first, or after a level that is not compressed.
        self.level(ctx, 0).is_some_and(|first| first.format.has_positions())
            && self.levels(ctx).skip(1).all(|level| level.format == LevelFormat::Singleton)
            && self.levels(ctx).next_back().is_some_and(|last| last.unique)
    }

    /// The first level of those that interleave their coordinates in one buffer, if the first list does that.
    pub fn aos_coo_start(self, ctx: &Context) -> Option<usize> {
        let mut levels = self.levels(ctx).enumerate();
        let (index, singleton) = levels.find(|(_, level)| level.format == LevelFormat::Singleton)?;
        index.checked_sub(1).filter(|_| !singleton.soa)
    }

    /// The type of a position.
    pub fn pos_type(self, ctx: &Context) -> Type {
        overhead_type(ctx, self.pos_width(ctx))
    }

    /// The type of a coordinate.
    pub fn crd_type(self, ctx: &Context) -> Type {
        overhead_type(ctx, self.crd_width(ctx))
    }

    /// The element type of each buffer of positions or coordinates, in the order that they are stored.
    pub fn overhead_types(self, ctx: &Context) -> impl Iterator<Item = Type> {
        self.levels(ctx).flat_map(move |LevelType { format, soa, .. }| {
            let has_coordinates = format.has_coordinates() && (soa || format != LevelFormat::Singleton);
            let positions = format.has_positions().then(|| self.pos_type(ctx));
            positions.into_iter().chain(has_coordinates.then(|| self.crd_type(ctx)))
        })
    }

    /// The map from levels back to dimensions. A map with symbols has none.
    pub fn lvl_to_dim(self, ctx: &Context) -> Option<AffineMap> {
        inverse(&self.map(ctx))
    }

    /// The size of each level in a tensor of this shape, or `DYNAMIC`.
    pub fn lvl_shape(self, ctx: &Context, dim_shape: &[i64]) -> Vec<i64> {
        let last = |(dim, &size): (u32, &i64)| {
            if size == DYNAMIC { AffineExpr::Dim(dim) } else { (size - 1).into() }
        };
        let lasts: Vec<_> = (0..).zip(dim_shape).map(last).collect();
        let size = |expr: &AffineExpr| {
            let last = expr.substitute(&lasts, &[]);
            let modulus = || Some(last.with_constant(Mod)?.1);
            last.as_constant().and_then(|last| last.checked_add(1)).or_else(modulus).unwrap_or(DYNAMIC)
        };
        self.map(ctx).results.iter().map(size).collect()
    }

    /// The levels in a range, as far as there are such levels.
    pub(super) fn levels_in(self, ctx: &Context, range: Range<u64>) -> impl Iterator<Item = LevelType> {
        (0..).zip(self.levels(ctx)).filter_map(move |(index, level)| range.contains(&index).then_some(level))
    }
}

impl StorageSpecifierType {
    /// The specifier for tensors with this encoding, which encodings that differ only in detail share.
    pub fn of(ctx: &Context, encoding: SparseTensorEncodingAttr) -> Self {
        let plain = |level| LevelType { unique: true, ordered: true, ..level }.bits();
        let levels: Vec<_> = encoding.levels(ctx).map(plain).collect();
        let slices = encoding.dim_slices(ctx).to_vec();
        Self::get(ctx, SparseTensorEncodingAttr::get(ctx, &levels, None, 0, 0, None, None, &slices))
    }
}

fn overhead_type(ctx: &Context, width: u32) -> Type {
    if width == 0 { Type::INDEX } else { Type::int(ctx, width) }
}

/// How much of a dimension the levels so far give back.
#[derive(Clone)]
enum Recovered {
    Nothing,
    /// The level that counts its blocks, and the size of a block.
    Block(AffineExpr, i64),
    Whole(AffineExpr),
}

/// The inverse of a map that uses each dimension once: whole, or as `d floordiv n` and later `d mod n`.
fn inverse(map: &AffineMap) -> Option<AffineMap> {
    let mut dims = vec![Recovered::Nothing; map.dims as usize];
    for (level, expr) in (0..).map(AffineExpr::Dim).zip(&map.results) {
        let (quotient, remainder) = (expr.with_constant(FloorDiv), expr.with_constant(Mod));
        let dim = dims.get_mut(quotient.or(remainder).map_or(expr, |(dim, _)| dim).as_dim()? as usize)?;
        *dim = match (&*dim, quotient, remainder) {
            (Recovered::Nothing, None, None) => Recovered::Whole(level),
            (Recovered::Nothing, Some((_, size @ 1..)), _) => Recovered::Block(level, size),
            (Recovered::Block(block, size), _, Some((_, modulus))) if modulus == *size => {
                Recovered::Whole(block.clone() * modulus + level)
            }
            _ => return None,
        };
    }
    let whole = |dim| if let Recovered::Whole(expr) = dim { Some(expr) } else { None };
    let results: Vec<_> = dims.into_iter().map(whole).collect::<Option<_>>()?;
    (map.symbols == 0).then(|| AffineMap::new(map.results.len() as u32, 0, results))
}
