//! The table of C++ types that parameters and properties may have.

use super::storage::{attr_storage, dialect_type_storage, enum_field_storage};
use super::storage::{builtin_attr_storage, is_builtin};
use super::{Reader, naming};
use crate::model::{CppScalar, Sign, Storage};
use crate::tablegen::Record;

/// A C++ type, taken apart.
pub(super) struct Shape {
    /// The containers around the element, outermost first.
    pub layers: Vec<Layer>,
    pub element: Storage,
    /// The element's C++ name.
    pub name: String,
    /// Whether only some of the attributes or types that `element` keeps are of that class.
    pub is_narrower: bool,
    /// Whether the element is an attribute, a type or a map in C++, and so may be null.
    pub is_handle: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Array,
    Optional,
}

/// Deeper containers count as unknown types.
pub(super) const MAX_LAYERS: usize = 8;

impl<'r> Reader<'r> {
    pub(super) fn configured_type(&self, cpp: &str) -> Option<&'r str> {
        let cpp = cpp.trim_start_matches("::");
        let mut types = self.options.types.iter();
        types.find(|(key, _)| key.trim_start_matches("::") == cpp).map(|(_, rust)| rust.as_str())
    }
}

/// Indexes the types, attributes and enums of all dialects by their unqualified C++ names.
pub(super) fn index_definitions(reader: &mut Reader) {
    let defs = reader.records.derived_from("AttrOrTypeDef").filter(|&def| !is_builtin(def));
    for def in defs {
        reader.parametrics.by_class.entry(def.str("cppClassName")).or_default().push(def);
    }
    for info in reader.records.derived_from("EnumInfo") {
        reader.parametrics.by_class.entry(info.str("className")).or_default().push(info);
    }
}

/// The `TypeDef`, `AttrDef` or `EnumInfo` whose name ends in `cpp`; of several, the nearest to the scope.
pub(super) fn named_definition<'r>(reader: &Reader<'r>, cpp: &str) -> Option<Record<'r>> {
    let (cpp, scope) = (cpp.trim(), reader.scope);
    let (path, class) = cpp.rsplit_once("::").unwrap_or(("", cpp));
    let candidates = reader.parametrics.by_class.get(class)?.iter().copied();
    let matching = candidates.filter(|&def| {
        let mut declared = segments(namespace(def)).rev();
        segments(path).rev().all(|segment| declared.next() == Some(segment))
            && (!cpp.starts_with("::") || declared.next().is_none())
    });
    let nearness = |def: &Record| {
        let shared = segments(namespace(*def)).zip(segments(scope)).take_while(|(a, b)| a == b).count();
        (shared, shared + segments(path).count() >= segments(namespace(*def)).count())
    };
    // A bare name of MLIR's own, such as `IntegerType`, is not that of an unrelated dialect's type.
    let is_visible = |def: &Record| nearness(def).1 || !path.is_empty() || def.is_a("EnumInfo");
    matching.filter(is_visible).rev().max_by_key(nearness)
}

/// Takes apart a C++ type that is written in this dialect.
pub(super) fn cpp_shape(reader: &mut Reader, cpp: &str) -> Shape {
    let (mut layers, mut name) = (Vec::new(), unadorned(cpp));
    while let Some((layer, element)) = container(name).filter(|_| layers.len() < MAX_LAYERS) {
        if reader.configured_type(name).is_some() {
            break;
        }
        layers.push(layer);
        name = unadorned(element);
    }
    let (element, is_narrower) = element_storage(reader, name);
    let is_value = plain_storage(reader.configured_type(name).unwrap_or(short_name(name)))
        .is_some_and(|it| it.has_zero());
    let is_handle = !is_value && !name.starts_with('[') && !matches!(element, Storage::Enum(..));
    Shape { layers, element, name: name.to_owned(), is_narrower, is_handle }
}

fn element_storage(reader: &mut Reader, cpp: &str) -> (Storage, bool) {
    if let Some(storage) = super::parameter_type::declared_storage(reader, cpp) {
        return (storage, false);
    }
    if let Some(rust) = reader.configured_type(cpp) {
        reader.model.paths.types.insert(cpp.to_owned(), rust.to_owned());
        return (plain_storage(rust).unwrap_or_else(|| Storage::Foreign(Some(cpp.to_owned()))), false);
    }
    let short = short_name(cpp);
    if let Some(storage) = plain_storage(short) {
        return (storage, false);
    }
    match named_definition(reader, cpp) {
        Some(def) if def.is_a("EnumInfo") => return (enum_field_storage(reader, def), false),
        Some(def) if def.is_a("AttrDef") => return (attr_storage(reader, def), false),
        Some(def) => return (dialect_type_storage(reader, def), false),
        None => {}
    }
    if let Some(storage) = builtin_attr_storage(short) {
        return (storage, false);
    }
    let ends_with = |suffixes: &[&str]| suffixes.iter().any(|suffix| cpp.ends_with(suffix));
    if ends_with(&["Type", "TypeInterface"]) {
        (Storage::Type, true)
    } else if ends_with(&["Attr", "AttrInterface", "Loc"]) || short == "Location" {
        (Storage::Any, true)
    } else {
        (Storage::Foreign(None), false)
    }
}

/// The qualified C++ name of a `TypeDef`, `AttrDef` or `EnumInfo`.
pub(super) fn cpp_name(def: Record) -> String {
    naming::qualified(
        namespace(def),
        def.str(if def.is_a("EnumInfo") { "className" } else { "cppClassName" }),
    )
}

/// The class of a type or attribute is in its dialect's namespace, whatever its own field says.
fn namespace(def: Record<'_>) -> &str {
    def.record("dialect").filter(|_| !def.is_a("EnumInfo")).unwrap_or(def).str("cppNamespace")
}

pub(super) fn segments(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(':').filter(|segment| !segment.is_empty())
}

/// The types that need no definition, by their C++ names and by their Rust names.
pub(super) fn plain_storage(name: &str) -> Option<Storage> {
    if let Some(scalar) = CppScalar::named(name).or_else(|| CppScalar::from_rust(name)) {
        return Some(match scalar {
            CppScalar::Bool => Storage::Bool,
            CppScalar::Signed(width) => Storage::Int(width, Sign::CppSigned),
            CppScalar::Unsigned(width) => Storage::Int(width, Sign::Unsigned),
            CppScalar::Float => Storage::F32,
            CppScalar::Double => Storage::F64,
        });
    }
    Some(match name {
        "usize" => Storage::Int(64, Sign::Size),
        "APInt" | "APSInt" => Storage::WideInt,
        "APFloat" => Storage::F64,
        "StringRef" | "string" | "String" | "str" | "&str" => Storage::Str,
        "AffineMap" => Storage::BareAffineMap,
        "Type" => Storage::Type,
        "Attribute" | "Attr" => Storage::Any,
        _ => return None,
    })
}

pub(super) fn short_name(cpp: &str) -> &str {
    let cpp = cpp.trim_start_matches("::");
    ["mlir::", "llvm::", "std::"].iter().find_map(|prefix| cpp.strip_prefix(prefix)).unwrap_or(cpp)
}

fn unadorned(cpp: &str) -> &str {
    cpp.trim().trim_start_matches("const ").trim_end_matches('&').trim()
}

/// The kind of container that a type is, and its first template argument.
fn container(cpp: &str) -> Option<(Layer, &str)> {
    let (template, arguments) = cpp.strip_suffix('>')?.split_once('<')?;
    let layer = match short_name(template.trim()) {
        "ArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector" | "array" | "Vec" => Layer::Array,
        "optional" | "Optional" | "Option" => Layer::Optional,
        _ => return None,
    };
    let size = arguments.rsplit_once(',').filter(|(_, size)| !size.contains('>'));
    Some((layer, size.map_or(arguments, |(element, _)| element)))
}
