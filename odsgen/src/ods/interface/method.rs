//! Gives each method of an interface its Rust signature and default.

use std::cell::OnceCell;
use std::rc::Rc;

use syn::{Ident, Type, parse_quote};

use super::Subject;
use crate::diagnostic::Diagnostic;
use crate::model::Method;
use crate::ods::doc::read_doc;
use crate::ods::report::too_many_parts;
use crate::ods::rust_code::cpp_type::{self, Position};
use crate::ods::rust_code::signature::{check_distinct, parse_rust, rust_type, written_parameters};
use crate::ods::rust_code::{self, Language, Syntax, Tokens};
use crate::ods::{Reader, naming};
use crate::rust;
use crate::source::Span;
use crate::tablegen::{Record, Text, limits};

/// A method, with what decides who implements it.
pub(super) struct Declared {
    pub method: Method,
    /// The name in the definition.
    pub cpp_name: String,
    /// The getter that its C++ body calls, where that is all it does.
    pub forwards_to: Option<String>,
    pub span: Span,
    /// Its signature in a stub, which every op that needs the hook shares.
    pub stub: OnceCell<Rc<syn::Signature>>,
}

/// With `needs_all`, a method whose C++ body is left out must be implemented; without, it is left out too.
pub(super) fn interface_methods<'r>(
    reader: &mut Reader<'r>,
    interface: Record<'r>,
    needs_all: bool,
) -> Vec<Declared> {
    // Every dialect that uses the interface must find the same types in its signatures.
    let own = Some(interface.str("cppNamespace")).filter(|namespace| !namespace.is_empty());
    let outer = reader.scope;
    reader.scope = own.unwrap_or(outer);
    let methods = methods_in_scope(reader, interface, needs_all);
    reader.scope = outer;
    methods
}

fn methods_in_scope<'r>(reader: &mut Reader<'r>, interface: Record<'r>, needs_all: bool) -> Vec<Declared> {
    let mut methods: Vec<Declared> = Vec::new();
    if let Some(excess) = interface.records("methods").nth(limits::PARTS) {
        reader.report.error(too_many_parts(excess.span()));
        return methods;
    }
    for record in interface.records("methods") {
        let Some(mut declared) = interface_method(reader, interface, record, needs_all) else { continue };
        let holder = |name: &str| methods.iter().find(|it| it.method.name == name);
        let wanted = declared.method.name.to_string();
        if let Some(first) = holder(&wanted) {
            let parameters = declared.method.parameters.iter().skip(1).map(|(name, _)| name.to_string());
            let suffix: String = parameters.map(|name| format!("_{}", name.trim_matches('_'))).collect();
            let overload = naming::affixed("", &wanted, &format!("_with{suffix}"));
            let unstripped =
                (first.cpp_name != declared.cpp_name).then(|| naming::method(&declared.cpp_name));
            let others = [
                unstripped,
                (!suffix.is_empty()).then_some(overload),
                Some(naming::method(&declared.cpp_name)),
            ];
            // C++ tells these apart, by their spelling or by the types of their parameters.
            let is_distinct = first.cpp_name != declared.cpp_name || !suffix.is_empty();
            let numbered = (2..).map(|number| naming::affixed("", &wanted, &format!("_{number}")));
            let mut names = others.into_iter().flatten().chain(numbered.take_while(|_| is_distinct));
            let Some(name) = names.find(|name| holder(name).is_none()) else {
                let message = format!("two methods would both be called `{wanted}` in Rust");
                if reader.sources.is_input(declared.span) {
                    reader
                        .report
                        .error(Diagnostic::error(declared.span, message).label(first.span, "the other one"));
                } else {
                    reader
                        .report
                        .omit(declared.span, format!("a method of `{}`: {message}", interface.name()));
                }
                continue;
            };
            declared.method.name = rust::ident(&name);
        }
        methods.push(declared);
    }
    methods
}

fn interface_method<'r>(
    reader: &mut Reader<'r>,
    interface: Record<'r>,
    record: Record<'r>,
    needs_all: bool,
) -> Option<Declared> {
    let (cpp_name, span) = (record.str("name"), record.text("name")?.span());
    reader.report.require_name(record, "name", "the name of a method");
    let what = || format!("the method `{cpp_name}` of `{}`", interface.name());
    let mut written = written_parameters(&mut reader.report, record, "arguments")?;
    // A `Result` carries the error that C++ reports through a callback.
    written.retain(|it| !rust_code::mentions(it.ty.as_str(), "InFlightDiagnostic"));
    let returns = record.text("returnType")?;
    let bodies = ["body", "defaultBody"].into_iter().filter_map(|field| record.text(field));
    let body = bodies.into_iter().find(|text| !text.as_str().trim().is_empty());
    let language = body.map(|text| rust_code::language(text.as_str(), Syntax::Body));
    let mut types = written.iter().map(|it| it.ty).chain([returns]);
    let has_rust_types = types.any(|ty| rust_code::is_rust(ty.as_str(), Syntax::Type));
    let is_rust =
        has_rust_types || body.is_some_and(|it| rust_code::is_rust_body(it.as_str(), "ctx", &written));

    let mut parameters = Vec::new();
    let translate = |reader: &mut Reader<'r>, ty: Text<'r>, position| {
        let rust = method_type(reader, ty, position, is_rust);
        if rust.is_none() {
            reader
                .report
                .omit(span, format!("{}, since `{}` has no counterpart in Rust", what(), ty.as_str().trim()));
        }
        rust
    };
    let returns = translate(reader, returns, Position::Result)?;
    for it in &mut written {
        let ty = translate(reader, it.ty, Position::Argument)?;
        if it.name == "ctx" && !gives_context(&ty) {
            it.name.push('_');
        }
        parameters.push((rust::ident(&it.name), ty));
    }
    check_distinct(&mut reader.report, &written);

    let is_static = record.is_a("StaticInterfaceMethod");
    // C++ does not say what a method changes, but one that gives nothing is there to change something.
    let gives_nothing = rust::is_unit(&returns);
    let changes_ir = gives_nothing && !is_static && super::subject(interface) == Subject::Op;
    let mut method = signature(&method_name(cpp_name), is_static, parameters, returns, changes_ir);
    method.description = read_doc(reader, record).description;
    let mut forwards_to = None;
    if let Some(body) = body {
        let returned = returned(body.as_str());
        forwards_to = returned.and_then(getter_called).filter(|_| written.is_empty());
        method.body = match returned.and_then(|value| cpp_type::constant(value, &method.returns)) {
            Some(constant) => Some(rust::block_of(constant)),
            None if gives_nothing && Tokens(body.as_str()).all(|it| matches!(it, "return" | ";")) => {
                Some(rust::block(Vec::new()))
            }
            None if (is_rust || language == Some(Language::Either)) && forwards_to.is_none() => {
                parse_rust(&mut reader.report, body)
            }
            None => None,
        };
        if method.body.is_none() && forwards_to.is_none() {
            reader.report.omit(
                span,
                if needs_all { format!("the C++ body of {}", what()) } else { what() + ", which is C++" },
            );
            if !needs_all {
                return None;
            }
        }
    }
    Some(Declared { method, cpp_name: cpp_name.to_owned(), forwards_to, span, stub: OnceCell::new() })
}

/// A type that a table of function pointers can hold.
fn method_type<'r>(
    reader: &mut Reader<'r>,
    written: Text<'r>,
    position: Position,
    among_rust: bool,
) -> Option<Type> {
    if position == Position::Result && written.as_str().is_empty() {
        return Some(parse_quote!(()));
    }
    let ty = match rust_type(reader, written, position, among_rust)? {
        Type::ImplTrait(syn::TypeImplTrait { bounds, .. }) if bounds.first().is_some_and(is_callback) => {
            if bounds.len() == 1 {
                parse_quote!(&mut dyn #bounds)
            } else {
                parse_quote!(&mut (dyn #bounds))
            }
        }
        ty => ty,
    };
    if let Some(word) = ["impl", "Self"].into_iter().find(|word| rust::mentions(&ty, word)) {
        reader.report.error(
            Diagnostic::error(
                written.span(),
                format!("a method of an interface cannot use `{word}` in its types"),
            )
            .note("it is also called where the type that implements it is not known")
            .help("use `&dyn Trait` for `impl Trait`, and `Op`, `Type` or `Attr` for `Self`"),
        );
    }
    Some(ty)
}

/// A method that is given the context, unless a parameter leads to it, and whose result borrows from there.
pub(super) fn signature(
    name: &str,
    is_static: bool,
    mut parameters: Vec<(Ident, Type)>,
    returns: Type,
    changes_ir: bool,
) -> Method {
    let context = parameters.iter().position(|(_, ty)| gives_context(ty)).unwrap_or_else(|| {
        let ty = if changes_ir {
            parse_quote!(&mut ir::Context)
        } else {
            rust::borrowed(None, rust::ty("ir::Context"))
        };
        parameters.insert(0, (rust::ident("ctx"), ty));
        0
    });
    let borrows = parameters.iter().filter(|(_, ty)| rust::has_borrow(ty)).count();
    let context = &mut parameters[context].1;
    let can_elide = borrows == 1
        && rust::target_of(context).is_some_and(|it| rust::is_named(it, &["Context"]))
        && !rust::mentions_lifetime(&returns, "c");
    let returns = if can_elide { returns } else { rust::with_lifetime(returns, "c") };
    if rust::mentions_lifetime(&returns, "c") {
        *context = rust::with_lifetime(context.clone(), "c");
    }
    Method { name: rust::ident(name), description: String::new(), is_static, parameters, returns, body: None }
}

fn gives_context(ty: &Type) -> bool {
    rust::target_of(ty).is_some_and(|it| rust::is_named(it, &["Context", "Builder", "Rewriter"]))
}

fn is_callback(bound: &syn::TypeParamBound) -> bool {
    matches!(bound, syn::TypeParamBound::Trait(it) if it.path.segments.last().is_some_and(|it| it.ident == "FnMut"))
}

/// As with accessors, `getLowerBound` is `lower_bound`.
fn method_name(cpp_name: &str) -> String {
    naming::method(
        cpp_name.strip_prefix("get").filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(cpp_name),
    )
}

/// The `x` of `return x;`.
fn returned(body: &str) -> Option<&str> {
    let mut tokens = Tokens(body);
    tokens.next().filter(|first| *first == "return")?;
    tokens.0.trim().strip_suffix(';').filter(|value| !value.contains(';'))
}

/// The Rust name of `getFoo` in `$_op.getFoo()`.
fn getter_called(expression: &str) -> Option<String> {
    match Tokens(expression).collect::<Vec<_>>()[..] {
        ["$", "_op" | "_type" | "_attr", ".", getter, "(", ")"] => Some(method_name(getter)),
        _ => None,
    }
}
