odsgen_macros::include_ops!("same_mnemonic.td");

fn main() {}
