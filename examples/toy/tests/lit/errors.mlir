// RUN: toy-opt %s --split-input-file --verify-diagnostics=only-expected --toy-infer-shapes --toy-lower
// RUN: not toy-opt %s --split-input-file --toy-infer-shapes=strict 2>&1 | FileCheck %s

// expected-error @+1 {{has 1 entries, but its type has 4}}
%a = toy.constant <1.0> : <2 by 2>

// -----

func.func @wrong_result(%a: !toy.matrix<1 by 2>) {
  // expected-error @+1 {{gives a 2 by 1 matrix}}
  %t = toy.transpose %a : !toy.matrix<1 by 2> -> !toy.matrix<1 by 2>
  return
}

// -----

func.func @found_by_inference(%a: !toy.matrix<1 by 2>) {
  %any = toy.cast %a : !toy.matrix<1 by 2> -> !toy.unshaped
  // expected-error @+1 {{cannot pair 2 columns with 1 rows}}
  %square = toy.mul %any, %any : !toy.unshaped, !toy.unshaped -> !toy.unshaped
  return
}

// -----

func.func @shape_changes_in_a_loop(%a: !toy.matrix<1 by 2>) {
  // CHECK: error: `toy.repeat` has no known shape
  // expected-error @+1 {{`toy.repeat` is not legal}}
  %r = toy.repeat 3 from %a : !toy.matrix<1 by 2> -> !toy.unshaped {
  ^body(%x: !toy.unshaped):
    %t = toy.transpose %x : !toy.unshaped -> !toy.unshaped
    toy.yield %t : !toy.unshaped
  }
  return
}
