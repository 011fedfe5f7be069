#[test]
fn an_encoding() {
    let text = "#bsr = #sparse_tensor.encoding<{
  map = (i, j) -> (i floordiv 4 : dense, j floordiv 2 : compressed, i mod 4 : dense, j mod 2 : dense),
  posWidth = 32
}>
        func.func private @f(tensor<8x8xf32, #bsr>)";
    assert!(crate::read(|_| {}, text).contains("posWidth = 32"));
}
