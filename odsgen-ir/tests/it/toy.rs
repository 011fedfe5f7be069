//! A dialect of bare descriptors, with just enough to exercise the rules that hold for all ops.

use expect_test::Expect;
use odsgen_ir::__private::{
    self as rt, Arity, Constraint, DialectDef, Expr, Flags, Func, Group, OpDef, Presence, Slot, Storage,
    Trait,
};
use odsgen_ir::{Context, PrintOptions, Source};

const ANY: &Constraint = &Constraint::new("anything", &Expr::Bool(true));

const FIRST: Expr = Expr::Call(Func::At, &[Expr::Operand(0), Expr::Int(0)]);
const FED: &Constraint = &Constraint::new("an op makes its input", &Expr::Call(Func::DefiningOp, &[FIRST]));
const UNIFORM: &Constraint = &Constraint::new(
    "it gives the types that it takes",
    &Expr::Call(
        Func::Eq,
        &[Expr::Call(Func::TypeOf, &[Expr::Operand(0)]), Expr::Call(Func::TypeOf, &[Expr::Result(0)])],
    ),
);

const OP: OpDef = OpDef {
    name: "toy.op",
    operands: &[Group::new("inputs", Arity::Variadic, ANY)],
    results: &[Group::new("outputs", Arity::Variadic, ANY)],
    regions: &[Group::new("regions", Arity::Variadic, ANY)],
    ..OpDef::BLANK
};

static DIALECT: DialectDef = DialectDef {
    name: "toy",
    ops: &[
        &OP,
        &OpDef { name: "toy.isolated", flags: Flags::ISOLATED_FROM_ABOVE, ..OP },
        &OpDef { name: "toy.graph", flags: rt::flags!(GRAPH_REGIONS NO_TERMINATOR), ..OP },
        &OpDef {
            name: "toy.end",
            flags: Flags::TERMINATOR,
            successors: &[Group::new("to", Arity::Variadic, ANY)],
            ..OP
        },
        &OpDef {
            name: "toy.sized",
            attributes: &[Slot::new("size", &Storage::Any, ANY, Presence::Optional, false)],
            ..OP
        },
        &OpDef {
            name: "toy.named",
            results: &[Group::new("result", Arity::One, ANY)],
            result_names: &["my name"],
            ..OP
        },
        &OpDef {
            name: "toy.arg",
            results: &[Group::new("result", Arity::One, ANY)],
            result_names: &["arg1"],
            ..OP
        },
        &OpDef { name: "toy.fed", traits: &[Trait::Predicate(FED), Trait::Predicate(UNIFORM)], ..OP },
    ],
    ..DialectDef::BLANK
};

/// A context with the dialect, which also takes unregistered ops.
pub fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered(true);
    assert!(ctx.register(&DIALECT) && !ctx.register(&DIALECT));
    ctx
}

/// The printed text, which must read back as itself, or else all errors.
pub fn outcome(ctx: &mut Context, text: &str, options: PrintOptions) -> String {
    let source = Source::new("t.mlir", text);
    let errors = match source.parse_unverified(ctx).map(|module| (module, module.verify_all(ctx))) {
        Ok((module, errors)) if errors.is_empty() => {
            let printed = module.display_with(ctx, options).to_string();
            let again = odsgen_ir::parse(ctx, &printed).unwrap();
            assert_eq!(again.display_with(ctx, options).to_string(), printed);
            return printed + "\n";
        }
        Ok((_, errors)) => errors,
        Err(error) => vec![error],
    };
    errors.iter().map(|error| format!("{error}\n")).collect()
}

/// Holds the outcomes of some texts against a snapshot.
pub fn check(texts: &[&str], expect: Expect) {
    let outcomes = texts.iter().map(|text| outcome(&mut context(), text, PrintOptions::default()));
    expect.assert_eq(&outcomes.collect::<String>());
}
