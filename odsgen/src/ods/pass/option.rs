//! The Rust types and defaults of the options of passes.

use proc_macro2::Literal;
use syn::{Expr, Type, parse_quote};

use super::text_span;
use crate::cpp::{self, Node, Unary};
use crate::diagnostic::Diagnostic;
use crate::model::{Case, CppScalar, Doc, Enum, PassField, PassOption};
use crate::ods::doc::{one_line, origin};
use crate::ods::storage_cpp::segments;
use crate::ods::{Reader, enums, naming};
use crate::rust::{self, ident};
use crate::tablegen::Record;

/// What one value of an option is.
enum Kind {
    Bool,
    Integer {
        is_signed: bool,
        width: u32,
    },
    Float,
    Text,
    /// The C++ name, the Rust name and the text of each case.
    Enum(Vec<[String; 3]>),
    /// A type that the options name.
    Configured,
}

pub(super) fn read_option<'r>(
    reader: &mut Reader<'r>,
    record: Record<'r>,
    mut field: PassField,
    pass: &str,
) -> PassOption {
    let (kind, ty) = value_type(reader, record, &mut field, pass);
    if record.is_a("ListOption") {
        let (ty, default) = (parse_quote!(::std::vec::Vec<#ty>), parse_quote!(::std::vec::Vec::new()));
        return PassOption { field, ty, default, default_text: String::new() };
    }
    let (written, span) = (record.str("defaultValue").trim(), text_span(record, "defaultValue"));
    if let Some((default, default_text)) = default(&kind, &ty, written) {
        return PassOption { field, ty, default, default_text };
    }
    let is_literal = |node| matches!(node, Node::Int(..) | Node::Float(..) | Node::Str(_));
    if !matches!(kind, Kind::Configured) && cpp::parse(written).is_some_and(is_literal) {
        let message = format!("`{written}` is no value of `{}`", record.str("type"));
        reader.report.error(Diagnostic::error(span, message));
    } else if !written.is_empty() {
        reader
            .report
            .omit(span, format!("the default of the option `{}`, which is `None` instead", field.name));
    }
    PassOption {
        field,
        ty: rust::option(ty),
        default: parse_quote!(rt::Option::None),
        default_text: String::new(),
    }
}

fn value_type<'r>(
    reader: &mut Reader<'r>,
    record: Record<'r>,
    field: &mut PassField,
    pass: &str,
) -> (Kind, Type) {
    let cpp = one_line(record.str("type"));
    let cpp = cpp.trim_start_matches("enum ").trim_start_matches("::");
    if let Some(path) = reader.configured_type(cpp) {
        return (Kind::Configured, rust::ty(path));
    }
    let (class, cases) = (segments(cpp).next_back().unwrap_or_default(), listed_cases(record));
    if !cases.is_empty() {
        return listed_enum(reader, record, &cases, field, [class, pass]);
    }
    if let Some(found) = scalar(class) {
        return found;
    }
    if let Some(info) = reader.records.derived_from("EnumInfo").find(|it| it.str("className") == class) {
        let cpp_name = enums::enum_ref(reader, info).cpp_name.to_string();
        let case =
            |it: Record| [it.str("symbol").into(), naming::item(it.str("symbol")), it.str("str").into()];
        let cases = info.records("enumerants").filter(|_| !info.is_a("BitEnumBase")).map(case);
        return (Kind::Enum(cases.collect()), rust::ty(&reader.model.paths.enums[&cpp_name]));
    }
    let what = format!("the type `{cpp}` of the option `{}`, which holds its text instead", field.name);
    reader.report.omit(text_span(record, "type"), what);
    (Kind::Text, rust::ty("::std::string::String"))
}

/// A type of C++, or its counterpart in Rust.
fn scalar(name: &str) -> Option<(Kind, Type)> {
    let name = match name {
        "string" | "String" => return Some((Kind::Text, rust::ty("::std::string::String"))),
        "int" => "i32".to_owned(),
        "unsigned" | "unsigned int" => "u32".to_owned(),
        "long" | "long long" => "i64".to_owned(),
        "unsigned long" | "unsigned long long" => "u64".to_owned(),
        "size_t" => "usize".to_owned(),
        "float" => "f32".to_owned(),
        "double" => "f64".to_owned(),
        _ => {
            name.strip_suffix("_t").map_or(name.to_owned(), |it| it.replace("uint", "u").replace("int", "i"))
        }
    };
    let kind = match name.split_at_checked(1)? {
        ("b", "ool") => Kind::Bool,
        ("f", "32" | "64") => Kind::Float,
        (sign @ ("i" | "u"), width @ ("8" | "16" | "32" | "64" | "size")) => {
            Kind::Integer { is_signed: sign == "i", width: width.parse().unwrap_or(64) }
        }
        _ => return None,
    };
    Some((kind, rust::ty(&name)))
}

/// The C++ name, the text and the help of each `clEnumValN` and `clEnumVal` among the option's flags.
fn listed_cases(record: Record) -> Vec<[String; 3]> {
    let flags = format!("{{{}}}", record.str("additionalOptFlags"));
    let Some(Node::List(flags)) = cpp::parse(&flags) else { return Vec::new() };
    fn arguments<'n, 's>(node: &'n Node<'s>) -> &'n [Node<'s>] {
        if let Node::Call(_, arguments) = node { arguments } else { &[] }
    }
    let cases = flags.iter().flat_map(arguments).filter_map(|case| match arguments(case) {
        [Node::Name(value), Node::Str(text), Node::Str(help)] => Some([value.name(), text, help]),
        [Node::Name(value), Node::Str(help)] => Some([value.name(), value.name(), help]),
        _ => None,
    });
    cases.map(|case| case.map(str::to_owned)).collect()
}

/// Generates an enum of listed cases. Options that list the same ones for one class share it.
fn listed_enum(
    reader: &mut Reader,
    record: Record,
    listed: &[[String; 3]],
    field: &mut PassField,
    [class, pass]: [&str; 2],
) -> (Kind, Type) {
    let mut cases: Vec<Case> = Vec::new();
    for ([symbol, text, help], value) in listed.iter().zip(0..) {
        // C++ often starts the name of a constant with `k`.
        let bare = symbol.strip_prefix('k').filter(|rest| rest.starts_with(char::is_uppercase));
        let mut rust_name = naming::item(bare.unwrap_or(symbol));
        while rust_name == "VARIANTS" || cases.iter().any(|it| it.rust_name == rust_name) {
            rust_name.push('_');
        }
        if cases.iter().any(|it| it.text == *text) {
            let message = format!("two cases of the option `{}` are written `{text}`", field.name);
            reader.report.error(Diagnostic::error(text_span(record, "additionalOptFlags"), message));
        }
        cases.push(Case { rust_name, text: text.clone(), value });
        field.help +=
            &format!("{} `{text}`: {}", if field.help.ends_with('.') { "" } else { "." }, one_line(help));
    }
    let names =
        listed.iter().zip(&cases).map(|(it, case)| [it[0].clone(), case.rust_name.clone(), it[1].clone()]);
    let kind = Kind::Enum(names.collect());
    let spellings =
        |cases: &[Case]| cases.iter().map(|it| (it.rust_name.clone(), it.text.clone())).collect::<Vec<_>>();
    let mut rust_name = naming::enum_item(class);
    if reader
        .model
        .enums
        .iter()
        .any(|it| it.rust_name == rust_name && spellings(&it.cases) == spellings(&cases))
    {
        return (kind, rust::ty(&rust_name));
    }
    if reader.model.item_names.contains_key(&rust_name) || scalar(class).is_some() {
        rust_name = pass.to_owned() + &naming::item(&field.rust_name);
    }
    reader.claim_item_name(&rust_name, record.span());
    let summary = format!("The values of the option `{}`", field.name);
    let doc = Doc { summary, description: String::new(), origin: origin(reader.sources, record.span()) };
    let ty = rust::ty(&rust_name);
    reader.model.enums.push(Enum {
        rust_name,
        cpp_name: class.to_owned(),
        doc,
        width: 32,
        cases,
        bits: None,
    });
    (kind, ty)
}

/// The default in Rust and as text, if it is a constant of the type.
fn default(kind: &Kind, ty: &Type, written: &str) -> Option<(Expr, String)> {
    let zero = if let Kind::Text = kind { Node::Str(String::new()) } else { Node::Int(0, CppScalar::INT) };
    let node = if matches!(written, "" | "{}") { zero } else { cpp::parse(written)? };
    let (is_negative, magnitude) = match &node {
        Node::Unary(Unary::Negate, magnitude) => (true, &**magnitude),
        other => (false, other),
    };
    let number = |literal: Literal| Some((parse_quote!(#literal), literal.to_string()));
    let float = |value: f64| {
        let fits = value.is_finite() && (!rust::is_named(ty, &["f32"]) || (value as f32).is_finite());
        fits.then(|| number(Literal::f64_unsuffixed(if is_negative { -value } else { value })))?
    };
    let truth = |value: bool| Some((parse_quote!(#value), value.to_string()));
    match (kind, magnitude) {
        (Kind::Float, &Node::Int(value, _)) => float(value as f64),
        (Kind::Float, &Node::Float(value, _)) => float(value),
        (&Kind::Integer { is_signed, width }, _) => {
            let (least, most) =
                if is_signed { (-1 << (width - 1), (1 << (width - 1)) - 1) } else { (0, (1 << width) - 1) };
            let value: i128 = match magnitude {
                // C++ wraps a negative value of an unsigned type.
                &Node::Int(value, CppScalar::Unsigned(32)) if is_negative => (-value as u32).into(),
                &Node::Int(value, _) if is_negative && !is_signed => -i128::from(value) & most,
                &Node::Int(value, _) => i128::from(value) * if is_negative { -1 } else { 1 },
                Node::Call(..) if !is_negative => match limit(magnitude, ty)? {
                    "max" => most,
                    "min" | "lowest" => least,
                    _ => return None,
                },
                _ => return None,
            };
            (least..=most).contains(&value).then(|| number(Literal::i128_unsuffixed(value)))?
        }
        _ if is_negative => None,
        (Kind::Bool, &Node::Int(value, _)) => truth(value != 0),
        (Kind::Bool, Node::Name(name)) => truth(name.name().parse().ok()?),
        (Kind::Text, Node::Str(text)) => Some((parse_quote!(#text.into()), text.clone())),
        (Kind::Enum(cases), Node::Name(name)) => {
            let [_, variant, text] = cases.iter().find(|case| case[0] == name.name())?;
            let variant = ident(variant);
            Some((parse_quote!(#ty::#variant), text.clone()))
        }
        _ => None,
    }
}

/// The function in `std::numeric_limits<T>::max()` and its kin, if `T` is `ty`.
fn limit<'s>(call: &Node<'s>, ty: &Type) -> Option<&'s str> {
    let Node::Call(callee, _) = call else { return None };
    let Node::Name(path) = &**callee else { return None };
    let is_own = rust::show(&scalar(path.template.first()?.name())?.1) == rust::show(ty);
    (is_own && path.parent()?.name() == "numeric_limits").then(|| path.name())
}
