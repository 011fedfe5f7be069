//! `.tc` files. Each in `faults/` has one fault a definition, and its messages in a `.txt` beside it.

mod overlay;

use std::fs;

use expect_test::{expect, expect_file};
use odsgen::model::{Access, Expr, Index, LoopKind, Model, Presence};
use odsgen::{Compiler, Hooks, emit, reference};
use odsgen_test_support::fuzz;

const SYNTAX: &str = include_str!("faults/syntax.tc");
const SIGNATURES: &str = include_str!("faults/signatures.tc");
const BODIES: &str = include_str!("faults/bodies.tc");
const CLASHES: &str = include_str!("faults/clashes.tc");
const TOY: &str = include_str!("toy.td");

const SUM: &str = r#"ods_def<SumOp> :
def sum(A: T(M, N)) -> (B: T(M)) attr(step: i64 = 1)
"""Sums each row

The rest is **Markdown**, with accents: é.
"""
{
  B(m) = B(m) + A(m * step, n);
}
"#;

/// The model of some files, given by name and text, or else the messages.
fn compile(files: &[(&str, &str)], dialect: Option<&str>) -> Result<Model, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut compiler = Compiler::for_crate(folder.path()).unwrap();
    compiler.options.dialect = dialect.map(str::to_owned);
    compiler
        .model(&files.iter().map(|(name, _)| name).collect::<Vec<_>>())
        .map_err(|error| format!("{error}\n"))
}

fn model(text: &str) -> Result<Model, String> {
    compile(&[("t.tc", text)], None)
}

#[test]
fn faults_are_located() {
    expect_file!["faults/syntax.txt"].assert_eq(&model(SYNTAX).unwrap_err());
    expect_file!["faults/signatures.txt"].assert_eq(&model(SIGNATURES).unwrap_err());
    expect_file!["faults/bodies.txt"].assert_eq(&model(BODIES).unwrap_err());
    expect_file!["faults/clashes.txt"].assert_eq(&model(CLASHES).unwrap_err());
}

#[test]
fn an_index_that_the_output_lacks_is_a_reduction() {
    let text = "def f(I: f32(W, C), K: f32(KW, C)) -> (O: f32(W)) {
      O(w) = std_addf<kw>(O(w), std_mulf(I(w + kw, c), K(kw, c)));
    }";
    let model = model(text).unwrap();
    let math = &model.ops[0].comprehension.as_ref().unwrap().math;
    assert_eq!(math.loops, [LoopKind::Parallel, LoopKind::Reduction, LoopKind::Reduction]);
    assert_eq!(math.tensors[1].access, Access::At(vec![Index::Loop(1), Index::Loop(2)]));
    assert_eq!((model.ops[0].name.as_str(), model.ops[0].rust_name.as_str()), ("linalg.f", "FOp"));
}

#[test]
fn defaults_are_plain_values() {
    let text = "def f() -> (Y: f32())
      attr(a: i1 = true, b: 2xf32 = 0.5, c: i8[] = [1, -2], d: f64[] = [], e: type_fn = cast_unsigned)
      { Y() = Y(); }";
    let model = model(text).unwrap();
    let defaults = model.ops[0].attributes.iter().filter_map(|slot| match &slot.presence {
        Presence::Implied(value) => Some(value.clone()),
        _ => None,
    });
    let wanted = [
        Expr::Bool(true),
        Expr::List(vec![Expr::Float(0.5f64.to_bits()); 2]),
        Expr::List(vec![Expr::Int(1), Expr::Int(-2)]),
        Expr::List(Vec::new()),
        Expr::Int(1),
    ];
    assert_eq!(defaults.collect::<Vec<_>>(), wanted.map(Box::new));
}

#[test]
fn the_reference_shows_the_definition() {
    let model = compile(&[("t.tc", SUM)], Some("toy")).unwrap();
    assert!(model.hooks.is_empty() && model.omitted.is_empty());
    expect![[r##"
        # The `toy` dialect

        ## Contents

        | Ops | Summary |
        |---|---|
        | [`toy.sum`](#sum-op) | Sums each row |

        ## Ops

        ### <a id="sum-op"></a>`toy.sum`

        Sums each row

        ```text
        def sum(A: T(M, N)) -> (B: T(M)) attr(step: i64 = 1)
        {
          B(m) = B(m) + A(m * step, n);
        }
        ```

        The rest is **Markdown**, with accents: é.

        **Syntax**
        ```text
        `toy.sum` attr-dict `ins` `(` $A `:` types `)` `outs` `(` $B `:` types `)`
            (`->` types)?
        ```

        | Operand | Count | Description |
        |---|---|---|
        | `inputs` | any number | any type |
        | `outputs` | any number | shaped type of any type |

        | Attribute | Presence | Description |
        |---|---|---|
        | `step` | `1` by default | i64 integer |

        | Result | Count | Description |
        |---|---|---|
        | `result_tensors` | any number | ranked tensor of any type |

        | Region | Count | Description |
        |---|---|---|
        | `region` | one | any region |

        **Traits:** AttrSizedOperandSegments; SingleBlock; RecursiveMemoryEffects; MemoryEffectOpInterface; ConditionallySpeculatable; StructuredOpInterface.

        `SumOp` in Rust. Defined at `t.tc:2`.
    "##]].assert_eq(&reference::markdown(&model));
}

#[test]
fn ops_join_the_dialect_of_a_td_file_and_use_its_definitions() {
    let tc =
        "ods_def<ErfOp> implements_interface<Costly>: def erf(A: T(*)) -> (B: T(*)) { B(*) = erf(A(*)); }";
    let model = compile(&[("t.tc", tc), ("t.td", TOY)], None).unwrap();
    assert_eq!(
        (model.ops[0].name.as_str(), model.functions[0].forms[0].op.as_str()),
        ("toy.erf", "math.erf")
    );
    assert_eq!(model.hooks.iter().map(|hook| hook.span).collect::<Vec<_>>(), [model.ops[0].span]);
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_code() {
    let rust = |text: &str| emit::rust(&model(text).unwrap(), Hooks::Required);
    assert_eq!(rust(&format!("\u{feff}{}", SUM.replace('\n', "\r\n"))), rust(SUM));
}

#[test]
fn nesting_is_bounded() {
    let many = |text: &str| text.repeat(100_000);
    let chains = (0..40).fold("i".to_owned(), |inner, _| format!("({inner}{})", " + 1".repeat(40)));
    for index in [many("("), many("-"), many("f("), many("i + ") + "i", chains] {
        let error = model(&format!("def f(A: f32(N)) -> (B: f32(N)) {{ B(i) = A({index}); }}")).unwrap_err();
        assert!(error.starts_with("error: this nests more than 64 deep"), "{error}");
    }
}

#[test]
fn a_dialect_option_that_cannot_be_right_is_refused() {
    let misspelt = compile(&[("t.td", TOY), ("t.tc", SUM)], Some("tyo")).unwrap_err();
    expect![[r#"
        error: there is no dialect `tyo` in these files
         |
         = help: did you mean `toy`?
        error: a dialect cannot be called "a b"
         |
         = help: use letters, digits and `_` only
    "#]]
    .assert_eq(&(misspelt + &compile(&[("t.tc", SUM)], Some("a b")).unwrap_err()));
}

#[test]
fn mutated_tc_gives_ops_or_located_errors() {
    let files = [odsgen_defs::file("LinalgNamedOps.tc").unwrap(), SUM, SIGNATURES, BODIES];
    let samples: Vec<_> = files.iter().flat_map(|file| file.split_inclusive("}\n")).collect();
    fuzz::run(&samples, 100, |text| match model(text) {
        Ok(model) => syn::parse_file(&emit::rust(&model, Hooks::Required)).map(|_| true).unwrap(),
        Err(error) => {
            assert!(error.contains("--> t.tc:"), "{error}");
            false
        }
    });
}
