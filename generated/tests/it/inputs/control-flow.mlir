func.func private @use(index)
func.func @constant_branches(%a: index, %b: index) -> index {
  %yes = arith.constant true
  %two = arith.constant 2 : i32
  cf.assert %yes, "holds"
  cf.cond_br %yes, ^first(%a : index), ^last(%b : index)
^first(%x: index):
  cf.switch %two : i32, [default: ^last(%b : index), 2: ^last(%x : index)]
^last(%y: index):
  return %y : index
}
func.func @diamond(%c: i1, %a: index, %b: index) -> index {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%a : index)
^right:
  cf.br ^join(%b : index)
^join(%x: index):
  return %x : index
}
func.func @dead_counter(%flag: i32, %a: index, %b: index) {
  cf.br ^loop(%a, %b, %a : index, index, index)
^loop(%dead: index, %same: index, %live: index):
  %next = arith.addi %dead, %a : index
  %more = arith.addi %live, %same : index
  call @use(%more) : (index) -> ()
  cf.switch %flag : i32, [default: ^end, 1: ^loop(%next, %same, %more : index, index, index),
                          2: ^end, 3: ^loop(%a, %b, %b : index, index, index)]
^end:
  return
}
func.func @endless() {
  cf.br ^one
^one:
  cf.br ^other
^other:
  cf.br ^one
}
func.func @neighbours(%c: i1, %d: i1, %a: index, %b: index) -> index {
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  %r = scf.if %yes -> index { scf.yield %a : index } else { scf.yield %b : index }
  scf.if %c { func.call @use(%a) : (index) -> () }
  scf.if %not { func.call @use(%b) : (index) -> () }
  scf.if %d { scf.if %c { func.call @use(%r) : (index) -> () } }
  %s = scf.if %c -> index { scf.yield %a : index } else { scf.yield %b : index }
  return %s : index
}
func.func @trips(%a: index, %n: index) -> (index, index, index, i8) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %none = scf.for %i = %n to %n step %c4 iter_args(%x = %a) -> index { scf.yield %i : index }
  %once = scf.for %i = %c0 to %c4 step %c4 iter_args(%x = %a) -> index {
    %y = arith.muli %x, %x : index
    scf.yield %y : index
  }
  %kept:3 = scf.for %i = %c0 to %n step %c4 iter_args(%x = %a, %same = %n, %dead = %a) -> (index, index, index) {
    %y = arith.addi %x, %same : index
    scf.yield %y, %same, %i : index, index, index
  }
  %one = arith.constant 1 : i8
  %high = arith.constant 200 : i8
  %last = scf.for unsigned %i = %one to %high step %high iter_args(%x = %high) -> i8 : i8 { scf.yield %i : i8 }
  return %none, %once, %kept#0, %last : index, index, index, i8
}
func.func @other_regions(%a: index, %t: tensor<4xindex>, %u: tensor<1xindex>) -> (index, tensor<4xindex>) {
  %no = arith.constant false
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %w = scf.while (%x = %a) : (index) -> index { scf.condition(%no) %x : index } do {
  ^bb0(%y: index):
    scf.yield %c1 : index
  }
  %s = scf.index_switch %c2 -> index case 2 { scf.yield %w : index } default { scf.yield %c1 : index }
  %e = scf.execute_region -> index { scf.yield %s : index }
  %p = scf.parallel (%i) = (%c1) to (%c2) step (%c1) init (%e) -> index {
    scf.reduce(%i : index) {
    ^bb0(%l: index, %r: index):
      %d = arith.addi %l, %r : index
      scf.reduce.return %d : index
    }
  }
  %f = scf.forall (%i) in (%c1) shared_outs(%o = %t) -> tensor<4xindex> {
    scf.forall.in_parallel { tensor.parallel_insert_slice %u into %o[%i] [1] [1] : tensor<1xindex> into tensor<4xindex> }
  }
  %callee = func.constant @use : (index) -> ()
  func.call_indirect %callee(%p) : (index) -> ()
  return %p, %f : index, tensor<4xindex>
}
