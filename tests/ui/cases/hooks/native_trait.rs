odsgen_macros::include_ops!("native_trait.td");

fn main() {}
