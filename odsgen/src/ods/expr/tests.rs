use expect_test::{Expect, expect};

use crate::model::{Expr, Presence, SharedExpr, SharedId, Trait};
use crate::source::SourceMap;
use crate::{Options, diagnostic, ods, tablegen};

const PRELUDE: &str = r#"include "mlir/IR/OpBase.td" include "mlir/IR/AttrTypeBase.td" include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; let cppNamespace = "::mlir::d"; }
class T<string text> : Type<CPred<text>, "t">;
class P<string text> : PredOpTrait<"p", CPred<text>>;
class O<dag inputs, list<Trait> traits = []> : Op<D, NAME, traits> { let arguments = inputs; }
"#;

/// Shows what the operands, defaults and traits of the ops translate to, and then the hooks.
fn check(definitions: &str, expected: Expect) {
    let (options, mut sources) = (Options::default(), SourceMap::default());
    let records =
        tablegen::evaluate_text("t.td", &format!("{PRELUDE}{definitions}"), &options, &mut sources).unwrap();
    let model = match ods::read(&records, &sources, &options) {
        Ok(model) => model,
        Err(errors) => return expected.assert_eq(&diagnostic::render(&errors, &sources)),
    };
    let mut exprs: Vec<&Expr> = Vec::new();
    for op in &model.ops {
        exprs.extend(op.operands.iter().map(|it| &*model.constraints[it.constraint.0].predicate));
        exprs.extend(op.attributes.iter().filter_map(|slot| match &slot.presence {
            Presence::Filled(default) => Some(&**default),
            _ => None,
        }));
        exprs.extend(op.traits.iter().filter_map(|it| match it {
            Trait::Predicate(id) => Some(&*model.constraints[id.0].predicate),
            _ => None,
        }));
    }
    // Each shared predicate comes after those that it uses.
    let inline = |text: String, (index, shared): (usize, &SharedExpr)| {
        let reference = Expr::Shared(SharedId { index, calls_hook: shared.expr.calls_hook() });
        text.replace(&format!("{reference:?}"), &format!("{:?}", shared.expr))
    };
    let exprs =
        exprs.iter().map(|expr| model.shared_exprs.iter().enumerate().rfold(format!("{expr:?}"), inline));
    let hooks =
        model.hooks.iter().map(|hook| format!("{} for {}: {}", hook.interface, hook.target, hook.reason));
    expected.assert_eq(&exprs.chain(hooks).map(|line| line + "\n").collect::<String>());
}

#[test]
fn base_constraints_are_compact() {
    check(
        "def A : O<(ins AnyTypeOf<[I1, I32, F32, Index]>:$a, I<7>:$b, VectorOfAnyRankOf<[F16]>:$c)>;",
        expect![[r#"
            Among([I1, I32, F32, Index])
            Call(Eq, [Subject, Call(IntegerType, [Int(7), Int(0)])])
            All([Is(Builtin(Vector)), With([Call(ElementType, [As(Builtin(Shaped))]), Among([F16])])])
        "#]],
    );
}

#[test]
fn a_function_is_one_hook_however_it_is_spelt() {
    check(
        r#"def A : O<(ins T<"isGood($_self)">:$a, T<"!::mlir::d::isGood($_self)">:$b, T<"other::isGood($_self)">:$c)>;"#,
        expect![[r#"
            Hook(Hook(HookId(0)), [Subject])
            Not(Hook(Hook(HookId(0)), [Subject]))
            Hook(Hook(HookId(1)), [Subject])
            TypePredicate for hooks::IsGood: the C++ `isGood`
            TypePredicate for hooks::OtherIsGood: the C++ `other::isGood`
        "#]],
    );
}

#[test]
fn a_function_used_in_two_ways_is_general() {
    check(
        r#"def A : O<(ins T<"!!encoding($_self)">:$a, T<"encoding($_self).isSlice()">:$b)>;"#,
        expect![[r#"
            Not(Not(Hook(Hook(HookId(0)), [Subject])))
            Hook(Hook(HookId(1)), [Hook(Hook(HookId(0)), [Subject])])
            Function for hooks::Encoding: the C++ `encoding`
            Function for hooks::IsSlice: the C++ `isSlice`
        "#]],
    );
}

#[test]
fn the_methods_of_an_unknown_class_are_not_the_builtin_ones() {
    check(
        r#"def A : O<(ins T<"isa<GridType>($_self) && cast<GridType>($_self).getElementType().isF32()">:$a)>;"#,
        expect![[r#"
            All([Hook(Hook(HookId(0)), [Subject]), With([Hook(Hook(HookId(1)), [Subject]), Among([F32])])])
            TypePredicate for hooks::IsGridType: the C++ `isa<GridType>`
            Function for hooks::GridTypeGetElementType: the C++ `GridType::getElementType`
        "#]],
    );
}

#[test]
fn text_without_a_translation_is_one_hook() {
    check(
        r#"def Looped : T<"[&]{ for (int i : f($_self)) return true; }()">;
           def Passed : T<"g($_self) && walk($_self, [](Type t) { return true; })">;
           def A : O<(ins Looped:$a, Passed:$b, Looped:$c)>;"#,
        expect![[r#"
            Hook(Hook(HookId(0)), [Subject])
            Hook(Hook(HookId(1)), [Subject])
            Hook(Hook(HookId(0)), [Subject])
            TypePredicate for hooks::LoopedPredicate: the C++ `([&]{ for (int i : f($_self)) return true; }())`
            TypePredicate for hooks::PassedPredicate: the C++ `(g($_self) && walk($_self, [](Type t) { return true; }))`
        "#]],
    );
}

#[test]
fn any_text_can_be_substituted() {
    check(
        r#"def A : O<(ins Type<SubstLeaves<"WIDTH", "8", Concat<"!", CPred<"$_self.isSignedInteger(WIDTH)">, "">>>:$a)>;"#,
        expect![[r#"
            Not(Among([SI8]))
        "#]],
    );
}

#[test]
fn accessors_are_positions() {
    check(
        r#"def A : O<(ins AnyType:$a, Optional<AnyType>:$the_mask, UnitAttr:$flag, OptionalAttr<I32Attr>:$n),
                     [P<"!getTheMask() || getFlag()">, P<"*getN() > 1 && this->getNAttr()">, P<"$a.getType().isF32()">]>;"#,
        expect![[r#"
            Bool(true)
            Bool(true)
            Any([Not(Operand(1)), Call(Ne, [Slot(0), Null])])
            All([Call(Compute(Gt, Unsigned(32)), [Call(Convert(Signed(64), Unsigned(32)), [Call(Present, [If([Slot(1), Call(Convert(Unsigned(64), Unsigned(32)), [Call(Unsigned, [Slot(1)])]), Null])])]), Int(1)]), Slot(1)])
            With([Call(TypeOf, [Operand(0)]), Among([F32])])
        "#]],
    );
}

#[test]
fn defaults() {
    check(
        r#"def Bits : I32BitEnumAttr<"Bits", "", [I32BitEnumAttrCaseBit<"a", 0>, I32BitEnumAttrCaseBit<"top", 31>]> {
             let cppNamespace = "::mlir::d";
           }
           def A : O<(ins DefaultValuedAttr<Bits, "::mlir::d::Bits::a | Bits::top">:$a,
                          DefaultValuedAttr<I64ArrayAttr, "{static_cast<int64_t>(1), -2}">:$b,
                          DefaultValuedAttr<F32Attr, "::llvm::APFloat(-0.5f)">:$c,
                          DefaultValuedStrAttr<StrAttr, "x">:$d,
                          DefaultValuedAttr<I32Attr, "std::numeric_limits<int32_t>::min()">:$e,
                          DefaultValuedAttr<I32Attr, "|_| 1 + 2">:$f)>;"#,
        expect![[r#"
            Int(2147483649)
            List([Int(1), Int(-2)])
            Float(13826050856027422720)
            Str("x")
            Int(-2147483648)
            Rust(Closure(ClosureId(0)))
        "#]],
    );
}

#[test]
fn empty_braces_follow_the_type_of_the_attribute() {
    check(
        r#"def A : O<(ins DefaultValuedAttr<DictionaryAttr, "{}">:$a, DefaultValuedAttr<AnyAttr, "{}">:$absent,
                          DefaultValuedAttr<ArrayAttr, "{}">:$c)>;"#,
        expect![[r#"
            Call(EmptyDictionary, [])
            List([])
        "#]],
    );
}

#[test]
fn a_misspelt_part_is_an_error() {
    check(
        r#"def A : O<(ins AnyType:$input), [P<"$inptu.getType().isF32()">]>;"#,
        expect![[r#"
        error: `d.A` has no operand, result, attribute or region `inptu`
         --> t.td:6:38
          |
        6 | def A : O<(ins AnyType:$input), [P<"$inptu.getType().isF32()">]>;
          |                                      ^^^^^
          |
          = help: did you mean `input`?
    "#]],
    );
}

#[test]
fn a_mistake_in_rust_is_not_taken_for_cpp() {
    check(
        r#"def A : O<(ins T<"|ctx, ty| ty.rank(ctx) ==">:$a,
          T<"ctx, ty| ty.is_float(ctx)">:$b,
          T<"$_self.is_float(ctx)">:$c,
          T<"|ctx, ty| $_self.is_float(ctx)">:$d)>;"#,
        expect![[r#"
            error: unexpected end of input, expected an expression
             --> t.td:6:19
              |
            6 | def A : O<(ins T<"|ctx, ty| ty.rank(ctx) ==">:$a,
              |                   ^^^^^^^^^^^^^^^^^^^^^^^^^
              |
              = note: this code is read as Rust

            error: Rust here must be a closure
             --> t.td:7:14
              |
            7 |           T<"ctx, ty| ty.is_float(ctx)">:$b,
              |              ^^^^^^^^^^^^^^^^^^^^^^^^^
              |
              = help: write `|ctx, subject| ...` for a predicate or a transform, and `|ctx| ...` for a value

            error: Rust here must be a closure
             --> t.td:8:30
              |
            8 |           T<"$_self.is_float(ctx)">:$c,
              |                              ^^^
              |
              = help: write `|ctx, subject| ...` for a predicate or a transform, and `|ctx| ...` for a value

            error: a Rust closure has parameters, and no placeholders
             --> t.td:9:24
              |
            9 |           T<"|ctx, ty| $_self.is_float(ctx)">:$d)>;
              |                        ^
        "#]],
    );
}

#[test]
fn a_predicate_that_doubles_without_end_is_an_error() {
    check(
        r#"defvar Big = !foldl(CPred<"$a">, !range(40), inner, i, And<[inner, Neg<inner>]>);
def A : O<(ins AnyType:$a), [PredOpTrait<"big", Big>]>;"#,
        expect![[r#"
            error: this predicate is too large or nests too deeply
             --> t.td:7:30
              |
            7 | def A : O<(ins AnyType:$a), [PredOpTrait<"big", Big>]>;
              |                              ^^^^^^^^^^^^^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn what_cannot_be_exact_is_a_hook() {
    check(
        r#"def A : O<(ins StrAttr:$s, DenseI64ArrayAttr:$v), [
             P<"getS().str() + \"a\" == \"ba\"">, P<"static_cast<Tiny>(300) == 44">, P<"getWidth() == 2">,
             P<"std::all_of(getV().begin() + 1, getV().end(), [](auto n) { return n > 0; })">, P<"0.1L > 0.1">]>;"#,
        expect![[r#"
            Hook(Hook(HookId(0)), [Op])
            Hook(Hook(HookId(1)), [Op])
            Call(Eq, [Hook(Hook(HookId(2)), [Op]), Int(2)])
            Hook(Hook(HookId(3)), [Op])
            Hook(Hook(HookId(4)), [Op])
            OpPredicate for hooks::APredicate: the C++ `(getS().str() + "a" == "ba")`
            OpPredicate for hooks::APredicate2: the C++ `(static_cast<Tiny>(300) == 44)`
            Function for hooks::GetWidth: the C++ `getWidth`
            OpPredicate for hooks::APredicate3: the C++ `(std::all_of(getV().begin() + 1, getV().end(), [](auto n) { ...`
            OpPredicate for hooks::APredicate4: the C++ `(0.1L > 0.1)`
        "#]],
    );
}
