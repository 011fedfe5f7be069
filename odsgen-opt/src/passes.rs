//! The options that choose passes, and those that watch them run.

use std::collections::BTreeMap;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches};
use odsgen_ir::{Context, PrintOptions, Source};
use odsgen_passes::{Dumps, Layout, PassManager, Pipeline, Registry, Selection};

use crate::args::{flag, is_set, with_value};

pub fn options(registry: &Registry) -> impl Iterator<Item = Arg> {
    let passes = |name, help| {
        let list = with_value(name, "PASS[,PASS...]", help).action(ArgAction::Append).value_delimiter(',');
        list.value_parser(PossibleValuesParser::new(registry.names())).hide_possible_values(true)
    };
    let layout = |name, tree, help| with_value(name, "LAYOUT", help).value_parser([tree, "list"]);
    let pipeline = "The passes to run, as in `builtin.module(func.func(cse,canonicalize{max-iterations=3}))`";
    let manager = [
        with_value("pass-pipeline", "PIPELINE", pipeline).short('p').conflicts_with_all(registry.names()),
        flag("dump-pass-pipeline", "Show the pipeline before it runs"),
        flag("verify-each", "Verify after each pass [default: true]"),
        passes("mlir-print-ir-before", "Show the IR before these passes"),
        passes("mlir-print-ir-after", "Show the IR after these passes"),
        flag("mlir-print-ir-before-all", "Show the IR before each pass"),
        flag("mlir-print-ir-after-all", "Show the IR after each pass"),
        flag("mlir-print-ir-after-change", "Show it after those passes only if they have changed it"),
        flag("mlir-print-ir-after-failure", "Show the IR after a pass that fails, and after no other"),
        flag("mlir-print-ir-module-scope", "Show the outermost op, and not only the one that a pass runs on"),
        flag("mlir-timing", "Report how long each pass took"),
        layout("mlir-timing-display", "tree", "How that report orders passes"),
        flag("mlir-pass-statistics", "Report what each pass has counted"),
        layout("mlir-pass-statistics-display", "pipeline", "How that report orders passes"),
    ];
    // Each mention stores a value, if only an empty one, since only values have positions.
    let pass = |(name, help): (&'static str, String)| {
        let option = Arg::new(name).long(name).help(help).help_heading("Passes").value_name("OPTIONS");
        option.action(ArgAction::Append).num_args(0..=1).require_equals(true).default_missing_value("")
    };
    manager.into_iter().map(|it| it.help_heading("Running passes")).chain(registry.help().map(pass))
}

/// The manager that the command line asks for, or else the rendered error.
pub fn manager(
    matches: &ArgMatches,
    registry: &Registry,
    printing: PrintOptions,
    ctx: &mut Context,
) -> Result<PassManager, String> {
    let flag = |name| is_set(matches, name);
    let selection = |all, some| match matches.get_many(some) {
        _ if flag(all) => Selection::All,
        Some(names) => Selection::Named(names.cloned().collect()),
        None => Selection::None,
    };
    let mut manager = PassManager::new(pipeline(matches, registry, ctx)?);
    manager.verify_each = matches.get_one("verify-each") != Some(&false);
    manager.dumps = Dumps {
        before: selection("mlir-print-ir-before-all", "mlir-print-ir-before"),
        after: selection("mlir-print-ir-after-all", "mlir-print-ir-after"),
        only_after_change: flag("mlir-print-ir-after-change"),
        only_after_failure: flag("mlir-print-ir-after-failure"),
        module_scope: flag("mlir-print-ir-module-scope"),
        printing,
    };
    Ok(manager)
}

fn pipeline(matches: &ArgMatches, registry: &Registry, ctx: &mut Context) -> Result<Pipeline, String> {
    if let Some(text) = matches.get_one::<String>("pass-pipeline") {
        let source = Source::new("<pass-pipeline>", text);
        return registry.parse(source, ctx).map_err(|error| error.render(source));
    }
    let mentions = registry.names().flat_map(|name| {
        let options = matches.get_many::<String>(name).into_iter().flatten();
        let positions = matches.indices_of(name).into_iter().flatten();
        positions.zip(options.map(move |options| format!("--{name}={options}")))
    });
    mentions.collect::<BTreeMap<_, _>>().values().try_fold(Pipeline::new(), |pipeline, text| {
        let source = Source::new("<command line>", text);
        registry.parse_flag(source, ctx).map(|next| pipeline.then(next)).map_err(|error| error.render(source))
    })
}

/// The layout of the report with this flag, if that is asked for.
pub fn report_layout(matches: &ArgMatches, flag: &str) -> Option<Layout> {
    let is_list = matches.get_one::<String>(&format!("{flag}-display")).is_some_and(|it| it == "list");
    is_set(matches, flag).then_some(if is_list { Layout::List } else { Layout::Tree })
}
