odsgen_macros::include_ops!("wrong_list.td");

fn main() {}
