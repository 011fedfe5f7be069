// RUN: toy-opt %s --canonicalize --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @two_transposes_cancel
// CHECK-SAME:    (%[[A:.*]]: !toy.unshaped)
// CHECK-NEXT:    return %[[A]]
func.func @two_transposes_cancel(%a: !toy.unshaped) -> !toy.unshaped {
  %t = toy.transpose %a : !toy.unshaped -> !toy.unshaped
  %same = toy.transpose %t : !toy.unshaped -> !toy.unshaped
  return %same : !toy.unshaped
}

// CHECK-LABEL: @invariant_ops_leave_the_loop
// CHECK-NEXT:    toy.transpose
// CHECK-NEXT:    toy.repeat
// CHECK:           toy.add
func.func @invariant_ops_leave_the_loop(%a: !toy.unshaped) -> !toy.unshaped {
  %sum = toy.repeat 5 from %a : !toy.unshaped -> !toy.unshaped {
  ^body(%x: !toy.unshaped):
    %t = toy.transpose %a : !toy.unshaped -> !toy.unshaped
    %next = toy.add %x, %t : !toy.unshaped, !toy.unshaped -> !toy.unshaped
    toy.yield %next : !toy.unshaped
  }
  return %sum : !toy.unshaped
}
