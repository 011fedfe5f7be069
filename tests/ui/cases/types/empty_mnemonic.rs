odsgen_macros::include_ops!("empty_mnemonic.td");

fn main() {}
