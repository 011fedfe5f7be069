//! Reads and writes a property or a parameter as a definition says.

use crate::ods::{BytecodeReader, BytecodeWriter, EnumText, Literal, Sign, Storage, Store, Wire};
use crate::{Attr, AttrKind, AttrList, Context, Diagnostic, Float, FloatFormat, Result};

/// A storage without what only matters to text.
fn plain(storage: &Storage) -> &Storage {
    match storage {
        Storage::Either(kept, _) | Storage::Tagged(_, kept) | Storage::Hooked(kept, _) => plain(kept),
        _ => storage,
    }
}

/// The encoding that MLIR's base classes give a property.
fn usual(storage: &Storage) -> Wire {
    match storage {
        Storage::Int(..) | Storage::Index | Storage::Enum(..) | Storage::EnumAttr(..) => Wire::VarInt,
        Storage::Bool | Storage::Flag => Wire::Bool,
        Storage::Str => Wire::String,
        Storage::Type | Storage::DialectType(_) | Storage::QualifiedType(_) => Wire::Type,
        Storage::Optional(_) => Wire::IfPresent(&Wire::Usual),
        _ if storage.element().is_some() => Wire::Array(&Wire::Usual),
        _ => Wire::Attr,
    }
}

/// In C++, an enum that is left out is zero, even if that is no case.
fn is_absent_at_zero(storage: &Storage) -> bool {
    matches!(storage, Storage::Enum(of, _) if !of.is_valid(0))
}

/// The attribute that keeps the next value, or `None` if that is absent.
pub fn read(r: &mut dyn BytecodeReader, wire: Wire, storage: &Storage) -> Result<Option<Attr>> {
    let storage = plain(storage);
    let value = match wire {
        Wire::Usual => return read(r, usual(storage), storage),
        Wire::Attr => return r.attr().map(Some),
        Wire::OptionalAttr => return r.optional_attr(),
        Wire::Type => Literal::Type(r.ty()?),
        Wire::VarInt => match r.varint()? {
            0 if is_absent_at_zero(storage) => Literal::Absent,
            value => Literal::Int(value.into()),
        },
        Wire::SignedVarInt => Literal::Int(r.signed_varint()?.into()),
        Wire::OptionalVarInt => match r.varint()? {
            value if value & 1 == 1 => Literal::Int((value >> 1).into()),
            _ => Literal::Absent,
        },
        Wire::Bool => Literal::Bool(r.bool()?),
        Wire::Double => {
            let value = Float::from_bits(FloatFormat::F64, r.f64()?.to_bits().into());
            Literal::Attr(Attr::get(r.context(), AttrKind::Float(value)))
        }
        Wire::String => {
            let text = r.string()?;
            Literal::Attr(Attr::from_ident(r.context(), text))
        }
        Wire::IfPresent(_) if !r.bool()? => match storage.element() {
            Some(_) => Literal::List(Vec::new()),
            None => Literal::Absent,
        },
        Wire::IfPresent(&wire) => {
            let Storage::Optional(kept) = storage else { return read(r, wire, storage) };
            let value = read(r, wire, kept)?;
            return Ok(Some(Attr::array(r.context(), value.as_slice())));
        }
        Wire::Array(&wire) => {
            let mut elements = AttrList::new();
            for _ in 0..r.count()? {
                let element = read(r, wire, storage.element().unwrap_or(&Storage::Any))?;
                elements.push(element.ok_or_else(|| Diagnostic::new("an element of a list is missing"))?);
            }
            Literal::Attr(storage.collect(r.context(), &elements))
        }
    };
    Ok(storage.store(r.context(), value))
}

/// The bits of a number or of an enum's case, extended as C++ would.
fn bits(ctx: &Context, storage: &Storage, value: Attr) -> Option<u64> {
    match storage {
        Storage::Enum(of, _) | Storage::EnumAttr(of, ..) => of.read(ctx, value),
        Storage::Int(_, Sign::Unsigned | Sign::Size | Sign::CppUnsigned) => value.as_u64(ctx),
        _ => value.as_i64(ctx).map(|value| value as u64),
    }
}

/// `None` if the value does not fit the encoding. What was written of it is then of no use.
pub fn write(w: &mut dyn BytecodeWriter, wire: Wire, storage: &Storage, value: Option<Attr>) -> Option<()> {
    let (ctx, storage) = (w.context(), plain(storage));
    match wire {
        Wire::Usual => write(w, usual(storage), storage, value)?,
        Wire::Attr => w.attr(value?),
        Wire::OptionalAttr => w.optional_attr(value),
        Wire::Type => w.ty(value?.as_type(ctx)?),
        Wire::VarInt if value.is_none() && is_absent_at_zero(storage) => w.varint(0),
        Wire::VarInt => w.varint(bits(ctx, storage, value?)?),
        Wire::SignedVarInt => w.signed_varint(bits(ctx, storage, value?)? as i64),
        Wire::OptionalVarInt => match value {
            Some(value) => w.varint(bits(ctx, storage, value)?.checked_mul(2)? | 1),
            None => w.varint(0),
        },
        Wire::Bool => w.bool(value? == Attr::UNIT || value?.as_bool(ctx)?),
        Wire::Double => w.f64(value?.as_float(ctx).filter(|it| it.format() == FloatFormat::F64)?.to_f64()),
        Wire::String => {
            w.string(value?.as_ident(ctx).filter(|&it| Some(Attr::from_ident(ctx, it)) == value)?)
        }
        Wire::IfPresent(&wire) => {
            let (kept, value) = match storage {
                Storage::Optional(kept) => (*kept, value?.as_array(ctx)?.first().copied()),
                _ => (storage, value),
            };
            w.bool(value.is_some());
            if value.is_some() {
                write(w, wire, kept, value)?;
            }
        }
        Wire::Array(&wire) => {
            let elements = match value?.kind(ctx) {
                AttrKind::Array(elements) => elements.clone(),
                AttrKind::DenseArray(array) => array.values(ctx).collect(),
                _ => return None,
            };
            w.varint(elements.len() as u64);
            for element in elements {
                write(w, wire, storage.element().unwrap_or(&Storage::Any), Some(element))?;
            }
        }
    }
    Some(())
}
