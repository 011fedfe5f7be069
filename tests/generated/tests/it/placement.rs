//! The generated code compiles wherever it is put.

use odsgen_ir::Context;

fn check(register: fn(&mut Context)) {
    let ctx = &mut Context::new();
    register(ctx);
    let module = odsgen_ir::parse(ctx, "%0 = p.make 3 : <bits = 8>").unwrap();
    assert_eq!(module.display(ctx).to_string(), "module {\n  %0 = p.make 3 : <bits = 8>\n}");
}

#[test]
fn in_a_function() {
    odsgen_macros::include_ops!("placement.td");
    check(register);
}

#[test]
fn with_no_prelude() {
    mod bare {
        #![no_implicit_prelude]
        pub mod required {
            ::odsgen_macros::include_ops!("placement.td");
        }
        pub mod hooked {
            ::odsgen_macros::include_ops!("stubbed.td", hooks = "optional");
        }
        pub mod structured {
            ::odsgen_macros::include_ops!("LinalgNamedOps.tc", hooks = "optional");
        }
    }
    check(bare::required::register);
    assert!(!bare::hooked::DIALECT.ops.is_empty() && !bare::structured::DIALECT.ops.is_empty());
}

#[test]
fn where_deprecated_items_are_forbidden() {
    mod strict {
        #![forbid(deprecated)]
        odsgen_macros::include_ops!("placement.td");
    }
    check(strict::register);
}

#[test]
fn inside_the_module_of_another_dialect() {
    mod outer {
        odsgen_macros::include_ops!("builder_types.td");
        pub mod inner {
            #[allow(unused_imports)]
            use super::*;
            odsgen_macros::include_ops!("placement.td");
        }
    }
    assert_eq!(outer::inner::Side::Left.as_str(), "left");
}
