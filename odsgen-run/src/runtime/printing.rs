//! The printing functions of MLIR's runner libraries.

use std::io::{self, Write};

use super::buffer::Buffer;
use crate::kind::{Kind, Number, Signature};

/// How a number is written.
#[derive(Clone, Copy)]
pub enum Style {
    /// A signed integer, or a float.
    Plain(Number),
    Unsigned,
    Character,
}

#[derive(Clone, Copy)]
pub enum Printer {
    Text(&'static str),
    Number(Style),
    MemRef { style: Style, rank: Option<usize>, has_data: bool },
}

impl Style {
    fn number(self) -> Number {
        match self {
            Style::Plain(number) => number,
            Style::Unsigned => Number::Int(64),
            Style::Character => Number::Int(8),
        }
    }

    fn write(self, out: &mut dyn Write, word: u64) -> io::Result<()> {
        match self {
            Style::Plain(Number::F32) => write_float(out, f32::from_bits(word as u32).into()),
            Style::Plain(Number::F64) => write_float(out, f64::from_bits(word)),
            Style::Plain(int) => write!(out, "{}", int.signed(word)),
            Style::Unsigned => write!(out, "{word}"),
            Style::Character => out.write_all(&[word as u8]),
        }
    }
}

/// As C's `%g` does: six significant digits, with no zeros at the end.
fn write_float(out: &mut dyn Write, value: f64) -> io::Result<()> {
    let (sign, size) = (if value.is_sign_negative() { "-" } else { "" }, value.abs());
    let scientific = format!("{size:.5e}");
    let Some((digits, Ok(exponent))) =
        scientific.split_once('e').map(|(digits, it)| (digits, it.parse::<i32>()))
    else {
        return write!(out, "{sign}{}", scientific.to_lowercase());
    };
    let trimmed = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    match exponent {
        -4..6 => write!(out, "{sign}{}", trimmed(&format!("{size:.*}", (5 - exponent) as usize))),
        _ => write!(out, "{sign}{}e{exponent:+03}", trimmed(digits)),
    }
}

impl Printer {
    pub fn named(name: &str) -> Option<Printer> {
        Some(match name.strip_prefix("print")? {
            "Newline" => Printer::Text("\n"),
            "Comma" => Printer::Text(", "),
            "Open" => Printer::Text("( "),
            "Close" => Printer::Text(" )"),
            "I64" => Printer::Number(Style::Plain(Number::Int(64))),
            "U64" => Printer::Number(Style::Unsigned),
            "F32" => Printer::Number(Style::Plain(Number::F32)),
            "F64" => Printer::Number(Style::Plain(Number::F64)),
            other => Self::of_memref(other.strip_prefix("Memref")?)?,
        })
    }

    /// `F32`, `ShapeF32` or `2dF32`
    fn of_memref(name: &str) -> Option<Printer> {
        let (rank, has_data, element) = match name.as_bytes() {
            [digit @ b'0'..=b'9', b'd', ..] => (Some(usize::from(digit - b'0')), true, &name[2..]),
            _ => name.strip_prefix("Shape").map_or((None, true, name), |element| (None, false, element)),
        };
        let style = match element {
            "I8" => Style::Character,
            "I16" => Style::Plain(Number::Int(16)),
            "I32" => Style::Plain(Number::Int(32)),
            "I64" => Style::Plain(Number::Int(64)),
            "Ind" => Style::Unsigned,
            "F32" => Style::Plain(Number::F32),
            "F64" => Style::Plain(Number::F64),
            _ => return None,
        };
        Some(Printer::MemRef { style, rank, has_data })
    }

    pub fn fits(self, signature: &Signature) -> bool {
        let takes_inputs = match (self, &signature.inputs[..]) {
            (Printer::Text(_), []) => true,
            (Printer::Number(style), [Kind::Number(number)]) => style.number() == *number,
            (Printer::MemRef { style, rank, .. }, [Kind::MemRef(it)]) => {
                style.number() == it.element && rank == it.rank
            }
            _ => false,
        };
        takes_inputs && signature.results.is_empty()
    }

    /// # Safety
    /// The words must be arguments that it [fits](Self::fits), and their buffers must still exist.
    pub unsafe fn print(self, out: &mut dyn Write, words: &[i64]) -> io::Result<()> {
        let (style, rank, has_data) = match self {
            Printer::Text(text) => return out.write_all(text.as_bytes()),
            Printer::Number(style) => return style.write(out, words[0] as u64),
            Printer::MemRef { style, rank, has_data } => (style, rank, has_data),
        };
        let buffer = Buffer::from_words(style.number(), words);
        let (view, title) = (&buffer.view, if rank.is_some() { "Memref" } else { "Unranked Memref" });
        write!(out, "{title} base@ = {:#x} rank = {} offset = {}", view.base, view.rank, view.offset)?;
        write!(out, " sizes = {:?} strides = {:?}", view.sizes, view.strides)?;
        if has_data {
            writeln!(out, " data = ")?;
            // SAFETY: these are the positions of the view's elements.
            let mut elements = buffer.positions().map(|position| unsafe { buffer.read(position) });
            let sizes = if view.sizes.is_empty() { &[1] } else { &view.sizes[..] };
            write_rows(out, sizes, 1, &mut |out| style.write(out, elements.next().unwrap_or_default()))?;
        }
        writeln!(out)
    }
}

fn write_rows(
    out: &mut dyn Write,
    sizes: &[i64],
    depth: usize,
    element: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some((&size, inner)) = sizes.split_first() else { return element(out) };
    write!(out, "[")?;
    for index in 0..size {
        if index > 0 {
            write!(out, ", {}{:depth$}", if inner.is_empty() { "" } else { "\n" }, "")?;
        }
        write_rows(out, inner, depth + 1, element)?;
    }
    write!(out, "]")
}
