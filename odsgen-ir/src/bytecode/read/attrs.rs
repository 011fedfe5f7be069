//! Builtin attributes and locations.

use smallvec::SmallVec;

use super::{Reader, fault};
use crate::attrs::unpack_bits;
use crate::bytecode::format::attr::*;
use crate::ods::BytecodeReader;
use crate::{
    Attr, AttrKind, Diagnostic, FileLoc, Float, Ident, Int, Loc, LocKind, NamedAttr, Result, Type, ensure,
};

/// A fused location copies the parts of those inside it, so a chain of them takes memory by the square of its length.
const MAX_MERGED_LOCS: usize = 1 << 26;

impl Reader<'_> {
    pub(super) fn builtin_attr(&mut self) -> Result<Attr> {
        let kind = match self.at.varint()? {
            ARRAY => AttrKind::Array(self.list(Self::attr)?),
            DICTIONARY => return self.dictionary(),
            STRING => AttrKind::String { value: self.string()?, ty: Type::NONE },
            TYPED_STRING => AttrKind::String { value: self.string()?, ty: self.ty()? },
            FLAT_SYMBOL_REF => AttrKind::SymbolRef { root: self.name()?, nested: SmallVec::new() },
            SYMBOL_REF => AttrKind::SymbolRef { root: self.name()?, nested: self.list(Self::flat_symbol)? },
            TYPE => AttrKind::Type(self.ty()?),
            UNIT => AttrKind::Unit,
            INTEGER => {
                let ty = self.ty()?;
                let (width, _) = ty.integer_storage(self.ctx).ok_or_else(|| self.unfit("an integer", ty))?;
                AttrKind::Integer { ty, value: self.bits(width)? }
            }
            FLOAT => {
                let ty = self.ty()?;
                let format = ty.as_float(self.ctx).ok_or_else(|| self.unfit("a float", ty))?;
                let bits = self.bits(format.width())?.wrapped(128, true).to_i128().unwrap_or_default();
                AttrKind::Float(Float::from_bits(format, bits as u128))
            }
            DENSE_RESOURCE => {
                let ty = self.ty()?;
                ensure!(ty.is_shaped(self.ctx), self.unfit("a resource", ty));
                AttrKind::DenseResource { ty, resource: self.resource()? }
            }
            DENSE_ARRAY => return self.dense_array(),
            DENSE_NUMBERS => return self.dense_numbers(),
            DENSE_STRINGS => self.dense_strings()?,
            SPARSE => return self.sparse(),
            DISTINCT => return self.attr().map(|referenced| Attr::distinct(self.ctx, referenced)),
            code => return self.location(code).map(|loc| loc.to_attr(self.ctx)),
        };
        Ok(Attr::get(self.ctx, kind))
    }

    #[cold]
    fn unfit(&self, what: &str, ty: Type) -> Diagnostic {
        fault(format_args!("{what} cannot have the type `{}`", ty.display(self.ctx)))
    }

    #[inline]
    fn name(&mut self) -> Result<Ident> {
        let attr = self.attr()?;
        attr.as_ident(self.ctx).ok_or_else(|| self.expected("a string", attr))
    }

    fn flat_symbol(&mut self) -> Result<Ident> {
        let attr = self.attr()?;
        attr.as_flat_symbol_ref(self.ctx).ok_or_else(|| self.expected("a symbol", attr))
    }

    fn dictionary(&mut self) -> Result<Attr> {
        let entries: SmallVec<[_; 8]> = self.list(|r| Ok(NamedAttr { name: r.name()?, value: r.attr()? }))?;
        let dictionary = Attr::dictionary(self.ctx, &entries);
        let kept = dictionary.as_dictionary(self.ctx).unwrap_or_default();
        let is_valid =
            kept.len() == entries.len() && kept.first().is_none_or(|it| it.name.as_bytes(self.ctx) != b"");
        ensure!(is_valid, fault("a name in this dictionary is empty, or is given twice"));
        Ok(dictionary)
    }

    /// A byte, one word, or a list of the words up to the last that is not zero.
    fn bits(&mut self, width: u32) -> Result<Int> {
        Ok(match width {
            ..=8 => self.at.byte()?.into(),
            9..=64 => self.signed_varint()?.into(),
            _ => {
                let words: Vec<_> = self.list(|r| r.signed_varint().map(i64::to_le_bytes))?;
                num_bigint::BigInt::from_bytes_le(num_bigint::Sign::Plus, words.as_flattened()).into()
            }
        })
    }

    fn dense_array(&mut self) -> Result<Attr> {
        let (element, count, bytes) = (self.ty()?, self.at.varint()?, self.at.sized()?.rest());
        let width =
            element.bit_width(self.ctx).filter(|&width| width == 1 || width > 0 && width.is_multiple_of(8));
        let width = width.ok_or_else(|| self.unfit("an element of an array", element))?;
        let is_whole = count.checked_mul(width.div_ceil(8).into()) == Some(bytes.len() as u64);
        ensure!(is_whole, fault(format_args!("{} bytes are not {count} elements", bytes.len())));
        ensure!(width > 1 || bytes.iter().all(|&it| it < 2), fault("an element is neither true nor false"));
        Ok(Attr::packed_array(self.ctx, element, bytes))
    }

    /// The type of elements, its element type, and their number.
    fn static_type(&mut self) -> Result<(Type, Type, usize)> {
        let ty = self.ty()?;
        ensure!(ty.has_static_shape(self.ctx), self.unfit("elements", ty));
        Ok((ty, ty.element_type_or_self(self.ctx), ty.element_count(self.ctx).unwrap_or(i64::MAX) as usize))
    }

    fn dense_numbers(&mut self) -> Result<Attr> {
        let ((ty, element, count), bytes) = (self.static_type()?, self.at.sized()?.rest());
        let dense = |bytes: &[u8]| Attr::dense_from_bytes(self.ctx, ty, bytes);
        let attr = match element.bit_width(self.ctx) {
            Some(0) if count > 0 => dense(&[0]),
            Some(1) => unpack_bits(bytes, count).and_then(|bits| dense(&bits)),
            _ => dense(bytes),
        };
        attr.ok_or_else(|| {
            let (length, ty) = (bytes.len(), ty.display(self.ctx));
            fault(format_args!("{length} bytes are neither one number nor all of `{ty}`"))
        })
    }

    fn dense_strings(&mut self) -> Result<AttrKind> {
        let (ty, element, count) = self.static_type()?;
        ensure!(element.dense_size(self.ctx).is_none(), self.unfit("strings", ty));
        let count = if self.at.varint()? == 0 { self.at.fitting(count as u64)? } else { 1 };
        Ok(AttrKind::DenseStrings { ty, values: (0..count).map(|_| self.string()).collect::<Result<_>>()? })
    }

    fn sparse(&mut self) -> Result<Attr> {
        let ((ty, ..), indices, values) = (self.static_type()?, self.attr()?, self.attr()?);
        let attr = Attr::sparse(self.ctx, ty, indices, values).map_err(fault)?;
        // Equal indices are stored once, but each is printed.
        let sizes = indices.ty(self.ctx).and_then(|ty| ty.shape(self.ctx)).unwrap_or_default();
        self.entries
            .add_length(sizes.iter().fold(4, |length, &size| length.saturating_mul(size.max(1) as usize)));
        Ok(attr)
    }

    #[inline]
    fn position(&mut self) -> Result<u32> {
        u32::try_from(self.at.varint()?).map_err(|_| fault("a line or a column has more than 32 bits"))
    }

    fn point(&mut self) -> Result<FileLoc> {
        Ok(FileLoc::point(self.name()?, self.position()?, self.position()?))
    }

    fn range(&mut self) -> Result<FileLoc> {
        let (file, numbers): (_, SmallVec<[u32; 4]>) = (self.name()?, self.list(Self::position)?);
        Ok(match numbers[..] {
            [] => FileLoc::point(file, 0, 0),
            [line] => FileLoc::point(file, line, 0),
            [line, column] => FileLoc::point(file, line, column),
            [line, column, end_column] => FileLoc { file, line, column, end_line: line, end_column },
            [line, column, end_line, end_column] => FileLoc { file, line, column, end_line, end_column },
            _ => return Err(fault("a range in a file has at most four numbers")),
        })
    }

    fn fused(&mut self, locs: &[Loc], metadata: Option<Attr>) -> Result<Loc> {
        for loc in locs {
            if let LocKind::Fused { locs, metadata: inner } = loc.kind(self.ctx)
                && *inner == metadata
            {
                self.entries.merged_locs += locs.len();
                let is_few = self.entries.merged_locs <= MAX_MERGED_LOCS;
                ensure!(is_few, fault("fused locations inside each other have too many parts"));
            }
        }
        Ok(Loc::fused(self.ctx, locs, metadata))
    }

    fn location(&mut self, code: u64) -> Result<Loc> {
        Ok(match code {
            UNKNOWN_LOC => Loc::UNKNOWN,
            POINT_LOC => self.point().map(|point| Loc::range(self.ctx, point))?,
            RANGE_LOC => self.range().map(|range| Loc::range(self.ctx, range))?,
            NAME_LOC => {
                let (name, child) = (self.name()?, self.inner_loc()?);
                Loc::named(self.ctx, name, child)
            }
            CALL_SITE_LOC => {
                let (callee, caller) = (self.inner_loc()?, self.inner_loc()?);
                Loc::call_site(self.ctx, callee, caller)
            }
            FUSED_LOC | FUSED_LOC_WITH_METADATA => {
                let locs: SmallVec<[Loc; 4]> = self.list(Self::inner_loc)?;
                let metadata = (code == FUSED_LOC_WITH_METADATA).then(|| self.attr()).transpose()?;
                self.fused(&locs, metadata)?
            }
            _ => return Err(fault(format_args!("no builtin attribute has the code {code}"))),
        })
    }
}
