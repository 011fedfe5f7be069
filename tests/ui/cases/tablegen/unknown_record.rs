odsgen_macros::include_ops!("unknown_record.td");

fn main() {}
