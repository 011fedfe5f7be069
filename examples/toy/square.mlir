// Prints twice the product of a matrix and its transpose.
toy.program {
  %a = toy.constant <1.0, 2.0, 3.0, 4.0, 5.0, 6.0> : <2 by 3>
  %t = toy.transpose %a : <2 by 3>
  %same = toy.transpose %t : <3 by 2>
  %square = toy.mul %same, %t : <2 by 3> * <3 by 2> -> <2 by 2>
  %twice = toy.add %square, %square : <2 by 2>
  toy.print %twice : <2 by 2>
}
