// The kinds of trait. `entityType` is "Op", "Type" or "Attribute".

#ifndef ODSGEN_TRAITS
#define ODSGEN_TRAITS

include "mlir/IR/Constraints.td"

class Trait;

class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }

// Known by name, to the runtime or through a hook.
class NativeTrait<string name, string entityType, code extraClassDeclaration = "",
                  code extraClassDefinition = ""> : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}

class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">::Impl", entityType>;

// Steers the generator, and leaves nothing at run time.
class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = "::mlir::" # entityType # "Trait::" # prop;
}

// Checked by the verifier.
class PredTrait<string descr, Pred pred> : Trait {
  string summary = descr;
  Pred predicate = pred;
}

#endif
