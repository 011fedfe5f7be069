use expect_test::expect;

use super::check;

#[test]
fn fields_are_bound_late() {
    check(
        r#"
        class Twice<int n> { int twice = !mul(n, 2); }
        class Base { int size = 1; defvar next = !add(size, 1); int after = next; }
        class Both : Base, Twice<size>;
        def Plain : Both;
        def Changed : Both { let size = 10; }"#,
        expect![[r#"
            Plain size=1 after=2 twice=2
            Changed size=10 after=11 twice=20
        "#]],
    );
}

#[test]
fn template_arguments() {
    check(
        r#"
        class Span<int from = 1, int to = !add(from, 1)> { list<int> ends = [from, to]; string name = NAME; }
        def Defaults : Span;
        def First : Span<5>;
        def Named : Span<to = 9>;
        def Unset : Span<?, 0>;"#,
        expect![[r#"
            Defaults ends=[1, 2] name="Defaults"
            First ends=[5, 6] name="First"
            Named ends=[1, 9] name="Named"
            Unset ends=[?, 0] name="Unset"
        "#]],
    );
}

#[test]
fn later_parents_and_inner_lets_win() {
    check(
        r#"
        class A { int x = 1; int y = 1; }
        class B : A { let x = 2; }
        class C : A;
        def Diamond : B, C;
        let x = 3, y = 3 in { def Outer : B; def Inner : B { let y = 4; } }"#,
        expect![[r#"
            Diamond x=1 y=1
            Outer x=3 y=3
            Inner x=3 y=4
        "#]],
    );
}

#[test]
fn equal_instances_are_one_record() {
    check(
        r#"
        class Box<string s> { string inside = s; }
        class Factorial<int n> { int value = !if(!eq(n, 0), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
        def Test { bit same = !eq(Box<"ab">, Box<"a" # "b">); bit other = !eq(Box<"a">, Box<"b">); int f = Factorial<10>.value; }"#,
        expect![[r#"
            Test same=1 other=0 f=3628800
        "#]],
    );
}

#[test]
fn multiclasses() {
    check(
        r#"
        class Sized<int n> { int size = n; }
        class Tagged { string tag = "none"; }
        multiclass Pair<int n = 1> {
          def _lo : Sized<n>;
          defvar low = !cast<Sized>(NAME # "_lo");
          def hi_ # NAME : Sized<!add(low.size, 1)>;
        }
        multiclass Quad<int n> : Pair<n> { defm _x : Pair; if !gt(n, 4) then def _big; else def _small; }
        defm A : Quad<8>;
        let tag = "b" in defm B : Pair, Tagged;"#,
        expect![[r#"
            A_lo size=8
            hi_A size=9
            A_x_lo size=1
            hi_A_x size=2
            A_big
            B_lo size=1 tag="b"
            hi_B size=2 tag="b"
        "#]],
    );
}

#[test]
fn loops_and_sets() {
    check(
        r#"
        class Reg<int n> { int number = n; }
        deftype Regs = list<Reg>;
        defset Regs All = {
          foreach i = {10, 2-1} in { defvar square = !mul(i, i); def R # i : Reg<square>; }
        }
        def Test { Regs all = All; Regs sorted = !instances<Reg>("^R1"); bit has = !exists<Reg>("R2"); bit lacks = !exists<Reg>("R3"); }"#,
        expect![[r#"
            R10 number=100
            R2 number=4
            R1 number=1
            Test all=[R10, R2, R1] sorted=[R1, R10] has=1 lacks=0
        "#]],
    );
}

#[test]
fn numbers() {
    check(
        r#"
        def Test {
          list<int> arithmetic = [!add(1, 2, 3), !sub(1, 2), !mul(-2, 3), !div(-7, 2), !logtwo(9)];
          list<int> logic = [!and(6, 3), !or(4, 1), !xor(1, 3), !not(5), !shl(1, 63), !sra(-8, 1), !srl(-1, 60)];
          list<bit> order = [!lt(1, 2), !le(2, 1), !gt("b", "a"), !ge(0b11, 3), !ne(1, true)];
          int chosen = !cond(false : 1, true : 2);
          int wide = 0xFFFFFFFFFFFFFFFF;
        }"#,
        expect![[r#"
            Test arithmetic=[6, -1, -6, -3, 3] logic=[2, 5, 2, 0, -9223372036854775808, -4, 15] order=[1, 0, 1, 1, 0] chosen=2 wide=-1
        "#]],
    );
}

#[test]
fn strings() {
    check(
        r#"
        def Op;
        def Test {
          string joined = "a" "b" # 1 # Op # !cast<string>(0b11);
          code block = [{ "x" }] # "y";
          list<string> parts = [!substr("hello", 1, 3), !subst("a", "oo", "banana"), !toupper("a"), !tolower("B")];
          list<string> more = [!interleave([1, 2], "+"), !repr([Op]), "\"\\"];
          list<int> facts = [!size("abc"), !empty(""), !find("abcb", "b", 2), !find("a", "z"), !match("abc", "^a.c$")];
        }"#,
        expect![[r#"
            Op
            Test joined="ab1Op3" block=[{ "x" y}] parts=["ell", "boonoonoo", "A", "b"] more=["1+2", "[Op]", ""\"] facts=[3, 1, 3, -1, 1]
        "#]],
    );
}

#[test]
fn lists() {
    check(
        r#"
        defvar xs = [1, 2, 3, 4,];
        def Test {
          list<list<int>> slices = [xs[3...1, 0], xs[1,], [xs[2]], xs[[0, 1]], !tail(xs), [!head(xs)] # [9]];
          list<list<int>> made = [!range(2), !range(5, 0, -2), !listsplat(7, 2), !listflatten([[1], [], [2]]), !listremove(xs, [2])];
          list<int> mapped = !foreach(x, !filter(x, xs, !gt(x, 2)), !foldl(x, xs, sum, y, !add(sum, y)));
        }"#,
        expect![[r#"
            Test slices=[[4, 3, 2, 1], [2], [3], [1, 2], [2, 3, 4], [1, 9]] made=[[0, 1], [5, 3, 1], [7, 7], [1, 2], [1, 3, 4]] mapped=[13, 14]
        "#]],
    );
}

#[test]
fn dags() {
    check(
        r#"
        def ins; def outs;
        defvar d = (ins:$head 1:$a, $b, (ins "s"));
        def Test {
          list<dag> made = [!con(d, (ins 2)), !dag(outs, [1, 2], ["x", ?]), !foreach(x, (ins ins, (ins)), !subst(ins, outs, x))];
          list<dag> set = [!setdagarg(d, "b", 5), !setdagname(d, 0, "z"), !setdagop(d, outs), !setdagopname((ins), "n")];
          list<string> names = [!getdagname(d, 1), !getdagname(d, 2), !getdagopname(d), !cast<string>(!getdagop(d))];
          list<int> args = [!getdagarg<int>(d, "a"), !getdagarg<int>(d, 2), !size(d)];
        }"#,
        expect![[r#"
            ins
            outs
            Test made=[(ins:$head 1:$a, ?:$b, (ins "s"), 2), (outs 1:$x, 2), (outs outs, (outs))] set=[(ins:$head 1:$a, 5:$b, (ins "s")), (ins:$head 1:$z, ?:$b, (ins "s")), (outs 1:$a, ?:$b, (ins "s")), (ins:$n)] names=["b", ?, "head", "ins"] args=[1, ?, 3]
        "#]],
    );
}

#[test]
fn bits_may_refer_to_unset_fields() {
    check(
        r#"
        class Inst { bits<6> code_; bits<2> rd; let code_{1-0} = rd; let code_{5} = 1; let code_{4} = code_{5}; }
        def Open : Inst;
        def Closed : Inst { let rd = 2; let code_{2...3} = {1, 0}; int number = code_; }"#,
        expect![[r#"
            Open code_={ 1, 1, ?, ?, rd{1}, rd{0} } rd={ ?, ? }
            Closed code_={ 1, 1, 0, 1, 1, 0 } rd={ 1, 0 } number=54
        "#]],
    );
}

#[test]
fn unset_is_harmless_until_a_def_needs_it() {
    check(
        r#"
        class Lazy<list<int> xs> { int missing = ?; int next = !add(missing, 1); int third = xs[2]; int size = !size(xs); }
        def Test { int size = Lazy<[1]>.size; bit known = !initialized(Lazy<[1]>.missing); }"#,
        expect![[r#"
            Test size=1 known=0
        "#]],
    );
}

#[test]
fn records_may_name_themselves_and_be_cast() {
    check(
        r#"
        class Node; class Node { Node next = !cast<Node>(NAME); }
        class Leaf : Node { int value = 7; }
        class Value<Node n> { int value = !if(!isa<Leaf>(n), !cast<Leaf>(n).value, -1); }
        def A : Node; def B : Leaf { Node me = B; }
        def Test { list<int> values = [Value<A>.value, Value<B>.value]; }"#,
        expect![[r#"
            A next=A
            B next=B value=7 me=B
            Test values=[-1, 7]
        "#]],
    );
}

#[test]
fn preprocessor() {
    check(
        r#"
        #define A
        #ifdef A
          #ifndef ODSGEN
            def Wrong; "
          #else // a comment
            def Right; /* nested /* comments */ */
          #endif
        #else
          #ifdef A
          #else
            def AlsoWrong;
          #endif
        #endif
        def 3D;"#,
        expect![[r#"
            Right
            3D
        "#]],
    );
}

#[test]
fn dump_is_a_note() {
    check(
        r#"
        def A { int x = 1; }
        dump "x is " # !repr(A.x);"#,
        expect![[r#"
            note: x is 1
             --> t.td:3:14
              |
            3 |         dump "x is " # !repr(A.x);
              |              ^^^^^^^^^^^^^^^^^^^^
            A x=1
        "#]],
    );
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let text = "#ifndef A\n#define A\ndef\tX { code c = [{ é\n}]; } // ü\n#endif";
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(super::show(text), "X c=[{ é\n}]\n");
    assert_eq!(super::show(&saved), super::show(text));
    assert_eq!(super::show(&text.replace('\n', "\r")), super::show(text));
}

#[test]
fn subst_of_three_variables_substitutes_the_variables() {
    check(
        r#"
        class C<string a, string b, string c> {
          list<string> results = [!subst(a, b, c), !subst(a, b, a), !subst(a, b # "", c)];
        }
        def Test : C<"a", "o", "banana">;"#,
        expect![[r#"
            Test results=["banana", "o", "bonono"]
        "#]],
    );
}
