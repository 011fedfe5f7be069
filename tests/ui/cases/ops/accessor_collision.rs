odsgen_macros::include_ops!("accessor_collision.td");

fn main() {}
