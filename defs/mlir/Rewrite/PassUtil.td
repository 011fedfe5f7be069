// Options that passes made of rewrite patterns share.

#ifndef ODSGEN_PASS_UTIL
#define ODSGEN_PASS_UTIL

include "mlir/Pass/PassBase.td"

def RewritePassUtils {
  list<Option> options = [
    ListOption<"disabledPatterns", "disable-patterns", "std::string", "Patterns to leave out, by label">,
    ListOption<"enabledPatterns", "enable-patterns", "std::string", "The only patterns to apply, by label">
  ];
}

#endif
