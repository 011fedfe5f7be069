//! Large files, which several threads read and write. The outcome must be that of one thread.

use odsgen_ir::{Context, PrintOptions, bytecode, parse};

use super::{context, written};

/// Modules with a use before its definition, and then with uses in another order than the text's.
fn many_modules(attr: impl Fn(usize) -> &'static str) -> (Context, Vec<u8>) {
    let types = ["i1"; 200].join(", ");
    let module = |index| {
        format!(
            r#"module @m{index} {{
              "x.use"(%many#7) : (i1) -> ()
              %many:200 = "x.make"() {{at = {index}, a = {}}} : () -> ({types})
              "x.use"(%many#7, %many#7) ({{ ^a(%x: f32): "x.branch"(%x)[^b] : (f32) -> () ^b: "x.end"() : () -> () }}) : (i1, i1) -> ()
            }}"#,
            attr(index)
        )
    };
    let mut ctx = context();
    let text: String = (0..700).map(module).collect();
    let root = parse(&mut ctx, &text).unwrap();
    let [alone, together] = [1, 3].map(|threads| {
        ctx.set_threads(threads);
        written(&ctx, root)
    });
    assert!(alone == together);
    (ctx, alone)
}

/// The text and the bytecode of what is read, which must not depend on the threads.
fn read(ctx: &mut Context, bytes: &[u8]) -> Result<(String, Vec<u8>), String> {
    let [alone, together] = [1, 3].map(|threads| {
        ctx.set_threads(threads);
        let root =
            bytecode::read_unverified(ctx, "many", bytes.to_vec()).map_err(|error| error.to_string())?;
        let mut text = Vec::new();
        root.print_to(ctx, PrintOptions::GENERIC, &mut text).unwrap();
        Ok((String::from_utf8(text).unwrap(), written(ctx, root)))
    });
    assert!(alone == together);
    alone
}

#[test]
fn threads_read_what_was_written_or_find_the_same_fault() {
    let (mut ctx, mut bytes) = many_modules(|_| "unit");
    assert!(read(&mut ctx, &bytes).unwrap().1 == bytes);
    let middle = bytes.len() / 2;
    bytes[middle..middle + 300].fill(0xFF);
    assert!(read(&mut ctx, &bytes).unwrap_err().contains("cannot read `many` at byte"));
}

#[test]
fn a_distinct_attribute_is_one_for_all_threads() {
    let (mut ctx, bytes) = many_modules(|index| if index >= 300 { "distinct[0]<>" } else { "unit" });
    assert_eq!(read(&mut ctx, &bytes).unwrap().0.matches("distinct[0]<>").count(), 400);
}
