//! Random functions, made by the generated builders and changed by the generated setters, stay valid and survive
//! printing and parsing.

use fastrand::Rng;
use odsgen_dialects::arith::{CmpIPredicate, FastMathFlags, IntegerOverflowFlags};
use odsgen_dialects::gml_st::LoopOp;
use odsgen_dialects::sparse_tensor::SparseTensorSortKind;
use odsgen_dialects::{arith, cf, gml_st, math, memref, scf, sparse_tensor, tensor};
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

use crate::{context, in_function, parse};

const ARGUMENTS: &str =
    "%0: index, %1: f32, %2: i1, %3: tensor<?xf32>, %4: memref<?xf32>, %5: memref<?xindex>";
const MAX_DEPTH: usize = 3;

#[test]
fn built_and_edited_ops_verify_and_round_trip() {
    for seed in 0..60 {
        let ctx = &mut context();
        let module = parse(ctx, &in_function(ARGUMENTS, ""));
        let end = module.walk(ctx).last().unwrap();
        let types: Vec<_> = end.parent_block(ctx).unwrap().argument_types(ctx).collect();
        let mut maker = Maker {
            rng: Rng::with_seed(seed),
            tensor: types[3],
            floats: types[4],
            indices: types[5],
            depth: 0,
        };
        let b = &mut Builder::before(ctx, end);
        (0..12).for_each(|_| maker.build(b));
        check(b, module, seed);
        for _ in 0..3 {
            for op in module.post_order(b) {
                b.set_insertion_point(InsertionPoint::Before(op));
                maker.edit(b, op);
            }
            check(b, module, seed);
        }
    }
}

fn check(ctx: &mut Context, module: ModuleOp, seed: u64) {
    // As in MLIR, a format leaves out an attribute that was set to its default.
    let generic = |ctx: &Context, module: ModuleOp| {
        module.display_with(ctx, PrintOptions::GENERIC).to_string().replace(" <{nontemporal = false}>", "")
    };
    let original = generic(ctx, module);
    module.verify(ctx).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{original}"));
    let custom = module.display(ctx).to_string();
    for text in [&custom, &original] {
        let read = parse(ctx, text);
        assert_eq!(generic(ctx, read), original, "seed {seed}");
    }
}

struct Maker {
    rng: Rng,
    tensor: Type,
    floats: Type,
    indices: Type,
    depth: usize,
}

impl Maker {
    fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// A value of this type that may be used at the insertion point.
    fn value(&mut self, b: &Builder, ty: Type) -> Value {
        let (mut block, mut visible) = (b.block(), Vec::new());
        let mut end = if let InsertionPoint::Before(op) = b.insertion_point() { Some(op) } else { None };
        while let Some(inner) = block {
            visible.extend(inner.arguments(b));
            visible.extend(inner.ops(b).take_while(|&op| Some(op) != end).flat_map(|op| op.results(b)));
            end = inner.parent_op(b);
            block = end.and_then(|op| op.parent_block(b));
        }
        visible.retain(|value: &Value| value.ty(b) == ty);
        self.choose(&visible)
    }

    fn indices(&mut self, b: &Builder, count: usize) -> Vec<Value> {
        (0..count).map(|_| self.value(b, Type::INDEX)).collect()
    }

    /// Up to three values, each of one of these types.
    fn some(&mut self, b: &Builder, types: &[Type]) -> Vec<Value> {
        let chosen: Vec<_> = (0..self.rng.usize(..4)).map(|_| self.choose(types)).collect();
        chosen.into_iter().map(|ty| self.value(b, ty)).collect()
    }

    fn words(&mut self, count: usize, words: &[&'static str]) -> Vec<&'static str> {
        (0..count).map(|_| self.choose(words)).collect()
    }

    fn text(&mut self) -> String {
        self.words(4, &["a", " ", "\"", "\\", "\n", "é", "%0"]).concat()
    }

    fn fastmath(&mut self) -> FastMathFlags {
        self.choose(&[FastMathFlags::NONE, FastMathFlags::NNAN | FastMathFlags::NINF, FastMathFlags::FAST])
    }

    /// Fills a block, and gives values with the types of `carried` for it to yield.
    fn body(&mut self, b: &mut Builder, carried: &[Value]) -> Vec<Value> {
        self.depth += 1;
        (0..self.rng.usize(..4)).for_each(|_| self.build(b));
        self.depth -= 1;
        carried.iter().map(|value| self.value(b, value.ty(b))).collect()
    }

    fn build(&mut self, b: &mut Builder) {
        let [i, j, k] = [Type::INDEX; 3].map(|ty| self.value(b, ty));
        let [x, y] = [Type::F32; 2].map(|ty| self.value(b, ty));
        let [condition, tensor, floats, indices] =
            [Type::I1, self.tensor, self.floats, self.indices].map(|ty| self.value(b, ty));
        let carried = self.some(b, &[Type::INDEX, Type::F32, self.tensor]);
        let _: Op = match self.rng.usize(..if self.depth < MAX_DEPTH { 19 } else { 13 }) {
            0 => *b.create(arith::ConstantOp::build(Attr::int(b, Type::INDEX, self.rng.i64(1..)))),
            1 => *b.create(arith::ConstantOp::build(Attr::float(
                b,
                Type::F32,
                f32::from_bits(self.rng.u32(..)).into(),
            ))),
            2 => *b.create(arith::AddIOp::build(i, j)),
            3 => *b.create(arith::CmpIOp::build(CmpIPredicate::Slt, i, j)),
            4 => *b.create(arith::SelectOp::build(condition, x, y)),
            5 => *b.create(math::FmaOp::build(x, y, x).fastmath(self.fastmath())),
            6 => *b.create(cf::AssertOp::build(condition, &self.text())),
            7 => *b.create(memref::AllocOp::build(self.floats, &[i], &[])),
            8 => *b.create(memref::LoadOp::build(floats, &[i]).nontemporal(self.rng.bool())),
            9 => *b.create(tensor::InsertOp::build(x, tensor, &[i])),
            10 => *b.create(tensor::EmptyOp::build(self.tensor, &[i])),
            11 => *b.create(sparse_tensor::PushBackOp::build(i, floats, x).inbounds(self.rng.bool())),
            12 => {
                let (keys, kind) = (AffineMap::identity(self.rng.u32(1..4)), SparseTensorSortKind::HeapSort);
                *b.create(sparse_tensor::SortOp::build(
                    i,
                    indices,
                    &self.some(b, &[self.floats]),
                    &keys,
                    kind,
                ))
            }
            13 => *scf::for_loop(b, i, j, k, &carried, |b, _, carried| self.body(b, carried)),
            14 => *scf::if_then(b, condition, |b| drop(self.body(b, &[]))),
            15 => {
                let body = |b: &mut Builder, _: &[Value], _, carried: &[Value]| self.body(b, carried);
                *b.create(sparse_tensor::ForeachOp::build_with_body(tensor, &carried, body))
            }
            _ => *self.build_loop(b, &carried),
        };
    }

    fn build_loop(&mut self, b: &mut Builder, inputs: &[Value]) -> LoopOp {
        let loops = self.rng.usize(1..4);
        let [lower, upper, steps] = [loops; 3].map(|count| self.indices(b, count));
        let outputs = self.some(b, &[self.tensor, self.floats]);
        let iterators = self.words(loops, &["parallel", "reduction"]);
        let distribution = self.words(loops, &["block_x", "none"]);
        let kind = self.rng.usize(..3);
        let body = |b: &mut Builder, _: &[Value], _: &[Value], outputs: &[Value]| {
            let next = self.body(b, &LoopOp::tensors(b, outputs).collect::<Vec<_>>());
            b.create(gml_st::YieldOp::build(&next));
        };
        let plain = LoopOp::build_loop(&lower, &upper, &steps, inputs, &outputs, &iterators);
        let spread =
            LoopOp::build_distributed(&lower, &upper, &steps, inputs, &outputs, &iterators, &distribution);
        match kind {
            0 => b.create(plain),
            1 => b.create(plain.body(body)),
            _ => b.create(spread.body(body)),
        }
    }

    /// Changes an op that is at the insertion point.
    fn edit(&mut self, b: &mut Builder, op: Op) {
        if op.operands(b).is_empty() {
            return;
        }
        let (index, float, flag) = (self.value(b, Type::INDEX), self.value(b, Type::F32), self.rng.bool());
        if let Some(op) = op.cast::<arith::AddIOp>(b) {
            op.set_rhs(b, index);
            op.set_overflow_flags(b, self.choose(&[IntegerOverflowFlags::NONE, IntegerOverflowFlags::NUW]));
        } else if let Some(op) = op.cast::<arith::CmpIOp>(b) {
            op.set_predicate(b, self.choose(&[CmpIPredicate::Eq, CmpIPredicate::Sge, CmpIPredicate::Ult]));
        } else if let Some(op) = op.cast::<math::FmaOp>(b) {
            op.set_c(b, float);
            op.set_fastmath(b, self.fastmath());
        } else if let Some(op) = op.cast::<cf::AssertOp>(b) {
            op.set_msg(b, &self.text());
        } else if let Some(op) = op.cast::<memref::AllocOp>(b) {
            op.set_dynamic_sizes(b, &[index]);
            op.set_alignment(b, flag.then(|| 1 << self.rng.u32(..8)));
        } else if let Some(op) = op.cast::<memref::LoadOp>(b) {
            op.indices_mut(b).splice(0..1, &[index]);
            op.set_nontemporal(b, flag);
        } else if let Some(op) = op.cast::<tensor::InsertOp>(b) {
            op.set_scalar(b, float);
        } else if let Some(op) = op.cast::<sparse_tensor::PushBackOp>(b) {
            op.set_n(b, flag.then_some(index));
            op.set_inbounds(b, self.rng.bool());
        } else if let Some(op) = op.cast::<sparse_tensor::SortOp>(b) {
            let buffers = self.some(b, &[self.floats, self.indices]);
            op.set_ys(b, &buffers);
            op.set_ny(b, flag.then(|| self.rng.i64(0..4)));
        } else if let Some(op) = op.cast::<scf::ForOp>(b) {
            op.set_upper_bound(b, index);
            op.set_unsigned_cmp(b, flag);
        } else if let Some(op) = op.cast::<LoopOp>(b) {
            (0..4).for_each(|_| self.edit_loop(b, op));
        }
    }

    fn edit_loop(&mut self, b: &mut Builder, op: LoopOp) {
        let loops = op.num_loops(b);
        let (bounds, ty) = (self.indices(b, loops), self.choose(&[self.tensor, self.floats]));
        let value = self.value(b, ty);
        match self.rng.usize(..9) {
            0 => op.set_lower_bounds(b, &bounds),
            1 => op.set_upper_bounds(b, &bounds),
            2 => op.set_steps(b, &bounds),
            3 => op.set_iterator_types(b, &self.words(loops, &["parallel", "reduction"])),
            4 => op.set_distribution_types(
                b,
                self.rng.bool().then_some(&self.words(loops, &["block_y", "none"])),
            ),
            5 => assert_eq!(op.append_input_operand(b, value).get(b), value),
            6 => assert_eq!(op.append_output_operand(b, value).get(b), value),
            _ => {
                let is_free =
                    |&operand: &Use| op.tied_op_result(b, operand).is_none_or(|result| result.is_unused(b));
                if let Some(operand) =
                    self.rng.choice(op.tied_operands(b).filter(is_free).collect::<Vec<_>>())
                {
                    op.erase_operand(b, operand);
                }
            }
        }
        for operand in op.tied_operands(b) {
            for tied in op.tied_block_argument(b, operand).into_iter().chain(op.tied_op_result(b, operand)) {
                assert_eq!(op.tied_operand(b, tied), Some(operand));
            }
        }
    }
}
