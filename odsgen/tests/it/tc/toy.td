include "structured/Comprehensions.td"
def Toy : Dialect { let name = "toy"; }
def Costly : OpInterface<"Costly"> { let methods = [InterfaceMethod<"", "unsigned", "getCost">]; }
def : UnaryFunction<"erf", [OnFloat<"math.erf">]>;
