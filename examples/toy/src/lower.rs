//! Lowers matrices to buffers, and their ops to loops.

use odsgen_dialects::{arith, func, memref, scf};
use odsgen_ir::prelude::*;
use odsgen_passes::conversion::{Conversion, ConversionRewriter, Target, TypeConverter};

use crate::{
    AddOp, ConstantOp, DynEntrywise, Entrywise, Lower, MatrixType, MulOp, PrintOp, RepeatOp, TransposeOp,
    size_of,
};

/// The functions of MLIR's `mlir_c_runner_utils` library that print, with their arguments.
const RUNTIME: [(&str, &[Type]); 3] =
    [("printF64", &[Type::F64]), ("printComma", &[]), ("printNewline", &[])];

impl RunPass for Lower {
    fn run(&self, module: Op, ctx: &mut Context) -> Result<()> {
        declare_runtime(module, ctx);
        let mut types = TypeConverter::new();
        types.add(|ty: MatrixType, ctx| Some(Type::memref(ctx, &ty.size(ctx).map(i64::from), Type::F64)));
        let mut conversion = Conversion::new(Target::new().illegal_dialects(&["toy"]), types);
        conversion.convert_signatures();
        conversion.add(lower_constant);
        conversion.add(lower_entrywise);
        conversion.add(lower_print);
        conversion.add(lower_repeat);
        conversion.apply_partial(module, ctx)
    }
}

fn declare_runtime(module: Op, ctx: &mut Context) {
    let mut symbols = SymbolTables::default();
    let prints = module.walk(ctx).any(|op| op.is::<PrintOp>(ctx));
    for (name, arguments) in RUNTIME.into_iter().rev() {
        if prints && symbols.lookup(ctx, module, Ident::new(ctx, name)).is_none() {
            let b = &mut Builder::new(ctx);
            let function = b.create(
                func::FuncOp::build(name, Type::function(b, arguments, &[])).sym_visibility("private"),
            );
            symbols.insert(b, module, function);
        }
    }
}

fn index(b: &mut Builder, value: u32) -> Value {
    b.create(arith::ConstantOp::build(Attr::int(b, Type::INDEX, value.into()))).result(b)
}

fn number(b: &mut Builder, value: f64) -> Value {
    b.create(arith::ConstantOp::build(Attr::float(b, Type::F64, value))).result(b)
}

/// The bounds and the step of a loop.
fn range(b: &mut Builder, start: u32, end: u32) -> [Value; 3] {
    [start, end, 1].map(|it| index(b, it))
}

fn load(b: &mut Builder, buffer: Value, row: Value, column: Value) -> Value {
    b.create(memref::LoadOp::build(buffer, &[row, column])).result(b)
}

/// The size of a matrix, or else a reason for the pattern to give up.
fn known_size(rw: &mut ConversionRewriter, value: Value) -> Option<[u32; 2]> {
    size_of(rw, value)
        .or_else(|| rw.refuse("a shape is not known: run `--inline` and `--toy-infer-shapes` first"))
}

/// A new buffer for a matrix.
fn allocate(rw: &mut ConversionRewriter, matrix: Value) -> Option<Value> {
    let ty = rw.converted_type(matrix)?;
    Some(rw.create(memref::AllocOp::build(ty, &[], &[])).memref(rw))
}

fn lower_constant(op: ConstantOp, _: ConstantOp, rw: &mut ConversionRewriter) -> Option<()> {
    let matrix = op.result(rw);
    let ([_, columns], buffer) = (known_size(rw, matrix)?, allocate(rw, matrix)?);
    for (position, entry) in (0..).zip(op.entries(rw).numbers(rw).to_vec()) {
        let (entry, place) =
            (number(rw, entry), [position / columns, position % columns].map(|it| index(rw, it)));
        rw.create(memref::StoreOp::build(entry, buffer, &place));
    }
    rw.replace_op(op, &[buffer]);
    Some(())
}

fn lower_entrywise(op: DynEntrywise, on_buffers: DynEntrywise, rw: &mut ConversionRewriter) -> Option<()> {
    let matrix = op.result(rw, 0);
    op.operands(rw).to_vec().into_iter().try_for_each(|operand| known_size(rw, operand).map(drop))?;
    let bounds = known_size(rw, matrix)?.map(|size| range(rw, 0, size));
    let buffer = allocate(rw, matrix)?;
    scf::for_nest(rw, &bounds, &[], |b, place, _| {
        let entry = on_buffers.build_entry(b, place[0], place[1]);
        b.create(memref::StoreOp::build(entry, buffer, place));
        []
    });
    rw.replace_op(op, &[buffer]);
    Some(())
}

fn lower_print(op: PrintOp, on_buffers: PrintOp, rw: &mut ConversionRewriter) -> Option<()> {
    let (matrix, buffer) = (op.input(rw), on_buffers.input(rw));
    let [rows, columns] = known_size(rw, matrix)?.map(|size| range(rw, 0, size));
    scf::for_nest(rw, &[rows], &[], |b, row, _| {
        scf::for_nest(b, &[columns], &[], |b, column, _| {
            let is_later =
                b.create(arith::CmpIOp::build(arith::CmpIPredicate::Ne, column[0], columns[0])).result(b);
            scf::if_then(b, is_later, |b| _ = b.create(func::CallOp::build(&[], "printComma", &[])));
            let entry = load(b, buffer, row[0], column[0]);
            b.create(func::CallOp::build(&[], "printF64", &[entry]));
            []
        });
        b.create(func::CallOp::build(&[], "printNewline", &[]));
        []
    });
    rw.erase_op(op);
    Some(())
}

fn lower_repeat(op: RepeatOp, on_buffers: RepeatOp, rw: &mut ConversionRewriter) -> Option<()> {
    let (body, start, times) = (op.body(rw).entry(rw)?, on_buffers.start(rw), op.times(rw));
    let passed = [op.start(rw), body.argument(rw, 0), op.body(rw).yielded(rw)[0], op.result(rw)];
    passed.into_iter().try_for_each(|matrix| known_size(rw, matrix).map(drop))?;
    let [lower, upper, step] = range(rw, 0, times);
    let new = scf::for_loop(rw, lower, upper, step, &[start], |_, _, carried| [carried[0]]);
    let end = new.region(rw).ops(rw).next_back()?;
    let carried = end.operand(rw, 0);
    rw.set_insertion_point(InsertionPoint::Before(end));
    let yielded = rw.inline_body(body, &[carried]);
    end.set_operands(rw, &yielded);
    rw.replace_op_with(op, new);
    Some(())
}

impl Entrywise for TransposeOp {
    fn build_entry(self, b: &mut Builder, row: Value, column: Value) -> Value {
        load(b, self.input(b), column, row)
    }
}

impl Entrywise for AddOp {
    fn build_entry(self, b: &mut Builder, row: Value, column: Value) -> Value {
        let [lhs, rhs] = [self.lhs(b), self.rhs(b)].map(|buffer| load(b, buffer, row, column));
        b.create(arith::AddFOp::build(lhs, rhs)).result(b)
    }
}

impl Entrywise for MulOp {
    fn build_entry(self, b: &mut Builder, row: Value, column: Value) -> Value {
        let (lhs, rhs) = (self.lhs(b), self.rhs(b));
        let width = lhs.ty(b).shape(b).expect("the operand is a buffer")[1] as u32;
        let (bounds, zero) = (range(b, 0, width), number(b, 0.0));
        let sums = scf::for_nest(b, &[bounds], &[zero], |b, inner, sum| {
            let (left, right) = (load(b, lhs, row, inner[0]), load(b, rhs, inner[0], column));
            let product = b.create(arith::MulFOp::build(left, right)).result(b);
            [b.create(arith::AddFOp::build(sum[0], product)).result(b)]
        });
        sums[0]
    }
}
