// Markers and string helpers that every other file uses.

#ifndef ODSGEN_UTILS
#define ODSGEN_UTILS

def ins;
def outs;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

// A function from strings to a string: read its `result`.
class StrFunc<string r> { string result = r; }

// A builder's parameter, with an optional default.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

class snakeCaseToCamelCase<string str> {
  // With an underscore in front, index `i` of `marked` is the character before index `i` of `str`.
  defvar marked = "_" # str;
  string ret = !subst("_", "", !interleave(!foreach(i, !range(!size(str)),
      !if(!eq(!substr(marked, i, 1), "_"), !toupper(!substr(str, i, 1)), !substr(str, i, 1))), ""));
}

#endif
