//! Seeded mutations of the other tests' IR are refused, or are printed in a way that reads back.

use std::fs;

use expect_test::expect;
use odsgen_ir::PrintOptions;
use odsgen_test_support::fuzz;

use crate::{context, round_trip};

#[test]
fn mutated_ir_is_refused_or_read_back() {
    let files =
        fs::read_dir("tests/it").unwrap().filter_map(|it| fs::read_to_string(it.unwrap().path()).ok());
    let mut samples: Vec<_> = files.flat_map(|rust| fuzz::strings_in(&rust)).collect();
    samples.retain(|text| odsgen_ir::parse(&mut context(), text).is_ok());
    samples.sort();
    fuzz::run(&samples, 2_000, |text| {
        let ctx = &mut context();
        let Ok(module) = odsgen_ir::parse(ctx, text).map_err(|error| error.to_string()) else { return false };
        for options in [PrintOptions::default(), PrintOptions::GENERIC] {
            let printed = module.display_with(ctx, options).to_string();
            odsgen_ir::parse(ctx, &printed).unwrap_or_else(|error| panic!("{}", error.message()));
        }
        true
    });
}

#[test]
fn the_least_affine_constant_reads_back() {
    round_trip(
        r#"affine.for %i = 0 to -9223372036854775808 {}
           "t.t"() {a = affine_map<(i, j) -> (i + (-9223372036854775807 - 1), i + j * (-9223372036854775807 - 1))>} : () -> ()"#,
        expect![[r##"
            #map = affine_map<(d0, d1) -> (d0 + (-9223372036854775807 - 1), d0 + d1 * (-9223372036854775807 - 1))>
            module {
              affine.for %arg0 = 0 to -9223372036854775808 {
              }
              "t.t"() {a = #map} : () -> ()
            }"##]],
    );
}
