//! The composed form of a map with its operands: no operand is a constant, the result of an `affine.apply`,
//! repeated or unused, and like terms are gathered.

use std::collections::HashMap;

use odsgen_ir::AffineOp;

use super::*;

/// Composing can double an expression at each step, so a map stops growing at this many uses of inputs.
const MAX_INPUT_USES: usize = 128;
/// Nor does it nest deeper than the parser reads.
const MAX_DEPTH: u32 = 128;
/// Ordering terms and numbering inputs affect each other, and settle within a few rounds.
const MAX_ROUNDS: usize = 8;

/// A map and its operands.
#[derive(PartialEq)]
pub(super) struct Applied {
    pub map: AffineMap,
    pub operands: Vec<Value>,
}

/// Gathers expressions over values. Until [`Self::finish`], each value is a dimension.
pub(super) struct Composer<'c> {
    ctx: &'c Context,
    scope: Scope,
    values: Vec<Value>,
    positions: HashMap<Value, usize>,
    is_symbol: Vec<bool>,
}

impl<'c> Composer<'c> {
    pub fn new(ctx: &'c Context, scope: Scope) -> Self {
        Self { ctx, scope, values: Vec::new(), positions: HashMap::new(), is_symbol: Vec::new() }
    }

    /// What stands for a value as it is, or for its constant. `as_symbol` is granted where that is valid.
    pub fn input(&mut self, value: Value, as_symbol: bool) -> AffineExpr {
        if let Some(constant) = value.constant_i64(self.ctx) {
            return constant.into();
        }
        let position = *self.positions.entry(value).or_insert(self.values.len());
        if position == self.values.len() {
            self.values.push(value);
            self.is_symbol.push(false);
        }
        self.is_symbol[position] |= as_symbol && !self.scope.is_only_dim(self.ctx, value);
        AffineExpr::Dim(position as u32)
    }

    /// Like [`Self::input`], but the result of an `affine.apply` stands for that op's expression.
    fn expanded(&mut self, value: Value, as_symbol: bool) -> AffineExpr {
        let ctx = self.ctx;
        let producer = value.defined_by::<AffineApplyOp>(ctx).map(|op| (op.map(ctx), op.map_operands(ctx)));
        match producer {
            // In a graph region, ops may feed each other in a circle.
            Some((map, operands))
                if map.results.len() == 1 && operands.iter().all(|&it| precedes(ctx, it, value)) =>
            {
                self.results(map, operands, |this, input, is_symbol| {
                    this.input(input, is_symbol || as_symbol)
                })
                .remove(0)
            }
            _ => self.input(value, as_symbol),
        }
    }

    /// The results of a map, with what `read` makes of each operand and of whether it is a symbol.
    pub fn results(
        &mut self,
        map: &AffineMap,
        operands: &[Value],
        read: impl Fn(&mut Self, Value, bool) -> AffineExpr,
    ) -> Vec<AffineExpr> {
        let dims = operands.len().min(map.dims as usize);
        let inputs: Vec<_> =
            operands.iter().enumerate().map(|(at, &value)| read(self, value, at >= dims)).collect();
        map.results.iter().map(|result| result.substitute(&inputs[..dims], &inputs[dims..])).collect()
    }

    /// The map of these results, unless they cannot be made affine by taking some values as symbols.
    pub fn finish(mut self, results: Vec<AffineExpr>) -> Option<Applied> {
        results.iter().try_for_each(|result| self.make_affine(result))?;
        let inputs: Vec<_> = (0..)
            .zip(&self.is_symbol)
            .map(|(at, &is_symbol)| if is_symbol { AffineExpr::Symbol(at) } else { AffineExpr::Dim(at) })
            .collect();
        let count = inputs.len() as u32;
        let map = AffineMap::new(count, count, results.iter().map(|result| result.substitute(&inputs, &[])));
        let mut applied = Applied { map, operands: self.values.repeat(2) };
        for _ in 0..MAX_ROUNDS {
            let tidier = applied.tidied();
            if tidier == applied {
                break;
            }
            applied = tidier;
        }
        Some(applied)
    }

    /// Divisors, and one side of each product, may hold only symbols.
    fn make_affine(&mut self, expr: &AffineExpr) -> Option<()> {
        let AffineExpr::Binary(binary) = expr else { return Some(()) };
        self.make_affine(&binary.lhs)?;
        self.make_affine(&binary.rhs)?;
        match binary.op {
            AffineOp::Add => Some(()),
            AffineOp::Mul if binary.rhs.is_symbolic() || self.dims_in(&binary.lhs).is_empty() => Some(()),
            AffineOp::Mul => self.make_symbolic(&binary.rhs).or_else(|| self.make_symbolic(&binary.lhs)),
            _ if binary.rhs.as_constant().is_some_and(|divisor| divisor <= 0) => None,
            _ => self.make_symbolic(&binary.rhs),
        }
    }

    fn make_symbolic(&mut self, expr: &AffineExpr) -> Option<()> {
        let dims = self.dims_in(expr);
        let is_fixed = !dims.iter().any(|&at| self.scope.is_only_dim(self.ctx, self.values[at]));
        is_fixed.then(|| dims.into_iter().for_each(|at| self.is_symbol[at] = true))
    }

    fn dims_in(&self, expr: &AffineExpr) -> Vec<usize> {
        let mut dims = Vec::new();
        expr.for_each_input(&mut |input| dims.extend(input.as_dim().map(|at| at as usize)));
        dims.retain(|&at| !self.is_symbol[at]);
        dims
    }
}

/// Whether `input` is defined before `result`, as far as one block shows.
fn precedes(ctx: &Context, input: Value, result: Value) -> bool {
    let ops = input.defining_op(ctx).zip(result.defining_op(ctx));
    let is_graph = |op: Op| {
        op.parent_op(ctx).is_some_and(|it| it.def(ctx).is_none() || it.has_flag(ctx, Flags::GRAPH_REGIONS))
    };
    ops.is_none_or(|(first, second)| {
        !is_graph(second)
            || first.parent_block(ctx) != second.parent_block(ctx)
            || first.is_before(ctx, second)
    })
}

impl Applied {
    pub fn new(map: &AffineMap, operands: &[Value]) -> Self {
        Self { map: map.clone(), operands: operands.to_vec() }
    }

    /// Makes it the attribute `map` of an op, and its operands the last `count`.
    pub fn store_in(self, ctx: &mut Context, op: Op, count: usize) {
        let end = op.operands(ctx).len();
        op.splice_operands(ctx, end - count..end, &self.operands);
        op.set_attr(ctx, "map", Attr::affine_map(ctx, self.map));
    }

    /// Gathers like terms, then numbers the inputs that are left as reading them from text would.
    fn tidied(&self) -> Applied {
        let results: Vec<_> = self.map.results.iter().map(AffineExpr::flattened).collect();
        let mut renamed = vec![None; self.operands.len()];
        let (mut dims, mut symbols) = (Vec::new(), Vec::new());
        let mut rename = |input: &AffineExpr| {
            let at = self.map.input_position(input);
            let (kept, name): (_, fn(u32) -> AffineExpr) = if input.is_symbolic() {
                (&mut symbols, AffineExpr::Symbol)
            } else {
                (&mut dims, AffineExpr::Dim)
            };
            renamed[at].get_or_insert_with(|| {
                kept.push(self.operands[at]);
                name(kept.len() as u32 - 1)
            });
        };
        results.iter().for_each(|result| result.for_each_input(&mut rename));
        let renamed: Vec<_> = renamed.into_iter().map(|input| input.unwrap_or(0.into())).collect();
        let (old_dims, old_symbols) = renamed.split_at(self.map.dims as usize);
        let results = results.iter().map(|result| result.substitute(old_dims, old_symbols));
        let map = AffineMap::new(dims.len() as u32, symbols.len() as u32, results);
        Applied { map, operands: [dims, symbols].concat() }
    }

    /// Whether the parser can read the map back: the least integer has no text.
    fn is_readable(&self) -> bool {
        self.map
            .results
            .iter()
            .all(|result| result.depth() <= MAX_DEPTH && !result.contains(&i64::MIN.into()))
    }
}

/// The uses of inputs in a map, where `weight` says what a use of the input at a position counts as.
fn count_uses(map: &AffineMap, weight: impl Fn(usize) -> usize) -> usize {
    let mut uses = 0;
    let mut count = |input: &AffineExpr| uses += weight(map.input_position(input));
    map.results.iter().for_each(|result| result.for_each_input(&mut count));
    uses
}

/// One step toward the composed form, for an op whose attribute `map` is applied to its last operands.
pub(super) fn recompose(op: Op, ctx: &Context, map: &AffineMap, operands: &[Value]) -> Option<Folded> {
    let (composed, count) = (composed(ctx, op, map, operands)?, operands.len());
    Some(Folded::update(move |ctx| composed.store_in(ctx, op, count)))
}

/// One step toward the composed form of a map that `op` applies, unless it has that form.
pub(super) fn composed(ctx: &Context, op: Op, map: &AffineMap, operands: &[Value]) -> Option<Applied> {
    if operands.len() != map.input_count() {
        return None;
    }
    let scope = Scope::around(ctx, op);
    let attempt = |read: fn(&mut Composer, Value, bool) -> AffineExpr| {
        let mut composer = Composer::new(ctx, scope);
        let results = composer.results(map, operands, read);
        composer.finish(results).filter(Applied::is_readable)
    };
    let size =
        |value: &Value| value.defined_by::<AffineApplyOp>(ctx).map_or(1, |it| count_uses(it.map(ctx), |_| 1));
    let sizes: Vec<_> = operands.iter().map(size).collect();
    let is_small = count_uses(map, |at| sizes[at]) <= MAX_INPUT_USES;
    let composed = is_small
        .then(|| attempt(|it, value, as_symbol| it.expanded(value, as_symbol)))
        .flatten()
        .or_else(|| attempt(|it, value, as_symbol| it.input(value, as_symbol)))?;
    (composed.map != *map || composed.operands != operands).then_some(composed)
}
