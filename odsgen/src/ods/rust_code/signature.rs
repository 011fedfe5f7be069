//! The parameters and types of builders and interface methods, which may be written in either language.

use rustc_hash::FxHashMap;
use syn::Type;

use super::cpp_type::{self, Position};
use super::{Fragment, Syntax, is_rust};
use crate::diagnostic::{Diagnostic, Missed};
use crate::model::StandIn;
use crate::ods::enums::enum_ref;
use crate::ods::interface::interface_type;
use crate::ods::link::linked_path;
use crate::ods::report::Report;
use crate::ods::storage::def_ref;
use crate::ods::storage_cpp::named_definition;
use crate::ods::{Reader, naming};
use crate::rust;
use crate::source::Span;
use crate::tablegen::{Record, Text};

/// One entry of an `(ins ..)` list.
pub(crate) struct WrittenParameter<'r> {
    /// Its name in Rust.
    pub name: String,
    pub span: Span,
    pub ty: Text<'r>,
    /// The second argument of `CArg`.
    pub default: Option<Text<'r>>,
}

/// The parameters in a field; `None` after an error.
pub(in crate::ods) fn written_parameters<'r>(
    report: &mut Report<'r>,
    record: Record<'r>,
    field: &str,
) -> Option<Vec<WrittenParameter<'r>>> {
    let mut parameters = Vec::new();
    for (index, arg) in report.dag_entries(record, field, "ins").into_iter().enumerate() {
        let with_default = arg.value.as_record().filter(|it| it.is_a("CArg"));
        let Some(ty) = with_default.map_or(arg.value.as_text(), |it| it.text("type")) else {
            report.error(
                Diagnostic::error(arg.span(), format!("`{}` is not the type of a parameter", arg.value))
                    .help("write a Rust or C++ type in quotes, as in `\"Value\":$input`"),
            );
            return None;
        };
        parameters.push(WrittenParameter {
            name: arg.name.map_or_else(|| format!("arg{index}"), |name| naming::method(name.as_str())),
            span: arg.name.map_or(arg.span(), |name| name.span()),
            ty,
            default: with_default.and_then(|it| it.text("defaultValue")).filter(|it| !it.as_str().is_empty()),
        });
    }
    Some(parameters)
}

/// Reports parameters that have one name in Rust.
pub(in crate::ods) fn check_distinct(report: &mut Report, parameters: &[WrittenParameter]) {
    let mut taken = FxHashMap::default();
    for it in parameters {
        if let Some(first) = taken.insert(&it.name, it.span) {
            let message = format!("two parameters would both be called `{}` in Rust", it.name);
            report.error(Diagnostic::error(it.span, message).label(first, "the other one"));
        }
    }
}

/// The Rust for a written type. Among other Rust, one that C++ does not explain is Rust too.
pub(in crate::ods) fn rust_type<'r>(
    reader: &mut Reader<'r>,
    ty: Text<'r>,
    position: Position,
    among_rust: bool,
) -> Option<Type> {
    if !is_rust(ty.as_str(), Syntax::Type) {
        let mut missed = Missed::Unnamed;
        let known = cpp_type::translate(ty.as_str(), position, &mut |class| {
            let is_plain = cpp_type::translate(class, position, &mut |_| None).is_some();
            let found =
                rust_class(reader, class).or_else(|| interface_type(reader, class).filter(|_| !is_plain));
            let is_foreign =
                class.rsplit_once("::").is_some_and(|it| ["mlir", "llvm", "std"].contains(&it.0));
            let is_linked = found.as_ref().is_some_and(|it| it.contains("::") && !it.starts_with("ir::"));
            reader.interfaces.has_doubt |=
                !(is_plain || is_foreign || is_linked || reader.configured_type(class).is_some());
            if found.is_none() && !is_plain {
                missed = Missed::Named(class.rsplit("::").next().unwrap_or(class).to_owned());
            }
            Some(rust::ty(&found?))
        });
        if known.is_some() || !among_rust {
            return known;
        }
        let is_cpp = ["mlir", "llvm"].iter().any(|namespace| super::mentions(ty.as_str(), namespace));
        if is_cpp || super::parse::<Type>(ty).is_err() {
            reader.report.error(
                Diagnostic::error(ty.span(), format!("the C++ type `{ty}` has no counterpart in Rust"))
                    .missed(missed)
                    .help("write a Rust type, or give its Rust path under `[types]` in `odsgen.toml`"),
            );
            return None;
        }
    }
    parse_rust(&mut reader.report, ty)
}

/// Parsed Rust; `None` after an error.
pub(in crate::ods) fn parse_rust<'r, T: Fragment>(report: &mut Report<'r>, text: Text<'r>) -> Option<T> {
    super::parse(text).map_err(|error| report.error(error)).ok()
}

/// The Rust path of a class that the options or the definitions know.
fn rust_class(reader: &mut Reader, written: &str) -> Option<String> {
    if let Some(path) = reader.configured_type(written) {
        return Some(path.to_owned());
    }
    match named_definition(reader, written) {
        Some(info) if info.is_a("EnumInfo") => {
            let def = enum_ref(reader, info);
            Some(reader.model.paths.enums[&def.cpp_name].clone())
        }
        Some(def) => {
            let untyped = if def.is_a("TypeDef") { "ir::Type" } else { "ir::Attr" };
            Some(
                def_ref(reader, def)
                    .and_then(|it| reader.model.paths.defs.get(&it).cloned())
                    .unwrap_or_else(|| untyped.to_owned()),
            )
        }
        None => {
            let class = written.rsplit("::").next().filter(|class| class.ends_with("Op"))?;
            let op = *reader
                .bare_op_classes
                .get_or_insert_with(|| {
                    let ops: Vec<_> = reader.records.derived_from("Op").collect();
                    // The first of a name counts.
                    ops.into_iter().rev().map(|op| (naming::op_class(op.name()), op)).collect()
                })
                .get(class)?;
            let dialect = op.record("opDialect")?;
            let handle = naming::op_item(class);
            Some(match linked_path(reader, (dialect, op), &handle, |_| StandIn::Op) {
                Some(path) => path,
                None if Some(dialect) == reader.dialect => handle,
                None => "ir::Op".to_owned(),
            })
        }
    }
}
