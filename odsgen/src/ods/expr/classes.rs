//! What the names of classes and enums mean: tests, casts and constructors.

use super::simplify::Simplify;
use super::{CppType, Translated, Translator, Typed, Untranslatable, Want};
use crate::Hooks;
use crate::cpp::table::{self, Members};
use crate::cpp::{self, Path};
use crate::diagnostic::Diagnostic;
use crate::model::{BuiltinClass, Class, CommonType, CppScalar, Expr, Func, Kind, OpClass};
use crate::ods::op_traits::op_class;
use crate::ods::storage::def_ref;
use crate::ods::storage_cpp::cpp_name;
use crate::ods::storage_cpp::named_definition;
use crate::ods::{naming, op_traits, storage_cpp};
use crate::tablegen::{Record, Text};

/// What a class name stands for.
enum Meaning<'r> {
    Builtin(Kind, Members),
    /// A `TypeDef` or `AttrDef`.
    Def(Record<'r>),
    /// The integer attributes that hold the cases of this `EnumAttrInfo`.
    EnumAttr(Record<'r>),
    /// The op with this name in the IR.
    Op(String),
    Interface(String),
    /// A class that only a dialect's C++ knows.
    Foreign,
}

impl<'r> Translator<'_, 'r> {
    fn meaning(&mut self, class: &Path) -> Meaning<'r> {
        let (written, name) = (class.segments.join("::"), class.name());
        // A dialect's class hides a builtin one of the same name, but not inside the table's rules.
        let defined = self.definition(&written).filter(|it| it.is_a("AttrOrTypeDef"));
        let info = written.strip_suffix("Attr").and_then(|name| self.definition(name));
        let info = info.filter(|it| it.is_a("EnumAttrInfo"));
        // An enum's own attribute class may share its name with an `EnumAttr` of another namespace.
        let is_enum_class =
            info.is_some_and(|it| it.bit("genSpecializedAttr") && cpp_name(it) + "Attr" == written);
        if let Some(def) = defined.filter(|&def| !is_enum_class || cpp_name(def) == written) {
            return Meaning::Def(def);
        }
        let is_vector_view = matches!(name, "FixedVectorType" | "ScalableVectorType");
        if let Some((kind, members)) =
            table::class(&if is_vector_view { name.to_owned() } else { class.relative() })
        {
            return Meaning::Builtin(kind, members);
        }
        if let Some(info) = info {
            return Meaning::EnumAttr(info);
        }
        if let Some(interface) = self.interface(class) {
            return Meaning::Interface(interface);
        }
        let scope = naming::qualified(self.namespace(), name);
        match name.ends_with("Op").then(|| op_class(self.reader, &written, &scope)) {
            Some(OpClass::Op(name)) => Meaning::Op(name),
            _ if class.relative() == "ModuleOp" => Meaning::Op("builtin.module".to_owned()),
            _ => Meaning::Foreign,
        }
    }

    fn definition(&self, written: &str) -> Option<Record<'r>> {
        if self.arguments.is_some() { None } else { named_definition(self.reader, written) }
    }

    pub(super) fn namespace(&self) -> &'r str {
        self.reader.dialect.map_or("", |dialect| dialect.str("cppNamespace"))
    }

    /// The C++ name of the interface that a path means. One whose record is not at hand is known by its name.
    fn interface(&mut self, class: &Path) -> Option<String> {
        let records = self.reader.records;
        let all = self
            .reader
            .translations
            .interfaces
            .get_or_insert_with(|| records.derived_from("Interface").collect());
        let is_declared = all.iter().any(|it| it.str("cppInterfaceName") == class.name());
        (is_declared || class.name().ends_with("Interface")).then(|| class.relative())
    }

    /// A value of a class, with the expression yet to be filled in.
    fn member(&self, class: &Path, meaning: &Meaning<'r>) -> Typed<'r> {
        let by_suffix = [
            ("Type", Kind::Type),
            ("TypeInterface", Kind::Type),
            ("Attr", Kind::Attr),
            ("AttrInterface", Kind::Attr),
        ];
        let (kind, ty) = match *meaning {
            Meaning::Builtin(Kind::Attr, Members::Some(class)) => (Kind::Attr, CppType::Attr(class)),
            Meaning::Builtin(kind, _) => (kind, CppType::Builtin),
            Meaning::Def(def) => return Typed::class(CppType::Def(def)),
            Meaning::EnumAttr(info) => (Kind::Attr, CppType::EnumAttr(info)),
            Meaning::Op(_) => (Kind::Op, CppType::Builtin),
            Meaning::Interface(_) | Meaning::Foreign => {
                let kind = by_suffix.into_iter().find(|(suffix, _)| class.name().ends_with(suffix));
                (kind.map_or(Kind::Any, |(_, kind)| kind), CppType::Foreign(self.hook_name(class)))
            }
        };
        Typed { kind, ..Typed::class(ty) }
    }

    /// Whether a subject like `operand` is of a class.
    fn test(&mut self, class: &Path, meaning: &Meaning<'r>, operand: &Typed<'r>) -> Expr {
        match meaning {
            Meaning::Builtin(_, Members::All) => Expr::Bool(true),
            Meaning::Builtin(_, Members::One(constant)) => Expr::Among(vec![*constant]),
            Meaning::Builtin(_, Members::Some(variant)) => Expr::Is(Class::Builtin(*variant)),
            Meaning::Def(def) => Expr::Is(Class::Def(
                def.record("dialect").map_or("", |it| it.str("name")).to_owned(),
                storage_cpp::cpp_name(*def),
            )),
            Meaning::EnumAttr(info) => {
                match info.record("baseAttrClass").and_then(|base| base.record("predicate")) {
                    Some(predicate) => self.about(Typed::new(Expr::Subject, Kind::Attr), predicate),
                    None => Expr::Is(Class::Builtin(BuiltinClass::IntegerAttr)),
                }
            }
            Meaning::Op(name) => Expr::Is(Class::Op(name.clone())),
            Meaning::Interface(name) if self.reader.options.hooks == Hooks::Optional => {
                self.reader.model.open_interfaces.insert(name.clone());
                Expr::Is(Class::OpenInterface(name.clone()))
            }
            Meaning::Interface(name) => Expr::Is(Class::Interface(name.clone())),
            Meaning::Foreign => {
                let kind =
                    if operand.kind == Kind::Any { self.member(class, meaning).kind } else { operand.kind };
                let name = format!("isa<{}>", self.hook_name(class));
                self.hook(&name, vec![Typed::new(Expr::Subject, kind)], Want::Truth).expr
            }
        }
    }

    /// `isa`, `cast` and their kin, as functions or as methods.
    pub(super) fn cast(
        &mut self,
        name: &str,
        classes: &[Path],
        operand: &Typed<'r>,
    ) -> Option<Translated<'r>> {
        let class = classes.first()?;
        if name == "static_cast" {
            let is_handle = |it: Typed| matches!(it.kind, Kind::Type | Kind::Attr);
            let is_same = self.declared(class).is_some_and(is_handle);
            let unknown = || is_same.then(|| operand.clone()).ok_or(Untranslatable);
            return Some(self.construct(class, std::slice::from_ref(operand)).unwrap_or_else(unknown));
        }
        let operand = operand.as_attribute();
        let value = operand.expr.clone();
        Some(Ok(match name {
            "hasTrait" if operand.kind != Kind::Op && class.name() != "ValueSemantics" => {
                Typed::bool(value.then(Expr::Is(Class::Trait(class.name().to_owned()))))
            }
            "hasTrait" if operand.kind == Kind::Op => {
                let (_, flag) = op_traits::FLAGS.iter().find(|(name, _)| *name == class.name())?;
                Typed::bool(value.then(Expr::Is(Class::Flag(*flag))))
            }
            "isa"
            | "IsaPred"
            | "isa_and_nonnull"
            | "isa_and_present"
            | "hasTrait"
            | "hasPromiseOrImplementsInterface" => {
                let tests = classes.iter().map(|class| {
                    let meaning = self.meaning(class);
                    self.test(class, &meaning, operand)
                });
                Typed::bool(value.then(Expr::junction(false, tests.collect::<Vec<_>>())))
            }
            "dyn_cast" | "dyn_cast_or_null" | "dyn_cast_if_present" => {
                let meaning = self.meaning(class);
                let test = self.test(class, &meaning, operand);
                self.member(class, &meaning).like(value.then(Expr::conditional(
                    test,
                    Expr::Subject,
                    Expr::Null,
                )))
            }
            "cast" | "cast_or_null" | "cast_if_present" => {
                let meaning = self.meaning(class);
                let is_checked = matches!(meaning, Meaning::Builtin(..) | Meaning::Def(_));
                match is_checked.then(|| self.test(class, &meaning, operand)) {
                    _ if value == Expr::Op => operand.clone(),
                    Some(Expr::Is(checked)) => {
                        self.member(class, &meaning).like(value.then(Expr::As(checked)))
                    }
                    _ => self.member(class, &meaning).like(value),
                }
            }
            _ => return None,
        }))
    }

    /// `T()` and `T(value)`, for the types that only hold or convert a value.
    pub(super) fn construct(&mut self, path: &Path, arguments: &[Typed<'r>]) -> Option<Translated<'r>> {
        let name = path.relative();
        let class = self.declared(path)?;
        if table::is_list(&name) {
            return construct_list(&name, &class, arguments);
        }
        // In `T{value}`, the braces make no list.
        let value = match arguments {
            [] => None,
            [only] => match &only.expr {
                Expr::List(items)
                    if items.len() < 2 && !matches!(class.ty, CppType::Optional(_)) || items.is_empty() =>
                {
                    items.first().map(|item| only.element().like(item.clone()))
                }
                _ => Some(only.clone()),
            },
            _ => return None,
        };
        Some(Ok(match (&class.ty, value) {
            (CppType::Number(_) | CppType::Enum(..), None) => {
                return Some(Typed::number(Expr::Int(0), CppScalar::INT).converted(&class));
            }
            (CppType::Text, None) => class.like(Expr::Str(String::new())),
            (CppType::Wide, Some(value)) if value.ty != CppType::Wide => {
                let format =
                    if value.scalar() == Some(CppScalar::Float) { CommonType::F32 } else { CommonType::F64 };
                let attr = Expr::call(Func::NumberAttr, [Expr::Type(format), value.expr]);
                (name == "APFloat").then(|| class.like(attr))?
            }
            (CppType::Wide, None) => return None,
            (CppType::Optional(_), Some(value)) if path.template.is_empty() => {
                Typed::optional(value.expr.clone(), &value)
            }
            (CppType::Foreign(_), value) => {
                let is_known = !matches!(self.meaning(path), Meaning::Foreign)
                    || class.kind != Kind::Any && value.is_none();
                let is_class = path.name().starts_with(char::is_uppercase);
                (is_known && is_class).then(|| class.like(value.map_or(Expr::Null, |it| it.expr)))?
            }
            (_, Some(value)) => return Some(value.converted(&class)),
            (_, None) => class,
        }))
    }

    /// The static functions that give a constant.
    pub(super) fn static_member(&mut self, path: &Path, arguments: &[Typed<'r>]) -> Option<Typed<'r>> {
        let class = path.parent().filter(|_| arguments.is_empty())?;
        if class.name() == "numeric_limits" {
            let ty = CppScalar::named(class.template.first()?.name())?;
            let (width, is_signed) = ty.integer()?;
            let max = (u64::MAX >> (64 - width + u32::from(is_signed))).cast_signed();
            let min = if is_signed { !max } else { 0 };
            return [("max", max), ("min", min), ("lowest", min)].into_iter().find_map(|(name, value)| {
                (name == path.name()).then(|| Typed::number(Expr::Int(value), ty))
            });
        }
        match (path.name(), self.meaning(&class)) {
            ("get", Meaning::Builtin(kind, Members::One(constant))) => {
                Some(Typed::new(Expr::Type(constant), kind))
            }
            ("getOperationName", Meaning::Op(name)) => Some(Typed::of(Expr::Str(name), CppType::Text)),
            _ => None,
        }
    }

    /// `Class::get(..)` of a generated type or attribute, if the arguments are its parameters.
    pub(super) fn generated_get(
        &mut self,
        path: &Path,
        arguments: &[Typed<'r>],
    ) -> Result<Option<Typed<'r>>, Untranslatable> {
        let Some(class) = path.parent().filter(|_| path.name() == "get") else { return Ok(None) };
        let meaning = self.meaning(&class);
        let member = self.member(&class, &meaning);
        let mut values: Vec<Expr> = arguments.iter().map(|it| it.expr.clone()).collect();
        match meaning {
            Meaning::EnumAttr(info) if values.len() == 1 => {
                let ty = Expr::call(
                    Func::IntegerType,
                    [Expr::Int(info.int("bitwidth").unwrap_or(64)), Expr::Int(0)],
                );
                Ok(Some(member.like(Expr::call(Func::NumberAttr, [ty, values.remove(0)]))))
            }
            Meaning::Def(def) if values.len() <= parameters(def).count() => {
                for ((value, argument), parameter) in values.iter_mut().zip(arguments).zip(parameters(def)) {
                    if let Some(ty) = argument.scalar().and(self.spelt(parameter.cpp_type).scalar()) {
                        *value = argument.clone().to_number(ty).expr;
                    }
                }
                for parameter in parameters(def).skip(values.len()) {
                    let Some(default) = parameter.default else { return Ok(None) };
                    values.push(
                        self.node(&cpp::parse(default.as_str()).ok_or(Untranslatable)?, Want::Any)?.expr,
                    );
                }
                Ok(def_ref(self.reader, def).map(|def| member.like(Expr::Get(def.sort, def, values))))
            }
            _ => Ok(None),
        }
    }

    fn enum_info(&self, class: &Path) -> Option<Record<'r>> {
        self.definition(&class.segments.join("::")).filter(|it| it.is_a("EnumInfo"))
    }

    /// The value of `Enum::Case`.
    pub(super) fn enum_case(&self, path: &Path) -> Option<Typed<'r>> {
        let info = self.enum_info(&path.parent()?)?;
        let is_named = |symbol| path.name() == symbol || path.name().strip_prefix('_') == Some(symbol);
        let (_, value) =
            crate::ods::enums::numbered_cases(info).find(|(case, _)| is_named(case.str("symbol")))?;
        Typed::number(Expr::Int(value), CppScalar::INT64).converted(&enum_class(info)).ok()
    }

    /// Reports `Enum::Name`, which is known not to be a case.
    pub(super) fn reject_unknown_case(&mut self, path: &Path) {
        let Some(info) = path.parent().and_then(|class| self.enum_info(&class)) else { return };
        let message = format!("`{}` has no case `{}`", info.str("className"), path.name());
        let cases = info.records("enumerants").map(|case| case.str("symbol"));
        self.reader
            .report
            .error(Diagnostic::error(self.span_of(path.name()), message).suggest(path.name(), cases));
    }

    /// A value of the type that a lambda declares, unless the type says nothing.
    pub(super) fn declared(&mut self, ty: &Path) -> Option<Typed<'r>> {
        let name = ty.relative();
        let mut inner =
            || ty.template.first().and_then(|it| self.declared(it)).unwrap_or_else(Typed::unknown);
        Some(match name.as_str() {
            "auto" => return None,
            "optional" => Typed::optional(Expr::Null, &inner()),
            "StringRef" | "string" => Typed::class(CppType::Text),
            "APInt" | "APFloat" => Typed::class(CppType::Wide),
            "AffineMap" | "IntegerSet" => Typed::class(CppType::Affine),
            _ if table::is_list(&name) => Typed::list(Expr::Null, &inner()),
            _ => match (CppScalar::named(&name), self.enum_info(ty)) {
                (Some(scalar), _) => Typed::number(Expr::Null, scalar),
                (_, Some(info)) => enum_class(info),
                _ => {
                    let meaning = self.meaning(ty);
                    self.member(ty, &meaning)
                }
            },
        })
    }

    /// The class that a field of a definition names.
    pub(super) fn spelt(&mut self, cpp_type: &str) -> Typed<'r> {
        cpp::parse_type(cpp_type).and_then(|ty| self.declared(&ty)).unwrap_or_else(Typed::unknown)
    }

    /// The value of C++ type `cpp_type` that the attribute `attr` keeps for a property or a parameter.
    pub(super) fn stored(&mut self, attr: Expr, cpp_type: &str, is_property: bool) -> Typed<'r> {
        let class = self.spelt(cpp_type);
        if is_property { class.in_property().read(attr) } else { class.read(attr) }
    }

    /// Whether the methods of shaped types apply to a generated type, which then keeps their answers as parameters.
    pub(super) fn is_shaped(def: Record) -> bool {
        parameters(def).any(|it| it.name == "shape")
    }
}

/// A parameter of a `TypeDef` or `AttrDef`.
pub(super) struct Parameter<'r> {
    pub name: &'r str,
    pub cpp_type: &'r str,
    default: Option<Text<'r>>,
}

pub(super) fn parameters(def: Record<'_>) -> impl Iterator<Item = Parameter<'_>> {
    def.dag("parameters").into_iter().flat_map(|dag| dag.args()).map(|argument| {
        let record = argument.value.as_record();
        let cpp_type = argument.value.as_text().map(Text::as_str).or_else(|| Some(record?.str("cppType")));
        Parameter {
            name: argument.name.map_or("", Text::as_str),
            cpp_type: cpp_type.unwrap_or_default(),
            default: record.and_then(|it| it.text("defaultValue")).filter(|it| !it.as_str().is_empty()),
        }
    })
}

/// The enum of an `EnumInfo`.
pub(super) fn enum_class(info: Record<'_>) -> Typed<'_> {
    let width = info.int("bitwidth").and_then(|width| width.try_into().ok()).unwrap_or(64u32);
    Typed::class(CppType::Enum(info, CppScalar::Unsigned(width.clamp(8, 64))))
}

/// The constructors of the list `class`, which is called `name`.
fn construct_list<'r>(name: &str, class: &Typed<'r>, arguments: &[Typed<'r>]) -> Option<Translated<'r>> {
    let (is_vector, element) = (matches!(name, "SmallVector" | "vector"), class.element());
    let repeat = |count: &Typed<'r>, value: Typed<'r>| {
        let value = if element.scalar().is_some() { value.converted(&element)? } else { value };
        Ok(Typed::list(Expr::call(Func::Repeat, [count.expr.clone(), value.expr.clone()]), &value))
    };
    Some(match arguments {
        [] => Ok(class.like(Expr::List(Vec::new()))),
        [count] if is_vector && count.scalar().is_some() => repeat(
            count,
            if element.scalar().is_some() {
                Typed::number(Expr::Int(0), CppScalar::INT)
            } else {
                element.clone()
            },
        ),
        // `T{list}` copies the list.
        [braced @ Typed { expr: Expr::List(items), .. }]
            if items.len() == 1 && braced.element().kind == Kind::List && element.kind != Kind::List =>
        {
            braced.element().like(items[0].clone()).converted(class)
        }
        [only] => only.clone().converted(class),
        [begin, end] if begin.kind == Kind::List && end.expr == Expr::List(Vec::new()) => {
            begin.clone().converted(class)
        }
        [count, value] if is_vector && count.kind != Kind::List => repeat(count, value.clone()),
        _ => return None,
    })
}
