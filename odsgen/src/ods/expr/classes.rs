//! What the names of classes and enums mean: tests, casts and constructors.

use super::simplify::Simplify;
use super::{Origin, Translated, Translator, Typed, Untranslatable, Want};
use crate::Hooks;
use crate::cpp::table::{self, Members};
use crate::cpp::{self, Path};
use crate::diagnostic::Diagnostic;
use crate::model::{BuiltinClass, Class, CppScalar, Expr, Func, Kind, OpClass};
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
        let (kind, origin) = match *meaning {
            Meaning::Builtin(kind, _) => (kind, Origin::Builtin),
            Meaning::Def(def) => return Typed::instance(Expr::Null, def),
            Meaning::EnumAttr(_) => (Kind::Attr, Origin::Builtin),
            Meaning::Op(_) => (Kind::Op, Origin::Builtin),
            Meaning::Interface(_) | Meaning::Foreign => {
                let kind = by_suffix.into_iter().find(|(suffix, _)| class.name().ends_with(suffix));
                (kind.map_or(Kind::Any, |(_, kind)| kind), Origin::Foreign(self.hook_name(class)))
            }
        };
        Typed { expr: Expr::Null, kind, origin }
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
        let value = operand.expr.clone();
        Some(Ok(match name {
            "static_cast" => {
                self.construct(class, std::slice::from_ref(operand)).unwrap_or_else(|| operand.clone())
            }
            "hasTrait" if operand.kind != Kind::Op && class.name() != "ValueSemantics" => {
                Typed::scalar(value.then(Expr::Is(Class::Trait(class.name().to_owned()))))
            }
            "hasTrait" if operand.kind == Kind::Op => {
                let (_, flag) = op_traits::FLAGS.iter().find(|(name, _)| *name == class.name())?;
                Typed::scalar(value.then(Expr::Is(Class::Flag(*flag))))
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
                Typed::scalar(value.then(Expr::junction(false, tests.collect::<Vec<_>>())))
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
    pub(super) fn construct(&mut self, class: &Path, arguments: &[Typed<'r>]) -> Option<Typed<'r>> {
        let name = class.relative();
        let value = match arguments {
            [] => None,
            [only] if !table::is_list(&name) && only.expr == Expr::List(Vec::new()) => None,
            [only] => Some(only.expr.clone()),
            _ => return None,
        };
        // In `T{value}`, the braces make a list only if `T` is one.
        let is_braced_list = |items: &[Expr]| {
            matches!(items[0], Expr::Variable(_) | Expr::Subject) && name == "ArrayRef"
                || !table::is_list(&name)
        };
        let value = match value {
            Some(Expr::List(mut items)) if items.len() == 1 && is_braced_list(&items) => items.pop(),
            value => value,
        };
        if let Some((width, is_signed)) = integer_type(&name) {
            return Some(Typed::scalar(convert_integer(value.unwrap_or(Expr::Int(0)), width, is_signed)));
        }
        Some(match name.as_str() {
            "bool" => Typed::scalar(value.unwrap_or(Expr::Null).negated().negated()),
            "float" | "double" => Typed::scalar(match value.unwrap_or(Expr::Int(0)) {
                Expr::Int(value) => Expr::Float((value as f64).to_bits()),
                value @ Expr::Float(_) => value,
                value => Expr::call(Func::Mul, [value, Expr::Float(1f64.to_bits())]),
            }),
            "optional" | "AffineMap" | "IntegerSet" => Typed::new(value.unwrap_or(Expr::Null), Kind::Any),
            _ if table::is_list(&name) => match value {
                Some(single) if matches!(arguments[0].kind, Kind::Scalar) => {
                    Typed::new(Expr::List(vec![single]), Kind::List)
                }
                value => Typed::new(value.unwrap_or(Expr::List(Vec::new())), Kind::List),
            },
            _ if self.enum_info(class).is_some() => Typed::scalar(value.unwrap_or(Expr::Int(0))),
            _ => {
                let meaning = self.meaning(class);
                let member = self.member(class, &meaning);
                let is_function = !class.name().starts_with(char::is_uppercase);
                if is_function
                    || matches!(meaning, Meaning::Foreign) && (member.kind == Kind::Any || value.is_some())
                {
                    return None;
                }
                member.like(value.unwrap_or(Expr::Null))
            }
        })
    }

    /// The static functions that give a constant.
    pub(super) fn static_member(&mut self, path: &Path, arguments: &[Typed<'r>]) -> Option<Typed<'r>> {
        let class = path.parent().filter(|_| arguments.is_empty())?;
        if class.name() == "numeric_limits" {
            let (width, is_signed) = integer_type(class.template.first()?.name())?;
            let max = (u64::MAX >> (64 - width + u32::from(is_signed))).cast_signed();
            let min = if is_signed { !max } else { 0 };
            return [("max", max), ("min", min), ("lowest", min)]
                .into_iter()
                .find_map(|(name, value)| (name == path.name()).then(|| Typed::scalar(Expr::Int(value))));
        }
        match (path.name(), self.meaning(&class)) {
            ("get", Meaning::Builtin(kind, Members::One(constant))) => {
                Some(Typed::new(Expr::Type(constant), kind))
            }
            ("getOperationName", Meaning::Op(name)) => Some(Typed::scalar(Expr::Str(name))),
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
    pub(super) fn enum_case(&self, path: &Path) -> Option<Expr> {
        let info = self.enum_info(&path.parent()?)?;
        let is_named = |symbol| path.name() == symbol || path.name().strip_prefix('_') == Some(symbol);
        let value = info.records("enumerants").find(|case| is_named(case.str("symbol")))?.int("value")?;
        let width = info.int("bitwidth").and_then(|width| width.try_into().ok()).unwrap_or(64);
        Some(convert_integer(Expr::Int(value), width, false))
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
        let kind = match name.as_str() {
            "auto" => return None,
            "optional" => Kind::Optional,
            "StringRef" | "string" => Kind::Scalar,
            "APInt" | "APFloat" | "AffineMap" | "IntegerSet" => Kind::Any,
            _ if table::is_list(&name) => Kind::List,
            _ if CppScalar::named(&name).is_some() || self.enum_info(ty).is_some() => Kind::Scalar,
            _ => {
                let meaning = self.meaning(ty);
                return Some(self.member(ty, &meaning));
            }
        };
        Some(Typed::new(Expr::Null, kind))
    }

    /// The value of C++ type `cpp_type` that the attribute `attr` keeps for a property or a parameter.
    pub(super) fn stored(&mut self, attr: Expr, cpp_type: &str, is_property: bool) -> Typed<'r> {
        let ty = cpp::parse_type(cpp_type);
        let Some((class, ty)) = ty.and_then(|ty| Some((self.declared(&ty)?, ty))) else {
            return Typed::new(attr, Kind::Any);
        };
        let is_unsigned =
            matches!(integer_type(ty.name()), Some((_, false))) || self.enum_info(&ty).is_some();
        match class.kind {
            Kind::Scalar if is_unsigned => class.like(Expr::call(Func::Unsigned, [attr])),
            Kind::Scalar | Kind::Type => class.like(Expr::call(Func::Plain, [attr])),
            Kind::Optional if !is_property => Typed::new(attr, Kind::Any),
            _ => class.like(attr),
        }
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

/// The width of an integer type, and whether it is signed.
fn integer_type(name: &str) -> Option<(u32, bool)> {
    CppScalar::named(name)?.integer()
}

/// A value as an integer type of C++ holds it.
fn convert_integer(value: Expr, width: u32, is_signed: bool) -> Expr {
    let spare = 64 - width.clamp(1, 64);
    match value {
        Expr::Int(value) if is_signed => Expr::Int(value << spare >> spare),
        Expr::Float(bits) => Expr::Int(f64::from_bits(bits) as i64),
        _ if is_signed || spare == 0 => Expr::call(Func::Plain, [value]),
        _ => Expr::call(Func::BitAnd, [value, Expr::Int((u64::MAX >> spare).cast_signed())]),
    }
}
