odsgen_macros::include_ops!("infer_result_types.td");

fn main() {}
