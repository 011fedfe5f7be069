// What `.tc` files are compiled with: the class of their ops, and the functions that they can call.
// A `.td` file that includes this one can define more functions.

#ifndef ODSGEN_COMPREHENSIONS
#define ODSGEN_COMPREHENSIONS

include "LinalgBase.td"

def ComprehensionDefaults {
  string dialect = "linalg";
  string terminator = "linalg.yield";
  string cachedMaps = "linalg.memoized_indexing_maps";
}

defvar ComprehensionMethods = [{
  /// Makes the block anew, after a change to an element type or to an attribute that it depends on.
  pub fn rebuild_body(self, ctx: &mut ir::Context) -> ir::Result<()> {
    rt::comprehension::rebuild_body(*self, ctx)
  }
}];

class ComprehensionOp<Dialect dialect, string mnemonic, dag attributes, list<Trait> traits>
    : StructuredOp<dialect, mnemonic, attributes, traits> {
  bit hasComprehension = 1;
  let extraClassDeclaration = ComprehensionMethods;
}

// Interfaces

// An op with such an interface keeps to its definition even when its block is written out.
class FixesBody;

#ifndef LINALG_IR_LINALGINTERFACES
let cppNamespace = "::mlir::linalg" in {
  let description = "An op that sums products of its two inputs." in
  def LinalgContractionOpInterface : OpInterface<"ContractionOpInterface">, FixesBody;
  let description = "An op that slides a window over its first input." in
  def LinalgConvolutionOpInterface : OpInterface<"ConvolutionOpInterface">;
  let description = "An op that sets all elements of its output to one value." in
  def LinalgFillOpInterface : OpInterface<"FillOpInterface">;
}
#endif

// Functions

// The op that stands for a function whose last argument is of a kind: "Any", "Bool", "Integer",
// "Index", "Float" or "Complex". For a function without arguments, that is the kind of its result.
class ScalarForm<string kind, string name> {
  string op = name;
  string from = kind;
  // For a cast: the kind of its result, and whether the argument must be "narrower" or "wider".
  string to = "";
  string width = "";
  // An attribute of the op: the float `constant` of the result's type, or else the `i64` `value`.
  string attribute = "";
  string constant = "";
  int value = 0;
  // For a cast to "Complex", whose op joins two parts: the ops that take them from a complex
  // argument, or the one that makes the imaginary part of a real one from `constant`.
  list<string> parts = [];
}

class ScalarCastForm<string fromKind, string toKind, string name, string relation = "">
    : ScalarForm<fromKind, name> {
  let to = toKind;
  let width = relation;
}

class ScalarNumberForm<string name, string key, int number> : ScalarForm<"Any", name> {
  let attribute = key;
  let value = number;
}

class ScalarTestForm<string kind, string name, int predicate> : ScalarNumberForm<name, "predicate", predicate> {
  let from = kind;
}

class FloatConstantForm<string number> : ScalarForm<"Float", "arith.constant"> {
  let attribute = "value";
  let constant = number;
}

// `arguments` has "T" for each that is of the one free type, and else names the type. So does
// `result`; that of a cast is "" if the call gives it, as in `cast<f32>(x)`.
class ScalarFunction<string spelling, list<string> takes, string gives, list<ScalarForm> ops> {
  string name = spelling;
  list<string> arguments = takes;
  string result = gives;
  list<ScalarForm> forms = ops;
}

class UnaryFunction<string name, list<ScalarForm> forms> : ScalarFunction<name, ["T"], "T", forms>;
class BinaryFunction<string name, list<ScalarForm> forms> : ScalarFunction<name, ["T", "T"], "T", forms>;
class TestFunction<string name, list<ScalarForm> forms> : ScalarFunction<name, ["T", "T"], "i1", forms>;

// Functions without arguments: `name<T>()` for a float, and `name()` for an `i64`.
class FloatConstant<string name, string number> : ScalarFunction<name, [], "", [FloatConstantForm<number>]>;
class IntegerConstant<string name, int number>
    : ScalarFunction<name, [], "i64", [ScalarNumberForm<"arith.constant", "value", number>]>;

// A type of attribute whose cases, from 0, each stand for a function of the same signature.
class ScalarFunctionChoice<string spelling, Attr kept, list<ScalarFunction> cases> {
  string name = spelling;
  Attr attr = kept;
  list<ScalarFunction> functions = cases;
}

class OnBool<string op> : ScalarForm<"Bool", op>;
class OnInteger<string op> : ScalarForm<"Integer", op>;
class OnFloat<string op> : ScalarForm<"Float", op>;
class OnComplex<string op> : ScalarForm<"Complex", op>;

def : BinaryFunction<"add", [OnFloat<"arith.addf">, OnBool<"arith.ori">, OnInteger<"arith.addi">,
                             OnComplex<"complex.add">]>;
def : BinaryFunction<"sub", [OnFloat<"arith.subf">, OnInteger<"arith.subi">, OnComplex<"complex.sub">]>;
def : BinaryFunction<"mul", [OnFloat<"arith.mulf">, OnBool<"arith.andi">, OnInteger<"arith.muli">,
                             OnComplex<"complex.mul">]>;
def : BinaryFunction<"div", [OnFloat<"arith.divf">, OnInteger<"arith.divsi">, OnComplex<"complex.div">]>;
def : BinaryFunction<"div_unsigned", [OnInteger<"arith.divui">]>;
foreach name = ["max", "min"] in {
  defvar onFloat = OnFloat<"arith." # name # "imumf">;
  def : BinaryFunction<name, [onFloat, OnInteger<"arith." # name # "si">]>;
  def : BinaryFunction<name # "_unsigned", [onFloat, OnInteger<"arith." # name # "ui">]>;
}
def : UnaryFunction<"neg", [OnFloat<"arith.negf">, OnComplex<"complex.neg">]>;
foreach name = ["exp", "log", "sqrt", "tanh", "ceil", "floor"] in
  def : UnaryFunction<name, [OnFloat<"math." # name>]>;
def : UnaryFunction<"abs", [OnFloat<"math.absf">, OnInteger<"math.absi">]>;
foreach name = ["select", "std_select"] in
  def : ScalarFunction<name, ["i1", "T", "T"], "T", [ScalarForm<"Any", "arith.select">]>;

class IntegerTest<int predicate> : ScalarTestForm<"Integer", "arith.cmpi", predicate>;
class FloatTest<int predicate> : ScalarTestForm<"Float", "arith.cmpf", predicate>;

// As in Rust, only `ne` holds of a NaN.
def : TestFunction<"eq", [FloatTest<1>, IntegerTest<0>]>;
def : TestFunction<"ne", [FloatTest<13>, IntegerTest<1>]>;
foreach i = 0...3 in {
  defvar name = ["lt", "le", "gt", "ge"][i];
  def : TestFunction<name, [FloatTest<[4, 5, 2, 3][i]>, IntegerTest<!add(i, 2)>]>;
  def : TestFunction<name # "_unsigned", [IntegerTest<!add(i, 6)>]>;
}

class ComplexCastForm<string fromKind, list<string> partOps> : ScalarCastForm<fromKind, "Complex", "complex.create"> {
  let parts = partOps;
  let attribute = "value";
  let constant = "0";
}

class CastFunction<string name, string sign> : ScalarFunction<name, ["T"], "", [
    ScalarCastForm<"Integer", "Integer", "arith.ext" # sign # "i", "narrower">,
    ScalarCastForm<"Integer", "Integer", "arith.trunci", "wider">,
    ScalarCastForm<"Float", "Float", "arith.extf", "narrower">,
    ScalarCastForm<"Float", "Float", "arith.truncf", "wider">,
    ScalarCastForm<"Integer", "Float", "arith." # sign # "itofp">,
    ScalarCastForm<"Float", "Integer", "arith.fpto" # sign # "i">,
    ScalarCastForm<"Index", "Integer", "arith.index_cast">,
    ComplexCastForm<"Complex", ["complex.re", "complex.im"]>,
    ComplexCastForm<"Float", ["arith.constant"]>,
    ComplexCastForm<"Integer", ["arith.constant"]>]>;

def : CastFunction<"cast", "s">;
def : ScalarFunctionChoice<"type_fn", TypeFnAttr,
    [CastFunction<"cast_signed", "s">, CastFunction<"cast_unsigned", "u">]>;

// Functions that are one op each.
foreach name = ["addf", "subf", "mulf", "divf", "remf"] in
  def : BinaryFunction<"std_" # name, [OnFloat<"arith." # name>]>;
foreach name = ["addi", "subi", "muli"] in
  def : BinaryFunction<"std_" # name, [OnInteger<"arith." # name>]>;
foreach name = ["and", "or", "xor"] in
  def : BinaryFunction<"std_" # name, [OnInteger<"arith." # name # "i">]>;
def : BinaryFunction<"std_diviu", [OnInteger<"arith.divui">]>;
def : BinaryFunction<"std_divis", [OnInteger<"arith.divsi">]>;
def : UnaryFunction<"std_negf", [OnFloat<"arith.negf">]>;
foreach i = 0...9 in
  def : TestFunction<"std_cmpi_" # ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"][i],
                     [IntegerTest<i>]>;
foreach i = 0...13 in
  def : TestFunction<"std_cmpf_" # ["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                    "ueq", "ugt", "uge", "ult", "ule", "une", "uno"][i], [FloatTest<!add(i, 1)>]>;
def : ScalarFunction<"std_sexti32", ["T"], "i32",
                     [ScalarCastForm<"Integer", "Integer", "arith.extsi", "narrower">]>;

#endif
