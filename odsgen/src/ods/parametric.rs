//! Reads `TypeDef` and `AttrDef` records.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::defaults::{check_default, is_prose};
use super::doc::read_doc;
use super::enums::read_enums;
use super::expr::{class_constraint, def_constraint, expression, translate_constraint};
use super::extras::Member;
use super::extras::parametric_extras;
use super::interface::shaped::shaped_by;
use super::op_parts::name_distinctly;
use super::op_traits::NativeName;
use super::param_format::read_param_format;
use super::property::hooked;
use super::report::Report;
use super::storage::is_builtin;
use super::storage_cpp::{Layer, cpp_name};
use super::storage_cpp::{cpp_shape, named_definition};
use super::trait_checks::{check_trait, check_trait_count};
use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::format_syntax::is_keyword;
use crate::model::{
    Code, EnumDef, HookId, HookKind, HookTarget, Name, ParamDefault, ParamSyntax, Parameter, Parametric,
    Sort, Spelling, Storage, Subject,
};
use crate::source::Span;
use crate::tablegen::{DagArg, Record, Text};

/// What the reader remembers of the types, attributes and enums of all dialects.
#[derive(Default)]
pub(super) struct Parametrics<'r> {
    pub by_class: FxHashMap<&'r str, Vec<Record<'r>>>,
    pub storages: FxHashMap<Record<'r>, Storage>,
    /// By qualified C++ name.
    pub enums: FxHashMap<String, (Record<'r>, Arc<EnumDef>)>,
    /// The dialect that a C++ namespace belongs to.
    pub owners: FxHashMap<&'r str, Option<Record<'r>>>,
}

/// The C++ that a parameter would be read and written by, were it to stand in a format.
pub(super) struct CppSyntax {
    pub name: String,
    pub span: Span,
}

/// Reads the enums, types and attributes of the dialect.
pub(super) fn read_parametric(reader: &mut Reader) {
    read_enums(reader);
    let mut defined = FxHashMap::default();
    let is_new = |record: &Record| record.text(crate::overlay::REUSED_FROM).is_none();
    for record in reader.records.derived_from("AttrOrTypeDef").filter(is_new) {
        if reader.dialect.is_none() || record.record("dialect") != reader.dialect || is_builtin(record) {
            continue;
        }
        reader.report.turn_to(Some(record));
        let def = read_definition(reader, record);
        if let Some(first) =
            defined.insert((def.sort, record.str("mnemonic")), def.span).filter(|_| !def.mnemonic.is_empty())
        {
            let name = format!("{}.{}", reader.model.dialect.name, def.mnemonic);
            reader.report.error(
                Diagnostic::error(def.span, format!("the {} `{name}` is defined twice", def.sort.noun()))
                    .label(first, "first defined here")
                    .help("give one of them another mnemonic"),
            );
        }
        match def.sort {
            Sort::Type => reader.model.types.push(def),
            Sort::Attr => reader.model.attrs.push(def),
        }
    }
}

fn read_definition<'r>(reader: &mut Reader<'r>, record: Record<'r>) -> Parametric {
    let mut def = Parametric {
        sort: if record.is_a("AttrDef") { Sort::Attr } else { Sort::Type },
        mnemonic: record.str("mnemonic").to_owned(),
        rust_name: naming::item(record.str("cppClassName")),
        cpp_name: cpp_name(record),
        doc: read_doc(reader, record),
        span: record.span(),
        trait_names: super::doc::listed_traits(record),
        format_text: super::doc::one_line(record.str("assemblyFormat")),
        has_mnemonic_alias: record.bit("genMnemonicAlias"),
        ..Parametric::default()
    };
    reader.claim_item_name(&def.rust_name, def.span);
    if !check_trait_count(&mut reader.report, record) {
        return def;
    }
    let errors = reader.report.error_count();
    let unknown_syntax = read_parameters(reader, record, &mut def);
    // A format is checked against the parameters, so faults in those would come back as false ones.
    if reader.report.error_count() == errors {
        def.syntax = param_syntax(reader, record, &def);
        hook_parameters(reader, &mut def, unknown_syntax);
    }
    if record.bit("genVerifyDecl") {
        def.verifier = Some(own_hook(reader, record, "genVerifyDecl", HookKind::VerifyParameters));
    }
    parametric_traits(reader, record, &mut def);
    // An interface cannot count on getters that a missing hook takes away.
    let is_dependable = reader.options.hooks == crate::Hooks::Required || def.syntax_hooks().is_empty();
    let getter = |it: &Parameter| {
        if is_dependable {
            Member::Getter(Box::new(reader.model.parameter_type(it)))
        } else {
            Member::Generated
        }
    };
    let getters =
        def.parameters.iter().map(|it| (it.name.rust.clone(), (getter(it), it.name.span))).collect();
    def.extras = parametric_extras(reader, record, &def, getters);
    def
}

/// The hook that a field of a definition asks for.
fn own_hook(reader: &mut Reader, record: Record, field: &str, kind: HookKind) -> HookId {
    let name = naming::item(record.str("cppClassName"));
    let reason = format!("`{field}` of `{name}`");
    reader.hook(kind, HookTarget::Handle(name), reason, record.field_span(field))
}

fn parametric_traits<'r>(reader: &mut Reader<'r>, record: Record<'r>, def: &mut Parametric) {
    let mut traits = Vec::new();
    super::op_traits::flatten(record, &mut traits);
    def.shaped_by = shaped_by(record, &traits, &def.parameters);
    let subject = if def.sort == Sort::Type { Subject::Type } else { Subject::Attr };
    traits.iter().for_each(|&it| check_trait(reader, it, record, subject));
    let declares_alias = |it: &Record| {
        matches!(it.str("cppInterfaceName"), "OpAsmAttrInterface" | "OpAsmTypeInterface")
            && it
                .list("alwaysOverriddenMethods")
                .any(|name| name.as_text().is_some_and(|name| name.as_str() == "getAlias"))
    };
    if traits.iter().any(declares_alias) {
        def.alias = Some(own_hook(reader, record, "traits", HookKind::Alias));
    }
    for it in traits.into_iter().filter(|it| !it.is_a("InterfaceTrait")) {
        if it.is_a("PredTrait") {
            def.predicates.push(def_constraint(reader, it, record));
            continue;
        }
        let (NativeName { namespace, name, arguments }, span) =
            (NativeName::of(it), record.field_span("traits"));
        def.traits.push(naming::qualified(namespace, name));
        match (namespace.starts_with("mlir"), name) {
            (true, "IsLocation" | "IsMutable") => {
                reader
                    .report
                    .omit(span, format!("whatever C++ the trait `{name}` adds to `{}`", def.rust_name));
            }
            (true, "ValueSemantics") => {}
            _ => {
                let reason = format!("the native trait `{name}` (first on `{}`)", def.rust_name);
                let target = HookTarget::Shared(naming::item(name));
                let hook = reader.hook(HookKind::ParametricTrait, target, reason, span);
                def.trait_hooks.push((hook, arguments.to_owned()));
            }
        }
    }
}

fn param_syntax<'r>(reader: &mut Reader<'r>, record: Record<'r>, def: &Parametric) -> ParamSyntax {
    let (format, is_custom) = (record.text("assemblyFormat"), record.bit("hasCustomAssemblyFormat"));
    let has_mnemonic = record.text("mnemonic").is_some();
    // An `EnumAttr` that is only ever written bare has an empty mnemonic.
    if has_mnemonic && !record.is_a("EnumAttr") {
        reader.report.require_name(record, "mnemonic", "a mnemonic");
    }
    if !def.mnemonic.is_empty()
        && (def.mnemonic.ends_with('-')
            || def.mnemonic.starts_with('-')
            || !is_keyword(&def.mnemonic.replace('-', "_")))
    {
        let message =
            format!("{:?} cannot be written as the name of a dialect's {}", def.mnemonic, def.sort.noun());
        reader.report.error(
            Diagnostic::error(record.field_span("mnemonic"), message)
                .help("use letters, digits, `_`, `$`, `.` and `-`"),
        );
    }
    if !has_mnemonic && (format.is_some() || is_custom || def.has_mnemonic_alias) {
        let error = Diagnostic::about(def.span, &def.rust_name, |def| {
            format!("`{def}` says how it is written, but has no mnemonic")
        });
        reader.report.error(error.help("add `let mnemonic = \"name\";`"));
    }
    match (format, is_custom) {
        (Some(format), _) => {
            if is_custom {
                reader.report.error(
                    Diagnostic::about(format.span(), &def.rust_name, |def| {
                        format!("`{def}` has two syntaxes")
                    })
                    .label(record.field_span("hasCustomAssemblyFormat"), "the other one")
                    .help("keep either `assemblyFormat` or `hasCustomAssemblyFormat`"),
                );
            }
            ParamSyntax::Format(read_param_format(reader, format, def))
        }
        (None, true) => {
            let kind = match def.sort {
                Sort::Type => HookKind::CustomTypeSyntax,
                Sort::Attr => HookKind::CustomAttrSyntax,
            };
            ParamSyntax::Hook(Code::Hook(own_hook(reader, record, "hasCustomAssemblyFormat", kind)))
        }
        (None, false) if !has_mnemonic => {
            reader.report.omit(def.span, format!("the syntax of `{}`, which has no mnemonic", def.rust_name));
            ParamSyntax::Hook(Code::None)
        }
        (None, false) => {
            if !def.parameters.is_empty() {
                let message =
                    |def: &str| format!("`{def}` has parameters, but does not say how they are written");
                reader.report.error(
                    Diagnostic::about(def.span, &def.rust_name, message)
                        .help("add let assemblyFormat = \"`<` params `>`\";"),
                );
            }
            ParamSyntax::Format(Vec::new())
        }
    }
}

/// Gives a hook to each parameter that the format shows and that only C++ can read.
fn hook_parameters(reader: &mut Reader, def: &mut Parametric, unknown_syntax: Vec<Option<CppSyntax>>) {
    let ParamSyntax::Format(steps) = &def.syntax else { return };
    for (index, (parameter, cpp)) in def.parameters.iter_mut().zip(unknown_syntax).enumerate() {
        let Some(cpp) = cpp.filter(|_| steps.iter().any(|step| step.shows(index))) else { continue };
        let reason = format!("the syntax of the parameter `{}` of `{}`", parameter.name.ods, def.rust_name);
        // Where the type alone is unknown, it is the syntax of each element that is missing.
        let mut storage = &mut parameter.storage;
        while matches!(storage, Storage::List(_)) && cpp.span == parameter.name.span {
            let Storage::List(element) = storage else { unreachable!() };
            storage = element;
        }
        *storage = hooked(reader, std::mem::take(storage), &cpp.name, reason, cpp.span);
    }
}

fn read_parameters<'r>(
    reader: &mut Reader<'r>,
    record: Record<'r>,
    def: &mut Parametric,
) -> Vec<Option<CppSyntax>> {
    let mut unknown_syntax = Vec::new();
    for argument in reader.report.dag_entries(record, "parameters", "ins") {
        let Some((parameter, syntax)) = read_parameter(reader, &argument, record, def) else { continue };
        if argument.value.as_record().is_some_and(|it| it.is_a("AttributeSelfTypeParameter")) {
            let first = def.self_type.replace(def.parameters.len());
            if first.is_some() || def.sort == Sort::Type {
                let message = "only an attribute has a type of its own, and only one";
                reader.report.error(Diagnostic::error(argument.span(), message));
            }
        }
        def.parameters.push(parameter);
        unknown_syntax.push(syntax);
    }
    name_parameters(&mut reader.report, def);
    unknown_syntax
}

fn name_parameters(report: &mut Report, def: &mut Parametric) {
    name_distinctly(report, def.parameters.iter_mut().map(|parameter| &mut parameter.name));
    for name in def.parameters.iter_mut().map(|parameter| &mut parameter.name) {
        if matches!(
            name.rust.as_str(),
            "ctx" | "into" | "get" | "get_checked" | "get_raw" | "get_checked_raw"
        ) {
            name.rust.push('_');
        }
    }
}

fn read_parameter<'r>(
    reader: &mut Reader<'r>,
    argument: &DagArg<'r>,
    owner: Record<'r>,
    def: &Parametric,
) -> Option<(Parameter, Option<CppSyntax>)> {
    let record = argument.value.as_record();
    let Some(cpp) = argument
        .value
        .as_text()
        .or_else(|| record?.text("cppType"))
        .filter(|it| !it.as_str().trim().is_empty())
    else {
        reader.report.error(not_a_parameter(argument));
        return None;
    };
    let Some(name) = argument.name else {
        reader
            .report
            .error(Diagnostic::error(argument.span(), "a parameter needs a name, as in `\"int\":$width`"));
        return None;
    };
    let name = Name { ods: name.as_str().to_owned(), rust: String::new(), span: name.span() };
    let mut shape = cpp_shape(reader, cpp.as_str());
    let class = shape.name.rsplit("::").next().unwrap_or_default().to_owned();
    let mut syntax =
        matches!(shape.element, Storage::Foreign(_)).then_some(CppSyntax { name: class, span: name.span });
    if let Some(record) = record {
        let is_known = record.is_a("EnumParameter")
            || record.is_a("StringRefParameter") && record.str("parser").is_empty();
        if let Storage::Enum(_, spelling) = &mut shape.element
            && record.is_a("EnumParameter")
            && named_definition(reader, cpp.as_str()).is_some_and(|info| info.is_a("EnumAttrInfo"))
        {
            *spelling = Spelling::Joined;
        }
        let is_string = matches!(shape.element, Storage::Str) && record.str("parser").is_empty();
        if let Some(field) = ["parser", "printer"].into_iter().find(|field| !record.str(field).is_empty())
            && !is_known
            && !is_string
        {
            let name = if record.is_anonymous() {
                format!("{}_{}", def.rust_name, name.ods)
            } else {
                record.name().to_owned()
            };
            syntax = Some(CppSyntax { name, span: record.field_span(field) });
        }
    }

    let is_optional = shape.layers.first() == Some(&Layer::Optional);
    let is_nullable = is_optional || shape.layers.is_empty() && shape.is_handle;
    let constraint = match record.filter(|it| it.is_a("Constraint") && !it.is_a("EnumInfo")) {
        Some(constraint) if constraint.is_a("AttrOrTypeDef") && !is_builtin(constraint) => None,
        Some(constraint) => Some(translate_constraint(reader, constraint)),
        None if shape.is_narrower => Some(class_constraint(reader, &shape.name, owner)),
        None => None,
    };
    let arrays = shape.layers.iter().filter(|&&layer| layer == Layer::Array);
    let storage = arrays.fold(shape.element, |element, _| Storage::List(Box::new(element)));
    let written =
        record.and_then(|it| it.text("defaultValue")).filter(|text| !text.as_str().trim().is_empty());
    // In C++ only a format uses the default, so without one a faulty default goes unnoticed.
    let is_unused = owner.text("assemblyFormat").is_none();
    let mut default = match written {
        None if is_optional => ParamDefault::Absent,
        None => ParamDefault::Required,
        Some(text) if is_empty_value(text, record) && (is_nullable || !storage.has_zero()) => {
            ParamDefault::Absent
        }
        Some(text) if is_empty_value(text, record) => ParamDefault::Zero,
        Some(text) if is_unused && storage == Storage::Str && is_prose(text) => {
            let message = format!("the default of `{}` is not a string, so it is left out", name.ods);
            reader.report.warn(Diagnostic::warning(text.span(), message));
            ParamDefault::Required
        }
        Some(text) => {
            expression(reader, text).map_or(ParamDefault::Absent, |it| ParamDefault::Value(Box::new(it)))
        }
    };
    if let (Some(text), ParamDefault::Value(value)) = (written, &default) {
        let errors = reader.report.error_count();
        check_default(&mut reader.report, text, value, &storage, &name.ods);
        if is_unused && reader.report.excuse_since(errors) {
            default = ParamDefault::Required;
        }
    }
    let summary = record.map(|it| super::doc::one_line(it.str("summary"))).unwrap_or_default();
    Some((Parameter { name, storage, constraint, default, summary }, syntax))
}

/// Whether a default is C++ for "nothing": null, or what the parameter's type is when made of no arguments.
fn is_empty_value(text: Text, record: Option<Record>) -> bool {
    let text = text.as_str().trim();
    let constructed = text.strip_suffix("()").or_else(|| text.strip_suffix("{}"));
    let is_own_type = |ty| {
        ["cppType", "cppStorageType"].iter().any(|field| record.is_some_and(|it| it.str(field).trim() == ty))
    };
    matches!(text.trim_start_matches("::"), "nullptr" | "std::nullopt" | "{}")
        || constructed.map(str::trim).is_some_and(is_own_type)
}

fn not_a_parameter(argument: &DagArg) -> Diagnostic {
    let error =
        Diagnostic::error(argument.span(), format!("`{}` is not the type of a parameter", argument.value));
    match argument.value.as_record().filter(|record| record.is_a("Attr")) {
        Some(attr) => {
            let class = Some(attr.str("storageType").trim())
                .filter(|it| !it.is_empty())
                .unwrap_or("::mlir::Attribute");
            error
                .note("it is a constraint on an op's attribute")
                .help(format!("name the type in a string, such as \"{class}\""))
        }
        None => error.help(
            "write a type in a string, such as \"unsigned\", or use a class such as `OptionalParameter`",
        ),
    }
}
