//! The parameters and types of builders and interface methods, which may be written in either language.

use rustc_hash::FxHashMap;

use super::cpp_type::{self, Position};
use super::{Syntax, is_rust};
use crate::diagnostic::Diagnostic;
use crate::ods::{Reader, naming};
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

/// The types, attributes, enums and ops of all dialects, by the last part of their C++ class.
pub(crate) type Classes<'r> = FxHashMap<&'r str, Vec<Record<'r>>>;

impl<'r> Reader<'r> {
    /// The parameters in a field; `None` after an error.
    pub(in crate::ods) fn written_parameters(
        &mut self,
        record: Record<'r>,
        field: &str,
    ) -> Option<Vec<WrittenParameter<'r>>> {
        let Some(dag) = record.dag(field) else { return Some(Vec::new()) };
        let mut parameters = Vec::new();
        for (index, arg) in dag.args().enumerate() {
            let with_default = arg.value.as_record().filter(|it| it.is_a("CArg"));
            let Some(ty) = with_default.map_or(arg.value.as_text(), |it| it.text("type")) else {
                self.error(
                    Diagnostic::error(arg.span(), format!("`{}` is not the type of a parameter", arg.value))
                        .help("write a Rust or C++ type in quotes, as in `\"Value\":$input`"),
                );
                return None;
            };
            parameters.push(WrittenParameter {
                name: arg.name.map_or_else(|| format!("arg{index}"), |name| naming::method(name.as_str())),
                span: arg.name.map_or(arg.span(), |name| name.span()),
                ty,
                default: with_default
                    .and_then(|it| it.text("defaultValue"))
                    .filter(|it| !it.as_str().is_empty()),
            });
        }
        Some(parameters)
    }

    /// Reports parameters that have one name in Rust.
    pub(in crate::ods) fn check_distinct(&mut self, parameters: &[WrittenParameter]) {
        let mut taken = FxHashMap::default();
        for it in parameters {
            if let Some(first) = taken.insert(&it.name, it.span) {
                let message = format!("two parameters would both be called `{}` in Rust", it.name);
                self.error(Diagnostic::error(it.span, message).label(first, "the other one"));
            }
        }
    }

    /// The Rust for a written type. Among other Rust, one that C++ does not explain is Rust too.
    pub(in crate::ods) fn rust_type(
        &mut self,
        ty: Text<'r>,
        position: Position,
        among_rust: bool,
    ) -> Option<String> {
        if !is_rust(ty.as_str(), Syntax::Type) {
            let known = cpp_type::translate(ty.as_str(), position, &mut |class| self.rust_class(class));
            if known.is_some() || !among_rust {
                return known;
            }
            let is_cpp = ["mlir", "llvm"].iter().any(|namespace| super::mentions(ty.as_str(), namespace));
            if is_cpp || super::parse(ty, Syntax::Type).is_err() {
                self.error(
                    Diagnostic::error(ty.span(), format!("the C++ type `{ty}` has no counterpart in Rust"))
                        .help("write a Rust type, or give its Rust path under `[types]` in `odsgen.toml`"),
                );
                return None;
            }
        }
        self.rust(ty, Syntax::Type)
    }

    /// Checked Rust; `None` after an error.
    pub(in crate::ods) fn rust(&mut self, text: Text<'r>, syntax: Syntax) -> Option<String> {
        super::parse(text, syntax).map_err(|error| self.error(error)).ok()
    }

    /// The Rust path of a class that the options or the definitions know.
    fn rust_class(&mut self, written: &str) -> Option<String> {
        let is_meant = |class: &str| {
            class.strip_suffix(written).is_some_and(|outer| outer.is_empty() || outer.ends_with("::"))
        };
        if let Some((_, path)) = self.options.types.iter().find(|(class, _)| is_meant(class)) {
            return Some(path.clone());
        }
        let records = self.records;
        let classes = self.interfaces.classes.get_or_insert_with(|| {
            let mut classes = Classes::default();
            for it in records.derived_from("AttrOrTypeDef") {
                classes.entry(it.str("cppClassName")).or_default().push(it);
            }
            for it in records.derived_from("Op") {
                classes.entry(naming::op_class(it.name())).or_default().push(it);
            }
            classes
        });
        let name = written.rsplit("::").next()?;
        let owner = |it: Record<'r>| it.record("dialect").or(it.record("opDialect"));
        let is_this = |it: &Record<'r>| {
            owner(*it).is_some_and(|dialect| {
                dialect.str("name") != "builtin"
                    && is_meant(&naming::qualified(dialect.str("cppNamespace"), name))
            })
        };
        let candidates = classes.get(name)?.iter().copied().filter(is_this);
        let found = candidates.min_by_key(|it| owner(*it) != self.dialect)?;
        let dialect = owner(found)?;
        Some(match self.dialect_path(dialect) {
            Some(module) => format!("{module}::{}", naming::item(name)),
            None if Some(dialect) == self.dialect => naming::item(name),
            None if found.is_a("Op") => "ir::Op".to_owned(),
            None if found.is_a("TypeDef") => "ir::Type".to_owned(),
            None => "ir::Attr".to_owned(),
        })
    }
}
