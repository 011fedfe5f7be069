// RUN: toy-run %s | FileCheck %s

// Doubles a row three times, and prints it as a column.

func.func @main() {
  %row = toy.constant <1.5, -2.0, 0.25> : <1 by 3>
  %last = toy.repeat 3 from %row : !toy.matrix<1 by 3> -> !toy.unshaped {
  ^body(%x: !toy.unshaped):
    %twice = toy.add %x, %x : !toy.unshaped, !toy.unshaped -> !toy.unshaped
    toy.yield %twice : !toy.unshaped
  }
  %column = toy.transpose %last : !toy.unshaped -> !toy.unshaped
  toy.print %column : !toy.unshaped
  return
}

// CHECK:      12
// CHECK-NEXT: -16
// CHECK-NEXT: 2
