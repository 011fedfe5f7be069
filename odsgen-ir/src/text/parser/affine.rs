//! Affine expressions, maps and sets.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::text::lexer::TokenKind;
use crate::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet, Result};

/// The most operators on any path through an expression, which bounds every recursion over it.
const MAX_OPERATORS_DEEP: u32 = 1000;

/// Reads a name in an affine expression, such as `d0`, `%i` or `symbol(%n)`, and gives what it stands for.
pub type AffineNames<'n, 'a> = dyn FnMut(&mut Parser<'a>) -> Result<AffineExpr> + 'n;

/// The dimensions and symbols that a map or a set declares.
#[derive(Default)]
struct Inputs<'a> {
    names: FxHashMap<&'a str, AffineExpr>,
    dims: u32,
    symbols: u32,
}

impl<'a> Inputs<'a> {
    fn parse(p: &mut Parser<'a>) -> Result<Inputs<'a>> {
        let mut inputs = Inputs::default();
        inputs.dims = inputs.declare(p, "(", ")", AffineExpr::Dim)?;
        if p.at("[") {
            inputs.symbols = inputs.declare(p, "[", "]", AffineExpr::Symbol)?;
        }
        Ok(inputs)
    }

    fn declare(
        &mut self,
        p: &mut Parser<'a>,
        open: &str,
        close: &str,
        input: fn(u32) -> AffineExpr,
    ) -> Result<u32> {
        let mut count = 0;
        p.parse_list(open, close, |p| {
            let name = p.peek_keyword().ok_or_else(|| p.expected("a name"))?;
            if self.names.insert(name, input(count)).is_some() {
                return Err(p.error(format!("`{name}` is declared twice")));
            }
            p.bump();
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    fn parse_expr(&self, p: &mut Parser<'a>) -> Result<AffineExpr> {
        p.parse_affine_expr(&mut |p| {
            let name = p.peek_keyword().ok_or_else(|| p.expected("an affine expression"))?;
            let input = self
                .names
                .get(name)
                .ok_or_else(|| p.error(format!("`{name}` is not a dimension or a symbol")))?;
            p.bump();
            Ok(input.clone())
        })
    }
}

impl<'a> Parser<'a> {
    /// Reads `(d0)[s0] -> (d0 + s0)`.
    pub fn parse_affine_map(&mut self) -> Result<AffineMap> {
        let inputs = Inputs::parse(self)?;
        self.expect("->")?;
        let results = self.collect_list("(", ")", |p| inputs.parse_expr(p))?;
        Ok(AffineMap { dims: inputs.dims, symbols: inputs.symbols, results })
    }

    /// Reads `(d0)[s0] : (d0 >= s0)`.
    pub fn parse_integer_set(&mut self) -> Result<IntegerSet> {
        let inputs = Inputs::parse(self)?;
        self.expect(":")?;
        let mut constraints: Vec<_> = self.collect_list("(", ")", |p| {
            let lhs = inputs.parse_expr(p)?;
            let (offset, relation) = (p.offset(), p.bump());
            if !matches!(relation, ">" | "<" | "=") || !p.eat("=") {
                return Err(p.error_at(offset, "expected `>=`, `<=` or `==`"));
            }
            let rhs = inputs.parse_expr(p)?;
            let expr = if relation == "<" { rhs - lhs } else { lhs - rhs };
            Ok(AffineConstraint { expr, is_equality: relation == "=" })
        })?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint { expr: 0.into(), is_equality: true });
        }
        Ok(IntegerSet { dims: inputs.dims, symbols: inputs.symbols, constraints })
    }

    /// Reads an affine expression, calling `name` at each operand that is not a number, a negation or in parentheses.
    pub fn parse_affine_expr(&mut self, name: &mut AffineNames<'_, 'a>) -> Result<AffineExpr> {
        let mut sum = self.parse_affine_term(name)?;
        while self.at("+") || self.at("-") {
            let (offset, negate) = (self.offset(), self.bump() == "-");
            let term = self.parse_affine_term(name)?;
            sum = self.combine(offset, AffineOp::Add, sum, if negate { -term } else { term })?;
        }
        Ok(sum)
    }

    fn parse_affine_term(&mut self, name: &mut AffineNames<'_, 'a>) -> Result<AffineExpr> {
        let mut term = self.parse_affine_operand(name)?;
        loop {
            let op = match self.peek() {
                "*" => AffineOp::Mul,
                "mod" => AffineOp::Mod,
                "floordiv" => AffineOp::FloorDiv,
                "ceildiv" => AffineOp::CeilDiv,
                _ => return Ok(term),
            };
            let (offset, spelling) = (self.offset(), self.bump());
            let operand = self.parse_affine_operand(name)?;
            if !(operand.is_symbolic() || op == AffineOp::Mul && term.is_symbolic()) {
                let side = if op == AffineOp::Mul { "one side" } else { "the right side" };
                let message =
                    format!("this is not affine: {side} of `{spelling}` must be free of dimensions");
                return Err(self.error_at(offset, message));
            }
            term = self.combine(offset, op, term, operand)?;
        }
    }

    fn combine(&self, offset: usize, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr> {
        if lhs.depth().max(rhs.depth()) >= MAX_OPERATORS_DEEP {
            let message =
                format!("this expression chains more than the limit of {MAX_OPERATORS_DEEP} operators");
            return Err(self.error_at(offset, message));
        }
        Ok(AffineExpr::binary(op, lhs, rhs))
    }

    fn parse_affine_operand(&mut self, name: &mut AffineNames<'_, 'a>) -> Result<AffineExpr> {
        if self.token.kind == TokenKind::Integer {
            self.parse_int().map(AffineExpr::Constant)
        } else if self.eat("-") {
            self.nested(|p| p.parse_affine_operand(name)).map(|operand| -operand)
        } else if self.eat("(") {
            let inside = self.nested(|p| p.parse_affine_expr(name))?;
            self.expect(")").map(|()| inside)
        } else {
            name(self)
        }
    }
}
