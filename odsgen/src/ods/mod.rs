//! Reads records as ODS definitions, checks them, and builds the [`Model`].
//!
//! This is the only stage that looks up fields by name. It collects every error, and goes on.

mod builder;
mod defaults;
mod dialect;
mod doc;
mod enums;
mod expr;
mod extras;
mod format_syntax;
mod hook;
mod interface;
mod item_names;
pub(crate) mod naming;
mod op;
mod op_format;
mod op_parts;
mod op_traits;
mod op_types;
mod param_format;
mod parametric;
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

use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::model::{ClosureId, ClosureRole, HookId, HookTarget, HookTrait, Model, Omitted};
use crate::source::{SourceMap, Span};
use crate::tablegen::{DagArg, Record, Records, limits};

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
    reader.read_dialect();
    reader.index_definitions();
    reader.reserve_class_names();
    reader.read_interfaces();
    reader.read_parametric();
    reader.read_ops();
    reader.turn_to(None);
    reader.read_rules();
    if reader.diagnostics.is_empty() { Ok(reader.model) } else { Err(reader.into_errors()) }
}

/// The state of one reading.
pub(crate) struct Reader<'r> {
    pub records: &'r Records,
    pub sources: &'r SourceMap,
    pub options: &'r Options,
    /// The dialect being generated; a file of enums or interfaces may have none.
    pub dialect: Option<Record<'r>>,
    /// The C++ namespace in which names are looked up.
    scope: &'r str,
    pub model: Model,
    diagnostics: Vec<Diagnostic>,
    /// The definition being read, and those to which the earlier diagnostics belong.
    definition: Option<Record<'r>>,
    owners: Vec<Option<Record<'r>>>,
    hook_ids: FxHashMap<(HookTrait, HookTarget), HookId>,
    /// By role and text, so that what holds equal closures can be shared.
    closure_ids: FxHashMap<(ClosureRole, String), ClosureId>,
    class_names: item_names::ClassNames,
    interfaces: interface::Interfaces<'r>,
    parametrics: parametric::Parametrics<'r>,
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
            diagnostics: Vec::new(),
            hook_ids: FxHashMap::default(),
            closure_ids: FxHashMap::default(),
            definition: None,
            owners: Vec::new(),
            op_classes: None,
            bare_op_classes: None,
            unknown_op_classes: FxHashSet::default(),
            class_names: FxHashMap::default(),
            translations: expr::Translations::default(),
            parametrics: parametric::Parametrics::default(),
            interfaces: interface::Interfaces::default(),
        }
    }

    pub fn error(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Notes a piece of a definition that has no Rust counterpart.
    pub fn omit(&mut self, span: Span, what: impl Into<String>) {
        self.model.omitted.push(Omitted { what: what.into(), span });
    }

    /// Refuses a field that is blank, where it names `what`.
    fn require_name(&mut self, record: Record, field: &str, what: &str) {
        if record.str(field).trim().is_empty() {
            let span = record.text(field).map_or(record.span(), |text| text.span());
            self.error(Diagnostic::error(span, format!("{what} cannot be empty")));
        }
    }

    /// The entries of a dag field, which must start with `operator`.
    fn dag_entries(&mut self, record: Record<'r>, field: &str, operator: &str) -> Vec<DagArg<'r>> {
        let Some(dag) = record.dag(field) else {
            if record.field(field).is_some() {
                let error = Diagnostic::error(record.field_span(field), format!("`{field}` is not set"));
                self.error(error.help(format!("write `({operator})` for none")));
            }
            return Vec::new();
        };
        if dag.operator().as_record().is_none_or(|found| found.name() != operator) {
            self.error(Diagnostic::error(
                dag.head().span(),
                format!("this list must start with `{operator}`"),
            ));
        }
        if let Some(excess) = dag.args().nth(limits::PARTS) {
            self.error(too_many_parts(excess.span()));
        }
        dag.args().take(limits::PARTS).collect()
    }

    /// Takes a name for a struct, enum or trait of the generated module; it is an error if it is taken.
    pub fn claim_item_name(&mut self, name: &str, span: Span) {
        if let Some(first) = self.model.item_names.insert(name.to_owned(), span) {
            self.error(
                Diagnostic::error(span, format!("two definitions would both be called `{name}` in Rust"))
                    .label(first, "the other one")
                    .help("rename one of them"),
            );
        }
    }
}

fn too_many_parts(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this list is longer than the limit of {} entries", limits::PARTS))
}
