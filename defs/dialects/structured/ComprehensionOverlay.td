// For an overlay whose project has structured ops with their loops and blocks in C++.

#ifndef ODSGEN_COMPREHENSION_OVERLAY
#define ODSGEN_COMPREHENSION_OVERLAY

include "odsgen/Overlay.td"
include "Comprehensions.td"

// Each of these ops takes its syntax, loops, block and builder from the definition of the same name in a
// `.tc` file. It has the parts of a `StructuredOp`, and the attributes of that definition.
class UseComprehension<string names> : Amend<names> {
  bit hasComprehension = 1;
  let addTraits = [StructuredOpInterface];
  let addRust = ComprehensionMethods;
  let hasCustomAssemblyFormat = 0;
  let hasVerifier = 0;
  let skipDefaultBuilders = 0;
}

#endif
