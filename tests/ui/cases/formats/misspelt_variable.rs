odsgen_macros::include_ops!("misspelt_variable.td");

fn main() {}
