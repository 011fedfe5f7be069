mod by_macro {
    pub mod toy {
        odsgen_macros::include_ops!("ToyOps.td");
    }
    pub mod scf {
        odsgen_macros::include_ops!("SCFOps.td", hooks = "optional", dialect = "scf");
    }
}

pub mod toy {
    include!(concat!(env!("OUT_DIR"), "/toy.rs"));
}

#[test]
fn the_macro_and_the_build_script_give_dialects() {
    assert_eq!([by_macro::toy::DIALECT.name, by_macro::scf::DIALECT.name], ["toy", "scf"]);
    assert!(crate::read(toy::register, "func.func private @f(!toy.unit)").contains("@f(!toy.unit)"));
}
