//! The interfaces of ops that have no Rust type, as those of a loaded dialect: they answer from their descriptors.

use odsgen_schema::{Answer, InterfaceMethod as Method, Part};

use crate::interfaces::*;
use crate::ods::dispatch::{Declares, ListsInterface};
use crate::ods::{self, Concrete, Handle, InterfaceImpl, access};
use crate::{Attr, Context, Op, Region, Type, Value};

/// What each method gives when its answer is [`Answer::Usual`]. Generated impls call these too.
#[doc(hidden)]
pub mod usual {
    use crate::{Context, Op, Value};

    pub use crate::comprehension::{loop_kinds, operand_maps};
    pub use crate::interfaces::function::{argument_types, callable_region, return_types};
    pub use crate::interfaces::structured::{memory_effects, speculatability};

    pub fn is_declaration(op: Op, ctx: &Context) -> bool {
        callable_region(op, ctx).is_none()
    }

    pub fn forwarded_operands(op: Op, ctx: &Context) -> &[Value] {
        op.operands(ctx)
    }
}

impl InterfaceImpl {
    /// The runtime's interface with this C++ name, whose methods give these answers or else their defaults.
    #[doc(hidden)]
    pub fn answered(name: &'static str, answers: &'static [(Method, Answer)]) -> Self {
        const ANSWERABLE: &[InterfaceImpl] = &[
            InterfaceImpl::of::<DynCallable, Answering>(),
            InterfaceImpl::of::<DynDestinationStyle, Answering>(),
            InterfaceImpl::of::<DynFunctionLike, Answering>(),
            InterfaceImpl::of::<DynLoopLike, Answering>(),
            InterfaceImpl::of::<DynMemoryEffects, Answering>(),
            InterfaceImpl::of::<DynParallelCombining, Answering>(),
            InterfaceImpl::of::<DynRegionTerminator, Answering>(),
            InterfaceImpl::of::<DynSpeculatable, Answering>(),
            InterfaceImpl::of::<DynStructured, Answering>(),
            InterfaceImpl::of::<DynViewLike, Answering>(),
            InterfaceImpl::of::<DynWeightedBranch, Answering>(),
            InterfaceImpl::of::<DynWeightedRegionBranch, Answering>(),
        ];
        let found = ANSWERABLE.iter().find(|it| it.name() == name);
        found.map_or(Self::named(name), |it| it.with_answers(answers))
    }
}

#[derive(Clone, Copy)]
struct Answering {
    base: Op,
}

impl Handle for Answering {
    type Base = Op;

    fn cast_from(_: &Context, base: Op) -> Option<Self> {
        Some(Self { base })
    }

    fn base(self) -> Op {
        self.base
    }
}

impl Concrete for Answering {
    fn wrap(base: Op) -> Self {
        Self { base }
    }
}

impl<I, Name> ListsInterface<I, Name> for Answering {}

impl Answering {
    fn answer(self, ctx: &Context, method: Method) -> Option<Answer> {
        let mut answers = self.base.interfaces(ctx).iter().flat_map(InterfaceImpl::answers);
        answers.find(|(own, _)| *own == method).map(|&(_, answer)| answer)
    }

    fn values(self, ctx: &Context, method: Method) -> Option<&[Value]> {
        let Answer::Part(part) = self.answer(ctx, method)? else { return None };
        Some(ods::part_values(ctx, self.base, part))
    }
}

impl Callable for Answering {
    fn callable_region(self, ctx: &Context) -> Option<Region> {
        usual::callable_region(self.base, ctx)
    }

    fn argument_types(self, ctx: &Context) -> &[Type] {
        usual::argument_types(self.base, ctx)
    }

    fn return_types(self, ctx: &Context) -> &[Type] {
        usual::return_types(self.base, ctx)
    }
}

impl FunctionLike for Answering {
    fn is_declaration(self, ctx: &Context) -> bool {
        match self.answer(ctx, Method::IsDeclaration) {
            Some(Answer::Part(Part::Attr(slot))) => access::value(ctx, self.base, slot),
            Some(_) => usual::is_declaration(self.base, ctx),
            None => false,
        }
    }
}

impl RegionTerminator for Answering {
    fn forwarded_operands(self, ctx: &Context, _: Option<Region>) -> &[Value] {
        usual::forwarded_operands(self.base, ctx)
    }
}

impl LoopLike for Answering {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        let Some(Answer::Regions(index)) = self.answer(ctx, Method::LoopRegions) else { return &[] };
        access::regions(ctx, self.base, index)
    }

    fn inits(self, ctx: &Context) -> &[Value] {
        self.values(ctx, Method::Inits).unwrap_or_default()
    }

    fn region_iter_args(self, ctx: &Context) -> &[Value] {
        self.values(ctx, Method::RegionIterArgs).unwrap_or_default()
    }

    fn yielded_values(self, ctx: &Context) -> &[Value] {
        self.values(ctx, Method::YieldedValues).unwrap_or_default()
    }
}

impl DestinationStyle for Answering {
    fn dps_inits(self, ctx: &Context) -> &[Value] {
        self.values(ctx, Method::DpsInits).unwrap_or_default()
    }
}

impl ParallelCombining for Answering {
    fn updated_destinations(self, ctx: &Context) -> &[Value] {
        self.values(ctx, Method::UpdatedDestinations).unwrap_or_default()
    }
}

impl ViewLike for Answering {
    fn view_source(self, ctx: &Context) -> Value {
        self.values(ctx, Method::ViewSource).unwrap_or_default()[0]
    }

    fn view_dest(self, ctx: &Context) -> Value {
        self.values(ctx, Method::ViewDest).unwrap_or(self.base.results(ctx))[0]
    }
}

impl MemoryEffects for Answering {
    fn memory_effects(self, ctx: &Context, effect: &mut dyn FnMut(Effect)) {
        usual::memory_effects(self.base, ctx, effect);
    }
}

impl Speculatable for Answering {
    fn speculatability(self, ctx: &Context) -> Speculatability {
        usual::speculatability(self.base, ctx)
    }
}

impl Structured for Answering {
    fn operand_maps(self, ctx: &Context) -> &[Attr] {
        usual::operand_maps(self.base, ctx)
    }

    fn loop_kinds(self, ctx: &Context) -> LoopKinds {
        usual::loop_kinds(self.base, ctx)
    }
}

impl WeightedBranch for Answering {}

impl WeightedRegionBranch for Answering {}
