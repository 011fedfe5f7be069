// Overlays: amendments to definitions whose own files stay as they are.
//
// They apply in the order in which they are written, once all files have been evaluated.

#ifndef ODSGEN_OVERLAY
#define ODSGEN_OVERLAY

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

// `names` has white space between its names. Each is that of a def, of a class, or of an op, a
// `!type` or an `#attribute` in the IR. A name of the IR may end in `*`.
class OverlayAmendment<string names> {
  string targets = names;
  // Names, of the same kinds, that are not meant.
  string except = "";
  // Only those with this text in a field of code.
  string mentioning = "";
  // Only those in which these fields are set, or are not: unset, empty and 0 count as not set.
  list<string> having = [];
  list<string> lacking = [];
  // Whether it is no error if what it names is missing.
  bit optional = 0;
}

// Each field that is set replaces the target's. To set one that is not listed here, declare it
// with the type that it has there.
class Amend<string names> : OverlayAmendment<names> {
  // Setting one of these three syntaxes takes away the others.
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = ?;
  bit hasFunctionSyntax = ?;

  // Dialects.
  string bytecodeEncodings = ?;
  bit hasBytecodeEncoding = ?;

  // Ops.
  dag arguments = ?;
  dag results = ?;
  dag regions = ?;
  dag successors = ?;
  string defaultDialect = ?;
  string resultName = ?;
  list<string> laterAttributes = ?;
  bit hasVerifier = ?;
  bit hasRegionVerifier = ?;
  bit hasFolder = ?;
  bit hasCanonicalizer = ?;
  bit hasCanonicalizeMethod = ?;
  bit skipDefaultBuilders = ?;

  // Types and attributes.
  string mnemonic = ?;
  dag parameters = ?;
  bit genVerifyDecl = ?;
  bit genMnemonicAlias = ?;

  // Parameters and constraints.
  string cppType = ?;
  string defaultValue = ?;
  string parser = ?;
  string printer = ?;
  string builderCall = ?;
  Pred predicate = ?;

  // These change a part of a field, and leave the rest.
  list<Trait> addTraits = [];
  // By the name of the def, of its class, or of the trait or interface in C++.
  list<string> removeTraits = [];
  list<OpBuilder> addBuilders = [];
  // Rust items, as `extraClassDeclaration` takes them.
  code addRust = "";
  // New constraints or types for the arguments, results, regions, successors or parameters of
  // these names.
  dag retype = (ins);
  // New names for them, as in `(ins "new":$old)`.
  dag rename = (ins);
}

// Gives ops, types or attributes an assembly format.
class SetFormat<string names, string format> : Amend<names> {
  let assemblyFormat = format;
}

// Gives ops the syntax of `func.func`.
class FunctionSyntax<string names> : Amend<names> {
  let hasFunctionSyntax = 1;
}

// Makes a parameter that is a def of its own a plain one of this type, without its C++ syntax.
class StoreAs<string names, string type> : Amend<names> {
  let cppType = type;
  let parser = "";
  let printer = "";
}

// Generates nothing for ops, types, attributes or rules.
class LeaveOut<string names> : OverlayAmendment<names>;

// Takes ops, types, attributes, enums or interfaces from the Rust module of another part of the same
// dialect, which has them under the same names. Registering this part registers that one.
class Reuse<string names, string path> : OverlayAmendment<names> {
  string module = path;
}

// Replaces each `from` in a field of text.
class ReplaceText<string names, string fieldName, string from, string to> : OverlayAmendment<names> {
  string inField = fieldName;
  string oldText = from;
  string newText = to;
}

// Puts `format` in the place of each `custom<name>(..)`. `$0`, `$1` and so on are its arguments.
class DefineDirective<string name, string format> : OverlayAmendment<"Op AttrOrTypeDef"> {
  string directive = name;
  string expansion = format;
  // Only the uses with this many arguments.
  int arity = ?;
}

// Gives each `CPred` whose text is `cpp`, white space aside, the meaning of another predicate.
class DefinePredicate<string cpp, Pred pred> : OverlayAmendment<"CPred"> {
  string cppText = cpp;
  Pred meaning = pred;
}

// Keeps and writes each parameter of the type `cpp`, and each element of a list of those, as one
// of the type `stored`.
class ParameterType<string cpp, string stored> {
  string cppType = cpp;
  string storedAs = stored;
  // Whether a `ParameterSyntax` hook reads and writes it instead.
  bit hasCustomSyntax = 0;
  bit optional = 0;
}

// Takes the hooks that have these names in the dialect's `hooks` module from another Rust module,
// such as the `hooks` of another dialect.
class UseHooks<Dialect user, string path, string names> {
  Dialect hookUser = user;
  string module = path;
  string hookNames = names;
  bit optional = 0;
}

#endif
