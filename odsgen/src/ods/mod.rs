//! Reads records as ODS definitions, checks them, and builds the [`Model`].
//!
//! This is the only stage that looks up fields by name. It collects every error, and goes on.

mod builder;
mod conversion;
mod defaults;
mod dialect;
mod doc;
mod encodings;
mod enums;
mod expr;
mod extras;
mod fields;
mod hook;
mod interface;
mod item_names;
mod link;
pub(crate) mod naming;
mod op;
mod op_format;
mod op_parts;
mod op_traits;
mod op_types;
mod param_format;
mod parameter_type;
mod parametric;
mod pass;
mod pattern;
mod property;
mod report;
pub(crate) mod rust_code;
mod storage;
mod storage_cpp;
mod trait_checks;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use dialect::{choose as choose_dialect, is_dialect_name};
pub(crate) use doc::dedent;
pub(crate) use encodings::read_encodings;
#[cfg(feature = "lsp")]
pub(crate) use op::cpp_name;

use self::dialect::read_dialect_record;
use self::interface::read_interfaces;
use self::item_names::reserve_class_names;
use self::op::read_ops;
use self::parameter_type::{check_parameter_types, index_parameter_types};
use self::parametric::read_parametric;
use self::pattern::read_rules;
use self::report::Report;
use self::storage_cpp::index_definitions;
use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::model::{ClosureId, ClosureRole, HookId, HookTarget, HookTrait, Model};
use crate::source::SourceMap;
use crate::tablegen::{Record, Records};

/// Builds the model of the dialect that the options choose, or else of the one that the input files define.
pub fn read(records: &Records, sources: &SourceMap, options: &Options) -> Result<Model, Vec<Diagnostic>> {
    let dialect = dialect::choose(records, sources, options).map_err(|error| vec![error])?;
    read_dialect(records, sources, options, dialect)
}

/// Builds the model of one dialect.
pub(crate) fn read_dialect<'r>(
    records: &'r Records,
    sources: &'r SourceMap,
    options: &'r Options,
    dialect: Option<Record<'r>>,
) -> Result<Model, Vec<Diagnostic>> {
    options.check_paths()?;
    let mut reader = Reader::new(records, sources, options, dialect);
    read_dialect_record(&mut reader);
    index_definitions(&mut reader);
    index_parameter_types(&mut reader);
    reserve_class_names(&mut reader);
    read_interfaces(&mut reader);
    read_parametric(&mut reader);
    read_ops(&mut reader);
    reader.report.turn_to(None);
    check_parameter_types(&mut reader);
    read_rules(&mut reader);
    hook::read_borrowed_hooks(&mut reader);
    pass::read_passes(&mut reader);
    fields::list_unread(&mut reader);
    Ok(Model {
        warnings: reader.report.take_warnings(),
        omitted: reader.report.finish(sources)?,
        ..reader.model
    })
}

/// What the functions of one reading share. One that only reports faults takes the [`Report`] alone.
pub(crate) struct Reader<'r> {
    pub records: &'r Records,
    pub sources: &'r SourceMap,
    pub options: &'r Options,
    /// The dialect being generated; a file of enums or interfaces may have none.
    pub dialect: Option<Record<'r>>,
    /// The C++ namespace in which names are looked up.
    scope: &'r str,
    pub model: Model,
    pub report: Report<'r>,
    hook_ids: FxHashMap<(HookTrait, HookTarget), HookId>,
    /// By role and text, so that what holds equal closures can be shared.
    closure_ids: FxHashMap<(ClosureRole, String), ClosureId>,
    /// Many ops have each trait, and its code may be long.
    is_rust_by_trait_code: FxHashMap<&'r str, bool>,
    class_names: item_names::ClassNames,
    interfaces: interface::Interfaces<'r>,
    parametrics: parametric::Parametrics<'r>,
    parameter_types: parameter_type::ParameterTypes<'r>,
    translations: expr::Translations<'r>,
    /// The ops of all dialects by C++ class, once a trait has named one.
    op_classes: Option<FxHashMap<String, Record<'r>>>,
    /// The same without their namespaces, once a signature has named one.
    bare_op_classes: Option<FxHashMap<&'r str, Record<'r>>>,
    unknown_op_classes: FxHashSet<String>,
}

impl<'r> Reader<'r> {
    fn new(
        records: &'r Records,
        sources: &'r SourceMap,
        options: &'r Options,
        dialect: Option<Record<'r>>,
    ) -> Self {
        Self {
            records,
            sources,
            options,
            dialect,
            scope: dialect.map_or("", |dialect| dialect.str("cppNamespace")),
            model: Model::default(),
            report: Report::default(),
            hook_ids: FxHashMap::default(),
            closure_ids: FxHashMap::default(),
            is_rust_by_trait_code: FxHashMap::default(),
            op_classes: None,
            bare_op_classes: None,
            unknown_op_classes: FxHashSet::default(),
            class_names: FxHashMap::default(),
            parameter_types: Default::default(),
            translations: expr::Translations::default(),
            parametrics: parametric::Parametrics::default(),
            interfaces: interface::Interfaces::default(),
        }
    }
}
