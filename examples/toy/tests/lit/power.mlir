// RUN: toy-opt %s | toy-opt | FileCheck %s --check-prefix=READ
// RUN: toy-opt %s --inline --toy-infer-shapes=strict --canonicalize | FileCheck %s --check-prefix=SHAPED
// RUN: toy-opt %s --pass-pipeline='builtin.module(inline,func.func(toy-infer-shapes),toy-lower,cse)' \
// RUN:   | FileCheck %s --check-prefix=LOWERED
// RUN: toy-run %s | FileCheck %s --check-prefix=PRINTS

// Prints the product of a matrix and its transpose, and then the fourth power of that.

func.func private @times_transpose(%a: !toy.unshaped) -> !toy.unshaped {
  %t = toy.transpose %a : !toy.unshaped -> !toy.unshaped
  %product = toy.mul %a, %t : !toy.unshaped, !toy.unshaped -> !toy.unshaped
  return %product : !toy.unshaped
}

func.func private @show(%m: !toy.matrix<2 by 2>) attributes {no_inline} {
  toy.print %m : !toy.matrix<2 by 2>
  return
}

func.func @main() {
  %a = toy.constant <1.0, 0.0, 1.0, 0.0, 0.0, 1.0> : <2 by 3>
  %any = toy.cast %a : !toy.matrix<2 by 3> -> !toy.unshaped
  %first = call @times_transpose(%any) : (!toy.unshaped) -> !toy.unshaped
  toy.print %first : !toy.unshaped
  %fourth = toy.repeat 2 from %first : !toy.unshaped -> !toy.unshaped {
  ^body(%x: !toy.unshaped):
    %square = func.call @times_transpose(%x) : (!toy.unshaped) -> !toy.unshaped
    toy.yield %square : !toy.unshaped
  }
  %shaped = toy.cast %fourth : !toy.unshaped -> !toy.matrix<2 by 2>
  call @show(%shaped) : (!toy.matrix<2 by 2>) -> ()
  return
}

// READ: func.func private @times_transpose(%{{.*}}: !toy.unshaped) -> !toy.unshaped
// READ: toy.repeat 2 from

// SHAPED-NOT:   @times_transpose
// SHAPED-LABEL: func.func @main
// SHAPED-NEXT:    %[[A:.*]] = toy.constant
// SHAPED-NEXT:    %[[T:.*]] = toy.transpose %[[A]] : !toy.matrix<2 by 3> -> !toy.matrix<3 by 2>
// SHAPED-NEXT:    %[[FIRST:.*]] = toy.mul %[[A]], %[[T]] : {{.*}} -> !toy.matrix<2 by 2>
// SHAPED:         %[[FOURTH:.*]] = toy.repeat 2 from %[[FIRST]] : {{.*}} -> !toy.matrix<2 by 2>
// SHAPED-NOT:     unshaped
// SHAPED:         call @show(%[[FOURTH]])

// LOWERED-NOT:   toy.
// LOWERED:       func.func private @printF64(f64)
// LOWERED-LABEL: func.func private @show
// LOWERED-SAME:    memref<2x2xf64>
// LOWERED-NOT:   {{toy\.|unrealized}}
// LOWERED:         %[[FOURTH:.*]] = scf.for {{.*}} -> (memref<2x2xf64>)
// LOWERED-NOT:   {{toy\.|unrealized}}
// LOWERED:         call @show(%[[FOURTH]]) : (memref<2x2xf64>) -> ()

// PRINTS:      2, 1
// PRINTS-NEXT: 1, 1
// PRINTS-NEXT: 34, 21
// PRINTS-NEXT: 21, 13
