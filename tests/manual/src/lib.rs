//! Empty: the code of the manual is in `tests/it` and `defs`.
