//! Reads the operands, attributes, results, regions and successors of an op, and names them.

use rustc_hash::FxHashMap;

use super::conversion::AttrCode;
use super::defaults::{check_buildable, check_default};
use super::doc::one_line;
use super::expr::{constraint_in, default_value, expression, names_a_part, translate_constraint};
use super::op_traits::TraitFacts;
use super::property::encoding;
use super::report::Report;
use super::storage::{attr_storage, type_storage};
use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::model::{
    Arity, ConstraintId, CppSlot, Deduction, Expr, Group, Name, Op, Part, Presence, Role, Slot, SlotEncoding,
    Storage, Values,
};
use crate::source::Span;
use crate::tablegen::{Record, Text};

/// One entry of `arguments`, `results`, `regions` or `successors`.
struct Entry<'r> {
    constraint: Record<'r>,
    name: Name,
    /// What `Arg` or `Res` says of it.
    remark: &'r str,
}

impl Entry<'_> {
    fn summary(&self, constraint: Record) -> String {
        one_line(if self.remark.is_empty() { constraint.str("summary") } else { self.remark })
    }
}

pub(super) fn read_parts<'r>(reader: &mut Reader<'r>, record: Record<'r>, op: &mut Op) {
    let (mut nested, mut waiting) = (Vec::new(), Waiting::default());
    for entry in read_entries(&mut reader.report, record, "arguments", "ins") {
        if entry.constraint.is_a("TypeConstraint") {
            nested.extend(entry.constraint.text("segmentAttrName").map(|name| (op.operands.len(), name)));
            let place = Place::Operand(op.operands.len());
            op.arguments.push(Part::Operand(op.operands.len()));
            op.operands.push(read_values(reader, entry, &mut waiting, place));
        } else if let Some(slot) = read_slot(reader, entry, op, &mut waiting) {
            op.arguments.push(Part::Attr(op.attributes.len()));
            op.attributes.push(slot);
        }
    }
    for (index, sizes) in nested {
        nest(&mut reader.report, op, index, sizes);
    }
    for entry in read_entries(&mut reader.report, record, "results", "outs") {
        if entry.constraint.is_a("VariadicOfVariadic") {
            reader
                .report
                .error(Diagnostic::error(entry.name.span, "only operands can be `VariadicOfVariadic`"));
        } else if expect_class(
            &mut reader.report,
            &entry,
            "TypeConstraint",
            "a result needs a type constraint",
        ) {
            let place = Place::Result(op.results.len());
            op.results.push(read_values(reader, entry, &mut waiting, place));
        }
    }
    op.regions = tail_groups(reader, record, ["regions", "region", "Region"], &mut waiting, Place::Region);
    let words = ["successors", "successor", "Successor"];
    op.successors = tail_groups(reader, record, words, &mut waiting, Place::Successor);
    waiting.finish(reader, op);
}

/// The constraints that name other parts of the op, and so are translated once all of those are read.
#[derive(Default)]
struct Waiting<'r>(Vec<(Place, Record<'r>)>);

/// The part that a constraint is on.
enum Place {
    Operand(usize),
    Slot(usize),
    Result(usize),
    Region(usize),
    Successor(usize),
}

impl<'r> Waiting<'r> {
    /// The constraint, or a stand-in that [`Self::finish`] replaces.
    fn translate(&mut self, reader: &mut Reader<'r>, constraint: Record<'r>, place: Place) -> ConstraintId {
        if !names_a_part(reader, constraint) {
            return translate_constraint(reader, constraint);
        }
        self.0.push((place, constraint));
        ConstraintId(usize::MAX)
    }

    fn finish(self, reader: &mut Reader<'r>, op: &mut Op) {
        for (place, constraint) in self.0 {
            let id = constraint_in(reader, constraint, Some(op));
            match place {
                Place::Operand(index) => op.operands[index].group.constraint = id,
                Place::Slot(index) => op.attributes[index].constraint = id,
                Place::Result(index) => op.results[index].group.constraint = id,
                Place::Region(index) => op.regions[index].constraint = id,
                Place::Successor(index) => op.successors[index].constraint = id,
            }
        }
    }
}

fn read_entries<'r>(
    report: &mut Report<'r>,
    record: Record<'r>,
    field: &str,
    operator: &str,
) -> Vec<Entry<'r>> {
    let mut entries = Vec::new();
    for arg in report.dag_entries(record, field, operator) {
        let span = arg.name.map_or(arg.span(), |name| name.span());
        let Some(found) = arg.value.as_record() else {
            report.error(
                Diagnostic::error(span, format!("`{}` is not a constraint", arg.value)).help(format!(
                    "each entry of `{field}` is a constraint and a name, as in `AnyType:$input`"
                )),
            );
            continue;
        };
        let ods = arg.name.map_or("", |name| name.as_str());
        let name = Name { ods: ods.to_owned(), rust: String::new(), span };
        entries.push(match found.record("constraint").filter(|_| found.is_a("OpVariable")) {
            Some(constraint) => Entry { constraint, name, remark: found.str("summary") },
            None => Entry { constraint: found, name, remark: "" },
        });
    }
    entries
}

fn expect_class(report: &mut Report, entry: &Entry, class: &str, need: &str) -> bool {
    let fits = entry.constraint.is_a(class);
    if !fits {
        let message = format!("{need}, and `{}` is not one", entry.constraint.name());
        report.error(Diagnostic::error(entry.name.span, message));
    }
    fits
}

fn read_values<'r>(
    reader: &mut Reader<'r>,
    entry: Entry<'r>,
    waiting: &mut Waiting<'r>,
    place: Place,
) -> Values {
    let constraint = entry.constraint;
    let arity = match () {
        () if constraint.is_a("Variadic") => Arity::Variadic,
        () if constraint.is_a("Optional") => Arity::Optional,
        () => Arity::One,
    };
    let member = constraint.record("baseType").filter(|_| arity != Arity::One).unwrap_or(constraint);
    let builder = member.text("builderCall").filter(|call| !call.as_str().trim().is_empty());
    Values {
        storage: type_storage(reader, member),
        deductions: builder
            .and_then(|call| expression(reader, call))
            .map(|ty| Deduction::Fixed(Box::new(ty)))
            .into_iter()
            .collect(),
        group: Group {
            summary: entry.summary(member),
            name: entry.name,
            arity,
            constraint: waiting.translate(reader, member, place),
        },
    }
}

fn read_slot<'r>(
    reader: &mut Reader<'r>,
    entry: Entry<'r>,
    op: &Op,
    waiting: &mut Waiting<'r>,
) -> Option<Slot> {
    let (constraint, op_name) = (entry.constraint, op.name.as_str());
    let role = if constraint.is_a("Property") { Role::Property } else { Role::Attribute };
    let need = "an argument needs a type constraint, an attribute or a property";
    if role == Role::Attribute && !expect_class(&mut reader.report, &entry, "Attr", need) {
        return None;
    }
    if entry.name.ods.is_empty() || constraint.is_a("DerivedAttr") {
        let message = match entry.name.ods.as_str() {
            "" => "an attribute or property needs a name, as in `I64Attr:$width`",
            _ => "a `DerivedAttr` is computed, so it cannot be an argument",
        };
        reader.report.error(Diagnostic::error(entry.name.span, message));
        return None;
    }
    let is_optional = role == Role::Attribute && constraint.bit("isOptional");
    let default = constraint.text("defaultValue").filter(|text| !text.as_str().is_empty());
    let storage = attr_storage(reader, constraint);
    let code = AttrCode::of(reader, constraint);
    let default = default.map(|text| {
        let value = default_value(reader, text, constraint);
        (text, value.map(|value| code.build_default(reader, text, value, &storage)))
    });
    let conversion = code.conversion(reader, &storage, &entry.name.ods, op_name);
    if let Some((text, Some(value))) = &default {
        check_default(&mut reader.report, *text, value, &storage, &entry.name.ods);
        if role == Role::Attribute {
            check_buildable(&mut reader.report, *text, value, &storage, constraint);
        }
    }
    let presence = match default {
        Some((_, Some(Expr::Null))) if role == Role::Attribute => Presence::Optional,
        None if is_optional => Presence::Optional,
        None => Presence::Required,
        Some((_, Some(value))) if is_optional => Presence::Implied(Box::new(value)),
        Some((_, Some(value))) => Presence::Filled(Box::new(value)),
        Some((text, None)) => {
            reader
                .report
                .omit(text.span(), format!("the C++ default of `{}` of `{op_name}`", entry.name.ods));
            Presence::Optional
        }
    };
    let encoding =
        if role == Role::Property { encoding(reader, constraint, &storage) } else { SlotEncoding::Usual };
    Some(Slot {
        summary: entry.summary(constraint),
        name: entry.name,
        storage,
        conversion,
        constraint: waiting.translate(reader, constraint, Place::Slot(op.attributes.len())),
        presence,
        default_text: super::doc::unqualified(constraint.str("defaultValue")),
        role,
        cpp: CppSlot {
            storage_type: constraint.str("storageType").to_owned(),
            value_type: constraint
                .str(if role == Role::Property { "interfaceType" } else { "returnType" })
                .to_owned(),
            from_storage: constraint.str("convertFromStorage").to_owned(),
        },
        is_sizes: false,
        encoding,
        is_any_attribute: matches!(constraint.str("storageType").trim(), "" | "::mlir::Attribute"),
    })
}

/// Ties a `VariadicOfVariadic` operand to the attribute that holds the lengths of its lists.
fn nest(report: &mut Report, op: &mut Op, operand: usize, sizes: Text) {
    let Some(Part::Attr(slot)) = op.part(sizes.as_str()) else {
        let message = |op: &str| format!("`{op}` has no attribute `{sizes}` for these sizes");
        return report.error(
            Diagnostic::about(op.operands[operand].name.span, &op.name, message)
                .suggest(sizes.as_str(), op.attributes.iter().map(|slot| slot.name.ods.as_str()))
                .help(format!("add `DenseI32ArrayAttr:${}` to the arguments", sizes.as_str())),
        );
    };
    let holder = &op.attributes[slot];
    let is_dense =
        matches!(&holder.storage, Storage::Dense(element) if matches!(**element, Storage::Int(32, _)));
    if !is_dense {
        report.error(
            Diagnostic::error(holder.name.span, format!("`{sizes}` must be a `DenseI32ArrayAttr`"))
                .label(op.operands[operand].name.span, "it holds the lengths of these lists"),
        );
    }
    op.operands[operand].group.arity = Arity::Nested(slot);
    op.attributes[slot].is_sizes = true;
    op.arguments.retain(|&part| part != Part::Attr(slot));
}

/// Regions or successors, of which only the last may be variadic.
fn tail_groups<'r>(
    reader: &mut Reader<'r>,
    record: Record<'r>,
    [field, kind, class]: [&str; 3],
    waiting: &mut Waiting<'r>,
    place: fn(usize) -> Place,
) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for entry in read_entries(&mut reader.report, record, field, kind) {
        if !expect_class(
            &mut reader.report,
            &entry,
            &format!("{class}Constraint"),
            &format!("a {kind} needs a {kind} constraint"),
        ) {
            continue;
        }
        if let Some(variadic) = groups.last().filter(|last| last.arity == Arity::Variadic) {
            reader.report.error(
                Diagnostic::error(variadic.name.span, format!("only the last {kind} can be variadic"))
                    .label(entry.name.span, "this one follows it"),
            );
        }
        let is_variadic = entry.constraint.is_a(&format!("Variadic{class}"));
        groups.push(Group {
            summary: entry.summary(entry.constraint),
            name: entry.name,
            arity: if is_variadic { Arity::Variadic } else { Arity::One },
            constraint: waiting.translate(reader, entry.constraint, place(groups.len())),
        });
    }
    groups
}

/// Adds the slot that `AttrSizedOperandSegments` or `AttrSizedResultSegments` stands for.
pub(super) fn sizes_slot(reader: &mut Reader, op: &mut Op, name: &str, groups: usize) -> Option<usize> {
    let Some(constraint) = reader.records.def("DenseI32ArrayAttr") else {
        reader.report.error(Diagnostic::error(
            op.span,
            "segment sizes need `DenseI32ArrayAttr` of `mlir/IR/OpBase.td`",
        ));
        return None;
    };
    let name = Name { ods: name.to_owned(), rust: String::new(), span: op.span };
    let mut waiting = Waiting::default();
    let slot =
        read_slot(reader, Entry { constraint, name, remark: "the size of each group" }, op, &mut waiting)?;
    // As in MLIR, an op that gives no sizes has all its groups empty.
    let presence = Presence::Filled(Box::new(Expr::List(vec![Expr::Int(0); groups])));
    op.attributes.push(Slot { is_sizes: true, presence, ..slot });
    waiting.finish(reader, op);
    Some(op.attributes.len() - 1)
}

/// With several groups of open size, a trait must say how values divide among them.
pub(super) fn check_sizing(report: &mut Report, record: Record, op: &Op, facts: &TraitFacts) {
    for (kind, groups, by_slot, evenly) in [
        ("Operand", &op.operands, op.operand_sizes.is_some(), facts.even_operands),
        ("Result", &op.results, op.result_sizes.is_some(), facts.even_results),
    ] {
        let (sized, same) = (format!("AttrSized{kind}Segments"), format!("SameVariadic{kind}Size"));
        let kind = kind.to_lowercase();
        let open: Vec<_> = groups.iter().filter(|group| group.arity != Arity::One).collect();
        let error = match open[..] {
            _ if by_slot && evenly => {
                Diagnostic::error(record.span(), format!("`{sized}` and `{same}` exclude each other"))
            }
            [] | [_] if by_slot => Diagnostic::error(
                record.span(),
                format!("`{sized}` is for an op with several variadic or optional {kind}s"),
            )
            .help("remove the trait: the sizes follow from the count"),
            [first, second, ..] if !by_slot && !evenly => {
                Diagnostic::about(second.name.span, &op.name, |op| {
                    format!("nothing tells where one {kind} group of `{op}` ends and the next begins")
                })
                .label(first.name.span, "this group's size is open too")
                .help(format!("add the trait `{sized}`, or `{same}` if the groups are always equally long"))
            }
            _ => continue,
        };
        report.error(error);
    }
}

/// Gives each part its method name. Names that the author wrote must differ, also in Rust; those that
/// would meet a name of ours give way.
pub(super) fn name_methods(report: &mut Report, op: &mut Op) {
    let mut taken = name_distinctly(report, names_mut(op).map(|(name, _)| name));
    for (name, fallback) in names_mut(op).filter(|(name, _)| name.ods.is_empty()) {
        name.rust = fallback.to_string();
        while taken.insert(name.rust.clone(), (String::new(), name.span)).is_some() {
            name.rust.insert_str(0, "unnamed_");
        }
    }
    let mut ours: Vec<_> = op.mutators().map(|(method, _)| method).collect();
    ours.extend(["build", "ctx"].map(str::to_owned));
    for (name, _) in names_mut(op).filter(|(name, _)| ours.contains(&name.rust)) {
        name.rust.push('_');
    }
}

/// Gives names their Rust form, which must differ if they do in C++. Returns those that are now taken.
pub(super) fn name_distinctly<'n>(
    report: &mut Report,
    names: impl Iterator<Item = &'n mut Name>,
) -> FxHashMap<String, (String, Span)> {
    let mut taken: FxHashMap<String, (String, Span)> = FxHashMap::default();
    for name in names.filter(|name| !name.ods.is_empty()) {
        name.rust = naming::method(&name.ods);
        let (wanted, mut number) = (name.rust.clone(), 1);
        while let Some((other, span)) = taken.get(name.rust.trim_matches('_'))
            && naming::cpp_accessor(other) != naming::cpp_accessor(&name.ods)
        {
            if number == 1 {
                let message = format!(
                    "`{}` and `{other}` are both `{wanted}` in Rust, so this one gets a number",
                    name.ods
                );
                report.warn(Diagnostic::warning(name.span, message).label(*span, "the other one"));
            }
            number += 1;
            name.rust = naming::affixed("", &wanted, &format!("_{number}"));
        }
        let key = name.rust.trim_matches('_').to_owned();
        if let Some((other, span)) = taken.insert(key, (name.ods.clone(), name.span)) {
            let message = match other == name.ods {
                true => format!("the name `{other}` is used twice"),
                false => format!("`{}` and `{other}` are both `{}` in Rust", name.ods, name.rust),
            };
            report
                .error(Diagnostic::error(name.span, message).label(span, "the other one").help("rename one"));
        }
    }
    taken
}

/// What a part without a name is called: `result` if it is the only one, and else `result_0`.
struct Fallback {
    kind: &'static str,
    index: usize,
    count: usize,
}

impl std::fmt::Display for Fallback {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.count == 1 { f.write_str(self.kind) } else { write!(f, "{}_{}", self.kind, self.index) }
    }
}

fn names_mut(op: &mut Op) -> impl Iterator<Item = (&mut Name, Fallback)> {
    fn numbered<'a>(
        kind: &'static str,
        names: impl ExactSizeIterator<Item = &'a mut Name>,
    ) -> impl Iterator<Item = (&'a mut Name, Fallback)> {
        let count = names.len();
        names.enumerate().map(move |(index, name)| (name, Fallback { kind, index, count }))
    }
    numbered("operand", op.operands.iter_mut().map(|it| &mut it.group.name))
        .chain(numbered("attribute", op.attributes.iter_mut().map(|it| &mut it.name)))
        .chain(numbered("result", op.results.iter_mut().map(|it| &mut it.group.name)))
        .chain(numbered("region", op.regions.iter_mut().map(|it| &mut it.name)))
        .chain(numbered("successor", op.successors.iter_mut().map(|it| &mut it.name)))
}
