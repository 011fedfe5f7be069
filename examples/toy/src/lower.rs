//! Lowers a program to `func.func @main`, with one `f64` value for each entry of a matrix.

use std::collections::HashMap;

use odsgen_dialects::{arith, func};
use odsgen_ir::prelude::*;

use crate::{AddOp, ConstantOp, DynEntrywise, Entrywise, MatrixType, MulOp, PrintOp, ProgramOp, TransposeOp};

/// The pass `--toy-lower`.
pub const LOWER: Pass = Pass::new("toy-lower", "Lower toy programs to func and arith", lower);

/// The functions of MLIR's `mlir_c_runner_utils` library that print, with their arguments.
const RUNTIME: [(&str, &[Type]); 3] =
    [("printF64", &[Type::F64]), ("printComma", &[]), ("printNewline", &[])];

/// The values that stand for a matrix, by row and then by column.
pub type Scalars = Vec<Vec<Value>>;

fn lower(module: Op, ctx: &mut Context) -> Result<()> {
    arith::register(ctx);
    func::register(ctx);
    let programs: Vec<ProgramOp> = module.walk(ctx).filter_map(|op| op.cast(ctx)).collect();
    for program in programs {
        let b = &mut Builder::before(ctx, *program);
        for (name, arguments) in RUNTIME {
            b.create(func::FuncOp::build(name, Type::function(b, arguments, &[])).sym_visibility("private"));
        }
        let main = b.create(func::FuncOp::build("main", Type::function(b, &[], &[])));
        let entry = b.append_block(main.body(b), &[]);
        b.at_end_of(entry, |b| lower_body(b, program))?;
        program.erase(ctx);
    }
    Ok(())
}

fn lower_body(b: &mut Builder, program: ProgramOp) -> Result<()> {
    let mut lowered = HashMap::<Value, Scalars>::new();
    for op in program.body(b).ops(b).collect::<Vec<_>>() {
        b.set_loc(op.loc(b));
        if let Some(print) = op.cast::<PrintOp>(b) {
            lowered[&print.input(b)].iter().for_each(|row| print_row(b, row));
        } else if let Some(entrywise) = op.cast::<DynEntrywise>(b) {
            let operands: Vec<Scalars> = op.operands(b).iter().map(|it| lowered[it].clone()).collect();
            let result = op.result(b, 0);
            let (rows, columns) = MatrixType::of(b, result).size(b);
            let row =
                |row| (0..columns).map(|column| entrywise.build_entry(b, &operands, row, column)).collect();
            lowered.insert(result, (0..rows).map(row).collect());
        } else {
            return Err(op.error(b, "has no lowering"));
        }
    }
    b.create(func::ReturnOp::build(&[]));
    Ok(())
}

fn print_row(b: &mut Builder, row: &[Value]) {
    for (index, &entry) in row.iter().enumerate() {
        if index > 0 {
            b.create(func::CallOp::build(&[], "printComma", &[]));
        }
        b.create(func::CallOp::build(&[], "printF64", &[entry]));
    }
    b.create(func::CallOp::build(&[], "printNewline", &[]));
}

fn number(b: &mut Builder, value: f64) -> Value {
    b.create(arith::ConstantOp::build(Attr::float(b, Type::F64, value))).result(b)
}

impl Entrywise for ConstantOp {
    fn build_entry(self, b: &mut Builder, _: &[Scalars], row: usize, column: usize) -> Value {
        let columns = MatrixType::of(b, self.result(b)).columns(b);
        let value = self.entries(b).numbers(b)[row * columns + column];
        number(b, value)
    }
}

impl Entrywise for TransposeOp {
    fn build_entry(self, _: &mut Builder, operands: &[Scalars], row: usize, column: usize) -> Value {
        operands[0][column][row]
    }
}

impl Entrywise for AddOp {
    fn build_entry(self, b: &mut Builder, operands: &[Scalars], row: usize, column: usize) -> Value {
        b.create(arith::AddFOp::build(operands[0][row][column], operands[1][row][column])).result(b)
    }
}

impl Entrywise for MulOp {
    fn build_entry(self, b: &mut Builder, operands: &[Scalars], row: usize, column: usize) -> Value {
        let pairs = operands[0][row].iter().zip(&operands[1]);
        pairs.fold(number(b, 0.0), |sum, (&lhs, rhs_row)| {
            let product = b.create(arith::MulFOp::build(lhs, rhs_row[column])).result(b);
            b.create(arith::AddFOp::build(sum, product)).result(b)
        })
    }
}
