//! The two ways to write a map with its operands: `#map(%i)[%n]` and `[%i + symbol(%n)]`.

use std::collections::{BTreeMap, HashSet};

use odsgen_ir::Checkpoint;
use smallvec::SmallVec;

use super::*;

/// Whether the parentheses must hold just the dimensions. MLIR lets `affine.min` and `affine.max` mix them up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    Checked,
    Free,
}

/// Reads a map or a set, then `(%dims)[%symbols]` into the operands of `state`. `inputs` gives the counts of
/// dimensions and symbols for an attribute of the right kind, which `what` describes.
fn parse_applied(
    p: &mut OpParser,
    state: &mut OpState,
    split: Split,
    what: &str,
    inputs: impl Fn(&Context, Attr) -> Option<[u32; 2]>,
) -> Result<Attr> {
    let (offset, attr) = (p.offset(), p.parse_attr()?);
    let taken = inputs(p.ctx, attr).ok_or_else(|| p.error_at(offset, format!("expected {what}")))?;
    let dims = p.parse_operands_in("(", ")")?;
    let symbols = if p.at("[") { p.parse_operands_in("[", "]")? } else { Vec::new() };
    for ((operands, taken), kind) in [dims, symbols].iter().zip(taken).zip(["dimension", "symbol"]) {
        if split == Split::Checked && operands.len() != taken as usize {
            return Err(
                p.error_at(offset, format!("this takes {taken} {kind}(s), but is given {}", operands.len()))
            );
        }
        p.resolve_operands_as(operands, Type::INDEX, &mut state.operands)?;
    }
    Ok(attr)
}

/// Reads `#map(%dims)[%symbols]`.
pub(super) fn parse_applied_map(p: &mut OpParser, state: &mut OpState, split: Split) -> Result<Attr> {
    parse_applied(p, state, split, "an affine map", |ctx, attr| {
        attr.as_affine_map(ctx).map(|it| [it.dims, it.symbols])
    })
}

/// Reads `#set(%dims)[%symbols]`.
pub(super) fn parse_applied_set(p: &mut OpParser, state: &mut OpState) -> Result<Attr> {
    parse_applied(p, state, Split::Checked, "an integer set", |ctx, attr| {
        attr.as_integer_set(ctx).map(|it| [it.dims, it.symbols])
    })
}

/// Writes the op's attribute `name`, then `(%dims)[%symbols]`.
pub(super) fn print_applied(p: &mut OpPrinter, op: Op, name: &str, dims: u32, operands: &[Value]) {
    let (dims, symbols) = operands.split_at(dims as usize);
    if let Some(attr) = op.attr(p.ctx, name) {
        p.print_attr(attr);
    }
    p.print_operands_in("(", dims, ")");
    if !symbols.is_empty() {
        p.print_operands_in("[", symbols, "]");
    }
}

/// A value's name and result number, as written.
type Name<'a> = (&'a str, &'a str);

/// What a name stands for in a map.
#[derive(Default)]
struct Meaning {
    /// The last list that has it, and whether it is a symbol there, which its first use decides.
    role: Option<(usize, bool)>,
    /// Its position as a dimension, and as a symbol.
    positions: [Option<u32>; 2],
}

/// A map that is being read from expressions that name values.
#[derive(Default)]
pub(super) struct InlineMap<'a> {
    results: Vec<AffineExpr>,
    /// The number of the list that is being read.
    list: usize,
    meanings: BTreeMap<Name<'a>, Meaning>,
    /// Where each dimension, and each symbol, is first named.
    inputs: [SmallVec<[(Name<'a>, Checkpoint); 3]>; 2],
}

impl<'a> InlineMap<'a> {
    /// Reads expressions between two tokens, and gives their number.
    pub fn parse_list(&mut self, p: &mut Parser<'a>, open: &str, close: &str) -> Result<usize> {
        let before = self.results.len();
        self.list += 1;
        p.parse_list(open, close, |p| self.parse_result(p))?;
        Ok(self.results.len() - before)
    }

    /// Reads one expression, as a list of its own.
    pub fn parse_single(&mut self, p: &mut Parser<'a>) -> Result<()> {
        self.list += 1;
        self.parse_result(p)
    }

    fn parse_result(&mut self, p: &mut Parser<'a>) -> Result<()> {
        let result = p.parse_affine_expr(&mut |p| self.parse_input(p))?;
        self.results.push(result);
        Ok(())
    }

    fn parse_input(&mut self, p: &mut Parser<'a>) -> Result<AffineExpr> {
        let is_symbol = p.eat("symbol");
        if is_symbol {
            p.expect("(")?;
        }
        ensure!(p.peek().starts_with('%'), p.expected("a value such as `%i` or `symbol(%n)`, or an integer"));
        let start = p.save();
        let name = (p.bump(), if p.at_hash() { p.bump() } else { "#0" });
        if is_symbol {
            p.expect(")")?;
        }
        let meaning = self.meanings.entry(name).or_default();
        let is_symbol = meaning.role.filter(|role| role.0 == self.list).map_or(is_symbol, |role| role.1);
        meaning.role = Some((self.list, is_symbol));
        let inputs = &mut self.inputs[usize::from(is_symbol)];
        let position = *meaning.positions[usize::from(is_symbol)].get_or_insert_with(|| {
            inputs.push((name, start));
            inputs.len() as u32 - 1
        });
        Ok(if is_symbol { AffineExpr::Symbol(position) } else { AffineExpr::Dim(position) })
    }

    /// Gives the map, and adds its operands to `operands`.
    pub fn finish(self, p: &mut OpParser<'a>, operands: &mut impl Extend<Value>) -> Result<Attr> {
        let [dims, symbols] = self.inputs.each_ref().map(|inputs| inputs.len() as u32);
        // An expression is read without knowing of values, so each name is read again.
        let end = p.save();
        for &(name, start) in self.inputs.iter().flatten() {
            p.restore(start);
            let operand = p.parse_operand()?;
            ensure!(!p.at_hash(), p.error(format!("expected the number of a result of `{}`", name.0)));
            operands.extend([p.resolve_operand(operand, Type::INDEX)?]);
        }
        p.restore(end);
        Ok(Attr::affine_map(p.ctx, AffineMap { dims, symbols, results: self.results }))
    }
}

/// Writes expressions of a map that has `dims` dimensions, with the names of `operands` in them.
pub(super) fn print_inline(p: &mut OpPrinter, results: &[AffineExpr], dims: u32, operands: &[Value]) {
    p.print_separated(results, |p, result| p.print_affine_expr_of(result, operands.split_at(dims as usize)));
}

/// Whether MLIR reads back what [`print_inline`] writes. Within a list it knows values by name alone, so it
/// takes a name with a result number only once, and does not see that a dimension is named again as a symbol.
pub(super) fn reads_back(ctx: &Context, results: &[AffineExpr], dims: u32, operands: &[Value]) -> bool {
    let (dims, symbols) = operands.split_at(dims as usize);
    let (mut groups, mut repeats_group) = (HashSet::new(), false);
    for result in results {
        result.for_each_input(&mut |input| {
            let value = match *input {
                AffineExpr::Symbol(position) => symbols[position as usize],
                _ => dims[input.as_dim().unwrap_or_default() as usize],
            };
            if let Some(op) = value.defining_op(ctx).filter(|op| op.results(ctx).len() > 1) {
                repeats_group |= !groups.insert(op);
            }
        });
    }
    let needs_its_symbols = || !results.iter().all(AffineExpr::is_pure_affine);
    let repeats_dim = || !HashSet::<_>::from_iter(dims).is_disjoint(&HashSet::from_iter(symbols));
    !(repeats_group || needs_its_symbols() && repeats_dim())
}

/// `%memref[%i + 1]`, before the memref's type is known.
pub(super) struct Subscripted {
    memref: UnresolvedOperand,
    indices: SmallVec<[Value; 4]>,
    map: Attr,
}

impl Subscripted {
    pub fn parse(p: &mut OpParser) -> Result<Self> {
        let (memref, mut map, mut indices) = (p.parse_operand()?, InlineMap::default(), SmallVec::new());
        map.parse_list(p, "[", "]")?;
        let map = map.finish(p, &mut indices)?;
        Ok(Self { memref, indices, map })
    }

    /// Reads the memref's type, which it gives. Adds the operands to `state`, and the map under `name`.
    pub fn parse_type(self, p: &mut OpParser, state: &mut OpState, name: &str) -> Result<Type> {
        let (offset, ty) = (p.offset(), Parser::parse_type(p)?);
        if !ty.is_memref(p.ctx) || ty.rank(p.ctx).is_none() {
            return Err(p.error_at(offset, "expected a ranked memref type"));
        }
        if state.attr(p.ctx, name).is_some() {
            return Err(p.error_at(
                self.memref.offset(),
                format!("both the subscripts and the dictionary give `{name}`"),
            ));
        }
        state.operands.push(p.resolve_operand(self.memref, ty)?);
        state.operands.extend(self.indices);
        state.set_attr(p.ctx, name, self.map);
        Ok(ty)
    }
}

/// A memref, and the map and operands that pick one of its elements.
#[derive(Clone, Copy, Debug)]
pub struct Access<'c> {
    /// The memref.
    pub memref: Value,
    /// The map, with a result for each dimension of the memref.
    pub map: &'c AffineMap,
    /// The operands of the map.
    pub indices: &'c [Value],
}

impl Access<'_> {
    pub(super) fn can_print(self, ctx: &Context) -> bool {
        reads_back(ctx, &self.map.results, self.map.dims, self.indices)
    }

    /// Writes a space, then what [`Subscripted::parse`] reads.
    pub(super) fn print(self, p: &mut OpPrinter) {
        p.write(" ");
        p.print_operand(self.memref);
        p.write("[");
        print_inline(p, &self.map.results, self.map.dims, self.indices);
        p.write("]");
    }
}
