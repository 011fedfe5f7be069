// Ops, their regions and successors, and their traits. Including this file brings in the common
// constraints too.

#ifndef ODSGEN_OP_BASE
#define ODSGEN_OP_BASE

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

// Regions and successors

def region;
def successor;

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
def AnyRegion : Region<CPred<"true">, "any region">;

class OdsBlockCount<string test, int count, string bound>
    : Region<CPred<"::llvm::" # test # "($_self, " # count # ")">,
             "region of " # bound # " " # count # !if(!eq(count, 1), " block", " blocks")>;
class SizedRegion<int numBlocks> : OdsBlockCount<"hasNItems", numBlocks, "exactly"> {
  int blocks = numBlocks;
}
class MinSizedRegion<int numBlocks> : OdsBlockCount<"hasNItemsOrMore", numBlocks, "at least">;
class MaxSizedRegion<int numBlocks> : OdsBlockCount<"hasNItemsOrLess", numBlocks, "at most">;

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<?, "any block">;

// Ops

// A constraint together with a description and decorators, such as memory effects.
class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "",
                 list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

class OpBuilder<dag p, code b = ""> {
  dag dagParams = p;
  code body = b;
}
class DeprecatedOpBuilder<string reason, dag p, code b = "">
    : OpBuilder<p, b>, CppDeprecated<reason>;

class OpDocGroup {
  string summary;
  string description;
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string cppNamespace = dialect.cppNamespace;
  list<Trait> traits = props;

  string summary = "";
  string description = "";
  OpDocGroup opDocGroup = ?;

  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  string assemblyFormat = ?;

  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;

  // Hooks.
  bit hasCanonicalizeMethod = 0;
  bit hasCanonicalizer = 0;
  bit hasCustomAssemblyFormat = 0;
  bit hasFolder = 0;
  bit hasRegionVerifier = 0;
  bit hasVerifier = 0;
  bit useCustomPropertiesEncoding = 0;
}

class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

// Kinds of op trait. `traits` are those that the op must have as well.

class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "",
                    code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition> {
  list<Trait> dependentTraits = traits;
}
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op"> {
  list<Trait> dependentTraits = traits;
}
class GenInternalOpTrait<string prop, list<Trait> traits = []> : GenInternalTrait<prop, "Op"> {
  list<Trait> dependentTraits = traits;
}
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred> {
  list<Trait> dependentTraits = traits;
}

// Verified first, since other checks rely on it.
class StructuralOpTrait;

// Traits known by name

foreach name = ["AffineScope", "AutomaticAllocationScope", "ConstantLike", "Elementwise",
                "MemRefsNormalizable", "ResultsAreFloatLike", "ResultsBroadcastableShape",
                "SameOperandsAndResultElementType", "SameOperandsAndResultShape",
                "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands"] in
  def !strconcat(name, "") : NativeOpTrait<name>;

foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def !strconcat(name, "") : NativeOpTrait<"Is" # name>;

foreach name = ["AttrSizedOperandSegments", "AttrSizedResultSegments", "NoRegionArguments",
                "NoTerminator", "SingleBlock"] in
  def !strconcat(name, "") : NativeOpTrait<name>, StructuralOpTrait;

foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize",
                "SameVariadicResultSize"] in
  def !strconcat(name, "") : GenInternalOpTrait<name>;

foreach name = ["Scalarizable", "Tensorizable", "Vectorizable"] in
  def !strconcat(name, "") : NativeOpTrait<name, [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops>
    : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;

class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// Interfaces that may be attached later

class OdsPromises<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<"
            # !if(!empty(interface.cppNamespace), "", interface.cppNamespace # "::")
            # interface.cppInterfaceName # ">()">;
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : OdsPromises<interface>;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<OdsPromises<interface>, interface.summary>;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<OdsPromises<interface>, interface.summary>;

// Relations between named operands, results and attributes

defvar OdsShapedValue = "::llvm::cast<::mlir::ShapedType>($_self.getType())";

class Rank<string name> : StrFunc<!subst("_self", name, OdsShapedValue) # ".getRank()">;
class Shape<string name> : StrFunc<!subst("_self", name, OdsShapedValue) # ".getShape()">;
class ElementCount<string name>
    : StrFunc<!subst("_self", name, OdsShapedValue) # ".getNumElements()">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

class AnyPred<list<string> values>
    : CPred<!if(!empty(values), "false", "(" # !interleave(values, ") || (") # ")")>;
class AllMatchPred<list<string> values>
    : CPred<!if(!le(!size(values), 1), "true", !interleave(
          !foreach(other, !tail(values), "(" # !head(values) # ") == (" # other # ")"), " && "))>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

// `operator` is an expression of `$_self`, applied to each name.
class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;
class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;

class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"`" # !interleave(names, "`, `") # "` agree in " # summary,
                  AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"one of `" # !interleave(names, "`, `") # "` has " # summary,
                  AnyMatchOperatorPred<names, operator>> {
  list<string> values = names;
}

class AllTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "kind of type">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "getElementTypeOrSelf($_self)", "element type">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, OdsShapedValue # ".getNumElements()", "number of elements">;
class AllRanksMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, OdsShapedValue # ".getRank()", "rank">;
class AllShapesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, OdsShapedValue # ".getShape()", "shape">;

class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"`" # elementsArg # "` has one value for each element of `" # shapedArg
                  # "`, of its element type", And<[
        CPred<ElementCount<shapedArg>.result # " == $" # elementsArg # ".getTypes().size()">,
        OdsEach<"$" # elementsArg # ".getTypes()", "::mlir::Type",
                CPred<"$_self == " # ElementType<shapedArg>.result>>]>> {
  string shaped = shapedArg;
  string elements = elementsArg;
}

// `transform` computes the type of `rhsArg` from `$_self`, the type of `lhsArg`.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary, CPred<comparator # "("
          # !subst("$_self", "$" # lhsArg # ".getType()", transform)
          # ", $" # rhsArg # ".getType())">> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
}
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform,
                     "!get" # snakeCaseToCamelCase<lhsArg>.ret # "() || !get"
                     # snakeCaseToCamelCase<rhsArg>.ret # "() || " # comparator>;
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;

class TypeIsPred<string name, Type type>
    : SubstLeaves<"$_self", "$" # name # ".getType()", type.predicate>;
class TypeIs<string name, Type type>
    : PredOpTrait<"`" # name # "` is " # type.summary, TypeIsPred<name, type>>;

class OdsIsShaped<string value> : OdsOn<value # ".getType()", IsShapedTypePred>;
class OdsHolds<string value, Type type>
    : And<[OdsIsShaped<value>, OdsOn<"getElementTypeOrSelf(" # value # ")", type.predicate>]>;
class ElementTypeIsPred<string name, Type type> : OdsHolds<"$" # name, type>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"`" # name # "` holds " # type.summary, ElementTypeIsPred<name, type>>;

class OdsTypesAre<list<string> names, list<Type> types>
    : And<!foreach(i, !range(names), TypeIsPred<names[i], types[i]>)> {
  assert !eq(!size(names), !size(types)), "each name needs exactly one type";
}
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"`" # !interleave(inputArgs, "`, `") # "` are, in order, "
                  # !interleave(!foreach(type, allowedTypes, type.summary), ", "),
                  OdsTypesAre<inputArgs, allowedTypes>> {
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
}
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = "">
    : PredOpTrait<!if(!empty(description),
                      "the types of `" # !interleave(inputArgs, "`, `") # "` go together",
                      description),
                  Or<!foreach(types, allowedCombinations, OdsTypesAre<inputArgs, types>)>> {
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
}

// Relations between operands and results by position

class OdsShapedAt<string kind, int index>
    : And<[CPred<"$_op.getNum" # kind # "s() > " # index>,
           OdsIsShaped<"$_op.get" # kind # "(" # index # ")">]>;
class OdsSameElementType<list<string> values>
    : AllMatchPred<!foreach(value, values, "getElementTypeOrSelf($_op.get" # value # ")")>;

class TCopVTEtIs<int idx, Type type>
    : And<[CPred<"$_op.getNumOperands() > " # idx>, OdsHolds<"$_op.getOperand(" # idx # ")", type>]>;
class TCopVTEtAreSameAt<list<int> indices>
    : OdsSameElementType<!foreach(i, indices, "Operand(" # i # ")")>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[OdsShapedAt<"Operand", i>, OdsShapedAt<"Operand", j>, TCopVTEtAreSameAt<[i, j]>]>;

// Below, `i` counts results and `j` operands.
class TCOpResIsShapedTypePred<int i, int j>
    : And<[OdsShapedAt<"Result", i>, OdsShapedAt<"Operand", j>]>;
class TCresIsSameAsOpBase<int i, int j>
    : CPred<"$_op.getResult(" # i # ").getType() == $_op.getOperand(" # j # ").getType()">;
class TCresVTEtIsSameAsOpBase<int i, int j>
    : OdsSameElementType<["Result(" # i # ")", "Operand(" # j # ")"]>;
class TCresVTEtIsSameAsOp<int i, int j>
    : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;

class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<opId, resId>,
           CPred<"::mlir::OpTrait::util::getBroadcastedType($_op.getOperand(" # opId
                 # ").getType(), $_op.getResult(" # resId # ").getType())">]>;

#endif
