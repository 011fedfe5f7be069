//! `--load`: dialects that come from their `.td` files when the tool starts.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use odsgen_load::{Compiler, Dialects, Error};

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

/// What the command line asks to load.
pub struct Loading {
    /// The files of each dialect.
    dialects: Vec<Vec<PathBuf>>,
    includes: Vec<PathBuf>,
    defines: Vec<String>,
}

impl Loading {
    pub fn from_matches(matches: &ArgMatches) -> Self {
        let dialects = matches.get_occurrences("load").into_iter().flatten();
        Self {
            dialects: dialects.map(|files| files.cloned().collect()).collect(),
            includes: matches.get_many("include").into_iter().flatten().cloned().collect(),
            defines: matches.get_many("define").into_iter().flatten().cloned().collect(),
        }
    }

    /// Loads them, and says how many checks that leaves out.
    pub fn load(&self) -> Result<Dialects, Error> {
        let mut dialects = Dialects::new();
        for files in &self.dialects {
            let mut compiler = Compiler::default();
            odsgen_load::nearest_config().map(|config| compiler.configure(config)).transpose()?;
            compiler.options.includes.splice(..0, self.includes.iter().cloned());
            compiler.options.defines.extend(self.defines.iter().cloned());
            dialects.load(&mut compiler, files)?;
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
