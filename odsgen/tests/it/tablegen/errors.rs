use expect_test::expect;

use super::check;

#[test]
fn misspelt_names_are_all_reported() {
    check(
        r#"
        class Shape<int sides> { int corners = side; }
        def Square : Shape<4> { let corner = 1; }
        def Circle : Shap<0> { let anything = 1; }
        def Pair { list<Shape> both = [Sqare, Circle]; int n = Square.Corners; }
        defm X : Square;"#,
        expect![[r#"
            error: there is no record or variable named `side`
             --> t.td:2:48
              |
            2 |         class Shape<int sides> { int corners = side; }
              |                                                ^^^^
              |
              = help: did you mean `sides`?

            error: this record has no field `corner`
             --> t.td:3:37
              |
            3 |         def Square : Shape<4> { let corner = 1; }
              |                                     ^^^^^^
              |
              = help: did you mean `corners`?

            error: there is no class named `Shap`
             --> t.td:4:22
              |
            4 |         def Circle : Shap<0> { let anything = 1; }
              |                      ^^^^
              |
              = help: did you mean `Shape`?

            error: there is no record or variable named `Sqare`
             --> t.td:5:40
              |
            5 |         def Pair { list<Shape> both = [Sqare, Circle]; int n = Square.Corners; }
              |                                        ^^^^^
              |
              = help: did you mean `Square`?

            error: `Square` has no field `Corners`
             --> t.td:5:71
              |
            5 |         def Pair { list<Shape> both = [Sqare, Circle]; int n = Square.Corners; }
              |                                                                       ^^^^^^^
              |
              = help: did you mean `corners`?

            error: there is no multiclass named `Square`
             --> t.td:6:18
              |
            6 |         defm X : Square;
              |                  ^^^^^^
        "#]],
    );
}

#[test]
fn classes_and_records_mixed_up() {
    check(
        r#"
        class Type; def I32 : Type; class Arg<Type type>;
        def A : Arg<Type>;
        def B : Arg<"I32">;
        def C : I32;
        def D { list<Type> one = I32; string text = I32; }"#,
        expect![[r#"
            error: `Type` is a class, but a value is needed here
             --> t.td:3:21
              |
            3 |         def A : Arg<Type>;
              |                     ^^^^
              |
              = help: write `Type<>` for an instance of it

            error: the argument `type` of `Arg` must be of type `Type`, but this is of type `string`
             --> t.td:4:21
              |
            2 |         class Type; def I32 : Type; class Arg<Type type>;
              |                                                    ---- the parameter is declared here
            3 |         def A : Arg<Type>;
            4 |         def B : Arg<"I32">;
              |                     ^^^^^
              |
              = help: remove the quotes to name the record

            error: there is no class named `I32`
             --> t.td:5:17
              |
            5 |         def C : I32;
              |                 ^^^
              |
              = help: `I32` is a record: it takes no arguments, and nothing can derive from it

            error: the field `one` must be of type `list<Type>`, but this is the record `I32`, of type `Type`
             --> t.td:6:34
              |
            6 |         def D { list<Type> one = I32; string text = I32; }
              |                                  ^^^
              |
              = help: put it in `[ ]` to make a list

            error: the field `text` must be of type `string`, but this is the record `I32`, of type `Type`
             --> t.td:6:53
              |
            6 |         def D { list<Type> one = I32; string text = I32; }
              |                                                     ^^^
              |
              = help: write a string in double quotes
        "#]],
    );
}

#[test]
fn template_arguments() {
    check(
        r#"
        class C<int first, string second = "">;
        def Few : C;
        def Many : C<1, "", 3>;
        def Wrong : C<"1">;
        def Unknown : C<1, secnd = "">;
        def Twice : C<1, first = 2>;"#,
        expect![[r#"
            error: `C` needs the argument `first`, of type `int`
             --> t.td:3:19
              |
            2 |         class C<int first, string second = "">;
              |                     ----- this has no default
            3 |         def Few : C;
              |                   ^

            error: `C` takes 2 arguments, not 3
             --> t.td:4:29
              |
            2 |         class C<int first, string second = "">;
              |               - defined here
            3 |         def Few : C;
            4 |         def Many : C<1, "", 3>;
              |                             ^

            error: the argument `first` of `C` must be of type `int`, but this is of type `string`
             --> t.td:5:23
              |
            2 |         class C<int first, string second = "">;
              |                     ----- the parameter is declared here
            ...
            5 |         def Wrong : C<"1">;
              |                       ^^^

            error: `C` has no parameter `secnd`
             --> t.td:6:28
              |
            2 |         class C<int first, string second = "">;
              |               - defined here
            ...
            6 |         def Unknown : C<1, secnd = "">;
              |                            ^^^^^
              |
              = help: did you mean `second`?

            error: `first` is given twice
             --> t.td:7:26
              |
            2 |         class C<int first, string second = "">;
              |               - defined here
            ...
            7 |         def Twice : C<1, first = 2>;
              |                          ^^^^^
        "#]],
    );
}

#[test]
fn a_fault_inside_a_class_is_shown_at_its_use() {
    check(
        r#"
        class Ratio<int n> { assert !ge(n, 0), "negative: " # n; int r = !div(10, n); }
        def Zero : Ratio<0>;
        def Holder { Ratio inner = Ratio<-1>; }"#,
        expect![[r#"
            error: division by zero
             --> t.td:3:13
              |
            2 |         class Ratio<int n> { assert !ge(n, 0), "negative: " # n; int r = !div(10, n); }
              |                                                                          ----------- while evaluating this
            3 |         def Zero : Ratio<0>;
              |             ^^^^

            error: assertion failed: negative: -1
             --> t.td:4:36
              |
            2 |         class Ratio<int n> { assert !ge(n, 0), "negative: " # n; int r = !div(10, n); }
              |                                     --------- this is false
            3 |         def Zero : Ratio<0>;
            4 |         def Holder { Ratio inner = Ratio<-1>; }
              |                                    ^^^^^^^^^
        "#]],
    );
}

#[test]
fn fields_that_cannot_be_computed() {
    check(
        r#"
        class Next { int base; int next = !add(base, 1); }
        def Unset : Next;
        def Beyond { int x = [1, 2][2]; }
        def Cycle { int a; int b = a; let a = b; }
        def Late { Next n = !cast<Next>("Unsett"); }"#,
        expect![[r#"
            error: the field `next` of `Unset` cannot be computed
             --> t.td:3:13
              |
            2 |         class Next { int base; int next = !add(base, 1); }
              |                                                ---- `base` is unset, or depends on itself
            3 |         def Unset : Next;
              |             ^^^^^

            error: the field `x` of `Beyond` cannot be computed
             --> t.td:4:13
              |
            4 |         def Beyond { int x = [1, 2][2]; }
              |             ^^^^^^           --------- there is no index 2 in a list of 2 elements

            error: the field `a` of `Cycle` cannot be computed
             --> t.td:5:13
              |
            5 |         def Cycle { int a; int b = a; let a = b; }
              |             ^^^^^                  - `a` is unset, or depends on itself

            error: there is no record named `Unsett`
             --> t.td:6:29
              |
            6 |         def Late { Next n = !cast<Next>("Unsett"); }
              |                             ^^^^^^^^^^^^^^^^^^^^^
              |
              = help: did you mean `Unset`?
        "#]],
    );
}

#[test]
fn things_defined_twice() {
    check(
        r#"
        def A; def A;
        foreach i = [1, 2, 3] in def B;
        class C { int x; } class C;
        def D : C, C;"#,
        expect![[r#"
            error: there is already a record named `A`
             --> t.td:2:20
              |
            2 |         def A; def A;
              |             -      ^
              |             |
              |             first defined here

            error: there is already a record named `B`
             --> t.td:3:38
              |
            3 |         foreach i = [1, 2, 3] in def B;
              |                                      ^ this gives that name more than once

            error: there is already a class named `C`
             --> t.td:4:34
              |
            4 |         class C { int x; } class C;
              |               -                  ^
              |               |
              |               first defined here

            error: this already derives from `C`
             --> t.td:5:20
              |
            5 |         def D : C, C;
              |                    ^
        "#]],
    );
}

#[test]
fn operators() {
    check(
        r#"
        def A {
          int a = !add(1);
          int b = !add(1, "2");
          int c = !cast(1);
          list<int> d = [1, "x"];
          bit e = 2;
          bits<2> f = 0b11{2};
        }"#,
        expect![[r#"
            error: `!add` takes at least 2 operands, not 1
             --> t.td:3:19
              |
            3 |           int a = !add(1);
              |                   ^^^^^^^

            error: this operand of `!add` must be a number, but this is of type `string`
             --> t.td:4:27
              |
            4 |           int b = !add(1, "2");
              |                           ^^^

            error: `!cast` takes a type, as in `!cast<string>(...)`
             --> t.td:5:19
              |
            5 |           int c = !cast(1);
              |                   ^^^^^^^^

            error: an element of this list must be of type `int` like the one before, but this is of type `string`
             --> t.td:6:29
              |
            6 |           list<int> d = [1, "x"];
              |                             ^^^

            error: the field `e` must be of type `bit`, but this is the number 2
             --> t.td:7:19
              |
            7 |           bit e = 2;
              |                   ^

            error: there is no bit 2 in a value of 2 bits
             --> t.td:8:23
              |
            8 |           bits<2> f = 0b11{2};
              |                       ^^^^^^^
        "#]],
    );
}

#[test]
fn syntax_errors_are_all_reported() {
    check(
        r#"
        def A { int x = 1 }
        def B { dag d = (ins 1,); }
        Def C;
        def D { x = 1; }
        def E {};
        def F { int x = !ad(1, 2); string s = "\q"; }
        def G : Missing"#,
        expect![[r#"
            error: expected `;`, found `}`
             --> t.td:2:26
              |
            2 |         def A { int x = 1 }
              |                          ^ add `;` here

            error: expected a value, found `)`
             --> t.td:3:32
              |
            3 |         def B { dag d = (ins 1,); }
              |                               -^
              |                               |
              |                               remove this comma

            error: expected a statement, such as `def` or `class`, found `Def`
             --> t.td:4:9
              |
            4 |         Def C;
              |         ^^^
              |
              = help: did you mean `def`?

            error: expected `let` or a type before the field's name, found `x`
             --> t.td:5:17
              |
            5 |         def D { x = 1; }
              |                 ^

            error: expected a statement, such as `def` or `class`, found `;`
             --> t.td:6:17
              |
            6 |         def E {};
              |                 ^
              |
              = help: remove the `;`

            error: there is no operator `!ad`
             --> t.td:7:25
              |
            7 |         def F { int x = !ad(1, 2); string s = "\q"; }
              |                         ^^^
              |
              = help: did you mean `!add`?

            error: there is no such escape
             --> t.td:7:48
              |
            7 |         def F { int x = !ad(1, 2); string s = "\q"; }
              |                                                ^^
              |
              = note: the escapes are `\\`, `\'`, `\"`, `\t` and `\n`

            error: expected `;`, found the end of the input
             --> t.td:8:24
              |
            8 |         def G : Missing
              |                        ^ add `;` here
        "#]],
    );
}

#[test]
fn unclosed_things() {
    check(
        r#"
        #ifdef A
        #else
        def A { string s = "open; }
        def B { code c = [{ open }; }"#,
        expect![[r#"
            error: this conditional has no `#endif`
             --> t.td:3:9
              |
            3 |         #else
              |         ^^^^^

            error: this string has no closing `"` on its line
             --> t.td:4:28
              |
            4 |         def A { string s = "open; }
              |                            ^^^^^^^^

            error: this code block has no closing `}]`
             --> t.td:5:26
              |
            5 |         def B { code c = [{ open }; }
              |                          ^^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn missing_include() {
    check(
        r#"
        include "mlir/IR/OpBas.td"
        def A : Op;"#,
        expect![[r#"
            error: cannot find the file `mlir/IR/OpBas.td`
             --> t.td:2:17
              |
            2 |         include "mlir/IR/OpBas.td"
              |                 ^^^^^^^^^^^^^^^^^^
              |
              = note: looked in `.`, and among odsgen's own definitions
              = help: did you mean `mlir/IR/OpBase.td`?
        "#]],
    );
}
