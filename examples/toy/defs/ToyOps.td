// A small language of matrices. Its functions are those of the func dialect.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
  let summary = "Programs that compute with matrices and print them";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  bit isInlinable = 1;
}

// Types and an attribute

def Toy_Matrix : TypeDef<Toy_Dialect, "Matrix"> {
  let summary = "matrix of 64-bit floats";
  let mnemonic = "matrix";
  let parameters = (ins "uint32_t":$rows, "uint32_t":$columns);
  let assemblyFormat = "`<` $rows `by` $columns `>`";
  let extraClassDeclaration = [{
    /// The numbers of rows and of columns.
    pub fn size(self, ctx: &Context) -> [u32; 2] { [self.rows(ctx), self.columns(ctx)] }
  }];
}

def Toy_Unshaped : TypeDef<Toy_Dialect, "Unshaped"> {
  let summary = "matrix whose shape is yet to be inferred";
  let mnemonic = "unshaped";
}

def Toy_AnyMatrix : AnyTypeOf<[Toy_Matrix, Toy_Unshaped]>;

def Toy_Entries : AttrDef<Toy_Dialect, "Entries"> {
  let summary = "entries of a matrix, row by row";
  let mnemonic = "entries";
  let parameters = (ins ArrayRefParameter<"double">:$numbers);
  let assemblyFormat = "`<` $numbers `>`";
}

// Interfaces

def Toy_ShapeRule : OpInterface<"ShapeRule"> {
  let cppNamespace = "::toy";
  let description = "An op whose result has a shape that follows from those of its operands.";
  let methods = [
    InterfaceMethod<"The size of the result. Fails if the operands do not fit each other.",
        "Result<[u32; 2]>", "resultSize", (ins "&[[u32; 2]]":$operands)>,
  ];
  let verify = [{ crate::shapes::verify(self, ctx) }];
}

def Toy_Entrywise : OpInterface<"Entrywise"> {
  let cppNamespace = "::toy";
  let description = "An op that can compute each entry of its result by itself.";
  let methods = [
    InterfaceMethod<"Builds the ops that give one entry, once the operands are buffers.", "Value", "buildEntry",
        (ins "&mut Builder":$b, "Value":$row, "Value":$column)>,
  ];
}

// Ops

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;

class Toy_MatrixOp<string mnemonic, dag inputs, list<Trait> traits = [DeclareOpInterfaceMethods<Toy_Entrywise>]>
    : Toy_Op<mnemonic, traits # [Pure, DeclareOpInterfaceMethods<Toy_ShapeRule>]> {
  let arguments = inputs;
  let results = (outs Toy_AnyMatrix:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` type($result)";
}

def Toy_ConstantOp : Toy_Op<"constant", [Pure]> {
  let summary = "Gives a matrix";
  let description = [{
    ```mlir
    %identity = toy.constant <1.0, 0.0, 0.0, 1.0> : <2 by 2>
    ```
  }];
  let arguments = (ins Toy_Entries:$entries);
  let results = (outs Toy_Matrix:$result);
  let assemblyFormat = "$entries attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def Toy_CastOp : Toy_MatrixOp<"cast", (ins Toy_AnyMatrix:$input), [DeclareOpInterfaceMethods<CastOpInterface>]> {
  let summary = "Forgets or states the shape of a matrix, as the signature of a function asks";
}

def Toy_TransposeOp : Toy_MatrixOp<"transpose", (ins Toy_AnyMatrix:$input)> {
  let summary = "Swaps rows and columns";
}

def Toy_AddOp : Toy_MatrixOp<"add", (ins Toy_AnyMatrix:$lhs, Toy_AnyMatrix:$rhs)> {
  let summary = "Adds two matrices";
}

def Toy_MulOp : Toy_MatrixOp<"mul", (ins Toy_AnyMatrix:$lhs, Toy_AnyMatrix:$rhs)> {
  let summary = "Multiplies two matrices";
}

def Toy_RepeatOp : Toy_Op<"repeat", [RecursiveMemoryEffects, RecursivelySpeculatable,
    SingleBlockImplicitTerminator<"YieldOp">, DeclareOpInterfaceMethods<LoopLikeOpInterface>,
    DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let summary = "Passes a matrix through its body several times";
  let description = [{
    ```mlir
    %eighth_power = toy.repeat 3 from %a : !toy.unshaped -> !toy.unshaped {
    ^body(%x: !toy.unshaped):
      %square = toy.mul %x, %x : !toy.unshaped, !toy.unshaped -> !toy.unshaped
      toy.yield %square : !toy.unshaped
    }
    ```
  }];
  let arguments = (ins UI32Attr:$times, Toy_AnyMatrix:$start);
  let results = (outs Toy_AnyMatrix:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$times `from` $start attr-dict `:` type($start) `->` type($result) $body";
}

def Toy_YieldOp : Toy_Op<"yield", [Pure, ReturnLike, Terminator, HasParent<"RepeatOp">]> {
  let summary = "Gives the matrix that the next iteration starts from";
  let arguments = (ins Toy_AnyMatrix:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Toy_PrintOp : Toy_Op<"print"> {
  let summary = "Prints a matrix, a row to a line";
  let arguments = (ins Toy_AnyMatrix:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

// A pattern, which `--canonicalize` applies

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;

def TransposeTwice : Pat<(Toy_TransposeOp:$result (Toy_TransposeOp $x)), (replaceWithValue $x),
    [(SameType $result, $x)]>, CanonicalRule;
