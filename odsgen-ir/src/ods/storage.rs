//! How Rust values are kept as attributes. Their text is in `text::storage`.

use easy_ext::ext;
use smallvec::SmallVec;

use super::{DefRef, EnumDef, EnumText, Evaluate, Instances, Literal, Sign, Storage, Val};
use crate::{Attr, AttrKind, Context, Opaque, Signedness, Type};

#[ext(Store)]
pub(crate) impl Storage {
    /// The attribute that keeps a value; `None` if that means leaving it out.
    ///
    /// A value of a kind that was not expected is kept as what it is, or left out, for the verifier to refuse.
    fn store(&self, ctx: &Context, value: Literal) -> Option<Attr> {
        Some(match (self, value) {
            (Self::Either(kept, _) | Self::Tagged(_, kept) | Self::Hooked(kept, _), value) => {
                return kept.store(ctx, value);
            }
            (Self::Optional(_), Literal::Absent) => Attr::array(ctx, &[]),
            (Self::Optional(kept), value) => Attr::array(ctx, kept.store(ctx, value).as_slice()),
            (_, Literal::Absent) | (Self::Unit, Literal::Bool(false)) => return None,
            (_, Literal::Attr(attr)) => attr,
            // The default of a dialect's attribute may be given as its only parameter.
            (Self::DialectAttr(def), value) => {
                let def = def.find(|name| ctx.attr_def(name))?;
                return match value {
                    Literal::List(values) if values.is_empty() => def.empty_attr(ctx),
                    value => def.get(ctx, &mut [value]).ok(),
                };
            }
            (Self::Unit | Self::Flag, Literal::Bool(true)) => Attr::UNIT,
            (Self::Int(..) | Self::Index, Literal::Bool(value)) => {
                return self.store(ctx, Literal::Int(value.into()));
            }
            (_, Literal::Bool(value)) => Attr::bool(value),
            (Self::EnumAttr(of, def, before, after), Literal::Int(value)) => {
                enum_attr(ctx, of, *def, [before, after], value as u64)
            }
            (Self::WideInt, Literal::Int(value)) => {
                return self.store(ctx, Literal::Wide(Box::new(value.into())));
            }
            (_, Literal::Int(value)) => {
                match self.value_type(ctx).filter(|ty| ty.is_scalar(ctx)).unwrap_or(Type::I64) {
                    ty if ty.is_float(ctx) => Attr::float(ctx, ty, value as f64),
                    ty => Attr::wide_int(ctx, ty, value),
                }
            }
            (_, Literal::Wide(value)) => {
                let width = u32::try_from(value.to_big().bits() + 1).unwrap_or(u32::MAX).max(64);
                Attr::wide_int(ctx, Type::int(ctx, width), *value)
            }
            (_, Literal::Float(value)) => Attr::float(
                ctx,
                self.value_type(ctx).filter(|ty| ty.is_float(ctx)).unwrap_or(Type::F64),
                value,
            ),
            (Self::SymbolRef, Literal::Str(name)) => Attr::symbol_ref(ctx, &name),
            (_, Literal::Str(text)) => {
                let ty = self.value_type(ctx).unwrap_or(Type::NONE);
                Attr::get(ctx, AttrKind::String { value: crate::Ident::new(ctx, &text), ty })
            }
            (_, Literal::Type(ty)) => Attr::from_type(ctx, ty),
            (_, Literal::AffineMap(map)) => Attr::affine_map(ctx, *map),
            (_, Literal::IntegerSet(set)) => Attr::integer_set(ctx, *set),
            // In C++, `{}` is the empty value of any type.
            (Self::Any | Self::Foreign(_) | Self::Untyped, Literal::List(values)) if values.is_empty() => {
                Attr::array(ctx, &[])
            }
            (_, Literal::List(values)) if values.is_empty() && self.element().is_none() => {
                return self.zero(ctx);
            }
            (Self::Tensor(element, shape), Literal::List(values)) => {
                let attrs: SmallVec<[Attr; 8]> =
                    values.into_iter().filter_map(|it| element.store(ctx, it)).collect();
                let ty = element.value_type(ctx).map(|element| Type::tensor(ctx, shape, element));
                ty.and_then(|ty| Attr::dense_from_attrs(ctx, ty, &attrs))
                    .unwrap_or_else(|| Attr::array(ctx, &attrs))
            }
            (_, Literal::List(values)) => {
                let element = self.element().unwrap_or(&Self::Any);
                let attrs: SmallVec<[Attr; 8]> =
                    values.into_iter().filter_map(|it| element.store(ctx, it)).collect();
                self.collect(ctx, &attrs)
            }
        })
    }

    /// What a value is when C++ makes it from no arguments: zero, false or empty.
    fn zero(&self, ctx: &Context) -> Option<Attr> {
        let value = match self {
            Self::Either(kept, _) | Self::Tagged(_, kept) | Self::Hooked(kept, _) => return kept.zero(ctx),
            Self::Bool | Self::Flag => Literal::Bool(false),
            Self::Int(..)
            | Self::Index
            | Self::WideInt
            | Self::F32
            | Self::F64
            | Self::Enum(..)
            | Self::EnumAttr(..) => Literal::Int(0),
            Self::Str => "".into(),
            Self::Dense(_) | Self::Array(_) | Self::Bracketed(_) | Self::List(_) => Literal::List(Vec::new()),
            #[rustfmt::skip]
            Self::Any | Self::Untyped | Self::Typed(_) | Self::Unit | Self::SymbolName
            | Self::SymbolRef | Self::AffineMap | Self::BareAffineMap | Self::IntegerSet
            | Self::Type | Self::DialectType(_) | Self::QualifiedType(_) | Self::DialectAttr(_)
            | Self::Tensor(..) | Self::Optional(_) | Self::Foreign(_) => Literal::Absent,
        };
        self.store(ctx, value)
    }

    /// Whether an attribute is of the kind that this keeps.
    fn accepts(&self, ctx: &Context, attr: Attr) -> bool {
        let has_type = |kind: bool| kind && attr.ty(ctx) == self.value_type(ctx);
        match self {
            Self::Any | Self::Foreign(_) | Self::Untyped | Self::Typed(_) => true,
            Self::Tensor(..) => attr.as_dense_elements(ctx).is_some(),
            Self::Unit => attr == Attr::UNIT,
            Self::Flag => attr == Attr::UNIT || attr == Attr::FALSE,
            Self::Bool => attr.as_bool(ctx).is_some(),
            Self::Int(..) | Self::Index => has_type(attr.as_int(ctx).is_some()),
            Self::WideInt => attr.as_int(ctx).is_some(),
            Self::F32 | Self::F64 => has_type(attr.as_float(ctx).is_some()),
            Self::Str | Self::SymbolName => attr.as_ident(ctx).is_some(),
            Self::SymbolRef => attr.as_flat_symbol_ref(ctx).is_some(),
            Self::AffineMap | Self::BareAffineMap => attr.as_affine_map(ctx).is_some(),
            Self::IntegerSet => attr.as_integer_set(ctx).is_some(),
            Self::Type => attr.as_type(ctx).is_some(),
            Self::DialectType(def) | Self::QualifiedType(def) => {
                attr.as_type(ctx).is_some_and(|ty| def.may_describe(ctx, ty.into()))
            }
            Self::DialectAttr(def) => def.may_describe(ctx, attr.into()),
            Self::Enum(of, _) => has_type(attr.as_u64(ctx).is_some_and(|value| of.is_valid(value))),
            Self::EnumAttr(of, def, ..) => def.describes(ctx, attr.into()) && of.read(ctx, attr).is_some(),
            Self::Either(kept, _) | Self::Tagged(_, kept) | Self::Hooked(kept, _) => kept.accepts(ctx, attr),
            Self::Optional(kept) => attr
                .as_array(ctx)
                .is_some_and(|it| it.len() < 2 && it.iter().all(|&it| kept.accepts(ctx, it))),
            Self::Dense(element) | Self::Array(element) | Self::Bracketed(element) | Self::List(element) => {
                match self.dense_type(ctx) {
                    Some(ty) => attr.as_dense_array(ctx).is_some_and(|array| array.element_type() == ty),
                    None => attr
                        .as_array(ctx)
                        .is_some_and(|attrs| attrs.iter().all(|&it| element.accepts(ctx, it))),
                }
            }
        }
    }

    /// What a property keeps when the generic form gives `attr`; `None` if that is of the wrong kind.
    fn convert(&self, ctx: &Context, attr: Attr) -> Option<Attr> {
        if self.accepts(ctx, attr) {
            return Some(attr);
        }
        let converted = match self {
            Self::Flag => self.store(ctx, attr.as_bool(ctx)?.into()),
            Self::Int(..) | Self::Enum(..) => {
                let value = attr.as_int(ctx)?.to_i128()?;
                self.store(ctx, Literal::Int(value)).filter(|_| self.has_room_for(value))
            }
            Self::Tagged(_, kept) | Self::Hooked(kept, _) => kept.convert(ctx, attr),
            Self::Either(kept, other) => {
                let (Self::Enum(of, _) | Self::EnumAttr(of, ..)) = kept else { return None };
                let given = kept.convert(ctx, attr).or_else(|| other.convert(ctx, attr))?;
                kept.store(ctx, of.read(ctx, given)?.into())
            }
            Self::Optional(element) | Self::Bracketed(element) => {
                let attrs = attr.as_array(ctx)?.iter().map(|&it| element.convert(ctx, it));
                Some(Attr::array(ctx, &attrs.collect::<Option<Vec<_>>>()?))
            }
            #[rustfmt::skip]
            Self::Any | Self::Untyped | Self::Typed(_) | Self::Unit | Self::Bool | Self::Index
            | Self::WideInt | Self::F32 | Self::F64 | Self::Str | Self::SymbolName | Self::SymbolRef
            | Self::AffineMap | Self::BareAffineMap | Self::IntegerSet | Self::Type
            | Self::DialectType(_) | Self::QualifiedType(_) | Self::DialectAttr(_)
            | Self::EnumAttr(..) | Self::Dense(_) | Self::Tensor(..) | Self::Array(_)
            | Self::List(_) | Self::Foreign(_) => None,
        };
        converted.filter(|&attr| self.accepts(ctx, attr))
    }

    /// Whether an integer keeps its value here. Where the top bit has no sign, a negative one stands for its bits.
    fn has_room_for(&self, value: i128) -> bool {
        let (width, is_signed) = match self {
            Self::Int(width, sign) => (*width, matches!(sign, Sign::Signed | Sign::CppSigned)),
            Self::Enum(of, _) => (of.width, false),
            _ => return true,
        };
        (-(1 << (width - 1))..1 << (width - u32::from(is_signed))).contains(&value)
    }

    /// The type that the attribute has, and that a format therefore leaves out.
    fn value_type(&self, ctx: &Context) -> Option<Type> {
        Some(match self {
            Self::Any | Self::Foreign(_) | Self::DialectAttr(_) | Self::EnumAttr(..) => return None,
            Self::Typed(ty) => return ty.build_type(ctx, Val::Null),
            Self::Bool => Type::I1,
            Self::Int(width, Sign::Signless | Sign::CppSigned | Sign::CppUnsigned) => Type::int(ctx, *width),
            Self::Int(width, Sign::Signed) => Type::integer(ctx, *width, Signedness::Signed),
            Self::Int(width, Sign::Unsigned | Sign::Size) => Type::integer(ctx, *width, Signedness::Unsigned),
            Self::Enum(of, _) => Type::int(ctx, of.width),
            Self::Index => Type::INDEX,
            Self::F32 => Type::F32,
            Self::F64 => Type::F64,
            #[rustfmt::skip]
            Self::Untyped | Self::Unit | Self::WideInt | Self::Str
            | Self::SymbolName | Self::SymbolRef | Self::AffineMap | Self::BareAffineMap
            | Self::IntegerSet | Self::Type | Self::DialectType(_) | Self::QualifiedType(_)
            | Self::Either(..) | Self::Tagged(..) | Self::Dense(_) | Self::Tensor(..)
            | Self::Array(_) | Self::Bracketed(_) | Self::List(_) | Self::Flag | Self::Optional(_)
            | Self::Hooked(..) => Type::NONE,
        })
    }

    /// Whether its syntax, or that of its elements, is a hook that is not implemented.
    fn lacks_hook(&self) -> bool {
        self.syntax().is_some_and(Option::is_none)
    }

    fn element(&self) -> Option<&'static Storage> {
        match self {
            Self::Dense(element) | Self::Array(element) | Self::Bracketed(element) | Self::List(element) => {
                Some(element)
            }
            #[rustfmt::skip]
            Self::Any | Self::Untyped | Self::Typed(_) | Self::Unit | Self::Bool | Self::Int(..)
            | Self::Index | Self::WideInt | Self::F32 | Self::F64 | Self::Str | Self::SymbolName
            | Self::SymbolRef | Self::AffineMap | Self::BareAffineMap | Self::IntegerSet
            | Self::Type | Self::DialectType(_) | Self::QualifiedType(_) | Self::DialectAttr(_)
            | Self::Enum(..) | Self::EnumAttr(..) | Self::Either(..) | Self::Tagged(..)
            | Self::Tensor(..) | Self::Flag | Self::Optional(_) | Self::Hooked(..)
            | Self::Foreign(_) => None,
        }
    }

    /// The type of the elements, if they are kept in a dense array.
    fn dense_type(&self, ctx: &Context) -> Option<Type> {
        match self {
            Self::Dense(element)
            | Self::List(element @ (Self::Bool | Self::Int(..) | Self::F32 | Self::F64)) => {
                element.value_type(ctx)
            }
            _ => None,
        }
    }

    /// What a value must be, to follow "expected" or "must be".
    fn describe(&self) -> String {
        let fixed = match self {
            Self::Any | Self::Foreign(_) | Self::Untyped | Self::Typed(_) | Self::Tensor(..) => {
                "an attribute"
            }
            Self::Unit => "`unit`",
            Self::Flag => "`unit` or `unit_absent`",
            Self::Bool => "`true` or `false`",
            Self::Int(width, Sign::CppSigned) => return format!("a signed {width}-bit integer"),
            Self::Int(width, _) => return format!("a {width}-bit integer"),
            Self::Index | Self::WideInt => "an integer",
            Self::F32 | Self::F64 => "a float",
            Self::Str | Self::SymbolName => "a string",
            Self::SymbolRef => "a symbol, such as `@name`",
            Self::AffineMap | Self::BareAffineMap => "an affine map",
            Self::IntegerSet => "an integer set",
            Self::Type => "a type",
            Self::DialectType(def) | Self::QualifiedType(def) => {
                return format!("a `!{}.{}`", def.name().0, def.name().1);
            }
            Self::DialectAttr(def) | Self::EnumAttr(_, def, ..) => {
                return format!("a `#{}.{}`", def.name().0, def.name().1);
            }
            Self::Enum(of, _) => return format!("a case of `{}`", of.name()),
            Self::Either(kept, _) | Self::Tagged(_, kept) | Self::Hooked(kept, _) => return kept.describe(),
            Self::Optional(value) => return format!("{}, or none", value.describe()),
            Self::Dense(element) | Self::Array(element) | Self::Bracketed(element) | Self::List(element) => {
                return format!("an array, each element of which is {}", element.describe());
            }
        };
        fixed.to_owned()
    }

    /// The attribute that keeps these elements.
    fn collect(&self, ctx: &Context, elements: &[Attr]) -> Attr {
        let dense = self.dense_type(ctx).and_then(|ty| Attr::dense_array_from_attrs(ctx, ty, elements));
        dense.unwrap_or_else(|| Attr::array(ctx, elements))
    }
}

fn enum_attr(ctx: &Context, of: &'static EnumDef, def: DefRef, affixes: [&str; 2], value: u64) -> Attr {
    if let Some(def) = def.resolve(|name| ctx.attr_def(name)) {
        let params = Box::new([Some(Attr::wide_int(ctx, Type::int(ctx, of.width), value))]);
        return Attr::get(ctx, AttrKind::Dialect(crate::Instance { def, params }));
    }
    Attr::get(ctx, AttrKind::Opaque { text: Opaque::of_enum(ctx, of, def, affixes, value), ty: Type::NONE })
}
