odsgen_macros::include_ops!("Formats.td");

#[test]
fn a_format() {
    let text = "%0, %i, %j = unrealized_conversion_cast to memref<4x4xf32>, index, index
        %1 = calc.load atomic %0[%i, %j] : memref<4x4xf32> -> f32";
    let printed = crate::read(register, text);
    assert!(printed.contains("calc.load atomic %0#0[%0#1, %0#2]"), "{printed}");
}
