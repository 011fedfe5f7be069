//! `odsgen lsp`, as editors drive it.

mod editor;

use std::fs;
use std::process::Command;

use editor::Editor;
use expect_test::expect;
use serde_json::{Value, json};

const BASE: &str = r#"include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
// An op of D.
class D_Op<string name, list<Trait> traits = []> : Op<D, name, traits> { int cost = 1; }
"#;

const OPS: &str = r#"include "Base.td"
def AddOp : D_Op<"lhs", [AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Adds $lhs";
  let cost = 2;
  let arguments = (ins I32:$lhs, TensorOf<[F32]>:$rhs);
  /* 🧮 é */ let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($rhs)";
}
def NegOp : D_Op<"neg"> { let arguments = (ins I64:$lhs); }
"#;

fn editor() -> Editor {
    let mut editor = Editor::new(&[("Base.td", BASE), ("Ops.td", OPS)]);
    editor.open("Ops.td");
    editor
}

fn labels(editor: &mut Editor, name: &str, around: &str) -> Vec<String> {
    let items = editor.at("completion", name, around, json!({})).unwrap();
    items.as_array().unwrap().iter().map(|it| it["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn errors_of_both_kinds_come_together_and_their_fixes_mend_them() {
    for line_end in ["\n", "\r\n"] {
        let (mut editor, ops) = (editor(), OPS.replace('\n', line_end));
        editor.edit("Ops.td", &ops.replace("`,` $rhs", "`,` $rsh").replace("I64:$lhs);", "I64:$lhs)"));
        expect![[r#"
            7 [] expected `;`, found `}`
            5 [$rsh] `d.lhs` has no operand, result, attribute, region or successor `rsh`
        "#]]
        .assert_eq(&editor.messages("Ops.td"));
        for around in ["$r|sh", "I64:$lhs)|"] {
            let actions =
                editor.at("codeAction", "Ops.td", around, json!({ "context": { "diagnostics": [] } }));
            editor.apply(&actions.unwrap()[0]["edit"]);
        }
        assert_eq!((editor.messages("Ops.td"), &editor.texts["Ops.td"]), (String::new(), &ops));
    }
}

#[test]
fn a_fix_adds_a_missing_include() {
    let mut editor = editor();
    editor.edit("Ops.td", &OPS.replace("\"neg\"", "\"neg\", [Pure]"));
    let actions = editor.at("codeAction", "Ops.td", "P|ure", json!({ "context": { "diagnostics": [] } }));
    editor.apply(&actions.unwrap()[0]["edit"]);
    assert_eq!(editor.messages("Ops.td"), "");
    assert_eq!(
        editor.texts["Ops.td"].lines().nth(1),
        Some("include \"mlir/Interfaces/SideEffectInterfaces.td\"")
    );
}

#[test]
fn names_lead_to_their_declarations() {
    let mut editor = editor();
    let found = ["D_|Op<\"neg", "|$rhs)\"", "[\"l|hs\"", "co|st", "Ba|se.td"].map(|around| {
        let found = editor.at("definition", "Ops.td", around, json!({})).unwrap();
        editor.places(&found)
    });
    assert_eq!(found, ["Base.td:3 D_Op", "Ops.td:4 rhs", "Ops.td:4 lhs", "Base.td:3 cost", "Base.td:0 "]);

    let base = &editor.at("definition", "Ops.td", "I6|4", json!({})).unwrap()[0];
    let text = fs::read_to_string(Editor::path_of(&base["uri"])).unwrap();
    assert!(
        text.lines().nth(base["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap().contains("I64")
    );
}

#[test]
fn references_reach_files_that_are_not_open() {
    let mut editor = Editor::new(&[("Base.td", BASE), ("Ops.td", OPS)]);
    editor.open("Base.td");
    let found =
        editor.at("references", "Base.td", "D_|Op", json!({ "context": { "includeDeclaration": true } }));
    assert_eq!(editor.places(&found.unwrap()), "Base.td:3 D_Op, Ops.td:1 D_Op, Ops.td:7 D_Op");
}

#[test]
fn renaming_changes_every_use_and_nothing_else() {
    let mut editor = editor();
    for (around, new) in [("I32:$l|hs", "left"), ("co|st", "price"), ("D_|Op", "Base")] {
        let edit = editor.at("rename", "Ops.td", around, json!({ "newName": new })).unwrap();
        editor.apply(&edit);
    }
    expect![[r#"
        include "mlir/IR/OpBase.td"
        def D : Dialect { let name = "d"; }
        // An op of D.
        class Base<string name, list<Trait> traits = []> : Op<D, name, traits> { int price = 1; }
        include "Base.td"
        def AddOp : Base<"lhs", [AllTypesMatch<["left", "rhs"]>]> {
          let summary = "Adds $lhs";
          let price = 2;
          let arguments = (ins I32:$left, TensorOf<[F32]>:$rhs);
          /* 🧮 é */ let assemblyFormat = "$left `,` $rhs attr-dict `:` type($rhs)";
        }
        def NegOp : Base<"neg"> { let arguments = (ins I64:$lhs); }
    "#]]
    .assert_eq(&(editor.texts["Base.td"].clone() + &editor.texts["Ops.td"]));
}

#[test]
fn a_renaming_that_would_do_harm_is_refused() {
    let mut editor = editor();
    editor.edit("Ops.td", &format!("{OPS}defvar one = 1;\nclass C<int n> {{ int sum = !add(n, one); }}"));
    let refusals =
        [("I3|2", "Int"), ("Neg|Op", "AddOp"), ("I32:$l|hs", "rhs"), ("Neg|Op", "a b"), ("int |n", "one")]
            .map(|(around, new)| {
                editor.at("rename", "Ops.td", around, json!({ "newName": new })).unwrap_err() + "\n"
            });
    expect![[r#"
        `I32` belongs to the base files
        renaming `NegOp` to `AddOp` would give an error: there is already a record named `AddOp`
        renaming `lhs` to `rhs` would give an error: the name `rhs` is used twice
        `a b` is not a name
        `one` already stands for something where `n` is used
    "#]]
    .assert_eq(&refusals.concat());
}

#[test]
fn renaming_follows_a_shared_format_into_other_files() {
    let base = format!("{BASE}class Unary<string n> : D_Op<n> {{ let assemblyFormat = \"$x attr-dict\"; }}");
    let op = "include \"Base.td\"\ndef A : Unary<\"a\"> { let arguments = (ins I32:$x); }";
    let mut editor = Editor::new(&[("Base.td", &base), ("A.td", op), ("B.td", op)]);
    editor.open("A.td");
    let edit = editor.at("rename", "A.td", "$|x", json!({ "newName": "y" })).unwrap();
    editor.apply(&edit);
    for (name, text) in [("Base.td", &*base), ("A.td", op), ("B.td", op)] {
        assert_eq!(editor.texts[name], text.replace("$x", "$y"));
    }
}

#[test]
fn renaming_respells_names_in_traits_and_leaves_lookalikes() {
    let text = r#"class Unused; include "Base.td"
defvar Same = AllTypesMatch<["x", "y"]>;
def D_LoopOp : D_Op<"loop", [Same, PredOpTrait<"x", CPred<"getX().getType() == $y.getType()">>]> {
  let arguments = (ins AnyType:$x, AnyType:$y);
  let builders = [OpBuilder<(ins CArg<"int", "x">:$count)>];
}
def D_EndOp : D_Op<"end", [ParentOneOf<["ModuleOp", "d::LoopOp"]>, HasParent<"LoopOp">]>;
"#;
    let mut editor = editor();
    editor.edit("Ops.td", &format!("\u{feff}{text}"));
    let refusal = editor.at("rename", "Ops.td", "\"Loop|Op", json!({ "newName": "ForOp" }));
    assert_eq!(refusal.unwrap_err(), "`LoopOp` follows from `D_LoopOp`: rename that");
    for (around, new) in [(":$|x", "lower_bound"), ("D_|LoopOp", "D_ForOp"), ("Un|used", "Spare")] {
        let edit = editor.at("rename", "Ops.td", around, json!({ "newName": new })).unwrap();
        editor.apply(&edit);
    }
    let changes = [
        ("[\"x", "[\"lower_bound"),
        ("$x", "$lower_bound"),
        ("getX", "getLowerBound"),
        ("LoopOp", "ForOp"),
        ("Unused", "Spare"),
    ];
    let expected = changes.iter().fold(format!("\u{feff}{text}"), |text, (old, new)| text.replace(old, new));
    assert_eq!(editor.texts["Ops.td"], expected);
}

#[test]
fn ops_with_equal_traits_are_renamed_apart() {
    let op = |name: &str, part: &str, getter: &str, parent: &str| {
        format!(
            r#"def {name} : D_Op<"{}", [AllTypesMatch<["{part}", "y"]>, HasParent<"{parent}">,
              PredOpTrait<"p", CPred<"{getter}().getType() == $y.getType()">>]> {{
              let arguments = (ins AnyType:${part}, AnyType:$y); }} // {name}
            "#,
            name.to_lowercase()
        )
    };
    let mut editor = editor();
    editor.edit("Ops.td", &[OPS, &op("A", "x", "getX", "NegOp"), &op("B", "x", "getX", "NegOp")].concat());
    for (around, new) in [(":$|x", "z"), ("def Neg|Op", "NotOp")] {
        let edit = editor.at("rename", "Ops.td", around, json!({ "newName": new })).unwrap();
        editor.apply(&edit);
    }
    let expected =
        [OPS.replace("NegOp", "NotOp"), op("A", "x", "getX", "NotOp"), op("B", "z", "getZ", "NotOp")];
    assert_eq!(editor.texts["Ops.td"], expected.concat());
}

#[test]
fn renaming_is_refused_while_a_use_may_be_hidden() {
    let mut editor = editor();
    let broken = "def X : D_Op<\"x\"> { let cost = = 3; }";
    for (more, around, why) in [
        (broken, "D_|Op<\"neg", "Ops.td:9 has `D_Op` in text that is not evaluated"),
        (broken, "I32:$l|hs", "errors may hide uses of `$lhs`"),
        ("#ifdef MORE\ndefvar v = NegOp;\n#endif\n", "def Neg|Op", "Ops.td:10 has `NegOp`"),
    ] {
        editor.edit("Ops.td", &format!("{OPS}{more}"));
        let refusal = editor.at("rename", "Ops.td", around, json!({ "newName": "other" })).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_misspelt_include_is_one_error() {
    let mut editor = editor();
    editor.edit("Ops.td", &OPS.replace("include", "inclde"));
    assert_eq!(editor.messages("Ops.td").lines().count(), 1);
}

#[test]
fn hovers_tell_what_a_name_means() {
    let mut editor = editor();
    let hovers = ["Neg|Op", "I3|2", "Tensor|Of", "`,` $r|hs", "D_|Op"].map(|around| {
        let hover = editor.at("hover", "Ops.td", around, json!({})).unwrap();
        format!("{}\n----\n", hover["contents"]["value"].as_str().unwrap())
    });
    let has = |index: usize, pieces: &[&str]| {
        assert!(pieces.iter().all(|it| hovers[index].contains(it)), "{}", hovers[index])
    };
    has(0, &["`d.neg`", "impl NegOp {", "pub fn lhs(self, ctx: &"]);
    has(1, &["def I32 : I<32>;", "IntegerType"]);
    has(2, &["class TensorOf<", "tensor of f32"]);
    has(3, &["TensorOf<[F32]>:$rhs", "tensor of f32"]);
    has(4, &["// An op of D.\nclass D_Op<string name"]);
}

#[test]
fn completions_fit_their_place_in_half_typed_text() {
    let mut editor = editor();
    let cases = [
        ("def X : D_", "D_Op", "I32"),
        ("def X : D_Op<\"x\"> { let ", "cost", "I32"),
        ("def X : D_Op<\"x\", [Comm", "Commutative", "I32"),
        ("def X : D_Op<\"x\"> { let arguments = (ins I", "I32", "attr-dict"),
        ("def X : D_Op<\"x\"> { let arguments = (ins I1:$flag); let assemblyFormat = \"$", "$flag", "$lhs"),
        ("def X : D_Op<\"x\"> { let assemblyFormat = [{ attr-d", "attr-dict", "I32"),
        ("include \"", "Base.td", "I32"),
        ("include \"mlir/IR/", "mlir/IR/EnumAttr.td", "Base.td"),
        ("defvar x = !", "foldl", "I32"),
    ];
    for (typed, fitting, unfitting) in cases {
        editor.edit("Ops.td", &format!("{OPS}{typed}"));
        let labels = labels(&mut editor, "Ops.td", &format!("{typed}|"));
        assert!(
            labels.iter().any(|it| it == fitting) && labels.iter().all(|it| it != unfitting),
            "{typed}: {labels:?}"
        );
    }
}

#[test]
fn the_outline_nests_parts_in_their_definitions() {
    let outline = editor().at("documentSymbol", "Ops.td", "|", json!({})).unwrap();
    let names = |symbols: &Value| {
        Vec::from_iter(symbols.as_array().unwrap().iter().map(|it| it["name"].to_string())).join(" ")
    };
    assert_eq!([names(&outline), names(&outline[0]["children"])], [r#""AddOp" "NegOp""#, r#""lhs" "rhs""#]);
}

#[test]
fn a_part_of_a_dialect_is_checked_where_it_is_included() {
    let part = "def MulOp : D_Op<\"mul\"> { let assemblyFormat = \"attr-dict\"; }";
    let mut editor = Editor::new(&[
        ("Base.td", BASE),
        ("All.td", "include \"Base.td\"\ninclude \"sub/Part.td\""),
        ("sub/Part.td", part),
    ]);
    editor.open("sub/Part.td");
    editor.open("All.td");
    assert_eq!(editor.messages("sub/Part.td") + &editor.messages("All.td"), "");
    editor.edit("sub/Part.td", &part.replace("attr-dict", "$x attr-dict"));
    expect![[r#"
        0 [$x] `d.mul` has no operand, result, attribute, region or successor `x`
        1 ["sub/Part.td"] sub/Part.td:1: `d.mul` has no operand, result, attribute, region or successor `x`
    "#]]
    .assert_eq(&(editor.messages("sub/Part.td") + &editor.messages("All.td")));
}

#[test]
fn include_folders_come_from_the_configuration_and_from_cmake() {
    let commands = "--- !FileInfo:\n  filepath: \"ROOT/lib/Ops.td\"\n  includes: \"ROOT/none;ROOT/vendor\"\n";
    for settings in
        [("odsgen.toml", "includes = [\"vendor\"]"), ("build/tablegen_compile_commands.yml", commands)]
    {
        let mut editor = Editor::new(&[("vendor/Base.td", BASE), ("lib/Ops.td", OPS), settings]);
        editor.open("lib/Ops.td");
        assert_eq!(editor.messages("lib/Ops.td"), "");
    }
}

#[test]
fn an_overlay_is_checked_against_the_files_that_the_crate_reads_with_it() {
    let overlay =
        "include \"odsgen/Overlay.td\"\ndef : Amend<\"NegOp\"> { let assemblyFormat = \"$lhs attr-dict\"; }";
    let call = "odsgen_macros::include_ops!(\"Ops.td\", \"Overlay.td\");";
    let mut editor =
        Editor::new(&[("Base.td", BASE), ("Ops.td", OPS), ("Overlay.td", overlay), ("lib.rs", call)]);
    editor.open("Overlay.td");
    assert_eq!(editor.messages("Overlay.td"), "");
    let found = ["Neg|Op", "$l|hs"].map(|it| editor.at("definition", "Overlay.td", it, json!({})).unwrap());
    assert_eq!(found.map(|it| editor.places(&it)), ["Ops.td:7 NegOp", "Ops.td:7 lhs"]);
    editor.edit("Overlay.td", &overlay.replace("$lhs", "$lsh"));
    expect![[r#"
        1 [$lsh] `d.neg` has no operand, result, attribute, region or successor `lsh`
    "#]]
    .assert_eq(&editor.messages("Overlay.td"));
}

#[test]
fn comprehensions_are_served_too() {
    let text = "def twice(A: f32(N)) -> (B: f32(N)) { B(i) = std_addf(A(i), A(i)); }\n";
    let mut editor = Editor::new(&[("Ops.tc", text)]);
    editor.open("Ops.tc");
    assert_eq!(editor.messages("Ops.tc"), "");
    let hover = editor.at("hover", "Ops.tc", "tw|ice", json!({})).unwrap();
    assert!(hover["contents"]["value"].as_str().unwrap().contains("impl TwiceOp"), "{hover}");
    assert!(labels(&mut editor, "Ops.tc", "= |std").iter().any(|it| it == "std_addf"));
    let edit = editor.at("rename", "Ops.tc", "|A(i)", json!({ "newName": "In" })).unwrap();
    editor.apply(&edit);
    assert_eq!(editor.texts["Ops.tc"], text.replace('A', "In"));
    editor.edit("Ops.tc", &text.replace("std_addf", "std_adf"));
    assert_eq!(editor.messages("Ops.tc"), "0 [std_adf] there is no tensor or function `std_adf`\n");
}

#[test]
fn nothing_that_an_editor_sends_ends_the_server() {
    let mut editor = editor();
    for bytes in [
        &b"Content-Length: 3\r\n\r\n{]\xff"[..],
        b"Content-Length: 99999999999999\r\n\r\n{}",
        b"Content-Length: 2\r\n\r\n{\"id\": 1}",
        b"noise\r\n\r\n",
    ] {
        editor.send_bytes(bytes);
    }
    editor.tell("textDocument/didChange", json!({ "textDocument": 5 }));
    assert!(
        editor.ask("textDocument/hover", json!([])).is_err() && editor.ask("no/such", json!({})).is_err()
    );
    editor.edit("Ops.td", "include \"/dev/stdin\"\nclass A<int n> { A next = A<!add(n, 1)>; }\ndef : A<0>;");
    assert_eq!(editor.messages("Ops.td").lines().count(), 2);
    assert!(editor.quit());
}

#[test]
fn a_dialect_can_be_typed_one_character_at_a_time() {
    let text = include_str!("typed.td");
    let mut editor = Editor::new(&[("Ops.td", "")]);
    editor.open("Ops.td");
    for (end, _) in text.char_indices() {
        editor.edit("Ops.td", &text[..end]);
        for method in ["completion", "definition", "codeAction"] {
            editor.at(method, "Ops.td", "|", json!({ "context": { "diagnostics": [] } })).unwrap();
        }
    }
    editor.edit("Ops.td", text);
    assert_eq!(editor.messages("Ops.td"), "");
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_shows_an_error_and_applies_its_fix() {
    let manual = include_str!("../../../../docs/reference/installing.md");
    let setup = manual.split("```lua\n").nth(1).and_then(|it| it.split("```").next()).unwrap();
    let ops = OPS.replace("`,` $rhs", "`,` $rsh");
    let files =
        [("Base.td", BASE), ("Ops.td", &ops), ("init.lua", setup), ("fix.lua", include_str!("fix.lua"))];
    let editor = Editor::new(&files);
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_odsgen")).parent().unwrap();
    let path = format!("{}:{}", binary.display(), std::env::var("PATH").unwrap());
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "Ops.td", "+luafile fix.lua", "+cquit"]);
    let output = neovim
        .env("PATH", path)
        .env("HOME", editor.folder.path())
        .current_dir(&editor.folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(fs::read_to_string(editor.folder.path().join("Ops.td")).unwrap(), OPS);
}
