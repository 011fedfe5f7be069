//! What compilers share beyond the IR: a pass manager, dialect conversion, analyses and general passes.
