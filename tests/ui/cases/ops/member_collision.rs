odsgen_macros::include_ops!("member_collision.td");

fn main() {}
