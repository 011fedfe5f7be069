//! `.tc` files beside an overlay: completing another project's ops, and reusing a part of a dialect.

use odsgen::model::LoopKind;
use odsgen::{Hooks, emit};

use super::compile;

const PROJECT: &str = r#"
include "structured/ComprehensionOverlay.td"
def Toy : Dialect { let name = "toy"; let cppNamespace = "::toy"; }
def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"fast", 0>]> {
  let cppNamespace = "::toy";
  let genSpecializedAttr = 0;
}
def ModeAttr : EnumAttr<Toy, Mode, "mode">;
def Toy_EndOp : Op<Toy, "end">;
def Toy_SetOp : Op<Toy, "set"> { let arguments = (ins DefaultValuedAttr<ModeAttr, "Mode::fast">:$mode); }
def Toy_RowSumOp : Op<Toy, "sum", [AttrSizedOperandSegments]> {
  let summary = "The project's own words";
  let arguments = (ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs);
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region AnyRegion:$region);
  let hasCustomAssemblyFormat = 1;
}
"#;
const USE: &str = r#"def : UseComprehension<"toy.sum">;"#;
const SUM: &str = "def sum(A: T(M, N)) -> (B: T(M)) loops(n, m) { B(m) = B(m) + A(m, n); }";

fn model(amendments: &str, tc: &str) -> Result<odsgen::model::Model, String> {
    compile(&[("t.td", &format!("{PROJECT}{amendments}")), ("t.tc", tc)], None)
}

#[test]
fn a_definition_completes_the_op_of_its_name() {
    let model = model(USE, SUM).unwrap();
    let [_, _, op] = &model.ops[..] else { panic!("there are {} ops", model.ops.len()) };
    assert_eq!((op.rust_name.as_str(), op.doc.summary.as_str()), ("RowSumOp", "The project's own words"));
    assert_eq!(op.comprehension.as_ref().unwrap().math.loops, [LoopKind::Reduction, LoopKind::Parallel]);
    assert!(op.hooks.0.is_empty());
}

#[test]
fn an_op_and_its_definition_must_fit() {
    let both = r#"def : UseComprehension<"toy.sum toy.end">;"#;
    for (amendments, tc, message) in [
        (USE, SUM.replace("loops", "attr(step: i64) loops"), "must have the same names and order"),
        (USE, SUM.replace("sum", "end"), "no `UseComprehension` names it"),
        (both, SUM.replace("sum", "end"), "needs the variadic operands"),
        (USE, SUM.replace("sum", "other"), "no `.tc` file defines `toy.sum`"),
        (USE, SUM.replace("n, m)", "n, k)"), "nothing gives the extent of `k`"),
        (r#"def : Reuse<"Toy", "core_toy">;"#, String::new(), "is no op, type, attribute, enum or interface"),
        (r#"def : Reuse<"toy.end", "no path">;"#, String::new(), "not the path of a Rust module"),
    ] {
        let error = model(amendments, &tc).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn what_is_reused_is_named_and_not_generated() {
    let model = model(r#"def : Reuse<"toy.end #toy.mode Mode", "base::toy">;"#, "").unwrap();
    assert_eq!(model.ops.iter().map(|op| op.name.as_str()).collect::<Vec<_>>(), ["toy.set", "toy.sum"]);
    let code = emit::rust(&model, Hooks::Optional).replace(' ', "");
    assert!(code.contains("base::toy::Mode") && code.contains("base::toy::register(ctx)"));
    assert!(!code.contains("enumMode") && !code.contains("structModeAttr"));
}
