//! Runaway input is refused with a place, and large input below the limits is accepted.

use super::{evaluate, show};

#[track_caller]
fn refused(text: &str, why: &str) {
    let errors = evaluate(text).err().expect("this should be refused");
    assert!(errors.starts_with(&format!("error: {why}")) && errors.contains("--> t.td:"), "{errors}");
}

#[test]
fn nesting() {
    let why = "this nests deeper than the limit";
    refused(&format!("defvar x = {};", "[".repeat(9999)), why);
    refused(&format!("defvar x = y{};", ".f".repeat(9999)), why);
    refused(&format!("def A {{ {} x; }}", "list<".repeat(9999)), why);
    refused(&format!("{} def A;", "if 1 then ".repeat(9999)), why);
    refused("def o; defvar x = !foldl((o), !range(9999), a, b, (o a));", "this value nests deeper");
    let aliases: String = (0..999).map(|n| format!("deftype T{} = list<T{n}>;\n", n + 1)).collect();
    refused(&format!("deftype T0 = int;\n{aliases}"), "this type nests deeper");
    let nested = format!("def A {{ int x = {}0{}; }}", "!add(1, ".repeat(490), ")".repeat(490));
    assert_eq!(show(&nested), "A x=490\n");
}

#[test]
fn recursion() {
    let why = "the evaluation recurses deeper";
    refused("class C<int n> { int r = C<!add(n, 1)>.r; } def A : C<0>;", why);
    refused("class C<int n> { list<C> r = !foreach(i, [1], C<!add(n, i)>); } def A : C<0>;", why);
    let sum = "class C<int n> { int r = !if(n, !add(n, C<!sub(n, 1)>.r), 0); } def A : C<2000>;";
    assert_eq!(show(sum), "A r=2001000\n");
}

#[test]
fn sizes() {
    refused("defvar x = !range(1000000000000);", "this has more elements");
    refused("defvar x = !listsplat(0, 1000000000000);", "this has more elements");
    refused("def o; defvar x = !foldl((o), !range(99), a, b, (o a, a));", "this has more elements");
    refused("defvar x = !foldl(\"ab\", !range(99), a, b, a # a);", "this string is longer");
    refused("def A { bits<99999999> x; }", "the width of `bits`");
    let diamond = |n| format!("class B{n} : A{n}; class C{n} : A{n}; class A{} : B{n}, C{n};\n", n + 1);
    refused(
        &format!("class A0;\n{}", (0..60).map(diamond).collect::<String>()),
        "this has more base classes",
    );
}

#[test]
fn appending_does_not_copy() {
    let text = "def A {
        int chars = !size(!foldl(\"\", !range(50000), a, b, a # \"xyz\"));
        int items = !size(!foldl([]<int>, !range(50000), a, b, a # [b]));
        bit numbers = !eq(!foldl(\"0\", !range(1, 50000), a, b, a # \",\" # b), !interleave(!range(50000), \",\"));
    }";
    assert_eq!(show(text), "A chars=150000 items=50000 numbers=1\n");
}

#[test]
fn errors_stop_at_a_hundred() {
    let errors = show(&(0..999).map(|n| format!("def A{n} : Missing;\n")).collect::<String>());
    assert_eq!(errors.matches("no class named").count(), 100);
    assert!(errors.ends_with("error: stopping after 100 errors\n"));
}
