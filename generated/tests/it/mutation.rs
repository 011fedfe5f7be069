//! Seeded mutations of the other tests' IR are refused, or are printed in a way that reads back.

use std::fs;

use odsgen_ir::PrintOptions;
use odsgen_test_support::fuzz;

use crate::context;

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
