//! The verdicts of translated constraints.

use odsgen_ir::ods::Verdict::{self, Fails, Holds, Unknown};
use odsgen_ir::ods::{Constraint, ConstraintChecks, OpDef};
use odsgen_ir::prelude::*;

mod c {
    odsgen_macros::include_ops!("constraints.td", hooks = "optional");
}

impl TypePredicate for c::hooks::IsGood {
    fn holds(_: &Context, ty: Type) -> bool {
        ty == Type::I8
    }
}

impl Function for c::hooks::Lanes {
    fn call<'c>(ctx: &'c Context, arguments: &[Val<'c>]) -> Val<'c> {
        let count = arguments[0].as_type(ctx).and_then(|ty| ty.element_count(ctx));
        count.zip(arguments[1].as_int(ctx)).map(|(count, factor)| count * factor).into()
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered(true);
    c::register(&mut ctx);
    ctx
}

fn ty(ctx: &mut Context, text: &str) -> Type {
    Parser::parse_all(ctx, text, Parser::parse_type).unwrap()
}

fn operand(name: &str) -> &'static Constraint {
    let def: &OpDef = context().op_def("c.types").unwrap();
    def.operands.iter().find(|group| group.name == name).unwrap().constraint
}

/// Each row is a name, what meets its constraint, and what does not, with `;` between samples.
fn check_table(rows: &[(&str, &str, &str)], mut check: impl FnMut(&str, &str) -> Verdict) {
    let mut wrong = Vec::new();
    for (name, good, bad) in rows {
        for (samples, expected) in [(good, Holds), (bad, Fails)] {
            // The second round is answered by the cache.
            for sample in samples.split("; ").chain(samples.split("; ")) {
                let verdict = check(name, sample);
                wrong.extend((verdict != expected).then(|| format!("{name}: {sample}: {verdict:?}")));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn types() {
    let rows = [
        ("any_i8", "i8; si8; ui8", "i16; index; f8E5M2"),
        ("i7", "i7", "ui7; i8"),
        ("signless", "i3; index", "si32; f32; vector<2xi32>"),
        ("unsigned", "ui3", "i3; index"),
        ("complex", "complex<f32>", "complex<f64>; f32; tensor<f32>"),
        (
            "vector",
            "vector<4xf32>; vector<2x2xf32>; vector<[4]xf32>",
            "vector<3xf32>; vector<4xi32>; tensor<4xf32>",
        ),
        ("fixed", "vector<i1>; vector<2xi1>", "vector<[2]xi1>"),
        ("trailing", "vector<2x[2]xi1>", "vector<[2]x[2]xi1>; vector<2xi1>; vector<i1>"),
        ("scalable", "vector<[2]x[2]xi1>", "vector<2x[2]xi1>; vector<i1>"),
        ("static", "tensor<i32>; tensor<2x0xi32>", "tensor<?xi32>; tensor<*xi32>; memref<2xi32>"),
        ("ranks", "tensor<?xi1>; tensor<1x1x!x.y>", "tensor<i1>; tensor<*xi1>; tensor<1x1x1xi1>"),
        ("non0", "tensor<1xf32>", "tensor<f32>; tensor<*xf32>"),
        ("last_dim", "vector<7x2xi1>; memref<3xi1>", "vector<2x7xi1>; vector<i1>; tensor<*xi1>; i1"),
        (
            "strided",
            "memref<?xi1>; memref<2xi1, strided<[3]>>",
            "memref<4xi1, affine_map<(i) -> (i mod 2)>>; memref<*xi1>",
        ),
        ("tuple", "tuple<>; tuple<i32, i32>", "tuple<i32, i1>; tuple<tuple<i32>>; i32"),
        ("nested", "tuple<i32, tuple<i32>>", "tuple<i32, tuple<i1>>"),
        ("int_like", "i1; tensor<*xi8>; vector<2xi8>", "memref<2xi8>; tensor<2xf32>"),
        ("opaque", "!x.y", "!x.z; i1"),
        ("failed_cast", "vector<2x2xi1>", "vector<2xi1>; tensor<2x2xi1>; i1"),
        ("box", "!c.box<f32, 2>", "!c.box<f32>; !c.box<i1, 2>; f32; !x.box"),
        ("dynamic", "tensor<2x?xi1>", "tensor<2xi1>; tensor<*xi1>"),
        ("division", "tensor<4xi1>", "tensor<0xi1>; tensor<i1>; tensor<2xi1>"),
        ("plain", "memref<2xi1>", "memref<2xi1, 1>; memref<2xi1, strided<[2]>>"),
        ("function", "(i1) -> index", "() -> index; (i1) -> (); (i1) -> i1"),
        ("hook", "i8", "i1"),
        ("general", "vector<4xi1>", "vector<8xi1>; i1"),
        ("rust", "vector<2xf16>; vector<i16>", "vector<2xf32>; f16"),
    ];
    let mut ctx = context();
    check_table(&rows, |name, text| {
        let ty = ty(&mut ctx, text);
        operand(name).check_type(&ctx, ty)
    });
}

#[test]
fn attributes_and_properties() {
    let rows = [
        ("range", "-1 : i32; 3 : i32", "-2 : i32; 4 : i32; 1; unit"),
        ("power", "1; 64 : i8; 1267650600228229401496703205376 : i128", "0; 3; 128 : i8; 128 : ui8"),
        ("sorted", "array<i64>; array<i64: -1, 2>", "array<i64: 1, 1>; array<i64: 2, 1>; array<i32: 1>"),
        ("shorts", "array<i16: 0, 1>", "array<i16: 0, -1>; array<i16: 0>"),
        ("nth", "[0, 2]; [0, 3, 9]", "[0]; [0, 4]; [0 : i32, 2]"),
        ("constant", "4 : i32", "5 : i32; 4"),
        ("type", "f32", "i32; 1.0 : f32"),
        ("elements", "dense<1> : tensor<2xi32>", "dense<1> : tensor<3xi32>; dense<1> : tensor<2xi64>"),
        ("floats", "dense<1.0> : vector<2xf64>", "dense<1.0> : vector<2xf32>; 1.0"),
        ("symbols", "[]; [@a]", "[@a::@b]; @a"),
        ("level", "1 : i32; 2147483648 : i32", "0 : i32; 1"),
        ("bits", "0 : i32; 2147483649 : i32", "2 : i32"),
        ("prefix", r#""ab"; "abc""#, r#""a"; "cab"; 1"#),
        ("permutation", "affine_map<(i, j) -> (j, i)>", "affine_map<(i, j) -> (i)>"),
        ("rust", r#""""#, r#""a"; 1"#),
        ("prop", "2", "1"),
        ("array_prop", "[]; [true, true]", "[true, false]"),
        ("optional_prop", "[]; [1]", "[0]"),
    ];
    let mut ctx = context();
    let def = ctx.op_def("c.attrs").unwrap();
    check_table(&rows, |name, text| {
        let attr = Parser::parse_all(&mut ctx, text, Parser::parse_attr).unwrap();
        def.attributes[def.slot_index(name).unwrap()].constraint.check_attr(&ctx, attr)
    });
}

#[test]
fn a_missing_hook_decides_nothing() {
    let ctx = context();
    let verdicts = |name| [Type::F32, Type::I1].map(|ty| operand(name).check_type(&ctx, ty));
    assert_eq!(verdicts("missing"), [Unknown, Unknown]);
    assert_eq!(verdicts("missing_and"), [Unknown, Fails]);
    assert_eq!(verdicts("missing_or"), [Holds, Unknown]);
}

#[test]
fn ops() {
    let rows = [
        ("shapes", "tensor<2xi1> vector<2xf32>; tensor<2xi1>", "tensor<2xi1> tensor<3xi1>; i1 i1"),
        ("elements", "tensor<2xi1> i1", "tensor<2xi1> i8; i1"),
        ("level", "i1 i1", "i1"),
        ("parent", "i1", "i1 i1"),
        ("rust", "i1 i1", "i1"),
        ("typed", "!c.box<i1,2>", "!c.box<i1>"),
        ("table", "i1 i1", "i1"),
        ("mask", "vector<[2]xf32> vector<[2]xi1>; vector<2xf32>", "vector<[2]xf32> vector<2xi1>; f32 i1"),
        ("box", "f32 !c.box<f32>", "f32 !c.box<f32,2>"),
        ("wrap", "f32 complex<f32>", "f32 f32"),
        (
            "halve",
            "vector<[3]x4xi1> vector<[3]x2xi1>; vector<[3]x1xi1> vector<[3]xi1>",
            "vector<4xi1> vector<4xi1>; vector<i1> i1",
        ),
        ("call", "(i1,f32)->() i1 f32; ()->()", "(i1,f32)->() i1; ()->() i1"),
    ];
    check_table(&rows, |name, types| {
        let types: Vec<_> = types.split(' ').collect();
        let values: Vec<_> = (0..types.len()).map(|index| format!("%0#{index}")).collect();
        let (count, values, types) = (types.len(), values.join(", "), types.join(", "));
        verify(&format!(
            r#"%0:{count} = "x.make"() : () -> ({types})  "c.{name}"({values}) : ({types}) -> ()"#
        ))
    });
}

#[test]
fn regions() {
    check_table(
        &[("region", "^a:", r#"; ^a: "x.br"()[^b] : () -> () ^b: "x.end"() : () -> ()"#)],
        |name, body| verify(&format!(r#""c.{name}"() ({{ {body} }}) : () -> ()"#)),
    );
}

fn verify(text: &str) -> Verdict {
    let mut ctx = context();
    let module = odsgen_ir::Source { name: "test", text, first_line: 1 }.parse_unverified(&mut ctx).unwrap();
    if module.verify(&ctx).is_ok() { Holds } else { Fails }
}

#[test]
fn a_predicate_of_a_type_names_its_parameters() {
    let error = Parser::parse_all(&mut context(), "!c.box<i1, 0>", Parser::parse_type).unwrap_err();
    assert!(error.message().contains("count is positive"), "{error}");
}

/// Many more verdicts than the cache has room for, on types that share places in it.
#[test]
fn the_cache_never_mixes_verdicts_up() {
    let ctx = context();
    let (ranks, last_dim) = (operand("ranks"), operand("last_dim"));
    for size in (0..20_000).chain(0..20_000) {
        let shape = [size, size % 5, size % 7];
        let shape = &shape[..1 + size as usize % 3];
        let ty = Type::tensor(&ctx, shape, Type::I1);
        assert_eq!(ranks.check_type(&ctx, ty) == Holds, shape.len() < 3);
        assert_eq!(last_dim.check_type(&ctx, ty) == Holds, matches!(shape, [.., 2 | 3]));
    }
}

#[test]
fn cpp_may_attach_an_interface() {
    let mut ctx = context();
    let declares = ty(&mut ctx, "!c.box<i1>");
    assert_eq!([declares, Type::I1].map(|ty| operand("interface").check_type(&ctx, ty)), [Holds, Unknown]);
}
