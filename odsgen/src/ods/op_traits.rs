//! Reads the traits of an op.

use super::op::op_hook;
use super::op_parts::sizes_slot;
use super::trait_checks::{
    check_dependencies, check_needs, check_op_class, check_region_terminator, check_trait, warn_of_near_miss,
};
use super::{Reader, naming, op};
use crate::model::{BuiltinTrait, Code, Flags, HookKind, HookTarget, Op, OpClass, Subject, Trait};
use crate::source::Span;
use crate::tablegen::Record;

/// What later steps need to know of an op's traits.
#[derive(Default)]
pub(super) struct TraitFacts<'r> {
    pub even_operands: bool,
    pub even_results: bool,
    pub same_operand_types: bool,
    pub same_operand_and_result_types: bool,
    pub results_from_first_attr: bool,
    pub declares_inference: bool,
    pub has_region_kinds: bool,
    /// The `PredOpTrait`s, which are read once all slots exist.
    pub predicates: Vec<Record<'r>>,
}

/// The C++ name of a native trait, taken apart.
pub(super) struct NativeName<'r> {
    pub namespace: &'r str,
    pub name: &'r str,
    /// Its template arguments.
    pub arguments: &'r str,
}

impl<'r> NativeName<'r> {
    pub fn of(it: Record<'r>) -> Self {
        let written = it.str("trait").trim_end_matches("::Impl");
        let (path, arguments) = written.split_once('<').unwrap_or((written, ""));
        let (namespace, name) = path.rsplit_once("::").unwrap_or((it.str("cppNamespace"), path));
        let arguments = arguments.strip_suffix('>').unwrap_or(arguments);
        Self { namespace: namespace.trim_start_matches("::"), name, arguments }
    }
}

/// Native traits that are a yes or a no.
pub(super) const FLAGS: &[(&str, Flags)] = &[
    ("AffineScope", Flags::AFFINE_SCOPE),
    ("AlwaysSpeculatableImplTrait", Flags::ALWAYS_SPECULATABLE),
    ("AutomaticAllocationScope", Flags::AUTOMATIC_ALLOCATION_SCOPE),
    ("ConstantLike", Flags::CONSTANT_LIKE),
    ("HasOnlyGraphRegion", Flags::GRAPH_REGIONS),
    ("HasRecursiveMemoryEffects", Flags::RECURSIVE_MEMORY_EFFECTS),
    ("IsCommutative", Flags::COMMUTATIVE),
    ("IsIdempotent", Flags::IDEMPOTENT),
    ("IsInvolution", Flags::INVOLUTION),
    ("IsIsolatedFromAbove", Flags::ISOLATED_FROM_ABOVE),
    ("IsTerminator", Flags::TERMINATOR),
    ("MemRefsNormalizable", Flags::MEMREFS_NORMALIZABLE),
    ("NoTerminator", Flags::NO_TERMINATOR),
    ("RecursivelySpeculatableImplTrait", Flags::RECURSIVELY_SPECULATABLE),
    ("ReturnLike", Flags::RETURN_LIKE),
    ("Scalarizable", Flags::SCALARIZABLE),
    ("SymbolTable", Flags::SYMBOL_TABLE),
    ("Tensorizable", Flags::TENSORIZABLE),
    ("Vectorizable", Flags::VECTORIZABLE),
];

/// Native traits that the verifier checks.
const CHECKS: &[(&str, BuiltinTrait)] = &[
    ("Elementwise", BuiltinTrait::Elementwise),
    ("NoRegionArguments", BuiltinTrait::NoRegionArguments),
    ("OperandsAreFloatLike", BuiltinTrait::OperandsAreFloatLike),
    ("OperandsAreSignlessIntegerLike", BuiltinTrait::OperandsAreSignlessIntegerLike),
    ("ResultsAreBoolLike", BuiltinTrait::ResultsAreBoolLike),
    ("ResultsAreFloatLike", BuiltinTrait::ResultsAreFloatLike),
    ("ResultsAreSignlessIntegerLike", BuiltinTrait::ResultsAreSignlessIntegerLike),
    ("ResultsBroadcastableShape", BuiltinTrait::ResultsBroadcastableShape),
    ("SameOperandsAndResultElementType", BuiltinTrait::SameOperandsAndResultElementType),
    ("SameOperandsAndResultRank", BuiltinTrait::SameOperandsAndResultRank),
    ("SameOperandsAndResultShape", BuiltinTrait::SameOperandsAndResultShape),
    ("SameOperandsAndResultType", BuiltinTrait::SameOperandsAndResultType),
    ("SameOperandsElementType", BuiltinTrait::SameOperandsElementType),
    ("SameOperandsShape", BuiltinTrait::SameOperandsShape),
    ("SameTypeOperands", BuiltinTrait::SameTypeOperands),
    ("SingleBlock", BuiltinTrait::SingleBlock),
];

/// Interfaces whose `verify` the verifier has.
pub(super) const INTERFACE_CHECKS: &[(&str, BuiltinTrait)] = &[
    ("InParallelOpInterface", BuiltinTrait::InParallelOpInterface),
    ("MemorySpaceCastOpInterface", BuiltinTrait::MemorySpaceCastOpInterface),
    ("ShapedDimOpInterface", BuiltinTrait::ShapedDimOpInterface),
    ("SubsetExtractionOpInterface", BuiltinTrait::SubsetExtractionOpInterface),
    ("SubsetOpInterface", BuiltinTrait::SubsetOpInterface),
];

/// Native traits that only adapt one C++ signature of type inference to another.
const ADAPTORS: &[&str] = &["InferShapedTypeOpAdaptor", "InferTensorType", "InferTypeOpAdaptor"];

pub(super) fn read_traits<'r>(reader: &mut Reader<'r>, record: Record<'r>, op: &mut Op) -> TraitFacts<'r> {
    let mut traits = Vec::new();
    flatten(record, &mut traits);
    let mut facts = TraitFacts::default();
    op.trait_names = super::doc::listed_traits(record);
    op.result_names = result_names(record, op, &traits);
    op.default_dialect = default_dialect(record, &traits).map(str::to_owned);
    for (position, &it) in traits.iter().enumerate() {
        check_trait(reader, it, record, Subject::Op);
        if it.is_a("InterfaceTrait") {
            interface_trait(reader, it, op, &mut facts);
        } else if it.is_a("PredTrait") {
            facts.predicates.push(it);
        } else if it.is_a("NativeTrait") || it.is_a("GenInternalTrait") {
            native_trait(reader, it, op, &mut facts);
        } else {
            reader.report.omit(
                op.span,
                format!("the trait `{}` of `{}`, which is of no known kind", it.name(), op.name),
            );
        }
        check_dependencies(&mut reader.report, position, &traits, op);
    }
    facts
}

fn native_trait<'r>(reader: &mut Reader<'r>, it: Record<'r>, op: &mut Op, facts: &mut TraitFacts) {
    let NativeName { namespace, name, arguments } = NativeName::of(it);
    let is_mlirs = namespace == "mlir::OpTrait";
    // Each use of a class with arguments is a record of its own, where the user wrote it.
    let span = if it.is_anonymous() { it.span() } else { op.span };
    if !is_mlirs || !known_trait(reader, name, arguments, span, op, facts) {
        let known = FLAGS
            .iter()
            .map(|(name, _)| *name)
            .chain(CHECKS.iter().map(|(name, _)| *name))
            .filter(|_| is_mlirs);
        warn_of_near_miss(&mut reader.report, name, known, it.span(), format!("MLIR has no trait `{name}`"));
        let reason = format!("the native trait `{name}` (first on `{}`)", op.name);
        let target = HookTarget::Shared(naming::item(name));
        let hook = reader.hook(HookKind::NativeTrait, target, reason, op.span);
        op.traits.push(Trait::Native(name.to_owned(), arguments.to_owned(), Code::Hook(hook)));
    }
}

fn known_trait(
    reader: &mut Reader,
    name: &str,
    arguments: &str,
    span: Span,
    op: &mut Op,
    facts: &mut TraitFacts,
) -> bool {
    check_needs(&mut reader.report, name, op);
    facts.same_operand_types |= name == "SameTypeOperands";
    facts.same_operand_and_result_types |= name == "SameOperandsAndResultType";
    match name {
        "AttrSizedOperandSegments" if op.operand_sizes.is_some() => {}
        "AttrSizedResultSegments" if op.result_sizes.is_some() => {}
        "AttrSizedOperandSegments" => {
            op.operand_sizes = sizes_slot(reader, op, "operandSegmentSizes", op.operands.len())
        }
        "AttrSizedResultSegments" => {
            op.result_sizes = sizes_slot(reader, op, "resultSegmentSizes", op.results.len())
        }
        "SameVariadicOperandSize" => facts.even_operands = true,
        "SameVariadicResultSize" => facts.even_results = true,
        "FirstAttrDerivedResultType" => facts.results_from_first_attr = true,
        "HasParent" => {
            let parents =
                arguments.split(',').map(|class| named_op(reader, class.trim(), span, op)).collect();
            op.traits.push(Trait::HasParent(parents));
        }
        "SingleBlockImplicitTerminator" => {
            let terminator = named_op(reader, arguments.trim(), span, op);
            op.traits.push(Trait::ImplicitTerminator(terminator));
        }
        _ => {
            let flag = FLAGS.iter().find(|(known, _)| *known == name);
            let check = CHECKS.iter().find(|(known, _)| *known == name);
            op.flags |= flag.map_or(Flags::NONE, |(_, flag)| *flag);
            op.traits.extend(check.map(|(_, check)| Trait::Builtin(*check)));
            return flag.is_some() || check.is_some() || ADAPTORS.contains(&name);
        }
    }
    true
}

fn interface_trait<'r>(reader: &mut Reader<'r>, it: Record<'r>, op: &mut Op, facts: &mut TraitFacts) {
    let name = it.str("cppInterfaceName");
    let overrides = |method: &str| {
        it.list("alwaysOverriddenMethods").any(|it| it.as_text().is_some_and(|text| text.as_str() == method))
    };
    match name {
        _ if it.str("cppNamespace").trim_start_matches("::") != "mlir" => {}
        "InferTypeOpInterface" => facts.declares_inference = true,
        "RegionKindInterface" => facts.has_region_kinds = true,
        "SymbolOpInterface" => {
            op.flags |= Flags::SYMBOL;
            op.traits.push(Trait::Builtin(BuiltinTrait::Symbol));
        }
        "OpAsmOpInterface" if overrides("getAsmResultNames") || overrides("getAsmBlockArgumentNames") => {
            op_hook(reader, op, HookKind::NameValues, name, op.span);
        }
        "RegionBranchOpInterface" => check_needs(&mut reader.report, name, op),
        "RegionBranchTerminatorOpInterface" => check_region_terminator(&mut reader.report, op),
        _ => {
            let check = INTERFACE_CHECKS.iter().find(|(known, _)| *known == name);
            op.traits.extend(check.map(|(_, check)| Trait::Builtin(*check)));
        }
    }
}

/// The hooks that a trait needs only if the op's other traits do not stand in for them.
pub(super) fn fallback_hooks(reader: &mut Reader, op: &mut Op, facts: &TraitFacts) {
    if facts.declares_inference && !facts.same_operand_and_result_types {
        op_hook(reader, op, HookKind::InferResultTypes, "InferTypeOpInterface", op.span);
    }
    if facts.has_region_kinds && !op.flags.has(Flags::GRAPH_REGIONS) {
        op_hook(reader, op, HookKind::RegionKinds, "RegionKindInterface", op.span);
    }
}

fn named_op(reader: &mut Reader, written: &str, span: Span, from: &Op) -> OpClass {
    let class = op_class(reader, written, &from.cpp_name);
    if matches!(class, OpClass::Cpp(_)) {
        check_op_class(reader, written, span);
    }
    class
}

/// The op that the class `from` means by `written`.
pub(super) fn op_class(reader: &mut Reader, written: &str, from: &str) -> OpClass {
    let records = reader.records;
    let classes = reader.op_classes.get_or_insert_with(|| {
        records.derived_from("Op").map(|record| (op::cpp_name(record), record)).collect()
    });
    match naming::meanings(written, from).find_map(|name| classes.get(&name)) {
        Some(&record) => OpClass::Op(op::op_name(record)),
        None => OpClass::Cpp(written.trim_start_matches("::").to_owned()),
    }
}

pub(super) fn flatten<'r>(holder: Record<'r>, traits: &mut Vec<Record<'r>>) {
    holder.records("traits").for_each(|it| add_trait(it, traits));
}

/// An interface brings its bases: a function is a symbol.
fn add_trait<'r>(it: Record<'r>, traits: &mut Vec<Record<'r>>) {
    if it.is_a("TraitList") {
        flatten(it, traits);
    } else if !traits.contains(&it) {
        traits.push(it);
        it.records("baseInterfaces").for_each(|base| add_trait(base, traits));
    }
}

pub(super) fn trait_name(it: Record<'_>) -> &str {
    [it.str("cppInterfaceName"), it.str("trait")]
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or(it.name())
}

/// `DeclareOpInterfaceMethods<X>` is another record than `X`.
pub(super) fn is_same_interface(one: Record, other: Record) -> bool {
    one.is_a("Interface")
        && ["cppInterfaceName", "cppNamespace"].iter().all(|it| one.str(it) == other.str(it))
}

/// Several results print under their own names, unless the op says that it names them itself.
fn result_names(record: Record, op: &Op, traits: &[Record]) -> Vec<String> {
    if let Some(name) = record.text("resultName") {
        return vec![name.as_str().to_owned()];
    }
    let names_itself = traits.iter().any(|it| it.str("cppInterfaceName") == "OpAsmOpInterface");
    if names_itself || op.results.len() < 2 || op.results.iter().all(|result| result.name.ods.is_empty()) {
        return Vec::new();
    }
    op.results.iter().map(|result| result.name.ods.clone()).collect()
}

/// The field `defaultDialect`, or the constant that C++ returns from `getDefaultDialect`.
fn default_dialect<'r>(record: Record<'r>, traits: &[Record]) -> Option<&'r str> {
    let in_cpp = |field| {
        // MLIR calls the method only through this interface.
        traits.iter().find(|it| it.str("cppInterfaceName") == "OpAsmOpInterface")?;
        let (_, method) = record.str(field).split_once("getDefaultDialect")?;
        let (body, _) = method.split_once(';')?;
        body.split_once("return")?.1.trim().strip_prefix('"')?.strip_suffix('"')
    };
    let declared = record.text("defaultDialect").map(|name| name.as_str());
    declared.or_else(|| in_cpp("extraClassDeclaration")).or_else(|| in_cpp("extraClassDefinition"))
}
