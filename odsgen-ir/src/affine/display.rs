//! The text of affine expressions, maps and sets.

use std::fmt::{self, Display, Formatter, Write};

use super::{AffineExpr, AffineMap, AffineOp, IntegerSet};

/// Writes expressions to `out`, leaving dimensions and symbols to `name`.
struct ExprWriter<'a, W> {
    out: &'a mut W,
    name: &'a mut dyn FnMut(&mut W, &AffineExpr) -> fmt::Result,
}

impl<W: Write> ExprWriter<'_, W> {
    fn operand(&mut self, expr: &AffineExpr) -> fmt::Result {
        self.grouped_if(matches!(expr, AffineExpr::Binary(_)), expr)
    }

    fn grouped_if(&mut self, grouped: bool, expr: &AffineExpr) -> fmt::Result {
        if !grouped {
            return self.expr(expr);
        }
        self.out.write_char('(')?;
        self.expr(expr)?;
        self.out.write_char(')')
    }

    fn expr(&mut self, expr: &AffineExpr) -> fmt::Result {
        let binary = match expr {
            // A minus sign is an operator, and this number has no positive counterpart.
            AffineExpr::Constant(i64::MIN) => return write!(self.out, "({} - 1)", i64::MIN + 1),
            AffineExpr::Constant(value) => return write!(self.out, "{value}"),
            AffineExpr::Dim(_) | AffineExpr::Symbol(_) => return (self.name)(self.out, expr),
            AffineExpr::Binary(binary) => binary,
        };
        let spelling = match binary.op {
            AffineOp::Add => {
                self.expr(&binary.lhs)?;
                return self.added_term(&binary.rhs);
            }
            AffineOp::Mul if binary.rhs.as_constant() == Some(-1) => {
                self.out.write_char('-')?;
                return self.operand(&binary.lhs);
            }
            AffineOp::Mul => " * ",
            AffineOp::Mod => " mod ",
            AffineOp::FloorDiv => " floordiv ",
            AffineOp::CeilDiv => " ceildiv ",
        };
        self.operand(&binary.lhs)?;
        self.out.write_str(spelling)?;
        self.operand(&binary.rhs)
    }

    /// A negative term is written as a subtraction.
    fn added_term(&mut self, term: &AffineExpr) -> fmt::Result {
        match (term.with_constant(AffineOp::Mul), term.as_constant()) {
            (Some((base, -1)), _) => {
                self.out.write_str(" - ")?;
                self.grouped_if(base.operands_of(AffineOp::Add).is_some(), base)
            }
            (Some((base, factor @ ..-1)), _) if factor != i64::MIN => {
                self.out.write_str(" - ")?;
                self.operand(base)?;
                write!(self.out, " * {}", factor.unsigned_abs())
            }
            (_, Some(value @ ..0)) if value != i64::MIN => write!(self.out, " - {}", value.unsigned_abs()),
            _ => {
                self.out.write_str(" + ")?;
                self.expr(term)
            }
        }
    }
}

impl AffineExpr {
    /// Writes the expression, calling `name` to write each dimension and symbol.
    pub(crate) fn write_with<W: Write>(
        &self,
        out: &mut W,
        mut name: impl FnMut(&mut W, &AffineExpr) -> fmt::Result,
    ) -> fmt::Result {
        ExprWriter { out, name: &mut name }.expr(self)
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            AffineExpr::Dim(position) => write!(f, "d{position}"),
            AffineExpr::Symbol(position) => write!(f, "s{position}"),
            _ => self.write_with(f, |f, name| name.fmt(f)),
        }
    }
}

fn list<T>(
    f: &mut Formatter<'_>,
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_str(open)?;
    for (position, item) in items.into_iter().enumerate() {
        f.write_str(if position > 0 { ", " } else { "" })?;
        write(f, item)?;
    }
    f.write_str(close)
}

fn inputs(f: &mut Formatter<'_>, dims: u32, symbols: u32) -> fmt::Result {
    list(f, ["(", ")"], 0..dims, |f, position| AffineExpr::Dim(position).fmt(f))?;
    if symbols > 0 {
        list(f, ["[", "]"], 0..symbols, |f, position| AffineExpr::Symbol(position).fmt(f))?;
    }
    Ok(())
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        inputs(f, self.dims, self.symbols)?;
        list(f, [" -> (", ")"], &self.results, |f, result| result.fmt(f))
    }
}

impl Display for IntegerSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        inputs(f, self.dims, self.symbols)?;
        list(f, [" : (", ")"], &self.constraints, |f, constraint| {
            write!(f, "{} {} 0", constraint.expr, if constraint.is_equality { "==" } else { ">=" })
        })
    }
}
