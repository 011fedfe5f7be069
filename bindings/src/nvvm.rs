//! NVVM: the intrinsics of NVIDIA's GPUs.

use odsgen_ir::ods::operands;
use odsgen_ir::prelude::*;

generated!("nvvm");

/// The groups of operands that are written together after a keyword, and the type of each.
type Clause = (&'static str, &'static [Type]);

/// These come first. Each is one group, of any length, whose one type is in the signature.
const MATRICES: [&str; 3] = ["A", "B", "C"];
const SPARSITY: [Clause; 2] = [("sparseMetadata", &[Type::I32]), ("selector", &[Type::I32])];
const SCALES: [Clause; 2] =
    [("scaleA", &[Type::I32, Type::I16, Type::I16]), ("scaleB", &[Type::I32, Type::I16, Type::I16])];
/// The attributes that say what the registers of A and of B hold.
const ELEMENTS: [&str; 2] = ["multiplicandAPtxType", "multiplicandBPtxType"];
const ORDERED: &str = "orderedMetadata";

/// What a register holds, if its type tells. An `i32` may pack elements of many types.
fn implied_elements(ctx: &Context, register: Type) -> Option<Attr> {
    let elements = match register {
        Type::F64 => MMATypes::F64,
        _ if register == Type::F16 || register == Type::vector(ctx, &[2], Type::F16) => MMATypes::F16,
        _ => return None,
    };
    Some(MMATypesAttr::get(ctx, elements).into())
}

/// `A[..] B[..] C[..] clause[..] {attributes} : (a, b, c) -> result`
fn parse_product(p: &mut OpParser, state: &mut OpState, clauses: &[Clause]) -> Result<()> {
    let mut lists = Vec::new();
    for keyword in MATRICES.iter().chain(clauses.iter().map(|clause| &clause.0)) {
        p.expect(keyword)?;
        lists.push(p.parse_operands_in("[", "]")?);
    }
    p.parse_attr_dict(state)?;
    p.expect(":")?;
    let (start, (registers, results)) = (p.offset(), p.parse_function_type()?);
    ensure!(registers.len() == MATRICES.len(), p.error_at(start, "expected one type each for A, B and C"));
    state.result_types = results;

    let (matrices, others) = lists.split_at(MATRICES.len());
    let mut sizes: Vec<_> = matrices.iter().map(Vec::len).collect();
    for (list, &ty) in matrices.iter().zip(&registers) {
        p.resolve_operands_as(list, ty, &mut state.operands)?;
    }
    for (list, (_, types)) in others.iter().zip(clauses) {
        p.resolve_operands(list, types, &mut state.operands)?;
        sizes.extend(types.iter().map(|_| 1));
    }
    state.set_operand_segments(p.ctx, &sizes);
    for (name, &register) in ELEMENTS.into_iter().zip(&registers) {
        let elements = state.attr(p.ctx, name).or_else(|| implied_elements(p.ctx, register));
        let missing = || p.error_at(start, format!("these types do not tell `{name}`, so it must be given"));
        state.set_attr(p.ctx, name, elements.ok_or_else(missing)?);
    }
    Ok(())
}

fn print_product(p: &mut OpPrinter, op: Op, clauses: &[Clause]) {
    let ctx = p.ctx;
    let matrices = [0, 1, 2].map(|group| operands(ctx, op, group));
    let mut rest = op.operands(ctx);
    let lengths = clauses.iter().map(|(keyword, types)| (*keyword, types.len()));
    for (keyword, length) in MATRICES.into_iter().zip(matrices.map(<[_]>::len)).chain(lengths) {
        write!(p, " {keyword}");
        p.print_operands_in("[", rest.split_off(..length).unwrap_or_default(), "]");
    }
    let registers = matrices.map(|it| it[0].ty(ctx));
    let implied = ELEMENTS
        .into_iter()
        .zip(registers)
        .filter(|&(name, ty)| op.attr(ctx, name) == implied_elements(ctx, ty));
    p.print_attr_dict(op, &implied.map(|it| it.0).collect::<Vec<_>>());
    p.write(" : ");
    p.print_signature(registers, op.result_types(ctx));
}

fn can_print_product(op: Op, ctx: &Context) -> bool {
    let has_one_type = |it: &[Value]| !it.is_empty() && it.iter().all(|value| value.ty(ctx) == it[0].ty(ctx));
    (0..MATRICES.len()).all(|group| has_one_type(operands(ctx, op, group)))
        && ELEMENTS.iter().all(|name| op.attr(ctx, name).is_some())
}

/// Gives each op its clauses, and any flag that its syntax sets.
macro_rules! products {
    ($($op:ident: $clauses:expr $(, $flag:ident)?;)*) => {$(
        impl CustomSyntax for $op {
            fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
                $(state.set_attr(p.ctx, $flag, Attr::UNIT);)?
                parse_product(p, state, &$clauses)
            }

            fn print(self, p: &mut OpPrinter) {
                print_product(p, *self, &$clauses);
            }

            fn can_print(self, ctx: &Context) -> bool {
                can_print_product(*self, ctx) $(&& self.attr(ctx, $flag).is_some())?
            }
        }
    )*};
}

products! {
    MmaOp: [];
    MmaSpOp: SPARSITY;
    MmaBlockScaleOp: SCALES;
    MmaSpBlockScaleOp: [SPARSITY, SCALES].concat(), ORDERED;
}
