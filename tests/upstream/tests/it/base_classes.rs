//! The constraints of odsgen's base classes give the verdicts of MLIR's.

use odsgen_ir::ods::{Arity, ConstraintChecks, Group, OpDef, Sizing, Trait, Verdict};
use odsgen_ir::prelude::*;

const SCALARS: &str = "i1 i4 i8 i32 i64 si32 ui8 index f16 bf16 f32 f64 f8E5M2 complex<f32> complex<i32>";
/// `T` stands for each scalar that can stand there.
const SHAPES: &str = "T vector<T> vector<4xT> vector<[4]xT> vector<2x4xT> tensor<T> tensor<4xT> tensor<?xT> tensor<2x4xT> \
    tensor<*xT> memref<T> memref<4xT> memref<?x?xT> memref<*xT> memref<4xT,strided<[2]>> \
    memref<4xT,affine_map<(d)->(d*d)>> tuple<T> (T)->T tensor<4xT,#sparse_tensor.encoding<>>";
const ATTRS: &str = r#"unit true 0 1 -1 3 8 1:i32 4:i32 -1:i32 2:index 1:ui32 1:i8 1.0 1.0:f32 "s" @a @a::@b i32 ()->() memref<f32>
    [] [1] [1:i32] [true] [[0]] [{}] ["s"] [i32] [affine_map<()->()>] {} array<i32> array<i32:1> array<i64:-1,2>
    array<i1:true> dense<1>:tensor<2xi32> dense<1.0>:vector<2xf32> affine_map<(d)->(d)> #arith.fastmath<fast>
    #arith.overflow<nsw> #vector.kind<add> [#vector.iterator_type<parallel>]"#;

struct Samples {
    ctx: Context,
    types: Vec<Type>,
    attrs: Vec<Attr>,
}

impl Samples {
    fn new(register: fn(&mut Context)) -> Self {
        let mut ctx = Context::new();
        register(&mut ctx);
        let texts = SHAPES
            .split_whitespace()
            .flat_map(|shape| SCALARS.split(' ').map(move |scalar| shape.replace('T', scalar)));
        let types =
            texts.filter_map(|text| Parser::parse_all(&mut ctx, &text, Parser::parse_type).ok()).collect();
        let attr = |text| Parser::parse_all(&mut ctx, text, Parser::parse_attr).unwrap();
        let attrs = ATTRS.split_whitespace().map(attr).collect();
        Self { ctx, types, attrs }
    }

    /// The verdict of each of an op's constraints on each sample, and of its predicates on random signatures.
    fn verdicts(&mut self, name: &str) -> Vec<Verdict> {
        let (def, mut verdicts) = (self.ctx.op_def(name).unwrap(), Vec::new());
        for group in def.operands.iter().chain(def.results) {
            verdicts.extend(self.types.iter().map(|&ty| group.constraint.check_type(&self.ctx, ty)));
        }
        for slot in def.attributes {
            verdicts.extend(self.attrs.iter().map(|&attr| slot.constraint.check_attr(&self.ctx, attr)));
        }
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let op = self.random_op(def, &mut rng);
            let predicates = def
                .traits
                .iter()
                .filter_map(|it| if let Trait::Predicate(it) = it { Some(it) } else { None });
            verdicts.extend(predicates.map(|it| it.check_op(&self.ctx, op)));
        }
        verdicts
    }

    /// An op with one value in each group, of a type that the group allows, often that of the group before.
    fn random_op(&mut self, def: &'static OpDef, rng: &mut fastrand::Rng) -> Op {
        let (ctx, mut previous) = (&mut self.ctx, Type::I1);
        let mut pick = |group: &'static Group| {
            let is_allowed = |ty: &Type| !group.constraint.check_type(ctx, *ty).fails();
            let candidates = std::iter::repeat_with(|| self.types[rng.usize(..self.types.len())]).take(100);
            let other = candidates.into_iter().find(is_allowed);
            previous = Some(previous).filter(|ty| rng.bool() && is_allowed(ty)).or(other).unwrap_or(previous);
            previous
        };
        let operand_types: Vec<_> = def.operands.iter().map(&mut pick).collect();
        let result_types = def.results.iter().map(pick).collect();
        let mut source = OpState::named(ctx, "builtin.unrealized_conversion_cast", Loc::UNKNOWN);
        source.result_types.extend(operand_types);
        let mut state = OpState::of(def, Loc::UNKNOWN);
        state.operands.extend_from_slice(Op::new(ctx, &source).results(ctx));
        state.result_types = result_types;
        if def.operand_sizing != Sizing::Even {
            state.set_operand_segments(ctx, &vec![1; def.operands.len()]);
        }
        let regions = def.regions.iter().filter(|group| group.arity == Arity::One);
        state.regions.extend(regions.map(|_| Region::new(ctx)));
        Op::new(ctx, &state)
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn loaded_constraints_give_the_same_verdicts() {
    let (mut compiled, mut loaded) =
        (Samples::new(upstream_opt::register), Samples::new(crate::loaded::register));
    // One op in each few keeps this quick, and still meets every dialect.
    let names: Vec<_> = compiled.ctx.op_defs().map(|def| def.name).step_by(5).collect();
    let differing: Vec<_> =
        names.into_iter().filter(|name| compiled.verdicts(name) != loaded.verdicts(name)).collect();
    assert!(differing.is_empty(), "{differing:?}");
}

#[test]
#[ignore = "needs MLIR 22"]
fn constraints_give_the_same_verdicts() {
    let (mut theirs, mut ours) = (Samples::new(upstream_opt::register), Samples::new(crate::ours::register));
    let names: Vec<_> = ours.ctx.op_defs().map(|def| def.name).collect();
    assert!(names.len() > 250 && ours.types.len() > 200);
    let differing: Vec<_> =
        names.into_iter().filter(|name| theirs.verdicts(name) != ours.verdicts(name)).collect();
    assert!(differing.is_empty(), "{differing:?}");
}
