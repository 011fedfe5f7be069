// Descriptions of bytecode encodings. The generator tells the primitives by the calls in `cParser`,
// and writes the reverse of what they read, so they have no printers.

#ifndef ODSGEN_BYTECODE_BASE
#define ODSGEN_BYTECODE_BASE

class Bytecode<string parse = "", string build = "", string print = "", string get = "",
               string t = ""> {
  string cType = t;
  string cParser = parse;
  string cBuilder = build;
  string cPrinter = print;
  string cGetter = get;
  string printerPredicate = "";
}

class OdsLikeBytecode<Bytecode t> : Bytecode<t.cParser, t.cBuilder, t.cPrinter, t.cGetter, t.cType>;
class WithParser<string p = "", Bytecode t = Bytecode<>> : OdsLikeBytecode<t> { let cParser = p; }
class WithBuilder<string b = "", Bytecode t = Bytecode<>> : OdsLikeBytecode<t> { let cBuilder = b; }
class WithPrinter<string p = "", Bytecode t = Bytecode<>> : OdsLikeBytecode<t> { let cPrinter = p; }
class WithGetter<string g = "", Bytecode t = Bytecode<>> : OdsLikeBytecode<t> { let cGetter = g; }
class WithType<string ty = "", Bytecode t = Bytecode<>> : OdsLikeBytecode<t> { let cType = ty; }

class CompositeBytecode<string t = ""> : WithType<t>;
class OdsReadBy<string method> : WithParser<"succeeded($_reader." # method # "($_var))">;
class AttributeKind : OdsReadBy<"readAttribute">;
class TypeKind : OdsReadBy<"readType">;
class KnownWidthAPInt<string s> : WithType<"APInt"> { string widthFrom = s; }
class KnownSemanticsAPFloat<string s> : WithType<"APFloat"> { string semanticsFrom = s; }
class ResourceHandle<string s> : WithType<s>;
class LocalVar<string t, string d> : WithParser<"(($_var = " # d # "), true)", WithType<t>>;
class List<Bytecode t> : OdsLikeBytecode<t>;
class Array<Bytecode t> {
  Bytecode elemT = t;
  string cBuilder = "";
}

def Attribute : AttributeKind;
def Type : TypeKind;
def Blob : OdsReadBy<"readBlob">;
def Bool : OdsReadBy<"readBool">;
def SignedVarInt : OdsReadBy<"readSignedVarInt">;
def VarInt : OdsReadBy<"readVarInt">;
def BoolList : List<Bool>;
def SignedVarIntList : List<SignedVarInt>;

def attr;
def none;
def type;

class DialectAttrOrType<dag d> {
  dag members = d;
  string cType = "";
  code postProcess = "";
}
let cBuilder = "get<$_resultType>(context, $_args)" in {
  class DialectAttribute<dag d> : DialectAttrOrType<d>, AttributeKind;
  class DialectType<dag d> : DialectAttrOrType<d>, TypeKind;
}
def ReservedOrDead : DialectAttrOrType<(none)>;

class OdsEncodedDialect<string d> {
  string dialect = d;
  list<DialectAttrOrType> elems;
}
class DialectAttributes<string d> : OdsEncodedDialect<d>;
class DialectTypes<string d> : OdsEncodedDialect<d>;

#endif
