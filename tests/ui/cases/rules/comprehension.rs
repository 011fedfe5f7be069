odsgen_macros::include_ops!("comprehension.tc", dialect = "toy");

fn main() {}
