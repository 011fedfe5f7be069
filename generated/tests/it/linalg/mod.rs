mod cases;
mod generic;
mod mlir;
mod named;
mod passes;

use odsgen_ir::Pass;

/// A function around `body`.
fn function(arguments: &str, body: &str) -> String {
    format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}")
}

/// How a module prints after a pass.
fn after(pass: Pass, text: &str) -> String {
    let ctx = &mut crate::context();
    let module = crate::parse(ctx, text);
    (pass.run)(*module, ctx).unwrap();
    module.verify(ctx).unwrap();
    module.display(ctx).to_string()
}

fn reject(cases: &[String], messages: expect_test::Expect) {
    crate::reject(&cases.iter().map(String::as_str).collect::<Vec<_>>(), messages);
}
