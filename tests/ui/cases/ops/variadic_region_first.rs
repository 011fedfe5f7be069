odsgen_macros::include_ops!("variadic_region_first.td");

fn main() {}
