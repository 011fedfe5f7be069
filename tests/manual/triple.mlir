func.func @triple(%x: i64) -> i64 {
  %three = arith.constant 3 : i64
  %product = arith.muli %x, %three : i64
  return %product : i64
}
