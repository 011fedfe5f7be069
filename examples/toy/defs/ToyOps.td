// A small language of matrices.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
  let summary = "Programs that compute with matrices and print them";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

// A type and an attribute

def Toy_Matrix : TypeDef<Toy_Dialect, "Matrix"> {
  let summary = "matrix of 64-bit floats";
  let mnemonic = "matrix";
  let parameters = (ins "usize":$rows, "usize":$columns);
  let assemblyFormat = "`<` $rows `by` $columns `>`";
  let extraClassDeclaration = [{
    /// The type of a value that is known to be a matrix.
    pub fn of(ctx: &Context, value: Value) -> Self {
      value.ty(ctx).cast(ctx).expect("the value is a matrix")
    }

    /// The numbers of rows and of columns.
    pub fn size(self, ctx: &Context) -> (usize, usize) { (self.rows(ctx), self.columns(ctx)) }

    /// The type with rows and columns swapped.
    pub fn transposed(self, ctx: &Context) -> Self {
      Self::get(ctx, self.columns(ctx), self.rows(ctx))
    }
  }];
}

def Toy_Entries : AttrDef<Toy_Dialect, "Entries"> {
  let summary = "entries of a matrix, row by row";
  let mnemonic = "entries";
  let parameters = (ins ArrayRefParameter<"double">:$numbers);
  let assemblyFormat = "`<` $numbers `>`";
}

// An interface

def Toy_Entrywise : OpInterface<"Entrywise"> {
  let cppNamespace = "::toy";
  let description = "An op that can compute each entry of its result from entries of its operands.";
  let methods = [
    InterfaceMethod<"Builds the ops that give one entry.", "Value", "buildEntry",
        (ins "&mut Builder":$b, "&[Scalars]":$operands, "usize":$row, "usize":$column)>,
  ];
}

// Ops

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;

class Toy_MatrixOp<string mnemonic, list<Trait> traits = []> : Toy_Op<mnemonic,
    traits # [Pure, HasParent<"ProgramOp">, DeclareOpInterfaceMethods<Toy_Entrywise>]> {
  let results = (outs Toy_Matrix:$result);
}

def Toy_ProgramOp : Toy_Op<"program", [HasParent<"::mlir::ModuleOp">, IsolatedFromAbove,
    NoRegionArguments, NoTerminator]> {
  let summary = "Holds the ops of a program";
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "attr-dict-with-keyword $body";
}

def Toy_ConstantOp : Toy_MatrixOp<"constant"> {
  let summary = "Gives a matrix";
  let description = [{
    ```mlir
    %identity = toy.constant <1.0, 0.0, 0.0, 1.0> : <2 by 2>
    ```
  }];
  let arguments = (ins Toy_Entries:$entries);
  let assemblyFormat = "$entries attr-dict `:` type($result)";
  let hasVerifier = 1;
  let builders = [
    OpBuilder<(ins:$build_from_rows "&[&[f64]]":$rows), [{
      let columns = rows.first().map_or(0, |row| row.len());
      let ty = MatrixType::get(builder, rows.len(), columns);
      let entries = EntriesAttr::get(builder, &rows.concat());
      builder.create(Self::build(*ty, entries))
    }]>,
  ];
}

def Toy_TransposeOp : Toy_MatrixOp<"transpose", [
    TypesMatchWith<"the result is the input turned over", "input", "result",
                   "|ctx, ty| ty.cast::<MatrixType>(ctx).map(|it| *it.transposed(ctx))">]> {
  let summary = "Swaps rows and columns";
  let arguments = (ins Toy_Matrix:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Toy_AddOp : Toy_MatrixOp<"add", [SameOperandsAndResultType]> {
  let summary = "Adds two matrices";
  let arguments = (ins Toy_Matrix:$lhs, Toy_Matrix:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Toy_MulOp : Toy_MatrixOp<"mul"> {
  let summary = "Multiplies two matrices";
  let arguments = (ins Toy_Matrix:$lhs, Toy_Matrix:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `*` type($rhs) `->` type($result)";
  let hasVerifier = 1;
}

def Toy_PrintOp : Toy_Op<"print", [HasParent<"ProgramOp">]> {
  let summary = "Prints a matrix, a row to a line";
  let arguments = (ins Toy_Matrix:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

// A pattern, which `--canonicalize` applies

def TransposeTwice : Pat<(Toy_TransposeOp (Toy_TransposeOp $x)), (replaceWithValue $x)>, CanonicalRule;
