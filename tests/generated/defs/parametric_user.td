// A dialect that uses the types and attributes of another.
include "parametric.td"

def Q : Dialect { let name = "q"; let cppNamespace = "::q"; }

def BorrowOp : Op<Q, "borrow"> {
  let arguments = (ins AccessAttr:$access, OrderAttr:$order);
  let results = (outs Buffer:$buffer);
  let assemblyFormat = "$access $order attr-dict `:` type($buffer)";
}
