module {
  emitc.include <"a.h">
  emitc.include "b.h"
  emitc.global static const @g : !emitc.array<2xf32> = dense<1.000000e+00>
  emitc.global @h : i32 = 1 {x}
  emitc.global @o : !emitc.opaque<"a"> = #emitc.opaque<"x">
  emitc.class @c {
    emitc.field @f : i32 = 3
  }
  emitc.func @f(%arg0: i32, %arg1: i1, %arg2: index) attributes {specifiers = ["static"]} {
    %0 = expression %arg0, %arg1 : (i32, i1) -> i32 {
      %1 = conditional %arg1, %arg0, %arg0 : i32
      yield %1 : i32
    }
    for %arg3 = %arg0 to %arg0 step %arg0 : i32 {
    } {x}
    for %arg3 = %arg2 to %arg2 step %arg2 {
      for %arg4 = %arg2 to %arg2 step %arg2 {
      }
    }
    if %arg1 {
    } else {
      verbatim "a"
    } {x}
    if %arg1 {
    }
    switch %arg0 : i32 {x}
    case 1 {
      yield
    }
    case -2 {
      yield
    }
    default {
    }
    do {
      verbatim "a"
    } while {
      %1 = expression %arg1 : (i1) -> i1 {
        %2 = logical_not %arg1 : i1
        yield %2 : i1
      }
      yield %1 : i1
    } attributes {x}
    return
  }
}
