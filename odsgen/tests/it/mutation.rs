//! Seeded mutations of definitions give Rust that parses or located errors, and never a panic.

use odsgen::{Hooks, Options, emit, reference};
use odsgen_test_support::fuzz;

fn compiles(text: &str) -> bool {
    match crate::model(text, &Options::default()) {
        Ok(model) => {
            let (plain, formatted) =
                (emit::rust(&model, Hooks::Optional), emit::formatted_rust(&model, Hooks::Required));
            for rust in [plain, formatted, emit::stubs(&model)] {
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

/// Where a definition's own Rust meets the generator's.
#[test]
fn mutated_rust_gives_rust_or_located_errors() {
    const PLACES: [&str; 5] = [
        r#"def A : Op<D, "a"> { let builders = [OpBuilder<(ins "@":$x, CArg<"@", "{}">:$y), [{ todo!() }]>]; }"#,
        r#"def A : TypeDef<D, "A"> { let builders = [TypeBuilder<(ins CArg<"@", "|| f(1)">:$x), [{ todo!() }], "@">]; }"#,
        r#"def I : OpInterface<"I"> { let methods = [InterfaceMethod<"", "@", "m", (ins "@":$x)>]; } def A : Op<D, "a", [I]>;"#,
        r#"def I : OpInterface<"I"> { let verify = [{ @ }]; let methods = [InterfaceMethod<"", "u8", "m", (ins), [{ @ }]>]; }"#,
        r#"def I : OpInterface<"I"> { let extraSharedClassDeclaration = [{ @ }]; let extraClassDeclaration = [{ @ }]; }"#,
    ];
    let samples = [
        "impl Fn(&[Value]) -> &'static dyn Send",
        "&mut (impl Iterator<Item = &'_ str> + Send)",
        "Option<fn(&u8) -> [&Self; 2]>",
        "function_ref<SmallVector<Operation *>(OpBuilder &, ArrayRef<int64_t>)>",
        "let x = match self { _ if a < b => 1, _ => -2 }; { x } as u8 // done",
        "/// A line.\npub(crate) const fn f<T>(self) -> u8 where T: Copy { 1 } impl Tr for $cppClass { type A = u8; }",
    ];
    fuzz::run(&samples, 30, |code| {
        let header = "include \"mlir/IR/AttrTypeBase.td\"\ninclude \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"d\"; }\n";
        PLACES.map(|place| compiles(&[header, &place.replace('@', code)].concat())).contains(&true)
    });
}

#[test]
fn mutated_definitions_give_rust_or_located_errors() {
    let files = std::fs::read_dir("../tests/generated/defs").unwrap().map(|entry| entry.unwrap().path());
    let mut samples: Vec<_> = files.filter_map(|path| std::fs::read_to_string(path).ok()).collect();
    samples.sort();
    fuzz::run(&samples, 60, compiles);
}
