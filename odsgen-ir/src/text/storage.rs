//! The bare text of a value, as an assembly format shows it.

use std::borrow::Cow;

use easy_ext::ext;
use smallvec::SmallVec;

use super::read_back::Form;
use super::{is_keyword, param_format};
use crate::ods::{
    DefRef, EnumDef, EnumText, Literal, OfSort, ParamSyntax, ParametricDef, Sign, Spelling, Storage, Store,
    TypeOrAttr,
};
use crate::text::parametric::InstanceSyntax;
use crate::{Attr, Context, Parser, Printer, Result, Type};

type Attrs = SmallVec<[Attr; 8]>;

#[ext(StorageText)]
pub(crate) impl Storage {
    /// Whether the next token can begin a value. Nothing is consumed.
    fn starts_here(&self, p: &mut Parser) -> bool {
        match self {
            Self::Any | Self::Foreign(_) | Self::Untyped | Self::Typed(_) | Self::Tensor(..) => p.at_attr(),
            Self::Unit => p.at("unit"),
            Self::Flag => p.at("unit") || p.at("unit_absent"),
            Self::Bool | Self::Int(1, Sign::Signless) => {
                p.at("true") || p.at("false") || p.at_number() || p.at_hash()
            }
            Self::Int(..) | Self::Index | Self::WideInt | Self::F32 | Self::F64 => {
                p.at_number() || p.at_hash()
            }
            Self::Str => p.at_string() || p.at_hash(),
            Self::SymbolName | Self::SymbolRef => p.at_symbol(),
            Self::AffineMap => p.at("affine_map") || p.at_hash(),
            Self::BareAffineMap => p.at("("),
            Self::IntegerSet => p.at("affine_set") || p.at_hash(),
            Self::Type | Self::QualifiedType(_) => p.at_type(),
            Self::DialectType(def) => {
                p.at_bang() || stripped_starts_here(def.resolve(|name| p.ctx.type_def(name)), p)
            }
            Self::DialectAttr(def) => {
                p.at_hash() || stripped_starts_here(def.resolve(|name| p.ctx.attr_def(name)), p)
            }
            Self::Enum(of, _) => of.starts_here(p),
            Self::EnumAttr(of, _, before, _) => match tokens(before).next() {
                _ if p.at_hash() => true,
                Some(first) => p.at(first),
                None => of.starts_here(p),
            },
            Self::Either(kept, other) => Self::plain(kept, other).starts_here(p),
            Self::Tagged(tag, _) => p.at(tag),
            Self::Dense(_) => p.at("[") || p.at("array") || p.at_hash(),
            Self::Array(_) => p.at("[") || p.at_hash(),
            Self::Bracketed(_) => p.at("["),
            Self::List(element) => element.starts_here(p),
            Self::Optional(value) => p.at("none") || value.starts_here(p),
            // Trying the hook would read nested values twice at each level.
            Self::Hooked(..) => !p.at_end() && !matches!(p.peek(), "," | ":" | ">" | ")" | "]" | "}"),
        }
    }

    /// Reads a value. Where MLIR would print it stripped, the full form is read too.
    fn parse(&self, p: &mut Parser) -> Result<Attr> {
        let value = match self {
            Self::Flag if p.eat("unit_absent") => Literal::Bool(false),
            Self::SymbolName => p.parse_symbol_name()?.as_str(p.ctx).into(),
            Self::BareAffineMap => p.parse_affine_map()?.into(),
            Self::WideInt => p.parse_wide_int()?.into(),
            Self::Int(_, Sign::CppSigned) if p.at_number() => {
                let start = p.offset();
                let value = p.parse_wide_int()?.to_i128().filter(|&value| self.has_room_for(value));
                let too_large = || p.error_at(start, format!("this does not fit in {}", self.describe()));
                Literal::Int(value.ok_or_else(too_large)?)
            }
            Self::Type | Self::DialectType(_) | Self::QualifiedType(_) => self.parse_type(p)?.into(),
            Self::DialectAttr(def) if !p.at_hash() => {
                return parse_stripped(*def, def.resolve(|name| p.ctx.attr_def(name)), p);
            }
            Self::Enum(of, spelling) => of.parse(p, *spelling)?.into(),
            Self::EnumAttr(of, _, before, after) if !p.at_hash() => {
                tokens(before).try_for_each(|token| p.expect(token))?;
                let value = of.parse(p, Spelling::Joined)?;
                tokens(after).try_for_each(|token| p.expect(token))?;
                value.into()
            }
            Self::Either(kept, other) => {
                let value = Self::plain(kept, other).parse(p)?;
                self.convert(p.ctx, value).into()
            }
            Self::Tagged(tag, value) => {
                p.expect(tag)?;
                p.expect("<")?;
                let value = value.parse(p)?;
                return p.expect(">").map(|()| value);
            }
            Self::Dense(element) | Self::Bracketed(element) if p.at("[") => {
                let elements: Attrs = p.collect_list("[", "]", |p| element.parse(p))?;
                return Ok(self.collect(p.ctx, &elements));
            }
            Self::List(element) => {
                let mut elements = Attrs::new();
                while element.continues_list(p, elements.is_empty()) {
                    elements.push(element.parse(p)?);
                }
                return Ok(self.collect(p.ctx, &elements));
            }
            Self::Optional(_) if p.eat("none") => Literal::Absent,
            Self::Optional(value) => value.parse(p)?.into(),
            Self::Hooked(_, Some(hook)) => (hook.parse)(p)?,
            #[rustfmt::skip]
            Self::Any | Self::Untyped | Self::Typed(_) | Self::Unit | Self::Bool | Self::Int(..)
            | Self::Index | Self::F32 | Self::F64 | Self::Str | Self::SymbolRef | Self::AffineMap
            | Self::IntegerSet | Self::DialectAttr(_) | Self::EnumAttr(..) | Self::Dense(_)
            | Self::Tensor(..) | Self::Array(_) | Self::Bracketed(_) | Self::Flag | Self::Hooked(..)
            | Self::Foreign(_) => return self.parse_full(p, self.value_type(p.ctx)),
        };
        self.store(p.ctx, value).ok_or_else(|| p.error(format!("expected {}", self.describe())))
    }

    fn parse_full(&self, p: &mut Parser, ty: Option<Type>) -> Result<Attr> {
        let start = p.offset();
        if !matches!(self, Self::Any | Self::Foreign(_) | Self::Untyped | Self::Typed(_) | Self::Tensor(..))
            && !self.starts_here(p)
        {
            return Err(p.expected(&self.describe()));
        }
        let attr = p.parse_attr_with_type(ty)?;
        match self.accepts(p.ctx, attr) {
            true => Ok(attr),
            false => Err(
                p.error_at(start, format!("expected {}, found `{}`", self.describe(), attr.display(p.ctx)))
            ),
        }
    }

    /// Whether a list without brackets has another element; if so, its comma is consumed.
    ///
    /// A comma that comes before anything else belongs to the format around the list.
    fn continues_list(&self, p: &mut Parser, is_first: bool) -> bool {
        let start = p.save();
        let continues = (is_first || p.eat(","))
            && param_format::peek_key(p).is_none()
            && self.starts_here(p)
            && p.choose();
        if !continues {
            p.restore(start);
        }
        continues
    }

    /// Writes a value. One that has not verified comes in full.
    fn print(&self, p: &mut Printer, attr: Attr) {
        if self.try_print(p, attr).is_none() {
            p.print_attr(attr);
        }
    }

    fn try_print(&self, p: &mut Printer, attr: Attr) -> Option<()> {
        let ctx = p.ctx;
        match self {
            Self::Any | Self::Foreign(_) | Self::Tensor(..) => return None,
            Self::Flag if attr == Attr::FALSE => p.write("unit_absent"),
            Self::Int(_, Sign::CppUnsigned) => p.write(&attr.as_u64(ctx)?.to_string()),
            Self::SymbolName => p.print_symbol_name(attr.as_ident(ctx)?),
            Self::BareAffineMap => p.print_affine_map(attr.as_affine_map(ctx)?),
            Self::Type | Self::DialectType(_) | Self::QualifiedType(_) => {
                self.print_type(p, attr.as_type(ctx)?)
            }
            Self::DialectAttr(def) | Self::EnumAttr(_, def, ..) => {
                // The stripped form has no place for the attribute's own type.
                let is_untyped = attr.ty(ctx).is_none_or(|ty| ty == Type::NONE);
                (is_untyped && def.describes(ctx, attr.into())).then_some(())?;
                match (self, attr.as_opaque(ctx)) {
                    (Self::EnumAttr(..), Some(text)) => {
                        p.write(&text.body.as_str(ctx)[text.mnemonic(ctx).len()..])
                    }
                    _ if p.print_attr_alias(attr) => {}
                    _ => print_stripped(p, attr.into())?,
                }
            }
            Self::Enum(of, spelling) => p.write(&of.spell(ctx, attr.as_u64(ctx)?, *spelling)),
            Self::Either(kept, other) => {
                let plain @ Self::Enum(of, _) = Self::plain(kept, other) else { return None };
                plain.print(p, plain.store(ctx, of.read(ctx, attr)?.into())?);
            }
            Self::Tagged(tag, value) => {
                p.write(tag);
                p.write("<");
                value.print(p, attr);
                p.write(">");
            }
            Self::Dense(element) | Self::Bracketed(element) => {
                (attr.as_dense_array(ctx).is_some() || attr.as_array(ctx).is_some()).then_some(())?;
                p.write("[");
                print_elements(p, attr, element, Self::print);
                p.write("]");
            }
            Self::List(element) => print_elements(p, attr, element, Self::print),
            Self::Optional(value) => match attr.as_array(ctx)? {
                [] => p.write("none"),
                &[it] => value.print(p, it),
                _ => return None,
            },
            Self::Hooked(_, Some(hook)) => (hook.print)(p, attr),
            #[rustfmt::skip]
            Self::Untyped | Self::Typed(_) | Self::Unit | Self::Bool | Self::Int(..) | Self::Index
            | Self::WideInt | Self::F32 | Self::F64 | Self::Str | Self::SymbolRef | Self::AffineMap
            | Self::IntegerSet | Self::Array(_) | Self::Flag | Self::Hooked(_, None) => {
                p.print_attr_without_type(attr)
            },
        }
        Some(())
    }

    /// Writes a value as `qualified` shows it: a dialect's type or attribute, or a dense array, in full.
    fn print_qualified(&self, p: &mut Printer, attr: Attr) {
        match self {
            Self::DialectType(_) | Self::DialectAttr(_) | Self::EnumAttr(..) | Self::Dense(_) => {
                p.print_attr(attr)
            }
            Self::List(element) => print_elements(p, attr, element, Self::print_qualified),
            #[rustfmt::skip]
            Self::Any | Self::Untyped | Self::Typed(_) | Self::Unit | Self::Bool | Self::Int(..)
            | Self::Index | Self::WideInt | Self::F32 | Self::F64 | Self::Str | Self::SymbolName
            | Self::SymbolRef | Self::AffineMap | Self::BareAffineMap | Self::IntegerSet
            | Self::Type | Self::QualifiedType(_) | Self::Enum(..) | Self::Either(..)
            | Self::Tagged(..) | Self::Tensor(..) | Self::Array(_) | Self::Bracketed(_) | Self::Flag
            | Self::Optional(_) | Self::Hooked(..) | Self::Foreign(_) => self.print(p, attr),
        }
    }

    /// Reads a type, which may be stripped if it is of one definition.
    fn parse_type(&self, p: &mut Parser) -> Result<Type> {
        match self {
            Self::DialectType(def) if !p.at_bang() => {
                let known = def.resolve(|name| p.ctx.type_def(name));
                if p.at_type() && !stripped_starts_here(known, p) {
                    p.parse_type()
                } else {
                    parse_stripped(*def, known, p)
                }
            }
            _ => p.parse_type(),
        }
    }

    /// Writes a type, stripped if it is of one definition.
    fn print_type(&self, p: &mut Printer, ty: Type) {
        match self {
            Self::DialectType(def) if def.describes(p.ctx, ty.into()) => p.print_stripped_type(ty),
            _ => p.print_type(ty),
        }
    }

    /// Of the two forms of an enum property, the integer, whose text is the property's.
    fn plain(kept: &'static Self, other: &'static Self) -> &'static Self {
        if matches!(kept, Self::Enum(..)) { kept } else { other }
    }
}

impl Parser<'_> {
    /// Reads an attribute of the definition `name`, such as `d.layout`, in full or from after its mnemonic.
    pub fn parse_stripped_attr(&mut self, name: &'static str) -> Result<Attr> {
        Storage::DialectAttr(DefRef::Named(name)).parse(self)
    }

    /// Reads a type in full, or one of the definition `name` from after its mnemonic.
    pub fn parse_stripped_type(&mut self, name: &'static str) -> Result<Type> {
        Storage::DialectType(DefRef::Named(name)).parse_type(self)
    }
}

impl Printer<'_> {
    /// Writes a dialect's attribute from after its mnemonic, or in full if that could not be read back.
    pub fn print_stripped_attr(&mut self, attr: impl Into<Attr>) {
        let attr = attr.into();
        let is_untyped = attr.ty(self.ctx).is_none_or(|ty| ty == Type::NONE);
        if !(is_untyped && (self.print_attr_alias(attr) || print_stripped(self, attr.into()).is_some())) {
            self.print_attr(attr);
        }
    }

    /// The same for a type.
    pub fn print_stripped_type(&mut self, ty: impl Into<Type>) {
        let ty = ty.into();
        if !self.print_type_alias(ty) && print_stripped(self, ty.into()).is_none() {
            self.print_type(ty);
        }
    }
}

/// The literals in the text around the case of an `EnumAttr`.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let word =
            text.find(|c: char| !c.is_ascii_alphanumeric() && !"_$.".contains(c)).unwrap_or(text.len());
        let length = if text.starts_with("->") { 2 } else { word.max(1) };
        let token;
        (token, text) = text.split_at_checked(length)?;
        Some(token)
    })
}

fn is_word(text: &str) -> bool {
    is_keyword(text.as_bytes())
}

fn print_elements(p: &mut Printer, array: Attr, element: &Storage, print: fn(&Storage, &mut Printer, Attr)) {
    let ctx = p.ctx;
    // Offsets and sizes are everywhere, and need not be interned to be printed.
    if matches!(element, Storage::Int(64, Sign::Signless | Sign::CppSigned))
        && let Some(integers) = array.as_slice::<i64>(ctx)
    {
        return p.print_separated(integers, |p, &it| p.print_int(it));
    }
    let dense = array.as_dense_array(ctx).into_iter().flat_map(|array| array.values(ctx));
    p.print_separated(dense.chain(array.as_array(ctx).unwrap_or_default().iter().copied()), |p, it| {
        print(element, p, it)
    });
}

fn stripped_starts_here(def: Option<&'static ParametricDef>, p: &mut Parser) -> bool {
    match def.map(|def| (def, &def.syntax)) {
        Some((def, ParamSyntax::Format(steps))) => param_format::starts_here(def, steps, p),
        _ => p.at("<"),
    }
}

/// Reads what would follow the mnemonic. If its syntax is not known, that must be in angle brackets.
fn parse_stripped<S: OfSort>(name: DefRef, def: Option<&'static ParametricDef>, p: &mut Parser) -> Result<S> {
    let (dialect, mnemonic) = name.name();
    match def {
        Some(def) => p.nested(|p| def.parse(p, None)),
        None if p.at("<") => p.parse_opaque_body(dialect, mnemonic).map(|text| S::from_text(p.ctx, text)),
        None => Err(p.expected(&format!("`{dialect}.{mnemonic}` in full, as its syntax is not known here"))),
    }
}

/// Writes what follows the mnemonic, unless that is nothing, or could not be read back.
fn print_stripped(p: &mut Printer, it: TypeOrAttr) -> Option<()> {
    let ctx = p.ctx;
    if let Some(text) = it.opaque(ctx) {
        let skipped = text.mnemonic(ctx).len();
        let body = &text.body.as_str(ctx)[skipped..];
        return (body.starts_with('<') && body.ends_with('>')).then(|| p.print_opaque_body(text, skipped));
    }
    let (instance, before) = (it.instance(ctx)?, p.written());
    let form = p.form_of(it, instance);
    if form != Form::Generic && !matches!(instance.def.syntax, ParamSyntax::Hook(None)) {
        p.one_level(|p| instance.def.print(p, it, form));
    }
    (p.written() != before).then_some(())
}

#[ext(EnumSyntax)]
pub(crate) impl EnumDef {
    /// How a format shows a value. MLIR leaves some strings bare that it then cannot read; those are quoted.
    fn spell(&self, ctx: &Context, value: u64, spelling: Spelling) -> Cow<'static, str> {
        let text = self.text(value);
        let is_bare = match spelling {
            Spelling::Joined if self.is_bits() => is_word(&text) || text.split(self.separator).all(is_word),
            Spelling::Bit if self.is_bits() => value.is_power_of_two() && is_word(&text),
            _ => is_word(&text),
        };
        if is_bare { text } else { Attr::string(ctx, &text).display(ctx).to_string().into() }
    }

    fn starts_here(&'static self, p: &mut Parser) -> bool {
        if let Some(word) = p.peek_keyword() {
            return self.case(word).is_some();
        }
        let start = p.save();
        let is_case = p.at_string() && p.parse_string().is_ok_and(|text| self.value(&text).is_ok());
        p.restore(start);
        is_case
    }

    fn parse(&'static self, p: &mut Parser, spelling: Spelling) -> Result<u64> {
        let mut value = 0;
        loop {
            let start = p.offset();
            let case = match p.peek_keyword() {
                Some(_) => self.value(p.parse_keyword()?),
                None if p.at_string() => self.value(&p.parse_string()?),
                None => return Err(p.expected(&format!("a case of `{}`", self.name()))),
            };
            value |= case.map_err(|error| p.error_at(start, error.to_string()))?;
            let end = p.save();
            if spelling != Spelling::Joined || !self.is_bits() || !p.eat(self.separator.trim()) {
                return Ok(value);
            }
            // A comma may as well come before the next parameter.
            if self.separator.trim() == ","
                && !(param_format::peek_key(p).is_none() && self.starts_here(p) && p.choose())
            {
                p.restore(end);
                return Ok(value);
            }
        }
    }
}
