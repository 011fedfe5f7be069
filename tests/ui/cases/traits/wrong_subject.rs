odsgen_macros::include_ops!("wrong_subject.td");

fn main() {}
