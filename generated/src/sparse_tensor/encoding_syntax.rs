//! The text of encodings and slices.

use std::borrow::Cow;
use std::collections::HashMap;

use odsgen_ir::prelude::*;

use super::level::parse_choice;
use super::{LevelType, SparseTensorDimSliceAttr, SparseTensorEncodingAttr, StorageSpecifierType, hooks};

/// `(offset, size, stride)`, each a number or `?`.
impl CustomAttrSyntax for SparseTensorDimSliceAttr {
    fn parse(p: &mut Parser, _: Option<Type>) -> Result<Self> {
        let start = p.offset();
        let parts: Vec<_> = p.collect_list("(", ")", |p| {
            ensure!(!p.at("-"), p.error("a slice's offset, size and stride cannot be negative"));
            if p.eat("?") { Ok(Self::DYNAMIC) } else { p.parse_int() }
        })?;
        let [offset, size, stride] = parts[..] else {
            return Err(p.error_at(start, "a slice needs an offset, a size and a stride"));
        };
        Self::get_checked(p.ctx, offset, size, stride)
    }

    fn print(self, p: &mut Printer) {
        let parts = [self.offset(p.ctx), self.size(p.ctx), self.stride(p.ctx)];
        p.print_list(
            "(",
            ")",
            parts,
            |p, part| if part == Self::DYNAMIC { p.write("?") } else { p.print_int(part) },
        );
    }
}

const KEYS: [&str; 5] = ["map", "posWidth", "crdWidth", "explicitVal", "implicitVal"];

/// `<{ map = ..., posWidth = 32, crdWidth = 32, explicitVal = 1 : i32, implicitVal = 0 : i32 }>`
impl CustomAttrSyntax for SparseTensorEncodingAttr {
    fn parse(p: &mut Parser, _: Option<Type>) -> Result<Self> {
        let (mut map, mut widths, mut values) = (LevelMap::default(), [0; 2], [None; 2]);
        let mut is_given = [false; KEYS.len()];
        p.expect("<")?;
        p.expect("{")?;
        while !p.at("}") {
            let (start, key) = (p.offset(), parse_choice(p, "key", &KEYS)?);
            ensure!(!is_given[key], p.error_at(start, format!("`{}` is given twice", KEYS[key])));
            is_given[key] = true;
            p.expect("=")?;
            match key {
                0 => map = LevelMap::parse(p)?,
                1 | 2 => widths[key - 1] = parse_width(p, KEYS[key])?,
                _ => values[key - 3] = Some(p.parse_attr()?),
            }
            if !p.eat(",") {
                break;
            }
        }
        p.expect("}")?;
        p.expect(">")?;
        let dim_to_lvl = AffineMap::new(map.dims, map.symbols, map.levels);
        let ([pos, crd], [explicit, implicit]) = (widths, values);
        let encoding = Self::get_checked(
            p.ctx,
            &map.types,
            Some(&dim_to_lvl),
            pos,
            crd,
            explicit,
            implicit,
            &map.slices,
        )?;
        ensure!(
            map.inverse.is_empty()
                || encoding.lvl_to_dim(p.ctx).is_some_and(|it| it.results[..] == map.inverse),
            Diagnostic::new("the expressions given for the dimensions do not undo those of the levels")
        );
        Ok(encoding)
    }

    fn print(self, p: &mut Printer) {
        let (ctx, map) = (p.ctx, self.map(p.ctx));
        p.write("<{ map = ");
        if map.symbols > 0 {
            p.print_list("[", "]", 0..map.symbols, |p, symbol| write!(p, "s{symbol}"));
        }
        p.print_list("(", ")", 0..self.dim_rank(ctx), |p, dim| {
            write!(p, "d{dim}");
            if let Some(slice) = self.dim_slices(ctx).get(dim) {
                p.write(" : ");
                p.print_attr(*slice);
            }
        });
        let levels = map.results.iter().zip(self.levels(ctx));
        p.print_list(" -> (", ")", levels, |p, (expr, level)| write!(p, "{expr} : {level}"));
        for (key, width) in [("posWidth", self.pos_width(ctx)), ("crdWidth", self.crd_width(ctx))] {
            if width != 0 {
                write!(p, ", {key} = {width}");
            }
        }
        for (key, value) in self.fixed_values(ctx) {
            write!(p, ", {key} = ");
            p.print_attr(value);
        }
        p.write(" }>");
    }
}

impl Alias for SparseTensorEncodingAttr {
    fn alias(self, _: &Context) -> Option<Cow<'static, str>> {
        Some("sparse".into())
    }
}

fn parse_width(p: &mut Parser, key: &str) -> Result<u32> {
    let start = p.offset();
    let width = p.parse_attr()?.as_i64(p.ctx).and_then(|width| width.try_into().ok());
    width.ok_or_else(|| p.error_at(start, format!("`{key}` must be a number of bits")))
}

/// `[symbols] {levels} (dim = expr : slice, ...) -> (level = expr : type, ...)`, where the levels need names
/// only if the dimensions have expressions.
#[derive(Default)]
struct LevelMap {
    dims: u32,
    symbols: u32,
    levels: Vec<AffineExpr>,
    types: Vec<u64>,
    inverse: Vec<AffineExpr>,
    slices: Vec<SparseTensorDimSliceAttr>,
}

impl LevelMap {
    fn parse(p: &mut Parser) -> Result<Self> {
        let (mut map, mut names) = (Self::default(), Names::default());
        map.symbols = names.declare_all(p, "[", "]", Variable::Symbol)?;
        let named_levels = names.declare_all(p, "{", "}", Variable::Level)?;
        map.parse_dimensions(p, &mut names)?;
        p.expect("->")?;
        let start = p.offset();
        p.parse_list("(", ")", |p| {
            if named_levels > 0 {
                names.expect_level(p, map.levels.len() as u32)?;
                p.expect("=")?;
            }
            map.levels.push(names.parse_expr(p, Variable::Dimension)?);
            p.expect(":")?;
            map.types.push(LevelType::parse(p)?.bits());
            Ok(())
        })?;
        let count = map.levels.len();
        ensure!(
            named_levels == 0 || named_levels as usize == count,
            p.error_at(start, format!("{named_levels} levels are declared, but {count} are defined"))
        );
        Ok(map)
    }

    fn parse_dimensions<'a>(&mut self, p: &mut Parser<'a>, names: &mut Names<'a>) -> Result<()> {
        let slices: Vec<_> = p.collect_list("(", ")", |p| {
            names.declare(p, Variable::Dimension, self.dims)?;
            self.dims += 1;
            if p.eat("=") {
                self.inverse.push(names.parse_expr(p, Variable::Level)?);
            }
            p.eat(":").then(|| parse_attr_as(p, "a `#sparse_tensor<slice(..)>`")).transpose()
        })?;
        if slices.iter().any(Option::is_some) {
            let whole = SparseTensorDimSliceAttr::get(p.ctx, 0, SparseTensorDimSliceAttr::DYNAMIC, 1);
            self.slices = slices.into_iter().map(|slice| slice.unwrap_or(whole)).collect();
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Variable {
    Symbol,
    Dimension,
    Level,
}

/// The kind and the position of each variable of a map.
#[derive(Default)]
struct Names<'a>(HashMap<&'a str, (Variable, u32)>);

impl<'a> Names<'a> {
    fn declare(&mut self, p: &mut Parser<'a>, kind: Variable, position: u32) -> Result<()> {
        let name = p.peek_keyword().ok_or_else(|| p.expected("a name"))?;
        ensure!(
            self.0.insert(name, (kind, position)).is_none(),
            p.error(format!("`{name}` is declared twice"))
        );
        p.bump();
        Ok(())
    }

    /// Reads a list of names if it comes next, and counts them.
    fn declare_all(&mut self, p: &mut Parser<'a>, open: &str, close: &str, kind: Variable) -> Result<u32> {
        let mut count = 0;
        if p.at(open) {
            p.parse_list(open, close, |p| self.declare(p, kind, count).map(|()| count += 1))?;
        }
        Ok(count)
    }

    fn expect_level(&self, p: &mut Parser<'a>, position: u32) -> Result<()> {
        let name = p.peek_keyword().ok_or_else(|| p.expected("the name of a level"))?;
        let Some(&(Variable::Level, declared)) = self.0.get(name) else {
            return Err(p.error(format!("`{name}` is not a declared level")));
        };
        ensure!(
            declared == position,
            p.error(format!("`{name}` is declared as level {declared}, but defined as level {position}"))
        );
        p.bump();
        Ok(())
    }

    /// Reads an expression of symbols and of variables of one other kind.
    fn parse_expr(&self, p: &mut Parser<'a>, kind: Variable) -> Result<AffineExpr> {
        p.parse_affine_expr(&mut |p| {
            let name = p.peek_keyword().ok_or_else(|| p.expected("an affine expression"))?;
            let expr = match self.0.get(name) {
                Some(&(Variable::Symbol, position)) => AffineExpr::Symbol(position),
                Some(&(found, position)) if found == kind => AffineExpr::Dim(position),
                _ => {
                    let kind = if kind == Variable::Level { "level" } else { "dimension" };
                    return Err(p.error(format!("`{name}` is not a declared {kind} or symbol")));
                }
            };
            p.bump();
            Ok(expr)
        })
    }
}

fn parse_attr_as<T: Handle<Base = Attr>>(p: &mut Parser, what: &str) -> Result<T> {
    ensure!(p.at_hash(), p.expected(what));
    let start = p.offset();
    p.parse_attr()?.cast(p.ctx).ok_or_else(|| p.error_at(start, format!("expected {what}")))
}

/// Any encoding, of which the specifier keeps what it needs.
impl ParameterDirective for hooks::SpecifierEncoding {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        let encoding = if p.at("<") {
            <SparseTensorEncodingAttr as CustomAttrSyntax>::parse(p, None)?
        } else {
            parse_attr_as(p, "a `#sparse_tensor.encoding`")?
        };
        parameters.set(p.ctx, 0, StorageSpecifierType::of(p.ctx, encoding).encoding(p.ctx));
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        p.print_attr(parameters.get::<Attr>(p.ctx, 0).expect("the parameter is required"));
    }
}
