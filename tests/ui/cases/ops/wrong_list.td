include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (outs I32:$input);
  let results = ?;
}
