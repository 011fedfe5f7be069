//! The traits that the verifier checks.

use std::iter;

use easy_ext::ext;

use super::interface_checks;
use super::op_verify::label;
use super::{
    BuiltinTrait, ConstraintChecks, Flags, InterfaceImpl, OpClass, OpDef, Part, Presence, Trait, part_type,
    part_values, type_traits,
};
use crate::{Context, Loc, Op, OpState, Region, Result, Type};

#[ext(Lookup)]
impl OpClass {
    fn name(self) -> &'static str {
        let (Self::Op(name) | Self::Cpp(name)) = self;
        name
    }

    /// Whether `found` is this, for a trait of `user`: C++ looks a name up in the namespaces around its user.
    fn is(self, found: &OpDef, user: &OpDef) -> bool {
        match self {
            Self::Op(name) => found.name == name,
            Self::Cpp(written) => {
                let names =
                    iter::once(found.cpp_name).chain(found.interfaces.iter().map(InterfaceImpl::name));
                let mut scopes = names.filter_map(|name| name.strip_suffix(written));
                scopes.any(|scope| {
                    scope.is_empty() || scope.ends_with("::") && user.cpp_name.starts_with(scope)
                })
            }
        }
    }

    /// An unregistered op has only its name to go by, so it may be any C++ class.
    fn admits(self, ctx: &Context, op: Op, user: &OpDef) -> bool {
        match (op.def(ctx), self) {
            (Some(found), _) => self.is(found, user),
            (None, Self::Op(name)) => op.name(ctx) == name,
            (None, Self::Cpp(_)) => self.find(ctx, user).is_none(),
        }
    }

    fn find(self, ctx: &Context, user: &OpDef) -> Option<&'static OpDef> {
        match self {
            Self::Op(name) => ctx.op_def(name),
            Self::Cpp(_) => {
                ctx.dialects().iter().flat_map(|it| it.ops).copied().find(|found| self.is(found, user))
            }
        }
    }
}

#[ext(TraitChecks)]
pub(crate) impl Trait {
    #[inline(always)]
    fn verify(&self, ctx: &Context, op: Op, def: &OpDef) -> Result<()> {
        match *self {
            Self::Builtin(it) => it.check(ctx, op, def),
            Self::HasParent(classes) => has_parent(ctx, op, def, classes),
            Self::ImplicitTerminator(class) => ends_with(ctx, op, def, class),
            Self::SameTypes(parts) => same_types(ctx, op, def, parts),
            Self::Predicate(constraint) if constraint.check_op(ctx, op).fails() => {
                Err(op.error(ctx, format!("breaks its constraint: {}", constraint.summary)))
            }
            Self::Predicate(_) | Self::Native(_, _, None) => Ok(()),
            Self::Native(_, arguments, Some(verify)) => verify(op, ctx, arguments),
        }
    }
}

#[ext(BuiltinChecks)]
impl BuiltinTrait {
    fn check(&self, ctx: &Context, op: Op, def: &OpDef) -> Result<()> {
        let (operands, results) = (op.operands(ctx), op.results(ctx));
        let check = type_traits::Check { ctx, op };
        let is_int = |ty: Type| ty == Type::INDEX || ty.is_signless_integer(ctx);
        match *self {
            Self::Elementwise => check.elementwise(),
            Self::OperandsAreFloatLike => check.like(operands, "float operands", |ty| ty.is_float(ctx)),
            Self::OperandsAreSignlessIntegerLike => check.like(operands, "signless integer operands", is_int),
            Self::ResultsAreBoolLike => check.like(results, "`i1` results", |ty| ty == Type::I1),
            Self::ResultsAreFloatLike => check.like(results, "float results", |ty| ty.is_float(ctx)),
            Self::ResultsAreSignlessIntegerLike => check.like(results, "signless integer results", is_int),
            Self::ResultsBroadcastableShape => check.broadcast(),
            Self::SameOperandsAndResultElementType => check.same_element_type(Some(results)),
            Self::SameOperandsAndResultRank => check.same_rank(),
            Self::SameOperandsAndResultShape => check.same_shape(Some(results)),
            Self::SameOperandsAndResultType => check.same_type(def),
            Self::SameOperandsElementType => check.same_element_type(None),
            Self::SameOperandsShape => check.same_shape(None),
            Self::SameTypeOperands => check.same_operand_type(),
            Self::NoRegionArguments => each_region(ctx, op, "have no arguments", |region| {
                region.entry(ctx).is_none_or(|block| block.arguments(ctx).is_empty())
            }),
            Self::SingleBlock => single_block(ctx, op, def),
            Self::Symbol => symbol(ctx, op, def),
            Self::InParallelOpInterface => interface_checks::in_parallel(ctx, op),
            Self::MemorySpaceCastOpInterface => interface_checks::memory_space_cast(ctx, op),
            Self::ShapedDimOpInterface => interface_checks::shaped_dim(ctx, op),
            Self::SubsetExtractionOpInterface => interface_checks::only_result(ctx, op).map(drop),
            Self::SubsetOpInterface => interface_checks::subset(ctx, op),
        }
    }
}

fn each_region(
    ctx: &Context,
    op: Op,
    demand: impl std::fmt::Display,
    holds: impl Fn(Region) -> bool,
) -> Result<()> {
    match op.regions(ctx).iter().position(|&region| !holds(region)) {
        Some(index) => Err(op.error(ctx, format!("needs region #{index} to {demand}"))),
        None => Ok(()),
    }
}

fn single_block(ctx: &Context, op: Op, def: &OpDef) -> Result<()> {
    each_region(ctx, op, "have at most one block", |region| region.blocks(ctx).nth(1).is_none())?;
    each_region(ctx, op, "end with a terminator, but its block is empty", |region| {
        def.flags.has(Flags::NO_TERMINATOR)
            || region.entry(ctx).is_none_or(|block| block.last_op(ctx).is_some())
    })
}

fn ends_with(ctx: &Context, op: Op, def: &OpDef, class: OpClass) -> Result<()> {
    each_region(ctx, op, format_args!("end with `{}`", class.name()), |region| {
        let last = region.entry(ctx).and_then(|block| block.last_op(ctx));
        last.is_none_or(|last| class.admits(ctx, last, def))
    })
}

fn has_parent(ctx: &Context, op: Op, def: &OpDef, classes: &[OpClass]) -> Result<()> {
    if op.parent_op(ctx).is_some_and(|parent| classes.iter().any(|class| class.admits(ctx, parent, def))) {
        return Ok(());
    }
    let names: Vec<_> = classes.iter().map(|class| format!("`{}`", class.name())).collect();
    Err(op.error(ctx, format!("must stand directly inside {}", names.join(" or "))))
}

fn symbol(ctx: &Context, op: Op, def: &OpDef) -> Result<()> {
    let is_optional = || {
        def.slot_index("sym_name").is_some_and(|at| matches!(def.attributes[at].presence, Presence::Optional))
    };
    let is_visibility = |it| matches!(it, Some("public" | "private" | "nested"));
    let is_table = |parent: &OpDef| parent.flags.has(Flags::SYMBOL_TABLE);
    let fault = match op.attr(ctx, "sym_name") {
        None if is_optional() => return Ok(()),
        name if name.and_then(|name| name.as_str(ctx)).is_none() => {
            "is a symbol, so it needs a string `sym_name`"
        }
        _ if op.attr(ctx, "sym_visibility").is_some_and(|it| !is_visibility(it.as_str(ctx))) => {
            "needs `sym_visibility` to be \"public\", \"private\" or \"nested\""
        }
        _ if !op.results(ctx).is_empty() => "is a symbol, so it cannot have results",
        _ if !op.parent_op(ctx).and_then(|parent| parent.def(ctx)).is_none_or(is_table) => {
            "is a symbol, so it must stand directly inside a symbol table"
        }
        _ => return Ok(()),
    };
    Err(op.error(ctx, fault))
}

/// A variadic group is compared as a list. An optional one that is absent agrees with any.
fn same_types(ctx: &Context, op: Op, def: &OpDef, parts: &[Part]) -> Result<()> {
    let group = |part| match part {
        Part::Operand(index) => Some(("operand", &def.operands[index], index)),
        Part::Result(index) => Some(("result", &def.results[index], index)),
        Part::Attr(_) => None,
    };
    let types = |part| {
        let of_attr = matches!(part, Part::Attr(_)).then(|| part_type(ctx, op, part));
        part_values(ctx, op, part).iter().map(|value| Some(value.ty(ctx))).chain(of_attr)
    };
    let is_absent = |part| match part {
        Part::Attr(index) => super::attr_or_default(ctx, op, index).is_none(),
        _ => {
            group(part).is_some_and(|it| it.1.arity == super::Arity::Optional) && types(part).next().is_none()
        }
    };
    let mut present = parts.iter().copied().filter(|&part| !is_absent(part));
    let Some(first) = present.next() else { return Ok(()) };
    let Some(other) = present.find(|&other| !types(first).eq(types(other))) else { return Ok(()) };
    let show = |part| {
        let name = match (part, group(part)) {
            (Part::Attr(index), _) => format!("attribute `{}`", def.attributes[index].name),
            (_, group) => group.map(|(kind, group, index)| label(kind, group, index)).unwrap_or_default(),
        };
        let types: Vec<_> = types(part).flatten().map(|ty| ty.display(ctx).to_string()).collect();
        format!("{name} ({})", types.join(", "))
    };
    Err(op.error(ctx, format!("needs the same type for {} and {}", show(first), show(other))))
}

/// The op that ends the blocks of an op when its syntax leaves that out.
fn implicit_terminator(def: &OpDef) -> Option<OpClass> {
    def.traits
        .iter()
        .find_map(|it| if let Trait::ImplicitTerminator(class) = it { Some(*class) } else { None })
}

/// What a hand-written syntax needs for `SingleBlockImplicitTerminator`.
#[ext(ImplicitTerminator)]
pub impl OpDef {
    /// If the op has an implicit terminator, gives the region a block and the block a terminator, where
    /// they lack one.
    fn ensure_terminator(&self, ctx: &mut Context, region: Region, loc: Loc) {
        let Some(terminator) = implicit_terminator(self).and_then(|class| class.find(ctx, self)) else {
            return;
        };
        let block = region.ensure_entry(ctx);
        if !block.last_op(ctx).is_some_and(|last| last.has_flag(ctx, Flags::TERMINATOR)) {
            let mut state = OpState::of(terminator, loc);
            for _ in terminator.regions.iter().filter(|group| group.arity == super::Arity::One) {
                let empty = Region::new(ctx);
                empty.ensure_entry(ctx);
                state.regions.push(empty);
            }
            crate::Builder::at_end(ctx, block).insert(state);
        }
    }

    /// Whether printing must show the region's terminator: whether it says more than the implicit one.
    fn prints_terminator(&self, ctx: &Context, region: Region) -> bool {
        let last = region.entry(ctx).and_then(|block| block.last_op(ctx));
        implicit_terminator(self).is_none()
            || last.is_some_and(|last| {
                let has_attrs = !last.attrs(ctx).is_empty() || last.slots(ctx).iter().any(Option::is_some);
                last.def(ctx).is_none()
                    || has_attrs
                    || !last.operands(ctx).is_empty()
                    || !last.results(ctx).is_empty()
            })
    }
}

impl Op {
    /// Whether the op has a native trait of its dialect's own, by the C++ name without its namespace.
    pub fn has_native_trait(self, ctx: &Context, name: &str) -> bool {
        self.def(ctx)
            .is_some_and(|def| def.traits.iter().any(|it| matches!(it, Trait::Native(it, ..) if *it == name)))
    }
}
