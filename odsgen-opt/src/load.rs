//! `--load`: dialects that come from their `.td` files when the tool starts.

use std::error::Error;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use odsgen_ir::Diagnostic;
use odsgen_load::{Compiler, Dialects, Options};

pub fn options() -> [Arg; 3] {
    let list =
        |name, value| Arg::new(name).value_name(value).action(ArgAction::Append).help_heading("Loading");
    let paths = |name, value| list(name, value).value_parser(value_parser!(PathBuf));
    [
        list("load", "FILE[,FILE...]")
            .long("load")
            .value_parser(value_parser!(PathBuf))
            .value_delimiter(',')
            .help("Register the dialect and the rules that these .td or .tc files define together"),
        paths("include", "FOLDER").short('I').help("Look there for the files that those include"),
        list("define", "NAME").short('D').help("Define a name for `#ifdef` in them"),
    ]
}

/// Points to `--load` if the error is about an op of an unknown dialect.
pub fn advise(error: Diagnostic) -> Diagnostic {
    match error.unknown_op() {
        Some(_) => error.note("`--load FILE.td` registers a dialect from its definitions"),
        None => error,
    }
}

/// What the command line asks to load.
pub struct Loading {
    /// The files of each dialect.
    dialects: Vec<Vec<PathBuf>>,
    options: Options,
}

impl Loading {
    pub fn from_matches(matches: &ArgMatches) -> Self {
        let dialects = matches.get_occurrences("load").into_iter().flatten();
        Self {
            dialects: dialects.map(|files| files.cloned().collect()).collect(),
            options: Options {
                includes: matches.get_many("include").into_iter().flatten().cloned().collect(),
                defines: matches.get_many("define").into_iter().flatten().cloned().collect(),
                ..Default::default()
            },
        }
    }

    /// Loads them, and says how many checks that leaves out. None of their files may be the `output`.
    pub fn load(&self, output: Option<&Path>) -> Result<Dialects, Box<dyn Error>> {
        let mut dialects = Dialects::new();
        for files in &self.dialects {
            let mut compiler = Compiler::default();
            compiler.configure_as_command(None).map_err(odsgen_load::Error::from)?;
            compiler.options.overlay(self.options.clone(), None);
            dialects.load(&mut compiler, files)?;
            if let Some(path) = output {
                odsgen_output::spare_inputs(path, compiler.inputs()).map_err(Diagnostic::new)?;
            }
        }
        crate::report(dialects.warnings());
        let checks = match dialects.left_out().len() {
            0 => return Ok(dialects),
            1 => "1 check is left out, since it needs".to_owned(),
            count => format!("{count} checks are left out, since they need"),
        };
        crate::report(&format!("note: {checks} Rust or C++; `odsgen check FILE` tells more\n"));
        Ok(dialects)
    }
}
