odsgen_macros::include_ops!("misspelt_native.td");

fn main() {}
