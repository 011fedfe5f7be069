//! The built-in printing functions.

use expect_test::expect;
use odsgen_test_support::mlir;

use super::*;

fn program() -> String {
    let (mut outside, mut body) = (String::new(), String::new());
    let mut call = |name: &str, value: &str, ty: &str, attributes: &str| {
        let declaration = format!("func.func private @print{name}({ty}) {attributes}\n");
        if !outside.contains(&declaration) {
            outside += &declaration;
        }
        let operand = if ty.is_empty() { "" } else { "%x" };
        body += &format!(
            "scf.execute_region {{ {value} func.call @print{name}({operand}) : ({ty}) -> () scf.yield }}\n"
        );
    };
    call("Open", "", "", "");
    for float in
        ["0.0", "-1.5", "100000.0", "999999.5", "0.0001", "0.00001234567", "1.0e300", "0x7FF0000000000000"]
    {
        call("F64", &format!("%x = arith.constant {float} : f64"), "f64", "");
        call("Comma", "", "", "");
    }
    call("F32", "%x = arith.constant 0xFFC00000 : f32", "f32", "");
    call("Close", "", "", "");
    call("I64", "%x = arith.constant -1", "i64", "");
    call("Comma", "", "", "");
    call("U64", "%x = arith.constant -1", "i64", "");
    call("Newline", "", "", "");
    let mut globals = String::new();
    for (name, shape, element, data, as_shape) in [
        ("MemrefI32", "2x2x2x", "i32", "[[[1, 2], [3, 4]], [[5, 6], [7, -8]]]", "*x"),
        ("MemrefF64", "", "f64", "2.5", "*x"),
        ("MemrefShapeF32", "2x3x", "f32", "0.0", "*x"),
        ("Memref1dI8", "2x", "i8", "[65, 66]", "?x"),
    ] {
        let (own, ty) = (format!("memref<{shape}{element}>"), format!("memref<{as_shape}{element}>"));
        globals += &format!("memref.global @{name} : {own} = dense<{data}>\n");
        let value = format!("%g = memref.get_global @{name} : {own} %x = memref.cast %g : {own} to {ty}");
        call(name, &value, &ty, "attributes {llvm.emit_c_interface}");
    }
    format!("{globals}{outside}func.func @main() {{ {body} return }}")
}

fn printed() -> String {
    let mut output = Vec::new();
    compile(&program()).call_with_output::<(), ()>("main", (), &mut output).unwrap();
    let text = String::from_utf8(output).unwrap().replace("base@ = ", "");
    text.split_inclusive(' ').filter(|word| !word.starts_with("0x")).collect()
}

#[test]
fn numbers_and_memrefs() {
    expect![[r#"
        ( 0, -1.5, 100000, 1e+06, 0.0001, 1.23457e-05, 1e+300, inf, -nan )-1, 18446744073709551615
        Unranked Memref rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1] data =
        [[[1,    2],
          [3,    4]],
         [[5,    6],
          [7,    -8]]]
        Unranked Memref rank = 0 offset = 0 sizes = [] strides = [] data =
        [2.5]
        Unranked Memref rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1]
        Memref rank = 1 offset = 0 sizes = [2] strides = [1] data =
        [A,  B]
    "#]]
    .assert_eq(&printed().replace(" \n", "\n"));
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_prints_the_same() {
    assert_eq!(printed(), mlir::execute(&program()));
}
