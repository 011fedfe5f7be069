//! Which values may be the dimensions and the symbols of a map.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use odsgen_ir::{DYNAMIC, ods};

use super::*;
use crate::fixed_values::keeps_fixed;

/// The region in which symbols keep their values: that of the nearest op with the trait `AffineScope`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Scope {
    region: Option<Region>,
    unregistered: Unregistered,
}

/// What is assumed of ops without a definition. Verifiers trust them, as `gpu.func` is a scope and `gpu.thread_id`
/// is pure, but nothing is built on that trust.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Unregistered {
    Doubted,
    Trusted,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Dim,
    Symbol,
}

/// Whether a value can play a role: not at all, or if some others can play theirs.
type Needs<'c> = Option<(&'c [Value], Role)>;

/// Whether a value can play a role in a scope, where that is known.
type Verdicts = HashMap<(Scope, Value, Role), bool>;

/// Up to this length, following a chain again is cheaper than taking the lock on the [`Verdicts`].
const SHORT_CHAIN: usize = 16;

const ALWAYS: Needs = Some((&[], Role::Symbol));

impl Unregistered {
    fn trusts(self, ctx: &Context, op: Op) -> bool {
        self == Self::Trusted && op.def(ctx).is_none()
    }

    fn is_scope(self, ctx: &Context, region: Region) -> bool {
        region.parent_op(ctx).is_some_and(|op| op.has_flag(ctx, Flags::AFFINE_SCOPE) || self.trusts(ctx, op))
    }

    fn scope_of(self, ctx: &Context, block: Option<Block>) -> Scope {
        let innermost = block.and_then(|block| block.parent_region(ctx));
        let mut regions = std::iter::successors(innermost, |region| region.parent_region(ctx));
        Scope { region: regions.find(|&it| self.is_scope(ctx, it)), unregistered: self }
    }
}

impl Scope {
    /// The scope of the ops in a block, if there is a block.
    pub fn of(ctx: &Context, block: Option<Block>) -> Self {
        Unregistered::Doubted.scope_of(ctx, block)
    }

    /// The scope in which an op is verified.
    pub(super) fn trusting(ctx: &Context, op: Op) -> Self {
        Unregistered::Trusted.scope_of(ctx, op.parent_block(ctx))
    }

    /// The scope that an op is in.
    pub fn around(ctx: &Context, op: Op) -> Self {
        Self::of(ctx, op.parent_block(ctx))
    }

    /// Whether a value is an `index` that is fixed throughout the scope: one defined at its top level, a constant,
    /// a fixed size, or the result of a pure op on such values.
    pub fn is_valid_symbol(self, ctx: &Context, value: Value) -> bool {
        self.can_play(ctx, value, Role::Symbol)
    }

    /// Whether a value is a symbol, the counter of an affine loop, or an affine function of those.
    pub fn is_valid_dim(self, ctx: &Context, value: Value) -> bool {
        self.can_play(ctx, value, Role::Dim)
    }

    /// Whether a value can be a dimension, but not a symbol.
    pub(super) fn is_only_dim(self, ctx: &Context, value: Value) -> bool {
        let trusting = Self { unregistered: Unregistered::Trusted, ..self };
        !self.is_valid_symbol(ctx, value) && trusting.is_valid_dim(ctx, value)
    }

    /// Chains of ops may be long, may share links, and in a graph region may be circular.
    fn can_play(self, ctx: &Context, value: Value, role: Role) -> bool {
        // Most values depend on no other, and need no tables.
        if self.needs(ctx, value, role).is_some_and(|(inputs, _)| inputs.is_empty()) {
            return true;
        }
        // Each goal is kept with the one that needs it.
        let (mut pending, mut seen) = (Vec::new(), HashMap::new());
        let mut next = Some((value, role));
        while let Some(goal @ (value, role)) = next {
            let look_up = |verdicts: &mut Verdicts| verdicts.get(&(self, value, role)).copied();
            let known = (seen.len() > SHORT_CHAIN).then(|| ctx.verifier_notes(look_up)).flatten().flatten();
            let needs = known.map_or_else(|| self.needs(ctx, value, role), |holds| ALWAYS.filter(|_| holds));
            let Some((inputs, role)) = needs else { break };
            for &input in inputs {
                let is_open = self.needs(ctx, input, role).is_none_or(|it| !it.0.is_empty());
                if is_open && let Entry::Vacant(entry) = seen.entry((input, role)) {
                    entry.insert(goal);
                    pending.push((input, role));
                }
            }
            next = pending.pop();
        }
        let holds = next.is_none();
        if seen.len() > SHORT_CHAIN {
            let settled: Vec<_> = match next {
                None => seen.into_keys().collect(),
                failed => std::iter::successors(failed, |goal| seen.remove(goal)).collect(),
            };
            let settled = settled.into_iter().map(|(value, role)| ((self, value, role), holds));
            ctx.verifier_notes(|verdicts: &mut Verdicts| verdicts.extend(settled));
        }
        holds
    }

    fn needs(self, ctx: &Context, value: Value, role: Role) -> Needs<'_> {
        if value.ty(ctx) != Type::INDEX {
            return None;
        }
        let home = value.parent_region(ctx);
        if home.zip(self.region).is_some_and(|(home, scope)| home == scope || home.is_ancestor_of(ctx, scope))
        {
            return ALWAYS;
        }
        let Some(op) = value.defining_op(ctx) else {
            let owner = home?.parent_op(ctx)?;
            let is_counter = owner.is::<AffineParallelOp>(ctx)
                || owner.is::<AffineForOp>(ctx) && home?.arguments(ctx).first() == Some(&value);
            return ALWAYS.filter(|_| is_counter && role == Role::Dim);
        };
        if op.is::<AffineApplyOp>(ctx)
            || op.is::<AffineDelinearizeIndexOp>(ctx)
            || op.is::<AffineLinearizeIndexOp>(ctx)
        {
            Some((op.operands(ctx), role))
        } else if let ("memref.dim" | "tensor.dim", &[shaped, axis]) = (op.name(ctx), op.operands(ctx)) {
            let is_top_level = self.unregistered.is_scope(ctx, shaped.parent_region(ctx)?);
            if is_top_level { ALWAYS } else { size_needs(ctx, shaped, axis) }
        } else {
            (keeps_fixed(ctx, op) || self.unregistered.trusts(ctx, op))
                .then(|| (op.operands(ctx), Role::Symbol))
        }
    }
}

/// The size of a buffer that is made inside the scope is a symbol if the size that it was given is.
/// The memref dialect need not be compiled in, so its ops are known by name.
fn size_needs(ctx: &Context, buffer: Value, axis: Value) -> Needs<'_> {
    let mut maker = buffer.defining_op(ctx)?;
    let mut casts = HashSet::new();
    while maker.name(ctx) == "memref.cast" && casts.insert(maker) {
        maker = maker
            .operands(ctx)
            .first()
            .filter(|source| source.ty(ctx).rank(ctx).is_some())?
            .defining_op(ctx)?;
    }
    let sizes = match maker.name(ctx) {
        "memref.alloc" => "dynamicSizes",
        "memref.view" | "memref.subview" => "sizes",
        _ => return None,
    };
    let shape = maker.results(ctx).first()?.ty(ctx).shape(ctx)?;
    let axis = usize::try_from(axis.constant_i64(ctx)?).ok()?;
    if *shape.get(axis)? != DYNAMIC {
        return ALWAYS;
    }
    let position = shape[..axis].iter().filter(|&&size| size == DYNAMIC).count();
    let group = maker.def(ctx)?.operands.iter().position(|group| group.name == sizes)?;
    Some((ods::operands(ctx, maker, group).get(position..=position)?, Role::Symbol))
}

/// Fails unless `operands` are as many as the inputs of the map or set that is described by `what`.
pub(super) fn check_count(
    op: Op,
    ctx: &Context,
    operands: &[Value],
    inputs: usize,
    what: &str,
) -> Result<()> {
    if operands.len() == inputs {
        return Ok(());
    }
    Err(op.error(ctx, format!("gives {} operand(s) to {what}, which takes {inputs}", operands.len())))
}

/// Fails unless the first `dims` of `operands` are valid dimensions, and the others valid symbols.
pub(super) fn check_roles(op: Op, ctx: &Context, operands: &[Value], dims: usize) -> Result<()> {
    if operands.is_empty() {
        return Ok(());
    }
    let scope = Scope::trusting(ctx, op);
    for (position, &operand) in operands.iter().enumerate() {
        let (role, name, rule) = if position < dims {
            (
                Role::Dim,
                "dimension",
                "a symbol, the counter of an affine loop, or an affine function of those",
            )
        } else {
            (
                Role::Symbol,
                "symbol",
                "an `index` that is constant, or is fixed at the top level of the function",
            )
        };
        if !scope.can_play(ctx, operand, role) {
            let error = op.error(ctx, format!("cannot use this value as a {name}, which must be {rule}"));
            return Err(error.note_at(ctx, operand.loc(ctx), "the value is defined here"));
        }
    }
    Ok(())
}

/// Both checks, for the operands of a map.
pub(super) fn check_operands(
    op: Op,
    ctx: &Context,
    map: &AffineMap,
    operands: &[Value],
    what: &str,
) -> Result<()> {
    check_count(op, ctx, operands, map.input_count(), what)?;
    check_roles(op, ctx, operands, map.dims as usize)
}

/// What is a symbol by standing at the top of a function is none once that function's body is deeper in another.
impl Inliner for hooks::Dialect {
    fn can_inline_op(op: Op, ctx: &Context, call: Op) -> bool {
        let is_scope = |op: &Op| op.has_flag(ctx, Flags::AFFINE_SCOPE);
        if call.parent_op(ctx).as_ref().is_some_and(is_scope) || op.is::<AffineYieldOp>(ctx) {
            return true;
        }
        let arguments = call.cast::<DynCallLike>(ctx).map_or(&[][..], |call| call.arg_operands(ctx));
        let keeps_role = |&value: &Value| match value.def(ctx) {
            // An op of this dialect is asked in its turn.
            ValueDef::Result(source, _) => {
                value.constant(ctx).is_some()
                    || source.is::<AffineApplyOp>(ctx)
                    || source.is::<AffineDelinearizeIndexOp>(ctx)
                    || source.is::<AffineLinearizeIndexOp>(ctx)
            }
            ValueDef::Argument(block, index) => match block.parent_op(ctx) {
                Some(owner) if owner.is::<DynCallable>(ctx) => {
                    let passed = arguments.get(index).filter(|_| block.is_entry(ctx));
                    passed.is_some_and(|&passed| Scope::around(ctx, call).is_valid_symbol(ctx, passed))
                }
                owner => owner.is_some_and(|it| {
                    it.is::<AffineParallelOp>(ctx) || it.is::<AffineForOp>(ctx) && index == 0
                }),
            },
        };
        op.operands(ctx).iter().filter(|value| value.ty(ctx) == Type::INDEX).all(keeps_role)
    }
}
