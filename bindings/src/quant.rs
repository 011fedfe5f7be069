//! Quantized types, which are kept as text. Their bytecode is read as the text that MLIR prints for them.

use odsgen_ir::prelude::*;
use odsgen_ir::{Float, FloatFormat};

generated!("quant");

/// The integers that values are stored as. Their range is encoded apart from the rest.
struct Stored {
    is_signed: bool,
    width: u32,
}

impl Stored {
    fn read(r: &mut dyn BytecodeReader) -> Result<Self> {
        let (is_signed, ty) = (r.varint()? & 1 == 1, r.ty()?);
        let width = ty.as_integer(r.context()).map(|it| it.0).filter(|width| (1..=32).contains(width));
        let width = width
            .ok_or_else(|| Diagnostic::new("a quantized type is stored in 1 to 32 bits of an integer"))?;
        Ok(Self { is_signed, width })
    }

    /// Reads the range, and gives `i8` or `u8<0:15>`.
    fn with_range(&self, r: &mut dyn BytecodeReader) -> Result<String> {
        let (min, max, width) = (r.signed_varint()?, r.signed_varint()?, self.width);
        let (letter, least) = if self.is_signed { ('i', -1 << (width - 1)) } else { ('u', 0) };
        let is_whole = (min, max) == (least, least + (1 << width) - 1);
        Ok(if is_whole { format!("{letter}{width}") } else { format!("{letter}{width}<{min}:{max}>") })
    }
}

fn read_type_text(r: &mut dyn BytecodeReader) -> Result<String> {
    r.ty().map(|ty| ty.display(r.context()).to_string())
}

fn double(value: f64) -> Float {
    Float::from_f64(FloatFormat::F64, value)
}

/// `0.5:3`, without a zero point of 0.
fn scaling(scale: f64, zero_point: i64) -> String {
    if zero_point == 0 { double(scale).to_string() } else { format!("{}:{zero_point}", double(scale)) }
}

fn scalings(scales: Vec<f64>, zero_points: Vec<i64>) -> Result<Vec<String>> {
    ensure!(scales.len() == zero_points.len(), Diagnostic::new("each scale needs one zero point"));
    Ok(scales.into_iter().zip(zero_points).map(|(scale, zero_point)| scaling(scale, zero_point)).collect())
}

fn read_ints(r: &mut dyn BytecodeReader) -> Result<Vec<i64>> {
    (0..r.count()?).map(|_| r.signed_varint()).collect()
}

/// `{0:1, 1:2}, {{1.0, 2.0:3}, {4.0, 5.0}}`: the size of a block along each axis, and the scaling of each block.
fn read_blocks(r: &mut dyn BytecodeReader) -> Result<String> {
    /// A splat costs a file nothing, but each of its elements is printed.
    const MAX_BLOCKS: i64 = 1 << 26;
    let (axes, sizes, scales, zero_points) = (read_ints(r)?, read_ints(r)?, r.attr()?, r.attr()?);
    let (ctx, invalid) =
        (&*r.context(), || Diagnostic::new("the blocks of this quantized type do not fit together"));
    let dense = |attr: Attr| {
        let is_small =
            |ty: Type| ty.element_count(ctx).is_some_and(|count| (1..=MAX_BLOCKS).contains(&count));
        attr.as_dense_elements(ctx)
            .filter(|it| is_small(it.ty()) && axes.len() == sizes.len())
            .ok_or_else(invalid)
    };
    let (scales, zero_points) = (dense(scales)?, dense(zero_points)?);
    let mut lists = scalings(
        scales.values(ctx).map(|it| it.as_f64(ctx)).collect::<Option<_>>().ok_or_else(invalid)?,
        zero_points.values(ctx).map(|it| it.as_i64(ctx)).collect::<Option<_>>().ok_or_else(invalid)?,
    )?;
    for &size in scales.ty().shape(ctx).unwrap_or_default().iter().rev() {
        lists = lists.chunks(size as usize).map(|items| format!("{{{}}}", items.join(", "))).collect();
    }
    let blocks: Vec<_> = axes.iter().zip(&sizes).map(|(axis, size)| format!("{axis}:{size}")).collect();
    Ok(format!("{{{}}}, {}", blocks.join(", "), lists.concat()))
}

impl BytecodeEncoding for hooks::Dialect {
    fn read_type(r: &mut dyn BytecodeReader) -> Result<Option<Type>> {
        let text = match r.varint()? {
            1 => format!("any<{}>", Stored::read(r)?.with_range(r)?),
            2 => {
                let (stored, expressed) = (Stored::read(r)?, read_type_text(r)?);
                format!("any<{}:{expressed}>", stored.with_range(r)?)
            }
            3 => format!("calibrated<{}<{}:{}>>", read_type_text(r)?, double(r.f64()?), double(r.f64()?)),
            4 => {
                let (stored, expressed) = (Stored::read(r)?, read_type_text(r)?);
                let scaling = scaling(r.f64()?, r.signed_varint()?);
                format!("uniform<{}:{expressed}, {scaling}>", stored.with_range(r)?)
            }
            5 => {
                let (stored, expressed, axis) = (Stored::read(r)?, read_type_text(r)?, r.varint()?);
                let (stored, scales) =
                    (stored.with_range(r)?, (0..r.count()?).map(|_| r.f64()).collect::<Result<_>>()?);
                format!(
                    "uniform<{stored}:{expressed}:{axis}, {{{}}}>",
                    scalings(scales, read_ints(r)?)?.join(",")
                )
            }
            6 => {
                let (stored, expressed) = (Stored::read(r)?, read_type_text(r)?);
                format!("uniform<{}:{expressed}:{}>", stored.with_range(r)?, read_blocks(r)?)
            }
            _ => return Ok(None),
        };
        Type::parse(r.context(), &format!("!quant.{text}")).map(Some)
    }

    fn read_attr(_: &mut dyn BytecodeReader) -> Result<Option<Attr>> {
        Ok(None)
    }
}
