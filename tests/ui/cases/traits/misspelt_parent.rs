odsgen_macros::include_ops!("misspelt_parent.td");

fn main() {}
