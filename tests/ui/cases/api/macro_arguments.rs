odsgen_macros::include_ops!("Ops.td", hook = "optional");
odsgen_macros::include_ops!("Ops.td", hooks = "maybe");
odsgen_macros::include_ops!("Ops.td", dialect = "tyo");

fn main() {}
