odsgen_macros::include_ops!("nothing_to_apply_to.td");

fn main() {}
