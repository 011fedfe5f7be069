//! Which encodings are valid, and which tensors can have them.

use odsgen_ir::AffineOp::Mod;
use odsgen_ir::prelude::*;

use super::LevelFormat::{Batch, Dense, Singleton, Structured};
use super::{LevelType, SparseTensorDimSliceAttr, SparseTensorEncodingAttr};

impl VerifyParameters for SparseTensorDimSliceAttr {
    fn verify(self, ctx: &Context) -> Result<()> {
        let parts =
            [("offset", self.offset(ctx), 0), ("size", self.size(ctx), 1), ("stride", self.stride(ctx), 1)];
        for (name, value, least) in parts {
            ensure!(
                value == Self::DYNAMIC || value >= least,
                Diagnostic::new(format!("a slice's {name} must be `?` or at least {least}"))
            );
        }
        Ok(())
    }
}

impl VerifyParameters for SparseTensorEncodingAttr {
    fn verify(self, ctx: &Context) -> Result<()> {
        let checks = [Self::check_scalars, Self::check_levels, Self::check_blocks, Self::check_map];
        checks.iter().try_for_each(|check| check(self, ctx)).map_err(Diagnostic::new)
    }
}

impl SparseTensorEncodingAttr {
    /// The explicit and the implicit value, where there is one, each with its key.
    pub(super) fn fixed_values(self, ctx: &Context) -> impl Iterator<Item = (&'static str, Attr)> {
        let values = [("explicitVal", self.explicit_val(ctx)), ("implicitVal", self.implicit_val(ctx))];
        values.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    fn check_scalars(self, ctx: &Context) -> Result<(), String> {
        for (key, width) in [("posWidth", self.pos_width(ctx)), ("crdWidth", self.crd_width(ctx))] {
            ensure!(
                matches!(width, 0 | 8 | 16 | 32 | 64),
                format!("`{key}` must be 0, 8, 16, 32 or 64, not {width}")
            );
        }
        for (key, value) in self.fixed_values(ctx) {
            ensure!(Number::read(ctx, value).is_some(), format!("`{key}` must be a number"));
        }
        Ok(())
    }

    fn check_levels(self, ctx: &Context) -> Result<(), String> {
        let mut previous: Option<LevelType> = None;
        for (index, &bits) in self.lvl_types(ctx).iter().enumerate() {
            let level = LevelType::from_bits(bits).ok_or_else(|| format!("{bits:#x} is not a level type"))?;
            let is_last = index + 1 == self.lvl_rank(ctx);
            let rule = match (level.format, previous.map(|it| it.format)) {
                (Dense | Batch | Structured { .. }, _) if level != level.format.into() => {
                    "cannot have properties"
                }
                (Singleton, Some(Singleton)) if previous.is_some_and(|it| it.soa != level.soa) => {
                    "must agree on `soa` with the singleton before it"
                }
                (Singleton, None | Some(Dense | Batch | Structured { .. })) => {
                    "must follow a compressed, loose_compressed or singleton level"
                }
                (format, _) if level.soa && format != Singleton => "cannot be `soa`, which is for singletons",
                (Batch, Some(before)) if before != Batch => "must come before all levels that are not batch",
                (Structured { n, m }, _) if n > m => "cannot store more elements than its block has",
                (Structured { .. }, _) if !is_last => "must be the last level",
                (Structured { .. }, _) if self.levels(ctx).take(index).any(|it| it.format != Dense) => {
                    "must follow only dense levels"
                }
                _ => {
                    previous = Some(level);
                    continue;
                }
            };
            return Err(format!("level {index}, `{level}`, {rule}"));
        }
        Ok(())
    }

    /// A structured level fixes the size of every block.
    fn check_blocks(self, ctx: &Context) -> Result<(), String> {
        let Some(Structured { m, .. }) = self.levels(ctx).next_back().map(|last| last.format) else {
            return Ok(());
        };
        if self.dim_rank(ctx) == self.lvl_rank(ctx) {
            return Ok(());
        }
        ensure!(
            self.lvl_to_dim(ctx).is_some(),
            format!("a structured level needs a dimension split into `floordiv {m}` and `mod {m}`")
        );
        for (_, size) in self.map(ctx).results.iter().filter_map(|expr| expr.with_constant(Mod)) {
            ensure!(
                size == m.into(),
                format!("the structured level needs all blocks of size {m}, but one has {size}")
            );
        }
        Ok(())
    }

    fn check_map(self, ctx: &Context) -> Result<(), String> {
        let (map, dims, levels) = (self.map(ctx), self.dim_rank(ctx), self.lvl_rank(ctx));
        ensure!(levels > 0, "an encoding needs a `map` with at least one level".into());
        let results = map.results.len();
        ensure!(results == levels, format!("the map has {results} result(s) for {levels} level type(s)"));
        ensure!(
            map.symbols > 0 || self.lvl_to_dim(ctx).is_some(),
            "the map cannot be inverted: use each dimension once, whole or as `floordiv n` and then `mod n`"
                .into()
        );
        ensure!(dims <= levels, format!("{levels} level(s) cannot hold {dims} dimensions"));
        let slices = self.dim_slices(ctx).len();
        ensure!(
            slices == 0 || slices == dims && dims == levels,
            "a sliced encoding needs one slice and one level for each dimension".into()
        );
        Ok(())
    }
}

impl TensorEncoding for SparseTensorEncodingAttr {
    fn verify_encoding(self, ctx: &Context, shape: &[i64], element: Type) -> Result<()> {
        let (dims, rank) = (self.dim_rank(ctx), shape.len());
        ensure!(rank > 0, Diagnostic::new("a sparse tensor needs at least one dimension"));
        ensure!(
            dims == rank,
            Diagnostic::new(format!("the encoding has {dims} dimension(s), but the tensor has {rank}"))
        );
        for (key, value) in self.fixed_values(ctx) {
            let element = element.display(ctx);
            ensure!(
                Number::read(ctx, value).is_some_and(|number| number.ty == element.to_string()),
                Diagnostic::new(format!("`{key}` must have the tensor's element type, `{element}`"))
            );
        }
        let implicit = self.implicit_val(ctx).and_then(|value| Number::read(ctx, value));
        ensure!(implicit.is_none_or(|number| number.is_zero), Diagnostic::new("`implicitVal` must be zero"));
        Ok(())
    }
}

/// What an encoding needs to know of an integer, a float or a `#complex.number`.
struct Number {
    ty: String,
    is_zero: bool,
}

impl Number {
    fn read(ctx: &Context, value: Attr) -> Option<Self> {
        let is_zero = match value.kind(ctx) {
            AttrKind::Integer { .. } => value.as_i64(ctx) == Some(0),
            AttrKind::Float(float) => float.to_f64() == 0.0,
            _ => return Self::read_complex(&value.display(ctx).to_string()),
        };
        Some(Self { ty: value.ty(ctx)?.display(ctx).to_string(), is_zero })
    }

    /// The complex dialect is not shipped, so its numbers are known only by their text.
    fn read_complex(text: &str) -> Option<Self> {
        let (inside, _) = text.strip_prefix("#complex.number<")?.split_once('>')?;
        let (element, parts) =
            inside.trim_start().strip_prefix(':')?.trim_start().split_once(char::is_whitespace)?;
        let is_zero = parts.split(',').all(|part| part.trim().parse() == Ok(0.0));
        Some(Self { ty: format!("complex<{element}>"), is_zero })
    }
}
