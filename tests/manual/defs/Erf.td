include "structured/Comprehensions.td"
def : UnaryFunction<"erf", [OnFloat<"math.erf">]>;
