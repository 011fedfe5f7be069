//! Seeded mutations of definitions give Rust or located errors, and never a panic.

use odsgen::{Hooks, Options, emit, reference};
use odsgen_test_support::fuzz;

fn compiles(text: &str) -> bool {
    match crate::model(text, &Options::default()) {
        Ok(model) => {
            for rust in [emit::rust(&model, Hooks::Required), emit::stubs(&model)] {
                syn::parse_file(&rust).unwrap_or_else(|error| panic!("not Rust: {error}"));
            }
            reference::markdown(&model);
            true
        }
        Err(errors) => {
            let is_elsewhere =
                |error: &&str| !error.lines().nth(1).is_some_and(|at| at.contains("--> t.td:"));
            // A statement that is left open runs on into the next file that is included.
            let misplaced =
                errors.split("\n\nerror").filter(|it| !it.contains(": expected ")).find(is_elsewhere);
            misplaced.is_some_and(|error| panic!("not on the user's line: {}", error.replace('\n', " ")))
        }
    }
}

#[test]
fn mutated_formats_give_rust_or_located_errors() {
    const OP: &str = r#"def A : Op<D, "a"> {
      let arguments = (ins I32:$a, Variadic<AnyType>:$b, AnyAttr:$c, UnitAttr:$d, DefaultValuedProp<I32Prop, "1">:$e);
      let results = (outs I1:$out); let regions = (region AnyRegion:$r);
      let successors = (successor VariadicSuccessor<AnySuccessor>:$s);"#;
    const TYPE: &str = r#"def A : TypeDef<D, "A"> { let mnemonic = "a"; let parameters =
      (ins "int":$a, OptionalArrayRefParameter<"Type">:$b, "Attribute":$c, DefaultValuedParameter<"int", "1">:$d);"#;
    let formats = [
        "$a (`,` $b^ `:` type($b)):(`none`)? $c oilist(`x` $d | `y` `(` $e `)`) attr-dict `do` $r $s",
        "operands $r prop-dict attr-dict-with-keyword `:` functional-type(operands, results) successors",
        "$a `` custom<X>($b, type($b), ref($a), \"s\") `\\n` qualified($c) ` ` regions (`e` $e^)? attr-dict $s",
        "`<` $a (`[` $b^ `]`):(`none`)? qualified($c) (`,` struct($d)^)? `>`",
        "`<` struct(params) `>`",
        "`<` $a custom<X>(ref($a), $b, \"s\") `` struct($c, custom<Y>($d)) `>`",
    ];
    fuzz::run(&formats, 60, |format| {
        let is_op = ["attr-dict", "$r", "$s"].iter().any(|word| format.contains(word));
        compiles(&format!(
            "include \"mlir/IR/OpBase.td\"\ninclude \"mlir/IR/AttrTypeBase.td\"\n\
             def D : Dialect {{ let name = \"d\"; }}\n{} let assemblyFormat = [{{ {format} }}]; }}",
            if is_op { OP } else { TYPE }
        ))
    });
}

#[test]
fn mutated_definitions_give_rust_or_located_errors() {
    let files = std::fs::read_dir("../tests/generated/defs").unwrap().map(|entry| entry.unwrap().path());
    let mut samples: Vec<_> = files.filter_map(|path| std::fs::read_to_string(path).ok()).collect();
    samples.sort();
    fuzz::run(&samples, 60, compiles);
}
