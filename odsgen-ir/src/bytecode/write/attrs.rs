//! Builtin attributes and locations.

use super::{Append, Writer};
use crate::bytecode::format::attr::*;
use crate::ods::BytecodeWriter;
use crate::{Attr, AttrKind, FileLoc, Ident, Int, Loc, LocKind, Type};

impl<'c> Writer<'c> {
    /// Gives the data that is to follow what it has written. `None`, with nothing written, if there is only text.
    pub(super) fn builtin_attr(&mut self, attr: Attr) -> Option<&'c [u8]> {
        let ctx = self.ctx;
        match *attr.kind(ctx) {
            AttrKind::Unit => self.varint(UNIT),
            AttrKind::Integer { ty, ref value } => {
                let (width, _) = ty.integer_storage(ctx)?;
                self.code_and_type(INTEGER, ty);
                self.bits(value, width);
            }
            AttrKind::Float(value) => {
                self.code_and_type(FLOAT, Type::float(value.format()));
                self.bits(&value.bits().into(), value.format().width());
            }
            AttrKind::String { value, ty } => {
                self.varint(TYPED_STRING);
                self.string(value);
                self.ty(ty);
            }
            AttrKind::Type(ty) => self.code_and_type(TYPE, ty),
            AttrKind::Array(ref elements) => {
                self.varint(ARRAY);
                self.list(elements, Self::attr);
            }
            AttrKind::Dictionary(ref entries) => {
                self.varint(DICTIONARY);
                self.list(entries, |w, entry| {
                    w.name(entry.name);
                    w.attr(entry.value);
                });
            }
            AttrKind::SymbolRef { root, ref nested } => {
                self.varint(if nested.is_empty() { FLAT_SYMBOL_REF } else { SYMBOL_REF });
                self.name(root);
                if !nested.is_empty() {
                    self.list(nested, |w, name| w.attr(Attr::nested_symbol_ref(ctx, name, &[])));
                }
            }
            AttrKind::DenseArray(ref array) => {
                self.code_and_type(DENSE_ARRAY, array.element_type());
                self.scratch.size(array.len(ctx));
                return Some(self.sized(array.data().bytes()));
            }
            AttrKind::DenseElements(ref elements) => {
                self.code_and_type(DENSE_NUMBERS, elements.ty());
                match (elements.ty().element_type_or_self(ctx).bit_width(ctx), elements.data().bytes()) {
                    (Some(0), _) => self.blob(&[]),
                    (Some(1), [splat]) => self.blob(&[(splat & 1) * 0xFF]),
                    (Some(1), bits) => self.blob(&pack_bits(bits)),
                    (_, bytes) => return Some(self.sized(bytes)),
                }
            }
            AttrKind::DenseStrings { ty, ref values } => {
                self.code_and_type(DENSE_STRINGS, ty);
                self.varint((values.len() == 1).into());
                values.iter().for_each(|&value| self.string(value));
            }
            AttrKind::DenseResource { ty, ref resource } => {
                self.code_and_type(DENSE_RESOURCE, ty);
                let number = self.resource_number(resource);
                self.scratch.size(number);
            }
            AttrKind::SparseElements { ty, indices, values } => {
                self.code_and_type(SPARSE, ty);
                self.attr(indices);
                self.attr(values);
            }
            AttrKind::Distinct { referenced, .. } => {
                self.varint(DISTINCT);
                self.attr(referenced);
            }
            AttrKind::Loc(ref kind) => self.location(kind),
            AttrKind::AffineMap(_)
            | AttrKind::IntegerSet(_)
            | AttrKind::Strided { .. }
            | AttrKind::Dialect(_)
            | AttrKind::Opaque { .. } => return None,
        }
        Some(&[])
    }

    fn code_and_type(&mut self, code: u64, ty: Type) {
        self.varint(code);
        self.ty(ty);
    }

    fn sized(&mut self, data: &'c [u8]) -> &'c [u8] {
        self.scratch.size(data.len());
        data
    }

    fn name(&mut self, name: Ident) {
        let number = self.name_number(name);
        self.scratch.size(number);
    }

    /// A byte, one word, or a list of the words up to the last that is not zero.
    fn bits(&mut self, value: &Int, width: u32) {
        let unsigned = value.wrapped(width, false);
        let word = || unsigned.to_i128().unwrap_or_default() as i64;
        match width {
            ..=8 => self.byte(word() as u8),
            9..=64 => self.signed_varint(word()),
            _ => {
                let mut words = unsigned.to_big().to_u64_digits().1;
                words.resize(words.len().max(1), 0);
                self.list(&words, |w, word| w.signed_varint(word as i64));
            }
        }
    }

    fn loc(&mut self, loc: Loc) {
        self.attr(loc.to_attr(self.ctx));
    }

    fn location(&mut self, kind: &LocKind) {
        match *kind {
            LocKind::Unknown => self.varint(UNKNOWN_LOC),
            LocKind::File(FileLoc { file, line, column, end_line, end_column }) => {
                let is_point = (line, column) == (end_line, end_column);
                self.varint(if is_point { POINT_LOC } else { RANGE_LOC });
                self.name(file);
                let number = |w: &mut Self, number: u32| w.varint(number.into());
                match line == end_line {
                    _ if is_point => [line, column].into_iter().for_each(|it| number(self, it)),
                    true => self.list(&[line, column, end_column], number),
                    false => self.list(&[line, column, end_line, end_column], number),
                }
            }
            LocKind::Name { name, child } => {
                self.varint(NAME_LOC);
                self.name(name);
                self.loc(child);
            }
            LocKind::CallSite { callee, caller } => {
                self.varint(CALL_SITE_LOC);
                self.loc(callee);
                self.loc(caller);
            }
            LocKind::Fused { ref locs, metadata } => {
                self.varint(if metadata.is_some() { FUSED_LOC_WITH_METADATA } else { FUSED_LOC });
                self.list(locs, Self::loc);
                metadata.into_iter().for_each(|metadata| self.attr(metadata));
            }
        }
    }
}

/// Gives each `i1` element one bit.
fn pack_bits(bits: &[u8]) -> Vec<u8> {
    bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1)).collect()
}
