// Interfaces of ops, types, attributes and dialects.

#ifndef ODSGEN_INTERFACES
#define ODSGEN_INTERFACES

include "mlir/IR/AttrTypeBase.td"

class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                      code methodBody = "", code defaultImplementation = ""> {
  string name = methodName;
  string description = desc;
  dag arguments = args;
  string returnType = retTy;
  code body = methodBody;
  code defaultBody = defaultImplementation;
}

class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                            code methodBody = "", code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

// Stands for the body of a method that an implementer need not write. For the interfaces of these
// files, the behaviour is in the runtime.
defvar OdsProvided = "return ::mlir::odsProvided();";

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  string cppInterfaceName = name;
  string cppNamespace = "";
  string description = "";
  list<Interface> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = [];
  code extraClassDeclaration = "";
  code extraSharedClassDeclaration = "";
  code extraClassOf = "";
}

class InterfaceTrait<string name> : NativeTrait<"", ""> {
  let trait = name # "::Trait";
  let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}

class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []>
    : InterfaceTrait<name> {
  list<Trait> dependentTraits = traits;
  code verify = verifyBody;
  bit verifyWithRegions = 0;
}

class OpInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

class DialectInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

// An interface of types or attributes is also the constraint "implements it".
class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Type<?, "type implementing " # name> {
  let cppType = !if(!empty(cppNamespace), name, cppNamespace # "::" # name);
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
}

class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>,
      Attr<?, "attribute implementing " # name> {
  defvar path = !if(!empty(cppNamespace), name, cppNamespace # "::" # name);
  let predicate = CPred<"::llvm::isa<" # path # ">($_self)">;
  let storageType = path;
  let returnType = path;
  let convertFromStorage = "$_self";
}

// In a trait list: the definition writes the methods that have no default, and those named.
class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}

class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      OpInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
  let methods = interface.methods;
}

class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      TypeInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
  let methods = interface.methods;
}

class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      AttrInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
  let methods = interface.methods;
}

#endif
