//! Reads the `convertFromStorage` and `constBuilderCall` of an attribute, where they are not a base class's.
//!
//! What the base classes put there is what a [`Storage`] does already.

use super::expr::rules::{Binding, rule_value};
use super::fields::{Share, own_text};
use super::storage_cpp::{index_definitions, plain_storage, short_name};
use super::{Reader, naming};
use crate::model::{Code, Conversion, Expr, HookKind, HookTarget, Kind, Sign, Storage};
use crate::tablegen::{Record, Text};

const READ: &str = "convertFromStorage";
const MAKE: &str = "constBuilderCall";

/// Deeper wrappers can only be a record that names itself.
const MAX_WRAPPERS: usize = 64;

/// The code of one attribute.
pub(super) struct AttrCode<'r> {
    read: Option<Field<'r>>,
    make: Option<Field<'r>>,
}

#[derive(Clone, Copy)]
struct Field<'r> {
    name: &'static str,
    /// The attribute or the wrapper that has it.
    holder: Record<'r>,
    text: Text<'r>,
}

impl<'r> AttrCode<'r> {
    pub fn of(reader: &Reader<'r>, attr: Record<'r>) -> Self {
        let wrappers = std::iter::successors(Some(attr), |it| it.record("baseAttr")).take(MAX_WRAPPERS);
        let field = |name| {
            let mut holders = wrappers.clone().filter(|_| attr.is_a("Attr"));
            holders.find_map(|holder| {
                Some(Field { name, holder, text: own_text(reader.sources, holder, name, Share::Frame)? })
            })
        };
        Self { read: field(READ), make: field(MAKE) }
    }

    /// The attribute for a default, which is written as the argument of `constBuilderCall`.
    pub fn build_default(&self, reader: &mut Reader<'r>, written: Text, value: Expr, kept: &Storage) -> Expr {
        let is_final = matches!(value, Expr::Null | Expr::Rust(_)) || value == Expr::List(Vec::new());
        let Some(make) = self.make.filter(|it| !is_final && (!it.is_plain() || *kept == Storage::Any)) else {
            return value;
        };
        match make.translate(reader, &make.text.as_str().replace("$0", written.as_str())) {
            Some(built) => built,
            None if make.is_plain() => value,
            None => {
                let base = std::iter::successors(Some(make.holder), |it| it.record("baseAttr"));
                let name = base.take(MAX_WRAPPERS).find(|it| !it.is_anonymous()).map_or("Attr", Record::name);
                let target = HookTarget::unused(&naming::item(&format!("Build{name}")), &reader.model.hooks);
                let reason = format!("`{MAKE}` of `{name}`, on the default `{written}`");
                Expr::Hook(
                    Code::Hook(reader.hook(HookKind::Function, target, reason, written.span())),
                    vec![value],
                )
            }
        }
    }

    /// How the accessors convert, if they can and must.
    pub fn conversion(
        &self,
        reader: &mut Reader<'r>,
        kept: &Storage,
        name: &str,
        op_name: &str,
    ) -> Option<Conversion> {
        let first = self.read.or(self.make)?;
        let cpp_type = first.holder.str("returnType").trim();
        let value = plain_storage(short_name(cpp_type)).filter(|it| it.is_scalar() || *it == Storage::Str);
        let computing = || self.read.into_iter().chain(self.make).filter(|it| !it.is_plain());
        let is_needed = computing().next().is_some() || *kept == Storage::Any;
        let conversion =
            value.filter(|_| is_needed).and_then(|value| self.translate(reader, value, cpp_type));
        for field in computing().filter(|_| conversion.is_none()) {
            let what =
                format!("`{}` for `{name}` of `{op_name}`, whose accessors have what is stored", field.name);
            reader.report.omit(field.text.span(), what);
        }
        conversion
    }

    /// Both directions or neither, since a getter and its setter must agree.
    fn translate(&self, reader: &mut Reader<'r>, value: Storage, cpp_type: &str) -> Option<Conversion> {
        let typed = |code: &str| match value {
            Storage::Str => code.to_owned(),
            _ => format!("static_cast<{cpp_type}>({code})"),
        };
        let subject = |class: &str| format!("::llvm::cast<{class}>($_self)");
        let (mut read, mut make) = (None, None);
        if let Some(field) = self.read {
            let class = Some(field.holder.str("storageType").trim()).filter(|it| !it.is_empty());
            let code = field.text.as_str().replace("$_self", &class.map_or("$_self".to_owned(), subject));
            read = Some(Box::new(field.translate(reader, &typed(&code))?));
        }
        if let Some(field) = self.make {
            let given = match value {
                Storage::Int(_, Sign::CppSigned) => {
                    subject("::mlir::IntegerAttr") + ".getValue().getSExtValue()"
                }
                Storage::Int(..) => subject("::mlir::IntegerAttr") + ".getValue().getZExtValue()",
                Storage::Bool => subject("::mlir::BoolAttr") + ".getValue()",
                Storage::Str => subject("::mlir::StringAttr") + ".getValue()",
                _ => subject("::mlir::FloatAttr") + ".getValueAsDouble()",
            };
            make =
                Some(Box::new(field.translate(reader, &field.text.as_str().replace("$0", &typed(&given)))?));
        }
        Some(Conversion::new(Box::new(value), read, make))
    }
}

impl<'r> Field<'r> {
    /// Whether it only unwraps the attribute, or only wraps a value in one.
    fn is_plain(&self) -> bool {
        #[rustfmt::skip]
        const UNWRAPPING: &[&str] = &[
            "", ".getValue", ".getInt", ".getSInt", ".getUInt", ".getValue.getZExtValue", ".getValue.getSExtValue",
            ".getValueAsDouble", ".asArrayRef", ".strref",
        ];
        let code = self.text.as_str().split_whitespace().collect::<String>().replace("()", "");
        if self.name == READ {
            return code.strip_prefix("$_self").is_some_and(|calls| UNWRAPPING.contains(&calls));
        }
        let Some((callee, arguments)) = code.split_once('(') else { return code == "$0" };
        ["Attr", "Attr::get", "Attr>"].iter().any(|maker| callee.ends_with(maker))
            && !arguments.contains('(')
            && arguments.rsplit(',').next() == Some("$0)")
    }

    /// The translation of code that was made from this, unless it would take a hook.
    fn translate(&self, reader: &mut Reader<'r>, code: &str) -> Option<Expr> {
        // A failed attempt would leave its hooks and errors behind.
        let mut trial = Reader::new(reader.records, reader.sources, reader.options, reader.dialect);
        index_definitions(&mut trial);
        rule_value(&mut trial, self.holder, (self.text, code), &Binding::of(Kind::Attr), &[])?;
        rule_value(reader, self.holder, (self.text, code), &Binding::of(Kind::Attr), &[])
            .map(|(expr, _)| expr)
    }
}
