//! What `odsgen stubs` prints compiles beside the generated code.

#![allow(unused_imports)]

include!(concat!(env!("OUT_DIR"), "/stubs.rs"));

#[test]
#[should_panic(expected = "not yet implemented")]
fn a_stub_is_the_hook() {
    let mut ctx = odsgen_ir::Context::new();
    interfaces::register(&mut ctx);
    drop(odsgen_ir::parse(&mut ctx, "i.func @f()"));
}
