//! Finds how the values that a constraint allows are kept and written.

use super::enums::enum_ref;
use super::expr::expression;
use super::link::linked_path;
use super::property::property_storage;
use super::storage_cpp::MAX_LAYERS;
use super::storage_cpp::named_definition;
use super::{Reader, naming};
use crate::format_syntax::{self, Kind, Whitespace};
use crate::model::{DefName, Home, Sign, Sort, Spelling, StandIn, Storage};
use crate::tablegen::Record;

/// The storage of an op's attribute or property.
pub(super) fn attr_storage<'r>(reader: &mut Reader<'r>, constraint: Record<'r>) -> Storage {
    if let Some(known) = reader.parametrics.storages.get(&constraint) {
        return known.clone();
    }
    let storage = if constraint.is_a("Property") {
        property_storage(reader, constraint)
    } else {
        base_attr_storage(reader, innermost(constraint))
    };
    reader.parametrics.storages.insert(constraint, storage.clone());
    storage
}

/// Which generated type an operand or result has, if one.
pub(super) fn type_storage<'r>(reader: &mut Reader<'r>, constraint: Record<'r>) -> Storage {
    match named_definition(reader, constraint.str("cppType")) {
        Some(def) if def.is_a("TypeDef") => dialect_type_storage(reader, def),
        _ => Storage::Type,
    }
}

fn base_attr_storage<'r>(reader: &mut Reader<'r>, attr: Record<'r>) -> Storage {
    if attr.is_a("EnumAttrInfo") {
        return Storage::Enum(enum_ref(reader, attr), Spelling::Bit);
    }
    let value_type = attr.record("valueType").filter(|ty| !ty.str("builderCall").is_empty());
    let class = attr.str("storageType").trim();
    let def = if attr.is_a("AttrDef") {
        Some(attr).filter(|&it| !is_builtin(it))
    } else {
        named_definition(reader, class)
    };
    if let Some(def) = def.filter(|def| def.is_a("AttrDef") && value_type.is_none()) {
        return dialect_attr_storage(reader, def);
    }
    let has_no_type = value_type.is_some_and(|ty| ty.name() == "NoneType");
    let known = match class.rsplit("::").next().unwrap_or(class) {
        "IntegerAttr" | "FloatAttr" => value_type.and_then(scalar_storage),
        "StringAttr" if attr.name() == "SymbolNameAttr" => Some(Storage::SymbolName),
        "StringAttr" if value_type.is_some() && !has_no_type => None,
        "TypeAttr" => Some(match named_definition(reader, attr.str("returnType")) {
            Some(def) if def.is_a("TypeDef") => {
                def_ref(reader, def).map_or(Storage::Type, Storage::QualifiedType)
            }
            _ => Storage::Type,
        }),
        "ArrayAttr" => {
            let mut layers = std::iter::successors(Some(attr), |it| innermost(*it).record("elementAttr"));
            let is_shallow = layers.nth(MAX_LAYERS).is_none();
            let element = attr
                .record("elementAttr")
                .filter(|_| is_shallow)
                .map(|element| attr_storage(reader, element));
            Some(Storage::Array(Box::new(element.filter(|it| !it.is_unit()).unwrap_or_default())))
        }
        "UnitAttr" => Some(Storage::Unit),
        class => builtin_attr_storage(class),
    };
    known.unwrap_or_else(|| match value_type.and_then(|ty| ty.text("builderCall")) {
        Some(_) if has_no_type => Storage::Untyped,
        Some(call) => expression(reader, call).map_or(Storage::Any, |ty| Storage::Typed(Box::new(ty))),
        None => Storage::Any,
    })
}

pub(super) fn dialect_type_storage<'r>(reader: &mut Reader<'r>, def: Record<'r>) -> Storage {
    def_ref(reader, def).map_or(Storage::Type, Storage::DialectType)
}

/// An `EnumAttr` with a plain format reads as its enum; any other attribute as its handle.
fn dialect_attr_storage<'r>(reader: &mut Reader<'r>, def: Record<'r>) -> Storage {
    let Some(reference) = def_ref(reader, def) else { return Storage::Any };
    let info = def.record("enum").filter(|_| def.is_a("EnumAttr"));
    match info.zip(enum_affixes(def)) {
        Some((info, [before, after])) => Storage::EnumAttr(enum_ref(reader, info), reference, before, after),
        None => Storage::DialectAttr(reference),
    }
}

/// An enum as a property, or as a parameter that is given by its C++ name.
pub(super) fn enum_field_storage<'r>(reader: &mut Reader<'r>, info: Record<'r>) -> Storage {
    let spelling = if info.bit("printBitEnumQuoted") { Spelling::Word } else { Spelling::Joined };
    Storage::Enum(enum_ref(reader, info), spelling)
}

/// How generated code reaches a `TypeDef` or `AttrDef`, if it has a Rust path or a mnemonic.
pub(super) fn def_ref<'r>(reader: &mut Reader<'r>, def: Record<'r>) -> Option<DefName> {
    let dialect = def.record("dialect");
    let (handle, reused) = (naming::item(def.str("cppClassName")), def.str(crate::overlay::REUSED_FROM));
    let (home, path) = match dialect.filter(|_| dialect != reader.dialect).map(|it| reader.dialect_path(it)) {
        _ if !reused.is_empty() => (Home::Linked, Some(format!("{reused}::{handle}"))),
        _ if def.is_withdrawn() => (Home::Unknown, None),
        Some(Some(_)) => {
            let stand_in = if def.is_a("AttrDef") { StandIn::Attr } else { StandIn::Type };
            (Home::Linked, dialect.and_then(|owner| linked_path(reader, (owner, def), &handle, |_| stand_in)))
        }
        Some(None) => (Home::Unknown, None),
        None => (Home::Here, Some(handle)),
    };
    let name = DefName {
        sort: if def.is_a("AttrDef") { Sort::Attr } else { Sort::Type },
        dialect: dialect.map_or("", |dialect| dialect.str("name")).to_owned(),
        mnemonic: def.str("mnemonic").to_owned(),
        class: def.str("cppClassName").to_owned(),
        home,
    };
    reader.model.paths.defs.extend(path.map(|path| (name.clone(), path)));
    (home != Home::Unknown || !name.mnemonic.is_empty()).then_some(name)
}

/// The storage of a builtin attribute class that has a Rust counterpart of its own.
pub(super) fn builtin_attr_storage(class: &str) -> Option<Storage> {
    let dense = |element| Storage::Dense(Box::new(element));
    Some(match class {
        "BoolAttr" => Storage::Bool,
        "StringAttr" => Storage::Str,
        "FlatSymbolRefAttr" => Storage::SymbolRef,
        "TypeAttr" => Storage::Type,
        "AffineMapAttr" => Storage::AffineMap,
        "IntegerSetAttr" => Storage::IntegerSet,
        "ArrayAttr" => Storage::Array(Box::default()),
        "DenseBoolArrayAttr" => dense(Storage::Bool),
        "DenseI8ArrayAttr" => dense(Storage::Int(8, Sign::Signless)),
        "DenseI16ArrayAttr" => dense(Storage::Int(16, Sign::Signless)),
        "DenseI32ArrayAttr" => dense(Storage::Int(32, Sign::Signless)),
        "DenseI64ArrayAttr" => dense(Storage::Int(64, Sign::Signless)),
        "DenseF32ArrayAttr" => dense(Storage::F32),
        "DenseF64ArrayAttr" => dense(Storage::F64),
        _ => return None,
    })
}

/// Builtin types and attributes have records too, but the runtime defines them itself.
pub(super) fn is_builtin(def: Record) -> bool {
    def.record("dialect").is_some_and(|dialect| dialect.str("name") == "builtin")
}

fn innermost(record: Record<'_>) -> Record<'_> {
    std::iter::successors(Some(record), |it| it.record("baseAttr").filter(|base| base != it))
        .take(64)
        .last()
        .unwrap_or(record)
}

fn scalar_storage(ty: Record) -> Option<Storage> {
    if ty.name() == "Index" {
        return Some(Storage::Index);
    }
    let width = u32::try_from(ty.int("bitwidth")?).ok()?;
    let sign = [("I", Sign::Signless), ("SI", Sign::Signed), ("UI", Sign::Unsigned)]
        .into_iter()
        .find_map(|(class, sign)| ty.is_a(class).then_some(sign));
    match (sign, width) {
        (Some(Sign::Signless), 1) => Some(Storage::Bool),
        (Some(sign), 1..=64) => Some(Storage::Int(width, sign)),
        (None, 32) if ty.is_a("F") => Some(Storage::F32),
        (None, 64) if ty.is_a("F") => Some(Storage::F64),
        _ => None,
    }
}

/// The text around the case, if the format of an `EnumAttr` has nothing but literals besides.
fn enum_affixes(def: Record) -> Option<[String; 2]> {
    let mut spacing = super::param_format::Spacing::default();
    let (mut affixes, mut side) = ([String::new(), String::new()], 0);
    for element in format_syntax::parse(def.str("assemblyFormat")).ok()? {
        let (space, text) = match element.kind {
            Kind::Literal(text) => (spacing.before_literal(text), text),
            Kind::Whitespace(Whitespace::Glue) => {
                spacing.after(Whitespace::Glue);
                continue;
            }
            Kind::Variable(_) if side == 0 => (spacing.before_value(), ""),
            _ => return None,
        };
        affixes[side].extend([if space { " " } else { "" }, text]);
        side |= usize::from(text.is_empty());
    }
    (side == 1 && def.dag("parameters")?.args().len() == 1).then_some(affixes)
}
